"""The three defenses of the 1986 manual: howitzers, GEVs and a mixed force."""

from .doctrines import GEV, HOWITZER, MIXED
from .player import DefenseBot

__all__ = ["GEV", "HOWITZER", "MIXED", "DefenseBot"]
