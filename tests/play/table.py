"""Tiny scenarios, and a short way to click on a play-test and read what it shows."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from hexwright.engine.places import place_of
from hexwright.model.scenario import Scenario
from tests.maps.sketch import sketch
from tests.play import driver

ENTER, ESC = Qt.Key.Key_Return, Qt.Key.Key_Escape
SOUTH = {"kind": "edge", "edge": "south"}


def group(side, *units, **fields):
    """Each unit is "type", "type hex" or "type hex squads"."""
    listed = []
    for number, text in enumerate(units):
        kind, at, count = (*text.split(), None, None)[:3]
        listed.append(
            {"id": f"{side}-{number}", "type": kind, "at": at and f"main:{at}", "count": int(count or 1)}
        )
    return {"id": side, "name": f"{side.title()} force", "side": side, "units": listed, **fields}


def laid(kind, *labels):
    """The links of a road or a railroad through these hexes."""
    return {f"{a}-{b}": [kind] for a, b in pairwise(labels)}


def fight(red, blue, rows=("....",) * 8, links=None, hexsides=None, **fields):
    """Red moves first, and wins by destroying Blue. A side is a group, or its units with commas between."""
    groups = [
        group(side, *force.split(", ")) if isinstance(force, str) else force
        for side, force in (("red", red), ("blue", blue))
    ]
    wiped = {"kind": "units", "quantifier": "all", "units": {"side": "blue"}, "state": "destroyed"}
    return Scenario.model_validate(
        {
            "title": "Fight",
            "ruleset": "ogre",
            "sides": [
                {"id": "red", "name": "Red", "colour": "#aa0000"},
                {"id": "blue", "name": "Blue", "colour": "#0000aa"},
            ],
            "groups": groups,
            "victory": {"levels": [{"id": "rout", "name": "Rout", "winner": "red", "when": wiped}]},
            "map": sketch(*rows, links=links or {}, hexsides=hexsides or {}),
            **fields,
        }
    )


class _Loaded:
    def __init__(self, rolls):
        self._rolls = list(rolls)

    def roll(self, faces=6):
        return self._rolls.pop(0)


class Table:
    def __init__(self, qtbot, screen, dice):
        self.qtbot, self.screen = qtbot, screen
        if dice:
            screen.match.dice = _Loaded(dice)

    def do(self, *steps):
        """A step is a key, a hex's label, or a button's id."""
        for step in steps:
            if not isinstance(step, str) or len(step) == 1:
                driver.press(self.qtbot, self.screen, step)
            elif step.isdigit():
                driver.click_hex(self.qtbot, self.screen, step)
            else:
                driver.click_button(self.qtbot, self.screen, step)

    def shift(self, *steps):
        """The same, with Shift held."""
        for step in steps:
            if not isinstance(step, str) or len(step) == 1:
                driver.press(self.qtbot, self.screen, step, driver.SHIFT)
            elif step.isdigit():
                driver.click_hex(self.qtbot, self.screen, step, held=driver.SHIFT)
            else:
                driver.click_button(self.qtbot, self.screen, step, driver.SHIFT)

    def ctrl(self, key):
        driver.press(self.qtbot, self.screen, key, driver.CTRL)

    def drag(self, start, end):
        driver.drag(self.qtbot, self.screen, start, end)

    def hover(self, label):
        """The lines of words that appear by the pointer."""
        driver.hover_hex(self.qtbot, self.screen, label)
        return self.screen.marks.pointed.split("\n")

    def where(self, test=lambda token: True):
        label = self.screen.view.hexmap.frame.label
        return sorted(label(token.at) for token in self.screen.view.tokens if test(token))

    @property
    def selected(self):
        return self.where(lambda token: token.selected)

    def perform(self, *actions):
        for action in actions:
            done = len(self.screen.match.actions)
            driver.perform(self.qtbot, self.screen, action)
            assert self.screen.match.actions[done : done + 1] == [action], self.refusal

    def at(self, label):
        return place_of(driver.hex_named(self.screen, label))

    def markers(self, label):
        return [token.counter.marker for token in self.tokens(label)]

    def damage(self, label):
        return self.screen.view.hexmap.damage.get(driver.hex_named(self.screen, label))

    def wait(self):
        driver.wait_for_person(self.qtbot, self.screen)

    def button(self, name):
        return driver.find_button(self.screen, name)

    def marked(self, kind):
        label = self.screen.view.hexmap.frame.label
        return sorted(label(at) for at, each in self.screen.marks.highlights.items() if each == kind)

    def tokens(self, label):
        return self.screen.view.tokens.stack(driver.hex_named(self.screen, label))

    def titles(self, label):
        return [token.counter.title for token in self.tokens(label)]

    def squads(self, label):
        return [token.counter.count for token in self.tokens(label)]

    def sheet(self):
        return {row.name: row.left for row in self.screen.records.sheets.sheets[0].rows}

    def words(self, widget):
        """The text that a widget shows."""
        self.qtbot.wait(1)
        return [each.text() for each in widget.findChildren(QLabel) if each.isVisible() and each.text()]

    @property
    def heading(self):
        return self.screen.orders.banner.accessibleName()

    @property
    def prompt(self):
        return self.screen.orders.prompt.text()

    @property
    def refusal(self):
        return self.screen.orders.refusal.text()

    @property
    def log(self):
        return self.screen.records.log.toPlainText()

    @property
    def odds(self):
        """The column, then each outcome and its chance."""
        shown = self.words(self.screen.orders.odds)
        return shown[:1] + shown[2:]

    @property
    def gauges(self):
        shown = self.words(self.screen.orders.gauges)
        return dict(zip(shown[::2], shown[1::2], strict=True))
