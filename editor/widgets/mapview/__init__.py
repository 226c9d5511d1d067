"""The map on screen, shared by the editor and the play-test."""
