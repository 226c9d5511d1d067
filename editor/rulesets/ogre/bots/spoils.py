"""What towns, roads, track and bridges are worth to a side once they are damaged or destroyed."""

from __future__ import annotations

from typing import NamedTuple

from ....engine.places import Place, hex_of, place_of
from ....hexes import Hex
from ....model.expressions import Features
from ..script import sites
from ..setting import Setting
from ..state import State
from ..terrain import Span
from .wishes import Wish

_LINKS = ("road", "rail")
_BRIDGES = ("river_bridge", "stream_bridge")
# However many things share a condition of victory, each is worth this much.
_LEAST_SHARE = 3.0

Key = tuple[Place, Place | None]


class Yield(NamedTuple):
    """The points for an X on a hex, for a D, and for cutting its road from inside."""

    destroyed: float
    damaged: float
    cut: float


class Spoils(NamedTuple):
    # Only those that would gain something.
    hexes: dict[Place, Yield]
    bridges: dict[Span, float]
    # By hex, the points that damage there would cost, as a negative number.
    penalties: dict[Place, float]

    @property
    def total(self) -> float:
        return sum([each.destroyed for each in self.hexes.values()]) + sum(self.bridges.values())


NOTHING = Spoils({}, {}, {})


class Appraiser:
    """One for each side of a scenario."""

    def __init__(self, setting: Setting, side: str, wishes: list[Wish]) -> None:
        self._rules = [
            (wish, wish.thing, _keys(setting, wish.thing))
            for wish in wishes
            if isinstance(wish.thing, Features) and wish.thing.by in (None, side)
        ]
        self.matters = bool(self._rules)
        self._varies = any(wish.varies for wish, _, _ in self._rules)
        self._prices: tuple[int, dict[Place, tuple[Hex, list[float]]], dict[Key, float]] | None = None
        self._latest: tuple[object, int, Spoils] = None, 0, NOTHING

    def spoils(self, view: State) -> Spoils:
        if not self.matters:
            return NOTHING
        turn = max(1, view.turn) if self._varies else 1
        if self._varies or self._latest[0] is not view.ground:
            self._latest = view.ground, turn, self._survey(view, turn)
        return self._latest[2]

    def _survey(self, view: State, turn: int) -> Spoils:
        if self._prices is None or self._varies:
            self._prices = turn, *self._priced(view, turn)
        _, hexes, bridges = self._prices
        found, damage = Spoils({}, {}, {}), view.map.damage
        for at, (where, (destroyed, damaged, cut)) in hexes.items():
            done = damage.get(where)
            if done is None:
                worth = Yield(destroyed + cut, damaged + cut, cut)
            elif done == "damaged":
                worth = Yield(destroyed - damaged, destroyed - damaged, 0)
            elif done == "cut":
                worth = Yield(destroyed, damaged, 0)
            else:
                continue
            if worth.destroyed > 0 or worth.damaged > 0:
                found.hexes[at] = worth
            elif worth.destroyed < 0:
                found.penalties[at] = worth.damaged or worth.destroyed / 2
        for key, points in bridges.items():
            if span := view.ground.spans.get(key):
                if points > 0:
                    found.bridges[span] = points
                elif span.across is None:
                    found.penalties[span.at] = points
        return found

    def _priced(
        self, view: State, turn: int
    ) -> tuple[dict[Place, tuple[Hex, list[float]]], dict[Key, float]]:
        hexes: dict[Place, tuple[Hex, list[float]]] = {}
        bridges: dict[Key, float] = {}
        for wish, things, keys in self._rules:
            points = wish.points(view, turn)
            points = max(points / max(len(keys), 1), _LEAST_SHARE) if wish.shared else points
            points *= 1 if wish.wanted == (things.state != "intact") else -1
            for key in keys:
                if things.what in _BRIDGES:
                    bridges[key] = bridges.get(key, 0) + points * (things.state != "damaged")
                    continue
                _, prices = hexes.setdefault(key[0], (hex_of(key[0]), [0.0, 0.0, 0.0]))
                if things.what in _LINKS:
                    prices[2] += points * (things.state != "damaged")
                else:
                    prices[0] += points * (things.state != "damaged")
                    prices[1] += points * (things.state != "destroyed")
        return hexes, bridges


def _keys(setting: Setting, things: Features) -> list[Key]:
    """Those of the things that stand, whole or damaged, as a game begins."""
    ground = setting.ground
    found = [site.places for site in sites.sites(ground, ground, {}, things.what, "intact")]
    if things.what not in (*_LINKS, *_BRIDGES):
        hexmap = ground.map
        found += [
            (place_of(at),)
            for at, damage in hexmap.damage.items()
            if damage == "damaged" and things.what in (hexmap.terrain[at], hexmap.like(hexmap.terrain[at]))
        ]
    zone = None if things.zone is None else setting.areas[things.zone].places
    return [
        (places[0], places[1] if places[1:] else None)
        for places in sorted(found)
        if zone is None or not zone.isdisjoint(places)
    ]
