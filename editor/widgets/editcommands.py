"""The commands that edit a document: history, the clipboard and the selection."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from pydantic import ValidationError
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from ..edits import items
from ..edits.clips import Clip, clear, paste
from ..edits.overlays import put_overlay, turn_overlay
from ..edits.terrain import paint
from ..edits.tools.selecting import turn_selection
from ..edits.units import turn_unit
from ..edits.zones import paint_zone
from ..hexes.pose import ANTICLOCKWISE, CLOCKWISE, LEFT_RIGHT, TOP_BOTTOM, Pose
from ..maps.overlays import overlay_of
from ..model.base import find
from .canvas import Canvas
from .commands import Command, editing, on_document
from .document import Document
from .overlaydialog import save_selection
from .tabling import lie_of, turn_chosen

if TYPE_CHECKING:
    from .window import MainWindow

_CLIP_TYPE = "application/x-hexwright-clip"
_TURNS = (
    ("clockwise", "Turn clock&wise", "by 60 degrees", CLOCKWISE, "Z", "rotate-right"),
    ("anticlockwise", "Turn &anticlockwise", "by 60 degrees", ANTICLOCKWISE, "Shift+Z", "rotate-left"),
    ("across", "&Flip left to right", "or turn an overlay over", LEFT_RIGHT, "X", "flip-horizontal"),
    ("down", "Flip top to &bottom", "or mirror an overlay", TOP_BOTTOM, "Y", "flip-vertical"),
)
TURNS = tuple(f"turn.{name}" for name, *_ in _TURNS)


def on_canvas(window: MainWindow, run: Callable[[Canvas], object]) -> Callable[[], object]:
    def start() -> None:
        if canvas := window.editor.canvas:
            canvas.cancel_gesture()
            run(canvas)

    return start


def history_commands(window: MainWindow) -> Iterator[Command]:
    do = partial(on_document, window)

    def can(also: Callable[[Document], bool]) -> Callable[[], bool]:
        return lambda: also(window.lab.document) if window.lab else editing(window, also)()

    yield Command(
        "edit.undo",
        "&Undo",
        "Undo the last step",
        do(lambda d: d.history.undo()),
        ("Ctrl+Z",),
        "undo",
        can(lambda d: d.history.canUndo()),
    )
    yield Command(
        "edit.redo",
        "&Redo",
        "Redo what was undone",
        do(lambda d: d.history.redo()),
        ("Ctrl+Y", "Ctrl+Shift+Z"),
        "redo",
        can(lambda d: d.history.canRedo()),
    )


def _from_clipboard(canvas: Canvas) -> Clip | None:
    data = QGuiApplication.clipboard().mimeData()
    try:
        return Clip.model_validate_json(bytes(data.data(_CLIP_TYPE).data()) if data else b"")
    except ValidationError:
        canvas.told.emit("There is nothing to paste. Select some hexes and copy them first.")
        return None


def clipboard_commands(window: MainWindow) -> Iterator[Command]:
    toolbox = window.toolbox

    def copy(canvas: Canvas) -> None:
        data = QMimeData()
        data.setData(_CLIP_TYPE, toolbox.copy_of(canvas.document.hexes).model_dump_json().encode())
        QGuiApplication.clipboard().setMimeData(data)

    def cut(canvas: Canvas) -> None:
        copy(canvas)
        canvas.bench.commit("Cut", clear(canvas.document.committed, canvas.document.hexes), frozenset())

    def take(clip: Clip | None, canvas: Canvas) -> None:
        if clip:
            canvas.document.select_hexes(())
            toolbox.use_clip(clip)

    def paste_in_place(canvas: Canvas) -> None:
        if clip := _from_clipboard(canvas):
            pasted = paste(
                canvas.document.committed,
                clip,
                clip.source,
                Pose(),
                toolbox.group.id if toolbox.group else None,
            )
            canvas.bench.commit(
                "Paste in place", pasted, frozenset(at.plus(clip.source) for at in clip.patch.terrain)
            )

    def store(slot: int) -> None:
        if toolbox.clip:
            toolbox.stamps[slot] = toolbox.clip, toolbox.pose
            window.statusBar().showMessage(f"Press {slot} to take this stamp again.", 3000)

    do, selected = partial(on_canvas, window), editing(window, lambda document: bool(document.hexes))
    yield Command("edit.cut", "Cu&t", "Cut the selected hexes", do(cut), ("Ctrl+X",), "content-cut", selected)
    yield Command(
        "edit.copy", "&Copy", "Copy the selected hexes", do(copy), ("Ctrl+C",), "content-copy", selected
    )
    yield Command(
        "edit.paste",
        "&Paste",
        "Take the copy in hand as a stamp",
        do(lambda c: take(_from_clipboard(c), c)),
        ("Ctrl+V",),
        "content-paste",
        editing(window),
    )
    yield Command(
        "edit.in_place",
        "Paste &in place",
        "Paste where it was copied from",
        do(paste_in_place),
        ("Ctrl+Shift+V",),
        enabled=editing(window),
    )
    yield Command(
        "edit.duplicate",
        "&Duplicate",
        "Take the selection in hand as a stamp",
        do(lambda c: take(toolbox.copy_of(c.document.hexes), c)),
        ("Ctrl+D",),
        enabled=selected,
    )
    yield Command(
        "edit.delete",
        "De&lete\tDel",
        "Clear the selected hexes",
        do(Canvas.delete),
        enabled=editing(
            window, lambda d: bool(d.hexes) or d.selection.part in ("unit", "overlay", "obstacle", "line")
        ),
    )
    for slot in range(1, 10):
        holding = editing(window, lambda _: toolbox.mode == "stamp" and toolbox.clip is not None)
        yield Command(
            f"stamp.store{slot}",
            f"Keep as stamp {slot}",
            "Keep the stamp in hand",
            partial(store, slot),
            (f"Ctrl+{slot}",),
            enabled=holding,
        )
        yield Command(
            f"stamp.take{slot}",
            f"Take stamp {slot}",
            "Take a kept stamp in hand",
            partial(lambda n: toolbox.use_clip(*toolbox.stamps[n]), slot),
            (str(slot),),
            enabled=editing(window, partial(lambda n, _: n in toolbox.stamps, slot)),
        )


def selection_commands(window: MainWindow) -> Iterator[Command]:
    toolbox = window.toolbox

    def fill(canvas: Canvas) -> None:
        terrain, document = toolbox.held("terrain"), canvas.document
        assert terrain is not None
        canvas.bench.commit(f"Fill with {terrain}", paint(document.committed, document.hexes, terrain))

    def make_zone(canvas: Canvas) -> None:
        document = canvas.document
        scenario, where = items.add_zone(document.committed)
        canvas.bench.commit(
            "Add a zone",
            paint_zone(scenario, document.zones, where.id or "", document.hexes, True),
            frozenset(),
        )
        document.select(where)

    do, selected = partial(on_canvas, window), editing(window, lambda document: bool(document.hexes))
    yield Command(
        "select.all",
        "&All",
        "Select every hex",
        do(lambda c: c.document.select_hexes(c.hexmap.frame)),
        ("Ctrl+A",),
        "select-all",
        editing(window),
    )
    yield Command(
        "select.none",
        "&None",
        "Select no hex",
        do(lambda c: c.document.select_hexes(())),
        ("Ctrl+Shift+A",),
        "select-off",
        selected,
    )
    yield Command(
        "select.invert",
        "&Invert",
        "Select the other hexes",
        do(lambda c: c.document.select_hexes(set(c.hexmap.frame) - c.document.hexes)),
        ("Ctrl+I",),
        "select-inverse",
        editing(window),
    )
    yield Command(
        "select.fill",
        "&Fill with the chosen terrain",
        "Paint every selected hex",
        do(fill),
        ("Shift+F",),
        "format-color-fill",
        selected,
    )
    yield Command(
        "select.zone",
        "Make a &zone of it",
        "Add a zone of the selected hexes",
        do(make_zone),
        (),
        "select-marker",
        editing(window, lambda d: bool(d.hexes) and not d.is_board),
    )
    yield Command(
        "select.overlay",
        "Save as an &overlay…",
        "Keep the selection in your library, to lay on any map",
        do(lambda c: save_selection(c, toolbox)),
        (),
        "layers-plus",
        selected,
    )


def turn_commands(window: MainWindow) -> Iterator[Command]:
    """They act on what is in hand, or else on the selected hexes, or else on the chosen unit or overlay."""
    toolbox = window.toolbox

    def turn(pose: Pose, canvas: Canvas) -> None:
        document = canvas.document
        # An overlay has a back to show, so its flips are not those of a stamp.
        over, posed = pose == LEFT_RIGHT, LEFT_RIGHT if pose.mirrored else pose
        if document.rules.on_table:
            turn_chosen(document, pose)
        elif toolbox.mode == "overlays":
            toolbox.adjust(
                **({"flipped": not toolbox.flipped} if over else {"pose": toolbox.pose.then(posed)})
            )
        elif toolbox.mode == "stamp":
            toolbox.adjust(pose=toolbox.pose.then(pose))
        elif document.hexes:
            turn_selection(canvas.bench, pose)
        elif document.selection.part == "unit":
            document.commit("Turn unit", turn_unit(document.committed, document.selection.id, pose))
        elif placed := find(document.committed.map.overlays, document.selection.id):
            scenario = document.committed
            if not over:
                canvas.bench.commit("Turn overlay", turn_overlay(scenario, placed, posed))
            elif len(overlay_of(scenario.map, placed.overlay).faces) > 1:
                canvas.bench.commit(
                    "Turn overlay over", put_overlay(scenario, placed.changed(flipped=not placed.flipped))
                )

    def can_turn(document: Document) -> bool:
        return (
            toolbox.mode in ("overlays", "stamp")
            or bool(document.hexes)
            or document.selection.part == "overlay"
            or (document.selection.part == "unit" and document.rules.facings)
            or lie_of(document, document.selection) is not None
        )

    for name, text, how, pose, key, picture in _TURNS:
        help = f"{text.replace('&', '')}, {how}"
        yield Command(
            f"turn.{name}",
            text,
            help,
            on_canvas(window, partial(turn, pose)),
            (key,),
            picture,
            editing(window, can_turn),
        )
