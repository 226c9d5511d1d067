"""The players that are not people."""

BOTS = {}
