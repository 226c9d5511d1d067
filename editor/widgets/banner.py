"""The strip over the map that says which set-up is being edited."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from ..model.base import find
from ..model.errors import InputError
from ..model.scenario import Scenario
from ..model.variants import resolve, setups
from .document import Document
from .forms.controls import Choice, DropDown, offers
from .labels import ElidedLabel, label, tooltip, warn

BASE = "Base scenario"
# The same in both themes, so that it cannot be overlooked in either.
_STYLE = """
QFrame#banner[editing="true"] { background: #ffd975; border-bottom: 1px solid #b98a12; }
QFrame#banner[editing="true"] QLabel { color: #2b2205; }
"""


def setup_name(scenario: Scenario, ids: Sequence[str]) -> str:
    return " + ".join(each.name or "Unnamed" for each in scenario.variants if each.id in ids) or BASE


def edit_setup(parent: QWidget | None, document: Document, ids: Iterable[str]) -> None:
    try:
        document.edit_variants(ids)
    except InputError as error:
        warn(parent, "Cannot edit that set-up", str(error))


def _choices(scenario: Scenario, editing: Sequence[str]) -> list[Choice]:
    """Every set-up; then each optional rule, added to the present one."""
    found = [tuple(setup) for setup in setups(scenario)]
    main = [each.id for each in scenario.variants if each.id in editing and not each.extra]
    extras = []
    for variant in (each for each in scenario.variants if each.extra):
        for ids in ((*main, variant.id), (variant.id,)):
            try:
                extras.append(tuple(each.id for each in resolve(scenario, ids)))
                break
            except InputError:
                continue
    listed: list[Choice] = [(ids, setup_name(scenario, ids)) for ids in found]
    if extras:
        listed += [None, *((ids, setup_name(scenario, ids)) for ids in extras)]
    return listed


class Banner(QFrame):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setObjectName("banner")
        self.setStyleSheet(_STYLE)
        self._document = document
        self._shown: object = None
        self.setups = DropDown()
        self.setups.setAccessibleName("The set-up being edited")
        self.setups.setToolTip(tooltip("Show and edit the scenario with some of its variants"))
        self.setups.activated.connect(lambda: self._edit(self.setups.value))
        self.back = QPushButton("Back to the base")
        self.back.setToolTip(tooltip("Stop editing variants. Your changes stay in them."))
        self.back.clicked.connect(lambda: self._edit(()))
        self.says = ElidedLabel()
        self.target = DropDown()
        self.target.setAccessibleName("The variant that takes your changes")
        self.target.activated.connect(lambda: self._edit((*document.editing, self.target.value)))
        self._into = label("Changes go into")
        line = QHBoxLayout()
        line.addWidget(label("Editing", "heading"))
        line.addWidget(self.setups, 4)
        line.addWidget(self.says, 5)
        line.addWidget(self._into)
        line.addWidget(self.target, 3)
        line.addWidget(self.back)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(9, 3, 6, 3)
        layout.addLayout(line)
        document.changed.connect(self._follow)
        self._follow()

    def _edit(self, ids: Sequence[str]) -> None:
        edit_setup(self, self._document, ids)
        self._shown = None
        self._follow()

    def _follow(self) -> None:
        base, editing = self._document.base, self._document.editing
        shown = editing, [(each.id, each.name, each.family, each.needs, each.extra) for each in base.variants]
        if shown == self._shown:
            return
        self._shown = shown
        chosen = [each for each in base.variants if each.id in editing]
        now, choices = tuple(each.id for each in chosen), _choices(base, editing)
        self.setups.fill(choices if offers(choices, now) else [*choices, (now, setup_name(base, now))], now)
        target = find(chosen, editing[-1]) if editing else None
        self.target.fill([(each.id, each.name) for each in chosen], target.id if target else None)
        self.says.setText(
            "Changes go into this variant only." if target else "Changes apply to every set-up."
        )
        self.says.setVisible(len(chosen) < 2)
        self._into.setVisible(len(chosen) > 1)
        self.target.setVisible(len(chosen) > 1)
        self.back.setVisible(bool(editing))
        self.setProperty("editing", bool(editing))
        self.setStyleSheet(_STYLE)
        self.setHidden(not base.variants)
