"""A record sheet's height follows its width, which a scroll bar takes from."""

from hexwright import api
from hexwright.engine.match import Match
from hexwright.rulesets import ruleset
from hexwright.widgets.play.orders import scrolling
from hexwright.widgets.play.sheets import Sheets


def test_a_scroll_bar_does_not_change_the_height_that_called_for_it(qtbot):
    rules = ruleset("shellshock")
    match, sheets = Match(rules, api.load("shellshock-duel"), 1), Sheets()
    sheets.present(rules.presenter(match.game).screen(match.view(None), False).sheets[:1])
    qtbot.addWidget(area := scrolling(sheets))
    area.show()
    heights = {}
    for room in (100, 2000):
        area.resize(310, room)
        qtbot.wait(1)
        heights[area.verticalScrollBar().isVisible()] = sheets.minimumHeight()
    assert heights[True] == heights[False] > 100
