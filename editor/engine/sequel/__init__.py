"""Rewriting a scenario so that it begins at a position of one of its games."""
