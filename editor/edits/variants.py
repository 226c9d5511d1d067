"""Editing a scenario with variants applied, and recording each edit in one of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from ..model.base import find, put
from ..model.errors import InputError
from ..model.patches import Address, Change, difference, patched, setting, value_in
from ..model.problems import Where, listed
from ..model.scenario import Scenario, Variant
from ..model.variants import applied, resolve
from ..model.walk import records
from .paths import part_at
from .renaming import Added, added_by, free_id, renamed_in_variants, with_each_change


def viewed(base: Scenario, ids: Iterable[str]) -> Scenario:
    """With these variants applied, and still listed."""
    return applied(base, resolve(base, ids))


def recorded(base: Scenario, editing: Sequence[str], shown: Scenario, edited: Scenario) -> Scenario:
    """The base, after an edit of what it shows with these variants. The last of them takes the edit.

    Raises InputError if another of them would override it.
    """
    if not editing and not edited.variants:
        return edited
    if not editing:
        # A stroke on the map adds nothing with an id, and need not be compared hex by hex.
        flat = edited.changed(
            map=edited.map.changed(placements=shown.map.placements), variants=shown.variants
        )
        edit = difference(shown, flat)
        return _following(_kept_apart(edited, base, shown, edit), edit)
    base = base.changed(variants=edited.variants)
    edit = difference(shown, edited.changed(variants=shown.variants))
    if not edit or find(base.variants, editing[-1]) is None:
        return base
    base = _kept_apart(base, base, shown, edit)
    chosen = resolve(base, editing)
    place = [variant.id for variant in chosen].index(editing[-1])
    variant, under = chosen[place], applied(base, chosen[:place])
    with suppress(ValueError, InputError):
        changes = _merged(variant, under, edit)
        result = base.changed(variants=put(base.variants, variant.changed(changes=changes)))
        if viewed(result, editing) == edited.changed(variants=result.variants):
            return result
    others = listed([f"“{each.name}”" for each in chosen[place + 1 :] or chosen[:place]])
    if not others:
        raise InputError(
            f"That cannot be recorded in “{variant.name}”. Make the change in the base scenario."
        )
    raise InputError(
        f"That cannot be recorded in “{variant.name}”, because {others} would override it. "
        f"Make the change there, or move “{variant.name}” down the list of variants."
    )


def reverted(scenario: Scenario, variant_id: str, changes: Iterable[Change]) -> Scenario:
    variant, gone = find(scenario.variants, variant_id), set(changes)
    assert variant is not None
    kept = tuple(change for change in variant.changes if change not in gone)
    return scenario.changed(variants=put(scenario.variants, variant.changed(changes=kept)))


def touched(changes: Iterable[Change]) -> dict[Where, str]:
    """By part: whether it is `added`, `changed` or `removed`."""
    marks: dict[Where, str] = {}
    for change in changes:
        where, whole = part_at(change.at)
        if whole:
            marks[where] = "removed" if change.remove else "added"
        else:
            marks.setdefault(where, "changed")
    return marks


def _following(base: Scenario, edit: Sequence[Change]) -> Scenario:
    """The variants' changes to an item go when it does, and follow a unit to another force."""
    gone = {each.at for each in edit if each.remove and len(each.at) > 1 and each.at[0] != "options"}
    gone = {at for at in gone if not isinstance(value_in(base, at[:-1]), Mapping)}
    gone -= {each.at for variant in base.variants for each in variant.changes if each.to is not None}
    homes = {unit.id: group.id for group, unit in base.units()} if gone else {}

    def follow(change: Change) -> Change | None:
        at = change.at
        if not _within(at, gone):
            return change
        if at[0] == "groups" and at[2:3] == ("units",) and at[3:] and at[3] in homes:
            return change.changed(at=("groups", homes[at[3]], *at[2:]))
        return None

    return with_each_change(base, follow) if gone else base


def _merged(variant: Variant, under: Scenario, edit: Sequence[Change]) -> tuple[Change, ...]:
    """The variant's changes with the edit among them.

    What the edit does not touch stays as it is, though it may do nothing in this set-up.
    """
    waiting: list[Change] = []
    after = patched(patched(under, variant.changes), edit, waiting)
    altered = {change.at for change in edit if not change.order}
    around = {at[:length] for at in altered for length in range(1, len(at))}
    reordered = {change.at for change in edit if change.order}
    kept: list[Change] = []
    wholes: set[Address] = set()
    for change in variant.changes:
        if _within(change.at, altered):
            continue
        inside = change.at in around or any(_within(at, {change.at}) for at in reordered)
        # What it adds whole stays whole, since the other set-ups may not have it at all.
        if inside and not change.order and not change.remove and (whole := setting(after, change.at)):
            wholes.add(change.at)
            kept.append(whole)
        else:
            kept.append(change)
    kept = [each for each in kept if not _within(each.at[:-1], wholes)]
    fresh = [each for each in difference(under, after) if not _within(each.at, wholes)]
    new = [each for each in fresh if not each.order and (_within(each.at, altered) or each.at in around)]
    merged = (*kept, *new, *waiting)
    if not (reordered or any(each.order for each in merged)):
        return merged
    unordered = tuple(each for each in merged if not each.order)
    orders = {each.at: each for each in merged if each.order and each.at not in around | reordered}
    orders |= {
        each.at: each
        for each in difference(patched(under, (*unordered, *orders.values())), after)
        if each.order
    }
    return (*unordered, *orders.values())


def _within(at: Address, others: set[Address]) -> bool:
    return any(at[:length] in others for length in range(1, len(at) + 1))


def _kept_apart(result: Scenario, base: Scenario, shown: Scenario, edit: Sequence[Change]) -> Scenario:
    """A new item's id may be one that another variant gives to an item of its own, which then takes another.

    Otherwise one would replace the other whenever both were played.
    """
    new = [each for change in edit for each in added_by(change)]
    if not new:
        return result
    theirs = {each for variant in base.variants for change in variant.changes for each in added_by(change)}
    clashes = [each for each in dict.fromkeys(new) if each in theirs]
    if not clashes:
        return result
    # One that was already there has only moved, as a unit does from one force to another.
    old = {each for root in (base, shown) for each in _items_of(root)}
    taken = {each.id for each in (*theirs, *new)}
    taken.update(str(each.__dict__.get("id")) for each in records((base, shown)))
    for item in clashes:
        if item not in old:
            taken.add(name := free_id(item.id, taken))
            result = renamed_in_variants(result, item, name)
    return result


def _items_of(scenario: Scenario) -> set[Added]:
    bare = scenario.map.changed(overlays=(), ruins=(), terrains=())
    empty = Scenario(title="", ruleset=scenario.ruleset, map=bare, variants=scenario.variants)
    return {each for change in difference(empty, scenario) for each in added_by(change)}
