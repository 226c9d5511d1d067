"""Several units that move as one: those that can reach a hex go there, and the rest as near as they can."""

from __future__ import annotations

import math
from collections.abc import Sequence
from heapq import heappop, heappush

from ....engine.display import Preview
from ....engine.places import AROUND, DISTANCE, Place
from ....maps.hexmap import WATER
from .. import movement
from ..actions import Leave, Move
from ..routes import Route
from ..state import State
from ..terrain import Footing, footing
from ..unit import Unit
from .pieces import counted, line

# What a stop or a roll on the way is reckoned to cost, in movement points.
_DELAY = 3


class _Bearings:
    """How far each hex is from a goal for one type of unit, round rivers and ridges. It searches as asked."""

    def __init__(self, view: State, kind: str, goal: Place) -> None:
        self._steps, self._ground, self._goal = view.goings[kind].steps, view.ground, goal
        self._costs: dict[Place, int] = {}
        self._pending = [(0, footing(goal, False)), (0, footing(goal, True))]
        self._seen: set[Footing] = set()

    def far(self, at: Place) -> tuple[float, int]:
        """Where there is no way at all, only the straight distance tells hexes apart."""
        while at not in self._costs and self._pending:
            cost, here = heappop(self._pending)
            if here not in self._seen:
                self._seen.add(here)
                self._costs.setdefault(here // 2, cost)
                self._look_round(here, cost)
        return self._costs.get(at, math.inf), DISTANCE[at - self._goal]

    def _look_round(self, here: Footing, cost: int) -> None:
        for before in (here // 2 + offset for offset in AROUND):
            terrain = self._ground.terrain[before]
            for wet in () if terrain is None else (False, True) if terrain == WATER else (False,):
                step = self._steps[footing(before, wet)].get(here // 2)
                if step and footing(step.to, step.wet) == here:
                    delay = _DELAY * bool(step.stop or step.hazard or step.attack)
                    heappush(self._pending, (cost + step.cost + delay, footing(before, wet)))


class March:
    """Chooses each move from the position that the one before has left."""

    def __init__(self, view: State, units: Sequence[Unit], goal: Place | None) -> None:
        """Without a goal, they leave the map."""
        self._goal = goal
        self._bearings: dict[str, _Bearings] = {}
        # Those in front go first, and leave room for the others.
        ordered = sorted(units, key=lambda unit: (unit.at is None, _distance(unit.at, goal)))
        self.left = [unit.id for unit in ordered]
        self._last: Move | Leave | None = None
        self._secrets = _secrets(view)
        # A roll or a discovery has stopped it, so that the player can think again.
        self.halted = False

    def __call__(self, view: State) -> Move | Leave | None:
        if self._last and self._is_upset(view, self._last):
            self.halted = bool(self.left)
            return None
        while self.left:
            unit = view.units[self.left.pop(0)]
            if self._goal is None:
                if way := way_out(view, unit):
                    self._last = Leave(unit.id, way.route.path, way.exit)
                    return self._last
            elif route := self.nearest(view, unit):
                self._last = Move(unit.id, route.path)
                return self._last
        return None

    def nearest(self, view: State, unit: Unit) -> Route | None:
        """It runs a risk only to reach the very hex that was clicked, and meets no enemy on the way."""
        assert self._goal is not None
        if unit.type not in self._bearings:
            self._bearings[unit.type] = _Bearings(view, unit.type, self._goal)
        far = self._bearings[unit.type].far
        routes = [
            route
            for at, route in movement.moves(view, unit).items()
            if (at == self._goal or not route.rolls) and (unit.at is None or far(at) < far(unit.at))
            if not any(other.side != unit.side for step in route.path for other in view.stack(step))
        ]
        return min(routes, key=lambda each: (far(each.path[-1]), each.spent, each.path), default=None)

    def _is_upset(self, view: State, move: Move | Leave) -> bool:
        unit = view.units[move.unit]
        end = move.path[-1] if isinstance(move, Move) else None
        return unit.at != end or unit.stuck or bool(unit.disabled) or _secrets(view) != self._secrets


def foresee(view: State, units: Sequence[Unit], goal: Place) -> list[tuple[Unit, Route]]:
    """The moves that a march would make if nothing upset it."""
    board, march, moves = view.copy(), March(view, units, goal), []
    for unit_id in march.left:
        if route := march.nearest(board, board.units[unit_id]):
            moves.append((view.units[unit_id], route))
            board.put(board.units[unit_id], route.path[-1])
    return moves


def preview(view: State, units: Sequence[Unit], goal: Place) -> Preview:
    moves = foresee(view, units, goal)
    there = sum(route.path[-1] == goal for _, route in moves)
    risky = [route for _, route in moves if route.rolls]
    counts = {
        "there": there,
        "as near as they can": len(moves) - there,
        "not moving": len(units) - len(moves),
    }
    lines = [", ".join(f"{count} {words}" for words, count in counts.items() if count)]
    if risky:
        worst = max(route.risk for route in risky)
        lines.append(f"Terrain rolls for {counted(len(risky), 'unit')}" + f": {worst:.0%} risk" * bool(worst))
    paths = dict.fromkeys(line(unit.at, *route.path) for unit, route in moves)
    return Preview("\n".join(lines), others=tuple(paths))


def way_out(view: State, unit: Unit) -> movement.WayOut | None:
    """The best one that needs no roll, and by which the unit is not lost."""
    ways = movement.ways_out(view, unit) if unit.at is not None else ()
    return next((way for way in ways if not (way.route.rolls or view.setting.gateways[way.exit].lost)), None)


def _distance(at: Place | None, goal: Place | None) -> int:
    return 0 if at is None or goal is None else DISTANCE[at - goal]


def _secrets(view: State) -> tuple[int, int]:
    """This changes when something comes to light."""
    return sum(enemy.hidden for enemy in view.enemies(view.mover)), len(view.mines())
