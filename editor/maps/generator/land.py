"""The bare board, and the smooth randomness that shapes what lies on it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from random import Random

from ...hexes import Cell, Hex
from ...hexes.geometry import HEIGHT, centre
from ..standard import CELLS, EDGE, LOW_COLUMNS

Field = dict[Hex, float]


def hex_of(cell: Cell) -> Hex:
    return cell.to_hex(LOW_COLUMNS)


def cell_of(at: Hex) -> Cell:
    return Cell.of(at, LOW_COLUMNS)


HEXES = tuple(map(hex_of, CELLS))
# Each hex's centre, x + yj, in units of the distance between neighbours.
PLACE = {at: complex(*centre(at)) / HEIGHT for at in HEXES}
AROUND = {at: tuple(other for other in at.neighbours() if other in PLACE) for at in HEXES}


def distances(sources: Iterable[Hex]) -> dict[Hex, int]:
    """Steps from every hex to the nearest source."""
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for at in queue:
        for other in AROUND[at]:
            if other not in steps:
                steps[other] = steps[at] + 1
                queue.append(other)
    return steps


DEPTH = distances(map(hex_of, EDGE))
INLAND = tuple(at for at in HEXES if DEPTH[at])


def noise(rng: Random, wavelength: float) -> Field:
    """Values from 0 to 1 that rise and fall over about this many hexes."""
    size = math.ceil(24 / wavelength) + 2
    lattice = [[rng.random() for _ in range(size)] for _ in range(size)]
    shift = complex(rng.random(), rng.random())
    field = {}
    for at, place in PLACE.items():
        point = place / wavelength + shift
        column, row = int(point.real), int(point.imag)
        x, y = point.real - column, point.imag - row
        x, y = x * x * (3 - 2 * x), y * y * (3 - 2 * y)
        upper, lower = lattice[row], lattice[row + 1]
        top = upper[column] * (1 - x) + upper[column + 1] * x
        field[at] = top * (1 - y) + (lower[column] * (1 - x) + lower[column + 1] * x) * y
    return field


def spread(start: Hex, allowed: Callable[[Hex], bool], cost: Callable[[Hex], float]) -> Iterator[Hex]:
    """A mass that grows from the start, always by the cheapest inland hex beside it."""
    seen, rim = {start}, [(0.0, start)]
    while rim:
        _, at = heappop(rim)
        yield at
        for other in AROUND[at]:
            if other not in seen and DEPTH[other] and allowed(other):
                seen.add(other)
                heappush(rim, (cost(other), other))


def scattered(rng: Random, candidates: Iterable[Hex], spacing: int, most: int) -> list[Hex]:
    """Some of the candidates, no two closer than the spacing."""
    shuffled = sorted(candidates)
    rng.shuffle(shuffled)
    chosen: list[Hex] = []
    taken: set[Hex] = set()
    for at in shuffled:
        if len(chosen) < most and at not in taken:
            chosen.append(at)
            taken.update(at.within(spacing - 1))
    return chosen
