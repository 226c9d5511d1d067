"""The `hexwright` command."""
