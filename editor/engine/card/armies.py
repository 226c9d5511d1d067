"""The card's account of the sides: what each has, where it sets up, and what comes later."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ...model import expressions as e
from ...model import forces as f
from ...model.places import Spot
from ...model.problems import counted
from ...model.reinforcements import Table
from .blocks import Block, Grid, Paragraph, bullets, paragraph
from .english import capital, dice, joined, quoted, sentence, singular, span, times
from .words import Words

_COUNTERS = {"crater": "crater", "rubble": "rubble counter", "cut": "road cut"}
_BLOCKED = "If enemies block the way in, a unit may enter at the nearest free edge hex instead."


def order_blocks(words: Words) -> list[Block]:
    """Bids, and the order of set-up and of play."""
    scenario, lines = words.scenario, []
    players = [side for side in scenario.sides if not side.neutral]
    if bid := scenario.bid:
        lines.append(
            f"Each player secretly bids a figure for {words.named(scenario.parameters, bid.parameter, 'number')}. "
            f"The {bid.wins} bid sets it, and that player takes {words.side(bid.side)}."
        )
    steps = [_step(words, step) for step in scenario.setup]
    whole = {step.side for step in scenario.setup if not step.groups}
    for side in reversed(players):
        named = {name for step in scenario.setup for name in step.groups}
        groups = [group for group in scenario.groups if group.side == side.id and group.id not in named]
        if side.id not in whole and any(map(_has_choices, groups)):
            steps.append(words.side(side.id))
    if steps:
        lines.append(
            f"{capital(steps[0])} sets up{' first' * bool(steps[1:])}{''.join(f', then {step}' for step in steps[1:])}."
        )
    names = [words.side(side.id) for side in players]
    if scenario.toss:
        lines.append(
            "A die then decides who moves first" + (f"; the order is {joined(names)}." if names[2:] else ".")
        )
    elif names:
        lines.append(
            sentence(f"{names[0]} moves first" + (f", then {joined(names[1:])}" if names[2:] else ""))
        )
    return paragraph(lines)


def _has_choices(group: f.Group) -> bool:
    to_place = group.arrival is None and any(unit.at is None for unit in group.units)
    return bool(to_place or group.budgets or group.choices or group.terrain)


def _step(words: Words, step: f.SetupStep) -> str:
    notes = [joined(map(words.force, step.groups))] * bool(step.groups) + [
        "unseen by the others"
    ] * step.blind
    return words.side(step.side) + (f" ({', '.join(notes)})" if notes else "")


def side_blocks(words: Words, side: f.Side) -> list[Block]:
    lines = []
    if side.neutral:
        lines.append(
            "Neutral: its units never move or fire, anyone may attack them, and they earn no standard points."
        )
    if side.players:
        lines.append(
            f"Played by {joined(side.players)}, in that order."
            if side.players[1:]
            else f"Played by {side.players[0]}."
        )
    if side.clock:
        minutes, seconds = divmod(side.clock, 60)
        parts = [
            counted(number, noun) for number, noun in ((minutes, "minute"), (seconds, "second")) if number
        ]
        lines.append(f"It has {joined(parts)} on its clock.")
    groups = [group for group in words.scenario.groups if group.side == side.id]
    blocks = [*paragraph(lines), *bullets(filter(None, (_group(words, group) for group in groups)))]
    if words.reader in (None, side.id):
        names = [quoted(each.name) for each in words.scenario.deployments if each.side == side.id]
        blocks += paragraph([f"Suggested set-up{'s' * bool(names[1:])}: {joined(names)}."] if names else [])
    return blocks or [Paragraph("No units at the start.")]


def _group(words: Words, group: f.Group) -> str:
    seen = [unit for unit in group.units if not words.is_unseen(group, unit)]
    if group.units and not (seen or group.budgets or group.terrain):
        return ""
    contents = _contents(words, group, None)
    for choice in group.choices:
        packages = [joined(_contents(words, group, each.id)) or "nothing" for each in choice.packages]
        contents += [f"{'either ' * bool(packages[1:])}{', or '.join(packages)}"] if packages else []
    lines = [f"{group.name}: {joined(contents) or 'no units'}"]
    lines += (line for budget in group.budgets for line in _terms(words, group, budget))
    lines += _whereabouts(words, group)
    lines += (_limit(words, limit) for limit in group.limits)
    lines += (_constraint(words, constraint) for constraint in group.constraints)
    for counters in group.terrain:
        laid = words.amount(counters.count, _COUNTERS[counters.damage])
        lines.append(f"{words.side(group.side)} may lay {laid} on empty land {words.within(group.zone)}")
    lines += _conditions(words, group)
    if not contents and group.terrain:
        lines[:2] = [f"{group.name}: {lines[1]}"]
    return " ".join(map(sentence, lines))


def _contents(words: Words, group: f.Group, package: str | None) -> list[str]:
    units = [unit for unit in group.units if unit.package == package and not words.is_unseen(group, unit)]
    shown = [unit for unit in units if not words.is_secret(group, unit)]
    alike: dict[f.Unit, list[f.Unit]] = {}
    for unit in shown:
        alike.setdefault(
            unit.changed(id="any", count=1, at=unit.at and next(u.at for u in shown if u.at)), []
        ).append(unit)
    parts = [_units(words, same) for same in alike.values()]
    if hidden := sum(unit.at is not None for unit in units if unit not in shown):
        parts.append(f"{counted(hidden, 'hidden counter')} already placed")
    return parts + [_budget(words, budget) for budget in group.budgets if budget.package == package]


def _units(words: Words, units: list[f.Unit]) -> str:
    unit, kind = units[0], words.rules.catalogue.get(units[0].type)
    count = sum(each.count for each in units)
    notes = [
        f"{words.term(kind.stats if kind else (), key, 'figure')} {value}"
        for key, value in unit.stats.items()
    ]
    notes += (
        f"{words.term(kind.parts if kind else (), key, 'parts')} lost: {lost}"
        for key, lost in unit.damage.items()
    )
    notes += [words.tag(unit.tags)] if unit.tags else []
    notes += ["paid for from the budget"] if unit.budget else []
    text = words.lot(unit.type, count)
    if unit.name:
        text, notes = quoted(unit.name), [text if count > 1 else words.type(unit.type), *notes]
    places = Counter[Spot]()
    for each in units:
        if each.at:
            places[each.at] += each.count
    labels = [
        words.label(at) + (f" ({number})" if number > 1 and len(places) > 1 else "")
        for at, number in places.items()
    ]
    return text + (f" ({', '.join(notes)})" if notes else "") + (f" in {joined(labels)}" if labels else "")


def _budget(words: Words, budget: f.Budget) -> str:
    currency = words.term(words.rules.currencies, budget.currency, "points")
    text = words.amount(budget.amount, singular(currency), currency)
    if budget.allow:
        text += f" ({joined(words.type(each, True) for each in budget.allow)} only)"
    return text + (
        f" (no {joined((words.type(each, True) for each in budget.deny), 'or')})" if budget.deny else ""
    )


def _terms(words: Words, group: f.Group, budget: f.Budget) -> Iterator[str]:
    currency = words.term(words.rules.currencies, budget.currency, "points")
    for kind, most in budget.caps.items():
        yield f"at most {words.lot(kind, most)} may be bought"
    for kind, price in budget.prices.items():
        yield f"each {words.type(kind)} costs {price} {singular(currency) if price == '1' else currency}"
    for kind, cargo in budget.cargo.items():
        yield f"each {words.type(kind)} comes with {words.lot(cargo.type, cargo.count)} aboard, free"


def _whereabouts(words: Words, group: f.Group) -> Iterator[str]:
    arrival = group.arrival
    if arrival is None:
        if group.budgets or any(unit.at is None for unit in group.units):
            rest = "the rest " * any(unit.at for unit in group.units)
            yield f"set {rest}up {words.within(group.zone)}"
        return
    when = f"from {words.turn(arrival.turn)} on" if arrival.may_wait else f"on {words.turn(arrival.turn)}"
    if arrival.latest is not None:
        when = (
            f"{'on or after' if arrival.may_wait else 'on'} a turn chosen in secret at set-up, "
            f"{words.turns(arrival.turn, arrival.latest)}"
        )
    yield f"{'may' if arrival.may_wait else 'must'} enter {words.within(group.zone)}, {when}"
    if arrival.blocked == "nearest":
        yield _BLOCKED


def _own(words: Words, units: e.Selector) -> str:
    return "these units" if units == e.Selector() else words.units(units)


def _limit(words: Words, limit: f.Limit) -> str:
    most, where = words.number(limit.most), words.within(limit.zone)
    if limit.measure == "count":
        return f"no more than {most} of {'the ' * (limit.units != e.Selector())}{_own(words, limit.units)} may set up {where}"
    whose = "" if limit.units == e.Selector() else f" of {words.units(limit.units)}"
    return f"no more than {most} {words.measure(limit.measure)}{whose} may set up {where}"


def _constraint(words: Words, constraint: f.Constraint) -> str:
    units = _own(words, constraint.units)
    match constraint:
        case f.OwnZone():
            where = words.within(constraint.zone)
            return (
                f"{units} may also set up {where}"
                if constraint.also
                else f"{units} must set up {where} instead"
            )
        case f.Spacing():
            return f"{units} must start at least {words.amount(constraint.distance, 'hex')} apart"
        case f.PerHex():
            return f"no hex may start with more than {words.amount(constraint.most, 'counter')} of {units}"
        case f.CoverEvery():
            the = "the " * (constraint.units != e.Selector())
            return f"every hex {words.within(constraint.zone)} must start with one of {the}{units}"


def _conditions(words: Words, group: f.Group) -> Iterator[str]:
    if group.camouflaged:
        until = (
            "" if group.uncovered is None else f" until the enemy has moved on {words.turn(group.uncovered)}"
        )
        yield f"camouflaged{until}"
    if group.moves_from is not None:
        yield f"may fire, but not move, before {words.turn(group.moves_from)}"
    if group.dormant:
        yield "may do nothing until released"
    if group.player:
        yield f"commanded by {group.player}"
    if group.tags:
        yield words.tag(group.tags)


def table_blocks(words: Words, table: Table) -> list[Block]:
    side, turns = words.side(table.side), words.turns(table.first_turn, table.last_turn)
    often = times(table.rolls[0])
    if len(set(table.rolls)) > 1:
        often = f"{', then '.join(map(times, table.rolls))}, turn by turn and round again,"
        if len(table.rolls) == 2 and words.fixed(table.first_turn) == 1:
            often = f"{times(table.rolls[0])} on odd turns and {times(table.rolls[1])} on even turns"
    lines = [
        f"{table.name}: as each of its movement phases begins{f', {turns}' if turns else ''}, {side} rolls {often} "
        f"for what comes ({dice(table.dice)})"
        + (f" and for where it enters ({dice(table.entry_dice)})" if table.entries[1:] else "")
    ]
    if len(table.entries) == 1:
        lines.append(f"units enter {words.within(table.entries[0].zone)}")
    lines.append(
        "a unit may be held back, or declined" if table.may_wait else "a unit must enter as soon as it can"
    )
    lines += [_BLOCKED] * (table.blocked == "nearest")
    lines += [f"the units are {words.tag(table.tags)}"] if table.tags else []
    comes = [
        (row.up_to, joined(words.lot(lot.type, lot.count) for lot in row.units) or "nothing")
        for row in table.units
    ]
    entries = [(row.up_to, words.zone(row.zone)) for row in table.entries if table.entries[1:]]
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
