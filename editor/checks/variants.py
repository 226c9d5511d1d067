"""Variants that are badly made, and variants that break a scenario."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from ..engine.mending import Mender
from ..engine.survey import Survey
from ..model.base import find
from ..model.errors import InputError
from ..model.patches import Change
from ..model.problems import Problem, Where, counted, listed, warning
from ..model.scenario import Scenario, Variant
from ..model.variants import applied, configure, resolve, setups

_Key = tuple[str, str, str, str | None]


def definition_problems(survey: Survey) -> Iterator[Problem]:
    """What can be seen without checking the set-ups."""
    scenario = survey.scenario
    needs = [problem for variant in scenario.variants for problem in _needs(survey, variant)]
    yield from needs
    for variant in () if needs else scenario.variants:
        where = Where(part="variant", id=variant.id)
        try:
            chosen = resolve(scenario, [variant.id])
        except InputError:
            message = (
                f"The variant “{variant.name}” builds on variants that exclude each other, so it can never "
                "be played. Build it on fewer, or put them in different families."
            )
            yield warning("bad-needs", message, where)
            continue
        try:
            applied(scenario, chosen)
        except InputError as refusal:
            message = f"The variant “{variant.name}” cannot be applied: {_cause(refusal)}"
            yield warning("bad-variant", message, where)


def _cause(refusal: InputError) -> str:
    return str(refusal).split("cannot be applied: ", 1)[-1]


def _needs(survey: Survey, variant: Variant) -> Iterator[Problem]:
    variants = survey.scenario.variants
    for name in variant.needs:
        needed, others = find(variants, name), tuple(each for each in variant.needs if each != name)
        if needed is None or needed is variant:
            fault = "itself" if needed else "a variant that was removed"
            fix = survey.mend.change("Stop building on it", variant, needs=others)
        elif needed.extra and not variant.extra:
            fault = f"the optional rule “{needed.name}”, so it is not among the set-ups"
            fix = survey.mend.change("Make it optional too", variant, extra=True)
        elif variants.index(needed) > variants.index(variant):
            fault = f"“{needed.name}”, which comes after it, so it is not among the set-ups"
            order = [each for each in variants if each is not variant]
            order.insert(order.index(needed) + 1, variant)
            is_loop = variant.id in needed.needs
            fix = None if is_loop else survey.mend.change("Move it down", survey.scenario, variants=order)
        else:
            continue
        message = f"The variant “{variant.name}” builds on {fault}."
        yield warning("bad-needs", message, Where(part="variant", id=variant.id), fix)


def setup_problems(
    scenario: Scenario, known: list[Problem], check: Callable[[Scenario], list[Problem]]
) -> Iterator[Problem]:
    """Each problem is laid to the smallest set-up that has it."""
    broken = {each.where.id for each in known if each.code in ("bad-needs", "bad-variant")}
    seen: list[tuple[set[str], set[_Key]]] = [(set(), set(map(_key, known)))]
    extras = [[variant.id] for variant in scenario.variants if variant.extra]
    for names in [*setups(scenario)[1:], *extras]:
        try:
            chosen = resolve(scenario, names)
        except InputError:
            continue
        ids = tuple(variant.id for variant in chosen)
        if not broken.isdisjoint(ids):
            continue
        title = listed([f"“{variant.name}”" for variant in chosen])
        try:
            found = check(configure(scenario, ids))
        except InputError as refusal:
            message = f"The variants {title} cannot be applied together: {_cause(refusal)}"
            yield warning("bad-variant", message, Where(part="variant", id=ids[-1]))
            continue
        old = set[_Key]().union(*(keys for part, keys in seen if part.issubset(ids)))
        seen.append((set(ids), set(map(_key, found))))
        for problem in found:
            if _key(problem) not in old:
                yield problem.changed(message=f"With {title}: {problem.message}", variants=ids)
    yield from _idle_changes(scenario, broken)


def _key(problem: Problem) -> _Key:
    """Not the message, whose figures differ from one set-up to the next."""
    return problem.severity, problem.code, problem.where.part, problem.where.id


def _idle_changes(scenario: Scenario, broken: set[str | None]) -> Iterator[Problem]:
    every, mend = setups(scenario), Mender(scenario)
    for variant in scenario.variants:
        idle, tried = list(variant.changes), False
        for names in every:
            if idle and variant.id not in broken and (variant.extra or variant.id in names):
                missed: list[Change] = []
                with suppress(InputError):
                    applied(scenario, resolve(scenario, [*names, variant.id]), missed)
                    idle, tried = [each for each in idle if any(each is other for other in missed)], True
        if idle and tried:
            message = (
                f"The variant “{variant.name}” has {counted(len(idle), 'change')} to something that was "
                "removed, and that no set-up has."
            )
            kept = tuple(change for change in variant.changes if change not in idle)
            fix = mend.change(f"Drop the change{'s' * (len(idle) > 1)}", variant, changes=kept)
            yield warning("idle-change", message, Where(part="variant", id=variant.id), fix)
