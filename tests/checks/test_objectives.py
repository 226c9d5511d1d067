"""Objectives, deadlines, levels and triggers that no game can satisfy."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.checks.validate import problems
from hexwright.engine.bounds import Bounds
from hexwright.engine.solving import can_hold
from hexwright.engine.survey import Survey
from hexwright.model.expressions import Logic
from hexwright.rulesets import ruleset
from tests.checks.skirmish import SIDES, all_are, budget, hexes, level, only_problem, skirmish, unit, won_by
from tests.checks.twins import (
    ALWAYS,
    LEAD,
    SOUTH,
    TURN,
    check_twins,
    compare,
    ending,
    score,
    table,
    trigger,
    triggered,
    twins,
)

OUT = {"id": "out", "name": "Out", "zone": hexes("0112")}
ESCAPED = {"side": "red", "state": "escaped"}
CP_FALLS = all_are("destroyed", {"unit": "cp"})
FLAG = {"id": "flag", "name": "Flag", "at": "main:0203"}
RELEASE = {"kind": "release"}


def along(kind, first, last):
    return {f"01{row:02}-01{row + 1:02}": [kind] for row in range(first, last)}


def race(runner="heavy_tank", column="." * 12, board=None, red=None, **fields):
    """Red starts in 0101 of a strip whose exit is 11 hexes on. Blue's post is off to one side of the last."""
    rows = [f"{symbol}O." for symbol in column]
    return skirmish(
        *rows,
        red={"units": [unit(runner, "0101")], **(red or {})},
        blue={"units": [unit("command_post", "0312", id="cp")]},
        board=board,
        **{"exits": [OUT], "victory": won_by(ALWAYS), **fields},
    )


def escape_by(last_turn):
    return {**won_by(all_are("escaped", {"side": "red"})), "last_turn": last_turn}


def paying_until(turn):
    points = {"kind": "steps", "of": TURN, "steps": [{"up_to": turn, "value": 8}]}
    return {**score(units=ESCAPED, points=points), **won_by(ALWAYS)}


def railway(last=13, damage=(), **fields):
    board = {"links": along("rail", 1, last), "edits": {"damage": dict.fromkeys(damage, "cut")}}
    return race("train", board=board, **fields)


def ladder(*conditions, **fields):
    levels = [level("red", when, f"L{n}") for n, when in enumerate(conditions, 1)]
    return skirmish(victory={"levels": levels, **fields})


def towns(row, **fields):
    per = {"kind": "features", "what": "town"}
    return skirmish("....", row, *["...."] * 4, victory=score(per=per), **fields)


def raided(row, target="command_post", red=None, **fields):
    blue = {"units": [unit(target, row and f"01{row:02}", id="cp")], "zone": hexes("0106", "0107")}
    return skirmish(*"." * 9, red=red, blue=blue, victory=won_by(CP_FALLS), **fields)


def fired(name):
    return compare({"kind": "fired", "trigger": name}, ">=", 1)


@twins(
    # A Heavy Tank moves 3, or 4 on a road; a GEV 4 and then 3. Leaving the map costs 1.
    (lambda x: race(victory=escape_by(x)), 3, 4,
     "error late-objective level red-victory 0112",
     "by turn 3, but Red's Heavy Tank in 0101 cannot do so before turn 4", "Play to turn 4"),
    (lambda x: race(board={"links": along("road", 1, x)}, victory=escape_by(3)), 12, 13,
     "error late-objective level red-victory 0112", "Red has no way to win", "Play to turn 4"),
    (lambda x: race("gev", victory=escape_by(x)), 1, 2, "error late-objective level red-victory 0112",
     "before turn 2", "Play to turn 2"),
    (lambda x: race("gev", x, victory=escape_by(2)), ".#..........", "............",
     "error late-objective level red-victory 0112", "before turn 3", "Play to turn 3"),
    (lambda x: race(red={"moves_from": x}, victory=escape_by(4)), 2, 1,
     "error late-objective level red-victory 0112", "before turn 5", "Play to turn 5"),
    (lambda x: race(red={"units": [unit("heavy_tank")], "zone": hexes("0101"), "arrival": {"turn": x}},
         victory=escape_by(5)), 2, 1,
     "error late-objective level red-victory 0112", "before turn 6", "Play to turn 6"),
    (lambda x: race(victory=paying_until(x)), 3, 4, "warning late-objective score s 0112", "by turn 3"),
    (lambda x: race(red={"units": [unit("gev", "0101"), unit("infantry", x)]}, victory=paying_until(2)),
     "0102", "0109",
     "warning late-objective score s 0112", "Infantry in 0102 cannot do so before turn 6"),
    (lambda x: race(victory={**won_by(CP_FALLS), "last_turn": x}), 3, 4,
     "error late-objective unit cp 0312", "within range before turn 4", "Play to turn 4"),
    (lambda x: race(triggers=[trigger(when=all_are("on_map", {"side": "red"}, zone=hexes("0108")),
         last_turn=x)]), 2, 3,
     "warning late-objective trigger t 0108", "before turn 3"),
    (lambda x: race(markers=[{**FLAG, "at": x}],
         victory={**score(per={"kind": "markers", "side": "red"}), **won_by(ALWAYS)}),
     "main:0301", "main:0105", "warning unreachable-objective score s 0301", "taking the marker “Flag”"),
    (lambda x: race(victory={**score(per={"kind": "held", "side": "red", "zone": hexes(x)}),
         **won_by(ALWAYS)}),
     "0301", "0105", "warning unreachable-objective score s 0301", "holding a zone"),
    (lambda x: race(x, "...~........"), "heavy_tank", "gev", "warning unreachable-exit exit out 0112",
     "no way for Red's Heavy Tank"),
    (lambda x: race(terrain_rules=[{"id": "r", "name": "R", "zone": hexes("0105"), "barred": True,
         "units": {"types": [x]}}]),
     "heavy_tank", "gev", "warning unreachable-exit exit out 0112", "Heavy Tank"),
    (railway, 12, 13, "warning no-track exit out 0112",
     "no unbroken track leads there for Red's Train in 0101"),
    (lambda x: railway(damage=x, victory=escape_by(None)), ["0106"], [],
     "error no-track level red-victory 0112", "Lay or mend the track"),
    # Capturing the only enemy, a Heavy Tank, is worth 12.
    (lambda x: ladder(compare(LEAD, ">=", x)), 13, 12, "warning unreachable-level level red-l1",
     "Red's lead can only be from -12 to 12"),
    (lambda x: skirmish(blue={"units": [], "zone": SOUTH, "budgets": [budget(x)]},
         victory=won_by(compare(LEAD, ">", 24))), 2, 3,
     "warning unreachable-level level red-victory", "to 24"),
    (lambda x: skirmish(tables=[table(side="blue", last_turn=x)], victory=won_by(compare(LEAD, ">", 36))), 2,
     3,
     "warning unreachable-level level red-victory", "to 36"),
    (lambda x: skirmish(victory={**score(points=x), **won_by(compare(LEAD, ">=", 20))}), 7, 8,
     "warning unreachable-level level red-victory", "to 19"),
    (lambda x: ladder(compare(LEAD, ">=", x), ALWAYS), -12, -11, "warning unreachable-level level red-l2",
     "an earlier level always holds"),
    (lambda x: ladder(compare(LEAD, ">=", x), compare(LEAD, ">=", 6)), 1, 7,
     "warning hidden-level level red-l2", "“L1” comes first and holds whenever it does", "Move it up"),
    (lambda x: ladder(compare(LEAD, ">", 0), compare({**LEAD, "side": "blue"}, ">=", x), ALWAYS), 0, 1,
     "warning hidden-level level red-l3", "“L1” and “L2” come first"),
    (lambda x: ladder({**all_are("destroyed", {}), "quantifier": x}, all_are("destroyed", {})), "any", "none",
     "warning hidden-level level red-l2", "“L1”", "Move it up"),
    (lambda x: skirmish(victory=score(units={"side": "blue", "types": [x]})), "gev", "heavy_tank",
     "warning no-such-units score s", "no side has or can get (Blue, GEV)", "Remove the rule"),
    (lambda x: skirmish(tables=x, triggers=[trigger({"kind": "reveal",
         "units": {"classes": ["hovercraft"]}})]), [], [table()],
     "warning no-such-units trigger t", "(hovercraft)"),
    (lambda x: skirmish(red={"dormant": x}, triggers=[trigger(RELEASE)]), False, True,
     "warning no-such-units trigger t", "none of those units is dormant"),
    (lambda x: towns(x, options={"terrain_damage": True}), "....", ".#..",
     "warning no-such-features score s", "destroyed town hexes", "Remove the rule"),
    (lambda x: towns(".#..", options={"terrain_damage": x}), False, True, "warning indestructible score s",
     "is off", "Turn the option on"),
    (lambda x: skirmish(markers=[{**FLAG, "carriers": x}],
         victory=score(per={"kind": "markers", "state": "carried"})), None, {},
     "warning no-such-markers score s", "can be carried", "Remove the rule"),
    (lambda x: triggered(when=compare(TURN, "<", x), first_turn=3), 3, 4, "warning never-fires trigger t",
     "from turn 3"),
    (lambda x: triggered(when=compare({"kind": "roll"}, ">=", x)), 7, 6, "warning never-fires trigger t",
     "cannot hold"),
    (lambda x: skirmish(triggers=[trigger(id="first"), trigger(when=fired(x))]), "t", "first",
     "warning never-fires trigger t", "waits for “Alarm”"),
    (lambda x: skirmish(red={"dormant": True}, triggers=x), [], [trigger(RELEASE)],
     "warning never-released group van", "releases it", "Start it awake"),
    (lambda x: skirmish(red={"dormant": True, "units": [unit("gev", "0101"), unit("truck", "0201")]},
                        triggers=[trigger({**RELEASE, "units": {"types": x}})]), ["gev"], [],
     "warning never-released group van", "releases its Truck"),
    (lambda x: race(exits=[{**OUT, "gate": compare(TURN, ">", x)}],
         victory={**won_by(ALWAYS), "last_turn": 9}), 9, 8,
     "warning never-holds exit out", "never opens", "Keep it open"),
    (lambda x: skirmish(victory=score(when=compare(TURN, "<", x))), 1, 2, "warning never-holds score s",
     "never scores", "Remove the rule"),
    (lambda x: skirmish(victory=ending(ends=[compare({"kind": "total", "units": {}}, ">", x)])), 2, 1,
     "warning never-holds victory", "from 0 to 2", "Remove the ending"),
    # A Heavy Tank in 0101 moves 3 and fires 2.
    (raided, 6, 7, "warning early-loss unit cp 0106", "before Blue has had a turn: Red's Heavy Tank in 0101",
     "Let Blue move first"),
    (lambda x: raided(6, sides=SIDES[::-1], toss=x), True, False, "warning early-loss unit cp 0106",
     "at once", "Let Blue move first"),
    (lambda x: raided(None, red={"units": [unit("heavy_tank", x)]}), "0102", "0101",
     "warning early-loss unit cp 0106 0107", "wherever it sets up", "Let Blue move first"),
    (lambda x: raided(3, "heavy_tank", red={"units": [unit("infantry", "0101", count=x)]}), 2, 1,
     "warning early-loss unit cp 0103", "Infantry", "Let Blue move first"),
    (lambda x: raided(6, red={"moves_from": x}), None, 2, "warning early-loss unit cp 0106", "Heavy Tank",
     "Let Blue move first"),
)  # fmt: skip
def test_a_fault_is_found_and_mended(row):
    check_twins(*row)


@pytest.mark.parametrize(
    "effect",
    [{"kind": "map", "zone": hexes("0104"), "terrain": "clear"}, {"kind": "remove", "fate": "escaped"}],
)
def test_what_a_trigger_could_bring_about_is_not_out_of_reach(effect):
    fields = {"column": "...O........", "victory": escape_by(None)}
    assert only_problem(race(**fields)).severity == "error"
    assert "error" not in [each.severity for each in problems(race(**fields, triggers=[trigger(effect)]))]


def test_infantry_that_can_ride_are_not_late():
    def walking(stacking):
        red = {"units": [unit("infantry", "0101"), unit("gev_pc", "0102")]}
        return race(red=red, victory=escape_by(4), options={"stacking": stacking})

    assert only_problem(walking(1)).code == "late-objective"
    assert problems(walking(5)) == []


TESTS = {"<": int.__lt__, "<=": int.__le__, "=": int.__eq__, ">=": int.__ge__, ">": int.__gt__}
COMPARES = st.builds(
    compare,
    st.sampled_from([LEAD, {**LEAD, "side": "blue"}, TURN]),
    st.sampled_from(sorted(TESTS)),
    st.integers(-3, 6),
)
JOINED = st.recursive(
    COMPARES,
    lambda parts: st.fixed_dictionaries(
        {
            "kind": st.just("logic"),
            "of": st.sampled_from(["all", "any", "none"]),
            "conditions": st.lists(parts, max_size=4),
        }
    ),
    max_leaves=6,
)


@given(st.lists(JOINED, min_size=2, max_size=3))
def test_a_condition_can_hold_just_when_some_lead_and_turn_satisfy_it(conditions):
    def holds(condition, lead, turn):
        if condition["kind"] == "compare":
            value = {"red": lead, "blue": -lead, None: turn}[condition["left"].get("side")]
            return TESTS[condition["test"]](value, condition["right"])
        answers = [holds(each, lead, turn) for each in condition["conditions"]]
        return {"all": all(answers), "any": any(answers), "none": not any(answers)}[condition["of"]]

    whole = {"kind": "logic", "of": "all", "conditions": conditions}
    bounds = Bounds(Survey(skirmish(victory={"last_turn": 4}), ruleset("ogre")))
    expected = any(holds(whole, lead, turn) for lead in range(-8, 9) for turn in range(1, 5))
    assert can_hold(Logic.model_validate(whole), bounds) == expected
