"""One document's map, with the tools working on it."""

from __future__ import annotations

from contextlib import suppress

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from ..edits.items import remove_item
from ..edits.paths import path_of, value_at
from ..edits.tools.base import Gesture, Ghost, Pointer
from ..hexes import Hex
from ..maps.zones import Zones
from ..model.base import find
from ..model.problems import Where
from ..model.zones import Everywhere
from . import faces
from .describe import describe_hex
from .document import WHOLE, Document
from .mapview.areas import Area, Areas
from .mapview.ghost import GhostItem
from .mapview.view import MapView
from .toolbox import Toolbox

_BEACON = "#ff2d78"
_EXIT = "#16a34a"
_BEACON_MS = 2500


class Canvas(MapView):
    described = Signal(str)

    def __init__(self, document: Document, toolbox: Toolbox) -> None:
        super().__init__(document.hexmap)
        self.document = document
        self.areas = Areas(self.scene())
        self.ghost = GhostItem()
        self.scene().addItem(self.ghost)
        self._toolbox = toolbox
        self._gesture: Gesture | None = None
        self._pointer_now: Pointer | None = None
        self._zones_shown = True
        self._beacon: frozenset[Hex] = frozenset()
        self._beacon_timer = QTimer(self, singleShot=True, interval=_BEACON_MS)
        self._beacon_timer.timeout.connect(self._put_out_beacon)
        self._zones = Zones(document.hexmap, document.scenario.zones)
        self._drawn = document.scenario
        self.pressed.connect(self._press)
        self.dragged.connect(self._send)
        self.released.connect(self._release)
        self.hovered.connect(self._hover)
        self.right_clicked.connect(toolbox.pick_up)
        toolbox.changed.connect(self._show_ghost)
        document.shown.connect(self._follow)
        document.changed.connect(self._interrupt)
        document.selected.connect(self._show_selection)
        self._show_selection()

    def show_zones(self, shown: bool) -> None:
        self._zones_shown = shown
        self._show_areas()

    def go_to(self, where: Where) -> None:
        """Selects the item, and lights up its hexes for a moment."""
        self.document.select(where)
        self._beacon = frozenset(self.hexmap.frame.hexes(where.hexes))
        if self._beacon:
            self.reveal(self._beacon)
            self._beacon_timer.start()
        self._show_areas()

    def cancel_gesture(self) -> None:
        self._interrupt()
        self.document.draft(None)

    def _put_out_beacon(self) -> None:
        self._beacon = frozenset()
        self._show_areas()

    def _interrupt(self) -> None:
        # An undo in mid-drag has replaced the scenario that the gesture started from.
        self._gesture = None

    def _press(self, pointer: Pointer) -> None:
        if pointer.alt:
            self._toolbox.pick_up(pointer)
        elif tool := self._toolbox.tool():
            self._gesture = tool.gesture(self.document, pointer)
            self._send(None)

    def _send(self, pointer: Pointer | None) -> None:
        if self._gesture is not None:
            with suppress(StopIteration):
                self._gesture.send(pointer)
                return
            self._gesture = None

    def _release(self, pointer: Pointer) -> None:
        self._send(pointer)
        self._send(None)

    def _hover(self, pointer: Pointer | None) -> None:
        self._pointer_now = pointer
        self._show_ghost()
        if pointer is None:
            self.described.emit("")
            return
        at = pointer.hex
        extras = [token.summary for token in self.tokens.stack(at)]
        extras += [zone.name for zone in self.document.scenario.zones if at in self._zones.named(zone.id)]
        self.described.emit(describe_hex(self.hexmap, self.document.rules, at, extras))

    def _show_ghost(self) -> None:
        tool, pointer, scenario = self._toolbox.tool(), self._pointer_now, self.document.scenario
        if tool is None or pointer is None or not self.isVisible():
            self.ghost.show_ghost(Ghost())
            return
        ghost = tool.ghost(self.document, pointer)
        if self._gesture is not None:
            # The map itself now shows the result, so only the outline is wanted.
            ghost = Ghost(ghost.hexes)
        zone = find(scenario.zones, ghost.zone)
        counter = None
        if ghost.unit:
            unit, group = ghost.unit
            counter = faces.face(
                self.document.rules, unit, faces.colour_of(scenario, find(scenario.groups, group))
            )
        ground = self.hexmap.frame.ground(ghost.hexes[0]) if ghost.hexes else "green"
        self.ghost.show_ghost(ghost, ground, zone.colour if zone else None, counter)

    def _follow(self) -> None:
        scenario, before = self.document.scenario, self._drawn
        self._drawn = scenario
        reframed = self.document.hexmap.frame is not self.hexmap.frame
        self.show_map(self.document.hexmap)
        self._zones = self._zones.after(self.hexmap, scenario.zones)
        if reframed or scenario.groups is not before.groups or scenario.sides is not before.sides:
            self._show_tokens()
        self._show_areas()

    def _show_selection(self) -> None:
        self._show_tokens()
        self._show_areas()

    def _show_tokens(self) -> None:
        where = self.document.selection
        selected = where.id if where.part == "unit" else None
        self.tokens.show(faces.tokens(self.document.scenario, self.document.rules, self.hexmap, selected))

    def _show_areas(self) -> None:
        scenario, where = self.document.scenario, self.document.selection
        areas = [Area(self._beacon, _BEACON, strong=True)]
        for zone in scenario.zones:
            chosen = where == Where(part="zone", id=zone.id)
            if chosen or self._zones_shown or self._toolbox.mode == "zones":
                areas.append(Area(self._zones.named(zone.id), zone.colour, zone.name, strong=chosen))
        if where.part in ("group", "exit") and (path := path_of(scenario, where)):
            item = value_at(scenario, path)
            if item.zone != Everywhere():
                colour = faces.colour_of(scenario, item) if where.part == "group" else _EXIT
                areas.append(Area(self._zones.hexes(item.zone), colour, strong=True))
        self.areas.show(areas)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        where = self.document.selection
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and where.part == "unit":
            self.document.commit("Remove unit", remove_item(self.document.committed, where))
        elif event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self._gesture is not None:
            self.cancel_gesture()
        elif self._toolbox.mode != "select":
            self._toolbox.use("select")
        else:
            self.document.select(WHOLE)
