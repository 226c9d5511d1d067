"""Where a unit could go if it had the unscarred map to itself. Only the route that it picks is checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ....engine.places import Place
from .. import entry, routes
from ..routes import Route
from ..state import State
from ..terrain import Footing, Going
from ..unit import Unit
from .fields import Batch, Numbering, picker
from .heat import WIDEST, Grid, Shape

_REMEMBERED = 3072
Path = tuple[Place, ...]


class Reach(NamedTuple):
    """Columns with a row for each hex. The first row of a unit on the map is the hex where it stands."""

    places: tuple[Place, ...]
    footings: tuple[Footing, ...]
    paths: tuple[Path, ...]
    # What the terrain multiplies the unit's defense by.
    cover: tuple[int, ...]
    # The rows whose routes are gambles or end its turn.
    awkward: dict[int, Route]
    # The rows that are in the water.
    wet: tuple[int, ...]
    # The footings, to ask a field about.
    batch: Batch
    # Takes this column from a heat map.
    heat: Callable[[Any], Sequence[int]]


class Reaches:
    """They depend only on the map, so every bot and game of a scenario can share them."""

    def __init__(self, grid: Grid, numbering: Numbering) -> None:
        self._grid, self._numbering = grid, numbering
        self.starting = lru_cache(_REMEMBERED)(self._starting)
        self.menace = lru_cache(_REMEMBERED)(self._menace)

    def of(self, view: State, unit: Unit, going: Going, allowance: int) -> Reach:
        start = entry.gate(view, unit) if unit.at is None else unit.at * 2 + unit.wet
        return self.starting(going, start, allowance, unit.spent, unit.strayed, unit.kind.role == "infantry")

    def _menace(self, going: Going, start: Footing, allowance: int, on_foot: bool, gun_range: int) -> Shape:
        """The shape of the hexes that a fresh unit could move and fire on."""
        if allowance + 1 + gun_range > WIDEST:
            return self._grid.discs[allowance + gun_range]
        places = self.starting(going, start, allowance, 0, False, on_foot).places
        return self._grid.shape(start >> 1, places, gun_range)

    def _starting(
        self, going: Going, start: Footing | str, allowance: int, spent: int, strayed: bool, on_foot: bool
    ) -> Reach:
        still = Route(0, spent, strayed, (), start)
        best = routes.spread(going, still, allowance, frozenset(), frozenset()).best
        rows = [*best.values()] if isinstance(start, str) else [still, *best.values()]
        footings = tuple([row.footing for row in rows if isinstance(row.footing, int)])
        places = (*best,) if isinstance(start, str) else (start >> 1, *best)
        cover, slot = going.ground.cover, self._grid.slot
        return Reach(
            places,
            footings,
            tuple([row.path for row in rows]),
            tuple([cover[at].infantry if on_foot else cover[at].others for at in places]),
            {number: row for number, row in enumerate(rows) if row.rolls or row.stopped},
            tuple([number for number, each in enumerate(footings) if each & 1]),
            self._numbering.batch(footings),
            picker([slot[at] for at in places]),
        )
