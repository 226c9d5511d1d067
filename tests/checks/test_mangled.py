"""Whatever a file holds, the checks do not fail; and what they pass, the engine can play."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.checks.trials import trial_problems
from hexwright.checks.validate import problems
from hexwright.model import files, library
from hexwright.model.errors import FileError
from hexwright.model.patches import patched
from hexwright.model.problems import has_errors
from hexwright.model.scenario import Scenario
from tests.checks.skirmish import SIDES, all_are, budget, hexes, level, skirmish, unit
from tests.checks.twins import LEAD, NORTH, SOUTH, TURN, compare, either, table, trigger

SIZE = {"kind": "parameter", "parameter": "size"}
CAMP = {"kind": "named", "zone": "camp"}
ODDITIES = [
    0, -1, 1, 7, 0.5, 999, True, False, None, [], {}, "red", "blue", "town", "gev", "train", "mine",
     "ogre_mk3",
    "infantry", "cruise_missile", "gone", "main:0909", hexes(), hexes("0303"), CAMP, TURN, LEAD, SIZE,
    {"kind": "roll"}, {"kind": "total", "units": {}}, {"kind": "fired", "trigger": "t"},
]  # fmt: skip


def everything():
    """A sound scenario that uses most of the model."""
    red = {
        "zone": CAMP,
        "units": [
            unit("x", count=2),
            unit("gev", package="a"),
            unit("ogre_mk1", package="b", damage={"treads": 3}),
        ],
        "budgets": [
            budget(SIZE, caps={"gev": 1}, prices={"truck": "1/2"}, cargo={"truck": {"type": "infantry"}})
        ],
        "choices": either("a", "b"),
        "terrain": [{"id": "holes", "count": 1}],
        "limits": [{"zone": NORTH, "measure": "attack", "most": 30}],
        "constraints": [
            {"kind": "spacing", "units": {"types": ["x"]}, "distance": 2},
            {"kind": "per_hex", "most": 2},
            {"kind": "cover", "zone": hexes("0201")},
            {"kind": "zone", "units": {"types": ["gev"]}, "zone": hexes("0103"), "also": True},
        ],
    }
    blue = {"units": [unit("command_post", "0409", id="cp"), unit("train", "0109")], "dormant": True}
    late = {
        "id": "late",
        "name": "Late",
        "side": "blue",
        "zone": SOUTH,
        "units": [unit("gev", id="g")],
        "arrival": {"turn": 1, "latest": 2},
    }
    folk = {"id": "folk", "name": "Folk", "side": "town", "units": [unit("truck", "0305")]}
    effects = [
        {"kind": "roll_to_release", "side": "blue", "picks": 1, "needs": 4},
        {"kind": "add", "group": "late", "type": "infantry", "count": {"kind": "roll", "faces": 2}},
        {"kind": "harm", "units": {"side": "red"}, "most": 1, "how": "attack", "amount": 2},
        {"kind": "map", "zone": hexes("0304"), "damage": "rubble"},
        {"kind": "rule", "option": "contact", "value": "overrun"},
        {"kind": "points", "side": "red", "points": TURN},
    ]
    scoring = [
        {"id": "a", "side": "red", "per": {"kind": "features", "what": "town"}, "points": 3},
        {"id": "b", "side": "blue", "per": {"kind": "markers", "side": "blue"}, "points": SIZE},
        {"id": "c", "side": "blue", "units": {"classes": ["train"], "state": "escaped"}, "points": 5},
    ]
    levels = [level("red", all_are("destroyed", {"unit": "cp"})), level("blue", compare(LEAD, "<", 0))]
    plan = {"group": "van", "type": "truck", "budget": "armor", "at": "main:0301"}
    scenario = skirmish(
        *["....", "....", ".~T.", "..#.", *["...."] * 5],
        red=red,
        blue=blue,
        board={"links": {f"01{row:02}-01{row + 1:02}": ["rail"] for row in range(9)}},
        sides=[SIDES[1], SIDES[0], {"id": "town", "name": "Town", "colour": "#888888", "neutral": True}],
        options={"stacking": 5, "terrain_damage": True},
        parameters=[{"id": "size", "name": "Size", "value": 2, "lowest": 1, "highest": 3}],
        bid={"parameter": "size", "side": "red"},
        setup=[{"side": "red", "groups": ["van"], "blind": True}],
        unit_types=[{"id": "x", "name": "X", "like": "light_tank", "figures": {"attack": 3}}],
        terrain_rules=[{"id": "r", "name": "R", "zone": hexes("0206"), "cost": 2}],
        zones=[{"id": "camp", "name": "Camp", "shape": {"kind": "near", "zone": NORTH, "distance": 1}}],
        deployments=[{"id": "d", "name": "D", "side": "red", "packages": {"van": ["a"]}, "pieces": [plan]}],
        tables=[table("gev", "infantry", last_turn=2)],
        triggers=[trigger(*effects, repeats=True, first_turn=1, when=compare(TURN, "<", 3))],
        markers=[{"id": "flag", "name": "Flag", "at": "main:0308", "carriers": {"classes": ["infantry"]}}],
        exits=[{"id": "out", "name": "Out", "zone": NORTH, "gate": {"kind": "track", "exit": "out"}}],
        victory={"scoring": scoring, "levels": levels, "last_turn": 3, "consent": 2, "turn_cap": 4},
    )
    return scenario.changed(groups=[*scenario.groups, late, folk])


def slots(value, spared=("map", "name", "turn_cap", "kind")):
    for key in value if isinstance(value, dict) else range(len(value)):
        if key not in spared:
            yield value, key
            if isinstance(value[key], dict | list):
                yield from slots(value[key], spared)


def mangled(scenario, random, times):
    while times:
        draft = scenario.model_dump(mode="json")
        owner, key = random.choice(list(slots(draft)))
        if random.random() < 0.2:
            del owner[key]
        else:
            owner[key] = random.choice(ODDITIES)
        with suppress(FileError):
            changed = files.loads(json.dumps(draft), Scenario)
            scenario, times = changed, times - (changed != scenario)
    return scenario


def failures(found):
    return [problem.message for problem in found if problem.code in ("internal-error", "stalled")]


def test_the_scenario_to_mangle_is_sound():
    assert problems(everything()) == trial_problems(everything(), 1) == []


@given(st.randoms(use_true_random=True))
def test_a_mangled_scenario_is_refused_or_plays_and_each_fix_cures_its_problem(random):
    scenario = mangled(everything(), random, random.randint(1, 3))
    found = problems(scenario)
    assert failures(found) == []
    for problem in found:
        if problem.fix:
            after = problems(patched(scenario, problem.fix.changes))
            assert failures(after) == []
            assert problem not in after
    if not has_errors(found):
        assert failures(trial_problems(scenario, 1)) == []


@settings(max_examples=12)
@given(st.randoms(use_true_random=True))
def test_no_mangled_library_scenario_makes_a_check_fail(random):
    scenario = library.scenario(random.choice(library.ids("scenarios"))).changed(variants=())
    assert failures(problems(mangled(scenario, random, 2))) == []
