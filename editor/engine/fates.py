"""What can have become of the units that some conditions ask about, taken together.

A lot is what may befall one unit, such as escaping by one exit. What befalls a selector's units is a set of
lots, kept as an integer with a bit for each.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations, product
from math import prod
from operator import or_
from typing import NamedTuple

from ..model import expressions as e
from ..model.forces import Group, Unit
from ..model.reinforcements import Table
from .ladder import Fact, playing
from .questions import FATES
from .survey import Survey

# The sets of lots double with each.
_MOST_LOTS = 9
_PRESENT = ("waiting", "on_map")
_CHANGING = {"state": None, "exit": None, "zone": None}

# For each subject, the sets of lots that fit.
Outcome = Sequence[Sequence[int]]


class _Member(NamedTuple):
    """One of the scenario's units, or whatever of one type a force may buy or be sent."""

    side: str
    force: str
    unit: str | None
    type: str
    classes: frozenset[str]
    size: int
    tags: tuple[str, ...]
    several: bool

    def passes(self, selector: e.Selector) -> bool:
        return (
            selector.side in (None, self.side)
            and selector.group in (None, self.force)
            and selector.unit in (None, self.unit)
            and selector.tag in (None, *self.tags)
            and (not selector.types or self.type in selector.types)
            and (not selector.classes or not self.classes.isdisjoint(selector.classes))
            and (selector.smallest is None or selector.smallest <= self.size)
            and (selector.largest is None or self.size <= selector.largest)
        )


class _Lot(NamedTuple):
    fate: str
    exit: str | None = None
    # The narrower states and the zones that it is in.
    also: frozenset[object] = frozenset()

    def passes(self, asked: e.UnitsAre | e.Selector) -> bool:
        narrow = asked.state in ("immobile", "stranded", "dormant")
        return (
            (asked.state is None or self.fate in FATES[asked.state])
            and (not narrow or asked.state in self.also)
            and asked.exit in (None, self.exit)
            and (asked.zone is None or asked.zone in self.also)
        )


@cache
def _subsets(lots: int) -> int:
    """A bit for each set of lots that has none but these."""
    return sum(1 << part for part in range(lots + 1) if not part & ~lots)


class Fates:
    def __init__(self, survey: Survey, facts: Sequence[Fact]) -> None:
        self._survey = survey
        self._army = list(self._roll_call())
        self._members: dict[e.Selector, frozenset[_Member]] = {}
        self._relations: dict[e.Selector, tuple[int, list[int]]] = {}
        self._asked: dict[e.Selector, list[e.UnitsAre]] = {}
        for fact in facts:
            if isinstance(fact, e.UnitsAre):
                self._asked.setdefault(fact.units, []).append(fact)
        self._subjects = list(self._asked)
        self._lots = self._all_lots([fact for fact in facts if isinstance(fact, e.UnitsAre)])
        too_many = len(self._lots) > _MOST_LOTS
        self._answers = [] if too_many else [self._answers_about(subject) for subject in self._subjects]
        # How many combinations `outcomes` has to try.
        self.size = float("inf") if too_many else prod(map(len, self._answers))
        self._present = sum(1 << n for n, lot in enumerate(self._lots) if lot.fate in _PRESENT)
        self._owners = [self._side_of(subject) for subject in self._subjects]

    def outcomes(self) -> Iterator[tuple[dict[Fact, bool], Outcome]]:
        """Each consistent set of answers to the facts about units."""
        numbered = list(enumerate(self._subjects))
        inside = [
            (a, b) for a, part in numbered for b, whole in numbered if a != b and self._within(part, whole)
        ]
        made_of = [(n, parts) for n, whole in numbered if (parts := self._made_of(whole))]
        for chosen in product(*(answers.items() for answers in self._answers)):
            sets = [fitting for _, fitting in chosen]
            for a, b in inside:
                fitting = sum(1 << part for part in sets[a]) & reduce(or_, map(_subsets, sets[b]), 0)
                sets[a] = [part for part in sets[a] if fitting >> part & 1]
                sets[b] = [whole for whole in sets[b] if _subsets(whole) & fitting]
            for n, parts in made_of:
                possible = reduce(or_, (lots for part in parts for lots in sets[part]), 0)
                sets[n] = [whole for whole in sets[n] if not whole & ~possible]
            if all(sets):
                pairs = zip(self._asked.values(), chosen, strict=True)
                yield {fact: row[n] for facts, (row, _) in pairs for n, fact in enumerate(facts)}, sets

    def has_none(self, outcome: Outcome, units: e.Selector) -> bool:
        """No unit can pass the selector."""
        if units not in self._relations:
            # Lots tell apart only what the facts ask, so any unit of the right fate might pass.
            fates = FATES[units.state] if units.state else None
            lots = sum(1 << n for n, lot in enumerate(self._lots) if fates is None or lot.fate in fates)
            anyhow = units.changed(**_CHANGING)
            self._relations[units] = (
                lots,
                [n for n, each in enumerate(self._subjects) if self._within(anyhow, each)],
            )
        lots, wholes = self._relations[units]
        return any(not any(each & lots for each in outcome[n]) for n in wholes)

    def sides_left(self, outcome: Outcome) -> int:
        """How many sides are sure to have a unit on the map or waiting."""
        stays = (all(each & self._present for each in sets) for sets in outcome)
        return len({side for side, sure in zip(self._owners, stays, strict=True) if sure and side})

    def _all_lots(self, facts: Sequence[e.UnitsAre]) -> list[_Lot]:
        states = {fact.state for fact in facts}
        narrow: list[object] = [each for each in ("immobile", "stranded", "dormant") if each in states]
        narrow += dict.fromkeys(fact.zone for fact in facts if fact.zone)
        exits = dict.fromkeys([None, *(fact.exit for fact in facts)])
        lots = [_Lot("destroyed"), *(_Lot("escaped", each) for each in exits)]
        lots += [_Lot("captured")] * ("captured" in states)
        lots += [_Lot("waiting")] * bool(states & {"waiting", "on_map", "dormant"})
        if "dormant" in states:
            lots.append(_Lot("waiting", also=frozenset(["dormant"])))
        for size in range(len(narrow[:_MOST_LOTS]) + 1):
            lots += [_Lot("on_map", also=frozenset(each)) for each in combinations(narrow[:_MOST_LOTS], size)]
        return lots

    def _answers_about(self, subject: e.Selector) -> dict[tuple[bool, ...], list[int]]:
        """By the answers to its facts, the sets of lots that give them."""
        named = {lot.exit for lot in self._lots}
        ways = {
            way.id if way.id in named else None
            for way in self._survey.scenario.exits
            if not way.lost and self._of(way.units) & self._of(subject)
        }
        if any(getattr(effect, "fate", None) == "escaped" for effect in self._effects()):
            ways.add(None)
        barred = sum(
            1 << n for n, lot in enumerate(self._lots) if lot.fate == "escaped" and lot.exit not in ways
        )
        tests = [
            (fact.quantifier, sum(1 << n for n, lot in enumerate(self._lots) if lot.passes(fact)))
            for fact in self._asked[subject]
        ]
        single = self._is_single(subject)
        # A selector that asks about the game itself may end up with no units at all.
        fewest = 0 if self._is_changeable(subject) else 1
        answers: dict[tuple[bool, ...], list[int]] = {}
        for lots in range(fewest, 1 << len(self._lots)):
            if not lots & barred and not (single and lots.bit_count() > 1):
                row = tuple(
                    bool(lots and not lots & ~passing)
                    if how == "all"
                    else bool(lots & passing) == (how == "any")
                    for how, passing in tests
                )
                answers.setdefault(row, []).append(lots)
        return answers

    def _effects(self) -> Iterator[object]:
        return (effect for trigger in self._survey.scenario.triggers for effect in trigger.effects)

    def _of(self, selector: e.Selector) -> frozenset[_Member]:
        """Every unit that it might select."""
        if selector not in self._members:
            certain = [self._of(each) for each in selector.unless if not self._is_changeable(each)]
            self._members[selector] = frozenset(
                each for each in self._army if each.passes(selector)
            ).difference(*certain)
        return self._members[selector]

    def _roll_call(self) -> Iterator[_Member]:
        scenario, catalogue = self._survey.scenario, self._survey.rules.catalogue

        def member(force: Group | Table, type_id: str, unit: Unit | None, nth: int = 0) -> Iterator[_Member]:
            if kind := catalogue.get(type_id):
                # A train's counters take their sections in turn, and each section has a class named for it.
                own = (
                    kind.sections[nth % len(kind.sections)]
                    if kind.sections and unit and unit.count == 1
                    else None
                )
                others = tuple(f"_{section}" for section in kind.sections if own and section != own)
                classes = frozenset(each for each in kind.classes if not each.endswith(others))
                tags = (*force.tags, *(unit.tags if unit else ()))
                several = unit is None or unit.count > 1
                yield _Member(
                    force.side,
                    force.id,
                    unit.id if unit else None,
                    kind.id,
                    classes,
                    kind.size,
                    tags,
                    several,
                )

        for group in scenario.groups:
            seen: Counter[str] = Counter()
            for unit in group.units:
                yield from member(group, unit.type, unit, seen[unit.type])
                seen[unit.type] += unit.count
            for type_id in self._extras(group):
                yield from member(group, type_id, None)
        for table in scenario.tables:
            for lot in (lot for row in table.units for lot in row.units):
                yield from member(table, lot.type, None)

    def _extras(self, group: Group) -> Iterator[str]:
        for budget in group.budgets:
            kinds = self._survey.rules.catalogue_for(self._survey.scenario).values()
            yield from (kind.id for kind in kinds if kind.price(budget) is not None)
            yield from (lot.type for lot in budget.cargo.values())
        for trigger in self._survey.scenario.triggers:
            yield from (
                each.type for each in trigger.effects if each.kind == "add" and each.group == group.id
            )

    def _is_changeable(self, selector: e.Selector) -> bool:
        own = selector.state or selector.exit or selector.zone or selector.reached or selector.by
        return bool(own) or any(map(self._is_changeable, selector.unless))

    def _is_single(self, selector: e.Selector) -> bool:
        return [member.several for member in self._of(selector)] == [False]

    def _within(self, part: e.Selector, whole: e.Selector) -> bool:
        """Every unit of the one is a unit of the other."""
        if self._is_changeable(whole):
            return part == whole
        return bool(self._of(part)) and self._of(part) <= self._of(whole)

    def _made_of(self, whole: e.Selector) -> list[int]:
        """The smaller subjects that make up all of this one, if there are such."""
        parts = {
            n: self._of(part)
            for n, part in enumerate(self._subjects)
            if part != whole and not self._is_changeable(part) and self._within(part, whole)
        }
        return list(parts) if self._of(whole) == frozenset().union(*parts.values()) else []

    def _side_of(self, selector: e.Selector) -> str | None:
        sides = {member.side for member in self._of(selector)}
        return sides.pop() if len(sides) == 1 and sides <= set(playing(self._survey)) else None
