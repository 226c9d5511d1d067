"""Everything that can be put on the map. Choosing a thing takes up the tool that draws it."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from ...art.counters import counter_image
from ...art.swatches import swatch
from ...model.base import find
from ...model.forces import Unit
from ...model.problems import Where
from .. import faces
from ..document import Document
from ..forms.controls import DropDown
from ..labels import label, tooltip
from ..modes import MODES, PAINTERS, mode_for
from ..theme import colour_chip
from ..toolbox import Toolbox
from ..workspace import Workspace
from .outline import add_item
from .overlayshelf import OverlayShelf
from .tiles import Tile, Tiles

_SWATCH, _COUNTER = 44, 54
# Enough for the densest screens.
_OVERSAMPLE = 3
# Small enough for a word such as Pavement, four tiles abreast.
_CAPTIONS = 0.85
_PAGES = {"terrain": 0, "hexsides": 0, "links": 0, "overlays": 1, "units": 2, "zones": 3}


def _page(*widgets: QWidget) -> QWidget:
    page = QWidget()
    layout = QVBoxLayout(page)
    layout.setContentsMargins(3, 3, 3, 3)
    layout.setSpacing(3)
    for widget in widgets:
        layout.addWidget(widget)
    return page


class Palette(QWidget):
    def __init__(self, workspace: Workspace, toolbox: Toolbox) -> None:
        super().__init__()
        self._workspace = workspace
        self._toolbox = toolbox
        self._filled: dict[str, object] = {}
        self.terrain = Tiles("Terrain, hexsides and links", QSize(_SWATCH, _SWATCH), gap=20, lines=2)
        small = self.terrain.font()
        small.setPointSizeF(small.pointSizeF() * _CAPTIONS)
        self.terrain.setFont(small)
        self.pieces = Tiles("Units and buildings", QSize(_COUNTER, _COUNTER), captioned=False, gap=6)
        for tiles in (self.terrain, self.pieces):
            tiles.chosen.connect(lambda key: toolbox.use(*key))
        self.force = DropDown()
        self.force.setAccessibleName("Force")
        self.force.setToolTip("The force that new units and buildings join")
        self.force.activated.connect(lambda: toolbox.choose_group(self.force.value))
        self.charged = QCheckBox("Charge to its budget")
        self.charged.setToolTip("Otherwise the unit is free, on top of what the player may buy")
        self.charged.clicked.connect(lambda: toolbox.adjust(charged=self.charged.isChecked()))
        self.zones = QListWidget()
        self.zones.setAccessibleName("Zones")
        self.zones.setToolTip("Choose a zone, then drag over the map to paint it")
        self.zones.setFrameShape(QFrame.Shape.NoFrame)
        self.zones.itemClicked.connect(self._choose_zone)
        self.zones.itemActivated.connect(self._choose_zone)
        new_zone = QPushButton("Add a zone")
        new_zone.setToolTip("Add a zone, and paint it on the map")
        new_zone.clicked.connect(self._add_zone)

        self.tabs = QTabWidget()
        self.tabs.setDocumentMode(True)
        self.tabs.setAccessibleName("What to put on the map")
        self.overlays = OverlayShelf(workspace, toolbox)
        for name, help, *widgets in (
            ("Map", "Terrain to paint, and what runs along or across hexsides", self.terrain),
            ("Overlays", "Pieces that lie on the map and can be moved later", self.overlays),
            (
                "Counters",
                "Units and buildings that start in a fixed place",
                self.force,
                self.pieces,
                self.charged,
            ),
            ("Zones", "Named areas for set-up, entry, exit and objectives", self.zones, new_zone),
        ):
            self.tabs.setTabToolTip(self.tabs.addTab(_page(*widgets), name), help)
        self.hint = label(role="muted", wrap=True)
        self.hint.setContentsMargins(6, 0, 6, 3)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.hint.setFixedHeight(self.fontMetrics().lineSpacing() * 2 + 5)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.tabs)
        layout.addWidget(self.hint)
        workspace.changed.connect(self._follow)
        toolbox.changed.connect(self._follow)

    def _is_stale(self, part: str, *source: object) -> bool:
        stale = self._filled.get(part) != source
        self._filled[part] = source
        return stale

    def _follow(self) -> None:
        document, toolbox = self._workspace.document, self._toolbox
        if document is None:
            return
        if not document.rules.on_table:
            self._fill_terrain(document)
        self._fill_pieces(document)
        self._fill_zones(document)
        mode, held = toolbox.mode, toolbox.held(toolbox.mode)
        kind = document.rules.catalogue.get(held or "")
        key = ("terrain" if mode in PAINTERS else mode, held, min(toolbox.count, kind.most) if kind else 1)
        if self._is_stale("marked", key):
            page = _PAGES.get(MODES[mode].layer or "") if held or mode in ("overlays", "zones") else None
            self.tabs.setCurrentIndex(self.tabs.currentIndex() if page is None else page)
            self.terrain.mark(key)
            self.pieces.mark(key)
        for layer in ("terrain", "overlays", "units", "zones"):
            if self.tabs.isTabVisible(_PAGES[layer]) != (suits := toolbox.suits(layer, document)):
                self.tabs.setTabVisible(_PAGES[layer], suits)
        self.hint.setText(toolbox.hint())

    def _fill_terrain(self, document: Document) -> None:
        rules, frame = document.rules, document.hexmap.frame
        ground, designs = frame.ground(next(iter(frame))), document.committed.map.terrains
        if self._is_stale("terrain", rules.id, ground, designs):
            self._filled.pop("marked", None)
            self.terrain.fill(
                [
                    Tile(
                        (mode, term.id, 1),
                        swatch(
                            term.id,
                            ground,
                            _SWATCH * _OVERSAMPLE,
                            find(designs, term.id) if mode == "terrain" else None,
                        ),
                        term.name,
                        term.help,
                    )
                    for mode, terms in (
                        ("terrain", rules.terrains),
                        ("hexsides", rules.features),
                        ("links", rules.links),
                    )
                    for term in terms
                ]
            )

    def _fill_pieces(self, document: Document) -> None:
        scenario, rules, group = document.committed, document.rules, self._toolbox.group
        forces = [(each.id, faces.group_name(scenario, each)) for each in scenario.groups]
        if self._is_stale("forces", forces, group and group.id):
            self.force.fill(forces, group and group.id)
        self.charged.setVisible(bool(group and group.budgets))
        self.charged.setChecked(self._toolbox.charged)
        colour = faces.colour_of(scenario, group)
        if self._is_stale("pieces", rules.id, colour, scenario.unit_types):
            self._filled.pop("marked", None)
            tiles = []
            for kind in rules.catalogue.values():
                for count in range(kind.most, 0, -1):
                    unit = Unit(id=kind.id, type=kind.id, count=count)
                    picture = counter_image(rules.counter(unit, colour), _COUNTER * _OVERSAMPLE)
                    tiles.append(
                        Tile(
                            (mode_for(kind), kind.id, count), picture, faces.unit_name(rules, unit), kind.help
                        )
                    )
            self.pieces.fill(tiles)

    def _fill_zones(self, document: Document) -> None:
        zones = document.committed.zones
        if self._is_stale("zones", [(zone.id, zone.name, zone.colour) for zone in zones]):
            self.zones.clear()
            for zone in zones:
                item = QListWidgetItem(colour_chip(zone.colour), zone.name, self.zones)
                item.setToolTip(tooltip(zone.name))
        if held := self._toolbox.held("zones"):
            self.zones.setCurrentRow([zone.id for zone in zones].index(held))

    def _choose_zone(self, item: QListWidgetItem) -> None:
        if document := self._workspace.document:
            document.select(Where(part="zone", id=document.committed.zones[self.zones.row(item)].id))
            self._toolbox.use("zones")

    def _add_zone(self) -> None:
        if document := self._workspace.document:
            add_item(document, self._toolbox, "zone")
