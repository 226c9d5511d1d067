"""The players that are not people."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from ....engine.bots import BotProfile
from ....engine.game import Bot
from ..actions import Action
from ..state import State
from .classic import PROFILE as CLASSIC
from .classic import ClassicBot
from .defenses import GEV, HOWITZER, MIXED, DefenseBot
from .expert import PROFILE as EXPERT
from .expert import ExpertBot
from .random import RandomBot
from .standard import StandardBot

BOTS: Mapping[str, Callable[..., Bot[State, Action]]] = {
    "random": RandomBot,
    "standard": StandardBot,
    "expert": ExpertBot,
    "classic": ClassicBot,
    "howitzer": partial(DefenseBot, HOWITZER),
    "gev": partial(DefenseBot, GEV),
    "mixed": partial(DefenseBot, MIXED),
}
PROFILES: Mapping[str, BotProfile] = {
    "random": BotProfile("Takes any legal action. It is a yardstick, not an opponent."),
    "standard": BotProfile("Plays any side of any scenario to win, and quickly."),
    "expert": EXPERT,
    "classic": CLASSIC,
    "howitzer": HOWITZER.profile("howitzers"),
    "gev": GEV.profile("GEVs"),
    "mixed": MIXED.profile("GEVs"),
}
