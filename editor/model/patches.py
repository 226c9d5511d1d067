"""The differences between two documents, as changes addressed by id, so that several sets combine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, PlainSerializer

from . import expressions, zones
from .base import FrozenDict, Record, find, put, without

Root = TypeVar("Root", bound=Record)
_Address = tuple[str, ...]


def _frozen(value: Any) -> Any:
    if isinstance(value, Mapping):
        return FrozenDict({key: _frozen(each) for key, each in value.items()})
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _thawed(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _thawed(each) for key, each in value.items()}
    return list(map(_thawed, value)) if isinstance(value, tuple) else value


class Change(Record):
    """It sets or adds what is at an address; or removes it; or puts the items of a list in an order."""

    # Field names, ids in lists and keys of tables, such as ["groups", "garrison", "zone"].
    at: tuple[str, ...] = Field(min_length=1, max_length=12)
    # As the file would hold it.
    to: Annotated[Any, AfterValidator(_frozen), PlainSerializer(_thawed)] = None
    remove: bool = False
    order: tuple[str, ...] = ()


def difference(before: Root, after: Root) -> tuple[Change, ...]:
    return tuple(_differences(before, after, ()))


def patched(root: Root, changes: Iterable[Change], missed: list[Change] | None = None) -> Root:
    """A change to something that is not there goes into `missed`. A bad value raises ValueError."""
    return _patched(root, list(changes), 0, [] if missed is None else missed)


def _is_divisible(value: object) -> bool:
    """An expression or a zone is changed whole: a mix of two would mean what neither does."""
    whole = type(value).__module__ in (expressions.__name__, zones.__name__)
    return isinstance(value, Record) and (not whole or isinstance(value, zones.NamedZone))


def _has_ids(value: object) -> bool:
    return type(value) is tuple and all(isinstance(each, Record) and "id" in each.__dict__ for each in value)


def _written(owner: Record, name: str) -> Any:
    value = getattr(owner, name)
    if isinstance(value, Record):
        return value.model_dump(mode="json", exclude_defaults=True)
    fields = owner.model_dump(mode="json", include={name}, exclude_defaults=True)
    return (fields if name in fields else owner.model_dump(mode="json", include={name}))[name]


def _differences(before: Record, after: Record, at: _Address) -> Iterator[Change]:
    for name, old in before.__dict__.items():
        new, here = getattr(after, name), (*at, name)
        if old is new or old == new:
            continue
        if _is_divisible(old) and type(old) is type(new):
            yield from _differences(old, new, here)
        elif _has_ids(old) and _has_ids(new):
            yield from _item_differences(old, new, here)
        elif isinstance(old, Mapping):
            was, now = _written(before, name), _written(after, name)
            yield from (Change(at=(*here, key), remove=True) for key in was if key not in now)
            yield from (Change(at=(*here, key), to=to) for key, to in now.items() if was.get(key, ...) != to)
        else:
            yield Change(at=here, to=_written(after, name))


def _item_differences(before: Sequence[Any], after: Sequence[Any], at: _Address) -> Iterator[Change]:
    old, new = ({item.id: item for item in items} for items in (before, after))
    yield from (Change(at=(*at, item_id), remove=True) for item_id in old if item_id not in new)
    for item_id, item in new.items():
        if item_id in old:
            yield from _differences(old[item_id], item, (*at, item_id))
        else:
            yield Change(at=(*at, item_id), to=item.model_dump(mode="json", exclude_defaults=True))
    if [each for each in old | new if each in new] != list(new):
        yield Change(at=at, order=tuple(new))


def _by_step(changes: list[Change], depth: int) -> dict[str, list[Change]]:
    grouped: dict[str, list[Change]] = {}
    for change in changes:
        grouped.setdefault(change.at[depth], []).append(change)
    return grouped


def _patched(owner: Root, changes: list[Change], depth: int, missed: list[Change]) -> Root:
    for name, own in _by_step(changes, depth).items():
        if name not in owner.__dict__:
            raise ValueError(f"there is no field {name!r} in {'/'.join(own[0].at)}")
        here = [change for change in own if len(change.at) == depth + 1]
        for change in here:
            if not change.order:
                owner = owner.changed(**{name: _thawed(change.to)})
        if deeper := [change for change in own if len(change.at) > depth + 1]:
            owner = owner.changed(**{name: _inside(owner, name, deeper, depth + 1, missed)})
        for change in here:
            if change.order and _has_ids(getattr(owner, name)):
                owner = owner.changed(**{name: _ordered(getattr(owner, name), change.order)})
    return owner


def _inside(owner: Record, name: str, changes: list[Change], depth: int, missed: list[Change]) -> Any:
    value = getattr(owner, name)
    if isinstance(value, Record):
        return _patched(value, changes, depth, missed)
    if isinstance(value, Mapping):
        table = _written(owner, name)
        for change in changes:
            if change.remove:
                table.pop(change.at[depth], None)
            else:
                table[change.at[depth]] = _thawed(change.to)
        return table
    if not _has_ids(value):
        missed.extend(changes)
        return value
    for item_id, own in _by_step(changes, depth).items():
        for change in own:
            if len(change.at) == depth + 1:
                value = without(value, item_id) if change.remove else put(value, _item(owner, name, change))
        deeper = [change for change in own if len(change.at) > depth + 1]
        if item := find(value, item_id):
            value = put(value, _patched(item, deeper, depth + 1, missed))
        else:
            missed.extend(deeper)
    return value


def _item(owner: Record, name: str, change: Change) -> Any:
    return getattr(owner.changed(**{name: [_thawed(change.to)]}), name)[0]


def _ordered(items: tuple[Any, ...], order: Sequence[str]) -> tuple[Any, ...]:
    """Items that the order does not name keep their places."""
    named = iter(sorted((item for item in items if item.id in order), key=lambda item: order.index(item.id)))
    return tuple(next(named) if item.id in order else item for item in items)
