"""The tool in hand, and what the palette has loaded it with."""

from __future__ import annotations

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from ..edits.tools.base import Pointer, Tool
from ..edits.tools.brushes import TerrainBrush, ZoneBrush
from ..edits.tools.eraser import Eraser, layer_under
from ..edits.tools.pens import HexsidePen, LinkPen
from ..edits.tools.pieces import Select, UnitStamp
from ..edits.units import find_unit
from ..engine.ruleset import UnitType
from ..hexes.geometry import hexside_at
from ..model.base import find
from ..model.forces import Group, Unit
from .workspace import Workspace

_BUILDING_CLASSES = ("building", "command_post")


@dataclass(frozen=True, slots=True)
class Mode:
    id: str
    name: str
    key: str
    icon: str
    hint: str


MODES = (
    Mode(
        "select",
        "Select",
        "S",
        "cursor-default-outline",
        "Click a counter to edit it, or drag it to move it.",
    ),
    Mode("terrain", "Terrain", "T", "brush", "Drag to paint terrain. Ctrl erases; right-click picks up."),
    Mode("hexsides", "Ridges", "G", "vector-polyline", "Drag a ridge or stream along hexsides. Ctrl erases."),
    Mode("links", "Roads", "O", "road-variant", "Drag a road or railroad from hex to hex. Ctrl erases."),
    Mode("buildings", "Buildings", "I", "domain", "Click to place a building for the chosen force."),
    Mode("units", "Units", "U", "tank", "Click to place a unit for the chosen force."),
    Mode(
        "zones", "Zones", "N", "select-marker", "Drag to add hexes to the chosen zone. Ctrl takes them out."
    ),
    Mode(
        "eraser",
        "Eraser",
        "E",
        "eraser",
        "Erases the kind of thing that you press on. Shift erases everything.",
    ),
)


def mode_for(kind: UnitType) -> str:
    return "buildings" if kind.classes[0] in _BUILDING_CLASSES else "units"


class Toolbox(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.mode = "select"
        # What each mode last held: an id of the rule set or of the scenario.
        self._held: dict[str, str] = {}
        self.count = 1
        self.radius = 0
        self.charged = True
        self._group = ""
        self._workspace = workspace
        workspace.selected.connect(self._follow_selection)

    def use(self, mode: str, item: str | None = None, count: int = 1) -> None:
        self.mode = mode
        if item is not None:
            self._held[mode] = item
            self.count = count if mode == "units" else self.count
        self.changed.emit()

    def set_radius(self, radius: int) -> None:
        self.radius = radius
        self.changed.emit()

    def set_charged(self, charged: bool) -> None:
        self.charged = charged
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
        rules = document.rules
        offered = {
            # The first terrain is the bare ground, which nobody starts by painting.
            "terrain": [term.id for term in (*rules.terrains[1:], *rules.terrains[:1])],
            "hexsides": [term.id for term in rules.features],
            "links": [term.id for term in rules.links],
            "zones": [zone.id for zone in document.committed.zones],
        }.get(mode, [kind.id for kind in rules.catalogue.values() if mode_for(kind) == mode])
        return self._held[mode] if self._held.get(mode) in offered else next(iter(offered), None)

    def tool(self) -> Tool | None:
        """None when the mode has nothing to work with; `hint` then says why."""
        item = self.held(self.mode)
        match self.mode:
            case "select":
                return Select()
            case "eraser":
                return Eraser(self.radius)
            case "terrain" if item:
                return TerrainBrush(item, self.radius)
            case "hexsides" if item:
                return HexsidePen(item)
            case "links" if item:
                return LinkPen(item)
            case "zones" if item:
                return ZoneBrush(item, self.radius)
            case "units" | "buildings" if item and (group := self.group) and self._workspace.document:
                document = self._workspace.document
                kind = document.rules.catalogue_for(document.scenario)[item]
                payer = next((budget.id for budget in group.budgets if kind.price(budget) is not None), None)
                count, budget = min(self.count, kind.most), payer if self.charged else None
                return UnitStamp(group.id, Unit(id=item, type=item, count=count, budget=budget), kind.name)
        return None

    def hint(self) -> str:
        if self.tool() is None:
            missing = "zone to paint" if self.mode == "zones" else "force to own it"
            return f"There is no {missing} yet. Add one in the Scenario list."
        return next(mode.hint for mode in MODES if mode.id == self.mode)

    def pick_up(self, pointer: Pointer) -> None:
        """Takes up the tool that would draw what is under the pointer."""
        document = self._workspace.document
        if document is None or pointer.hex not in document.hexmap:
            return
        hexmap, layer = document.hexmap, layer_under(document, pointer)
        found = find_unit(document.scenario, pointer.token)
        if layer == "units" and found and (kind := document.rules.catalogue.get(found[1].type)):
            self._group = found[0].id
            self.use(mode_for(kind), kind.id, found[1].count)
        elif layer == "hexsides":
            self.use("hexsides", hexmap.feature(hexside_at(pointer.point)))
        elif layer == "links" and self.mode != "terrain":
            self.use("links", next(kind for side in pointer.hex.sides() for kind in hexmap.links(side)))
        else:
            self.use("terrain", hexmap.terrain[pointer.hex])

    def _follow_selection(self) -> None:
        document = self._workspace.document
        if document is not None:
            where, groups = document.selection, document.committed.groups
            if where.part == "group" and where.id:
                self._group = where.id
            elif where.part == "side" and (self.group is None or self.group.side != where.id):
                self._group = next((group.id for group in groups if group.side == where.id), self._group)
            elif where.part == "zone" and where.id:
                self._held["zones"] = where.id
        self.changed.emit()
