"""The form for a dice table of reinforcements."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from ...art.markers import draw_die
from ...edits.dice import FACES, chance, roll_words, rolls_of, spread, with_row, without_row
from ...edits.paths import Path
from ...hexes import Hex
from ...model import zones as z
from ...model.base import fresh_id
from ...model.forces import Lot
from ...model.problems import figure, listed
from ...model.reinforcements import EntryRow, Table, UnitRow
from ..picking import Request
from ..theme import colours
from .controls import Choice, including
from .form import Form
from .hexfields import ask_map
from .layout import card, column, heading, row, table
from .orders import standing_orders
from .pickers import reference, type_choices
from .shapes import shape_editor
from .turns import back_to_timeline, turn_span

_DICE: list[Choice] = [(1, "one die"), (2, "two dice"), (3, "three dice"), (4, "four dice")]
_BLOCKED: list[Choice] = [
    ("nearest", "overrun, or use the nearest free edge hex"),
    ("wait", "overrun, or wait"),
]
_MOST_ROLLS, _ROLLS_IN_A_LINE = 20, 3


class ChanceBar(QWidget):
    """The rolls that give a row, and how likely they are. The likeliest row's bar is full."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.rolls, self.text = range(0), ""
        self._dice, self._share = 1, 0.0

    def show_chance(self, rolls: range, dice: int, greatest: Fraction) -> None:
        likely = chance(rolls, dice)
        self.rolls, self._dice, self._share = rolls, dice, float(likely / greatest)
        percent = f"{float(likely) * 100:.{1 if likely >= Fraction(1, 100) else 2}f}".removesuffix(".0")
        self.text = f"{likely * FACES**dice}/{FACES**dice} · {percent}%" if rolls else "never"
        self.setAccessibleDescription(f"On {roll_words(rolls)}: {self.text}" if rolls else self.text)
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("00–00   00.0%"), self.fontMetrics().height() + 6)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, painter, side = colours(), QPainter(self), self.height()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._dice == 1 and len(self.rolls) <= 2:
            for index, face in enumerate(self.rolls):
                draw_die(painter, QRectF(index * side + 1, 1.5, side - 3, side - 3), face)
        else:
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, roll_words(self.rolls))
            painter.setFont(self.font())
        # The same for every row, so that their bars can be compared.
        left = max(2 * side, self.fontMetrics().horizontalAdvance("00–00") + 6) + 3
        track = QRectF(left, 0, self.width() - left, side)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, share in ((c.line, 1.0), (c.accent, self._share)):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(QRectF(left, side - 4, track.width() * share, 4), 2, 2)
        painter.setPen(QColor(c.text if self.rolls else c.error))
        shown = (
            self.text
            if self.fontMetrics().horizontalAdvance(self.text) < track.width()
            else self.text.split()[-1]
        )
        painter.drawText(track, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop, shown)
        painter.end()


def table_form(form: Form, path: Path) -> QWidget:
    dice_table: Table = form.get(path)
    units, entries, wait = (*path, "units"), (*path, "entries"), (*path, "may_wait")
    several = len(dice_table.entries) > 1

    def rare() -> QWidget:
        return column(
            form.check(
                wait,
                "Units may be held back or declined",
                dice_table.may_wait,
                lambda on: form.set(wait, on, "table"),
                "Otherwise each must enter on the first turn that it can.",
            ),
            "If enemies hold the entry hex, they",
            form.choice((*path, "blocked"), "When the way in is blocked", _BLOCKED),
            table(("Tags", _tags(form, (*path, "tags")))),
        )

    def one_place() -> None:
        zones = [each.zone for each in form.get(entries) if each.zone != z.Hexes()]
        form.set(entries, (EntryRow(up_to=FACES, zone=next(iter(zones), z.Edge(edge="north"))),), "entry")

    in_turn = form.button(
        (*entries, "pick"),
        "Click them in turn",
        "crosshairs-gps",
        lambda: _pick_entries(form, path),
        "Click a hex on the map for each row, from the first.",
    )
    unusual = not dice_table.may_wait or dice_table.blocked != "nearest" or bool(dice_table.tags)
    return column(
        table(
            ("Name", row(form.text((*path, "name"), "Name"), back_to_timeline(form, path))),
            ("Side", reference(form, (*path, "side"), "Side", form.scenario.sides)),
        ),
        turn_span(form, path),
        _rolls(form, (*path, "rolls")),
        heading("What comes"),
        row("Roll", _dice(form, path, "dice", "units")),
        _rows(form, units, (*path, "dice"), _lots, UnitRow(up_to=FACES)),
        form.named(form.live(lambda: _expected(form, form.get(path))), (*path, "expected"), "On average"),
        heading("Where it enters"),
        row("Roll", _dice(form, path, "entry_dice", "entries"), in_turn) if several else None,
        _rows(form, entries, (*path, "entry_dice"), _entry, EntryRow(up_to=FACES, zone=z.Hexes())),
        row(form.button((*entries, "one"), "Always in one place", "map-marker", one_place))
        if several
        else None,
        standing_orders(form, path),
        form.fold((*path, "more"), rare, in_use=unusual),
    )


def _dice(form: Form, path: Path, dice: str, rows: str) -> QWidget:
    def store(number: int) -> None:
        now = form.get(path)
        form.set(path, now.changed(**{dice: number, rows: spread(getattr(now, rows), number)}), "dice")

    return form.pick((*path, dice), "Dice", _DICE, form.get((*path, dice)), store, snug=True)


def _rolls(form: Form, path: Path) -> QWidget:
    """The rolls of each turn of its cycle."""
    count = len(form.get(path))
    boxes: list[QWidget] = [
        form.number((*path, index), "Rolls in a turn", 0, _MOST_ROLLS) for index in range(count)
    ]
    more = form.tool(
        (*path, "add"),
        "Roll a different number of times on the next turn",
        "plus",
        lambda: form.set(path, (*form.get(path), min(form.get(path)[-1] + 1, _MOST_ROLLS)), "rolls"),
    )
    if count == 1:
        return row("Rolls each turn", *boxes, more)
    fewer = form.tool(
        (*path, "remove"), "Shorten the cycle", "minus", lambda: form.set(path, form.get(path)[:-1], "rolls")
    )
    lines = [boxes[start : start + _ROLLS_IN_A_LINE] for start in range(0, count, _ROLLS_IN_A_LINE)]
    lines[-1] += [more, fewer]
    return column("Rolls on successive turns, round and round", *(row(*line) for line in lines))


def _rows(
    form: Form, path: Path, dice_path: Path, body: Callable[[Form, Path], QWidget], new: Any
) -> QWidget:
    count, dice = len(form.get(path)), form.get(dice_path)

    def line(index: int) -> QWidget:
        here, bar = (*path, index), ChanceBar()

        def update() -> None:
            spans = rolls_of(form.get(path), dice)
            bar.show_chance(spans[index], dice, max(chance(each, dice) for each in spans))

        update()
        form.watch(update)
        form.named(bar, (*here, "chance"), "Its rolls and its chance")
        most, is_last = dice * FACES, index == count - 1
        limit = form.number(
            (*here, "up_to"), "Highest roll of this row", dice, most, value=most if is_last else None
        )
        limit.setFixedWidth(limit.fontMetrics().horizontalAdvance("000") + 24)
        # The last row takes every roll that is left.
        limit.setEnabled(not is_last)
        remover = form.tool(
            (*here, "remove"),
            "Remove this row",
            "close",
            lambda: form.set(path, without_row(form.get(path), dice, index), "table"),
        )
        return card(row(bar, "up to", limit, remover), body(form, here))

    def add() -> None:
        form.set(path, with_row(form.get(path), dice, new), "table")

    adder = (
        row(form.button((*path, "add"), "Add a row", "plus", add)) if count <= (FACES - 1) * dice else None
    )
    if count == 1 and isinstance(new, EntryRow):
        return column(body(form, (*path, 0)), adder)
    return column(*map(line, range(count)), adder)


def _lots(form: Form, path: Path) -> QWidget:
    lots = (*path, "units")
    count, types = len(form.get(lots)), form.once(type_choices)

    def line(index: int) -> QWidget:
        here = (*lots, index)
        current = form.get(here).type if count else None

        def store(type_id: str | None) -> None:
            now = form.get(lots)
            new = (Lot(type=type_id, count=now[index].count if now else 1),) if type_id else ()
            form.set(lots, (*now[:index], *new, *now[index + 1 :]), "reinforcements")

        offered = including([(None, "Nothing"), *types], current, "A type that was removed")
        kind = form.pick((*here, "type"), "What comes", offered, current, store)
        if not count:
            return row(kind)
        number = form.number((*here, "count"), "How many: squads, for infantry", 1, 99)
        number.setFixedWidth(number.fontMetrics().horizontalAdvance("000") + 24)
        more = form.tool(
            (*lots, "add"),
            "Add another type that comes with it",
            "plus",
            lambda: form.set(lots, (*form.get(lots), Lot(type=form.get(here).type)), "reinforcements"),
        ) if index == 0 else form.remover(here, "these units")  # fmt: skip
        return row(number, kind, more)

    return column(*map(line, range(max(count, 1))))


def _entry(form: Form, path: Path) -> QWidget:
    def inland() -> str:
        document = form.document
        hexes = document.zones.hexes(form.get(path).zone)
        on_edge = any(map(document.hexmap.frame.is_edge, hexes))
        return "" if on_edge or not hexes else "Units enter only at the edge of the map."

    return column(shape_editor(form, (*path, "zone")), form.warning(inland))


def _pick_entries(form: Form, path: Path) -> None:
    entries, frame, clicked = (*path, "entries"), form.document.hexmap.frame, list[Hex]()

    def prompt() -> str:
        rolls = rolls_of(form.get(entries), form.get(path).entry_dice)[len(clicked)]
        row_name = f"a roll of {roll_words(rolls)}" if rolls else f"row {len(clicked) + 1}"
        return f"Click the entry hex for {row_name}. Esc when done."

    def take(at: Hex) -> bool:
        form.set((*entries, len(clicked), "zone"), z.Hexes(hexes=(frame.spot(at),)), "entry hex")
        clicked.append(at)
        return len(clicked) < len(form.get(entries))

    ask_map(form, Request(entries, prompt, take, tuple))


def _tags(form: Form, path: Path) -> QWidget:
    def store(text: str) -> None:
        words = [word for word in text.split(",") if any(map(str.isalnum, word))]
        form.type(path, tuple(dict.fromkeys(fresh_id(word, ()) for word in words)), "tags")

    box = QLineEdit(", ".join(form.get(path)))
    box.setPlaceholderText("Such as: militia, reserve")
    box.textEdited.connect(store)
    return form.named(box, path, "Tags", "Words by which conditions and scoring rules can pick these units.")


def _expected(form: Form, dice_table: Table) -> str:
    """What a turn brings on average, in each of the rule set's measures."""
    catalogue, dice = form.rules.catalogue, dice_table.dice
    rolls = Fraction(sum(dice_table.rolls), len(dice_table.rolls))
    numbers = [
        (catalogue[lot.type], rolls * chance(span, dice) * lot.count)
        for each, span in zip(dice_table.units, rolls_of(dice_table.units, dice), strict=True)
        for lot in each.units
        if lot.type in catalogue
    ]
    if not numbers:
        return "Nothing comes yet. Choose a type for each row."
    totals = {
        term.noun: sum(kind.measures.get(term.id, 0) * number for kind, number in numbers)
        for term in form.rules.measures
    }
    return f"In an average turn: {listed([f'{name} {figure(total)}' for name, total in totals.items()])}."
