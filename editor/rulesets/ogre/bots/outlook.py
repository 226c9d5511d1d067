"""One side's view of what things are worth, and of where everyone is going. Values are in victory points."""

from __future__ import annotations

from functools import lru_cache

from ....engine.places import DISTANCE, Area, Lazy, Place, hex_of, place_of
from ....hexes import Hex
from ..kinds import TREADS, Column
from ..setting import Setting
from ..state import State, Unit
from .aims import Aims
from .atlas import Atlas

# An Ogre's parts, in treads. A missile is worth more than its one shot, since it outranges everything mobile.
_PART_WORTH = {"main": 7.0, "secondary": 4.5, "missile": 6.0, "rack": 8.0, "ap": 0.9, TREADS: 1.0}
# Even a unit that scores nothing stands between a side and the end of the game.
_LEAST_WORTH = 2.0
# A disabled unit is half destroyed.
_D_WORTH = 0.5
# Zones are sampled down to this many hexes when asking how far away they are.
_SAMPLE = 40


@lru_cache(maxsize=2)
def _atlas(setting: Setting) -> Atlas:
    return Atlas()


class Outlook:
    def __init__(self, view: State, side: str) -> None:
        self.side = side
        self.aims: Lazy[str, Aims] = Lazy(lambda each: Aims(view, each))
        self.own = self.aims[side]
        self.atlas = _atlas(view.setting)
        self._rivals = [each for each in view.setting.playing if each != side]

    def prize(self, view: State, unit: Unit) -> float:
        """What the scenario stakes on a unit, friend or enemy."""
        if unit.side != self.side:
            return self.own.prize(view, unit)
        return max((self.aims[rival].prize(view, unit) for rival in self._rivals), default=0)

    def worth(self, view: State, unit: Unit) -> float:
        """Of a unit other than an Ogre; for infantry, of one squad."""
        if unit.side in view.setting.neutral:
            return self.prize(view, unit)
        return max(unit.kind.figures.points, _LEAST_WORTH) + self.prize(view, unit)

    def is_foe(self, view: State, unit: Unit) -> bool:
        """A neutral unit is left alone unless the scenario pays for it."""
        return unit.side not in view.setting.neutral or self.prize(view, unit) > 0

    def part_worth(self, view: State, ogre: Unit, part: str) -> float:
        if (part == "rack" and not ogre.internal_missiles) or not self.is_foe(view, ogre):
            return 0
        # The treads of one that is stuck count only towards destroying it.
        idle = part == TREADS and ogre.stuck
        return _PART_WORTH[part] * (1 + min(self.prize(view, ogre), 100) / 100) / (4 if idle else 1)

    def gain(self, view: State, target: Unit, squads: int, odds: Column) -> float:
        """What an attack on a unit other than an Ogre or a building can expect to win."""
        worth, role = self.worth(view, target), target.kind.role
        if role == "infantry":
            return worth * (odds.x * squads + odds.d)
        if role == "command_post":
            return worth * odds.x
        return worth * (odds.x + odds.d * (1 if target.disabled else _D_WORTH))

    def objectives(self, view: State, side: str) -> list[Unit]:
        """The units on the map that a side is out to destroy above all."""
        return [unit for unit in view.enemies(side) if self.aims[side].is_objective(view, unit)]

    def is_ward(self, view: State, unit: Unit) -> bool:
        """It is ours, it cannot fight, and an enemy is out to destroy it."""
        return not unit.kind.weapons and any(
            self.aims[each].is_objective(view, unit) for each in self._rivals
        )

    def destination(self, view: State, unit: Unit, start: Place) -> Place | None:
        """Where the scenario draws a unit of any side, if it draws it anywhere."""
        aims = self.aims[unit.side]
        places = [each.at for each in self.objectives(view, unit.side) if each.at is not None]
        if not places:
            zone = aims.zone(unit)
            wanted = [zone] if zone else [gateway.area for gateway in aims.exits(unit)]
            places = [at for area in wanted for at in sample(area)]
        return min(places, key=lambda at: DISTANCE[at - start], default=None)

    def enemy_places(self, view: State) -> list[Place]:
        """Where the enemy is or, failing that, where it may appear."""
        foes = [unit for unit in view.enemies(self.side) if unit.side in self._rivals]
        places = [unit.at for unit in foes if unit.at is not None and unit.kind.weapons]
        forces = [force for force in view.setting.forces.values() if force.side in self._rivals]
        return (
            places
            or [at for force in forces if force.arrives or not view.turn for at in sample(force.area)]
            or [unit.at for unit in view.enemies(self.side) if unit.at is not None]
        )


def sample(area: Area) -> tuple[Place, ...]:
    return area.ordered[:: 1 + len(area.ordered) // _SAMPLE]


def middle(places: list[Place]) -> Place:
    hexes = [hex_of(at) for at in places]
    return place_of(
        Hex.nearest(sum(at.q for at in hexes) / len(hexes), sum(at.r for at in hexes) / len(hexes))
    )


def toward(start: Place, end: Place, hexes: float) -> Place:
    """The place so many hexes along the straight line, going no farther than its end."""
    if hexes >= (whole := DISTANCE[end - start]):
        return end
    a, b, share = hex_of(start), hex_of(end), hexes / whole
    return place_of(Hex.nearest(a.q + (b.q - a.q) * share, a.r + (b.r - a.r) * share))
