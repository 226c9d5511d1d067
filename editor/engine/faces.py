"""A scenario's units as counters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..hexes.geometry import Point
from ..maps.frame import Frame
from ..maps.hexmap import HexMap
from ..model.base import find
from ..model.forces import Group, Unit
from ..model.scenario import Scenario
from ..model.tabletop import INCH
from .display import Body, Counter, Token
from .ruleset import Ruleset

_NO_SIDE = "#808080"
COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
# From a unit's front.
BEARINGS = ("ahead", "ahead right", "back right", "back", "back left", "ahead left")


def colour_of(scenario: Scenario, group: Group | None) -> str:
    side = find(scenario.sides, group.side) if group else None
    return side.colour if side else _NO_SIDE


def face(rules: Ruleset, unit: Unit, colour: str) -> Counter:
    """A unit of an unknown type still shows, so that it can be found and mended."""
    return (
        rules.counter(unit, colour) if unit.type in rules.catalogue else Counter(unit.type, "?", (), colour)
    )


def facing_on_map(frame: Frame, unit: Unit) -> int:
    """A scenario gives it from its board's north, and the board may be turned."""
    placed = frame.boards.get(unit.at.placement) if unit.at else None
    return ((unit.facing or 0) + 3 * bool(placed and placed.turned)) % 6


def standing(rules: Ruleset, frame: Frame, unit: Unit, counter: Counter) -> Counter:
    """The counter as it stands on the map, in games with facings."""
    if not rules.facings:
        return counter
    facing, kind = facing_on_map(frame, unit), rules.catalogue.get(unit.type)
    turrets = tuple((facing + unit.turrets.get(each.id, 0)) % 6 for each in (kind.turrets if kind else ()))
    return replace(counter, facing=facing, turrets=turrets)


def unit_name(rules: Ruleset, unit: Unit) -> str:
    kind = rules.catalogue.get(unit.type)
    name = unit.name or (kind.name if kind else unit.type)
    return f"{name} ×{unit.count}" if unit.count > 1 else name


def tokens(scenario: Scenario, rules: Ruleset, hexmap: HexMap, selected: str | None = None) -> list[Token]:
    if scenario.tabletop:
        return [replace(each, selected=each.id == selected) for each in _lying(scenario, rules)]
    return [
        Token(
            unit.id,
            standing(rules, hexmap.frame, unit, face(rules, unit, colour_of(scenario, group))),
            at,
            f"{unit_name(rules, unit)} ({group_name(scenario, group)})",
            selected=unit.id == selected,
        )
        for group, unit in scenario.units()
        if unit.at and (at := hexmap.frame.hex(unit.at)) is not None
    ]


def body_of(rules: Ruleset, unit: Unit, heading: float = 0, uppermost: int = 0) -> Body | None:
    """None in a game that is played with counters."""
    kind = rules.catalogue.get(unit.type)
    if kind is None or not rules.on_table:
        return None
    left = tuple((part.id, part.highest - unit.damage.get(part.id, 0)) for part in kind.parts)
    return Body(unit.name or kind.name, kind.blueprint, heading, uppermost, left)


def _lying(scenario: Scenario, rules: Ruleset) -> Iterator[Token]:
    for group, unit in scenario.units():
        if lie := rules.lie(scenario, group.side, unit):
            yield Token(
                unit.id,
                face(rules, unit, colour_of(scenario, group)),
                Point(lie.x * INCH, lie.y * INCH),
                f"{unit_name(rules, unit)} ({group_name(scenario, group)})",
                body=body_of(rules, unit, lie.heading, lie.face),
            )


def group_name(scenario: Scenario, group: Group) -> str:
    side = find(scenario.sides, group.side)
    return f"{side.name if side else group.side}: {group.name}"
