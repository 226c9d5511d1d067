"""The controls for the chosen face."""

from __future__ import annotations

from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSpinBox, QVBoxLayout, QWidget

from ...model.base import fresh_id
from ...model.diceland.dice import COMMAND_COLOUR, CORNERS, FACES, MOST_ARROWS, Arrow, Hue
from ...rulesets.diceland import faceedits as edits
from ...rulesets.diceland.facewords import CORNER_NAMES, EFFECTS, RANGES, class_name, side_name
from ..forms.controls import Choice
from ..forms.layout import column, row, table
from ..labels import ask_text, label
from .dicebench import COLOURS, DieBench
from .diceviews import FaceView

_PLACES = (*CORNERS, None)
_RANGES: list[Choice] = [(None, "None"), *RANGES.items()]
_OTHER_CLASS = ("call", "")


class FacePanel(QWidget):
    """Enter goes on to the next side, so that a whole die can be typed."""

    def __init__(self, bench: DieBench) -> None:
        super().__init__()
        self._bench = bench
        picture = FaceView(bench)
        picture.setFixedSize(310, 272)
        help = (
            "Click a corner for a green dot, or right-click it for a red one. Click a neighbour to go to it."
        )
        bench.named(picture, "face", "The chosen face", help)
        title = label("", "title")
        bench.form.watch(lambda: title.setText(side_name(bench.die, bench.place)))
        self._block = bench.number(
            "block",
            "Block",
            (0, 99),
            lambda: bench.face.block or 0,
            lambda block: self._change("Block", typed="block", block=block or None),
        )
        layout = QVBoxLayout(self)
        layout.addWidget(row(picture, column(self._stepper(title), self._figures())))
        self._arrows = _Arrows(bench)
        layout.addWidget(self._arrows.table)
        layout.addWidget(self._tools())
        layout.addStretch()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
            self.begin()
        else:
            super().keyPressEvent(event)

    def begin(self) -> None:
        self._block.setFocus()
        self._block.selectAll()

    def step(self, by: int) -> None:
        self._bench.choose(self._along(by))
        if isinstance(box := self.focusWidget(), QSpinBox):
            box.selectAll()

    def _along(self, by: int) -> int:
        order = edits.in_order(self._bench.die)
        return order[(order.index(self._bench.place) + by) % len(order)]

    def _change(self, what: str, typed: object = None, **changes: Any) -> None:
        bench = self._bench
        bench.put(edits.with_face(bench.die, bench.place, **changes), what, typed)

    def _stepper(self, title: QWidget) -> QWidget:
        tool = self._bench.form.tool
        return row(
            tool(("die", "previous"), "Previous side (Page Up)", "chevron-left", lambda: self.step(-1)),
            tool(("die", "next"), "Next side (Page Down or Enter)", "chevron-right", lambda: self.step(1)),
            title,
        )

    def _figures(self) -> QWidget:
        bench = self._bench
        number = bench.pick(
            "number",
            "Side number",
            [(place + 1, str(place + 1)) for place in FACES],
            lambda: bench.face.number,
            lambda number: bench.put(edits.renumbered(bench.die, bench.place, number), "side number"),
        )
        immune = bench.pick(
            "immune",
            "The shield's colour, to which it is immune",
            [(None, "White"), *COLOURS],
            lambda: bench.face.immune,
            lambda hue: self._change("shield's colour", immune=hue),
        )
        effect = bench.pick("effect", "Effect line", self._effects, self._effect, self._put_effect)
        effect.setMaximumWidth(self.fontMetrics().averageCharWidth() * 26)
        return table(("Number", number), ("Block", self._block), ("Shield", immune), ("Effect", effect))

    def _effect(self) -> tuple[str | None, str | None]:
        face = self._bench.face
        return face.effect, face.calls if face.effect == "call" else None

    def _effects(self) -> list[Choice]:
        called = (face.calls for face in self._bench.die.faces if face.calls)
        return [
            ((None, None), "None"),
            *(
                (("call", each), f"Call {class_name(each)}")
                for each in dict.fromkeys((*self._bench.classes, *called))
            ),
            (("call", None), "Call any die"),
            (_OTHER_CLASS, "Call another class…"),
            *(((effect, None), name) for effect, name in EFFECTS.items() if effect != "call"),
        ]

    def _put_effect(self, chosen: tuple[str | None, str | None]) -> None:
        if chosen == _OTHER_CLASS:
            name = ask_text(self, "Call another class", "The class of die that it Calls:") or ""
            chosen = ("call", class_id(name)) if name.strip() else self._effect()
        self._change("effect", effect=chosen[0], calls=chosen[1])

    def _tools(self) -> QWidget:
        bench = self._bench
        return row(
            bench.button(
                "copy",
                "Copy previous side",
                "content-copy",
                lambda: bench.put(edits.copied(bench.die, self._along(-1), bench.place), "face"),
                "Start from the previous side's shield, arrows, effect and green dots",
            ),
            bench.button(
                "turn",
                "Turn",
                "rotate-right",
                lambda: bench.put(edits.turned(bench.die, bench.place), "face"),
                "Move its arrows and green dots one corner clockwise",
            ),
            self._arrows.adder,
        )


def class_id(name: str) -> str:
    """Such as "gev" for "G.E.V."."""
    return fresh_id(name.replace(".", ""), ()).replace("-", "_")


class _Arrows:
    """A row for each corner and one for all round, then one for each further arrow."""

    def __init__(self, bench: DieBench) -> None:
        self._bench = bench
        headings = ("Corner", "Arrow", "Colour", "Attack", "Dots")
        self.table = bench.rows(headings, lambda: len(self._slots()), self._row)
        self.adder = bench.pick(
            "add_arrow",
            "For a corner that has two arrows or more",
            [("", "Another arrow…"), *((place, _place_name(place)) for place in _PLACES)],
            lambda: "",
            self._add,
        )

    def _slots(self) -> list[tuple[int | None, int | None]]:
        """Each row's corner, and which of the face's arrows it shows."""
        arrows = self._bench.face.arrows
        firsts = [next((n for n, each in enumerate(arrows) if each.corner == at), None) for at in _PLACES]
        return [
            *zip(_PLACES, firsts, strict=True),
            *((each.corner, n) for n, each in enumerate(arrows) if n not in firsts),
        ]

    def _arrow(self, line: int) -> Arrow | None:
        slots = self._slots()
        index = slots[line][1] if line < len(slots) else None
        return None if index is None else self._bench.face.arrows[index]

    def _row(self, line: int) -> list[QWidget]:
        bench, name = self._bench, label()
        bench.form.watch(
            lambda: name.setText(_place_name(self._slots()[min(line, len(self._slots()) - 1)][0]))
        )

        def get(field: str) -> Any:
            return getattr(self._arrow(line), field, None)

        where = _place_name(_PLACES[line]) if line < len(_PLACES) else f"Arrow {line + 1}"
        cells = [
            name,
            bench.pick(
                f"range.{line}",
                f"{where}: the arrow's range",
                _RANGES,
                lambda: get("range"),
                lambda reach: self._put(line, range=reach) if reach else self._remove(line),
            ),
            bench.pick(
                f"colour.{line}",
                f"{where}: the arrow's colour. Arrows of one colour are one shot, and change together",
                [(None, ""), *COLOURS],
                lambda: get("colour"),
                lambda hue: self._put(line, colour=hue) if hue else self._remove(line),
            ),
            self._attack(line, where),
        ]
        return [*cells, self._dots(line)] if line in CORNERS else cells

    def _attack(self, line: int, where: str) -> QWidget:
        """Emptied, it drops its arrow; but only as it is left, so that the figure can be typed again."""
        bench, is_typed = self._bench, False

        def put(strength: int) -> None:
            nonlocal is_typed
            is_typed = True
            self._put(line, ("attack", line), strength=strength or None)

        def finish() -> None:
            nonlocal is_typed
            was_typed, is_typed, arrow = is_typed, False, self._arrow(line)
            if was_typed and arrow and not arrow.strength and bench.face.effect != "command":
                self._remove(line, ("attack", line))

        box = bench.number(
            f"attack.{line}",
            f"{where}: the arrow's strength. A Command's arrow has none",
            (0, 99),
            lambda: getattr(self._arrow(line), "strength", 0) or 0,
            put,
        )
        box.editingFinished.connect(finish)
        return box

    def _dots(self, corner: int) -> QWidget:
        bench, name = self._bench, CORNER_NAMES[corner]

        def green(on: bool, line: int | None = None, typed: object = None) -> None:
            bench.put(edits.with_green(bench.die, bench.place, corner, on, line), "green dot", typed)

        def lines() -> list[int]:
            return [dot.line or 0 for dot in bench.face.green if dot.corner == corner]

        line = bench.number(
            f"line.{corner}",
            f"{name}: the line of treads with which its green dot is lost",
            (0, 9),
            lambda: max(lines(), default=0),
            lambda number: green(True, number or None, ("line", corner)),
        )
        return row(
            bench.tick(f"green.{corner}", "Green", f"{name}: a movement dot", lambda: bool(lines()), green),
            bench.show_if(label("line", "muted"), lambda: bench.die.card is not None),
            bench.show_if(line, lambda: bench.die.card is not None),
            bench.tick(
                f"red.{corner}",
                "Red",
                f"{name}: a damage dot",
                lambda: corner in bench.face.red,
                lambda on: bench.put(edits.with_red(bench.die, bench.place, corner, on), "red dot"),
            ),
        )

    def _fresh(self, corner: int | None, colour: Hue | None = None, is_command: bool = False) -> Arrow:
        """Like the others of its colour on this face or, for an Ogre, on any."""
        face, die = self._bench.face, self._bench.die
        taken = [each.colour for each in face.arrows if die.card or each.corner == corner]
        usual: list[Hue] = [each.colour for each in die.card.systems] if die.card else []
        usual = [COMMAND_COLOUR] if is_command else [*usual, "yellow", *get_args(Hue)]
        colour = colour or next((each for each in usual if each not in taken), usual[0])
        alike = [
            arrow
            for each in (face, *die.faces * bool(die.card))
            for arrow in each.arrows
            if arrow.colour == colour
        ]
        plain = Arrow(
            colour=colour, range="all" if corner is None else "short", strength=None if is_command else 1
        )
        return next(iter(alike), plain).changed(corner=corner)

    def _put(self, line: int, typed: object = None, **changes: Any) -> None:
        bench, (corner, index) = self._bench, self._slots()[line]
        arrows, commands = list(bench.face.arrows), bench.face.effect == "command"
        if index is None:
            index = len(arrows)
            arrows.append(self._fresh(corner, changes.get("colour"), commands and "range" in changes))
        arrows[index] = arrows[index].changed(**changes)
        die = edits.with_face(bench.die, bench.place, arrows=tuple(arrows[:MOST_ARROWS]))
        alone = "colour" in changes or not (arrows[index].strength or commands)
        bench.put(die if alone else edits.with_shot(die, bench.place, arrows[index]), "arrow", typed)

    def _remove(self, line: int, typed: object = None) -> None:
        bench, index = self._bench, self._slots()[line][1]
        rest = tuple(each for n, each in enumerate(bench.face.arrows) if n != index)
        bench.put(edits.with_face(bench.die, bench.place, arrows=rest), "arrow", typed)

    def _add(self, corner: int | str | None) -> None:
        bench = self._bench
        if not isinstance(corner, str):
            arrows = (*bench.face.arrows, self._fresh(corner))[:MOST_ARROWS]
            bench.put(edits.with_face(bench.die, bench.place, arrows=arrows), "arrow")


def _place_name(corner: int | None) -> str:
    return "All round" if corner is None else CORNER_NAMES[corner]
