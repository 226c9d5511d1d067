"""A document as the tools see it, with its hidden and locked layers kept from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from ..edits.layers import LAYERS, keep_layers
from ..edits.regions import mirror
from ..edits.tools.base import Memory
from ..hexes import Hex
from ..hexes.pose import Move
from ..maps.assemble import bare
from ..maps.hexmap import HexMap
from ..maps.zones import Zones
from ..model.problems import Where, listed
from ..model.scenario import Scenario
from .document import Document
from .labels import ask_text
from .toolbox import Toolbox


class Workbench:
    def __init__(
        self, document: Document, toolbox: Toolbox, view: QWidget, tell: Callable[[str], None]
    ) -> None:
        self.memory = Memory()
        self._document = document
        self._toolbox = toolbox
        self._view = view
        self._tell = tell

    @property
    def scenario(self) -> Scenario:
        return self._document.scenario

    @property
    def hexmap(self) -> HexMap:
        """As it is shown."""
        hidden = "overlays" in self._document.layers.hidden
        return bare(self.scenario.map) if hidden else self._document.hexmap

    @property
    def zones(self) -> Zones:
        return self._document.zones

    @property
    def selected(self) -> frozenset[Hex]:
        return self._document.hexes

    @property
    def guarded(self) -> frozenset[str]:
        return self._document.layers.guarded | ({"units", "zones"} if self._document.is_board else set())

    @property
    def mirror(self) -> Move | None:
        return mirror(self.hexmap.frame, self._toolbox.mirror) if self._toolbox.mirror else None

    def allowed(self, scenario: Scenario) -> Scenario:
        return keep_layers(self._document.committed, scenario, self.guarded)

    def draft(self, scenario: Scenario) -> None:
        self._document.draft(self._vetted(scenario))

    def commit(self, label: str, scenario: Scenario, selected: frozenset[Hex] | None = None) -> None:
        self._document.commit(label, self._vetted(scenario), hexes=selected)

    def select(self, where: Where) -> None:
        self._document.select(where)

    def select_hexes(self, hexes: Iterable[Hex]) -> None:
        self._document.select_hexes(hexes)

    def ask(self, question: str, answer: str) -> str | None:
        return ask_text(self._view, "Text on the map", question, answer)

    def _vetted(self, scenario: Scenario) -> Scenario:
        allowed, before = self.allowed(scenario), self._document.committed
        if allowed is not scenario and allowed != scenario:
            spared = [
                LAYERS[layer]
                for layer in sorted(self.guarded)
                if keep_layers(before, scenario, [layer]) != scenario
            ]
            self._tell(f"Left alone, being hidden or locked in the Layers panel: {listed(spared)}.")
        return allowed
