"""Terrain for every hex in a picture, from a few samples. Nothing here knows what any terrain looks like."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ...hexes import Hex
from ...hexes.geometry import Box
from ...model.errors import InputError
from .alignment import Alignment, Floats
from .looks import Looks, Progress, look_at
from .samples import lack

Rows = NDArray[np.intp]
_ROUNDS = 8
# How far the spread within terrains is drawn towards the same in every direction.
_CAUTION = 0.1
# The most that the samples count for in a terrain's usual look, once other hexes have joined them.
_ANCHOR = 0.2


def propose(
    pixels: NDArray[np.uint8],
    alignment: Alignment,
    hexes: Sequence[Hex],
    box: Box,
    samples: Mapping[Hex, str],
    progress: Progress = lambda _: None,
) -> dict[Hex, str]:
    """For those of the hexes that the picture covers, bar the samples. Raises InputError for too few."""
    looks = look_at(pixels, alignment, hexes, box, lambda share: progress(share / 2))
    known = {row: samples[at] for row, at in enumerate(looks.hexes) if at in samples}
    if reason := lack(known.values()):
        unseen = " Samples that lie outside the picture do not count." if len(known) < len(samples) else ""
        raise InputError(reason + unseen)
    kinds = sorted(set(known.values()))
    given = np.array([kinds.index(kind) for kind in known.values()])
    found = _classify(looks, np.array(list(known)), given, lambda share: progress((1 + share) / 2))
    return {at: kinds[kind] for at, kind in zip(looks.hexes, found, strict=True) if at not in samples}


def _classify(looks: Looks, rows: Rows, given: Rows, progress: Progress) -> Rows:
    """Starts from the likest sample, then learns each terrain, and the light, from its own guesses."""
    kinds = range(given.max() + 1)
    light = looks.light_from_neighbours()
    figures = looks.figures(light)
    found = _nearest(figures, [np.median(figures[rows[given == kind]], axis=0) for kind in kinds])
    found[rows] = given
    for done in range(_ROUNDS):
        progress(done / _ROUNDS)
        evened = looks.medians - light
        usual = np.array([np.median(evened[found == kind], axis=0) for kind in kinds])
        light = looks.light_from_terrain(usual[found])
        figures = looks.figures(light)
        typical = np.array(
            [
                (1 - _ANCHOR) * figures[found == kind].mean(axis=0)
                + _ANCHOR * figures[rows[given == kind]].mean(axis=0)
                for kind in kinds
            ]
        )
        metric = _whitening(figures - typical[found])
        before, found = found, _nearest(figures @ metric, list(typical @ metric))
        found[rows] = given
        if done and (found == before).all():
            break
    return found


def _nearest(figures: Floats, typical: Sequence[Floats]) -> Rows:
    return np.asarray(np.argmin([((figures - each) ** 2).sum(axis=1) for each in typical], axis=0))


def _whitening(departures: Floats) -> Floats:
    """Shrinks the ways in which hexes of one terrain differ, such as by having a road."""
    spread, directions = np.linalg.eigh(departures.T @ departures / len(departures))
    return np.asarray(directions / np.sqrt(spread + _CAUTION * spread.mean() + 1e-9))
