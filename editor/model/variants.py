"""One set-up of a scenario: its variants applied and its parameters set."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice

from .base import find, put
from .errors import InputError, choices
from .names import id_meant
from .patches import Change, patched
from .scenario import Scenario, Variant

# Free variants double the set-ups one by one; nobody needs them all listed.
MAX_SETUPS = 256
_FIXED = ("format", "version", "ruleset", "variants")


def configure(
    scenario: Scenario, variants: Iterable[str] = (), values: Mapping[str, int] | None = None
) -> Scenario:
    """Applies the variants, with those that they need, and then the values.

    With any variant applied, the result has none left, and its title names them.
    """
    chosen = resolve(scenario, variants)
    if chosen:
        title = f"{scenario.title} ({', '.join(variant.name for variant in chosen)})"
        scenario = applied(scenario, chosen).changed(title=title, variants=())
    return _with_values(scenario, values or {})


def resolve(scenario: Scenario, names: Iterable[str]) -> list[Variant]:
    """These variants and those that they need, in the order in which they apply."""
    chosen = _with_needs(scenario, [id_meant(name, scenario.variants) for name in names])
    if clash := _clash(scenario, chosen):
        one, other = (variant.id for variant in clash)
        raise InputError(f"The variants {one!r} and {other!r} of {scenario.title} cannot be played together.")
    return chosen


def applied(scenario: Scenario, variants: Iterable[Variant], missed: list[Change] | None = None) -> Scenario:
    """The scenario with the changes of just these variants.

    A change to something that a later variant adds waits for it. If none does, it goes into `missed`.
    """
    waiting: list[tuple[Variant, list[Change]]] = []
    for variant in variants:
        waiting.append((variant, []))
        scenario = _with_changes(scenario, variant, variant.changes, waiting[-1][1])
    for variant, changes in waiting:
        scenario = _with_changes(scenario, variant, changes, missed)
    return scenario


def _with_changes(
    scenario: Scenario, variant: Variant, changes: Sequence[Change], missed: list[Change] | None
) -> Scenario:
    try:
        if fixed := next((change.at[0] for change in changes if change.at[0] in _FIXED), None):
            raise ValueError(f"a variant cannot change {fixed!r}")
        return patched(scenario, changes, missed)
    except ValueError as error:
        raise InputError(
            f"The variant {variant.id!r} of {scenario.title} cannot be applied: {error}."
        ) from error


def setups(scenario: Scenario) -> list[list[str]]:
    """The ways to play it: as it stands, and with each combination of variants, the extra ones aside."""
    main = [variant for variant in scenario.variants if not variant.extra]
    found = islice(_combinations(scenario, main, []), MAX_SETUPS)
    return [[variant.id for variant in setup] for setup in sorted(found, key=len)]


def _combinations(
    scenario: Scenario, rest: Sequence[Variant], taken: list[Variant]
) -> Iterator[list[Variant]]:
    yield taken
    have = {variant.id for variant in taken}
    for index, variant in enumerate(rest):
        if have.issuperset(variant.needs) and not _clash(scenario, [*taken, variant]):
            yield from _combinations(scenario, rest[index + 1 :], [*taken, variant])


def _with_needs(scenario: Scenario, names: Iterable[str]) -> list[Variant]:
    wanted, found = list(names), set()
    while wanted:
        name = wanted.pop()
        variant = find(scenario.variants, name)
        if variant is None:
            known = (each.id for each in scenario.variants)
            raise InputError(f"{scenario.title} has no variant {name!r}. {choices(name, known)}")
        if name not in found:
            found.add(name)
            wanted += variant.needs
    return [variant for variant in scenario.variants if variant.id in found]


def _clash(scenario: Scenario, chosen: Sequence[Variant]) -> tuple[Variant, Variant] | None:
    for one, other in combinations(chosen, 2):
        if one.family and one.family == other.family and one not in _with_needs(scenario, [other.id]):
            return one, other
    return None


def _with_values(scenario: Scenario, values: Mapping[str, int]) -> Scenario:
    for name, value in values.items():
        parameter = find(scenario.parameters, id_meant(name, scenario.parameters))
        if parameter is None:
            known = (each.id for each in scenario.parameters)
            raise InputError(f"{scenario.title} has no parameter {name!r}. {choices(name, known)}")
        if not parameter.lowest <= value <= parameter.highest:
            raise InputError(f"{name} must be from {parameter.lowest} to {parameter.highest}, not {value}.")
        scenario = scenario.changed(parameters=put(scenario.parameters, parameter.changed(value=value)))
    return scenario
