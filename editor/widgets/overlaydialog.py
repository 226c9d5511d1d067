"""Saving the selected hexes as an overlay of the user's own."""

from __future__ import annotations

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QLabel, QLineEdit, QVBoxLayout, QWidget

from ..edits.clips import as_face
from ..model import personal
from ..model.board import Ground
from ..model.errors import InputError
from ..model.overlay import Face, Overlay
from .canvas import Canvas
from .forms.controls import Choice, DropDown
from .forms.layout import note, row, table
from .labels import warn
from .overlaypictures import face_picture
from .toolbox import Toolbox

_PICTURE = 140


class OverlayDialog(QDialog):
    def __init__(self, parent: QWidget, face: Face, ground: Ground) -> None:
        super().__init__(parent)
        self.setWindowTitle("Save as an overlay")
        self._face = face
        picture = QLabel()
        pixmap = QPixmap.fromImage(face_picture(face, ground, _PICTURE * 2))
        pixmap.setDevicePixelRatio(2)
        picture.setPixmap(pixmap)
        self.name = QLineEdit(face.name)
        self.name.setAccessibleName("Name")
        self.name.setToolTip("What the palette will call it")
        self.name.selectAll()
        choices: list[Choice] = [(None, "A new overlay")]
        choices += [
            (each, f"The back of {each.faces[0].name}")
            for each in personal.overlays()
            if len(each.faces) == 1
        ]
        self.back_of = DropDown(choices)
        self.back_of.setAccessibleName("Save as")
        self.back_of.setToolTip("A piece of its own, or the other face of one that you already have")
        self.covers = QCheckBox("Hide roads and streams beneath it")
        self.covers.setToolTip("Otherwise they run on through it")
        self.covers.setChecked(True)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(
            row(picture, table(("Name", self.name), ("Save as", self.back_of), ("", self.covers)))
        )
        layout.addWidget(note("It goes into your library, and appears in the palette beside ours."))
        layout.addWidget(buttons)
        self.name.setFocus()

    def overlay(self) -> Overlay:
        face = self._face.changed(
            name=self.name.text().strip() or self._face.name, covers=self.covers.isChecked()
        )
        front: Overlay | None = self.back_of.value
        if front:
            return front.changed(faces=(*front.faces, face))
        return Overlay(id=personal.unused_id(face.name, Overlay), faces=(face,))


def save_selection(canvas: Canvas, toolbox: Toolbox) -> None:
    document = canvas.document
    face = as_face(document.committed, document.hexes, "My overlay")
    dialog = OverlayDialog(canvas, face, document.hexmap.frame.ground(min(document.hexes)))
    overlay = dialog.overlay() if dialog.exec() else None
    dialog.deleteLater()
    if overlay is None:
        return
    try:
        personal.keep(overlay)
    except InputError as error:
        warn(canvas, "Cannot save the overlay", str(error))
        return
    document.select_hexes(())
    toolbox.restocked.emit()
    toolbox.use_overlay(overlay, flipped=len(overlay.faces) > 1)
