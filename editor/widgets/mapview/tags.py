"""The names of zones, which keep their size at every zoom."""

from __future__ import annotations

from collections.abc import Collection

from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ...art.plates import Plate, arranged
from ...hexes import Hex
from ...hexes.geometry import Box
from .tokens import TOKEN_Z


class Tag(QGraphicsItem):
    def __init__(
        self, hexes: frozenset[Hex], colour: str, text: str, faces: tuple[int, ...] = (), bold: bool = False
    ) -> None:
        super().__init__()
        self.plate = Plate(QGuiApplication.font(), hexes, colour, text, faces, bold)
        self.text, self.size, self.bold = self.plate.text, self.plate.size, bold
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.setZValue(TOKEN_Z + 2 if bold else TOKEN_Z - 1)

    def boundingRect(self) -> QRectF:
        return self.plate.box.adjusted(-1, -1, 1, 1)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        self.plate.draw(painter)


def arrange(tags: Collection[Tag], zoom: float, within: Box) -> None:
    corners = arranged((tag.plate for tag in tags), zoom, within)
    for tag in tags:
        tag.setPos(corners[tag.plate])
