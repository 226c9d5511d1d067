"""The controls for an export's options. A kind shows those that it reads."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QSpinBox,
    QWidget,
)

from ...formats.book import PARTS
from ...formats.exports.kind import Kind
from ...formats.lengths import COUNTER_RANGE, HEX_RANGE, INCH, OVERLAP_RANGE
from ...formats.options import LAYERS, PIXEL_RANGE, SHEET, Options
from ...formats.paper import PAPERS
from ...model.problems import counted
from ...model.scenario import Scenario
from ..labels import caption, label, tooltip
from ..setups import SetupPicker
from .request import Request
from .values import Values

W = TypeVar("W", bound=QWidget)
_USUAL_COUNTER = 19


def _named(widget: W, name: str, help: str) -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(help))
    return widget


def _list(name: str, help: str, items: Mapping[str, str]) -> QComboBox:
    box = _named(QComboBox(), name, help)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for key, text in items.items():
        box.addItem(text, key)
    return box


def _tick(name: str, help: str) -> QCheckBox:
    return _named(QCheckBox(caption(name)), name, help)


def _row(first: QWidget, second: QWidget) -> QWidget:
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 0, 0)
    row.addWidget(first, 1)
    row.addWidget(second, 1)
    return holder


class _Length(QDoubleSpinBox):
    """It keeps its millimetres exactly, however often the unit is changed."""

    def __init__(self, limits: tuple[int, int]) -> None:
        super().__init__()
        self._limits, self._unit = limits, 1.0
        self.millimetres: float = limits[0]
        self.valueChanged.connect(self._take)

    def show_as(self, millimetres: float, inches: bool) -> None:
        self.millimetres = min(max(millimetres, self._limits[0]), self._limits[1])
        self._unit = INCH if inches else 1
        self.blockSignals(True)
        self.setDecimals(3 if inches else 1)
        self.setSingleStep(0.125 if inches else 1)
        self.setSuffix(" in" if inches else " mm")
        self.setRange(*(each / self._unit for each in self._limits))
        self.setValue(self.millimetres / self._unit)
        self.blockSignals(False)

    def _take(self, value: float) -> None:
        self.millimetres = min(max(value * self._unit, self._limits[0]), self._limits[1])


class _Ticks(QWidget):
    changed = Signal()

    def __init__(self, names: Mapping[str, str], across: int) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        self._boxes = {key: _tick(name, f"Include: {name.lower()}") for key, name in names.items()}
        down = -(-len(names) // across)
        for index, box in enumerate(self._boxes.values()):
            grid.addWidget(box, index % down, index // down)
            box.toggled.connect(self.changed)

    @property
    def ticked(self) -> frozenset[str]:
        return frozenset(key for key, box in self._boxes.items() if box.isChecked())

    def tick(self, keys: Collection[str]) -> None:
        for key, box in self._boxes.items():
            box.setChecked(key in keys)


class Choices(QWidget):
    changed = Signal()

    def __init__(
        self,
        scenario: Scenario,
        variants: Sequence[str],
        selected: Sequence[str],
        first: Options,
        inches: bool,
    ) -> None:
        """`selected` has the labels of the hexes that are selected on the map."""
        super().__init__()
        self._selected = tuple(selected)
        self._setup = _named(SetupPicker(scenario, variants), "Set-up", "The set-up and variants to export")
        self._values = Values(scenario)
        # Before it joins the form, which gives its boxes their place in the order of the Tab key.
        self._values.show_for(self._setup.variants)
        sides = {side.id: side.name for side in scenario.sides if not side.neutral}
        self._side = _list(
            "Copy for", "A side's copy leaves out its enemies' secrets", {"": "Referee (everything)", **sides}
        )
        papers = {**{paper.id: paper.name for paper in PAPERS.values()}, SHEET: "One large sheet"}
        self._paper = _list("Paper", "The size of the pages", papers)
        self._ink = _tick("Save ink", "Line art on white, for a black-and-white printer")
        unit, across = (
            ("an inch", "in an inch of the table")
            if scenario.tabletop
            else ("a hex", "from one flat side of a hex to the other")
        )
        self._pixels = _named(QSpinBox(), "Resolution", f"Pixels {across}")
        self._pixels.setRange(*PIXEL_RANGE)
        self._pixels.setSingleStep(10)
        self._pixels.setSuffix(f" pixels {unit}")
        self._hex = _named(_Length(HEX_RANGE), "Hex size", "On paper, from one flat side to the other")
        self._unit = _list("Unit", "The unit of these lengths", {"mm": "Millimetres", "in": "Inches"})
        self._overlap = _named(_Length(OVERLAP_RANGE), "Overlap", "How much neighbouring sheets share")
        self._counter = _named(_Length(COUNTER_RANGE), "Counter size", "The length of a counter's edge")
        self._suited = _tick("Sized to suit the hexes", "Make the counters a size that suits the hexes")
        self._backs = _tick("Print the backs", "Each sheet is followed by its reverse")
        self._part = _tick("Selected hexes only", "Select hexes on the map first to export part of it")
        if selected:
            self._part.setText(f"The {counted(len(selected), 'selected hex', 'selected hexes')} only")
        self._part.setEnabled(bool(selected))
        self._parts, self._layers = _Ticks(PARTS, 1), _Ticks(LAYERS, 2)
        self._form = QFormLayout(self)
        self._rows: dict[str, list[QWidget]] = {}
        self._lay_out(bool(scenario.variants))
        self._has_sides, self._has_numbers = bool(sides), False
        self._fill(first, inches)
        self._connect()

    @property
    def inches(self) -> bool:
        return bool(self._unit.currentData() == "in")

    def show_for(self, kind: Kind, remembered: Options) -> None:
        for name, widgets in self._rows.items():
            for widget in widgets:
                self._form.setRowVisible(widget, name in kind.options and (name != "side" or self._has_sides))
        self._has_numbers = kind.has_numbers
        self._show_values()
        self._layers.tick(kind.layers if remembered.layers is None else remembered.layers)
        self._parts.tick(PARTS if remembered.parts is None else remembered.parts)

    def request(self, kind: Kind) -> Request:
        values = {
            "side": self._side.currentData() or None,
            "paper": self._paper.currentData(),
            "ink_saving": self._ink.isChecked(),
            "parts": self._parts.ticked,
            "layers": self._layers.ticked,
            "hexes": self._selected if self._part.isChecked() else None,
            "pixels": self._pixels.value(),
            "hex_size": self._hex.millimetres,
            "overlap": self._overlap.millimetres,
            "counter_size": None if self._suited.isChecked() else self._counter.millimetres,
            "backs": self._backs.isChecked(),
        }
        options = replace(Options(), **{name: values[name] for name in kind.options})
        return Request(kind, options, self._setup.variants, self._values.values if kind.has_numbers else ())

    def _lay_out(self, has_variants: bool) -> None:
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        if has_variants:
            self._form.addRow("Set-up", self._setup)
        self._form.addRow(self._values)
        for name, title, widget in (
            ("side", "Copy for", self._side),
            ("paper", "Paper", self._paper),
            ("pixels", "Resolution", self._pixels),
            ("hex_size", "Hex size", _row(self._hex, self._unit)),
            ("overlap", "Overlap", self._overlap),
            ("counter_size", "Counters", _row(self._suited, self._counter)),
            ("backs", "", self._backs),
            ("parts", "Include", self._parts),
            ("hexes", "", self._part),
            ("ink_saving", "", self._ink),
            ("layers", None, label("Layers", "heading")),
            ("layers", None, self._layers),
        ):
            if title is None:
                self._form.addRow(widget)
            else:
                self._form.addRow(title, widget)
            self._rows.setdefault(name, []).append(widget)

    def _fill(self, options: Options, inches: bool) -> None:
        self._paper.setCurrentIndex(max(0, self._paper.findData(options.paper)))
        self._ink.setChecked(options.ink_saving)
        self._pixels.setValue(round(options.pixels))
        self._unit.setCurrentIndex(inches)
        self._hex.show_as(options.hex_size, inches)
        self._overlap.show_as(options.overlap, inches)
        self._counter.show_as(options.counter_size or _USUAL_COUNTER, inches)
        self._suited.setChecked(options.counter_size is None)
        self._counter.setHidden(options.counter_size is None)
        self._backs.setChecked(options.backs)

    def _show_values(self) -> None:
        boxes = self._values.show_for(self._setup.variants)
        self._form.setRowVisible(self._values, bool(boxes) and self._has_numbers)
        if self.isAncestorOf(self._setup):
            for before, after in pairwise([self._setup.last, *boxes]):
                self.setTabOrder(before, after)

    def _connect(self) -> None:
        self._setup.changed.connect(self._show_values)
        self._unit.currentIndexChanged.connect(self._change_unit)
        self._suited.toggled.connect(self._counter.setHidden)
        for signal in (
            *(each.changed for each in (self._setup, self._values, self._parts, self._layers)),
            *(each.currentIndexChanged for each in (self._side, self._paper)),
            *(each.toggled for each in (self._ink, self._suited, self._backs, self._part)),
            *(each.valueChanged for each in (self._pixels, self._hex, self._overlap, self._counter)),
        ):
            signal.connect(self.changed)

    def _change_unit(self) -> None:
        for length in (self._hex, self._overlap, self._counter):
            length.show_as(length.millimetres, self.inches)
