"""A vehicle's record sheet: whole where there is room, and otherwise compact."""

from __future__ import annotations

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...rulesets.shellshock.faces import VehicleSheet
from ..canvas import saved
from ..lettering import Writer
from . import compact, whole
from .pencil import Pencil

# Narrower than this, the whole sheet's type is too small for a screen.
WHOLE_FROM = 520
_LARGEST_COMPACT = 1.2


def _scale(width: float) -> float:
    return width / whole.WIDTH if width >= WHOLE_FROM else min(width / compact.WIDTH, _LARGEST_COMPACT)


def record_height(sheet: VehicleSheet, width: float) -> float:
    return (whole.height if width >= WHOLE_FROM else compact.height)(sheet.record) * _scale(width)


def draw_record(
    painter: QPainter, rect: QRectF, sheet: VehicleSheet, write: Writer, ink_saving: bool
) -> None:
    if rect.width() <= 0:
        return
    scale, pencil = _scale(rect.width()), Pencil(painter, write, ink_saving)
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(rect.topLeft())
        painter.scale(scale, scale)
        if rect.width() >= WHOLE_FROM:
            whole.draw(pencil, sheet)
        else:
            compact.draw(pencil, sheet, rect.width() / scale)
