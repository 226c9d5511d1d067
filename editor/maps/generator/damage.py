"""The marks of an earlier battle. None lies on a road, a railroad or the edge."""

from __future__ import annotations

from random import Random

from ...hexes import Hex, Hexside
from ..hexmap import WATER
from .land import AROUND, DEPTH, INLAND, PLACE, scattered
from .roads import Network

RIDGE = "ridge"
_MOST_CRATERS = 16


def battle_damage(
    rng: Random, amount: float, terrain: dict[Hex, str], network: Network
) -> tuple[dict[Hex, str], list[Hexside]]:
    """Craters around the places that were fought for, rubble beside them, and ridges of thrown debris."""
    objectives = rng.sample(network.hubs, min(3, len(network.hubs)))

    def is_open(at: Hex) -> bool:
        return DEPTH[at] > 0 and at not in network.kinds and terrain[at] != WATER

    def safety(at: Hex) -> float:
        nearest = min(abs(PLACE[at] - PLACE[each]) + rank for rank, each in enumerate(objectives))
        return nearest + rng.uniform(0, 3)

    # No two craters touch, so there is always a way round.
    targets = scattered(
        rng, (at for at in INLAND if DEPTH[at] > 1 and at not in network.kinds), 2, len(INLAND)
    )
    blasts = [(at, rng.randrange(6), rng.choice((0, 0, 2, 3))) for at in sorted(targets, key=safety)]
    blasts = [blast for blast in blasts if is_open(blast[0])][: round(amount * _MOST_CRATERS)]
    ruins: dict[Hex, str] = {}
    ridges = []
    for at, way, length in blasts:
        ruins[at] = "crater"
        for other in filter(is_open, AROUND[at]):
            if terrain[other] == "town" or (terrain[other] == "forest" and at.direction_to(other) != way):
                ruins[other] = "rubble"
        # The far side of a neighbour: a ridge on the crater's own rim would hinder nobody.
        heap = at.neighbour(way)
        beyond = [heap.neighbour(way + turn) for turn in (-1, 0, 1)[:length]]
        if is_open(heap) and all(other in terrain and is_open(other) for other in beyond):
            ridges += [Hexside.between(heap, other) for other in beyond]
    return ruins, ridges
