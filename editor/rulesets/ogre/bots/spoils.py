"""What towns, roads, track and bridges are worth to a side once they are damaged or destroyed."""

from __future__ import annotations

from typing import NamedTuple

from ....engine.places import Place, place_of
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


class _Prices(NamedTuple):
    intact: dict[Place, Yield]
    # By the damage that a hex has taken. With any other, it is worth nothing.
    harmed: dict[str, dict[Place, Yield]]
    # The hexes that gain nothing while they are intact.
    unpaid: list[Place]
    bridges: dict[Key, float]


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
        self._prices: _Prices | None = None
        self._latest: tuple[object, Spoils] = None, NOTHING

    def spoils(self, view: State) -> Spoils:
        if not self.matters:
            return NOTHING
        ground, spoils = self._latest
        if self._varies or ground is not view.ground:
            spoils = self._survey(view, max(1, view.turn) if self._varies else 1)
            self._latest = view.ground, spoils
        return spoils

    def _survey(self, view: State, turn: int) -> Spoils:
        prices = self._prices
        if prices is None or self._varies:
            prices = self._prices = self._priced(view, turn)
        yields, bridges = dict(prices.intact), prices.bridges
        doubtful = [*prices.unpaid]
        for where, done in view.map.damage.items():
            if (at := place_of(where)) in yields:
                if done in prices.harmed:
                    yields[at] = prices.harmed[done][at]
                    doubtful.append(at)
                else:
                    del yields[at]
        found = Spoils(yields, {}, {})
        for at in doubtful:
            worth = yields.get(at)
            if worth and not _pays(worth):
                del yields[at]
                if worth.destroyed < 0:
                    found.penalties[at] = worth.damaged or worth.destroyed / 2
        for key, points in bridges.items():
            if span := view.ground.spans.get(key):
                if points > 0:
                    found.bridges[span] = points
                elif span.across is None:
                    found.penalties[span.at] = points
        return found

    def _priced(self, view: State, turn: int) -> _Prices:
        hexes: dict[Place, list[float]] = {}
        bridges: dict[Key, float] = {}
        for wish, things, keys in self._rules:
            points = wish.points(view, turn)
            points = max(points / max(len(keys), 1), _LEAST_SHARE) if wish.shared else points
            points *= 1 if wish.wanted == (things.state != "intact") else -1
            for key in keys:
                if things.what in _BRIDGES:
                    bridges[key] = bridges.get(key, 0) + points * (things.state != "damaged")
                    continue
                prices = hexes.setdefault(key[0], [0.0, 0.0, 0.0])
                if things.what in _LINKS:
                    prices[2] += points * (things.state != "damaged")
                else:
                    prices[0] += points * (things.state != "damaged")
                    prices[1] += points * (things.state != "destroyed")
        intact = {at: Yield(x + cut, d + cut, cut) for at, (x, d, cut) in hexes.items()}
        harmed = {
            "damaged": {at: Yield(x - d, x - d, 0) for at, (x, d, _) in hexes.items()},
            "cut": {at: Yield(x, d, 0) for at, (x, d, _) in hexes.items()},
        }
        return _Prices(intact, harmed, [at for at, worth in intact.items() if not _pays(worth)], bridges)


def _pays(worth: Yield) -> bool:
    return worth.destroyed > 0 or worth.damaged > 0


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
