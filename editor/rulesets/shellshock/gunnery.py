"""Who may fire what at whom, and the roll that it needs."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from ...engine.game import IllegalAction
from ...engine.places import DISTANCE
from ...model.shellshock.sheet import BODY, Bin, Crewman, DefenseType, Punch, Weapon
from . import rolls, sight
from . import rulebook as r
from .actions import Fire
from .ground import in_arc, side_towards
from .state import COMBAT, State, Unit

# Twelve hexes are a foot.
FOOT = 12
MOST_SPREAD = 5


class Load(NamedTuple):
    """A weapon, and the bin that feeds it."""

    weapon: Weapon
    bin: Bin | None

    @property
    def shot(self) -> tuple[str, str | None]:
        return self.weapon.letter, self.bin.letter if self.bin else None

    @property
    def punch(self) -> Punch:
        return self.bin.punch if self.bin and self.bin.punch else self.weapon.punch

    @property
    def lobs(self) -> bool:
        return self.bin.indirect if self.bin and self.bin.indirect is not None else self.weapon.indirect

    @property
    def is_incendiary(self) -> bool:
        return self.weapon.incendiary or bool(self.bin and self.bin.incendiary)


class Volley(NamedTuple):
    unit: Unit
    target: Unit
    loads: tuple[Load, ...]
    # For each load, what the dice must total, and the chance that they do.
    needs: tuple[int, ...]
    chances: tuple[float, ...]
    range: int
    # The target's side that it would strike, clockwise from the front.
    hexside: int


def loads(unit: Unit, section: str | None = None) -> list[Load]:
    """Each weapon that works, once for each of its bins that has rounds."""
    weapons = (
        each for each in unit.sheet.weapons if section in (None, each.section) and unit.works(each.letter)
    )
    return [
        Load(weapon, each)
        for weapon in weapons
        for each in weapon.bins or (None,)
        if each is None or (unit.works(each.letter) and unit.rounds[each.letter])
    ]


def sections(unit: Unit, gunner: Crewman) -> list[str]:
    """Those of which the gunner may still take control in this turn."""
    is_pilot = gunner is unit.pilot
    has_fired = any(duty.gunner == gunner.id and duty.section for duty in unit.duties)
    if gunner.gunnery is None or has_fired or (is_pilot and unit.ramming is not None):
        return []
    free = [BODY] * is_pilot + [each.id for each in unit.sheet.sections]
    return [each for each in free if all(duty.section != each for duty in unit.duties)]


def skill(unit: Unit, gunner: Crewman) -> int:
    return (gunner.gunnery or 0) + sum(
        each.bonus for each in unit.working("computer") if each.serves == gunner.id
    )


def is_linked(unit: Unit, gunner: Crewman) -> bool:
    """The gunner has what indirect fire needs."""
    has_computer = any(each.serves == gunner.id for each in unit.working("computer"))
    return gunner.gunnery is not None and has_computer and bool(unit.working("sensors"))


def is_free_for(unit: Unit, gunner: Crewman, target: Unit) -> bool:
    """The gunner is not firing on, spotting or ramming anything else."""
    if unit.ramming not in (None, target.id) and gunner is unit.pilot:
        return False
    return all(duty.target == target.id for duty in unit.duties if duty.gunner == gunner.id)


def spotters(view: State, unit: Unit, target: Unit) -> list[tuple[int, str]]:
    """The gunners of other vehicles that could spot this target."""
    return [
        (other.id, gunner.id)
        for other in view.fielded(unit.side)
        if other.id != unit.id and sight.why_unseen(view, other, target) is None
        for gunner in other.crew
        if is_linked(other, gunner) and is_free_for(other, gunner, target)
    ]


def defense(view: State, target: Unit, against: DefenseType, hexside: int, away: int) -> int:
    """The To Hit Roll before skill. Halves are rounded up."""
    values = target.sheet.defense.get(against)
    value: float = 0 if values is None else values.sides if hexside % 3 else values.ends
    value /= 2 if sight.is_sitting(view, target) else 1
    value /= 2 if view.setting.options["point_blank"] and away == 1 and against != "missile" else 1
    return ceil(value) + away // FOOT


def volley(view: State, action: Fire) -> Volley:
    """Raises IllegalAction."""
    unit, target = view.units.get(action.unit), view.units.get(action.target)
    if view.phase != COMBAT or unit is None or unit.fate != "on_map" or unit.side != view.side:
        raise IllegalAction("It is not that vehicle's turn to fire", r.COMBAT)
    if target is None or target.fate != "on_map" or target.side == unit.side:
        raise IllegalAction("Only an enemy on the map can be fired on", r.SIGHT)
    gunner = next((each for each in unit.crew if each.id == action.gunner), None)
    if gunner is None:
        raise IllegalAction(f"{unit.name} has no such crew member alive", r.WEAPONS)
    chosen = _loaded(unit, action)
    _check_gunner(unit, gunner, chosen[0].weapon.section, target)
    away = DISTANCE[target.place - unit.place]
    if not in_arc(unit.place, unit.bearing(chosen[0].weapon.section), target.place):
        raise IllegalAction(f"{target.name} is outside the firing arc", r.SIGHT)
    if away < FOOT and (action.spotter or any(each.weapon.against == "indirect" for each in chosen)):
        raise IllegalAction(f"Indirect fire needs a range of at least {FOOT}, and this is {away}", r.INDIRECT)
    unseen = sight.why_unseen(view, unit, target)
    if action.spotter:
        _check_link(view, unit, gunner, target, chosen, action.spotter)
    elif unseen:
        raise IllegalAction(unseen, r.SIGHT)
    hexside, bonus = side_towards(target.place, target.facing, unit.place), skill(unit, gunner)
    needs = tuple(
        defense(view, target, "indirect" if unseen else each.weapon.against, hexside, away) - bonus
        for each in chosen
    )
    choke = bool(view.setting.options["choke"])
    chances = tuple(rolls.chance(unit.sheet.hit_dice, need, action.spread, choke) for need in needs)
    return Volley(unit, target, chosen, needs, chances, away, hexside)


def single_shots(view: State, unit: Unit) -> Iterator[Fire]:
    """Each legal volley of one weapon. An unseen target has one for each spotter."""
    enemies = view.enemies(unit.side)
    for gunner in unit.crew:
        for section in sections(unit, gunner):
            ready = [each for each in loads(unit, section) if each.weapon.kreigs <= unit.kreigs]
            for target in enemies if ready else ():
                if in_arc(unit.place, unit.bearing(section), target.place) and is_free_for(
                    unit, gunner, target
                ):
                    yield from _shots_at(view, unit, gunner, ready, target)


def _shots_at(view: State, unit: Unit, gunner: Crewman, ready: list[Load], target: Unit) -> Iterator[Fire]:
    is_far = DISTANCE[target.place - unit.place] >= FOOT
    if sight.why_unseen(view, unit, target) is None:
        ready = [each for each in ready if is_far or each.weapon.against != "indirect"]
        yield from (Fire(unit.id, gunner.id, target.id, (each.shot,)) for each in ready)
    elif is_far and is_linked(unit, gunner) and not sight.is_submerged(view, unit):
        for spotter in spotters(view, unit, target) if any(each.lobs for each in ready) else ():
            yield from (
                Fire(unit.id, gunner.id, target.id, (each.shot,), 0, spotter) for each in ready if each.lobs
            )


def _loaded(unit: Unit, action: Fire) -> tuple[Load, ...]:
    ready = {each.shot: each for each in loads(unit)}
    if any(shot not in ready for shot in action.shots):
        raise IllegalAction("That weapon is destroyed, or has none of that ammunition", r.AMMUNITION)
    chosen = tuple(ready[shot] for shot in action.shots)
    weapons = [each.weapon for each in chosen]
    guns = [each.letter for each in weapons if not each.grenade]
    if not weapons or len(set(guns)) < len(guns):
        raise IllegalAction("A volley is one or more weapons, each fired once", r.WEAPONS)
    if any(each.bin and action.shots.count(each.shot) > unit.rounds[each.bin.letter] for each in chosen):
        raise IllegalAction("There are too few rounds left", r.AMMUNITION)
    if len({each.section for each in weapons}) > 1:
        raise IllegalAction("A gunner controls only one section in a turn", r.WEAPONS)
    grenades = sum(each.grenade for each in weapons)
    if grenades > (2 if grenades == len(weapons) else 1):
        raise IllegalAction("One grenade may be fired with other weapons, or two by themselves", r.WEAPONS)
    if (kreigs := sum(each.kreigs for each in weapons)) > unit.kreigs:
        raise IllegalAction(
            f"That needs {kreigs} kreigs, and {unit.name} is {kreigs - unit.kreigs} short", r.KREIGS
        )
    if not 0 <= action.spread <= MOST_SPREAD:
        raise IllegalAction(f"Spreadfire adds up to {MOST_SPREAD} dice", r.SPREADFIRE)
    if action.spread and not all(each.spreadfire for each in weapons):
        raise IllegalAction("Every weapon in the volley must be able to spreadfire", r.SPREADFIRE)
    return chosen


def _check_gunner(unit: Unit, gunner: Crewman, section: str, target: Unit) -> None:
    if gunner is unit.pilot and unit.ramming is not None:
        raise IllegalAction("A pilot who rams cannot fire in the same turn", r.RAMMING)
    if section == BODY and (gunner is not unit.pilot or gunner.gunnery is None):
        raise IllegalAction("Only a pilot with gunnery skill can fire the body's weapons", r.WEAPONS)
    if gunner.gunnery is None:
        raise IllegalAction(f"The {gunner.name} has no gunnery skill", r.WEAPONS)
    if section not in sections(unit, gunner):
        raise IllegalAction(
            "Each gunner fires one section in a turn, and each section is fired once", r.WEAPONS
        )
    if not is_free_for(unit, gunner, target):
        raise IllegalAction(f"The {gunner.name} is spotting another target", r.INDIRECT)


def _check_link(
    view: State, unit: Unit, gunner: Crewman, target: Unit, chosen: tuple[Load, ...], spotter: tuple[int, str]
) -> None:
    if sight.is_submerged(view, unit):
        raise IllegalAction(f"{unit.name} is under water", r.SIGHT)
    if not all(each.lobs for each in chosen):
        raise IllegalAction("Not every one of those weapons can fire indirectly", r.INDIRECT)
    if not is_linked(unit, gunner):
        raise IllegalAction(f"The {gunner.name} needs a targeting computer and sensors", r.INDIRECT)
    if spotter not in spotters(view, unit, target):
        raise IllegalAction(
            "A spotter is a gunner of another vehicle who sees the target, has a targeting computer and "
            "sensors, and fires on nothing else",
            r.INDIRECT,
        )
