"""Pages: what PDF files, printers and previews share. A page paints itself in tenths of a millimetre."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from ..art.canvas import saved

# Units to a millimetre and to a typographic point. Size fonts with `setPixelSize`, never in points.
MM = 10
PT = MM * 25.4 / 72
_UNITS_AN_INCH = 254
# Most desk printers cannot reach the last 6 mm.
MARGIN = 10 * MM
# It is told how many parts are done, and of how many. It may raise, to cancel.
Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Paper:
    """Upright, in millimetres."""

    id: str
    name: str
    width: float
    height: float

    def size(self, landscape: bool = False) -> QSizeF:
        size = QSizeF(self.width * MM, self.height * MM)
        return size.transposed() if landscape else size


PAPERS = {
    paper.id: paper
    for paper in (
        Paper("a4", "A4", 210, 297),
        Paper("letter", "Letter", 215.9, 279.4),
        Paper("a3", "A3", 297, 420),
    )
}


@dataclass(frozen=True, slots=True)
class Page:
    # Such as "Counters, backs".
    name: str
    size: QSizeF
    paint: Callable[[QPainter], None]


def inside(size: QSizeF, margin: float = MARGIN) -> QRectF:
    return QRectF(margin, margin, size.width() - 2 * margin, size.height() - 2 * margin)


def unwatched(done: int, total: int) -> None:
    """Progress that nobody is shown."""


def pdf(pages: Sequence[Page], title: str, progress: Progress = unwatched) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Hexwright")
    writer.setResolution(_UNITS_AN_INCH)
    send(pages, writer, progress)
    return bytes(buffer.data().data())


def send(pages: Sequence[Page], device: QPagedPaintDevice, progress: Progress = unwatched) -> None:
    """At true scale, from the corner of the paper. Raises OSError if the device will not take them."""
    painter = QPainter()
    try:
        for number, page in enumerate(pages):
            progress(number, len(pages))
            load_paper(device, page.size)
            if not (device.newPage() if number else painter.begin(device)):
                raise OSError("the pages could not be started")
            _paint(painter, page, device.logicalDpiX())
    finally:
        if painter.isActive():
            painter.end()
    progress(len(pages), len(pages))


def picture(page: Page, dots_an_inch: float) -> QImage:
    image = QImage((page.size * dots_an_inch / _UNITS_AN_INCH).toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        _paint(painter, page, dots_an_inch)
    return image


def load_paper(device: QPagedPaintDevice, size: QSizeF) -> None:
    layout, upright = device.pageLayout(), size.width() <= size.height()
    millimetres = (size if upright else size.transposed()) / MM
    layout.setMode(layout.Mode.FullPageMode)
    layout.setPageSize(QPageSize(millimetres, QPageSize.Unit.Millimeter))
    layout.setOrientation(layout.Orientation.Portrait if upright else layout.Orientation.Landscape)
    layout.setMargins(QMarginsF())
    device.setPageLayout(layout)


def _paint(painter: QPainter, page: Page, dots_an_inch: float) -> None:
    with saved(painter):
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        painter.scale(dots_an_inch / _UNITS_AN_INCH, dots_an_inch / _UNITS_AN_INCH)
        page.paint(painter)
