"""The forms for a zone and an exit."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ...edits import items
from ...edits.paths import Path
from ...model import zones as z
from ...model.limits import MAX_BOARD_SIDE
from ...model.problems import counted
from .conditions import condition_editor
from .controls import Choice
from .form import Form
from .layout import column, heading, note, row, table
from .part import PartForm
from .pickers import EDGES, term_choices, units_picker, zone_picker


def zone_form(form: Form, path: Path) -> QWidget:
    zone: z.NamedZone = form.get(path)

    def size() -> str:
        hexes = form.document.zones.named(zone.id)
        return f"It has {counted(len(hexes), 'hex', 'hexes')}. While painting, hold Ctrl to take hexes out."

    def wipe() -> None:
        form.set(path, form.get(path).changed(plus=(), minus=()), "zone")

    return column(
        table(
            ("Name", row(form.text((*path, "name"), "Name"), form.colour((*path, "colour"), "Zone colour")))
        ),
        heading("Hexes"),
        _shape(form, (*path, "shape")),
        row(
            form.button((*path, "paint"), "Paint", "brush", lambda: form.toolbox.use("zones", zone.id)),
            form.button((*path, "wipe"), "Clear the painting", "eraser", wipe)
            if zone.plus or zone.minus
            else None,
        ),
        form.live(size),
    )


def _shape(form: Form, path: Path) -> QWidget:
    shape: z.Zone | None = form.get(path)
    starts: list[tuple[z.Zone | None, str]] = [
        (None, "Only what is painted"),
        (z.Band(of="rows", first=1, last=3), "Rows"),
        (z.Band(of="columns", first=1, last=3), "Columns"),
        (z.Edge(edge="north"), "An edge of the map"),
        (z.OfTerrain(terrain=form.rules.terrains[0].id), "Every hex of a terrain"),
        (z.Everywhere(), "The whole map"),
    ]

    def family(zone: z.Zone | None) -> object:
        return zone.of if isinstance(zone, z.Band) else type(zone)

    choices: list[Choice] = [
        (shape if family(start) == family(shape) else start, words) for start, words in starts
    ]
    if family(shape) not in [family(start) for start, _ in starts]:
        choices.append((shape, "An area given in the file"))
    details = None
    match shape:
        case z.Band():
            first, last = (
                form.number((*path, end), end.capitalize(), 1, MAX_BOARD_SIDE) for end in ("first", "last")
            )
            details = column(row("from", first, "to", last), _board(form, path, "every board"))
        case z.Edge():
            details = column(form.choice((*path, "edge"), "Edge", EDGES), _board(form, path, "the whole map"))
        case z.Everywhere():
            details = _board(form, path, "every board")
        case z.OfTerrain():
            details = form.choice((*path, "terrain"), "Terrain", term_choices(form.rules.terrains))
    return column(row("Start from", form.choice(path, "Shape", choices)), details)


def _board(form: Form, path: Path, everywhere: str) -> QWidget | None:
    frame = form.document.hexmap.frame
    if len(frame.boards) == 1 and form.get(path).placement in (None, *frame.boards):
        return None
    choices: list[Choice] = [
        (None, everywhere),
        *((name, f"board {frame.code(name)}") for name in frame.boards),
    ]
    return row("of", form.choice((*path, "placement"), "Board", choices))


def exit_form(form: Form, path: Path) -> QWidget:
    lost = (*path, "lost")
    return column(
        table(
            ("Name", form.text((*path, "name"), "Name")),
            ("Leave from", zone_picker(form, (*path, "zone"), "Exit zone")),
            ("Open to", column(*units_picker(form, (*path, "units")))),
        ),
        note("Units may leave the map only by an exit. Leaving costs one movement point."),
        form.check(
            lost,
            "Units that leave here are lost",
            form.get(lost),
            lambda on: form.set(lost, on, "exit"),
            "They count as destroyed by the enemy, not as escaped (rule 5.12).",
        ),
        heading("When it is open"),
        condition_editor(form, (*path, "gate"), None, "Always."),
    )


PARTS = (
    PartForm(
        "zone", "Zone", zone_form, "select-marker", "Add a zone", lambda old, rules: items.add_zone(old)
    ),
    PartForm("exit", "Exit", exit_form, "exit-run", "Add an exit", lambda old, rules: items.add_exit(old)),
)
