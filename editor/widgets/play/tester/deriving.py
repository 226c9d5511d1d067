"""Saving a position as a new scenario."""

from __future__ import annotations

from typing import Any

from PySide6.QtWidgets import QDialog, QLineEdit, QVBoxLayout, QWidget

from ....engine.ruleset import Ruleset
from ....engine.sandbox import Sequel
from ....model.scenario import Scenario
from ...labels import label
from ..narrator import turn_name
from .parts import accepted, foot


def derive(
    parent: QWidget, ruleset: Ruleset, view: Any, title: str, secrets: bool = False
) -> Scenario | None:
    """From the view that hides nothing. With `secrets`, the user has not seen all of it."""
    assert ruleset.sandbox is not None
    sequel = ruleset.sandbox.sequel(view, f"{title}, from {turn_name(view.turn).lower()}")
    dialog = SequelDialog(parent, sequel, view.turn, secrets)
    if not accepted(dialog):
        return None
    return sequel.scenario.changed(title=dialog.name.text().strip() or sequel.scenario.title)


class SequelDialog(QDialog):
    def __init__(self, parent: QWidget, sequel: Sequel, turn: int, secrets: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Save the position as a scenario")
        self.setMinimumWidth(520)
        self.name = QLineEdit(sequel.scenario.title)
        self.name.setAccessibleName("Title")
        self.name.setToolTip("What the new scenario is called")
        self.name.selectAll()
        about = "It opens in a new tab of the editor, and this game stays as it is."
        if turn > 1:
            about += f" Turn {turn} becomes turn 1, and every deadline and arrival moves with it."
        about += " Points so far become scoring rules, and victory conditions allow for units that are gone."
        self.lost = label("\n".join(f"• {each}" for each in sequel.lost), wrap=True)
        column = QVBoxLayout(self)
        column.addWidget(label("Title", "heading"))
        column.addWidget(self.name)
        column.addWidget(label(about, "muted", wrap=True))
        if secrets:
            column.addWidget(
                label("The editor will show every side's hidden units and plans.", "error", True)
            )
        column.addWidget(label("Not carried over" if sequel.lost else "Nothing is left out.", "heading"))
        if sequel.lost:
            column.addWidget(self.lost)
        column.addWidget(foot(self, "Open in the editor"))
