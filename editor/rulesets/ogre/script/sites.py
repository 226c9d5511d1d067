"""The towns, bridges and track that a scenario may score, and how they stand."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from weakref import WeakKeyDictionary

from ....engine.ledger import Blame
from ....engine.places import Place, hex_of, place_of
from ....engine.roster import Site
from ....hexes import Hexside
from ....maps.hexmap import WATER
from ..terrain import RAIL, Ground

_LINKS = ("road", RAIL)
_BRIDGES = ("river_bridge", "stream_bridge")
_Key = tuple[Place, Place | None]
_LISTED: WeakKeyDictionary[Ground, dict[str, list[_Key]]] = WeakKeyDictionary()
_BEGAN: WeakKeyDictionary[Ground, dict[str, dict[_Key, str | None]]] = WeakKeyDictionary()


def sites(start: Ground, now: Ground, blame: Mapping[_Key, Blame], what: str, state: str) -> Iterator[Site]:
    if state == "intact":
        keys = now.spans if what in _BRIDGES else _all_of(start, what)
        return (Site(_places(key)) for key in keys if _state(start, now, what, key) == state)
    began = _BEGAN.setdefault(start, {}).setdefault(what, {})
    for key in [key for key in blame if key not in began]:
        began[key] = _state(start, start, what, key)
    # A thing that was not there to begin with cannot have been harmed.
    return (
        Site(_places(key), cause)
        for key, cause in blame.items()
        if began[key] not in (None, state) and _condition(start, now, what, key) == state
    )


def rail_exits(ground: Ground, start: Place) -> frozenset[Place]:
    """The places from which unbroken track through this one leaves the map."""
    reached, exits = [start], set()
    seen = {start}
    for at in reached:
        for to in ground.rails(at):
            if to not in seen and RAIL in ground.map.links_now(Hexside.between(hex_of(at), hex_of(to))):
                if ground.terrain[to] is None:
                    exits.add(at)
                else:
                    seen.add(to)
                    reached.append(to)
    return frozenset(exits)


def _all_of(start: Ground, what: str) -> list[_Key]:
    """The hexes that have such a thing, in whatever state."""
    listed = _LISTED.setdefault(start, {})
    if what not in listed:
        keys: Iterator[_Key] = ((place_of(at), None) for at in start.map.terrain)
        listed[what] = [key for key in keys if _state(start, start, what, key)]
    return listed[what]


def _places(key: _Key) -> tuple[Place, ...]:
    return (key[0],) if key[1] is None else (key[0], key[1])


def _state(start: Ground, now: Ground, what: str, key: _Key) -> str | None:
    """None if there is no such thing there."""
    at, across = hex_of(key[0]), key[1]
    printed = start.map.terrain[at]
    if what in _BRIDGES:
        there = (across is None) == (what == "river_bridge") and (key in now.spans or key in start.spans)
    elif across is not None:
        there = False
    elif what in _LINKS:
        # Over water it is a bridge, and is counted as one.
        there = start.map.like(printed) != WATER and any(what in start.map.links(side) for side in at.sides())
    else:
        there = what in (printed, start.map.like(printed))
    return _condition(start, now, what, key) if there else None


def _condition(start: Ground, now: Ground, what: str, key: _Key) -> str:
    """Of a thing that is or was there."""
    if what in _BRIDGES:
        return "intact" if key in now.spans else "destroyed"
    at = hex_of(key[0])
    damage = now.map.damage.get(at)
    if what in _LINKS:
        return "destroyed" if damage else "intact"
    if damage in ("rubble", "crater") or now.map.terrain[at] != start.map.terrain[at]:
        return "destroyed"
    return "damaged" if damage == "damaged" else "intact"
