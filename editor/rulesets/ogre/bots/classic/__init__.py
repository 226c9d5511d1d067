"""The Ogre of the 1986 computer game, as its manual describes it."""

from .constants import PROFILE
from .player import ClassicBot

__all__ = ["PROFILE", "ClassicBot"]
