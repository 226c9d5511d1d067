"""The ways in which a game can end, in terms of the facts that its victory levels ask about.

Combinations that contradict themselves, or in which the game would still be going on, are left out. It does
not ask whether the forces could bring one about.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from itertools import product
from math import prod
from operator import and_, or_
from typing import NamedTuple

from ..model import expressions as e
from ..model.victory import Level
from .fates import Fates
from .ladder import Fact, Threshold, facts_of, judged, playing, rivals, samples, threshold
from .survey import Survey

# The form works these out at each keystroke.
_MOST_COMBINATIONS = 3000
_NEVER_NEGATIVE = (e.Total, e.Features, e.HeldHexes, e.Markers, e.TimesFired, e.QuietTurns, e.Turn)

_World = dict[Fact, bool]


class Ending(NamedTuple):
    """Whenever all the facts hold. Levels go by index, as in a `Band`."""

    facts: tuple[e.Condition, ...]
    level: int | None
    overlaps: tuple[int, ...] = ()


def endings(survey: Survey) -> list[Ending] | None:
    """In the order of the levels, with the gaps last. None if there are too many to work out."""
    levels = survey.scenario.victory.levels
    facts = list(dict.fromkeys(fact for level in levels for fact in facts_of(level.when)))
    worlds = _worlds(survey, facts)
    return None if worlds is None else _summed_up(levels, facts, worlds)


def _worlds(survey: Survey, facts: list[Fact]) -> list[_World] | None:
    scales: dict[e.Number, dict[Fact, Threshold]] = {}
    questions: list[list[_World]] = []
    for fact in facts:
        if found := threshold(survey, fact):
            scales.setdefault(found.number, {})[fact] = found
        elif not isinstance(fact, e.UnitsAre):
            questions.append([{fact: True}, {fact: False}])
    for number, tests in scales.items():
        values: Sequence[float] = samples(tests.values())
        if (known := survey.value(number)) is not None:
            values = [known]
        elif isinstance(number, _NEVER_NEGATIVE):
            values = [max(value, 0) for value in values]
        rows = dict.fromkeys(tuple(each.holds(value) for each in tests.values()) for value in values)
        questions.append([dict(zip(tests, row, strict=True)) for row in rows])
    fates = Fates(survey, facts)
    if fates.size * prod(map(len, questions)) > _MOST_COMBINATIONS:
        return None

    def agrees(world: _World, outcome: Sequence[Sequence[int]]) -> bool:
        for number, tests in scales.items():
            nothing = isinstance(number, e.Total) and fates.has_none(outcome, number.units)
            if nothing and any(world[fact] != each.holds(0) for fact, each in tests.items()):
                return False
        tracks = (fact for fact in facts if isinstance(fact, e.TrackOpen) and world[fact])
        return not any(fates.has_none(outcome, fact.units.changed(state="on_map")) for fact in tracks)

    worlds = []
    for about_units, outcome in fates.outcomes():
        for answers in product(*questions):
            world = about_units | {fact: holds for answer in answers for fact, holds in answer.items()}
            if agrees(world, outcome) and _is_over(survey, world, fates.sides_left(outcome)):
                worlds.append(world)
    return worlds


def _is_over(survey: Survey, world: _World, sides_left: int) -> bool:
    scenario, victory = survey.scenario, survey.scenario.victory
    return (
        sides_left <= (not victory.plays_on)
        or len(playing(survey)) < 2
        or victory.last_turn is not None
        or victory.consent is not None
        or any(effect.kind == "end" for trigger in scenario.triggers for effect in trigger.effects)
        or any(judged(condition, world.get) is not False for condition in victory.ends)
    )


def _summed_up(levels: Sequence[Level], facts: list[Fact], worlds: list[_World]) -> list[Ending]:
    """Sets of worlds are integers, with a bit for each."""
    everywhere = (1 << len(worlds)) - 1
    true = {fact: sum(1 << place for place, world in enumerate(worlds) if world[fact]) for fact in facts}

    def where(condition: e.Condition) -> int:
        if not isinstance(condition, e.Logic):
            return true[condition]
        found = 0
        for each in condition.conditions:
            found |= everywhere ^ where(each) if condition.of == "all" else where(each)
        return found if condition.of == "any" else everywhere ^ found

    claims = [where(level.when) for level in levels]
    verdicts: dict[tuple[int, tuple[int, ...]], int] = {}
    for place in range(len(worlds)):
        first = next((n for n, claim in enumerate(claims) if claim >> place & 1), len(levels))
        verdict = first, rivals(claims, first, place) if first < len(levels) else ()
        verdicts[verdict] = verdicts.get(verdict, 0) | 1 << place
    # The earlier clues are preferred: what became of units before sums, and what is so before what is not.
    clues: dict[e.Condition, int] = {}
    for about_units in (True, False):
        chosen = [fact for fact in facts if isinstance(fact, e.UnitsAre) == about_units]
        clues |= {fact: true[fact] for fact in chosen}
        clues |= {e.Logic(of="none", conditions=(fact,)): everywhere ^ true[fact] for fact in chosen}
    found = []
    for (first, overlaps), places in sorted(verdicts.items()):
        level = first if first < len(levels) else None
        own = set() if level is None else set(facts_of(levels[level].when))
        found += [Ending(each, level, overlaps) for each in _descriptions(places, everywhere, clues, own)]
    return found


def _descriptions(
    places: int, everywhere: int, clues: dict[e.Condition, int], kept: Collection[e.Condition]
) -> list[tuple[e.Condition, ...]]:
    """A few short lists of clues that between them pick out just these worlds."""
    words, masks = list(clues), list(clues.values())
    spare = [index for index, clue in enumerate(words) if clue not in kept][::-1]

    def common(chosen: Iterable[int]) -> int:
        return reduce(and_, (masks[index] for index in chosen), everywhere)

    found: dict[frozenset[int], int] = {}
    left = places
    while left:
        chosen = frozenset(index for index, holds in enumerate(masks) if holds & left & -left)
        for index in spare:
            if index in chosen and not common(chosen - {index}) & ~places:
                chosen -= {index}
        found[chosen] = common(chosen)
        left &= ~found[chosen]
    for chosen in list(found):
        if reduce(or_, (covered for other, covered in found.items() if other != chosen), 0) == places:
            del found[chosen]
    return [tuple(words[index] for index in sorted(chosen)) for chosen in found]
