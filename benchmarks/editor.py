"""Times the real window on 10 x 10 boards: python benchmarks/editor.py

The map view is 1600 x 1000 pixels. Times are wall-clock, from the input to the end of the repaint, while the
validator runs. Without a display, set QT_QPA_PLATFORM=offscreen.
"""

import os
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import hexwright
from hexwright.edits.items import add_level, new_scenario
from hexwright.edits.units import put_unit
from hexwright.hexes import Cell
from hexwright.model.forces import Unit
from hexwright.model.layout import Layout, Placement
from hexwright.model.places import Spot
from hexwright.widgets.app import application
from hexwright.widgets.window import MainWindow

VIEW = QSize(1600, 1000)


def write_scenario(side, path):
    """Playable, so that the validator has trial games to be busy with."""
    boards = [
        Placement(id=f"b{x}-{y}", board=(("s1", "g2"), ("g1", "s2"))[y % 2][x % 2], column=x, row=y)
        for y in range(side)
        for x in range(side)
    ]
    scenario = add_level(add_level(new_scenario("Benchmark", "ogre", Layout(placements=boards)))[0])[0]
    for group, board, cell in zip(
        scenario.groups, (boards[0], boards[-1]), (Cell(4, 1), Cell(18, 22)), strict=True
    ):
        scenario = put_unit(
            scenario, group.id, Unit(id=group.side, type="heavy_tank", at=Spot(board.id, cell))
        )
    hexwright.save(scenario, path)
    return path


def timed(action):
    start = time.perf_counter()
    action()
    QApplication.sendPostedEvents()
    QApplication.processEvents()
    return (time.perf_counter() - start) * 1000


def idle(seconds):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        QApplication.processEvents()
        time.sleep(0.001)


def sharpen(canvas):
    start = time.perf_counter()
    while not canvas.is_sharp:
        QApplication.processEvents()
    return (time.perf_counter() - start) * 1000


def spread(times):
    return f"median {statistics.median(times):5.1f} ms, worst {max(times):5.1f} ms"


def dabs(window):
    canvas, places, painted, undone = window.editor.canvas, Random(1), [], []
    canvas.set_zoom(1)
    idle(0.2)
    sharpen(canvas)
    # A first step, so that the timed ones are those of a document already being worked on.
    canvas.document.commit("Rename", canvas.document.committed.changed(title="Edited"))
    window.toolbox.use("terrain", "crater")
    for _ in range(40):
        point = QPoint(places.randrange(200, 1400), places.randrange(100, 900))
        QTest.mouseMove(canvas.viewport(), point)
        idle(0.02)
        painted.append(
            timed(lambda at=point: QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at))
        )
        assert canvas.document.history.index() == 2
        # Long enough for the validator to be sent the change.
        idle(0.3)
        undone.append(timed(window.commands["edit.undo"].trigger))
        idle(0.02)
    canvas.document.history.undo()
    print(f"  dab:  {spread(painted)}\n  undo: {spread(undone)}")


def pan_and_zoom(canvas):
    canvas.fit()
    idle(0.5)
    bar = canvas.horizontalScrollBar()
    while canvas.zoom < 8:
        steps, settling = [], []
        for _ in range(4):
            steps.append(timed(lambda: canvas.zoom_by(1)))
            settling.append(sharpen(canvas))
        pans = [timed(lambda by=by: bar.setValue(bar.value() + by)) for by in [16] * 30 + [-16] * 30]
        print(
            f"  to {canvas.zoom:4.0%}: zoom {spread(steps)}; sharp in {max(settling):3.0f} ms\n"
            f"           pan  {spread(pans)}"
        )


def main(folder):
    os.environ["HEXWRIGHT_HOME"] = str(folder)
    app = application()
    window = MainWindow()
    window.showNormal()
    window.resize(VIEW + QSize(680, 170))
    idle(0.5)
    for side in (10, 1):
        path = write_scenario(side, folder / f"{side}.hwscenario")
        opening = timed(lambda path=path: (window.filing.open(path), app.processEvents()))
        canvas = window.editor.canvas
        shown, rest = canvas.viewport().size(), sharpen(canvas)
        print(f"{len(canvas.hexmap.frame):,} hexes in {shown.width()} x {shown.height()} pixels")
        print(f"  first frame: {opening:.0f} ms, sharp {rest:.0f} ms later")
        window.resize(window.size() + VIEW - shown)
        idle(0.5)
        if side > 1:
            pan_and_zoom(canvas)
        dabs(window)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory of the window: {peak:.0f} MB")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
