"""The commands of the Scenario list: adding, renaming, duplicating, moving and deleting a part."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ..edits import items
from ..edits.paths import path_of, replaced, value_at
from ..model.problems import Part, Where
from ..model.scenario import Scenario
from .commands import Command, editing, on_document
from .docks.outline import add_item
from .docks.rows import SECTIONS, is_played
from .document import Document
from .forms.part import PartForm
from .forms.parts import PARTS
from .forms.variants import rename_in
from .labels import ask_text
from .toolbox import Toolbox

if TYPE_CHECKING:
    from .window import MainWindow

# Adding to either gives a side a force.
_FORCES = ("group", "timeline")


def adders(section: str) -> list[str]:
    """The ids of the commands that add to a section of the list."""
    return [f"add.{part}" for part in SECTIONS[section] if part in PARTS]


def _add(toolbox: Toolbox, part: Part, document: Document) -> None:
    add_item(document, toolbox, part, _side_of(document) if part in _FORCES else "")


def _side_of(document: Document) -> str:
    """The side that is chosen, or whose force is; or else the first."""
    where, scenario = document.selection, document.committed
    owners = {Where(part="group", id=each.id): each.side for each in scenario.groups}
    owners |= {Where(part="side", id=each.id): each.id for each in scenario.sides}
    return owners.get(where, scenario.sides[0].id)


def _noun(document: Document) -> str:
    kind: PartForm = PARTS[document.selection.part]
    return kind.title.lower()


def _is_item(document: Document) -> bool:
    return document.selection.id is not None


def _has_name(document: Document) -> bool:
    path = path_of(document.committed, document.selection)
    return _is_item(document) and hasattr(value_at(document.committed, path or ()), "name")


def _rename(window: MainWindow, document: Document) -> None:
    where = document.selection
    path = (*(path_of(document.committed, where) or ()), "name")
    name = ask_text(window, f"Rename the {_noun(document)}", "Name", value_at(document.committed, path))
    if name is not None and where.part == "variant" and where.id:
        rename_in(document, where.id, name)
    elif name is not None:
        document.commit(f"Rename {_noun(document)}", replaced(document.committed, path, name))


def _duplicate(document: Document) -> None:
    scenario, where = items.duplicate_item(document.committed, document.selection)
    document.commit(f"Duplicate {_noun(document)}", scenario)
    document.select(where)


def _moved(step: int, document: Document) -> Scenario:
    where = document.selection
    # Overlays are listed from the top down, and stored from the bottom up.
    return items.move_item(document.committed, where, -step if where.part == "overlay" else step)


def _move(step: int, document: Document) -> None:
    document.commit("Reorder", _moved(step, document))


def _can_move(step: int, document: Document) -> bool:
    is_listed = _is_item(document) and document.selection.part != "unit"
    return is_listed and _moved(step, document) is not document.committed


def _remove(document: Document) -> None:
    where, before = document.selection, document.committed
    document.commit(f"Remove {_noun(document)}", items.remove_item(before, where))
    if document.committed is not before:
        document.select(items.neighbour(before, where))


def _can_add(part: Part, document: Document) -> bool:
    needs_a_side = part in (*_FORCES, "deployment", "table", "score", "line")
    return (
        is_played(document.rules, part)
        and not document.is_board
        and (bool(document.committed.sides) or not needs_a_side)
    )


def _is_played(window: MainWindow, part: Part) -> bool:
    document = window.workspace.document
    return document is None or is_played(document.rules, part)


def item_commands(window: MainWindow) -> Iterator[Command]:
    do, can = partial(on_document, window), partial(editing, window)
    for part in (part for parts in SECTIONS.values() for part in parts if part in PARTS):
        text = PARTS[part].add_label or "Add a force"
        yield Command(
            f"add.{part}",
            text,
            f"{text} to the chosen side" if part in _FORCES else text,
            do(partial(_add, window.toolbox, part)),
            icon=PARTS[part].picture,
            enabled=can(partial(_can_add, part)),
            shown=partial(_is_played, window, part),
        )
    yield Command(
        "item.rename",
        "Re&name…",
        "Rename the chosen item",
        do(partial(_rename, window)),
        ("F2",),
        "form-textbox",
        can(_has_name),
    )
    yield Command(
        "item.duplicate",
        "D&uplicate",
        "Add a copy of the chosen item",
        do(_duplicate),
        ("Ctrl+Shift+D",),
        "content-duplicate",
        can(_is_item),
    )
    for name, step, key in (("up", -1, "Alt+Up"), ("down", 1, "Alt+Down")):
        yield Command(
            f"item.{name}",
            f"Move {name}",
            f"Move the chosen item {name} its list",
            do(partial(_move, step)),
            (key,),
            f"arrow-{name}",
            can(partial(_can_move, step)),
        )
    yield Command(
        "item.remove",
        "&Delete",
        "Delete the chosen item",
        do(_remove),
        ("Del",),
        "delete-outline",
        can(_is_item),
    )
