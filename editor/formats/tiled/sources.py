"""Opening a map and the files that it names. Only ordinary files on this computer are ever read."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ...model import parsing
from ...model.errors import FileError
from .tmx import Fields, from_xml

Kind = TypeVar("Kind", bound=BaseModel)

# A web address or a network share. A drive has only one letter.
_ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]+:/|//|/\?\?/")
# White space, and what byte-order marks and UTF-16 put before the first character.
_LEADING = b" \t\r\n\x00\xef\xbb\xbf\xfe\xff"


def beside(file: Path, reference: str) -> Path | None:
    """The file that another refers to; None if it is not on this computer."""
    reference = reference.replace("\\", "/")
    return None if _ELSEWHERE.match(reference) else file.parent / reference


def contents(path: Path) -> bytes:
    # A pipe or a device might never end. Neither of these tests raises.
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        raise FileError(path, "cannot be read: it is a folder or a device, not a file")
    return parsing.contents(path)


def fields_of(data: bytes, path: Path, wanted: str) -> Fields:
    """`wanted` is "map" or "tileset". XML and JSON are told apart by how they begin, not by their names."""
    first = data.lstrip(_LEADING)[:1]
    if not first:
        raise FileError(path, "it is empty")
    if first not in b"<{":
        cause = f"this is not a Tiled {wanted}: it should begin with < or {{, with nothing before"
        raise FileError(path, cause, "line 1")
    fields: Fields = from_xml(data, path) if first == b"<" else parsing.parsed(data, path)
    # Old JSON has no type.
    guess = "map" if "layers" in fields else "tileset" if "tilewidth" in fields else None
    found = fields.get("type", guess)
    if found != wanted:
        known = found in ("map", "tileset", "world", "template")
        cause = f"this is a Tiled {found}, not a {wanted}" if known else f"this is not a Tiled {wanted}"
        raise FileError(path, cause)
    return fields


def checked(kind: type[Kind], fields: Any, path: Path, within: str = "") -> Kind:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        if first["type"] == "recursion_loop":
            raise FileError(path, "it is nested too deeply") from error
        place = within + "".join(
            f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"]
        )
        cause = "this is missing" if first["type"] == "missing" else parsing.expectation(first)
        if not isinstance(first["input"], dict | list):
            cause += f", not {json.dumps(first['input'], ensure_ascii=False)[:60]}"
        raise FileError(path, cause, place.removeprefix(".")) from error
