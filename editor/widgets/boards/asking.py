"""What this package's dialogs share: their buttons, and the warning before anything is cut off."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QPushButton, QWidget

from ...model.scenario import Scenario
from ...rulesets import ruleset
from ..labels import message_box

_LOSSES_SHOWN = 12
_IN_A_LINE = 2


class Buttons(QDialogButtonBox):
    """The dialog's verb, and Cancel."""

    def __init__(self, dialog: QDialog, verb: str) -> None:
        super().__init__(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.go: QPushButton = self.button(QDialogButtonBox.StandardButton.Ok)
        self.go.setText(verb)
        self.accepted.connect(dialog.accept)
        self.rejected.connect(dialog.reject)


def plain_button(text: str, help: str) -> QPushButton:
    """One that Enter does not press unless it has the focus."""
    button = QPushButton(text)
    button.setAutoDefault(False)
    button.setToolTip(help)
    return button


def loss_line(losses: Sequence[str]) -> str:
    more = f"; and {len(losses) - _IN_A_LINE:,} more" if len(losses) > _IN_A_LINE else ""
    return f"Will be cut off: {'; '.join(losses[:_IN_A_LINE])}{more}." if losses else ""


def may_cut(parent: QWidget, losses: Sequence[str]) -> bool:
    if not losses:
        return True
    lines = [f"•  {loss[:1].upper()}{loss[1:]}" for loss in losses]
    more = [f"and {len(lines) - _LOSSES_SHOWN:,} more"] if len(lines) > _LOSSES_SHOWN else []
    text = "\n".join(
        ["This would be cut off:\n", *lines[:_LOSSES_SHOWN], *more, "\nUndo brings it all back."]
    )
    box = message_box(parent, QMessageBox.Icon.Warning, "Cut off part of the scenario?", text)
    if more:
        box.setDetailedText("\n".join(lines))
    cut = box.addButton("Cut it off", QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton("Go back", QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is cut


def may_abandon(parent: QWidget) -> bool:
    text = "Discard the changes that you have made to the boards?"
    box = message_box(parent, QMessageBox.Icon.Question, "Discard the arrangement?", text)
    discard = box.addButton("Discard", QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton("Go back", QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is discard


def type_names(scenario: Scenario) -> dict[str, str]:
    """For naming the units that would be cut off."""
    return {name: kind.name for name, kind in ruleset(scenario.ruleset).catalogue.items()}
