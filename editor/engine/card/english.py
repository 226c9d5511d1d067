"""Plurals, lists and sentences."""

from __future__ import annotations

import re
from collections.abc import Iterable

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def joined(items: Iterable[str], word: str = "and") -> str:
    parts = list(items)
    if len(parts) < 2:
        return "".join(parts)
    # A last comma keeps the items apart when they are lists themselves.
    nested = any(re.search(r", | and | or ", re.sub(r"\(.*?\)|“.*?”", "", part)) for part in parts)
    return f"{', '.join(parts[:-1])}{',' * nested} {word} {parts[-1]}"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return capital(words) + ("" if words.rstrip("”").endswith((".", "!", "?")) else ".")


def quoted(name: str) -> str:
    return f"“{name}”"


def spoken(key: str) -> str:
    """A tag or a landmark, which has no name but its key."""
    return re.sub(r"[-_]+", " ", key)


def plural(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def singular(noun: str) -> str:
    if noun.endswith("ies"):
        return noun[:-3] + "y"
    return noun[:-2] if noun.endswith(("xes", "ches", "shes", "sses")) else noun.removesuffix("s")


def possessive(name: str) -> str:
    return name + ("'" if name.endswith("s") else "'s")


def spelt(number: int) -> str:
    return _SMALL[number] if 0 <= number < len(_SMALL) else f"{number:,}"


def dice(number: int) -> str:
    return "one die" if number == 1 else f"{spelt(number)} dice"


def times(number: int) -> str:
    return {0: "not at all", 1: "once", 2: "twice"}.get(number, f"{spelt(number)} times")


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first} to {last}"
