"""Whatever the recipe, the generator's board is whole, and each slider minds its own layer."""

import os
import subprocess
import sys
from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.maps.generator import Recipe, generate
from hexwright.maps.standard import edge_faults
from hexwright.model import files
from hexwright.model.board import Board
from hexwright.model.errors import InputError
from tests.boards.survey import ROAD_GATES, Survey, at, flood, hexes, masses

sliders = st.floats(0, 1)
recipes = st.builds(Recipe, st.integers(-(10**9), 10**12), sliders, sliders, sliders, sliders)
fewer = settings(max_examples=8)


def surveyed(recipe, **changes):
    return Survey(generate(replace(recipe, **changes)))


def low_and_high(recipe, slider, other):
    return (surveyed(recipe, **{slider: value}) for value in sorted((getattr(recipe, slider), other)))


def changed(a, b):
    return {place for place in a.terrain if a.terrain[place] != b.terrain[place]}


@settings(max_examples=25)
@given(recipes)
def test_every_board_is_whole(recipe):
    survey = surveyed(recipe)
    assert (survey.board.id, survey.board.size, survey.board.geomorphic) == (f"seed-{recipe.seed}", 518, True)
    assert files.loads(files.dumps(survey.board), Board) == survey.board
    assert edge_faults(survey.map) == []

    assert survey.network("0401", "road") == survey.carrying("road") >= set(hexes(ROAD_GATES))
    assert set(survey.route("0108 2308", "rail")) == survey.carrying("rail")
    assert survey.bad_bridges() == []

    assert survey.stray_streams() == set()
    assert all(len(water) >= 3 for water in masses(survey.of("water")))

    assert survey.of("crater", "rubble").isdisjoint(survey.carrying("road") | survey.carrying("rail"))
    assert not any(map(survey.map.links, survey.sides("ridge")))
    passable = set(survey.terrain) - survey.of("crater")
    assert flood([at("0401")], lambda place: passable.intersection(place.neighbours())) == passable


@fewer
@given(recipes, sliders)
def test_the_forest_slider_only_adds_forest(recipe, other):
    low, high = low_and_high(replace(recipe, damage=0), "forest", other)
    assert changed(low, high) <= low.of("clear") & high.of("forest")
    assert (low.board.links, low.board.hexsides) == (high.board.links, high.board.hexsides)


@fewer
@given(recipes, sliders)
def test_the_towns_slider_only_adds_towns(recipe, other):
    low, high = low_and_high(replace(recipe, damage=0), "towns", other)
    assert changed(low, high) <= high.of("town")
    assert (low.board.links, low.board.hexsides) == (high.board.links, high.board.hexsides)


@fewer
@given(recipes, sliders)
def test_the_water_slider_adds_water_and_moves_no_road_or_town(recipe, other):
    low, high = low_and_high(replace(recipe, damage=0), "water", other)
    assert low.of("water") <= high.of("water")
    assert (low.board.links, low.of("town")) == (high.board.links, high.of("town"))


@fewer
@given(recipes, sliders)
def test_the_damage_slider_only_adds_damage(recipe, other):
    low, high = low_and_high(recipe, "damage", other)
    assert changed(low, high) <= high.of("crater", "rubble")
    assert low.sides("ridge") <= high.sides("ridge")
    assert (low.board.links, low.sides("stream")) == (high.board.links, high.sides("stream"))


@pytest.mark.parametrize(
    ("slider", "terrain"), [("forest", "forest"), ("towns", "town"), ("water", "water"), ("damage", "crater")]
)
def test_each_quarter_of_a_slider_shows(slider, terrain):
    counts = [len(surveyed(Recipe(1), **{slider: step / 4}).of(terrain)) for step in range(5)]
    assert counts == sorted(set(counts))
    assert counts[0] == 0 or terrain == "water"


def test_middle_settings_give_country_like_the_shipped_boards():
    surveys = [surveyed(Recipe(seed)) for seed in range(10)]
    assert len({survey.board.terrain for survey in surveys}) == 10
    shares = {"clear": (45, 65), "forest": (12, 25), "town": (3, 8), "swamp": (3, 10), "water": (4, 15)}
    for terrain, (least, most) in shares.items():
        assert least <= mean(survey.shares()[terrain] for survey in surveys) <= most, terrain
    gates = set(hexes("1301 1323 0112 2312"))
    for survey in surveys:
        assert len(survey.sides("stream")) >= 40
        assert any(len(gates & water) >= 2 for water in masses(survey.of("water")))
        assert sum(len(survey.linked(place, "road")) >= 3 for place in survey.of("town")) >= 2
        assert all(town & survey.carrying("road") for town in masses(survey.of("town")))


def test_a_recipe_gives_the_same_board_in_another_process():
    program = (
        "from hexwright.maps.generator import *; from hexwright.model.files import dumps;"
        "print(dumps(generate(Recipe(7, damage=0.6))), end='')"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "123"}
    text = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert text == files.dumps(generate(Recipe(7, damage=0.6)))


@pytest.mark.parametrize("value", [-0.1, 1.5, float("nan")])
def test_a_slider_out_of_range_is_refused(value):
    with pytest.raises(InputError, match="towns setting runs from 0 to 1"):
        Recipe(1, towns=value)


def test_a_seed_too_long_for_an_id_is_refused():
    assert generate(Recipe(1 - 10**20)).id == "seed--" + "9" * 20
    with pytest.raises(InputError, match="20 digits"):
        Recipe(10**20)
