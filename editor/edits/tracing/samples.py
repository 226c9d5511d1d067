"""Which hexes the user has vouched for, as against those that are blank or were only proposed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...hexes import Hex
from ...maps.hexmap import HexMap
from ...model.board import CLEAR


@dataclass(slots=True)
class Samples:
    """Each note holds only while its hex has that terrain, so undo needs no help."""

    # Painting a hex as it already is leaves no edit, and that is how clear gets its samples.
    dabbed: dict[Hex, str] = field(default_factory=dict)
    # Edits that are not samples: proposed, or let go of.
    doubted: set[tuple[Hex, str]] = field(default_factory=set)

    def on(self, hexmap: HexMap) -> dict[Hex, str]:
        """The map is the one beneath the overlays."""
        painted = dict(hexmap.changes.terrain.items() - self.doubted)
        return painted | {at: kind for at, kind in self.dabbed.items() if hexmap.terrain.get(at) == kind}

    def forget(self, hexmap: HexMap) -> None:
        self.dabbed.clear()
        self.doubted.update(hexmap.changes.terrain.items())


def tally(kinds: Iterable[str]) -> str:
    return ", ".join(f"{count:,} {kind}" for kind, count in sorted(Counter(kinds).items()))


def lack(kinds: Iterable[str]) -> str | None:
    """What the user must still paint before anything can be proposed."""
    have = set(kinds)
    if not have:
        return "Paint two or three hexes of each terrain in the picture first, clear included."
    if CLEAR not in have:
        return "Clear needs samples too: take Clear from the palette and click two or three clear hexes."
    if have == {CLEAR}:
        return "Only clear has samples: paint two or three hexes of each other terrain in the picture."
    return None
