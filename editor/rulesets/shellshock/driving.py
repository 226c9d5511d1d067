"""Speeds, steps and turns: where a vehicle can go."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.game import IllegalAction
from ...engine.places import AROUND, Place
from . import rulebook as r
from .actions import DIRECTIONS, Step
from .palette import DEEP, OPEN, PAVEMENT, SHALLOW
from .state import State, Unit

# A sheet that has no figure for these terrains uses another's.
STAND_INS = {PAVEMENT: OPEN, DEEP: SHALLOW}
_FORWARD, _BACKWARD = (0, 1, 5), (3, 2, 4)
_TURNS = {"left": -1, "right": 1}
Refusal = tuple[str, str]


class Course(NamedTuple):
    """A move so far."""

    at: Place
    facing: int
    # The hexes since it last turned, the movement points left, and the free facings used.
    straight: int
    points: int
    free: int = 0
    # It has left the map by this exit, or has sunk.
    exit: str | None = None
    drowned: bool = False


def speeds(view: State, unit: Unit) -> list[int]:
    """Those that it may announce, from the fastest reverse. An interrupted move keeps its own."""
    if unit.points is not None:
        return [unit.speed]
    if unit.immobile or view.turn < view.setting.forces[unit.group].moves_from(view):
        return [0]
    vehicle, sheet, was = unit.vehicle, unit.sheet, abs(unit.was)
    fastest = len(vehicle.paces) - 1 if unit.at in view.setting.ground.paved else vehicle.top_speed

    def between(most: int) -> range:
        return range(min(max(was - sheet.deceleration, 0), most), min(was + sheet.acceleration, most) + 1)

    backs = unit.was <= 0 and any(sheet.movement[each] for each in _BACKWARD)
    reverse = [-each for each in between(vehicle.top_speed)] if backs else []
    return sorted({*reverse, *(between(fastest) if unit.was >= 0 else ())})


def multiplier(unit: Unit, terrain: str) -> int:
    costs = unit.sheet.terrain
    return costs.get(terrain, costs.get(STAND_INS.get(terrain, ""), 0))


def drowns(unit: Unit, terrain: str | None) -> bool:
    if terrain not in (SHALLOW, DEEP):
        return False
    return unit.has_lost("sealing") or (
        terrain == DEEP and not (unit.working("pontoons") or unit.working("sealing"))
    )


class Drive:
    """One vehicle at one speed."""

    def __init__(self, view: State, unit: Unit, speed: int) -> None:
        self._view, self._ground, self.unit, self.speed = view, view.setting.ground, unit, speed
        self._taken = {at: other for at, other in view.standing().items() if other.id != unit.id}
        self._ways = _BACKWARD if speed < 0 else _FORWARD
        self._can_turn = unit.can_turn
        self.turn_number = unit.vehicle.paces[abs(speed)].turn
        points = abs(speed) if unit.points is None else unit.points
        self.start = Course(unit.place, unit.facing, unit.straight, points)

    def follow(self, steps: Sequence[Step], start: Course | None = None) -> list[Course]:
        """The start, and the course after each step. Raises IllegalAction."""
        courses = [start or self.start]
        for step in steps:
            after = self.step(courses[-1], step)
            if not isinstance(after, Course):
                raise IllegalAction(*after)
            courses.append(after)
        return courses

    def step(self, course: Course, step: Step) -> Course | Refusal:
        """The course after it, or the reason and the rule that forbid it."""
        if course.exit or course.drowned:
            return f"{self.unit.name} is no longer on the map", r.MOVEMENT
        if step in _TURNS:
            return self._turn(course, _TURNS[step])
        if course.free:
            return "A free facing ends the move", r.TURNING
        way = DIRECTIONS.index(step)
        to = course.at + AROUND[(course.facing + way) % 6]
        if to in self._taken:
            return f"{self._taken[to].name} is in the way", r.MOVEMENT
        cost = self._cost(course, way)
        if not isinstance(cost, int):
            return cost
        if cost > course.points:
            return f"That hex costs {cost}, and it has {course.points} movement left", r.MOVEMENT
        surface = self._ground.surface(course.at, to)
        if surface is None:
            return course._replace(points=0, exit=self._exit(course.at))
        straight = course.straight + (way == self._ways[0])
        return Course(to, course.facing, straight, course.points - cost, 0, None, drowns(self.unit, surface))

    def may_stop(self, course: Course) -> bool:
        """A vehicle must travel at its speed, until it cannot go straight on."""
        if course.exit or course.drowned or course.free or not course.points:
            return True
        onward = self.step(course, DIRECTIONS[self._ways[0]])
        return not isinstance(onward, Course) or bool(onward.exit or onward.drowned)

    def halts(self, course: Course) -> bool:
        """It stops here for something in the way, not for want of movement, and so comes to a standstill."""
        cost = self._cost(course, self._ways[0])
        return course.points > 0 and not (isinstance(cost, int) and cost > course.points)

    def rams(self, course: Course) -> list[Unit]:
        """The enemies that have finished moving, and whose hex it could enter next."""
        if course.exit or course.drowned or course.free:
            return []
        found = []
        for way in self._ways:
            other = self._taken.get(course.at + AROUND[(course.facing + way) % 6])
            if other and other.fate == "on_map" and other.moved and other.side != self.unit.side:
                cost, surface = self._cost(course, way), self._ground.surface(course.at, other.place)
                if isinstance(cost, int) and cost <= course.points and not drowns(self.unit, surface):
                    found.append(other)
        return found

    def courses(self) -> dict[Course, tuple[Step, ...]]:
        """Every course that it can reach, with the fewest steps that lead there. Not all may stop."""
        options: tuple[Step, ...] = (
            *(DIRECTIONS[way] for way in self._ways if self.unit.sheet.movement[way]),
            "left",
            "right",
        )
        found: dict[Course, tuple[Step, ...]] = {self.start: ()}
        seen, queue = {self._key(self.start)}, deque([self.start])
        while queue:
            course = queue.popleft()
            for step in options:
                after = self.step(course, step)
                if isinstance(after, Course) and (key := self._key(after)) not in seen:
                    seen.add(key)
                    found[after] = (*found[course], step)
                    queue.append(after)
        return found

    def _key(self, course: Course) -> tuple[object, ...]:
        return course.at, course.facing, min(course.straight, self.turn_number), *course[3:]

    def _turn(self, course: Course, hexsides: int) -> Course | Refusal:
        if not self._can_turn:
            return f"{self.unit.name} can no longer turn", r.EFFECTS
        facing = (course.facing + hexsides) % 6
        if course.straight >= self.turn_number and not course.free:
            return Course(course.at, facing, 0, course.points)
        if course.free < self.unit.sheet.free_facings and self.may_stop(course):
            return course._replace(facing=facing, straight=0, free=course.free + 1)
        return (
            f"At speed {abs(self.speed)} it must go {self.turn_number} hexes straight before each turn",
            r.TURNING,
        )

    def _cost(self, course: Course, way: int) -> int | Refusal:
        """Whatever stands there."""
        unit = self.unit
        if not unit.sheet.movement[way]:
            return f"{unit.name} cannot move in that direction", r.MOVEMENT
        if way not in self._ways:
            return "It cannot go both forward and in reverse in one turn", r.SPEED
        surface = self._ground.surface(course.at, course.at + AROUND[(course.facing + way) % 6])
        if surface is None:
            return (
                unit.sheet.movement[way]
                if self._exit(course.at)
                else ("It cannot leave the map there", r.MOVEMENT)
            )
        if surface != PAVEMENT and self.speed > unit.vehicle.top_speed:
            return "At road speed it must stay on pavement", r.SPEED
        return unit.sheet.movement[way] * multiplier(unit, surface) or (
            f"{unit.name} cannot enter that terrain",
            r.MOVEMENT,
        )

    def _exit(self, at: Place) -> str | None:
        gateways = (each for each in self._view.setting.gateways if at in each.area.places)
        return next(
            (each.id for each in gateways if each.admits(self.unit) and each.is_open(self._view)), None
        )
