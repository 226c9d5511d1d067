"""Starting the editor."""

from __future__ import annotations

import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from .window import MainWindow


def run(target: Path | str | None = None) -> int:
    """`target` is a file or a library id."""
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Hexwright")
    app.setDesktopFileName("hexwright")
    # Python would not see Ctrl+C until Qt next called into it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow()
    window.show()
    if target is not None:
        window.filing.open(target)
    return app.exec()
