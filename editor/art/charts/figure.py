"""A chart with its title, and the line that says where its numbers came from."""

from __future__ import annotations

from dataclasses import dataclass

from ..words import Typeface
from .bars import Prose, Stack
from .drawing import HEADING, SMALL, Chart, Drawing


@dataclass(frozen=True, slots=True)
class Figure:
    id: str
    title: str
    chart: Chart
    # What it shows, in a sentence.
    lead: str = ""
    # Its bots, boards, games and seed.
    source: str = ""
    # It takes a whole row of the page.
    wide: bool = False
    face: Typeface = HEADING

    def draw(self, drawing: Drawing) -> None:
        head = Stack((Prose(self.title, self.face), Prose(self.lead, hue="muted")), 1)
        Stack((head, self.chart, Prose(self.source, SMALL, "muted")), 8).draw(drawing)
