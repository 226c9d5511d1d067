"""Qt's fonts and painting for commands and scripts, which may have no display."""

from __future__ import annotations

import sys

from PySide6.QtGui import QGuiApplication

_started: list[QGuiApplication] = []


def ensure_application() -> None:
    """Starts Qt unless it is running. Call it on the main thread before drawing any text."""
    if QGuiApplication.instance() is None:
        # Windows and macOS always have their own platform, and only that finds their fonts.
        platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        _started.append(QGuiApplication(["hexwright", *platform]))
