"""The Help menu's windows."""

from __future__ import annotations

import re
from importlib import metadata, resources

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QPixmap, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QTextBrowser, QVBoxLayout, QWidget

from ..art.logo import logo
from .labels import message_box

NOTICE = (
    "Hexwright is an unofficial fan tool. Ogre, G.E.V. and Shockwave are trademarks of Steve Jackson Games; "
    "Diceland belongs to Cheapass Games, and Shellshock to Glenn V. Domingo and Justin W. Gramm. "
    "None has endorsed it. Its boards and art are original stand-ins for the printed ones."
)
_CONTENTS = QUrl("index.md")
_PICTURE_WIDTH = 760
_ABOVE_HEADING = 16


class _Pages(QTextBrowser):
    def doSetSource(
        self, name: QUrl | str, kind: QTextDocument.ResourceType = QTextDocument.ResourceType.UnknownResource
    ) -> None:
        """Qt's Markdown leaves no room above a heading, and no anchor on it."""
        super().doSetSource(name, kind)
        block = self.document().begin().next()
        while block.isValid():
            if (style := block.blockFormat()).headingLevel():
                style.setTopMargin(_ABOVE_HEADING)
                cursor = QTextCursor(block)
                cursor.setBlockFormat(style)
                anchor = QTextCharFormat()
                anchor.setAnchor(True)
                anchor.setAnchorNames([re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")])
                cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(anchor)
            block = block.next()
        if fragment := QUrl(name).fragment():
            self.scrollToAnchor(fragment)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        page = resources.files("hexwright.docs").joinpath(QUrl(name).path())
        if not page.is_file():
            return None
        if kind == QTextDocument.ResourceType.ImageResource.value:
            picture = QImage.fromData(page.read_bytes())
            # The browser would shrink it by dropping pixels, and its words could not be read.
            if picture.width() > (pixels := round(_PICTURE_WIDTH * self.devicePixelRatioF())):
                picture = picture.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(max(1, picture.width() / _PICTURE_WIDTH))
            return picture
        return page.read_text(encoding="utf-8")


def show_manual(parent: QWidget, page: str = "") -> None:
    """With no page, or the page that it shows already, where it was left."""
    dialog = parent.findChild(QDialog, "manual", Qt.FindChildOption.FindDirectChildrenOnly)
    if dialog is None:
        dialog = QDialog(parent)
        dialog.setObjectName("manual")
        dialog.setWindowTitle("Hexwright manual")
        dialog.resize(860, 640)
        pages = _Pages()
        pages.setAccessibleName("The manual")
        pages.setOpenExternalLinks(True)
        pages.document().setDocumentMargin(18)
        pages.setSource(_CONTENTS)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        for text, help, run in (
            ("Contents", "Go to the list of the manual's pages", pages.home),
            ("Back", "Go to the page that you came from (Alt+Left)", pages.backward),
        ):
            button = buttons.addButton(text, QDialogButtonBox.ButtonRole.ResetRole)
            button.setToolTip(help)
            button.clicked.connect(run)
        buttons.rejected.connect(dialog.close)
        layout = QVBoxLayout(dialog)
        layout.addWidget(pages)
        layout.addWidget(buttons)
    if page and (browser := dialog.findChild(_Pages)) and browser.source() != QUrl(page):
        browser.setSource(QUrl(page))
    dialog.show()
    dialog.raise_()


def show_about(parent: QWidget) -> None:
    text = (
        f"Hexwright {metadata.version('hexwright')}\nA map and scenario editor for hex wargames.\n\n{NOTICE}"
    )
    box = message_box(parent, QMessageBox.Icon.NoIcon, "About Hexwright", text)
    box.setIconPixmap(QPixmap.fromImage(logo(96)))
    box.exec()
    box.deleteLater()
