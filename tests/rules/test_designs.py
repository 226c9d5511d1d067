"""A scenario's own unit types, and units that start damaged."""

from fractions import Fraction
from random import Random

import pytest

from hexwright.model.designs import TerrainDesign, TerrainRule, UnitDesign
from hexwright.model.expressions import Selector
from hexwright.model.forces import Unit
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.actions import Buy
from hexwright.rulesets.ogre.presenter import pieces
from tests.rules import contract
from tests.rules.chaos import random_scenario
from tests.rules.table import alone, firing, scenario, table


def design(like, id="own", **fields):
    return [{"id": id, "name": "Own", "like": like, **fields}]


def rules(*args, **fields):
    return OGRE.for_scenario(scenario(unit_types=design(*args, **fields)))


def test_a_new_type_fights_and_scores_by_its_own_figures():
    own = design("heavy_tank", figures={"attack": 6, "range": 4, "defense": 1, "points": 9})
    t = firing(["own 0101", "heavy_tank 0104"], ["missile_tank 0105"], unit_types=own)
    assert (t.odds("red1", "blue1"), t.odds("red2", "blue1")) == ("3-1", "2-1")
    t.until("blue", "fire")
    t.do(t.attack("blue1", "red1"), 6)
    assert t.state.standard_points("blue") == 9


def test_a_design_with_a_stock_id_changes_that_type_in_this_scenario_only():
    own = design("heavy_tank", "heavy_tank", figures={"move": 1})
    assert alone("heavy_tank", ".....", unit_types=own).reach("red1") == ["0102"]
    assert alone("heavy_tank", ".....").reach("red1") == ["0102", "0103", "0104"]


def test_a_movement_class_brings_its_terrain_costs_and_its_class():
    own = design("heavy_tank", mobility="gev")
    assert alone("own", ".~~~.", unit_types=own).reach("red1") == ["0102", "0103", "0104"]
    assert "hovercraft" in rules("heavy_tank", mobility="gev").catalogue["own"].classes
    assert "hovercraft" not in rules("gev", mobility="wheeled").catalogue["own"].classes


def test_a_fixed_type_can_be_given_movement():
    t = alone("own", "....", unit_types=design("command_post", figures={"move": 2}))
    assert t.reach("red1") == ["0102", "0103"]


def test_an_ogre_has_the_weapons_that_it_was_designed_with():
    figures = {
        "main": 0,
        "rack": 1,
        "internal_missiles": 4,
        "rack.attack": 9,
        "rack.range": 7,
        "ap.defense": 2,
    }
    own = design("ogre_mk1", figures=figures | {"treads": 20, "move": 4})
    t = firing(["own 0101"], ["heavy_tank 0108", "heavy_tank 0102"], unit_types=own)
    assert (t["red1"].weapons, t["red1"].treads, t["red1"].speed) == ({"rack": 1, "ap": 4}, 20, 4)
    assert t.odds("red1 rack", "blue1") == "3-1"
    assert t.until("blue", "fire").odds("blue2", "red1", "ap") == "2-1"


def test_it_shows_its_bases_drawing_with_its_own_name_and_figures():
    own = design("gev", short="WASP", figures={"attack": 3, "second_move": 2})
    t = table(["own 0101"], ["admin 0505"], unit_types=own)
    in_editor = OGRE.for_scenario(t.game.setting.scenario).counter(Unit(id="x", type="own"), "#808080")
    assert in_editor == pieces.counter(t.state, t["red1"])
    assert (in_editor.silhouette, in_editor.title, in_editor.figures) == (
        "gev",
        "WASP",
        ("3/2", "D2", "M4-2"),
    )


def test_a_budget_buys_it_at_its_own_price():
    force = {
        "id": "buy",
        "name": "Buy",
        "side": "red",
        "budgets": [{"id": "a", "currency": "armor", "amount": 6}],
    }
    own = design("ogre_mk1", prices={"armor": "7/2"}) + design("gev", "gev", prices={"armor": None})
    t = table([], ["admin 0505"], groups=[force], unit_types=own)
    t.do(Buy("buy", "a", "own", 1, t.place("0101")))
    assert t.state.spent["buy", "a"] == Fraction(7, 2)
    t.refuses(Buy("buy", "a", "own", 1, t.place("0102")), "GS")
    assert "cannot buy" in t.refuses(Buy("buy", "a", "gev", 1, t.place("0102")), "GS")


def test_adapting_is_remembered_and_can_be_undone():
    own = scenario(unit_types=design("gev"))
    adapted = OGRE.for_scenario(own)
    assert adapted.for_scenario(own) is adapted is OGRE.for_scenario(own.changed(title="Other"))
    assert adapted.for_scenario(scenario()) is adapted.stock is OGRE
    assert "own" in adapted.catalogue and "own" not in OGRE.catalogue


def test_what_makes_no_sense_is_left_out():
    assert "own" not in rules("no_such_type").catalogue
    assert rules("admin", "crawler").catalogue["crawler"] == OGRE.catalogue["crawler"]
    odd = rules("ogre_mk1", figures={"treads": -5, "wings": 2}, mobility="rail", prices={"gold": "1"})
    assert odd.sheet(Unit(id="x", type="own"), "#808080").rows[-1].total == 1
    assert (odd.catalogue["own"].mobility, odd.catalogue["own"].costs) == ("ogre", {})


def test_an_ogre_starts_damaged_and_nobody_scores_for_it():
    damage = {"treads": 20, "main": 1, "rack": 1, "internal_missiles": 5, "ap": 99}
    t = table(
        [{"unit": "ogre_mk4 0101", "damage": damage}], ["admin 0505"], victory={"standard_points": True}
    )
    ogre = t["red1"]
    assert (ogre.treads, ogre.speed, ogre.internal_missiles) == (36, 3, 10)
    assert ogre.weapons == {"main": 0, "secondary": 2, "rack": 2, "ap": 0}
    assert t.state.standard_points("blue") == 0
    listed = t.game.setting.scenario.groups[0].units[0]
    assert [row.left for row in OGRE.sheet(listed, "#808080").rows] == [0, 2, 2, 0, 10, 36]
    face = OGRE.counter(listed, "#808080")
    assert (face.figures, face.marker) == (("M3",), "DAMAGED")


@pytest.mark.parametrize(("lost", "left"), [(12, 18), (30, 1)])
def test_a_building_starts_damaged_but_standing(lost, left):
    t = table(
        ["gev 0101"], [{"unit": "admin 0505", "stats": {"structure": 30}, "damage": {"structure": lost}}]
    )
    assert t["blue1"].structure == left


def test_one_that_starts_disabled_misses_a_turn_and_one_that_starts_stuck_misses_all():
    red = [
        {"unit": "gev 0101", "damage": {"disabled": 1}},
        {"unit": "heavy_tank 0301", "damage": {"stuck": 1}},
    ]
    t = table(red, ["heavy_tank 0912"])
    assert (t.reach("red1"), t.reach("red2")) == ([], [])
    t.until("red")
    assert t.reach("red1") and not t.reach("red2")


def test_a_unit_that_has_yet_to_arrive_is_never_stuck():
    units = [{"id": "late", "type": "gev", "damage": {"stuck": 1, "disabled": 1}}]
    force = {"id": "late", "name": "Late", "side": "red", "arrival": {}, "units": units}
    t = table([], ["heavy_tank 0912"], groups=[force | {"zone": {"kind": "edge", "edge": "north"}}])
    assert "0101" in t.reach("late")


def test_a_unit_may_count_as_another_strength():
    t = table(["gev 0101"], [{"unit": "laser_tower 0505", "stats": {"strength": 10}}, "laser_tower 0707"])
    assert (t["blue1"].measure("attack"), t["blue2"].measure("attack")) == (10, 2)


def redesigned(seed):
    """A random scenario in which every type, two terrains and some movement rules are the designer's."""
    random, played = Random(f"{seed}/designs"), random_scenario(seed, plain=True)

    def figure(stat):
        return random.choice((stat.lowest, stat.default, min(stat.highest, stat.default + 2)))

    types = [
        UnitDesign(
            id=kind.id,
            name=kind.name,
            like=kind.id,
            figures={stat.id: figure(stat) for stat in kind.figures if random.random() < 0.4},
            mobility=random.choice((None, *kind.mobilities)) if random.random() < 0.3 else None,
        )
        for kind in OGRE.catalogue.values()
    ]
    terrains = [
        TerrainDesign(
            id=name,
            name=name,
            like=name,
            colour="#808080",
            pattern="plain",
            costs={each.id: random.choice((None, 1, 3)) for each in OGRE.mobilities if random.random() < 0.3},
            entry=random.choice((*OGRE.entry_effects, *OGRE.entry_effects[-1:] * 2)).id,
            strength=random.randint(1, 4),
        )
        for name in random.sample(["clear", "forest", "town", "swamp", "water"], 2)
    ]
    local = TerrainRule(
        id="any",
        name="Any",
        crossing=random.choice((None, "stream", "ridge")),
        units=Selector(largest=random.randint(1, 9)),
        cost=random.choice((None, 2)),
        acts_as=random.choice((None, "swamp", "beach", terrains[0].id)),
        on_roads=random.random() < 0.5,
    )
    return played.changed(
        unit_types=tuple(types),
        terrain_rules=(local, *random.sample(OGRE.example_rules, 2)),
        map=played.map.changed(terrains=tuple(terrains)),
    )


@pytest.mark.parametrize("seed", range(12))
def test_games_with_random_designs_keep_the_contract(seed):
    played = redesigned(seed)
    bots = {side.id: "random" if (seed + n) % 3 else "standard" for n, side in enumerate(played.sides)}
    assert contract.check(played, seed, bots).state.result
