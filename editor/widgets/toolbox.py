"""The tool in hand, and what the palette has loaded it with."""

from __future__ import annotations

from PySide6.QtCore import QObject, Signal

from ..edits.clips import Clip, copy
from ..edits.tools import selecting
from ..edits.tools.base import Bench, Gesture, Pointer, Tool
from ..edits.tools.brushes import Bucket, TerrainBrush, TerrainLine, ZoneBrush
from ..edits.tools.eraser import Eraser, layer_under
from ..edits.tools.notes import Lettering, Ruler
from ..edits.tools.pens import HexsidePen, LinkPen
from ..edits.tools.pieces import ClipStamp, OverlayStamp, Select, UnitStamp, overlay_under, unit_under
from ..hexes import Hex
from ..hexes.pose import Pose
from ..maps.overlays import overlay_of
from ..model import library
from ..model.base import find
from ..model.forces import Group, Unit
from ..model.overlay import Overlay
from .document import Document
from .modes import MODES, PAINTERS, TABLE_HINTS, is_offered, mode_for
from .tabling import table_stamp, table_tool
from .workspace import Workspace

_PLAIN: dict[str, Tool] = {
    "select": Select(),
    "labels": Lettering(),
    "ruler": Ruler(),
    "rectangle": selecting.RECTANGLE,
    "lasso": selecting.LASSO,
    "wand": selecting.WAND,
    "same": selecting.SAME_TERRAIN,
}
_LACKING = {
    "zones": "There is no zone to paint yet. Add one in the palette.",
    "stamp": "Right-drag over the map, or copy a selection, to load the stamp.",
}


class Toolbox(QObject):
    changed = Signal()
    # The user's own overlays have changed.
    restocked = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.mode = "select"
        self.layer = "units"
        self.count = 1
        self.radius = 0
        self.charged = True
        self.mirror: str | None = None
        self.clip: Clip | None = None
        self.stamps: dict[int, tuple[Clip, Pose]] = {}
        self.overlay: Overlay = library.overlay(library.ids("overlays")[0])
        self.flipped = False
        # Of the overlay or clip in hand.
        self.pose = Pose()
        # What each mode last held: an id of the rule set or of the scenario.
        self._held: dict[str, str] = {"terrain": "forest"}
        self._group = ""
        self._workspace = workspace
        workspace.selected.connect(self._follow_selection)

    def use(self, mode: str, item: str | None = None, count: int = 1) -> None:
        document = self._workspace.document
        if document and not self.suits(mode, document):
            return
        if item is not None:
            self._held[mode] = item
            self.count = count if mode == "units" else self.count
        # A new terrain goes into the line or bucket that is in hand.
        if not (item and mode == "terrain" and self.mode in PAINTERS):
            self.mode = mode
        self.layer = MODES[mode].layer or self.layer
        self.changed.emit()

    @staticmethod
    def suits(mode: str, document: Document) -> bool:
        return is_offered(mode, document.rules) and not (
            document.is_board and MODES[mode].layer in ("units", "zones")
        )

    def is_for(self, document: Document) -> bool:
        return document is self._workspace.document

    def use_overlay(self, overlay: Overlay, flipped: bool) -> None:
        self.overlay, self.flipped, self.pose = overlay, flipped, Pose()
        self.use("overlays")

    def use_clip(self, clip: Clip, pose: Pose | None = None) -> None:
        self.clip, self.pose = clip, pose or Pose()
        self.use("stamp")

    def adjust(self, **settings: object) -> None:
        """Sets attributes, such as `radius`, and says so."""
        for name, value in settings.items():
            assert hasattr(self, name), name
            setattr(self, name, value)
        self.changed.emit()

    def choose_group(self, group_id: str) -> None:
        self._group = group_id
        self.changed.emit()

    @property
    def group(self) -> Group | None:
        groups = self._workspace.document.committed.groups if self._workspace.document else ()
        return find(groups, self._group) or next(iter(groups), None)

    def held(self, mode: str) -> str | None:
        """What the mode holds, or its first item if this document has no such thing."""
        document = self._workspace.document
        if document is None:
            return None
        rules, mode = document.rules, "terrain" if mode in PAINTERS else mode
        offered = {
            "terrain": [term.id for term in rules.terrains],
            "hexsides": [term.id for term in rules.features],
            "links": [term.id for term in rules.links],
            "zones": [zone.id for zone in document.committed.zones],
        }.get(mode, [kind.id for kind in rules.catalogue.values() if mode_for(kind) == mode])
        return self._held[mode] if self._held.get(mode) in offered else next(iter(offered), None)

    def tool(self) -> Tool | None:
        """None when the mode has nothing to work with; `hint` then says why."""
        document, item, group = self._workspace.document, self.held(self.mode), self.group
        if document and document.rules.on_table and self.mode != "units":
            return table_tool(self.mode, document)
        match self.mode:
            case "eraser":
                return Eraser(self.radius)
            case "terrain" if item:
                return TerrainBrush(item, self.radius)
            case "line" if item:
                return TerrainLine(item, self.radius)
            case "bucket" if item:
                return Bucket(item)
            case "stamp" if self.clip:
                return ClipStamp(self.clip, self.pose, group.id if group else None)
            case "overlays":
                return OverlayStamp(self.overlay, self.pose, self.flipped)
            case "hexsides" if item:
                return HexsidePen(item)
            case "links" if item and document:
                return LinkPen(item, document.rules.road_costs)
            case "zones" if item:
                return ZoneBrush(item, self.radius)
            case "units" | "buildings" if item and group and document:
                kind = document.rules.catalogue_for(document.scenario)[item]
                payer = next(
                    (
                        budget.id
                        for budget in group.budgets
                        if budget.package is None and kind.price(budget) is not None
                    ),
                    None,
                )
                count, budget = min(self.count, kind.most), payer if self.charged else None
                model = Unit(id=item, type=item, count=count, budget=budget)
                return (
                    table_stamp(group.id, model, kind)
                    if document.rules.on_table
                    else UnitStamp(group.id, model, kind.name)
                )
        return _PLAIN.get(self.mode)

    def hint(self) -> str:
        if self.tool() is None:
            return _LACKING.get(
                self.mode, "There is no force to own it yet. Add a side in the Scenario list."
            )
        document = self._workspace.document
        return (TABLE_HINTS if document and document.rules.on_table else {}).get(
            self.mode, MODES[self.mode].hint
        )

    def pick_up(self, bench: Bench, pointer: Pointer) -> Gesture:
        """A click takes what is under it, or with Ctrl only its layer. A drag takes a stamp."""
        if bench.scenario.tabletop:
            self.take(bench, pointer)
            return
        hexes = yield from selecting.drag_rectangle(bench, pointer)
        if len(hexes) > 1:
            self.use_clip(self.copy_of(hexes))
        elif hexes and pointer.ctrl:
            self.use(layer_under(bench, pointer))
        elif hexes:
            self.take(bench, pointer)

    def copy_of(self, hexes: set[Hex] | frozenset[Hex]) -> Clip:
        document = self._workspace.document
        assert document is not None
        return copy(document.committed, hexes, document.layers.hidden)

    def take(self, bench: Bench, pointer: Pointer) -> None:
        document, hexmap = self._workspace.document, bench.hexmap
        if document is None or not (pointer.hex in hexmap or pointer.token):
            return
        layer, found = layer_under(bench, pointer), unit_under(bench, pointer)
        if layer == "units" and found and (kind := document.rules.catalogue.get(found[1].type)):
            self._group = found[0]
            self.use(mode_for(kind), kind.id, found[1].count)
        elif pointer.hex not in hexmap:
            return
        elif layer == "hexsides":
            self.use("hexsides", hexmap.feature(pointer.hexside))
        elif layer == "overlays" and self.mode not in PAINTERS and (placed := overlay_under(bench, pointer)):
            self.use_overlay(overlay_of(bench.scenario.map, placed.overlay), placed.flipped)
        elif layer == "links" and self.mode not in PAINTERS:
            self.use("links", next(kind for side in pointer.hex.sides() for kind in hexmap.links(side)))
        else:
            self.use("terrain", hexmap.terrain[pointer.hex])

    def _follow_selection(self) -> None:
        document = self._workspace.document
        if document is not None:
            where, groups = document.selection, document.committed.groups
            if not self.suits(self.mode, document):
                self.mode = "select"
            if where.part == "group" and where.id:
                self._group = where.id
            elif where.part == "side" and (self.group is None or self.group.side != where.id):
                self._group = next((group.id for group in groups if group.side == where.id), self._group)
            elif where.part == "zone" and where.id:
                self._held["zones"] = where.id
        self.changed.emit()
