"""How the standard bot runs a train, as fast as it can still stop, and foresees an enemy's."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from ....engine.places import Place
from .. import entry
from ..actions import Action, SetSpeed
from ..kinds import CONSTANTS
from ..state import State
from ..train import running, yard
from ..unit import Unit
from .aims import Aims
from .outlook import Outlook

# Where a line leads, the best first.
_WANTED_EXIT, _ZONE, _ANY_EXIT, _NOWHERE = range(4)


class Line(NamedTuple):
    """What lies ahead of a train. Better lines sort first."""

    goal: int
    distance: int
    # The hexes that it may run before it must have stopped.
    clear: float
    # The hexes ahead, as far as the goal.
    track: tuple[Place, ...] = ()


class Quarry(NamedTuple):
    """An enemy's train that is worth stopping, and still has somewhere to go."""

    worth: float
    track: tuple[Place, ...]
    # The turns for which it will stand, or stay off the map.
    wait: float


def quarries(view: State, outlook: Outlook) -> list[Quarry]:
    found = []
    for train in view.units.values():
        if train.kind.role == "train" and train.side != outlook.side and train.leads and not train.fate_turn:
            worth = sum(outlook.prize(view, half) for half in yard.halves(view, train))
            if worth > 0 and (track := Engineer(view, train, outlook.aims[train.side]).track()):
                force = view.setting.forces[train.group]
                first = max(train.car.departs, force.moves_from(view), force.first_turn(view))
                found.append(Quarry(worth, track, max(0, first - view.turn)))
    return found


class Engineer:
    def __init__(self, view: State, train: Unit, aims: Aims) -> None:
        self._view, self._train, self._aims = view, train, aims
        self._exits = [gateway.id for gateway in aims.exits(train)]
        zone = aims.zone(train)
        self._zone = zone.places if zone else frozenset()
        self._stops = zone is not None and not aims.only_visits(zone)

    def order(self) -> Action | None:
        """Its run, and then its speed for the next turn. One that has yet to enter picks its speed first."""
        view, train = self._view, self._train
        if train.at is None:
            if running.why_halted(view, train):
                return None
            lines = self._ways_in()
            return (self._throttle(min(lines).clear + 1) or self._run()) if lines else None
        if run := self._run():
            return run
        ahead, back = self._both_ways()
        going = ahead.goal < _NOWHERE and ahead.distance and ahead.goal <= back.goal
        return self._throttle(ahead.clear if going else 0)

    def track(self) -> tuple[Place, ...]:
        """The hexes by which it will reach its goal, if it still can."""
        if self._train.at is None:
            return min(self._ways_in(), default=Line(_NOWHERE, 0, 0)).track
        return min(self._both_ways()).track

    def _ways_in(self) -> list[Line]:
        view = self._view
        doors = ((at, running.outside(view, at)) for at in entry.entrances(view, self._train))
        lines = [
            (at, self._line(at, off)) for at, off in doors if off is not None and view.ground.has_road(at)
        ]
        return [
            line._replace(track=(at, *line.track)) if line.goal < _NOWHERE else line for at, line in lines
        ]

    def _both_ways(self) -> tuple[Line, Line]:
        view, head = self._view, self._train
        assert head.at is not None
        behind, tail = running.trailing(view, head), yard.halves(view, head)[-1]
        ahead = self._line(head.at, behind)
        if tail is head:
            return ahead, self._line(head.at, None)
        return ahead, ahead if tail.at is None else self._line(tail.at, head.at)

    def _run(self) -> Action | None:
        view, train = self._view, self._train
        options = [
            (self._appraise(half, run), run.action)
            for half in yard.halves(view, train)
            for run in running.runs(view, half)
        ]
        if not options:
            return None
        (_, _, goal, distance), action = min(options, key=lambda option: option[0])
        if train.at is not None and not train.pace and (goal, distance) >= min(self._both_ways())[:2]:
            return None
        return action

    def _appraise(self, half: Unit, run: running.Run) -> tuple[bool, bool, int, int]:
        """Whether it is fatal, whether it leaves too little room to stop, and how near a goal it ends."""
        path = [at for at in (half.at, *run.action.path) if at is not None]
        if run.fate == "leaves":
            return False, False, self._way_out(path[-1]), -1
        if run.fate != "runs" or any(map(self._is_blocked, run.action.path)):
            return True, True, _NOWHERE, len(path)
        line = self._line(path[-1], path[-2] if path[1:] else running.outside(self._view, path[-1]))
        slower = max((each for each in CONSTANTS.train_speeds if each < half.pace), default=0)
        distance = line.distance if line.goal < _NOWHERE else len(path)
        return False, _stopping(slower) > line.clear, line.goal, distance

    def _throttle(self, clear: float) -> SetSpeed | None:
        train = self._train
        speeds = [each.speed for each in yard.orders(self._view, train) if isinstance(each, SetSpeed)]
        speeds.append(train.next_pace)
        best = max((each for each in speeds if _stopping(each) <= clear), default=min(speeds))
        return None if best == train.next_pace else SetSpeed(train.id, best)

    def _line(self, start: Place, behind: Place | None, to_zone: bool = True) -> Line:
        view = self._view
        found, farthest = list[Line](), 0
        pending, seen = [(start, behind, tuple[Place, ...]())], {(start, behind)}
        for at, last, track in pending:
            farthest = distance = len(track)
            if to_zone and at in self._zone:
                beyond = 0 if self._stops else self._line(at, last, False).clear
                found.append(Line(_ZONE, distance, distance + beyond, track))
                to_zone = False
            for to in view.ground.rails(at):
                if to == last or (to, at) in seen:
                    continue
                seen.add((to, at))
                if view.ground.terrain[to] is None:
                    if (goal := self._way_out(at)) < _NOWHERE:
                        found.append(Line(goal, distance + 1, inf, track))
                elif not (running.is_cut(view, at, to) or self._is_blocked(to)):
                    pending.append((to, at, (*track, to)))
        return min(found, default=Line(_NOWHERE, 0, farthest))

    def _way_out(self, at: Place) -> int:
        view, train = self._view, self._train
        gateway = running.gateway(view, train, at)
        if gateway is None or gateway.id in self._exits:
            return _NOWHERE if gateway is None else _WANTED_EXIT
        # It gives away points by backing off only to save itself from an enemy.
        hunted = any(view.is_present(side) for side in view.order if side != train.side)
        return _ANY_EXIT if hunted or not self._aims.forfeit(view, train, gateway) else _NOWHERE

    def _is_blocked(self, at: Place) -> bool:
        train = self._train
        return any(
            other.on_track or (other.kind.role == "train" and other.car.track == train.car.track)
            for other in self._view.stack(at)
            if other.id not in (train.id, train.mate)
        )


def _stopping(speed: int) -> int:
    """Rule 9.021: the hexes that a train at this speed runs before it can be at rest."""
    return sum(each for each in CONSTANTS.train_speeds if each <= speed)
