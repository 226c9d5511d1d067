"""A scenario as its checks see it: the map, the zones, and the words in which to name things."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ..hexes import Hex
from ..maps.assemble import assemble
from ..maps.hexmap import HexMap
from ..maps.zones import Zones
from ..model import zones as z
from ..model.base import find
from ..model.expressions import Number, ParameterValue, Steps
from ..model.forces import Group, Unit
from ..model.problems import Part, Where, listed
from ..model.scenario import Scenario
from .ruleset import Ruleset

# Enough to frame the view on; a problem with a whole large map need not list all of it.
_MOST_HEXES = 400


class Item(NamedTuple):
    """A piece of a scenario that can have a problem."""

    part: Part
    id: str | None
    # Starts a sentence.
    name: str
    content: object


class Survey:
    def __init__(self, scenario: Scenario, rules: Ruleset) -> None:
        self.scenario = scenario
        self.rules = rules.for_scenario(scenario)

    @cached_property
    def map(self) -> HexMap:
        return assemble(self.scenario.map)

    @cached_property
    def zones(self) -> Zones:
        return Zones(self.map, self.scenario.zones)

    def items(self) -> Iterator[Item]:
        scenario, victory = self.scenario, self.scenario.victory
        yield Item("scenario", None, "The order of set-up", scenario.setup)
        for zone in scenario.zones:
            yield Item("zone", zone.id, f"The zone “{zone.name}”", zone)
        for group in scenario.groups:
            yield Item("group", group.id, self.group_name(group), group)
        for way_out in scenario.exits:
            yield Item("exit", way_out.id, f"The exit “{way_out.name}”", way_out)
        for number, score in enumerate(victory.scoring, 1):
            yield Item("score", score.id, f"Scoring rule {number}", score)
        for level in victory.levels:
            yield Item("level", level.id, f"The victory level “{level.name}”", level)
        yield Item("victory", None, "The end of the game", (victory.ends, victory.last_turn))

    def where(self, part: Part, item_id: str | None = None, hexes: Iterable[Hex] = ()) -> Where:
        inside = sorted(at for at in set(hexes) if at in self.map)
        shown = inside[:: len(inside) // _MOST_HEXES + 1]
        return Where(part=part, id=item_id, hexes=tuple(self.map.frame.spot(at) for at in shown))

    def hex_of(self, unit: Unit) -> Hex | None:
        return self.map.frame.hex(unit.at) if unit.at else None

    def unit_where(self, unit: Unit) -> Where:
        at = self.hex_of(unit)
        return self.where("unit", unit.id, [] if at is None else [at])

    def labels(self, hexes: Iterable[Hex]) -> str:
        return listed([self.map.frame.label(at) for at in sorted(hexes)])

    def side_name(self, side_id: str) -> str:
        side = find(self.scenario.sides, side_id)
        return side.name if side else side_id

    def group_name(self, group: Group) -> str:
        return f"{self.side_name(group.side)}'s force “{group.name}”"

    def type_name(self, unit: Unit) -> str:
        kind = self.rules.catalogue.get(unit.type)
        return unit.name or (kind.name if kind else unit.type)

    def unit_name(self, group: Group, unit: Unit) -> str:
        """Such as "Defender's Howitzer in 0104"."""
        at = self.hex_of(unit)
        place = f"the force “{group.name}”" if at is None else self.map.frame.label(at)
        return f"{self.side_name(group.side)}'s {self.type_name(unit)} in {place}"

    def zone_name(self, zone: z.Zone, otherwise: str = "its zone") -> str:
        match zone:
            case z.Named() if named := find(self.scenario.zones, zone.zone):
                return f"the zone “{named.name}”"
            case z.Edge():
                return f"the {zone.edge} edge"
            case z.Everywhere():
                return "the map"
        return otherwise

    def value(self, number: Number) -> float | None:
        """None for a number that is known only during a game."""
        match number:
            case int() | float():
                return number
            case ParameterValue() if parameter := find(self.scenario.parameters, number.parameter):
                return parameter.value
            case Steps() if (of := self.value(number.of)) is not None:
                return next((step.value for step in number.steps if of <= step.up_to), number.beyond)
        return None
