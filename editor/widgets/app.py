"""Starting the editor."""

from __future__ import annotations

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from ..model.scenario import Scenario
from .document import Document
from .safety.faults import catching_faults
from .safety.recovering import offer_recovery
from .safety.shields import shield_overrides
from .window import MainWindow


def application() -> QApplication:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Hexwright")
    app.setDesktopFileName("hexwright")
    # A large map is a few hundred thousand tuples, which the collector would otherwise keep looking through.
    gc.set_threshold(100_000)
    return app


def run(target: Path | str | Scenario | None = None) -> int:
    """`target` is a file, a library id, or a scenario that has no file."""
    app = application()
    # Python would not see Ctrl+C until Qt next called into it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    shield_overrides()
    window = MainWindow()
    with catching_faults(window):
        window.show()
        # From the event loop, so that a fault in opening is caught like any other.
        QTimer.singleShot(0, lambda: _begin(window, target))
        return app.exec()


def _begin(window: MainWindow, target: Path | str | Scenario | None) -> None:
    if isinstance(target, Scenario):
        window.edit(Document(target))
    elif target is not None:
        window.filing.open(target)
    # A turn later, once the widgets that opening replaced have gone from behind the dialog.
    QTimer.singleShot(0, lambda: offer_recovery(window))
