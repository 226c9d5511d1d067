"""A scenario as its checks see it: the map, the zones, and the words in which to name things."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from ..hexes import Hex
from ..maps.assemble import assemble
from ..maps.hexmap import HexMap
from ..maps.zones import Zones
from ..model import zones as z
from ..model.base import find
from ..model.errors import InputError, nearest
from ..model.expressions import Arithmetic, Number, ParameterValue, Steps
from ..model.forces import Group, Unit
from ..model.mentions import mentions
from ..model.problems import Part, Where, listed
from ..model.scenario import Scenario, Variant
from ..model.variants import configure
from .mending import Mender
from .questions import ARITHMETIC
from .ruleset import Ruleset, Term, UnitType

# Enough to frame the view on; a problem with a whole large map need not list all of it.
_MOST_HEXES = 400
# Finding the nearest name is slow, and a file may have thousands of wrong ones.
_MOST_HINTS = 30
# By part: the kinds of mention that can name one, and the list that holds it.
_KINDS = {
    "group": ("group", "source"), "table": ("source",), "unit_type": ("type",),
    "terrain": ("terrain", "ruinable"),
}  # fmt: skip
_LISTS = {
    "side": "sides", "group": "groups", "unit": "units", "zone": "zones", "exit": "exits", "table": "tables",
    "marker": "markers", "trigger": "triggers", "unit_type": "unit_types", "terrain": "terrains",
    "parameter": "parameters", "terrain_rule": "terrain_rules", "special_rule": "special_rules",
    "deployment": "deployments", "score": "scoring", "level": "levels", "ruin": "ruins",
}  # fmt: skip


class Item(NamedTuple):
    """A piece of a scenario that can have a problem."""

    part: Part
    id: str | None
    # Starts a sentence.
    name: str
    content: object

    @property
    def where(self) -> Where:
        return Where(part=self.part, id=self.id)


class Survey:
    def __init__(self, scenario: Scenario, rules: Ruleset) -> None:
        self.scenario = scenario
        self.rules = rules.for_scenario(scenario)
        self._hints = _MOST_HINTS

    @cached_property
    def map(self) -> HexMap:
        return assemble(self.scenario.map)

    @cached_property
    def zones(self) -> Zones:
        return Zones(self.map, self.scenario.zones)

    @cached_property
    def mend(self) -> Mender:
        return Mender(self.scenario)

    def items(self) -> Iterator[Item]:
        scenario, victory = self.scenario, self.scenario.victory
        yield Item("setup", None, "The order of set-up", scenario.setup)
        yield Item("setup", None, "The bid", scenario.bid)
        for number, ruin in enumerate(scenario.map.ruins, 1):
            yield Item("ruin", ruin.id, f"Map change {number}", ruin)
        for group in scenario.groups:
            yield Item("group", group.id, self.group_name(group), group)
        named: tuple[tuple[Part, str, Iterable[Any]], ...] = (
            ("terrain", "terrain", scenario.map.terrains),
            ("terrain_rule", "terrain rule", scenario.terrain_rules),
            ("unit_type", "unit type", scenario.unit_types),
            ("zone", "zone", scenario.zones),
            ("deployment", "suggested deployment", scenario.deployments),
            ("table", "reinforcement table", scenario.tables),
            ("trigger", "trigger", scenario.triggers),
            ("marker", "marker", scenario.markers),
            ("exit", "exit", scenario.exits),
        )
        for part, noun, things in named:
            yield from (Item(part, each.id, f"The {noun} “{each.name}”", each) for each in things)
        for number, score in enumerate(victory.scoring, 1):
            yield Item("score", score.id, f"Scoring rule {number}", score)
        for level in victory.levels:
            yield Item("level", level.id, f"The victory level “{level.name}”", level)
        ending = victory.ends, victory.last_turn, victory.consent, victory.rematch
        yield Item("victory", None, "The end of the game", ending)

    def item(self, part: Part, item_id: str | None) -> Item:
        return next(item for item in self.items() if (item.part, item.id) == (part, item_id))

    def uses(self, part: Part | Literal["parameter"], item_id: str) -> list[Item]:
        """The other items that refer to this one, variants included."""
        found = list(self._users(part, item_id))
        if part == "terrain" and item_id in self.map.terrain.values():
            found.insert(0, Item("map", None, "The map", self.scenario.map))
        known = {(item.part, item.id) for item in found}
        for variant in self.scenario.variants:
            if part == "variant":
                needs_it = item_id in variant.needs
            else:
                address = (_LISTS.get(part, ""), item_id)
                needs_it = any(address in pairwise(change.at) for change in variant.changes) or any(
                    (item.part, item.id) not in known for item in self._varied(variant)._users(part, item_id)
                )
            if needs_it:
                found.append(Item("variant", variant.id, f"The variant “{variant.name}”", variant))
        return found

    def _users(self, part: str, item_id: str) -> Iterator[Item]:
        kinds = _KINDS.get(part, (part,))
        for item in self.items():
            if (item.part, item.id) != (part, item_id) and any(
                each.name == item_id and each.kind in kinds for each in mentions(item.content)
            ):
                yield item

    def _varied(self, variant: Variant) -> Survey:
        try:
            return Survey(configure(self.scenario, [variant.id]), self.rules)
        except InputError:
            return self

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

    def hint(self, wrong: str, known: Iterable[Term | UnitType]) -> str:
        """A sentence, after a space, with the nearest of these to a wrong name; or nothing."""
        self._hints -= 1
        if self._hints < 0:
            return ""
        close = nearest(wrong, {spelling: each.id for each in known for spelling in (each.name, each.id)})
        return f" Did you mean “{close}”?" if close else ""

    def side_name(self, side_id: str) -> str:
        side = find(self.scenario.sides, side_id)
        return side.name if side else "A removed side"

    def group_name(self, group: Group) -> str:
        return f"{self.side_name(group.side)}'s force “{group.name}”"

    def type_name(self, unit: Unit) -> str:
        kind = self.rules.catalogue.get(unit.type)
        return unit.name or (kind.name if kind else "unit")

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
            case Arithmetic():
                terms = [value for term in number.terms if (value := self.value(term)) is not None]
                return ARITHMETIC[number.by](terms) if len(terms) == len(number.terms) else None
        return None
