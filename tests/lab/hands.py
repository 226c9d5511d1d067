"""A scenario whose games take a moment, and a designer's hands on the lab."""

from PySide6.QtTest import QTest

from hexwright.widgets.document import Document
from tests.checks.skirmish import budget, hexes, level, skirmish, unit
from tests.window.user import LEFT, NONE, click, fill_in, settle


def lead_of(test, points):
    return {"kind": "compare", "left": {"kind": "lead", "side": "red"}, "test": test, "right": points}


def ridge(tanks=3, **fields):
    """Red buys its tanks, and has room for three. Blue has one."""
    levels = [
        level("red", lead_of(">", 90), "Rout"),
        level("red", lead_of(">", 0)),
        level("blue", lead_of("<", 0)),
    ]
    return skirmish(
        *("....",) * 4,
        red={
            "units": [],
            "zone": hexes("0101", "0201", "0301"),
            "budgets": [budget({"kind": "parameter", "parameter": "tanks"}, allow=["heavy_tank"])],
        },
        blue={"units": [unit("heavy_tank", "0104")]},
        parameters=[{"id": "tanks", "name": "Red tanks", "value": tanks, "lowest": 1, "highest": 4}],
        victory={"levels": levels, "last_turn": 2},
        **fields,
    )


def open_lab(user, scenario, path=None):
    user.window.edit(Document(scenario, path))
    # Its checker is a process, which these tests have no use for.
    user.window.validation.shut_down()
    settle()
    user.keys("F6")
    return user.window.lab


def finish(user, lab):
    user.qtbot.waitUntil(lambda: not lab.bench.is_running, timeout=60_000)
    settle()


def play(user, lab, games):
    fill_in(lab.choices.games, games)
    click(lab.run)
    finish(user, lab)
    return lab.bench.tally


def turn_to(lab, tab):
    bar = lab.tabs.tabBar()
    QTest.mouseClick(bar, LEFT, NONE, bar.tabRect(lab.tabs.indexOf(tab)).center())
    settle()


def click_spot(card, start):
    """The last part whose tooltip starts so."""
    spot = [each for each in card.drawing.spots if each.says.startswith(start)][-1]
    QTest.mouseClick(card, LEFT, NONE, card.place_of(spot).center().toPoint())
    settle()
    return spot
