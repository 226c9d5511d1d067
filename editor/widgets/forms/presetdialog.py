"""The dialog of a victory preset: its kinds of question, and its preview in words."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QVBoxLayout,
    QWidget,
)

from ...edits import victory as edits
from ...edits.items import add_zone
from ...engine.card import Words, sentence
from ...engine.survey import Survey
from ...model import zones as z
from ...model.base import find, put
from ...model.expressions import ALWAYS, Selector
from ...model.problems import counted
from ...model.scenario import Scenario
from ..labels import label
from .choices import named_choices
from .controls import Choice, DropDown, NumberBox
from .form import Form
from .layout import row
from .numbers import MOST
from .selectors import kind_choices, owner_choices

_SELECTED = object()
_LAST_TURN = 1000


class Refused(Exception):
    """The answers do not make sense yet; the message says why."""


class Preset(QDialog):
    """Its controls are named `preset.<name>`. It shows in words what the answers would write."""

    def __init__(self, parent: QWidget, form: Form, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.form = form
        self.sides = [side for side in form.scenario.sides if not side.neutral]
        self.questions = QFormLayout()
        self._write: Callable[[Scenario], Scenario] | None = None
        self._preview = label("", "muted", wrap=True)
        self._preview.setObjectName("preset.preview")
        self._preview.setMinimumWidth(self.fontMetrics().averageCharWidth() * 62)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._add = buttons.addButton("Add", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        layout.addLayout(self.questions)
        layout.addWidget(self._preview)
        layout.addStretch()
        layout.addWidget(buttons)
        self._add.setDefault(True)

    def drop_down(self, name: str, what: str, choices: Sequence[Choice], current: object = ...) -> DropDown:
        first = next(filter(None, choices))[0]
        box = self.form.named(DropDown(choices, first if current is ... else current), ("preset", name), what)
        box.activated.connect(self.follow)
        return box

    def number(self, name: str, what: str, value: int, lowest: int = 1, highest: int = MOST) -> NumberBox:
        box = self.form.named(NumberBox(value, lowest, highest), ("preset", name), what)
        box.valueChanged.connect(self.follow)
        return box

    def tick(self, name: str, what: str, on: bool) -> QCheckBox:
        box = self.form.named(QCheckBox(what), ("preset", name), what)
        box.setChecked(on)
        box.clicked.connect(self.follow)
        return box

    def ask(self, caption: str, *pieces: QWidget | str) -> None:
        self.questions.addRow(label(caption), row(*pieces))

    def side(self, caption: str = "Winner", nth: int = 0) -> DropDown:
        box = self.drop_down("side", caption, named_choices(self.sides), self.sides[nth].id)
        self.ask(caption, box)
        return box

    def units(self, caption: str, side: DropDown, own: bool) -> Callable[[], Selector]:
        """They start as all of the side's, or all of its first enemy's."""
        whose = self.drop_down("whose", "Whose units", owner_choices(self.form))
        kind = self.drop_down("kind", "Which type of unit", kind_choices(self.form))
        self.ask(caption, whose, kind)

        def follow_side() -> None:
            owner = next((each.id for each in self.sides if (each.id == side.value) == own), side.value)
            whose.fill(owner_choices(self.form), ("side", owner))
            self.follow()

        def chosen() -> Selector:
            fields: dict[str, Any] = dict([whose.value] if whose.value else [])
            kind.setEnabled("unit" not in fields)
            if kind.value and "unit" not in fields:
                fields[kind.value[0]] = (kind.value[1],)
            return Selector(**fields)

        follow_side()
        side.activated.connect(follow_side)
        return chosen

    def zone(self, side: DropDown | None = None) -> Callable[[Scenario], tuple[Scenario, z.Zone]]:
        """Hexes that are selected on the map become a named zone. A side's own ground is no objective."""
        document, scenario = self.form.document, self.form.scenario
        selected = f"The {counted(len(document.hexes), 'hex', 'hexes')} selected on the map"
        choices: list[Choice] = [(_SELECTED, selected)] * bool(document.hexes)
        choices += [(z.Named(zone=zone.id), zone.name) for zone in scenario.zones]
        choices.append((None, "A new zone, to paint next"))
        choices += [
            None,
            *((z.OfTerrain(terrain=each.id), f"{each.name} hexes") for each in self.form.rules.terrains),
        ]
        own = [group.zone for group in scenario.groups if side and group.side == side.value]
        first = next(each[0] for each in choices if each and (each[0] is None or each[0] not in own))
        box = self.drop_down("zone", "Where", choices, first)
        self.ask("In", box)

        def chosen(scenario: Scenario) -> tuple[Scenario, z.Zone]:
            if box.value not in (None, _SELECTED):
                return scenario, box.value
            taken = any(zone.name == "Objective" for zone in scenario.zones)
            scenario, _ = add_zone(scenario, "" if taken else "Objective")
            hexes = sorted(document.hexes) if box.value is _SELECTED else []
            zone = scenario.zones[-1].changed(plus=tuple(map(document.hexmap.frame.spot, hexes)))
            return scenario.changed(zones=put(scenario.zones, zone)), z.Named(zone=zone.id)

        return chosen

    def turn(self, caption: str) -> NumberBox:
        box = self.number("turn", "Last turn", self._last_turn() or 10, 1, _LAST_TURN)
        self.ask(caption, box)
        return box

    def deadline(self) -> Callable[[], int | None]:
        timed = self.tick("timed", "The game ends after turn", False)
        turn = self.number("turn", "Last turn", self._last_turn() or 10, 1, _LAST_TURN)
        turn.valueChanged.connect(lambda: None if timed.isChecked() else timed.click())
        self.ask("Deadline", timed, turn)
        return lambda: int(turn.number) if timed.isChecked() else None

    def _last_turn(self) -> int | None:
        last = self.form.scenario.victory.last_turn
        return last if isinstance(last, int) else None

    def writes(self, write: Callable[[Scenario], Scenario]) -> None:
        self._write = write
        self.follow()

    def writes_levels(
        self, write: Callable[[Scenario], Scenario], side: DropDown | None = None, replacing: bool = False
    ) -> None:
        """With a side, it also asks whether its enemy wins otherwise."""
        levels = self.form.scenario.victory.levels
        rest = replace = None
        if side is not None and len(self.sides) == 2:
            rest = self.tick("otherwise", "Otherwise the other side wins", not levels)
            self.ask("", rest)
        if levels:
            replace = self.tick(
                "replace", f"Replace the {counted(len(levels), 'level')} already there", replacing
            )
            self.ask("", replace)

        def whole(scenario: Scenario) -> Scenario:
            scenario = write(edits.without_levels(scenario) if replace and replace.isChecked() else scenario)
            if side is not None and rest and rest.isChecked():
                scenario = edits.otherwise(
                    scenario, next(each.id for each in self.sides if each.id != side.value)
                )
            return scenario

        self.writes(whole)

    def follow(self) -> None:
        if self._write is None:
            return
        try:
            text, sound = self._described(self._write(self.form.scenario)), True
        except Refused as refusal:
            text, sound = str(refusal), False
        self._preview.setText(text)
        self._preview.setProperty("role", "muted" if sound else "error")
        self._preview.style().polish(self._preview)
        self._add.setEnabled(sound)

    def _described(self, after: Scenario) -> str:
        before, words = self.form.scenario, Words(Survey(after, self.form.rules))
        lines = [
            f"{level.name} {'otherwise' if level.when == ALWAYS else f'if {words.condition(level.when)}'}"
            for level in after.victory.levels
            if level not in before.victory.levels
        ]
        lines += [words.trigger(each) for each in after.triggers if each not in before.triggers]
        if after.victory.standard_points and not before.victory.standard_points:
            lines.append("Standard points for enemy losses are switched on")
        return "\n".join(map(sentence, lines))

    def run(self) -> None:
        form, before = self.form, self.form.scenario
        accepted = self.exec()
        after = self._write(before) if accepted and self._write else before
        title = self.windowTitle()
        self.deleteLater()
        form.document.commit(f"Add “{title}”", after)
        for zone in after.zones:
            if not zone.plus and not find(before.zones, zone.id):
                form.toolbox.use("zones", zone.id)
