"""Light and dark looks, and icons that match them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from ..art.card import NIGHT, PAPER, Inks

_ICON_SIDES = (16, 22, 48)
THEMES = {"system": "Match the system", "light": "Light", "dark": "Dark"}


@dataclass(frozen=True, slots=True)
class Colours:
    window: str
    base: str
    card: str
    button: str
    line: str
    text: str
    muted: str
    accent: str
    chosen: str
    # Behind the map.
    table: str
    error: str
    warning: str
    good: str


_LIGHT = Colours(
    window="#f3f1ec",
    base="#ffffff",
    card="#ffffff",
    button="#fbfaf7",
    line="#cfcabf",
    text="#22252a",
    muted="#63666b",
    accent="#2563a8",
    chosen="#d6e4f5",
    table="#b4b0a6",
    error="#b3261e",
    warning="#946200",
    good="#2a7a3b",
)
_DARK = Colours(
    window="#2a2d33",
    base="#191b1f",
    card="#33373e",
    button="#40454e",
    line="#4a4f59",
    text="#e6e7ea",
    muted="#a3a8b1",
    accent="#3b7dd0",
    chosen="#2f4666",
    table="#17181c",
    error="#ff8a80",
    warning="#f2c14e",
    good="#7fd08e",
)

_STYLE = """
QLabel[role="title"] {{ font-size: {title}pt; font-weight: 600; }}
QLabel[role="heading"] {{ font-weight: 600; }}
QLabel[role="muted"] {{ color: {c.muted}; }}
QLabel[role="error"] {{ color: {c.error}; }}
QFrame[role="card"] {{ background: {c.card}; border: 1px solid {c.line}; border-radius: 6px; }}
QPushButton[role="primary"] {{
    background: {c.accent}; color: white; border: 1px solid {c.accent}; border-radius: 4px;
    padding: 6px 14px; font-weight: 600;
}}
QPushButton[role="primary"]:hover, QPushButton[role="primary"]:focus {{ border-color: {c.text}; }}
QPushButton[role="primary"]:disabled {{ background: {c.line}; border-color: {c.line}; color: {c.muted}; }}
QToolBar {{ border: none; border-bottom: 1px solid {c.line}; spacing: 1px; padding: 2px 4px; }}
QToolBar QToolButton, QToolButton[role="tile"] {{
    border: 1px solid transparent; border-radius: 5px; padding: 1px 0;
}}
QToolBar QToolButton:hover, QToolButton[role="tile"]:hover, QToolButton[role="tile"]:focus {{
    border-color: {c.muted};
}}
QToolBar QToolButton:checked, QToolButton[role="tile"]:checked {{
    background: {c.chosen}; border-color: {c.accent};
}}
QToolBar[role="inline"] {{ border: none; padding: 0; }}
QLabel[role="note"] {{ background: #23252a; color: white; border-radius: 4px; padding: 3px 7px; }}
QMainWindow::separator {{ background: {c.line}; width: 3px; height: 3px; }}
QDockWidget {{ font-weight: 600; }}
QDockWidget::title {{ padding: 4px 8px; }}
QListView[role="tiles"] {{ background: {c.window}; outline: none; }}
QListView[role="tiles"]::item {{ border: 2px solid transparent; border-radius: 6px; color: {c.text}; }}
QListView[role="tiles"]::item:hover, QListView[role="tiles"]::item:focus {{ border-color: {c.line}; }}
QListView[role="tiles"]::item:selected {{ background: {c.chosen}; border-color: {c.accent}; }}
QScrollBar {{ background: {c.window}; border: none; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {c.line}; border-radius: 4px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {c.muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QTreeView::item {{ padding: 2px 0; }}
QStatusBar {{ border-top: 1px solid {c.line}; }}
QStatusBar::item {{ border: none; }}
QToolTip {{ color: {c.text}; background: {c.base}; border: 1px solid {c.line}; padding: 4px; }}
"""
# Fusion outlines these in a shade of the window's colour, which is lost in the dark.
_EMPTY_BOXES = """
QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked, QAbstractItemView::indicator:unchecked {{
    width: 12px; height: 12px; background: {c.base}; border: 1px solid {c.muted};
}}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
QCheckBox::indicator:unchecked:focus, QRadioButton::indicator:unchecked:focus {{ border-color: {c.accent}; }}
QCheckBox::indicator:unchecked:disabled, QRadioButton::indicator:unchecked:disabled {{
    border-color: {c.line};
}}
"""


def colours() -> Colours:
    return _DARK if QGuiApplication.palette().window().color().lightness() < 128 else _LIGHT


def card_inks() -> Inks:
    return NIGHT if colours() is _DARK else PAPER


def apply_theme(name: str) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    c = _DARK if name == "dark" or (name == "system" and system_is_dark) else _LIGHT
    # Restyling every widget is slow, so it is not done for nothing.
    sheet = _STYLE + _EMPTY_BOXES * (c is _DARK)
    style = sheet.format(c=c, title=round(app.font().pointSizeF() * 1.45, 1))
    if style == app.styleSheet():
        return
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.button), QColor(c.window))
    for colour, roles in (
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.base, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.accent, (role.Highlight, role.Accent)),
        ("#8ab8f5" if c is _DARK else c.accent, (role.Link,)),
        ("#ffffff", (role.HighlightedText,)),
        (c.muted, (role.PlaceholderText,)),
        (c.table, (role.Dark,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(c.muted)
    faded.setAlpha(150)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(style)


def icon(name: str, colour: str | None = None) -> QIcon:
    """A Material Design icon in the current theme's ink."""
    return QIcon(_icon(name, colour or colours().text, colours().line))


@cache
def _icon(name: str, ink: str, faded: str) -> QIcon:
    # As pixmaps, since QtAwesome would otherwise draw the glyph in Python at every repaint.
    drawn = QIcon()
    for mode, colour in (
        (QIcon.Mode.Normal, ink),
        (QIcon.Mode.Disabled, faded),
        (QIcon.Mode.Selected, "white"),
    ):
        glyph = qtawesome.icon(f"mdi6.{name}", color=colour)
        for side in _ICON_SIDES:
            drawn.addPixmap(glyph.pixmap(side, side), mode)
    return drawn


def colour_chip(colour: str) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(6, 6, 36, 36, 8, 8)
    chip = QIcon(pixmap.copy())
    # A rim, or a blue chip would be lost in a selected row.
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
    painter.setBrush(Qt.GlobalColor.white)
    painter.drawRoundedRect(3, 3, 42, 42, 11, 11)
    painter.end()
    chip.addPixmap(pixmap, QIcon.Mode.Selected)
    return chip
