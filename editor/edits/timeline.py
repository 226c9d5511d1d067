"""Adding what happens during a game: reinforcements, dice tables, triggers and objective markers."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count

from ..maps.assemble import assemble
from ..maps.zones import Zones
from ..model.base import fresh_id
from ..model.forces import Arrival, Group
from ..model.problems import Where
from ..model.reinforcements import EntryRow, Table, UnitRow
from ..model.scenario import Scenario
from ..model.triggers import Trigger
from ..model.victory import Marker
from ..model.zones import Edge, Everywhere, Hexes
from .dice import FACES
from .paths import appended


def unused_name(stem: str, taken: Iterable[str]) -> str:
    """The stem itself, or else the stem and a number from 2."""
    names = set(taken)
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem} {n}") not in names)


def add_reinforcements(scenario: Scenario, side_id: str) -> tuple[Scenario, Where]:
    """They come on turn 2, where the side's other arrivals do, or else behind its lines."""
    own = [group for group in scenario.groups if group.side == side_id]
    name = unused_name("Reinforcements", (group.name for group in own))
    group = Group(
        id=fresh_id(f"{side_id} {name}", (*scenario.groups, *scenario.tables)),
        name=name,
        side=side_id,
        zone=next((group.zone for group in own if group.arrival), None) or _home_edge(scenario, own),
        arrival=Arrival(turn=2),
    )
    return appended(scenario, ("groups",), group), Where(part="group", id=group.id)


def _home_edge(scenario: Scenario, own: Iterable[Group]) -> Edge:
    """The edge that these forces' zones cover most of; the north if none stands out."""
    zones = Zones(assemble(scenario.map), scenario.zones)
    home = {at for group in own if group.zone != Everywhere() for at in zones.hexes(group.zone)}

    def share(edge: Edge) -> float:
        hexes = zones.hexes(edge)
        return len(hexes & home) / max(len(hexes), 1)

    return max((Edge(edge=each) for each in ("north", "east", "south", "west")), key=share)


def add_table(scenario: Scenario, side_id: str | None = None) -> tuple[Scenario, Where]:
    """With a blank row for each face of a die. It is for the last side, unless another is given."""
    name = unused_name("Dice table", (table.name for table in scenario.tables))
    faces = range(1, FACES + 1)
    table = Table(
        id=fresh_id(name, (*scenario.groups, *scenario.tables)),
        name=name,
        side=side_id or (scenario.sides[-1].id if scenario.sides else "nobody"),
        units=tuple(UnitRow(up_to=face) for face in faces),
        entries=tuple(EntryRow(up_to=face, zone=Hexes()) for face in faces),
    )
    return appended(scenario, ("tables",), table), Where(part="table", id=table.id)


def add_trigger(scenario: Scenario) -> tuple[Scenario, Where]:
    name = unused_name("Trigger", (trigger.name for trigger in scenario.triggers))
    trigger = Trigger(id=fresh_id(name, scenario.triggers), name=name)
    return appended(scenario, ("triggers",), trigger), Where(part="trigger", id=trigger.id)


def add_marker(scenario: Scenario) -> tuple[Scenario, Where]:
    name = unused_name("Objective", (marker.name for marker in scenario.markers))
    marker = Marker(id=fresh_id(name, scenario.markers), name=name)
    return appended(scenario, ("markers",), marker), Where(part="marker", id=marker.id)
