"""Many games between bots, and their statistics."""

DEFAULT_GAMES = 200
