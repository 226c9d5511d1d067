"""Small scenarios, and the words that a page paints."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPicture

from hexwright.maps.assemble import layout_of
from hexwright.model.board import blank_board
from hexwright.model.forces import Group, Side, Unit
from hexwright.model.scenario import Scenario

AWKWARD = '<b>&amp;/;" Zoë 東京'
SIDES = (Side(id="red", name="Red", colour="#b02020"), Side(id="blue", name="Blue", colour="#2050b0"))


def unit(type_id, at=None, **more):
    return Unit(**{"id": type_id, "type": type_id, "at": at and f"main:{at}", **more})


def force(side, *units, **more):
    return Group(**{"id": side, "name": "Force", "side": side, "units": units, **more})


def scenario(*groups, edits=None, **more):
    layout = layout_of(blank_board(3, 3))
    if edits:
        layout = layout.changed(placements=[layout.placements[0].changed(edits=edits)])
    return Scenario(
        **{"title": "Trial", "ruleset": "ogre", "sides": SIDES, "map": layout, "groups": groups, **more}
    )


class _Reader(QPainter):
    def drawText(self, at, text):
        box = QFontMetricsF(self.font()).tightBoundingRect(text).translated(at)
        self.found.append((text, self.worldTransform().mapRect(box)))


def painted(paint):
    """Each run of text, and where it lies."""
    device = QPicture()
    painter = _Reader(device)
    painter.found = []
    try:
        paint(painter)
    finally:
        painter.end()
    return painter.found


def text_of(pages):
    """Also checks that all of it lies within a printer's reach."""
    runs = []
    for page in pages:
        reach = QRectF(60, 60, page.size.width() - 120, page.size.height() - 120)
        found = painted(page.paint)
        assert [text for text, box in found if not reach.contains(box)] == []
        runs += (text for text, _ in found)
    return " ".join(runs)
