"""A scenario's victory conditions, triggers, tables and exits, for the rest of a game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import ceil
from typing import TypeVar

from ...model import expressions as e
from ...model.base import Record, fresh_id
from ...model.mentions import mentions
from ...model.problems import listed
from ...model.reinforcements import Table
from ...model.scenario import Scenario
from ...model.triggers import ChangeMap, Trigger
from ...model.victory import Level, Score, Victory
from ...model.walk import records
from ..roster import Site
from .algebra import NEVER, NOBODY, is_constant, plus, tidy, times
from .hindsight import Hindsight

Ordered = TypeVar("Ordered", bound=Record)
Timed = TypeVar("Timed", Table, Trigger)


def victory(past: Hindsight, lost: list[str]) -> Victory:
    """The points so far become one scoring rule for each side."""
    old, position = past.scenario.victory, past.position
    banked = {
        side.id: position.ledger.awarded.get(side.id, 0)
        + (position.standard_points(side.id) if old.standard_points else 0)
        for side in past.scenario.sides
        if not side.neutral
    }
    so_far: dict[str, float] = dict(banked)
    found = []
    for score in (
        it for each in old.scoring for it in _scores(past, each, banked if any(banked.values()) else None)
    ):
        if is_constant(score.points) and (score.units, score.per, score.when) == (None, None, e.ALWAYS):
            so_far[score.side] += score.points
        else:
            found.append(score)
    found[:0] = [
        Score(id=f"{side}-so-far"[:64], side=side, points=tidy(n)) for side, n in so_far.items() if n
    ]
    scoring: list[Score] = []
    for score in found:
        taken = any(each.id == score.id for each in scoring)
        scoring.append(score.changed(id=fresh_id(score.id, (*scoring, *found))) if taken else score)
    return old.changed(
        scoring=scoring,
        ends=[new for each in old.ends if (new := past.condition(each)) != NEVER],
        last_turn=None if old.last_turn is None else past.turn(old.last_turn),
        consent=None if old.consent is None else past.number(old.consent),
        levels=_levels(past, lost),
        turn_cap=max(1, old.turn_cap - past.past),
    )


def triggers(past: Hindsight, lost: list[str]) -> list[Trigger]:
    """Without those that are spent, or that can no longer fire or do anything."""
    counted = {it.name for it in mentions(past.scenario.changed(variants=())) if it.kind == "trigger"}
    kept = []
    for old in (each for each in past.scenario.triggers if each.id in past.triggers):
        new = _windowed(past, old)
        new = new.changed(effects=[it for it in new.effects if getattr(it, "units", None) != NOBODY])
        if old.id not in counted and (new.when == NEVER or (old.effects and not new.effects)):
            continue
        kept.append(new)
    repairs = any(isinstance(each, ChangeMap) and not each.damage for each in records(tuple(kept)))
    if repairs and any(
        isinstance(it, e.Features) and past.harmed(it) for it in records(past.scenario.victory)
    ):
        lost.append("Damage to the map so far still counts for victory if a trigger repairs it.")
    return kept


def table(past: Hindsight, old: Table) -> Table:
    """Its round of rolls goes on from where it is."""
    done = max(0, past.past + 1 - max(1, ceil(past.now(old.first_turn)))) % len(old.rolls)
    return ordered(_windowed(past, old)).changed(rolls=(*old.rolls[done:], *old.rolls[:done]))


def ordered(force: Ordered) -> Ordered:
    """A group or table, once rewritten, without standing orders against units that are gone."""
    target = getattr(getattr(force, "orders", None), "target", None)
    return force.changed(orders=None) if target == NOBODY else force


def without_idle_exits(scenario: Scenario) -> Scenario:
    named = {each.name for each in mentions(scenario.changed(variants=())) if each.kind == "exit"}
    return scenario.changed(exits=[it for it in scenario.exits if it.units != NOBODY or it.id in named])


def _windowed(past: Hindsight, old: Timed) -> Timed:
    last = None if old.last_turn is None else past.turn(old.last_turn)
    return past.record(old).changed(first_turn=past.turn(old.first_turn), last_turn=last)


def _levels(past: Hindsight, lost: list[str]) -> list[Level]:
    kept: list[Level] = []
    for level in past.scenario.victory.levels:
        when = past.condition(level.when)
        if when != NEVER and not (kept and kept[-1].when == e.ALWAYS):
            kept.append(level.changed(when=when))
    names = {level.name for level in kept}
    barred = dict.fromkeys(f"“{it.name}”" for it in past.scenario.victory.levels if it.name not in names)
    if barred:
        lost.append(f"Results that are now out of reach are left out: {listed(list(barred), len(barred))}.")
    return kept


def _scores(past: Hindsight, score: Score, banked: Mapping[str, int] | None) -> Iterator[Score]:
    """The rule for what is to come, and rules for what it has already given."""
    when = past.condition(score.when, banked)
    if when == NEVER:
        return

    def worth(turn: int | None = None) -> e.Number:
        return past.number(score.points, turn, banked)

    rule, now, earned = score.changed(when=when, points=worth()), past.position.turn, list[e.Number]()
    if score.units is not None:
        earned = [times(it.count, worth(it.fate_turn or now)) for it in past.departed(score.units)]
        if left := past.selector(score.units):
            yield rule.changed(units=left)
    elif isinstance(score.per, e.Markers):
        earned = [worth(turn) for turn in past.escaped(score.per)]
        if past.markers(score.per):
            yield rule
    elif isinstance(score.per, e.Features):
        yield rule
        by_worth: dict[e.Number, list[Site]] = {}
        for site in past.harmed(score.per):
            by_worth.setdefault(worth(site.blame.turn if site.blame else now), []).append(site)
        earned = [times(len(sites), each) for each, sites in by_worth.items()]
        for each, sites in by_worth.items() if score.per.state == "damaged" else ():
            yield rule.changed(per=past.finished_off(score.per, sites), points=times(-1, each))
    else:
        yield rule
    so_far = plus(*earned)
    if so_far != 0:
        yield Score(id=f"{score.id}-so-far"[:64], side=score.side, points=so_far, when=when)
