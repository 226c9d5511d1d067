"""The dice editor's pictures: the net, the chosen face and the tracking card."""

from __future__ import annotations

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...art.diceland.face import RADIUS, bearings, corner_at, draw_face, placed, triangle
from ...art.diceland.icons import letter
from ...art.diceland.net import REACH, STRIP, Laid, Piece, unfolded
from ...art.diceland.tracking import card_size, draw_card
from ...art.lettering import ink_for
from ...art.motif import WHITE, box, faded, pen
from ...maps.table import toward
from ...model.diceland.dice import CORNERS, beyond
from ...rulesets.diceland.faceedits import renumbered, with_green, with_red
from ...rulesets.diceland.facewords import CORNER_NAMES, effect_line, shots, side_name
from ..theme import colours
from .dicebench import DieBench

# The strip runs from left to right, and every face points straight up or down.
NET = {laid.face: laid for laid in unfolded(STRIP, 240)}
_EDGE = RADIUS / REACH
# It shows against the paper, and in either theme.
_CHOSEN = "#ff8a00"
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class _Picture(QWidget):
    """It shows a part of the plane, as large as it can."""

    def __init__(self, bench: DieBench) -> None:
        super().__init__()
        self.bench = bench
        bench.form.watch(self.update)

    def shown(self) -> QRectF:
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def transform(self) -> QTransform:
        shown = self.shown()
        scale = min(self.width() / shown.width(), self.height() / shown.height())
        middle = QTransform.fromTranslate(self.width() / 2, self.height() / 2)
        return middle.scale(scale, scale).translate(-shown.center().x(), -shown.center().y())

    def under(self, event: QMouseEvent) -> QPointF:
        return self.transform().inverted()[0].map(event.position())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.transform())
            self.draw(painter)


class NetView(_Picture):
    """With `opened` it is only a picture, and a click on a face calls that."""

    def __init__(self, bench: DieBench, opened: Callable[[], None] | None = None) -> None:
        super().__init__(bench)
        self._opened = opened
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if opened else Qt.FocusPolicy.StrongFocus)
        bench.form.watch(self._describe)

    def sizeHint(self) -> QSize:
        return QSize(200, 190)

    def shown(self) -> QRectF:
        net, spare = Piece(tuple(NET.values()), ()).bounds, 4 if self._opened else 20
        return QRectF(net.topLeft() * _EDGE, net.size() * _EDGE).adjusted(-spare, -spare, spare, spare)

    def middle_of(self, place: int) -> QPointF:
        return self.transform().map(QPointF(*NET[place].centre) * _EDGE)

    def draw(self, painter: QPainter) -> None:
        look = self.bench.look
        # The chosen face is last, on top of its own outline.
        for laid in sorted(NET.values(), key=lambda each: each.face == self.bench.place):
            with placed(painter, laid.centre.x * _EDGE, laid.centre.y * _EDGE):
                if laid.face == self.bench.place and not self._opened:
                    painter.strokePath(triangle(laid.heading), pen(_CHOSEN, 14 if self.hasFocus() else 11))
                draw_face(painter, look, laid.face, laid.heading)
                self._mark(painter, laid)

    def _mark(self, painter: QPainter, laid: Laid) -> None:
        theme, die = colours(), self.bench.die
        severities = {flaw.severity for flaw in self.bench.flaws if flaw.face == laid.face}
        if severities:
            colour, sign = ("#d32f2f", "!") if "error" in severities else ("#f0a500", "?")
            painter.fillPath(triangle(laid.heading), faded(colour, 0.2))
            # Square, so that it is not taken for a red dot.
            painter.fillPath(box(32, -8, 16, 16, 2), QColor(colour))
            painter.strokePath(box(32, -8, 16, 16, 2), pen(WHITE, 1.5))
            letter(painter, sign, 40, 0, 9, 11, ink_for(colour))
        if self._opened:
            return
        for corner in CORNERS:
            other = beyond(laid.face, corner)
            if abs(STRIP.index(other) - STRIP.index(laid.face)) != 1:
                _along_edge(
                    painter, laid.outward(corner), f"meets {side_name(die, other)}", 63, 7, theme.muted
                )

    def _describe(self) -> None:
        bench = self.bench
        parts = [
            f"Block {bench.face.block}" * bool(bench.face.block),
            *shots(bench.face),
            effect_line(bench.face),
        ]
        self.setAccessibleDescription(", ".join([side_name(bench.die, bench.place), *filter(None, parts)]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self.under(event)
        for laid in NET.values():
            if triangle(laid.heading).contains(at - QPointF(*laid.centre) * _EDGE):
                self.bench.choose(laid.face)
                if self._opened:
                    self._opened()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bench, step = self.bench, _STEPS.get(Qt.Key(event.key()), 0)
        if event.text() in tuple("12345678"):
            bench.put(renumbered(bench.die, bench.place, int(event.text())), "side number")
            step = 1
        if step:
            bench.choose(STRIP[(STRIP.index(bench.place) + step) % len(STRIP)])
        else:
            super().keyPressEvent(event)


class FaceView(_Picture):
    """The chosen face as it lies in the net, with its corners' letters and its neighbours."""

    def shown(self) -> QRectF:
        points_up = round(NET[self.bench.place].heading) % 120 == 0
        return QRectF(-108, -120 if points_up else -70, 216, 190)

    def draw(self, painter: QPainter) -> None:
        bench, theme = self.bench, colours()
        heading = NET[bench.place].heading
        draw_face(painter, bench.look, bench.place, heading)
        for corner, bearing in enumerate(bearings(bench.place, heading)):
            letter(painter, CORNER_NAMES[corner], *toward(bearing, RADIUS + 11), 12, 11, theme.text)
            _along_edge(
                painter, bearing + 180, side_name(bench.die, beyond(bench.place, corner)), 59, 8, theme.muted
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        bench, at = self.bench, self.under(event)
        heading = NET[bench.place].heading
        corner = corner_at(bench.place, heading, at.x(), at.y())
        if (
            math.dist(toward(bearings(bench.place, heading)[corner], RADIUS), (at.x(), at.y()))
            < 0.55 * RADIUS
        ):
            if event.button() == Qt.MouseButton.RightButton:
                bench.put(with_red(bench.die, bench.place, corner, corner not in bench.face.red), "red dot")
            else:
                absent = all(dot.corner != corner for dot in bench.face.green)
                bench.put(with_green(bench.die, bench.place, corner, absent), "green dot")
        elif not triangle(heading).contains(at):
            bench.choose(beyond(bench.place, corner_at(bench.place, heading, -at.x(), -at.y())))


class CardView(_Picture):
    def shown(self) -> QRectF:
        card = self.bench.die.card
        return QRectF(QPointF(), card_size(card)).adjusted(-2, -2, 2, 2) if card else QRectF(0, 0, 1, 1)

    def draw(self, painter: QPainter) -> None:
        if self.bench.die.card:
            draw_card(painter, self.bench.look)


def _along_edge(painter: QPainter, outward: float, text: str, away: float, height: float, ink: str) -> None:
    with placed(painter, *toward(outward, away)):
        painter.rotate((outward + 90) % 180 - 90)
        letter(painter, text, 0, 0, RADIUS, height, ink)
