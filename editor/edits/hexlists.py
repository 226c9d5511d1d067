"""Hexes as a designer types or pastes them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..maps.frame import Frame
from ..model.places import Spot


class Reading(NamedTuple):
    spots: tuple[Spot, ...]
    # Why each of the other words is not a hex.
    faults: tuple[str, ...]


def read_hexes(frame: Frame, text: str) -> Reading:
    spots, faults = [], []
    for each in frame.labels.read(text):
        if isinstance(each, str):
            faults.append(each)
        elif frame.hex(spot := Spot(each.placement, each.cell)) is not None:
            spots.append(spot)
        else:
            where = "The map" if len(frame.boards) == 1 else f"Board {frame.code(each.placement)}"
            faults.append(
                f"{where} has no hex {each.number} (column {each.cell.column}, row {each.cell.row})."
            )
    return Reading(tuple(spots), tuple(faults))


def write_hexes(frame: Frame, spots: Iterable[Spot]) -> str:
    """Each under the board that it is anchored to, so that reading them back changes nothing."""

    def label(spot: Spot) -> str:
        placed = frame.boards.get(spot.placement)
        if placed is None:
            return f"GONE-{spot.cell.label()}"
        number = placed.label(placed.hex(spot.cell))
        return f"{frame.code(placed.id)}-{number}" if len(frame.boards) > 1 else number

    return ", ".join(map(label, spots))
