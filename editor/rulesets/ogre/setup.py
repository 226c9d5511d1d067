"""Buying units and setting them up (rule 1.00 and the General Setup rules, cited as GS)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ...engine.forces import Cap, Force
from ...engine.game import IllegalAction
from ...engine.places import Place, place_of
from ...maps.hexmap import WATER
from ...model import forces
from ...model.base import find
from ...model.zones import Named
from . import riders, squads
from .actions import Buy, Deploy, Sell
from .events import Deployed, Mustered, Sold
from .kinds import Kind
from .optional import camouflage
from .palette import MEASURES, PARTIAL_SUPERHEAVIES
from .play import Play
from .state import State, Unit
from .terrain import CRATER, WRECK
from .train import yard
from .wear import start_worn

RULE = "GS"


class Offer(NamedTuple):
    """A type that one budget may buy. `most` is how many it can now afford in one counter, and may be 0."""

    group: str
    budget: str
    kind: Kind
    price: Fraction
    most: int


def budget_left(state: State, group: str, budget: str) -> Fraction:
    return state.setting.forces[group].purses[budget].amount(state) - state.spent.get((group, budget), 0)


def offers(state: State) -> list[Offer]:
    """Everything on sale to the side that is setting up."""
    found = []
    for force in state.setting.forces.values():
        for purse in force.purses.values() if force.side == state.side else ():
            left = max(budget_left(state, force.id, purse.id), Fraction())
            for type_id, price in purse.prices.items():
                kind = state.setting.kinds[type_id]
                found.append(Offer(force.id, purse.id, kind, price, min(left // price, kind.figures.squads)))
    return found


def unplaced(state: State) -> list[Unit]:
    """The units that the acting side must put on the map before it finishes setting up."""
    return [
        unit
        for unit in state.waiting(state.side)
        if not (state.setting.forces[unit.group].arrives or unit.berth or unit.kind.role == "missile")
    ]


def sample(state: State, group: str, kind: Kind, count: int = 1) -> Unit:
    """The unit that a purchase would make, for asking where it could go."""
    force = state.setting.forces[group]
    unit = Unit.fresh(state.next_id, kind, force.side, group)
    unit.count, unit.tags, unit.dormant = count, force.tags, force.dormant
    if players := state.setting.players[force.side]:
        unit.player = force.player if force.player in players else players[0]
    if state.setting.partial_superheavies and (
        dearer := kind.figures.optional_costs.get(PARTIAL_SUPERHEAVIES.id)
    ):
        unit.partial, unit.points = True, int(dearer["points"])
    unit.hidden = state.setting.secrets and camouflage.starts_hidden(state, unit)
    return unit


def placements(state: State, unit: Unit, among: Iterable[Place] | None = None) -> Iterator[Place]:
    """Where a unit, real or a `sample`, may be set up: in its whole zone, or of these places."""
    force = state.setting.forces[unit.group]
    if force.arrives or unit.fixed or unit.berth or unit.kind.role == "missile":
        return
    rooms = _rooms(state, force, unit)
    for at in force.area.ordered if among is None else among:
        if _placement_refusal(state, force, unit, at, rooms) is None:
            yield at


def can_stand(state: State, kind: Kind, at: Place) -> bool:
    """Whether the terrain lets a type start there: anywhere but a crater, or water that it cannot enter."""
    ground = state.setting.ground
    terrain = ground.terrain[at]
    if kind.role == "train":
        return terrain is not None and ground.has_road(at) and bool(ground.rails(at))
    if terrain not in (WATER, WRECK):
        return terrain not in (None, CRATER)
    going = state.setting.goings.get(kind.id)
    if terrain == WATER and not ground.open_water[at]:
        return kind.role != "building"
    return (
        going is not None and terrain in going.mobility.terrain and (terrain, kind.water) != (WATER, "swims")
    )


def muster(play: Play) -> None:
    """Brings in the units that the scenario gives."""
    state = play.state
    for group, listed in state.setting.scenario.units():
        if {"mine": not state.setting.mines, "dummy": not state.setting.dummies}.get(
            state.setting.kinds[listed.type].role
        ):
            continue
        budget = find(group.budgets, listed.budget)
        if budget:
            price = state.setting.catalogue[listed.type].costs.get(budget.currency, Fraction())
            state.spend(group.id, budget.id, price * listed.count)
        most = state.setting.kinds[listed.type].figures.squads
        for taken in range(0, listed.count, most):
            _muster(play, group, listed, min(most, listed.count - taken))


def buy(play: Play, action: Buy) -> None:
    state = play.state
    _require_setup(state)
    force = state.setting.forces.get(action.group)
    if force is None or force.side != state.side or action.budget not in force.purses:
        raise IllegalAction("This side has no such budget", RULE)
    price = force.purses[action.budget].prices.get(action.kind)
    if price is None:
        name = (
            state.setting.kinds[action.kind].figures.name
            if action.kind in state.setting.kinds
            else action.kind
        )
        raise IllegalAction(f"This budget cannot buy {name}", RULE)
    kind = state.setting.kinds[action.kind]
    if not 1 <= action.count <= kind.figures.squads:
        raise IllegalAction(f"A counter of {kind.figures.name} holds 1 to {kind.figures.squads}", "3.02")
    cost, left = price * action.count, budget_left(state, force.id, action.budget)
    if cost > left:
        raise IllegalAction(f"That costs {float(cost):g}, and the budget has {float(left):g} left", RULE)
    unit = sample(state, force.id, kind, action.count)
    unit.budget = action.budget
    if action.at is not None:
        _require_placement(state, unit, action.at)
    state.spend(force.id, action.budget, cost)
    enlist(play, unit, action.at)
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
        _require_placement(state, unit, action.at)
    _stand(state, unit, action.at)
    if unit.kind.role != "mine":
        unit.on_track = False
    elif action.on_road is not None:
        unit.on_track = action.on_road
    play.events.extend(Deployed(state.turn, RULE, each, action.at) for each in (unit.id, *unit.riders))


def sell(play: Play, action: Sell) -> None:
    state = play.state
    _require_setup(state)
    unit = state.own(action.unit)
    if unit.budget is None:
        raise IllegalAction(f"{unit.name} comes with the scenario, and cannot be sold", RULE)
    price = state.setting.forces[unit.group].purses[unit.budget].prices[unit.type]
    state.spend(unit.group, unit.budget, -price * unit.count)
    for each in [unit] if unit.berth else state.aboard(unit):
        riders.unload(play, each)
    state.put(unit, None)
    del state.units[unit.id]
    play.events.append(Sold(state.turn, RULE, unit.id, unit.name, unit.side))


def _muster(play: Play, group: forces.Group, listed: forces.Unit, count: int) -> None:
    state = play.state
    unit = sample(state, group.id, state.setting.kinds[listed.type], count)
    unit.origin, unit.name, unit.tags = listed.id, listed.name or unit.name, (*group.tags, *listed.tags)
    unit.defense = listed.stats.get("defense", unit.defense)
    unit.structure = listed.stats.get("structure", unit.structure)
    unit.points = listed.stats.get("points", unit.points)
    unit.strength = listed.stats.get("strength")
    start_worn(unit, listed, arrives=state.setting.forces[unit.group].arrives)
    at = state.setting.map.frame.hex(listed.at) if listed.at and unit.kind.role != "missile" else None
    unit.fixed = at is not None
    unit.on_track = unit.kind.role == "mine" and bool(listed.stats.get("on_road", 1))
    enlist(play, unit, None if at is None else place_of(at))
    if unit.kind.role == "train":
        yard.make_up(play, unit, listed.stats)


def enlist(play: Play, unit: Unit, at: Place | None, rule: str = RULE) -> None:
    play.state.enlist(unit)
    _stand(play.state, unit, at)
    identity = unit.id, unit.side, unit.group, unit.type, unit.name, unit.count
    play.events.append(
        Mustered(play.state.turn, rule, *identity, unit.defense, unit.structure, unit.budget, at)
    )


def _stand(state: State, unit: Unit, at: Place | None) -> None:
    state.put(unit, at, at is not None and state.ground.open_water[at])


def _require_setup(state: State) -> None:
    if state.phase != "setup":
        raise IllegalAction("Set-up is over", RULE)


def _require_placement(state: State, unit: Unit, at: Place) -> None:
    force = state.setting.forces[unit.group]
    if force.arrives:
        raise IllegalAction(f"{force.name} enters the map during play, and is not set up on it", RULE)
    if refusal := _placement_refusal(state, force, unit, at, _rooms(state, force, unit)):
        raise IllegalAction(*refusal)


def _rooms(state: State, force: Force, unit: Unit) -> list[tuple[Cap, float]]:
    """What each limit would have left without this unit."""
    return [(cap, cap.room(state) + sum(map(cap.load, (unit, *state.aboard(unit))))) for cap in force.caps]


def _placement_refusal(
    state: State, force: Force, unit: Unit, at: Place, rooms: list[tuple[Cap, float]]
) -> tuple[str, str] | None:
    if at not in force.area.places:
        return f"That hex is outside the set-up zone of {force.name}", RULE
    if not can_stand(state, unit.kind, at):
        terrain = state.setting.ground.terrain[at]
        if terrain == CRATER:
            return "No unit may start in a crater", "2.012"
        if unit.kind.role == "train":
            return "A train is set up on unbroken track", "9.022"
        return f"{unit.name} cannot start in water", RULE
    if refusal := _company_refusal(state, force, unit, at):
        return refusal
    if any(other.side != unit.side for other in state.stack(at)):
        return "An enemy unit is already there", RULE
    if not state.has_room(unit, at):
        return full_hex(state)
    for cap, room in rooms:
        if at in cap.places:
            there = unit.copy()
            there.at, there.fate = at, "on_map"
            aboard = [replace(rider, at=at, fate="on_map") for rider in state.aboard(unit)]
            if sum(map(cap.load, (there, *aboard))) > max(room, 0):
                return _over_limit(state, force, cap, room), "1.00"
    return None


def _company_refusal(state: State, force: Force, unit: Unit, at: Place) -> tuple[str, str] | None:
    """What its riders or its other half have against a hex."""
    for rider in state.aboard(unit):
        if rider.group != unit.group and at not in state.setting.forces[rider.group].area.places:
            return f"That hex is outside the set-up zone of the {rider.name} aboard", RULE
    if unit.mate is not None and (other := state.units[unit.mate].at) is not None:
        beside = [to for to in state.ground.rails(other) if to in force.area.places]
        if at not in beside and any(can_stand(state, unit.kind, to) and not state.stack(to) for to in beside):
            return "The halves of a train are set up next to each other on the track", "9.01"
    return None


def full_hex(state: State) -> tuple[str, str]:
    if state.setting.stacking == 1:
        return "A hex holds one unit, or up to three squads", "5.021"
    return f"A hex holds {state.setting.stacking} units of a side, counting three squads as one", "5.022"


def _over_limit(state: State, force: Force, cap: Cap, room: float) -> str:
    zone, measure = cap.limit.zone, find(MEASURES, cap.limit.measure)
    named = find(state.setting.scenario.zones, zone.zone) if isinstance(zone, Named) else None
    what, where = measure.name if measure else "The total", named.name if named else "this area"
    return (
        f"{what} of {force.name} in {where} "
        f"is limited to {cap.most(state):g}, and only {max(room, 0):g} more will fit"
    )
