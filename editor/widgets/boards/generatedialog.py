"""The generator's seed and sliders, beside a live picture of the board."""

from __future__ import annotations

import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QSlider,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from ...maps.assemble import assemble, layout_of
from ...maps.generator import Recipe, generate
from ...model.board import Board
from ..forms.layout import note
from ..labels import label
from ..theme import icon
from ..thumbnails import thumbnail_in_steps
from .asking import Buttons, plain_button

_PREVIEW = QSize(510, 580)
_PARTS = 5
_SLIDERS = {"forest": "Forest", "towns": "Towns", "water": "Water", "damage": "Battle damage"}
_LARGEST_SEED = 2**31 - 1
_LARGEST_ROLL = 99_999


class Preview(QLabel):
    """Generates on a thread and paints a tile at a time, so that input never waits for a whole picture.

    A picture that has been begun is finished; then the newest recipe is taken, and those between are skipped.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The generated board")
        self.setFixedSize(_PREVIEW)
        self.shown: Recipe | None = None
        self._wanted: Recipe | None = None
        self._work = self._steps()
        self._generator = ThreadPoolExecutor(1)
        self._timer = QTimer(self, interval=2)
        self._timer.timeout.connect(lambda: next(self._work))

    def want(self, recipe: Recipe) -> None:
        self._wanted = recipe
        # Starting it afresh would put it off for as long as a slider kept moving.
        if not self._timer.isActive():
            self._timer.start()

    def shut_down(self) -> None:
        self._timer.stop()
        self._generator.shutdown()

    def _steps(self) -> Iterator[None]:
        while True:
            recipe = self._wanted
            if recipe is None or recipe == self.shown:
                self._timer.stop()
                yield
                continue
            board = self._generator.submit(generate, recipe)
            while not board.done():
                yield
            ratio = self.devicePixelRatioF()
            hexmap = assemble(layout_of(board.result()))
            for image in thumbnail_in_steps(hexmap, _PREVIEW * ratio, _PARTS):  # noqa: B007
                yield
            pixmap = QPixmap.fromImage(image)
            pixmap.setDevicePixelRatio(ratio)
            self.setPixmap(pixmap)
            self.shown = recipe


class GenerateDialog(QDialog):
    def __init__(self, parent: QWidget, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Generate a board")
        self.preview = Preview()
        self.seed = QSpinBox(maximum=_LARGEST_SEED)
        self.seed.setAccessibleName("Seed")
        self.seed.setToolTip("The same seed and sliders always give the same board")
        self.dice = plain_button("Roll", "Try another seed")
        self.dice.setIcon(icon("dice-5-outline"))
        self.sliders: dict[str, QSlider] = {}
        self._readings: dict[str, QLabel] = {}
        panel = QWidget()
        panel.setFixedWidth(290)
        controls = QVBoxLayout(panel)
        controls.setContentsMargins(0, 4, 0, 0)
        seeding = QHBoxLayout()
        seeding.addWidget(self.seed, 1)
        seeding.addWidget(self.dice)
        controls.addWidget(label("Seed", "heading"))
        controls.addLayout(seeding)
        controls.addWidget(
            note("The seed lays out the rivers and roads. The same settings give the same board.")
        )
        for name, value in Recipe(0).sliders().items():
            controls.addSpacing(14)
            controls.addLayout(self._slider(name, value))
        controls.addStretch()
        controls.addWidget(note("It has the standard edge, so it joins any side of any geomorphic board."))
        controls.addSpacing(6)
        controls.addWidget(Buttons(self, verb))
        layout = QHBoxLayout(self)
        layout.setSizeConstraint(QHBoxLayout.SizeConstraint.SetFixedSize)
        layout.setSpacing(18)
        layout.addWidget(self.preview)
        layout.addWidget(panel)
        self.seed.valueChanged.connect(self._follow)
        self.dice.clicked.connect(self._roll)
        self.finished.connect(self.preview.shut_down)
        self._roll()
        self.dice.setFocus()

    def recipe(self) -> Recipe:
        return Recipe(self.seed.value(), **{name: each.value() / 100 for name, each in self.sliders.items()})

    def _slider(self, name: str, value: float) -> QGridLayout:
        slider = self.sliders[name] = QSlider(Qt.Orientation.Horizontal)
        slider.setMaximum(100)
        slider.setSingleStep(5)
        slider.setValue(round(value * 100))
        slider.setAccessibleName(_SLIDERS[name])
        slider.setToolTip("How much of it the board has: least at the left, most at the right")
        slider.valueChanged.connect(self._follow)
        self._readings[name] = label(role="muted")
        grid = QGridLayout()
        grid.addWidget(label(_SLIDERS[name], "heading"), 0, 0)
        grid.addWidget(self._readings[name], 0, 1, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(slider, 1, 0, 1, 2)
        return grid

    def _roll(self) -> None:
        # Never the seed that is showing.
        self.seed.setValue((self.seed.value() + random.randrange(_LARGEST_ROLL - 1)) % _LARGEST_ROLL + 1)

    def _follow(self) -> None:
        for name, slider in self.sliders.items():
            self._readings[name].setText(f"{slider.value()}%")
        self.preview.want(self.recipe())


def ask_for_board(parent: QWidget, verb: str) -> Board | None:
    dialog = GenerateDialog(parent, verb)
    board = generate(dialog.recipe()) if dialog.exec() else None
    dialog.deleteLater()
    return board
