"""References to things that do not exist. The other checks, and the engine, rely on there being none."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping

from ..engine.ruleset import Option, Term
from ..engine.survey import Item, Survey
from ..hexes import Hex
from ..maps.ruins import BRIDGE
from ..model import zones as z
from ..model.base import HasId, Record, find
from ..model.forces import Bid, Group, SetupStep, Unit
from ..model.layout import Ruin
from ..model.limits import MAX_EXPRESSION_DEPTH
from ..model.mentions import Mention, mentions
from ..model.problems import Fix, Problem, Where, error, listed, warning
from ..model.reinforcements import Table
from ..model.triggers import ChangeRule, OptionValue, Trigger
from ..model.victory import Marker, Score
from ..model.walk import records

# What a designer can remove. It has no name left to show.
_REMOVED = {
    "side": "a side", "group": "a force", "source": "a force or table", "unit": "a unit", "zone": "a zone",
    "exit": "an exit", "marker": "a marker", "trigger": "a trigger", "parameter": "a parameter",
    "board": "a board", "type": "a unit type", "terrain": "a terrain", "ruinable": "a terrain",
}  # fmt: skip
_NOUNS = {
    "class": "class of unit", "link": "kind of route", "feature": "hexside feature", "site": "map feature",
    "mobility": "movement class", "cover": "kind of unit", "effect": "entry effect", "part": "part of a unit",
}  # fmt: skip
_CODES = {"source": "group", "ruinable": "terrain"}
# Lists in which nothing means everything, so their last name cannot simply be dropped.
_NARROWING = ("types", "classes", "allow", "groups")
_SPOTS: Mapping[type[Record], str] = {z.Hexes: "hexes", z.Beside: "line", z.NamedZone: "plus", Ruin: "spared"}
_NUMBERING = "-0123456789"
_OPTIONAL = ("held_by", "tie_break", "entry", "along")


def reference_problems(survey: Survey) -> Iterator[Problem]:
    yield from _options(survey)
    yield from map_problems(survey)
    known = _known(survey)
    # A deployment is only a suggestion, and is judged as a whole once the rest is sound.
    for item in (item for item in survey.items() if item.part != "deployment"):
        yield from _names(survey, item, known)
        yield from _places(survey, item)
    yield from _zone_loops(survey)


def _ids(items: Iterable[HasId]) -> set[str]:
    return {item.id for item in items}


def _options(survey: Survey) -> Iterator[Problem]:
    scenario, where = survey.scenario, Where(part="rules")
    for name, value in scenario.options.items():
        option = find(survey.rules.options, name)
        others = {each: setting for each, setting in scenario.options.items() if each != name}
        if option is None:
            hint = survey.hint(name, (Term(each.id, each.name) for each in survey.rules.options))
            message = f"The {survey.rules.name} rules have no option “{name}”.{hint} Remove it."
            yield error(
                "unknown-option", message, where, survey.mend.change("Remove it", scenario, options=others)
            )
        elif fault := _misfit(option, value):
            fix = survey.mend.change("Use the standard rule", scenario, options=others)
            yield error("bad-option", f"The option {fault}", where, fix)
    for item in survey.items():
        for effect in item.content.effects if isinstance(item.content, Trigger) else ():
            if isinstance(effect, ChangeRule) and (option := find(survey.rules.options, effect.option)):
                if not option.changeable:
                    message = (
                        f"{item.name} changes the option “{option.name}”, which cannot change during a game. "
                        "Set it in the rules instead."
                    )
                    fix = survey.mend.remove("Remove the effect", effect)
                    yield error("fixed-option", message, item.where, fix)
                elif fault := _misfit(option, effect.value):
                    yield error("bad-option", f"{item.name} changes an option, but {fault}", item.where)


def _misfit(option: Option, value: OptionValue) -> str | None:
    allowed = option.choices or ((True, "yes"), (False, "no"))
    if any(type(value) is type(choice) and value == choice for choice, _ in allowed):
        return None
    return f"“{option.name}” cannot be “{value}”. Choose from: {', '.join(label for _, label in allowed)}."


def map_problems(survey: Survey) -> Iterator[Problem]:
    rules, hexmap = survey.rules, survey.map
    terrains, features, links = _ids(rules.terrains), _ids(rules.features), _ids(rules.links)
    strange: dict[tuple[str, str, str], set[Hex]] = {}
    for at, terrain in hexmap.terrain.items():
        if terrain not in terrains:
            strange.setdefault(("terrain", "terrain", terrain), set()).add(at)
    for side, feature in hexmap.all_features():
        if feature not in features:
            strange.setdefault(("feature", "hexside feature", feature), set()).update(side)
    for side, link in hexmap.all_links():
        if link not in links:
            strange.setdefault(("link", "kind of route", link), set()).update(side)
    for (kind, noun, name), hexes in strange.items():
        place = survey.labels(at for at in hexes if at in hexmap)
        hint = survey.hint(name, getattr(rules, f"{kind}s"))
        message = (
            f"The {rules.name} rules have no {noun} “{name}”, used at {place}.{hint} Erase or replace it."
        )
        yield error(f"unknown-{kind}", message, survey.where("map", None, hexes))


def _known(survey: Survey) -> dict[str, Collection[str]]:
    scenario, rules, boards = survey.scenario, survey.rules, survey.map.frame.boards
    units = [unit for _, unit in scenario.units()]
    return {
        "side": _ids(scenario.sides),
        "group": _ids(scenario.groups),
        "source": _ids(scenario.groups) | _ids(scenario.tables),
        "unit": _ids(units),
        "tag": {
            tag
            for tagged in (scenario.groups, scenario.tables, units)
            for each in tagged
            for tag in each.tags
        },
        "exit": _ids(scenario.exits),
        "zone": _ids(scenario.zones),
        "marker": _ids(scenario.markers),
        "trigger": _ids(scenario.triggers),
        "parameter": _ids(scenario.parameters),
        "board": boards,
        "landmark": {name for placed in boards.values() for name in placed.board.landmarks},
        "type": rules.catalogue,
        "part": {part.id for kind in rules.catalogue.values() for part in kind.parts},
        "class": _ids(rules.classes),
        "measure": _ids(rules.measures),
        "currency": _ids(rules.currencies),
        "terrain": _ids(rules.terrains),
        "feature": _ids(rules.features),
        "link": _ids(rules.links),
        "ruinable": {*_ids(rules.terrains), *_ids(rules.links), BRIDGE},
        "site": _ids(rules.sites),
        "option": _ids(rules.options),
        "mobility": _ids(rules.mobilities),
        "cover": _ids(rules.defense_kinds),
        "effect": _ids(rules.entry_effects),
        "pattern": _ids(rules.patterns),
    }


def _names(survey: Survey, item: Item, known: Mapping[str, Collection[str]]) -> Iterator[Problem]:
    for each in mentions(item.content):
        if isinstance(item.content, Ruin) and each.kind == "zone":
            message = (
                f"{item.name} uses a named zone, but zones are read from the map that it changes. "
                "Give it a shape of its own."
            )
            named = find(survey.scenario.zones, each.name)
            yield error(
                "zone-in-ruin", message, item.where, _own_shape(survey, item.content) if named else None
            )
        # A unit's own faults are laid to the unit.
        elif each.name not in known[each.kind] and not isinstance(each.record, Unit):
            missing = _missing(survey, each, known[each.kind])
            message = f"{item.name} refers to {missing} Choose another, or remove the reference."
            code = f"unknown-{_CODES.get(each.kind, each.kind)}"
            yield error(code, message, item.where, _without(survey, item, each))


def _own_shape(survey: Survey, ruin: Ruin) -> Fix | None:
    spots = tuple(map(survey.map.frame.spot, sorted(survey.zones.hexes(ruin.zone))))
    return survey.mend.change("Use the zone's hexes", ruin, zone=z.Hexes(hexes=spots))


def _missing(survey: Survey, mention: Mention, known: Collection[str]) -> str:
    """The rest of the sentence, and perhaps the nearest name."""
    # A thing whose id differs only in its number is another thing, not another spelling.
    stem = mention.name.rstrip(_NUMBERING)
    hint = survey.hint(mention.name, (Term(name, name) for name in known if name.rstrip(_NUMBERING) != stem))
    if mention.kind in _REMOVED:
        misspelt = f" or is misspelt, “{mention.name}”" if hint or mention.kind in ("type", "terrain") else ""
        return f"{_REMOVED[mention.kind]} that was removed{misspelt}.{hint}"
    lack = {"tag": "no unit has", "landmark": "no board has"}.get(
        mention.kind, f"the {survey.rules.name} rules lack"
    )
    return f"the {_NOUNS.get(mention.kind, mention.kind)} “{mention.name}”, which {lack}.{hint}"


def _without(survey: Survey, item: Item, mention: Mention) -> Fix | None:
    """The fix that loses the least, where one changes the meaning of nothing else."""
    mend, record, label = survey.mend, mention.record, "Remove the reference"
    value = getattr(record, mention.field)
    if isinstance(value, Mapping):
        rest: object = {name: each for name, each in value.items() if name != mention.name}
        return mend.change(label, record, **{mention.field: rest})
    if isinstance(value, tuple):
        rest = tuple(name for name in value if name != mention.name)
        if rest or mention.field not in _NARROWING:
            return mend.change(label, record, **{mention.field: rest})
    if mention.field in _OPTIONAL:
        return mend.change(label, record, **{mention.field: None})
    if isinstance(record, SetupStep | Bid):
        return mend.remove("Remove the bid" if isinstance(record, Bid) else "Remove the step", record)
    if isinstance(item.content, Group | Table) and any(it is record for it in records(item.content.orders)):
        return mend.change("Remove the standing orders", item.content, orders=None)
    if isinstance(item.content, Score | Ruin):
        return mend.remove("Remove the rule" if item.part == "score" else "Remove the change", item.content)
    effects = item.content.effects if isinstance(item.content, Trigger) else ()
    ends = survey.scenario.victory.ends if item.part == "victory" else ()
    for noun, holders in (("effect", effects), ("ending", ends)):
        for holder in holders:
            if any(each is record for each in records(holder)):
                return mend.remove(f"Remove the {noun}", holder)
    return None


def _places(survey: Survey, item: Item) -> Iterator[Problem]:
    frame = survey.map.frame
    for record in records(item.content):
        field = _SPOTS.get(type(record))
        spots = getattr(record, field) if field else ()
        if field and (outside := [spot for spot in spots if frame.hex(spot) is None]):
            labels = listed([spot.cell.label() for spot in outside])
            message = f"{item.name} names hexes that are off the map: {labels}. Redraw it without them."
            rest = tuple(spot for spot in spots if frame.hex(spot) is not None)
            is_whole = len(rest) > (isinstance(record, z.Beside)) or isinstance(record, Ruin)
            fix = survey.mend.change("Drop those hexes", record, **{field: rest}) if is_whole else None
            yield warning("off-map", message, item.where, fix)
        if isinstance(record, Marker) and (record.at is None or frame.hex(record.at) is None):
            code, fault = ("off-map", "is off the map") if record.at else ("unplaced-marker", "has no hex")
            yield error(code, f"{item.name} {fault}. Put it in a hex of the map.", item.where)


def _zone_loops(survey: Survey) -> Iterator[Problem]:
    uses = {
        zone.id: {record.zone for record in records(zone.shape) if isinstance(record, z.Named)}
        for zone in survey.scenario.zones
    }
    loops, deep = [], []
    for zone in survey.scenario.zones:
        reached = uses[zone.id]
        for _ in range(MAX_EXPRESSION_DEPTH - 1):
            if zone.id in reached:
                loops.append(zone)
                break
            reached = {further for name in reached for further in uses.get(name, ())}
        else:
            if reached:
                deep.append(zone)
    for zone in loops:
        message = f"The zone “{zone.name}” is defined by way of itself. Give it a shape that does not use it."
        yield error("zone-loop", message, Where(part="zone", id=zone.id))
    # A zone that only leads into a loop is mended with the loop.
    for zone in () if loops else deep:
        message = (
            f"The zone “{zone.name}” is built on a chain of more than {MAX_EXPRESSION_DEPTH} zones. "
            "Paint it instead."
        )
        yield error("zone-too-deep", message, Where(part="zone", id=zone.id))
