"""Choosing a part of the map."""

from __future__ import annotations

from collections.abc import Sequence
from typing import get_args

from PySide6.QtWidgets import QWidget

from ...edits.items import add_zone
from ...edits.paths import Path, replaced
from ...model import zones as z
from ..labels import ask_text
from .controls import Ask, Choice, including, offers
from .form import Form
from .layout import column, row
from .popout import DEEPEST, pop_out
from .reading import reads_as

_SHAPE = object()
_NEW = Ask()


def _quick_list(form: Form) -> list[Choice]:
    choices: list[Choice] = [(z.Everywhere(), "The whole map")]
    choices += [(z.Named(zone=zone.id), zone.name) for zone in form.scenario.zones]
    return [*choices, None, *((z.Edge(edge=edge), f"The {edge} edge") for edge in get_args(z.Compass))]


def _joined(zones: Sequence[z.Zone | None]) -> z.Zone | None:
    parts = tuple(filter(None, zones))
    return z.Combined(by="union", zones=parts) if len(parts) > 1 else next(iter(parts), None)


def _shape(form: Form, path: Path) -> QWidget:
    # The shape editor uses the pickers in its turn.
    from .shapes import shape_editor

    return shape_editor(form, path)


def zone_picker(
    form: Form, path: Path, what: str, nothing: str = "", depth: int = 0, lead_in: str | None = None
) -> QWidget:
    """One zone, several taken together, or any other shape. `nothing` is the words for None, if it may be."""
    zone: z.Zone | None = form.get(path)
    quick = form.once(_quick_list)
    # A map stands alone, without the scenario's zones.
    of_map = path[0] == "map"
    if of_map:
        quick = [choice for choice in quick if not (choice and isinstance(choice[0], z.Named))]
    several = isinstance(zone, z.Combined) and zone.by == "union" and len(zone.zones) > 1
    parts: list[z.Zone | None] = list(form.get((*path, "zones"))) if several else [zone]
    # The shape editor stays while a shape passes through one that the quick list has.
    shaping = (*path, "shaping")
    plain = all(part is None or isinstance(part, z.Named) or offers(quick, part) for part in parts)
    shaped = zone is not None and (not plain or form.recall(shaping, False))
    if shaped:
        parts = [zone]
        form.remember(shaping, True)

    def store(index: int, new: object) -> None:
        scenario, made = form.scenario, None
        if new is _NEW:
            name = ask_text(whole.window(), "New zone", "Name the zone, then paint it on the map:")
            if name is None:
                return
            scenario, where = add_zone(scenario, name.strip())
            made = where.id
            new = z.Named(zone=str(made))
        form.remember(shaping, new is _SHAPE)
        chosen = z.Band(of="rows", first=1, last=1) if new is _SHAPE else new
        zones = _joined([*parts[:index], chosen, *parts[index + 1 :]])  # type: ignore[list-item]
        form.document.commit(
            "Add a zone" if made else f"Change {what.lower()}", replaced(scenario, path, zones)
        )
        if made:
            form.toolbox.use("zones", made)

    def widen() -> None:
        offered = [choice[0] for choice in quick[1:] if choice]
        store(len(parts), next((other for other in offered if other not in parts), offered[0]))

    def line(index: int) -> QWidget:
        name = (*path, index) if index else path
        current = _SHAPE if shaped else parts[index]
        choices: list[Choice] = [(None, nothing)] if nothing and not several else []
        choices += [*quick, None, (_SHAPE, "Another shape"), *([] if of_map else [(_NEW, "New zone…")])]
        offered = including(choices, current, "A zone that was removed")
        box = form.pick(name, what, offered, current, lambda new: store(index, new))
        if index:
            return row(
                "or", box, form.tool((*name, "remove"), "Leave out", "close", lambda: store(index, None))
            )
        if shaped or zone is None:
            return row(lead_in, box)
        return row(lead_in, box, form.tool((*path, "add"), "Add another area", "plus", widen))

    editor = None
    if shaped and depth < DEEPEST - 1:
        editor = _shape(form, path)
    elif shaped:
        opener = pop_out(form, (*path, "open"), "Edit the shape", what, lambda new: _shape(new, path))
        editor = column(reads_as(form, lambda words: words.zone(form.get(path))), row(opener))
    whole = column(*map(line, range(len(parts))), editor)
    return whole
