"""What a defense is up against, what it guards, and which phase of its attack it is in."""

from __future__ import annotations

from typing import Literal

from .....engine.places import DISTANCE, Place
from ...state import State
from ...unit import Unit
from ..outlook import Outlook, middle
from .doctrines import Doctrine

Phase = Literal["slow", "disarm", "stop"]
# A secondary battery's.
SHORT_RANGE = 2
# A long row of entrances is sampled down to this many.
_ENTRANCES = 16


class Front:
    def __init__(self, outlook: Outlook, doctrine: Doctrine) -> None:
        self.outlook, self._doctrine = outlook, doctrine

    def ogres(self, view: State) -> list[Unit]:
        """The enemy's, on the map or to come."""
        return [
            unit
            for unit in view.units.values()
            if unit.kind.role == "ogre" and unit.fate in ("on_map", "waiting")
            if unit.side != self.outlook.side and unit.side not in view.setting.neutral
        ]

    def is_defending(self, view: State) -> bool:
        """It faces an Ogre, and has no objective of its own to attack instead."""
        objectives = self.outlook.objectives(view, self.outlook.side)
        return bool(self.ogres(view)) and all(each.kind.role == "ogre" for each in objectives)

    def entrances(self, view: State) -> list[Place]:
        """Where the Ogres are, or may appear."""
        places: list[Place] = []
        for ogre in self.ogres(view):
            zone = view.setting.forces[ogre.group].zone_of(ogre).ordered
            places += zone[:: 1 + len(zone) // _ENTRANCES] if ogre.at is None else [ogre.at]
        return places or [0]

    def entrance(self, view: State) -> Place:
        return middle(self.entrances(view))

    def ward(self, view: State, near: Place) -> Place | None:
        """The nearest of its own units that cannot fight and that the enemy is after."""
        own = view.fielded[self.outlook.side]
        wards = [
            u.at for u in own if u.at is not None and not u.kind.weapons and self.outlook.is_ward(view, u)
        ]
        return min(wards, key=lambda at: DISTANCE[at - near], default=None)

    def home(self, view: State, near: Place) -> Place | None:
        """Where an Ogre at this place is going: to a ward, or else to its exit or zone."""
        if (ward := self.ward(view, near)) is not None:
            return ward
        ogres = self.ogres(view)
        return self.outlook.destination(view, ogres[0], near) if ogres else None

    def run(self, view: State, ogre: Unit, ward: Place) -> int:
        """The hexes from where an Ogre's force starts to a ward."""
        zone = view.setting.forces[ogre.group].zone_of(ogre).ordered
        return DISTANCE[zone[len(zone) // 2] - ward] if zone else 0

    def phase(self, view: State, ogre: Unit) -> Phase:
        """Treads until it has lost a third of its speed, then weapons, then treads again."""
        assert ogre.at is not None
        guns = [each for each in ogre.kind.weapons.values() if not each.antipersonnel and ogre.usable(each)]
        long_range = any(each.range > SHORT_RANGE for each in guns)
        if ogre.immobile:
            return "disarm"
        ward = self.ward(view, ogre.at)
        if ward is not None and DISTANCE[ward - ogre.at] <= self._doctrine.close:
            return "stop"
        early = ward is None or DISTANCE[ward - ogre.at] > (1 - self._doctrine.early) * self.run(
            view, ogre, ward
        )
        if early and 3 * ogre.speed > 2 * ogre.kind.move:
            return "disarm" if long_range and self._nears_howitzers(view, ogre, ogre.at) else "slow"
        return "disarm" if guns else "stop"

    def _nears_howitzers(self, view: State, ogre: Unit, at: Place) -> bool:
        """Its next move could bring it into their field of fire."""
        return self._doctrine.shields_howitzers and any(
            DISTANCE[unit.at - at] <= gun.range + ogre.speed
            for unit in view.fielded[self.outlook.side]
            if unit.at is not None and unit.kind.role == "armor" and not unit.kind.move
            for gun in unit.kind.weapons.values()
        )
