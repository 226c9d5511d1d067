"""The play-test screen. It knows kinds of input and display, and no game's rules."""
