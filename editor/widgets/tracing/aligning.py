"""The dialog that aligns a picture with the map by four hex centres."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent, QPalette, QTransform
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ...edits.tracing.alignment import POINTS, Alignment, corner_hexes, hexes_fault
from ...hexes import Hex
from ...hexes.geometry import Point, corners
from ...maps.frame import Frame
from ..labels import label
from ..mapview.chunks import rect_of
from ..mapview.shapes import pen, point_of, polyline
from ..theme import icon
from .pointview import PointView, draw_badge

_SIZE = QSize(1180, 860)
_PANEL = 270
# A map with more hexes shows its grid only this far around the four points.
_MOST_HEXES, _AROUND = 2500, 12
_HELP = (
    "The wheel zooms, and dragging the picture moves it. Drag a point, or nudge it with the arrow keys. "
    "If a hex is hidden or off the picture, type another's number."
)


class _Plan(QWidget):
    """Where the four hexes are on the map."""

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.setMinimumHeight(90)
        self.setMaximumHeight(200)
        self._frame = frame
        self._hexes: Sequence[Hex | None] = ()
        self._chosen = 0

    def show_hexes(self, hexes: Sequence[Hex | None], chosen: int) -> None:
        self._hexes, self._chosen = hexes, chosen
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, room = rect_of(self._frame.box), QRectF(self.rect()).adjusted(10, 10, -10, -10)
        scale = min(room.width() / area.width(), room.height() / area.height())
        place = QTransform(scale, 0, 0, scale, room.center().x(), room.center().y())
        place.translate(-area.center().x(), -area.center().y())
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(self.palette().color(QPalette.ColorRole.PlaceholderText), 1))
        painter.setBrush(self.palette().base())
        for placed in self._frame.stacked:
            painter.drawRect(place.mapRect(rect_of(placed.box())))
        for index, at in enumerate(self._hexes):
            if at is not None:
                draw_badge(painter, place.map(point_of(at)), index, index == self._chosen)
        painter.end()


class AlignDialog(QDialog):
    def __init__(self, parent: QWidget, frame: Frame, image: QImage, known: Alignment | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Align the picture")
        self._frame, self._size = frame, (image.width(), image.height())
        self.alignment: Alignment | None = None
        self.view = PointView(image)
        self.prompt, self.fault = label(role="heading", wrap=True), label(role="error", wrap=True)
        self.prompt.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._plan = _Plan(frame)
        self._choices = [QRadioButton(f"Point {index + 1} is in hex") for index in range(POINTS)]
        self.names = [QLineEdit() for _ in range(POINTS)]
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.accept_button = self._buttons.addButton(
            "Lay it on the map", QDialogButtonBox.ButtonRole.AcceptRole
        )
        self.accept_button.setDefault(True)
        self._lay_out()
        for index, (name, at) in enumerate(zip(self.names, self._begin_with(known), strict=True)):
            name.setText(frame.label(at))
            name.setAccessibleName(f"Hex of point {index + 1}")
            name.setToolTip("The number printed in the hex that you click on the picture")
            self._choices[index].setToolTip("Work on this point: place it, or nudge it with the arrow keys")
            name.textEdited.connect(partial(self._rename, index))
            self._choices[index].clicked.connect(partial(self._choose, index))
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self.view.changed.connect(self._review)
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.9))
        self._review()
        self.view.setFocus()

    def _begin_with(self, known: Alignment | None) -> tuple[Hex, ...]:
        """The points of an earlier alignment, unless the map has since lost their hexes."""
        if known is None or not all(at in self._frame for at in known.hexes):
            return corner_hexes(self._frame)
        self.view.points = [QPointF(*point) for point in known.pixels(*self._size)]
        return known.hexes

    def _lay_out(self) -> None:
        rows = QGridLayout()
        for index, (choice, name) in enumerate(zip(self._choices, self.names, strict=True)):
            rows.addWidget(choice, index, 0)
            rows.addWidget(name, index, 1)
        tools = QHBoxLayout()
        for text, picture, run in (
            ("Zoom out (-)", "magnify-minus-outline", lambda: self.view.zoom_by(-1)),
            ("Zoom in (+)", "magnify-plus-outline", lambda: self.view.zoom_by(1)),
            ("Show the whole picture", "fit-to-screen-outline", self.view.fit),
        ):
            button = QToolButton(autoRaise=True)
            button.setIcon(icon(picture))
            button.setIconSize(QSize(20, 20))
            button.setToolTip(text)
            button.setAccessibleName(text)
            button.clicked.connect(run)
            tools.addWidget(button)
        again = QPushButton("Clear the points", autoDefault=False)
        again.setToolTip("Take all four off the picture, and start again")
        again.clicked.connect(self.view.clear)
        again.clicked.connect(lambda: self.view.setFocus())
        tools.addStretch()
        tools.addWidget(again)
        panel = QWidget()
        panel.setFixedWidth(max(_PANEL, 18 * self.fontMetrics().height()))
        column = QVBoxLayout(panel)
        column.setContentsMargins(6, 0, 0, 0)
        column.addWidget(self.prompt)
        column.addWidget(self._plan, 3)
        column.addLayout(rows)
        column.addWidget(self.fault)
        column.addStretch(1)
        column.addWidget(label(_HELP, "muted", wrap=True))
        column.addLayout(tools)
        column.addWidget(self._buttons)
        layout = QHBoxLayout(self)
        layout.addWidget(self.view, 1)
        layout.addWidget(panel)

    def _choose(self, index: int) -> None:
        self.view.choose(index)
        self.view.setFocus()

    def _rename(self, index: int, _text: str) -> None:
        self.view.choose(index)

    def _review(self) -> None:
        view, (width, height) = self.view, self._size
        found = [self._frame.find(name.text()) for name in self.names]
        hexes = tuple(at for at in found if at is not None)
        points = tuple(Point(p.x() / width, p.y() / height) for p in view.points if p is not None)
        self.alignment = view.grid = None
        if len(hexes) < POINTS:
            example = self._frame.label(next(iter(self._frame)))
            fault: str | None = f"Point {found.index(None) + 1} needs a hex of this map, such as {example}."
        elif len(points) < POINTS:
            fault = hexes_fault(hexes)
        elif not (fault := Alignment(hexes, points).fault(width, height)):
            self.alignment = Alignment(hexes, points)
            matrix = self.alignment.matrix(width, height)
            view.grid = _grid(self._frame, hexes), QTransform(*matrix.T.flatten().tolist())
        self.fault.setText(fault or "")
        self.prompt.setText(self._prompt(found[view.chosen]))
        self.accept_button.setEnabled(self.alignment is not None)
        self._choices[view.chosen].setChecked(True)
        self._plan.show_hexes(found, view.chosen)

    def _prompt(self, at: Hex | None) -> str:
        if self.alignment:
            return "Does the pink grid lie on the printed one? Move the points until it does."
        if at is None:
            return "Type the number of a hex that you can see in the picture."
        verb = (
            "Click" if self.view.points[self.view.chosen] is None else f"Drag point {self.view.chosen + 1} to"
        )
        return f"{verb} the centre of hex {self._frame.label(at)} in the picture."


@lru_cache(maxsize=1)
def _grid(frame: Frame, points: tuple[Hex, ...]) -> QPainterPath:
    hexes = set(frame)
    if len(hexes) > _MOST_HEXES:
        hexes &= {at for each in points for at in each.within(_AROUND)}
    path = QPainterPath()
    for at in hexes:
        ring = corners(at)
        # Its neighbours draw the other three sides.
        path.addPath(polyline(ring[:4] if hexes.issuperset(at.neighbours()) else [*ring, ring[0]]))
    return path
