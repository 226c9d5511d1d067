"""The table of commands, and where each appears."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ..edits import items
from ..model.base import find
from ..model.problems import Where
from . import helping
from .boards import menu as boards_menu
from .commands import Command, editing, on_document
from .docks.outline import add_item
from .document import Document
from .mapview.view import MapView
from .theme import THEMES
from .toolbox import MODES
from .tracing import menu as tracing_menu

if TYPE_CHECKING:
    from .window import MainWindow

_LISTED = ("side", "group", "zone", "exit", "level", "score")
_BRUSHES = {0: "1 hex", 1: "7 hexes", 2: "19 hexes"}
TOOLS = tuple(f"tool.{mode.id}" for mode in MODES)
BRUSHES = tuple(f"brush.{radius}" for radius in _BRUSHES)
TOOL_BAR = (
    "file.save",
    "edit.undo",
    "edit.redo",
    "-",
    *TOOLS,
    "-",
    *BRUSHES,
    "-",
    "view.out",
    "view.in",
    "view.fit",
)
OUTLINE_BAR = ("item.force", "item.up", "item.down", "item.remove")


def build_menus(window: MainWindow) -> None:
    commands, bar = window.commands, window.menuBar()
    for table in (_file, _edit, _tools, _view, _others):
        commands.declare(table(window))
    menu = bar.addMenu("&File")
    commands.fill(menu, "file.new", "file.open")
    menu.addMenu(window.filing.recent_menu)
    commands.fill(menu, "file.start", "-", "file.save", "file.save_as", "-", "file.close", "file.quit")
    commands.fill(bar.addMenu("&Edit"), "edit.undo", "edit.redo", "-", *OUTLINE_BAR)
    commands.fill(bar.addMenu("&Tools"), *TOOLS, "-", *BRUSHES)
    menu = bar.addMenu("&Map")
    boards_menu.fill(window, menu)
    tracing_menu.fill(window, menu)
    menu = bar.addMenu("&View")
    commands.fill(
        menu,
        "view.in",
        "view.out",
        "view.actual",
        "view.fit",
        "-",
        "view.grid",
        "view.numbers",
        "view.zones",
        "-",
    )
    commands.fill(menu.addMenu("&Theme"), *(f"theme.{name}" for name in THEMES))
    panels = menu.addMenu("&Panels")
    panels.addActions([dock.toggleViewAction() for dock in window.editor.docks.values()])
    commands.fill(panels, "-", "view.reset")
    commands.fill(menu, "-", "tab.next", "tab.previous")
    commands.fill(bar.addMenu("&Play"), "play.test", "play.leave")
    commands.fill(bar.addMenu("&Help"), "help.manual", "help.about")


def _file(window: MainWindow) -> Iterator[Command]:
    filing = window.filing

    def free() -> bool:
        return window.playing is None

    def has_document() -> bool:
        return window.is_editing or window.playing is not None

    yield Command(
        "file.new", "&New…", "Start a new scenario", filing.new, ("Ctrl+N",), "file-plus-outline", free
    )
    yield Command(
        "file.open", "&Open…", "Open a file", filing.choose_and_open, ("Ctrl+O",), "folder-open-outline", free
    )
    yield Command(
        "file.start",
        "Start screen and &library",
        "Show the library's scenarios",
        window.show_start,
        ("Ctrl+Shift+H",),
        "home-outline",
        lambda: window.is_editing,
    )
    yield Command(
        "file.save",
        "&Save",
        "Save your work",
        on_document(window, filing.save),
        ("Ctrl+S",),
        "content-save-outline",
        has_document,
    )
    yield Command(
        "file.save_as",
        "Save &as…",
        "Save under another name",
        on_document(window, filing.save_as),
        ("Ctrl+Shift+S",),
        enabled=has_document,
    )
    yield Command(
        "file.close",
        "&Close",
        "Close this document",
        on_document(window, filing.close),
        ("Ctrl+W",),
        enabled=editing(window),
    )
    yield Command("file.quit", "&Quit", "Leave Hexwright", window.close, ("Ctrl+Q",))


def _side_of(document: Document) -> str | None:
    where = document.selection
    group = find(document.committed.groups, where.id) if where.part == "group" else None
    return group.side if group else where.id if where.part == "side" else None


def _edit(window: MainWindow) -> Iterator[Command]:
    def move(step: int, document: Document) -> None:
        document.commit("Reorder", items.move_item(document.committed, document.selection, step))

    def can_move(step: int, document: Document) -> bool:
        where, scenario = document.selection, document.committed
        return where.part in _LISTED and items.move_item(scenario, where, step) is not scenario

    def remove(document: Document) -> None:
        where: Where = document.selection
        noun = {"group": "force", "level": "victory level", "score": "scoring rule"}.get(
            where.part, where.part
        )
        document.commit(f"Remove {noun}", items.remove_item(document.committed, where))

    def add_force(document: Document) -> None:
        add_item(document, window.toolbox, "group", _side_of(document))

    do, can = partial(on_document, window), partial(editing, window)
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
    yield Command(
        "item.force",
        "Add a &force",
        "Add a force to the chosen side",
        do(add_force),
        (),
        "account-multiple-plus-outline",
        can(lambda d: _side_of(d) is not None),
    )
    for name, step, key in (("up", -1, "Alt+Up"), ("down", 1, "Alt+Down")):
        yield Command(
            f"item.{name}",
            f"Move {name}",
            f"Move the chosen item {name} its list",
            do(partial(move, step)),
            (key,),
            f"arrow-{name}",
            can(partial(can_move, step)),
        )
    yield Command(
        "item.remove",
        "Re&move",
        "Remove the chosen item",
        do(remove),
        ("Del",),
        "delete-outline",
        can(lambda d: d.selection.part in (*_LISTED, "unit")),
    )


def _tools(window: MainWindow) -> Iterator[Command]:
    toolbox = window.toolbox

    def is_in_hand(mode: str) -> bool:
        return toolbox.mode == mode

    def has_radius(radius: int) -> bool:
        return toolbox.radius == radius

    for mode in MODES:
        use, checked = partial(toolbox.use, mode.id), partial(is_in_hand, mode.id)
        yield Command(
            f"tool.{mode.id}", mode.name, mode.hint, use, (mode.key,), mode.icon, editing(window), checked
        )
    pictures = ("hexagon-outline", "hexagon-multiple-outline", "hexagon-multiple")
    brushing = editing(window, lambda _: toolbox.mode in ("terrain", "zones", "eraser"))
    for radius, size in _BRUSHES.items():
        use, checked = partial(toolbox.set_radius, radius), partial(has_radius, radius)
        yield Command(
            f"brush.{radius}",
            f"Brush of {size}",
            f"Paint or erase {size} at a time",
            use,
            (f"Alt+{radius + 1}",),
            pictures[radius],
            brushing,
            checked,
            size,
        )


def _view(window: MainWindow) -> Iterator[Command]:
    def on_map(run: Callable[[MapView], object]) -> Callable[[], object]:
        return lambda: window.map_view and run(window.map_view)

    def has_map() -> bool:
        return window.map_view is not None

    def is_theme(name: str) -> bool:
        return window.theme == name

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
        short="Fit",
    )
    for name, text, keys in (
        ("grid", "Hex &grid", ("Ctrl+G",)),
        ("numbers", "Hex n&umbers", ()),
        ("zones", "&Zones", ()),
    ):
        toggle, checked = partial(window.toggle_shown, name), partial(window.is_shown, name)
        yield Command(f"view.{name}", text, f"Show or hide the {name}", toggle, keys, checked=checked)
    for name, text in THEMES.items():
        yield Command(
            f"theme.{name}",
            text,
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


def _others(window: MainWindow) -> Iterator[Command]:
    yield Command(
        "play.test",
        "&Play-test…",
        "Play the scenario as it stands",
        window.play,
        ("F5",),
        "play",
        editing(window),
    )
    yield Command(
        "play.leave",
        "&Back to the editor",
        "Leave the play-test",
        window.leave_play,
        ("Shift+F5",),
        "stop",
        lambda: window.playing is not None,
    )
    yield Command(
        "help.manual",
        "&Manual",
        "Read the manual",
        partial(helping.show_manual, window),
        ("F1",),
        "help-circle-outline",
    )
    yield Command(
        "help.about", "&About Hexwright", "Version and credits", partial(helping.show_about, window)
    )
