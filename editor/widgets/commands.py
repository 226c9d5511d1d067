"""Each command is declared once; menus, tool bars and shortcuts are made from the declarations."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QWidget

from .document import Document
from .labels import tooltip
from .theme import icon

if TYPE_CHECKING:
    from .window import MainWindow


@dataclass(frozen=True, slots=True)
class Command:
    id: str
    text: str
    help: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    icon: str = ""
    enabled: Callable[[], bool] = lambda: True
    # Given for a command that shows as on or off.
    checked: Callable[[], bool] | None = None
    # Its name on a tool bar, if shorter.
    short: str = ""
    # Otherwise it makes no sense for the open document's game, and leaves the menus and tool bars.
    shown: Callable[[], bool] = lambda: True


class Commands:
    def __init__(self, window: QWidget, after: Callable[[], None]) -> None:
        """`after` is called once a command has run."""
        self._after = after
        self._window = window
        self._commands: dict[str, Command] = {}
        self._actions: dict[str, QAction] = {}
        self._states: dict[str, tuple[bool, bool]] = {}

    def __getitem__(self, command_id: str) -> QAction:
        return self._actions[command_id]

    def declare(self, commands: Iterable[Command]) -> None:
        for command in commands:
            action = QAction(command.text, self._window)
            action.setObjectName(command.id)
            action.setShortcuts([QKeySequence(key) for key in command.keys])
            key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(tooltip(f"{command.help} ({key})" if key else command.help))
            action.setStatusTip(command.help)
            action.setIconText(command.short or command.text.replace("&", "").rstrip("…"))
            action.setCheckable(command.checked is not None)
            action.setIconVisibleInMenu(command.checked is None)
            action.triggered.connect(lambda _=False, command=command: self._run(command))
            self._commands[command.id], self._actions[command.id] = command, action
            if command.icon:
                action.setIcon(icon(command.icon))

    def fill(self, holder: QMenu | QToolBar, *ids: str) -> None:
        """Spaces may separate ids, and a dash is a dividing line."""
        for command_id in " ".join(ids).split():
            if command_id == "-":
                holder.addSeparator()
            else:
                holder.addAction(self[command_id])

    def limit(self, starts: tuple[str, ...], shown: Callable[[], bool]) -> None:
        """Gives this `shown` to each command whose id starts so."""
        for name, command in self._commands.items():
            if name.startswith(starts):
                self._commands[name] = replace(command, shown=shown)

    def refresh(self) -> None:
        for command in self._commands.values():
            if (state := (command.shown(), command.enabled())) != self._states.get(command.id):
                self._states[command.id] = state
                self[command.id].setVisible(state[0])
                self[command.id].setEnabled(state[1])
            if command.checked:
                self[command.id].setChecked(command.checked())

    def redraw_icons(self) -> None:
        for command in self._commands.values():
            if command.icon:
                self[command.id].setIcon(icon(command.icon))

    def _run(self, command: Command) -> None:
        # The action's own state is refreshed a moment later, and a quick key can come first.
        if command.enabled():
            command.run()
        self._after()


def on_document(window: MainWindow, run: Callable[[Document], object]) -> Callable[[], object]:
    return lambda: window.workspace.document and run(window.workspace.document)


def editing(window: MainWindow, also: Callable[[Document], bool] = lambda _: True) -> Callable[[], bool]:
    return lambda: bool(window.is_editing and window.workspace.document and also(window.workspace.document))
