"""The forms for an overlay on the map, and for a board."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from ...edits.items import move_item
from ...edits.overlays import merge_overlay, remove_overlays, turn_overlay
from ...edits.paths import Path, replaced
from ...hexes.pose import ANTICLOCKWISE, CLOCKWISE, LEFT_RIGHT, Pose
from ...maps.overlays import move_of, overlay_of
from ...model.layout import PlacedOverlay
from ...model.problems import Where
from ...model.scenario import Scenario
from ..overlaypictures import face_picture
from .controls import Choice
from .form import Form
from .layout import column, heading, note, row, table
from .part import PartForm

_PICTURE = 72


def overlay_form(form: Form, path: Path) -> QWidget:
    placed: PlacedOverlay = form.get(path)
    scenario, frame = form.scenario, form.document.hexmap.frame
    overlay, at = overlay_of(scenario.map, placed.overlay), frame.hex(placed.at)
    face, where = overlay.face(placed.flipped), Where(part="overlay", id=placed.id)

    def button(name: str, text: str, picture: str, edit: Callable[[], Scenario], help: str) -> QWidget:
        return form.button(
            (*path, name),
            text,
            picture,
            lambda: form.document.commit(f"Overlay: {text.lower()}", edit()),
            help,
        )

    picture = QLabel()
    move, ground = move_of(frame, placed), "green" if at is None else frame.ground(at)
    pixmap = QPixmap.fromImage(face_picture(face, ground, _PICTURE * 2, move.pose if move else Pose()))
    pixmap.setDevicePixelRatio(2)
    picture.setPixmap(pixmap)
    turn = partial(turn_overlay, scenario, placed)
    back = overlay.face(not placed.flipped).name
    flip = partial(replaced, scenario, (*path, "flipped"), not placed.flipped)
    place = "off the map" if at is None else f"at {frame.label(at)}"
    return column(
        row(picture, note(f"{face.name}, {place}. Drag it with the Select tool.")),
        row(
            button(
                "left", "Turn left", "rotate-left", partial(turn, ANTICLOCKWISE), "By 60 degrees (Shift+Z)"
            ),
            button("right", "Turn right", "rotate-right", partial(turn, CLOCKWISE), "By 60 degrees (Z)"),
            button("mirror", "Mirror", "flip-horizontal", partial(turn, LEFT_RIGHT), "Left to right (Y)"),
        ),
        row(button("flip", "Turn over", "flip-to-back", flip, "Show its other face (X)"), note(f"to {back}"))
        if len(overlay.faces) > 1
        else None,
        heading("Where overlays overlap"),
        row(
            button(
                "raise",
                "Raise",
                "arrange-bring-forward",
                partial(move_item, scenario, where, 1),
                "Above the next overlay",
            ),
            button(
                "lower",
                "Lower",
                "arrange-send-backward",
                partial(move_item, scenario, where, -1),
                "Below the next overlay",
            ),
        ),
        heading("When it is in place"),
        row(
            button(
                "merge",
                "Merge into the map",
                "merge",
                partial(merge_overlay, scenario, placed),
                "Then the brushes can change it",
            ),
            button(
                "remove",
                "Remove",
                "delete-outline",
                partial(remove_overlays, scenario, [placed]),
                "Take it off the map (Del)",
            ),
        ),
    )


def board_form(form: Form, path: Path) -> QWidget:
    board = ("map", "boards", 0)
    grounds: list[Choice] = [("green", "Green fields"), ("wasteland", "Wasteland")]
    layers: list[Choice] = [
        (0, "Under its neighbour, like a G board"),
        (1, "Over its neighbour, like an S board"),
    ]
    geomorphic = form.get(board).geomorphic
    return column(
        table(("Name", form.text(("title",), "Name"))),
        form.prose(("briefing",), "Description", "What kind of country it is"),
        table(
            ("Ground", form.choice((*board, "ground"), "Ground", grounds)),
            ("At a seam", form.choice((*board, "layer"), "Which board shows at a seam", layers))
            if geomorphic
            else None,
        ),
        note(
            "It is geomorphic: it joins other boards as long as its edge matches the standard one. "
            "Hexes that do not match are hatched in orange."
            if geomorphic
            else "It is not geomorphic, so it is played alone."
        ),
    )


PARTS = (PartForm("overlay", "Overlay", overlay_form, "layers-outline"),)
