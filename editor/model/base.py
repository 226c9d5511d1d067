"""What every document is made of: frozen records, frozen mappings and ids."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NoReturn, Protocol, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    SerializerFunctionWrapHandler,
    StringConstraints,
    ValidatorFunctionWrapHandler,
    WrapSerializer,
    WrapValidator,
    model_serializer,
)

K = TypeVar("K")
V = TypeVar("V")

Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_.-]*$", max_length=64)]


class FrozenDict(dict[K, V]):
    """A dict that cannot change, so that documents can share it and be hashed."""

    _hash: int | None = None

    def __hash__(self) -> int:  # type: ignore[override]
        if self._hash is None:
            self._hash = hash(frozenset(self.items()))
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("documents are frozen; make a changed copy")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


EMPTY: FrozenDict[Any, Any] = FrozenDict()


def _freeze(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    # A FrozenDict comes from an edit, never from a file; checking it again would slow every stroke.
    if isinstance(value, FrozenDict):
        return value
    table = FrozenDict(validate(value))
    if len(table) < len(value):
        raise ValueError("one hex or hexside appears twice here, written in two ways")
    return table


def _in_key_order(value: Any, serialize: SerializerFunctionWrapHandler) -> Any:
    return serialize(dict(sorted(value.items())))


Frozen = Annotated[Mapping[K, V], WrapValidator(_freeze), WrapSerializer(_in_key_order)]

# Written even though they equal their defaults, because they say what a record is.
_TAGS = ("format", "version", "kind")


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def changed(self, **changes: Any) -> Self:
        """A checked copy that shares every field not named. Use this, never `model_copy`."""
        checked = type(self)(**{**self.__dict__, **changes})
        return self.model_copy(update={name: getattr(checked, name) for name in changes})

    @model_serializer(mode="wrap")
    def _with_tags(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {tag: self.__dict__[tag] for tag in _TAGS if tag in self.__dict__} | dict(serialize(self))


class HasId(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=HasId)


def find(items: Iterable[Item], item_id: str | None) -> Item | None:
    return next((item for item in items if item.id == item_id), None)


def put(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """The items with this one in place of its namesake, or else at the end."""
    if find(items, item.id) is None:
        return (*items, item)
    return tuple(item if old.id == item.id else old for old in items)


def without(items: tuple[Item, ...], *ids: str) -> tuple[Item, ...]:
    return tuple(item for item in items if item.id not in ids)


def fresh_id(name: str, taken: Iterable[HasId]) -> str:
    """An unused id that resembles the name."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = re.sub(r"[^a-z0-9]+", "-", plain)[:48].strip("-") or "item"
    used = {item.id for item in taken}
    candidate, number = stem, 1
    while candidate in used:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def require_unique(what: str, items: Iterable[HasId]) -> None:
    seen: set[str] = set()
    for item in items:
        if item.id in seen:
            raise ValueError(f"two {what} have the id {item.id!r}")
        seen.add(item.id)
