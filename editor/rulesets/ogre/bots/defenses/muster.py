"""How a defense is bought and set up: in lines across the Ogre's way to what it guards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import dist, hypot, sqrt
from random import Random

from .....engine.forces import Force
from .....engine.places import DISTANCE, Area, Lazy, Place, hex_of
from .....model.forces import Choice
from ... import setup
from ...actions import Action, Buy
from ...kinds import Kind
from ...staging import placement
from ...state import State
from ...unit import DECOYS, Unit
from ..placing import Billeter
from .doctrines import INFANTRY, Doctrine, Line
from .front import Front

# In hexes: how far a unit strays from its place by whim, and to keep out of a place that it cannot leave.
_WHIM = 0.8
_AWKWARD = 10
# Where a type that the doctrine does not know is set up, if it moves and if it does not.
_RESERVE, _EMPLACED = Line(0.4, 2), Line(0.15, 3)
# Hexes this much farther from a unit's place than the nearest are ranked by distance alone.
_NEAR = 3
_REMEMBERED = 256

Point = tuple[float, float]


def _point(at: Place) -> Point:
    """Neighbouring hexes are one apart."""
    q, r = hex_of(at)
    return q * sqrt(3) / 2, r + q / 2


def shopping(offers: Sequence[setup.Offer], view: State, doctrine: Doctrine) -> list[Buy]:
    """Each purchase goes to the type furthest below its share, until the money or the caps run out."""
    shares = doctrine.shares()
    forces = view.setting.forces
    offers = [each for each in offers if each.most and each.kind.like in shares]
    offers = [each for each in offers if each.kind.move or not forces[each.group].arrives]
    money = {(each.group, each.budget): setup.budget_left(view, each.group, each.budget) for each in offers}
    caps = [each.left for each in offers]
    held = Counter[str]()
    for unit in view.units.values():
        if unit.side == view.side:
            held[unit.kind.like] += unit.kind.figures.points * unit.count
    bought: list[Buy] = []
    pending = list(range(len(offers)))

    def surplus(number: int) -> float:
        kind = offers[number].kind
        return (held[kind.like] + kind.figures.points * kind.figures.squads / 2) / shares[kind.like]

    while pending:
        number = min(pending, key=surplus)
        offer, cap = offers[number], caps[number]
        purse, squads = (offer.group, offer.budget), offer.kind.figures.squads
        count = min(squads, money[purse] // offer.price, squads if cap is None else cap)
        if count < 1:
            pending.remove(number)
            continue
        money[purse] -= count * offer.price
        caps[number] = None if cap is None else cap - count
        held[offer.kind.like] += max(1, offer.kind.figures.points) * count
        bought.append(Buy(offer.group, offer.budget, offer.kind.id, count))
    return bought


class Muster:
    """Good for one step of set-up. Whatever money it leaves is for `standard` to spend."""

    def __init__(self, view: State, front: Front, doctrine: Doctrine, random: Random) -> None:
        self._front, self._doctrine = front, doctrine
        # Drawn once, so that being asked twice gives the same answer.
        self._whims: Lazy[Place, float] = Lazy(lambda _: _WHIM * random.random())
        self._billeter = Billeter(
            view, self._preferred, lambda force, choice: self._by_fit(view, force, choice)
        )
        self._list: list[Buy] = []
        self._essentials: list[Action] = []
        # The last action given, and the position that it was given in.
        self._given: tuple[Action, object] | None = None
        self._finished = False

    def next_action(self, view: State) -> Action | None:
        position = view.next_id, [(unit.at, unit.count) for unit in view.units.values()], view.packages
        if self._given and self._given[1] == position:
            return self._given[0]
        action = None if self._finished else self._next(view)
        self._finished = action is None
        self._given = (action, position) if action else None
        return action

    def restart(self) -> None:
        """Somebody else has done something, so what it planned may no longer fit."""
        self._essentials, self._list, self._given = [], [], None

    def _next(self, view: State) -> Action | None:
        if not (self._essentials or self._list):
            self._essentials = self._billeter.essentials(view)[::-1]
        if self._essentials:
            return self._essentials.pop()
        if not (self._list or self._billeter.thrifty):
            self._list = shopping(setup.offers(view), view, self._doctrine)
            # Limits on strength near the enemy are to be filled by the front line.
            self._list.sort(key=lambda buy: self._line(view.setting.kinds[buy.kind]).depth)
        while self._list:
            buy = self._list[-1]
            kind, at = view.setting.kinds[buy.kind], None
            arrives = view.setting.forces[buy.group].arrives
            if not arrives:
                at = self._billeter.hex_for(view, setup.sample(view, buy.group, kind, buy.count, buy.budget))
            self._list.pop()
            if arrives or at is not None:
                return Buy(buy.group, buy.budget, buy.kind, buy.count, at)
        return None

    def _by_fit(self, view: State, force: Force, choice: Choice) -> list[str]:
        """By their points, the doctrine's mainstay counting double and a budget as what it buys."""
        kinds = view.setting.kinds

        def points(type_id: str) -> int:
            return kinds[type_id].figures.points * (
                2 if kinds[type_id].like == self._doctrine.mainstay else 1
            )

        def worth(package: str) -> float:
            total: float = sum(
                unit.count * points(unit.type) for unit in force.units if unit.package == package
            )
            for purse in (each for each in force.purses.values() if each.package == package):
                rates = (points(each) / price for each, price in purse.prices.items())
                total += float(purse.amount(view) * max(rates, default=0))
            return total

        return sorted((package.id for package in choice.packages), key=worth, reverse=True)

    def _line(self, kind: Kind) -> Line:
        like = INFANTRY if kind.role == "infantry" else kind.like
        return self._doctrine.lines.get(like, _RESERVE if kind.move else _EMPLACED)

    def _preferred(self, view: State, unit: Unit) -> Sequence[Place]:
        zone, whims = placement.zone(view, unit), self._whims
        if not zone.ordered:
            return ()
        if not unit.kind.weapons and unit.kind.role not in DECOYS:
            x, y = self._rear(view, zone)
        else:
            x, y = self._station(view, unit, zone)
        ground, going = view.ground, view.goings.get(unit.type)
        near, others = _outwards(zone, round(x, 1), round(y, 1))

        def badness(each: tuple[float, Place]) -> float:
            far, at = each
            awkward = ground.open_water[at] or (going and not going.steps[at * 2])
            return far + whims[at] + _AWKWARD * bool(awkward)

        return [at for _, at in sorted(near, key=badness)] + others

    def _rear(self, view: State, zone: Area) -> Point:
        """The middle of the zone's edge that is farthest from the Ogre."""
        return _farthest(zone, tuple(self._front.entrances(view)))

    def _station(self, view: State, unit: Unit, zone: Area) -> Point:
        """Its place in its type's line, which fills from the middle outwards."""
        front, line = self._front, self._line(unit.kind)
        entrance = front.entrance(view)
        home = front.home(view, entrance)
        (x, y), (far_x, far_y) = self._rear(view, zone) if home is None else _point(home), _point(entrance)
        length = hypot(far_x - x, far_y - y) or 1
        dx, dy = (far_x - x) / length, (far_y - y) / length
        kinds = view.setting.kinds
        peers = [
            each
            for each in view.units.values()
            if each.side == unit.side and each.kind.like == unit.kind.like
        ]
        placed = sum(each.at is not None for each in peers)
        coming = sum(kinds[buy.kind].like == unit.kind.like for buy in self._list)
        count = max(placed + 1, placed + coming + sum(each.at is None for each in peers))
        left, right = (edge - (y * dx - x * dy) for edge in _breadth(zone, dx, dy))
        gap = (right - left) / count if line.gap is None else min(line.gap, (right - left) / count)
        slot = sorted((n - (count - 1) / 2 for n in range(count)), key=abs)[placed]
        aside = slot * gap + ((left + right) / 2 if line.gap is None else 0)
        ahead = length * min(1, line.depth * self._doctrine.depth)
        if not unit.kind.move:
            # Fixed guns stand on an arc, so that each bears an equal part.
            ahead = sqrt(max(1, ahead**2 - aside**2))
        return x + dx * ahead - dy * aside, y + dy * ahead + dx * aside


@lru_cache(_REMEMBERED)
def _outwards(zone: Area, x: float, y: float) -> tuple[list[tuple[float, Place]], list[Place]]:
    """The hexes near a point with their distances, and the others; each nearest first."""
    away = sorted((dist(_point(at), (x, y)), at) for at in zone.ordered)
    near = [each for each in away if each[0] <= away[0][0] + _NEAR]
    return near, [at for _, at in away[len(near) :]]


@lru_cache(_REMEMBERED)
def _farthest(zone: Area, entrances: tuple[Place, ...]) -> Point:
    depths = {at: min([DISTANCE[at - each] for each in entrances]) for at in zone.ordered}
    deepest = max(depths.values())
    edge = [_point(at) for at, depth in depths.items() if depth >= deepest - 1]
    return sum(x for x, _ in edge) / len(edge), sum(y for _, y in edge) / len(edge)


@lru_cache(_REMEMBERED)
def _breadth(zone: Area, dx: float, dy: float) -> tuple[float, float]:
    """How far a zone extends to either side of a direction."""
    across = [y * dx - x * dy for x, y in map(_point, zone.ordered)]
    return min(across), max(across)
