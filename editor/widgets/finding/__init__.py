"""Finding a command by its name, and a key by what it does."""
