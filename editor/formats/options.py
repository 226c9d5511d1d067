"""What can be exported, and the choices for it. The command line reads this, so it imports no Qt."""

from __future__ import annotations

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
