"""What is printed on a die's face, in words."""

from __future__ import annotations

from collections.abc import Iterable

from ...model.diceland.dice import Arrow, Die, Face
from .palette import CLASSES

CORNER_NAMES = "ABC"
EFFECTS = {
    "call": "Call",
    "command": "Command",
    "dodge": "Dodge",
    "jump": "Jump",
    "shoot_and_move": "Shoot and Move",
}
RANGES = {"short": "Short", "long": "Long", "all": "All"}
# Printed beside whatever has the colour, for those who cannot tell it.
INITIALS = {
    "yellow": "Y",
    "red": "R",
    "orange": "O",
    "green": "G",
    "light_blue": "L",
    "dark_blue": "D",
    "purple": "P",
    "black": "K",
}


def colour_name(hue: str) -> str:
    return hue.replace("_", " ")


def class_name(family: str) -> str:
    return next((each.name for each in CLASSES if each.id == family), family.replace("_", " ").title())


def effect_line(face: Face) -> str:
    if face.effect == "call" and face.calls:
        return f"Call {class_name(face.calls)}"
    if face.effect == "command" and all(each.range == "all" for each in face.arrows if not each.strength):
        return "Command All"
    return EFFECTS[face.effect] if face.effect else ""


def side_name(die: Die, face: int) -> str:
    """Such as "Side 3", or "Side 3b" where two share the number."""
    number = die.faces[face].number
    twins = [place for place, each in enumerate(die.faces) if each.number == number]
    return f"Side {number}" + ("abcdefgh"[twins.index(face)] if len(twins) > 1 else "")


def shots(face: Face | Iterable[Arrow], usual: str = "yellow") -> list[str]:
    """Such as "5 long (A, C)". The usual colour goes unsaid."""
    alike: dict[Arrow, list[str]] = {}
    for arrow in face.arrows if isinstance(face, Face) else face:
        where = "all round" if arrow.corner is None else CORNER_NAMES[arrow.corner]
        alike.setdefault(arrow.changed(corner=0), []).append(where)
    return [
        f"{arrow.strength or 'Command'} {arrow.range}"
        + ("" if arrow.colour == usual else f" {colour_name(arrow.colour)}")
        + f" ({', '.join(sorted(corners))})"
        for arrow, corners in alike.items()
    ]
