"""Adding, moving, damaging and removing units by clicks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QListWidget,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from ....engine.dice import SeededDice
from ....engine.display import Pick, Token
from ....engine.game import IllegalAction
from ....engine.sandbox import Dial, Sandbox
from ....hexes import Hex
from ...labels import caption, label
from ..pointing import Errand
from .parts import IconButton, accepted, drop_down, foot, switch

if TYPE_CHECKING:
    from ..screen import PlayScreen

# By tool: its button, and what it says to do.
TOOLS = {
    "add": ("Add", "Choose a force and a type below the map, and click the hex for it."),
    "move": ("Move", "Click a unit of any side, and then the hex to put it in."),
    "damage": ("Damage or repair", "Click a unit of any side to damage or repair it."),
    "destroy": ("Destroy", "Click a unit to destroy it. Its enemy scores as usual."),
    "remove": ("Remove", "Click a unit to take it out of the game. Nobody scores for it."),
}
_HELD = "#00b8a0"


class UnitTools(QFrame):
    """While it is open it has the map's clicks, and bots are paused."""

    def __init__(self, screen: PlayScreen, sandbox: Sandbox) -> None:
        super().__init__()
        self.setObjectName("unit_tools")
        self.setProperty("role", "card")
        self._screen, self._sandbox = screen, sandbox
        self.tool: str | None = None
        self._errand: Errand | None = None
        self._held: Token | None = None
        self._paused_bots = False
        self._most: dict[str, int] = {}
        self._layer = screen.marks.layer()
        tools = QHBoxLayout()
        self._buttons = {}
        for tool, (text, help) in TOOLS.items():
            made = self._buttons[tool] = switch(f"tool_{tool}", text, help, partial(self.take_up, tool))
            tools.addWidget(made)
        tools.addStretch()
        tools.addWidget(IconButton("close_tools", "Back to the game  (Esc)", "close", self.put_away))
        self.force = drop_down("add_force", "The force that it joins", 16)
        self.kind = drop_down("add_type", "Its type", 14)
        self.squads = QSpinBox(minimum=1, prefix="Squads: ")
        self.squads.setObjectName("add_squads")
        self.squads.setAccessibleName("Squads")
        self.kind.currentIndexChanged.connect(self._fit_squads)
        self._choices = QWidget()
        choices = QHBoxLayout(self._choices)
        choices.setContentsMargins(0, 0, 0, 0)
        for each, stretch in ((self.force, 3), (self.kind, 2), (self.squads, 0)):
            choices.addWidget(each, stretch)
        for box in (self.force, self.kind):
            box.activated.connect(lambda: screen.view.setFocus())
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 5, 6, 5)
        column.setSpacing(4)
        column.addLayout(tools)
        column.addWidget(self._choices)
        self.hide()

    def switch(self) -> None:
        if self.tool:
            self.put_away()
        else:
            self.take_up("move")

    def take_up(self, tool: str) -> None:
        conductor = self._screen.conductor
        if self.tool is None:
            if reason := self._sandbox.why_closed(conductor.view()):
                self._screen.orders.refuse(f"{reason}.")
                return
            self._fill()
            self._paused_bots = bool(conductor.bot_names) and not conductor.paused
            conductor.paused |= self._paused_bots
            conductor.cancel()
        self.tool = tool
        for name, each in self._buttons.items():
            each.setChecked(name == tool)
        self._choices.setVisible(tool == "add")
        self.show()
        self._hold(None)

    def put_away(self) -> None:
        if self.tool:
            self._screen.borrow(None)

    def present(self) -> None:
        """The game's own marks would promise what a click no longer does."""
        if self.tool:
            self._screen.marks.present(replace(self._screen.shown, highlights={}))

    def let_go(self) -> None:
        """The position has been replaced, and the unit in hand may be gone."""
        if self._held:
            self._hold(None)

    def _hold(self, token: Token | None) -> None:
        assert self.tool is not None
        self._held = token
        self._layer.clear()
        if token and isinstance(token.at, Hex):
            self._layer.outline([token.at], _HELD)
        prompt = f"Click the hex for {token.summary}." if token else TOOLS[self.tool][1]
        errand = self._errand = Errand(
            f"{prompt} Esc goes back to the game.", self._click, self._preview, lambda: self._ended(errand)
        )
        self._screen.borrow(errand)

    def _ended(self, errand: Errand) -> None:
        if errand is self._errand:
            self.tool = self._errand = self._held = None
            self._layer.clear()
            self.hide()
            if self._paused_bots:
                self._screen.conductor.paused = False

    def _fill(self) -> None:
        if self.force.count():
            return
        view = self._screen.conductor.view()
        for force in self._sandbox.forces(view):
            self.force.addItem(force.name, force.id)
        self._most = {each.id: each.most for each in self._sandbox.stock(view)}
        for each in self._sandbox.stock(view):
            self.kind.addItem(each.name, each.id)

    def _fit_squads(self) -> None:
        most = self._most[self.kind.currentData()]
        self.squads.setMaximum(most)
        self.squads.setValue(most)
        self.squads.setVisible(most > 1)

    def _placing(self, pick: Pick) -> Any:
        """The edit that a click on a hex would make, if the tool now wants a hex."""
        assert pick.hex is not None
        if self.tool == "add":
            what = self.force.currentData(), self.kind.currentData(), self.squads.value()
            return self._sandbox.add(*what, pick.hex)
        return self._sandbox.move(self._held.id, pick.hex) if self._held else None

    def _preview(self, pick: Pick) -> str:
        if (action := self._placing(pick)) is None:
            return ""
        try:
            # On the view, so that a preview finds nothing that is hidden.
            view = self._sandbox.copy(self._screen.conductor.view())
            self._screen.match.game.apply(view, action, SeededDice(0))
        except IllegalAction as refusal:
            return refusal.reason
        return "Put it here" if self._held else f"Add {self.kind.currentText()}"

    def _click(self, pick: Pick) -> None:
        conductor = self._screen.conductor
        if self._held and pick.hex == self._held.at:
            self._hold(None)
        elif (action := self._placing(pick)) is not None:
            conductor.perform(action)
            self.let_go()
        elif token := self._chosen(pick):
            if self.tool == "move":
                self._hold(token)
            elif self.tool == "damage":
                self._adjust(token)
            else:
                conductor.perform(self._sandbox.remove(token.id, self.tool == "destroy"))

    def _chosen(self, pick: Pick) -> Token | None:
        assert pick.hex is not None
        stack = self._screen.view.tokens.stack(pick.hex)
        if not stack:
            raise IllegalAction("There is no unit in that hex", "")
        return _which(self, stack, pick.token) if stack[1:] else stack[0]

    def _adjust(self, token: Token) -> None:
        conductor = self._screen.conductor
        dials = self._sandbox.dials(conductor.view(), token.id)
        if not dials:
            raise IllegalAction("That unit has nothing to damage, or is hidden from you", "")
        values = _set(self, token.summary, dials)
        # Repairs come first, so that no unit dies on the way to a state in which it would live.
        for dial, value in sorted(values, key=lambda pair: pair[1] < pair[0].value):
            if value != dial.value and self._sandbox.dials(conductor.view(), token.id):
                conductor.perform(self._sandbox.adjust(token.id, dial.id, value))


def _which(parent: QWidget, stack: Sequence[Token], pointed: str | None) -> Token | None:
    dialog, listing = QDialog(parent), QListWidget()
    dialog.setWindowTitle("Which unit?")
    listing.setAccessibleName("Units in the hex")
    listing.setToolTip("Click the one that you mean")
    listing.addItems([token.summary for token in stack])
    listing.setCurrentRow(next((row for row, token in enumerate(stack) if token.id == pointed), 0))
    listing.itemClicked.connect(dialog.accept)
    column = QVBoxLayout(dialog)
    column.addWidget(listing)
    column.addWidget(foot(dialog, "This one"))
    dialog.resize(420, 220)
    return stack[listing.currentRow()] if accepted(dialog) else None


def _set(parent: QWidget, name: str, dials: Sequence[Dial]) -> list[tuple[Dial, int]]:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Damage or repair")
    dialog.setMinimumWidth(360)
    form = QFormLayout(dialog)
    form.addRow(label(name, "heading", wrap=True))
    readers: list[tuple[Dial, Callable[[], int]]] = []
    for dial in dials:
        box: QCheckBox | QSpinBox
        if dial.switch:
            box = QCheckBox(caption(dial.name))
            box.setChecked(bool(dial.value))
            form.addRow(box)
            readers.append((dial, box.isChecked))
        else:
            box = QSpinBox(minimum=dial.lowest, maximum=dial.most, suffix=f" of {dial.most} left")
            box.setValue(dial.value)
            form.addRow(label(dial.name), box)
            readers.append((dial, box.value))
        box.setObjectName(dial.id)
        box.setAccessibleName(dial.name)
        box.setToolTip("Set it as it should stand from here on")
    form.addRow(label("The enemy scores damage as usual, and loses the points for a repair.", "muted", True))
    form.addRow(foot(dialog, "Apply"))
    return [(dial, int(read())) for dial, read in readers] if accepted(dialog) else []
