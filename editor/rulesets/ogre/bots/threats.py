"""The enemy in one movement phase: the fire that can reach each hex, and the shots that each offers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter

from ....engine.places import DISTANCE, Place
from .. import fire
from ..kinds import SLOT, TREADS, Kind, Weapon, column
from ..state import State
from ..unit import Unit
from .heat import Shape, within
from .outlook import Outlook, toward
from .pursuit import Errands

# A heat map counts attack strength in these parts.
GRAIN = 16
# The chance that an enemy with somewhere to go turns aside to fight.
_DETOUR = 0.3
# The attack strength that a ram or an Ogre's overrun is feared as.
_RAM_FEAR = 4
# How far each further friend that an enemy could shoot at draws its fire away.
_SHARING = 0.9
# Each further weapon on the same target is worth this much of the one before.
_OVERKILL = 0.35
# Fire at an Ogre is worth this much more than the treads that it would take, since it may take guns.
_CHOICE = 1.6
_NO_SHOTS: Mapping[Place, float] = {}
# The centre, shape and weight of a weapon's fire, and whether it harms only infantry, or only the rest.
_Menace = tuple[Place, Shape, int, bool | None]


@lru_cache(maxsize=256)
def longest_range(kind: Kind) -> int:
    return max([each.range for each in kind.weapons.values()], default=0)


class Threats:
    def __init__(self, view: State, outlook: Outlook) -> None:
        self._outlook = outlook
        self.errands = Errands(outlook)
        self.enemies: list[tuple[Place, Unit]] = []
        # Those that can run a hovercraft down, with their speeds.
        self.ogres: list[tuple[Place, int]] = []
        for enemy in view.enemies(view.side):
            if enemy.at is not None:
                self.enemies.append((enemy.at, enemy))
                if enemy.kind.role == "ogre" and not enemy.immobile:
                    self.ogres.append((enemy.at, enemy.speed))
        self.places = frozenset(map(itemgetter(0), self.enemies))
        self._fire: dict[bool, Sequence[int]] = {}
        self._menaces: list[_Menace] | None = None
        self._shots: dict[tuple[Kind, int], dict[Place, float]] = {}

    def fire(self, view: State, on_foot: bool) -> Sequence[int]:
        """A heat map of the attack strength that should fall on one unit, its friends taking their share."""
        heat = self._fire.get(on_foot)
        if heat is None:
            if self._menaces is None:
                self._menaces = self._foresee(view)
            spared = not on_foot
            shapes = [(at, shape, weight) for at, shape, weight, whom in self._menaces if whom is not spared]
            heat = self._fire[on_foot] = self._outlook.grid.heat(shapes)
        return heat

    def _foresee(self, view: State) -> list[_Menace]:
        friends = [
            (u.at, u.kind.move + longest_range(u.kind))
            for u in view.fielded[view.side]
            if u.at is not None and u.kind.weapons and u.kind.move
        ]
        discs, menace = self._outlook.grid.discs, self._outlook.reaches.menace
        found: list[_Menace] = []
        for at, enemy in self.enemies:
            kind = enemy.kind
            down = enemy.disabled == "worn" or (enemy.disabled == "fire" and enemy.turns_down)
            if down or enemy.dormant or not kind.weapons or enemy.side in view.setting.neutral:
                continue
            share: float = GRAIN
            if len(friends) > 1:
                near = len([0 for there, reach in friends if DISTANCE[there - at] <= reach])
                share /= 1 + _SHARING * max(near - 1, 0)
            speed = 0 if enemy.stuck else enemy.speed
            arms: list[tuple[int, float, bool | None]] = []
            for each in kind.weapons.values():
                if count := enemy.usable(each):
                    hits: float = each.attack * (1 if each.missile else count)
                    arms.append((each.range, hits, each.antipersonnel or None))
            if speed and kind.role == "ogre":
                arms.append((0, _RAM_FEAR, False))
                track = self.errands.track(view, enemy) if speed > 1 else ()
                if track and view.ground.terrain[ahead := toward(at, track[0], speed - 1)] is not None:
                    weight, share = share * (1 - _DETOUR), share * _DETOUR
                    found += [(ahead, discs[1 + far], round(hits * weight), whom) for far, hits, whom in arms]
            going = view.setting.goings.get(kind.id) if speed and kind.role != "train" else None
            for far, hits, whom in arms:
                if going is None:
                    shape = discs[speed + far]
                else:
                    shape = menace(going, at * 2 + enemy.wet, speed, kind.role == "infantry", far)
                found.append((at, shape, round(hits * share), whom))
        return found

    def shots(self, view: State, unit: Unit, places: Sequence[Place]) -> Mapping[Place, float]:
        """What the unit's fire could win from each of these hexes, if anything."""
        kind, start = unit.kind, unit.at
        if (shots := self._shots.get((kind, unit.count))) is not None:
            return shots
        if start is not None:
            reach = kind.move + 1 + longest_range(kind)
            for at in self.places:
                if DISTANCE[at - start] <= reach:
                    break
            else:
                return _NO_SHOTS
        if len(kind.weapons) != 1:
            return self._volleys(view, unit, places) if kind.weapons else _NO_SHOTS
        (weapon,) = kind.weapons.values()
        marks = self._marks(view, weapon, unit.usable(weapon), self._within_reach(view, kind, weapon))
        shots = self._shots[kind, unit.count] = {}
        for gain, at, _ in sorted(marks):
            shots |= dict.fromkeys(within(at, weapon.range), gain)
        return shots

    def _within_reach(self, view: State, kind: Kind, weapon: Weapon) -> list[tuple[Place, Unit]]:
        """The enemies that any unit of a kind could fire on in this turn."""
        if len(self.enemies) == 1:
            return self.enemies
        own = [
            u.at
            for u in view.units.values()
            if u.kind is kind and u.side == view.side and u.fate_turn is None
        ]
        reach = kind.move + 1 + weapon.range
        if None in own:
            return self.enemies
        near = {
            at for there in own if there is not None for at in self.places if DISTANCE[at - there] <= reach
        }
        return [each for each in self.enemies if each[0] in near]

    def _volleys(self, view: State, unit: Unit, places: Sequence[Place]) -> Mapping[Place, float]:
        """An Ogre's weapons take a target each, the best first."""
        start, stride = unit.at, unit.speed + 1
        totals: dict[Place, float] = {}
        ranges = [(0 if start is None else DISTANCE[each[0] - start] - stride, each) for each in self.enemies]
        for weapon in unit.kind.weapons.values():
            if not (count := unit.usable(weapon)):
                continue
            near = [each for beyond, each in ranges if beyond <= weapon.range]
            if not near:
                continue
            bundle = min(count, SLOT) if weapon.antipersonnel else 1
            marks, turns = self._marks(view, weapon, bundle, near), count // bundle
            if turns > 1:
                marks += [(gain * (1 if hard else _OVERKILL), at, hard) for gain, at, hard in marks]
            # The hexes from which it has yet to find a target for every shot.
            idle = set(places)
            used: dict[Place, int] = {}
            for gain, at, hard in sorted(marks, reverse=True):
                if not idle:
                    break
                bearing = idle & within(at, weapon.range)
                if turns == 1:
                    idle -= bearing
                    for there in bearing:
                        totals[there] = totals.get(there, 0) + gain
                    continue
                for there in bearing:
                    spent = used.get(there, 0)
                    share = turns - spent if hard else 1
                    used[there] = spent + share
                    totals[there] = totals.get(there, 0) + gain * share
                    if spent + share == turns:
                        idle.remove(there)
        return totals

    def _marks(
        self, view: State, weapon: Weapon, count: int, enemies: list[tuple[Place, Unit]]
    ) -> list[tuple[float, Place, bool]]:
        """What so many of a weapon could win at each enemy, and whether more would win as much again."""
        keen, marks = self._outlook.temper.aggression, []
        for at, enemy in enemies:
            if gain := self._shot(view, weapon, count, enemy, at):
                marks.append(
                    (gain * keen, at, enemy.kind.role == "ogre" or enemy.structure > weapon.attack * 4)
                )
        return marks

    def _shot(self, view: State, weapon: Weapon, count: int, enemy: Unit, at: Place) -> float:
        outlook, role = self._outlook, enemy.kind.role
        if (
            weapon.missile
            and enemy.kind.move
            and role != "ogre"
            and not outlook.own.is_objective(view, enemy)
        ):
            return 0
        strength = fire.strength(weapon, enemy) * count
        if not strength or enemy.berth in ("in", "cargo"):
            return 0
        if role == "ogre":
            return strength / 3 * outlook.part_worth(view, enemy, TREADS) * _CHOICE
        if role == "building":
            loss = fire.building_loss(view, at, strength)
            return outlook.worth(view, enemy) * min(1, loss / max(enemy.structure, 1))
        if role == "infantry":
            squads = 0
            for each in view.stack(at):
                squads += each.count if each.kind.role == role else 0
            squads = min(SLOT, squads)
            against = squads * enemy.defense * view.ground.cover[at].infantry
        else:
            squads, against = 1, fire.defense(view, enemy)
        if odds := column(strength, against):
            return outlook.gain(view, enemy, squads, odds)
        # Too weak alone, it can still add to another's attack.
        return outlook.worth(view, enemy) * squads * strength / against / 3
