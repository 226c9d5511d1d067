"""Which of its weapons a unit brings to an attack until its player says otherwise."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from ....engine.display import Button, Section, Tally
from .. import fire
from ..actions import Shot
from ..kinds import TREADS, Weapon, column
from ..state import State
from ..unit import Unit
from .pieces import where

# How many of each weapon, by id.
Volley = dict[str, int]
# An Ogre adds guns until the attack has this chance to destroy.
_GOOD_CHANCE = 0.5
_SINGLY = "Each weapon of an Ogre attacks treads on its own", "7.132"


def bearing(view: State, unit: Unit, target: Unit | None) -> list[tuple[Weapon, int]]:
    """The weapons that can fire at the target, or at anything, and how many of each."""
    return [
        (weapon, count)
        for weapon, count in fire.ready(view, unit)
        if any(target is None or each is target for each in fire.targets(view, unit, weapon))
    ]


def everything(view: State, unit: Unit, target: Unit) -> Volley:
    return guns_first(bearing(view, unit, target))


def guns_first(weapons: list[tuple[Weapon, int]]) -> Volley:
    """A missile is spent for good, so one is used only when nothing else bears."""
    guns = {weapon.id: count for weapon, count in weapons if not weapon.missile}
    return guns or {weapon.id: 1 for weapon, _ in weapons[:1]}


def suggested(view: State, unit: Unit, target: Unit, part: str | None) -> Volley:
    whole = everything(view, unit, target)
    if unit.kind.role != "ogre" or target.kind.role == "building" or not whole:
        return whole
    weapons = [unit.kind.weapons[each] for each in whole]
    if part == TREADS:
        return {max(weapons, key=lambda weapon: weapon.attack).id: 1}
    against = fire.defense(view, target, part)
    best: Volley = {}
    volley: Volley = {}
    total, best_chance = 0.0, 0.0
    # Short-ranged weapons go first, since the others have more to choose from.
    for weapon in sorted(weapons, key=lambda weapon: (weapon.range, weapon.attack)):
        if best_chance >= _GOOD_CHANCE:
            break
        for count in range(1, whole[weapon.id] + 1):
            volley[weapon.id] = count
            total += fire.power(view, unit, weapon, target)
            odds = column(total, against)
            if odds and odds.x > best_chance:
                best, best_chance = dict(volley), odds.x
            # Antipersonnel weapons get one attack on a target, so as many join in as improve it.
            if best_chance >= _GOOD_CHANCE and not weapon.antipersonnel:
                break
    return best or whole


def shots(volleys: Mapping[int, Volley]) -> tuple[Shot, ...]:
    return tuple(
        Shot(unit, weapon, count)
        for unit, volley in volleys.items()
        for weapon, count in volley.items()
        if count
    )


def weapon_section(
    view: State, unit: Unit, volley: Volley, usable: Collection[str], singly: bool = False
) -> Iterator[Section]:
    """Buttons for how many of each weapon fire, where there is a choice."""
    ready = fire.ready(view, unit)
    if sum(count for _, count in ready) < 2 and unit.kind.role != "ogre":
        return
    tallies = []
    for weapon, left in ready:
        name = "Squads" if unit.kind.role == "infantry" else weapon.name
        numbers = tuple(
            Button(
                f"weapon:{unit.id}:{weapon.id}:{count}",
                str(count),
                f"Fire {count} × {weapon.name.lower()}",
                weapon.id in usable and count <= (1 if singly else left),
                count == volley.get(weapon.id, 0),
                why=_SINGLY
                if weapon.id in usable
                else (f"The {weapon.name.lower()} cannot reach or harm that target", "7.02"),
            )
            for count in range(left + 1)
        )
        tallies.append(Tally(f"{name}  {weapon.attack}/{weapon.range}", numbers))
    yield Section(f"Firing: {where(view, unit)}", tallies=tuple(tallies))
