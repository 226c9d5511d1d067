"""The tab that compares the scenario with another version of it."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFileDialog, QHBoxLayout, QVBoxLayout, QWidget

from ...model import files
from ...model.base import find
from ...model.scenario import Scenario
from ...model.variants import configure, setups
from ..labels import label, tooltip
from .chartview import Figures
from .choices import narrow
from .parts import TALL, button
from .running import Basis

_PREVIOUS, _SAVED, _OTHER = "The previous run", "The saved file", "Another file…"


class Versions(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._sources: dict[str, Basis | Path | None] = {}
        self.box = QComboBox()
        self.box.setAccessibleName("Compare with")
        self.box.setToolTip(tooltip("The version that counts as “before”. The chosen set-up is “after”."))
        narrow(self.box)
        self.box.setMinimumHeight(TALL)
        self.compare = button("Compare", "Play both versions on the same seeds", primary=True)
        self.figures = Figures("The comparison's figures")
        row = QHBoxLayout()
        row.setContentsMargins(10, 8, 10, 2)
        row.setSpacing(8)
        row.addWidget(label("Compare with"))
        row.addWidget(self.box, 1)
        row.addWidget(self.compare)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(row)
        column.addWidget(self.figures, 1)

    def follow(self, basis: Basis, previous: Basis | None, path: Path | None) -> None:
        sources: dict[str, Basis | Path | None] = {}
        if previous:
            sources[_PREVIOUS] = previous
        if path:
            sources[_SAVED] = path
        names = {variant.id: variant.name for variant in basis.base.variants}
        for setup in setups(basis.base):
            if set(setup) != set(basis.variants):
                name = ", ".join(names[each] for each in setup) or "As written"
                sources[f"The set-up “{name}”"] = Basis(basis.base, tuple(setup))
        sources[_OTHER] = None
        if list(sources) != list(self._sources):
            is_new = _PREVIOUS in sources and _PREVIOUS not in self._sources
            chosen = _PREVIOUS if is_new else self.box.currentText()
            self.box.clear()
            self.box.addItems(list(sources))
            self.box.setCurrentIndex(max(self.box.findText(chosen), 0))
        self._sources = sources

    def ask(self, variants: tuple[str, ...], folder: Path) -> tuple[str, Scenario] | None:
        """The other version and its name; a file is played with those variants that it has too.

        None if the designer chooses no file. Raises InputError.
        """
        name = self.box.currentText()
        source = self._sources[name]
        if isinstance(source, Basis):
            return name, source.scenario()
        if source is None:
            kinds = f"Hexwright scenarios (*{files.suffix(Scenario)});;All files (*)"
            chosen, _ = QFileDialog.getOpenFileName(self, "Compare with", str(folder), kinds)
            if not chosen:
                return None
            source = Path(chosen)
            name = source.name
        other = files.read(source, Scenario)
        return name, configure(other, [each for each in variants if find(other.variants, each)])
