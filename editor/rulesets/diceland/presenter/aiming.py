"""A throw being lined up: its aim, its direction and its force."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import shapely

from ....engine.display import Button, Pick, Preview, Screen, Section, Shape
from ....engine.game import IllegalAction
from ....hexes.geometry import Point
from ....maps.table import Stance, bearing_of, toward, turn_between
from ....model.problems import listed
from .. import flight, geometry
from .. import rulebook as r
from ..actions import Throw
from ..flight import INCHES_A_FORCE, MOST_FORCE, SLANT
from ..state import State, Unit
from . import pieces
from .foresight import HARM, WHITE, outline
from .pieces import scene

THROW = "throw"
# The circle within which three throws in four touch down, in standard deviations.
_MOSTLY = math.sqrt(2 * math.log(4))
_VEER = 10
_ROLL = "#ffe14d"
_AT_THE_TABLE = "Press on the table, where the die should touch down, and drag the way it should roll"


@dataclass(frozen=True, slots=True)
class Aim:
    unit: int
    caller: int | None = None
    at: Point | None = None
    # Degrees to the thrower's right.
    slant: int = 0
    force: int = 1

    def screen(self, view: State, shown: Screen) -> Screen:
        unit = view.units[self.unit]
        prompt = (
            f"Press Enter to throw {unit.name}, or click or drag to aim again."
            if self.at
            else f"Throw {unit.name}: press where it should land, drag the way it should roll, and let go."
        )
        nudges = (
            Button("veer/-1", "Veer left", f"Turns the throw {_VEER}° to your left.", key="A"),
            Button("veer/1", "Veer right", f"Turns the throw {_VEER}° to your right.", key="D"),
            Button("harder/-1", "Softer", "It lands more surely, and rolls less far.", key="S"),
            Button("harder/1", "Harder", "It scatters more, rolls further and hits harder.", key="W"),
        )
        why = None if self.at else ("Aim first: click the table, or use the arrow keys and Space", r.THROWING)
        return replace(
            shown,
            prompt=prompt,
            sections=(
                *shown.sections[:1],
                Section(f"Force {self.force} of {MOST_FORCE}, {self._direction()}", nudges),
                *shown.sections[1:],
            ),
            confirm=Button(THROW, f"Throw {unit.name}", "As it is now aimed.", bool(self.at), why=why),
            shapes=self._shapes(view),
            in_hand=(str(self.unit),),
            drags=True,
        )

    def after(self, view: State, pick: Pick) -> Aim:
        """Raises IllegalAction for an aim that is off the table."""
        match (pick.button or "").split("/"):
            case ["harder", step]:
                return replace(self, force=_within(self.force + int(step), 0, MOST_FORCE))
            case ["veer", step]:
                return replace(self, slant=_within(self.slant + _VEER * int(step), -SLANT, SLANT))
        if pick.point is None:
            return self
        at, end = pieces.inches(pick.start or pick.point), pieces.inches(pick.point)
        at = geometry.lying(at, 0, 0).centre
        if not view.setting.table.top.covers(shapely.Point(at)):
            raise IllegalAction(_AT_THE_TABLE, r.THROWING)
        if pick.start is None:
            return replace(self, at=at)
        slant = turn_between(self._stance(view).forward, bearing_of(at, end))
        # A drag towards the thrower is drawn back, like a catapult.
        slant = turn_between(180, slant) if abs(slant) > 90 else slant
        force = min(round(math.dist(at, end) / INCHES_A_FORCE), MOST_FORCE)
        return replace(self, at=at, slant=_within(round(slant), -SLANT, SLANT), force=force)

    def action(self, view: State) -> Throw:
        assert self.at is not None
        return Throw(self.unit, *self.at, self._bearing(view), self.force, self.caller)

    def preview(self, view: State, pick: Pick) -> Preview | None:
        if pick.point is None:
            return None
        try:
            aim = self.after(view, pick)
        except IllegalAction:
            return Preview("Aim at the table") if pick.start else None
        if pick.start is None:
            return Preview("", shapes=aim._shapes(view)[:1])
        lines = (f"Force {aim.force}, {aim._direction()}", *aim._risks(view))
        return Preview("\n".join(lines), shapes=aim._shapes(view))

    def _stance(self, view: State) -> Stance:
        return view.setting.table.stances[view.side]

    def _bearing(self, view: State) -> float:
        # A hair inside the limit, which the sum might otherwise pass.
        return round(self._stance(view).forward + self.slant * (1 - 1e-4), 3) % 360

    def _direction(self) -> str:
        return (
            f"{abs(self.slant)}° {'right' if self.slant > 0 else 'left'}" if self.slant else "straight ahead"
        )

    def _end(self, view: State) -> Point:
        assert self.at is not None
        return toward(self._bearing(view), self.force * INCHES_A_FORCE, self.at)

    def _spread(self, view: State) -> float:
        assert self.at is not None
        return _MOSTLY * flight.scatter(self._stance(view), self.at, self.force)

    def _in_the_way(self, view: State) -> list[Unit]:
        assert self.at is not None
        lane = shapely.LineString([self.at, self._end(view)]).buffer(
            geometry.radius(view.units[self.unit].edge)
        )
        return [each for each in view.dice() if each.id != self.unit and lane.intersects(each.outline)]

    def _shapes(self, view: State) -> tuple[Shape, ...]:
        """The scatter comes first."""
        if self.at is None:
            return ()
        start, end = flight.release(self._stance(view), self.at, self._bearing(view)), self._end(view)
        rest = geometry.outline(geometry.lying(end, 0, 0), view.units[self.unit].edge)
        return (
            outline(shapely.Point(self.at).buffer(self._spread(view)), WHITE, True, 0.15, over=True),
            Shape("line", (scene(start), scene(self.at)), WHITE, dashed=True, over=True),
            outline(rest, _ROLL, depth=0.3, over=True),
            Shape("arrow", (scene(self.at), scene(end)), _ROLL, over=True),
            *(outline(each.outline, HARM, depth=0.3, over=True) for each in self._in_the_way(view)),
        )

    def _risks(self, view: State) -> list[str]:
        assert self.at is not None
        table, end = view.setting.table, self._end(view)
        risks = []
        if struck := self._in_the_way(view):
            risks.append(f"In the way: {listed([pieces.named(view, each) for each in struck], most=2)}")
        margin = shapely.LineString([self.at, end]).buffer(self._spread(view))
        if not table.top.covers(shapely.Point(end)):
            risks.append("It will probably roll off the table")
        elif not table.top.covers(margin):
            risks.append("It may go off the table")
        if table.obstacle_at(margin):
            risks.append("It may meet an obstacle")
        return risks


def _within(number: int, least: int, most: int) -> int:
    return min(max(number, least), most)
