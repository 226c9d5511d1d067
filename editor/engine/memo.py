"""A cache of bounded size, for where `lru_cache` would keep large arguments alive."""

from __future__ import annotations

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V | None]):
    """Reads None for what it does not have. It forgets an entry once others that weigh between one and two
    times its `capacity` have been kept since that was last read."""

    def __init__(self, capacity: int) -> None:
        super().__init__()
        self._capacity = capacity
        self._load = 0
        self._weights: dict[K, tuple[V, int]] = {}
        self._older: dict[K, tuple[V, int]] = {}

    def __missing__(self, key: K) -> V | None:
        found = self._older.get(key)
        if found is None:
            return None
        self.keep(key, *found)
        return found[0]

    def keep(self, key: K, value: V, weight: int = 1) -> None:
        if self._load >= self._capacity:
            self._older, self._weights, self._load = self._weights, {}, 0
            self.clear()
        self[key], self._weights[key] = value, (value, weight)
        self._load += weight
