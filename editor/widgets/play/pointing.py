"""The mouse on the map: clicks, and previews of what they would do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from ...edits.tools.base import Pointer
from ...engine.display import Pick
from ..describe import describe_hex

if TYPE_CHECKING:
    from .screen import PlayScreen


@dataclass(frozen=True, slots=True)
class Errand:
    """Something other than the game that wants the clicks on the map for a while."""

    prompt: str
    # May raise IllegalAction to say why not.
    click: Callable[[Pick], object]
    # Words for the hex under the pointer.
    preview: Callable[[Pick], str] = lambda pick: ""
    # Called when it ends, whatever ends it.
    ended: Callable[[], object] = lambda: None


class Pointing(QObject):
    def __init__(self, screen: PlayScreen) -> None:
        super().__init__(screen)
        self._screen, self._view = screen, screen.view
        self._pointer: Pointer | None = None
        self._view.pressed.connect(self._click)
        self._view.hovered.connect(self._hover)
        self._view.right_clicked.connect(screen.cancel)
        for bar in (self._view.horizontalScrollBar(), self._view.verticalScrollBar()):
            bar.valueChanged.connect(self._lose_pointer)

    def present(self) -> None:
        self._hover(self._pointer)

    def _lose_pointer(self) -> None:
        """The map has slid from under the pointer."""
        self._hover(None)

    def _click(self, pointer: Pointer) -> None:
        if pointer.hex in self._view.hexmap:
            self._screen.pick(Pick(pointer.hex, pointer.token))

    def _hover(self, pointer: Pointer | None) -> None:
        self._pointer, screen = pointer, self._screen
        if pointer is None or pointer.hex not in self._view.hexmap:
            screen.marks.preview(None)
            screen.described.emit("")
            return
        units = [token.summary for token in self._view.tokens.stack(pointer.hex)]
        units += [each.summary for each in screen.shown.objectives if each.at == pointer.hex]
        screen.described.emit(describe_hex(self._view.hexmap, screen.ruleset, pointer.hex, units))
        pick, conductor = Pick(pointer.hex, pointer.token), screen.conductor
        if screen.errand:
            screen.marks.preview(pointer.hex, screen.errand.preview(pick))
        elif (
            conductor.awaits_person
            and not conductor.curtained
            and (preview := conductor.presenter.preview(conductor.view(), pick))
        ):
            screen.marks.preview(pointer.hex, preview.text, preview.path)
        else:
            screen.marks.preview(None)
