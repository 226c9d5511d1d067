"""JSON laid out for people: short things on one line, terrain one row a line."""

from __future__ import annotations

import json
import textwrap
from typing import Any

_WIDTH = 110


def pretty(value: Any) -> str:
    return _laid_out(value, "", "") + "\n"


def _flat(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _laid_out(value: Any, key: str, indent: str) -> str:
    flat = _flat(value)
    fits = len(indent) + len(key) + len(flat) + 5 <= _WIDTH and indent and '"terrain": [' not in flat
    if not isinstance(value, dict | list) or not value or (fits and key != "terrain"):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f"{inner}{_flat(name)}: {_laid_out(item, name, inner)}" for name, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if all(isinstance(item, int) for item in value):
        numbers = textwrap.fill(flat[1:-1], _WIDTH, initial_indent=inner, subsequent_indent=inner)
        return f"[\n{numbers}\n{indent}]"
    return "[\n" + ",\n".join(inner + _laid_out(item, "", inner) for item in value) + f"\n{indent}]"
