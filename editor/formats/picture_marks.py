"""What a scenario marks on its map: zones, the ways on and off, objective markers and fixed units."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..art.areas import INSETS, Area
from ..edits.dice import roll_words, rolls_of
from ..edits.forces import package_letters
from ..engine import faces
from ..engine.card.names import Names
from ..engine.display import Counter
from ..engine.survey import Survey
from ..hexes import Hex
from ..model.base import find
from ..model.zones import Everywhere, Zone

_EXIT, _NO_SIDE = "#16803c", "#6b6f76"


@dataclass(frozen=True, slots=True)
class Piece:
    at: Hex
    counter: Counter
    name: str
    # The letter of the package without which it is not in the game.
    package: str
    # How many counters it is.
    copies: int


class Flag(NamedTuple):
    at: Hex
    colour: str | None
    name: str


def zones(survey: Survey) -> Iterator[Area]:
    for index, zone in enumerate(survey.scenario.zones):
        yield Area(survey.zones.named(zone.id), zone.colour, zone.name, inset=INSETS[index % len(INSETS)])


def entries(survey: Survey) -> Iterator[Area]:
    """Where units enter and leave. Those that share their hexes and colour share an area too."""
    names: dict[Area, list[str]] = {}
    for area in _ways(survey):
        names.setdefault(replace(area, name=""), []).append(area.name)
    for area, found in names.items():
        yield replace(area, name=", ".join(dict.fromkeys(filter(None, found))))


def _ways(survey: Survey) -> Iterator[Area]:
    scenario = survey.scenario

    def edge(zone: Zone) -> frozenset[Hex]:
        return frozenset(filter(survey.map.frame.is_edge, survey.zones.hexes(zone)))

    def colour(side_id: str) -> str:
        side = find(scenario.sides, side_id)
        return side.colour if side else _NO_SIDE

    for way_out in scenario.exits:
        if way_out.zone != Everywhere() and not way_out.lost:
            yield Area(edge(way_out.zone), _EXIT, f"Exit: {way_out.name}", "hatched", INSETS[2])
    for group in scenario.groups:
        if group.arrival and group.zone != Everywhere():
            yield Area(edge(group.zone), colour(group.side), f"Entry: {group.name}", "outlined", 8)
    for table in scenario.tables:
        for entry, rolls in zip(table.entries, rolls_of(table.entries, table.entry_dice), strict=True):
            area = Area(edge(entry.zone), colour(table.side), f"Entry: {table.name}", "outlined", INSETS[0])
            if len(table.entries) == 1:
                yield area
            elif rolls and table.entry_dice == 1:
                yield replace(area, name="", faces=tuple(rolls))
            elif rolls:
                yield replace(area, name=roll_words(rolls))


def flags(survey: Survey) -> Iterator[Flag]:
    for marker in survey.scenario.markers:
        if marker.at and (at := survey.map.frame.hex(marker.at)) is not None:
            holder = find(survey.scenario.sides, marker.held_by)
            yield Flag(at, holder.colour if holder else None, marker.name)


def pieces(survey: Survey, side: str | None) -> Iterator[Piece]:
    """The units that the scenario itself places, but for those that `side`'s card keeps secret too."""
    scenario, rules, names = survey.scenario, survey.rules, Names(survey, side)
    for group, unit in scenario.units():
        at = survey.map.frame.hex(unit.at) if unit.at else None
        if at is None or names.is_secret(group, unit):
            continue
        kind = rules.catalogue.get(unit.type)
        most = kind.most if kind else 1
        top = faces.face(rules, unit.changed(count=min(unit.count, most)), faces.colour_of(scenario, group))
        top = faces.standing(rules, survey.map.frame, unit, top)
        letter = package_letters(group).get(unit.package, "?") if unit.package else ""
        yield Piece(at, top, faces.unit_name(rules, unit), letter, -(-unit.count // most))
