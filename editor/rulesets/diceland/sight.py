"""What a die sees, and which of that its arrows may hit."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...model.diceland.dice import COMMAND_COLOUR, Arrow, Range, System
from . import geometry
from .geometry import Lie
from .state import State, Unit


class Weapon(NamedTuple):
    """The arrows of one colour, which are one shot."""

    colour: str
    strength: int
    range: Range
    # None sees all round.
    corners: tuple[int | None, ...]
    # On an Ogre, its line of the tracking card.
    system: System | None


def weapons(unit: Unit, face: int | None = None) -> list[Weapon]:
    """Those that work, on the face that is up or on another."""
    if unit.die is None:
        return []
    by_colour: dict[str, list[Arrow]] = {}
    for arrow in unit.die.faces[unit.place.face if face is None else face].arrows:
        if arrow.strength:
            by_colour.setdefault(arrow.colour, []).append(arrow)
    systems: dict[str, System] = (
        {each.colour: each for each in unit.die.card.systems} if unit.die.card else {}
    )
    return [
        Weapon(
            colour, arrows[0].strength or 0, arrows[0].range, tuple(each.corner for each in arrows), system
        )
        for colour, arrows in by_colour.items()
        if (system := systems.get(colour)) is None or unit.left[system.id]
    ]


def sees(lie: Lie, edge: float, corners: Iterable[int | None], other: Unit) -> bool:
    return any(corner is None or geometry.is_above(lie, edge, corner, other.rim) for corner in corners)


def distance(lie: Lie, edge: float, other: Unit) -> float:
    """Between the closest points of the top faces. A Command Post is always the most distant."""
    if other.die is None:
        return float("inf")
    return round(geometry.top(lie, edge).distance(geometry.top(other.place, other.edge)), 6)


def targets(view: State, unit: Unit, weapon: Weapon, lie: Lie | None = None) -> list[Unit]:
    """The nearest first, from where it lies or from elsewhere. An all-range shot hits them all."""
    seen = _in_order(lie or unit.place, unit.edge, weapon.corners, view.enemies(unit.side))
    return [
        other
        for away, other in seen
        if away == seen[0][0] or not (weapon.range == "short" or (other.die and other.face.effect == "dodge"))
    ]


def listeners(view: State, unit: Unit) -> tuple[Range, list[Unit]]:
    """The range of its Command, and the allies that it may reach, in order."""
    allies = [each for each in view.fielded(unit.side) if each.die and each is not unit]
    reach: Range = "all"
    if unit.die is None:
        stance = view.setting.table.stances[unit.side]
        # Like any distance, it is to the closest point of the top face.
        allies.sort(key=lambda each: round(min(map(stance.depth, each.rim[::2])), 6))
    else:
        arrows = [each for each in unit.face.arrows if each.strength is None]
        reach = arrows[0].range if arrows else reach
        seen = _in_order(unit.place, unit.edge, [each.corner for each in arrows] or [None], allies)
        allies = [other for away, other in seen if reach != "short" or away == seen[0][0]]
    return reach, [each for each in allies if each.face.immune != COMMAND_COLOUR]


def _in_order(
    lie: Lie, edge: float, corners: Iterable[int | None], others: list[Unit]
) -> list[tuple[float, Unit]]:
    seen = [(distance(lie, edge, other), other) for other in others if sees(lie, edge, corners, other)]
    return sorted(seen, key=lambda each: each[0])
