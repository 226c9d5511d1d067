"""The parts that install themselves in every play-test, in this order."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .screen import PlayScreen


def install(screen: PlayScreen) -> dict[str, object]:
    extras: dict[str, object] = {}
    return extras
