"""What can be looked up: the menus' commands as they are declared, and the keys of each screen."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from ..play.choices import buttons_of
from .screenkeys import PLAY, SCREEN_KEYS

if TYPE_CHECKING:
    from ..window import MainWindow


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    keys: str
    # A menu or a screen.
    place: str
    help: str = ""
    action: QAction | None = None

    def rank(self, query: str) -> int | None:
        """Lower is better. None unless it has every word."""
        words, name, keys = query.casefold().split(), self.name.casefold(), self.keys.casefold()
        if "".join(words) in keys.split(", "):
            return 0
        texts = (name, f"{name} {keys} {self.place} {self.help}".casefold())
        found = next((rank for rank, text in enumerate(texts, 2) if all(w in text for w in words)), None)
        return 1 if name.startswith(" ".join(words)) else found


def commands(holder: QMenuBar | QMenu, place: str = "") -> Iterator[Entry]:
    for action in holder.actions():
        text, _, shown_key = action.text().partition("\t")
        name = re.sub("&(.)", r"\1", text)
        if isinstance(menu := QMenu.menuInAction(action), QMenu):
            yield from commands(menu, f"{place} > {name}" if place else name)
        elif action.statusTip():
            keys = (each.toString(QKeySequence.SequenceFormat.NativeText) for each in action.shortcuts())
            yield Entry(name, ", ".join(keys) or shown_key, place, action.statusTip(), action)


def shortcuts(window: MainWindow) -> list[Entry]:
    """During a game, its keys come first."""
    found = [each for each in commands(window.menuBar()) if each.keys]
    for place, keys in SCREEN_KEYS.items():
        found += (Entry(does, _native(key), place) for key, does in keys.items())
    if window.playing is None:
        return found
    offered = (each for each in buttons_of(window.playing.shown.sections) if each.key)
    now = [Entry(each.label, each.key, f"{PLAY}, just now", each.help) for each in offered]
    return now + sorted(found, key=lambda each: each.place != PLAY)


def _native(keys: str) -> str:
    return keys.replace("Ctrl", "Cmd") if sys.platform == "darwin" else keys
