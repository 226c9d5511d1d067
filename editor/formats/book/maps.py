"""The card's map and its legend."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ...art.mapart import MapStyle
from ...art.markers import draw_die, draw_marker
from ...art.motif import box, faded, pen
from ...art.stacks import draw_badge
from ...art.swatches import draw_swatch
from ...edits.forces import package_letters
from ...engine.card import Words
from ...engine.card.components import given
from ..paper import MM
from ..picture import ACROSS_FLATS, FINE, Key, MapPicture, Picture
from ..picture_marks import entries
from ..tablepicture import TablePicture
from .flow import Placed, Strip, height_of, joined_up, stacked
from .lines import SMALL, Style, advance, lines

_SWATCH, _BESIDE, _WIDEST_KEY = 6 * MM, 1.6 * MM, 52 * MM
# Names on the map are enlarged until they are as easy to read as on hexes of this size.
_EASY_HEX = 11 * MM
# The detail at which symbols replace the art, as they do on a map so large that its file would be unwieldy.
_SYMBOLS, _MOST_HEXES = 0.2, 3500
_Symbol = Callable[[QPainter], None]


def map_picture(words: Words, style: Style, scale: float | None = None) -> Picture:
    """`scale` is the page's units to a scene unit."""
    if words.scenario.tabletop:
        return TablePicture(words.scenario, ink_saving=style.ink_saving)
    return MapPicture(
        words.scenario,
        side=words.reader,
        style=MapStyle(ink_saving=style.ink_saving),
        lettering=max(1, _EASY_HEX / (scale * ACROSS_FLATS)) if scale else 1,
    )


def detail_at(scale: float) -> float:
    """Hex numbers grow on a small map, and go where they could not be read. Then symbols replace the art."""
    across = scale * ACROSS_FLATS / MM
    if across < 3:
        return _SYMBOLS
    return 0.45 if across < 4.2 else max(0.5, min(FINE, across / 12))


def map_strip(words: Words, style: Style, scale: float) -> Strip:
    picture = map_picture(words, style, scale)
    target = QRectF(QPointF(), picture.bounds.size() * scale)
    detail = detail_at(scale) if len(words.survey.map.frame) <= _MOST_HEXES else _SYMBOLS
    return Strip(target.height(), lambda painter: picture.paint_into(painter, target, detail))


def legend(words: Words, picture: Picture, width: float, style: Style) -> list[Strip]:
    if not isinstance(picture, MapPicture):
        return []
    exits = {area.name for area in entries(words.survey) if area.look == "hatched"}
    keys: list[tuple[str, _Symbol]] = [
        (key.name, partial(_draw_key, key, key.name in exits, picture, style)) for key in picture.legend()
    ]
    if any(table.entries[1:] and table.entry_dice == 1 for table in words.scenario.tables):
        keys.append(("Entry on that roll", _draw_roll))
    keys += _packages(words)
    strips: list[Strip] = []
    row: list[Placed] = []
    # Every key takes a whole number of places, so that the rows line up.
    places = max(1, int(width // (24 * MM)))
    pitch, used = width / places, 0
    for name, symbol in keys:
        wanted = min(advance(name, SMALL), _WIDEST_KEY) + _SWATCH + 2 * _BESIDE
        span = min(places, int(wanted // pitch) + 1)
        if used + span > places:
            strips.append(joined_up(row, MM))
            row, used = [], 0
        text = lines(name, SMALL, span * pitch - _SWATCH - 1.5 * _BESIDE, style.inks.text, leading=1.15)
        row.append(Placed(used * pitch, 0, Strip(_SWATCH, symbol)))
        row += stacked(text, used * pitch + _SWATCH + _BESIDE, max(0, (_SWATCH - height_of(text)) / 2))
        used += span
    return [*strips, joined_up(row, MM)] if row else strips


def _packages(words: Words) -> Iterator[tuple[str, _Symbol]]:
    placed = {(group.id, unit.package) for group, unit in given(words) if unit.at}
    for group in words.scenario.groups:
        letters = package_letters(group)
        for package in (each for choice in group.choices for each in choice.packages):
            if (group.id, package.id) in placed:
                yield f"{group.name}: only with {package.name}", partial(_draw_letter, letters[package.id])


def _draw_roll(painter: QPainter) -> None:
    draw_die(painter, QRectF(0.15 * _SWATCH, 0.15 * _SWATCH, 0.7 * _SWATCH, 0.7 * _SWATCH), 5)


def _draw_letter(letter: str, painter: QPainter) -> None:
    painter.translate(_SWATCH / 2, _SWATCH / 2)
    painter.scale(2, 2)
    draw_badge(painter, QPointF(), letter, "#f7cf3c", "#1b1b1b")


def _draw_key(key: Key, dashed: bool, picture: MapPicture, style: Style, painter: QPainter) -> None:
    if key.kind == "marker":
        draw_marker(painter, QPointF(_SWATCH, _SWATCH) / 2, 0.9 * _SWATCH, key.colour or None)
    elif key.kind in ("zone", "entry"):
        shape, line = box(4, 10, _SWATCH - 8, _SWATCH - 20, 5), pen(key.colour, 5)
        if key.kind == "zone" and not style.ink_saving:
            painter.fillPath(shape, faded(QColor(key.colour), 0.15))
        if dashed:
            line.setDashPattern([1.6, 2])
        painter.strokePath(shape, line)
    else:
        draw_swatch(painter, _SWATCH, key.id, picture.ground, key.design, style.ink_saving)
