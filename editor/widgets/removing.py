"""Asking before an edit deletes something that the rest of the scenario uses."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QVBoxLayout, QWidget

from ..edits.paths import collection, value_at
from ..engine.survey import Item, Survey
from ..model.base import find
from ..model.errors import InputError
from ..model.problems import Where, listed
from ..model.scenario import Scenario
from ..model.variants import resolve
from ..rulesets import ruleset
from .document import Document
from .labels import label

_NOUNS = {
    "side": "side", "group": "force", "unit": "unit", "zone": "zone", "exit": "exit", "marker": "marker",
    "table": "reinforcement table", "trigger": "trigger", "unit_type": "unit type", "terrain": "terrain",
    "parameter": "parameter", "variant": "variant",
}  # fmt: skip


class Loss(NamedTuple):
    name: str
    users: list[Item]


def may_commit(parent: QWidget, document: Document, edited: Scenario, go: Callable[[Where], None]) -> bool:
    """True unless the edit deletes something in use and the designer thinks better of it."""
    found = list(losses(document, edited))
    if not found:
        return True
    dialog = InUseDialog(parent, found)
    agreed = bool(dialog.exec())
    if dialog.destination:
        go(dialog.destination)
    dialog.deleteLater()
    return agreed


def losses(document: Document, edited: Scenario) -> Iterator[Loss]:
    before = document.committed
    gone = [(part, item) for part in _NOUNS for item in _gone(part, before, edited)]
    if not gone:
        return
    rules = ruleset(before.ruleset)
    was, now = Survey(before, rules), Survey(_with_other_variants(edited, document.editing), rules)
    # Most deletions are of units that nothing names, and there may be thousands of them.
    text = edited.model_dump_json(exclude_defaults=True, exclude={"map"})
    text += now.scenario.map.model_dump_json(exclude_defaults=True) * any(p != "unit" for p, _ in gone)
    for part, item in gone:
        users: list[Item] = []
        if part == "variant":
            users = was.uses("variant", item.id)
        elif f'"{item.id}"' in text and not (part == "unit_type" and item.id in rules.catalogue):
            users = now.uses(part, item.id)  # type: ignore[arg-type]
        if part == "side":
            forces = [each for each in before.groups if each.side == item.id and (each.units or each.budgets)]
            users += (
                Item("group", each.id, f"{was.group_name(each)}, which goes too", each) for each in forces
            )
        if users:
            yield Loss(f"the {_NOUNS[part]} “{was.type_name(item) if part == 'unit' else item.name}”", users)


def _gone(part: str, before: Scenario, after: Scenario) -> list[Any]:
    path = {"unit": ("groups",), "parameter": ("parameters",)}.get(part) or collection(part)
    old, new = value_at(before, path), value_at(after, path)
    if old is new:
        return []
    if part == "unit":
        old, new = ([unit for _, unit in each.units()] for each in (before, after))
    kept = {item.id for item in new}
    return [item for item in old if item.id not in kept]


def _with_other_variants(scenario: Scenario, editing: tuple[str, ...]) -> Scenario:
    """Only those that could still be applied on top of the set-up being edited."""
    others = []
    for variant in scenario.variants if editing else ():
        try:
            resolve(scenario, [*(each for each in editing if find(scenario.variants, each)), variant.id])
        except InputError:
            continue
        if variant.id not in editing:
            others.append(variant.changed(needs=tuple(need for need in variant.needs if need not in editing)))
    return scenario.changed(variants=tuple(others)) if editing else scenario


class InUseDialog(QDialog):
    def __init__(self, parent: QWidget, found: list[Loss]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Delete something in use?")
        self.destination: Where | None = None
        self._users = list({each.name: each for loss in found for each in loss.users}.values())
        names = listed([loss.name for loss in found])
        self.question = label(
            f"{names[0].upper()}{names[1:]} {'are' if found[1:] else 'is'} used by:", wrap=True
        )
        self.users = QListWidget()
        self.users.setAccessibleName("Where it is used")
        self.users.setToolTip("These would be left pointing at nothing. Double-click one to go to it")
        self.users.setWordWrap(True)
        self.users.addItems([each.name for each in self._users])
        self.users.setCurrentRow(0)
        self.users.itemDoubleClicked.connect(self._go)
        buttons = QDialogButtonBox()
        go = buttons.addButton("&Go there", QDialogButtonBox.ButtonRole.ActionRole)
        go.setToolTip("Delete nothing, and edit the part that is chosen above")
        go.clicked.connect(self._go)
        delete = buttons.addButton("&Delete anyway", QDialogButtonBox.ButtonRole.DestructiveRole)
        delete.clicked.connect(self.accept)
        cancel = buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self.question)
        layout.addWidget(self.users)
        advice = "If you delete it anyway, the Problems panel lists what is left to mend. You can undo it."
        layout.addWidget(label(advice, "muted", wrap=True))
        layout.addWidget(buttons)
        cancel.setDefault(True)
        self.resize(460, 280)

    def _go(self) -> None:
        item = self._users[self.users.currentRow()]
        self.destination = Where(part=item.part, id=item.id)
        self.reject()
