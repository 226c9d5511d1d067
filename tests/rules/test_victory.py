import pytest
from pydantic import TypeAdapter

from hexwright.model import library
from hexwright.model.expressions import Condition, Number
from hexwright.rulesets.ogre import sequence
from hexwright.rulesets.ogre.actions import Buy, Deploy
from hexwright.rulesets.ogre.play import Play
from tests.rules.table import Loaded, Table, firing, table

POINTS = {"victory": {"standard_points": True}}
ROW_1 = {"kind": "band", "of": "rows", "first": 1, "last": 1}


@pytest.mark.parametrize(
    ("post", "strength", "ogre", "winner", "level"),
    [
        ("destroyed", 0, "on_map", "attacker", "Complete Ogre victory"),
        ("destroyed", 0, "destroyed", "attacker", "Complete Ogre victory"),
        ("destroyed", 30, "escaped", "attacker", "Ogre victory"),
        ("destroyed", 30, "destroyed", "attacker", "Marginal Ogre victory"),
        ("on_map", 30, "escaped", "defender", "Marginal defense victory"),
        ("on_map", 0, "destroyed", "defender", "Defense victory"),
        ("on_map", 29, "destroyed", "defender", "Defense victory"),
        ("on_map", 30, "destroyed", "defender", "Complete defense victory"),
    ],
)
def test_the_six_levels_of_the_basic_scenario(post, strength, ogre, winner, level):
    t = Table(library.scenario("basic"))
    t.do(Deploy(t["cp"].id, t.place("0802")))
    for column in range(1, strength // 4 + 1):
        t.do(Buy("garrison", "armor", "heavy_tank", 1, t.place(f"{column:02}01")))
    for _ in range(strength % 4):
        t.do(Buy("garrison", "infantry", "infantry", 1, t.place("0102")))
    t.end()
    t.do(t.move("ogre", "0822"))
    play = Play(t.state, Loaded())
    for origin, fate in (("cp", post), ("ogre", ogre)):
        if fate != "on_map":
            play.remove(t[origin], fate)
    assert sequence.judge(play)
    assert (t.state.result.winner, t.state.result.level) == (winner, level)


@pytest.fixture(scope="module")
def aftermath():
    """Turn 2. Red's GEV has left and its howitzer has killed a squad; a red tank has yet to arrive."""
    late = {"id": "late", "name": "Late", "side": "red", "arrival": {"turn": 9}, "tags": ["reserve"]}
    t = table(
        ["gev 0101", "howitzer 0301", "superheavy 0505"],
        [{"unit": "infantry 0303 3", "tags": ["guard"]}, "ogre_mk4 0909"],
        groups=[late | {"units": [{"id": "late", "type": "heavy_tank"}]}],
        exits=[{"id": "out", "name": "North", "zone": {"kind": "edge", "edge": "north"}}],
        parameters=[{"id": "odds", "name": "Odds", "value": 7}],
        victory={
            "standard_points": True,
            "scoring": [
                {"id": "a", "side": "red", "units": {"exit": "out"}, "points": steps({"kind": "turn"})},
                {"id": "b", "side": "blue", "units": {"tag": "guard", "state": "on_map"}, "points": 1.5},
            ],
        },
    )
    t.do(t.leave("red1", ""))
    t.until("red", "fire").do(t.attack("red2", "blue1"), 2)
    return t.until("red")


def steps(of):
    return {
        "kind": "steps",
        "of": of,
        "steps": [{"up_to": 1, "value": 8}, {"up_to": 2, "value": 5}],
        "beyond": 3,
    }


def total(measure="count", **units):
    return {"kind": "total", "measure": measure, "units": units}


@pytest.mark.parametrize(
    ("number", "value"),
    [
        (2.5, 2.5),
        ({"kind": "parameter", "parameter": "odds"}, 7),
        ({"kind": "turn"}, 2),
        ({"kind": "points", "side": "red"}, 8 + 2),
        ({"kind": "lead", "side": "blue"}, 3 - 10),
        (steps(1), 8),
        (steps({"kind": "turn"}), 5),
        (steps(3), 3),
        (total(), 8),
        (total(side="red"), 4),
        (total(group="late"), 1),
        (total(unit="blue1"), 3),
        (total(tag="reserve"), 1),
        (total(types=["gev", "howitzer"]), 2),
        (total(classes=["hovercraft", "ogre"]), 2),
        (total(exit="out"), 1),
        (total(zone=ROW_1), 1),
        (total(state="waiting"), 1),
        (total(state="on_map"), 5),
        (total(state="escaped"), 1),
        (total(state="destroyed"), 1),
        (total(state="captured"), 0),
        (total(state="surviving"), 7),
        (total(state="gone"), 2),
        (total(state="immobile"), 1),
        (total("attack", side="red"), 2 + 6 + 6 + 4),
        (total("attack", classes=["ogre"]), 4 + 2 * 3 + 8 + 15 * 6),
        (total("points", side="red"), 6 + 12 + 12 + 6),
    ],
)
def test_numbers(aftermath, number, value):
    ask = aftermath.game.setting.referee.questions
    assert ask.number(TypeAdapter(Number).validate_python(number))(aftermath.state, 2) == value


def units(quantifier, state, chosen, **narrowed):
    return {"kind": "units", "quantifier": quantifier, "state": state, "units": chosen, **narrowed}


def compare(test, right, left=2):
    return {"kind": "compare", "left": left, "test": test, "right": right}


def logic(of, *truths):
    return {"kind": "logic", "of": of, "conditions": [compare("=", 2 if truth else 3) for truth in truths]}


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (compare("<", 3), compare("<", 2)),
        (compare("<=", 2), compare("<=", 1)),
        (compare("=", 2), compare("=", 1)),
        (compare(">=", 2), compare(">=", 3)),
        (compare(">", 1), compare(">", 2)),
        (units("all", "surviving", {"side": "red"}), units("all", "surviving", {"side": "blue"})),
        (units("any", "destroyed", {"unit": "blue1"}), units("any", "destroyed", {"side": "red"})),
        (units("none", "escaped", {"side": "blue"}), units("none", "escaped", {"side": "red"})),
        (units("none", "gone", {"types": ["truck"]}), units("all", "gone", {"types": ["truck"]})),
        (units("any", "escaped", {}, exit="out"), units("any", "escaped", {}, exit="other")),
        (units("any", "on_map", {}, zone=ROW_1), units("any", "on_map", {"side": "blue"}, zone=ROW_1)),
        (logic("all", True, True), logic("all", True, False)),
        (logic("any", False, True), logic("any", False, False)),
        (logic("none", False, False), logic("none", False, True)),
        (logic("all"), logic("any")),
    ],
)
def test_conditions(aftermath, true, false):
    ask, read = aftermath.game.setting.referee.questions, TypeAdapter(Condition).validate_python
    assert [ask.condition(read(each))(aftermath.state, 2) for each in (true, false)] == [True, False]


def played_out(t):
    while not t.state.result:
        t.end()
    return t.state.result


def test_the_last_turn_gives_a_draw_and_the_cap_an_unfinished_game():
    drawn = played_out(table(["gev 0101"], ["gev 0909"], victory={"last_turn": 3, "turn_cap": 3}))
    assert (drawn.finished, drawn.winner, drawn.level, drawn.turns) == (True, None, "Draw", 3)
    capped = played_out(table(["gev 0101"], ["gev 0909"], victory={"turn_cap": 4}))
    assert (capped.finished, capped.level, capped.turns) == (False, None, 4)


def test_an_end_condition_stops_the_game_at_once_and_the_first_level_that_holds_wins():
    dead = units("all", "destroyed", {"unit": "blue1"})
    levels = [{"id": name, "name": name, "winner": "red", "when": dead} for name in ("first", "second")]
    t = firing(["gev 0101"], ["command_post 0102", "gev 0909"], victory={"ends": [dead], "levels": levels})
    assert t.do(t.attack("red1", "blue1"), 1)[-1].type == "end"
    assert (t.game.status(t.state).side, t.state.result.level) == (None, "first")
    t.refuses(t.move("red1", "0102"), "1.02")


def test_with_three_sides_the_killer_scores_and_the_dead_side_is_passed_over():
    t = firing(["howitzer 0101", "gev 0201"], ["light_gev 0102"], green=["gev 0909"], **POINTS)
    t.do(t.attack("red1", "blue1"), 1)
    assert t.game.setting.referee.score(t.state) == {"red": 3, "blue": 0, "green": 0}
    t.until("red", "second_move").end()
    assert t.state.side == "green"


def test_ogre_damage_scores_part_by_part():
    t = firing(["howitzer 0101", "howitzer 0201", "howitzer 0301", "gev 0401"], ["ogre_mk3 0303"], **POINTS)
    for unit, part in (("red1", "main"), ("red2", "secondary"), ("red3", "treads"), ("red4", "ap")):
        t.do(t.attack(unit, "blue1", part), 6)
    t.until("blue", "fire").do(t.attack("blue1 missile", "red4"), 1)
    assert t.game.setting.referee.score(t.state)["red"] == 8 + 4 + 6 + 1 + 1


def test_units_left_immobile_are_captured_for_double_and_an_ogre_for_its_price():
    t = firing(["heavy_tank 0101"], ["ogre_mk3 0102", "howitzer 0909"], **POINTS)
    t.wreck("blue1", 4)
    t.do(t.attack("red1", "blue1", "treads"), 6)
    t.end()
    assert (t["blue1"].fate, t.state.result.points) == ("captured", {"red": 100 + 24, "blue": 0})


def test_a_garrison_that_never_moved_is_not_captured():
    t = table(["heavy_tank 0101"], ["howitzer 0909"], **POINTS).until("red")
    assert t["blue1"].fate == "on_map"


@pytest.mark.parametrize(
    ("option", "enemy", "fate"),
    [(True, "0105", "destroyed"), (True, "0104", "on_map"), (False, "0105", "on_map")],
)
def test_a_treadless_ogre_with_nothing_in_range_may_count_as_destroyed(option, enemy, fate):
    t = table(["ogre_mk3 0101"], [f"heavy_tank {enemy}"], options={"helpless_ogres_lost": option})
    t.wreck("red1", 0, missile=0)
    assert t.until("blue")["red1"].fate == fate


def test_a_unit_that_can_never_enter_does_not_keep_its_side_in_the_game():
    gun = {
        "id": "late",
        "name": "Late",
        "side": "blue",
        "arrival": {},
        "units": [{"id": "gun", "type": "howitzer"}],
    }
    t = firing(["howitzer 0101"], ["light_gev 0102"], groups=[gun])
    t.do(t.attack("red1", "blue1"), 1)
    assert t.state.result.finished
