"""The checks of the Ogre rules. Each case is a broken scenario beside its mended twin."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.checks.validate import problems
from hexwright.engine.places import place_of
from hexwright.rulesets.ogre.checks.reach import Paths
from hexwright.rulesets.ogre.setting import Setting
from hexwright.rulesets.ogre.terrain import footing
from tests.checks.skirmish import SIDES, all_are, budget, hexes, level, only_problem, skirmish, unit, won_by
from tests.checks.test_static import ALWAYS, NORTH, cases, check_case

SOUTH = {"kind": "edge", "edge": "south"}
BRIDGE = {"links": {"0101-0102": ["road"], "0102-0103": ["road"]}}
RAILS = {"links": {"0101-0102": ["rail"], "0102-0103": ["rail"]}}
RED = {"side": "red"}
CP_FALLS = all_are("destroyed", {"unit": "cp"})
RED_ESCAPES = all_are("escaped", RED)
RED_ARRIVES = all_are("on_map", RED, zone=hexes("0105"))


def standing(symbol, unit_type, **board):
    """In 0102, on a map one hex wide."""
    return skirmish(".", symbol, *"....", red={"units": [unit(unit_type, "0102", id="u")]}, board=board)


def stacked(*units, stacking=1):
    pile = [unit(unit_type, "0202", id=f"u{n}", count=count) for n, (unit_type, count) in enumerate(units)]
    return skirmish(red={"units": pile}, options={"stacking": stacking})


def packed(row, *types, budgets=(), fixed=(), stacking=1, **fields):
    """Red sets up along the north edge, whose terrain is `row`."""
    units = [*(unit(unit_type, id=f"u{n}") for n, unit_type in enumerate(types)), *fixed]
    red = {"zone": NORTH, "units": units, "budgets": budgets}
    return skirmish(row, *["." * len(row)] * 5, red=red, options={"stacking": stacking}, **fields)


def entering(symbol, *types, budgets=()):
    red = {"zone": NORTH, "arrival": {}, "units": [unit(each) for each in types], "budgets": budgets}
    return skirmish(symbol, *".....", red=red)


def across(column, unit_type, when, board=None, target="command_post", red=None, **fields):
    """Red starts at the top of a map one hex wide, and Blue's `cp` stands at the bottom."""
    return skirmish(
        *column,
        red=red or {"units": [unit(unit_type, "0101")]},
        blue={"units": [unit(target, f"01{len(column):02}", id="cp")]},
        board=board,
        sides=SIDES[::-1],
        **{
            "victory": won_by(when),
            "exits": [{"id": "out", "name": "Out", "zone": SOUTH}] * (when is RED_ESCAPES),
            **fields,
        },
    )


def barrier(feature):
    return {"hexsides": {"0102-0103": feature}}


def by_rail(*types):
    red = {"zone": NORTH, "arrival": {}, "units": [unit(each) for each in types]}
    return skirmish(*"......", red=red, board={"links": {"0100-0101": ["rail"], **RAILS["links"]}})


def raid(*units):
    """A crater bars the way to a command post that is out of a tank's range."""
    return across(
        "..O....", None, CP_FALLS, red={"zone": NORTH, "units": [unit("heavy_tank", "0101"), *units]}
    )


ERRORS = [
    (lambda x: standing(".", "train", **x), BRIDGE, RAILS,
     "forbidden-terrain", "unit u 0102", "unbroken track"),
    (lambda x: standing(x, "mine"), "O", "T", "forbidden-terrain", "unit u 0102", "Mine in 0102"),
    (lambda x: packed(".", "train", board=x), {}, RAILS,
     "zone-too-small", "group van 0101", "0 usable hexes"),
    (lambda x: packed("O", x), "mine", "cruise_missile", "zone-too-small", "group van 0101", "0 usable"),
    (lambda x: entering(".", "gev", x), "mine", "cruise_missile",
     "cannot-enter", "group van 0101", "Mine cannot move"),
    (lambda x: by_rail(x, "howitzer"), "gev", "train",
     "cannot-enter", "group van 0101", "Howitzer cannot move"),
    (lambda x: raid(unit(x)), "dummy", "cruise_missile",
     "unreachable-objective", "unit cp 0107", "within range"),
    (lambda x: raid(unit(x, "0102")), "crawler", "missile_crawler",
     "unreachable-objective", "unit cp 0107", "within range"),
    (lambda x: raid(unit(x, "0102")), "admin", "laser", "unreachable-objective", "unit cp 0107", "range"),
    (lambda x: standing(x, "infantry"), "O", "%",
     "forbidden-terrain", "unit u 0102", "Infantry in 0102 cannot start in a crater"),
    (lambda x: standing("~", x), "heavy_tank", "gev",
     "forbidden-terrain", "unit u 0102", "cannot start in water"),
    (lambda x: standing("~", "heavy_tank", **x), {}, BRIDGE, "forbidden-terrain", "unit u 0102", "water"),
    (lambda x: stacked(("gev", 1), (x, 1)), "infantry", "admin",
     "overstacked", "unit u1 0202", "too many units in 0202"),
    (lambda x: stacked(("infantry", 2), ("marines", x)), 2, 1, "overstacked", "unit u1 0202", "three squads"),
    (lambda x: stacked(*[("gev", 1)] * x, stacking=5), 6, 5, "overstacked", "unit u5 0202", "5 units"),
    (lambda x: skirmish(blue={"units": [unit("gev", x, id="u")]}), "0101", "0201",
     "enemies-in-hex", "unit u 0101", "Red and Blue"),
    (lambda x: skirmish(red={"limits": [{"zone": NORTH, "measure": "attack", "most": x}]}), 3, 4,
     "over-limit", "group van 0101", "attack strength there is 4, and may be 3"),
    (lambda x: packed(x, "gev", "gev"), ".O", ".~",
     "zone-too-small", "group van 0101 0201", "1 usable hex and needs at least 1 more"),
    (lambda x: packed(".~", "heavy_tank", x), "heavy_tank", "gev",
     "zone-too-small", "group van 0101 0201", "north edge is too small for “Van”"),
    (lambda x: packed(x, "admin"), "~", ".", "zone-too-small", "group van 0101", "0 usable hexes"),
    (lambda x: packed(".", *["infantry"] * x), 4, 3, "zone-too-small", "group van 0101", "1 more"),
    (lambda x: packed(".", "gev", "gev", stacking=x), 1, 5, "zone-too-small", "group van 0101", "1 more"),
    (lambda x: packed("..", "gev", fixed=[unit("infantry", "0101"), unit("marines", x)]), "0201", "0101",
     "zone-too-small", "group van 0101 0201", "1 more"),
    (lambda x: packed("..", budgets=[budget(x)]), 5, 4,
     "zone-too-small", "group van 0101 0201", "even if the budget"),
    (lambda x: packed("..", budgets=[budget(2), budget(x, "infantry", deny=["marines"])]), 4, 3,
     "zone-too-small", "group van 0101 0201", "1 more"),
    (lambda x: entering("~", x), "heavy_tank", "gev",
     "cannot-enter", "group van 0101", "Heavy Tank cannot enter the terrain"),
    (lambda x: entering(".", x), "howitzer", "mobile_howitzer",
     "cannot-enter", "group van 0101", "Howitzer cannot move"),
    (lambda x: entering(x, budgets=[budget(3)]), "O", "~", "cannot-enter", "group van 0101", "cannot enter"),
    (lambda x: across(x, "heavy_tank", CP_FALLS), "..O..", "...O.",
     "unreachable-objective", "unit cp 0105", "Red has no way to win"),
    (lambda x: across("..O..", x, CP_FALLS), "heavy_tank", "missile_tank",
     "unreachable-objective", "unit cp 0105", "Blue's Command Post in 0105"),
    (lambda x: across("." * x, "howitzer", CP_FALLS), 10, 9,
     "unreachable-objective", "unit cp 0110", "within range"),
    (lambda x: across(".~....", "heavy_tank", CP_FALLS, x), {}, BRIDGE,
     "unreachable-objective", "unit cp 0106", "range"),
    (lambda x: across("......", x, RED_ESCAPES, barrier("ridge")), "gev", "ogre_mk3",
     "unreachable-objective", "level red-victory 0106", "leaving by the exit “Out”"),
    (lambda x: across("......", "gev", RED_ESCAPES, exits=x), [], [{"id": "n", "name": "N", "zone": NORTH}],
     "unreachable-objective", "level red-victory", "Add an exit"),
    (lambda x: across("......", x, RED_ARRIVES, barrier("stream")), "truck", "gev",
     "unreachable-objective", "level red-victory 0105", "no way for Red's Truck in 0101"),
]  # fmt: skip


def scoring(column):
    score = {"id": "raid", "side": "red", "units": {"unit": "cp", "state": "destroyed"}, "points": 25}
    return across(column, "heavy_tank", ALWAYS, victory={**won_by(ALWAYS), "scoring": [score]})


def either_way(column):
    levels = [level("red", CP_FALLS, "Major"), level("red", all_are("surviving", RED), "Minor")]
    return across(column, "heavy_tank", ALWAYS, victory={"levels": levels})


def shopping(*allowed):
    return across(
        ".~....", None, RED_ESCAPES, red={"zone": NORTH, "units": [], "budgets": [budget(1, allow=allowed)]}
    )


WARNINGS = [
    (lambda x: skirmish(red={"units": [unit("gev", "0101"), unit("cruise_missile", x, id="u")]}),
     "0201", None, "missile-on-map", "unit u 0201", "flies in through"),
    (lambda x: skirmish(red={"units": [unit("train", "0101"), unit("train", x)]}, board=RAILS),
     "0103", "0102",
     "parted-train", "unit train-0101 0101 0103", "two trains"),
    (lambda x: skirmish(red={"player": x}), "North", "",
     "unknown-player", "group van", "not a player of Red"),
    (scoring, "..O..", "...O.", "unreachable-objective", "unit cp 0105", "Scoring rule 1"),
    (either_way, "..O..", "...O.", "unreachable-objective", "unit cp 0105", "“Major”"),
    (lambda x: across(x, "heavy_tank", CP_FALLS, target="gev"), "..O..", "...O.",
     "unreachable-objective", "unit cp 0105", "GEV"),
    (lambda x: shopping("gev", x), "heavy_tank", "light_gev",
     "unreachable-objective", "level red-victory 0106", "any Heavy Tank that Red buys"),
]  # fmt: skip


@cases(ERRORS, WARNINGS)
def test_a_fault_is_found_and_its_mend_is_accepted(severity, build, wrong, right, code, where, words):
    check_case(severity, build, wrong, right, code, where, words)


def test_forces_that_share_a_zone_must_fit_into_it_together():
    shared = problems(packed("..", "gev", "gev", blue={"zone": NORTH, "units": [unit("gev")]}))
    assert [problem.code for problem in shared] == ["zone-too-small", "hostile-zones"]
    assert "“Van” and “Guard”" in shared[0].message


def test_what_must_not_happen_is_no_objective():
    spared = {"kind": "logic", "of": "none", "conditions": [CP_FALLS]}
    assert problems(across("..O..", "heavy_tank", spared)) == []


def test_an_objective_of_several_levels_is_reported_once():
    levels = [
        level("red", {"kind": "logic", "conditions": [CP_FALLS, all_are("surviving", RED)]}, "Major"),
        level("red", CP_FALLS),
    ]
    assert only_problem(across("..O..", "heavy_tank", ALWAYS, victory={"levels": levels})).severity == "error"


@pytest.mark.parametrize("unit_type", ["heavy_tank", "gev", "ogre_mk3", "infantry"])
@given(random=st.randoms())
def test_a_search_from_both_ends_agrees_with_a_plain_flood(unit_type, random):
    rows = ["".join(random.choices(".O~T", [4, 3, 2, 1], k=6)) for _ in range(6)]
    setting = Setting(
        skirmish(*rows, board={**BRIDGE, "hexsides": {"0302-0303": "ridge", "0303-0403": "stream"}})
    )
    going, places = setting.goings[unit_type], [place_of(at) for at in setting.map.frame]
    spots = [footing(at, setting.ground.open_water[at]) for at in places]

    def flood(start):
        reached = [start]
        for origin in reached:
            reached += {footing(step.to, step.wet) for step in going.steps[origin].values()} - set(reached)
        return reached

    paths = Paths(going)
    start, goal = random.choice(spots), random.choice(places)
    outward, inward = paths.leading_from(frozenset([start])), paths.leading_to(frozenset([goal]))
    reached = flood(start)
    for spot in random.sample(spots, 8):
        assert outward.meets([spot]) == (spot in reached)
        assert inward.meets([spot]) == (goal in [each // 2 for each in flood(spot)])
