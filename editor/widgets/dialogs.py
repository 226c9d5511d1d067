"""What the large dialogs share."""

from __future__ import annotations

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog

# Room for the window's frame and title.
_AROUND = QSize(60, 80)
# Of a large screen.
_SHARE = 0.7
_PAGE = "manual_page"


def fit_to_screen(dialog: QDialog, usual: QSize) -> None:
    """Smaller than usual on a small screen, and larger on a large one."""
    room = dialog.screen().availableSize()
    scale = max(1, _SHARE * min(room.width() / usual.width(), room.height() / usual.height()))
    dialog.resize((usual * scale).boundedTo(room - _AROUND))


def set_manual_page(dialog: QDialog, page: str) -> None:
    """The one that F1 opens."""
    dialog.setProperty(_PAGE, page)


def manual_page(dialog: QDialog) -> str:
    return dialog.property(_PAGE) or ""
