"""Reinforcements, scheduled and rolled for; neutral sides; and a side that plays on alone."""

import pytest

from hexwright.engine.match import Match
from hexwright.model.scenario import Scenario
from hexwright.rulesets.ogre import OGRE, arrivals, entry, movement
from hexwright.rulesets.ogre import actions as a
from hexwright.rulesets.ogre.setting import Setting
from tests.rules.table import Table, down, scenario, table, way
from tests.rules.test_staging import budget, group, hexes

NORTH = {"kind": "edge", "edge": "north"}


def coming(units=("heavy_tank",), zone=NORTH, blue=("gev 0912",), **arrival):
    return table(["admin 0112"], blue, groups=[group(units=units, zone=zone, arrival=arrival)])


def test_a_secret_turn_is_chosen_at_set_up_and_shown_when_it_comes():
    t = coming(turn=2, latest=4)
    assert "has yet to be chosen" in t.refuses(a.EndPhase(), "scenario")
    assert "from 2 to 4" in t.refuses(a.Schedule("force", 5), "scenario")
    events = t.do(a.Schedule("force", 3))
    assert [t.game.shown(t.state, side, events)[0].arrival for side in ("red", "blue")] == [3, None]
    t.until("red").until("red")
    assert "until turn 3" in t.refuses(t.move("force1", "0501"), "5.01")
    assert (t.state.turn, t.game.view(t.state, "blue").schedule) == (2, {})
    t.until("red")
    assert [(each.turn, each.arrival) for each in t.events if each.type == "disclose"] == [(3, 3)]
    assert t.game.view(t.state, "blue").schedule == {"force": 3}
    t.do(t.move("force1", "0501"))


def test_a_unit_that_may_not_wait_enters_on_the_first_turn_that_it_can():
    t = coming(zone=hexes("0501"), blue=["gev 0501"], may_wait=False)
    t.until("blue").do(t.move("blue1", "0502"))
    t.until("red")
    assert "may not wait" in t.refuses(a.EndPhase(), "scenario")
    t.do(t.move("force1", "0501"))
    t.end()


@pytest.mark.parametrize(
    ("blocked", "blue", "expected"),
    [
        ("nearest", ["gev 0501", "gev 0601"], ["0401", "0501", "0701"]),
        ("nearest", ["gev 0601"], ["0501"]),
        ("wait", ["gev 0501"], ["0501"]),
    ],
)
def test_a_blocked_unit_may_enter_at_the_nearest_free_edge_hex_to_either_side(blocked, blue, expected):
    t = coming(zone=hexes("0501"), blue=blue, blocked=blocked)
    assert sorted(map(t.state.ground.label, entry.entrances(t.state, t["force1"]))) == expected
    t.refuses(t.move("force1", "0301"), "5.01")
    if "0701" in expected:
        t.do(t.move("force1", "0701"))


def test_a_group_fires_but_does_not_move_before_its_turn():
    t = table(
        [], ["gev 0103"], groups=[group(units=[{"type": "heavy_tank", "at": "main:0101"}], moves_from=2)]
    )
    assert "until turn 2" in t.refuses(t.move("force1", "0102"), "scenario")
    t.end()
    t.do(t.attack("force1", "blue1"), 1)
    t.until("red").do(t.move("force1", "0102"))


def lots(*written):
    return [{"type": kind, "count": count} for kind, count in written]


def drafting(red=("admin 0912",), blue=("gev 0505",), fields=None, **changes):
    """Blue rolls, and red has just come to the end of its first turn."""
    draft = {
        "id": "help",
        "name": "Help",
        "side": "blue",
        "units": [
            {"up_to": 1, "units": lots(("heavy_tank", 1))},
            {"up_to": 2, "units": lots(("light_tank", 2))},
            {"up_to": 3},
            {"up_to": 5, "units": lots(("infantry", 4))},
        ],
        "entries": [{"up_to": 5, "zone": hexes("0101")}, {"up_to": 6, "zone": NORTH}],
        **changes,
    }
    return table(red, blue, tables=[draft], **(fields or {})).until("red", "fire")


def waiting(t):
    return [(unit.type, unit.count) for unit in t.state.waiting("blue")]


@pytest.mark.parametrize(
    ("rolls", "units"),
    [
        ((1, 1), [("heavy_tank", 1)]),
        ((2, 6), [("light_tank", 1)] * 2),
        ((3,), []),
        ((6, 1), [("infantry", 3), ("infantry", 1)]),
    ],
)
def test_a_table_rolls_for_what_comes_and_then_for_where(rolls, units):
    t = drafting()
    t.end(*rolls)
    assert waiting(t) == units
    assert all(t.game.setting.forces[unit.group].name == "Help" for unit in t.state.waiting("blue"))


def test_rolls_follow_their_cycle_from_the_first_turn_to_the_last():
    t = drafting(blue=["admin 0505"], first_turn=2, last_turn=5, rolls=[1, 2, 0], dice=2)
    for count in (0, 1, 2, 0, 1, 0):
        t.end(*(1, 2) * count)
        t.until("red", "fire")
    assert [each.turn for each in t.events if each.type == "reinforce"] == [2, 3, 3, 5]


def test_a_delayed_unit_keeps_its_rolled_hex():
    t = drafting()
    t.end(1, 1)
    tank = t.state.waiting("blue")[0]
    t.until("red", "fire").end(3)
    t.refuses(a.Move(tank.id, t.path("0201")), "5.01")
    t.do(a.Move(tank.id, t.path("0101")))


def test_the_units_of_one_roll_enter_together():
    t = drafting()
    t.end(2, 6)
    first, second = t.state.waiting("blue")
    t.do(a.Move(first.id, t.path("0701 0702")))
    assert "with the rest of its roll" in t.refuses(a.EndPhase(), "scenario")
    t.refuses(a.Move(second.id, t.path("0801")), "5.01")
    t.do(a.Move(second.id, t.path("0701")))
    t.end()


def test_a_declined_unit_is_neither_destroyed_nor_scored():
    lost = {"id": "lost", "side": "red", "units": {"group": "help", "state": "gone"}, "points": 5}
    t = drafting(fields={"victory": {"standard_points": True, "scoring": [lost]}})
    t.end(1, 1)
    t.refuses(a.Decline(t["blue1"].id), "scenario")
    t.do(a.Decline(t.state.waiting("blue")[0].id))
    assert (waiting(t), t.game.setting.referee.score(t.state)["red"]) == ([], 0)


def test_a_table_may_forbid_waiting_and_declining():
    t = drafting(may_wait=False)
    t.end(1, 1)
    (tank,) = arrivals.due(t.state)
    t.refuses(a.Decline(tank.id), "scenario")
    t.refuses(a.EndPhase(), "scenario")


@pytest.mark.parametrize(("damage", "farthest"), [({}, "0104"), ({"0101": "cut"}, "0103")])
def test_a_unit_enters_with_the_road_bonus_unless_the_road_is_cut(damage, farthest):
    board = {"links": way("road", "0100", *down(1, 6))}
    t = drafting(fields={"board": board, "edits": {"damage": damage}})
    t.end(1, 1)
    reach = map(t.state.ground.label, movement.moves(t.state, t.state.waiting("blue")[0]))
    assert max(label for label in reach if label.startswith("01")) == farthest


def test_a_unit_may_overrun_the_enemy_in_its_entry_hex():
    t = drafting(red=["gev 0101"], fields={"options": {"contact": "overrun"}})
    t.end()
    t.end(1, 1)
    t.do(a.Overrun((a.Approach(t.state.waiting("blue")[0].id, t.path("0101")),)))
    assert t.state.melee.at == t.place("0101")


def test_a_side_with_no_units_stays_in_the_game_until_its_last_roll():
    t = drafting(blue=[], last_turn=2)
    t.end(3)
    t.until("red", "fire").end(3)
    assert t.state.result.turns == 2


@pytest.mark.parametrize(("kind", "flag"), [("train", "trains"), ("laser", "lasers"), ("dummy", "secrets")])
def test_play_looks_for_every_type_that_can_come(kind, flag):
    add = {"id": "t", "name": "T", "effects": [{"kind": "add", "group": "red", "type": kind}]}
    design = {"id": "own", "name": "Own", "like": kind}
    sources = (
        {"triggers": [add]},
        {
            "tables": [
                {"id": "t", "name": "T", "side": "red", "units": [{"up_to": 6, "units": lots((kind, 1))}]}
            ]
        },
        {"groups": [group(budgets=[budget(1, prices={kind: "1"})])]},
        {"groups": [group(budgets=[budget(1, cargo={"gev": {"type": kind}})])]},
        {"groups": [group(units=["own"])], "unit_types": [design]},
    )
    assert not getattr(Setting(scenario(groups=[group(budgets=[budget(1)])])), flag)
    assert all(getattr(Setting(scenario(**fields)), flag) for fields in sources)


def with_neutrals(red, blue, green, **fields):
    played = scenario(red, blue, green=green, **fields).model_dump(mode="json")
    played["sides"][2]["neutral"] = True
    played["sides"].insert(1, played["sides"].pop())
    return Scenario.model_validate(played)


def test_a_neutral_side_has_no_turn_earns_nobody_points_and_keeps_no_game_going():
    points = {"standard_points": True}
    t = Table(with_neutrals(["heavy_tank 0101"], ["gev 0103"], ["gev 0102", "gev 0909"], victory=points))
    t.until("red", "fire").do(t.attack("red1", "green1"), 6)
    assert t.game.setting.referee.score(t.state) == {"red": 0, "blue": 0}
    t.until("red", "fire").do(t.attack("red1", "blue1"), 6)
    assert {each.side for each in t.events if each.type == "phase"} == {"red", "blue"}
    assert t.state.result.points == {"red": 6, "blue": 0}


def test_a_neutral_side_is_nobodys_rival_or_captor():
    stuck = {"unit": "heavy_tank 0101", "damage": {"stuck": 1}}
    t = Table(with_neutrals([stuck], ["howitzer 0909"], ["gev 0505"], victory={"standard_points": True}))
    assert t.state.rival("red") == "blue"
    assert t.until("blue")["red1"].fate == "on_map"


def test_a_neutral_side_is_never_asked_and_never_fights_back():
    overruns = {"contact": "overrun", "stacking": 5}
    green = ["ogre_mk1 0102", "infantry 0102 3"]
    t = Table(with_neutrals(["heavy_tank 0101"], ["gev 0909"], green, options=overruns))
    t.do(a.Overrun((a.Approach(t["red1"].id, t.path("0102")),)))
    assert (t.state.side, t.state.melee.number) == ("red", 2)
    t.do(a.Pass())
    t.end()
    assert (t.state.side, t.state.phase, t.state.decision, t["red1"].fate) == ("red", "fire", None, "on_map")


def test_dice_place_a_neutral_unit_that_has_no_hex():
    town = group("town", "green", ["truck"], zone=hexes("0404", "0405"))
    played = with_neutrals(["gev 0101"], ["gev 0909"], [], groups=[town])
    states = [Match(OGRE, played, seed).state for seed in range(8)]
    assert {state.ground.label(state.fielded["green"][0].at) for state in states} == {"0404", "0405"}


def test_the_standard_bot_leaves_neutrals_alone_unless_it_is_paid():
    def survivors(**victory):
        played = with_neutrals(
            ["heavy_tank 0101"], ["admin 0912"], ["truck 0102"], victory={"last_turn": 2, **victory}
        )
        match = Match(OGRE, played, 1)
        match.play_out({})
        return len(match.state.fielded["green"])

    bounty = {"id": "b", "side": "red", "units": {"side": "green", "state": "destroyed"}, "points": 20}
    assert (survivors(), survivors(scoring=[bounty])) == (1, 0)


def test_a_side_that_plays_on_alone_may_end_the_game():
    t = table(["heavy_tank 0101"], ["gev 0102"], victory={"plays_on": True})
    t.refuses(a.OfferEnd(), "scenario")
    t.end()
    t.do(t.attack("red1", "blue1"), 6)
    t.until("red")
    assert (t.state.turn, t.state.result) == (2, None)
    t.do(a.OfferEnd())
    assert t.state.result.finished


def played_out(*args, **fields):
    match = Match(OGRE, scenario(*args, **fields), 1)
    return match.play_out({}), match


OUT = {"id": "out", "name": "Out", "zone": {"kind": "edge", "edge": "south"}, "units": {"side": "red"}}


@pytest.mark.parametrize(("exits", "fate"), [([OUT], "escaped"), ([], "on_map")])
def test_the_standard_bot_alone_leaves_or_else_stops(exits, fate):
    result, match = played_out(["heavy_tank 0101"], exits=exits, victory={"plays_on": True})
    assert (result.finished, match.state.units[1].fate) == (True, fate) and result.turns < 7


def test_standard_bots_that_cannot_reach_each_other_agree_to_stop():
    result, _ = played_out(["howitzer 0101"], ["howitzer 0912"], victory={"consent": 3})
    assert result.finished and 3 < result.turns < 20


def railway(*cut):
    """A train comes from the north down 24 hexes of track, and should leave by the south."""
    train = group(units=["train", "train"], zone=hexes("0101"), arrival={"may_wait": False})
    through = {"id": "through", "side": "red", "units": {"state": "escaped", "exit": "out"}, "points": 15}
    result, match = played_out(
        [],
        ["admin 0324"],
        ("...",) * 24,
        board={"links": way("rail", "0100", *down(1, 25))},
        edits={"damage": dict.fromkeys(cut, "cut")},
        groups=[train],
        exits=[OUT],
        victory={"scoring": [through], "last_turn": 12},
    )
    return result, [unit.fate for unit in match.state.units.values() if unit.type == "train"]


def test_the_standard_bot_runs_its_train_through_at_full_speed():
    # Seven hexes a turn take both halves off 24 hexes in the fourth.
    result, fates = railway()
    assert (result.turns, fates) == (4, ["escaped"] * 2)


@pytest.mark.parametrize("cut", ["0103", "0109", "0120"])
def test_the_standard_bot_stops_its_train_short_of_cut_track(cut):
    assert "destroyed" not in railway(cut)[1]
