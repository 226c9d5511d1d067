"""Every path and ram path open to an Ogre, with the rams that the design imagines along it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from .....engine.places import Place
from ... import entry, fire, movement, ramming
from ...actions import Approach, Move, Overrun, Ram
from ...kinds import CONSTANTS
from ...routes import Route, extended
from ...state import State
from ...terrain import Step
from ...unit import Unit
from .marks import Mark

_DIE = 3.5
# In treads: what a known mine is expected to cost.
_MINE = 4


class Leg(NamedTuple):
    """A ram or an overrun."""

    action: Ram | Overrun
    # The path as far as the end of this leg.
    route: Route
    # The victim that the rest of the path takes to be merely disabled.
    survivor: int | None = None


class Path(NamedTuple):
    route: Route
    # For each mark, by its index, that was rammed or run over: what is left of it.
    struck: tuple[tuple[int, Mark], ...] = ()
    legs: tuple[Leg, ...] = ()
    rams: int = 0
    # The treads that it costs, and those that it takes from another Ogre.
    treads: int = 0
    stripped: float = 0
    # The attack strength that it faces in overruns.
    braved: float = 0

    def since_last_leg(self, route: Route) -> tuple[Place, ...]:
        return route.path[len(self.legs[-1].route.path) if self.legs else 0 :]

    def last_move(self, ogre: Unit) -> Move | None:
        hexes = self.since_last_leg(self.route)
        return Move(ogre.id, hexes) if hexes else None


class Pathfinder:
    def __init__(self, view: State, ogre: Unit, marks: Sequence[Mark]) -> None:
        self._view, self._ogre, self._marks = view, ogre, marks
        self._overruns = view.setting.overruns
        self._tramples = movement.can_reduce(ogre) and not self._overruns
        self._marks_at: dict[Place, list[int]] = {}
        for number, mark in enumerate(marks):
            self._marks_at.setdefault(mark.at, []).append(number)
        self._mines = {mine.at for mine in view.mines()} if view.setting.secrets else set()
        self._met: dict[object, list[tuple[int, Mark]]] = {}
        self._speeds: dict[int, int] = {}
        self._blockers: dict[tuple[Place, bool], list[Unit]] = {}

    def paths(self) -> list[Path]:
        """Shortest first. One that only repeats the end and the victims of an earlier one is left out."""
        view, ogre = self._view, self._ogre
        start = movement.standing(ogre)
        if ogre.at is None:
            start = start._replace(footing=entry.gate(view, ogre))
        steps, stacks, mines = view.goings[ogre.type].steps, view.stacks, self._mines
        allowance = movement.allowance(view, ogre)
        pending, found = [Path(start, rams=ogre.rams)], []
        seen, ends = set[object](), set[object]()
        for path in pending:
            route, outcome = path.route, (path.struck, path.treads, path.stripped, path.route.rolls)
            here = route.footing
            if not isinstance(here, str) and (end := (here, outcome)) not in ends:
                stays = not route.path and view.passing != ogre.id
                if stays or here // 2 not in stacks or view.has_room(ogre, here // 2):
                    ends.add(end)
                    found.append(path)
            points = self._allowance(path, allowance) if path.treads else allowance
            if route.stopped or not points or route.spent >= points + (not route.strayed):
                continue
            onward: list[Path] = []
            for step in steps[here].values():
                if step.to in stacks or step.to in mines:
                    if longer := extended(route, step, points):
                        onward += self._entering(path, step, longer)
                    continue
                key = step.to * 2 + step.wet, route.spent + step.cost, route.strayed or not step.lane, outcome
                if key not in seen and (longer := extended(route, step, points)):
                    seen.add(key)
                    pending.append(Path(longer, *path[1:]))
            if not isinstance(here, str) and here // 2 in self._marks_at:
                again = Step(here // 2, 1, bool(here % 2))
                if not path.since_last_leg(route) and (longer := extended(route, again, points)):
                    onward += self._attacks(path, again, longer._replace(path=route.path), in_place=True)
                elif self._tramples and (longer := extended(route, again, points)):
                    # The move into the hex is made first, as a ram on the infantry there.
                    onward += self._trample_again(path, again, longer._replace(path=route.path))
            for each in onward:
                to = each.route
                state = to.footing, to.spent, to.strayed, (each.struck, each.treads, each.stripped, to.rolls)
                if state not in seen:
                    seen.add(state)
                    pending.append(each)
        return found

    def _allowance(self, path: Path, usual: int) -> int:
        """Rule 6.04: treads lost in a ram slow it at once."""
        ogre = self._ogre
        if path.treads not in self._speeds:
            self._speeds[path.treads] = replace(ogre, treads=max(0, ogre.treads - path.treads)).speed
        return min(usual, self._speeds[path.treads])

    def _present(self, path: Path, step: Step) -> list[tuple[int, Mark]]:
        """The marks that the Ogre would meet in a hex."""
        key = step.to, step.wet, path.struck
        if key not in self._met:
            struck = dict(path.struck)
            marks = [
                (each, struck.get(each) or self._marks[each]) for each in self._marks_at.get(step.to, ())
            ]
            self._met[key] = [
                (each, mark)
                for each, mark in marks
                if mark.hit < 1 and not (mark.unit.hidden or mark.unit.berth)
                if movement.in_contact(mark.unit, self._ogre, step.wet)
            ]
        return self._met[key]

    def _blocking(self, path: Path, step: Step) -> list[Unit]:
        ogre, key = self._ogre, (step.to, step.wet)
        if key not in self._blockers:
            self._blockers[key] = [
                each
                for each in self._view.stack(step.to)
                if each.side != ogre.side and movement.blocks(each, ogre, step.wet, self._overruns)
            ]
        if not (path.struck and self._blockers[key]):
            return self._blockers[key]
        dead = [mark.unit.id for _, mark in path.struck if mark.hit == 1]
        return [each for each in self._blockers[key] if each.id not in dead]

    def _entering(self, path: Path, step: Step, route: Route) -> Iterator[Path]:
        if step.may_halt and not self._view.has_room(self._ogre, step.to):
            return
        if step.to in self._mines:
            path = path._replace(treads=path.treads + _MINE)
        if not self._blocking(path, step):
            yield self._trampling(path, step)._replace(route=route)
        yield from self._attacks(path, step, route, in_place=False)

    def _squads(self, path: Path, step: Step) -> tuple[int, Mark] | None:
        marks = self._present(path, step) if self._tramples else ()
        return next((each for each in marks if each[1].squads), None)

    def _trampling(self, path: Path, step: Step) -> Path:
        """Rule 6.06."""
        victim = self._squads(path, step)
        return _striking(path, victim[0], victim[1].struck()) if victim else path

    def _trample_again(self, path: Path, step: Step, route: Route) -> Iterator[Path]:
        if (victim := self._squads(path, step)) and self._view.has_room(self._ogre, step.to):
            entering = Ram(self._ogre.id, path.since_last_leg(path.route), victim[1].unit.id)
            path = path._replace(legs=(*path.legs, Leg(entering, path.route)))
            yield from self._attacks(path, step, route, in_place=True)

    def _attacks(self, path: Path, step: Step, route: Route, in_place: bool) -> Iterator[Path]:
        view, ogre = self._view, self._ogre
        present, hexes = self._present(path, step), path.since_last_leg(route)
        if self._overruns and present and view.has_room(ogre, step.to):
            yield from self._overrunning(path, present, Leg(Overrun((Approach(ogre.id, hexes),)), route))
        blockers = [] if in_place else self._blocking(path, step)
        first = [each.id for each in blockers if each.kind.role == "ogre"] or [each.id for each in blockers]
        for number, mark in {mark.unit.id: (number, mark) for number, mark in present}.values():
            target = mark.unit
            role = target.kind.role
            if role == "infantry" and not in_place:
                continue
            blow = ramming.impact(ogre, target)
            if blow is None or (self._overruns and role not in ("train", "building")):
                continue
            if role != "infantry" and path.rams >= (1 if blow.bounces else CONSTANTS.rams_a_turn):
                continue
            # It keeps a tread in hand, so as not to immobilize itself, unless this ends its mission.
            if ogre.treads - path.treads <= blow.own_treads and role != "command_post":
                continue
            action = Ram(ogre.id, hexes, target.id)
            after = path._replace(treads=path.treads + blow.own_treads, rams=path.rams + (role != "infantry"))
            if blow.bounces:
                before = path.route.footing
                if not (in_place or isinstance(before, str)) and view.has_room(ogre, before // 2):
                    yield self._bouncing(after, number, mark, action, route, _DIE * blow.dice)
            elif (not first or target.id in first) and view.has_room(ogre, step.to):
                end = route._replace(stopped=True) if role == "train" else route
                leg = Leg(action, end, target.id if mark.may_survive else None)
                after = _striking(after if in_place else self._trampling(after, step), number, mark.struck())
                yield after._replace(route=end, legs=(*path.legs, leg))

    def _bouncing(self, path: Path, number: int, mark: Mark, action: Ram, route: Route, loss: float) -> Path:
        """Rules 6.05 and 11.043: it ends its move next to another Ogre or a building."""
        end = path.route._replace(spent=route.spent, stopped=True)
        if mark.unit.structure:
            path = _striking(path, number, replace(mark, hit=min(1, loss / mark.unit.structure)))
        else:
            path = path._replace(stripped=min(loss, mark.unit.treads))
        return path._replace(route=end, legs=(*path.legs, Leg(action, end)))

    def _overrunning(self, path: Path, present: list[tuple[int, Mark]], leg: Leg) -> Iterator[Path]:
        """Section 8, which the design predates: it faces one round of fire, and then clears the hex."""
        if any(mark.part for _, mark in present):
            return
        ogre = self._ogre
        guns = [gun for gun in ogre.kind.weapons.values() if ogre.usable(gun) and not gun.missile]
        victims = [
            (number, mark)
            for number, mark in present
            if not mark.unit.structure and any(fire.strength(gun, mark.unit) for gun in guns)
        ]
        # Rule 8.052: without guns it still has one ram.
        victims = victims or [each for each in present if not (each[1].squads or each[1].unit.structure)][:1]
        if victims:
            braved = sum(m.strength * (CONSTANTS.overrun_multiple if m.squads else 1) for _, m in present)
            for number, mark in victims:
                path = _striking(path, number, replace(mark, hit=1))
            yield path._replace(route=leg.route, legs=(*path.legs, leg), braved=path.braved + braved)


def _striking(path: Path, number: int, left: Mark) -> Path:
    return path._replace(struck=tuple(sorted({**dict(path.struck), number: left}.items())))
