"""The counters that a scenario calls for: enough for whatever its players may buy or be sent."""

from __future__ import annotations

import math
from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ..engine import faces
from ..engine.card.names import Names
from ..engine.display import Counter
from ..engine.ruleset import Ruleset
from ..engine.survey import Survey
from ..model.expressions import Number
from ..model.forces import Budget, Group, Side, Unit
from ..model.overlay import Damage
from ..model.reinforcements import Table
from ..model.triggers import AddUnits

DAMAGE_NAMES: dict[Damage, str] = {
    "cut": "Road cut", "damaged": "Damaged", "rubble": "Rubble", "crater": "Crater",
    "bridge_out": "Bridge out",
}  # fmt: skip
# Stands in for a number that is known only during a game, and for the length of a game with no last turn.
_GUESS = 12
# Of one type, from one budget, table or trigger.
_MOST = 99
# A table gets so many times what it brings on average.
_LUCK = 1.5


@dataclass(frozen=True, slots=True)
class Pile:
    """Counters that are all alike."""

    unit: Unit
    name: str
    front: Counter
    # Disabled or, for a counter of several squads, one squad fewer.
    back: Counter | None
    copies: int = 1
    # Its enemies are not meant to see what it is.
    camouflaged: bool = False


def piles(survey: Survey, side: Side, reader: str | None = None) -> list[Pile]:
    """In the catalogue's order. A `reader` is not shown the units that are secret from that side."""
    rules, wanted, camouflaged = survey.rules, Tally[Unit](), set[Unit]()
    for unit, count, group in _called_for(survey, side, Names(survey, reader)):
        for type_id in counter_types(survey, unit.type):
            own = unit.model_dump(include={"name", "stats", "damage"}) if type_id == unit.type else {}
            plain = Unit(id="counter", type=type_id, **own)
            wanted[plain] += count
            camouflaged.update([plain] if group and group.camouflaged else [])
    order = list(rules.catalogue)
    return [
        replace(pile(rules, unit.changed(count=size), side.colour, unit in camouflaged), copies=copies)
        for unit in sorted(wanted, key=lambda unit: order.index(unit.type))
        for size in range(rules.catalogue[unit.type].most, 0, -1)
        # Squads may be split and joined at will, so there are enough of each size.
        if (copies := wanted[unit] // size)
    ]


def pile(rules: Ruleset, unit: Unit, colour: str, camouflaged: bool = False) -> Pile:
    """One counter of a unit whose type the rule set has."""
    fresh = Unit(id=unit.id, type=unit.type)
    parts = (part.id for part in rules.catalogue[unit.type].parts)
    disabling = next(
        (part for part in parts if rules.counter(fresh.changed(damage={part: 1}), colour).disabled), None
    )
    able = unit.changed(damage={part: lost for part, lost in unit.damage.items() if part != disabling})
    back: Counter | None
    if disabling:
        back = rules.counter(able.changed(damage={**able.damage, disabling: 1}), colour)
    else:
        back = rules.counter(able.changed(count=unit.count - 1), colour) if unit.count > 1 else None
    return Pile(unit, faces.unit_name(rules, unit), rules.counter(able, colour), back, 1, camouflaged)


def counter_types(survey: Survey, type_id: str) -> list[str]:
    """None for a type that is unknown, or that the scenario's options leave out."""
    rules = survey.rules
    if type_id not in rules.catalogue:
        return []
    found = rules.reference.counters(survey.scenario, type_id) if rules.reference else (type_id,)
    return [each for each in found if each in rules.catalogue]


def cover(colour: str) -> Counter:
    """What the enemy sees of a camouflaged unit."""
    return Counter("unknown", "", (), colour)


def covers(survey: Survey, side: Side) -> int:
    """As many as its camouflaged forces could have counters."""
    groups = (group for group in survey.scenario.groups if group.side == side.id and group.camouflaged)
    return sum(_largest(survey, group) for group in groups)


def _largest(survey: Survey, group: Group) -> int:
    given = sum(unit.count for unit in group.units if unit.budget is None)
    return given + sum(
        max((count for _, count in _bought(survey, each)), default=0) for each in group.budgets
    )


def chits(survey: Survey) -> Sequence[tuple[str, str]]:
    """Each one's mark and colour: enough for the largest armies that the players could field."""
    scenario = survey.scenario
    most = sum(_largest(survey, group) for group in scenario.groups)
    most += sum(math.ceil(count) for table in scenario.tables for _, count in _rolled(survey, table))
    added = (each for trigger in scenario.triggers for each in trigger.effects if isinstance(each, AddUnits))
    most += sum(max(0, math.ceil(_value(survey, each.count))) for each in added)
    reference = survey.rules.reference
    return reference.chits(scenario, min(most, _MOST)) if reference and most else ()


def terrain_counters(survey: Survey) -> Tally[Damage]:
    found = Tally[Damage]()
    for group in survey.scenario.groups:
        for each in group.terrain:
            found[each.damage] += min(_MOST, int(_value(survey, each.count)))
    return +found


def _called_for(survey: Survey, side: Side, names: Names) -> Iterator[tuple[Unit, int, Group | None]]:
    scenario = survey.scenario
    groups = {group.id: group for group in scenario.groups if group.side == side.id}

    def some(type_id: str, count: float, group: Group | None) -> tuple[Unit, int, Group | None]:
        return Unit(id="counter", type=type_id), min(_MOST, math.ceil(count)), group

    for group in groups.values():
        known = [unit for unit in group.units if not names.is_secret(group, unit)]
        yield from ((unit, unit.count, group) for unit in known)
        for budget in group.budgets:
            for type_id, count in _bought(survey, budget):
                # Those that the scenario has bought already are among the group's units.
                listed = sum(unit.count for unit in known if (unit.budget, unit.type) == (budget.id, type_id))
                yield some(type_id, max(0, count - listed), group)
    for table in scenario.tables:
        if table.side == side.id:
            yield from (some(type_id, count, None) for type_id, count in _rolled(survey, table))
    for trigger in scenario.triggers:
        times = _turns(survey, trigger.first_turn, trigger.last_turn) if trigger.repeats else 1
        for effect in trigger.effects:
            if isinstance(effect, AddUnits) and effect.group in groups:
                yield some(effect.type, max(0, _value(survey, effect.count)) * times, groups[effect.group])


def _bought(survey: Survey, budget: Budget) -> Iterator[tuple[str, int]]:
    """How many of each type the whole budget would buy, and what would come aboard them."""
    amount = max(0, _value(survey, budget.amount))
    for kind in survey.rules.catalogue_for(survey.scenario).values():
        if price := kind.price(budget):
            count = min(math.floor(round(amount / price, 6)), budget.caps.get(kind.id, _MOST), _MOST)
            yield kind.id, count
            if cargo := budget.cargo.get(kind.id):
                yield cargo.type, count * cargo.count


def _rolled(survey: Survey, table: Table) -> Iterator[tuple[str, float]]:
    turns = _turns(survey, table.first_turn, table.last_turn)
    laps, rest = divmod(turns, len(table.rolls))
    rolls = laps * sum(table.rolls) + sum(table.rolls[:rest])
    throws = [sum(dice) for dice in product(range(1, 7), repeat=table.dice)] if table.units and rolls else []
    rows = [next((row for row in table.units if throw <= row.up_to), table.units[-1]) for throw in throws]
    for type_id in dict.fromkeys(lot.type for row in rows for lot in row.units):
        brought = [sum(lot.count for lot in row.units if lot.type == type_id) for row in rows]
        usual = _LUCK * rolls * sum(brought) / len(brought)
        yield type_id, min(rolls * max(brought), usual + max(brought))


def _turns(survey: Survey, first: Number, last: Number | None) -> int:
    last = survey.scenario.victory.last_turn if last is None else last
    end = None if last is None else survey.value(last)
    return _GUESS if end is None else max(0, int(end - (survey.value(first) or 1)) + 1)


def _value(survey: Survey, number: Number) -> float:
    value = survey.value(number)
    return _GUESS if value is None else value
