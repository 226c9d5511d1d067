"""The parts that install themselves in every play-test, in this order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .record.keeper import Keeper
from .tester.kit import Kit

if TYPE_CHECKING:
    from .screen import PlayScreen


def install(screen: PlayScreen) -> dict[str, Any]:
    extras: dict[str, Any] = {}
    extras["tester"] = Kit(screen, lambda position, line: extras["record"].winding.seek(position, line))
    extras["record"] = Keeper(screen)
    return extras
