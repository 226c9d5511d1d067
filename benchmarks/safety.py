"""Kills a saving process 200 times, then times a stroke while a recovery copy is being written.

python benchmarks/safety.py [kills | strokes]

Every hex of the map has been painted, which is the most that a copy has to hold. The validator is kept quiet.
Times are CPU time, from a move of the pointer to the end of its repaint.
Without a display, set QT_QPA_PLATFORM=offscreen.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor import idle, sharpen, spread
from hexwright.edits.items import new_scenario
from hexwright.edits.terrain import set_terrain
from hexwright.maps.assemble import assemble, layout_of
from hexwright.model.board import blank_board
from hexwright.widgets import validation
from hexwright.widgets.app import application
from hexwright.widgets.bookshelf import Bookshelf
from hexwright.widgets.document import Document
from hexwright.widgets.safety import autosave
from hexwright.widgets.window import MainWindow


def timed(action):
    everyone, own = time.process_time(), time.thread_time()
    action()
    QApplication.processEvents()
    own = time.thread_time() - own
    return own * 1000, max(0, time.process_time() - everyone - own) * 1000


def stroke(canvas, row, goes_on):
    moves, left = [], Qt.MouseButton.LeftButton
    QTest.mousePress(canvas.viewport(), left, pos=QPoint(20, row))
    idle(0.1)
    while goes_on(len(moves)):
        place = QPoint(20 + len(moves) * 8 % 560, row)
        moves.append(timed(lambda place=place: QTest.mouseMove(canvas.viewport(), place)))
        time.sleep(0.016)
    # What follows a finished stroke is measured in editor.py.
    canvas.cancel_gesture()
    QTest.mouseRelease(canvas.viewport(), left, pos=QPoint(20, row))
    own, others = zip(*moves, strict=True)
    return f"the window {spread(own)}; other threads {spread(others)}"


def measure(window, side):
    blank = new_scenario("Benchmark", "ogre", layout_of(blank_board(side, side)))
    document = Document(set_terrain(blank, dict.fromkeys(assemble(blank.map).terrain, "forest")))
    document.mark_unsaved()
    window.edit(document)
    canvas, saver = window.editor.canvas, window.safety.autosave
    canvas.set_zoom(1)
    window.editor.docks["minimap"].hide()
    idle(0.3)
    sharpen(canvas)
    window.toolbox.use("terrain", "crater")
    idle(1)
    print(f"{side * side:,} hexes\n  alone:        {stroke(canvas, 100, lambda count: count < 20)}")
    start = time.process_time()
    saver.follow(at_once=True)
    written = saver._writer.submit(time.process_time)
    print(f"  with a copy:  {stroke(canvas, 300, lambda count: not count or not written.done())}")
    print(f"  the copy took {written.result() - start:.1f} s")
    document.history.setClean()


def kills():
    killing = Path(__file__).parents[1] / "tests" / "safety" / "killing.py"
    for name, options in (("Hexwright's save", ()), ("Writing in place", ("plain",))):
        print(f"{name}: ", end="", flush=True)
        subprocess.run([sys.executable, killing, "200", *options], check=True)


def strokes():
    with tempfile.TemporaryDirectory() as os.environ["HEXWRIGHT_HOME"]:
        validation._PAUSE_MS, autosave._WAIT_SECONDS = 3_600_000, 3600
        Bookshelf._drawing = lambda shelf: iter(())
        _app, window = application(), MainWindow()
        window.show()
        window.resize(1366, 740)
        measure(window, 500)
        window.close()


if __name__ == "__main__":
    for part in (kills, strokes):
        if sys.argv[1:] in ([], [part.__name__]):
            part()
