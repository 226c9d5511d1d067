"""Set-up rules that cannot be met, and units that cannot come on."""

from itertools import combinations, product

from hypothesis import given
from hypothesis import strategies as st

from hexwright.checks.validate import problems
from hexwright.engine.places import DISTANCE, place_of
from hexwright.hexes import Hex
from hexwright.rulesets.ogre.checks.spacing import can_space
from tests.checks.skirmish import budget, hexes, skirmish, unit
from tests.checks.twins import NORTH, SOUTH, check_twins, either, table, trigger, twins

ROW = "0101 0201 0301 0401"
PAIR = hexes("0101", "0201")
GEVS = {"types": ["gev"]}


def north(*units, top="....", stacking=1, **fields):
    red = {"zone": NORTH, "units": units, **fields}
    return skirmish(top, *["...."] * 5, red=red, options={"stacking": stacking})


def spacing(distance):
    return {"kind": "spacing", "distance": distance}


def cover(zone=NORTH, **fields):
    return {"kind": "cover", "zone": zone, **fields}


def limit(most):
    return {"zone": PAIR, "measure": "attack", "most": most}


def rolled(top, *types, **fields):
    entries = [{"up_to": 3, "zone": hexes("0201")}, {"up_to": 6, "zone": hexes("0401")}]
    return skirmish(top, *["...."] * 5, tables=[table(*types, entries=entries, **fields)])


def suggesting(*labels, **fields):
    pieces = [{"group": "van", "type": "gev", "budget": "armor", "at": f"main:{each}"} for each in labels]
    plan = {"id": "plan", "name": "Plan", "side": "red", "pieces": pieces, **fields}
    return north(budgets=[budget(3)]).changed(deployments=[plan])


@twins(
    (lambda x: north(unit("heavy_tank", count=2), limits=[{**limit(x), "zone": hexes("0401")}],
                     constraints=[spacing(3)]), 3, 4,
     "warning no-set-up-found group van " + ROW, "No way was found to set up"),
    (lambda x: suggesting("0101", x, "0401"), "0203", "0201",
     "warning stale-deployment deployment plan 0203", "GEV in 0203: That hex is outside",
     "Drop 1 counter from it"),
    (lambda x: suggesting(*ROW.split()[:x]), 4, 3,
     "warning stale-deployment deployment plan 0401", "the budget has 0 left", "Drop 1 counter from it"),
    (lambda x: suggesting("0101", packages=x), {"rear": []}, {},
     "warning stale-deployment deployment plan", "a force that its side does not have",
     "Remove the deployment"),
    (lambda x: north(unit("gev", count=2), constraints=[spacing(x)]), 4, 3,
     f"error cannot-space group van {ROW}", "no way to set up 2 units 4 hexes apart", "Make the spacing 3"),
    (lambda x: north(unit("gev", "0101"), unit("gev", x), constraints=[spacing(3)]), "0301", "0401",
     "error cannot-space group van 0101 0301", "must be 3 hexes apart, and are 2", "Make the spacing 2"),
    (lambda x: north(unit("gev", x), unit("gev"), constraints=[spacing(3)]), "0201", "0401",
     f"error cannot-space group van {ROW}", "3 hexes apart", "Make the spacing 2"),
    (lambda x: north(unit("infantry", count=x), constraints=[spacing(3)]), 7, 6,
     f"error cannot-space group van {ROW}", "3 units", "Make the spacing 1"),
    (lambda x: north(unit("gev", count=2, package="a"), unit("truck", count=x, package="b"),
         choices=either("a", "b"),
                     constraints=[spacing(3)]), 3, 2,
     f"error cannot-space group van {ROW}", "If “B” is chosen", "Make the spacing 1"),
    (lambda x: north(unit("gev", count=4, package="a"), unit("truck", count=x, package="b"),
         choices=either("a", "b")), 5, 4,
     f"error zone-too-small group van {ROW}", "If “B” is chosen"),
    (lambda x: north(unit("gev", count=x), stacking=5, constraints=[{"kind": "per_hex"}]), 5, 4,
     f"error crowded-hex group van {ROW}", "5 such counters for 4 hexes", "Allow 2 in a hex"),
    (lambda x: north(unit("gev", "0101"), unit("truck", x), stacking=5, constraints=[{"kind": "per_hex"}]),
     "0101", "0201",
     "error crowded-hex group van 0101", "2 such counters in 0101", "Allow 2 in a hex"),
    (lambda x: north(unit("infantry", count=x), constraints=[cover()]), 3, 4,
     f"error cannot-cover group van {ROW}", "4 hexes to fill, and at most 3"),
    (lambda x: north(budgets=[budget(2, allow=[x])], constraints=[cover()]), "heavy_tank", "light_tank",
     f"error cannot-cover group van {ROW}", "at most 2"),
    (lambda x: north(unit("heavy_tank", count=3), top=x, constraints=[cover()]), "..~.", "..O.",
     "error cannot-cover group van 0301", "none that may set up in 0301"),
    (lambda x: north(unit("gev", count=2), constraints=[cover(hexes("0101", x)), spacing(2)]), "0201", "0301",
     "error cannot-cover group van 0101 0201", "keep those units 2 hexes apart"),
    (lambda x: north(unit("gev", count=3),
         constraints=[{"kind": "zone", "units": GEVS, "zone": PAIR, "also": x}]), False, True,
     "error zone-too-small group van 0101 0201", "zone kept for some units"),
    (lambda x: north(unit("heavy_tank", count=x), limits=[limit(3)]), 3, 2,
     "error over-limit group van 0101 0201", "must be at least 4, and may be 3", "Raise the limit to 4"),
    (lambda x: north(unit("heavy_tank", count=2), unit(x), limits=[limit(3)]), "howitzer", "gev",
     "error over-limit group van 0101 0201", "at least 4", "Raise the limit to 4"),
    (lambda x: north(unit("gev", "0101", id="u"), top=x), "O...", "....",
     "error forbidden-terrain unit u 0101", "crater", "Move it to 0102"),
    (lambda x: skirmish(red={"units": [unit("gev")]}, blue={"zone": SOUTH, "units": [unit("light_tank", x)]}),
     None, "0106",
     "warning hostile-zones group van 0106 0206 0306 0406", "may both set up in 4 hexes",
     "Keep Red out of them"),
    (lambda x: rolled("...~", "gev", x, blocked="wait"), "heavy_tank", "light_gev",
     "error cannot-enter table help 0401", "entry row 2 at 0401, but its Heavy Tank cannot enter"),
    (lambda x: rolled(x, "heavy_tank"), ".~..", "....", "warning cannot-enter table help 0201",
     "entry row 1"),
    (lambda x: rolled("....", x), "howitzer", "gev", "error cannot-enter table help 0201",
     "Howitzer cannot move"),
    (lambda x: north(unit("gev"), unit("heavy_tank"), top="~...", arrival={},
                     constraints=[{"kind": "zone", "units": {"types": [x]}, "zone": hexes("0101")}]),
     "heavy_tank", "gev",
     "error cannot-enter group van 0101", "Heavy Tank cannot enter"),
    (lambda x: skirmish(triggers=[trigger({"kind": "add", "group": "van", "type": x})], red={"zone": NORTH}),
     "howitzer", "gev",
     f"error cannot-enter trigger t {ROW}", "Howitzer cannot move"),
    (lambda x: north(stacking=5, budgets=[budget(2, cargo={"gev_pc": {"type": "infantry", "count": x}})]), 4,
     3,
     "warning bad-cargo group van", "carries only 3", "Make it 3"),
    (lambda x: north(unit("gev", id="u", damage={"disabled": 1}), arrival=x), {}, None,
     "warning ignored-damage unit u", "cannot start disabled", "Drop that damage"),
)  # fmt: skip
def test_a_fault_is_found_and_mended(row):
    check_twins(*row)


def test_two_zones_to_cover_draw_on_the_same_units():
    def covering(count):
        return north(unit("gev", count=count), constraints=[cover(PAIR), cover(hexes("0401"))])

    assert {problem.code for problem in problems(covering(2))} == {"cannot-cover"}
    assert problems(covering(3)) == []


PLACES = [place_of(Hex(q, r)) for q in range(5) for r in range(4)]


@given(
    st.lists(st.frozensets(st.sampled_from(PLACES), min_size=1, max_size=7), min_size=1, max_size=3),
    st.integers(1, 5),
)
def test_the_search_for_a_spacing_agrees_with_trying_everything(choices, distance):
    choices = [*choices, choices[0]]
    ways = product(*choices)
    possible = any(all(DISTANCE[a - b] >= distance for a, b in combinations(way, 2)) for way in ways)
    assert can_space(choices, distance) == possible
