"""The players that are not people."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random

from ....engine.game import Bot
from ..actions import Action
from ..game import OgreGame
from ..state import State
from .random import RandomBot
from .standard import StandardBot

BOTS: Mapping[str, Callable[[OgreGame, str, Random], Bot[State, Action]]] = {
    "random": RandomBot,
    "standard": StandardBot,
}
