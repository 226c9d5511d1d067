"""Before the first turn: turning an Ogre, choosing who goes first, and placing the opening die."""

from __future__ import annotations

from dataclasses import replace

from ....engine.display import NEXT, PREVIOUS, Button, Pick, Preview, Screen, Section, Shape
from ....engine.game import IllegalAction
from ....maps.table import bearing_of, toward
from .. import facewords, geometry, opening
from .. import rulebook as r
from ..actions import ChooseFirst, Orient, Place
from ..geometry import Lie
from ..state import State, Unit
from . import foresight, pieces

_TURN = 15


def _posed(view: State, unit: Unit, lie: Lie, shown: Screen) -> Screen:
    """With the die so, and the controls that turn it."""
    assert unit.die is not None
    sides = (
        Button(
            f"side/{place}",
            facewords.side_name(unit.die, place),
            pieces.face_line(unit.die.faces[place]),
            checked=place == lie.face,
            note=facewords.side_name(unit.die, place),
            piece=pieces.token(view, unit, lie._replace(face=place, heading=0)),
        )
        for place in pieces.in_order(unit.die)
    )
    turns = (
        Button("turn/-1", "Turn left", f"By {_TURN}°.", key="A"),
        Button("turn/1", "Turn right", f"By {_TURN}°.", key="D"),
    )
    others = (each for each in shown.tokens if each.id != str(unit.id))
    return replace(
        shown,
        tokens=(*others, replace(pieces.token(view, unit, lie), selected=True)),
        sections=(
            *shown.sections,
            Section(f"{unit.name}: the side that is up", tuple(sides), tray=True),
            Section("", turns),
        ),
        shapes=tuple(foresight.fields(view, unit, lie)),
        portrait=pieces.portrait(view, unit, lie),
        drags=True,
    )


def _turned(lie: Lie, pick: Pick) -> Lie | None:
    """None for a pick that does not turn a die."""
    match (pick.button or "").split("/"):
        case ["side", place]:
            return lie._replace(face=int(place))
        case ["turn", step]:
            return geometry.lying(lie.centre, lie.heading + _TURN * int(step), lie.face)
    if pick.point is None or pick.start is None:
        return None
    start, end = (bearing_of(lie.centre, pieces.inches(each)) for each in (pick.start, pick.point))
    return geometry.lying(lie.centre, round(lie.heading + end - start), lie.face)


def _foreseen(view: State, unit: Unit, lie: Lie, pick: Pick) -> Preview | None:
    if (then := _turned(lie, pick)) is None:
        return None
    nose = toward(then.heading, 2 * geometry.radius(unit.edge), then.centre)
    shapes = (
        *foresight.fields(view, unit, then, faint=True),
        foresight.outline(geometry.top(then, unit.edge), foresight.WHITE, depth=0.4, over=True),
        Shape("arrow", (pieces.scene(then), pieces.scene(nose)), foresight.WHITE, over=True),
    )
    return Preview("", shapes=shapes if pick.start else (), portrait=pieces.portrait(view, unit, then))


def _next(units: list[Unit], held: Unit, pick: Pick) -> Unit:
    step = {NEXT: 1, PREVIOUS: -1}.get(pick.button or "", 0)
    return units[(units.index(held) + step) % len(units)]


class Turning:
    """An Ogre, in its owner's set-up."""

    def __init__(self) -> None:
        self._held: int | None = None

    def screen(self, view: State, shown: Screen) -> Screen:
        if (unit := self._unit(view)) is None:
            return shown
        prompt = f"{shown.prompt} Choose which side of {unit.name} is up, and drag round it to turn it."
        ogres = tuple(str(each.id) for each in opening.turnable(view))
        return _posed(
            view, unit, unit.place, replace(shown, prompt=prompt.strip(), to_act=ogres * (len(ogres) > 1))
        )

    def pick(self, view: State, pick: Pick) -> Orient | None:
        if (unit := self._unit(view)) is None:
            return None
        if lie := _turned(unit.place, pick):
            return Orient(unit.id, lie.face, lie.heading)
        ogres = opening.turnable(view)
        self._held = next((each for each in ogres if str(each.id) == pick.token), _next(ogres, unit, pick)).id
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        unit = self._unit(view)
        return _foreseen(view, unit, unit.place, pick) if unit else None

    def _unit(self, view: State) -> Unit | None:
        return min(opening.turnable(view), key=lambda each: each.id != self._held, default=None)


class Choosing:
    def screen(self, view: State, shown: Screen) -> Screen:
        buttons = (
            Button(
                f"first/{side}", f"{name} goes first", f"Its army is worth {opening.army(view, side)} points."
            )
            for side, name in view.setting.side_names.items()
        )
        prompt = "Yours is the smaller army, so you say who goes first."
        if opening.openers(view, view.side):
            prompt += " That side sets one die in the middle, any way up, but cannot shoot with it yet."
        return replace(shown, prompt=prompt, sections=(Section("", tuple(buttons)), *shown.sections))

    def pick(self, view: State, pick: Pick) -> ChooseFirst | None:
        kind, _, side = (pick.button or "").partition("/")
        if kind != "first":
            raise IllegalAction("Use the buttons to say which side begins", r.FIRST)
        return ChooseFirst(side)

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return None


class Placing:
    """The die that begins the game. It starts as the dearest, on its best side."""

    _lie: Lie

    def __init__(self, view: State) -> None:
        self._take(
            max(self._dice(view), key=lambda each: each.points), view.setting.table.stances[view.side].forward
        )

    def screen(self, view: State, shown: Screen) -> Screen:
        unit, dice = view.units[self._held], opening.openers(view, view.side)
        shown = replace(
            shown,
            prompt="Set one die in the middle. Choose it and its side, and drag round it to turn it.",
            sections=(pieces.tray(view, "The die", dice, lambda each: f"hand/{each.id}", self._held),),
            confirm=Button("place", f"Place {unit.name}", "As it is shown. That is your whole turn."),
            to_act=tuple(str(each.id) for each in self._dice(view)),
        )
        return _posed(view, unit, self._lie, shown)

    def pick(self, view: State, pick: Pick) -> Place | None:
        if pick.button == "place":
            return Place(self._held, self._lie.face, self._lie.heading)
        dice, held = self._dice(view), view.units[self._held]
        unit = next((each for each in dice if pick.button == f"hand/{each.id}"), _next(dice, held, pick))
        if unit is not held:
            self._take(unit, self._lie.heading)
        self._lie = _turned(self._lie, pick) or self._lie
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return _foreseen(view, view.units[self._held], self._lie, pick)

    def _dice(self, view: State) -> list[Unit]:
        return [lot[0] for lot in pieces.lots(opening.openers(view, view.side))]

    def _take(self, unit: Unit, heading: float) -> None:
        assert unit.die is not None
        self._held = unit.id
        self._lie = geometry.lying(opening.MIDDLE, heading, pieces.in_order(unit.die)[-1])
