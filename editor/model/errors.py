"""Refusals of bad input, worded for the user."""

from __future__ import annotations

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """Input that cannot be used. The message is complete and safe to show as plain text."""


class FileError(InputError):
    def __init__(self, file: object, cause: str, place: str = "") -> None:
        super().__init__(": ".join(part for part in (str(file), place, cause) if part))


def choices(wrong: str, known: Iterable[str]) -> str:
    """The sentence that follows "there is no such thing"."""
    names = sorted(known)
    close = difflib.get_close_matches(wrong.lower(), names, n=1)
    if close:
        return f"Did you mean {close[0]!r}?"
    return f"Choose from: {', '.join(names)}." if names else "There are none."
