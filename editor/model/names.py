"""Names as people type them: in any case, with any spacing, and with marks in Roman or Arabic figures."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Protocol

_MARK = re.compile(r"(?:mark|mk)([ivx]+|(?=\d))")
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
# Spaces that cannot be seen, which come with text pasted from a web page.
_UNSEEN = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—−"), "-")
# No name is longer, and comparing longer text would be slow.
LONGEST = 200


def typed(text: str) -> str:
    """With ordinary letters, digits, dashes and spaces in place of their look-alikes."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_UNSEEN | _DASHES)


def as_id(text: str, joiner: str = "_") -> str:
    return joiner.join(typed(text).lower().split())


def gist(text: str) -> str:
    """What every spelling of one name has in common: `Mark III-B` and `mk3b` both give `mk3b`."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:LONGEST]).casefold()))
    return _MARK.sub(
        lambda mark: f"mk{_ROMAN.index(mark[1]) or ''}" if mark[1] in _ROMAN else mark[0], letters
    )


def meant(text: str, known: Iterable[str]) -> str:
    """The one known name that the text spells; failing that, the text."""
    names = list(known)
    if text in names:
        return text
    if (spelt := as_id(text)) in names:
        return spelt
    wanted = gist(text)
    alike = {name for name in names if wanted and gist(name) == wanted}
    return alike.pop() if len(alike) == 1 else text


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


def id_meant(text: str, things: Collection[Named]) -> str:
    """The id of the one thing whose id, or else whose name, the text spells; failing that, the text."""
    ids = [each.id for each in things]
    if (found := meant(text, ids)) in ids:
        return found
    alike = [each.id for each in things if gist(text) and gist(each.name) == gist(text)]
    return alike[0] if len(alike) == 1 else text


def typed_path(name: str | os.PathLike[str]) -> Path:
    """A pasted path may come with spaces or quotes around it, or with its accents composed another way."""
    text = os.fspath(name)
    bare = os.path.expanduser(text.strip().strip("\"'"))  # noqa: PTH111 - it never raises
    spellings = (text, bare, unicodedata.normalize("NFC", bare), unicodedata.normalize("NFD", bare))
    return Path(next(filter(os.path.isfile, spellings), text))
