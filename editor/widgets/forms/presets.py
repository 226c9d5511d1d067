"""Small dialogs for the common ways to win. Each asks a few things, and is one step to undo."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, get_args

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QLayout,
    QLineEdit,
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
# For each count of bands: the grades of a win, greatest first, and the least lead of each band but the last.
_BANDS = {
    2: (("",), (1,)),
    3: (("",), (20, -19)),
    4: (("Decisive", "Marginal"), (30, 1, -29)),
    5: (("Decisive", "Marginal"), (40, 20, -19, -39)),
    6: (("Decisive", "", "Marginal"), (40, 20, 1, -19, -39)),
    7: (("Decisive", "", "Marginal"), (40, 20, 10, -9, -19, -39)),
}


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

    def zone(self) -> Callable[[Scenario], tuple[Scenario, z.Zone]]:
        """Hexes that are selected on the map become a named zone."""
        document, scenario = self.form.document, self.form.scenario
        selected = f"The {counted(len(document.hexes), 'hex', 'hexes')} selected on the map"
        choices: list[Choice] = [(_SELECTED, selected)] * bool(document.hexes)
        choices += [(z.Named(zone=zone.id), zone.name) for zone in scenario.zones]
        choices.append((None, "A new zone, to paint next"))
        choices += [
            None,
            *((z.OfTerrain(terrain=each.id), f"{each.name} hexes") for each in self.form.rules.terrains),
        ]
        box = self.drop_down("zone", "Where", choices)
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


def _destroy(ask: Preset) -> None:
    side = ask.side()
    targets, deadline = ask.units("Must destroy", side, own=False), ask.deadline()
    ask.writes_levels(lambda old: edits.destroy(old, side.value, targets(), deadline()), side)


def _escape(ask: Preset) -> None:
    side, count = ask.side(), ask.number("count", "How many", 1)
    ask.ask("Must get at least", count, "off the map")
    units = ask.units("Of", side, own=True)
    edges: list[Choice] = [(z.Edge(edge=edge), f"The {edge} edge") for edge in get_args(z.Compass)]
    exits = named_choices(each for each in ask.form.scenario.exits if not each.lost)
    way = ask.drop_down("way", "Exit", [*exits, *edges])
    ask.ask("By", way)
    deadline = ask.deadline()
    ask.writes_levels(
        lambda old: edits.escape(old, side.value, units(), int(count.number), way.value, deadline()), side
    )


def _hold(ask: Preset) -> None:
    side, count = ask.side(), ask.number("count", "How many hexes", 1)
    ask.ask("Must hold at least", count, "hexes")
    zone, turn = ask.zone(), ask.turn("At the end of turn")

    def write(old: Scenario) -> Scenario:
        scenario, where = zone(old)
        return edits.hold(scenario, side.value, where, int(count.number), int(turn.number))

    ask.writes_levels(write, side)


def _survive(ask: Preset) -> None:
    side, count = ask.side(nth=-1), ask.number("count", "How many", 1)
    ask.ask("Must keep at least", count, "alive")
    units, turn = ask.units("Of", side, own=True), ask.turn("To the end of turn")
    ask.writes_levels(
        lambda old: edits.survive(old, side.value, units(), int(count.number), int(turn.number)), side
    )


def _lead(ask: Preset) -> None:
    margin = ask.number("margin", "Lead in points", 20)
    ask.ask("A side wins if it leads by", margin, "points or more")
    deadline = ask.deadline()
    ask.writes_levels(lambda old: edits.lead_by(old, int(margin.number), deadline()), replacing=True)


def _bands(ask: Preset) -> None:
    side = ask.side("By the lead of")
    count = ask.drop_down("count", "Number of bands", [(n, f"{n} bands") for n in _BANDS], 5)
    ask.ask("In", count)
    sheet = QWidget()
    grid = QGridLayout(sheet)
    grid.setContentsMargins(0, 4, 0, 4)
    grid.setHorizontalSpacing(14)
    grid.addWidget(label("Lead of at least", "muted"), 0, 0)
    grid.addWidget(label("Result", "muted"), 0, 1)
    most, rest = max(_BANDS), label("Anything less")
    # Made in this order, so that Tab goes down the figures and then down the names.
    figures = [ask.number(f"least.{n}", f"Least lead for band {n + 1}", 0, -MOST) for n in range(most - 1)]
    names = [ask.form.named(QLineEdit(), ("preset", "name", n), f"Name of band {n + 1}") for n in range(most)]
    for index, figure in enumerate(figures, 1):
        grid.addWidget(figure, index, 0)
    for index, name in enumerate(names, 1):
        grid.addWidget(name, index, 1)
    ask.questions.addRow(sheet)
    winners: list[str | None] = []

    def rename() -> None:
        first, second = sorted(ask.sides, key=lambda each: each.id != side.value)
        grades = _BANDS[count.value][0]
        results: list[tuple[str | None, str]] = [
            (first.id, f"{each} {first.name} victory") for each in grades
        ]
        results += [(None, "No clear victor")] * (count.value % 2)
        results += [(second.id, f"{each} {second.name} victory") for each in reversed(grades)]
        winners[:] = [winner for winner, _ in results]
        for box, (_, name) in zip(names, results, strict=False):
            box.setText(name.strip())
        ask.follow()

    def lay_out() -> None:
        rename()
        for index, box in enumerate(figures):
            box.setVisible(index < count.value - 1)
        for index, line in enumerate(names):
            line.setVisible(index < count.value)
        grid.addWidget(rest, count.value, 0)
        for box, least in zip(figures, _BANDS[count.value][1], strict=False):
            box.setValue(least)

    def write(old: Scenario) -> Scenario:
        leasts = [int(box.number) for box in figures[: len(winners) - 1]]
        if any(higher <= lower for higher, lower in pairwise(leasts)):
            raise Refused("Each band must start lower than the one above it.")
        if not all(box.text().strip() for box in names[: len(winners)]):
            raise Refused("Each band needs a name.")
        lines = zip(names, winners, [*leasts, None], strict=False)
        rungs = [edits.Rung(box.text().strip(), winner, least) for box, winner, least in lines]
        return edits.point_bands(old, side.value, rungs)

    lay_out()
    side.activated.connect(rename)
    count.activated.connect(lay_out)
    for line in names:
        line.textEdited.connect(ask.follow)
    ask.writes_levels(write, replacing=True)
    figures[0].setFocus()
    figures[0].selectAll()


def _income(ask: Preset) -> None:
    everyone = tuple(side.id for side in ask.sides)
    choices: list[Choice] = [(everyone, "Each side"), *(((side.id,), side.name) for side in ask.sides)]
    sides, points = ask.drop_down("side", "Who scores", choices), ask.number("points", "Points", 1)
    ask.ask("Who scores", sides)
    ask.ask("Each turn", points, "for each hex held")
    zone = ask.zone()

    def write(old: Scenario) -> Scenario:
        scenario, where = zone(old)
        return edits.holding_pays(scenario, sides.value, where, int(points.number), "Points for holding")

    ask.writes(write)


# By name: its button, icon and title, and its questions.
_PRESETS: dict[str, tuple[str, str, str, Callable[[Preset], None]]] = {
    "destroy": ("Destroy", "target", "Win by destroying", _destroy),
    "escape": ("Escape", "exit-run", "Win by escaping", _escape),
    "hold": ("Hold", "flag-outline", "Win by holding ground", _hold),
    "survive": ("Survive", "shield-outline", "Win by surviving", _survive),
    "lead": ("Lead by", "scale-unbalanced", "Win by a lead in points", _lead),
    "bands": ("Point bands", "ladder", "Levels by bands of points", _bands),
    "income": (
        "Points each turn for holding",
        "flag-plus-outline",
        "Points each turn for holding hexes",
        _income,
    ),
}


def preset_button(form: Form, name: str) -> QWidget:
    text, picture, title, questions = _PRESETS[name]

    def run() -> None:
        dialog = Preset(button.window(), form, title)
        questions(dialog)
        dialog.run()

    button = form.button(("victory", "preset", name), f"{text}…", picture, run, title)
    sides = sum(not side.neutral for side in form.scenario.sides)
    if sides == 0 or (name == "bands" and sides != 2):
        form.named(button, ("victory", "preset", name), text, "It needs two sides that play.")
        button.setEnabled(False)
    return button
