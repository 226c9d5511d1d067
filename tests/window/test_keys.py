"""The keys that users of Tiled expect, and the two ways to look a key or a command up."""

import re
from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from hexwright.widgets.finding.entries import commands
from tests.window.user import fill_in

pytestmark = pytest.mark.unpainted

EXPECTED = {
    "B": "tool.stamp", "T": "tool.terrain", "F": "tool.bucket", "P": "tool.line", "E": "tool.eraser",
    "R": "tool.rectangle", "W": "tool.wand", "S": "tool.s", "X": "turn.across", "Y": "turn.down",
    "Z": "turn.clockwise", "Shift+Z": "turn.anticlockwise", "Ctrl+A": "select.all",
    "Ctrl+Shift+A": "select.none", "Ctrl+I": "select.invert", "Ctrl++": "view.in", "Ctrl+-": "view.out",
    "Ctrl+0": "view.actual", "Ctrl+/": "view.fit", "Ctrl+G": "view.grid", "Ctrl+Shift+G": "view.go",
    "Alt+C": "view.label", "Ctrl+PgUp": "layer.above", "Ctrl+PgDown": "layer.below", "Ctrl+H": "layer.hidden",
    "Ctrl+L": "layer.locked", "Ctrl+Shift+H": "layer.hidden.others", "Ctrl+Shift+L": "layer.locked.others",
    "Ctrl+Z": "edit.undo", "Ctrl+Y": "edit.redo", "Ctrl+Shift+Z": "edit.redo", "Ctrl+X": "edit.cut",
    "Ctrl+C": "edit.copy", "Ctrl+V": "edit.paste", "Ctrl+Shift+V": "edit.in_place",
    "Ctrl+D": "edit.duplicate", "F2": "item.rename", "Del": "item.remove", "Ctrl+N": "file.new",
    "Ctrl+O": "file.open", "Ctrl+S": "file.save", "Ctrl+W": "file.close", "Ctrl+Q": "file.quit",
    "Ctrl+Shift+S": "file.save_as", "Ctrl+E": "file.export_again", "Ctrl+Shift+E": "file.export",
    "Ctrl+P": "file.print", "Ctrl+R": "file.reload", "Ctrl+Shift+T": "file.reopen", "Ctrl+Tab": "tab.next",
    "Ctrl+Shift+P": "help.find",
    **{f"Ctrl+{n}": f"stamp.store{n}" for n in range(1, 10)},
    **{str(n): f"stamp.take{n}" for n in range(1, 10)},
}  # fmt: skip


def test_the_usual_keys_are_bound_and_no_two_commands_share_one(user):
    window = user.window
    bound = [(key, each.objectName()) for each in window.findChildren(QAction) for key in each.shortcuts()]
    bound += [(QKeySequence.mnemonic(each.text()), each.text()) for each in window.menuBar().actions()]
    names = {key.toString(): name for key, name in bound}
    assert [key for key, count in Counter(key.toString() for key, _ in bound).items() if count > 1] == []
    assert {key: names.get(key) for key in EXPECTED} == EXPECTED
    listed = {each.action.objectName() for each in commands(window.menuBar())}
    assert {name for name in names.values() if "." in name} - listed == {"tool.s"}
    for menu in window.menuBar().findChildren(QMenu):
        letters = [m[1].lower() for each in menu.actions() if (m := re.search(r"&(\w)", each.text()))]
        assert len(letters) == len(set(letters)), (menu.title(), letters)


def test_a_command_is_found_and_run_and_a_key_is_looked_up(blank):
    def run(query, *keys):
        def answer(dialog):
            fill_in(dialog.query, query)
            for key in (*keys, Qt.Key.Key_Return):
                QTest.keyClick(dialog.query, key)
            assert not dialog.isVisible()

        with blank.answering(answer):
            blank.keys("Ctrl+Shift+P")

    def greyed(dialog):
        fill_in(dialog.query, "redo")
        QTest.keyClick(dialog.query, Qt.Key.Key_Return)
        assert dialog.isVisible() and dialog.about.text().startswith("It cannot be used just now.")
        fill_in(dialog.query, "zebra")
        QTest.keyClick(dialog.query, Qt.Key.Key_Return)
        assert dialog.isVisible() and dialog.about.text() == "Nothing has all those words."
        QTest.keyClick(dialog.query, Qt.Key.Key_Escape)

    def look_up(dialog):
        fill_in(dialog.query, "ctrl+g")
        assert [(each.name, each.place) for each in dialog.shown] == [
            ("Hex grid", "View"),
            ("Play on from here with new dice", "Play-test"),
        ]
        fill_in(dialog.query, "threat")
        assert [each.keys for each in dialog.shown] == ["X"]
        dialog.reject()

    run("ZONE add")
    assert blank.steps() == ["Add a zone"]
    run("brush of", Qt.Key.Key_Down)
    assert blank.window.toolbox.radius == 1
    with blank.answering(greyed, look_up):
        blank.keys("Ctrl+Shift+P", "Ctrl+F1")
