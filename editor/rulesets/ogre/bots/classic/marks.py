"""The defenders as the 1986 design sees them: each has a value, a chance of being hit, and a reach."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from .....engine.places import DISTANCE, Lazy, Place
from ... import fire, routes
from ...kinds import SLOT, TREADS, Column, Weapon, column
from ...state import State
from ...terrain import Footing, Going, footing
from ...unit import Unit
from ..outlook import Outlook

# The manual's figure for the command post is illegible. It must outweigh everything else.
OBJECTIVE = 1000.0
SQUAD = 20.0
TANK = 100.0
# Victory points give the manual's values: 6 for a tank, 12 for a howitzer, and 2 for a squad.
_TANK_POINTS, _SQUAD_POINTS = 6, 2
# What the design counts a first ram as.
RAMMED = 0.75
# Of an enemy Ogre: each point of a weapon's attack strength, and a shot's worth of treads.
_WEAPON_POINT = 25.0
_TREADS = 60.0
_REMEMBERED_REACHES = 4096


def hit_chance(odds: Column | None, disabled: bool) -> float:
    """The manual's table, in which a D result is half a hit, or a whole one on what is already disabled."""
    return 0 if odds is None else odds.x + odds.d * (1 if disabled else 0.5)


def is_howitzer(unit: Unit) -> bool:
    return unit.kind.role == "armor" and not unit.kind.move and unit.armed


@dataclass(slots=True, eq=False)
class Mark:
    """One thing to shoot at: a unit, the infantry that defend as one, or a part of an Ogre."""

    unit: Unit
    at: Place
    value: float
    defense: int
    # Its attack strength next turn, and the hexes that it can then fire on.
    strength: float
    reach: Lazy[Place, bool]
    # A howitzer or an objective: what missiles are kept for.
    prime: bool = False
    part: str | None = None
    squads: int = 0
    disabled: bool = False
    # Its chance of having been hit before the Ogre fires.
    hit: float = 0
    # Its fire reaches under water.
    plunging: bool = False
    # For treads, the chance of a hit; for a building, the share of it that a point of strength destroys.
    frailty: float = 0
    _chances: dict[str, float] = field(default_factory=dict, init=False)
    _struck: Mark | None = field(default=None, init=False)

    def chance(self, weapon: Weapon) -> float:
        """Of a hit by one such weapon."""
        found = self._chances.get(weapon.id)
        if found is None:
            found = self._chances[weapon.id] = self.chance_of(fire.strength(weapon, self.unit))
        return found

    def chance_of(self, attack: float) -> float:
        unit = self.unit
        if unit.hidden:
            return 1 if attack else 0
        if self.part == TREADS:
            return self.frailty if attack >= 1 else 0
        if unit.kind.role == "building":
            return min(1, attack * self.frailty)
        odds = column(attack, self.defense)
        # Rule 7.11: a D result does nothing to these.
        if odds and unit.kind.role in ("ogre", "train", "command_post"):
            return odds.x
        return hit_chance(odds, self.disabled or self.squads == 1)

    def struck(self) -> Mark:
        """As the design imagines it after one more ram, or one more squad run over."""
        if self._struck is None:
            if self.squads > 1:
                left = (self.squads - 1) / self.squads
                self._struck = replace(
                    self,
                    squads=self.squads - 1,
                    value=self.value * left,
                    strength=self.strength * left,
                    defense=round(self.defense * left),
                )
            else:
                self._struck = replace(self, disabled=True, hit=RAMMED if self.may_survive else 1)
        return self._struck

    @property
    def may_survive(self) -> bool:
        """Rule 6.02: a ram may only disable it."""
        unit = self.unit
        sturdy = unit.kind.role in ("armor", "transport") and unit.defense > 0
        return sturdy and not (self.disabled or unit.immobile)


def survey(view: State, outlook: Outlook, ogre: Unit, within: int, threats: bool) -> list[Mark]:
    """The enemies within so many hexes of the Ogre and, with `threats`, those that could fire that far in."""
    marks: list[Mark] = []
    teams: dict[tuple[Place, int], Mark] = {}
    for enemy in view.enemies(ogre.side):
        at = enemy.at
        assert at is not None
        if ogre.at is not None and (beyond := DISTANCE[at - ogre.at] - within) > 0:
            ranges = [weapon.range for weapon in enemy.kind.weapons.values()]
            if not (threats and ranges and beyond <= enemy.kind.move + 1 + max(ranges)):
                continue
        if enemy.berth in ("in", "cargo") or not outlook.is_foe(view, enemy):
            continue
        if enemy.kind.role == "ogre":
            marks += _parts(view, enemy, at)
            continue
        mark = _whole(view, enemy, at, outlook.own.is_objective(view, enemy))
        if mark.squads:
            # Rule 7.121: squads are grouped only as the fire phase begins, and usually in threes.
            key = at, enemy.team if view.phase == "fire" or enemy.berth else -1
            if (team := teams.get(key)) and team.squads + mark.squads <= SLOT:
                team.squads += mark.squads
                team.value += mark.value
                team.defense += mark.defense
                team.strength += mark.strength
                continue
            teams[key] = mark
        marks.append(mark)
    return marks


def _whole(view: State, enemy: Unit, at: Place, objective: bool) -> Mark:
    guns = [weapon for weapon in enemy.kind.weapons.values() if not weapon.antipersonnel]
    points = enemy.kind.figures.points
    mark = Mark(
        enemy,
        at,
        max(SQUAD, TANK * points / _TANK_POINTS),
        0,
        sum([gun.attack * enemy.usable(gun) for gun in guns]) if _is_ready(enemy) else 0,
        _reach_of(view, enemy, at, max([gun.range for gun in guns], default=0)),
        prime=objective or is_howitzer(enemy),
        disabled=bool(enemy.disabled),
        plunging=any(gun.plunging for gun in guns),
    )
    if enemy.kind.role == "infantry":
        mark.squads = enemy.count
        mark.value = SQUAD * enemy.count * max(1, points / _SQUAD_POINTS)
        mark.defense = enemy.defense * enemy.count * view.ground.cover[at].infantry
    elif enemy.kind.role == "building":
        mark.value = TANK if guns else SQUAD
        mark.frailty = fire.building_loss(view, at, 100) / 100 / max(1, enemy.structure)
    else:
        mark.defense = fire.defense(view, enemy)
    if objective:
        mark.value = OBJECTIVE
    return mark


def _parts(view: State, enemy: Unit, at: Place) -> Iterator[Mark]:
    """The 1986 Ogre never met another. Each of its guns and missiles is taken as a defender of its own."""
    for weapon in enemy.kind.weapons.values():
        soft, intact = weapon.antipersonnel, enemy.weapons[weapon.id]
        for number in range(min(intact, 1) if soft else intact):
            fires = not soft and number < enemy.usable(weapon) and _is_ready(enemy)
            yield Mark(
                enemy,
                at,
                min(TANK, _WEAPON_POINT * weapon.attack) if fires else SQUAD,
                fire.defense(view, enemy, weapon.id),
                weapon.attack * fires,
                _reach_of(view, enemy, at, weapon.range),
                part=weapon.id,
                plunging=weapon.plunging,
            )
    if enemy.treads:
        reach = _reach_of(view, enemy, at, 0)
        yield Mark(enemy, at, _TREADS, 0, 0, reach, part=TREADS, frailty=fire.tread_chance(view, at))


def _is_ready(enemy: Unit) -> bool:
    """It will be able to fire in its next turn."""
    down = enemy.disabled == "worn" or (enemy.disabled == "fire" and enemy.turns_down > 0)
    return enemy.armed and not (down or enemy.dormant)


def _reach_of(view: State, enemy: Unit, at: Place, weapon_range: int) -> Lazy[Place, bool]:
    going = None if enemy.immobile or enemy.kind.role == "train" else view.goings.get(enemy.type)
    return _reach(going, footing(at, enemy.wet), enemy.speed, weapon_range)


@lru_cache(_REMEMBERED_REACHES)
def _reach(going: Going | None, start: Footing, speed: int, weapon_range: int) -> Lazy[Place, bool]:
    stands = [start // 2]
    if going:
        stands += routes.spread(
            going, routes.Route(0, 0, False, (), start), speed, frozenset(), frozenset()
        ).best
    farthest = weapon_range + (speed + 1 if going else 0)
    return Lazy(
        lambda at: (
            DISTANCE[at - stands[0]] <= farthest
            and any(DISTANCE[at - each] <= weapon_range for each in stands)
        )
    )
