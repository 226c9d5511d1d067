"""The playable map. Treat it as read-only: maps are cached and shared."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..hexes import Hex, Hexside
from ..model.designs import TerrainDesign
from ..model.overlay import Damage
from .frame import Frame

WATER = "water"
STREAM = "stream"


@dataclass(slots=True)
class Marks:
    """What is drawn, by map hex. `None`, no links or no text erases what lies beneath."""

    terrain: dict[Hex, str] = field(default_factory=dict)
    hexsides: dict[Hexside, str | None] = field(default_factory=dict)
    links: dict[Hexside, tuple[str, ...]] = field(default_factory=dict)
    damage: dict[Hex, Damage] = field(default_factory=dict)
    bridges_out: set[Hexside] = field(default_factory=set)
    labels: dict[Hex, str] = field(default_factory=dict)
    # The scenario's own terrains, by id.
    designs: dict[str, TerrainDesign] = field(default_factory=dict)

    def cover_with(self, other: Marks) -> None:
        self.terrain.update(other.terrain)
        self.hexsides.update(other.hexsides)
        self.links.update(other.links)
        self.damage.update(other.damage)
        self.bridges_out.update(other.bridges_out)
        self.labels.update(other.labels)
        self.designs.update(other.designs)

    def hexes(self) -> set[Hex]:
        """Every hex that a mark lies in or beside."""
        return {*self.terrain, *self.damage, *self.labels}.union(
            *self.hexsides, *self.links, *self.bridges_out
        )

    def within(self, has: Callable[[Hex], bool]) -> Marks:
        """Only the marks in, or on a side of, the hexes that pass."""
        return Marks(
            {at: terrain for at, terrain in self.terrain.items() if has(at)},
            {side: feature for side, feature in self.hexsides.items() if any(map(has, side))},
            {side: kinds for side, kinds in self.links.items() if any(map(has, side))},
            {at: damage for at, damage in self.damage.items() if has(at)},
            {side for side in self.bridges_out if any(map(has, side))},
            {at: text for at, text in self.labels.items() if has(at)},
            dict(self.designs),
        )


class Bridge(NamedTuple):
    """Rule 2.033. A stream bridge lies in two hexes; a river bridge in its water hex (first) and its ends."""

    kind: Literal["stream", "river"]
    hexes: tuple[Hex, ...]
    carries: tuple[str, ...]
    out: bool


class HexMap:
    """`terrain`, `feature` and `links` give the printed map; the `_now` methods take damage into account."""

    def __init__(self, frame: Frame, printed: Marks, changes: Marks, like: HexMap | None = None) -> None:
        """`like` is a map of the same boards, whose layers are shared where they are the same."""
        self.frame = frame
        self.printed = printed
        self.changes = changes

        def merged(layer: str) -> Any:
            beneath, above = getattr(printed, layer), getattr(changes, layer)
            if like and above == getattr(like.changes, layer):
                return getattr(like._marks, layer)
            return beneath | above if above else beneath

        self._marks: Marks = Marks(*map(merged, Marks.__match_args__))
        self.terrain: Mapping[Hex, str] = self._marks.terrain
        self.damage: Mapping[Hex, Damage] = self._marks.damage
        # An erased label is empty.
        self.labels: Mapping[Hex, str] = self._marks.labels
        self.designs: Mapping[str, TerrainDesign] = self._marks.designs

    def __contains__(self, at: object) -> bool:
        return at in self.terrain

    def like(self, terrain: str) -> str:
        """The rule set's terrain that this one behaves as, which is itself unless the scenario made it."""
        design = self.designs.get(terrain)
        return design.like if design else terrain

    def feature(self, side: Hexside) -> str | None:
        return self._marks.hexsides.get(side)

    def links(self, side: Hexside) -> tuple[str, ...]:
        """The kinds of link across a hexside. One that leaves the map has a hex off it."""
        return self._marks.links.get(side, ())

    def all_features(self) -> list[tuple[Hexside, str]]:
        return sorted((side, feature) for side, feature in self._marks.hexsides.items() if feature)

    def all_links(self) -> list[tuple[Hexside, str]]:
        return sorted((side, kind) for side, kinds in self._marks.links.items() for kind in kinds)

    def terrain_now(self, at: Hex) -> str:
        damage = self.damage.get(at)
        return damage if damage in ("rubble", "crater") else self.terrain[at]

    def links_now(self, side: Hexside) -> tuple[str, ...]:
        cut = side.a in self.damage or side.b in self.damage or self.is_bridge_out(side)
        return () if cut else self.links(side)

    def is_bridge_out(self, side: Hexside) -> bool:
        return side in self._marks.bridges_out

    def bridges(self) -> Iterator[Bridge]:
        crossings: dict[Hex, list[Hexside]] = {}
        for side in sorted(side for side, kinds in self._marks.links.items() if kinds):
            if self.feature(side) == STREAM:
                yield Bridge("stream", tuple(side), self.links(side), self.is_bridge_out(side))
            for at in side:
                if self.like(self.terrain.get(at, "")) == WATER:
                    crossings.setdefault(at, []).append(side)
        for at, sides in crossings.items():
            ends = [side.across(at) for side in sides if side.across(at) in self]
            carries = sorted({kind for side in sides for kind in self.links(side)})
            yield Bridge("river", (at, *ends), tuple(carries), at in self.damage)

    def differences(self, other: HexMap) -> set[Hex] | None:
        """The hexes that look different on the other map; None when its boards differ."""
        if self.frame is not other.frame:
            return None
        mine, theirs = self.changes, other.changes
        sides = {side for side, _ in mine.hexsides.items() ^ theirs.hexsides.items()}
        sides.update(side for side, _ in mine.links.items() ^ theirs.links.items())
        sides.update(mine.bridges_out ^ theirs.bridges_out)
        hexes = {at for at, _ in mine.terrain.items() ^ theirs.terrain.items()}
        hexes.update(at for at, _ in mine.damage.items() ^ theirs.damage.items())
        if redrawn := {look[0] for look in self._looks() ^ other._looks()}:
            hexes.update(at for at, terrain in self.terrain.items() if terrain in redrawn)
        return hexes.union(*sides)

    def _looks(self) -> set[tuple[str, ...]]:
        return {(each.id, each.like, each.colour, each.pattern) for each in self.designs.values()}
