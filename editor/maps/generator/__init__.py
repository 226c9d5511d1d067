"""Geomorphic boards made from a seed and four sliders."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from ...hexes import Hex, Hexside
from ...model.board import CLEAR, Board
from ...model.errors import InputError
from ...model.places import Border
from ..hexmap import STREAM, WATER
from ..standard import EDGE, LOW_COLUMNS, SWAMP
from .cover import forests, swamps, town_order
from .damage import RIDGE, battle_damage
from .land import HEXES, cell_of
from .roads import Network, NoRouteError, plan_network
from .streams import streams
from .waters import Waters, plan_waters

__all__ = ["Recipe", "generate"]

_MOST_TOWN_HEXES = 48


@dataclass(frozen=True)
class Recipe:
    """Each slider runs from 0 to 1."""

    seed: int
    forest: float = 0.5
    towns: float = 0.5
    water: float = 0.5
    damage: float = 0.0

    def __post_init__(self) -> None:
        for slider, value in self.sliders().items():
            if not 0 <= value <= 1:
                raise InputError(f"The {slider} setting runs from 0 to 1, so it cannot be {value}.")
        if abs(self.seed) >= 10**20:
            raise InputError("A seed has at most 20 digits.")

    def sliders(self) -> dict[str, float]:
        return {"forest": self.forest, "towns": self.towns, "water": self.water, "damage": self.damage}


def generate(recipe: Recipe) -> Board:
    """The seed alone lays out the country. A slider decides only how much of its own layer shows."""

    def dice(layer: str) -> Random:
        return Random(f"{recipe.seed}/{layer}")

    waters, network, town_sites = _plan(recipe.seed)
    water = waters.at(recipe.water)
    swamp = swamps(dice("swamp"), recipe.water, water, network)
    terrain = dict.fromkeys(HEXES, CLEAR)
    terrain |= dict.fromkeys(forests(dice("forest"), recipe.forest, water | swamp, network), "forest")
    terrain |= dict.fromkeys(swamp, SWAMP)
    terrain |= dict.fromkeys(water, WATER)
    terrain |= dict.fromkeys(town_sites[: round(recipe.towns * _MOST_TOWN_HEXES)], "town")
    hexsides = dict.fromkeys(streams(dice("streams"), recipe.water, water, network), STREAM)
    ruins, ridges = battle_damage(dice("damage"), recipe.damage, terrain, network)
    hexsides = dict.fromkeys(ridges, RIDGE) | hexsides
    settings = ", ".join(f"{slider} {value:.0%}" for slider, value in recipe.sliders().items())
    return Board.from_cells(
        {cell_of(at): kind for at, kind in (terrain | ruins).items()} | EDGE,
        id=f"seed-{recipe.seed}",
        name=f"Seed {recipe.seed}",
        description=f"Generated from seed {recipe.seed}, with {settings}.",
        low_columns=LOW_COLUMNS,
        geomorphic=True,
        hexsides={_border(side): hexsides[side] for side in sorted(hexsides)},
        links={_border(side): (network.links[side],) for side in sorted(network.links)},
    )


@lru_cache(maxsize=16)
def _plan(seed: int) -> tuple[Waters, Network, list[Hex]]:
    rng = Random(f"{seed}/plan")
    while True:
        try:
            waters = plan_waters(rng)
            network = plan_network(rng, waters)
        except NoRouteError:
            continue
        return waters, network, town_order(rng, waters, network)


def _border(side: Hexside) -> Border:
    return Border.between(cell_of(side.a), cell_of(side.b))
