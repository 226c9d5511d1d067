"""Arranging boards: a browser, a grid, and what the arrangement would do to the scenario."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QDialog, QHBoxLayout, QLabel, QSpinBox, QVBoxLayout, QWidget

from ...edits.boards.arranging import arrange
from ...edits.boards.carrying import Outcome
from ...edits.boards.plan import Plan, Square
from ...maps.assemble import assemble
from ...maps.seams import mismatches
from ...maps.standard import standard_board
from ...model.errors import InputError
from ...model.problems import counted
from ...model.scenario import Scenario
from ...model.zones import Compass
from ...rulesets import ruleset
from ..dialogs import fit_to_screen, set_manual_page
from ..forms.layout import note, row
from ..labels import label
from ..theme import colours, icon
from .asking import Buttons, loss_line, may_abandon, may_cut, plain_button, type_names
from .browser import Browser
from .generatedialog import ask_for_board
from .grid import Grid
from .shelf import EMBEDDED, GENERATED, Offer, about, offers, skipped_files

_SIZE = QSize(1120, 820)
_HALVES: tuple[Compass | None, ...] = (None, "north", "east", "south", "west")
_MOST_ACROSS = 22
_KEYS = "Arrows choose a square, B a board, Enter puts it there, and Shift+arrows move it."


class ArrangeDialog(QDialog):
    def __init__(self, parent: QWidget, scenario: Scenario, verb: str = "Apply") -> None:
        super().__init__(parent)
        self.setWindowTitle("Arrange boards")
        self._before = scenario
        self._plans = [Plan.of(scenario.map)]
        self._outcome = Outcome(scenario, [])
        rules = ruleset(scenario.ruleset).for_scenario(scenario)
        self.browser = Browser(offers(rules, scenario.map.boards))
        self.grid = Grid()
        self.grid.setToolTip(_KEYS)
        self.turn = plain_button("Turn", "Turn this board by 180 degrees (T)")
        self.remove = plain_button("Remove", "Take this board off the map (Del)")
        self.half = QComboBox()
        self.half.addItems([f"{half.capitalize()} half" if half else "Whole board" for half in _HALVES])
        self.half.setAccessibleName("Part of the board")
        self.half.setToolTip("The half to use, as the board is printed (H)")
        self.columns, self.rows = _count_box("Boards across"), _count_box("Boards down")
        self.fill = plain_button("Fill", "Make a block of this size, filling it with G and S boards by turns")
        self.generate = plain_button("Generate a board…", "Make a new board from a seed")
        for button, picture in (
            (self.turn, "rotate-right"),
            (self.remove, "delete-outline"),
            (self.fill, "view-grid-outline"),
            (self.generate, "dice-5-outline"),
        ):
            button.setIcon(icon(picture))
        self._filling = row(self.columns, "across by", self.rows, "down", self.fill)
        self._sign = QLabel()
        self.status = label(wrap=True)
        self.status.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self._buttons = Buttons(self, verb)
        self._lay_out()
        self._connect()
        # Filling and generating make boards with the standard edge, whose terrain not every game has.
        if not rules.suits(standard_board("board", "")):
            self.generate.hide()
            self._filling.hide()
        fit_to_screen(self, _SIZE)
        set_manual_page(self, "assembly.md")
        self._show()
        self.grid.point_at(self.plan.pieces[0].square)
        self.grid.setFocus()

    @property
    def plan(self) -> Plan:
        return self._plans[-1]

    def scenario(self) -> Scenario:
        return self._outcome.scenario

    def accept(self) -> None:
        kept = {piece.board for piece in self.plan.pieces}
        only_here = [each.board for each in self.browser.offers if each.whose == EMBEDDED]
        dropped = [
            f"the board “{board.name}”, which is not in your library"
            for board in only_here
            if board not in kept and (len(board.legend) > 1 or board.links or board.hexsides)
        ]
        changed = self.scenario() is not self._before
        if self.plan.pieces and may_cut(self, self._outcome.losses + dropped if changed else []):
            super().accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Esc also abandons a drag, so one press too many is easy, and there is no undo for it.
        is_changed = self.plan != self._plans[0]
        if not (event.key() == Qt.Key.Key_Escape and is_changed) or may_abandon(self):
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        shelf = QVBoxLayout()
        shelf.addWidget(label("Drag boards onto the grid", "heading"))
        shelf.addWidget(self.browser, 1)
        for widget in (
            self.generate,
            note(about(self.browser.offers)),
            label(skipped_files(), "error", wrap=True),
        ):
            widget.setFixedWidth(self.browser.width())
            shelf.addWidget(widget)
            if isinstance(widget, QLabel) and not widget.text():
                widget.hide()
        tools = QHBoxLayout()
        tools.addWidget(row(self.turn, self.half, self.remove), 1)
        tools.addWidget(self._filling)
        foot = QHBoxLayout()
        foot.addWidget(self._sign)
        foot.addWidget(self.status, 1)
        foot.addWidget(self._buttons, 0, Qt.AlignmentFlag.AlignBottom)
        table = QVBoxLayout()
        table.addLayout(tools)
        table.addWidget(self.grid, 1)
        table.addLayout(foot)
        layout = QHBoxLayout(self)
        layout.setSpacing(10)
        layout.addLayout(shelf)
        layout.addLayout(table, 1)

    def _connect(self) -> None:
        browser, grid = self.browser, self.grid
        browser.dragged.connect(self._hover)
        browser.dropped.connect(self._drop)
        browser.abandoned.connect(self._stop_aiming)
        browser.taken.connect(lambda: self._put(grid.square))
        browser.taken.connect(grid.setFocus)
        grid.wanted.connect(lambda: self._put(grid.square))
        grid.moved.connect(lambda start, end: self._change(lambda plan: plan.moved(start, end), end))
        grid.pointed.connect(self._show_piece)
        self.turn.clicked.connect(self._turn)
        self.remove.clicked.connect(self._remove)
        self.half.activated.connect(self._halve)
        self.fill.clicked.connect(
            lambda: self._change(lambda plan: plan.filled(self.columns.value(), self.rows.value()))
        )
        self.generate.clicked.connect(self._generate)
        for keys, run in (
            ("B", lambda: (grid if browser.hasFocus() else browser).setFocus()),
            ("T", self._turn),
            ("H", lambda: self._halve((self.half.currentIndex() + 1) % len(_HALVES))),
            ("Del", self._remove),
            ("Backspace", self._remove),
            ("Ctrl+Z", self._undo),
            ("Ctrl+Return", self.accept),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(run)

    def _under(self, point: QPoint) -> Square | None:
        return self.grid.square_at(QPointF(self.grid.mapFromGlobal(point)))

    def _hover(self, point: QPoint) -> None:
        square = self._under(point)
        try:
            if square:
                self.plan.put(self.browser.board, square)
        except InputError as refusal:
            self.grid.aim(square, fits=False)
            self._refuse(refusal)
        else:
            self.grid.aim(square)
            self._tell(*self._verdict)

    def _stop_aiming(self) -> None:
        self.grid.aim(None)
        self._tell(*self._verdict)

    def _drop(self, point: QPoint) -> None:
        self._stop_aiming()
        if square := self._under(point):
            self._put(square)
            self.grid.setFocus()

    def _put(self, square: Square) -> None:
        self._change(lambda plan: plan.put(self.browser.board, square), square)

    def _turn(self) -> None:
        if piece := self.plan.at(self.grid.square):
            self._change(lambda plan: plan.changed(piece.square, turned=not piece.turned))

    def _halve(self, index: int) -> None:
        self._change(lambda plan: plan.changed(self.grid.square, half=_HALVES[index]))

    def _remove(self) -> None:
        self._change(lambda plan: plan.without(self.grid.square))

    def _generate(self) -> None:
        if board := ask_for_board(self, "Add to the boards"):
            self.browser.add(Offer(board, GENERATED))
            self.browser.setFocus()

    def _undo(self) -> None:
        if len(self._plans) > 1:
            self._plans.pop()
            self._show()

    def _change(self, change: Callable[[Plan], Plan], square: Square | None = None) -> None:
        try:
            plan = change(self.plan)
        except InputError as refusal:
            self._refuse(refusal)
            return
        if plan != self.plan:
            self._plans.append(plan)
            self._show()
        self.grid.point_at(square or self.grid.square)

    def _show(self) -> None:
        self._buttons.go.setEnabled(bool(self.plan.pieces))
        c = colours()
        if not self.plan.pieces:
            self.grid.show_plan(self.plan, None, ())
            self._verdict = ("information-outline", c.muted, "A map needs at least one board.")
        else:
            scenario, losses = self._outcome = arrange(self._before, self.plan, type_names(self._before))
            hexmap = assemble(scenario.map)
            frame, found = hexmap.frame, mismatches(hexmap)
            (west, north), (east, south) = self.plan.bounds()
            self.columns.setValue(east - west + 1)
            self.rows.setValue(south - north + 1)
            self.grid.show_plan(self.plan, scenario, (at for each in found for at in each.hexes()))
            words = f"{counted(len(frame.boards), 'board')}, {counted(len(frame), 'hex', 'hexes')}."
            if found:
                words += f" {counted(len(found), 'mismatched seam')}, marked in orange."
                words += "" if losses else " The Problems panel will offer to join the roads and rivers."
            elif frame.seams:
                words += " Every seam matches."
            sign = ("alert", c.warning) if found or losses else ("check-circle", c.good)
            self._verdict = (*sign, f"{words} {loss_line(losses)}".strip())
        self._tell(*self._verdict)

    def _show_piece(self) -> None:
        piece = self.plan.at(self.grid.square)
        for control in (self.turn, self.half, self.remove):
            control.setEnabled(piece is not None)
        self.half.setCurrentIndex(_HALVES.index(piece.half if piece else None))
        column, row = self.grid.square
        self.grid.setAccessibleDescription(
            f"Square {column}, {row}: {piece.board.name if piece else 'empty'}"
        )

    def _refuse(self, refusal: InputError) -> None:
        self._tell("close-circle", colours().error, str(refusal))

    def _tell(self, sign: str, colour: str, words: str) -> None:
        self._sign.setPixmap(icon(sign, colour).pixmap(QSize(20, 20)))
        self.status.setText(words)


def _count_box(what: str) -> QSpinBox:
    box = QSpinBox(minimum=1, maximum=_MOST_ACROSS)
    box.setValue(2)
    box.setAccessibleName(what)
    box.setToolTip("The size of the block of boards to lay out")
    return box


def ask_for_arrangement(parent: QWidget, scenario: Scenario, verb: str = "Apply") -> Scenario | None:
    dialog = ArrangeDialog(parent, scenario, verb)
    arranged = dialog.scenario() if dialog.exec() else None
    dialog.deleteLater()
    return arranged
