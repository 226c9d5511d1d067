"""The form for a side."""

from __future__ import annotations

from itertools import count, islice

from PySide6.QtWidgets import QLineEdit, QWidget

from ....edits.items import add_group
from ....edits.paths import Path, removed
from ....edits.renaming import rename_player
from ....model.forces import Side
from ..controls import NumberBox
from ..form import Form
from ..layout import column, heading, note, row, table
from .deployments import save_button
from .fields import flag

_USUAL_CLOCK = 30 * 60
_LONGEST_CLOCK = 86_400


def side_form(form: Form, path: Path) -> QWidget:
    side: Side = form.get(path)

    def add() -> None:
        scenario, where = add_group(form.scenario, side.id)
        form.document.commit("Add a force", scenario)
        form.document.select(where)

    name = row(form.text((*path, "name"), "Name"), form.colour((*path, "colour"), "Counter colour"))
    neutral = "It has no player and no turn. Its units never move or fire, and anyone may attack them."
    return column(
        table(("Name", name)),
        flag(form, (*path, "neutral"), "Neutral", neutral) if form.plays("Side.neutral") else None,
        note(neutral if side.neutral else "Sides move in the order of the Scenario list."),
        None if side.neutral and not (side.players or side.clock) else _seats(form, path),
        heading("Forces"),
        note("A force is a set of units and budgets that sets up, or enters, in one place."),
        row(form.button((*path, "add-force"), "Add a force", "plus", add)),
        save_button(form, path, side.id),
    )


def _seats(form: Form, path: Path) -> QWidget:
    def add_player() -> None:
        players = form.get(path).players
        names = (name for number in count(1) if (name := f"Player {number}") not in players)
        # One player is no different from none, so the first click makes two.
        form.set((*path, "players"), (*players, *islice(names, 1 if players else 2)), "players")

    if not form.plays("Side.players"):
        return _clock(form, (*path, "clock"))
    return column(
        heading("Players"),
        *[_player(form, path, index) for index in range(len(form.get(path).players))]
        or [note("A side may be shared by several players, who move their own forces one after another.")],
        row(form.button((*path, "players", "add"), "Add a player", "plus", add_player)),
        _clock(form, (*path, "clock")),
    )


def _player(form: Form, path: Path, index: int) -> QWidget:
    side_id, here = form.get(path).id, (*path, "players", index)

    def rename(name: str) -> None:
        if name.strip() and name not in form.get(path).players:
            form.type((), rename_player(form.scenario, side_id, index, name), "player")

    def remove() -> None:
        # With no name, the player's forces pass to the first player.
        form.document.commit("Remove player", removed(rename_player(form.scenario, side_id, index, ""), here))

    box = QLineEdit(form.get(here))
    box.textEdited.connect(rename)
    return row(
        form.named(box, here, "Player's name"), form.tool((*here, "remove"), "Remove player", "close", remove)
    )


def _clock(form: Form, path: Path) -> QWidget:
    clock: int | None = form.get(path)
    box = form.check(
        (*path, "on"),
        "Plays against a chess clock",
        clock is not None,
        lambda on: form.set(path, _USUAL_CLOCK if on else None, "clock"),
        "The side loses if its time for the whole game runs out.",
    )
    if clock is None:
        return box
    minutes, seconds = NumberBox(clock // 60, 0, _LONGEST_CLOCK // 60), NumberBox(clock % 60, 0, 59)

    def store() -> None:
        form.type(path, min(max(1, 60 * minutes.number + seconds.number), _LONGEST_CLOCK), "clock")

    for each, name in ((minutes, "minutes"), (seconds, "seconds")):
        form.named(each, (*path, name), f"Clock: {name}").valueChanged.connect(store)
    return column(box, row(minutes, "minutes", seconds, "seconds"))
