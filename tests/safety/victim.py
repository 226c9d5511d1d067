"""The real editor on a file. It meets faults that could crash it, and then paints until it is killed."""

import sys
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from hexwright.widgets import app, validation
from hexwright.widgets.bookshelf import Bookshelf
from hexwright.widgets.labels import ElidedLabel
from hexwright.widgets.safety import autosave

# Less work, and less waiting.
validation._PAUSE_MS, Bookshelf._drawing = 3_600_000, lambda shelf: iter(())
autosave._WAIT_SECONDS, autosave._TICK_MS = 0.2, 50
begin = app._begin


def begin_and_work(window, target):
    begin(window, target)

    class Late(QWidget):
        __module__ = "hexwright.late"

        def showEvent(self, event):
            next(iter(()))

    Late(window).show()
    # Its painter is open when it fails.
    label = ElidedLabel("words")
    label.alignment = lambda: 1 / 0
    label.grab()
    QApplication.processEvents()
    dialog = QApplication.activeModalWidget()
    details = dialog.details.toPlainText()
    print("StopIteration" in details and "ZeroDivisionError" in details, flush=True)
    dialog.accept()
    canvas, left = window.editor.canvas, Qt.MouseButton.LeftButton
    places, kinds = cycle(sorted(canvas.hexmap.terrain)), cycle(("town", "town", "forest"))

    def stroke():
        place = canvas.position_of(next(places))
        QTest.mouseRelease(canvas.viewport(), left, pos=place)
        window.toolbox.use("terrain", next(kinds))
        QTest.mousePress(canvas.viewport(), left, pos=place)

    timer = QTimer(window, interval=40)
    timer.timeout.connect(stroke)
    timer.start()


app._begin = begin_and_work
app.run(Path(sys.argv[1]))
