"""Whether a record sheet agrees with itself. The editor and the validator both ask here."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...edits.paths import Path, removed, replaced
from ...engine.kit.blueprints import blueprint_problems
from ...model.base import find, fresh_id
from ...model.designs import UnitDesign
from ...model.problems import Problem, Severity, listed
from ...model.scenario import Scenario
from ...model.shellshock.sheet import BODY, Dsp, Punch, Purpose, RecordSheet, Weapon
from . import sheetedits as edits
from .kinds import Vehicle, kinds
from .sheetwords import DEFENSES, PURPOSES, TERRAIN_NAMES, section_name

_BANDS, _PARTS = ("high", "mid", "low"), ("damage", "shock", "penetration")
_FORWARD = (0, 1, 5)


class Flaw(NamedTuple):
    severity: Severity
    code: str
    # A sentence or two that need not name the vehicle.
    message: str
    # Within the sheet.
    field: Path
    # What the obvious cure does, and the sheet after it.
    cure: tuple[str, RecordSheet] | None = None


def problems(scenario: Scenario) -> Iterator[Problem]:
    def of(design: UnitDesign) -> list[Flaw] | None:
        return flaws(design.blueprint) if isinstance(design.blueprint, RecordSheet) else None

    return blueprint_problems(scenario, kinds().types, of)


def flaws(record: RecordSheet) -> list[Flaw]:
    """Errors first."""
    checks = (_movement, _speeds, _defense, _weapons, _crew, _sections, _equipment, _amounts, _letters, _rows)
    found = [flaw for check in checks for flaw in check(record)]
    return sorted(found, key=lambda flaw: flaw.severity != "error")


def _adding(
    record: RecordSheet, purpose: Purpose, serves: str | None = None
) -> tuple[str, RecordSheet] | None:
    if not edits.has_room(record, "equipment"):
        return None
    item = edits.fitting(record, purpose).changed(serves=serves)
    return f"Add the {PURPOSES[purpose][0].lower()}", edits.with_item(record, ("equipment",), item)


def _movement(record: RecordSheet) -> Iterator[Flaw]:
    for terrain in sorted(record.terrain.keys() - TERRAIN_NAMES):
        known = {name: cost for name, cost in record.terrain.items() if name != terrain}
        message = f"It has a cost for “{terrain}”, which is not a Shellshock terrain."
        yield Flaw(
            "warning", "unknown-cost", message, ("terrain",), ("Remove it", record.changed(terrain=known))
        )
    top = len(record.speeds) - 1
    if not top:
        return
    step = min(filter(None, (record.movement[each] for each in _FORWARD)), default=0)
    costs = {name: record.terrain[name] for name in TERRAIN_NAMES if record.terrain.get(name)}
    lacks: tuple[tuple[object, str, Path], ...] = (
        (record.acceleration, "Its acceleration is 0, so it cannot move off.", ("acceleration",)),
        (record.deceleration, "Its deceleration is 0, so it cannot slow down.", ("deceleration",)),
        (step, "Every forward direction costs 0, so it cannot go forward.", ("movement", 0)),
        (costs, "Every terrain costs 0, so it can enter none.", ("terrain", next(iter(TERRAIN_NAMES)))),
    )
    yield from (Flaw("warning", "cannot-drive", why, field) for has, why, field in lacks if not has)
    for name, cost in costs.items():
        if cost * step > top:
            message = (
                f"A hex of {TERRAIN_NAMES[name].lower()} costs {cost * step}, but its top speed is {top}."
            )
            cure = "Bar that terrain", replaced(record, ("terrain", name), 0)
            yield Flaw("warning", "dear-terrain", message, ("terrain", name), cure)
    for purpose in ("engine", "drive"):
        if all(each.purpose != purpose for each in record.equipment):
            message = f"It moves, but has no {purpose} that a hit could destroy."
            yield Flaw("warning", "missing-equipment", message, ("equipment",), _adding(record, purpose))


def _speeds(record: RecordSheet) -> Iterator[Flaw]:
    places = [
        (name, index) for name in ("speeds", "road_speeds") for index in range(len(getattr(record, name)))
    ]
    for speed, (slow, fast) in enumerate(pairwise((*record.speeds, *record.road_speeds)), 1):
        if fast.turn < slow.turn:
            message = f"It turns more tightly at speed {speed} than at {speed - 1}."
            yield Flaw("warning", "speed-table", message, (*places[speed], "turn"))
        if fast.kreigs > slow.kreigs:
            message = f"It has more kreigs to spare at speed {speed} than at {speed - 1}."
            yield Flaw("warning", "speed-table", message, (*places[speed], "kreigs"))


def _defense(record: RecordSheet) -> Iterator[Flaw]:
    for kind, name in DEFENSES.items():
        values = record.defense.get(kind)
        if values is None or not (values.ends and values.sides):
            side = "sides" if values and values.ends else "ends"
            message = f"It lacks a defense value against {name.lower()} fire, which would never miss."
            yield Flaw("warning" if values else "error", "no-defense", message, ("defense", kind, side))


def _weapons(record: RecordSheet) -> Iterator[Flaw]:
    vehicle = Vehicle(record)
    power = max(each.kreigs for each in vehicle.paces) + sum(each.bonus for each in vehicle.fitted("power"))
    for index, weapon in enumerate(record.weapons):
        path = ("weapons", index)
        if weapon.section != BODY and not find(record.sections, weapon.section):
            message = f"{weapon.name} is in the section “{weapon.section}”, which the vehicle lacks."
            cure = "Put it in the body", replaced(record, (*path, "section"), BODY)
            yield Flaw("error", "unknown-section", message, (*path, "section"), cure)
        if weapon.kreigs > power:
            message = (
                f"{weapon.name} needs {weapon.kreigs} kreigs, and the vehicle never has more than {power}."
            )
            unit = edits.fitting(record, "power").changed(bonus=weapon.kreigs - power)
            powered = (
                (f"Add a power unit of {unit.bonus}", edits.with_item(record, ("equipment",), unit))
                if edits.has_room(record, "equipment")
                else None
            )
            yield Flaw("warning", "too-few-kreigs", message, (*path, "kreigs"), powered)
        if not weapon.bins or not all(each.punch for each in weapon.bins):
            yield from _punch(record, weapon.name, weapon.punch, (*path, "punch"))
        for place, each in enumerate(weapon.bins):
            if each.punch:
                name = f"{weapon.name} ({each.name})"
                yield from _punch(record, name, each.punch, (*path, "bins", place, "punch"))
    if lobbing := next(filter(_lobs, record.weapons), None):
        yield from _link(record, lobbing)


def _lobs(weapon: Weapon) -> bool:
    return weapon.indirect or any(each.indirect for each in weapon.bins)


def _link(record: RecordSheet, weapon: Weapon) -> Iterator[Flaw]:
    fitted, needs = Vehicle(record).fitted, f"{weapon.name} cannot fire indirectly without"
    gunners = [each.id for each in record.crew if each.gunnery is not None]
    if not fitted("sensors"):
        yield Flaw(
            "warning", "missing-equipment", f"{needs} sensors.", ("equipment",), _adding(record, "sensors")
        )
    if gunners and not any(each.serves in gunners for each in fitted("computer")):
        cure = _adding(record, "computer", gunners[-1])
        yield Flaw("warning", "missing-equipment", f"{needs} a targeting computer.", ("equipment",), cure)


def _punch(record: RecordSheet, name: str, punch: Punch, path: Path) -> Iterator[Flaw]:
    if punch.high == punch.mid == punch.low == Dsp():
        yield Flaw("warning", "harmless-weapon", f"{name} does no damage.", (*path, "high", "damage"))
    for part in _PARTS:
        figures = [getattr(getattr(punch, band), part) for band in _BANDS]
        if figures != (ordered := sorted(figures, reverse=True)):
            mended, wrong = record, 1 if figures[1] > figures[0] else 2
            for band, figure in zip(_BANDS, ordered, strict=True):
                mended = replaced(mended, (*path, band, part), figure)
            message = (
                f"{name} does more {part} at {_BANDS[wrong].title()} than at {_BANDS[wrong - 1].title()}."
            )
            yield Flaw(
                "warning", "dsp-order", message, (*path, _BANDS[wrong], part), ("Put them in order", mended)
            )


def _crew(record: RecordSheet) -> Iterator[Flaw]:
    index = next((index for index, each in enumerate(record.crew) if each.piloting is not None), None)
    if not record.crew:
        yield Flaw(
            "error", "no-pilot", "It has no crew.", ("crew",), ("Add a pilot", edits.with_crewman(record))
        )
        return
    first = record.crew[index or 0]
    field, skill = ("crew", index or 0, "piloting"), min(record.msrp, 20)
    trained = f"Give {first.name} piloting {skill}", replaced(record, field, skill)
    if first.piloting is None:
        if record.speeds[1:]:
            yield Flaw("error", "no-pilot", "Nobody in the crew has piloting.", field, trained)
    elif first.piloting < record.msrp:
        message = f"{first.name} has piloting {first.piloting}, and the vehicle's MSRP is {record.msrp}."
        yield Flaw("warning", "unskilled-pilot", message, field, trained if skill == record.msrp else None)
    has_gunner = any(each.gunnery is not None for each in record.crew)
    for section in dict.fromkeys(each.section for each in record.weapons):
        if section == BODY and (index is None or first.gunnery is None):
            message = "Only a pilot with gunnery can fire the body's weapons, and there is none."
            yield Flaw("warning", "no-gunner", message, ("crew", index or 0, "gunnery"))
        elif not has_gunner:
            message = f"Nobody has gunnery, to fire the weapons in {section_name(record, section)}."
            hired = ("Add a gunner", edits.with_crewman(record)) if edits.has_room(record, "crew") else None
            yield Flaw("warning", "no-gunner", message, ("crew", len(record.crew) - 1, "gunnery"), hired)


def _sections(record: RecordSheet) -> Iterator[Flaw]:
    for index, section in enumerate(record.sections):
        field = ("sections", index, "name")
        if section.id == BODY:
            cure = (
                "Change its id",
                replaced(record, ("sections", index, "id"), fresh_id("turret", record.sections)),
            )
            yield Flaw("error", "unknown-section", f"“{section.name}” has the id of the body.", field, cure)
        elif all(each.section != section.id for each in record.weapons):
            cure = "Remove it", edits.without_section(record, index)
            yield Flaw("warning", "empty-section", f"{section.name} has no weapons.", field, cure)


def _equipment(record: RecordSheet) -> Iterator[Flaw]:
    for index, item in enumerate(record.equipment):
        path, choices = ("equipment", index), edits.servable(record, item.purpose)
        if item.purpose in ("turret", "computer") and all(each.id != item.serves for each in choices):
            lacking, cure = edits.unserved(record, item.purpose), None
            if len(lacking) == 1:
                cure = f"Give it to {lacking[0].name}", replaced(record, (*path, "serves"), lacking[0].id)
            elif not lacking:
                cure = "Remove it", edits.without_item(record, path)
            served = "turns no section" if item.purpose == "turret" else "serves nobody in the crew"
            yield Flaw("error", "serves-nothing", f"{item.name} {served}.", (*path, "serves"), cure)
        if item.purpose == "drive" and item.hits > 2:
            message = f"{item.name} is given {item.hits} hits, but a drive always takes two."
            cure = "Make it two", replaced(record, (*path, "hits"), 2)
            yield Flaw("warning", "drive-hits", message, (*path, "hits"), cure)


def _amounts(record: RecordSheet) -> Iterator[Flaw]:
    steps = (0, *record.lines, record.rip)
    wrong = next((index for index, (a, b) in enumerate(pairwise(steps)) if b <= a), None)
    if wrong is None:
        return
    rising = [0]
    for step in steps[1:]:
        rising.append(max(step, rising[-1] + 1))
    cure = None
    if rising[-1] <= 999:
        cure = "Raise the figures that follow", record.changed(lines=tuple(rising[1:-1]), rip=rising[-1])
    is_rip = wrong == len(record.lines)
    name = "RIP" if is_rip else f"Line {wrong + 1}"
    message = (
        f"{name} of the Internal Amount chart begins at {steps[wrong + 1]}; it must be over {steps[wrong]}."
    )
    yield Flaw("error", "internal-amounts", message, ("rip",) if is_rip else ("lines", wrong), cure)


def _letters(record: RecordSheet) -> Iterator[Flaw]:
    names, charted = dict[str, str](), set[str]().union(*record.locations)
    for path, item in edits.items(record):
        field = (*path, "letter")
        if item.letter in names:
            message = f"{names[item.letter]} and {item.name} both have the letter {item.letter}."
            other = item.changed(letter=edits.free_letter(record))
            cure = (
                f"Give {item.name} the letter {other.letter}",
                edits.placed(replaced(record, path, other), other),
            )
            yield Flaw("error", "shared-letter", message, field, cure)
        elif item.letter not in charted:
            message = f"{item.name} ({item.letter}) is not in the location chart, so it can never be hit."
            mended = edits.placed(record, item)
            placing = ("Put it in the emptiest row", mended) if mended != record else None
            yield Flaw("warning", "uncharted-item", message, field, placing)
        names.setdefault(item.letter, item.name)


def _rows(record: RecordSheet) -> Iterator[Flaw]:
    letters = {item.letter for _, item in edits.items(record)}
    for index, row in enumerate(record.locations):
        field, name = ("locations", index), f"Row {index + 1} of the location chart"
        for place, letter in enumerate(row):
            cure = "Remove it", removed(record, (*field, place))
            if letter in row[:place]:
                yield Flaw("warning", "repeated-letter", f"{name} has {letter} twice.", field, cure)
            elif letter not in letters:
                if (meant := letter.swapcase()) in letters.difference(row):
                    cure = f"Make it {meant}", replaced(record, (*field, place), meant)
                yield Flaw(
                    "error", "unknown-letter", f"{name} has {letter}, which is nothing's letter.", field, cure
                )
    if empty := [index for index, row in enumerate(record.locations) if not row]:
        rows = f"{'rows' if empty[1:] else 'row'} {listed([str(index + 1) for index in empty], 6)}"
        filling = ("Spread the neighbouring items", edits.spread(record)) if any(record.locations) else None
        message = f"A hit on {rows} of the location chart destroys nothing."
        yield Flaw("warning", "empty-row", message, ("locations", empty[0]), filling)
