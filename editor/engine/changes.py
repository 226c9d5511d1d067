"""A variant's changes in plain words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, get_args

from ..model import expressions, triggers, zones
from ..model.base import Record, find
from ..model.errors import InputError
from ..model.forces import Budget, CoverEvery, Group, Limit, OwnZone, PerHex, SetupStep, Spacing, Unit
from ..model.layout import PlacedOverlay, Placement
from ..model.patches import Address, Change, value_in
from ..model.places import Spot
from ..model.problems import counted, figure, listed
from ..model.scenario import Parameter, Scenario, Variant
from ..model.variants import applied, resolve
from ..model.victory import Score
from .card import Words, capital
from .ruleset import Ruleset
from .survey import Survey

_LONGEST_TEXT = 60
_NOUNS = {
    "groups": "force", "sides": "side", "zones": "zone", "exits": "exit", "markers": "marker",
    "tables": "reinforcement table", "triggers": "trigger", "deployments": "suggested deployment",
    "parameters": "parameter", "unit_types": "unit type", "terrain_rules": "terrain rule",
    "special_rules": "rule in words", "levels": "victory level", "scoring": "scoring rule",
    "placements": "board", "boards": "own board", "overlays": "overlay", "own_overlays": "own overlay",
    "ruins": "map change", "terrains": "terrain", "units": "unit", "budgets": "budget", "choices": "choice",
    "packages": "package", "terrain": "terrain counter",
}  # fmt: skip
# The fields whose names would not do as they are.
_FIELDS = {
    "at": "hex", "count": "number", "allow": "may buy", "deny": "may not buy", "caps": "most",
    "prices": "price", "cargo": "free cargo", "stats": "", "figures": "", "options": "", "edits": "",
    "when": "condition", "gate": "open if", "per": "for each", "plus": "hexes painted in",
    "minus": "hexes painted out", "briefing": "story", "toss": "a die picks who moves first",
    "ends": "ends early if", "uncovered": "camouflage ends on turn",
    "moves_from": "moves from turn", "constraints": "placement rules", "latest": "latest turn",
    "like": "based on", "short": "counter text", "rolls": "rolls each turn", "consent": "quiet turns to end",
    "turn_cap": "stopped after turn", "lost": "units that leave are lost", "group": "force",
    "groups": "forces", "orders": "standing orders", "up_to": "rolls up to",
    "victory": "", "map": "", "board": "", "setup": "", "value": "",
}  # fmt: skip
_TITLES = {"options": "Rules", "victory": "Victory", "map": "Map"}
_TITLES |= dict.fromkeys(("title", "author", "briefing", "notes"), "Briefing")
_TITLES |= dict.fromkeys(("setup", "toss", "bid"), "Order of set-up")
_EFFECTS = get_args(get_args(triggers.Effect)[0])


class Told(NamedTuple):
    """What it is about, what it does, and the changes that do it."""

    subject: str
    text: str
    changes: tuple[Change, ...]


def told(scenario: Scenario, variant: Variant, rules: Ruleset) -> list[Told]:
    """`scenario` is the base. Each change is told in the smallest set-up in which it does something."""
    waiting, lines = dict.fromkeys(variant.changes), []
    for other in (None, *(each for each in scenario.variants if each.id != variant.id)):
        if not waiting:
            break
        with suppress(InputError):
            chosen = resolve(scenario, [variant.id, *([other.id] if other else [])])
            missed: list[Change] = []
            after = Survey(applied(scenario, chosen, missed), rules)
            before = Survey(applied(scenario, (each for each in chosen if each.id != variant.id)), rules)
            found = list(_Teller(before, after).lines([each for each in waiting if each not in missed]))
            aside = f", together with “{other.name}”" if other else ""
            lines += [each._replace(text=each.text + aside) for each in found]
            waiting = dict.fromkeys(each for each in missed if each in waiting)
    lines += [Told("Does nothing", capital(_plainly(change)), (change,)) for change in waiting]
    subjects = list(dict.fromkeys(each.subject for each in lines))
    return sorted(lines, key=lambda each: subjects.index(each.subject))


def _plainly(change: Change) -> str:
    """For a change that cannot be applied, and so has no names to go by."""
    steps = ", ".join(_spoken(step) for step in change.at)
    return f"{'removes' if change.remove else 'changes'} {steps}"


def _spoken(key: str) -> str:
    return key.replace("_", " ").replace("-", " ")


class _Teller:
    def __init__(self, before: Survey, after: Survey) -> None:
        self._before, self._after = Words(before), Words(after)

    def lines(self, changes: list[Change]) -> Iterator[Told]:
        drawn: dict[Address, list[Change]] = {}
        for change in changes:
            if change.at[:2] == ("map", "placements") and change.at[3:4] == ("edits",) and change.at[5:]:
                drawn.setdefault(change.at[:5], []).append(change)
            else:
                subject, text = self._told(change)
                yield Told(capital(subject), capital(text), (change,))
        for at, some in drawn.items():
            places = listed([change.at[5] for change in some])
            yield Told("Map", f"Redraws the {at[4]} at {places} on {self._after.board(at[2])}", tuple(some))

    def _told(self, change: Change) -> tuple[str, str]:
        at = change.at
        old, new = value_in(self._before.scenario, at), value_in(self._after.scenario, at)
        subject, *trail = self._trail(at)
        lead = f"{', '.join(trail)}: " if trail else ""
        if change.order:
            return subject, f"{lead}puts them in another order"
        if len(at) > 1 and type(value_in(self._after.scenario, at[:-1])) is tuple:
            verb = "removes" if change.remove else "replaces" if old else "adds"
            *inside, what = trail or ["it"]
            if isinstance(item := new or old, Unit):
                what = _lot(self._after if new else self._before, item)
            holds = _contents(self._after, new)
            return subject, f"{', '.join(inside)}: " * bool(inside) + f"{verb} {what}" + f": {holds}" * bool(
                holds
            )
        if at[0] == "options" and at[1:]:
            usual = find(self._after.rules.options, at[1])
            return subject, self._after.option(at[1], usual.default if new is None and usual else new)
        now, was = _value(self._after, at[-1], new), _value(self._before, at[-1], old)
        return subject, lead + now + (f" (was {was})" if was != now and len(was) < _LONGEST_TEXT else "")

    def _trail(self, at: Address) -> list[str]:
        """The item that the address is in, and then each step inside it."""
        trail: list[str] = []
        for depth, step in enumerate(at):
            here = at[: depth + 1]
            words = self._after if value_in(self._after.scenario, here) is not None else self._before
            owner, value = value_in(words.scenario, here[:-1]), value_in(words.scenario, here)
            if type(owner) is tuple:
                trail[-1] = _item(words, at[depth - 1], value)
            elif isinstance(owner, Mapping) or (owner is None and depth):
                trail.append(_key(words, step))
            else:
                trail.append(_FIELDS.get(step, _spoken(step)))
        trail = [each for each in trail if each]
        is_item = at[:1] == ("victory",) and len(at) > 2 and at[1] in _NOUNS
        return trail if at[0] not in _TITLES or is_item else [_TITLES[at[0]], *trail]


def _item(words: Words, field: str, item: Any) -> str:
    noun = _NOUNS.get(field, "item")
    match item:
        case Group():
            return words.survey.group_name(item)
        case Unit():
            return f"“{item.name}”" if item.name else words.type(item.type, item.count > 1)
        case Budget():
            return f"the budget in {words.term(words.rules.currencies, item.currency, 'currency')}"
        case Placement():
            return "the board" if len(words.scenario.map.placements) == 1 else words.board(item.id)
        case PlacedOverlay():
            return f"the overlay in {words.label(item.at)}"
    if field == "scoring" and item:
        return f"scoring rule {words.scenario.victory.scoring.index(item) + 1}"
    return f"the {noun} “{item.name}”" if getattr(item, "name", "") else f"a {noun}"


def _lot(words: Words, unit: Unit) -> str:
    name = f"“{unit.name}”" if unit.name else words.lot(unit.type, unit.count)
    return name + (f" in {words.label(unit.at)}" if unit.at else "")


def _contents(words: Words, item: object) -> str:
    match item:
        case Budget():
            return words.number(item.amount)
        case Parameter():
            return figure(item.value)
        case Score():
            return words.score(item).removesuffix(".")
        case triggers.Trigger():
            return words.trigger(item).removesuffix(".")
    if not isinstance(item, Group):
        return ""
    kinds = dict.fromkeys(unit.type for unit in item.units)
    lots = [words.lot(kind, sum(each.count for each in item.units if each.type == kind)) for kind in kinds]
    currencies = words.rules.currencies
    lots += [
        f"{words.number(b.amount)} {words.term(currencies, b.currency, 'currency')}" for b in item.budgets
    ]
    return listed(lots)


def _key(words: Words, key: str) -> str:
    kind = words.rules.catalogue.get(key)
    return kind.name if kind else _spoken(key)


def _value(words: Words, field: str, value: Any) -> str:
    module = type(value).__module__
    match value:
        case None | () | "":
            return "none"
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return figure(value)
        case str():
            return _name(words, field, value)
        case Spot():
            return words.label(value)
        case tuple() if isinstance(value[0], Record):
            return "; ".join(_value(words, field, each) for each in value)
        case tuple():
            return listed([_value(words, field, each) for each in value], 8)
        case Mapping():
            return counted(len(value), "entry", "entries")
        case expressions.Selector():
            return words.units(value)
        case expressions.Compare() | expressions.UnitsAre() | expressions.TrackOpen() | expressions.Logic():
            return words.condition(value)
        case SetupStep():
            return words.side(value.side) + " (blind)" * value.blind
        case Limit():
            most = f"{words.number(value.most)} {words.measure(value.measure)}"
            return f"at most {most} of {words.units(value.units)} {words.within(value.zone)}"
        case OwnZone():
            return f"{words.units(value.units)} {'may also ' * value.also}set up {words.within(value.zone)}"
        case Spacing():
            return f"{words.units(value.units)} at least {words.number(value.distance)} hexes apart"
        case PerHex():
            return f"at most {words.number(value.most)} of {words.units(value.units)} in a hex"
        case CoverEvery():
            return f"{words.units(value.units)} in every hex {words.within(value.zone)}"
    if module == expressions.__name__:
        return words.number(value)
    if module == zones.__name__:
        return words.zone(value)
    if isinstance(value, _EFFECTS):
        return words.effect(value)
    if not isinstance(value, Record):
        return str(value)
    given = [(name, each) for name, each in value if each != type(value).model_fields[name].default]
    kind = [_spoken(value.__dict__["kind"])] if "kind" in value.__dict__ else []
    facts = [f"{_FIELDS.get(name, _spoken(name))} {_value(words, name, each)}" for name, each in given]
    return ", ".join(kind + facts) or "yes"


def _name(words: Words, field: str, value: str) -> str:
    if field in ("side", "winner", "held_by"):
        return words.side(value)
    if field in ("group", "groups"):
        return words.force(value)
    if field in ("type", "like", "allow", "deny"):
        return _key(words, value)
    if field == "board":
        boards = words.survey.map.frame.boards.values()
        return next((each.board.name for each in boards if each.board.id == value), value)
    if field in (
        "name",
        "title",
        "author",
        "briefing",
        "notes",
        "text",
        "draw",
        "timeout",
        "player",
        "players",
    ):
        return f"“{value[:_LONGEST_TEXT]}{'…' * (len(value) > _LONGEST_TEXT)}”"
    return _spoken(value)
