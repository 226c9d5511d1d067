"""Boards and edits assembled into one playable map; zones resolved to hexes."""
