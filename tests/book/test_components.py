"""What the booklet counts and tabulates. Figures are from the rulebook."""

from hexwright.engine.card import Grid, Words
from hexwright.engine.card.components import counters_of, known_units, other_counters, record_sheets
from hexwright.engine.survey import Survey
from hexwright.model import zones as z
from hexwright.model.designs import TerrainDesign, TerrainRule, UnitDesign
from hexwright.model.expressions import Selector
from hexwright.model.forces import Budget, Choice, Package
from hexwright.model.layout import Edits
from hexwright.rulesets.ogre import OGRE
from tests.book.booklet import SIDES, force, scenario, unit


def words_of(shown, side=None):
    return Words(Survey(shown, OGRE), side)


def charts(shown):
    """By heading, then by row, then by column."""
    words = words_of(shown)
    return {
        section.heading: {
            row[0]: dict(zip(grid.headings[1:], row[1:], strict=True))
            for grid in section.blocks
            if isinstance(grid, Grid)
            for row in grid.rows
        }
        for section in OGRE.reference.charts(words, known_units(words))
    }


def test_counters_are_enough_for_either_package_but_not_for_both():
    choice = Choice(id="c", name="Guns", packages=[Package(id=each, name=each) for each in "ab"])
    units = [
        unit("laser", id="always"),
        unit("laser", id="a", package="a", count=4),
        unit("laser", id="b", package="b", count=2),
        unit("laser_tower", package="b"),
    ]
    words = words_of(scenario(force("red", *units, choices=[choice])))
    assert counters_of(words, SIDES[0]) == {"laser": 5, "laser_tower": 1}


def test_a_missile_crawler_brings_its_missile_and_its_empty_counter():
    words = words_of(scenario(force("red", unit("missile_crawler"), unit("mine")), options={"mines": False}))
    assert counters_of(words, SIDES[0]) == {"missile_crawler": 1, "crawler": 1, "cruise_missile": 1}


def test_budgets_of_one_currency_are_added_up():
    budgets = [Budget(id=f"b{amount}", currency="armor", amount=amount) for amount in (8, 4)]
    words = words_of(scenario(force("red", budgets=budgets)))
    assert other_counters(words, SIDES[0]) == ["counters for its choice of 12 armor units"]


def test_each_ogre_and_building_has_a_record_as_it_starts():
    ogres = unit("ogre_mk3", count=2, damage={"treads": 5})
    sheets = record_sheets(
        words_of(scenario(force("red", ogres, unit("gev")), force("blue", unit("admin", "0202"))))
    )
    assert [each.title for each in sheets] == ["Ogre Mark III #1", "Ogre Mark III #2", "Admin Building"]
    assert [(each.rows[-1].left, each.rows[-1].total) for each in sheets] == [(40, 45), (40, 45), (20, 20)]
    assert sheets[2].subtitle == "Blue · Building · 0202"


def test_superheavies_that_may_be_bought_have_records_under_rule_13_07():
    buying = force("red", budgets=[Budget(id="b", currency="armor", amount=7)])
    assert record_sheets(words_of(scenario(buying))) == []
    sheets = record_sheets(words_of(scenario(buying, options={"partial_superheavies": True})))
    assert [(each.rows[-1].total, each.subtitle.endswith("if bought")) for each in sheets] == [(24, True)] * 2


def test_an_unidentified_building_has_no_record_in_the_enemys_copy():
    shown = scenario(force("blue", unit("reactor", "0202")), options={"unidentified_buildings": True})
    assert [len(record_sheets(words_of(shown, side))) for side in ("red", "blue")] == [0, 1]


def test_the_charts_have_the_rulebooks_figures_for_what_is_in_play():
    edits = Edits(terrain={"0101": "town", "0202": "swamp"})
    found = charts(scenario(force("red", unit("gev"), unit("heavy_tank")), edits=edits))
    assert [row["1-1"] for row in found["Combat results"].values()] == ["NE", "NE", "D", "D", "X", "X"]
    assert found["Terrain and movement"] == {
        "Clear": {"Heavy tracked": "1", "Hovercraft": "1"},
        "Town": {"Heavy tracked": "2", "Hovercraft": "2, stop"},
        "Swamp": {"Heavy tracked": "2, stuck?", "Hovercraft": "2, stop, disabled?"},
    }
    assert found["Terrain and defense"]["Town"]["Infantry"] == "×3"
    assert list(found["Units"]) == ["Heavy Tank", "GEV"]
    assert not found.keys() & {"Ogres", "Cruise missile blast"}


def test_the_charts_follow_the_scenarios_own_terrain_units_and_rules():
    ice = TerrainDesign(
        id="ice",
        name="Ice",
        like="clear",
        pattern="plain",
        colour="#ddeeff",
        costs={"gev": 3},
        defense={"infantry": 4},
    )
    barred = TerrainRule(
        id="a", name="Streets", zone=z.OfTerrain(terrain="town"), units=Selector(types=["scout"]), barred=True
    )
    local = TerrainRule(id="b", name="Mud", zone=z.Hexes(hexes=["main:0303"]), cost=2)
    shown = scenario(
        force("red", unit("scout")),
        edits=Edits(terrain={"0101": "town", "0202": "ice"}),
        unit_types=[UnitDesign(id="scout", name="Scout", like="gev", figures={"attack": 7})],
        terrain_rules=[barred, local],
    )
    found = charts(shown.changed(map=shown.map.changed(terrains=[ice])))
    costs = {name: row["Hovercraft"] for name, row in found["Terrain and movement"].items()}
    assert costs == {"Clear †": "1", "Town": "No", "Ice": "3"}
    assert found["Terrain and defense"]["Ice"]["Infantry"] == "×4"
    assert found["Units"]["Scout"]["Attack"] == "7"
