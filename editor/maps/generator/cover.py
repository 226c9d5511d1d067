"""Towns, swamps and forests. Each is ranked by the seed, and its slider takes so many from the top."""

from __future__ import annotations

from itertools import islice
from random import Random

from ...hexes import Hex
from ..standard import RAIL, ROAD, SWAMP_GATES
from .land import AROUND, DEPTH, INLAND, PLACE, distances, hex_of, noise, spread
from .roads import Network
from .waters import Waters

# The most hexes of each town, from the chief one down.
_TOWN_SIZES = (14, 10, 8, 7, 6, 5, 4)
_TOWN_SPACING = 5
_FEWEST_SWAMPS, _MOST_SWAMPS = 8, 60
_MOST_FORESTS = 250
_SWAMP_GATES = frozenset(map(hex_of, SWAMP_GATES))
_FROM_SWAMP_GATES = distances(_SWAMP_GATES)


def town_order(rng: Random, waters: Waters, network: Network) -> list[Hex]:
    """Town hexes in the order that they are built: at junctions first, and outward along the roads."""
    kinds = network.kinds

    def appeal(at: Hex) -> float:
        arms = network.arms(at)
        # The end of a road needs a town to explain it.
        junction = 6 if arms == 1 else 2 * (arms - 2)
        bridgehead = any(other in waters.levels and other in kinds for other in AROUND[at])
        return junction + (at in network.hubs) + bridgehead + min(DEPTH[at], 4) / 2 + rng.random()

    roadside = [
        at for at in INLAND if ROAD in kinds.get(at, ()) and at not in waters.levels and DEPTH[at] > 1
    ]
    centres: list[Hex] = []
    for at in sorted(roadside, key=appeal, reverse=True):
        if all(at.distance(other) >= _TOWN_SPACING for other in centres):
            centres.append(at)
    centres = centres[: len(_TOWN_SIZES)]
    centres.sort(key=lambda at: -network.arms(at) - DEPTH[at] / 3)
    whim = {at: rng.random() - 0.6 * (at in kinds) - 0.2 * (RAIL in kinds.get(at, ())) for at in INLAND}

    def town(centre: Hex, size: int) -> list[Hex]:
        def cost(at: Hex) -> float:
            return abs(PLACE[at] - PLACE[centre]) + whim[at]

        return list(islice(spread(centre, lambda at: at not in waters.levels, cost), size))

    built = sorted(
        (index / size + 0.02 * rank, at)
        for rank, (centre, size) in enumerate(zip(centres, _TOWN_SIZES, strict=False))
        for index, at in enumerate(town(centre, size))
    )
    return list(dict.fromkeys(at for _, at in built))


def swamps(rng: Random, amount: float, water: set[Hex], network: Network) -> set[Hex]:
    """In low ground by the water, and behind the swamps of the standard edge."""
    low, from_water = noise(rng, 3.5), distances(water)

    def dryness(at: Hex) -> float:
        by_water = low[at] + 0.13 * min(from_water[at], 4)
        by_gate = 0.3 * low[at] + 0.22 * _FROM_SWAMP_GATES[at] - 0.1
        return min(by_water, by_gate) + 0.4 * (at in network.kinds)

    ranked = sorted((at for at in INLAND if at not in water), key=dryness)
    count = round(_FEWEST_SWAMPS + amount * (_MOST_SWAMPS - _FEWEST_SWAMPS))
    return _massed({*ranked[:count], *_SWAMP_GATES}, 1)


def forests(rng: Random, amount: float, wet: set[Hex], network: Network) -> set[Hex]:
    """Woods stand back from the roads, and thin out towards the clear edge."""
    broad, fine, from_links = (
        noise(rng, 3.2),
        noise(rng, 2),
        distances(at for at in network.kinds if at in PLACE),
    )

    def openness(at: Hex) -> float:
        cleared = (0.14, 0.05, 0)[min(from_links[at], 2)]
        return 0.65 * broad[at] + 0.35 * fine[at] + cleared + 0.05 * (DEPTH[at] == 1)

    return _massed(set(sorted(INLAND, key=openness)[: round(amount * _MOST_FORESTS)]) - wet, 2)


def _massed(hexes: set[Hex], company: int) -> set[Hex]:
    """Without specks and wisps: each hex that stays has this many neighbours that do."""
    while stray := {at for at in hexes if len(hexes.intersection(AROUND[at])) < company}:
        hexes = hexes - stray
    return hexes
