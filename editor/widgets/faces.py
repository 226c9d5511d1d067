"""A scenario's units as counters, and as icons."""

from __future__ import annotations

from PySide6.QtGui import QIcon, QPixmap

from ..art.counters import counter_image
from ..engine.display import Counter
from ..engine.faces import colour_of, face, group_name, tokens, unit_name

__all__ = ["colour_of", "counter_icon", "face", "group_name", "tokens", "unit_name"]


def counter_icon(counter: Counter, pixels: int) -> QIcon:
    return QIcon(QPixmap.fromImage(counter_image(counter, pixels)))
