"""Scoring, levels and triggers that refer to nothing, or that nothing in the game can satisfy."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from ....engine.bounds import Bounds
from ....engine.solving import can_hold
from ....engine.survey import Item
from ....model import expressions as e
from ....model import triggers as t
from ....model.base import find
from ....model.forces import Group
from ....model.problems import Fix, Problem, figure, listed, warning
from ....model.victory import Exit, Level, Score
from ....model.walk import records
from ..palette import OPTIONS, SITES
from .opening import Opening
from .prospects import Prospects


def scoring_problems(opening: Opening) -> Iterator[Problem]:
    prospects = Prospects(opening)
    for item in opening.survey.items():
        if item.part in ("score", "level", "trigger", "victory", "exit", "marker"):
            # One cause is enough.
            yield from list(_empty(opening, prospects, item)) or _never(opening, prospects, item)
        elif isinstance(item.content, Group) and item.content.dormant:
            yield from _dormant(opening, prospects, item, item.content)


def _removal(opening: Opening, item: Item) -> Fix | None:
    return (
        opening.survey.mend.remove("Remove the rule", item.content)
        if isinstance(item.content, Score)
        else None
    )


def _empty(opening: Opening, prospects: Prospects, item: Item) -> Iterator[Problem]:
    survey, everything = opening.survey, list(records(item.content))
    exceptions = {
        id(each) for record in everything if isinstance(record, e.Selector) for each in records(record.unless)
    }
    for record in everything:
        lack, code = "", "no-such-units"
        match record:
            case e.Selector() if id(record) not in exceptions and not prospects.units(record):
                lack = f"units that no side has or can get ({_described(opening, record)})"
            case t.Release() | t.RollToRelease() if units := prospects.units(record.units):
                side = record.side if isinstance(record, t.RollToRelease) else None
                if not any(unit.dormant and side in (None, unit.side) for unit in units):
                    lack = "dormant units to release, but none of those units is dormant"
            case t.HarmUnits(how="part") if units := prospects.units(record.units):
                if not any(find(opening.setting.catalogue[unit.type].parts, record.part) for unit in units):
                    lack = "a part that none of those units has"
            case e.TrackOpen() if units := prospects.units(record.units):
                lack = (
                    "" if any(unit.kind.role == "train" for unit in units) else "a train, and there is none"
                )
            case e.Markers() if not prospects.markers(record):
                code = "no-such-markers"
                lack = "markers that can be carried" if survey.scenario.markers else "objective markers"
                lack += ", and there are none"
            case e.Features() if not opening.is_remade and (site := find(SITES, record.what)):
                if not prospects.sites(record):
                    place = survey.zone_name(record.zone, "its zone") if record.zone else "the map"
                    code, lack = (
                        "no-such-features",
                        f"{record.state} {site.name.lower()}, but {place} can have none",
                    )
                elif option := find(OPTIONS, prospects.lacking_option(record)):
                    message = (
                        f"{item.name} counts {record.state} {site.name.lower()}, but nothing can harm them "
                        "while the "
                        f"option “{option.name}” is off."
                    )
                    options = {**survey.scenario.options, option.id: True}
                    fix = survey.mend.change("Turn the option on", survey.scenario, options=options)
                    yield warning("indestructible", message, item.where, fix)
        if lack:
            message = f"{item.name} refers to {lack}. Change it, or remove it."
            yield warning(code, message, item.where, _removal(opening, item))


def _described(opening: Opening, selector: e.Selector) -> str:
    survey = opening.survey
    source = find(survey.scenario.groups, selector.group) or find(survey.scenario.tables, selector.group)
    unit = opening.listed.get(selector.unit or "")
    words = [
        selector.side and survey.side_name(selector.side),
        source and f"“{source.name}”",
        unit and survey.type_name(unit),
        selector.tag and f"tagged “{selector.tag}”",
        " or ".join(survey.rules.catalogue[each].name for each in selector.types),
        " or ".join(each.name.lower() for each in survey.rules.classes if each.id in selector.classes),
        "of a certain size" * (selector.smallest is not None or selector.largest is not None),
        selector.state if selector.state in ("dormant", "stranded") else "",
        "with exceptions" * bool(selector.unless),
    ]
    return ", ".join(str(each) for each in words if each) or "any"


def _never(opening: Opening, prospects: Prospects, item: Item) -> Iterator[Problem]:
    match item.content:
        case Level() as level:
            yield from _level(opening, prospects, item, level)
        case t.Trigger() as trigger if trigger.id not in prospects.live:
            first, last = prospects.window(trigger)
            if first <= last:
                turns = f" from turn {figure(first)} to turn {figure(last)}" * (
                    first > 1 or last < prospects.last_turn
                )
                message = (
                    f"{item.name} never fires: its condition cannot "
                    f"hold{turns}.{_limits(prospects, trigger.when)}"
                )
                yield warning("never-fires", message, item.where)
        case Score() as score if not can_hold(score.when, prospects):
            message = f"{item.name} never scores: its condition cannot hold.{_limits(prospects, score.when)}"
            yield warning("never-holds", message, item.where, _removal(opening, item))
        case Exit() as way_out if not can_hold(way_out.gate, prospects):
            message = f"{item.name} never opens: its condition cannot hold.{_limits(prospects, way_out.gate)}"
            fix = opening.survey.mend.change("Keep it open", way_out, gate=e.ALWAYS)
            yield warning("never-holds", message, item.where, fix)
    for number, end in enumerate(opening.survey.scenario.victory.ends, 1) if item.part == "victory" else ():
        if not can_hold(end, prospects):
            message = (
                f"Ending {number} never ends the game: its condition cannot hold.{_limits(prospects, end)}"
            )
            yield warning(
                "never-holds", message, item.where, opening.survey.mend.remove("Remove the ending", end)
            )


def _level(opening: Opening, prospects: Prospects, item: Item, level: Level) -> Iterator[Problem]:
    levels = opening.survey.scenario.victory.levels
    earlier = e.Logic(of="none", conditions=tuple(each.when for each in levels[: levels.index(level)]))
    first = e.Logic(conditions=(level.when, earlier))
    if not can_hold(level.when, prospects):
        why, limits = "its condition cannot hold", _limits(prospects, level.when)
    # What is hidden whatever the forces is reported as that.
    elif not can_hold(first, prospects) and can_hold(first, Bounds(opening.survey)):
        why, limits = (
            "with these forces, an earlier level always holds when it does",
            _limits(prospects, first),
        )
    else:
        return
    message = f"{item.name} is out of reach: {why}.{limits} Change the condition, or what can be scored."
    yield warning("unreachable-level", message, item.where)


def _limits(prospects: Prospects, condition: e.Condition) -> str:
    """A sentence for each figure of the condition that can only go so far."""
    survey, found = prospects.survey, []
    for number in dict.fromkeys(records(condition)):
        match number:
            case e.Lead() | e.Points():
                noun = (
                    f"{survey.side_name(number.side)}'s {'lead' if isinstance(number, e.Lead) else 'score'}"
                )
            case e.Turn():
                noun = "The turn"
            case e.Total() | e.Features() | e.HeldHexes() | e.Markers():
                noun = "What it counts"
            case e.TimesFired() if number.trigger not in prospects.live:
                waited = find(survey.scenario.triggers, number.trigger)
                found.append(f" It waits for “{waited.name if waited else ''}”, which never fires.")
                continue
            case _:
                continue
        low, high = prospects.of(number)
        if -inf < low and high < inf:
            found.append(f" {noun} can only be from {figure(low)} to {figure(high)}.")
    return "".join(found[:2])


def _dormant(opening: Opening, prospects: Prospects, item: Item, group: Group) -> Iterator[Problem]:
    effects = [each for trigger in prospects.live.values() for each in trigger.effects]
    releases = [
        opening.who(each.units)
        for each in effects
        if isinstance(each, t.Release)
        or (
            isinstance(each, t.RollToRelease)
            and each.side == group.side
            and prospects.of(each.picks).high >= 1
        )
    ]
    own = [
        unit for unit in opening.units if unit.group == group.id and (unit.kind.mobility or unit.kind.weapons)
    ]
    left = [unit for unit in own if not any(passes(unit) for passes in releases)]
    if left and group.side in prospects.sides:
        is_all = len(left) == len(own)
        whom = "it" if is_all else f"its {listed(list(dict.fromkeys(unit.name for unit in left)))}"
        message = f"{item.name} is dormant, and no trigger that can fire releases {whom}. Add one."
        fix = opening.survey.mend.change("Start it awake", group, dormant=False) if is_all else None
        yield warning("never-released", message, item.where, fix)
