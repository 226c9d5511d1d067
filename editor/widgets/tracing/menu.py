"""The tracing commands of the Map menu, and the questions that they ask."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QStandardPaths
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QMenu, QVBoxLayout, QWidget

from ...edits.terrain import set_terrain
from ...edits.tracing.alignment import Alignment
from ...edits.tracing.proposal import propose
from ...edits.tracing.samples import tally
from ...model.errors import InputError
from ..commands import Command, editing
from ..labels import warn
from .aligning import AlignDialog
from .bar import TracingBar
from .jobs import wait_for
from .pictures import FILE_FILTER, pixels_of, read_picture
from .tracing import Source, Tracing

if TYPE_CHECKING:
    from ..window import MainWindow


def fill(window: MainWindow, menu: QMenu) -> None:
    Tracer(window)
    window.commands.fill(menu, "- trace.load trace.align trace.show trace.propose trace.forget trace.remove")


class Tracer(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.tracing: Tracing | None = None
        window.commands.declare(self._commands())
        self.bar = TracingBar(window.commands)
        # Under the map alone: a tool bar would take its height from the docks too.
        middle, maps = QWidget(), window.editor.takeCentralWidget()
        assert maps is not None
        layout = QVBoxLayout(middle)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(maps, 1)
        layout.addWidget(self.bar)
        window.editor.setCentralWidget(middle)
        self.bar.hide()
        window.workspace.switched.connect(self._follow_tab)

    def _commands(self) -> Iterator[Command]:
        def do(run: Callable[[Tracing], object]) -> Callable[[], object]:
            return lambda: self.tracing and run(self.tracing)

        def when(holds: Callable[[Tracing], object]) -> Callable[[], bool]:
            return editing(self._window, lambda _: bool(self.tracing and holds(self.tracing)))

        has_picture = when(lambda tracing: tracing.image is not None)
        yield Command(
            "trace.load",
            "&Trace a scan or photo…",
            "Lay a picture of a printed board over the map",
            do(self._load),
            icon="image-plus-outline",
            enabled=editing(self._window),
        )
        yield Command(
            "trace.align",
            "Align the picture…",
            "Move the four points that tie the picture to the map, or find a picture that has moved",
            do(self._realign),
            icon="crosshairs-gps",
            enabled=when(lambda tracing: tracing.image is not None or tracing.fault),
            short="Align…",
        )
        yield Command(
            "trace.show",
            "Show the picture",
            "Show or hide the picture",
            do(Tracing.toggle),
            ("K",),
            "image-outline",
            has_picture,
            when(lambda tracing: tracing.image is not None and tracing.is_shown),
            short="Picture",
        )
        yield Command(
            "trace.propose",
            "Propose terrain from the picture",
            "Paint the other hexes, or the selected ones, like the samples that they resemble",
            do(self._propose),
            icon="auto-fix",
            enabled=has_picture,
            short="Propose terrain",
        )
        yield Command(
            "trace.forget",
            "Forget the samples",
            "Keep the terrain as it is, but learn nothing from it",
            do(Tracing.forget_samples),
            enabled=when(lambda tracing: tracing.samples),
        )
        yield Command(
            "trace.remove",
            "Remove the picture",
            "Stop tracing. The picture's file is left alone",
            do(Tracing.remove),
            enabled=when(lambda tracing: tracing.source),
        )

    def _follow_tab(self) -> None:
        canvas = self._window.editor.canvas
        self.tracing = canvas.findChild(Tracing) if canvas else None
        if canvas and self.tracing is None:
            self.tracing = Tracing(canvas, self._window.toolbox)
            self.tracing.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.bar.show_tracing(self.tracing)
        self._window.commands.refresh()

    def _load(self, tracing: Tracing) -> None:
        pictures = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
        folder = str(tracing.source.path.parent) if tracing.source else pictures
        name, _ = QFileDialog.getOpenFileName(self._window, "Trace a scan or photo", folder, FILE_FILTER)
        if not name:
            return
        path = Path(name).resolve()
        try:
            image = wait_for(self._window, "Reading the picture…", lambda _: read_picture(path))
        except InputError as error:
            warn(self._window, "Cannot use the picture", str(error))
            return
        # The same picture again, or one that was missing, keeps its points.
        known = tracing.source and (tracing.image is None or tracing.source.path == path)
        if image is not None:
            self._align(tracing, path, image, tracing.source.alignment if tracing.source and known else None)

    def _realign(self, tracing: Tracing) -> None:
        if tracing.source and tracing.image is not None:
            self._align(tracing, tracing.source.path, tracing.image, tracing.source.alignment)
        else:
            self._load(tracing)

    def _align(self, tracing: Tracing, path: Path, image: QImage, known: Alignment | None) -> None:
        dialog = AlignDialog(self._window, tracing.document.hexmap.frame, image, known)
        if dialog.exec() and dialog.alignment:
            tracing.lay(Source(path, dialog.alignment), image)
        dialog.deleteLater()

    def _propose(self, tracing: Tracing) -> None:
        document, image, source = tracing.document, tracing.image, tracing.source
        assert image is not None and source is not None
        tracing.count_samples()
        frame, samples, selected = document.hexmap.frame, tracing.samples, document.hexes
        hexes = sorted({*selected, *samples} if selected else frame)
        try:
            if "terrain" in document.layers.guarded:
                raise InputError("Terrain is hidden or locked in the Layers panel.")
            terrain = wait_for(
                self._window,
                "Reading terrain from the picture…",
                lambda tell: propose(pixels_of(image), source.alignment, hexes, frame.box, samples, tell),
            )
            if terrain == {}:
                raise InputError(f"The picture covers no {'selected ' * bool(selected)}hex but the samples.")
        except InputError as error:
            warn(self._window, "Cannot propose terrain", str(error))
            return
        if terrain:
            tracing.note_proposal(terrain)
            document.commit("Propose terrain", set_terrain(document.committed, terrain))
            advice = "Any mistakes? Paint over a few and propose again."
            self._window.statusBar().showMessage(f"Proposed {tally(terrain.values())}. {advice}", 10_000)
