"""Hexwright: a map and scenario editor for hex wargames."""
