"""An overlay's face as a small picture."""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from ..art.mapart import MapStyle, paint_map
from ..hexes import Cell, Hex
from ..hexes.geometry import bounds
from ..hexes.pose import ORIGIN, Move, Pose
from ..maps.frame import Frame, PlacedBoard
from ..maps.hexmap import STREAM, WATER, HexMap, Marks
from ..maps.overlays import face_marks, footprint
from ..model.board import CLEAR, Board, Ground
from ..model.overlay import Face
from .mapview.chunks import rect_of
from .mapview.shapes import pen, region

_UPRIGHT = Pose()


def _setting(marks: Marks, hexes: frozenset[Hex]) -> Marks:
    """Damage shows only on something to damage."""
    beneath = Marks(dict.fromkeys((other for at in hexes for other in at.within(1)), CLEAR))
    for at, damage in marks.damage.items():
        if damage in ("cut", "bridge_out") and at not in marks.terrain:
            beneath.links.update(dict.fromkeys(at.sides()[::3], ("road",)))
        if damage == "bridge_out":
            beneath.terrain.update(dict.fromkeys((at, at.neighbour(2), at.neighbour(5)), WATER))
    for side in marks.bridges_out:
        beneath.links[side] = ("road",)
        beneath.hexsides[side] = STREAM
    return beneath


@lru_cache(maxsize=256)
def face_picture(face: Face, ground: Ground, pixels: int, pose: Pose = _UPRIGHT) -> QImage:
    move = Move(ORIGIN, ORIGIN, pose)
    marks, hexes = face_marks(face, move), footprint(face, move)
    beneath = _setting(marks, hexes)
    cells = [Cell.of(at, "even") for at in beneath.terrain]
    # An even shift of columns keeps the stagger.
    shift = Cell(min(cell.column for cell in cells) // 2 * 2 - 2, min(cell.row for cell in cells) - 1)
    shifted = {Cell(cell.column - shift.column, cell.row - shift.row): CLEAR for cell in cells}
    board = Board.from_cells(shifted, id="face", name="", low_columns="even", ground=ground)
    placed = PlacedBoard("face", board, Cell(shift.column + 1, shift.row + 1).to_hex("even"))
    hexmap = HexMap(Frame([placed]), beneath, marks)

    area = rect_of(bounds(hexes).grown(3))
    side = max(area.width(), area.height())
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(pixels / side, pixels / side)
    painter.translate(QRectF(0, 0, side, side).center() - area.center())
    outline = region(hexes)
    painter.setClipPath(outline)
    paint_map(painter, hexmap, area, pixels / side, MapStyle(numbers=False))
    painter.setClipping(False)
    painter.strokePath(outline, pen("#4a4232", side / 60))
    painter.end()
    return image
