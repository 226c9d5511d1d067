"""One document's map, with the tools working on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent

from ..art.mapart import MapStyle
from ..edits.clips import clear
from ..edits.deployments import find_suggested
from ..edits.items import remove_item
from ..edits.tools.base import Gesture, Ghost, Memory, Pointer
from ..edits.tools.eraser import erase_rectangle
from ..edits.tools.pieces import Drop
from ..hexes import Hex
from ..hexes.geometry import Point
from ..maps.assemble import assemble, bare
from ..maps.table import laid
from ..model.base import find
from ..model.problems import Where
from .bench import Workbench
from .counters import deployment_areas, shown_counters
from .describe import describe_hex
from .document import WHOLE, Document
from .labels import label
from .mapkeys import MapKeys
from .mapview.areas import Area, Areas
from .mapview.ghost import GhostItem, Look, Outline
from .mapview.view import MapView
from .markings import markings
from .modes import PAINTERS
from .tabling import chosen_outline, describe_point
from .toolbox import Toolbox

_BEACON, _FAULT = "#ff2d78", "#ff5a1f"
_BEACON_MS = 2500
# The parts of a scenario that its counters are drawn from.
_COUNTERS = ("groups", "sides", "deployments", "unit_types", "tabletop")


class Canvas(MapView):
    described = Signal(str)
    # A passing message, such as why an edit did nothing.
    told = Signal(str)
    # A gesture has been given up half-way.
    cancelled = Signal()

    def __init__(self, document: Document, toolbox: Toolbox) -> None:
        super().__init__(document.hexmap)
        self.document = document
        self.bench = Workbench(document, toolbox, self, self.told.emit)
        self.areas = Areas(self.scene())
        self.chosen = Outline(self.scene())
        self.ghost = GhostItem()
        self.scene().addItem(self.ghost)
        self.note = label(role="note")
        self.note.setParent(self)
        self.note.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.note.hide()
        self.pointer: Pointer | None = None
        self._toolbox = toolbox
        self._mode = toolbox.mode
        self._gesture: Gesture | None = None
        # What the gesture in progress has asked to show.
        self._gesture_ghost: Ghost | None = None
        self._ghost_of: object = None
        # The token of the suggested counter that was last clicked.
        self._picked: str | None = None
        self._style = MapStyle()
        self._faults: frozenset[Hex] = frozenset()
        self._beacon: frozenset[Hex] = frozenset()
        self._beacon_timer = QTimer(self, singleShot=True, interval=_BEACON_MS)
        self._beacon_timer.timeout.connect(self._put_out_beacon)
        self._drawn = document.scenario
        self.pressed.connect(self._press)
        self.right_clicked.connect(self._right_press)
        for drag, release in ((self.dragged, self.released), (self.right_dragged, self.right_released)):
            drag.connect(self._send)
            release.connect(self._release)
        self.hovered.connect(self._hover)
        toolbox.changed.connect(self._follow_toolbox)
        document.shown.connect(self._follow)
        document.changed.connect(self._interrupt)
        document.selected.connect(self._show_pieces)
        document.marked.connect(self._show_layers)
        self.show_table(laid(document.scenario))
        self._show_pieces()
        self.keyboard = MapKeys(self, toolbox)

    @property
    def is_busy(self) -> bool:
        """A gesture is under way."""
        return self._gesture is not None

    def set_map_style(self, style: MapStyle) -> None:
        self._style = style
        hidden = self.document.layers.hidden - {"units", "zones"}
        super().set_map_style(replace(style, hidden=hidden | ({"damage"} if "overlays" in hidden else set())))

    def show_faults(self, hexes: Iterable[Hex]) -> None:
        self._faults = frozenset(hexes)
        self._show_areas()

    def go_to(self, where: Where) -> None:
        self.document.select(where)
        self.point_out(self.hexmap.frame.hexes(where.hexes))

    def point_out(self, hexes: Iterable[Hex]) -> None:
        """Brings the hexes into view, and lights them up for a moment."""
        self._beacon = frozenset(hexes)
        if self._beacon:
            self.reveal(self._beacon)
            self._beacon_timer.start()
            self.keyboard.go_to(min(self._beacon))
        self._show_areas()

    def cancel_gesture(self) -> None:
        self._drop_gesture()
        self.cancelled.emit()

    def _drop_gesture(self) -> None:
        self._gesture = None
        self.document.draft(None)
        self._show_ghost()

    def carry(self, drop: Drop, place: QPoint | None) -> None:
        """Shows what a counter from a form would do if let go at this place on the screen."""
        self.pointer, self._ghost_of = self._pointer_at(place), None
        look = self._look(drop.ghost(self.bench, self.pointer) if self.pointer else Ghost())
        hexes = tuple(
            dict.fromkeys(
                [*look.ghost.hexes, *(token.at for token in look.tokens if isinstance(token.at, Hex))]
            )
        )
        self.ghost.show_look(replace(look, ghost=replace(look.ghost, hexes=hexes)))
        self._show_note(look.ghost.note)

    def let_go(self, drop: Drop, place: QPoint) -> None:
        self.carry(drop, None)
        pointer = self._pointer_at(place)
        if pointer and drop.place(self.bench, pointer):
            self.setFocus()
            # The next thing to do with it is to move it, not to paint under it.
            self._toolbox.use("select")
            drop.land(self.bench, pointer)

    def _pointer_at(self, place: QPoint | None) -> Pointer | None:
        if place is None or not self.viewport().rect().contains(
            inside := self.viewport().mapFromGlobal(place)
        ):
            return None
        point = self.mapToScene(inside)
        return Pointer(Point(point.x(), point.y()))

    def delete(self) -> None:
        """The selected hexes, or else the chosen counter or overlay."""
        document = self.document
        if document.hexes:
            self.bench.commit("Delete", clear(document.committed, document.hexes))
        elif suggested := find_suggested(document.committed, self._picked):
            self.bench.commit("Remove a suggested counter", suggested.removed(document.committed))
        elif document.selection.part in ("unit", "overlay", "obstacle", "line"):
            self.bench.commit(
                f"Remove {document.selection.part}", remove_item(document.committed, document.selection)
            )

    def _put_out_beacon(self) -> None:
        self._beacon = frozenset()
        self._show_areas()

    def _interrupt(self) -> None:
        # An undo in mid-drag has replaced the scenario that the gesture started from.
        self._gesture = None
        self._pick(None)
        if self.pointer:
            self._hover(replace(self.pointer, token=self.tokens.at(self.pointer.point)))

    def _begin(self, gesture: Callable[[Workbench, Pointer], Gesture], pointer: Pointer) -> None:
        self._drop_gesture()
        self._gesture = gesture(self.bench, pointer)
        self._send(None)

    def _press(self, pointer: Pointer) -> None:
        self._pick(
            pointer.token if self._toolbox.mode == "select" and "units" not in self.bench.guarded else None
        )
        if pointer.alt:
            self._begin(self._alt_gesture, pointer)
        elif tool := self._toolbox.tool():
            self._begin(tool.gesture, pointer)
        else:
            self.told.emit(self._toolbox.hint())

    def _alt_gesture(self, bench: Workbench, pointer: Pointer) -> Gesture:
        """Alt+click picks up. Alt+drag is the tool's own, as the terrain brush mirrors with it."""
        while moved := (yield None):
            if moved.hex != pointer.hex and (tool := self._toolbox.tool()):
                self._begin(tool.gesture, pointer)
                self._send(moved)
                return
        self._toolbox.take(bench, pointer)

    def _right_press(self, pointer: Pointer) -> None:
        self._begin(
            erase_rectangle if self._toolbox.mode == "eraser" and not self.table else self._toolbox.pick_up,
            pointer,
        )

    def _send(self, pointer: Pointer | None) -> None:
        gesture = self._gesture
        if gesture is not None:
            try:
                self._gesture_ghost = gesture.send(pointer)
            except StopIteration:
                self._gesture = None if self._gesture is gesture else self._gesture

    def _release(self, pointer: Pointer) -> None:
        held = self._picked
        self._send(pointer)
        self._send(None)
        self._pick(held)
        self._ghost_of = None
        self._warn_of_overlay(pointer)

    def _pick(self, token: str | None) -> None:
        picked = token if find_suggested(self.document.committed, token) else None
        if picked != self._picked:
            self._picked = picked
            self._show_pieces()

    def _warn_of_overlay(self, pointer: Pointer) -> None:
        beneath = bare(self.document.scenario.map).terrain.get(pointer.hex)
        if self._toolbox.mode in PAINTERS and beneath != self.hexmap.terrain.get(pointer.hex):
            self.told.emit("An overlay covers that hex. Move it, or select it and merge it into the map.")

    def _hover(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        self._show_ghost()
        if pointer is None:
            self.described.emit("")
            return
        if self.table:
            item = self.tokens.item(pointer.token or "")
            self.described.emit(
                describe_point(self.document, pointer.point, item.token.summary if item else "")
            )
            return
        at = pointer.hex
        extras = [token.summary for token in self.tokens.stack(at)]
        extras += [
            zone.name for zone in self.document.scenario.zones if at in self.document.zones.named(zone.id)
        ]
        rules = (rule for rule in self.document.scenario.terrain_rules if rule.crossing is None)
        extras += [rule.name for rule in rules if at in self.document.zones.hexes(rule.zone)]
        self.described.emit(describe_hex(self.hexmap, self.document.rules, at, extras))

    def _follow_toolbox(self) -> None:
        if self._toolbox.mode != self._mode:
            self._mode = self._toolbox.mode
            self.bench.memory = Memory(floating=self.bench.memory.floating)
        self._show_ghost()

    def _show_ghost(self) -> None:
        tool, pointer, bench = self._toolbox.tool(), self.pointer, self.bench
        busy = self._gesture is not None
        if busy and self._gesture_ghost is not None:
            ghost, self._ghost_of = self._gesture_ghost, None
        elif tool is None or pointer is None or not self._toolbox.is_for(self.document):
            ghost, self._ghost_of = Ghost(), None
        else:
            # Some previews are costly, and most moves of the pointer change nothing.
            fine = self._toolbox.mode in ("select", "hexsides", "overlays", "eraser")
            place = (
                pointer.point if self.table else pointer.hex,
                pointer.hexside if fine else None,
                pointer.token,
                pointer.shift,
                pointer.ctrl,
                pointer.alt,
            )
            source = (
                tool,
                place,
                busy,
                bench.scenario,
                bench.mirror,
                bench.memory.route_start,
                bench.guarded,
            )
            if source == self._ghost_of and self._toolbox.mode != "eraser":
                return
            self._ghost_of = source
            ghost = tool.ghost(bench, pointer)
            # In a stroke the map itself shows the result, so only the outline is wanted.
            ghost = Ghost(ghost.hexes) if busy else ghost
        self.ghost.show_look(self._look(ghost))
        self._show_note(ghost.note)

    def _look(self, ghost: Ghost) -> Look:
        scenario, zone = self.document.scenario, find(self.document.scenario.zones, ghost.zone)
        ground = self.hexmap.frame.ground(ghost.hexes[0]) if ghost.hexes else "green"
        if ghost.after is None:
            design = self.hexmap.designs.get(ghost.paint or "")
            return Look(ghost, ground, zone.colour if zone else None, design=design)
        after = self.bench.allowed(ghost.after)
        same = (after.groups, after.deployments) == (scenario.groups, scenario.deployments)
        tokens = (
            []
            if same
            else shown_counters(after, self.document.rules, self.hexmap, self.document.selection)[0]
        )
        new = tuple(token for token in tokens if self.tokens.item(token.id) is None)
        return Look(
            replace(ghost, after=None),
            ground,
            None,
            new,
            None if after.map is scenario.map else assemble(after.map),
        )

    def _show_note(self, note: str) -> None:
        self.note.setVisible(bool(note and self.pointer))
        if note and self.pointer:
            self.note.setText(note)
            self.note.adjustSize()
            place = self.mapFromScene(QPointF(*self.pointer.point)) + QPoint(18, 18)
            room = self.viewport().size() - self.note.size()
            self.note.move(min(place.x(), room.width()), min(place.y(), room.height()))

    def _follow(self) -> None:
        scenario, before = self.document.scenario, self._drawn
        self._drawn = scenario
        reframed = self.document.hexmap.frame is not self.hexmap.frame
        self.show_map(self.bench.hexmap)
        self.show_table(laid(scenario), refit=scenario is self.document.committed)
        if reframed:
            self.bench.memory, self._faults = Memory(), frozenset()
        if reframed or any(getattr(scenario, name) is not getattr(before, name) for name in _COUNTERS):
            self._show_pieces()
        else:
            self._show_areas()

    def _show_layers(self) -> None:
        self.set_map_style(self._style)
        self.show_map(self.bench.hexmap)
        self._show_pieces()
        self._ghost_of = None
        self._show_ghost()

    def _show_pieces(self) -> None:
        document = self.document
        tokens, badges = shown_counters(document.scenario, document.rules, self.hexmap, document.selection)
        if all(token.id != self._picked for token in tokens):
            self._picked = None
        tokens = [replace(token, selected=True) if token.id == self._picked else token for token in tokens]
        self.tokens.show(() if "units" in document.layers.hidden else tokens, badges)
        self._show_areas()

    def _show_areas(self) -> None:
        alerts = (Area(self._faults, _FAULT, look="hatched"), Area(self._beacon, _BEACON, look="hatched"))
        self.areas.show([*markings(self.document), *deployment_areas(self.document), *alerts])
        self.chosen.show(chosen_outline(self.document))

    def _escape(self) -> None:
        """Lets go of one thing at a time."""
        memory = self.bench.memory
        if self._gesture is not None:
            self.cancel_gesture()
        elif memory.route_start or memory.measured:
            self._drop_points()
        elif self.document.hexes:
            self.document.select_hexes(())
        elif self._toolbox.mode != "select":
            self._toolbox.use("select")
        else:
            self.document.select(WHOLE)

    def _drop_points(self) -> None:
        self.bench.memory.route_start = self.bench.memory.measured = self._ghost_of = None
        self._show_ghost()

    def hideEvent(self, event: QHideEvent) -> None:
        self.pointer = None
        self.cancel_gesture()
        super().hideEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape:
            self._escape()
        elif (
            key in (Qt.Key.Key_Backspace, Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and self.bench.memory.route_start
        ):
            self._drop_points()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete()
        else:
            super().keyPressEvent(event)
