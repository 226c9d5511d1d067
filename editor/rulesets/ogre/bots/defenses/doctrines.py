"""The three defenses of the 1986 manual, as data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .....engine.bots import BotProfile, BotSetting

INFANTRY = "infantry"
# In victory points: the Basic Scenario's twelve armor units and twenty squads.
_ARMOR_POINTS, _INFANTRY_POINTS = 72, 40


class Line(NamedTuple):
    """Where the units of one type set up, side by side."""

    # As a share of the way from what they guard to the Ogre's entrance.
    depth: float
    # Hexes between neighbours; None to spread evenly across the whole zone.
    gap: float | None = 1.5


class Doctrine(NamedTuple):
    help: str
    # The type that it is built round, and the share of the armor that goes on it.
    mainstay: str
    core: float
    # How the rest of the armor is divided.
    support: Mapping[str, float]
    lines: Mapping[str, Line]
    # It turns to the long-range weapons before the Ogre reaches the howitzers, slowed or not.
    shields_howitzers: bool = False
    # The lines' depths are multiplied by this.
    depth: float = 1
    # The last phase begins with the Ogre this many hexes from what they guard.
    close: float = 3
    # The first phase lasts until the Ogre is slowed, or has come this share of its way.
    early: float = 0.4

    def shares(self) -> dict[str, float]:
        """Of a budget that could buy anything, in victory points."""
        rest = (1 - self.core) / sum(self.support.values())
        armor = {self.mainstay: self.core, **{kind: rest * share for kind, share in self.support.items()}}
        shares = {kind: _ARMOR_POINTS * share for kind, share in armor.items() if share > 0}
        return {**shares, INFANTRY: _INFANTRY_POINTS}

    def profile(self, mainstay: str) -> BotProfile:
        return BotProfile(
            f"{self.help} The standard bot plays whatever is not a defense against an Ogre.",
            (
                BotSetting(
                    "core",
                    f"Share of {mainstay}",
                    f"The share of its armor that goes on {mainstay}.",
                    self.core,
                    0,
                    1,
                ),
                BotSetting(
                    "depth",
                    "Depth of the lines",
                    "Multiplies how far forward of the command post each line sets up.",
                    self.depth,
                    0.1,
                    3,
                ),
                BotSetting(
                    "early",
                    "Length of the first phase",
                    "It fires at treads until the Ogre is slowed, or has come this share of its way.",
                    self.early,
                    0,
                    1,
                ),
                BotSetting(
                    "close",
                    "Last stand",
                    "With the Ogre this many hexes from the command post, all fire goes at its treads.",
                    self.close,
                    0,
                    30,
                    whole=True,
                ),
            ),
        )


HOWITZER = Doctrine(
    "The 1986 manual's wall of howitzers with overlapping fire, and a small mobile force to strip the Ogre's "
    "long-range weapons first.",
    "howitzer",
    0.5,
    {"heavy_tank": 1, "missile_tank": 1},
    {
        "howitzer": Line(0.28, 2.5),
        "heavy_tank": Line(0.5),
        "missile_tank": Line(0.42, 3),
        INFANTRY: Line(0.35),
    },
    shields_howitzers=True,
)
GEV = Doctrine(
    "The 1986 manual's screen of GEVs, which strike the Ogre and withdraw out of its reach.",
    "gev",
    0.75,
    {"missile_tank": 1},
    {"gev": Line(0.7, None), "missile_tank": Line(0.35, 3), INFANTRY: Line(0.3)},
)
MIXED = Doctrine(
    "The 1986 manual's defense in depth: GEVs, then heavy and missile tanks, then howitzers and infantry.",
    "gev",
    0.33,
    {"howitzer": 2, "heavy_tank": 1, "missile_tank": 1},
    {
        "gev": Line(0.65, 3),
        "heavy_tank": Line(0.5),
        "missile_tank": Line(0.4, 3),
        "howitzer": Line(0.22, 2),
        INFANTRY: Line(0.3),
    },
)
