"""Refusals of bad input, worded for the user."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping

from .names import gist

_MOST_LISTED = 60
_MOST_STEPS = 20
_LONGEST_QUOTE = 80


class InputError(Exception):
    """Input that cannot be used. The message is complete and safe to show as plain text."""


class FileError(InputError):
    def __init__(self, file: object, cause: str, place: str = "") -> None:
        super().__init__(": ".join(part for part in (str(file), place, cause) if part))


class Fault(Exception):
    """Something wrong in a file. Its place is filled in on the way out, at no cost to a clean file."""

    def __init__(self, cause: str, *steps: str | int) -> None:
        super().__init__(cause)
        self.cause, self.steps = cause, list(steps)

    @property
    def place(self) -> str:
        steps = [f"[{step}]" if isinstance(step, int) else f".{shortened(step)}" for step in self.steps]
        if len(steps) > _MOST_STEPS:
            steps[_MOST_STEPS // 2 : -_MOST_STEPS // 2] = ["…"]
        return "".join(steps).removeprefix(".")


class Beyond(Fault):
    """A limit, or a newer format. Not even a variant may hold it."""


def nearest(wrong: str, known: Mapping[str, str]) -> str | None:
    """`known` gives an id for each way to spell it."""
    gists = {gist(spelling): name for spelling, name in sorted(known.items(), reverse=True)}
    close = difflib.get_close_matches(gist(wrong), gists, n=1)
    return gists[close[0]] if close else None


def choices(wrong: str, known: Iterable[str]) -> str:
    """The sentence that follows "there is no such thing"."""
    names = sorted(known)
    if close := nearest(wrong, {name: name for name in names}):
        return f"Did you mean {close!r}?"
    more = ", and others" if len(names) > _MOST_LISTED else ""
    return f"Choose from: {', '.join(names[:_MOST_LISTED])}{more}." if names else "There are none."


def shortened(text: str) -> str:
    """Fit to quote in a message."""
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
