"""The Diceland bots."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ....engine.bots import BotProfile
from ....engine.game import Bot
from .random import RandomBot

BOTS: Mapping[str, Callable[..., Bot[Any, Any]]] = {"random": RandomBot, "standard": RandomBot}
PROFILES = {"random": BotProfile("Takes any legal action. It is a yardstick, not an opponent.")}
