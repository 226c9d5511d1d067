"""The players that are not people."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ....engine.bots import BotProfile
from ....engine.game import Bot
from ..actions import Action
from ..state import State
from .random import RandomBot
from .standard import StandardBot

BOTS: Mapping[str, Callable[..., Bot[State, Action]]] = {
    "random": RandomBot,
    "standard": StandardBot,
}
PROFILES: Mapping[str, BotProfile] = {
    "random": BotProfile("Takes any legal action. It is a yardstick, not an opponent."),
    "standard": BotProfile("Plays any side of any scenario to win, and quickly."),
}
