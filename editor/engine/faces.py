"""A scenario's units as counters."""

from __future__ import annotations

from ..maps.hexmap import HexMap
from ..model.base import find
from ..model.forces import Group, Unit
from ..model.scenario import Scenario
from .display import Counter, Token
from .ruleset import Ruleset

_NO_SIDE = "#808080"


def colour_of(scenario: Scenario, group: Group | None) -> str:
    side = find(scenario.sides, group.side) if group else None
    return side.colour if side else _NO_SIDE


def face(rules: Ruleset, unit: Unit, colour: str) -> Counter:
    """A unit of an unknown type still shows, so that it can be found and mended."""
    return (
        rules.counter(unit, colour) if unit.type in rules.catalogue else Counter(unit.type, "?", (), colour)
    )


def unit_name(rules: Ruleset, unit: Unit) -> str:
    kind = rules.catalogue.get(unit.type)
    name = unit.name or (kind.name if kind else unit.type)
    return f"{name} ×{unit.count}" if unit.count > 1 else name


def tokens(scenario: Scenario, rules: Ruleset, hexmap: HexMap, selected: str | None = None) -> list[Token]:
    return [
        Token(
            unit.id,
            face(rules, unit, colour_of(scenario, group)),
            at,
            f"{unit_name(rules, unit)} ({group_name(scenario, group)})",
            selected=unit.id == selected,
        )
        for group, unit in scenario.units()
        if unit.at and (at := hexmap.frame.hex(unit.at)) is not None
    ]


def group_name(scenario: Scenario, group: Group) -> str:
    side = find(scenario.sides, group.side)
    return f"{side.name if side else group.side}: {group.name}"
