"""What a die sees, and what a shot or a maneuver would do, as shapes and words."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

import shapely

from ....engine.display import Shape
from ....hexes.geometry import Point
from ....maps.table import toward
from ....model.base import find
from ....model.problems import listed
from .. import facewords, geometry, shooting, sight
from ..geometry import Lie
from ..kinds import ARMOR
from ..shooting import Blow
from ..sight import Weapon
from ..state import State, Unit
from ..tipping import Tip
from .pieces import named, scene

WHITE, GO, HARM, GREY, ORDER = "#ffffff", "#6fd66b", "#d62f28", "#4d525a", "#2a52c9"
# The arrows' colours, lightened to show on a dark cloth.
_BEAMS = {
    "yellow": "#ffe14d",
    "red": "#ff7a6e",
    "orange": "#ffab52",
    "green": "#8df0a0",
    "light_blue": "#8fd6fa",
    "dark_blue": "#7d9bff",
    "purple": "#cf9bff",
    "black": "#c9c9cf",
}


def outline(
    shape: shapely.Polygon, colour: str, dashed: bool = False, depth: float = 0.2, over: bool = False
) -> Shape:
    return Shape("area", tuple(map(scene, shape.exterior.coords)), colour, dashed, depth, over)


def above(unit: Unit) -> Point:
    """Where a tag about it goes, clear of its face."""
    return scene((unit.place.x, unit.outline.bounds[1] - 0.6))


def ring(unit: Unit, colour: str) -> Shape:
    return outline(unit.outline.buffer(0.3, join_style="mitre"), colour, depth=0.9)


def field(view: State, unit: Unit, weapon: Weapon, lie: Lie, faint: bool = False) -> list[Shape]:
    """The part of the table that is above any of the Weapon's baselines."""
    top = view.setting.table.top
    far = math.dist(top.bounds[:2], top.bounds[2:])
    halves = []
    for corner in weapon.corners:
        if corner is None:
            halves.append(top)
            continue
        ahead = geometry.bearing(lie, corner)
        base = toward(ahead + 180, geometry.radius(unit.edge) / 2, lie.centre)
        left, right = toward(ahead - 90, far, base), toward(ahead + 90, far, base)
        halves.append(shapely.Polygon([left, right, toward(ahead, far, right), toward(ahead, far, left)]))
    seen = shapely.get_parts(shapely.union_all(halves).intersection(top))
    return [
        outline(each, _BEAMS[weapon.colour], faint, 0.1 if faint else 0.2)
        for each in seen
        if isinstance(each, shapely.Polygon) and not each.is_empty
    ]


def fields(view: State, unit: Unit, lie: Lie, faint: bool = False) -> list[Shape]:
    """Of each Weapon; one that sees all round would only hide the others."""
    weapons = sight.weapons(unit, lie.face)
    aimed = [each for each in weapons if None not in each.corners] or weapons
    shapes = (shape for each in aimed for shape in field(view, unit, each, lie, faint))
    return [replace(each, depth=each.depth / len(aimed)) for each in shapes]


def landing(unit: Unit, way: Tip, colour: str, depth: float = 0.0) -> list[Shape]:
    """Where it would lie, and what it would crush."""
    crushed = (outline(each.outline, HARM, depth=0.4, over=True) for each in way.crushed)
    return [outline(geometry.outline(way.lie, unit.edge), colour, not depth, depth, bool(depth)), *crushed]


def crushing(view: State, victims: Iterable[Unit]) -> str:
    names = [named(view, each) + (f" ({each.points} points)" if each.die else "") for each in victims]
    return f"crushes {listed(names)}" if names else ""


def part_name(unit: Unit, part: str) -> str:
    system = find(unit.die.card.systems, part) if unit.die and unit.die.card else None
    return system.name if system else part.title()


def brief(target: Unit, hit: Blow) -> str:
    """In a word or three."""
    match hit.outcome:
        case "immune":
            return "Immune"
        case "kill" | "pinned":
            return f"Kill +{target.points}"
        case "armor":
            return "Destroy" if hit.lost == target.left[ARMOR] else f"Armor −{hit.lost}"
    assert hit.tip and target.die
    side = f"side {target.die.faces[hit.tip.lie.face].number}"
    return f"{part_name(target, hit.part)} −{hit.lost}, {side}" if hit.part and hit.lost else f"To {side}"


def in_full(view: State, weapon: Weapon, target: Unit, hit: Blow) -> str:
    name = named(view, target)
    match hit.outcome:
        case "immune":
            return f"{name} is immune to {facewords.colour_name(weapon.colour)}"
        case "kill":
            return f"Kills {name}, for {target.points} points"
        case "pinned":
            return f"Kills {name}, which is pinned, for {target.points} points"
        case "armor":
            return f"Takes {hit.lost} of the {target.left[ARMOR]} armor off {name}"
    assert hit.tip and target.die
    parts = [f"Rolls {name} down to {facewords.side_name(target.die, hit.tip.lie.face)}"]
    if hit.part:
        parts.append(f"takes {hit.lost or 'nothing'} off its {part_name(target, hit.part)}")
    if hit.tip.crushed:
        parts.append(f"it {crushing(view, hit.tip.crushed)}")
    return "; ".join(parts)


def prospects(view: State, unit: Unit, lie: Lie, gone: Iterable[Unit] = ()) -> str:
    """What it could shoot from there."""
    lost = {each.id for each in gone}
    names = {
        named(view, each): None
        for weapon in sight.weapons(unit, lie.face)
        for each in sight.targets(view, unit, weapon, lie)
        if each.id not in lost
    }
    return (
        f"From there it could shoot {listed(list(names), most=3)}" if names else "From there it has no shot"
    )


def worth(view: State, unit: Unit, weapon: Weapon) -> tuple[bool, bool, int, int]:
    """For picking the Weapon that is offered first: one with a target, that is not used up by firing."""
    targets = sight.targets(view, unit, weapon)
    blows = [(each, shooting.blow(view, weapon, each).outcome) for each in targets]
    kills = [each.points for each, outcome in blows if outcome in ("kill", "pinned")]
    points = sum(kills) if weapon.range == "all" else max(kills, default=0)
    harms = any(outcome != "immune" for _, outcome in blows)
    return harms, not (weapon.system and weapon.system.expended), points, weapon.strength
