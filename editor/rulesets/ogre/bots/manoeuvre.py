"""How the standard bot moves: a hex is worth its shots, less its dangers and its distance from the goal."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from ....engine.places import DISTANCE, Lazy, Place
from .. import fire, movement, overrun, ramming
from ..actions import Action, Approach, Leave, Move, Overrun, Ram
from ..kinds import SLOT, TREADS, Weapon, column
from ..routes import Route
from ..state import State, Unit
from ..terrain import footing
from .atlas import UNREACHABLE
from .missions import Mission, Planner
from .outlook import Outlook, toward

# Victory points for each movement point nearer the goal, for a unit worth 6 and for an Ogre.
_PULL = 0.35
_URGENT_PULL = 1.0
_OGRE_PULL = 1.5
_OGRE_URGENT_PULL = 3.0
# The share of the fire that could reach a hex which is expected to fall on the unit there.
_CAUTION = 0.05
_WITHDRAWING_CAUTION = 1.0
_OGRE_CAUTION = 0.5
# The chance that an enemy with somewhere to go turns aside to fight.
_DETOUR = 0.3
# The attack strength that a ram is feared as.
_RAM_FEAR = 4
# The share of its worth that a withdrawing hovercraft expects to lose where an Ogre could ram it.
_RAM_RISK = 0.25
# Each further weapon on the same target is worth this much of the one before.
_OVERKILL = 0.5
# The odds against a unit at which it feels half of all the fear that it can.
_EVEN_FEAR = 2.0
_WHIM = 0.05
# What an Ogre expects to lose in an overrun for each point of the strength of vehicles, and of infantry.
_OVERRUN_TOLL = (0.5, 1.0)
# Rule 11.042: two shots, each of double effect.
_OVERRUN_BOMBARDMENT = 4
# The share of its worth that a unit expects to lose to each known mine that it drives over.
_MINE_RISK = 0.3


class Driver:
    """Good for one movement phase. `nerve`, from 0 to 1, is how far it disregards danger."""

    def __init__(self, view: State, outlook: Outlook, random: Random, nerve: float, restless: bool) -> None:
        self._outlook = outlook
        self._random = random
        self._fear = 1 - nerve
        self._planner = Planner(view, outlook, restless)
        # A unit has come nearer to where the scenario sends it.
        self.progressed = False
        self._threats: list[tuple[Place, list[float]]] = []
        self._ogres: list[tuple[Place, int]] = []
        for enemy in view.enemies(view.side):
            if enemy.kind.weapons and enemy.at is not None and not enemy.dormant:
                self._foresee(view, enemy, enemy.at)
                if enemy.kind.role == "ogre" and not enemy.immobile:
                    self._ogres.append((enemy.at, enemy.speed))
        self._danger: Lazy[Place, float] = Lazy(self._fire_on)

    def order(self, view: State, unit: Unit) -> Action | None:
        """The unit's best action; None to stay where it is."""
        mission = self._planner.mission(view, unit)
        for way in movement.ways_out(view, unit) if mission.exits else ():
            if way.exit in mission.exits:
                return Leave(unit.id, way.route.path, way.exit)
        value = self._appraiser(view, unit, mission)
        best: Action | None = None
        staying = unit.at is not None and view.passing is None
        most = value(movement.standing(unit)) if staying else -1e9
        tramples, whim = movement.can_reduce(unit) and not view.setting.overruns, self._random.random
        for route in movement.moves(view, unit).values():
            score = value(route) + _WHIM * whim() - _WHIM / 2
            for at in route.path if tramples else ():
                if victim := movement.underfoot(view, unit, at, False):
                    score += self._outlook.worth(view, victim)
            if score > most:
                best, most = Move(unit.id, route.path), score
        rams = unit.kind.role == "ogre" or any(
            each.immobile or each.kind.role == "ogre" for each in self._near(view, unit)
        )
        for charge in ramming.charges(view, unit) if rams else ():
            score = self._charge(view, unit, charge, mission, value)
            if score > most:
                best, most = Ram(unit.id, charge.route.path, charge.target.id), score
        for at, route in overrun.approaches(view, unit).items() if view.setting.overruns else ():
            gain = self._storm(view, unit, at)
            if gain > 0 and (score := gain + value(route)) > most:
                best, most = Overrun((Approach(unit.id, route.path),)), score
        if isinstance(best, Move) and mission.urgent and mission.field:
            here = UNREACHABLE if unit.at is None else mission.field.cost(footing(unit.at, unit.wet))
            there = movement.moves(view, unit)[best.path[-1]].footing
            self.progressed |= isinstance(there, int) and mission.field.cost(there) < here
        return best

    def _storm(self, view: State, unit: Unit, at: Place) -> float:
        """What overrunning a hex alone should win. Only an Ogre faces the fire of armed defenders."""
        outlook, gain = self._outlook, 0.0
        for enemy in (each for each in view.stack(at) if each.side != unit.side):
            if enemy.kind.role in ("ogre", "unknown") or (enemy.armed and unit.kind.role != "ogre"):
                return 0
            guns = unit.kind.weapons.values()
            power = sum(fire.strength(gun, enemy) * unit.usable(gun) for gun in guns if not gun.missile)
            if enemy.kind.role == "building":
                loss = fire.building_loss(view, at, _OVERRUN_BOMBARDMENT * power)
                gain += outlook.worth(view, enemy) * min(1, loss / max(enemy.structure, 1))
            elif power >= max(fire.defense(view, enemy) / enemy.count, 1):
                gain += outlook.worth(view, enemy) * enemy.count
            if enemy.armed:
                gain -= self._fear * enemy.measure("attack") * _OVERRUN_TOLL[enemy.kind.role == "infantry"]
        return gain

    def _near(self, view: State, unit: Unit, extra: int = 0) -> list[Unit]:
        at, reach = unit.at, movement.allowance(view, unit) + 1 + extra
        enemies = view.enemies(unit.side)
        return [
            each
            for each in enemies
            if at is None or (each.at is not None and DISTANCE[each.at - at] <= reach)
        ]

    def _foresee(self, view: State, enemy: Unit, at: Place) -> None:
        speed = 0 if enemy.immobile else enemy.speed
        goal = self._outlook.destination(view, enemy, at) if speed else None
        if goal is None:
            self._threats.append((at, _threat(enemy, speed, 1)))
        else:
            self._threats.append((at, _threat(enemy, speed, _DETOUR)))
            self._threats.append((toward(at, goal, speed - 1), _threat(enemy, 1, 1 - _DETOUR)))

    def _fire_on(self, at: Place) -> float:
        total = 0.0
        for origin, by_distance in self._threats:
            if (distance := DISTANCE[at - origin]) < len(by_distance):
                total += by_distance[distance]
        return total

    def _pull(self, unit: Unit, mission: Mission) -> float:
        if unit.kind.role == "ogre":
            return _OGRE_URGENT_PULL if mission.urgent else _OGRE_PULL
        return (_URGENT_PULL if mission.urgent else _PULL) * max(unit.kind.figures.points * unit.count, 3) / 6

    def _appraiser(self, view: State, unit: Unit, mission: Mission) -> Callable[[Route], float]:
        outlook, cover, danger = self._outlook, view.ground.cover, self._danger
        field, pull, role = mission.field, self._pull(unit, mission), unit.kind.role
        batteries = self._batteries(view, unit) if view.phase == "move" else []
        silent_wet = unit.kind.water in ("swims", "submerges")
        tread = outlook.part_worth(view, unit, TREADS) if role == "ogre" else 0
        stake = tread * unit.treads if role == "ogre" else outlook.worth(view, unit) * unit.count
        # A hovercraft's first move ends where it fires, not where it will be shot at.
        flits = view.phase == "move" and unit.kind.second_move > 0
        caution = _CAUTION
        rammers: list[tuple[Place, int]] = []
        if view.phase == "second_move" and not mission.exits:
            caution, pull, rammers = _WITHDRAWING_CAUTION, pull / 2, self._ogres
        fear = self._fear * (_OGRE_CAUTION * tread / 3 if role == "ogre" else caution * stake)
        mines = [mine.at for mine in view.mines()] if view.setting.secrets else []
        armor = max(unit.defense * unit.count, 0.5)

        def value(route: Route) -> float:
            where = route.footing
            assert not isinstance(where, str)
            at, hidden = where // 2, silent_wet and where % 2
            score = -pull * field.cost(where) if field else 0.0
            if route.rolls:
                score -= (route.risk + route.attacks / 2) * stake / 2
            for count, reach, marks in () if hidden else batteries:
                gains = [gain for there, gain in marks if DISTANCE[there - at] <= reach]
                if gains:
                    score += max(gains) if count == 1 else _volley(gains, count)
            for mine in mines:
                score -= _MINE_RISK * min(stake, 12) * (mine in route.path)
            for there, speed in rammers:
                score -= _RAM_RISK * stake * (DISTANCE[there - at] <= speed)
            if incoming := danger[at]:
                if role == "ogre":
                    score -= 0 if hidden else fear * incoming
                else:
                    odds = incoming / (
                        armor * (cover[at].infantry if role == "infantry" else cover[at].others)
                    )
                    score -= fear * odds / (odds + _EVEN_FEAR) * (0.2 if flits and not route.stopped else 1)
            return score

        return value

    def _batteries(self, view: State, unit: Unit) -> list[tuple[int, int, list[tuple[Place, float]]]]:
        """For each kind of weapon: its separate attacks, its range, and what one could win at each enemy."""
        found = []
        for weapon in unit.kind.weapons.values():
            count = unit.usable(weapon)
            apart = unit.kind.role == "ogre" and not weapon.antipersonnel
            marks = [
                (enemy.at, gain)
                for enemy in (self._near(view, unit, weapon.range) if count else ())
                if enemy.at is not None and (gain := self._shot(view, weapon, 1 if apart else count, enemy))
            ]
            if marks:
                found.append((count if apart else 1, weapon.range, marks))
        return found

    def _shot(self, view: State, weapon: Weapon, count: int, enemy: Unit) -> float:
        outlook, role, at = self._outlook, enemy.kind.role, enemy.at
        strength = fire.strength(weapon, enemy) * count
        if not strength or at is None:
            return 0
        if role == "ogre":
            return strength / 3 * outlook.part_worth(view, enemy, TREADS) * 1.3
        if role == "building":
            return outlook.worth(view, enemy) * min(
                1, fire.building_loss(view, at, strength) / max(enemy.structure, 1)
            )
        if weapon.missile and not outlook.own.is_objective(view, enemy) and enemy.kind.move:
            return 0
        if role == "infantry":
            squads = min(SLOT, sum(each.count for each in view.stack(at) if each.kind.role == role))
            against = squads * view.ground.cover[at].infantry
        else:
            squads, against = 1, fire.defense(view, enemy)
        odds = column(strength, against)
        # Too weak alone, it can still add to another's attack.
        return (
            outlook.gain(view, enemy, squads, odds)
            if odds
            else outlook.worth(view, enemy) * strength / against / 3
        )

    def _charge(
        self,
        view: State,
        unit: Unit,
        charge: ramming.Charge,
        mission: Mission,
        value: Callable[[Route], float],
    ) -> float:
        outlook, (target, route, blow) = self._outlook, charge
        loss = blow.loss + 3.5 * blow.dice
        if target.kind.role == "ogre":
            gain = min(loss, target.treads) * outlook.part_worth(view, target, TREADS)
        elif target.kind.role == "building":
            gain = outlook.worth(view, target) * min(1, loss / max(target.structure, 1))
        else:
            gain = outlook.worth(view, target) * (0.6 if blow.strength else (1 + blow.kill_chance) / 2)
            gain *= 2 if target.kind.role == "infantry" else 1
        if blow.fatal:
            # Against what it could have done by staying alive where it is.
            here = value(movement.standing(unit)) if unit.at is not None else -1e6
            return here + gain - 3 * outlook.worth(view, unit)
        if unit.kind.role == "ogre":
            gain -= self._fear * blow.own_treads * outlook.part_worth(view, unit, TREADS)
        else:
            gain -= outlook.worth(view, unit) * blow.own_treads / unit.treads
        if blow.bounces:
            before = route.path[-2] * 2 + unit.wet if len(route.path) > 1 else movement.standing(unit).footing
            return gain + value(route._replace(footing=before))
        # What is left of its move will take it on towards its goal.
        return (
            gain
            + value(route)
            + self._pull(unit, mission) * max(0, movement.allowance(view, unit) - route.spent)
        )


def _threat(enemy: Unit, speed: int, chance: float) -> list[float]:
    """The attack strength that an enemy can bring to bear next turn, by distance."""
    if enemy.disabled == "worn" or (enemy.disabled == "fire" and enemy.turns_down):
        return []
    reaches = [
        (speed + weapon.range, weapon.attack * min(enemy.usable(weapon), 1 if weapon.missile else 6))
        for weapon in enemy.kind.weapons.values()
    ]
    if enemy.kind.role == "ogre":
        reaches.append((speed, _RAM_FEAR))
    farthest = max(reach for reach, _ in reaches)
    return [
        chance * sum(attack for reach, attack in reaches if reach >= distance)
        for distance in range(farthest + 1)
    ]


def _volley(gains: list[float], count: int) -> float:
    """What so many weapons can expect from these targets."""
    if len(gains) < count:
        gains = gains + [gain * _OVERKILL for gain in gains]
    return sum(sorted(gains, reverse=True)[:count])
