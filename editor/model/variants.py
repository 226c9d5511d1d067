"""One set-up of a scenario: its variants applied and its parameters set."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

from .base import find, put, without
from .errors import InputError, choices
from .scenario import Scenario, Variant


def configure(
    scenario: Scenario, variants: Iterable[str] = (), values: Mapping[str, int] | None = None
) -> Scenario:
    """Applies the variants in order, then the values."""
    for name in variants:
        variant = find(scenario.variants, name)
        if variant is None:
            known = (each.id for each in scenario.variants)
            raise InputError(f"{scenario.title} has no variant {name!r}. {choices(name, known)}")
        try:
            scenario = _patched(scenario, variant)
        except ValueError as error:
            raise InputError(f"The variant {name!r} of {scenario.title} repeats an id.") from error
    return _with_values(scenario, values or {})


def setups(scenario: Scenario) -> list[list[str]]:
    """The ways to play it: as it stands, and with each variant."""
    return [[], *([variant.id] for variant in scenario.variants)]


def _with_values(scenario: Scenario, values: Mapping[str, int]) -> Scenario:
    for name, value in values.items():
        parameter = find(scenario.parameters, name)
        if parameter is None:
            known = (each.id for each in scenario.parameters)
            raise InputError(f"{scenario.title} has no parameter {name!r}. {choices(name, known)}")
        if not parameter.lowest <= value <= parameter.highest:
            raise InputError(f"{name} must be from {parameter.lowest} to {parameter.highest}, not {value}.")
        scenario = scenario.changed(parameters=put(scenario.parameters, parameter.changed(value=value)))
    return scenario


def _patched(scenario: Scenario, variant: Variant) -> Scenario:
    removed: dict[str, tuple[str, ...]] = {str(name): ids for name, ids in variant.remove.items()}

    def merged(owner: object, *names: str) -> dict[str, Any]:
        return {
            name: reduce(put, getattr(variant, name), without(getattr(owner, name), *removed.get(name, ())))
            for name in names
        }

    patched = scenario.changed(
        options={**scenario.options, **variant.options},
        victory=scenario.victory.changed(**merged(scenario.victory, "scoring", "levels")),
        **merged(scenario, "zones", "groups", "exits"),
    )
    return _with_values(patched, variant.parameters)
