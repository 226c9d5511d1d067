"""The map as a game leaves it: the damage done in play, and the tables that follow from it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ...engine.places import Place, hex_of
from ...hexes import Hexside
from ...maps.hexmap import WATER, HexMap, Marks
from ...model.base import EMPTY, FrozenDict
from ...model.overlay import Damage
from .kinds import FIGURES, KINDS
from .terrain import Going, Ground


class Scars(NamedTuple):
    """Damage done since the game began."""

    hexes: FrozenDict[Place, Damage] = EMPTY
    # Fallen stream bridges.
    bridges: frozenset[tuple[Place, Place]] = frozenset()

    def adding(self, at: Place, damage: Damage, across: Place | None) -> Scars:
        if across is None:
            return Scars(FrozenDict({**self.hexes, at: damage}), self.bridges)
        return Scars(self.hexes, self.bridges | {(at, across)})

    def on(self, hexmap: HexMap) -> HexMap:
        if not (self.hexes or self.bridges):
            return hexmap
        changes = Marks()
        changes.cover_with(hexmap.changes)
        changes.damage.update((hex_of(at), damage) for at, damage in self.hexes.items())
        changes.bridges_out.update(Hexside.between(hex_of(a), hex_of(b)) for a, b in self.bridges)
        return HexMap(hexmap.frame, hexmap.printed, changes)


class Land:
    def __init__(
        self, hexmap: HexMap, entrances: Callable[[str], tuple[Place, ...]], superheavy_in_water: bool
    ) -> None:
        self.ground = ground = Ground(hexmap)
        shared = {name: Going(ground, each, entrances) for name, each in FIGURES.mobility.items()}
        # By unit type; one that never moves has none.
        self.goings = {kind.id: shared[kind.mobility] for kind in KINDS.values() if kind.mobility}
        for kind in () if superheavy_in_water else KINDS.values():
            if kind.water == "submerges" and kind.role != "ogre":
                mobility = self.goings[kind.id].mobility
                dry = FrozenDict({name: each for name, each in mobility.terrain.items() if name != WATER})
                mobility = mobility.changed(name="Superheavies", terrain=dry)
                self.goings[kind.id] = Going(ground, mobility, entrances)
