"""The editor for any zone: a drop-down of shapes, and under it what that shape needs."""

from __future__ import annotations

from typing import Any, get_args

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path
from ...edits.zones import leads_to
from ...model import zones as z
from ...model.limits import MAX_BOARD_SIDE
from .controls import Choice
from .form import Form
from .hexfields import hexes_field, line_field, pick_hexes, pick_line
from .layout import card, column, note, row

_COMPASS: list[Choice] = [(edge, edge) for edge in get_args(z.Compass)]
_SHAPES: list[Choice] = [
    ("everywhere", "The whole map"),
    ("board", "One board"),
    ("hexes", "Listed hexes"),
    ("rows", "Rows"),
    ("columns", "Columns"),
    ("edge", "An edge"),
    ("terrain", "Every hex of a terrain"),
    ("landmark", "A landmark of a board"),
    ("radius", "A radius around a hex"),
    ("beside", "One side of a road or line"),
    ("named", "A named zone"),
    None,
    ("buffer", "A buffer around an area"),
    ("union", "Areas added together"),
    ("intersection", "Where areas overlap"),
    ("difference", "One area without others"),
]
_JOINS = {"union": "and also", "intersection": "only where in", "difference": "but not"}
_PAINTED = "painted"
# Each level is a card inside a card, and a file may nest only so far.
_DEEPEST = 6


def shape_editor(form: Form, path: Path, blank: str = "", *extras: QWidget | None) -> QWidget:
    """Its drop-down is named `<path>.kind`. With `blank`, the zone may be None, which is called that.

    The extras go beside the drop-down.
    """
    zone: z.Zone | None = form.get(path)
    family = _family(zone)
    choices = [each for each in _SHAPES if not each or each[0] == family or _can_be(form, path, each[0])]

    def reshape(new: str) -> None:
        form.set(path, _fresh(form, path, new), "zone")
        if new == "beside":
            pick_line(form, (*path, "line"), "Line")
        elif new == "hexes" and not form.get(path).hexes:
            pick_hexes(form, (*path, "hexes"), "Hexes")
        elif new == "radius" and not form.get(path).zone.hexes:
            pick_hexes(form, (*path, "zone", "hexes"), "Centre")

    offered = [(_PAINTED, blank), *choices] if blank else choices
    kind = form.pick((*path, "kind"), "Shape of the area", offered, family, reshape)
    return column(row(kind, *extras), _details(form, path))


def _details(form: Form, path: Path) -> QWidget | None:
    """What lies under the drop-down."""
    zone: z.Zone | None = form.get(path)
    match zone:
        case z.Everywhere() if zone.placement:
            return row("board", form.choice((*path, "placement"), "Board", _boards(form)))
        case z.Hexes():
            return hexes_field(form, (*path, "hexes"), "Hexes")
        case z.Band():
            return column(_span(form, path, zone.of), _board(form, path, "every board"))
        case z.Edge():
            return _edge(form, path, zone)
        case z.OfTerrain():
            terrains: list[Choice] = [(term.id, term.name) for term in form.rules.terrains]
            return form.choice((*path, "terrain"), "Terrain", terrains)
        case z.Landmark():
            names = form.choice((*path, "name"), "Landmark", _landmarks(form, zone.placement))
            return column(names, _board(form, path, "every board"))
        case z.Near():
            return _near(form, path, zone)
        case z.Beside():
            return _beside(form, path)
        case z.Combined():
            return _combined(form, path, zone)
        case z.Named():
            named = _named(form, path)
            if all(each[0] != zone.zone for each in named):
                known = {each.id: each.name for each in form.scenario.zones}
                named.append((zone.zone, known.get(zone.zone, "A zone that was removed")))
            return form.choice((*path, "zone"), "Zone", named)
    return None


def _family(zone: z.Zone | None) -> str:
    match zone:
        case None:
            return _PAINTED
        case z.Everywhere() if zone.placement:
            return "board"
        case z.Band():
            return zone.of
        case z.Near():
            return "radius" if isinstance(zone.zone, z.Hexes) else "buffer"
        case z.Combined():
            return zone.by
    return zone.kind


def _can_be(form: Form, path: Path, family: str) -> bool:
    if family == "board":
        return len(form.document.hexmap.frame.boards) > 1
    if family == "landmark":
        return bool(_landmarks(form, None))
    if family == "named":
        return bool(_named(form, path))
    depth = sum(step in ("zone", "zones") for step in path[1:])
    return depth < _DEEPEST or family not in ("buffer", *_JOINS)


def _fresh(form: Form, path: Path, family: str) -> z.Zone | None:
    """A zone of the family, with as much of the old one as makes sense."""
    old: z.Zone | None = form.get(path)
    frame = form.document.hexmap.frame
    placement = getattr(old, "placement", None)
    match family:
        case "everywhere":
            return z.Everywhere()
        case "board":
            return z.Everywhere(placement=placement or next(iter(frame.boards)))
        case "hexes":
            return old.zone if isinstance(old, z.Near) and isinstance(old.zone, z.Hexes) else z.Hexes()
        case "rows" | "columns":
            first, last = (old.first, old.last) if isinstance(old, z.Band) else (1, 3)
            return z.Band(of=family, first=first, last=last, placement=placement)
        case "edge":
            return z.Edge(edge="north", placement=placement)
        case "terrain":
            return z.OfTerrain(terrain=form.rules.terrains[0].id)
        case "landmark":
            return z.Landmark(name=_landmarks(form, None)[0][0])
        case "radius":
            return z.Near(zone=old if isinstance(old, z.Hexes) else z.Hexes(), distance=3)
        case "buffer":
            plain = old is None or _family(old) in ("everywhere", "radius")
            return z.Near(zone=z.Edge(edge="north") if old is None or plain else old, distance=1)
        case "beside":
            west, east = (sorted(form.document.zones.hexes(z.Edge(edge=edge))) for edge in ("west", "east"))
            line = tuple(frame.spot(edge[len(edge) // 2]) for edge in (west, east))
            along = next((term.id for term in form.rules.links), None)
            return z.Beside(line=line, side="north", along=along)
        case "named":
            return z.Named(zone=_named(form, path)[0][0])
        case "union" | "intersection" | "difference":
            if isinstance(old, z.Combined):
                return old.changed(by=family)
            start = old or z.Everywhere()
            if family == "union" and start == z.Everywhere():
                start = z.Hexes()
            return z.Combined(by=family, zones=(start, _neutral(family)))
    return None


def _neutral(by: str) -> z.Zone:
    """A new part changes nothing until it is given a shape."""
    return z.Everywhere() if by == "intersection" else z.Hexes()


def _boards(form: Form) -> list[tuple[Any, str]]:
    frame = form.document.hexmap.frame
    return [(name, frame.code(name)) for name in frame.boards]


def _board(form: Form, path: Path, everywhere: str) -> QWidget | None:
    boards = _boards(form)
    if len(boards) == 1 and form.get(path).placement in (None, boards[0][0]):
        return None
    choices: list[Choice] = [(None, everywhere), *((name, f"board {code}") for name, code in boards)]
    return row("of", form.choice((*path, "placement"), "Board", choices))


def _landmarks(form: Form, placement: str | None) -> list[tuple[Any, str]]:
    boards = [each for each in form.document.hexmap.frame.boards.values() if placement in (None, each.id)]
    names = sorted({name for placed in boards for name in placed.board.landmarks})
    return [(name, name.replace("-", " ").capitalize()) for name in names]


def _named(form: Form, path: Path) -> list[tuple[Any, str]]:
    """The zones that may be used here. None is made of itself, and the map is made before any of them."""
    if path[0] == "map":
        return []
    zones = form.scenario.zones
    own = form.get(path[:2]).id if path[0] == "zones" else None
    return [(zone.id, zone.name) for zone in zones if own is None or not leads_to(zones, zone.id, own)]


def _span(form: Form, path: Path, lead_in: str) -> QWidget:
    zone = form.get(path)
    first, last = (
        form.number((*path, end), end.capitalize(), 1, MAX_BOARD_SIDE, value=getattr(zone, end) or otherwise)
        for end, otherwise in (("first", 1), ("last", _length(form, zone)))
    )
    return row(lead_in, first, "to", last)


def _length(form: Form, zone: z.Band | z.Edge) -> int:
    across = isinstance(zone, z.Edge) and zone.edge in ("north", "south")
    boards = [placed.board for placed in form.document.hexmap.frame.boards.values()]
    return max(board.columns if across else board.rows for board in boards)


def _edge(form: Form, path: Path, zone: z.Edge) -> QWidget:
    partly = zone.first is not None or zone.last is not None

    def limit(on: bool) -> None:
        now = form.get(path)
        form.set(path, now.changed(first=1 if on else None, last=_length(form, now) if on else None), "edge")

    return column(
        row(
            form.choice((*path, "edge"), "Edge", _COMPASS),
            form.check((*path, "part"), "Only part of it", partly, limit),
        ),
        _span(form, path, "columns" if zone.edge in ("north", "south") else "rows") if partly else None,
        _board(form, path, "the whole map"),
    )


def _near(form: Form, path: Path, zone: z.Near) -> QWidget:
    core = (*path, "zone")
    distance = row("within", form.number((*path, "distance"), "Distance", 0, 2000), "hexes of")
    if isinstance(zone.zone, z.Hexes):
        return column(distance, hexes_field(form, (*core, "hexes"), "Centre", "Type or click a hex"))
    unwrap = form.tool(
        (*path, "unwrap"), "Remove the buffer", "close", lambda: form.set(path, form.get(core), "zone")
    )
    return column(distance, card(shape_editor(form, core, "", unwrap)))


def _beside(form: Form, path: Path) -> QWidget:
    ways: list[Choice] = [(term.id, f"the {term.name.lower()}") for term in form.rules.links]

    def fault() -> str:
        zone, zones = form.get(path), form.document.zones
        if not zones.cuts_off(zone):
            return f"The line does not cut off a side to the {zone.side}. Run it from edge to edge."
        return ""

    def remark() -> str:
        zone, frame = form.get(path), form.document.hexmap.frame
        gaps = form.document.zones.gaps(zone)
        if not gaps:
            return "The line itself is in the area."
        return f"Nothing joins {' to '.join(map(frame.label, gaps[0]))}, so there it runs straight."

    return column(
        row("on or", form.choice((*path, "side"), "Side", _COMPASS, snug=True), "of",
            form.choice((*path, "along"), "What the line follows", [*ways, (None, "a straight line")])),
        line_field(form, (*path, "line"), "Line"),
        form.live(lambda: fault() or remark(), lambda: "error" if fault() else "muted"),
    )  # fmt: skip


def _combined(form: Form, path: Path, zone: z.Combined) -> QWidget:
    parts = (*path, "zones")

    def without(index: int) -> None:
        now = form.get(path)
        left = (*now.zones[:index], *now.zones[index + 1 :])
        form.set(path, left[0] if len(left) == 1 else now.changed(zones=left), "zone")

    def part(index: int) -> QWidget:
        here = (*parts, index)
        remover = form.tool((*here, "remove"), "Remove this area", "close", lambda: without(index))
        editor = card(shape_editor(form, here, "", remover if len(zone.zones) > 1 else None))
        return column(note(_JOINS[zone.by]), editor) if index else editor

    more = form.adder(parts, "an area", lambda: _neutral(zone.by))
    return column(*map(part, range(len(zone.zones))), row(more))
