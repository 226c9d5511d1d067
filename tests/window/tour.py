"""Goes to every screen, panel, form and dialog, and audits each."""

from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QProgressDialog,
    QTabBar,
    QToolButton,
    QTreeWidgetItemIterator,
)
from shiboken6 import isValid

from hexwright.widgets.export.dialog import ExportDialog
from hexwright.widgets.forms.parts import PARTS
from tests.window import audit
from tests.window.user import settle

# Their dialogs differ from game to game.
_BY_GAME = ("file.export", "play.test")
# Their forms do not.
_ALIKE = {"side", "zone", "exit", "marker", "special_rule", "level", "score", "variant", "setup"}


class Tour:
    def __init__(self, window):
        self.window = window
        self.faults, self.dialogs, self.parts, self._audited = set(), set(), set(), set()
        # The same button leads to the same dialog.
        self._pressed = set()
        self._timer = QTimer(window, interval=5)
        self._timer.timeout.connect(self._notice)
        self._timer.start()
        self._failures = []

    def end(self):
        self._timer.stop()
        if self._failures:
            raise self._failures[0]

    def look(self, holder):
        """With each of its tabs in front."""
        self.audit(holder)
        for bar in holder.findChildren(QTabBar):
            if bar.isVisible() and bar.window() is holder.window():
                first = bar.currentIndex()
                for index in range(bar.count()):
                    if index != first and bar.isTabVisible(index):
                        bar.setCurrentIndex(index)
                        self.audit(holder)
                bar.setCurrentIndex(first)

    def open(self, run):
        """Audits and closes whatever dialog this leads to."""
        run()
        settle()
        for dialog in self.window.findChildren(QDialog):
            if isValid(dialog) and dialog.isVisible() and not hasattr(dialog, "toured"):
                self._visit(dialog)

    def commands(self, holder, *others):
        """Those that say that they ask something."""
        for action in holder.findChildren(QAction):
            self.window.commands.refresh()
            is_asking = action.text().partition("\t")[0].endswith("…") or action.objectName() in others
            if is_asking and action.objectName() and action.isEnabled() and action.isVisible():
                if action.objectName() in self._pressed and action.objectName() not in _BY_GAME:
                    continue
                self._pressed.add(action.objectName())
                self.open(action.trigger)

    def forms(self):
        editor = self.window.editor
        document = editor.canvas.document
        rows = [editor.outline._row(each.value()) for each in QTreeWidgetItemIterator(editor.outline)]
        # Forces and triggers differ most from one to the next.
        wheres = [row.selects for row in rows if row.selects and row.selects.part not in self.parts & _ALIKE]
        for where in {
            each if each.part in ("group", "trigger") else each.part: each for each in wheres
        }.values():
            self.form(document, where)

    def form(self, document, where):
        document.select(where)
        self.parts.add(where.part)
        properties = self.window.editor.properties
        self._unfold(properties.page)
        self.audit(properties)
        self._buttons(lambda: properties.page)

    def add_one_of_each(self):
        """Of those not yet seen; and a unit type, whose editor is the game's own."""
        document = self.window.editor.canvas.document
        for part in sorted(PARTS.keys() - self.parts | {"unit_type"}):
            self.window.commands.refresh()
            action = self.window.findChild(QAction, f"add.{part}")
            if action and action.isEnabled():
                self.open(action.trigger)
                self.form(document, document.selection)

    def _unfold(self, holder):
        while closed := [each for each in holder.findChildren(QToolButton) if each.property("folded")]:
            for each in closed:
                each.click()

    def _buttons(self, holder):
        def unpressed():
            for each in holder().findChildren(QAbstractButton):
                is_asking = each.text().endswith("…") and each.text() not in self._pressed
                if is_asking and each.isVisible() and each.isEnabled() and not getattr(each, "menu", bool)():
                    yield each

        while button := next(unpressed(), None):
            self._pressed.add(button.text())
            self.open(button.click)

    def audit(self, holder):
        settle()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not holder.isActiveWindow():
            holder.activateWindow()
            settle()
        names = tuple(map(audit.name_of, audit.controls(holder)))
        if names not in self._audited:
            self._audited.add(names)
            self.faults.update(audit.faults(holder))

    def _notice(self):
        dialog = QApplication.activeModalWidget()
        if dialog and not hasattr(dialog, "toured") and not isinstance(dialog, QProgressDialog):
            dialog.toured = True
            # A timer of its own, since this dialog may lead to another.
            QTimer.singleShot(0, dialog, lambda: self._visit(dialog))

    def _visit(self, dialog):
        dialog.toured = True
        try:
            self.dialogs.update(type(dialog).__mro__)
            if type(dialog).__name__ != "QColorDialog":
                dialog.setUpdatesEnabled(False)
                self._unfold(dialog)
                self.look(dialog)
                if isinstance(dialog, ExportDialog):
                    for row in range(dialog.kinds.count()):
                        dialog.kinds.setCurrentRow(row)
                        self.audit(dialog.choices)
                self._buttons(lambda: dialog)
        except Exception as failure:
            self._failures.append(failure)
        finally:
            dialog.reject()
