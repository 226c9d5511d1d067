"""What can be exported, and the choices for it. The command line reads this, so it imports no Qt."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from .lengths import HEX_MM, OVERLAP_MM

# From the bottom up.
LAYERS = {
    "terrain": "Terrain",
    "hexsides": "Ridges and streams",
    "links": "Roads and rails",
    "damage": "Damage",
    "grid": "Hex grid",
    "numbers": "Hex numbers",
    "labels": "Place names",
    "zones": "Zones",
    "entries": "Entries and exits",
    "markers": "Objective markers",
    "units": "Fixed units",
}
# The paper that is as large as it needs to be.
SHEET = "sheet"
PIXELS, PIXEL_RANGE = 140, (8, 1200)


@dataclass(frozen=True, slots=True)
class Options:
    """Each kind of export reads those that it lists. Lengths are millimetres."""

    # Whose copy it is. None has every side's secrets.
    side: str | None = None
    paper: str = "a4"
    ink_saving: bool = False
    # None is the kind's usual choice.
    parts: Collection[str] | None = None
    layers: Collection[str] | None = None
    # Labels, and ranges such as "0101:0808". None is the whole map.
    hexes: Collection[str] | None = None
    # Across a hex's flats.
    pixels: int = PIXELS
    hex_size: float = HEX_MM
    overlap: float = OVERLAP_MM
    # None suits the hex.
    counter_size: float | None = None
    backs: bool = True
