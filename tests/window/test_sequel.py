"""Saving a position as a scenario, and editing how that scenario begins."""

import pytest

from hexwright.rulesets.ogre import OGRE
from hexwright.widgets.play.screen import PlayScreen
from hexwright.widgets.play.seating import Seating
from tests.play.table import Table, fight
from tests.window.user import choose, click, fill_in, press_button

pytestmark = pytest.mark.unpainted


def test_a_position_opens_in_a_new_tab_and_its_beginning_can_be_changed(user, qtbot, monkeypatch):
    monkeypatch.setattr(PlayScreen, "_speed", "Instant")
    screen = PlayScreen(fight("heavy_tank 0101", "gev 0408"), OGRE, Seating({}, 1))
    user.window.sit(screen)
    t = Table(qtbot, screen, ())
    t.do("e", "0408", "0406")

    def name_it(dialog):
        assert dialog.name.text() == "Fight, from turn 1"
        fill_in(dialog.name, "What if")
        press_button(dialog, "Open in the editor")

    with user.answering(name_it):
        t.ctrl("t")
    with user.answering(lambda dialog: press_button(dialog, "Abandon")):
        t.do("leave")
    assert user.scenario.title == "What if" and not user.document.history.isClean()
    assert [unit.at.cell.label() for _, unit in user.scenario.units()] == ["0101", "0406"]
    assert (user.scenario.resumption.side, user.scenario.resumption.phase) == ("blue", "move")

    user.outline("Order of set-up")
    choose(user.field("resumption.phase"), "Fire")
    click(user.field("resumption.forget"))
    assert (user.scenario.resumption.phase, user.scenario.resumption.states) == ("fire", {})
    choose(user.field("resumption.side"), "Nobody yet: the usual start")
    assert user.scenario.resumption is None
