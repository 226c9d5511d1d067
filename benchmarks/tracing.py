"""How well terrain is read from bad photographs, and what a picture and the minimap cost the window.

    python -m benchmarks.tracing [accuracy] [speed]

Without a display, set QT_QPA_PLATFORM=offscreen.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize

from benchmarks.editor import VIEW, dabs, idle, pan_and_zoom, spread, timed, write_scenario
from hexwright.edits.tracing.proposal import propose
from hexwright.maps.assemble import assemble, layout_of
from hexwright.maps.generator import Recipe, generate
from hexwright.model import library
from hexwright.widgets.app import application
from hexwright.widgets.tracing.menu import Tracer
from hexwright.widgets.tracing.pictures import pixels_of, read_picture
from hexwright.widgets.tracing.tracing import Source
from hexwright.widgets.window import MainWindow
from tests.tracing.photos import photograph, samples_of, shares_right

# The method was worked out on seeds below 1000.
SEEDS = range(1000, 1006)
CHOICES = 3


def shipped(name):
    return assemble(layout_of(library.board(name)))


def measure(title, maps, counts, harshness=1.0):
    """A photograph for each map and seed, and several choices of samples for each count."""
    shares, seconds = [], []
    for hexmap, seed in maps:
        photo = photograph(hexmap, seed, harshness)
        pixels, frame = pixels_of(photo.image), hexmap.frame
        for count in counts:
            for choice in range(CHOICES):
                samples, start = samples_of(hexmap, f"{seed}/{count}/{choice}", count), time.perf_counter()
                shares.append(
                    shares_right(hexmap, propose(pixels, photo.alignment, list(frame), frame.box, samples))
                )
                seconds.append(time.perf_counter() - start)
    (mean, rough), (worst, worst_rough) = np.mean(shares, axis=0), np.min(shares, axis=0)
    print(
        f"{title:24} {len(shares):3} trials: all hexes {mean:6.1%} (worst {worst:6.1%}), "
        f"not clear {rough:6.1%} (worst {worst_rough:6.1%}), {statistics.median(seconds):.2f} s each",
        flush=True,
    )


def accuracy():
    boards = {name: shipped(name) for name in ("g1", "g2", "s1", "s2", "ogre")}
    for number, (name, hexmap) in enumerate(boards.items()):
        measure(name, [(hexmap, seed + 100 * number) for seed in SEEDS], (2, 3))
    generated = [(assemble(layout_of(generate(Recipe(seed, damage=0.6)))), seed) for seed in SEEDS]
    measure("generated, with damage", generated, (2, 3))
    each = [
        (hexmap, 2000 + 10 * number + seed)
        for number, hexmap in enumerate(boards.values())
        for seed in (0, 1)
    ]
    measure("one sample a terrain", each, (1,))
    measure("twice as bad a photo", each, (2, 3), harshness=2.0)


def time_the_view(window, title):
    idle(2)
    print(title)
    pan_and_zoom(window.editor.canvas)
    window.editor.canvas.fit()
    dabs(window)


def speed(folder):
    window = MainWindow()
    window.showNormal()
    window.resize(VIEW + QSize(680, 240))
    window.filing.open(write_scenario(10, folder / "10.hwscenario"))
    idle(2)
    print("10 x 10 boards, with the minimap out of sight")
    dabs(window)
    window.workspace.document.history.setIndex(0)
    window.editor.reveal("minimap")
    start, turns = time.perf_counter(), []
    while not window.editor.minimap.is_current:
        turns.append(timed(lambda: None))
        time.sleep(0.001)
    pieces = spread([turn for turn in turns if turn > 0.5])
    print(f"Minimap of 10 x 10 boards: whole in {time.perf_counter() - start:.1f} s; a piece: {pieces}")
    dabs(window)

    photo, path = photograph(shipped("s1"), 0), folder / "photo.jpg"
    photo.image.scaledToHeight(7400).save(str(path))
    start = time.perf_counter()
    image = read_picture(path)
    print(f"Reading a 48-megapixel JPEG: {time.perf_counter() - start:.1f} s")
    window.filing.open(write_scenario(1, folder / "1.hwscenario"))
    tracing, canvas = window.findChild(Tracer).tracing, window.editor.canvas
    window.resize(window.size() + VIEW - canvas.viewport().size())
    time_the_view(window, "One board")
    tracing.lay(Source(path, photo.alignment), image)
    while tracing.is_busy:
        idle(0.1)
    window.resize(window.size() + VIEW - canvas.viewport().size())
    time_the_view(window, "One board under its picture")
    for each in window.editor.canvases:
        each.document.history.setClean()
    window.close()


if __name__ == "__main__":
    app = application()
    parts = sys.argv[1:] or ["accuracy", "speed"]
    if "accuracy" in parts:
        accuracy()
    if "speed" in parts:
        with tempfile.TemporaryDirectory() as home:
            os.environ["HEXWRIGHT_HOME"] = home
            speed(Path(home))
