"""Beginning a game in the middle of a turn, as a scenario's `Resumption` says."""

from __future__ import annotations

from collections.abc import Mapping

from ....engine.ledger import Firing, Flag
from ....engine.places import place_of
from ....model.resumption import Resumption
from .. import riders, squads
from ..events import Mounted, PhaseBegan
from ..play import Play
from ..script.events import RULE
from ..state import Phase, State
from ..unit import Unit
from . import states

PHASES: tuple[Phase, ...] = ("move", "fire", "second_move")


def embark(play: Play) -> None:
    """As the scenario's units are mustered, riders take their seats."""
    state = play.state
    if (resumption := state.setting.scenario.resumption) is None:
        return
    named = by_origin(state)
    for rider_id, carrier_id in resumption.riders.items():
        rider, carrier = named.get(rider_id), named.get(carrier_id)
        if rider and carrier and _has_seat(state, rider, carrier):
            riders.seat(rider, carrier)
            play.events.append(Mounted(state.turn, RULE, rider.id, carrier.id))


def restore(play: Play) -> None:
    """As set-up ends, once the ground has been taken and before anything is judged."""
    state = play.state
    if (resumption := state.setting.scenario.resumption) is None:
        return
    named = by_origin(state)
    for name, unit in named.items():
        if name in resumption.states:
            states.write(play, unit, resumption.states[name])
    _couple(play, _numbered(resumption, named, states.CONSIST), resumption)
    held = {
        place_of(at): side
        for side, spots in resumption.held.items()
        if side in state.setting.sides
        for at in state.map.frame.hexes(spots)
    }
    state.ledger = state.ledger._replace(
        held=held if resumption.side else {**state.ledger.held, **held}, fought=resumption.last_combat
    )
    for marker in state.setting.scenario.markers if resumption.side else ():
        # A unit that stands on it takes it only as a movement phase ends.
        flag = state.ledger.flags.get(marker.id)
        if flag and flag.holder != marker.held_by:
            play.flag(marker.id, Flag(flag.at, marker.held_by))
    for marker_id, name in resumption.carried.items():
        if marker_id in state.ledger.flags and (carrier := named.get(name)) and carrier.at is not None:
            play.flag(marker_id, Flag(None, carrier.side, carrier.id))


def resume(play: Play) -> bool:
    """Enters the phase that is under way, and says whether there is one."""
    state = play.state
    resumption = state.setting.scenario.resumption
    if resumption is None or resumption.side not in state.order:
        return False
    side = state.side = state.mover = resumption.side
    state.phase = next((each for each in PHASES if each == resumption.phase), PHASES[0])
    players = state.setting.players[side]
    if players and not (state.phase == "fire" and state.setting.joint_fire):
        state.player = resumption.player if resumption.player in players else players[0]
    repeating = (each.id for each in state.setting.scenario.triggers if each.repeats)
    fired = {name: Firing(0, (state.turn, side)) for name in repeating if name in resumption.fired}
    state.ledger = state.ledger._replace(fired=fired)
    state.rolled = dict.fromkeys(state.order[: state.order.index(side) + 1], state.turn)
    # The first heads the side's turn in the log.
    for phase in dict.fromkeys((PHASES[0], state.phase)):
        play.events.append(PhaseBegan(state.turn, "4.02", side, phase, state.player))
    teams = _numbered(resumption, by_origin(state), states.TEAM)
    for team in teams:
        for unit in team:
            unit.team = team[0].id
    if state.phase == "fire" and not teams:
        squads.form_teams(play)
    return True


def by_origin(state: State) -> dict[str, Unit]:
    """Where one of the scenario's units is several counters, the first."""
    return {unit.origin: unit for unit in reversed(state.units.values()) if unit.origin}


def _has_seat(state: State, rider: Unit, carrier: Unit) -> bool:
    train = carrier.kind.role == "train"
    seats = carrier.car.capacity if train else carrier.kind.figures.carries
    return (
        (rider.side, rider.at) == (carrier.side, carrier.at)
        and rider.kind.role in (("infantry", "armor", "transport") if train else ("infantry",))
        and not (rider.riders or rider.berth or carrier.berth)
        and sum(each.kind.bulk * each.count for each in (rider, *state.aboard(carrier))) <= seats
    )


def _numbered(resumption: Resumption, named: Mapping[str, Unit], key: str) -> list[list[Unit]]:
    found: dict[tuple[str, int], list[Unit]] = {}
    for name, unit in reversed(list(named.items())):
        if number := resumption.states.get(name, {}).get(key):
            found.setdefault((unit.side, number), []).append(unit)
    return list(found.values())


def _couple(play: Play, consists: list[list[Unit]], resumption: Resumption) -> None:
    state = play.state
    stats = {unit.id: unit.stats for _, unit in state.setting.scenario.units()}
    trains = [[unit for unit in each if unit.kind.role == "train"] for each in consists]
    for unit in (unit for train in trains for unit in train):
        play.uncouple(unit)
    for train in trains:
        told = [resumption.states[unit.origin or ""] for unit in train]
        coupled = _are_coupled(state, train, told)
        for unit, mate, own in zip(train, reversed(train), told, strict=True):
            states.write_train(unit, mate if coupled else None, own, stats[unit.origin or ""])


def _are_coupled(state: State, train: list[Unit], told: list[Mapping[str, int]]) -> bool:
    """A designer may since have moved one half away."""
    if sorted(bool(each.get(states.TRAILS)) for each in told) != [False, True]:
        return False
    one, other = (unit.at for unit in train)
    return one is None or other is None or other in state.ground.rails(one)
