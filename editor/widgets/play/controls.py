"""The tool bar over the map, and the keys of the play-test."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QKeyCombination, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from .. import theme
from ..labels import caption, tooltip

_NAMES = {"Return": "Enter", "Backtab": "Tab"}


@dataclass(frozen=True, slots=True)
class Control:
    id: str
    label: str
    help: str
    run: Callable[[], object]
    # Such as "N", "Shift+N" or "Ctrl+Z".
    key: str = ""
    # A Material Design name. Without one, the label is shown.
    icon: str = ""
    enabled: Callable[[], bool] = lambda: True
    # For a switch.
    checked: Callable[[], bool] | None = None
    # It means something in this game.
    shown: Callable[[], bool] = lambda: True


def key_name(event: QKeyEvent) -> str:
    held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    *modifiers, key = QKeySequence(QKeyCombination(held, Qt.Key(event.key()))).toString().split("+")
    return "+".join((*modifiers, _NAMES.get(key, key)))


class Keys:
    def __init__(self) -> None:
        self._bound: dict[str, Callable[[], object]] = {}

    def bind(self, key: str, run: Callable[[], object]) -> None:
        if key in self._bound:
            raise ValueError(f"The key {key} is already in use.")
        self._bound[key] = run

    def get(self, key: str) -> Callable[[], object] | None:
        return self._bound.get(key)


class Bar(QToolBar):
    """Controls keep their own state; the bar asks for it whenever the screen is refreshed."""

    def __init__(self, keys: Keys) -> None:
        super().__init__()
        self.setObjectName("play_bar")
        self.setIconSize(QSize(20, 20))
        self._keys = keys
        self._controls: list[tuple[Control, QAction]] = []
        self._icons: list[tuple[str, QAction]] = []

    def add(self, control: Control) -> QAction:
        action = self._action(control)
        self._show(action, control.id)
        return action

    def add_menu(self, name: str, title: str, icon: str, controls: Iterable[Control | None]) -> QMenu:
        """A button that drops a menu. None is a separator."""
        menu = QMenu(caption(title), self)
        menu.setToolTipsVisible(True)
        for control in controls:
            if control is None:
                menu.addSeparator()
            else:
                menu.addAction(action := self._action(control))
                action.setText(caption(control.label) + (f"\t{control.key}" if control.key else ""))
        menu.aboutToShow.connect(self.present)
        self._give_icon(menu.menuAction(), icon)
        button = self._show(menu.menuAction(), name)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setToolTip(tooltip(*(each.text().partition("\t")[0] for each in menu.actions())))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return menu

    def add_gap(self) -> None:
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)

    def present(self) -> None:
        for control, action in self._controls:
            action.setVisible(control.shown())
            action.setEnabled(control.enabled())
            if control.checked:
                action.setChecked(control.checked())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            for icon, action in getattr(self, "_icons", ()):
                action.setIcon(theme.icon(icon))

    def _action(self, control: Control) -> QAction:
        def run() -> None:
            if control.shown() and control.enabled():
                control.run()
            self.present()

        action = QAction(caption(control.label), self)
        action.setObjectName(control.id)
        action.setCheckable(control.checked is not None)
        action.setToolTip(
            tooltip(f"{control.label}  ({control.key})" if control.key else control.label, control.help)
        )
        action.triggered.connect(run)
        self._give_icon(action, control.icon)
        self._controls.append((control, action))
        if control.key:
            self._keys.bind(control.key, run)
        return action

    def _give_icon(self, action: QAction, icon: str) -> None:
        if icon:
            action.setIcon(theme.icon(icon))
            self._icons.append((icon, action))

    def _show(self, action: QAction, name: str) -> QToolButton:
        self.addAction(action)
        button = self.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setObjectName(name)
        # A click leaves the keyboard with the map.
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return button
