"""Section 7 and rule 11.041: what can fire at what, at which odds, and the roll."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...engine.game import IllegalAction
from ...engine.places import DISTANCE, Place
from ...model.ogre.catalogue import Effect
from .actions import Attack, Shot
from .events import Attacked, Bombarded
from .kinds import COLUMNS, CONSTANTS, TREADS, Column, Weapon, column
from .play import Play
from .squads import team
from .state import State, Unit

# `destroyed` is of the weapon when one is the target; `damaged` is a loss of treads or structure points.
Outcome = Literal["destroyed", "disabled", "reduced", "damaged", "no_effect"]
EVEN = next(each for each in COLUMNS if each.ratio == 1)
# Rule 7.111.
_SPILLED: dict[Effect, Effect] = {"X": "D", "D": "NE", "NE": "NE"}


class Forecast(NamedTuple):
    """An attack that is legal and not yet rolled."""

    strength: float
    # None against treads or a building.
    defense: int | None
    # None against a building, which is always hit.
    column: Column | None
    # Each outcome that can happen, with its chance.
    chances: tuple[tuple[Outcome, float], ...]
    # The treads or structure points that a hit takes.
    loss: int = 0


def why_silent(state: State, unit: Unit) -> tuple[str, str] | None:
    """The reason and rule that keep a unit from firing anything now."""
    if state.phase != "fire" or unit.side != state.side:
        return "Units fire in their own side's fire phase", "7.01"
    if unit.at is None:
        return f"{unit.name} is not on the map", "7.02"
    if unit.disabled:
        return f"{unit.name} is disabled", "7.11"
    if unit.wet and unit.kind.water in ("swims", "submerges"):
        return f"{unit.name} cannot fire from the water", "7.144"
    return None


def ready(state: State, unit: Unit) -> list[tuple[Weapon, int]]:
    """Each kind of weapon that the unit can still fire in this phase, and how many of it."""
    if why_silent(state, unit):
        return []
    return [(weapon, count) for weapon in unit.kind.weapons.values() if (count := unit.unfired(weapon))]


def targets(state: State, unit: Unit, weapon: Weapon) -> list[Unit]:
    """The enemies at which a weapon may fire. It may need help to reach odds of 1-2."""
    at, reach = unit.at, weapon.range
    return [
        enemy
        for enemy in state.enemies(unit.side)
        if at is not None
        and enemy.at is not None
        and DISTANCE[enemy.at - at] <= reach
        and strength(weapon, enemy)
        and not (weapon.antipersonnel and enemy.team in unit.swept)
    ]


def parts(ogre: Unit) -> list[str]:
    """Rule 7.13: what is left to aim at."""
    return [weapon for weapon, left in ogre.weapons.items() if left] + [TREADS] * bool(ogre.treads)


def strength(weapon: Weapon, target: Unit) -> float:
    """What one weapon adds to an attack on this target; 0 if it cannot harm it."""
    if target.submerged:
        return weapon.attack / 2 if weapon.plunging else 0
    if weapon.antipersonnel:
        role = target.kind.role
        return (
            weapon.attack if role == "infantry" or not (target.defense or role in ("ogre", "building")) else 0
        )
    return weapon.attack


def defense(state: State, target: Unit, part: str | None = None) -> int:
    """Rule 7.14: with terrain, of a unit, of the infantry that defend with it, or of an Ogre's weapon."""
    assert target.at is not None
    cover, role = state.setting.ground.cover[target.at], target.kind.role
    if part:
        return target.kind.weapons[part].defense * cover.others
    if role == "infantry":
        return sum(each.defense * each.count for each in team(state, target)) * cover.infantry
    if not target.defense:
        return cover.unarmored
    return target.defense * (cover.command_post if role == "command_post" else cover.others)


def tread_chance(state: State, at: Place) -> float:
    """Rules 7.132 and 7.142."""
    return EVEN.results[state.setting.ground.cover[at].tread_roll - 1 :].count("X") / len(EVEN.results)


def building_loss(state: State, at: Place, attack: float) -> int:
    """Rule 11.041."""
    return int(attack * CONSTANTS.building_damage / state.setting.ground.cover[at].building)


def forecast(state: State, attack: Attack) -> Forecast:
    """Rule 7.08: the odds before the roll. Raises IllegalAction if the attack may not be made."""
    target, part = state.enemy(attack.target), attack.part
    assert target.at is not None
    total = _total(_firers(state, attack.shots, target), target)
    if target.kind.role != "ogre":
        if part is not None:
            raise IllegalAction("Only an Ogre is attacked part by part", "7.13")
    elif part not in parts(target):
        raise IllegalAction(f"Aim at the treads of {target.name} or at a weapon that it still has", "7.13")
    if target.kind.role == "building":
        loss = min(building_loss(state, target.at, total), target.structure)
        return Forecast(
            total, None, None, (("destroyed" if loss == target.structure else "damaged", 1),), loss
        )
    if part == TREADS:
        first = attack.shots[0]
        if len(attack.shots) > 1 or (first.count > 1 and state.units[first.unit].kind.role == "ogre"):
            raise IllegalAction("Each unit, and each weapon of an Ogre, attacks treads on its own", "7.132")
        chances = _chances(("damaged", tread_chance(state, target.at)))
        return Forecast(total, None, EVEN, chances, min(int(total), target.treads))
    against = defense(state, target, part)
    odds = column(total, against)
    if odds is None:
        raise IllegalAction(f"{total:g} against {against} is less than 1-2, and can have no effect", "7.10")
    return Forecast(total, against, odds, _chances(("destroyed", odds.x), (d_outcome(state, target), odds.d)))


def d_outcome(state: State, target: Unit) -> Outcome:
    """Rule 7.11: what a D result would do."""
    role = target.kind.role
    if role == "infantry":
        return "reduced" if sum(each.count for each in team(state, target)) > 1 else "destroyed"
    if role == "ogre" or (role == "command_post" and not target.kind.move):
        return "no_effect"
    return "destroyed" if target.disabled and role != "command_post" else "disabled"


def attack(play: Play, action: Attack) -> None:
    state = play.state
    expected = forecast(state, action)
    target, part = state.units[action.target], action.part
    at = target.at
    assert at is not None
    firers = [
        (state.units[s.unit], state.units[s.unit].kind.weapons[s.weapon], s.count) for s in action.shots
    ]
    origins = tuple(dict.fromkeys(unit.at for unit, _, _ in firers if unit.at is not None))
    if expected.column is None:
        play.events.append(
            Bombarded(state.turn, "11.041", action.shots, origins, target.id, at, expected.strength)
        )
        play.lose_structure(target, expected.loss, state.side, "11.041")
    else:
        rule = "7.10" if part is None else "7.132" if part == TREADS else "7.131"
        roll = play.dice.roll()
        result = expected.column.results[roll - 1]
        odds = expected.strength, expected.defense, expected.column.name
        play.events.append(
            Attacked(state.turn, rule, action.shots, origins, target.id, at, part, *odds, roll, result)
        )
        if part is None:
            play.suffer(team(state, target), result, state.side, "7.11")
        elif result == "X" and part != TREADS:
            play.lose_weapon(target, target.kind.weapons[part], state.side, rule)
        elif result == "X" and roll >= state.setting.ground.cover[at].tread_roll:
            play.lose_treads(target, expected.loss, state.side, rule)
    if state.setting.stacking > 1:
        _spill(play, firers, target, at)
    for unit, weapon, count in firers:
        if weapon.missile != "single":
            unit.fired = {**unit.fired, weapon.id: unit.fired.get(weapon.id, 0) + count}
        if weapon.missile:
            play.expend(unit, weapon, count, target.side)
        if weapon.antipersonnel:
            unit.swept += (target.team,)


def strike(play: Play, target: Unit, attack_strength: int, rule: str) -> None:
    """Rule 6.072: an attack that no weapon makes."""
    result = _roll(play, target, attack_strength, defense(play.state, target), rule, spillover=False)
    play.suffer([target], result, play.state.side, rule)


def _spill(play: Play, firers: Sequence[tuple[Unit, Weapon, int]], target: Unit, at: Place) -> None:
    """Rule 7.12. Antipersonnel fire does not spill, and Ogres and buildings suffer none."""
    state = play.state
    guns = [firer for firer in firers if not firer[1].antipersonnel]
    spared = {target.team, *(unit.team for unit, _, _ in firers)}
    for other in state.stack(at):
        if other.team not in spared and other.kind.role not in ("ogre", "building"):
            spared.add(other.team)
            # Rule 3.03: against spillover an unarmored unit has a defense of 1.
            against = max(1, defense(state, other))
            result = _roll(play, other, _total(guns, other) / 2, against, "7.12", spillover=True)
            by = target.side if other.side == state.side else state.side
            play.suffer(team(state, other), _SPILLED[result], by, "7.111")


def _roll(play: Play, target: Unit, total: float, against: int, rule: str, spillover: bool) -> Effect:
    assert target.at is not None
    odds = column(total, against)
    if odds is None:
        return "NE"
    roll = play.dice.roll()
    result = odds.results[roll - 1]
    figures = total, against, odds.name, roll, result
    play.events.append(
        Attacked(play.state.turn, rule, (), (), target.id, target.at, None, *figures, spillover)
    )
    return result


def _total(firers: Sequence[tuple[Unit, Weapon, int]], target: Unit) -> float:
    return sum(strength(weapon, target) * count for _, weapon, count in firers)


def _firers(state: State, shots: Sequence[Shot], target: Unit) -> list[tuple[Unit, Weapon, int]]:
    if not shots:
        raise IllegalAction("An attack needs at least one weapon", "7.05")
    if len(shots) > 1 and len({(shot.unit, shot.weapon) for shot in shots}) < len(shots):
        raise IllegalAction("A unit's weapon is listed twice in this attack", "7.05")
    firers = []
    for shot in shots:
        unit = state.own(shot.unit)
        if refusal := why_silent(state, unit):
            raise IllegalAction(*refusal)
        weapon = unit.kind.weapons.get(shot.weapon)
        if weapon is None:
            raise IllegalAction(f"{unit.name} has no such weapon", "7.02")
        _require_shot(unit, weapon, shot.count, target)
        firers.append((unit, weapon, shot.count))
    return firers


def _require_shot(unit: Unit, weapon: Weapon, count: int, target: Unit) -> None:
    assert unit.at is not None and target.at is not None
    left = unit.unfired(weapon)
    if not 1 <= count <= left:
        reason = f"has {left} of those left to fire" if left else "has none of those left to fire this turn"
        raise IllegalAction(f"{unit.name} {reason}", "7.05")
    if (distance := DISTANCE[unit.at - target.at]) > weapon.range:
        raise IllegalAction(
            f"{target.name} is {distance} hexes from {unit.name}, whose range is {weapon.range}", "7.02"
        )
    if not strength(weapon, target):
        if target.submerged:
            raise IllegalAction("Only howitzers and Ogre missiles can hit a submerged unit", "7.144")
        raise IllegalAction("Antipersonnel weapons harm only infantry and unarmored targets", "7.051")
    if weapon.antipersonnel and target.team in unit.swept:
        raise IllegalAction("A unit's antipersonnel weapons attack each target only once a turn", "7.051")


def _chances(*listed: tuple[Outcome, float]) -> tuple[tuple[Outcome, float], ...]:
    sixths: dict[Outcome, int] = {}
    for outcome, chance in listed:
        if outcome != "no_effect":
            sixths[outcome] = sixths.get(outcome, 0) + round(chance * 6)
    sixths["no_effect"] = 6 - sum(sixths.values())
    return tuple((outcome, count / 6) for outcome, count in sixths.items() if count)
