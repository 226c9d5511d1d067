"""Whether a die could be folded and played: its faces against the octahedron, and its tracking card."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from ...engine.kit.blueprints import blueprint_problems
from ...model.base import fresh_id
from ...model.designs import UnitDesign
from ...model.diceland.dice import FACES, Die, TrackingCard, beyond
from ...model.problems import Problem, Severity, counted, listed
from ...model.scenario import Scenario
from .faceedits import in_order, next_lower, ways_down, with_face, with_shot
from .facewords import CORNER_NAMES, class_name, colour_name, side_name
from .kinds import CARD, TREADS, kinds


class Flaw(NamedTuple):
    severity: Severity
    code: str
    # A sentence or two that need not name the die.
    message: str
    # The place of the face that has it.
    face: int | None = None
    # What the obvious cure does, and the die after it.
    cure: tuple[str, Die] | None = None
    on_card: bool = False


def problems(scenario: Scenario) -> Iterator[Problem]:
    stock, known = kinds(), classes(scenario)

    def of(design: UnitDesign) -> Iterable[Flaw] | None:
        die = design.blueprint
        return flaws(die, known) if isinstance(die, Die) and design.like in stock.dice else None

    return blueprint_problems(scenario, stock.types, of)


def classes(scenario: Scenario) -> list[str]:
    """Those that a Call may name: the stock dice's, and the scenario's own."""
    both = (kinds(), kinds(scenario.unit_types))
    return list(dict.fromkeys(each for made in both for die in made.dice for each in made.types[die].classes))


def flaws(die: Die, known: Collection[str]) -> list[Flaw]:
    """`known` are the classes that a Call may name."""
    found = list(_whole(die))
    for place in in_order(die):
        checks = (_damage(die, place), _arrows(die, place), _effect(die, place, known), _dots(die, place))
        found += [flaw for check in checks for flaw in check]
    return found + [flaw._replace(on_card=True) for flaw in (_card(die, die.card) if die.card else ())]


def _whole(die: Die) -> Iterator[Flaw]:
    numbers = {face.number for face in die.faces}
    if 1 not in numbers:
        yield Flaw("error", "side-numbers", "No face is Side 1, where damage ends.")
    elif gaps := [str(number) for number in range(1, max(numbers)) if number not in numbers]:
        yield Flaw("warning", "skipped-side", f"The side numbers skip {listed(gaps, len(FACES))}.")
    if die.family == CARD:
        yield Flaw("error", "bad-class", "A die cannot be of the Command Post's class. Give it another.")


def _damage(die: Die, place: int) -> Iterator[Flaw]:
    face, side = die.faces[place], side_name(die, place)
    if face.number == 1:
        if face.block or face.red:
            marks = listed(["a Block"] * bool(face.block) + ["a red dot"] * bool(face.red))
            cure = (
                "Remove it" if " and " not in marks else "Remove them",
                with_face(die, place, block=None, red=()),
            )
            yield Flaw(
                "warning", "marked-side-one", f"{side} has {marks}, but any hit kills it.", place, cure
            )
        return
    if face.block is None:
        yield Flaw("error", "no-block", f"{side} needs a Block.", place)
    lower, ways = next_lower(die, place), ways_down(die, place)
    if lower is None:
        return
    if not ways:
        around = listed(
            [str(number) for number in sorted(die.faces[beyond(place, c)].number for c in range(3))]
        )
        message = f"{side} borders on Sides {around}, so no red dot can lead to Side {lower}. Renumber them."
        yield Flaw("error", "side-numbers", message, place)
        return
    right = tuple(corner for corner in face.red if corner in ways)
    mended = with_face(die, place, red=right or ways[:1])
    if not face.red:
        cure = f"Put one at corner {CORNER_NAMES[ways[0]]}", mended
        yield Flaw("error", "red-dot", f"{side} needs a red dot that leads to Side {lower}.", place, cure)
    elif wrong := [corner for corner in face.red if corner not in ways]:
        reached = die.faces[beyond(place, wrong[0])].number
        message = f"{side} has a red dot that leads to Side {reached}, not to Side {lower}."
        cure = "Remove it" if right else f"Move it to corner {CORNER_NAMES[ways[0]]}", mended
        yield Flaw("error", "red-dot", message, place, cure)


def _arrows(die: Die, place: int) -> Iterator[Flaw]:
    face, side = die.faces[place], side_name(die, place)
    for colour in dict.fromkeys(arrow.colour for arrow in face.arrows):
        alike, name = [arrow for arrow in face.arrows if arrow.colour == colour], colour_name(colour)
        if len({(arrow.range, arrow.strength) for arrow in alike}) > 1:
            message = f"{side} has {name} arrows that differ in range or strength, but they are one shot."
            cure = "Make them like the first", with_shot(die, place, alike[0])
            yield Flaw("error", "arrows-disagree", message, place, cure)
        if die.card and alike[0].strength and colour not in [each.colour for each in die.card.systems]:
            message = f"{side} has a Weapon in {name}, which the tracking card lacks, so it is never lost."
            yield Flaw("warning", "untracked-weapon", message, place)
    weapons = tuple(arrow for arrow in face.arrows if arrow.strength)
    if weapons != face.arrows and face.effect != "command":
        message = f"{side} has an arrow with no strength, which only a Command uses."
        yield Flaw(
            "warning", "idle-mark", message, place, ("Remove it", with_face(die, place, arrows=weapons))
        )


def _effect(die: Die, place: int, known: Collection[str]) -> Iterator[Flaw]:
    face, side = die.faces[place], side_name(die, place)
    if face.calls and face.effect != "call":
        message = f"{side} names a class to Call, but has no Call."
        yield Flaw("warning", "idle-mark", message, place, ("Remove it", with_face(die, place, calls=None)))
    elif face.calls and face.calls not in known:
        near = get_close_matches(face.calls, known, 1, 0.75)
        cure = (f"Call {class_name(near[0])}", with_face(die, place, calls=near[0])) if near else None
        message = f"{side} Calls the class “{class_name(face.calls)}”, which no die has."
        yield Flaw("error", "unknown-call", message, place, cure)


def _dots(die: Die, place: int) -> Iterator[Flaw]:
    face, side = die.faces[place], side_name(die, place)
    once = with_face(
        die,
        place,
        arrows=tuple(dict.fromkeys(face.arrows)),
        green=tuple({dot.corner: dot for dot in face.green}.values()),
        red=tuple(dict.fromkeys(face.red)),
    )
    if once != die:
        message = f"{side} has the same arrow or dot twice in one corner."
        yield Flaw("warning", "repeated-mark", message, place, ("Keep one", once))
    lines = len(die.card.treads) if die.card else 0
    if stray := [dot for dot in face.green if dot.line and dot.line > lines]:
        has = f"the tracking card has {counted(lines, 'line')}" if die.card else "there is no tracking card"
        message = f"{side} has a green dot for line {stray[0].line} of treads, but {has}."
        green = tuple(dot.changed(line=lines or None) if dot in stray else dot for dot in face.green)
        cure = f"Give it line {lines}" if lines else "Remove its number", with_face(die, place, green=green)
        yield Flaw("error", "unknown-tread-line", message, place, cure)


def _card(die: Die, card: TrackingCard) -> Iterator[Flaw]:
    fired = {arrow.colour for face in die.faces for arrow in face.arrows if arrow.strength}
    for index, system in enumerate(card.systems):
        before, after, name = card.systems[:index], card.systems[index + 1 :], colour_name(system.colour)
        if twin := next((each for each in before if each.colour == system.colour), None):
            message = f"“{twin.name}” and “{system.name}” are both {name}. Each system needs its own colour."
            yield Flaw("error", "bad-system", message)
        elif system.colour not in fired:
            yield Flaw(
                "warning", "unused-system", f"“{system.name}” is {name}, and no face has such a Weapon."
            )
        if system.id == TREADS:
            renamed = system.changed(id=fresh_id("weapon", card.systems))
            cure = "Change its id", die.changed(card=card.changed(systems=(*before, renamed, *after)))
            yield Flaw("error", "bad-system", f"“{system.name}” has the id of the treads.", cure=cure)
    numbered = {dot.line for face in die.faces for dot in face.green}
    # With the last line every dot goes, numbered or not.
    if idle := [str(line) for line in range(1, len(card.treads)) if line not in numbered]:
        message = f"No green dot is lost with {'lines' if idle[1:] else 'line'} {listed(idle, 9)} of treads."
        yield Flaw("warning", "unused-tread-line", message)
