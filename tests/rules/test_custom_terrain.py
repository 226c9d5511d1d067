"""A scenario's own terrain, and its local terrain rules."""

import pytest

from hexwright.model.base import find
from hexwright.model.designs import TerrainDesign
from hexwright.rulesets.ogre import OGRE, movement
from tests.rules.table import SYMBOLS, Table, column, down, scenario, way

STREAMS, FOREST, RAMPS = (rule.model_dump() for rule in OGRE.example_rules)
ROAD = {"links": way("road", *down(1, 3))}


def on(unit, symbols, design=None, rules=(), rows=None, blue="admin 0301", **board):
    """One red unit at the top of a column of terrain, in which `*` is the scenario's own."""
    played = scenario(
        [unit if " " in unit else f"{unit} 0101"],
        [blue],
        rows or tuple(row + "." for row in column(symbols)),
        board={"legend": SYMBOLS | {"*": "own"}, **board},
        terrain_rules=[{"id": f"rule{n}", "name": "Mud", **rule} for n, rule in enumerate(rules)],
    )
    fields = {"id": "own", "name": "Scree", "like": "clear", "colour": "#808080", "pattern": "rocks"}
    own = () if design is None else (TerrainDesign.model_validate(fields | design),)
    return Table(played.changed(map=played.map.changed(terrains=own)))


def hexes(*labels):
    return {"kind": "hexes", "hexes": [f"main:{label}" for label in labels]}


def test_each_class_pays_its_own_cost_or_else_that_of_the_terrain_it_is_like():
    own = {"like": "forest", "costs": {"heavy_tracked": 3, "wheeled": 1, "infantry": None}}
    for unit, cost in (("heavy_tank", 3), ("truck", 1), ("light_tank", 2)):
        t = on(unit, ".*.", own)
        t.do(t.move("red1", "0102"))
        assert t["red1"].spent == cost
    t = on("infantry", ".*.", own)
    assert t.refuses(t.move("red1", "0102"), "scenario") == "Infantry cannot enter Scree"


def test_it_multiplies_defense():
    own = {"like": "forest", "defense": {"others": 2}}
    assert on("howitzer", ".*", own, blue="gev 0102").until("red", "fire").odds("red1", "blue1") == "1-1"
    assert on("howitzer", ".*", own, blue="infantry 0102").until("red", "fire").odds("red1", "blue1") == "3-1"


def test_it_is_water_if_it_is_like_water():
    t = on("ogre_mk3", ".*.", {"like": "water"})
    t.do(t.move("red1", "0102"))
    assert t["red1"].submerged
    bridged = on("heavy_tank", ".*.", {"like": "water"}, **ROAD)
    assert (bridged.place("0102"), None) in bridged.state.ground.spans


def test_it_burns_and_stops_lasers_if_it_is_like_forest():
    t = on("gev", ".*.", {"like": "forest", "costs": {"ogre": None}})
    cover = t.state.ground.cover[t.place("0102")]
    assert cover.burns and cover.raised


def test_rubble_takes_its_place_and_its_rules():
    t = on("ogre_mk3", ".**", {"like": "forest", "costs": {"ogre": None}})
    t.state.survey(t.state.scars.adding(t.place("0102"), "rubble", None))
    assert t.reach("red1") == ["0102"]


@pytest.mark.parametrize(
    ("entry", "unit", "stops", "fate"),
    [
        ("none", "gev", False, ""),
        (None, "gev", True, "disabled"),
        ("stop", "infantry", True, ""),
        ("disable", "heavy_tank", True, "disabled"),
        ("disable", "superheavy", True, "disabled"),
        ("disable", "ogre_mk3", False, ""),
        ("disable", "infantry", False, ""),
        ("stick", "gev", False, "stuck"),
        ("stick", "ogre_mk3", False, "stuck"),
        ("stick", "infantry", False, ""),
    ],
)
def test_entry_effects(entry, unit, stops, fate):
    t = on(unit, ".*.", {"like": "forest", "entry": entry})
    t.do(t.move("red1", "0102"), *[2] * (fate == "stuck"))
    assert t["red1"].stopped == stops
    t.end(*[2] * (fate == "disabled"))
    assert (t["red1"].stuck, bool(t["red1"].disabled)) == (fate == "stuck", fate == "disabled")


MINEFIELD = {"entry": "attack", "strength": 3}


@pytest.mark.parametrize(("roll", "at", "disabled"), [(2, "0103", False), (3, "0102", True)])
def test_an_attack_at_one_to_one_lets_a_tank_through_or_disables_it(roll, at, disabled):
    t = on("heavy_tank", ".*.", MINEFIELD)
    t.do(t.move("red1", "0102 0103"), roll)
    assert (t.where("red1"), bool(t["red1"].disabled)) == (at, disabled)


def test_an_attack_destroys_a_tank_and_takes_an_ogres_treads():
    t = on("heavy_tank", ".*.", MINEFIELD)
    t.do(t.move("red1", "0102 0103"), 5)
    assert (t["red1"].fate, t.state.standard_points("blue")) == ("destroyed", 6)
    t = on("ogre_mk3", ".*.", MINEFIELD)
    t.do(t.move("red1", "0102 0103"), 5)
    assert (t["red1"].treads, t.where("red1")) == (42, "0103")


def test_a_road_spares_a_unit_and_a_route_goes_round():
    t = on("heavy_tank", ".*.", MINEFIELD, **ROAD)
    t.do(t.move("red1", "0102 0103"))
    t = on("heavy_tank", "", MINEFIELD, rows=("...", "*..", "..."))
    assert t.place("0102") not in movement.route_to(t.state, t["red1"], t.place("0103")).path


def test_it_is_described_by_how_it_differs():
    own = {"like": "swamp", "costs": {"gev": 1, "wheeled": 1, "ogre": None}, "defense": {"infantry": 3}}
    rules = OGRE.for_scenario(on("gev", ".*", own | MINEFIELD).game.setting.scenario)
    assert find(rules.terrains, "own").help == (
        "Like swamp. Costs 1 for hovercraft, trucks. Closed to Ogres and Superheavies. Defense: Infantry ×3. "
        "Attacks each unit that enters, at strength 3."
    )


@pytest.mark.parametrize("unit", ["infantry", "gev", "heavy_tank", "ogre_mk5"])
def test_an_impassable_stream_is_crossed_only_by_its_bridge(unit):
    stream = {"0101-0102": "stream"}
    t = on(unit, "...", rules=[STREAMS], hexsides=stream)
    assert "“Impassable streams”" in t.refuses(t.move("red1", "0102"), "scenario")
    assert "0102" in on(unit, "...", rules=[STREAMS], hexsides=stream, **ROAD).reach("red1")
    assert on(unit, "...", rules=[STREAMS | {"on_roads": True}], hexsides=stream, **ROAD).reach("red1") == []


def test_a_crossing_rule_needs_both_hexes_in_its_zone():
    rule = STREAMS | {"zone": hexes("0102", "0103")}
    t = on("heavy_tank", "...", rules=[rule], hexsides={"0101-0102": "stream", "0102-0103": "stream"})
    assert t.reach("red1") == ["0102"]


@pytest.mark.parametrize(
    ("unit", "enters"),
    [("infantry", True), ("gev", False), ("superheavy", False), ("ogre_mk2", False), ("ogre_mk3", True)],
)
def test_heavy_forest_admits_no_vehicle_smaller_than_a_mark_three(unit, enters):
    assert bool(on(unit, ".T.", rules=[FOREST]).reach("red1")) == enters


def test_a_ramp_takes_a_gev_from_town_to_water_without_a_pause():
    assert on("gev", ".#~~.").reach("red1") == ["0102"]
    assert on("gev", ".#~~.", rules=[RAMPS]).reach("red1") == ["0102", "0103", "0104"]
    t = on("heavy_tank", ".#~~.", rules=[RAMPS])
    t.do(t.move("red1", "0102"))
    assert (t["red1"].spent, t.state.ground.cover[t.place("0102")].others) == (2, 2)


def test_a_cost_holds_in_its_zone_and_on_roads_only_if_it_says_so():
    mud = {"zone": hexes("0102"), "cost": 2}
    assert on("heavy_tank", ".....", rules=[mud]).reach("red1") == ["0102", "0103"]
    assert on("heavy_tank", ".....", rules=[mud], **ROAD).reach("red1") == ["0102", "0103", "0104"]
    assert on("heavy_tank", ".....", rules=[mud | {"on_roads": True}], **ROAD).reach("red1") == [
        "0102",
        "0103",
    ]


def test_a_cost_opens_a_ridge_but_no_closed_hex():
    assert on("heavy_tank", ".~.", rules=[{"cost": 1}]).reach("red1") == []
    t = on("heavy_tank", "....", rules=[{"crossing": "ridge", "cost": 2}], hexsides={"0101-0102": "ridge"})
    assert t.reach("red1") == ["0102", "0103"]


def test_the_last_rule_decides_but_a_rule_about_hexes_opens_no_stream():
    assert on("heavy_tank", ".TT", rules=[FOREST, {"zone": hexes("0102")}]).reach("red1") == ["0102"]
    assert on("heavy_tank", ".TT", rules=[{"zone": hexes("0102")}, FOREST]).reach("red1") == []
    assert (
        on("gev", "...", rules=[STREAMS, {"cost": 1}], hexsides={"0101-0102": "stream"}).reach("red1") == []
    )


def test_no_rule_opens_a_crater_that_was_blown_in_play():
    t = on("heavy_tank", "...", rules=[{"acts_as": "clear", "cost": 1}])
    t.state.survey(t.state.scars.adding(t.place("0102"), "crater", None))
    t.refuses(t.move("red1", "0102"), "2.012")
