"""The terrain charts. Each entry is a step that the rules work out on a map of samples."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ....engine.card.blocks import Grid, Section, bullets, paragraph
from ....engine.card.english import capital, joined, sentence
from ....engine.card.special import terrain_rule_lines
from ....engine.places import Place, place_of
from ....hexes import Cell, Hex, Hexside
from ....maps.frame import Frame, PlacedBoard
from ....maps.hexmap import WATER, HexMap, Marks
from ....model.board import blank_board
from ....model.designs import TerrainRule
from ....model.triggers import ChangeMap
from ....model.walk import records
from .. import palette
from ..kinds import CONSTANTS, FIGURES, Kind
from ..land import Land
from ..localrules import LocalRule
from ..surfaces import DEFENSE_KINDS
from ..surveyor import Step, footing
from .scope import NOTHING, Scope, is_on

_BARRED, _LOCAL = "No", "†"
_ROLLS = f"1 to {CONSTANTS.hazard_roll}" if CONSTANTS.hazard_roll > 2 else f"1 or {CONSTANTS.hazard_roll}"
_KEY = {
    "stop": "Stop: it moves no more this turn.",
    "disabled?": f"Disabled?: roll a die; it is disabled on a {_ROLLS}.",
    "stuck?": f"Stuck?: roll a die; it is stuck for good on a {_ROLLS}.",
    "first step": "First step: only as the first step of a movement phase.",
    "shore": "Shore: crossing between land and water, unless by a beach, must be a first step.",
    "bonus": "Bonus: one more hex for a unit that spends its whole move on it.",
    "attacked": "Attacked: each unit that enters, or an Ogre's treads, at that strength.",
}


class _Sample(NamedTuple):
    """A row of the chart: a step from `start` to `to`."""

    id: str
    name: str
    what: str
    start: Hex
    to: Hex
    # For each place where the real map has it, the hexes that a local rule must cover to apply.
    real: list[tuple[Hex, ...]]


def charts(scope: Scope) -> tuple[Section, Section]:
    """For movement, and for defense."""
    rules, zones = scope.scenario.terrain_rules, scope.words.survey.zones
    hexmap, samples = _sampled(scope)
    places: dict[str, set[Place]] = {rule.id: set() for rule in rules}
    patchy = set()
    for rule in rules:
        zone = zones.hexes(rule.zone)
        for sample in (each for each in samples if _concerns(rule, each)):
            covered = [zone.issuperset(hexes) for hexes in sample.real]
            if all(covered) and (covered or len(zone) == len(scope.words.survey.map.frame)):
                places[rule.id] |= {place_of(sample.to), *[place_of(sample.start)] * bool(rule.crossing)}
            elif any(covered):
                patchy.add(sample.name)
    local = [LocalRule(rule, frozenset(places[rule.id])) for rule in rules]
    wading = is_on(scope.scenario, palette.SUPERHEAVY_IN_WATER)
    land = Land(hexmap, lambda _: (), wading, scope.every_kind, local)
    return _movement(scope, land, samples, patchy), _defense(land, samples)


def _concerns(rule: TerrainRule, sample: _Sample) -> bool:
    if sample.what == "link":
        return rule.on_roads and not rule.crossing
    return rule.crossing == (sample.id if sample.what == "feature" else None)


def _sampled(scope: Scope) -> tuple[HexMap, list[_Sample]]:
    rules, real = scope.words.rules, scope.words.survey.map
    terrains: dict[str, list[tuple[Hex, ...]]] = {each: [] for each in _to_come(scope)}
    for at in real.frame:
        terrains.setdefault(real.terrain_now(at), []).append((at,))
    rows = [(term, "terrain", terrains[term.id]) for term in rules.terrains if term.id in terrains]
    for terms, what, marked in (
        (rules.features, "feature", real.all_features()),
        (rules.links, "link", real.all_links()),
    ):
        for term in terms:
            found = [tuple(at for at in side if at in real) for side, kind in marked if kind == term.id]
            rows += [(term, what, found)] if found else []
    placed = PlacedBoard("samples", blank_board(2 * len(rows) + 1, 2))
    marks, samples = Marks(dict(placed.terrain()), designs=dict(real.designs)), []
    for index, (term, what, found) in enumerate(rows):
        start, to = (placed.hex(Cell(2 * index + 1, row)) for row in (1, 2))
        if what == "terrain":
            marks.terrain[to] = term.id
        elif what == "feature":
            marks.hexsides[Hexside.between(start, to)] = term.id
        else:
            marks.links[Hexside.between(start, to)] = (term.id,)
        samples.append(_Sample(term.id, term.name, what, start, to, found))
    return HexMap(Frame([placed]), marks, Marks()), samples


def _to_come(scope: Scope) -> Iterator[str]:
    """Terrain that play may put on the map."""
    for change in records(scope.scenario.triggers):
        if isinstance(change, ChangeMap):
            yield from filter(None, (change.terrain, change.damage))
    yield from (counters.damage for group in scope.scenario.groups for counters in group.terrain)
    if scope.ever(palette.TERRAIN_DAMAGE) or scope.has("missile"):
        yield "rubble"
    if scope.has("missile"):
        yield "crater"


def _movement(scope: Scope, land: Land, samples: list[_Sample], patchy: set[str]) -> Section:
    # By movement class and entries, the types that share a column.
    columns: dict[tuple[str, tuple[tuple[str, ...], ...]], list[Kind]] = {}
    for kind in scope.kinds:
        if kind.mobility and kind.role != "train":
            entries = tuple(_entry(land, kind, sample) for sample in samples)
            columns.setdefault((kind.mobility, entries), []).append(kind)
    classes = [mobility for mobility, _ in columns]
    headings = [
        joined(kind.figures.short for kind in kinds) if classes.count(mobility) > 1 else class_name(kinds[0])
        for (mobility, _), kinds in columns.items()
    ]
    rows = tuple(
        (
            sample.name + f" {_LOCAL}" * (sample.name in patchy),
            *(capital(", ".join(entries[row])) for _, entries in columns),
        )
        for row, sample in enumerate(samples)
    )
    used = {word.split(" at ")[0] for _, entries in columns for entry in entries for word in entry}
    key = [
        "Figures are movement points to enter a hex.",
        *(text for word, text in _KEY.items() if word in used),
    ]
    key += [f"{_LOCAL} A local rule changes this on part of the map."] * bool(patchy)
    key += ["A train keeps to its rails."] * scope.has("train")
    local = bullets(map(sentence, terrain_rule_lines(scope.words)))
    blocks = (Grid(("Terrain", *headings), rows), *paragraph(key), *local) if columns else ()
    return Section("Terrain and movement", blocks)


def class_name(kind: Kind) -> str:
    return FIGURES.mobility[kind.mobility].name.removesuffix(" units") if kind.mobility else NOTHING


def _entry(land: Land, kind: Kind, sample: _Sample) -> tuple[str, ...]:
    assert kind.mobility
    if sample.what == "link" and sample.id not in FIGURES.mobility[kind.mobility].roads:
        return ("as the terrain",)
    steps = land.goings[kind.id].steps
    step = steps[footing(place_of(sample.start), False)].get(place_of(sample.to))
    if step is None:
        return (_BARRED,)
    if sample.what == "feature":
        bare = steps[footing(place_of(sample.start), False)].get(place_of(_beside(land, sample.start)))
        return _effects(step, bare is None or step.cost != bare.cost, "first step") or ("no effect",)
    afloat = kind.water == "hovers" and land.ground.terrain[place_of(sample.to)] == WATER
    return _effects(step, True, "shore") + ("bonus",) * (step.lane or afloat)


def _beside(land: Land, at: Hex) -> Hex:
    return next(other for other in at.neighbours() if other.q > at.q and other in land.ground.map)


def _effects(step: Step, costed: bool, pause: str) -> tuple[str, ...]:
    effects = (
        (costed, str(step.cost)),
        (step.first_only, pause),
        (step.stop, "stop"),
        (step.hazard == "disable", "disabled?"),
        (step.hazard == "stuck", "stuck?"),
        (step.attack, f"attacked at {step.attack}"),
    )
    return tuple(text for holds, text in effects if holds)


def _defense(land: Land, samples: list[_Sample]) -> Section:
    rows, notes = [], []
    for sample in (each for each in samples if each.what == "terrain"):
        cover = land.ground.cover[place_of(sample.to)]
        factors = [getattr(cover, kind.id) for kind in DEFENSE_KINDS]
        if max(factors) > 1:
            rows.append((sample.name, *(f"×{each}" if each > 1 else NOTHING for each in factors)))
        extras = [f"treads are hit only on a {cover.tread_roll}"] * (cover.tread_roll > 1)
        extras += [f"a unit with no defense has {cover.unarmored}"] * bool(cover.unarmored)
        notes += [f"{sample.name}: {joined(extras)}."] if extras else []
    if not rows:
        return Section("Terrain and defense", tuple(paragraph(notes or ["No terrain here gives cover."])))
    grid = Grid(("Terrain", "Infantry", "Vehicle, Ogre", "CP", "Building"), tuple(rows))
    usual = "Other terrain gives no cover. Cover shelters an Ogre's weapons, and divides a building's damage."
    return Section("Terrain and defense", (grid, *paragraph([usual, *notes])))
