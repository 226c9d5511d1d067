"""Lakes and rivers, and the streams that run into them."""

from __future__ import annotations

from PySide6.QtGui import QColor

from .canvas import Canvas, Placed
from .motif import seed
from .nature import ripples
from .regions import Region
from .relief import paint_depths
from .survey import QR, Survey

SHORE, SHALLOWS, DEEP = "#3b7396", "#93c8e0", "#5ea3cf"
_BANK = "#70efe6bc"
_DEPTHS = ((7.5, "#7fbbdb"), (11.5, "#6daed5"), (17.0, DEEP))


def paint_water(
    canvas: Canvas, survey: Survey, hexes: list[QR], streams: tuple[list[Placed], list[Placed]]
) -> None:
    fill = canvas.painter.fillPath
    region = Region(survey, hexes, wobble=3.4)
    banks, flows = streams
    close = canvas.scale > 0.4
    if close:
        fill(region.path(-0.6), QColor(_BANK))
    canvas.join(banks)
    fill(region.path(2.6), QColor(SHORE))
    fill(region.path(3.8), QColor(SHALLOWS))
    canvas.join(flows)
    for inset, colour in _DEPTHS if close else ((9.0, DEEP),):
        fill(region.path(inset), QColor(colour))
    paint_depths(canvas, survey)
    canvas.stamp((ripples(seed(q, r) % 8), x, y) for q, r, x, y in survey.visible(hexes, 36))
