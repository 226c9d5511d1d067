"""Taking a scenario's variants along when its layout changes."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ...model.base import find, put
from ...model.errors import InputError
from ...model.patches import Change
from ...model.scenario import Scenario, Variant
from ...model.variants import applied, resolve
from ..variants import recorded, reverted, viewed
from .carrying import Outcome


def with_variants(scenario: Scenario, change: Callable[[Scenario], Outcome]) -> Outcome:
    """Each variant's set-up is changed as the base is, on its own map, and the result recorded in it."""
    base, losses = change(scenario.changed(variants=()) if scenario.variants else scenario)
    if not scenario.variants:
        return Outcome(base, losses)
    base = base.changed(variants=scenario.variants)
    known, lines = set(losses), list(losses)
    for variant, ids in _showings(scenario):
        try:
            after, lost = change(viewed(scenario, ids).changed(variants=()))
            bare = _without_drawing(base, variant) if ids == (variant.id,) else base
            base = recorded(bare, ids, viewed(bare, ids), after.changed(variants=bare.variants))
            base = reverted(base, variant.id, set(_missed(base, ids)) - set(_missed(scenario, ids)))
        except InputError:
            lines.append(f"the variant “{variant.name}” no longer fits the map, and will need mending")
            continue
        lines += (f"{line}, in the variant “{variant.name}”" for line in lost if line not in known)
        known.update(lost)
    return Outcome(base, list(dict.fromkeys(lines)))


def _showings(scenario: Scenario) -> Iterator[tuple[Variant, tuple[str, ...]]]:
    """Each variant alone, and then with each other that has something which it changes."""
    waiting: dict[Variant, set[Change]] = {}
    for variant in scenario.variants:
        try:
            waiting[variant] = set(_missed(scenario, (variant.id,))).intersection(variant.changes)
        except InputError:
            # It was broken already, and the validator says so.
            continue
        yield variant, (variant.id,)
    for variant, changes in waiting.items():
        for other in waiting if changes else ():
            try:
                reached = changes.difference(_missed(scenario, (other.id, variant.id)))
            except InputError:
                continue
            if reached:
                changes -= reached
                yield variant, (other.id, variant.id)


def _missed(scenario: Scenario, ids: tuple[str, ...]) -> list[Change]:
    missed: list[Change] = []
    applied(scenario, resolve(scenario, ids), missed)
    return missed


def _without_drawing(base: Scenario, variant: Variant) -> Scenario:
    """What it draws is addressed by cells that may have gone, and so is recorded afresh."""
    now = find(base.variants, variant.id) or variant
    kept = tuple(
        each for each in now.changes if each.at[:2] != ("map", "placements") or "edits" not in each.at
    )
    return base.changed(variants=put(base.variants, now.changed(changes=kept)))
