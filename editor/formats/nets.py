"""Paper dice as nets to fold, at true size, with their tracking cards and Command Posts."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from ..art.canvas import saved
from ..art.diceland.cutout import draw_piece
from ..art.diceland.look import Look
from ..art.diceland.net import Piece, pieces
from ..art.diceland.post import draw_post
from ..art.diceland.tracking import card_size, draw_card
from ..engine.ruleset import UnitType
from ..engine.survey import Survey
from ..model.diceland.dice import Die
from ..model.errors import InputError
from ..model.forces import Side, Unit
from ..model.problems import counted
from ..model.scenario import Scenario
from ..rulesets import ruleset
from ..rulesets.diceland.geometry import CARD_DEPTH, CARD_WIDTH
from . import countermix, margins
from .lengths import INCH
from .paper import MARGIN, MM, PAPERS, Page, Paper

_INCH = INCH * MM
_GAP, _HEADER = 2 * MM, 7 * MM
# A tab's depth, as a share of the edge and at most.
_TAB, _DEEPEST_TAB = 0.13, 12 * MM
# Nets may run this far into the side margins, so that two pieces of an Ogre share a sheet of A4.
_SPILL = 2 * MM
_ENDLESS = 1e9
_HOW = "Cut solid lines, fold dashed ones back, glue tabs inside."


@dataclass(frozen=True, slots=True)
class _Cutout:
    size: QSizeF
    # From its top left corner.
    paint: Callable[[QPainter], None]


@dataclass(frozen=True, slots=True)
class _Lot:
    """What starts on a new sheet."""

    heading: str
    cutouts: Sequence[_Cutout]


def has_dice(scenario: Scenario) -> bool:
    return any(isinstance(kind.blueprint, Die) for kind in ruleset(scenario.ruleset).catalogue.values())


def net_pages(
    scenario: Scenario, paper: Paper | None, *, side: str | None = None, ink_saving: bool = False
) -> list[Page]:
    """Every die that a side is given, and a sheet of each that it may buy. `side` prints only its own."""
    survey = Survey(scenario, ruleset(scenario.ruleset))
    room = margins.body(paper.size()).size() + QSizeF(2 * _SPILL, -_HEADER) if paper else None
    sides = [each for each in scenario.sides if side in (None, each.id)]
    lots = list(_lots(survey, sides, room, ink_saving))
    if not lots:
        raise InputError("There are no dice to print. Give a side some, or a budget to buy them with.")
    if room is None:
        cutouts = [each for lot in lots for each in lot.cutouts]
        area = sum(each.size.width() * each.size.height() for each in cutouts)
        widths = (PAPERS["a3"].size().width(), math.sqrt(area), *(each.size.width() for each in cutouts))
        lots, room = [_Lot("Dice", cutouts)], QSizeF(max(widths), _ENDLESS)
    sheets = [(lot.heading, sheet) for lot in lots for sheet in _packed(lot.cutouts, room)]
    if paper:
        size = paper.size()
    else:
        bottom = max(at.y() + each.size.height() for at, each in sheets[0][1])
        size = QSizeF(room.width() + 2 * MARGIN, bottom + _HEADER + margins.FOOTER + 2 * MARGIN)
    margins.require_printable(size, len(sheets))

    def paint(name: str, heading: str, sheet: list[tuple[QPointF, _Cutout]], painter: QPainter) -> None:
        margins.write_line(
            painter, QRectF(MARGIN, MARGIN, size.width() - 2 * MARGIN, 5 * MM), heading, 10, True
        )
        for at, cutout in sheet:
            with saved(painter):
                painter.translate(at + QPointF(MARGIN - _SPILL, MARGIN + _HEADER))
                cutout.paint(painter)
        margins.draw_footer(painter, size, name, scenario.title, _HOW)

    return [
        Page(name := f"Dice {number}", size, partial(paint, name, *sheet))
        for number, sheet in enumerate(sheets, 1)
    ]


def _given(survey: Survey, side: Side) -> list[Unit]:
    units = (unit for group, unit in survey.scenario.units() if group.side == side.id)
    return [unit for unit in units if unit.type in survey.rules.catalogue for _ in range(unit.count)]


def _lots(survey: Survey, sides: list[Side], room: QSizeF | None, ink_saving: bool) -> Iterator[_Lot]:
    catalogue = survey.rules.catalogue

    def cutouts(side: Side, kind: UnitType, name: str = "") -> list[_Cutout]:
        if not isinstance(kind.blueprint, Die):
            return [_post(name or kind.name, side.colour, ink_saving)]
        return _die(
            Look(kind.blueprint, name or kind.name, kind.short, kind.like, side.colour), room, ink_saving
        )

    given = [
        cutouts(side, catalogue[unit.type], unit.name) for side in sides for unit in _given(survey, side)
    ]
    if given:
        yield _Lot("Starting forces", sorted(chain(*given), key=lambda each: -round(each.size.height())))
    for side in sides:
        wanted = Counter[str]()
        for pile in countermix.piles(survey, side):
            wanted[pile.unit.type] += pile.copies
        for type_id, more in (wanted - Counter(unit.type for unit in _given(survey, side))).items():
            one, copies = cutouts(side, catalogue[type_id]), 1
            while room and copies < more and len(_packed(one * (copies + 1), room)) == 1:
                copies += 1
            again = f" Print it again for more than {copies}." * (copies < more)
            yield _Lot(f"{side.name}: {catalogue[type_id].name}, if chosen.{again}", one * copies)


def _die(look: Look, room: QSizeF | None, ink_saving: bool) -> list[_Cutout]:
    edge = look.die.edge * _INCH

    def paint(piece: Piece, painter: QPainter) -> None:
        painter.scale(edge, edge)
        painter.translate(-piece.bounds.topLeft())
        draw_piece(painter, look, piece, ink_saving)

    def paint_card(scale: float, painter: QPainter) -> None:
        painter.scale(scale, scale)
        draw_card(painter, look, ink_saving)

    parts = fitting(look.die.edge, room)
    if not parts:
        raise InputError(
            f"A face of {look.name}, with an edge of {counted(look.die.edge, 'inch', 'inches')}, "
            "is too large for this paper. Choose larger paper, or one large sheet."
        )
    found = [_Cutout(piece.bounds.size() * edge, partial(paint, piece)) for piece in parts]
    if look.die.card:
        size = card_size(look.die.card)
        # Only the dice need be true to size.
        scale = min(_INCH / 100, (room.height() - 1 if room else _ENDLESS) / size.height())
        found.append(_Cutout(size * scale, partial(paint_card, scale)))
    return found


def fitting(inches: float, room: QSizeF | None) -> tuple[Piece, ...]:
    """The fewest pieces that fit, each turned to take the least of the page's height. Empty if none do."""
    edge = inches * _INCH
    tab = min(_TAB, _DEEPEST_TAB / edge)
    for count in (1, 2, 4, 8):
        ways = [
            parts
            for parts in (pieces(count, heading, tab) for heading in range(0, 180, 15))
            if room is None
            or all(
                each.bounds.width() * edge <= room.width() and each.bounds.height() * edge <= room.height()
                for each in parts
            )
        ]
        if ways:
            return min(ways, key=lambda parts: round(sum(each.bounds.height() for each in parts), 6))
    return ()


def _post(name: str, colour: str, ink_saving: bool) -> _Cutout:
    size = QSizeF(CARD_WIDTH, CARD_DEPTH) * _INCH
    middle = QPointF(size.width() / 2, size.height() / 2)
    return _Cutout(
        size, lambda painter: draw_post(painter, middle, _INCH, colour, name=name, ink_saving=ink_saving)
    )


def _packed(cutouts: Sequence[_Cutout], room: QSizeF) -> list[list[tuple[QPointF, _Cutout]]]:
    """In rows, from the top of each sheet."""
    sheets: list[list[tuple[QPointF, _Cutout]]] = [[]]
    x = y = bottom = 0.0
    for cutout in cutouts:
        if x + cutout.size.width() > room.width():
            x, y = 0, bottom + _GAP
        if y + cutout.size.height() > room.height():
            sheets.append([])
            x = y = bottom = 0
        sheets[-1].append((QPointF(x, y), cutout))
        x, bottom = x + cutout.size.width() + _GAP, max(bottom, y + cutout.size.height())
    return sheets
