"""The parts that install themselves in every play-test, in this order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .record.keeper import Keeper
from .tester.kit import Kit

if TYPE_CHECKING:
    from .screen import PlayScreen


def install(screen: PlayScreen) -> dict[str, Any]:
    extras: dict[str, Any] = {}
    if sandbox := screen.ruleset.sandbox:
        extras["tester"] = Kit(screen, sandbox, lambda turn: extras["record"].go_to_turn(turn))
    extras["record"] = Keeper(screen)
    return extras
