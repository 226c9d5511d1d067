"""What players must fetch for a scenario: boards, overlays, counters and record sheets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...maps.assemble import is_shipped
from ...maps.overlays import face_of
from ...model.base import find
from ...model.forces import Budget, Group, Side, Unit
from ...model.problems import counted
from ...model.triggers import AddUnits
from ...model.walk import records
from ..display import Sheet
from ..reference import wording
from .armies import TERRAIN_COUNTERS
from .blocks import Block, bullets
from .english import joined, quoted, sentence, singular
from .words import Words

# Record sheets for what a side may or may not get: about so many, and at least one of each type.
_SPARE_SHEETS = 6


class Offer(NamedTuple):
    """Units that a side may buy, roll or be sent."""

    side: str
    type: str
    most: int
    # Such as "if bought".
    how: str


def given(words: Words) -> Iterator[tuple[Group, Unit]]:
    """The scenario's own units that are in play, and that the reader may know of."""
    for group, unit in words.scenario.units():
        if _counters(words, unit.type) and not words.is_secret(group, unit):
            yield group, unit


def offers(words: Words) -> list[Offer]:
    return [offer for offer in _offers(words) if offer.most > 0 and _counters(words, offer.type)]


def _offers(words: Words) -> Iterator[Offer]:
    scenario = words.scenario
    catalogue = words.rules.catalogue_for(scenario)
    for group in scenario.groups:
        for budget in group.budgets:
            amount = words.fixed(budget.amount)
            for kind in catalogue.values():
                if price := kind.price(budget):
                    most = _SPARE_SHEETS if amount is None else int(amount / price)
                    most = min(most, budget.caps.get(kind.id, most))
                    yield Offer(group.side, kind.id, most, "if bought")
                    if cargo := budget.cargo.get(kind.id):
                        yield Offer(group.side, cargo.type, most * cargo.count, "if bought")
    for table in scenario.tables:
        lots = (lot for row in table.units for lot in row.units)
        yield from (Offer(table.side, lot.type, _SPARE_SHEETS, "if rolled") for lot in lots)
    for action in records(scenario.triggers):
        if isinstance(action, AddUnits) and (joins := find(scenario.groups, action.group)):
            count = words.fixed(action.count)
            yield Offer(
                joins.side, action.type, _SPARE_SHEETS if count is None else int(count), "if it comes"
            )


def _counters(words: Words, type_id: str) -> tuple[str, ...]:
    if type_id not in words.rules.catalogue:
        return ()
    reference = words.rules.reference
    return reference.counters(words.scenario, type_id) if reference else (type_id,)


def known_units(words: Words) -> list[Unit]:
    """One of each kind of unit that the reader knows may be in play."""
    units = [unit for _, unit in given(words)]
    types = [unit.type for unit in units]
    others = [offer.type for offer in offers(words)]
    others += [each for type_id in (*types, *others) for each in _counters(words, type_id)[1:]]
    return units + [Unit(id="any", type=each) for each in dict.fromkeys(others) if each not in types]


def counters_of(words: Words, side: Side) -> dict[str, int]:
    """By type, the squads or counters that the side is given: enough for any of its packages."""
    needed, units = Counter[str](), list(given(words))
    for group in (each for each in words.scenario.groups if each.side == side.id):
        packages: dict[str | None, Counter[str]] = {}
        for unit in (unit for owner, unit in units if owner is group):
            for type_id in _counters(words, unit.type):
                packages.setdefault(unit.package, Counter())[type_id] += unit.count
        needed += packages.get(None, Counter())
        for choice in group.choices:
            most = Counter[str]()
            for package in choice.packages:
                most |= packages.get(package.id, Counter())
            needed += most
    return {each: needed[each] for each in words.rules.catalogue if needed[each]}


def other_counters(words: Words, side: Side) -> list[str]:
    """What depends on the player's choice, on the dice or on a secret."""
    groups = [group for group in words.scenario.groups if group.side == side.id]
    found = []
    if budgets := [budget for group in groups for budget in group.budgets]:
        found.append(f"{wording(words).pieces} for its choice of {joined(_spending(words, budgets))}")
    if any(offer.side == side.id and offer.how != "if bought" for offer in offers(words)):
        found.append("counters for its reinforcements")
    found += (
        words.amount(each.count, TERRAIN_COUNTERS[each.damage]) for group in groups for each in group.terrain
    )
    units = [(group, unit) for group in groups for unit in group.units]
    if any(words.is_secret(*each) and not words.is_unseen(*each) for each in units):
        found.append("the hidden units on its own card")
    return found


def _spending(words: Words, budgets: list[Budget]) -> Iterator[str]:
    for currency in dict.fromkeys(budget.currency for budget in budgets):
        name = words.term(words.rules.currencies, currency, "points")
        same = [budget for budget in budgets if budget.currency == currency]
        amounts = [amount for each in same if not each.package and (amount := words.fixed(each.amount))]
        yield counted(sum(amounts), singular(name), name) if len(amounts) == len(same) else name


def record_sheets(words: Words) -> list[Sheet]:
    """In the order of the sides. Each subtitle says whose it is."""
    sheets: list[Sheet] = []
    units, spare = list(given(words)), offers(words)
    for side in words.scenario.sides:
        own = []
        for group, unit in units:
            if group.side == side.id and (sheet := _record(words, unit, side)):
                packages = (each for choice in group.choices for each in choice.packages)
                package = find(packages, unit.package)
                notes = [words.label(unit.at) if unit.at else "", package.name if package else ""]
                copies = -(-unit.count // words.rules.catalogue[unit.type].most)
                own += [_noted(sheet, side.name, *notes)] * copies
        possible: dict[Sheet, int] = {}
        for offer in spare:
            if offer.side == side.id and (sheet := _record(words, Unit(id="any", type=offer.type), side)):
                sheet = _noted(sheet, side.name, offer.how)
                possible[sheet] = possible.get(sheet, 0) + offer.most
        for sheet, most in possible.items():
            own += [sheet] * min(most, max(1, _SPARE_SHEETS // len(possible)))
        sheets += _numbered(own)
    return sheets


def _record(words: Words, unit: Unit, side: Side) -> Sheet | None:
    rules = words.rules
    if rules.reference:
        return rules.reference.record(words.scenario, unit, side.colour)
    return rules.sheet(unit, side.colour)


def _noted(sheet: Sheet, side: str, *notes: str) -> Sheet:
    return replace(sheet, subtitle=" · ".join(filter(None, (side, sheet.subtitle, *notes))))


def _numbered(sheets: list[Sheet]) -> Iterator[Sheet]:
    alike, seen = Counter(sheet.title for sheet in sheets), Counter[str]()
    for sheet in sheets:
        seen[sheet.title] += 1
        yield replace(sheet, title=f"{sheet.title} #{seen[sheet.title]}") if alike[sheet.title] > 1 else sheet


def equipment(words: Words) -> list[str]:
    """A line for each kind of component but counters."""
    scenario, lines = words.scenario, []
    boards = Counter(
        quoted(placed.board.name) + ("" if is_shipped(placed.board) else " (print it from this scenario)")
        for placed in words.survey.map.frame.boards.values()
    )
    if words.own_board:
        boards.clear()
        lines.append("map: print it from this scenario")
    overlays = Counter(quoted(face_of(scenario.map, each).name) for each in scenario.map.overlays)
    markers = Counter(quoted(each.name) for each in scenario.markers)
    for noun, names in (("board", boards), ("overlay", overlays), ("marker", markers)):
        if names:
            listing = joined(f"{count} × {name}" if count > 1 else name for name, count in names.items())
            lines.append(f"{noun}{'s' * (names.total() > 1)}: {listing}")
    if sheets := record_sheets(words):
        lines.append(f"record sheets: {len(sheets)}")
    if reference := words.rules.reference:
        lines += reference.supplies(words, known_units(words))
    return [sentence(line) for line in lines]


def component_blocks(words: Words) -> list[Block]:
    """All in words, for a card without pictures."""
    lines = equipment(words)
    for side in words.scenario.sides:
        needs = [words.lot(*each) for each in counters_of(words, side).items()]
        if needs := needs + other_counters(words, side):
            lines.append(sentence(f"{words.side(side.id)}: {joined(needs)}"))
    return bullets(lines)
