"""What a card is made of. Every text is plain, never markup."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str


@dataclass(frozen=True, slots=True)
class Bullets:
    items: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Grid:
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Block = Paragraph | Bullets | Grid


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    author: str
    sections: tuple[Section, ...]
    # Whose copy it is, where nothing else says so.
    copy: str = ""


def bullets(items: Iterable[str]) -> list[Block]:
    """One block, or none if there is nothing to list."""
    found = tuple(items)
    return [Bullets(found)] if found else []


def paragraph(sentences: Iterable[str]) -> list[Block]:
    text = " ".join(filter(None, sentences))
    return [Paragraph(text)] if text else []


def prose(text: str) -> list[Block]:
    """A designer's own words, a paragraph to a line."""
    return [Paragraph(line.strip()) for line in text.splitlines() if line.strip()]
