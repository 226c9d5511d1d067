"""Firing arcs and lines of sight, drawn and in words."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ....engine.display import Shape, Tag
from ....engine.places import DISTANCE, Place, hex_of
from ....hexes import Hex
from ....hexes.geometry import HEIGHT, Point, centre, corners
from ....model.base import find
from ....model.shellshock.sheet import BODY
from .. import gunnery, sight
from ..ground import in_arc
from ..palette import TERRAINS
from ..state import State, Unit
from . import pieces

# Hexes further off than this are not shaded, though they can be fired on.
_SHADED = 48
_WEDGE = 4.5


def wedge(at: Place, bearing: int, colour: str = pieces.YELLOW) -> Shape:
    """The root of a firing arc."""
    x, y = middle = centre(hex_of(at))
    angles = (math.radians(60 * bearing + step) for step in range(-30, 31, 10))
    rim = (
        Point(x + _WEDGE * HEIGHT * math.sin(turn), y - _WEDGE * HEIGHT * math.cos(turn)) for turn in angles
    )
    return Shape("area", (middle, *rim), colour, depth=0.22)


def turret_wedges(unit: Unit) -> list[Shape]:
    return [wedge(unit.place, way) for way in sorted({unit.bearing(each.id) for each in unit.sheet.sections})]


def field(view: State, unit: Unit, section: str) -> list[Hex]:
    """The hexes that are in the section's arc, and in sight."""
    start, bearing, standing = unit.place, unit.bearing(section), sight.screens(view)
    return [
        hex_of(at)
        for at in view.setting.ground.terrain
        if 0 < DISTANCE[at - start] <= _SHADED
        and in_arc(start, bearing, at)
        and sight.blocker(view, start, at, standing) is None
    ]


def hidden_by(view: State, start: Place, end: Place) -> str:
    """Such as "Hidden by trees at 0412"; nothing if the line is clear."""
    if (at := sight.blocker(view, start, end)) is None:
        return ""
    ground, other = view.setting.ground, view.standing().get(at)
    term = find(TERRAINS, ground.terrain.get(at))
    what = term.name.lower() if term else "the ground"
    if other and ground.top(at) <= max(ground.level(start), ground.level(end)):
        what = "the wreck of " * other.wreck + pieces.named(view, other)
    elif ground.level(at):
        what = f"the {what} hill"
    return f"Hidden by {what}" + (f" at {pieces.label(view, at)}" if at in ground.terrain else "")


def why_unseen(view: State, unit: Unit, target: Unit) -> str:
    reason = sight.why_unseen(view, unit, target)
    return (hidden_by(view, unit.place, target.place) or reason) if reason else ""


def line(view: State, start: Place, end: Place, colour: str = pieces.WHITE) -> Iterator[Shape]:
    """Solid as far as the eye reaches, with the hex that stops it marked."""
    here, there = centre(hex_of(start)), centre(hex_of(end))
    if (at := sight.blocker(view, start, end)) is None:
        yield Shape("line", (here, there), colour)
        return
    share = min(math.dist(here, centre(hex_of(at))) / math.dist(here, there), 1)
    stop = Point(here.x + (there.x - here.x) * share, here.y + (there.y - here.y) * share)
    yield Shape("line", (here, stop), colour)
    yield Shape("line", (stop, there), "#b9bcc2", dashed=True)
    yield Shape("area", tuple(corners(hex_of(at))), pieces.CRIMSON, depth=0.5, over=True)


def prospects(view: State, unit: Unit) -> dict[int, float]:
    """By target, the best chance that any one of its weapons has."""
    best: dict[int, float] = {}
    for shot in gunnery.single_shots(view, unit):
        best[shot.target] = max(best.get(shot.target, 0), *gunnery.volley(view, shot).chances)
    return best


def verdict(view: State, unit: Unit, target: Unit, chance: float | None) -> Tag:
    """Under an enemy: the chance to hit it, or why there is none."""
    if chance is not None:
        words = percent(chance) + " indirect" * bool(sight.why_unseen(view, unit, target))
        return Tag(pieces.beneath(view, target.place), words, pieces.CRIMSON)
    sections = (BODY, *(each.id for each in unit.sheet.sections))
    faced = any(in_arc(unit.place, unit.bearing(each), target.place) for each in sections)
    words = "hidden" if sight.why_unseen(view, unit, target) else "no shot" if faced else "out of arc"
    return Tag(pieces.beneath(view, target.place), words, pieces.GREY)


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 0.99999 else f"{chance:.0%}"
