"""What the balance lab is told of a game. For its maps, the table is divided into hexes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import shapely

from ...engine.deeds import Deed, Harmed, Recorder, Went, WonToss, everyone
from ...engine.game import Event
from ...engine.places import Place, place_of
from ...hexes import Hex
from ...hexes.geometry import Box, Point, centre, hex_at, hexes_in
from ...maps.table import INCH, table_of
from ...model.scenario import Scenario
from .events import Lay, Removed, Shot, WentFirst
from .state import State


def _place(x: float, y: float) -> Place:
    return place_of(hex_at(Point(x * INCH, y * INCH)))


def ground(scenario: Scenario) -> Iterable[Hex]:
    """The hexes whose middles are on the table, and clear of obstacles."""
    assert scenario.tabletop is not None
    table = table_of(scenario.tabletop)
    for at in hexes_in(Box(*(each * INCH for each in table.top.bounds))):
        spot = shapely.Point([each / INCH for each in centre(at)])
        if table.top.covers(spot) and not table.obstacle_at(spot):
            yield at


def deeds(state: State, events: Sequence[Event]) -> Iterator[Deed]:
    """A die counts as lost each time that it is scored for."""
    units = state.units
    yield from everyone(state)
    for event in events:
        match event:
            case WentFirst(cause="coin"):
                yield WonToss(event.side)
            case Lay():
                yield Went(units[event.unit], event.turn, [_place(event.lie.x, event.lie.y)])
            case Shot(outcome="damage" | "armor"):
                yield Harmed(units[event.target], _place(*event.line[1]), [(units[event.unit], 1)], lost=0)
            case Removed() if event.scorer:
                yield Harmed(units[event.unit], _place(*event.track[0]), [(units[event.by], 1)])


RECORDER = Recorder(deeds, ground=ground, returns=True)
