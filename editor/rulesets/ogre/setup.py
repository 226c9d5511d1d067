"""Buying units and setting them up (rule 1.00 and the General Setup rules, cited as GS)."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ...engine.forces import Force, Purse
from ...engine.game import IllegalAction
from ...engine.places import Place, place_of
from ...model import forces
from ...model.base import EMPTY
from . import riders, squads
from .actions import Buy, Deploy, Sell
from .events import Deployed, Mounted, Mustered, Sold
from .kinds import DISABLED, INTERNAL_MISSILES, STUCK, TREADS, Kind
from .play import Play
from .staging import cargo, placement
from .staging.cargo import sample as sample
from .staging.placement import RULE as RULE
from .staging.placement import can_stand as can_stand
from .staging.placement import full_hex as full_hex
from .staging.placement import placements as placements
from .staging.veil import known
from .state import State
from .tester import resuming
from .train import yard
from .unit import Unit
from .wear import start_worn


class Offer(NamedTuple):
    """A type that one budget may buy. `most` is how many it can now have in one counter, and may be 0."""

    group: str
    budget: str
    kind: Kind
    price: Fraction
    most: int
    # How many more the budget's cap on the type allows.
    left: int | None = None
    # What comes free with each.
    cargo: forces.Lot | None = None


def groups(state: State) -> list[Force]:
    return state.setting_up()


def purses(state: State) -> list[tuple[Force, Purse]]:
    """The budgets that may be spent now."""
    return [
        (force, purse)
        for force in state.setting_up()
        for purse in force.purses.values()
        if state.has_taken(force.id, purse.package)
    ]


def budget_left(state: State, group: str, budget: str) -> Fraction:
    force = state.setting.forces[group]
    return force.purses[budget].amount(known(state, force.side)) - state.spent.get((group, budget), 0)


def cap_left(state: State, force: Force, purse: Purse, type_id: str) -> int | None:
    """The scenario's own purchases count too."""
    if type_id not in purse.caps:
        return None
    bought = (unit for unit in state.units.values() if unit.group == force.id)
    given = (unit for unit in force.units if state.has_taken(force.id, unit.package))
    lots: list[Unit | forces.Unit] = [*bought, *given]
    return purse.caps[type_id] - sum(it.count for it in lots if (it.budget, it.type) == (purse.id, type_id))


def offers(state: State) -> list[Offer]:
    """Everything on sale to the side that is setting up."""
    return [offer for force in state.setting_up() for offer in offers_to(state, force)]


def offers_to(state: State, force: Force) -> list[Offer]:
    found = []
    for purse in force.purses.values():
        if not state.has_taken(force.id, purse.package):
            continue
        money, parts = budget_left(state, force.id, purse.id).as_integer_ratio()
        for type_id, price in purse.prices.items():
            kind, left = state.setting.kinds[type_id], cap_left(state, force, purse, type_id)
            affordable, full = money * price.denominator // (parts * price.numerator), kind.figures.squads
            most = min(affordable, full if left is None else min(full, left))
            if state.setting.admits(kind):
                found.append(
                    Offer(force.id, purse.id, kind, price, max(0, most), left, purse.cargo.get(type_id))
                )
    return found


def unplaced(state: State) -> list[Unit]:
    """The units that the acting side must put on the map before it finishes this step."""
    return [
        unit
        for unit in state.waiting(state.side)
        if state.is_setting_up(unit.group) and placement.is_movable(state, unit)
    ]


def own_group(state: State, group: str) -> Force:
    """One that the acting side may set up now."""
    _require_setup(state)
    force = state.setting.forces.get(group)
    if force is None or force.side != state.side:
        raise IllegalAction("This side has no such force", RULE)
    if not state.is_setting_up(group):
        raise IllegalAction(f"{force.name} is set up in another step", "scenario")
    return force


def muster(play: Play) -> None:
    """Brings in the units that the scenario gives whatever the players choose."""
    for force in play.state.setting.forces.values():
        for listed in force.units:
            if listed.package is None:
                give(play, force, listed)
    resuming.embark(play)


def give(play: Play, force: Force, listed: forces.Unit) -> None:
    state = play.state
    kind = state.setting.kinds[listed.type]
    charge(state, force, listed)
    for count in cargo.counters(kind, listed.count) if state.setting.admits(kind) else ():
        unit = sample(state, force.id, kind, count)
        unit.origin, unit.name, unit.tags = listed.id, listed.name or unit.name, (*force.tags, *listed.tags)
        unit.package, unit.strength = listed.package, listed.stats.get("strength")
        unit.defense = listed.stats.get("defense", unit.defense)
        unit.structure = listed.stats.get("structure", unit.structure)
        unit.points = listed.stats.get("points", unit.points)
        start_worn(unit, listed, force.arrives)
        at = state.setting.map.frame.hex(listed.at) if listed.at and kind.role != "missile" else None
        unit.fixed = at is not None
        unit.on_track = kind.role == "mine" and bool(listed.stats.get("on_road", 1))
        enlist(play, unit, None if at is None else place_of(at), stats=listed.stats)
        _load(play, unit, listed.budget)


def charge(state: State, force: Force, listed: forces.Unit, times: int = 1) -> None:
    """Takes the price of one of the scenario's own purchases from its budget."""
    purse = force.purses.get(listed.budget or "")
    if purse and state.setting.admits(state.setting.kinds[listed.type]):
        usual = state.setting.catalogue[listed.type].costs.get(purse.currency, Fraction())
        state.spend(force.id, purse.id, purse.prices.get(listed.type, usual) * listed.count * times)


def buy(play: Play, action: Buy) -> None:
    state = play.state
    force = own_group(state, action.group)
    purse, kind = force.purses.get(action.budget), state.setting.kinds.get(action.kind)
    if purse is None:
        raise IllegalAction("This side has no such budget", RULE)
    if not state.has_taken(force.id, purse.package):
        raise IllegalAction("That budget comes with a package that has not been taken", "scenario")
    price = purse.prices.get(action.kind)
    if price is None or kind is None or not state.setting.admits(kind):
        raise IllegalAction(f"This budget cannot buy {kind.figures.name if kind else action.kind}", RULE)
    if not 1 <= action.count <= kind.figures.squads:
        raise IllegalAction(f"A counter of {kind.figures.name} holds 1 to {kind.figures.squads}", "3.02")
    if (allowed := cap_left(state, force, purse, kind.id)) is not None and action.count > allowed:
        raise IllegalAction(
            f"This budget buys no more than {purse.caps[kind.id]} of {kind.figures.name}", "scenario"
        )
    cost, left = price * action.count, budget_left(state, force.id, purse.id)
    if cost > left:
        raise IllegalAction(f"That costs {float(cost):g}, and the budget has {float(left):g} left", RULE)
    unit = sample(state, force.id, kind, action.count, purse.id)
    if action.at is not None:
        placement.require(state, unit, action.at)
    state.spend(force.id, purse.id, cost)
    enlist(play, unit, action.at)
    _load(play, unit, purse.id)
    for other in state.stack(action.at):
        if squads.can_combine(state, other, unit):
            squads.merge(play, other, unit)
            break


def deploy(play: Play, action: Deploy) -> None:
    state = play.state
    _require_setup(state)
    unit = state.own(action.unit)
    if unit.fixed:
        raise IllegalAction(f"The scenario fixes where {unit.name} starts", RULE)
    if unit.berth or unit.kind.role == "missile":
        raise IllegalAction(f"{unit.name} is not set up in a hex of its own", RULE)
    if action.at is not None:
        placement.require(state, unit, action.at)
    shift(play, unit, action.at)
    if unit.kind.role == "mine" and action.on_road is not None:
        unit.on_track = action.on_road


def shift(play: Play, unit: Unit, at: Place | None, rule: str = RULE) -> None:
    _stand(play.state, unit, at)
    unit.on_track &= unit.kind.role == "mine"
    play.events.extend(Deployed(play.state.turn, rule, each, at) for each in (unit.id, *unit.riders))


def make_way(play: Play, unit: Unit) -> None:
    """Picks up what the player has placed in the hex, until there is room for a unit that is fixed there."""
    state = play.state
    for other in state.stack(unit.at):
        crowded = unit.at is not None and not state.has_room(unit, unit.at)
        if crowded and state.commands(other) and placement.is_movable(state, other):
            shift(play, other, None)


def sell(play: Play, action: Sell) -> None:
    state = play.state
    _require_setup(state)
    unit = state.own(action.unit)
    if unit.came_with is not None:
        raise IllegalAction(f"{unit.name} came free, and goes only when its carrier is sold", "scenario")
    if unit.budget is None:
        raise IllegalAction(f"{unit.name} comes with the scenario, and cannot be sold", RULE)
    withdraw(play, unit)


def withdraw(play: Play, unit: Unit) -> None:
    """Takes a unit out of the game with its free cargo, and returns whatever the player paid."""
    state = play.state
    for gift in [each for each in state.units.values() if each.came_with == unit.id]:
        withdraw(play, gift)
    if unit.budget is not None:
        price = state.setting.forces[unit.group].purses[unit.budget].prices[unit.type]
        state.spend(unit.group, unit.budget, -price * unit.count)
    if unit.car.payer:
        yard.disarm(play, unit)
    for each in [unit] if unit.berth else state.aboard(unit):
        riders.unload(play, each)
    play.uncouple(unit)
    state.put(unit, None)
    del state.units[unit.id]
    play.events.append(Sold(state.turn, RULE, unit.id, unit.name, unit.side))


def enlist(
    play: Play, unit: Unit, at: Place | None, rule: str = RULE, stats: Mapping[str, int] = EMPTY
) -> None:
    play.state.enlist(unit)
    _stand(play.state, unit, at)
    identity = unit.id, unit.side, unit.group, unit.type, unit.name, unit.count
    figures = unit.defense, unit.structure
    play.events.append(Mustered(play.state.turn, rule, *identity, *figures, unit.budget, at, _wear(unit)))
    if unit.kind.role == "train":
        yard.make_up(play, unit, stats)


def _wear(unit: Unit) -> tuple[tuple[str, int], ...]:
    figures = unit.kind.figures
    lost = {weapon.id: weapon.count - unit.weapons[weapon.id] for weapon in unit.kind.weapons.values()}
    lost[TREADS] = figures.treads - unit.treads
    lost[INTERNAL_MISSILES] = figures.internal_missiles - unit.internal_missiles
    lost[DISABLED], lost[STUCK] = int(unit.disabled is not None), int(unit.stuck)
    return tuple((part, count) for part, count in lost.items() if count)


def _load(play: Play, carrier: Unit, budget: str | None) -> None:
    """Free cargo comes aboard. What has no seat is a counter like any other, to be placed or brought on."""
    state = play.state
    for gift, seated in cargo.gifts(state, carrier, budget):
        gift.id = gift.team = state.next_id
        enlist(play, gift, carrier.at if seated else None)
        if seated:
            riders.seat(gift, carrier)
            play.events.append(Mounted(state.turn, "5.113", gift.id, carrier.id))


def _stand(state: State, unit: Unit, at: Place | None) -> None:
    state.put(unit, at, at is not None and state.ground.open_water[at])


def _require_setup(state: State) -> None:
    if state.phase != "setup":
        raise IllegalAction("Set-up is over", RULE)
