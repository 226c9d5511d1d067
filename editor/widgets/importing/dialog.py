"""Asks what each unknown tile is, beside a live picture of the map."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QKeySequence, QPixmap, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ...art.swatches import swatch
from ...engine.ruleset import Term
from ...formats.tiled.importing import OFF_THE_MAP, Import, hex_games
from ...model.errors import InputError
from ...model.problems import counted
from ..boards.asking import Buttons, plain_button
from ..labels import ElidedLabel, caption, label, tooltip
from ..theme import icon
from .preview import Preview

# The side of a tile's picture.
PICTURE = 44
_SWATCH = 26
_ACROSS = 4
_TILE, _USES, _ANSWER = range(3)
_GID = Qt.ItemDataRole.UserRole
_NO_ANSWER = ""
_LONGEST_NOTE = 200


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, reading: Import, pictures: Mapping[int, QImage]) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import {reading.tiled.path.name}")
        self._reading, self._pictures = reading, pictures
        self._answers: dict[int, str] = {}
        self._choices: dict[str, QPushButton] = {}
        self._accepting = False
        self.preview = Preview()
        self.game = self._game_box()
        self.tiles = self._tile_list()
        self._heading, self._advice = label(role="heading"), label(role="muted", wrap=True)
        self._palette = QGridLayout()
        self._palette.setSpacing(4)
        self._status, self._fault = ElidedLabel(), label(role="error", wrap=True)
        self.buttons = Buttons(self, "Import")
        self.buttons.go.setToolTip("Start a scenario on this map")
        self._lay_out()
        self.game.currentIndexChanged.connect(self._change_game)
        self.tiles.itemSelectionChanged.connect(self._follow_selection)
        self.preview.settled.connect(self._settle)
        self.finished.connect(self.preview.shut_down)
        self._fill()
        self.tiles.setFocus()

    def accept(self) -> None:
        """A large map may still be in the making; the dialog closes when it is made."""
        self._accepting = True
        if self.preview.scenario:
            super().accept()
        else:
            self._status.setText("Making the map…")

    def _game_box(self) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName("Game")
        box.setToolTip("The game whose terrain the tiles become")
        for rules in hex_games().values():
            box.addItem(rules.name, rules.id)
        box.setCurrentIndex(box.findData(self._reading.rules.id))
        return box

    def _tile_list(self) -> QTreeWidget:
        tiles = QTreeWidget()
        tiles.setAccessibleName("Tiles")
        tiles.setHeaderLabels(["Tile", "Hexes", "Becomes"])
        tiles.setRootIsDecorated(False)
        tiles.setUniformRowHeights(True)
        tiles.setIconSize(QSize(PICTURE, PICTURE))
        tiles.header().setStretchLastSection(False)
        tiles.header().setSectionResizeMode(_TILE, QHeaderView.ResizeMode.Stretch)
        tiles.setColumnWidth(_USES, 64)
        tiles.setColumnWidth(_ANSWER, 200)
        return tiles

    def _lay_out(self) -> None:
        left = QVBoxLayout()
        left.addWidget(self.preview)
        for note in self._reading.tiled.notes:
            shown = label(
                note if len(note) <= _LONGEST_NOTE else f"{note[:_LONGEST_NOTE]}…", "muted", wrap=True
            )
            shown.setToolTip(tooltip(note))
            shown.setFixedWidth(self.preview.width())
            left.addWidget(shown)
        left.addStretch()
        choosing, name = QHBoxLayout(), label("&Game")
        name.setBuddy(self.game)
        choosing.addWidget(name)
        choosing.addWidget(self.game, 1)
        ending = QHBoxLayout()
        ending.addWidget(self._status, 1)
        ending.addWidget(self.buttons)
        panel = QWidget()
        panel.setMinimumWidth(520)
        right = QVBoxLayout(panel)
        right.setContentsMargins(0, 0, 0, 0)
        right.addLayout(choosing)
        right.addSpacing(6)
        right.addWidget(self._heading)
        right.addWidget(self._advice)
        right.addWidget(self.tiles, 1)
        right.addLayout(self._palette)
        right.addStretch()
        right.addWidget(self._fault)
        right.addLayout(ending)
        layout = QHBoxLayout(self)
        layout.setSpacing(18)
        layout.addLayout(left)
        layout.addWidget(panel, 1)

    def _fill(self) -> None:
        reading, unknown = self._reading, self._reading.unknown
        self.tiles.clear()
        self._offer()
        known = (
            f"{counted(len(reading.known), 'tile is', 'tiles are')} known by name. " if reading.known else ""
        )
        how = "Select a tile, then click its terrain or press that terrain's number."
        self._heading.setText("What are these tiles?" if unknown else "Every tile is known")
        self._advice.setText(known + how if unknown else f"The map has {reading.contents()}.")
        self.tiles.setColumnHidden(_ANSWER, not unknown)
        modes = QTreeWidget.SelectionMode
        self.tiles.setSelectionMode(modes.ExtendedSelection if unknown else modes.NoSelection)
        self.tiles.setToolTip("Select several tiles with Shift or Ctrl" if unknown else "What the map has")
        for tile in unknown:
            picture, lines = self._pictures.get(tile.gid), [*tile.names[:1], tile.place]
            item = QTreeWidgetItem(self.tiles, ["\n".join(lines), f"{reading.tiled.uses[tile.gid]:,}"])
            item.setData(_TILE, _GID, tile.gid)
            item.setSizeHint(_TILE, QSize(0, PICTURE + 6))
            item.setIcon(_TILE, _untinted(picture) if picture else icon("image-off-outline"))
            lacking = "" if picture else "Its picture cannot be read."
            item.setToolTip(_TILE, tooltip(*lines, f"Tile {tile.gid} of the map", lacking))
            self._show_answer(item)
        if first := self.tiles.topLevelItem(0):
            self.tiles.setCurrentItem(first)
        if not unknown:
            self._list_known()
        self._follow_answers()

    def _list_known(self) -> None:
        reading, uses = self._reading, Counter[str]()
        for gid, meaning in reading.known.items():
            if meaning.kind != "damage":
                uses[meaning.id] += reading.tiled.uses[gid]
        for term in (*reading.terrains, *reading.rules.features, *reading.rules.links):
            if uses[term.id]:
                item = QTreeWidgetItem(self.tiles, [term.name, f"{uses[term.id]:,}"])
                item.setSizeHint(_TILE, QSize(0, PICTURE + 6))
                item.setIcon(_TILE, self._swatch(term))

    def _swatch(self, term: Term) -> QIcon:
        reading = self._reading
        return _untinted(swatch(term.id, reading.ground, 2 * PICTURE, reading.designs.get(term.id)))

    def _offer(self) -> None:
        reading = self._reading
        for button in self._choices.values():
            self._palette.removeWidget(button)
            button.hide()
            button.deleteLater()
        self._choices = {}
        others = (
            Term(OFF_THE_MAP, "Off the map", "Its hexes are left out, as for a border."),
            Term(_NO_ANSWER, "Ignore", f"The terrain of a lower layer shows, or else {reading.plain.name}."),
        )
        before: QWidget = self.tiles
        for index, term in enumerate((*reading.terrains, *others) if reading.unknown else ()):
            key = str(index + 1) if index < min(9, len(reading.terrains)) else ""
            button = plain_button(caption(f"{key}  {term.name}".strip()), tooltip(term.name, term.help))
            button.setAccessibleName(term.name)
            button.setIconSize(QSize(_SWATCH, _SWATCH))
            button.setStyleSheet("text-align: left; padding: 3px 6px")
            if key:
                # A button's own shortcut clicks it only after a pause, which loses a quick typist's keys.
                QShortcut(QKeySequence(key), button).activated.connect(button.click)
            if term in others:
                button.setIcon(icon("hexagon-outline" if term.id == _NO_ANSWER else "close"))
            else:
                button.setIcon(self._swatch(term))
            button.clicked.connect(partial(self._answer, term.id))
            self._palette.addWidget(button, *divmod(index, _ACROSS))
            self.setTabOrder(before, button)
            before = self._choices[term.id] = button

    def _answer(self, terrain: str) -> None:
        chosen = self.tiles.selectedItems()
        for item in chosen:
            self._answers.pop(gid := item.data(_TILE, _GID), None)
            if terrain != _NO_ANSWER:
                self._answers[gid] = terrain
            self._show_answer(item)
        if following := self.tiles.topLevelItem(max(map(self.tiles.indexOfTopLevelItem, chosen)) + 1):
            self.tiles.clearSelection()
            self.tiles.setCurrentItem(following)
        self.tiles.setFocus()
        self._follow_answers()

    def _show_answer(self, item: QTreeWidgetItem) -> None:
        gid, reading = item.data(_TILE, _GID), self._reading
        if gid in self._answers:
            button = self._choices[self._answers[gid]]
            item.setText(_ANSWER, button.accessibleName())
            item.setIcon(_ANSWER, button.icon())
        else:
            fate = "What lies beneath" if gid in reading.covering else reading.plain.name
            item.setText(_ANSWER, f"{fate}, unless chosen")
            item.setIcon(_ANSWER, QIcon())

    def _follow_selection(self) -> None:
        chosen = {item.data(_TILE, _GID) for item in self.tiles.selectedItems()}
        for button in self._choices.values():
            button.setEnabled(bool(chosen))
        self.preview.mark(self._reading.tiled.hexes_of(chosen))

    def _follow_answers(self) -> None:
        unknown = len(self._reading.unknown)
        self._status.setText(f"{len(self._answers):,} of {unknown:,} chosen" if unknown else "")
        self._accepting = False
        self.preview.want(self._reading, self._answers)
        self._settle()

    def _change_game(self) -> None:
        try:
            self._reading = reading = Import(self._reading.tiled, self.game.currentData())
        except InputError as error:
            self.game.setCurrentIndex(self.game.findData(self._reading.rules.id))
            self._fault.setText(str(error))
            self._fault.show()
            return
        offered = {OFF_THE_MAP, *(term.id for term in reading.terrains)}
        kept = ((gid, name) for gid, name in self._answers.items() if name in offered)
        self._answers = {gid: name for gid, name in kept if gid not in reading.known}
        self._fill()

    def _settle(self) -> None:
        fault = self.preview.fault
        self._fault.setText(fault)
        self._fault.setVisible(bool(fault))
        self.buttons.go.setEnabled(not fault)
        if self._accepting and self.preview.scenario:
            self.accept()


def _untinted(image: QImage) -> QIcon:
    """Its colours are what is being judged, so selection must not change them."""
    pixmap = QPixmap.fromImage(image)
    made = QIcon(pixmap)
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made
