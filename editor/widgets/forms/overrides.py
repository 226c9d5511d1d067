"""Controls for a design's figures, of which the file keeps only those that differ from its base's."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from ...edits.paths import Path
from ..labels import label
from .controls import NumberBox
from .form import Form

# Enough for the densest screens.
OVERSAMPLE = 3


def overridden(form: Form, path: Path, value: object, stock: object) -> dict[str, object]:
    """The mapping that holds the path, with this value in it unless that is what the base has anyway."""
    others = {key: old for key, old in form.get(path[:-1]).items() if key != path[-1]}
    return others if value == stock else {**others, str(path[-1]): value}


def figure_box(form: Form, path: Path, what: str, stock: int | None, lowest: int, highest: int) -> NumberBox:
    """A figure that is not the base's is in bold."""
    box = NumberBox(form.get(path[:-1]).get(path[-1], stock), lowest, highest)
    box.valueChanged.connect(lambda: form.type(path[:-1], overridden(form, path, box.number, stock), what))

    def embolden() -> None:
        wanted = "" if box.number == stock else "QAbstractSpinBox { font-weight: bold }"
        if box.styleSheet() != wanted:
            box.setStyleSheet(wanted)

    form.watch(embolden)
    return form.named(box, path, what, what if stock is None else f"{what}: normally {stock}")


def grid(*rows: tuple[QWidget | str, QWidget | None]) -> QWidget:
    """Words on the left, and a narrow control at the right."""
    widget = QWidget()
    layout = QGridLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(4)
    layout.setColumnStretch(0, 1)
    for index, (words, control) in enumerate(rows):
        layout.addWidget(label(words) if isinstance(words, str) else words, index, 0)
        if control:
            layout.addWidget(control, index, 1)
    return widget


def preview(form: Form, path: Path, what: str, pixels: int, draw: Callable[[int], QImage]) -> QWidget:
    """A picture that keeps up with typing."""
    widget = QLabel()
    widget.setFixedSize(pixels, pixels)

    def update() -> None:
        picture = QPixmap.fromImage(draw(pixels * OVERSAMPLE))
        picture.setDevicePixelRatio(OVERSAMPLE)
        widget.setPixmap(picture)

    form.watch(update)
    return form.named(widget, (*path, "preview"), what)
