"""Visiting every record inside a document."""

from __future__ import annotations

from collections.abc import Iterator

from .base import Record


def records(value: object) -> Iterator[Record]:
    """Each record in a record or a tuple, parents first."""
    if isinstance(value, Record):
        yield value
        value = tuple(value.__dict__.values())
    if type(value) is tuple:
        for item in value:
            yield from records(item)
