"""The map as it would be imported, with the chosen tiles' hexes marked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from ...art.canvas import blank_image, painting
from ...art.motif import pen
from ...art.shapes import point_of, region
from ...edits.tracing.looks import Progress
from ...formats.picture import BOARD, MapPicture
from ...formats.tiled.importing import Import
from ...hexes import Hex
from ...model.errors import InputError
from ...model.scenario import Scenario
from ..tracing.jobs import Job

_SIZE = QSize(520, 520)
_PART = 104
_MARGIN = 4
# More hexes than this are too small to outline, and are dotted.
_OUTLINED = 3_000


class Preview(QWidget):
    """It makes the map on a thread and paints it a part at a time, so that input never waits."""

    # `scenario` or `fault` has changed.
    settled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The imported map")
        self.setToolTip("The map as it will be imported. The selected tiles' hexes are outlined.")
        self.setFixedSize(_SIZE)
        # None while it is being made.
        self.scenario: Scenario | None = None
        self.fault = ""
        self.marked: Sequence[Hex] = ()
        self._image, self._transform = QImage(), QTransform()
        self._job: Job[tuple[Scenario, MapPicture]] | None = None
        self._wanted: tuple[Import, Mapping[int, str]] | None = None
        self._steps: Iterator[bool] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._step)

    def want(self, reading: Import, answers: Mapping[int, str]) -> None:
        """A map that has been begun is finished; then the newest is taken, and those between are skipped."""
        self.scenario, self.fault, self._wanted = None, "", (reading, dict(answers))
        if self._job is None:
            self._start()

    def mark(self, hexes: Sequence[Hex]) -> None:
        self.marked = hexes
        self.update()

    def shut_down(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancel()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._image.isNull():
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Drawing the map…")
                return
            painter.drawImage(self.rect(), self._image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if len(self.marked) > _OUTLINED:
                painter.setPen(pen("#e0218a", 2))
                spread = self.marked[:: len(self.marked) // _OUTLINED]
                painter.drawPoints([self._transform.map(point_of(at)) for at in spread])
            elif self.marked:
                outline = self._transform.map(region(frozenset(self.marked)))
                painter.strokePath(outline, pen("#ffffff", 4))
                painter.strokePath(outline, pen("#e0218a", 2))

    def _start(self) -> None:
        assert self._wanted is not None
        self._job, self._wanted = Job(self, partial(_made, *self._wanted)), None
        self._job.ended.connect(self._take)

    def _take(self) -> None:
        assert self._job is not None
        job, self._job = self._job, None
        job.cancel()
        if self._wanted:
            self._start()
            return
        try:
            self.scenario, picture = job.future.result()
        except InputError as error:
            self.fault = str(error)
        else:
            self._steps = self._painted(picture)
            self._timer.start()
        self.settled.emit()

    def _step(self) -> None:
        if not next(self._steps, False):
            self._timer.stop()

    def _painted(self, picture: MapPicture) -> Iterator[bool]:
        ratio = self.devicePixelRatioF()
        fitting = picture.fitting(QRectF(QPointF(), _SIZE).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))
        transform, size = fitting * QTransform.fromScale(ratio, ratio), _SIZE * ratio
        image = blank_image(size.width(), size.height())
        for top in range(0, size.height(), _PART):
            for left in range(0, size.width(), _PART):
                with painting(image) as painter:
                    painter.setClipRect(QRect(left, top, _PART, _PART))
                    painter.setTransform(transform)
                    picture.paint(painter, detail=transform.m11())
                yield True
        self._image, self._transform = image, fitting
        self.update()


def _made(reading: Import, answers: Mapping[int, str], progress: Progress) -> tuple[Scenario, MapPicture]:
    scenario = reading.scenario(answers)
    return scenario, MapPicture(scenario, BOARD - {"numbers"})
