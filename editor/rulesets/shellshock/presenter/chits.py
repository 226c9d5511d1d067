"""Giving out initiative chits, and the red chit's choice to interrupt."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from ....engine.display import Button, Pick, Preview, Screen, Section, Tag
from ....engine.game import IllegalAction
from ....engine.places import hex_of
from .. import initiative, movement
from .. import rulebook as r
from ..actions import Assign, Move, Wait
from ..state import RED, State
from . import pieces
from .moving import Intents, Moving

CHIT = Button("chit", "Who takes each initiative chit", "They go to your vehicles in the order of the list.")
INTERRUPT = Button("interrupt", "Whether the red chit interrupts", "It lets each enemy finish its move.")


def _given(view: State) -> Iterator[Section]:
    holders = sorted((it for it in view.fielded() if it.chit is not None), key=lambda it: it.chit or math.inf)
    if holders:
        lines = (f"{each.chit or 'Red chit'}: {pieces.named(view, each)}" for each in holders)
        yield Section("The order so far", words="\n".join(lines))


class Assigning:
    def __init__(self, view: State) -> None:
        self._held = initiative.chitless(view, view.side)[0]

    def screen(self, view: State, shown: Screen) -> Screen:
        assert view.drawn is not None
        units, chit = initiative.chitless(view, view.side), pieces.chit_name(view.drawn)
        meaning = (
            "Its holder moves whenever it likes, even in the middle of an enemy's move."
            if view.drawn == RED
            else f"Chits 1 to {len(view.fielded()) - 1} move in order; a late mover sees where the rest went."
        )
        buttons = (
            Button(
                f"hold/{each.id}",
                each.name,
                f"Gives it {chit}.",
                checked=each.id == self._held.id,
                note=f"at {pieces.label(view, each.place)}",
            )
            for each in units
        )
        return replace(
            pieces.offered(shown, units, self._held),
            prompt=f"You have drawn {chit}. Click the vehicle that takes it. {meaning}",
            sections=(Section("", tuple(buttons), wide=True), *_given(view)),
            confirm=Button(
                "give", "Give it to the selected one", f"That is {self._held.name}. N selects another."
            ),
            focus=tuple(hex_of(each.place) for each in view.fielded(view.side)),
        )

    def pick(self, view: State, pick: Pick) -> Assign | None:
        unit = pieces.chosen(initiative.chitless(view, view.side), self._held, pick)
        if unit and (pick.token or (pick.button or "").startswith("hold/")):
            return Assign(unit.id)
        if pick.token:
            raise IllegalAction("The chit goes to one of your vehicles that has none", r.INITIATIVE)
        self._held = unit or self._held
        return Assign(self._held.id) if pick.button == "give" else None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        unit = pieces.chosen(initiative.chitless(view, view.side), self._held, pick)
        if unit is None or view.drawn is None:
            return None
        return Preview(f"Give {pieces.chit_name(view.drawn)} to {unit.name}", at=hex_of(unit.place))


class Watching:
    """The red chit's owner, while an enemy moves."""

    def __init__(self, intents: Intents) -> None:
        self._intents = intents
        self._moving: Moving | None = None

    def screen(self, view: State, shown: Screen) -> Screen:
        red = movement.red(view)
        assert view.plot is not None and red is not None
        mover, finish = view.units[view.plot.unit], "It ends its move, and you keep the red chit."
        if self._moving:
            shown = self._moving.screen(view, shown)
            return replace(shown, advance=Button("wait", "Do not interrupt", finish))
        buttons = (
            Button("wait/1", "Watch one hex", "You are asked again after it.", key="W"),
            Button("cut_in", "Interrupt now", f"{red.name} makes its whole move at once.", key="M"),
        )
        left = f"{pieces.speed_words(mover.speed)}, {mover.points} left"
        return replace(
            pieces.offered(shown, [red], None),
            heading="The red chit",
            prompt=f"{pieces.named(view, mover)} is moving: {left}. Your {red.name} has the red chit, "
            "so it may move now, or wait and see.",
            sections=(Section("", buttons),),
            tags=(*shown.tags, Tag(pieces.beneath(view, mover.place), "moving", pieces.BLUE)),
            confirm=Button("wait", "Let it finish", finish),
            featured=str(mover.id),
            focus=(hex_of(mover.place), hex_of(red.place)),
        )

    def pick(self, view: State, pick: Pick) -> Move | Wait | None:
        if pick.button in ("wait", "wait/1"):
            return Wait(None if pick.button == "wait" else 1)
        if self._moving:
            return self._moving.pick(view, pick)
        if pick.button == "cut_in" or pieces.chosen(movement.movers(view), None, pick):
            self._moving = Moving(view, self._intents)
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return self._moving.preview(view, pick) if self._moving else None
