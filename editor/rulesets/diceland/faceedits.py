"""Changes to a die's faces, each from one die to the next."""

from __future__ import annotations

from typing import Any

from ...model.diceland.dice import CORNERS, FACES, Arrow, Die, Dot, Face, beyond, winding


def with_face(die: Die, place: int, **changes: Any) -> Die:
    faces = list(die.faces)
    faces[place] = faces[place].changed(**changes)
    return die.changed(faces=tuple(faces))


def in_order(die: Die) -> list[int]:
    """The places of its faces, from Side 1 up."""
    return sorted(FACES, key=lambda place: die.faces[place].number)


def next_lower(die: Die, place: int) -> int | None:
    return max((each.number for each in die.faces if each.number < die.faces[place].number), default=None)


def ways_down(die: Die, place: int) -> tuple[int, ...]:
    """The corners that turn up the next lower side number."""
    lower = next_lower(die, place)
    return tuple(corner for corner in CORNERS if die.faces[beyond(place, corner)].number == lower)


def renumbered(die: Die, place: int, number: int) -> Die:
    """The red dots follow, wherever they can. A new Side 1 loses its Block."""
    die = with_face(die, place, number=number)
    if number == 1:
        die = with_face(die, place, block=None, red=())
    for each in FACES:
        if ways := ways_down(die, each):
            die = with_face(die, each, red=tuple(c for c in die.faces[each].red if c in ways) or ways[:1])
    return die


def cleared(die: Die) -> Die:
    """Only the side numbers and the red dots stay."""
    return die.changed(faces=tuple(Face(number=each.number, red=each.red) for each in die.faces))


def with_green(die: Die, place: int, corner: int, on: bool, line: int | None = None) -> Die:
    dots = [dot for dot in die.faces[place].green if dot.corner != corner] + [
        Dot(corner=corner, line=line)
    ] * on
    return with_face(die, place, green=tuple({dot.corner: dot for dot in dots}.values()))


def with_red(die: Die, place: int, corner: int, on: bool) -> Die:
    corners = [each for each in die.faces[place].red if each != corner] + [corner] * on
    return with_face(die, place, red=tuple(dict.fromkeys(corners)))


def with_shot(die: Die, place: int, model: Arrow) -> Die:
    """Every arrow of the model's colour takes its range and strength, since they are one shot."""
    arrows = die.faces[place].arrows
    alike = (model.changed(corner=each.corner) if each.colour == model.colour else each for each in arrows)
    return with_face(die, place, arrows=tuple(alike))


def turned(die: Die, place: int) -> Die:
    """Its arrows and green dots move one corner clockwise."""
    return _marked(die, place, die.faces[place], [(corner + winding(place)) % 3 for corner in CORNERS])


def copied(die: Die, source: int, place: int) -> Die:
    """All but the side number and the red dots. The corners keep their clockwise order."""
    model = die.faces[source]
    block = None if die.faces[place].number == 1 else model.block or die.faces[place].block
    die = with_face(die, place, block=block, immune=model.immune, effect=model.effect, calls=model.calls)
    return _marked(die, place, model, [corner * winding(source) * winding(place) % 3 for corner in CORNERS])


def without_card(die: Die) -> Die:
    for place, face in enumerate(die.faces):
        die = with_face(die, place, green=tuple(Dot(corner=dot.corner) for dot in face.green))
    return die.changed(card=None)


def _marked(die: Die, place: int, model: Face, to: list[int]) -> Die:
    arrows = (each if each.corner is None else each.changed(corner=to[each.corner]) for each in model.arrows)
    green = (dot.changed(corner=to[dot.corner]) for dot in model.green)
    return with_face(die, place, arrows=tuple(arrows), green=tuple(green))
