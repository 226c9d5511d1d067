"""Where neighbouring boards do not meet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

from ..hexes import Hex
from .frame import PlacedBoard
from .hexmap import HexMap

# A route may well end in one.
_TOWN = "town"


@dataclass(slots=True)
class Mismatch:
    """All that is wrong between two placed boards."""

    placements: tuple[str, str]
    # Shared hexes that the two print differently, and that no edit or overlay has settled.
    terrain: set[Hex] = field(default_factory=set)
    # By kind of link, the hexes in which one stops short.
    dead_ends: dict[str, set[Hex]] = field(default_factory=dict)

    def hexes(self) -> set[Hex]:
        return self.terrain.union(*self.dead_ends.values())


def mismatches(hexmap: HexMap) -> list[Mismatch]:
    """In the order in which the boards were placed."""
    if len(hexmap.frame.boards) < 2:
        return []
    order = {name: number for number, name in enumerate(hexmap.frame.boards)}
    found: dict[tuple[int, int], Mismatch] = {}

    def between(a: PlacedBoard, b: PlacedBoard) -> Mismatch:
        first, second = sorted((a.id, b.id), key=order.__getitem__)
        return found.setdefault((order[first], order[second]), Mismatch((first, second)))

    for a, b, at in _disagreements(hexmap):
        between(a, b).terrain.add(at)
    for a, b, at, kind in _dead_ends(hexmap):
        between(a, b).dead_ends.setdefault(kind, set()).add(at)
    return [found[pair] for pair in sorted(found)]


def _disagreements(hexmap: HexMap) -> Iterator[tuple[PlacedBoard, PlacedBoard, Hex]]:
    seams = hexmap.frame.seams
    shared = Counter((a.id, b.id) for holders in seams.values() for a, b in combinations(holders, 2))
    for at, holders in seams.items():
        for a, b in () if at in hexmap.changes.terrain else combinations(holders, 2):
            # Boards that touch only at a corner leave it to a board that lies beside both.
            is_diagonal = len(holders) > 2 and shared[a.id, b.id] == 1
            if not is_diagonal and a.board.terrain_at(a.cell(at)) != b.board.terrain_at(b.cell(at)):
                yield a, b, at


def _dead_ends(hexmap: HexMap) -> Iterator[tuple[PlacedBoard, PlacedBoard, Hex, str]]:
    """A printed link whose last hex is shared, or is the first one of the next board."""
    frame = hexmap.frame
    for side, kinds in hexmap.printed.links.items():
        for before, at in (side, side[::-1]):
            if before not in frame or at not in frame:
                continue
            sources, holders = frame.holders(before), frame.holders(at)
            source = next((each for each in sources if any(each is other for other in holders)), sources[0])
            beyond = next((each for each in holders if each is not source), None)
            if beyond is None or hexmap.terrain[at] == _TOWN:
                continue
            for kind in kinds:
                if [each for each in at.sides() if kind in hexmap.links(each)] == [side]:
                    yield source, beyond, at, kind
