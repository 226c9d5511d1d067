"""Animation, pausing, and taking back."""

import pytest

from hexwright.widgets.mapview.shapes import point_of
from hexwright.widgets.mapview.tokens import TokenItem
from tests.play import driver
from tests.play.table import ENTER, fight

LANE = (".",) * 14


class Clock:
    """Stands still until it is moved on."""

    def __init__(self, table):
        self.now, self._animator = 0.0, table.screen.animator
        driver.set_speed(table.qtbot, table.screen, "Normal")
        self._animator.clock = lambda: self.now

    def run(self, seconds):
        self.now += seconds
        self._animator.draw()


def drawn_at(table, token):
    return table.screen.view.tokens.item(token).sceneBoundingRect().center().y()


def level(table, label):
    return pytest.approx(point_of(driver.hex_named(table.screen, label)).y())


def counters(table):
    return sorted(
        each.token.counter.title for each in table.screen.view.scene().items() if isinstance(each, TokenItem)
    )


def test_a_counter_slides_and_the_next_click_does_not_wait_for_it(sit):
    table = sit(fight("gev 0101, heavy_tank 0108", "howitzer 0114", LANE))
    clock = Clock(table)
    table.do("0101", "0103")
    assert drawn_at(table, "1") == level(table, "0101")
    clock.run(0.11)
    assert drawn_at(table, "1") == level(table, "0102")
    table.do("0103", "0105")
    assert table.titles("0105") == ["GEV"] and drawn_at(table, "1") == level(table, "0102")
    clock.run(9)
    assert drawn_at(table, "1") == level(table, "0105") and not table.screen.animator.running


def test_a_destroyed_counter_stays_until_the_shot_has_landed(sit):
    table = sit(fight("heavy_tank 0101", "gev 0103, howitzer 0114", LANE), dice=[6])
    clock = Clock(table)
    table.do("e", ENTER)
    clock.run(0.1)
    assert table.titles("0103") == [] and "GEV" in counters(table)
    clock.run(9)
    assert "GEV" not in counters(table)


def test_instant_speed_has_no_animation(sit):
    table = sit(fight("gev 0101", "howitzer 0114", LANE))
    table.do("0103")
    assert drawn_at(table, "1") == level(table, "0103") and not table.screen.animator.running


def test_missiles_and_rams_have_motions_of_their_own(sit):
    table = sit(fight("ogre_mk3 0101", "gev 0102, howitzer 0107", LANE), dice=[6, 6])
    table.do("0102", "e", ENTER)
    match = table.screen.match
    kinds = [each.kind for each in table.screen.conductor.presenter.motions(match.state, match.events)]
    assert kinds == ["move", "ram", "loss", "missile", "hit", "loss"]


def test_bots_are_paused_and_stepped_by_keys(sit, qtbot):
    table = sit(
        fight("heavy_tank 0101, heavy_tank 0102", "heavy_tank 0114, heavy_tank 0113", LANE),
        {"blue": "standard"},
    )
    match = table.screen.match
    table.do(",", "e")
    qtbot.wait(60)
    done = len(match.actions)
    assert match.status.side == "blue" and "paused" in table.prompt and table.titles("0113") == ["HVY"]
    table.do(".")
    qtbot.waitUntil(lambda: len(match.actions) > done)
    table.do("pause")
    table.wait()
    assert match.status.turn == 2


def test_a_move_of_several_units_is_taken_back_as_one(sit):
    table = sit(fight("gev 0101, gev 0102", "howitzer 0114", LANE))
    table.ctrl("z")
    assert "no move" in table.refusal
    table.ctrl("a")
    table.do("0106")
    assert table.where() == ["0105", "0106", "0114"]
    table.ctrl("z")
    assert table.where() == ["0101", "0102", "0114"] and "moved" not in table.log
    assert "Turn 1: Red" in table.log and table.tokens("0101")[0].ready
