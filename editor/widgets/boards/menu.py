"""This package's commands in the Map menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

if TYPE_CHECKING:
    from ..window import MainWindow


def fill(window: MainWindow, menu: QMenu) -> None:
    menu.addSeparator()
