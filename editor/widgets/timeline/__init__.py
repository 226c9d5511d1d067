"""The turn timeline."""
