"""Actions and events as JSON, with hexes as their printed labels."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields, is_dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ..maps.frame import Frame
from ..model.errors import choices
from .places import Place, hex_of, place_of

# The fields that hold a place, those that hold several, and those that hold records with places.
_PLACE = ("at", "start", "across")
_PLACES = ("path", "origins")
_NESTED = ("approaches", "strikes")


def by_type(kinds: Iterable[Any]) -> dict[str, type]:
    return {kind.type: kind for kind in kinds}


def write(frame: Frame, item: Any) -> dict[str, Any]:
    return {"type": item.type, **_labelled(frame, asdict(item))}


def read(frame: Frame, written: Mapping[str, Any], kinds: Mapping[str, type], noun: str) -> Any:
    """The inverse of `write`, for one of these kinds. Raises ValueError with the cause."""
    name = str(written.get("type"))
    if name not in kinds:
        raise ValueError(f"there is no {noun} of the type {name!r}. {choices(name, kinds)}")
    given = {key: value for key, value in written.items() if key != "type"}
    _require_known(given, kinds[name], f"a {name!r} {noun}")
    try:
        item = _adapter(kinds[name]).validate_python(_placed(frame, given))
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    _require_known_inside(given, item, f"a {name!r} {noun}")
    return item


def _require_known(written: Mapping[str, Any], kind: Any, what: str) -> None:
    known = {field.name for field in fields(kind)}
    for key in written:
        if key not in known:
            raise ValueError(f"{what} has no field {key!r}. {choices(key, known)}")


def _require_known_inside(written: Any, made: Any, what: str) -> None:
    """Pydantic drops what a dataclass has no field for, and says nothing."""
    if isinstance(written, Mapping) and is_dataclass(made):
        _require_known(written, made, what)
        for key, value in written.items():
            if isinstance(value, dict | list | tuple):
                _require_known_inside(value, getattr(made, key), f"the {key!r} of {what}")
    elif isinstance(written, list | tuple) and isinstance(made, list | tuple):
        for value, part in zip(written, made, strict=False):
            _require_known_inside(value, part, what)


def _placed(frame: Frame, written: Mapping[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in written.items():
        if key in _PLACES:
            if not isinstance(value, list | tuple):
                raise ValueError(f"{key!r} should be a list of hexes")
            value = [_place(frame, label) for label in value]
        elif key in _PLACE and value is not None:
            value = _place(frame, value)
        elif key in _NESTED and isinstance(value, list | tuple):
            value = [_placed(frame, each) if isinstance(each, Mapping) else each for each in value]
        values[key] = value
    return values


def _labelled(frame: Frame, record: Mapping[str, Any]) -> dict[str, Any]:
    written: dict[str, Any] = {}
    for name, value in record.items():
        if name in _PLACES:
            written[name] = [_label(frame, place) for place in value]
        elif name in _PLACE and value is not None:
            written[name] = _label(frame, value)
        elif name in _NESTED:
            written[name] = [_labelled(frame, each) for each in value]
        else:
            written[name] = _listed(value)
    return written


def _label(frame: Frame, place: Place) -> str:
    at = hex_of(place)
    return frame.label(at) if at in frame else "off the map"


def _listed(value: Any) -> Any:
    return [_listed(each) for each in value] if isinstance(value, tuple) else value


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _place(frame: Frame, label: object) -> Place:
    at = frame.find(label) if isinstance(label, str) else None
    if at is None:
        raise ValueError(f"{label!r} is not a hex of this map")
    return place_of(at)
