"""One side's view of what things are worth, and of where everyone is going. Values are in victory points."""

from __future__ import annotations

from functools import lru_cache
from math import inf

from ....engine.places import DISTANCE, Area, Lazy, Place, hex_of, place_of
from ....hexes import Hex
from ..kinds import TREADS, Column, Kind
from ..setting import Setting
from ..state import State
from ..terrain import Going, Ground
from ..unit import Unit
from .aims import Aims
from .atlas import Atlas
from .heat import Grid
from .reach import Reaches
from .temper import EVEN_TEMPER, Temper

# An Ogre's parts, in treads. A missile is worth more than its one shot, since it outranges everything mobile.
_PART_WORTH = {"main": 10.0, "secondary": 4.5, "missile": 4.5, "rack": 8.0, "ap": 0.4, TREADS: 1.0}
# Even a unit that scores nothing stands between a side and the end of the game.
_LEAST_WORTH = 2.0
# How much of a unit is won by disabling it.
_D_WORTH = 0.6
# To Ogres on their own, an armed enemy is worth this many times its points, and this for each of attack.
_MENACE = 2.3
_GUNS = 0.4
# Infantry is worth less to them, since they can leave it behind.
_OUTRUN = 0.55
# Zones are sampled down to this many hexes when asking how far away they are.
_SAMPLE = 40
# After this many turns with no harm done on either side, it stops caring about danger.
_PATIENCE = 6
# After this many it looks for an exit, and offers to stop if it is not losing; after twice as many, even so.
RESTLESS = 10


class _Tables:
    """What follows from the map alone, and so outlasts a trigger's change to the setting."""

    def __init__(self, setting: Setting) -> None:
        self.atlas, self.grid = Atlas(setting), Grid(setting.map.frame)
        self.reaches = Reaches(self.grid, self.atlas.numbering)


@lru_cache(maxsize=2)
def _shelf(ground: Ground) -> list[_Tables]:
    return []


def _tables(setting: Setting) -> _Tables:
    shelf = _shelf(setting.ground)
    if not shelf:
        shelf.append(_Tables(setting))
    return shelf[0]


class Pace:
    """How long the game has gone without anything happening."""

    def __init__(self, view: State) -> None:
        self._harm = _harm(view)
        # A bot that takes over in mid-game can tell when the last shot was fired.
        self.last_harm = view.ledger.fought
        # The latest turn in which a unit came nearer to an exit or a zone.
        self.last_progress = view.turn

    def note(self, view: State) -> None:
        harm = _harm(view)
        if harm != self._harm or view.turn < self.last_harm:
            self._harm, self.last_harm = harm, view.turn

    def quiet(self, view: State) -> int:
        return view.turn - self.last_harm

    def restless(self, view: State) -> bool:
        return self.quiet(view) > RESTLESS

    def nerve(self, view: State) -> float:
        """From 0 to 1, how far danger is to be disregarded."""
        return min(1, max(0, self.quiet(view) - 1) / _PATIENCE)


@lru_cache(maxsize=256)
def _firepower(kind: Kind) -> int:
    return sum([each.attack * each.count for each in kind.weapons.values() if not each.antipersonnel])


def _harm(view: State) -> int:
    harm = 0
    for unit in view.roster():
        if unit.tolls:
            harm += sum(unit.tolls.values())
        if unit.fate_turn is not None:
            harm += 1
    return harm


class Outlook:
    def __init__(self, view: State, side: str, temper: Temper = EVEN_TEMPER) -> None:
        self.side, self.temper = side, temper
        self.pace = Pace(view)
        self.aims: Lazy[str, Aims] = Lazy(lambda each: Aims(view, each))
        self.own = self.aims[side]
        tables = _tables(view.setting)
        self.atlas, self.grid, self.reaches = tables.atlas, tables.grid, tables.reaches
        self._rivals = [each for each in view.setting.playing if each != side]
        self._scars = view.scars
        self._goings: dict[str, Going] = {}
        self._turn = view.turn
        self._raider: bool | None = None
        # For this turn, and those of them that will never change.
        self._worths: dict[tuple[int, Kind], float] = {}
        self._lasting: dict[tuple[int, Kind], float] = {}

    def going(self, view: State, unit: Unit) -> Going:
        """The going to ask the atlas about. Unlike the view's, it outlasts most damage to the map."""
        if view.scars is not self._scars:
            self._scars, self._goings = view.scars, {}
        name = unit.kind.id
        if name not in self._goings:
            self._goings[name] = self.atlas.going(view.scars, name)
        return self._goings[name]

    def prize(self, view: State, unit: Unit) -> float:
        """What the scenario stakes on a unit, friend or enemy."""
        if unit.side != self.side:
            return self.own.prize(view, unit)
        most = -inf if self._rivals else 0.0
        for rival in self._rivals:
            if (prize := self.aims[rival].prize(view, unit)) > most:
                most = prize
        return most

    def worth(self, view: State, unit: Unit) -> float:
        """Of a unit other than an Ogre; for infantry, of one squad."""
        if view.turn != self._turn or not view.turn:
            self._turn, self._worths = view.turn, dict(self._lasting)
        worth = self._worths.get((unit.id, unit.kind))
        if worth is None:
            own = 0 if unit.side in view.setting.neutral else max(unit.kind.figures.points, _LEAST_WORTH)
            worth = own + self.prize(view, unit)
            if own and unit.kind.weapons and unit.side != self.side and self._is_raider(view):
                worth = max(worth, own * _MENACE + _GUNS * _firepower(unit.kind))
                worth *= _OUTRUN if unit.kind.role == "infantry" else 1
            self._worths[unit.id, unit.kind] = worth
            if view.turn and self._is_steady(unit):
                self._lasting[unit.id, unit.kind] = worth
        return worth

    def _is_steady(self, unit: Unit) -> bool:
        if unit.side != self.side:
            return self.own.steady
        return all(self.aims[rival].steady for rival in self._rivals)

    def _is_raider(self, view: State) -> bool:
        """It has only Ogres, so what matters in an armed enemy is the treads that it would shoot off."""
        if self._raider is None:
            own = [unit.kind for unit in view.units.values() if unit.side == self.side and unit.kind.weapons]
            if not view.turn:
                return False
            scored = view.setting.scenario.victory.standard_points
            self._raider = bool(own) and not scored and all(kind.role == "ogre" for kind in own)
        return self._raider

    def is_foe(self, view: State, unit: Unit) -> bool:
        """A neutral unit is left alone unless the scenario pays for it."""
        return unit.side not in view.setting.neutral or self.prize(view, unit) > 0

    def part_worth(self, view: State, ogre: Unit, part: str) -> float:
        if part == "rack" and not ogre.internal_missiles:
            return 0
        prize = self.prize(view, ogre)
        if prize <= 0 and ogre.side in view.setting.neutral:
            return 0
        worth = _PART_WORTH[part] * (1 + min(prize, 100) / 100)
        if ogre.side != self.side:
            worth *= self.temper.treads if part == TREADS else self.temper.weapons
        # The treads of one that is stuck count only towards destroying it.
        return worth / 4 if part == TREADS and ogre.stuck else worth

    def gain(self, view: State, target: Unit, squads: int, odds: Column) -> float:
        """What an attack on a unit other than an Ogre or a building can expect to win."""
        worth, role = self.worth(view, target), target.kind.role
        if role == "infantry":
            return worth * (odds.x * squads + odds.d)
        if role in ("command_post", "train"):
            return worth * odds.x
        if target.disabled:
            return worth * (odds.x + odds.d)
        return worth * (odds.x + odds.d * _D_WORTH)

    def objectives(self, view: State, side: str) -> list[Unit]:
        """The units on the map that a side is out to destroy above all."""
        return self.aims[side].objectives(view, view.enemies(side))

    def is_ward(self, view: State, unit: Unit) -> bool:
        """It is ours, it cannot fight, and an enemy is out to destroy it."""
        return not unit.kind.weapons and any(
            self.aims[each].is_objective(view, unit) for each in self._rivals
        )

    def wards(self, view: State, hunter: str) -> list[Unit]:
        """The units of any other side that cannot fight, and that this one is out to destroy."""
        aims, found = self.aims[hunter], []
        for unit in view.enemies(hunter):
            if not unit.kind.weapons and aims.is_objective(view, unit):
                found.append(unit)
        return found

    def destination(self, view: State, unit: Unit, start: Place) -> Place | None:
        """Where the scenario draws a unit of any side, if it draws it anywhere."""
        return self.bound_for(unit, start, self.objectives(view, unit.side))

    def bound_for(self, unit: Unit, start: Place, objectives: list[Unit]) -> Place | None:
        if len(objectives) == 1 and objectives[0].at is not None:
            return objectives[0].at
        places = [each.at for each in objectives if each.at is not None]
        if not places:
            aims = self.aims[unit.side]
            zone = aims.zone(unit)
            places = [
                _nearest(area, start)
                for area in ([zone] if zone else [g.area for g in aims.exits(unit)])
                if area.places
            ]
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


@lru_cache(maxsize=4096)
def _nearest(area: Area, start: Place) -> Place:
    return min(sample(area), key=lambda at: DISTANCE[at - start])


def middle(places: list[Place]) -> Place:
    hexes = [hex_of(at) for at in places]
    return place_of(
        Hex.nearest(sum(at.q for at in hexes) / len(hexes), sum(at.r for at in hexes) / len(hexes))
    )


@lru_cache(maxsize=8192)
def toward(start: Place, end: Place, hexes: float) -> Place:
    """The place so many hexes along the straight line, going no farther than its end."""
    if hexes >= (whole := DISTANCE[end - start]):
        return end
    a, b, share = hex_of(start), hex_of(end), hexes / whole
    return place_of(Hex.nearest(a.q + (b.q - a.q) * share, a.r + (b.r - a.r) * share))
