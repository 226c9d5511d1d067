"""The differences between two documents, as changes addressed by id, so that several sets combine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, Field, PlainSerializer, ValidationError

from . import expressions, zones
from .base import FrozenDict, Record, find

Root = TypeVar("Root", bound=Record)
Address = tuple[str, ...]
# Far more than the deepest expression that a file may hold.
_DEEPEST = 150


def _frozen(value: Any, depth: int = 0) -> Any:
    if type(value) in (str, int, bool):
        return value
    if depth > _DEEPEST:
        raise ValueError("this is nested too deeply")
    if type(value) is dict or isinstance(value, Mapping):
        return FrozenDict({key: _frozen(each, depth + 1) for key, each in value.items()})
    return tuple([_frozen(each, depth + 1) for each in value]) if isinstance(value, (list, tuple)) else value


def _thawed(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _thawed(each) for key, each in value.items()}
    return list(map(_thawed, value)) if isinstance(value, tuple) else value


class Change(Record):
    """It sets or adds what is at an address; or removes it; or puts the items of a list in an order."""

    # Field names, ids in lists and keys of tables, such as ["groups", "garrison", "zone"].
    at: tuple[str, ...] = Field(min_length=1, max_length=12)
    # As the file would hold it.
    to: Annotated[Any, AfterValidator(lambda to: _frozen(to)), PlainSerializer(_thawed)] = None
    remove: bool = False
    order: tuple[str, ...] = ()


def difference(before: Root, after: Root) -> tuple[Change, ...]:
    return tuple(_differences(before, after, ()))


def patched(root: Root, changes: Iterable[Change], missed: list[Change] | None = None) -> Root:
    """A change to something that is not there goes into `missed`. A bad value raises ValueError."""
    return _patched(root, list(changes), 0, [] if missed is None else missed)


def setting(root: Record, at: Address) -> Change | None:
    """The change that gives an address, whole, what it has here. None if nothing is there."""
    owner = value_in(root, at[:-1])
    if isinstance(owner, Record) and at[-1] in owner.__dict__:
        return Change(at=at, to=_written(owner, at[-1]))
    item = _part_of(owner, at[-1])
    if isinstance(item, Record):
        return Change(at=at, to=item.model_dump(mode="json", exclude_defaults=True))
    return None


def value_in(root: object, at: Address) -> Any:
    """None if nothing is there."""
    return reduce(_part_of, at, root)


def _part_of(owner: object, step: str) -> Any:
    if isinstance(owner, Record):
        return owner.__dict__.get(step)
    if isinstance(owner, Mapping):
        return owner.get(step)
    return find(owner, step) if isinstance(owner, tuple) and _has_ids(owner) else None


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


def _differences(before: Record, after: Record, at: Address) -> Iterator[Change]:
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


def _item_differences(before: Sequence[Any], after: Sequence[Any], at: Address) -> Iterator[Change]:
    old, new = ({item.id: item for item in items} for items in (before, after))
    yield from (Change(at=(*at, item_id), remove=True) for item_id in old if item_id not in new)
    for item_id, item in new.items():
        if old.get(item_id) is item:
            continue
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
    """The fields change together, since each alone might break a rule that holds once all have."""
    fields: dict[str, Any] = {}
    for name, own in _by_step(changes, depth).items():
        if name not in owner.__dict__:
            raise ValueError(f"{'/'.join(own[0].at)}: there is no field {name!r}")
        here = [change for change in own if len(change.at) == depth + 1]
        deeper = [change for change in own if len(change.at) > depth + 1]
        orders = [change.order for change in here if change.order]
        holder = owner
        if whole := [change for change in here if not change.order]:
            fields[name] = _thawed(whole[-1].to)
            if deeper or orders:
                holder = _checked(owner, {name: fields[name]}, own[0].at[:depth])
                fields[name] = getattr(holder, name)
        if deeper:
            fields[name] = _inside(holder, name, deeper, depth + 1, missed)
        for order in orders:
            if _item_kind(owner, name) is None:
                raise ValueError(f"{'/'.join(here[0].at)}: only a list of items with ids has an order")
            fields[name] = _ordered(fields.get(name, getattr(owner, name)), order)
    return _checked(owner, fields, changes[0].at[:depth]) if fields else owner


def _checked(owner: Root, fields: dict[str, Any], at: Address) -> Root:
    try:
        return owner.changed(**fields)
    except ValidationError as error:
        raise _explained(error, at, 1) from error


def _explained(error: ValidationError, at: Address, steps: int) -> ValueError:
    first = error.errors(include_url=False)[0]
    place = "/".join(map(str, (*at, *first["loc"][:steps])))
    cause = first["msg"].removeprefix("Value error, ")
    return ValueError(f"{place}: {cause[:1].lower()}{cause[1:]}" if place else cause)


def _inside(owner: Record, name: str, changes: list[Change], depth: int, missed: list[Change]) -> Any:
    value = getattr(owner, name)
    if isinstance(value, Record):
        return _patched(value, changes, depth, missed)
    if isinstance(value, Mapping):
        table = _written(owner, name)
        for change in changes:
            if len(change.at) > depth + 1 or change.order:
                raise ValueError(f"{'/'.join(change.at)}: an entry of a table is changed whole")
            if change.remove:
                table.pop(change.at[depth], None)
            else:
                table[change.at[depth]] = _thawed(change.to)
        return table
    kind = _item_kind(owner, name)
    if kind is None:
        if value is not None:
            raise ValueError(f"{'/'.join(changes[0].at)}: {name!r} has no parts, and is changed whole")
        missed.extend(changes)
        return value
    items = {item.id: item for item in value}
    for item_id, own in _by_step(changes, depth).items():
        for change in own:
            if len(change.at) > depth + 1:
                continue
            if not change.remove:
                items[item_id] = _item(kind, change)
            elif items.pop(item_id, None) is None:
                missed.append(change)
        deeper = [change for change in own if len(change.at) > depth + 1]
        if item_id in items:
            items[item_id] = _patched(items[item_id], deeper, depth + 1, missed)
        else:
            missed.extend(deeper)
    return tuple(items.values())


def _item_kind(owner: Record, name: str) -> type[Record] | None:
    """What a list holds, if its items have ids."""
    kind, *rest = get_args(type(owner).model_fields[name].annotation) or (None,)
    is_listed = rest == [...] and isinstance(kind, type) and issubclass(kind, Record)
    return kind if is_listed and "id" in kind.model_fields else None


def _item(kind: type[Record], change: Change) -> Record:
    try:
        item = kind.model_validate(_thawed(change.to))
    except ValidationError as error:
        raise _explained(error, change.at, 1) from error
    if item.__dict__["id"] != change.at[-1]:
        raise ValueError(f"{'/'.join(change.at)}: the item's id should be {change.at[-1]!r}")
    return item


def _ordered(items: tuple[Any, ...], order: Sequence[str]) -> tuple[Any, ...]:
    """Items that the order does not name keep their places."""
    places = {item_id: place for place, item_id in reversed(list(enumerate(order)))}
    named = iter(sorted((item for item in items if item.id in places), key=lambda item: places[item.id]))
    return tuple(next(named) if item.id in places else item for item in items)
