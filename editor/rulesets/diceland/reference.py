"""The reference sheet: every face of the dice that may be in play."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...engine.card import Section, Words
from ...engine.card.blocks import Block, Bullets, Grid, Paragraph
from ...engine.display import Sheet
from ...engine.reference import Reference
from ...model.designs import UnitDesign
from ...model.diceland.dice import Die, beyond
from ...model.forces import Unit
from ...model.problems import capital, counted, figure, listed
from ...model.scenario import Scenario
from . import faces
from .faceedits import in_order
from .facewords import CORNER_NAMES, class_name, colour_name, effect_line, shots, side_name
from .kinds import POST_ARMOR, kinds
from .shooting import TREAD_BLOCK
from .wording import WORDING

_KEY = (
    "A face's corners are called A, B and C here. An arrow sees everything on its own side of the opposite "
    "edge, and is yellow unless another colour is given.",
    "Short range hits the closest enemy in sight, long range any one, and all range each, nearest first.",
    "An Attack that meets the Block kills, and a lesser one tips the die by its red dot. On Side 1 any hit "
    "kills.",
    "A dot is given as its corner and the side that it turns up, with an Ogre's line of treads in brackets.",
)
_NONE = "\N{EN DASH}"


def _charts(words: Words, known: Sequence[Unit]) -> list[Section]:
    made, wanted = kinds(words.scenario.unit_types), {unit.type for unit in known}
    stock = kinds().dice
    charts = [
        Section(
            kind.name, _die(die, die not in stock.values()) if (die := made.dice.get(kind.id)) else _post()
        )
        for kind in made.types.values()
        if kind.id in wanted
    ]
    return [Section("Reading the dice", (Bullets(_KEY),)), *charts] if charts else []


def _post() -> tuple[Block, ...]:
    return (
        Paragraph(f"{POST_ARMOR} armor, Command All, immune to dark blue. It is always the furthest target."),
    )


def _die(die: Die, is_own: bool) -> tuple[Block, ...]:
    immunities = {face.immune for face in die.faces}
    effects = {effect_line(face) for face in die.faces}
    # What every face shares is said once.
    shared = [f"immune to {colour_name(each)}" for each in immunities if each and len(immunities) == 1]
    shared += [each for each in effects if each and len(effects) == 1]
    about = [
        f"{_kin(die)}, {figure(die.edge)}-inch edge.",
        f"On every side: {'; '.join(shared)}." * bool(shared),
        "The faces are this scenario's own." if is_own else "The faces are Hexwright's own.",
    ]
    rows = [_row(die, place, len(immunities) > 1, len(effects) > 1) for place in in_order(die)]
    grid = Grid(
        tuple(name for name, _ in rows[0]), tuple(tuple(cell or _NONE for _, cell in row) for row in rows)
    )
    return Paragraph(" ".join(filter(None, about))), grid, *_card(die)


def _row(die: Die, place: int, with_immunity: bool, with_effect: bool) -> list[tuple[str, str]]:
    """Its cells, each with its heading. Each colour on a tracking card has a column."""
    face = die.faces[place]
    block = str(face.block or _NONE) + (
        f" {colour_name(face.immune)}" if face.immune and with_immunity else ""
    )
    systems = {each.colour: each.name for each in die.card.systems} if die.card else {}
    cells = [("Side", _number(die, place)), ("Block", block)]
    for colour, name in systems.items():
        cells.append(
            (name, "; ".join(shots([each for each in face.arrows if each.colour == colour], colour)))
        )
    if any(arrow.colour not in systems for each in die.faces for arrow in each.arrows):
        cells.append(
            ("Arrows", "; ".join(shots([each for each in face.arrows if each.colour not in systems])))
        )
    return [
        *cells,
        *[("Effect", effect_line(face))] * with_effect,
        ("Green", _dots(die, place, [(dot.corner, dot.line) for dot in face.green])),
        ("Red", _dots(die, place, [(corner, None) for corner in face.red])),
    ]


def _number(die: Die, place: int) -> str:
    return side_name(die, place).removeprefix("Side ")


def _kin(die: Die) -> str:
    team = f", team {die.team}" * bool(die.team)
    return f"{counted(die.points, 'point')}, {class_name(die.family)} class{team}"


def _dots(die: Die, place: int, dots: Iterable[tuple[int, int | None]]) -> str:
    return ", ".join(
        f"{CORNER_NAMES[corner]}\N{RIGHTWARDS ARROW}{_number(die, beyond(place, corner))}"
        + f"({line})" * bool(line)
        for corner, line in sorted(dots, key=lambda dot: dot[0])
    )


def _card(die: Die) -> list[Block]:
    if die.card is None:
        return []
    lines = [
        f"{capital(each.name)} ({colour_name(each.colour)}): {counted(each.circles, 'circle')} of Block "
        f"{each.block}{', one lost with each shot' * each.expended}."
        for each in die.card.systems
    ]
    if treads := [str(dots) for dots in die.card.treads]:
        lines.append(f"Treads: lines of {listed(treads, 9)}. A hit takes its Attack less {TREAD_BLOCK}.")
    return [
        Bullets((*lines, "A hit that meets a face's Block does not kill it, but tips it like any other."))
    ]


def _record(scenario: Scenario, unit: Unit, colour: str) -> Sheet | None:
    return faces.sheet(kinds(scenario.unit_types), unit, colour)


def _blueprint(design: UnitDesign) -> str:
    if not isinstance(design.blueprint, Die):
        return "a design that is not played"
    return f"a die of this scenario's own ({_kin(design.blueprint)}; the reference sheet lists its faces)"


REFERENCE = Reference(_charts, _record, lambda scenario, type_id: (type_id,), _blueprint, WORDING)
