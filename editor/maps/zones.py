"""Zones resolved to hexes, on the printed map."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from itertools import pairwise

from ..hexes import Hex, line
from ..model import zones as z
from ..model.limits import MAX_EXPRESSION_DEPTH
from ..model.walk import records
from .frame import PlacedBoard
from .hexmap import HexMap

# An edge hex has nothing at these offsets. East and west look further, since the tip of a long column has no
# neighbours to either side and yet is on neither edge.
_OUTWARD = {
    "north": ((0, -1),),
    "south": ((0, 1),),
    "east": ((1, 0), (1, -1), (1, 1), (1, -2)),
    "west": ((-1, 0), (-1, 1), (-1, -1), (-1, 2)),
}
_OPERATIONS = {
    "union": frozenset.union,
    "intersection": frozenset.intersection,
    "difference": frozenset.difference,
}


class Zones:
    """Resolves zones, each once. A reference to nothing, or to itself, is empty; the validator reports it."""

    def __init__(self, hexmap: HexMap, named: Iterable[z.NamedZone]) -> None:
        self._map = hexmap
        self._frame = hexmap.frame
        self._named = {zone.id: zone for zone in named}
        self._known: dict[z.Zone, frozenset[Hex]] = {}
        self._open: list[str] = []
        self._listed: dict[str | None, list[tuple[PlacedBoard, Hex]]] = {}

    def after(self, hexmap: HexMap, named: Iterable[z.NamedZone]) -> Zones:
        """The zones after an edit. What the edit cannot have changed is not worked out again."""
        fresh = Zones(hexmap, named)
        if hexmap.frame is self._frame:
            stale = {
                name for name in self._named | fresh._named if self._named.get(name) != fresh._named.get(name)
            }
            fresh._listed = self._listed
            fresh._known = {
                zone: hexes
                for zone, hexes in self._known.items()
                if not self._depends(zone, stale, terrain=hexmap is not self._map, seen=set())
            }
        return fresh

    def _depends(self, zone: z.Zone, stale: set[str], terrain: bool, seen: set[str]) -> bool:
        for part in records(zone):
            if terrain and (isinstance(part, z.OfTerrain) or (isinstance(part, z.Beside) and part.along)):
                return True
            if isinstance(part, z.Named) and part.zone not in seen:
                seen.add(part.zone)
                shape = self._named[part.zone].shape if part.zone in self._named else None
                if part.zone in stale or (shape and self._depends(shape, stale, terrain, seen)):
                    return True
        return False

    def hexes(self, zone: z.Zone) -> frozenset[Hex]:
        if zone not in self._known:
            self._known[zone] = frozenset(self._resolved(zone))
        return self._known[zone]

    def named(self, zone_id: str) -> frozenset[Hex]:
        return self.hexes(z.Named(zone=zone_id))

    def _resolved(self, zone: z.Zone) -> Iterable[Hex]:
        match zone:
            case z.Everywhere():
                return (at for _, at in self._on(zone.placement))
            case z.Hexes():
                return self._frame.hexes(zone.hexes)
            case z.Band():
                axis = 1 if zone.of == "rows" else 0
                on = self._on(zone.placement)
                return (at for placed, at in on if zone.first <= placed.cell(at)[axis] <= zone.last)
            case z.Edge():
                return self._edge(zone)
            case z.OfTerrain():
                return (at for at, terrain in self._map.terrain.items() if terrain == zone.terrain)
            case z.Landmark():
                boards = self._boards(zone.placement)
                return (each.hex(cell) for each in boards for cell in each.board.landmarks.get(zone.name, ()))
            case z.Near():
                return self._near(self.hexes(zone.zone), zone.distance)
            case z.Beside():
                return self._beside(zone)
            case z.Combined():
                return reduce(_OPERATIONS[zone.by], map(self.hexes, zone.zones))
            case z.Named():
                return self._painted(zone.zone)

    def _boards(self, placement: str | None) -> list[PlacedBoard]:
        return [placed for placed in self._frame.boards.values() if placement in (None, placed.id)]

    def _on(self, placement: str | None) -> list[tuple[PlacedBoard, Hex]]:
        if placement not in self._listed:
            boards = self._boards(placement)
            self._listed[placement] = [(placed, at) for placed in boards for at, _ in placed.terrain()]
        return self._listed[placement]

    def _edge(self, zone: z.Edge) -> Iterable[Hex]:
        inside = self.hexes(z.Everywhere(placement=zone.placement))
        axis = 0 if zone.edge in ("north", "south") else 1
        for placed, at in self._on(zone.placement):
            q, r = at
            if not any((q + dq, r + dr) in inside for dq, dr in _OUTWARD[zone.edge]):
                along = placed.cell(at)[axis]
                if (zone.first is None or zone.first <= along) and (zone.last is None or along <= zone.last):
                    yield at

    def _near(self, core: frozenset[Hex], distance: int) -> Iterable[Hex]:
        # Spreads over the map's bounding box, so that distance counts across gaps in the map.
        columns = [at.q for at in self._frame]
        heights = [2 * at.r + at.q for at in self._frame]
        west, east, north, south = min(columns), max(columns), min(heights), max(heights)
        reached, rim = set(core), set(core)
        for _ in range(distance):
            rim = {
                other
                for at in rim
                for other in at.neighbours()
                if other not in reached
                and west <= other.q <= east
                and north <= 2 * other.r + other.q <= south
            }
            reached |= rim
        return (at for at in reached if at in self._map)

    def line(self, zone: z.Beside) -> list[Hex]:
        """The hexes of its line, in order."""
        legs = pairwise(self._frame.hexes(zone.line))
        walked = (at for a, b in legs for at in self._linked(a, b, zone.along) or line(a, b))
        return [at for at in dict.fromkeys(walked) if at in self._map]

    def gaps(self, zone: z.Beside) -> list[tuple[Hex, Hex]]:
        """The legs of its line that run straight for want of the link that they should follow."""
        legs = pairwise(self._frame.hexes(zone.line) if zone.along else ())
        return [(a, b) for a, b in legs if a.distance(b) > 1 and not self._linked(a, b, zone.along)]

    def cuts_off(self, zone: z.Beside) -> bool:
        """Whether its line leaves any ground out."""
        return len(self.hexes(zone)) < len(self._frame)

    def _linked(self, start: Hex, goal: Hex, kind: str | None) -> list[Hex]:
        """The shortest way along a kind of link; empty if there is none, or no need of one."""
        ways = {start: [start]}
        rim = [start] if kind and start.distance(goal) > 1 else []
        for at in rim:
            for side in at.sides():
                other = side.across(at)
                if other not in ways and other in self._map and kind in self._map.links(side):
                    ways[other] = [*ways[at], other]
                    rim.append(other)
            if goal in ways:
                break
        return ways.get(goal, [])

    def _beside(self, zone: z.Beside) -> Iterable[Hex]:
        """The line, and the ground that it parts from the far edge.

        It should run from edge to edge of the map. One that crosses only its own board divides that board,
        and one that parts nothing leaves the whole map on the named side.
        """
        wall = frozenset(self.line(zone))
        own = [each.id for each in self._boards(None) if all(each.has(each.cell(at)) for at in wall)]
        for placement in (None, *own):
            ground = self.hexes(z.Everywhere(placement=placement))
            far, near = (
                self.hexes(z.Edge(edge=edge, placement=placement)) - wall
                for edge in (z.OPPOSITE[zone.side], zone.side)
            )
            side = _flood(near - _flood(far, wall, ground) or near, wall, ground)
            if side != ground:
                return side
        return self._frame

    def _painted(self, zone_id: str) -> Iterable[Hex]:
        named = self._named.get(zone_id)
        if named is None or zone_id in self._open or len(self._open) >= MAX_EXPRESSION_DEPTH:
            return ()
        self._open.append(zone_id)
        shape = self.hexes(named.shape) if named.shape else frozenset()
        self._open.pop()
        return shape.union(self._frame.hexes(named.plus)).difference(self._frame.hexes(named.minus))


def _flood(start: frozenset[Hex], wall: frozenset[Hex], ground: frozenset[Hex]) -> set[Hex]:
    reached, rim = set(wall | start), set(start)
    while rim:
        rim = {other for at in rim for other in at.neighbours() if other in ground} - reached
        reached |= rim
    return reached
