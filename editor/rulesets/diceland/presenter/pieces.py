"""The dice as the screen shows them: on the table, in trays, large, and in words."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from ....engine.display import Body, Button, Counter, Gauge, Portrait, Section, Sheet, Token
from ....hexes.geometry import Point
from ....maps.table import INCH
from ....model.diceland.dice import Die, Face
from ....model.forces import Unit as Listed
from .. import faces, facewords, sight
from .. import rulebook as r
from ..geometry import Lie
from ..kinds import ARMOR, POST_ARMOR, kinds
from ..sight import Weapon
from ..state import State, Unit


def scene(inches: tuple[float, ...]) -> Point:
    return Point(inches[0] * INCH, inches[1] * INCH)


def inches(point: Point) -> Point:
    return Point(point.x / INCH, point.y / INCH)


def named(view: State, unit: Unit) -> str:
    """With its side, if the enemy has one of the same name."""
    twin = any(each.name == unit.name and each.side != unit.side for each in view.units.values())
    return f"{view.setting.side_names[unit.side]}'s {unit.name}" if twin else unit.name


def counter(view: State, kind: str, side: str) -> Counter:
    made = kinds(view.setting.scenario.unit_types)
    return faces.counter(made, Listed(id=kind, type=kind), view.setting.colours[side])


def token(view: State, unit: Unit, lie: Lie | None = None) -> Token:
    """Where it lies, or as it would elsewhere."""
    lie = lie or unit.place
    title, *lines = _facts(unit, lie.face)
    summary = f"{unit.name} ({view.setting.side_names[unit.side]}): {title}. {'; '.join(lines)}"
    body = Body(
        unit.kind.name if unit.die else unit.name, unit.die, lie.heading, lie.face, tuple(unit.left.items())
    )
    return Token(str(unit.id), counter(view, unit.type, unit.side), scene(lie), summary, body=body)


def under(view: State, token_id: str | None) -> Unit | None:
    return next((each for each in view.fielded() if str(each.id) == token_id), None)


def portrait(view: State, unit: Unit, lie: Lie | None = None) -> Portrait:
    lie = lie or unit.place
    return Portrait(token(view, unit, lie), unit.name, tuple(_facts(unit, lie.face)))


def sheets(view: State) -> tuple[Sheet, ...]:
    colours = view.setting.colours
    cards = (
        faces.tracking_card(str(each.id), named(view, each), colours[each.side], each.die, each.left)
        for each in view.units.values()
        if each.is_ogre
    )
    return tuple(filter(None, cards))


def armor(view: State) -> tuple[Gauge, ...]:
    """Of each Command Post."""
    return tuple(
        Gauge(named(view, each), f"{each.left[ARMOR]} armor", each.left[ARMOR] / POST_ARMOR)
        for each in view.fielded()
        if each.die is None
    )


def weapon_name(weapon: Weapon) -> str:
    usual = (
        "Weapon" if weapon.colour == "yellow" else f"{facewords.colour_name(weapon.colour).title()} Weapon"
    )
    return weapon.system.name if weapon.system else usual


def face_line(face: Face) -> str:
    """Such as "Block 4; 3 short (A); Call Tank"."""
    block = f"Block {face.block}" if face.block else "no Block"
    return "; ".join(filter(None, (block, *facewords.shots(face), facewords.effect_line(face))))


def all_sides(die: Die) -> str:
    return "\n".join(
        f"{facewords.side_name(die, place)}: {face_line(die.faces[place])}" for place in in_order(die)
    )


def in_order(die: Die) -> list[int]:
    """Its faces, by side number."""
    return sorted(range(len(die.faces)), key=lambda place: die.faces[place].number)


def lots(units: Iterable[Unit]) -> list[list[Unit]]:
    """Dice that are alike share a place in a tray."""
    found: dict[object, list[Unit]] = {}
    for unit in sorted(units, key=lambda each: (each.points, each.type)):
        found.setdefault((unit.type, unit.back, *unit.left.values()), []).append(unit)
    return list(found.values())


def tray(
    view: State, title: str, units: Iterable[Unit], name: Callable[[Unit], str], held: int = 0
) -> Section:
    buttons = (
        Button(
            name(lot[0]),
            f"{lot[0].kind.name}, {lot[0].points} points",
            all_sides(lot[0].die) if lot[0].die else lot[0].kind.help,
            checked=lot[0].id == held if held else None,
            counter=counter(view, lot[0].type, lot[0].side),
            note=f"×{len(lot)}",
        )
        for lot in lots(units)
    )
    return Section(title, tuple(buttons), tray=True)


def off_table(view: State, held: int = 0) -> list[Section]:
    """Each side's hand and reserve, the acting side's first."""
    sections = []
    for side in sorted(view.setting.sides, key=lambda side: side != view.side):
        name = view.setting.side_names[side]
        if hand := view.hand(side):
            sections.append(tray(view, f"{name}: in hand", hand, lambda unit: f"hand/{unit.id}", held))
        if reserve := view.reserve(side):
            waiting = tray(view, f"{name}: in reserve", reserve, lambda unit: f"reserve/{unit.id}")
            buttons = (
                replace(button, enabled=False, why=(_away(view, lot[0]), r.PLACES))
                for button, lot in zip(waiting.buttons, lots(reserve), strict=True)
            )
            sections.append(replace(waiting, buttons=tuple(buttons)))
    return sections


def _away(view: State, unit: Unit) -> str:
    turns = (unit.back or 0) - view.round
    when = (
        "when this turn ends" if turns <= 1 else f"after {turns} turns, counting this one and both players'"
    )
    return f"It was killed, and returns to its owner's hand {when}"


def _facts(unit: Unit, place: int) -> list[str]:
    if unit.die is None:
        return [f"Armor {unit.left[ARMOR]} of {POST_ARMOR}", "Command All", "Always the most distant target"]
    face = unit.die.faces[place]
    block = f"Block {face.block}" if face.block else "any hit kills it"
    shots = (
        f"{each.system.name} {each.strength} {each.range}"
        if each.system
        else f"Attack {each.strength}, {each.range} range"
        for each in sight.weapons(unit, place)
    )
    immunity = f"Immune to {facewords.colour_name(face.immune)}" if face.immune else ""
    lines = (
        f"{facewords.side_name(unit.die, place)}, {block}",
        *shots,
        facewords.effect_line(face),
        immunity,
        f"Worth {unit.points} points",
    )
    return [each for each in lines if each]
