"""The map as a game leaves it: the damage done in play, and the tables that follow from it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from ...engine.places import WITHIN, Place, hex_of, place_of
from ...hexes import Hexside
from ...maps.hexmap import WATER, HexMap, Marks
from ...model.base import EMPTY, FrozenDict
from ...model.ogre.catalogue import Hazard
from ...model.overlay import Damage
from .ground import Change, Ground
from .kinds import FIGURES, KINDS, Kind
from .localrules import LocalRule, selects
from .surveyor import Surveyor
from .terrain import Going

# Rules 5.081 and 7.11: no terrain halts infantry for long, and nothing disables an Ogre.
_IMMUNITIES: Mapping[str, tuple[Hazard, ...]] = {"infantry": ("disable", "stuck"), "ogre": ("disable",)}


class Scars(NamedTuple):
    """Damage done since the game began."""

    hexes: FrozenDict[Place, Damage] = EMPTY
    # Fallen stream bridges.
    bridges: frozenset[tuple[Place, Place]] = frozenset()
    # Hexes that have lost the damage that the game began with, each with its new terrain if it has one.
    remakes: FrozenDict[Place, str | None] = EMPTY

    def adding(self, at: Place, damage: Damage, across: Place | None) -> Scars:
        if across is None:
            return self._replace(hexes=FrozenDict({**self.hexes, at: damage}))
        return self._replace(bridges=self.bridges | {(at, across)})

    def remade(self, places: frozenset[Place], terrain: str | None) -> Scars:
        return Scars(
            FrozenDict({at: damage for at, damage in self.hexes.items() if at not in places}),
            frozenset(ends for ends in self.bridges if not places.issuperset(ends)),
            FrozenDict({**self.remakes, **{at: terrain or self.remakes.get(at) for at in sorted(places)}}),
        )

    def changes(self) -> set[Change]:
        """Two maps are the same in every place that their differing changes do not name."""
        return {
            *self.hexes.items(),
            *self.bridges,
            *[(across, at) for at, across in self.bridges],
            *[(at, ("remade", terrain)) for at, terrain in self.remakes.items()],
        }

    def on(self, hexmap: HexMap) -> HexMap:
        if not any(self):
            return hexmap
        changes = Marks()
        changes.cover_with(hexmap.changes)
        remade = {hex_of(at): terrain for at, terrain in self.remakes.items()}
        changes.terrain.update((at, terrain) for at, terrain in remade.items() if terrain)
        changes.damage = {at: damage for at, damage in changes.damage.items() if at not in remade}
        changes.bridges_out = {side for side in changes.bridges_out if not all(at in remade for at in side)}
        changes.damage.update(zip(map(hex_of, self.hexes), self.hexes.values(), strict=True))
        changes.bridges_out.update(Hexside.between(hex_of(a), hex_of(b)) for a, b in self.bridges)
        return HexMap(hexmap.frame, hexmap.printed, changes, hexmap)


class Land:
    def __init__(
        self,
        hexmap: HexMap,
        entrances: Callable[[str], tuple[Place, ...]],
        superheavy_in_water: bool,
        kinds: Mapping[str, Kind] = KINDS,
        rules: Sequence[LocalRule] = (),
    ) -> None:
        self.ground = ground = Ground(hexmap)
        self._start = self
        self._changes: set[Change] = set()
        # Damage to these hexes may alter steps whatever its kind.
        self._ruins = frozenset(map(place_of, hexmap.damage))
        # By unit type; one that never moves has none. Types that find the map alike share one.
        self.goings: dict[str, Going] = {}
        shared: dict[object, Going] = {}
        for kind in kinds.values():
            if kind.mobility is None:
                continue
            mobility = FIGURES.mobility[kind.mobility]
            dry = not superheavy_in_water and kind.water == "submerges" and kind.role != "ogre"
            obeyed = tuple(each for each in rules if selects(each.rule.units, kind))
            hazards = {entry.hazard for entry in mobility.terrain.values()}
            immune = tuple(
                each for each in _IMMUNITIES.get(kind.role, ()) if hexmap.designs or each in hazards
            )
            key = kind.mobility, dry, immune, tuple(each.rule.id for each in obeyed)
            if key not in shared:
                if dry:
                    land = FrozenDict(
                        {name: each for name, each in mobility.terrain.items() if name != WATER}
                    )
                    mobility = mobility.changed(name="Superheavies", terrain=land)
                shared[key] = Going(Surveyor(ground, mobility, entrances, kind.mobility, obeyed, immune))
            self.goings[kind.id] = shared[key]

    def scarred(self, scars: Scars) -> Land:
        """The land with these scars in place of its own. It keeps whatever they leave true of its tables."""
        start, land = self._start.ground, copy(self)
        land._changes = scars.changes()
        land.ground = ground = Ground(scars.on(start.map), start)
        touched = frozenset([at for at, _ in land._changes ^ self._changes])
        ground.inherit(self.ground, touched, None if scars.remakes else start)
        ground.changes = frozenset(
            [
                (at, what)
                for at, what in land._changes
                if what != "damaged" or start.linked[at] or at in self._ruins
            ]
        )
        altered = ground.altered
        for at, what in ground.changes:
            altered[at] = altered[at] | {what} if at in altered else frozenset((what,))
        near = [at + offset for at, _ in ground.changes - self.ground.changes for offset in WITHIN[1]]
        ground.disturbed = self.ground.disturbed.union(near)
        over = {going: going.over(ground) for going in dict.fromkeys(self.goings.values())}
        land.goings = {type_id: over[going] for type_id, going in self.goings.items()}
        return land
