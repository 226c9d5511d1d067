"""Each preset is played out on a tiny board."""

import pytest

from hexwright.edits import victory as edits
from hexwright.model.expressions import Selector
from hexwright.model.victory import Score
from hexwright.model.zones import Edge, Hexes
from hexwright.rulesets.ogre import sequence
from hexwright.rulesets.ogre.actions import EndPhase
from hexwright.rulesets.ogre.play import Play
from tests.rules.table import Loaded, Table, scenario

START = scenario(["gev 0101", "gev 0201"], ["howitzer 0912", "light_tank 0712"])
RED, GUN = Selector(side="red"), Selector(unit="blue1")


def played(written, lost=(), escaped=()):
    """Everyone then passes until the game is over."""
    t = Table(written)
    play = Play(t.state, Loaded())
    for origin in lost:
        play.remove(t[origin], "destroyed")
    for origin in escaped:
        t.do(t.leave(origin, "", written.exits[0].id))
    sequence.judge(play)
    while t.state.result is None:
        t.do(EndPhase())
    return t.state.result


def outcome(*args, **kwargs):
    result = played(*args, **kwargs)
    return result.winner, result.turns


def test_destroy():
    written = edits.otherwise(edits.destroy(START, "red", GUN, 3), "blue")
    assert outcome(written, lost=["blue1"]) == ("red", 1)
    assert outcome(written, lost=["blue2"]) == ("blue", 3)


def test_escape():
    written = edits.otherwise(edits.escape(START, "red", RED, 2, Edge(edge="north"), 2), "blue")
    assert outcome(written, escaped=["red1", "red2"]) == ("red", 1)
    assert outcome(written, escaped=["red1"]) == ("blue", 2)
    assert outcome(written, lost=["blue1", "blue2"], escaped=["red1", "red2"]) == ("red", 1)


@pytest.mark.parametrize(("hexes", "winner"), [(1, "red"), (2, None)])
def test_hold(hexes, winner):
    zone = Hexes(hexes=("main:0101", "main:0505"))
    assert outcome(edits.hold(START, "red", zone, hexes, 2)) == (winner, 2)


def test_survive():
    written = edits.otherwise(edits.survive(START, "blue", GUN, 1, 2), "red")
    assert outcome(written, lost=["blue2"]) == ("blue", 2)
    assert outcome(written, lost=["blue1"]) == ("red", 1)


def test_points_for_holding_add_up_turn_by_turn_to_a_lead():
    paid = edits.holding_pays(START, ["red", "blue"], Edge(edge="north"), 5, "Ridge")
    assert outcome(edits.lead_by(paid, 30, 3)) == ("red", 3)
    assert outcome(edits.lead_by(paid, 31, 3)) == (None, 3)


def test_points_by_count():
    each = Score(id="kills", side="red", units=Selector(side="blue", state="destroyed"), points=5)
    written = START.changed(victory=START.victory.changed(scoring=(edits.by_count(each, 5),), last_turn=1))
    kills = [[], ["blue1"], ["blue1", "blue2"]]
    assert [played(written, lost=lost).points["red"] for lost in kills] == [0, 5, 10]


def test_replacing_the_levels_takes_their_ends_too():
    written = edits.survive(edits.destroy(START, "red", GUN), "red", RED, 1, 5)
    assert len(written.victory.ends) == 2
    assert edits.without_levels(written).victory == START.victory.changed(last_turn=5)
