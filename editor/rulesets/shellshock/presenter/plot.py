"""A move that is being plotted, and has not been made."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ....engine.game import IllegalAction
from ....engine.places import AROUND, Place
from .. import rulebook as r
from ..actions import DIRECTIONS, Step
from ..driving import Course, Drive, speeds
from ..state import State, Unit

TURNS: tuple[Step, ...] = ("left", "right")


class Route(NamedTuple):
    drive: Drive
    steps: tuple[Step, ...]
    end: Course
    ram: int | None = None

    @property
    def speed(self) -> int:
        return self.drive.speed

    @property
    def spent(self) -> int:
        return self.drive.start.points - self.end.points

    @property
    def courses(self) -> list[Course]:
        return self.drive.follow(self.steps)

    @property
    def is_whole(self) -> bool:
        return self.ram is not None or self.drive.may_stop(self.end)

    @property
    def halts(self) -> bool:
        """It ends against something, and so at a standstill. A free facing does not change that."""
        last = self.courses[-1 - self.end.free] if self.end.free else self.end
        return self.ram is not None or (
            not last.drowned and self.drive.may_stop(last) and self.drive.halts(last)
        )

    @property
    def path(self) -> list[Place]:
        return [at for at, _ in groupby(each.at for each in self.courses)]

    def then(self, step: Step) -> Route | None:
        after = self.drive.step(self.end, step)
        return Route(self.drive, (*self.steps, step), after) if isinstance(after, Course) else None


def _plainness(route: Route) -> tuple[object, ...]:
    """The least is what a click most likely means."""
    return (
        route.end.drowned,
        not route.is_whole,
        route.halts,
        route.speed < 0,
        abs(route.speed),
        len(route.steps),
    )


def _onward(start: Route) -> Iterator[Route]:
    """Short of free facings. Of two ways to one place, a longer run since turning serves for a shorter."""
    drive = start.drive
    ways = (3, 2, 4) if drive.speed < 0 else (0, 1, 5)
    costs = drive.unit.sheet.movement
    # By the movement left, the directions that are worth trying.
    strides = [
        tuple(DIRECTIONS[way] for way in ways if 0 < costs[way] <= points)
        for points in range(start.end.points + 1)
    ]
    runs: dict[object, int] = {}
    queue = deque([start])
    while queue:
        yield (route := queue.popleft())
        end = route.end
        for step in strides[end.points] + TURNS * (end.straight >= drive.turn_number):
            after = drive.step(end, step)
            if isinstance(after, Course) and not after.free:
                key = after.at, after.facing, after.points, after.exit
                if (run := min(after.straight, drive.turn_number)) > runs.get(key, -1):
                    runs[key] = run
                    queue.append(Route(drive, (*route.steps, step), after))


class Reach:
    """Everywhere that some routes can go on to."""

    def __init__(self, starts: list[Route], beside_enemies: set[Place]) -> None:
        self._beside_enemies = beside_enemies
        self._routes: dict[Place, list[Route]] = {}
        self.exits: dict[Place, Route] = {}
        # The fastest way to ram each enemy.
        self.rams: dict[int, Route] = {}
        # Where a move can end, and where it can go at all without sinking.
        self.stops: set[Place] = set()
        self.afloat: set[Place] = set()
        for start in starts:
            for route in _onward(start):
                self._note(route)

    @property
    def places(self) -> set[Place]:
        return set(self._routes)

    def to(self, at: Place) -> Route | None:
        return min(self._routes.get(at, ()), key=_plainness, default=None)

    def facings(self, at: Place) -> dict[int, Route]:
        """The plainest whole move that ends there with each facing."""
        routes = [each for each in self._routes.get(at, ()) if each.is_whole]
        for route in list(routes):
            for step in TURNS:
                turned = route.then(step)
                while turned and turned.end.free:
                    routes.append(turned)
                    turned = turned.then(step)
        return {each.end.facing: each for each in sorted(routes, key=_plainness, reverse=True)}

    def _note(self, route: Route) -> None:
        end = route.end
        if end.exit:
            self.exits.setdefault(end.at, route)
            return
        self._routes.setdefault(end.at, []).append(route)
        if end.drowned:
            return
        self.afloat.add(end.at)
        if end.at not in self.stops and route.is_whole:
            self.stops.add(end.at)
        for enemy in route.drive.rams(end) if end.at in self._beside_enemies else ():
            if enemy.id not in self.rams or route.speed > self.rams[enemy.id].speed:
                self.rams[enemy.id] = route._replace(ram=enemy.id)


class _Draft(NamedTuple):
    route: Route
    # How many of its steps the next click keeps.
    kept: int = 0
    # Until a speed is declared, it is the slowest that suits the steps.
    declared: bool = False


class Plot:
    def __init__(self, view: State, unit: Unit) -> None:
        self.unit = unit
        self.speeds = sorted(speeds(view, unit), key=lambda speed: (speed < 0, abs(speed)))
        self._drives = {speed: Drive(view, unit, speed) for speed in self.speeds}
        self._beside_enemies = {it.place + step for it in view.enemies(unit.side) for step in AROUND}
        self._reaches: dict[object, Reach] = {}
        # Backing shows the enemy a vehicle's rear, so it is begun only on purpose.
        self._usual = [speed for speed in self.speeds if speed >= 0 or min(unit.was, unit.speed) < 0]
        self._drafts = [_Draft(self._fits((), self._usual)[0])]

    @property
    def route(self) -> Route:
        return self._drafts[-1].route

    @property
    def declared(self) -> bool:
        return self._drafts[-1].declared

    @property
    def is_begun(self) -> bool:
        return len(self._drafts) > 1

    @property
    def most_left(self) -> int:
        """The movement that would be left at the highest speed that suits the steps."""
        return self._fastest.end.points

    @property
    def kept(self) -> tuple[Step, ...]:
        return self.route.steps[: self._drafts[-1].kept]

    def reach(self, steps: tuple[Step, ...] | None = None) -> Reach:
        """After these steps; by default, those that a click keeps."""
        steps = self.kept if steps is None else steps
        key = steps, tuple(self._open)
        if key not in self._reaches:
            self._reaches[key] = Reach(self._fits(steps, self._open), self._beside_enemies)
        return self._reaches[key]

    def next(self, step: Step) -> Route | tuple[str, str]:
        """After one more step; or the reason and the rule that forbid it."""
        if fits := self._fits((*self.route.steps, step), self._open):
            return min(fits, key=_plainness)
        # The slowest turns soonest, and the fastest has the most movement left.
        best = self.route if step in TURNS else self._fastest
        refusal = best.drive.step(best.end, step)
        assert not isinstance(refusal, Course)
        return refusal

    def take(self, route: Route, keep: int | None = None) -> None:
        """By default the next click goes on from its end."""
        self._push(_Draft(route, len(route.steps) if keep is None else keep, self.declared))

    def declare(self, speed: int | None) -> None:
        """As much of the plot stays as is legal at that speed. None lets the speed follow the plot again."""
        if speed is not None and speed not in self.speeds:
            raise IllegalAction(f"{self.unit.name} cannot reach that speed in this turn", r.SPEED)
        steps, allowed = self.route.steps, self._usual if speed is None else [speed]
        while not (fits := self._fits(steps, allowed)):
            steps = steps[:-1]
        route = min(fits, key=_plainness)
        if steps == self.route.steps and any(
            each.id == self.route.ram for each in route.drive.rams(route.end)
        ):
            route = route._replace(ram=self.route.ram)
        self._push(_Draft(route, min(self._drafts[-1].kept, len(steps)), speed is not None))

    def undo(self) -> None:
        del self._drafts[max(len(self._drafts) - 1, 1) :]

    @property
    def _fastest(self) -> Route:
        alike = [each for each in self._open if (each < 0) == (self.route.speed < 0)]
        return max(self._fits(self.route.steps, alike), key=lambda each: each.end.points)

    @property
    def _open(self) -> list[int]:
        return [self.route.speed] if self.declared else self._usual

    def _push(self, draft: _Draft) -> None:
        if draft != self._drafts[-1] or not self.is_begun:
            self._drafts.append(draft)

    def _fits(self, steps: tuple[Step, ...], allowed: list[int]) -> list[Route]:
        found = []
        for drive in map(self._drives.__getitem__, allowed):
            try:
                found.append(Route(drive, steps, drive.follow(steps)[-1]))
            except IllegalAction:
                continue
        return found
