"""From a file's bytes to JSON values, within the limits."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

from pydantic_core import ErrorDetails

from .errors import FileError, shortened
from .limits import MAX_BRACKETS, MAX_FILE_BYTES, MAX_HEX_KEYS, MAX_VALUES

SIZE_LIMIT = f"the limit of {MAX_FILE_BYTES // 2**20} MB"
# An escape that is half of a pair, or the pair, or an escaped backslash, which hides what follows it.
_ESCAPES = re.compile(r"\\(?:u[dD](?:[89abAB]\w\w\\u[dD][c-fC-F]\w\w|([89a-fA-F]\w\w))|\\)")
# The empty group saves making a string of each match.
_HEX_KEY = re.compile(r'":(?<=\d":)()')
_OTHER_FILES = {b"PK\x03\x04": "a zip archive", b"\x1f\x8b": "a compressed file", b"{\\rtf": "rich text"}
_EXPECTED = {
    "an object, in braces": ("model_type", "dict_type", "model_attributes_type"),
    "a list": ("list_type", "tuple_type"),
    "text": ("string_type",),
    "true or false": ("bool_type", "bool_parsing"),
    "a whole number": ("int_type", "int_parsing", "int_from_float"),
    "a number": ("float_type", "float_parsing", "finite_number"),
}


def expectation(fault: ErrorDetails) -> str:
    """What a value should have been, in plainer words than pydantic's."""
    wanted = next((words for words, kinds in _EXPECTED.items() if fault["type"] in kinds), None)
    return f"this should be {wanted}" if wanted else re.sub(r"^\w+ should", "this should", fault["msg"])


def contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be read: {getattr(error, 'strerror', None) or error}") from error
    if len(data) > MAX_FILE_BYTES:
        raise FileError(path, f"it is larger than {SIZE_LIMIT}")
    return data


def decoded(data: bytes, errors: str = "strict") -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark."""
    return data.decode(json.detect_encoding(data), errors)


def excess(text: str) -> str | None:
    """Why it is too much to parse: 50 MB of empty lists would take over a gigabyte."""
    if len(text) > MAX_BRACKETS and text.count("{") + text.count("[") > MAX_BRACKETS:
        return f"it has more lists and objects than the limit of {MAX_BRACKETS:,}"
    if len(text) > MAX_VALUES and text.count(",") > MAX_VALUES:
        return f"it has more values than the limit of {MAX_VALUES:,}"
    # Other keys repeat, and cost little. Only those that name a hex or a hexside end in a digit so often.
    if len(text) > MAX_HEX_KEYS and len(_HEX_KEY.findall(text)) > MAX_HEX_KEYS:
        return f"it has more entries for hexes and hexsides than the limit of {MAX_HEX_KEYS:,}"
    return None


def parsed(data: bytes | str, name: object) -> Any:
    if len(data) > MAX_FILE_BYTES:
        raise FileError(name, f"it is larger than {SIZE_LIMIT}")
    text = data.removeprefix("\ufeff") if isinstance(data, str) else text_of(data, name)
    if not text or text.isspace():
        raise FileError(name, "it is empty")
    if cause := excess(text):
        raise FileError(name, cause)

    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            seen: set[str] = set()
            for key, _ in pairs:
                if key in seen:
                    beside = f"whose keys are {shortened(', '.join(fields))}"
                    raise FileError(name, f"the key {shortened(key)!r} appears twice in one object, {beside}")
                seen.add(key)
        return fields

    try:
        # Not strict, so that a list of hexes can be pasted with its tabs and line ends.
        value = json.loads(text, object_pairs_hook=unrepeated, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileError(name, f"not valid JSON ({_json_fault(error)})", place) from error
    except RecursionError as error:
        raise FileError(name, "it is nested too deeply") from error
    except ValueError as error:
        raise FileError(name, "it holds a number with too many digits") from error
    for escape in _ESCAPES.finditer(text):
        if escape[1]:
            line = text.count("\n", 0, escape.start()) + 1
            raise FileError(name, "text holds half of a Unicode character", f"line {line}")
    return value


def text_of(data: bytes, name: object) -> str:
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise FileError(name, f"this is {kind}, not plain text")
    try:
        return decoded(data)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(name, "not UTF-8 text; save it as UTF-8", f"line {line}") from error


def _json_fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[max(0, error.pos - 1000) : error.pos].rstrip(), error.doc[error.pos :][:1000]
    if after.startswith(("//", "/*", "#")):
        return "comments are not allowed"
    if not before:
        return "it should begin with {, with nothing before"
    if after.startswith(("“", "”", "'", "‘")):
        return 'text goes between straight double quotes, like "this"'
    if before.endswith(",") and after.startswith(("}", "]")):
        return "remove the comma before this bracket"
    if not after.strip() or error.msg.startswith("Unterminated"):
        return "the file is cut short"
    return error.msg.removesuffix(" at")
