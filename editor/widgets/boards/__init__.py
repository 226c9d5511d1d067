"""Boards in the window: arranging, generating, resizing and keeping your own."""
