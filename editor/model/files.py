"""Reading and writing documents. Every failure names the file, the place and the cause."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from .base import Id, Record
from .errors import FileError, choices
from .limits import MAX_EXPRESSION_DEPTH, MAX_FILE_BYTES
from .saving import write_bytes as write_bytes
from .text import pretty
from .zones import Colour

Document = TypeVar("Document", bound=Record)

_SIZE_LIMIT = f"the limit of {MAX_FILE_BYTES // 2**20} MB"
_HEAD_BYTES = 200
_PATTERNS = {
    get_args(Id)[1].pattern: "an id is lower-case letters, digits, dots, dashes and underscores",
    get_args(Colour)[1].pattern: 'a colour is written like "#3d7fd9"',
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
    wanted = " or ".join(noun(kind) for kind in kinds)
    found = fields.get("format") if isinstance(fields, dict) else None
    kind = next((kind for kind in kinds if format_of(kind) == found), None)
    if kind is None:
        if isinstance(found, str) and found.startswith("hexwright-"):
            raise FileError(name, f"this is a {found.removeprefix('hexwright-')} file, not a {wanted}")
        raise FileError(name, f'this is not a Hexwright {wanted}: it lacks "format": "{format_of(kinds[0])}"')
    version, newest = fields.get("version"), kind.model_fields["version"].default
    if isinstance(version, int) and version > newest:
        cause = f"a newer Hexwright saved it (format {version}; this one reads {newest}). Upgrade to open it"
        raise FileError(name, cause)
    fields.pop("$schema", None)
    _check_values(fields, name)
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise _explained(error, fields, name) from error


def read(path: Path, *kinds: type[Document]) -> Document:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror or error}") from error
    return loads(data, *kinds, name=path)


def holds(path: Path, kind: type[Record]) -> bool:
    """By its name, or by how it begins: mail programs and browsers rename what they carry."""
    if path.suffix.lower() == suffix(kind):
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return f'"{format_of(kind)}"'.encode() in file.read(_HEAD_BYTES)
    return False


def encoded(document: Record, path: Path) -> bytes:
    data = dumps(document).encode("utf-8")
    if len(data) > MAX_FILE_BYTES:
        raise FileError(path, f"cannot be saved: it would be larger than {_SIZE_LIMIT}")
    return data


def write(document: Record, path: Path) -> None:
    write_bytes(encoded(document, path), path)


def parsed(data: bytes | str, name: object) -> Any:
    if len(data) > MAX_FILE_BYTES:
        raise FileError(name, f"it is larger than {_SIZE_LIMIT}")
    if not data.strip():
        raise FileError(name, "it is empty")

    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if key in fields:
                raise FileError(name, f"the key {key!r} appears twice in one object")
            fields[key] = value
        return fields

    try:
        # Given bytes, json recognises UTF-8, UTF-16 and their byte-order marks.
        return json.loads(data, object_pairs_hook=unrepeated)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileError(name, f"not valid JSON ({_json_fault(error)})", place) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(name, "not UTF-8 text; save it as UTF-8", f"line {line}") from error
    except RecursionError as error:
        raise FileError(name, "it is nested too deeply") from error
    except ValueError as error:
        raise FileError(name, "it holds a number with too many digits") from error


def _json_fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("//", "/*", "#")):
        return "comments are not allowed"
    if before.endswith(",") and after.startswith(("}", "]")):
        return "remove the comma before this bracket"
    if not after.strip():
        return "the file is cut short"
    return error.msg


def _check_values(fields: dict[str, Any], name: object) -> None:
    pending: list[tuple[Any, int, str]] = [(value, 0, key) for key, value in fields.items()]
    while pending:
        value, depth, place = pending.pop()
        if isinstance(value, dict):
            depth += "kind" in value
            if depth > MAX_EXPRESSION_DEPTH:
                raise FileError(name, f"expressions nest at most {MAX_EXPRESSION_DEPTH} deep", place)
            value = list(value.values())
        if isinstance(value, list):
            pending.extend((item, depth, place) for item in value)
        elif isinstance(value, str) and not value.isascii() and any("\ud800" <= c <= "\udfff" for c in value):
            raise FileError(name, "text holds half of a Unicode character", place)


def _explained(error: ValidationError, fields: Any, name: object) -> FileError:
    first = error.errors(include_url=False)[0]
    place, value = "", fields
    for step in first["loc"]:
        # Steps that are not in the file are pydantic's names for the branches of a union.
        if isinstance(value, list) and isinstance(step, int) and step < len(value):
            place, value = f"{place}[{step}]", value[step]
        elif isinstance(value, dict) and step in value and value.get("kind") != step:
            place, value = f"{place}.{step}", value[step]
    causes = {
        "missing": f"{first['loc'][-1] if first['loc'] else ''!r} is missing",
        "extra_forbidden": "Hexwright does not know this key; correct or remove it",
        "tuple_type": "this should be a list",
        "model_type": "this should be an object, in braces",
        "union_tag_not_found": "'kind' is missing",
        "value_error": first["msg"].removeprefix("Value error, "),
    }
    cause = causes.get(first["type"])
    if first["type"] == "union_tag_invalid":
        kind, kinds = first["ctx"]["tag"], re.findall(r"'(\w+)'", first["ctx"]["expected_tags"])
        cause = f"there is no kind {kind!r} here. {choices(kind, set(kinds) - {'constant'})}"
    if cause is None:
        cause = _PATTERNS.get(first.get("ctx", {}).get("pattern", ""), first["msg"])
        if first["type"] in ("int_type", "int_parsing") and "constant" in first["loc"]:
            cause = "this should be a number"
        if not isinstance(value, dict | list):
            cause += f", not {json.dumps(value, ensure_ascii=False)[:60]}"
    return FileError(name, cause, place.removeprefix("."))
