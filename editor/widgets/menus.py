"""Where each command appears, and the commands of the File, Play and Help menus."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from . import editcommands, helping, itemcommands, viewcommands
from .access import Access
from .boards import menu as boards_menu
from .commands import Command, editing, on_document
from .editcommands import TURNS
from .finding.finder import find_command, show_shortcuts
from .theme import THEMES
from .tracing import menu as tracing_menu
from .viewcommands import BRUSHES, MIRRORING

if TYPE_CHECKING:
    from .window import MainWindow

_TOOLS = (
    "tool.select - tool.terrain tool.line tool.bucket tool.stamp tool.hexsides tool.links "
    "tool.labels tool.overlays tool.eraser - tool.buildings tool.units tool.obstacles tool.zones - "
    "tool.rectangle tool.lasso tool.wand tool.same tool.ruler"
)
TOOL_BAR = f"file.save edit.undo edit.redo - {_TOOLS}"
OPTION_BAR = " ".join((*BRUSHES, "-", *MIRRORING, "-", *TURNS))
OUTLINE_BAR = "item.rename item.duplicate item.up item.down item.remove"
# The starts of the ids of commands that mean nothing on an open table.
_FOR_HEXES = (
    "select.", "brush.", "mirror.", "stamp.", "trace.", "map.arrange", "map.resize", "map.as_board",
    "view.go", "view.label", "view.grid", "view.numbers", "edit.cut", "edit.copy", "edit.paste",
    "edit.in_place", "edit.duplicate",
)  # fmt: skip
ZOOM_BAR = "view.go view.out view.in view.fit"


def build_menus(window: MainWindow) -> None:
    commands, bar = window.commands, window.menuBar()
    Access.install()
    for table in (
        _file,
        editcommands.history_commands,
        itemcommands.item_commands,
        editcommands.clipboard_commands,
        editcommands.selection_commands,
        editcommands.turn_commands,
        viewcommands.tool_commands,
        viewcommands.layer_commands,
        viewcommands.view_commands,
        _others,
    ):
        commands.declare(table(window))
    commands.declare(window.labs.commands())
    commands.declare(window.exporting.commands())
    window.addAction(commands["tool.s"])
    fill = commands.fill

    menu = bar.addMenu("&File")
    fill(menu, "file.new file.open")
    menu.addMenu(window.filing.recent_menu)
    fill(menu, "file.reopen file.start - file.save file.save_as")
    fill(menu, "- file.reload file.backups file.recover - file.import")
    menu.addMenu(window.exporting.menu)
    fill(menu, "file.export file.export_again file.print - file.close file.quit")
    menu = bar.addMenu("&Edit")
    fill(
        menu, "edit.undo edit.redo - edit.cut edit.copy edit.paste edit.in_place edit.duplicate edit.delete -"
    )
    fill(menu, *TURNS)
    menu = bar.addMenu("Sce&nario")
    for section, adder in window.editor.outline.adders.items():
        fill(adder, *itemcommands.adders(section))
        fill(menu, *itemcommands.adders(section), "-")
    fill(menu, OUTLINE_BAR)
    fill(
        bar.addMenu("&Select"),
        "select.all select.none select.invert - select.fill select.zone select.overlay",
    )
    menu = bar.addMenu("&Tools")
    fill(menu, _TOOLS, "-")
    fill(menu.addMenu("Brush and mirror"), *BRUSHES, "-", *MIRRORING)
    slots = range(1, 10)
    fill(
        menu.addMenu("Kept stamps"),
        *(f"stamp.take{n}" for n in slots),
        "-",
        *(f"stamp.store{n}" for n in slots),
    )
    menu = bar.addMenu("&Map")
    boards_menu.fill(window, menu)
    tracing_menu.fill(window, menu)
    menu = bar.addMenu("&View")
    fill(
        menu,
        "view.card view.map - view.in view.out view.actual view.fit",
        "- view.go view.label - view.grid view.numbers",
    )
    fill(
        menu.addMenu("&Layers"),
        "layer.hidden layer.hidden.others layer.locked layer.locked.others - layer.above layer.below",
    )
    fill(menu.addMenu("&Theme"), *(f"theme.{name}" for name in THEMES))
    panels = menu.addMenu("&Panels")
    panels.addActions([dock.toggleViewAction() for dock in window.editor.docks.values()])
    fill(panels, "- view.reset")
    fill(menu, "- tab.next tab.previous")
    fill(bar.addMenu("&Play"), "play.test play.leave - lab.open lab.leave")
    commands.limit(
        _FOR_HEXES,
        lambda: (
            not (window.is_editing and window.workspace.document and window.workspace.document.rules.on_table)
        ),
    )
    for menu in bar.findChildren(QMenu):
        if first := next(iter(menu.actions()), None):
            first.visibleChanged.connect(partial(_hide_if_empty, menu))
    fill(bar.addMenu("&Help"), "help.manual help.first help.keys help.find - help.about")


def _hide_if_empty(menu: QMenu) -> None:
    names = (action.objectName() for action in menu.actions() if not action.isSeparator())
    if all(name.startswith(_FOR_HEXES) for name in names):
        menu.menuAction().setVisible(menu.actions()[0].isVisible())


def _file(window: MainWindow) -> Iterator[Command]:
    filing = window.filing

    def free() -> bool:
        return window.playing is None

    def has_document() -> bool:
        return window.is_editing or window.playing is not None or window.lab is not None

    yield Command(
        "file.new", "&New…", "Start a new scenario", filing.new, ("Ctrl+N",), "file-plus-outline", free
    )
    yield Command(
        "file.open", "&Open…", "Open a file", filing.choose_and_open, ("Ctrl+O",), "folder-open-outline"
    )
    yield Command(
        "file.start",
        "Start screen and &library",
        "Show the library's scenarios",
        window.show_start,
        ("Ctrl+Home",),
        "home-outline",
        lambda: window.is_editing,
    )
    yield Command(
        "file.save",
        "&Save",
        "Save your work",
        lambda: window.keeper.save() if window.keeper else on_document(window, filing.save)(),
        ("Ctrl+S",),
        "content-save-outline",
        has_document,
    )
    yield Command(
        "file.save_as",
        "Save &as…",
        "Save under another name",
        lambda: window.keeper.save_as() if window.keeper else on_document(window, filing.save_as)(),
        ("Ctrl+Shift+S",),
        enabled=has_document,
    )
    yield Command(
        "file.import",
        "&Import a Tiled map…",
        "Start a scenario on a hex map from Tiled",
        filing.choose_and_import,
        icon="file-import-outline",
        enabled=free,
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


def _others(window: MainWindow) -> Iterator[Command]:
    yield Command(
        "play.test",
        "&Play-test…",
        "Play the scenario as it stands",
        window.play,
        ("F5",),
        "play",
        editing(window, lambda document: not document.is_board),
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
        "Read the manual. In a play-test or the balance lab, it opens at that screen's page",
        lambda: helping.show_manual(window, window.manual_page),
        ("F1",),
        "help-circle-outline",
    )
    yield Command(
        "help.first",
        "&Your first scenario",
        "Read how to draw, play, balance and print a scenario, in ten minutes",
        partial(helping.show_manual, window, "first.md"),
    )
    yield Command(
        "help.keys",
        "&Keyboard shortcuts…",
        "List every key, in the editor and in play",
        partial(show_shortcuts, window),
        ("Ctrl+F1",),
        "keyboard-outline",
    )
    yield Command(
        "help.find",
        "&Find a command…",
        "Run any command by typing part of its name",
        partial(find_command, window),
        ("Ctrl+Shift+P",),
        "magnify",
    )
    yield Command(
        "help.about", "&About Hexwright", "Version and credits", partial(helping.show_about, window)
    )
