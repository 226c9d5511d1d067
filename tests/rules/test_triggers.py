"""Triggers: when they fire, and each thing that they can do."""

import pytest

from hexwright.engine.places import hex_of
from hexwright.rulesets.ogre.actions import Alert, EndPhase
from hexwright.rulesets.ogre.agenda import Alerting
from hexwright.rulesets.ogre.game import OgreGame
from tests.rules.table import Loaded, listed, scenario, table, way

RED, BLUE = {"side": "red"}, {"side": "blue"}
ONE = {"kind": "points", "side": "red", "points": 1}


def hexes(*labels):
    return {"kind": "hexes", "hexes": [f"main:{label}" for label in labels]}


def trigger(*effects, **fields):
    return {"id": "t", "name": "T", "effects": effects, **fields}


def game(*effects, red=("heavy_tank 0101",), blue=("heavy_tank 0909",), when=None, **fields):
    """The trigger fires as red's first turn ends, unless `when` says otherwise."""
    return table(red, blue, triggers=[trigger(*effects, **(when or {"moment": "turn_end"}))], **fields)


def end_turn(played, *rolls):
    played.end()
    return played.end(*rolls)


def points(played):
    return played.game.setting.referee.score(played.state)


def sleepers(*units, side="blue"):
    members = [listed("s", number, unit) for number, unit in enumerate(units, 1)]
    return [{"id": "sleepers", "name": "Sleepers", "side": side, "dormant": True, "units": members}]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"moment": "turn_start"}, [1, 1, 1, 1, 1, 1, 1, 1]),
        ({"moment": "turn_start", "repeats": True}, [1, 1, 2, 2, 3, 3, 4, 4]),
        ({"moment": "turn_start", "repeats": True, "side": "blue"}, [0, 0, 1, 1, 1, 1, 2, 2]),
        ({"moment": "after_movement", "repeats": True, "side": "red"}, [0, 1, 1, 1, 1, 2, 2, 2]),
        ({"moment": "after_fire", "repeats": True, "side": "red"}, [0, 0, 1, 1, 1, 1, 2, 2]),
        ({"moment": "turn_end", "repeats": True, "last_turn": 1}, [0, 0, 1, 1, 2, 2, 2, 2]),
        ({"moment": "round_end", "repeats": True}, [0, 0, 0, 0, 1, 1, 1, 1]),
        ({"moment": "any_time", "repeats": True, "first_turn": 2}, [0, 0, 0, 0, 1, 1, 2, 2]),
    ],
)
def test_when_a_trigger_fires(fields, expected):
    """Each figure is for a phase: red's movement and fire, then blue's, for two turns."""
    played, seen = game(ONE, when=fields), []
    for _ in expected:
        seen.append(points(played)["red"])
        played.end()
    assert seen == expected


def test_a_unit_that_only_passes_through_a_zone_sets_off_an_alarm_at_once():
    tripped = {"kind": "units", "quantifier": "any", "units": {"reached": hexes("0102")}, "state": "on_map"}
    played = game(
        {"kind": "release"}, when={"moment": "any_time", "when": tripped}, groups=sleepers("gev 0505")
    )
    assert played["s1"].dormant
    played.do(played.move("red1", "0102 0103"))
    assert not played["s1"].dormant


def test_dormant_units_neither_move_nor_fire():
    played = game(groups=sleepers("heavy_tank 0908", side="red"))
    played.refuses(played.move("s1", "0907"), "scenario")
    played.end()
    played.refuses(played.attack("s1", "blue1"), "scenario")


def test_the_owner_picks_the_units_to_roll_for_and_only_a_1_alerts():
    roll = {"kind": "roll_to_release", "side": "blue", "picks": 2}
    trucks = sleepers("truck 0501", "truck 0502", "truck 0503")
    played = game(roll, when={"side": "blue", "repeats": True}, groups=trucks)
    end_turn(played)
    assert isinstance(played.state.decision, Alerting)
    first, second, third = (played[name].id for name in ("s1", "s2", "s3"))
    for wrong in (
        EndPhase(),
        Alert((first, second, third)),
        Alert((first, first)),
        Alert((played["blue1"].id,)),
    ):
        played.refuses(wrong, "scenario")
    played.do(Alert((first, third)), 2, 1)
    assert [played[name].dormant for name in ("s1", "s2", "s3")] == [True, True, False]
    end_turn(played)
    # With no more units than picks there is nothing to choose.
    end_turn(played, 1, 6)
    assert ([played[name].dormant for name in ("s1", "s2")], played.state.decision) == ([False, True], None)


def test_reveal_strips_camouflage():
    hidden = [{**sleepers("gev 0505")[0], "dormant": False, "camouflaged": True}]
    played = game({"kind": "reveal", "units": BLUE}, groups=hidden)
    assert played["s1"].hidden
    end_turn(played)
    assert not played["s1"].hidden


def test_a_rule_changes_for_this_game_alone():
    played = game({"kind": "rule", "option": "stacking", "value": 5}, blue=("gev 0909", "gev 0908"))
    end_turn(played)
    played.do(played.move("blue1", "0908"))
    assert len(played.state.stack(played.place("0908"))) == 2
    assert played.game.start(Loaded())[0].setting.stacking == 1


def test_added_units_appear_in_free_hexes_and_those_without_room_do_not_come():
    add = {
        "kind": "add",
        "group": "blue",
        "type": "infantry",
        "count": 7,
        "zone": hexes("0101", "0505", "0506"),
    }
    played = game(add)
    end_turn(played, 2)
    found = {
        label: [unit.count for unit in played.state.stack(played.place(label))] for label in ("0505", "0506")
    }
    assert found == {"0505": [3], "0506": [3]}


def test_added_units_without_a_zone_wait_to_enter_with_their_force():
    relief = [
        {
            "id": "relief",
            "name": "R",
            "side": "blue",
            "arrival": {},
            "zone": {"kind": "edge", "edge": "south"},
        }
    ]
    played = game({"kind": "add", "group": "relief", "type": "gev", "count": {"kind": "roll"}}, groups=relief)
    end_turn(played, 4)
    assert [unit.type for unit in played.state.waiting("blue")] == ["gev"] * 4


@pytest.mark.parametrize(
    ("unit", "harm", "rolls", "field", "left"),
    [
        ("heavy_tank", {}, (), "disabled", "fire"),
        ("heavy_tank", {"how": "part", "part": "disabled"}, (), "disabled", "fire"),
        ("ogre_mk3", {"how": "part", "part": "stuck"}, (), "stuck", True),
        # Rule 7.10: 6 against 3 is 2-1, which destroys on a 4.
        ("heavy_tank", {"how": "attack", "amount": 6}, (4,), "fate", "destroyed"),
        ("heavy_tank", {"how": "attack", "amount": 1}, (), "fate", "on_map"),
        ("ogre_mk3", {"how": "attack", "amount": 6}, (5,), "treads", 39),
        ("ogre_mk3", {"how": "part", "part": "treads", "amount": 15}, (), "speed", 2),
        ("ogre_mk4", {"how": "part", "part": "internal_missiles", "amount": 99}, (), "internal_missiles", 0),
        ("strongpoint", {"how": "attack", "amount": 4}, (), "structure", 22),
    ],
)
def test_harm(unit, harm, rolls, field, left):
    victim = {"unit": f"{unit} 0909", "stats": {"structure": 30} if unit == "strongpoint" else {}}
    played = game({"kind": "harm", "units": {"unit": "blue1"}, **harm}, blue=(victim, "gev 0901"))
    end_turn(played, *rolls)
    assert getattr(played["blue1"], field) == left


@pytest.mark.parametrize(("fate", "worth"), [("destroyed", 6), ("captured", 12), ("escaped", 0)])
def test_dice_pick_the_unit_that_is_removed_and_the_enemy_scores_it(fate, worth):
    remove = {"kind": "remove", "units": BLUE, "most": 1, "fate": fate}
    played = game(remove, blue=("gev 0909", "gev 0901"), victory={"standard_points": True})
    end_turn(played, 2)
    assert (played["blue1"].fate, played["blue2"].fate, points(played)["red"]) == ("on_map", fate, worth)


def test_a_flood_drowns_tanks_but_not_hovercraft():
    flood = {"kind": "map", "zone": hexes("0909", "0901"), "terrain": "water"}
    played = game(flood, blue=("heavy_tank 0909", "gev 0901"))
    end_turn(played)
    assert (played["blue1"].fate, played["blue2"].wet) == ("destroyed", True)


def test_a_bridge_is_blown_and_later_repaired():
    river = ("..", "~~", "..", "..")
    blow = trigger({"kind": "map", "zone": hexes("0102"), "damage": "bridge_out"}, moment="turn_end")
    mend = trigger({"kind": "map", "zone": hexes("0102")}, id="mend", first_turn=2)
    board = {"links": way("road", "0101", "0102", "0103")}
    played = table(["heavy_tank 0101"], ["heavy_tank 0204"], river, board=board, triggers=[blow, mend])
    end_turn(played)
    assert played.state.map.damage == {hex_of(played.place("0102")): "bridge_out"}
    end_turn(played)
    assert "0103" in played.reach("red1")


def test_a_stream_bridge_is_blown_from_either_end():
    board = {"links": way("road", "0501", "0502"), "hexsides": {"0501-0502": "stream"}}
    played = game({"kind": "map", "zone": hexes("0502"), "damage": "bridge_out"}, board=board)
    end_turn(played)
    assert [bridge.out for bridge in played.state.map.bridges()] == [True]
    assert not played.state.map.damage


def test_a_trigger_ends_the_game_and_the_levels_decide():
    fired = {"kind": "compare", "left": {"kind": "fired", "trigger": "t"}, "test": "=", "right": 1}
    played = game(
        {"kind": "end"}, victory={"levels": [{"id": "l", "name": "Done", "winner": "blue", "when": fired}]}
    )
    end_turn(played)
    assert (played.state.result.winner, played.state.result.level) == ("blue", "Done")


def test_dice_outside_a_trigger_are_thrown_once_and_each_place_has_its_own():
    base = scenario(
        ["gev 0101"],
        ["gev 0909"],
        victory={"scoring": [{"id": "a", "side": "red", "points": {"kind": "roll", "dice": 2, "plus": 1}}]},
    )
    first = base.victory.scoring[0]
    both = base.changed(victory=base.victory.changed(scoring=(first, first.changed(id="b", side="blue"))))
    rules = OgreGame(both)
    state, _ = rules.start(Loaded(1, 2, 6, 6))
    assert [rules.setting.referee.score(state) for _ in range(2)] == [{"red": 4, "blue": 13}] * 2
