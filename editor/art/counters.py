"""Die-cut cardboard counters."""

from __future__ import annotations

import math
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath

from ..engine.display import Counter
from .canvas import blank_image, painting, saved
from .lettering import fitted, ink_for, text_width
from .motif import BLACK, WHITE, box, faded, mixed, pen, polar, polygon
from .registry import silhouette

COUNTER_SIZE = 48.0

# A counter is laid out on a square of 100, which holds its cut edge and shadow too.
_FACE = QRectF(1, 1, 94, 94)
_ROUNDING = 8.0
_TITLE = QRectF(9, 7.5, 78, 12)
_PICTURE = QRectF(7, 24, 82, 42)
_BAND_TOP = 70.0
_FIGURES = QRectF(6.5, 75, 83, 14.5)
_FIGURE_GAP = 8.5
_BANNER = 14.0
# More room at the edge of a printed one, for a cut or a back that is a little off.
_SAFETY = 4.0
_PALE = "#e9e6de"


def draw_counter(painter: QPainter, rect: QRectF, counter: Counter, ink_saving: bool = False) -> None:
    """Everything, shadow included, stays inside the rectangle."""
    face = box(_FACE.x(), _FACE.y(), _FACE.width(), _FACE.height(), _ROUNDING)
    with saved(painter):
        painter.translate(rect.topLeft())
        painter.scale(rect.width() / 100, rect.height() / 100)
        if ink_saving:
            _line_face(painter, face, counter, _TITLE)
            painter.strokePath(face, pen(BLACK, 1.2))
        else:
            painter.fillPath(box(3, 4, 97, 96, _ROUNDING + 3), QColor("#38000000"))
            painter.fillPath(face.translated(2.4, 3), mixed(counter.colour, "#4a3c2a", 0.75))
            _colour_face(painter, face, _band(), counter)
            _bevel(painter, face, card_colour(counter))


def print_counter(painter: QPainter, rect: QRectF, counter: Counter, emblem: int | None = None) -> None:
    """Flat and square, to be cut out. With its side's `emblem` it is in the ink-saving style. One with a
    facing has an arrow at its front."""
    cut = _FACE.adjusted(-_SAFETY, -_SAFETY, _SAFETY, _SAFETY)
    face = box(cut.x(), cut.y(), cut.width(), cut.height())
    with saved(painter):
        painter.translate(rect.center())
        painter.scale(rect.width() / cut.width(), rect.height() / cut.height())
        painter.translate(-cut.center())
        if emblem is None:
            _colour_face(
                painter, face, box(cut.x(), _BAND_TOP, cut.width(), cut.bottom() - _BAND_TOP), counter
            )
        else:
            _line_face(painter, face, counter, _TITLE.adjusted(17, 0, 0, 0))
            draw_emblem(painter, QRectF(7, 6, 15, 15), emblem)
        if counter.facing is not None:
            ink = ink_for(counter.colour if emblem is None else WHITE)
            painter.fillPath(polygon([(38, 5), (48, -2), (58, 5)]), ink)


def draw_emblem(painter: QPainter, rect: QRectF, number: int) -> None:
    """A side's shape, for when there is no colour: a disc, triangle or diamond, solid and hollow by turns."""
    corners, radius = (24, 3, 4)[number % 3], rect.width() / 2
    x, y = rect.center().x(), rect.center().y() + (radius / 4 if corners == 3 else 0)
    shape = polygon(polar(radius, math.tau * (step / corners - 0.25), x, y) for step in range(corners))
    if number % 2:
        painter.strokePath(shape, pen(BLACK, radius / 4))
    else:
        painter.fillPath(shape, QColor(BLACK))


def card_colour(counter: Counter) -> QColor:
    return mixed(counter.colour, _PALE, 0.8) if counter.disabled else QColor(counter.colour)


def counter_image(counter: Counter, pixels: int) -> QImage:
    # A copy shares the pixels until it is changed, so that a caller cannot spoil the cached one.
    return QImage(_image(counter, pixels))


@lru_cache(maxsize=512)
def _image(counter: Counter, pixels: int) -> QImage:
    image = blank_image(pixels, pixels)
    with painting(image) as painter:
        draw_counter(painter, QRectF(0, 0, pixels, pixels), counter)
    return image


def _colour_face(painter: QPainter, face: QPainterPath, band: QPainterPath, counter: Counter) -> None:
    colour, paper = QColor(counter.colour), card_colour(counter)
    ink = QColor("#55524e") if counter.disabled else ink_for(colour)
    painter.fillPath(face, paper)
    if counter.disabled:
        _hatch(painter, face, colour)
    if counter.figures:
        painter.fillPath(band, colour if counter.disabled else mixed(paper, _opposite(ink), 0.3))
        painter.fillPath(_figures(counter.figures), ink_for(colour))
    picture = _banners(painter, face, counter, "#2c2a28", "#f7cf3c")
    silhouette(counter.silhouette, counter.count).draw(painter, picture, ink, paper)
    painter.fillPath(fitted(counter.title, _TITLE), ink)


def _line_face(painter: QPainter, face: QPainterPath, counter: Counter, title: QRectF) -> None:
    """Only the unit's picture and a rule have the side's colour, darkened if it would print too faint."""
    colour = QColor(counter.colour)
    ink = mixed(colour, BLACK, 0 if ink_for(colour) == QColor(WHITE) else 0.4)
    painter.fillPath(face, QColor(WHITE))
    if counter.figures:
        painter.fillPath(box(_FIGURES.x(), _BAND_TOP, _FIGURES.width(), 1.6), ink)
        painter.fillPath(_figures(counter.figures), QColor(BLACK))
    picture = _banners(painter, face, counter, "#d8d8d8", WHITE)
    silhouette(counter.silhouette, counter.count).draw(
        painter, picture, QColor("#909090") if counter.disabled else ink, QColor(WHITE)
    )
    painter.fillPath(fitted(counter.title, title), QColor(BLACK))


def _banners(painter: QPainter, face: QPainterPath, counter: Counter, disabled: str, marker: str) -> QRectF:
    """Draws them in these colours, and gives the room that is left for the picture."""
    picture = _PICTURE if counter.figures else _PICTURE.adjusted(0, 0, 0, 20)
    bottom = _BAND_TOP if counter.figures else _FACE.bottom() - _ROUNDING
    for word, tint in (("DISABLED" * counter.disabled, disabled), (counter.marker, marker)):
        if word:
            bottom -= _BANNER
            picture = picture.adjusted(0, 0, 0, bottom - 1.5 - picture.bottom())
            _banner(painter, face.boundingRect(), word, bottom, tint)
    return picture


def _opposite(ink: QColor) -> str:
    return "#000000" if ink.lightness() > 128 else "#ffffff"


def _band() -> QPainterPath:
    path = QPainterPath()
    corner = 2 * _ROUNDING
    path.moveTo(_FACE.left(), _BAND_TOP)
    path.arcTo(_FACE.left(), _FACE.bottom() - corner, corner, corner, 180, 90)
    path.arcTo(_FACE.right() - corner, _FACE.bottom() - corner, corner, corner, 270, 90)
    path.lineTo(_FACE.right(), _BAND_TOP)
    return path


def _figures(figures: tuple[str, ...]) -> QPainterPath:
    """Spread along the band, all squeezed alike if they are long."""
    widths = [text_width(figure, _FIGURES.height()) for figure in figures]
    room = _FIGURES.width() - _FIGURE_GAP * (len(figures) - 1)
    squeeze = min(1, room / (sum(widths) or 1))
    spare = (room - sum(widths) * squeeze) / (len(figures) + 1)
    path, left = QPainterPath(), _FIGURES.left() + spare
    for figure, width in zip(figures, widths, strict=True):
        path.addPath(fitted(figure, QRectF(left, _FIGURES.top(), width * squeeze, _FIGURES.height())))
        left += width * squeeze + _FIGURE_GAP + spare
    return path


def _hatch(painter: QPainter, face: QPainterPath, colour: QColor) -> None:
    stripes = QPainterPath()
    for x in range(8, 200, 18):
        stripes.addPath(polygon([(x, 0), (x + 7, 0), (x - 93, 100), (x - 100, 100)]))
    painter.fillPath(stripes.intersected(face), faded(mixed(colour, "#000000", 0.3), 0.14))


def _banner(painter: QPainter, face: QRectF, word: str, top: float, colour: str) -> None:
    painter.fillPath(box(face.left(), top, face.width(), _BANNER), QColor(colour))
    painter.fillPath(fitted(word, QRectF(7, top + 2.2, 82, _BANNER - 4.4)), ink_for(colour))


def _bevel(painter: QPainter, face: QPainterPath, paper: QColor) -> None:
    """The die rounds the card's edge over, so that it catches the light."""
    light = QLinearGradient(30, 0, 66, 96)
    for stop, tint, share in (
        (0, "white", 0.55),
        (0.45, "white", 0.2),
        (0.55, "black", 0.15),
        (1, "black", 0.45),
    ):
        light.setColorAt(stop, mixed(paper, tint, share))
    rim = pen("black", 2.2)
    rim.setBrush(light)
    painter.strokePath(box(2.3, 2.3, 91.4, 91.4, _ROUNDING - 1.3), rim)
    painter.strokePath(face, pen("#b0181410", 1))
