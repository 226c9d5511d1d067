"""Scoring the map, held hexes and markers, and the other ways in which a game ends."""

import pytest

from hexwright.model.expressions import Selector, Total
from hexwright.model.victory import Score
from hexwright.rulesets.ogre.actions import Agree, Carry, Combine, Drop, OfferEnd, Pass, TimeOut
from hexwright.rulesets.ogre.play import Play
from tests.rules.table import Loaded, Table, down, scenario, table, way
from tests.rules.test_triggers import end_turn, hexes, points

NORTH = {"id": "out", "name": "Out", "zone": {"kind": "edge", "edge": "north"}}
CASE = {"id": "case", "name": "Case", "at": "main:0102", "carriers": {"classes": ["infantry"]}}


def scoring(*rules):
    return {"scoring": [{"id": f"s{n}", "side": "red", **rule} for n, rule in enumerate(rules)]}


def per(what, worth, **fields):
    return {"per": {"kind": "features", "what": what, **fields}, "points": worth}


def scar(played, label, damage, across=None):
    Play(played.state, Loaded()).scar(played.place(label), damage, "13.01", across and played.place(across))


def value(played, **number):
    compiled = Score(id="s", side="red", points=number).points
    return played.game.setting.referee.questions.number(compiled)(played.state, played.state.turn)


def test_raids_prices_go_by_final_state_and_damage_at_set_up_scores_nothing():
    raid = scoring(
        per("town", 3, state="damaged"),
        per("town", 8),
        per("river_bridge", 8),
        per("stream_bridge", 4),
        per("rail", 2),
    )
    played = table(
        ["gev 0301"],
        ["gev 0305"],
        (".#.", "~#.", ".#.", "...", "..."),
        board={"links": way("rail", *down(1, 5)), "hexsides": {"0104-0105": "stream"}},
        edits={"damage": {"0202": "rubble", "0203": "damaged"}},
        victory=raid,
    )
    seen = [points(played)["red"]]
    for harm in (
        ("0201", "damaged"),
        ("0201", "rubble"),
        ("0202", "crater"),
        ("0102", "bridge_out"),
        ("0101", "cut"),
        ("0104", "bridge_out", "0105"),
    ):
        scar(played, *harm)
        seen.append(points(played)["red"])
    assert seen == [0, 3, 8, 8, 16, 18, 22]
    assert [value(played, kind="features", what=what, state="intact") for what in ("town", "rail")] == [0, 3]


def test_a_penalty_falls_only_on_the_side_that_did_the_damage_and_goes_by_its_turn():
    by_turn = {"kind": "steps", "of": {"kind": "turn"}, "steps": [{"up_to": 1, "value": -12}], "beyond": -1}
    played = table(
        ["heavy_tank 0301"],
        ["heavy_tank 0303"],
        ("#..",) * 3,
        victory=scoring(per("town", by_turn, by="red")),
    )
    scar(played, "0101", "rubble")
    scar(played.until("blue"), "0102", "rubble")
    scar(played.until("red"), "0103", "rubble")
    assert points(played)["red"] == -13


def test_a_lasting_hold_survives_leaving_until_an_enemy_comes():
    hill = {"kind": "held", "side": "red", "zone": hexes("0102")}
    rules = scoring({"per": hill, "points": 1}, {"per": {**hill, "lasting": True}, "points": 10})
    played = table(["heavy_tank 0102"], ["heavy_tank 0104"], victory=rules)
    assert points(played)["red"] == 11
    played.do(played.move("red1", "0101"))
    assert points(played)["red"] == 10
    played.until("blue").do(played.move("blue1", "0103 0102"))
    played.until("blue").do(played.move("blue1", "0103"))
    assert points(played)["red"] == 0


def test_a_marker_is_held_picked_up_and_carried_off_the_map():
    rules = scoring(
        *(
            {"per": {"kind": "markers", "side": "red", "state": state}, "points": worth}
            for state, worth in (("held", 1), ("carried", 10), ("escaped", 100))
        )
    )
    played = table(["infantry 0101", "gev 0909"], ["gev 0901"], markers=[CASE], exits=[NORTH], victory=rules)
    carry = Carry(played["red1"].id, "case")
    played.refuses(carry, "scenario")
    played.do(played.move("red1", "0102"))
    played.end()
    assert points(played)["red"] == 1
    played.refuses(carry, "scenario")
    played.until("red").do(carry)
    assert points(played)["red"] == 11
    played.do(played.leave("red1", "0101"))
    assert points(played)["red"] == 101


def test_only_its_carriers_may_lift_a_marker_and_it_falls_where_one_is_lost():
    played = table(
        ["infantry 0102", "infantry 0102", "gev 0102"],
        ["howitzer 0105"],
        markers=[CASE],
        options={"stacking": 5},
    )
    played.refuses(Carry(played["red3"].id, "case"), "scenario")
    played.do(Carry(played["red2"].id, "case"))
    played.refuses(Drop(played["red1"].id, "case"), "scenario")
    played.do(Combine(played["red1"].id, played["red2"].id))
    played.do(played.move("red1", "0103"))
    Play(played.state, Loaded()).destroy(played["red1"], "blue", "7.11")
    assert played.state.ledger.flags["case"][:3] == (played.place("0103"), None, None)


def test_the_track_is_open_until_cut_and_a_train_is_stranded_between_two_cuts():
    rails = {"links": way("rail", *down(0, 10))}
    south = {"id": "south", "name": "South", "zone": {"kind": "edge", "edge": "south"}}
    open_ = {"when": {"kind": "track", "exit": "south"}, "points": 1}
    front = {"units": {"classes": ["train_front"], "state": "stranded"}, "points": 10}
    played = table(
        ["train 0105", "train 0104"],
        ["gev 0309"],
        ("...",) * 9,
        board=rails,
        exits=[south],
        victory=scoring(open_, front),
    )
    seen = [points(played)["red"]]
    for label in ("0108", "0101"):
        scar(played, label, "cut")
        seen.append(points(played)["red"])
    assert seen == [1, 0, 10]
    assert played["red2"].classes[-1] == "train_rear"


@pytest.mark.parametrize(
    ("selector", "count"),
    [
        ({"smallest": 6}, 1),
        ({"side": "red", "largest": 1}, 3),
        ({"side": "red", "unless": [{"classes": ["ogre"]}, {"types": ["gev"]}]}, 3),
        ({"by": "red"}, 1),
        ({"by": "blue"}, 0),
    ],
)
def test_selectors(selector, count):
    played = table(["ogre_mk3 0101", "infantry 0301 3", "gev 0501"], ["infantry 0102 2"])
    played.do(played.move("red1", "0102"))
    assert value(played, **Total(units=Selector(**selector)).model_dump()) == count


@pytest.mark.parametrize(
    ("by", "answer"), [("sum", 12), ("difference", 2), ("product", 42), ("least", 2), ("greatest", 7)]
)
def test_arithmetic(by, answer):
    assert value(table(["gev 0101"], ["gev 0909"]), kind="arithmetic", by=by, terms=[7, 3, 2]) == answer


def test_the_ceasefire_may_be_honored_after_three_whole_turns_without_combat():
    played = table(["heavy_tank 0101"], ["heavy_tank 0103"], victory={"consent": 3})
    played.end()
    played.do(played.attack("red1", "blue1"), 1)
    for _ in range(4):
        played.refuses(OfferEnd(), "scenario")
        played.until("red")
    assert (played.state.turn, value(played, kind="quiet_turns")) == (5, 3)
    played.do(OfferEnd())
    assert played.state.side == "blue"
    played.do(Pass())
    played.refuses(OfferEnd(), "scenario")
    end_turn(played)
    played.do(OfferEnd())
    played.do(Agree())
    assert (played.state.result.finished, played.state.result.level) == (True, "Draw")


def test_a_side_whose_clock_runs_out_loses():
    base = scenario(["gev 0101"], ["gev 0909"])
    played = Table(base.changed(sides=(base.sides[0].changed(clock=60), base.sides[1])))
    played.refuses(TimeOut("blue"), "scenario")
    played.do(TimeOut("red"))
    assert (played.state.result.winner, played.state.result.level) == ("blue", "Win on time")


def test_the_last_side_plays_on_until_it_has_left():
    escaped = scoring({"units": {"state": "escaped"}, "points": 8}) | {"plays_on": True}
    played = table(["heavy_tank 0101"], ["truck 0102"], exits=[NORTH], victory=escaped)
    played.end()
    played.do(played.attack("red1", "blue1"), 6)
    assert played.state.result is None
    played.until("red").do(played.leave("red1", ""))
    assert played.state.result.points["red"] == 8
