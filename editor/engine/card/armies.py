"""The card's account of the sides: what each has, and where and when it comes into play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ...model import expressions as e
from ...model import forces as f
from ...model import orders as o
from ...model.base import find
from ...model.places import Spot
from ...model.problems import counted, listed
from ..faces import BEARINGS, COMPASS, facing_on_map
from ..reference import wording
from .blocks import Block, Paragraph, bullets, paragraph
from .english import joined, quoted, sentence, singular
from .tabletop import position
from .words import Words

_MOST_PLACES = 40
TERRAIN_COUNTERS = {"crater": "crater", "rubble": "rubble counter", "cut": "road cut"}
BLOCKED = "If enemies block the way in, a unit may enter at the nearest free edge hex instead."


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
        contents += ["either " * bool(packages[1:]) + joined(packages, "or")] if packages else []
    lines = [f"{group.name}: {joined(contents) or 'no units'}"]
    lines += (line for budget in group.budgets for line in _terms(words, group, budget))
    lines += _whereabouts(words, group)
    lines += (_limit(words, limit) for limit in group.limits)
    lines += (_constraint(words, constraint) for constraint in group.constraints)
    for counters in group.terrain:
        laid = words.amount(counters.count, TERRAIN_COUNTERS[counters.damage])
        lines.append(f"{words.side(group.side)} may lay {laid} on empty land {words.within(group.zone)}")
    lines += _conditions(words, group)
    if not contents and group.terrain:
        lines[:2] = [f"{group.name}: {lines[1]}"]
    return " ".join(map(sentence, lines))


def _contents(words: Words, group: f.Group, package: str | None) -> list[str]:
    units = [unit for unit in group.units if unit.package == package and not words.is_unseen(group, unit)]
    alike: dict[object, list[f.Unit]] = {}
    hidden = 0
    for unit in units:
        if words.is_secret(group, unit):
            hidden += 1
        else:
            looks = unit.type, unit.name, unit.at is None, unit.budget, unit.tags, unit.stats, unit.damage
            alike.setdefault((looks, unit.lie, _facing(words, unit)), []).append(unit)
    parts = [_units(words, same) for same in alike.values()]
    parts += ["hidden units that the scenario has chosen"] * bool(hidden)
    return parts + [_budget(words, budget) for budget in group.budgets if budget.package == package]


def _units(words: Words, units: list[f.Unit]) -> str:
    """Counters that differ only in where they are."""
    unit, kind = units[0], words.rules.catalogue.get(units[0].type)
    count = sum(each.count for each in units)
    stats, parts = (kind.stats, kind.parts) if kind else ((), ())
    notes = [f"{words.term(stats, key, 'figure')}: {value}" for key, value in unit.stats.items()]
    for key, lost in unit.damage.items():
        name = words.term(parts, key, "parts")
        # A part that is none of the type's figures is a state, such as "disabled".
        is_state = kind and find(parts, key) and not find(kind.figures, key)
        notes += [name if is_state else f"{name} lost: {lost}"] * bool(lost)
    notes += [words.tag(unit.tags)] if unit.tags else []
    notes += ["paid for from the budget"] if unit.budget else []
    notes += filter(None, [_facing(words, unit), position(unit.lie.x, unit.lie.y) if unit.lie else ""])
    text = words.lot(unit.type, count)
    if kind and count == len(kind.sections) and not unit.name:
        text, notes = f"1 {kind.name}", [joined(map(words.lowered, kind.sections)), *notes]
    if unit.name:
        text, notes = quoted(unit.name), [text if count > 1 else words.type(unit.type), *notes]
    places = Counter[Spot]()
    for each in units:
        if each.at:
            places[each.at] += each.count
    labels = [
        words.label(at) + f" ({number})" * (number > 1 and len(places) > 1) for at, number in places.items()
    ]
    return (
        text
        + (f" ({'; '.join(notes)})" if notes else "")
        + (f" in {listed(labels, _MOST_PLACES)}" if labels else "")
    )


def _facing(words: Words, unit: f.Unit) -> str:
    kind = words.rules.catalogue.get(unit.type)
    if not (words.rules.facings and kind):
        return ""
    body = [f"facing {COMPASS[facing_on_map(words.survey.map.frame, unit)]}"] if unit.at else []
    turned = (each for each in kind.turrets if unit.turrets.get(each.id))
    return ", ".join([*body, *(f"{each.name} {BEARINGS[unit.turrets[each.id]]}" for each in turned)])


def _budget(words: Words, budget: f.Budget) -> str:
    currency = words.term(words.rules.currencies, budget.currency, "points")
    text = words.amount(budget.amount, singular(currency), currency) + wording(words).bonus(words.scenario)
    if budget.allow:
        text += f" ({words.types(budget.allow, 'and')} only)"
    return text + (f" (no {words.types(budget.deny, 'or')})" if budget.deny else "")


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
    if start := wording(words).start:
        yield from start(words, group)
        return
    if arrival is None:
        loose = [words.rules.catalogue.get(unit.type) for unit in group.units if not (unit.at or unit.lie)]
        afar = sum(kind is not None and kind.off_map for kind in loose)
        if group.budgets or len(loose) > afar:
            rest = "the rest " * any(unit.at or unit.lie for unit in group.units)
            yield f"set {rest}up {words.within(group.zone)}"
        if afar:
            yield f"what is fired from off the map comes in at {words.edge_of(group.zone)}"
        return
    when = f"from {words.turn(arrival.turn)} on" if arrival.may_wait else f"on {words.turn(arrival.turn)}"
    if arrival.latest is not None:
        when = (
            f"{'on or after' if arrival.may_wait else 'on'} a turn chosen in secret at set-up, "
            f"{words.turns(arrival.turn, arrival.latest)}"
        )
    yield f"{'may' if arrival.may_wait else 'must'} enter at {words.edge_of(group.zone)}, {when}"
    if arrival.blocked == "nearest":
        yield BLOCKED


def _own(words: Words, units: e.Selector) -> str:
    return "these units" if units == e.Selector() else words.units(units)


def _limit(words: Words, limit: f.Limit) -> str:
    most, where = words.number(limit.most), words.within(limit.zone)
    if limit.measure == "count":
        the = "the " * (limit.units != e.Selector())
        return f"no more than {most} of {the}{_own(words, limit.units)} may set up {where}"
    units = "the units" if limit.units == e.Selector() else words.units(limit.units)
    return f"the {words.measure(limit.measure)} of {units} set up {where} may total no more than {most}"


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
            return f"{units} set up no more than {words.amount(constraint.most, 'counter')} to a hex"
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
    yield from standing_orders(words, group.orders)


def standing_orders(words: Words, orders: o.Orders | None) -> list[str]:
    match orders:
        case None:
            return []
        case o.Charge() | o.HitAndRun():
            anyone = orders.target == e.Selector()
            target = "the nearest enemy" if anyone else words.units(orders.target)
            told = f"charge {target}" if isinstance(orders, o.Charge) else f"hit and run against {target}"
        case o.Hold():
            told = f"hold {words.zone(orders.zone)}"
        case o.Escape():
            told = f"escape by {words.exit(orders.exit) if orders.exit else 'the nearest exit'}"
    return [f"standing orders for a bot: {told}"]
