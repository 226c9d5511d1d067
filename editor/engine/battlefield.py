"""What a template needs to know of a map: how big a battle it holds, and where its ends are."""

from __future__ import annotations

from collections import Counter

from ..maps.assemble import assemble
from ..maps.zones import Zones
from ..model import zones as z
from ..model.errors import InputError
from ..model.layout import Layout

# One of the printed maps that tile: its hexes, and its rows without the seam.
_BOARD_HEXES, _BOARD_ROWS = 518, 22
# Any board of about that size is one map, the original Ogre map included.
_ONE_MAP = range(300, 601)
# Beyond this, no player would want the counters that the book's advice gives.
_MOST_MAPS = 16
_LEAST_MAPS = 0.25
SMALLEST = 8


class Battlefield:
    def __init__(self, layout: Layout) -> None:
        self.map = hexmap = assemble(layout)
        self._zones = Zones(hexmap, ())
        columns = Counter(at.q for at in hexmap.frame)
        # The rows of its shortest stretch; the tips of a board's outline do not count.
        self.rows = sorted(columns.values())[len(columns) // 8]
        if min(self.rows, len(columns)) < SMALLEST:
            raise InputError(f"A template needs a map of at least {SMALLEST} hexes each way.")
        sizes = [sum(1 for _ in placed.terrain()) for placed in hexmap.frame.boards.values()]
        maps = sum(1 if size in _ONE_MAP else size / _BOARD_HEXES for size in sizes)
        self.maps = min(max(maps, _LEAST_MAPS), _MOST_MAPS)

    def sized(self, for_one_map: float) -> int:
        return max(1, round(for_one_map * self.maps))

    def turns(self, for_one_map: int) -> int:
        """Time goes with the distance to be covered, but a small map still needs time for the fight."""
        return round(for_one_map * max(self.rows / _BOARD_ROWS, 0.5))

    def end(self, edge: z.Compass, share: float) -> z.Zone:
        """That share of the map's rows, at its north or south end."""
        return z.Near(zone=z.Edge(edge=edge), distance=max(1, round(self.rows * share) - 1))

    def apart(self, zone: z.Zone, other: z.Zone) -> z.Zone:
        """The zone, less any hexes beside the other, as where the ends of an uneven map come close."""
        margin = z.Near(zone=other, distance=1)
        close = self._zones.hexes(zone) & self._zones.hexes(margin)
        return z.Combined(by="difference", zones=(zone, margin)) if close else zone

    def sites(self) -> dict[str, int]:
        """How many it has of each thing that a raider can wreck."""
        bridges = Counter(bridge.kind for bridge in self.map.bridges())
        rails = {at for side, kind in self.map.all_links() if kind == "rail" for at in side if at in self.map}
        return {
            "town": sum(terrain == "town" for terrain in self.map.terrain.values()),
            "river_bridge": bridges["river"],
            "stream_bridge": bridges["stream"],
            "rail": len(rails),
        }
