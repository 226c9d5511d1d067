"""Where units go, where they die and the ground that nobody uses, on the scenario's own map."""

from __future__ import annotations

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QShowEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QGraphicsItem,
    QHBoxLayout,
    QRadioButton,
    QStyleOptionGraphicsItem,
    QVBoxLayout,
    QWidget,
)

from ...art.charts.bars import Prose
from ...art.charts.heat import Heat, Kind, ground_of, rate
from ...art.charts.results import HEATS, heat_figure, heat_of
from ...art.mapart import MapStyle
from ...balance.tally import Tally
from ...edits.tools.base import Pointer
from ...engine.survey import Survey
from ...formats.picture_marks import flags
from ...hexes.geometry import hex_at
from ...maps.assemble import assemble
from ...maps.table import laid
from ...model.scenario import Scenario
from ...rulesets import ruleset
from ..describe import describe_hex
from ..labels import label, tooltip
from ..mapview.areas import Areas, Flag
from ..mapview.view import MapView
from .chartview import ChartView
from .choices import narrow

_PANEL = 250


class _Layer(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self.heat: Heat | None = None
        self.ground = QPainterPath()
        # Under the names of places.
        self.setZValue(-1)

    def cover(self, outline: QPainterPath) -> None:
        self.prepareGeometryChange()
        self.ground = outline

    def boundingRect(self) -> QRectF:
        return self.ground.boundingRect().adjusted(-80, -80, 80, 80)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self.heat:
            self.heat.paint(painter, self.ground)


class HeatView(QWidget):
    described = Signal(str)

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self.view = MapView.of(scenario)
        self.view.set_map_style(MapStyle(numbers=False))
        self.view.hovered.connect(self._hover)
        self._layer = _Layer()
        self.view.scene().addItem(self._layer)
        self.areas = Areas(self.view.scene())
        self._tally: Tally | None = None
        self._scenario, self._mapped = scenario, False
        self._kinds = QButtonGroup(self)
        column = QVBoxLayout()
        column.setContentsMargins(10, 10, 10, 10)
        column.addWidget(label("Show", "heading"))
        for index, (name, hint, _) in enumerate(HEATS.values()):
            button = QRadioButton(name)
            button.setChecked(not index)
            button.setToolTip(tooltip(hint))
            self._kinds.addButton(button, index)
            column.addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
        self._kinds.idToggled.connect(self._present)
        self.side = QComboBox()
        self.side.setAccessibleName("Whose units")
        self.side.setToolTip(tooltip("Show the units of every side, or of one"))
        narrow(self.side)
        self.side.activated.connect(self._present)
        self.key = ChartView(Prose(""))
        self.key.setAccessibleName("Key")
        column.addSpacing(6)
        column.addWidget(label("Whose units", "heading"))
        column.addWidget(self.side)
        column.addSpacing(6)
        column.addWidget(self.key)
        column.addStretch(1)
        panel = QWidget()
        panel.setFixedWidth(_PANEL)
        panel.setLayout(column)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.view, 1)
        row.addWidget(panel)

    @property
    def heat(self) -> Heat | None:
        return self._layer.heat

    @property
    def kind(self) -> Kind:
        return list(HEATS)[self._kinds.checkedId()]

    def show_tally(self, tally: Tally | None, scenario: Scenario) -> None:
        """Results stay on the map that they were played on. With none, it shows the scenario's."""
        scenario = tally.series.scenario if tally else scenario
        self._mapped &= scenario is self._scenario
        if tally is not self._tally or not self._mapped:
            self._tally, self._scenario = tally, scenario
            self._present()

    def _lay_map(self) -> None:
        scenario, chosen = self._scenario, self.side.currentData()
        self._mapped = True
        self.view.show_map(assemble(scenario.map))
        self.view.show_table(laid(scenario))
        self._layer.cover(ground_of(scenario))
        markers = flags(Survey(scenario, ruleset(scenario.ruleset))) if scenario.markers else ()
        self.areas.show(Flag(*each) for each in markers)
        self.side.clear()
        self.side.addItem("Every side")
        for side in scenario.sides:
            if not side.neutral:
                self.side.addItem(side.name, side.id)
        self.side.setCurrentIndex(max(self.side.findData(chosen), 0))

    def _present(self) -> None:
        if not self.isVisible():
            return
        if not self._mapped:
            self._lay_map()
        tally, side = self._tally, self.side.currentData()
        self.side.setEnabled(self.kind != "unused")
        self._layer.heat = None
        if tally is None or not tally.games:
            self.key.show_chart(Prose("Play some games, and this map fills in as they finish.", hue="muted"))
        elif not tally.recorded:
            self.key.show_chart(Prose("These games left no record of where their units went.", hue="muted"))
        else:
            heat = self._layer.heat = heat_of(tally, self.kind, side)
            self.key.show_chart(heat_figure(tally, heat, side))
        self._layer.update()

    def _hover(self, pointer: Pointer | None) -> None:
        if pointer is None:
            self.described.emit("")
            return
        at, heat, extras = hex_at(pointer.point), self.heat, []
        if heat and heat.kind != "unused":
            extras = [f"{heat.unit}: {rate(heat.values.get(at, 0))}"]
        elif heat and at in heat.values:
            extras = [heat.unit]
        rules = ruleset(self._scenario.ruleset).for_scenario(self._scenario)
        self.described.emit(describe_hex(self.view.hexmap, rules, at, extras) or "".join(extras))

    def showEvent(self, event: QShowEvent) -> None:
        self._present()
