"""Growing or shrinking each edge of a map, with a picture of the result."""

from __future__ import annotations

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QSizePolicy, QSpinBox, QVBoxLayout, QWidget

from ...edits.boards.carrying import Outcome
from ...edits.boards.resizing import Margins, resize
from ...maps.assemble import assemble
from ...model.base import find
from ...model.errors import InputError
from ...model.limits import MAX_BOARD_SIDE
from ...model.problems import counted
from ...model.scenario import Scenario
from ..forms.layout import column, note, row
from ..labels import label
from ..mapview.chunks import rect_of
from ..mapview.shapes import pen, point_of, region, tint
from ..theme import colours
from ..thumbnails import Picture, picture
from .asking import Buttons, loss_line, may_cut, type_names
from .shelf import INK

_SIZE = QSize(780, 720)
_PAUSE_MS = 80
_CUT, _ADDED = "#d3302a", "#ffffff"


class _Preview(QWidget):
    """The new map over the old. Hexes keep their coordinates, so the two lie in one scene."""

    def __init__(self, before: Scenario) -> None:
        super().__init__()
        self.setAccessibleName("The resized map")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 260)
        self._before = before
        self._old = assemble(before.map)
        self._old_picture: Picture | None = None
        self.show_result(before)

    def show_result(self, scenario: Scenario) -> None:
        self._new = assemble(scenario.map)
        old, new = self._old.terrain.keys(), self._new.terrain.keys()
        self._cut, self._added = region(old - new), region(new - old)
        self._new_picture: Picture | None = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = rect_of(self._old.frame.box).united(rect_of(self._new.frame.box))
        scale = min((self.width() - 24) / scene.width(), (self.height() - 24) / scene.height())
        sharp = scale * self.devicePixelRatioF()
        self._old_picture = self._old_picture or picture(self._old, sharp)
        self._new_picture = self._new_picture or picture(self._new, sharp)
        painter = QPainter(self)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(pen(colours().line, 1))
        painter.setBrush(QColor(colours().base))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.translate(QRectF(self.rect()).center())
        painter.scale(scale, scale)
        painter.translate(-scene.center())
        painter.drawImage(self._old_picture.area, self._old_picture.image)
        painter.fillPath(self._cut, tint(_CUT, 150))
        painter.drawImage(self._new_picture.area, self._new_picture.image)
        painter.fillPath(self._added, tint(_ADDED, 110))
        painter.strokePath(self._added, pen(colours().accent, 2 / scale))
        painter.setPen(pen("white", 1 / scale))
        box = QRectF(0, 0, 44, 44)
        for group, unit in self._before.units():
            if unit.at and (at := self._old.frame.hex(unit.at)) is not None:
                side = find(self._before.sides, group.side)
                painter.setBrush(QColor(side.colour if side else INK))
                box.moveCenter(point_of(at))
                painter.drawRoundedRect(box, 5, 5)
        painter.end()


class ResizeDialog(QDialog):
    def __init__(self, parent: QWidget, scenario: Scenario) -> None:
        super().__init__(parent)
        self.setWindowTitle("Resize map")
        self._before = scenario
        self._outcome: Outcome | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._work_out)
        self.edges = {edge: self._edge_box(edge) for edge in Margins._fields}
        self.preview = _Preview(scenario)
        self.summary = label(role="heading")
        self.warning = label(role="error", wrap=True)
        self.warning.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.warning.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._buttons = Buttons(self, "Resize")
        compass = QGridLayout()
        compass.addWidget(self.preview, 1, 1)
        for edge, place in zip(Margins._fields, ((0, 1), (1, 2), (2, 1), (1, 0)), strict=True):
            stack = row if edge in ("north", "south") else column
            compass.addWidget(
                stack(edge.capitalize(), self.edges[edge]), *place, Qt.AlignmentFlag.AlignCenter
            )
        layout = QVBoxLayout(self)
        layout.addWidget(
            note("Add rows or columns at any edge, or go below zero to cut. Units and zones stay put.")
        )
        layout.addLayout(compass, 1)
        for widget in (self.summary, self.warning, self._buttons):
            layout.addWidget(widget)
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - QSize(40, 70)))
        self._work_out()
        self.edges["north"].setFocus()
        self.edges["north"].selectAll()

    def scenario(self) -> Scenario:
        return self._outcome.scenario if self._outcome else self._before

    def accept(self) -> None:
        if self._pause.isActive():
            self._work_out()
        if self._outcome and may_cut(self, self._outcome.losses):
            super().accept()

    def _edge_box(self, edge: str) -> QSpinBox:
        box = QSpinBox(minimum=-MAX_BOARD_SIDE, maximum=MAX_BOARD_SIDE)
        box.setAccessibleName(f"{'Rows' if edge in ('north', 'south') else 'Columns'} to add in the {edge}")
        box.setToolTip("A negative number cuts this edge back. What is on the map stays with its terrain")
        box.valueChanged.connect(self._changed)
        return box

    def _changed(self) -> None:
        self._buttons.go.setEnabled(True)
        self._pause.start()

    def _work_out(self) -> None:
        self._pause.stop()
        margins = Margins(*(box.value() for box in self.edges.values()))
        try:
            self._outcome = resize(self._before, margins, type_names(self._before))
            self.warning.setText(loss_line(self._outcome.losses))
        except InputError as refusal:
            self._outcome = None
            self.warning.setText(str(refusal))
        self._buttons.go.setEnabled(self._outcome is not None)
        self.preview.show_result(self.scenario())
        (old,), (new,) = (
            assemble(each.map).frame.boards.values() for each in (self._before, self.scenario())
        )
        hexes = counted(len(assemble(self.scenario().map).frame), "hex", "hexes")
        words = f"{counted(new.board.columns, 'column')} by {counted(new.board.rows, 'row')}, {hexes}."
        if old.board.geomorphic and not new.board.geomorphic:
            words += " It will no longer join other boards."
        self.summary.setText(words)


def ask_for_size(parent: QWidget, scenario: Scenario) -> Scenario | None:
    dialog = ResizeDialog(parent, scenario)
    resized = dialog.scenario() if dialog.exec() else None
    dialog.deleteLater()
    return resized
