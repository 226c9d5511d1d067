"""How the standard bot fires: the attack that wins most for its strength first, then another look."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .. import fire, squads
from ..actions import Attack, Shot
from ..kinds import COLUMNS, TREADS, Weapon, column
from ..state import State, Unit
from .outlook import Outlook

# What a missile must be expected to win before it is spent: the last one is kept for the objective.
_MISSILE_PRICE = 2.0
_LAST_MISSILE_PRICE = 12.0
# What it is worth to learn what a hidden unit is.
_DISCOVERY = 1.0


class Gun(NamedTuple):
    """One weapon or squad that can still fire at a target."""

    strength: float
    unit: Unit
    weapon: Weapon


class Gunner:
    """Good for one fire phase."""

    def __init__(self, view: State, outlook: Outlook) -> None:
        self.outlook = outlook
        self._survey(view)

    def _survey(self, view: State) -> None:
        self._bearing: dict[int, list[Gun]] = {}
        choices = {}
        for unit in view.fielded[view.side]:
            for weapon, _ in fire.ready(view, unit):
                targets = [
                    each for each in fire.targets(view, unit, weapon) if self.outlook.is_foe(view, each)
                ]
                choices[unit.id, weapon.id] = len(targets)
                for target in targets:
                    gun = Gun(fire.strength(weapon, target), unit, weapon)
                    self._bearing.setdefault(target.id, []).append(gun)
        for guns in self._bearing.values():
            # Missiles last; otherwise first the guns with least else to do.
            guns.sort(
                key=lambda gun: (bool(gun.weapon.missile), choices[gun.unit.id, gun.weapon.id], -gun.strength)
            )

    def next_attack(self, view: State) -> Attack | None:
        # A shot may have shown up a hidden unit, changed the map, or thrown riders off their vehicle.
        if view.setting.secrets or view.setting.stacking > 1 or view.scars.hexes:
            self._survey(view)
        targets = [view.units[each] for each in self._bearing if view.units[each].at is not None]
        if sweep := self._sweep(view, targets):
            return sweep
        best: tuple[float, list[Gun], Unit, str | None] | None = None
        for target in targets:
            guns = [
                gun
                for gun in self._bearing[target.id]
                if not (gun.weapon.antipersonnel or gun.unit.disabled or gun.unit.at is None)
                for _ in range(gun.unit.unfired(gun.weapon))
            ]
            for gain, volley, part in self._volleys(view, target, guns) if guns else ():
                gain -= sum(self._missile_price(view, gun, target) for gun in volley if gun.weapon.missile)
                rate = gain / sum(gun.weapon.attack for gun in volley)
                if rate > (best[0] if best else 0):
                    best = rate, volley, target, part
        return Attack(_shots(best[1]), best[2].id, best[3]) if best else None

    def _volleys(
        self, view: State, target: Unit, guns: list[Gun]
    ) -> Iterator[tuple[float, list[Gun], str | None]]:
        """Each attack worth weighing, with what it can expect to win."""
        outlook, at = self.outlook, target.at
        assert at is not None
        if target.kind.role == "unknown":
            yield _DISCOVERY, [min(guns, key=lambda gun: gun.weapon.attack)], None
            return
        if target.kind.role == "building":
            volley = _whole_unit(guns) if guns[0].unit.kind.role != "ogre" else guns[:1]
            loss = fire.building_loss(view, at, sum(gun.strength for gun in volley))
            yield outlook.worth(view, target) * min(1, loss / max(target.structure, 1)), volley, None
            return
        if target.kind.role != "ogre":
            size = sum(each.count for each in squads.team(view, target))
            against = fire.defense(view, target)
            for volley, total in _teams(guns, against):
                if odds := column(total, against):
                    yield outlook.gain(view, target, size, odds), volley, None
            return
        for part in fire.parts(target):
            worth = outlook.part_worth(view, target, part)
            if part == TREADS:
                # The gun least suited to anything else goes for the treads.
                volley = _whole_unit(guns) if guns[0].unit.kind.role != "ogre" else guns[:1]
                loss = min(target.treads, int(sum(gun.strength for gun in volley)))
                yield worth * loss * fire.tread_chance(view, at), volley, part
                continue
            against = fire.defense(view, target, part)
            for volley, total in _teams(guns, against):
                if odds := column(total, against):
                    yield worth * odds.x, volley, part

    def _sweep(self, view: State, targets: list[Unit]) -> Attack | None:
        """Antipersonnel weapons get one attack on each target, so they are shared out first."""
        open_to: dict[int, list[tuple[Unit, Gun]]] = {}
        for target in targets:
            for gun in self._bearing[target.id]:
                unit = gun.unit
                able = (
                    gun.weapon.antipersonnel
                    and target.kind.role != "unknown"
                    and unit.at is not None
                    and not unit.disabled
                )
                if able and unit.unfired(gun.weapon) and target.team not in unit.swept:
                    open_to.setdefault(unit.id, []).append((target, gun))
        for aims in open_to.values():
            gun = aims[0][1]
            left = gun.unit.unfired(gun.weapon)
            teams = {target.team: target for target, _ in aims}.values()
            needs = [(fire.defense(view, each), each) for each in teams]
            needs = [(against, each) for against, each in needs if column(left * gun.strength, against)]
            if needs:
                against, target = max(
                    needs, key=lambda need: self.outlook.worth(view, need[1]) / (need[0] + 1)
                )
                share = left * against / max(1, sum(need for need, _ in needs))
                # No more than the best column that its share reaches, or that it can reach at all, needs.
                odds = column(max(share, min(left, against)) * gun.strength, against) or COLUMNS[-1]
                count = max(1, min(left, -int(-odds.ratio * against // gun.strength)))
                return Attack((Shot(gun.unit.id, gun.weapon.id, count),), target.id)
        return None

    def _missile_price(self, view: State, gun: Gun, target: Unit) -> float:
        if self.outlook.own.is_objective(view, target) or not gun.unit.speed:
            return 0
        last = gun.unit.weapons.get("missile", 0) + gun.unit.internal_missiles == 1
        saved = last and self.outlook.objectives(view, view.side)
        return _LAST_MISSILE_PRICE if saved else _MISSILE_PRICE * (target.kind.role != "ogre")


def _teams(guns: list[Gun], against: int) -> Iterator[tuple[list[Gun], float]]:
    """One gun of each strength alone, and then, for each column, guns that reach it with little to spare."""
    for gun in {(gun.strength, gun.weapon.missile): gun for gun in reversed(guns)}.values():
        yield [gun], gun.strength
    for odds in COLUMNS[:3] if len(guns) > 1 else ():
        need, volley, spare = odds.ratio * against, [], []
        for gun in guns:
            if gun.strength <= need:
                volley.append(gun)
                need -= gun.strength
            else:
                spare.append(gun)
        if need > 0 and spare:
            volley.append(min(spare, key=lambda gun: gun.strength))
        if len(volley) > 1:
            yield volley, sum(gun.strength for gun in volley)


def _whole_unit(guns: list[Gun]) -> list[Gun]:
    return [gun for gun in guns if gun.unit is guns[0].unit]


def _shots(volley: list[Gun]) -> tuple[Shot, ...]:
    counts: dict[tuple[int, str], int] = {}
    for gun in volley:
        counts[gun.unit.id, gun.weapon.id] = counts.get((gun.unit.id, gun.weapon.id), 0) + 1
    return tuple(Shot(unit, weapon, count) for (unit, weapon), count in counts.items())
