"""Section 5: where a unit can go, and moving it there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.forces import Gateway
from ...engine.game import IllegalAction
from ...engine.places import DISTANCE, Place
from ...maps.hexmap import WATER
from ...model.ogre.catalogue import Hazard
from . import entry, perils
from .actions import Leave, Move
from .agenda import Contact
from .events import HazardRolled
from .kinds import CONSTANTS
from .optional import camouflage, mines
from .play import Play
from .routes import Route, Spread, as_route, extended, radius
from .staging.placement import full_hex
from .state import State
from .terrain import Footing, Going, Step, footing
from .unit import Unit

_NOTHING = Spread({}, ())
_NOWHERE: frozenset[int] = frozenset()


class WayOut(NamedTuple):
    """`route.path` ends at `at`, the hex from which the unit leaves; it is empty if the unit is there."""

    exit: str
    at: Place
    route: Route


def allowance(state: State, unit: Unit) -> int:
    """Its movement points for this phase, before the road bonus and before any are spent."""
    if state.phase == "second_move":
        return unit.kind.second_move if unit.at is not None else 0
    return unit.speed if state.phase == "move" else 0


def why_still(state: State, unit: Unit) -> tuple[str, str] | None:
    """The reason and rule that keep a unit from moving at all now, points aside."""
    if state.phase not in ("move", "second_move") or unit.side != state.side:
        return "Units move in their own side's movement phase", "4.02"
    if state.agenda:
        return "A decision must be made before anything moves", "4.02"
    if state.player is not None and unit.player != state.player:
        return f"{unit.name} belongs to {unit.player}", "4.03"
    if unit.fate not in ("on_map", "waiting"):
        return f"{unit.name} is not in play", "4.01"
    if state.passing not in (None, unit.id):
        return must_move_on(state)
    if unit.carrier is not None:
        return f"{unit.name} is riding, and moves with its vehicle", "5.113"
    if unit.kind.role == "train":
        return "A train makes one run a turn along the track", "9.02"
    if unit.dormant:
        return f"{unit.name} has not been alerted", "scenario"
    if unit.disabled:
        return f"{unit.name} is disabled", "5.01"
    if unit.stuck:
        return f"{unit.name} is stuck for the rest of the game", "5.083"
    if unit.stopped:
        return f"{unit.name} has had to stop for this turn", "6.05" if unit.rams else "5.08"
    # Only what runs on treads can lose its speed.
    if not (unit.kind.move and (unit.treads or unit.speed)):
        return f"{unit.name} cannot move", "5.06" if unit.kind.role == "ogre" else "5.01"
    if state.phase != "move" and not allowance(state, unit):
        return "Only hovercraft on the map move again after firing", "5.05"
    force = state.setting.forces[unit.group]
    if unit.at is None and (turn := force.first_turn(state)) > state.turn:
        return f"{unit.name} does not arrive until turn {turn:g}", "5.01"
    if force.held_back and (turn := force.moves_from(state)) > state.turn:
        return f"{unit.name} may not move until turn {turn:g}", "scenario"
    return None


def must_move_on(state: State) -> tuple[str, str]:
    assert state.passing is not None
    return f"{state.units[state.passing].name} is passing through a full hex, and must move on first", "5.03"


def can_move(state: State, unit: Unit) -> bool:
    """It is free to move and has a point left. Terrain and enemies may still leave it nowhere to go."""
    if why_still(state, unit):
        return False
    return not unit.spent or unit.spent < allowance(state, unit) + (not unit.strayed)


def standing(unit: Unit) -> Route:
    """The route that goes nowhere."""
    here = unit.group if unit.at is None else unit.at * 2 + unit.wet
    return as_route((0, unit.spent, unit.strayed, (), here, False, 0))


def _setting_off(state: State, unit: Unit) -> Route:
    route = standing(unit)
    return route if unit.at is not None else route._replace(footing=entry.gate(state, unit))


def search(state: State, unit: Unit, start: Route | None = None) -> Spread:
    """Every route open to a unit, whether or not it has room to stop at the end."""
    if why_still(state, unit):
        return _NOTHING
    start = start or _setting_off(state, unit)
    going, points = state.goings[unit.kind.id], allowance(state, unit)
    # Searches are remembered, so whatever is out of reach is left out of them.
    origin, reach = radius(going, start, points)
    barred = _barred(state, unit, origin, reach)
    crowded = _crowded(state, unit, going, origin, reach) if going.sticky else _NOWHERE
    return state.setting.spread(going, start, points, barred, crowded)


def _barred(state: State, unit: Unit, origin: Place | None, reach: int) -> frozenset[Footing]:
    found, overruns = [], state.setting.overruns
    for side, force in state.fielded.items():
        if side == unit.side:
            continue
        for enemy in force:
            at = enemy.at
            if at is not None and (origin is None or DISTANCE[at - origin] <= reach):
                if blocks(enemy, unit, False, overruns):
                    found.append(footing(at, False))
                if state.ground.terrain[at] == WATER and blocks(enemy, unit, True, overruns):
                    found.append(footing(at, True))
    return frozenset(found) if found else _NOWHERE


def _crowded(state: State, unit: Unit, going: Going, origin: Place | None, reach: int) -> frozenset[Place]:
    terrain, sticky = state.ground.terrain, going.sticky
    return frozenset(
        [
            at
            for at in state.stacks
            if terrain[at] in sticky and (origin is None or DISTANCE[at - origin] <= reach)
            if not state.has_room(unit, at)
        ]
    )


def moves(state: State, unit: Unit) -> dict[Place, Route]:
    """Each hex in which a unit can end its move, with the safest and then cheapest way there."""
    found = dict(search(state, unit).best)
    for at in found.keys() & state.stacks.keys():
        if not state.has_room(unit, at):
            del found[at]
    return found


def ways_out(state: State, unit: Unit) -> list[WayOut]:
    """Each hex from which a unit can leave the map in this phase, best first."""
    gateways = [each for each in state.setting.gateways.values() if _admits(state, each, unit)]
    found: dict[tuple[str, Place], WayOut] = {}
    for route in search(state, unit).routes if gateways else ():
        at = route.path[-1] if route.path else unit.at
        for gateway in gateways:
            if at is not None and at in gateway.area.places:
                step = state.goings[unit.kind.id].way_off(at)
                if step and extended(route, step, allowance(state, unit)):
                    found.setdefault((gateway.id, at), WayOut(gateway.id, at, route))
    # Nobody would choose to lose a unit at a hex from which it can escape.
    safe = {at for way, at in found if not state.setting.gateways[way].lost}
    return [way for way in found.values() if not (way.at in safe and state.setting.gateways[way.exit].lost)]


def route_to(state: State, unit: Unit, to: Place) -> Route:
    """The route for a click on a hex, which may be a full one to pass through. Raises the reason if none."""
    require_free(state, unit)
    route = search(state, unit).best.get(to)
    if route is None:
        if to == unit.at:
            raise IllegalAction(f"{unit.name} is already there", "5.01")
        if unit.at is None or DISTANCE[to - unit.at] == 1:
            walk(state, unit, (to,))
        raise IllegalAction(f"{unit.name} cannot reach that hex in this phase", "5.01")
    _require_room_or_way_on(state, unit, route)
    return route


def in_contact(enemy: Unit, unit: Unit, wet: bool) -> bool:
    """Rule 7.144: a submerged unit meets only other submerged ones."""
    return enemy.submerged == (wet and unit.kind.water == "submerges")


def blocks(enemy: Unit, unit: Unit, wet: bool, overruns: bool = False) -> bool:
    """Rules 5.03, 5.04 and 6.06: whether the unit knows that it can enter only to ram or overrun."""
    if enemy.hidden or enemy.berth or not in_contact(enemy, unit, wet):
        return False
    if overruns or enemy.kind.role in ("building", "train"):
        return enemy.armed
    if unit.kind.role == "infantry":
        return True
    return bool(enemy.kind.weapons) and (unit.kind.role, enemy.kind.role) != ("ogre", "infantry")


def in_place(unit: Unit) -> Step:
    """Rules 6.02, 6.06 and 11.042: staying in the hex to attack again costs a point."""
    assert unit.at is not None
    return Step(unit.at, 1, unit.wet)


def underfoot(state: State, unit: Unit, at: Place, wet: bool) -> Unit | None:
    """Rule 6.06: the infantry that the unit would reduce by entering a hex. The cheapest squad goes first."""
    if at not in state.stacks or state.setting.overruns or not can_reduce(unit):
        return None
    victims = [
        each
        for each in state.stacks[at]
        if each.side != unit.side and each.kind.role == "infantry" and in_contact(each, unit, wet)
        if not (each.hidden or each.berth)
    ]
    return min(victims, key=lambda each: each.points, default=None)


def can_reduce(unit: Unit) -> bool:
    for weapon in unit.kind.weapons.values() if unit.kind.role == "ogre" else ():
        if weapon.antipersonnel and unit.weapons[weapon.id]:
            return True
    return False


def require_free(state: State, unit: Unit) -> None:
    if refusal := why_still(state, unit):
        raise IllegalAction(*refusal)


def walk(state: State, unit: Unit, path: Sequence[Place], ramming: bool = False) -> tuple[Route, list[Step]]:
    """Checks a path, changing nothing. When ramming, its last hex may hold an enemy."""
    if refusal := why_still(state, unit):
        raise IllegalAction(*refusal)
    going = state.goings[unit.kind.id]
    route = _setting_off(state, unit) if unit.at is None else standing(unit)
    steps, points = [], allowance(state, unit)
    for to in path:
        step = going.ways[route.footing].steps.get(to)
        if step is None:
            raise going.refusal(route.footing, to)
        route = extended(route, step, points) or pay(state, unit, route, step)
        steps.append(step)
        if to in state.stacks and not (ramming and len(steps) == len(path)):
            _require_passage(state, unit, step)
    return route, steps


def pay(state: State, unit: Unit, route: Route, step: Step) -> Route:
    points = allowance(state, unit)
    if longer := extended(route, step, points):
        return longer
    rule = state.setting.goings[unit.type].mobility.rule
    if route.stopped:
        where = state.ground.label(route.path[-1])
        raise IllegalAction(f"{unit.name} must stop when it enters {where}", rule)
    if step.first_only:
        raise IllegalAction(
            f"{unit.name} crosses a stream or a shore only as its first step of a phase", rule
        )
    cost, left = step.cost, max(0, points - route.spent)
    raise IllegalAction(
        f"That needs {cost} movement point{'s' * (cost > 1)}; {unit.name} has {left} left", "5.01"
    )


def drive(
    play: Play, unit: Unit, steps: Sequence[Step], victim: Unit | None = None, charging: bool = False
) -> bool:
    """Takes checked steps, and says whether it took them all: it may stick, or run into something hidden."""
    state = play.state
    state.passing = None
    waiting = unit.at is None
    whole = _drive(play, unit, steps, victim, charging)
    if waiting and unit.fate != "waiting":
        entry.note(state, unit, steps[0].to)
    return whole


def _drive(play: Play, unit: Unit, steps: Sequence[Step], victim: Unit | None, charging: bool) -> bool:
    state = play.state
    secrets, final = state.setting.secrets, len(steps)
    path: list[Place] = []
    for number, step in enumerate(steps, 1):
        last, mined, met = number == final, None, False
        if secrets:
            mined = mines.lying(state, path[-1] if path else unit.at, step.to, step.wet)
            if _discovers(play, unit, path, steps[number - 2].wet, step) and not (last and charging):
                if not state.setting.overruns:
                    return False
                met = True
        unit.spent += step.cost
        unit.strayed |= not step.lane
        unit.stopped, unit.at_risk = step.stop, step.hazard == "disable"
        crushed = victim if last else None
        if crushed is None and step.to in state.stacks:
            crushed = underfoot(state, unit, step.to, step.wet)
        path.append(step.to)
        if not (last or crushed or mined or met or step.hazard or step.attack):
            continue
        if last or crushed or mined or met or step.may_halt:
            play.shift(unit, tuple(path), step.wet, "5.01")
            path.clear()
        if mined:
            before = state.scars, unit.speed
            mines.trip(play, unit, mined[0])
            if unit.at is None:
                return False
        shaken = step.attack > 0 and perils.assail(play, unit, step.attack)
        if shaken and unit.at is None:
            return False
        if step.hazard == "stuck":
            roll_hazard(play, unit, "stuck")
        if crushed:
            play.reduce(crushed, unit.side, "6.06")
        if met:
            state.push(Contact(unit.side, step.to))
            return False
        if unit.stuck or shaken or (mined and (unit.disabled or before != (state.scars, unit.speed))):
            return last
    return True


def _discovers(play: Play, unit: Unit, path: list[Place], wet: bool, step: Step) -> bool:
    """Reveals what a step would, and says whether the step is barred. It may first move along the path."""
    state = play.state
    found = camouflage.noticed(state, unit.side, step.to)
    if path and (found or _is_barred(state, unit, step)):
        play.shift(unit, tuple(path), wet, "5.01")
        path.clear()
    for each in found:
        play.reveal(each)
    return _is_barred(state, unit, step)


def _is_barred(state: State, unit: Unit, step: Step) -> bool:
    overruns = state.setting.overruns
    return any(e.side != unit.side and blocks(e, unit, step.wet, overruns) for e in state.stack(step.to))


def roll_hazard(play: Play, unit: Unit, hazard: Hazard) -> None:
    roll = play.dice.roll()
    safe = roll > CONSTANTS.hazard_roll
    rule = "5.083" if hazard == "stuck" else play.state.setting.goings[unit.type].mobility.rule
    play.events.append(HazardRolled(play.state.turn, rule, unit.id, hazard, roll, safe))
    if not safe and hazard == "stuck":
        unit.stuck = True
    elif not safe:
        play.disable(unit, "terrain", rule)


def move(play: Play, action: Move) -> None:
    state = play.state
    unit = state.own(action.unit)
    route, steps = walk(state, unit, action.path)
    if not steps:
        raise IllegalAction("A move needs at least one hex", "5.01")
    if (end := route.path[-1]) in state.stacks:
        _require_room_or_way_on(state, unit, route)
    if drive(play, unit, steps) and not state.has_room(unit, end) and moves(state, unit):
        state.passing = unit.id


def leave(play: Play, action: Leave) -> None:
    state = play.state
    unit = state.own(action.unit)
    route, steps = walk(state, unit, action.path)
    gateway = state.setting.gateways.get(action.exit)
    if gateway is None or not gateway.admits(unit):
        raise IllegalAction(f"{unit.name} may not leave the map that way", "5.12")
    if not gateway.is_open(state):
        raise IllegalAction(f"{gateway.name} is not open now", "5.12")
    at = action.path[-1] if action.path else unit.at
    step = state.goings[unit.kind.id].way_off(at) if at in gateway.area.places else None
    if step is None:
        raise IllegalAction(f"A unit leaves by {gateway.name} only from one of its hexes on the edge", "5.12")
    pay(state, unit, route, step)
    if drive(play, unit, steps) and not (unit.immobile or unit.disabled):
        if not gateway.lost:
            play.escape(unit, gateway.id)
            return
        for each in (*state.aboard(unit), unit):
            play.obliterate(each, state.rival(unit.side), "5.12")


def _admits(state: State, gateway: Gateway, unit: Unit) -> bool:
    return gateway.admits(unit) and gateway.is_open(state)


def _require_passage(state: State, unit: Unit, step: Step) -> None:
    for other in state.stacks[step.to]:
        if other.side != unit.side and blocks(other, unit, step.wet, state.setting.overruns):
            if state.setting.overruns:
                raise IllegalAction(
                    f"{other.name} is in the way; its hex is entered only by an overrun", "5.03"
                )
            if unit.kind.role == "infantry":
                raise IllegalAction("Infantry may not enter an enemy's hex", "5.04")
            raise IllegalAction(f"{other.name} is in the way; its hex is entered only by ramming", "5.03")
    if step.may_halt and not state.has_room(unit, step.to):
        raise IllegalAction(f"{unit.name} could get stuck in a hex that has no room for it", "5.02")


def _require_room_or_way_on(state: State, unit: Unit, route: Route) -> None:
    """Rule 5.03: a unit may pause in a full hex only if it can go on to one with room."""
    if state.has_room(unit, route.path[-1]):
        return
    onward = search(state, unit, route._replace(path=(), rolls=0)).best
    if not any(state.has_room(unit, at) for at in onward):
        raise IllegalAction(*full_hex(state))
