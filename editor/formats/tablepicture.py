"""A scenario's open table, with the pieces that start on it, as one picture."""

from __future__ import annotations

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ..art.bodies import draw_body
from ..art.canvas import saved
from ..art.shapes import point_of
from ..art.table import paint_table, ruling, table_words
from ..art.words import Words
from ..engine import faces
from ..maps.assemble import assemble
from ..maps.table import Laid
from ..model.scenario import Scenario
from ..model.tabletop import INCH
from ..rulesets import ruleset
from .picture import EVERYTHING, FINE, Picture


class TablePicture(Picture):
    unit, unit_name = INCH, "inch"

    def __init__(
        self, scenario: Scenario, layers: Collection[str] = EVERYTHING, ink_saving: bool = False
    ) -> None:
        assert scenario.tabletop is not None
        self._laid, self._layers, self._ink_saving = (
            Laid(scenario.tabletop, scenario.sides),
            layers,
            ink_saving,
        )
        rules = ruleset(scenario.ruleset).for_scenario(scenario)
        self._tokens = faces.tokens(scenario, rules, assemble(scenario.map)) if "units" in layers else []

    @property
    def bounds(self) -> QRectF:
        box = self._laid.table.box
        return QRectF(QPointF(box.left, box.top), QPointF(box.right, box.bottom))

    @property
    def words(self) -> list[Words]:
        return list(table_words(self._laid, self._ink_saving)) if "labels" in self._layers else []

    def paint(
        self, painter: QPainter, area: QRectF | None = None, detail: float = FINE, words: bool = True
    ) -> None:
        paint_table(painter, self._laid, self._ink_saving)
        # Cards lie under dice.
        for token in sorted(self._tokens, key=lambda each: bool(each.body and each.body.blueprint)):
            with saved(painter):
                painter.translate(point_of(token.at))
                if token.body:
                    draw_body(painter, token.body, token.counter, self._ink_saving)
        for line in self.words if words else ():
            line.draw(painter)

    def grid_lines(self, scale: float) -> list[str]:
        x, y = (f"{round(-each * scale, 2):g}" for each in (self.bounds.left(), self.bounds.top()))
        return [
            f"Scale: {round(INCH * scale, 2):g} pixels an inch. "
            f"The cloth is ruled every {ruling(self._laid)} inches.",
            f"Offset: the middle of the table is at x {x}, y {y}.",
        ]
