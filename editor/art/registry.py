"""Each game's art. This is the one place that lists it."""

from __future__ import annotations

from functools import lru_cache

from . import ogre
from .shellshock.vehicles import VEHICLES
from .silhouette import Silhouette

SILHOUETTES = {**ogre.SILHOUETTES, **VEHICLES}
_MOST_FIGURES = 6


@lru_cache(maxsize=256)
def silhouette(unit_type: str, count: int = 1) -> Silhouette:
    """So many figures of a unit in a row; the map symbol for a unit if it has no drawing."""
    figure, row = Silhouette(), Silhouette()
    SILHOUETTES.get(unit_type, _map_symbol)(figure)
    for index in range(max(1, min(count, _MOST_FIGURES))):
        row.include(figure, index * (figure.bounds.width() + 1))
    return row


def _map_symbol(s: Silhouette) -> None:
    s.box(0, 6, 66, 42, 2)
    s.box(3.5, 9.5, 59, 35, cut=True)
    s.shape("33,15 48,27 33,39 18,27")
