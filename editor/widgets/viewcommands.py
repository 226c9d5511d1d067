"""The commands that change what is in hand and what is seen, never the document."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from ..edits.layers import LAYERS
from ..edits.regions import MIRRORS
from .canvas import Canvas
from .commands import Command, editing, on_document
from .document import Document
from .editcommands import on_canvas
from .labels import ask_text
from .mapview.shapes import point_of
from .mapview.view import MapView
from .modes import MODES, SIZED, is_offered
from .theme import THEMES

if TYPE_CHECKING:
    from .window import MainWindow

_BRUSHES = (
    ("1 hex", "hexagon-outline"),
    ("7 hexes", "hexagon-multiple-outline"),
    ("19 hexes", "hexagon-multiple"),
)
_MIRROR_ICONS = {"turned": "yin-yang", "left-right": "reflect-horizontal", "top-bottom": "reflect-vertical"}
BRUSHES = tuple(f"brush.{radius}" for radius in range(len(_BRUSHES)))
MIRRORING = tuple(f"mirror.{kind}" for kind in MIRRORS)
_READABLE_ZOOM = 0.5


def tool_commands(window: MainWindow) -> Iterator[Command]:
    toolbox = window.toolbox

    def setting(name: str, value: object) -> Callable[[], bool]:
        return lambda: bool(getattr(toolbox, name) == value)

    def press_s() -> None:
        # As in Tiled, S selects by terrain while one works on terrain, and otherwise selects pieces.
        toolbox.use("same" if MODES[toolbox.mode].layer == "terrain" and toolbox.mode != "same" else "select")

    def offered(mode: str) -> bool:
        return window.workspace.document is None or is_offered(mode, window.workspace.document.rules)

    def toggle_mirror(kind: str) -> None:
        toolbox.adjust(mirror=None if toolbox.mirror == kind else kind)

    for mode in MODES.values():
        shared = mode.key == "S"
        text, help = (f"{mode.name}\tS", f"{mode.hint} (S)") if shared else (mode.name, mode.hint)
        suits = editing(window, partial(toolbox.suits, mode.id))
        yield Command(
            f"tool.{mode.id}",
            text,
            help,
            partial(toolbox.use, mode.id),
            () if shared else (mode.key,),
            mode.icon,
            suits,
            setting("mode", mode.id),
            mode.name,
            partial(offered, mode.id),
        )
    yield Command(
        "tool.s", "Select", "Select pieces, or all of one terrain", press_s, ("S",), enabled=editing(window)
    )
    sized = editing(window, lambda _: toolbox.mode in SIZED)
    for radius, (size, picture) in enumerate(_BRUSHES):
        yield Command(
            f"brush.{radius}",
            f"Brush of {size}",
            f"Paint or erase {size} at a time",
            partial(toolbox.adjust, radius=radius),
            (f"Alt+{radius + 1}",),
            picture,
            sized,
            setting("radius", radius),
            size.split()[0],
        )
    for kind, name in MIRRORS.items():
        yield Command(
            f"mirror.{kind}",
            f"Mirror: {name.lower()}",
            f"Mirror painting, for a fair map: {name.lower()}",
            partial(toggle_mirror, kind),
            (),
            _MIRROR_ICONS[kind],
            editing(window),
            setting("mirror", kind),
        )


def layer_commands(window: MainWindow) -> Iterator[Command]:
    toolbox = window.toolbox

    def toggle(field: str, others: bool, document: Document) -> None:
        old: frozenset[str] = getattr(document.layers, field)
        chosen = set(LAYERS) - {toolbox.layer} if others else {toolbox.layer}
        document.set_layers(
            replace(document.layers, **{field: old - chosen if chosen <= old else old | chosen})
        )
        window.editor.reveal("layers")

    def step(by: int, document: Document) -> None:
        names = [layer for layer in LAYERS if toolbox.suits(layer, document)]
        toolbox.use(
            names[(names.index(toolbox.layer) + by) % len(names)] if toolbox.layer in names else names[0]
        )

    for field, verb, key in (("hidden", "Hide or show", "H"), ("locked", "Lock or unlock", "L")):
        for others, which, keys in (
            (False, "this layer", f"Ctrl+{key}"),
            (True, "the other layers", f"Ctrl+Shift+{key}"),
        ):
            text = f"{verb} {which}"
            yield Command(
                f"layer.{field}{'.others' * others}",
                text,
                f"Tools leave a {field} layer alone. The Layers panel shows which are",
                on_document(window, partial(toggle, field, others)),
                (keys,),
                enabled=editing(window),
            )
    for name, by, key in (("above", -1, "Ctrl+PgUp"), ("below", 1, "Ctrl+PgDown")):
        yield Command(
            f"layer.{name}",
            f"The layer {name}",
            f"Take up the tool of the layer {name}",
            on_document(window, partial(step, by)),
            (key,),
            enabled=editing(window),
        )


def _go_to_hex(canvas: Canvas) -> None:
    frame = canvas.hexmap.frame
    example = frame.label(min(frame))
    question = f"Hex number, such as {example}"
    text: str | None = ""
    while (text := ask_text(canvas, "Go to a hex", question, text or "")) is not None:
        if (at := frame.find(text)) is not None:
            canvas.set_zoom(max(canvas.zoom, _READABLE_ZOOM))
            canvas.look_at(point_of(at))
            canvas.point_out([at])
            return
        question = f"This map has no hex “{text}”. Give a number such as {example}"


def _copy_label(canvas: Canvas) -> None:
    if canvas.pointer and canvas.pointer.hex in canvas.hexmap:
        label = canvas.hexmap.frame.label(canvas.pointer.hex)
        QGuiApplication.clipboard().setText(label)
        canvas.told.emit(f"Copied {label}.")
    else:
        canvas.told.emit("Point at a hex, then press Alt+C.")


def view_commands(window: MainWindow) -> Iterator[Command]:
    def on_map(run: Callable[[MapView], object]) -> Callable[[], object]:
        return lambda: window.map_view and run(window.map_view)

    def has_map() -> bool:
        return window.map_view is not None

    def focus_map() -> None:
        if sheet := window.editor.sheet:
            sheet.show_map()
            # The focus may be in a floating panel.
            window.activateWindow()
            sheet.canvas.setFocus()
            sheet.canvas.keyboard.show()

    def is_theme(name: str) -> bool:
        return window.theme == name

    yield Command(
        "view.card",
        "Scenario c&ard",
        "Show the scenario card in place of the map",
        window.editor.toggle_card,
        ("F4",),
        "book-open-outline",
        editing(window, lambda document: not document.is_board),
        lambda: bool(window.editor.sheet and window.editor.sheet.shows_card),
    )
    yield Command(
        "view.map",
        "Work the &map by keyboard",
        "Put the focus on the map, with a cursor that the arrow keys move",
        focus_map,
        ("F3",),
        enabled=editing(window),
    )
    yield Command(
        "view.in",
        "Zoom &in",
        "Zoom in; Ctrl and the wheel also zoom",
        on_map(lambda view: view.zoom_by(1)),
        ("Ctrl++", "Ctrl+="),
        "magnify-plus-outline",
        has_map,
    )
    yield Command(
        "view.out",
        "Zoom &out",
        "Zoom out; Space or the middle button pans",
        on_map(lambda view: view.zoom_by(-1)),
        ("Ctrl+-",),
        "magnify-minus-outline",
        has_map,
    )
    yield Command(
        "view.actual",
        "&Normal size",
        "Zoom to 100%",
        on_map(lambda view: view.set_zoom(1)),
        ("Ctrl+0",),
        enabled=has_map,
    )
    yield Command(
        "view.fit",
        "&Fit the map",
        "Show the whole map",
        on_map(lambda view: view.fit()),
        ("Ctrl+/",),
        "fit-to-screen-outline",
        has_map,
    )
    yield Command(
        "view.go",
        "Go to a &hex…",
        "Find a hex by its number",
        on_canvas(window, _go_to_hex),
        ("Ctrl+Shift+G",),
        "crosshairs-gps",
        editing(window),
    )
    yield Command(
        "view.label",
        "&Copy the hex number",
        "Copy the number of the hex under the pointer",
        on_canvas(window, _copy_label),
        ("Alt+C",),
        enabled=editing(window),
    )
    for name, text, keys in (("grid", "Hex &grid", ("Ctrl+G",)), ("numbers", "Hex n&umbers", ())):
        yield Command(
            f"view.{name}",
            text,
            f"Show or hide the {name}",
            partial(window.toggle_shown, name),
            keys,
            checked=partial(window.is_shown, name),
        )
    for name, text in THEMES.items():
        yield Command(
            f"theme.{name}",
            f"&{text}",
            "Change the window's colours",
            partial(window.set_theme, name),
            checked=partial(is_theme, name),
        )
    yield Command(
        "view.reset",
        "&Reset the layout",
        "Put every panel back where it started",
        window.editor.reset_layout,
        enabled=editing(window),
    )
    for name, step, key in (("next", 1, "Ctrl+Tab"), ("previous", -1, "Ctrl+Shift+Tab")):
        several = editing(window, lambda _: len(window.editor.canvases) > 1)
        yield Command(
            f"tab.{name}",
            f"{name.capitalize()} document",
            f"Go to the {name} open document",
            partial(window.editor.cycle, step),
            (key,),
            enabled=several,
        )
