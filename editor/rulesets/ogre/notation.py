"""Actions and events as JSON, with hexes as their printed labels."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, fields
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from ...engine.game import Event
from ...engine.places import Place, place_of
from ...model.errors import choices
from .actions import Action
from .setting import Setting
from .tester.actions import Edit

_ACTIONS = {kind.type: kind for kind in get_args(Action | Edit)}
# The fields that hold a place, and those that hold several.
_PLACE = ("at", "start", "across")
_PLACES = ("path", "origins")
# Those that hold records with places of their own.
_NESTED = ("approaches", "strikes")


def write(setting: Setting, item: Action | Event) -> dict[str, Any]:
    return {"type": item.type, **_labelled(setting, asdict(item))}


def read_action(setting: Setting, written: Mapping[str, Any]) -> Action:
    name = str(written.get("type"))
    if name not in _ACTIONS:
        raise ValueError(f"there is no action of the type {name!r}. {choices(name, _ACTIONS)}")
    known = {field.name for field in fields(_ACTIONS[name])}
    for key in written:
        if key != "type" and key not in known:
            raise ValueError(f"a {name!r} action has no field {key!r}")
    values = placed(setting, {key: value for key, value in written.items() if key != "type"})
    try:
        return _adapter(name).validate_python(values)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error


def _labelled(setting: Setting, record: Mapping[str, Any]) -> dict[str, Any]:
    written: dict[str, Any] = {}
    for name, value in record.items():
        if name in _PLACES:
            written[name] = [setting.ground.label(place) for place in value]
        elif name in _PLACE and value is not None:
            written[name] = setting.ground.label(value)
        elif name in _NESTED:
            written[name] = [_labelled(setting, each) for each in value]
        else:
            written[name] = _listed(value)
    return written


def _listed(value: Any) -> Any:
    return [_listed(each) for each in value] if isinstance(value, tuple) else value


def placed(setting: Setting, written: Mapping[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in written.items():
        if key in _PLACES:
            if not isinstance(value, list | tuple):
                raise ValueError(f"{key!r} should be a list of hexes")
            value = [_place(setting, label) for label in value]
        elif key in _PLACE and value is not None:
            value = _place(setting, value)
        elif key in _NESTED and isinstance(value, list | tuple):
            value = [placed(setting, each) if isinstance(each, Mapping) else each for each in value]
        values[key] = value
    return values


@cache
def _adapter(name: str) -> TypeAdapter[Action]:
    return TypeAdapter(_ACTIONS[name])


def _place(setting: Setting, label: object) -> Place:
    at = setting.map.frame.find(label) if isinstance(label, str) else None
    if at is None:
        raise ValueError(f"{label!r} is not a hex of this map")
    return place_of(at)
