"""One tab's picture. It is no part of the document, so it makes no undo steps and no unsaved work."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, QTimer, Signal
from PySide6.QtGui import QImage

from ...edits.tools.base import Pointer
from ...edits.tracing import notes
from ...edits.tracing.alignment import Alignment
from ...edits.tracing.samples import Samples
from ...hexes import Hex
from ...hexes.geometry import RADIUS
from ...maps.assemble import bare
from ...maps.hexmap import HexMap
from ...model.errors import FileError, InputError
from ..canvas import Canvas
from ..mapview.chunks import rect_of
from ..toolbox import Toolbox
from .items import PictureItem, PinsItem
from .jobs import Job
from .pictures import Straightened, read_picture, straighten

# Samples are counted once the brush rests, so that a dab costs no more with a picture than without.
_REST_MS = 80
_ZOOM_REST_MS = 250


class Source(NamedTuple):
    path: Path
    alignment: Alignment


class Tracing(QObject):
    changed = Signal()

    def __init__(self, canvas: Canvas, toolbox: Toolbox) -> None:
        super().__init__(canvas)
        self.document = document = canvas.document
        self.source: Source | None = None
        # None while it is being read, or if it cannot be.
        self.image: QImage | None = None
        self.fault = ""
        self.opacity, self.is_shown = 60, True
        self.samples: dict[Hex, str] = {}
        self._vouched = Samples()
        self._toolbox = toolbox
        self._frame = self._saved_frame = document.hexmap.frame
        self._job: Job[tuple[QImage, Straightened]] | None = None
        self._picture, self.pins = PictureItem(), PinsItem()
        canvas.scene().addItem(self._picture)
        canvas.scene().addItem(self.pins)
        self._counter = QTimer(self, singleShot=True, interval=_REST_MS)
        self._counter.timeout.connect(self.count_samples)
        self._smoother = QTimer(self, singleShot=True, interval=_ZOOM_REST_MS)
        self._smoother.timeout.connect(self._end_zoom)
        canvas.zoomed.connect(self._follow_zoom)
        canvas.pressed.connect(self._note_dab)
        canvas.dragged.connect(self._note_dab)
        document.changed.connect(self._follow_edit)
        document.retitled.connect(self._follow_file)
        self._recall()

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def lay(self, source: Source, image: QImage) -> None:
        self.source, self.image, self.fault, self.is_shown = source, image, "", True
        self._prepare()
        self.count_samples()
        self.remember()

    def remove(self) -> None:
        self._drop_job()
        self.source, self.image, self.fault = None, None, ""
        self._picture.show_picture(None)
        self._vouched.dabbed.clear()
        self.count_samples()
        self.remember()

    def toggle(self) -> None:
        self.is_shown = not self.is_shown
        self._show()
        self.remember()

    def set_opacity(self, percent: int) -> None:
        self.opacity, self.is_shown = percent, True
        self._show()

    def count_samples(self) -> None:
        self.samples = self._vouched.on(self._bare()) if self.source else {}
        self.pins.show_pins(self.samples.keys())
        self._show()

    def forget_samples(self) -> None:
        self._vouched.forget(self._bare())
        self.count_samples()
        self.remember()

    def note_proposal(self, terrain: dict[Hex, str]) -> None:
        self._vouched.dabbed = dict(self.samples)
        self._vouched.doubted.update(terrain.items())

    def remember(self) -> None:
        if self.document.path is None:
            return
        note = self.source and notes.Note.of(
            self._saved_frame, *self.source, self._vouched.on(self._bare()), self.opacity, self.is_shown
        )
        try:
            notes.keep(self.document.path, note)
        except InputError as error:
            self.fault = f"The picture will not come back next time. {error}"
            self.changed.emit()

    def _bare(self) -> HexMap:
        return bare(self.document.committed.map)

    def _recall(self) -> None:
        note = self.document.path and notes.recall(self.document.path)
        if note and (alignment := note.alignment_on(self._frame)):
            self.source = Source(Path(note.picture), alignment)
            self.opacity, self.is_shown = note.opacity, note.shown
            self._vouched.forget(self._bare())
            self._vouched.dabbed = note.samples_on(self._frame)
            self._prepare()
            self.count_samples()

    def _prepare(self) -> None:
        """Reads the picture if need be, and straightens it."""
        assert self.source is not None
        (path, alignment), known = self.source, self.image
        within: QRectF = rect_of(self._frame.box.grown(RADIUS / 2))

        def work(_: object) -> tuple[QImage, Straightened]:
            image = read_picture(path) if known is None else known
            if reason := alignment.fault(image.width(), image.height()):
                raise FileError(path, reason)
            return image, straighten(image, alignment, within)

        self._drop_job()
        self._job = Job(self, work)
        self._job.ended.connect(self._take_picture)

    def _take_picture(self) -> None:
        assert self._job is not None
        future = self._job.future
        self._job.deleteLater()
        self._job = None
        try:
            self.image, straightened = future.result()
            self._picture.show_picture(straightened)
        except InputError as error:
            self.fault = f"The picture cannot be shown; press Align… to find it. {error}"
        self._show()

    def _drop_job(self) -> None:
        if self._job is not None:
            self._job.cancel()
            self._job = None

    def _show(self) -> None:
        self._picture.setOpacity(self.opacity / 100)
        self._picture.setVisible(self.is_shown)
        self.pins.setVisible(self.is_shown and self.image is not None)
        self.changed.emit()

    def _note_dab(self, pointer: Pointer) -> None:
        if self.image is None or self._toolbox.mode != "terrain" or pointer.alt:
            return
        if pointer.ctrl and not pointer.shift:
            self._vouched.dabbed.pop(pointer.hex, None)
        elif kind := self._toolbox.held("terrain"):
            self._vouched.dabbed[pointer.hex] = kind
        self._counter.start()

    def _follow_zoom(self) -> None:
        if self.image is not None:
            self._picture.set_smooth(False)
            self._smoother.start()

    def _end_zoom(self) -> None:
        self._picture.set_smooth(True)

    def _follow_edit(self) -> None:
        before, self._frame = self._frame, self.document.hexmap.frame
        if self.source:
            self._counter.start()
            if self.image is not None and self._frame.box != before.box:
                self._prepare()

    def _follow_file(self) -> None:
        if not self.document.is_modified:
            self._saved_frame = self.document.hexmap.frame
            self.remember()
