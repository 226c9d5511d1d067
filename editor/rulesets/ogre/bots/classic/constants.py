"""The numbers that the 1986 design names and does not give. Values are its points: a tank is worth 100."""

from __future__ import annotations

from typing import NamedTuple

from .....engine.bots import BotProfile, BotSetting


class Constants(NamedTuple):
    damage: float = 4
    tread: float = 15
    draw: float = 150
    umbrella: float = 2
    foray: float = 0.5
    wimp: float = 100
    missiles: float = 6
    hits: float = 1


def _setting(key: str, name: str, highest: float, words: str, lowest: float = 0) -> BotSetting:
    return BotSetting(key, name, words, getattr(Constants(), key), lowest, highest)


PROFILE = BotProfile(
    "The Ogre of the 1986 computer game: it goes for howitzers and the command post, then leaves. "
    "The standard bot plays its side's other units.",
    (
        _setting(
            "damage",
            "Damage constant",
            100,
            "What each point of attack strength that can reach the Ogre costs; a tank is worth 100. "
            "More makes it cautious.",
        ),
        _setting(
            "tread", "Tread constant", 500, "What a tread unit lost in a ram costs. Less means more rams."
        ),
        _setting("draw", "Target draw", 2000, "What a full move towards its long-range target is worth."),
        _setting(
            "umbrella",
            "Haste under howitzers",
            10,
            "The draw is multiplied by this within a howitzer's range.",
            1,
        ),
        _setting(
            "foray",
            "Taste for easy kills",
            10,
            "The share of an attack's value that is added when it is safe.",
        ),
        _setting("wimp", "Cost of running scared", 2000, "What it costs to back away and attack nothing."),
        _setting(
            "missiles",
            "Missile release",
            1000,
            "Missiles are kept for howitzers and the command post until this much attack strength can reach "
            "the Ogre. 0 spends them at once; 1000 hoards them.",
        ),
        _setting(
            "hits",
            "Turns for a howitzer shot",
            20,
            "How many turns it would add to its route to be spared one howitzer shot.",
        ),
    ),
)
