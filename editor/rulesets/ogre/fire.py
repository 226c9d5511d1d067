"""Section 7 and rule 11.041: what can fire at what, and at which odds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from ...engine.game import IllegalAction
from ...engine.places import DISTANCE, Place
from ...model.ogre.catalogue import Cover
from . import lasers
from .actions import Attack, Shot
from .agenda import FireRound
from .kinds import COLUMNS, CONSTANTS, SOFT, TREADS, Column, Weapon, column
from .squads import team, team_size
from .state import State
from .unit import Unit

# `destroyed` is of the weapon when one is the target; `damaged` is a loss of treads or structure points.
Outcome = Literal["destroyed", "disabled", "reduced", "damaged", "revealed", "no_effect"]
# So many of one unit's weapons of one kind.
Firer = tuple[Unit, Weapon, int]
EVEN = next(each for each in COLUMNS if each.ratio == 1)
_IN_THE_OPEN = Cover()


class Forecast(NamedTuple):
    """An attack that is legal and not yet rolled."""

    strength: float
    # None against treads or a building.
    defense: int | None
    # None against a building, which is always hit, or against a hidden unit.
    column: Column | None
    # Each outcome that can happen, with its chance.
    chances: tuple[tuple[Outcome, float], ...]
    # The treads or structure points that a hit takes.
    loss: int = 0


def why_silent(state: State, unit: Unit) -> tuple[str, str] | None:
    """The reason and rule that keep a unit from firing anything now."""
    if state.agenda and (melee := state.melee):
        if unit.side != state.side or unit.id not in melee.fighters or unit.at is None:
            return "Only the units in an overrun fire in it, each side in its own round", "8.04"
        if melee.first and unit.id in melee.rammed:
            return f"{unit.name} has ended its round by ramming", "8.052"
        return None if unit.submerged else why_unfit(unit)
    if state.phase != "fire" or unit.side != state.side or state.agenda:
        return "Units fire in their own side's fire phase", "7.01"
    if state.player is not None and unit.player != state.player:
        return f"{unit.name} belongs to {unit.player}", "4.03"
    if unit.at is None:
        return f"{unit.name} is not on the map", "7.02"
    if unit.disabled:
        return f"{unit.name} is disabled", "7.11"
    if unit.distracted:
        return f"{unit.name} fired during the enemy's turn", "12.06"
    return why_unfit(unit)


def why_unfit(unit: Unit) -> tuple[str, str] | None:
    """What keeps a unit from firing in any phase."""
    if unit.dormant:
        return f"{unit.name} has not been alerted", "scenario"
    if unit.wet and unit.kind.water in ("swims", "submerges"):
        return f"{unit.name} cannot fire from the water", "7.144"
    if unit.berth == "in":
        return f"{unit.name} cannot fire until it dismounts", "5.111"
    if unit.berth and unit.kind.role != "infantry":
        return "Only infantry fire from a train", "9.07"
    if unit.structure and unit.kind.weapons and not unit.armed:
        return f"{unit.name} is too damaged to fire", "12.07"
    return None


def fighters(state: State, melee: FireRound) -> list[Unit]:
    """Those still in an overrun."""
    return [unit for unit in state.stack(melee.at) if unit.id in melee.fighters]


def ready(state: State, unit: Unit) -> list[tuple[Weapon, int]]:
    """Each kind of weapon that the unit can still fire in this phase or round, and how many of it."""
    if why_silent(state, unit):
        return []
    weapons = unit.kind.arms if state.agenda else unit.kind.weapons
    return [(weapon, count) for weapon in weapons.values() if (count := unit.unfired(weapon))]


def targets(state: State, unit: Unit, weapon: Weapon) -> list[Unit]:
    """The enemies at which a weapon may fire. It may need help to reach odds of 1-2."""
    at, reach = unit.at, weapon.range
    if at is None:
        return []
    return [
        enemy
        for side, force in state.fielded.items()
        if side != unit.side
        for enemy in force
        if enemy.at is not None
        and DISTANCE[enemy.at - at] <= reach
        and _aim_refusal(state, unit, weapon, 1, enemy) is None
    ]


def bears(state: State, unit: Unit, weapon: Weapon, enemy: Unit) -> bool:
    """The enemy is among the weapon's `targets`."""
    if unit.at is None or enemy.at is None or DISTANCE[enemy.at - unit.at] > weapon.range:
        return False
    return _aim_refusal(state, unit, weapon, 1, enemy) is None


def salvos(state: State) -> Iterator[Attack]:
    """In a fire round, each legal attack that uses all that can bear on its target; on treads, each one."""
    melee = state.melee
    units = fighters(state, melee) if melee else []
    guns = [(unit, weapon, count) for unit in units for weapon, count in ready(state, unit)]
    for target in (each for each in units if guns and each.side != state.side):
        shots = [
            Shot(unit.id, weapon.id, min(count, _strikes_left(state, unit, weapon, target)))
            for unit, weapon, count in guns
            if _aim_refusal(state, unit, weapon, 1, target) is None
        ]
        aims: Sequence[str | None] = parts(target) if target.kind.role == "ogre" else [None]
        for part in aims if shots else ():
            options = [Attack(tuple(shots), target.id, part)]
            if part == TREADS:
                alone = (
                    Shot(s.unit, s.weapon) if state.units[s.unit].kind.role == "ogre" else s for s in shots
                )
                options = [Attack((shot,), target.id, part) for shot in alone]
            yield from (attack for attack in options if is_legal(state, attack))


def combination(state: State, unit: Unit) -> list[Unit]:
    """Rule 5.112: what one roll at this unit hits: it alone, or a vehicle and its riders (as one)."""
    carrier = unit if unit.carrier is None else state.units[unit.carrier]
    if not carrier.riders or carrier.kind.role == "train":
        return [unit]
    return [*{rider.team: rider for rider in reversed(state.aboard(carrier))}.values(), carrier]


def parts(ogre: Unit) -> list[str]:
    """Rule 7.13: what is left to aim at."""
    return [weapon for weapon, left in ogre.weapons.items() if left] + [TREADS] * bool(ogre.treads)


def strength(weapon: Weapon, target: Unit) -> float:
    """What one weapon adds to an attack on this target; 0 if it cannot harm it."""
    if target.hidden:
        return weapon.attack
    if target.wet and target.submerged:
        return weapon.attack / 2 if weapon.plunging else 0
    if weapon.antipersonnel:
        role = target.kind.role
        unarmored = not (target.defense or role in ("ogre", "building"))
        return weapon.attack if role == "infantry" or unarmored or SOFT in target.tags else 0
    return weapon.attack


def power(state: State, unit: Unit, weapon: Weapon, target: Unit) -> float:
    """Its `strength`, as rules 8.02 and 8.07 change it in an overrun."""
    plain = strength(weapon, target)
    if not state.agenda or state.melee is None:
        return plain
    if unit.submerged != target.submerged:
        return 0
    # Rule 11.042: against a building it is the damage that doubles, whoever fires.
    quick = weapon.antipersonnel or unit.kind.role in ("infantry", "ogre", "building")
    if quick and target.kind.role != "building":
        plain *= CONSTANTS.overrun_multiple
    return plain / 2 if unit.disabled else plain


def total(state: State, firers: Sequence[Firer], target: Unit) -> float:
    force: float = 0
    for unit, weapon, count in firers:
        force += (power(state, unit, weapon, target) if state.agenda else strength(weapon, target)) * count
    return force


def spilling(firers: Sequence[Firer]) -> list[Firer]:
    """Rules 7.12 and 12.08."""
    return [each for each in firers if not (each[1].antipersonnel or each[0].kind.figures.laser)]


def cover(state: State, unit: Unit) -> Cover:
    """Rule 8.03: the attacker in an overrun has none."""
    assert unit.at is not None
    if state.agenda and (melee := state.melee) and melee.attacker == unit.side:
        return _IN_THE_OPEN
    return state.ground.cover[unit.at]


def defense(state: State, target: Unit, part: str | None = None) -> int:
    """Rule 7.14: with terrain, of a unit, of the infantry that defend with it, or of an Ogre's weapon."""
    shelter, role = cover(state, target), target.kind.role
    if part:
        return target.kind.weapons[part].defense * shelter.others
    if role == "infantry":
        together = 0
        for each in team(state, target):
            together += each.defense * each.count
        return together * shelter.infantry
    if not target.defense:
        return shelter.unarmored
    return target.defense * (shelter.command_post if role == "command_post" else shelter.others)


def tread_chance(state: State, at: Place) -> float:
    """Rules 7.132 and 7.142."""
    return _tread_chance(state.ground.cover[at].tread_roll)


def building_loss(state: State, at: Place, attack: float) -> int:
    """Rules 11.041 and 11.042."""
    close = CONSTANTS.overrun_multiple if state.melee else 1
    return int(attack * close * CONSTANTS.building_damage / state.ground.cover[at].building)


def is_legal(state: State, attack: Attack) -> bool:
    try:
        forecast(state, attack)
    except IllegalAction:
        return False
    return True


def forecast(state: State, attack: Attack) -> Forecast:
    """Rule 7.08: the odds before the roll. Raises IllegalAction if the attack may not be made."""
    target, part = state.enemy(attack.target), attack.part
    assert target.at is not None
    firers = loaded(state, attack.shots)
    for unit, weapon, count in firers:
        if refusal := _range_refusal(unit, weapon, target) or _aim_refusal(
            state, unit, weapon, count, target
        ):
            raise IllegalAction(*refusal)
    force = total(state, firers, target)
    if target.kind.role != "ogre" or target.hidden:
        if part is not None:
            raise IllegalAction("Only an Ogre is attacked part by part", "7.13")
    elif not (target.treads if part == TREADS else part and target.weapons.get(part)):
        raise IllegalAction(f"Aim at the treads of {target.name} or at a weapon that it still has", "7.13")
    if target.hidden:
        return Forecast(force, None, None, (("revealed", 1),))
    if target.kind.role == "building":
        loss = min(building_loss(state, target.at, force), target.structure)
        return Forecast(
            force, None, None, (("destroyed" if loss == target.structure else "damaged", 1),), loss
        )
    if part == TREADS:
        first = attack.shots[0]
        if len(attack.shots) > 1 or (first.count > 1 and state.units[first.unit].kind.role == "ogre"):
            raise IllegalAction("Each unit, and each weapon of an Ogre, attacks treads on its own", "7.132")
        if force < 1:
            raise IllegalAction("Half a point of attack strength cannot destroy a tread unit", "7.132")
        hit = chances(("damaged", _tread_chance(cover(state, target).tread_roll)))
        return Forecast(force, None, EVEN, hit, min(int(force), target.treads))
    against = defense(state, target, part)
    odds = column(force, against)
    if odds is None:
        raise IllegalAction(f"{force:g} against {against} is less than 1-2, and can have no effect", "7.10")
    x_outcome: Outcome = "damaged" if target.partial else "destroyed"
    return Forecast(force, against, odds, chances((x_outcome, odds.x), (d_outcome(state, target), odds.d)))


def d_outcome(state: State, target: Unit) -> Outcome:
    """Rules 7.11 and 7.112: what a D result would do."""
    role = target.kind.role
    if state.agenda and state.melee and role != "ogre":
        return "damaged" if target.partial else "destroyed"
    if role == "infantry":
        return "reduced" if team_size(state, target) > 1 else "destroyed"
    if role in ("ogre", "train") or (role == "command_post" and not target.kind.move):
        return "no_effect"
    if target.disabled and role != "command_post":
        return "no_effect" if target.partial else "destroyed"
    return "disabled"


@cache
def chances(*outcomes: tuple[Outcome, float]) -> tuple[tuple[Outcome, float], ...]:
    sixths: dict[Outcome, int] = {}
    for outcome, chance in outcomes:
        if outcome != "no_effect":
            sixths[outcome] = sixths.get(outcome, 0) + round(chance * 6)
    sixths["no_effect"] = 6 - sum(sixths.values())
    return tuple((outcome, count / 6) for outcome, count in sixths.items() if count)


def listed(state: State, shots: Sequence[Shot]) -> list[Firer]:
    """The firers of shots that have been checked."""
    firers = []
    for shot in shots:
        unit = state.units[shot.unit]
        firers.append((unit, unit.kind.arms[shot.weapon], shot.count))
    return firers


def loaded(state: State, shots: Sequence[Shot]) -> list[Firer]:
    """The firers of these shots. Raises IllegalAction unless each can fire now."""
    if not shots:
        raise IllegalAction("An attack needs at least one weapon", "7.05")
    if len(shots) > 1 and len({(shot.unit, shot.weapon) for shot in shots}) < len(shots):
        raise IllegalAction("A unit's weapon is listed twice in this attack", "7.05")
    firers = []
    for shot in shots:
        unit = state.own(shot.unit)
        if refusal := why_silent(state, unit):
            raise IllegalAction(*refusal)
        weapon = (unit.kind.arms if state.agenda else unit.kind.weapons).get(shot.weapon)
        if weapon is None:
            raise IllegalAction(f"{unit.name} has no such weapon", "7.02")
        left = unit.unfired(weapon)
        if not 1 <= shot.count <= left:
            reason = (
                f"has {left} of those left to fire" if left else "has none of those left to fire this turn"
            )
            raise IllegalAction(f"{unit.name} {reason}", "7.05")
        firers.append((unit, weapon, shot.count))
    return firers


@cache
def _tread_chance(lowest_roll: int) -> float:
    return EVEN.results[lowest_roll - 1 :].count("X") / len(EVEN.results)


def _range_refusal(unit: Unit, weapon: Weapon, target: Unit) -> tuple[str, str] | None:
    assert unit.at is not None and target.at is not None
    if (distance := DISTANCE[unit.at - target.at]) > weapon.range:
        return f"{target.alias} is {distance} hexes from {unit.name}, whose range is {weapon.range}", "7.02"
    return None


def _aim_refusal(
    state: State, unit: Unit, weapon: Weapon, count: int, target: Unit
) -> tuple[str, str] | None:
    assert target.at is not None
    if unit.structure and not lasers.sees(state, unit, target.at):
        return f"{unit.name} has no line of fire to that hex", "12.02"
    if state.agenda and (melee := state.melee):
        if target.id not in melee.fighters:
            return f"{target.alias} is not in this overrun", "8.04"
        if not power(state, unit, weapon, target) and (unit.submerged or target.submerged):
            return "Submerged units fight only each other, and only with missiles and rams", "8.07"
        if count > _strikes_left(state, unit, weapon, target):
            return "Each weapon attacks a building only twice in an overrun", "11.042"
    if target.hidden:
        return None
    if target.berth in ("in", "cargo"):
        return f"{target.name} is inside a vehicle, which must be the target", "5.112"
    if not strength(weapon, target):
        if target.submerged:
            return "Only howitzers and Ogre missiles can hit a submerged unit", "7.144"
        return "Antipersonnel weapons harm only infantry and unarmored targets", "7.051"
    if weapon.antipersonnel and target.team in unit.swept:
        return "A unit's antipersonnel weapons attack each target only once a turn", "7.051"
    return None


def _strikes_left(state: State, unit: Unit, weapon: Weapon, target: Unit) -> int:
    melee, unfired = state.melee, unit.unfired(weapon)
    if melee is None or target.kind.role != "building" or weapon.missile:
        return unfired
    taken = melee.strikes.get((unit.id, weapon.id, target.id), 0)
    return min(unfired, CONSTANTS.building_shots * unit.usable(weapon) - taken)
