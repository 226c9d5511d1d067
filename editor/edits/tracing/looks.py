"""What each hex looks like in a picture: a few figures for its colour and texture, with the light evened."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...hexes import Hex
from ...hexes.geometry import COLUMN_STEP, HEIGHT, RADIUS, Box, centre
from .alignment import Alignment, Floats, project

# Told what share of the work is done. It may raise, to stop the work.
Progress = Callable[[float], None]

# The core of a hex is read at points this far apart. Its rim holds the grid, streams and stray neighbours.
_SPACING = 3.5
_CORE = 0.75 * HEIGHT / 2
_REACH = int(_CORE / _SPACING) + 1
_STEPS = np.arange(-_REACH, _REACH + 1) * _SPACING
_GRID = np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1)
_IN_CORE = np.hypot(_GRID[..., 0], _GRID[..., 1]) <= _CORE
_IN_MIDDLE = np.hypot(*_GRID[_IN_CORE].T) <= _CORE / 2
# Of the logarithms of red, green and blue. A change of light then adds to each, whatever the terrain.
_OPPONENTS = np.array([(1 / 3, 1 / 3, 1 / 3), (1, -1, 0), (0.5, 0.5, -1)], np.float32).T
# Keeps the logarithm from magnifying the noise in near black.
_BLACK = 6
_QUANTILES = (0.1, 0.3, 0.5, 0.7, 0.9)
_BATCH = 500
# The light is a sum of this many soft patches each way.
_PATCHES = 7
_MOST_FITTED = 3000


class Looks(NamedTuple):
    """A row for each hex that the picture covers."""

    hexes: list[Hex]
    # Hex, quantile, and lightness or one of two hues.
    colours: Floats
    textures: Floats
    # How much each patch of light falls on each hex.
    patches: Floats

    @property
    def medians(self) -> Floats:
        return self.colours[:, len(_QUANTILES) // 2]

    def figures(self, light: Floats) -> Floats:
        return np.hstack([(self.colours - light[:, None]).reshape(len(light), -1), self.textures])

    def light_from_neighbours(self) -> Floats:
        """Most neighbours share a terrain, so the small differences between them are the light's."""
        rows = {at: row for row, at in enumerate(self.hexes)}
        pairs = [(row, rows[to]) for at, row in rows.items() for to in at.neighbours()[:3] if to in rows]
        a, b = np.array(pairs, int).reshape(-1, 2).T
        return self.patches @ _fit(self.patches[a] - self.patches[b], self.medians[a] - self.medians[b])

    def light_from_terrain(self, usual: Floats) -> Floats:
        """From each hex's departure from the usual colour of its terrain."""
        return self.patches @ _fit(self.patches, self.medians - usual)


def look_at(
    pixels: NDArray[np.uint8], alignment: Alignment, hexes: Sequence[Hex], box: Box, progress: Progress
) -> Looks:
    """`box` is the whole map's."""
    height, width = pixels.shape[:2]
    matrix = alignment.matrix(width, height)
    centres = np.array([centre(at) for at in hexes]).reshape(-1, 2)
    inner = _inner(box)
    seen = project(matrix, centres.clip(*inner))
    covered = np.flatnonzero(((seen >= 0) & (seen < (width, height))).all(axis=1))
    if not len(covered):
        return Looks([], np.empty(0), np.empty(0), np.empty(0))
    shrink = max(1, int(alignment.hex_pixels(width, height) / HEIGHT * _SPACING))
    small = _shrunk(pixels, shrink)
    batches = []
    for start in range(0, len(covered), _BATCH):
        progress(start / len(covered))
        places = _folded(centres[covered[start : start + _BATCH], None, None] + _GRID, *inner)
        batches.append(_measured(_read(small, project(matrix, places) / shrink)))
    colours, textures = (np.concatenate(part) for part in zip(*batches, strict=True))
    return Looks([hexes[row] for row in covered.tolist()], colours, textures, _patches(centres[covered]))


def _inner(box: Box) -> tuple[Floats, Floats]:
    """What is surely printed: a board that joins others is cut through the middle of its edge hexes."""
    margin = np.array([RADIUS, HEIGHT / 2]) + _SPACING
    least, most = np.array(box[:2]) + margin, np.array(box[2:]) - margin
    return np.minimum(least, most), np.maximum(least, most)


def _folded(places: Floats, least: Floats, most: Floats) -> Floats:
    return np.asarray(2 * places.clip(least, most) - places)


def _shrunk(pixels: NDArray[np.uint8], factor: int) -> Floats:
    factor = min(factor, *pixels.shape[:2])
    height, width = pixels.shape[0] // factor, pixels.shape[1] // factor
    rows = pixels[: height * factor, : width * factor].reshape(height, factor, -1).sum(1, dtype=np.float32)
    return np.asarray(np.einsum("yxnc->yxc", rows.reshape(height, width, factor, 3)) / factor**2)


def _read(pixels: Floats, places: Floats) -> Floats:
    height, width = pixels.shape[:2]
    x, y = np.moveaxis(np.nan_to_num(places).clip(0, (width - 1, height - 1)).astype(int), -1, 0)
    return np.asarray(np.log(pixels[y, x] + _BLACK) @ _OPPONENTS)


def _measured(cores: Floats) -> tuple[Floats, Floats]:
    """Quantiles, not means, so that a road or a number across part of the core counts for little."""
    values = cores[:, _IN_CORE]
    colours = np.moveaxis(np.quantile(values, _QUANTILES, axis=1), 0, 1)
    lightness = cores[..., 0]
    textures = [np.median(values[:, _IN_MIDDLE, 0], axis=1) - np.median(values[..., 0], axis=1)]
    for step in (1, 2):
        across, down = (lightness - np.roll(lightness, step, axis) for axis in (1, 2))
        textures += [*np.quantile(np.hypot(across, down)[:, _IN_CORE], (0.25, 0.5), axis=1)]
    return colours, np.stack(textures, axis=1)


def _patches(centres: Floats) -> Floats:
    # Never so small that the light could be mistaken for a wood.
    apart = np.maximum(np.ptp(centres, axis=0) / (_PATCHES - 3), 4 * COLUMN_STEP)
    places = (centres - (centres.min(axis=0) + centres.max(axis=0)) / 2) / apart
    near = np.exp(-((places[..., None] - (np.arange(_PATCHES) - (_PATCHES - 1) / 2)) ** 2) / 2)
    return np.asarray((near[:, 0, :, None] * near[:, 1, None, :]).reshape(len(centres), -1))


def _fit(terms: Floats, wanted: Floats) -> Floats:
    """Least squares, again and again, with less weight each time on the rows that do not fit."""
    step = len(terms) // _MOST_FITTED + 1
    terms, wanted = terms[::step], wanted[::step]
    factors = np.zeros((terms.shape[1], wanted.shape[1]))
    for _ in range(8 if len(terms) else 0):
        misses = np.linalg.norm(wanted - terms @ factors, axis=1)
        weights = 1 / (1 + (misses / (np.quantile(misses, 0.4) + 1e-3)) ** 2) ** 2
        weighted = terms.T * weights
        factors = np.linalg.solve(weighted @ terms + 0.02 * np.eye(len(factors)), weighted @ wanted)
    return factors
