"""Rolling a die over an edge, by a green dot or a red one."""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

import shapely

from ...engine.kit.play import Play
from . import geometry
from . import rulebook as r
from .events import Lay, Removed, Scratched
from .geometry import Lie
from .kinds import TREADS
from .state import State, Unit


class Tip(NamedTuple):
    corner: int
    lie: Lie
    # What stops it, in words; and whether that is another Ogre.
    blocked: str | None = None
    by_ogre: bool = False
    crushed: tuple[Unit, ...] = ()


def green_dots(unit: Unit) -> list[int]:
    """The corners that may be pressed, if nothing is in the way."""
    if unit.immobile:
        return []
    return [dot.corner for dot in unit.face.green if dot.line is None or dot.line > unit.lines_lost]


def tips(view: State, unit: Unit) -> list[Tip]:
    """Its legal maneuvers."""
    return [each for corner in green_dots(unit) if not (each := tip(view, unit, corner)).blocked]


def tip(view: State, unit: Unit, corner: int) -> Tip:
    table, edge = view.setting.table, unit.edge
    lie = geometry.tipped(unit.place, edge, corner)
    swept = geometry.sweep(unit.place, lie, edge)
    met = touched(view, unit, swept, lie, 2 * geometry.radius(edge))
    for other in met:
        if other.die and (other.is_ogre or not unit.is_ogre):
            return Tip(corner, lie, other.name, other.is_ogre)
    if not table.top.covers(geometry.foot(lie, edge)):
        return Tip(corner, lie, "the table's edge")
    if obstacle := table.obstacle_at(swept):
        return Tip(corner, lie, next(each.name for each in table.tabletop.obstacles if each.id == obstacle))
    return Tip(corner, lie, crushed=crushable(unit, met))


def touched(view: State, unit: Unit, shape: shapely.Geometry, near: Lie, reach: float) -> list[Unit]:
    """The other units that a shape so much as brushes. It lies within `reach` of `near`."""
    return [
        other
        for other in view.fielded()
        if other is not unit
        and math.dist(other.place.centre, near.centre)
        <= reach + (other.edge if other.die else geometry.CARD_WIDTH)
        and other.outline.intersects(shape)
    ]


def crushable(unit: Unit, met: list[Unit]) -> tuple[Unit, ...]:
    """To any die but an enemy Ogre, a Command Post is part of the table."""
    return tuple(
        each for each in met if unit.is_ogre and not each.is_ogre and (each.die or each.side != unit.side)
    )


def roll_over(play: Play[State], unit: Unit, way: Tip, cause: Literal["maneuver", "damage"]) -> None:
    rule = r.MANEUVER if cause == "maneuver" else r.DAMAGE
    play.emit(Lay, rule, unit.id, way.lie, cause, (unit.place.centre, way.lie.centre))
    crush(play, unit, way.crushed)


def crush(play: Play[State], ogre: Unit, victims: tuple[Unit, ...]) -> None:
    for victim in victims:
        remove(play, victim, "crushed", ogre, r.OGRE if victim.die else r.POST)
        if victim.die and ogre.left[TREADS]:
            play.emit(Scratched, r.OGRE, ogre.id, TREADS, 1, "crushing")


def remove(play: Play[State], unit: Unit, cause: Literal["killed", "crushed"], by: Unit, rule: str) -> None:
    """Its owner's opponent scores, whoever did it."""
    scorer = play.state.setting.opponent(unit.side)
    play.emit(Removed, rule, unit.id, cause, by.id, scorer, unit.points, (unit.place.centre,))
