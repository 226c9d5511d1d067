"""The palette's overlays: ours, the user's own, and those that came with the scenario."""

from __future__ import annotations

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent

from ...model import library, personal
from ...model.overlay import Overlay
from ..overlaypictures import face_picture
from ..toolbox import Toolbox
from ..workspace import Workspace
from .tiles import Tile, Tiles

_PICTURE = 52


class OverlayShelf(Tiles):
    """It is filled only once it shows, since every picture is drawn from the real art."""

    def __init__(self, workspace: Workspace, toolbox: Toolbox) -> None:
        super().__init__("Overlays", QSize(_PICTURE, _PICTURE), gap=32, lines=2)
        self._workspace = workspace
        self._toolbox = toolbox
        self._own: list[Overlay] | None = None
        self._offered: list[Overlay] = []
        self._filled: object = None
        self.chosen.connect(self._take)
        workspace.changed.connect(self._follow)
        toolbox.changed.connect(self._follow)
        toolbox.restocked.connect(self._restock)

    def _take(self, key: tuple[int, bool]) -> None:
        self._toolbox.use_overlay(self._offered[key[0]], key[1])

    def key_of(self, overlay: Overlay, flipped: bool) -> tuple[int, bool] | None:
        faces = [each.faces for each in self._offered]
        return (
            (faces.index(overlay.faces), flipped and len(overlay.faces) > 1)
            if overlay.faces in faces
            else None
        )

    def _restock(self) -> None:
        self._own = None
        self._follow()

    def _follow(self) -> None:
        document, toolbox = self._workspace.document, self._toolbox
        if document is None or document.rules.on_table or not self.isVisible():
            return
        if self._own is None:
            self._own = personal.overlays()
        frame = document.hexmap.frame
        ground = frame.ground(next(iter(frame)))
        source = (ground, self._own, document.committed.map.own_overlays)
        if source != self._filled:
            self._filled = source
            everything = [*self._own, *source[2], *map(library.overlay, library.ids("overlays"))]
            self._offered = list({each.faces: each for each in everything}.values())
            self.fill(
                [
                    Tile(
                        (index, bool(side)),
                        face_picture(face, ground, _PICTURE * 2),
                        face.name,
                        _back(each, side),
                    )
                    for index, each in enumerate(self._offered)
                    for side, face in enumerate(each.faces)
                ]
            )
        key = self.key_of(toolbox.overlay, toolbox.flipped) if toolbox.mode == "overlays" else None
        if not (key and (tile := self.tile(key)) and tile.isSelected()):
            self.mark(key)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._restock()


def _back(overlay: Overlay, side: int) -> str:
    return f"Other face: {overlay.faces[1 - side].name}" if len(overlay.faces) > 1 else ""
