"""VASSAL's XML elements, and the delimited lists inside them."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element, SubElement

MODULE = "VASSAL.build.module."
WIDGET = "VASSAL.build.widget."
# XML cannot hold these at all.
_FORBIDDEN = re.compile("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\ud800-\\udfff\\ufffe\\uffff]")


def legal(text: str) -> str:
    return _FORBIDDEN.sub("", text)


def plain(text: str) -> str:
    return " ".join(legal(text).split())


def add(parent: Element, tag: str, /, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: _spelled(value) for name, value in attributes.items()})


def sequence(delimiter: str, *tokens: object) -> str:
    """Lists nest, and each level escapes only its own delimiter."""
    return delimiter.join(_escaped(_spelled(token), delimiter) for token in tokens)


def _spelled(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _escaped(token: str, delimiter: str) -> str:
    escaped = token.replace(delimiter, "\\" + delimiter)
    # A last backslash would swallow the delimiter after it, and VASSAL strips apostrophes from both ends.
    is_unsafe = "\\" in (token[:1], token[-1:]) or token[:1] == token[-1:] == "'"
    return f"'{escaped}'" if is_unsafe else escaped
