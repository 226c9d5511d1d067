"""The checks that hold for any rule set. Each case is a broken scenario beside its mended twin."""

from dataclasses import replace

import pytest

from hexwright.checks.validate import board_problems, problems, variant_problems
from hexwright.model import library
from hexwright.model.board import blank_board
from hexwright.model.patches import patched
from hexwright.rulesets import RULESETS
from tests.checks.skirmish import (
    SIDES,
    all_are,
    budget,
    hexes,
    level,
    only_problem,
    place,
    skirmish,
    unit,
    won_by,
)

ALWAYS = {"kind": "logic"}
NORTH = {"kind": "edge", "edge": "north"}
CAMP = {"kind": "named", "zone": "camp"}
SIZE = {"id": "size", "name": "Size", "value": 2, "highest": 5}
WAY_OUT = {"id": "out", "name": "Out", "zone": NORTH}


def camp(**fields):
    return {"id": "camp", "name": "Camp", **fields}


def red_unit(unit_type, at="0101", **fields):
    return skirmish(red={"units": [unit(unit_type, at, id="u", **fields)]})


def selecting(**selector):
    return skirmish(red={"tags": ["elite"]}, exits=[WAY_OUT], victory=won_by(all_are("surviving", selector)))


def shaped(shape):
    return skirmish(zones=[camp(shape=shape)], board={"landmarks": {"hill": ["0202"]}})


def buying(*budgets, **fields):
    return skirmish(red={"budgets": budgets, **fields}, parameters=[SIZE])


def chain(length):
    links = [
        {"id": f"z{n}", "name": "Z", "shape": {"kind": "named", "zone": f"z{n + 1}"}}
        for n in range(1, length)
    ]
    return skirmish(zones=[*links, {"id": f"z{length}", "name": "End"}])


def edited(**edits):
    return skirmish(board={"edits": edits})


# How to build it, the wrong value, a right one; then the code, the place and words from the message.
ERRORS = [
    (lambda x: skirmish(ruleset=x), "chess", "ogre", "unknown-ruleset", "scenario", "no rule set 'chess'"),
    (lambda x: skirmish(map={"placements": [{"id": "main", "board": x}]}), "moon", "ogre",
     "bad-map", "map", "'moon'"),
    (lambda x: edited(terrain={x: "town"}), "0909", "0202", "bad-map", "map", "hex 0909 is not on the board"),
    (lambda x: skirmish(sides=SIDES[:x], groups=skirmish().groups[:x]), 1, 2,
     "too-few-sides", "side", "only one"),
    (lambda x: skirmish(blue={"units": [], "budgets": x}), [], [budget(1)],
     "no-forces", "side blue", "Blue has no forces"),
    (lambda x: skirmish(options={x: 5}), "piling", "stacking", "unknown-option", "rules", "“piling”"),
    (lambda x: skirmish(options={"stacking": x}), True, 1, "bad-option", "rules", "One unit a hex"),
    (lambda x: skirmish(options={"helpless_ogres_lost": x}), 1, True, "bad-option", "rules", "yes, no"),
    (lambda x: edited(terrain={"0202": x}), "lava", "town",
     "unknown-terrain", "map 0202", "“lava”, used at 0202"),
    (lambda x: edited(hexsides={"0201-0202": x}), "wall", "ridge",
     "unknown-feature", "map 0201 0202", "“wall”"),
    (lambda x: edited(links={"0200-0201": [x]}), "canal", "road", "unknown-link", "map 0201", "“canal”"),
    (lambda x: selecting(side=x), "green", "red", "unknown-side", "level red-victory", "level “Victory”"),
    (lambda x: selecting(group=x), "rear", "van", "unknown-group", "level red-victory",
     "a force or table that was removed"),
    (lambda x: selecting(unit=x), "cp", "heavy_tank-0101", "unknown-unit", "level red-victory",
     "a unit that was removed"),
    (lambda x: selecting(tag=x), "raw", "elite", "unknown-tag", "level red-victory", "“raw”"),
    (lambda x: selecting(types=[x]), "ship", "heavy_tank", "unknown-type", "level red-victory",
     "a unit type that was removed"),
    (lambda x: selecting(classes=[x]), "navy", "armor", "unknown-class", "level red-victory", "“navy”"),
    (lambda x: selecting(exit=x), "door", "out", "unknown-exit", "level red-victory",
     "an exit that was removed"),
    (lambda x: skirmish(setup=[{"side": x}]), "green", "red", "unknown-side", "setup", "order of set-up"),
    (lambda x: skirmish(victory={"levels": [level(x, ALWAYS)]}), "green", "red",
     "unknown-side", "level green-victory", "a side that was removed"),
    (lambda x: skirmish(red={"zone": CAMP}, zones=x), [], [camp()],
     "unknown-zone", "group van", "force “Van”"),
    (lambda x: shaped({"kind": "landmark", "name": x}), "dale", "hill",
     "unknown-landmark", "zone camp", "“dale”"),
    (lambda x: shaped({**NORTH, "placement": x}), "g9", "main", "unknown-board", "zone camp",
     "a board that was removed"),
    (lambda x: shaped({"kind": "near", "zone": x, "distance": 1}), CAMP, NORTH,
     "zone-loop", "zone camp", "itself"),
    (chain, 33, 32, "zone-too-deep", "zone z1", "more than 32"),
    (lambda x: buying(budget(2, x)), "gold", "points", "unknown-currency", "group van", "“gold”"),
    (lambda x: buying(budget({"kind": "parameter", "parameter": x})), "width", "size",
     "unknown-parameter", "group van", "a parameter that was removed"),
    (lambda x: buying(limits=[{"zone": NORTH, "measure": x, "most": 9}]), "tons", "attack",
     "unknown-measure", "group van", "“tons”"),
    (red_unit, "ship", "gev", "unknown-type", "unit u 0101", "Red's unit in 0101"),
    (lambda x: red_unit("gev", x), "0909", "0202", "off-map", "unit u", "stands in 0909"),
    (lambda x: red_unit("gev", budget=x), "armor", None, "unknown-budget", "unit u 0101", "its force lacks"),
    (lambda x: red_unit("infantry", count=x), 4, 3, "count-too-high", "unit u 0101", "at most 3"),
    (lambda x: red_unit("gev", stats={x: 2}), "luck", "points", "unknown-stat", "unit u 0101", "“luck”"),
    (lambda x: red_unit("command_post", stats={"defense": x}), 4, 3,
     "stat-out-of-range", "unit u 0101", "from 0 to 3"),
    (lambda x: skirmish(parameters=[{**SIZE, "value": x}]), 6, 5,
     "parameter-out-of-range", "rules size", "0 to 5"),
    (lambda x: buying(budget(x)), -1, 1, "negative-budget", "group van", "0 or more"),
    (lambda x: buying(budget({"kind": "parameter", "parameter": "size"}),
                      units=[unit("howitzer", "0101", budget="armor"), unit("light_tank", "0201", budget=x)]),
     "armor", None, "over-budget", "group van 0101 0201", "cost 2.5, and it has 2"),
    (lambda x: buying(budget(2, "infantry"), units=[unit("infantry", "0101", count=x, budget="infantry")]),
     3, 2, "over-budget", "group van 0101", "cost 3"),
    (lambda x: buying(budget(2, deny=x), units=[unit("gev", "0101", id="u", budget="armor")]), ["gev"], [],
     "wrong-budget", "unit u 0101", "cannot buy it"),
    (lambda x: skirmish(red={"zone": CAMP, "units": [unit("gev")]}, zones=[camp(plus=x)]), [], ["main:0202"],
     "empty-zone", "zone camp", "sets up in the zone “Camp”"),
    (lambda x: skirmish(exits=[{**WAY_OUT, "zone": x}]), hexes(), NORTH,
     "empty-zone", "exit out", "no hexes"),
    (lambda x: skirmish(exits=[{**WAY_OUT, "zone": hexes(x)}]), "0203", "0103",
     "no-edge-hex", "exit out 0203", "edge"),
    (lambda x: skirmish(red={"zone": hexes(x), "arrival": {}, "units": [unit("gev")]}), "0203", "0103",
     "no-edge-hex", "group van 0203", "enters at"),
]  # fmt: skip
WARNINGS = [
    (lambda x: shaped(hexes("0101", x)), "0909", "0202", "off-map", "zone camp", "0909"),
    (lambda x: buying(budget(x)), 0.25, 0.5, "budget-buys-nothing", "group van", "cheapest unit costs 0.5"),
    (lambda x: buying(budget(2, allow=[x])), "command_post", "gev",
     "budget-buys-nothing", "group van", "allows no"),
    (lambda x: selecting(zone=x), hexes(), NORTH,
     "empty-zone", "level red-victory", "counts units in a zone"),
    (lambda x: skirmish(victory={"levels": x}), [], [level("red", ALWAYS)], "no-levels", "victory", "a draw"),
    (lambda x: skirmish(victory={"levels": [level("red", x, "First"), level("blue", ALWAYS)]}),
     {"kind": "logic", "conditions": [ALWAYS]}, all_are("surviving", {"side": "red"}),
     "hidden-level", "level blue-victory", "“First” comes first"),
    (lambda x: skirmish(victory={**won_by(ALWAYS), "last_turn": x}), 101, 100,
     "last-turn-beyond-cap", "victory", "101"),
    (lambda x: skirmish(parameters=[SIZE], variants=[
        {"id": "big", "name": "B", "changes": [{"at": ["parameters", "size", "value"], "to": x}]}]),
     "six", 5, "bad-variant", "variant big", "valid integer"),
]  # fmt: skip


def cases(errors, warnings):
    rows = [("error", *case) for case in errors] + [("warning", *case) for case in warnings]
    names = ("severity", "build", "wrong", "right", "code", "where", "words")
    return pytest.mark.parametrize(names, rows, ids=[row[4] for row in rows])


def check_case(severity, build, wrong, right, code, where, words):
    assert problems(build(right)) == []
    problem = only_problem(build(wrong))
    assert (problem.severity, problem.code, place(problem)) == (severity, code, where)
    assert words in problem.message
    if problem.fix:
        assert problem.code not in [
            each.code for each in problems(patched(build(wrong), problem.fix.changes))
        ]


@cases(ERRORS, WARNINGS)
def test_a_fault_is_found_and_its_mend_is_accepted(severity, build, wrong, right, code, where, words):
    check_case(severity, build, wrong, right, code, where, words)


# The contract's tests validate every set-up of the library, one by one.
@pytest.mark.parametrize("name", ["the-train", "diceland-armies", "shellshock-duel"])
def test_the_librarys_scenarios_are_sound(name):
    scenario = library.scenario(name)
    assert problems(scenario) == variant_problems(scenario, []) == []


def test_a_board_is_checked_for_terrain_that_no_rules_know():
    assert board_problems(library.board("ogre")) == []
    (problem,) = board_problems(blank_board(1, 1).changed(legend={".": "lava"}))
    assert (problem.code, place(problem)) == ("unknown-terrain", "map 0101")


def test_errors_come_first():
    found = problems(skirmish(victory={}, red={"budgets": [budget(-1)]}))
    assert [problem.code for problem in found] == ["negative-budget", "no-levels"]


def test_a_check_that_fails_is_a_problem_and_keeps_the_others(monkeypatch):
    monkeypatch.setitem(RULESETS, "ogre", replace(RULESETS["ogre"], checks=lambda scenario: 1 / 0))
    assert [problem.code for problem in problems(skirmish(victory={}))] == ["internal-error", "no-levels"]
