"""Importing a Tiled map."""
