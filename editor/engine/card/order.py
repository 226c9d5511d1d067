"""The card's account of when things happen: bids, set-up, the order of play, and reinforcement tables."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.forces import Group, SetupStep
from ...model.reinforcements import Table
from ..questions import opening_rolls
from ..reference import wording
from .armies import BLOCKED, standing_orders
from .blocks import Block, Grid, paragraph
from .english import capital, dice, joined, sentence, span, times
from .words import Words


def order_blocks(words: Words) -> list[Block]:
    return paragraph(map(sentence, _order(words)))


def _order(words: Words) -> Iterator[str]:
    scenario = words.scenario
    if bid := scenario.bid:
        figure = words.named(scenario.parameters, bid.parameter, "number")
        yield f"each player secretly bids a figure for {figure}"
        yield f"the {bid.wins} bid sets it, and that player takes {words.side(bid.side)}"
    if opening_rolls(scenario):
        yield "dice that give an amount or a turn are rolled once, in the open, before set-up"
    steps = list(_steps(words))
    if len(steps) > 1 and all(step.blind and not step.groups for step in steps):
        yield f"{joined(words.side(step.side) for step in steps)} set up unseen by each other"
    elif steps:
        first, *later = (_step(words, step) for step in steps)
        yield ", then ".join([f"{first} sets up{' first' * bool(later)}", *later])
    names = [words.side(side.id) for side in scenario.sides if not side.neutral]
    if opening := wording(words).opening:
        yield from opening(words)
    elif scenario.toss:
        yield "a die decides who moves first" + (f"; the order is {joined(names)}" if names[2:] else "")
    elif names:
        yield ", then ".join([f"{names[0]} moves first", *(names[1:] if names[2:] else ())])


def _steps(words: Words) -> Iterator[SetupStep]:
    scenario = words.scenario
    yield from scenario.setup
    whole = {step.side for step in scenario.setup if not step.groups}
    named = {name for step in scenario.setup for name in step.groups}
    for side in reversed(scenario.sides):
        groups = (group for group in scenario.groups if group.side == side.id and group.id not in named)
        if not side.neutral and side.id not in whole and any(map(_has_choices, groups)):
            yield SetupStep(side=side.id)


def _has_choices(group: Group) -> bool:
    to_place = group.arrival is None and any(unit.at is None for unit in group.units)
    return bool(to_place or group.budgets or group.choices or group.terrain)


def _step(words: Words, step: SetupStep) -> str:
    notes = [joined(map(words.force, step.groups))] if step.groups else []
    notes += ["unseen by the others"] * step.blind
    return words.side(step.side) + (f" ({', '.join(notes)})" if notes else "")


def table_blocks(words: Words, table: Table) -> list[Block]:
    turns = words.turns(table.first_turn, table.last_turn)
    when = ", ".join(filter(None, ("as each of its movement phases begins", turns)))
    lines = [f"{table.name}: {when}, {words.side(table.side)} rolls {dice(table.dice)} for what comes"]
    if table.entries[1:]:
        lines[0] += f" and {dice(table.entry_dice)} for where it enters"
    if len(set(table.rolls)) == 1:
        lines += [f"it does so {times(table.rolls[0])} a turn"] * (table.rolls[0] != 1)
    elif len(table.rolls) == 2 and words.fixed(table.first_turn) == 1:
        lines.append("it does so {} on odd turns and {} on even turns".format(*map(times, table.rolls)))
    else:
        lines.append(f"turn by turn it does so {', then '.join(map(times, table.rolls))}, and round again")
    if len(table.entries) == 1:
        lines.append(f"units enter at {words.edge_of(table.entries[0].zone)}")
    lines.append(
        "a unit may be held back, or declined" if table.may_wait else "a unit must enter as soon as it can"
    )
    lines += [BLOCKED] * (table.blocked == "nearest")
    lines += [f"the units are {words.tag(table.tags)}"] if table.tags else []
    lines += standing_orders(words, table.orders)
    comes = [
        (row.up_to, joined(words.lot(lot.type, lot.count) for lot in row.units) or "nothing")
        for row in table.units
    ]
    entries = [(row.up_to, words.edge_of(row.zone)) for row in table.entries if table.entries[1:]]
    return [
        *paragraph(map(sentence, lines)),
        *_rolls("What comes", comes, table.dice),
        *_rolls("Where it enters", entries, table.entry_dice),
    ]


def _rolls(heading: str, rows: list[tuple[int, str]], thrown: int) -> list[Block]:
    found, below = [], thrown - 1
    for index, (up_to, result) in enumerate(rows, 1):
        last = 6 * thrown if index == len(rows) else min(up_to, 6 * thrown)
        if last > below:
            found.append((span(below + 1, last), capital(result)))
            below = last
    return [Grid(("Roll", heading), tuple(found))] if found else []
