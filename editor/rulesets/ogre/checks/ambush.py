"""Objectives that can be lost before their owner has had a turn."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from ....engine.places import Place
from ....model.expressions import Selector, UnitsAre
from ....model.problems import Fix, Problem, listed, warning
from ....model.walk import records
from ..kinds import CONSTANTS, Weapon, column
from ..unit import Unit
from .goals import wanted_by
from .opening import Opening
from .reach import within
from .timetable import first_move
from .travel import Travel

_LOSSES = ("destroyed", "captured", "gone")
_PRIZES = ("command_post", "building", "train")


def ambush_problems(travel: Travel) -> Iterator[Problem]:
    opening, reach = travel.opening, cache(first_move)
    targets = _objectives(opening)
    for target in targets:
        places = sorted({start // 2 for start in opening.starts(target)})
        for side in _sides_before(opening, target.side):
            guns = [
                (unit, each)
                for unit in travel.units
                if unit.side == side
                for each in _weapons(opening, unit, target)
            ]

            def firing_at(at: Place, guns: list[tuple[Unit, Weapon]] = guns) -> list[tuple[Unit, Weapon]]:
                found = []
                for unit, weapon in guns:
                    way = travel.traveller(unit)
                    if way and way.turn > 1:
                        way = None
                    # Most are plainly too far off, and need no search.
                    starts, stride = opening.starts(unit), way.phases[0] + 1 if way else 0
                    if (way or not opening.gates(unit)) and not starts.isdisjoint(
                        near(at, weapon.range + stride)
                    ):
                        spots = near(at, weapon.range)
                        if (
                            any(each // 2 in reach(way) for each in spots)
                            if way
                            else not starts.isdisjoint(spots)
                        ):
                            found.append((unit, weapon))
                return found

            # Its owner will choose a safe hex if there is one, most likely at one end of its zone.
            ends_first = [*places[:1], *places[-1:], *places[1:-1]]
            if guns and places and all(_can_destroy(opening, firing_at(at), target, at) for at in ends_first):
                yield _problem(
                    opening, target, side, [unit for unit, _ in firing_at(places[0])], places, targets
                )
                break


def near(at: Place, distance: int) -> list[int]:
    return [2 * at + each for each in _disc(distance)]


@cache
def _disc(distance: int) -> tuple[int, ...]:
    return tuple(within([0], distance))


def _objectives(opening: Opening) -> list[Unit]:
    """The units whose loss the result turns on: those picked out by name or tag, and posts and the like."""
    victory, wanted = opening.survey.scenario.victory, list[Selector]()
    for record in records((victory.levels, victory.scoring, victory.ends)):
        if isinstance(record, UnitsAre) and record.state in (*_LOSSES, "surviving"):
            wanted.append(wanted_by(record))
        elif isinstance(record, Selector) and record.state in _LOSSES:
            wanted.append(record)
    return [
        unit
        for unit in opening.given
        if unit.kind.role != "ogre" and unit.side in opening.bounds.sides and not opening.source(unit).entries
        if any(
            opening.who(each)(unit)
            for each in wanted
            if each.unit
            or each.tag
            or (unit.kind.role in _PRIZES and (each.types or each.classes or each.group))
        )
    ]


def _sides_before(opening: Opening, owner: str) -> list[str]:
    sides = opening.bounds.sides
    return (
        [side for side in sides if side != owner]
        if opening.survey.scenario.toss
        else sides[: sides.index(owner)]
    )


def _weapons(opening: Opening, unit: Unit, target: Unit) -> list[Weapon]:
    """Those that it can fire on the first turn. A laser needs a line of sight, which is not worked out."""
    source = opening.source(unit)
    if unit.dormant or unit.disabled or source.turn > 1 or source.appears or unit.kind.figures.laser:
        return []
    is_soft = target.kind.role == "infantry" or (target.kind.role == "command_post" and not target.defense)
    return [
        each
        for each in unit.kind.weapons.values()
        if unit.weapons[each.id] and (is_soft or not each.antipersonnel)
    ]


def _can_destroy(opening: Opening, guns: list[tuple[Unit, Weapon]], target: Unit, at: Place) -> bool:
    strengths: dict[int, int] = {}
    for unit, weapon in guns:
        strengths[id(unit)] = (
            strengths.get(id(unit), 0) + weapon.attack * unit.weapons[weapon.id] * unit.count
        )
    attack, cover = opening.most(lambda unit: strengths.get(id(unit), 0)), opening.setting.ground.cover[at]
    if target.kind.role == "building":
        return attack * CONSTANTS.building_damage / cover.building >= target.structure
    shelter = {"infantry": cover.infantry, "command_post": cover.command_post}.get(
        target.kind.role, cover.others
    )
    odds = column(attack, target.defense * target.count * shelter)
    return odds is not None and odds.x > 0


def _problem(
    opening: Opening, target: Unit, side: str, firers: list[Unit], places: list[Place], targets: list[Unit]
) -> Problem:
    survey = opening.survey
    owner, names = (
        survey.side_name(target.side),
        listed(list(dict.fromkeys(map(opening.name, firers))), most=2),
    )
    anywhere = ", wherever it sets up" * (target.at is None)
    message = (
        f"{opening.name(target)} is an objective, and can be destroyed before {owner} has had a "
        f"turn{anywhere}: "
        f"{names} can fire on it at once. Move them further apart, or let {owner} move first."
    )
    fix: Fix | None = None
    # Unless that would only turn the tables.
    if all(each.side == target.side for each in targets):
        order = sorted(survey.scenario.sides, key=lambda each: each.id != target.side)
        fix = survey.mend.change(f"Let {owner} move first", survey.scenario, sides=order, toss=False)
    return warning("early-loss", message, opening.where("unit", target.origin, places), fix)
