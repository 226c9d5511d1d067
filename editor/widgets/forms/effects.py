"""What a trigger does: each effect as a sentence."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ...edits.paths import Path, appended, replaced
from ...engine.ruleset import Option
from ...model import triggers as t
from ...model import zones as z
from ...model.base import find
from ...model.expressions import Selector
from .. import faces
from .controls import Choice, including
from .form import Form
from .layout import card, column, note, row
from .pickers import named_choices, reference, units_picker, zone_picker
from .turns import optional, phrase
from .zones import DAMAGE_WORDS

_KINDS = {
    "release": "Release dormant units",
    "roll_to_release": "Roll to release units",
    "reveal": "Reveal hidden units",
    "add": "Add units",
    "harm": "Harm units",
    "remove": "Remove units",
    "map": "Change the map",
    "rule": "Change a rule",
    "points": "Give victory points",
    "announce": "Tell the players",
    "end": "End the game",
}
_HARMS: list[Choice] = [("disable", "are disabled"), ("attack", "are attacked"), ("part", "lose a part")]
_FATES: list[Choice] = [(fate, fate) for fate in ("destroyed", "captured", "escaped")]
_NEEDS: list[Choice] = [(1, "1"), *((most, f"1 to {most}") for most in range(2, 7))]
_DAMAGES: list[Choice] = [
    (damage, "roads and rails are cut" if damage == "cut" else words)
    for damage, words in DAMAGE_WORDS.items()
]


def effect_list(form: Form, path: Path) -> QWidget:
    """The tuple of effects at the path, in the order in which they happen."""

    def add(kind: str) -> None:
        form.document.commit("Add an effect", appended(form.scenario, path, _fresh(form, kind, Selector())))

    count = len(form.get(path))
    adder = form.pick((*path, "add"), "Add an effect", [(None, "Add an effect…"), *_kinds(form)], None, add)
    return column(*(_effect(form, path, index) for index in range(count)), adder)


def _changeable(form: Form) -> list[Option]:
    return [option for option in form.rules.options if option.changeable]


def _kinds(form: Form) -> list[Choice]:
    """Those for which the scenario has what they need."""
    scenario = form.scenario
    needs = {
        "add": scenario.groups,
        "rule": _changeable(form),
        "points": scenario.sides,
        "roll_to_release": scenario.sides,
    }
    return [(kind, words) for kind, words in _KINDS.items() if needs.get(kind, True)]


def _fresh(form: Form, kind: str, units: Selector) -> t.Effect:
    scenario = form.scenario
    match kind:
        case "release":
            return t.Release(units=units)
        case "roll_to_release":
            return t.RollToRelease(side=units.side or scenario.sides[-1].id, units=units)
        case "reveal":
            return t.Reveal(units=units)
        case "add":
            return t.AddUnits(group=scenario.groups[-1].id, type=next(iter(form.rules.catalogue)))
        case "harm":
            return t.HarmUnits(units=units)
        case "remove":
            return t.RemoveUnits(units=units)
        case "map":
            return t.ChangeMap(zone=z.Hexes(), damage="rubble")
        case "rule":
            return _switching(form, _changeable(form)[0])
        case "points":
            return t.AddPoints(side=scenario.sides[-1].id, points=5)
        case "announce":
            return t.Announce()
    return t.EndGame()


def _values(option: Option) -> list[tuple[t.OptionValue, str]]:
    return list(option.choices or ((True, "On"), (False, "Off")))


def _switching(form: Form, option: Option) -> t.ChangeRule:
    """To a value that the scenario does not start with."""
    now = form.scenario.options.get(option.id, option.default)
    return t.ChangeRule(option=option.id, value=next((v for v, _ in _values(option) if v != now), now))


def _effect(form: Form, effects: Path, index: int) -> QWidget:
    path = (*effects, index)
    effect: t.Effect = form.get(path)

    def rekind(kind: str) -> None:
        form.set(path, _fresh(form, kind, getattr(form.get(path), "units", Selector())), "effect")

    def mover(name: str, what: str, step: int) -> QWidget | None:
        def move() -> None:
            order = list(form.get(effects))
            order.insert(index + step, order.pop(index))
            form.document.commit("Reorder effects", replaced(form.scenario, effects, tuple(order)))

        possible = 0 <= index + step < len(form.get(effects))
        return form.tool((*path, name), what, f"arrow-{name}", move) if possible else None

    offered = including(_kinds(form), effect.kind, _KINDS[effect.kind])
    top = row(
        form.pick((*path, "kind"), "What happens", offered, effect.kind, rekind),
        mover("up", "Do this earlier", -1),
        mover("down", "Do this later", 1),
        form.remover(path, "effect"),
    )
    return card(top, *_body(form, path, effect))


def _body(form: Form, path: Path, effect: t.Effect) -> list[QWidget | None]:
    def units() -> QWidget:
        return column(*units_picker(form, (*path, "units"), depth=1))

    def side() -> QWidget:
        return reference(form, (*path, "side"), "Side", form.scenario.sides)

    def most() -> QWidget:
        return optional(
            form,
            (*path, "most"),
            ("Only some, picked by dice", "dice pick at most"),
            "Most units",
            lambda: 1,
            1,
        )

    match effect:
        case t.Reveal():
            return [units()]
        case t.Release():
            return [units(), _dormant(form, path)]
        case t.RollToRelease():
            needs = form.choice((*path, "needs"), "Roll that releases one", _NEEDS, snug=True)
            picks = phrase(form, (*path, "picks"), "picks up to", "Units picked", 0, 1)
            return [side(), picks, units(), row("and releases each on", needs), _dormant(form, path)]
        case t.ChangeMap():
            return _map(form, path, effect)
        case t.ChangeRule():
            return _rule(form, path, effect)
        case t.AddPoints():
            return [row("to", side()), phrase(form, (*path, "points"), "points", "Points", -1_000_000, 1)]
        case t.AddUnits():
            return _added(form, path, effect)
        case t.HarmUnits():
            return [units(), most(), *_harm(form, path, effect)]
        case t.RemoveUnits():
            return [units(), most(), row("count as", form.choice((*path, "fate"), "Their fate", _FATES))]
        case t.Announce():
            return [form.text((*path, "text"), "Message", "What they are told")]
    return [note("The victory levels then decide the result.")]


def _dormant(form: Form, path: Path) -> QWidget | None:
    """A release does nothing without a dormant force, so one can be chosen here."""
    scenario = form.scenario
    if any(group.dormant for group in scenario.groups):
        return None
    forces: list[Choice] = [(n, faces.group_name(scenario, group)) for n, group in enumerate(scenario.groups)]
    box = form.pick(
        (*path, "dormant"),
        "Make a force dormant",
        [(None, "Make a force dormant…"), *forces],
        None,
        lambda index: form.set(("groups", index, "dormant"), True, "force"),
    )
    return column(form.warning(lambda: "No force is dormant, so this releases nobody."), box)


def _map(form: Form, path: Path, effect: t.ChangeMap) -> list[QWidget | None]:
    terrains: list[Choice] = [(None, "as it was"), *named_choices(form.rules.terrains)]
    damages: list[Choice] = [(None, "none" if effect.terrain else "is repaired"), *_DAMAGES]
    return [
        row("in", zone_picker(form, (*path, "zone"), "Hexes that change", depth=1)),
        row(
            "terrain",
            form.choice((*path, "terrain"), "New terrain", including(terrains, effect.terrain, "(removed)")),
        ),
        row("damage", form.choice((*path, "damage"), "Damage", damages)),
    ]


def _rule(form: Form, path: Path, effect: t.ChangeRule) -> list[QWidget | None]:
    options = {option.id: option for option in _changeable(form)}
    known = find(form.rules.options, effect.option)
    fixed = f"{known.name} (cannot change in play)" if known else "An unknown rule"
    which = form.pick(
        (*path, "option"),
        "Rule",
        including(named_choices(options.values()), effect.option, fixed),
        effect.option,
        lambda new: form.set(path, _switching(form, options[new]), "rule"),
    )
    if known is None:
        return [which]
    return [
        which,
        row("becomes", form.choice((*path, "value"), "New setting", _values(known))),
        note(known.help),
    ]


def _added(form: Form, path: Path, effect: t.AddUnits) -> list[QWidget | None]:
    scenario = form.scenario
    forces: list[Choice] = [(group.id, faces.group_name(scenario, group)) for group in scenario.groups]
    return [
        reference(form, (*path, "type"), "Type", form.rules.catalogue.values()),
        phrase(form, (*path, "count"), "how many", "How many", 0, 1),
        row("join", form.choice((*path, "group"), "Force", including(forces, effect.group, "(removed)"))),
        row("in", zone_picker(form, (*path, "zone"), "Where they appear", "Wait to enter with the force", 1)),
    ]


def _harm(form: Form, path: Path, effect: t.HarmUnits) -> list[QWidget | None]:
    """The parts on offer are those of the types that it may hit."""
    wanted = effect.units
    fitting = [
        kind
        for kind in form.rules.catalogue.values()
        if (not wanted.types or kind.id in wanted.types)
        and (not wanted.classes or set(wanted.classes) & set(kind.classes))
    ]
    # The most plentiful first, since those are what is usually lost.
    plenty = sorted((part for kind in fitting for part in kind.parts), key=lambda part: -part.highest)
    parts = {part.id: part.name for part in plenty}

    def store(how: str) -> None:
        part = next(iter(parts), None) if how == "part" else None
        form.set(path, form.get(path).changed(how=how, part=part), "harm")

    how = form.pick((*path, "how"), "What befalls them", _HARMS, effect.how, store)
    if effect.how == "disable":
        return [how]
    if effect.how == "attack":
        return [how, phrase(form, (*path, "amount"), "with strength", "Attack strength", 1, 1)]
    offered = including(list(parts.items()), effect.part, "(they have no such part)")
    return [
        how,
        form.choice((*path, "part"), "Part", offered),
        phrase(form, (*path, "amount"), "how much", "How much is lost", 1, 1),
    ]
