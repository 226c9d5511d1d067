"""Rules 9.02, 9.04 and 9.06: a train's run, and what it runs into."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from ....engine.forces import Gateway
from ....engine.game import IllegalAction
from ....engine.places import Place, hex_of
from ....hexes import Hexside
from .. import entry, ramming
from ..actions import RunTrain
from ..agenda import Contact, Running
from ..events import Derailed, Stranded
from ..optional import camouflage, mines
from ..play import Play
from ..state import State
from ..unit import Unit
from .yard import halves

# A train is `lost` by leaving the map where the scenario gives it no exit (5.12).
Fate = Literal["runs", "leaves", "lost", "derails"]
_SAFEST: tuple[Fate, ...] = ("runs", "leaves", "lost", "derails")


class Run(NamedTuple):
    """`fate` takes no account of units on the track."""

    action: RunTrain
    fate: Fate


def why_halted(state: State, unit: Unit) -> tuple[str, str] | None:
    if unit.kind.role != "train" or unit.fate not in ("waiting", "on_map"):
        return f"{unit.name} is not a train in play", "9.00"
    if state.phase != "move" or not state.commands(unit) or state.passing is not None:
        return "A train runs in its own side's first movement phase", "9.02"
    if unit.dormant:
        return f"{unit.name} has not been alerted", "scenario"
    if unit.stuck:
        return f"{unit.name} is stranded between two breaks in the track", "9.024"
    if unit.stopped:
        return f"{unit.name} has made its run for this turn", "9.02"
    force = state.setting.forces[unit.group]
    first = max(unit.car.departs, force.moves_from(state), force.first_turn(state) if unit.at is None else 0)
    if first > state.turn:
        return f"{unit.name} does not move until turn {first:g}", "9.02"
    if any(half.car.unloaded == state.turn for half in halves(state, unit)):
        return "A train stands still in a turn in which a vehicle leaves it", "9.07"
    if not unit.leads and (unit.pace or unit.at is None):
        return "A train reverses only from its lowest speed, and when all of it is on the map", "9.02"
    return None


def runs(state: State, unit: Unit) -> list[Run]:
    """Every run that this counter can lead, the safest and shortest first. Standing still needs no action."""
    return [] if state.agenda else _runs(state, unit)


def run(play: Play, action: RunTrain) -> None:
    state = play.state
    unit = state.own(action.unit)
    if refusal := why_halted(state, unit):
        raise IllegalAction(*refusal)
    if all(each.action != action for each in _runs(state, unit)):
        raise IllegalAction(
            f"{unit.name} must run {unit.pace} or {unit.pace + 1} hexes along the track", "9.02"
        )
    _set_off(play, unit, action)


def run_late(play: Play) -> bool:
    """Starts a train that must move and has not, and says whether there was one."""
    state = play.state
    for unit in state.fielded[state.mover]:
        if unit.pace and state.player in (None, unit.player) and (found := _runs(state, unit)):
            _set_off(play, unit, found[0].action)
            return True
    return False


def strand(play: Play) -> None:
    """As a turn ends, a train at rest that can go neither way becomes immobile, and so can be captured."""
    state = play.state
    for unit in state.units.values():
        if unit.kind.role != "train" or not unit.leads or unit.stuck or unit.pace or unit.next_pace:
            continue
        both = halves(state, unit)
        places = [half.at for half in both if half.at is not None]
        ends = [(at, to) for at in places for to in state.ground.rails(at) if to not in places]
        if len(places) == len(both) and all(
            state.ground.terrain[to] and is_cut(state, at, to) for at, to in ends
        ):
            for half in both:
                half.stuck = True
                play.events.append(Stranded(state.turn, "9.024", half.id))


def roll_on(play: Play, task: Running) -> bool:
    """Runs as far as the next hex in which anything could happen."""
    state = play.state
    state.settle()
    head = state.units[task.unit]
    if head.fate not in ("waiting", "on_map"):
        return False
    at, stretch, mined = head.at, list[Place](), list[Unit]()
    for to in task.path:
        if is_cut(state, at, to):
            _advance(play, head, stretch)
            _derail(play, head, to)
            return False
        mined = mines.lying(state, at, to, False) if state.setting.secrets else []
        stretch.append(at := to)
        if (
            mined
            or to in state.stacks
            or (state.setting.secrets and camouflage.noticed(state, head.side, to))
        ):
            break
    if not stretch:
        _run_out(play, head, task.beyond)
        return False
    _advance(play, head, stretch)
    if task.beyond or len(stretch) < len(task.path):
        state.push(replace(task, path=task.path[len(stretch) :]))
    for hidden in camouflage.noticed(state, head.side, stretch[-1]):
        play.reveal(hidden)
    if mined:
        mines.trip(play, head, mined[0])
    _collide(play, head)
    return False


def _runs(state: State, unit: Unit) -> list[Run]:
    if why_halted(state, unit):
        return []
    ground, found = state.ground, list[Run]()
    for distance in filter(None, (unit.pace, unit.pace + 1)):
        if unit.at is not None:
            behind = trailing(state, unit)
            # Rule 9.02: a lone counter at its lowest speed may go either way.
            found += _follow(state, unit, (), unit.at, behind if unit.pace or unit.mate else None, distance)
            continue
        for at in entry.entrances(state, unit):
            if (off := outside(state, at)) is not None and ground.has_road(at):
                found += _follow(state, unit, (at,), at, off, distance - 1)
    return sorted(dict.fromkeys(found), key=lambda each: _SAFEST.index(each.fate))


def _follow(
    state: State, unit: Unit, path: tuple[Place, ...], at: Place, behind: Place | None, left: int
) -> Iterator[Run]:
    if not left:
        yield Run(RunTrain(unit.id, path), "runs")
        return
    onward = [to for to in state.ground.rails(at) if to != behind]
    if not onward and unit.pace:
        yield Run(RunTrain(unit.id, path, left), "derails")
    for to in onward:
        if state.ground.terrain[to] is None:
            yield Run(RunTrain(unit.id, path, left), "leaves" if gateway(state, unit, at) else "lost")
        elif is_cut(state, at, to):
            yield Run(RunTrain(unit.id, (*path, to)), "derails")
        else:
            yield from _follow(state, unit, (*path, to), to, at, left - 1)


def trailing(state: State, unit: Unit) -> Place | None:
    mate = None if unit.mate is None else state.units[unit.mate].at
    return unit.car.behind if mate is None else mate


def outside(state: State, at: Place, but: Place | None = None) -> Place | None:
    """Where track leaves the map from a hex."""
    ground = state.ground
    return next((to for to in ground.rails(at) if ground.terrain[to] is None and to != but), None)


def is_cut(state: State, at: Place | None, to: Place) -> bool:
    fallen = at is not None and state.map.is_bridge_out(Hexside.between(hex_of(at), hex_of(to)))
    return fallen or not state.ground.has_road(to)


def gateway(state: State, unit: Unit, at: Place) -> Gateway | None:
    ways = (way for way in state.setting.gateways.values() if not way.lost)
    return next(
        (way for way in ways if at in way.area.places and way.admits(unit) and way.is_open(state)), None
    )


def _set_off(play: Play, unit: Unit, action: RunTrain) -> None:
    state = play.state
    for half in halves(state, unit):
        play.reveal(half)
        half.spent, half.stopped = 1, True
        half.car = replace(half.car, leads=half is unit, rolled=True)
    if not unit.pace and unit.mate is None:
        unit.car = replace(unit.car, behind=None)
    state.push(Running(unit.side, unit.id, action.path, action.beyond))


def _advance(play: Play, head: Unit, path: list[Place]) -> None:
    state = play.state
    for half in halves(state, head):
        if not path:
            return
        start = half.at
        trail = path[:-1] if start is None else [start, *path[:-1]]
        half.car = replace(half.car, behind=trail[-1] if trail else outside(state, path[0]))
        play.shift(half, tuple(path), False, "9.02")
        path = trail


def _derail(play: Play, head: Unit, at: Place) -> None:
    state = play.state
    play.events.append(Derailed(state.turn, "9.024", head.id, at))
    if head.at is not None:
        play.destroy(head, state.rival(head.side), "9.024")


def _run_out(play: Play, head: Unit, beyond: int) -> None:
    """The run goes on past its last hex: off the map a counter at a time, or off the end of the track."""
    state, at = play.state, head.at
    assert at is not None
    if outside(state, at, but=trailing(state, head)) is None:
        _derail(play, head, at)
        return
    rear, way = halves(state, head)[1:], gateway(state, head, at)
    play.uncouple(head)
    if way:
        play.escape(head, way.id)
    else:
        for unit in (*state.aboard(head), head):
            play.destroy(unit, state.rival(unit.side), "5.12", wreck=False)
    for half in rear:
        state.push(Running(half.side, half.id, (at,), beyond - 1))


def _collide(play: Play, head: Unit) -> None:
    state, at = play.state, head.at
    if at is None:
        return
    overruns = state.setting.overruns
    for other in state.stack(at):
        if other is head or other.at is None or head.at is None or other.berth or other.wet:
            continue
        if other.kind.role == "train" and other.car.track == head.car.track and other.id != head.mate:
            for each in (other, head):
                play.destroy(each, state.rival(each.side), "9.025")
        elif other.on_track and not (overruns and other.side != head.side and other.armed):
            play.reveal(other)
            if blow := ramming.impact(other, head):
                ramming.collide(play, other, head, blow._replace(rule="9.06"))
    enemies = [each for each in state.stack(at) if each.side != head.side and not each.submerged]
    if overruns and head.at is not None and any(head.armed or each.armed for each in enemies):
        state.push(Contact(head.side, at))
