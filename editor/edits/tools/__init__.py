"""Tools take the pointer in board coordinates, and know neither Qt nor any game."""
