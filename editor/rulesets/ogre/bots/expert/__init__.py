"""A bot that searches ahead, by having the standard bot play out each of several plans."""

from .....engine.bots import BotProfile, BotSetting
from .player import SIMULATIONS, ExpertBot

PROFILE = BotProfile(
    "Plays several plans out ahead, and follows the best. It is stronger than the standard bot, and slower.",
    (
        BotSetting(
            "simulations",
            "Simulations a turn",
            "How many trial games it plays in a turn of a small battle. A large battle gets fewer.",
            SIMULATIONS,
            1,
            100_000,
            whole=True,
        ),
    ),
)

__all__ = ["PROFILE", "ExpertBot"]
