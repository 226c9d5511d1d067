from hexwright.rulesets.ogre.actions import (
    ArmTrain,
    BlockTrack,
    Dismount,
    Mount,
    RunTrain,
    SetSpeed,
    Uncouple,
)
from tests.play.table import ENTER, fight, group, laid

YARD = ("....",) * 14
RAILS = laid("rail", *(f"01{row:02}" for row in range(1, 11)))


def train(*others, front="0102", rear="0101", budgets=(), **stats):
    force = group("red", f"train {front}", f"train {rear}", *others, budgets=budgets)
    for half in force["units"][:2]:
        half["stats"] = stats
    return force


def test_the_train_runs_one_of_its_two_distances_and_changes_speed(sit):
    table = sit(fight(train(speed=2), "gev 0414", YARD, RAILS))
    assert table.marked("move") == ["0104", "0105"]
    table.do("0106")
    assert "(rule 9.02)" in table.refusal
    table.do("0105")
    assert [token.counter.silhouette for at in ("0104", "0105") for token in table.tokens(at)] == [
        "train_rear",
        "train",
    ]
    assert table.button("speed:1:6") is None
    table.perform(SetSpeed(1, 4))
    table.do("e", "e", "e")
    assert (
        table.heading == "Turn 2  ·  Red: Movement" and table.tokens("0105")[0].counter.figures[-1] == "M4/5"
    )


def test_a_standing_train_reverses(sit):
    table = sit(fight(train(front="0103", rear="0102"), "gev 0414", YARD, RAILS))
    table.perform(RunTrain(2, (table.at("0101"),)))
    assert [len(table.tokens(at)) for at in ("0101", "0102", "0103")] == [1, 1, 0]


def test_a_run_off_the_rails_waits_to_be_confirmed(sit):
    table = sit(fight(train(front="0108", rear="0107", speed=4), "gev 0414", YARD, RAILS))
    table.do("0110")
    assert "derails" in table.prompt and table.titles("0108") == ["TRAIN"]
    table.do(ENTER)
    assert "ran off the rails" in table.log and table.titles("0110") == []


def test_a_train_is_armed_and_uncoupled(sit):
    budgets = [{"id": "armor", "currency": "armor", "amount": 2}]
    table = sit(fight(train(budgets=budgets), "gev 0414", YARD, RAILS, options={"armed_train": True}))
    table.perform(ArmTrain(1, "red", "armor", 2))
    assert table.tokens("0101")[0].counter.figures[0] == "8/2"
    table.do("end_phase")
    table.perform(Uncouple(1))
    assert table.tokens("0101")[0].counter.silhouette == "train"


def test_a_tank_stands_on_the_track(sit):
    table = sit(fight("heavy_tank 0108", "train 0102", YARD, RAILS))
    table.perform(BlockTrack(1))
    assert table.markers("0108") == ["ON TRACK"] and "Heavy Tank stood on the track." in table.log


def test_ramming_a_train_shows_its_price_first(sit):
    table = sit(fight("gev 0203", "train 0103", YARD, RAILS), dice=[5])
    table.do("0103")
    assert table.screen.orders.odds.summary.text() == "Train: it is attacked at 1-1; your unit is destroyed."
    table.do(ENTER)
    assert table.titles("0103") == []


def test_a_train_on_the_map_is_loaded_before_play_and_unloaded_in_it(sit):
    table = sit(fight(train("infantry 0102 3"), "gev 0414", YARD, RAILS))
    table.perform(Mount(3, 1))
    table.do("end_phase")
    assert table.markers("0102") == ["", "RIDING"]
    table.perform(Dismount(3))
    assert table.markers("0102") == ["", ""]


def test_a_train_enters_at_the_speed_chosen(sit):
    force = group("red", "train", "train", arrival={}, zone={"kind": "edge", "edge": "north"})
    table = sit(fight(force, "gev 0414", YARD, {"0100-0101": ["rail"], **RAILS}))
    table.do("speed:1:4")
    assert table.marked("move") == ["0104", "0105"]
    table.do("0104")
    assert table.titles("0103") == table.titles("0104") == ["TRAIN"]
