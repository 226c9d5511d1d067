"""The Shellshock bots."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ....engine.bots import BotProfile
from ....engine.game import Bot
from .random import RandomBot
from .standard import StandardBot

BOTS: Mapping[str, Callable[..., Bot[Any, Any]]] = {"random": RandomBot, "standard": StandardBot}
PROFILES = {
    "random": BotProfile("Takes any legal action. It is a yardstick, not an opponent."),
    "standard": BotProfile("Plays either side of any scenario to win, and quickly."),
}
