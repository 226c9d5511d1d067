"""The players that are not people."""

from .random import RandomBot

BOTS = {"random": RandomBot, "standard": RandomBot}
