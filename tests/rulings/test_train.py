"""Section 9."""

import pytest

from hexwright.rulesets.ogre import fire, setup
from hexwright.rulesets.ogre.actions import ArmTrain, BlockTrack, RunTrain, SetSpeed, Uncouple
from hexwright.rulesets.ogre.train import running, yard
from tests.rules.table import down, way
from tests.rulings.field import OVERRUNS, STACKED, force, lane, of, unit

RAILS = {"links": way("rail", *down(1, 28))}


def line(speed, blue=(), red=(), guns=0, **fields):
    """The front, `red1`, is in 0103 and faces south. The rear is `red2`."""
    halves = [unit(f"train {label}", speed=speed, guns=guns) for label in ("0103", "0102")]
    return lane([*halves, *red], blue, **{"board": RAILS} | fields)


def run(t, path, half="red1"):
    return RunTrain(t[half].id, t.path(path), 0)


def test_a_train_at_4_5_moves_four_or_five_hexes_head_to_tail_whatever_the_terrain():
    t = line(4, terrain="...#T%~#")
    assert sorted(len(each.action.path) for each in running.runs(t.state, t["red1"])) == [4, 5]
    for path in (down(4, 6), down(4, 9)):
        t.refuses(run(t, path), "9.02")
    assert running.runs(t.state, t["red2"]) == []
    t.do(run(t, down(4, 8)))
    assert (t.where("red1"), t.where("red2")) == ("0108", "0107")
    assert t.refused(run(t, down(9, 12)))


def test_a_moving_train_cannot_stand_still():
    t = line(4)
    t.end()
    assert t.where("red1") == "0107"


@pytest.mark.parametrize(("speed", "open_to"), [(0, {0, 2}), (2, {0, 2, 4}), (4, {2, 4, 6}), (6, {4, 6})])
def test_speed_changes_by_one_band_at_the_end_of_the_turn(speed, open_to):
    t = line(speed)
    assert {band for band in (0, 2, 4, 6) if not t.refused(SetSpeed(t["red1"].id, band))} | {speed} == open_to
    new = max(open_to - {speed})
    t.do(SetSpeed(t["red1"].id, new))
    assert t["red1"].pace == speed
    assert t.until("blue")["red1"].pace == new


def test_a_train_that_starts_from_rest_makes_at_most_1_4_and_9_hexes_in_three_turns():
    t, made = line(0), []
    for speed in (2, 4, 6):
        t.do(max((each.action for each in running.runs(t.state, t["red1"])), key=lambda each: len(each.path)))
        t.do(SetSpeed(t["red1"].id, speed))
        made.append(int(t.until("red").where("red1")) - 103)
    assert made == [1, 4, 9]


def test_reversing_swaps_the_ends():
    t = line(0)
    t.do(run(t, "0101", "red2"))
    assert (t.where("red2"), t.where("red1"), t["red2"].leads, t["red1"].leads) == (
        "0101",
        "0102",
        True,
        False,
    )


def test_a_train_that_runs_into_cut_rails_is_destroyed():
    t = line(2, edits={"damage": {"0105": "cut"}})
    t.end()
    assert t.fates("red1", "red2") == ["destroyed", "destroyed"]


@pytest.mark.parametrize(
    ("speed", "path", "target", "fates"),
    [
        (2, "0104 0105", "red1", ["destroyed", "destroyed"]),
        (2, "0104 0105", "red2", ["on_map", "destroyed"]),
        (0, "0104", "red1", ["destroyed", "destroyed"]),
        (0, "", "red1", ["destroyed", "on_map"]),
    ],
)
def test_a_dead_half_cuts_its_rails_and_the_front_of_a_moving_train_takes_the_rear(
    speed, path, target, fates
):
    t = line(speed, "howitzer 0110")
    if path:
        t.do(run(t, path))
    wreck = t.until("blue", "fire").where(target)
    t.do(t.attack("blue1", target), 4)
    assert (t.fates("red1", "red2"), t.damage(wreck)) == (fates, "cut")


def test_a_train_that_has_only_just_picked_up_speed_counts_as_moving():
    t = line(0, "howitzer 0110")
    t.do(SetSpeed(t["red1"].id, 2))
    t.until("blue", "fire").do(t.attack("blue1", "red1"), 4)
    assert t.fates("red1", "red2") == ["destroyed", "destroyed"]


@pytest.mark.parametrize(("symbol", "odds"), [(".", "2-1"), ("T", "2-1"), ("#", "1-1")])
def test_only_a_town_protects_the_train_and_only_an_x_harms_it(symbol, odds):
    t = line(0, "howitzer 0110", terrain=f"..{symbol}").until("blue", "fire")
    assert t.odds("blue1", "red1") == odds
    t.do(t.attack("blue1", "red1"), 3)
    assert (t["red1"].fate, t["red1"].disabled) == ("on_map", None)


@pytest.mark.parametrize("options", [{}, OVERRUNS])
def test_an_ogre_that_rams_the_train_loses_half_its_treads_and_risks_each_weapon(options):
    t = line(0, "ogre_mk1 0104", options=options).until("blue")
    t.wreck("blue1", 17)
    t.do(t.ram("blue1", "0103", "red1"), *[4] * 5)
    assert (t["red1"].fate, t["blue1"].treads, t.reach("blue1")) == ("destroyed", 8, [])
    assert t["blue1"].weapons == {"main": 0, "ap": 0}


@pytest.mark.parametrize(
    ("rammer", "fate"),
    [
        ("superheavy", "destroyed"),
        ("light_gev", "destroyed"),
        ("heavy_tank", "on_map"),
        ("missile_tank", "on_map"),
    ],
)
def test_armor_dies_ramming_the_train_at_1_1_or_1_2(rammer, fate):
    t = line(0, f"{rammer} 0104").until("blue")
    t.do(t.ram("blue1", "0103", "red1"), 5)
    assert t.fates("blue1", "red1") == ["destroyed", fate]


def test_the_trains_own_units_are_off_the_track_unless_declared():
    t = line(2, red=["heavy_tank 0104"])
    t.do(run(t, "0104 0105"))
    assert t["red3"].fate == "on_map"
    t = line(2, red=["heavy_tank 0104"])
    t.do(BlockTrack(t["red3"].id, True))
    t.do(run(t, "0104 0105"), 5)
    assert (t["red3"].fate, t.where("red1")) == ("destroyed", "0105")


def blocked(options):
    t = line(0, "heavy_tank 0104", options=options).until("blue")
    t.do(BlockTrack(t["blue1"].id, True))
    return t.until("red")


def test_an_enemy_on_the_track_is_a_collision_under_the_ramming_rules():
    t = blocked({})
    t.do(run(t, "0104"), 6)
    assert t.fates("blue1", "red1", "red2") == ["destroyed"] * 3


def test_an_enemy_on_the_track_destroys_an_unarmed_train_under_the_overrun_rules():
    t = blocked(OVERRUNS)
    t.do(run(t, "0104"))
    assert t.fates("blue1", "red1", "red2") == ["on_map", "destroyed", "destroyed"]


def test_an_overrun_destroys_only_its_half_of_a_standing_unarmed_train():
    t = line(0, "infantry 0104", options=OVERRUNS).until("blue")
    t.do(t.overrun(blue1="0103"))
    assert (t.fates("red1", "red2"), t.decision) == (["destroyed", "on_map"], None)


def test_an_armed_train_fights_an_overrun():
    t = line(0, "heavy_tank 0104", guns=2, options=OVERRUNS).until("blue")
    t.do(t.overrun(blue1="0103"))
    assert t.odds("red1 gun 2", "blue1") == "2-1"
    assert t.refused(t.attack("red2", "blue1"))


def test_four_armor_units_buy_eight_guns_of_4_2_and_no_more():
    budgets = [{"id": "armor", "currency": "armor", "amount": 6}]
    t = line(0, "superheavy 0104", options={"armed_train": True}, groups=[force("red", budgets=budgets)])
    t.refuses(ArmTrain(t["red1"].id, "extra", "armor", 5), "9.031")
    t.do(ArmTrain(t["red1"].id, "extra", "armor", 4))
    assert setup.budget_left(t.state, "extra", "armor") == 2
    t.until("red", "fire")
    guns = [
        (gun.attack, gun.range, count)
        for half in ("red1", "red2")
        for gun, count in fire.ready(t.state, t[half])
    ]
    assert guns == [(4, 2, 4)] * 2


def test_guns_that_the_scenario_gives_are_free_and_let_the_halves_part():
    t = line(0, guns=1)
    t.do(Uncouple(t["red1"].id))
    t.do(run(t, "0104"))
    assert (t.where("red1"), t.where("red2")) == ("0104", "0102")
    t = line(0)
    assert Uncouple(t["red1"].id) not in yard.orders(t.state, t["red1"])


def test_trains_on_paired_tracks_pass_each_other():
    other = [unit(f"train {label}", track=2) for label in ("0105", "0106")]
    t = line(4, other)
    t.do(run(t, down(4, 8)))
    assert t.fates("red1", "red2", "blue1", "blue2") == ["on_map"] * 4


def test_trains_that_meet_on_one_track_are_destroyed():
    t = line(4, ["train 0105", "train 0106"])
    t.do(run(t, down(4, 8)))
    assert t.fates("red1", "red2", "blue1") == ["destroyed"] * 3


@pytest.mark.parametrize(("edge", "fate"), [("south", "escaped"), ("north", "destroyed")])
def test_a_train_that_runs_off_the_map_is_lost_unless_that_is_an_exit(edge, fate):
    exits = [{"id": "out", "name": "Out", "zone": {"kind": "edge", "edge": edge}}]
    halves = [unit(f"train {label}", speed=6) for label in ("0128", "0127")]
    t = lane(halves, board={"links": way("rail", *down(20, 31))}, exits=exits)
    t.end()
    assert t.fates("red1", "red2") == [fate] * 2


def test_an_overrun_on_the_rear_of_a_moving_train_spares_the_front():
    t = line(2, "heavy_tank 0101", options=OVERRUNS).until("blue")
    t.do(t.overrun(blue1="0102 0103 0104"))
    assert t.fates("red1", "red2") == ["on_map", "destroyed"]


def loaded(*cargo, blue="howitzer 0110"):
    halves = [unit(f"train {label}", capacity=4) for label in ("0103", "0102")]
    t = lane([*halves, *cargo], blue, options=STACKED, board=RAILS)
    for number in range(len(cargo)):
        t.do(t.mount(f"red{number + 3}", "red1"))
    t.end()
    return t


@pytest.mark.parametrize(
    ("cargo", "rolls", "squads", "stuck"),
    [
        ("infantry 0103 3", [3], 2, False),
        ("heavy_tank 0103", [1], 1, True),
        ("heavy_tank 0103", [5], 0, False),
        ("truck 0103", [], 0, False),
    ],
)
def test_cargo_suffers_a_1_1_attack_in_a_wreck(cargo, rolls, squads, stuck):
    t = loaded(cargo).until("blue", "fire")
    events = t.do(t.attack("blue1", "red1"), 4, *rolls)
    assert [event.odds for event in of("Blasted", events) if event.roll] == ["1-1"] * len(rolls)
    assert (t.squads("red3"), t["red3"].stuck) == (squads, stuck)


def test_only_infantry_fire_from_the_train():
    t = loaded("infantry 0103", "heavy_tank 0103", blue="light_gev 0104").until("red", "fire")
    assert [t.refused(t.attack(each, "blue1")) for each in ("red3", "red4")] == [False, True]


def test_one_vehicle_a_turn_leaves_a_standing_train_and_stays_in_the_hex():
    t = loaded("heavy_tank 0103", "gev 0103", "infantry 0103").until("red")
    t.do(t.dismount("red3"))
    t.refuses(t.dismount("red4"), "9.07")
    t.do(t.dismount("red5"))
    assert (t.reach("red3"), t.reach("red5")[-1]) == ([], "0106")


def test_only_infantry_leave_a_moving_train():
    t = loaded("heavy_tank 0103", "infantry 0103")
    t.do(SetSpeed(t["red1"].id, 2))
    t.until("red").refuses(t.dismount("red3"), "9.07")
    t.do(t.dismount("red4"))
