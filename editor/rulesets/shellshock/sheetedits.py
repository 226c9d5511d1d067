"""Changes to a record sheet that keep its letters, its sections and its location chart in step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from string import ascii_lowercase, ascii_uppercase
from typing import Any, TypeVar

from ...edits.paths import Path, appended, removed, replaced, value_at
from ...model.base import fresh_id
from ...model.shellshock.sheet import (
    BODY,
    ROWS,
    Bin,
    Crewman,
    Equipment,
    Pace,
    Purpose,
    RecordSheet,
    Section,
    Weapon,
)
from .kinds import Item
from .sheetwords import PURPOSES

ROW_HOLDS = 8
# The rows of the location chart that a new one takes. Anything else takes one.
_BULK: dict[Purpose, int] = {"engine": 4, "drive": 3, "turret": 2, "fuel": 2}
_Listed = TypeVar("_Listed", Weapon, Bin, Equipment, Crewman)


def items(record: RecordSheet) -> Iterator[tuple[Path, Item]]:
    """Everything that has a letter."""
    yield from ((("crew", index), each) for index, each in enumerate(record.crew))
    yield from ((("equipment", index), each) for index, each in enumerate(record.equipment))
    for index, weapon in enumerate(record.weapons):
        yield ("weapons", index), weapon
        yield from ((("weapons", index, "bins", place), each) for place, each in enumerate(weapon.bins))


def free_letter(record: RecordSheet) -> str:
    taken = {item.letter for _, item in items(record)}.union(*record.locations)
    pairs = map("".join, product(ascii_lowercase, repeat=2))
    letters = chain(ascii_uppercase, (2 * each for each in ascii_lowercase), pairs)
    return next(each for each in letters if each not in taken)


def _bulk(item: Item) -> int:
    return _BULK.get(item.purpose, 1) if isinstance(item, Equipment) else 1


def placed(record: RecordSheet, item: Item) -> RecordSheet:
    """In the emptiest run of rows, as far as they have room."""
    rows, size = record.locations, _bulk(item)
    first = min(range(ROWS - size + 1), key=lambda start: sum(map(len, rows[start : start + size])))
    return record.changed(
        locations=tuple(
            (*row, item.letter) if first <= index < first + size and len(row) < ROW_HOLDS else row
            for index, row in enumerate(rows)
        )
    )


def laid_out(record: RecordSheet) -> RecordSheet:
    """A fresh location chart, with no row empty: bulky items take several rows together."""
    listed = list({item.letter: item for _, item in items(record)}.values())
    run = [item.letter for item in sorted(listed, key=_bulk, reverse=True) for _ in range(_bulk(item))]
    if 0 < len(run) < ROWS:
        run = [run[index * len(run) // ROWS] for index in range(ROWS)]
    return record.changed(locations=tuple(tuple(run[row::ROWS][:ROW_HOLDS]) for row in range(ROWS)))


def spread(record: RecordSheet) -> RecordSheet:
    """Each empty row takes an item from the nearest row that has one."""
    full = [index for index, row in enumerate(record.locations) if row]
    nearest = (min(full, key=lambda other: abs(other - index)) for index in range(ROWS))
    rows = (row or record.locations[near][:1] for row, near in zip(record.locations, nearest, strict=True))
    return record.changed(locations=tuple(rows))


def _without_letters(record: RecordSheet, letters: Iterable[str]) -> RecordSheet:
    gone = set(letters)
    return record.changed(
        locations=tuple(tuple(each for each in row if each not in gone) for row in record.locations)
    )


def with_item(record: RecordSheet, path: Path, item: _Listed) -> RecordSheet:
    """At the end of that list, with a free letter and a place in the chart. So too a weapon's bins."""
    new = item.changed(letter=free_letter(record))
    if not isinstance(new, Weapon):
        return placed(appended(record, path, new), new)
    index, record = len(record.weapons), placed(appended(record, path, new.changed(bins=())), new)
    for each in new.bins:
        record = with_item(record, (*path, index, "bins"), each)
    return record


def without_item(record: RecordSheet, path: Path) -> RecordSheet:
    """A crew member's targeting computer goes too."""
    item, after = value_at(record, path), removed(record, path)
    if isinstance(item, Crewman):
        after = _without_serving(after, "computer", item.id)
    return _tidied(record, after)


def _without_serving(record: RecordSheet, purpose: Purpose, served: str) -> RecordSheet:
    kept = (each for each in record.equipment if (each.purpose, each.serves) != (purpose, served))
    return record.changed(equipment=tuple(kept))


def _tidied(before: RecordSheet, after: RecordSheet) -> RecordSheet:
    had, has = ({item.letter for _, item in items(each)} for each in (before, after))
    return _without_letters(after, had - has)


def relettered(record: RecordSheet, path: Path, letter: str) -> RecordSheet:
    """The chart follows. An item that had the letter takes this one's in exchange."""
    old = value_at(record, path).letter
    others = [(place, item.letter) for place, item in items(record) if place != path]
    record = replaced(record, (*path, "letter"), letter)
    if any(each == old for _, each in others):
        # The chart's letter stays with its twin.
        return record
    rivals = [place for place, each in others if each == letter]
    for place in rivals:
        record = replaced(record, (*place, "letter"), old)
    swap = {old: letter, letter: old} if rivals else {old: letter}
    rows = (dict.fromkeys(swap.get(each, each) for each in row) for row in record.locations)
    return record.changed(locations=tuple(map(tuple, rows)))


def servable(record: RecordSheet, purpose: Purpose) -> Sequence[Section | Crewman]:
    return record.sections if purpose == "turret" else record.crew if purpose == "computer" else ()


def unserved(record: RecordSheet, purpose: Purpose) -> list[Section | Crewman]:
    served = {each.serves for each in record.equipment if each.purpose == purpose}
    return [each for each in servable(record, purpose) if each.id not in served]


def fitting(record: RecordSheet, purpose: Purpose) -> Equipment:
    """A new piece of equipment, ready to work."""
    served = next(iter([*unserved(record, purpose), *servable(record, purpose)]), None)
    return Equipment(
        letter="A",
        name=PURPOSES[purpose][0].title(),
        purpose=purpose,
        hits=2 if purpose in ("engine", "turret") else 1,
        serves=served.id if served else None,
        bonus={"computer": 1, "power": 4}.get(purpose, 0),
    )


def _fresh_name(stem: str, taken: Sequence[Any]) -> str:
    names = chain([stem], (f"{stem} {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if all(each.name != name for each in taken))


def with_crewman(record: RecordSheet) -> RecordSheet:
    """A gunner; or a pilot, if it has none."""
    has_pilot = any(each.piloting is not None for each in record.crew)
    name = _fresh_name("Gunner" if has_pilot else "Pilot", record.crew)
    piloting = None if has_pilot else min(record.msrp, 20)
    member = Crewman(id=fresh_id(name, record.crew), letter="A", name=name, piloting=piloting, gunnery=3)
    return with_item(record, ("crew",), member)


def with_turret(record: RecordSheet) -> RecordSheet:
    """With its ring."""
    name = _fresh_name("Turret", record.sections)
    section = Section(id=fresh_id(name, record.sections), name=name)
    record = appended(record, ("sections",), section)
    ring = fitting(record, "turret").changed(name=f"{name} Ring", serves=section.id)
    return with_item(record, ("equipment",), ring) if has_room(record, "equipment") else record


def without_section(record: RecordSheet, index: int) -> RecordSheet:
    """Its ring goes, and its weapons move to the body."""
    gone = record.sections[index].id
    weapons = tuple(each.changed(section=BODY) if each.section == gone else each for each in record.weapons)
    after = removed(record, ("sections", index)).changed(weapons=weapons)
    return _tidied(record, _without_serving(after, "turret", gone))


def most(record: RecordSheet | Weapon, field: str) -> int:
    """How long a file lets that list be."""
    limits = type(record).model_fields[field].metadata
    return next(int(each.max_length) for each in limits if hasattr(each, "max_length"))


def has_room(record: RecordSheet | Weapon, field: str) -> bool:
    return len(getattr(record, field)) < most(record, field)


def with_speeds(record: RecordSheet, top: int, road: int) -> RecordSheet:
    """Each speed keeps its row, and a new one is like the last."""
    paces: tuple[Pace, ...] = (*record.speeds, *record.road_speeds)
    paces += paces[-1:] * (top + road + 1 - len(paces))
    return record.changed(speeds=paces[: top + 1], road_speeds=paces[top + 1 : top + road + 1])
