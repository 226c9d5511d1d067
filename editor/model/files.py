"""Reading and writing documents. Every failure names the file, the place and the cause."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from .base import Id, Record
from .errors import Fault, FileError, shortened
from .forces import Price
from .limits import MAX_FILE_BYTES
from .names import as_id
from .parsing import SIZE_LIMIT, contents, decoded, excess, expectation, parsed, text_of
from .saving import write_bytes as write_bytes
from .text import pretty
from .tidying import tidied
from .zones import Colour

Document = TypeVar("Document", bound=Record)

_OURS = "hexwright-"
# How Hexwright begins a file.
_HEAD = re.compile(r'\s*\{\s*(?:"\$schema"\s*:\s*"[^"]*"\s*,\s*)?"format"\s*:\s*"([a-z-]+)"')
_HEAD_BYTES = 1024
# To list more would take too much memory.
_MOST_FAULTS = 20_000
_PATTERNS = {
    get_args(Id)[1].pattern: "an id is lower-case letters, digits, dots, dashes and underscores",
    get_args(Colour)[1].pattern: 'a colour is written like "#3d7fd9"',
    get_args(Price)[1].pattern: 'a price is a whole number or a fraction, such as "1/2"',
}


def format_of(kind: type[Record]) -> str:
    return str(kind.model_fields["format"].default)


def noun(kind: type[Record]) -> str:
    return format_of(kind).removeprefix("hexwright-")


def suffix(kind: type[Record]) -> str:
    return f".hw{noun(kind)}"


def schema_name(kind: type[Record]) -> str:
    return f"{noun(kind)}.schema.json"


def dumps(document: Record) -> str:
    fields = document.model_dump(mode="json", exclude_defaults=True)
    return pretty({"$schema": schema_name(type(document)), **fields})


def loads(data: bytes | str, *kinds: type[Document], name: object = "text") -> Document:
    """The document in the data, which must be of one of these kinds."""
    fields = parsed(data, name)
    wanted, found = " or ".join(noun(kind) for kind in kinds), _format_in(fields)
    kind = next((kind for kind in kinds if format_of(kind) == found), None)
    if kind is None:
        if found.startswith(_OURS):
            raise FileError(name, f"this is a {shortened(found.removeprefix(_OURS))} file, not a {wanted}")
        raise FileError(name, f'this is not a Hexwright {wanted}: it lacks "format": "{format_of(kinds[0])}"')
    fields.pop("$schema", None)
    try:
        fields = tidied(fields, kind)
        return kind.model_validate(fields)
    except Fault as fault:
        raise FileError(name, fault.cause, fault.place) from None
    except ValidationError as error:
        raise _explained(error, fields, name) from error
    except RecursionError as error:
        raise FileError(name, "it is nested too deeply") from error


def _format_in(fields: Any) -> str:
    given = (value for key, value in fields.items() if as_id(key) == "format") if type(fields) is dict else ()
    return next((as_id(value, "-") for value in given if isinstance(value, str)), "")


def read(path: Path, *kinds: type[Document]) -> Document:
    # As text, so that the bytes are not held while it is parsed.
    return loads(text_of(contents(path), path), *kinds, name=path)


def holds(path: Path, kind: type[Record]) -> bool:
    """By its name, or by what it says it is: mail programs and browsers rename what they carry."""
    return path.suffix.lower() == suffix(kind) or format_at(path) == format_of(kind)


def format_at(path: Path) -> str:
    """The `format` of the file, if it has one."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            head = decoded(file.read(_HEAD_BYTES), "replace")
        if found := _HEAD.match(head):
            return found[1]
        return _format_in(parsed(contents(path), path)) if head.lstrip().startswith("{") else ""
    except (OSError, ValueError, FileError):
        return ""


def encoded(document: Record, path: Path) -> bytes:
    """What `write` puts in the file. It refuses what could not be read again."""
    text = dumps(document)
    data = text.encode("utf-8")
    if len(data) > MAX_FILE_BYTES:
        raise FileError(path, f"cannot be saved: it would be larger than {SIZE_LIMIT}")
    if cause := excess(text):
        raise FileError(path, f"cannot be saved: {cause}")
    return data


def write(document: Record, path: Path) -> None:
    write_bytes(encoded(document, path), path)


def _explained(error: ValidationError, fields: Any, name: object) -> FileError:
    if error.error_count() > _MOST_FAULTS:
        return FileError(name, f"it is too damaged to read: {error.error_count():,} of its values are wrong")
    first = error.errors(include_url=False)[0]
    place, value = Fault(""), fields
    for step in first["loc"]:
        # Steps that are not in the file are pydantic's names for the branches of a union.
        in_list = isinstance(value, list) and isinstance(step, int) and step < len(value)
        if in_list or (isinstance(value, dict) and step in value and value.get("kind") != step):
            place.steps.append(step)
            value = value[step]
    causes = {
        "missing": f"{first['loc'][-1] if first['loc'] else ''!r} is missing",
        "value_error": first["msg"].removeprefix("Value error, "),
    }
    cause = causes.get(first["type"])
    if cause is None:
        cause = _PATTERNS.get(first.get("ctx", {}).get("pattern", "")) or expectation(first)
        if first["type"] in ("int_type", "int_parsing") and "constant" in first["loc"]:
            cause = "this should be a number"
        if first["loc"][-1:] == ("bool",):
            cause = "this should be true, false, a whole number or a word"
        if "[key]" in first["loc"]:
            value = first["input"]
        if not isinstance(value, dict | list):
            cause += f", not {shortened(json.dumps(value, ensure_ascii=False))}"
    return FileError(name, cause, place.place)
