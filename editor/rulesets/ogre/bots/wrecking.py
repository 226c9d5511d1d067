"""How the standard bot fires at the map: for points, and to cut the track ahead of an enemy's train."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import ceil

from ....engine.game import IllegalAction
from ....engine.places import DISTANCE, Place
from .. import fire
from ..actions import Demolish, Shot
from ..kinds import CONSTANTS, Weapon, column
from ..optional import damage, demolition
from ..optional.demolition import Site
from ..state import State
from ..unit import Unit
from .heat import within
from .outlook import Outlook
from .railway import Quarry, quarries
from .spoils import NOTHING, Spoils, Yield

# The share of a target's worth that a gun can expect, for each multiple of its defense.
_KILL = 0.4
# The share of what a train is worth that stopping it wins.
_STOPPED = 0.5
# What an Ogre's missile must be expected to win from the map.
_MISSILE_PRICE = 4.0


def targets(view: State, outlook: Outlook) -> Spoils:
    """All that the side would gain by firing at, and that the rules let it."""
    setting = view.setting
    spoils = outlook.own.spoils(view)
    if setting.trains and (setting.terrain_damage or setting.bridge_damage):
        for quarry in quarries(view, outlook):
            spoils = _with_track(view, spoils, quarry)
    if spoils is NOTHING or (setting.terrain_damage and setting.bridge_damage):
        return spoils
    return spoils._replace(
        hexes=spoils.hexes if setting.terrain_damage else {},
        bridges=spoils.bridges if setting.bridge_damage else {},
    )


def _with_track(view: State, spoils: Spoils, quarry: Quarry) -> Spoils:
    hexes, bridges, worth = dict(spoils.hexes), dict(spoils.bridges), _STOPPED * quarry.worth
    for at in quarry.track:
        if damage.can_harm(view, at):
            hexes[at] = Yield(*(each + worth for each in hexes.get(at, (0, 0, 0))))
    spans = view.ground.spans
    for at, to in pairwise(quarry.track):
        if span := spans.get((at, None)) or spans.get((at, to)) or spans.get((to, at)):
            bridges[span] = bridges.get(span, 0) + worth + spoils.penalties.get(span.at, 0)
    return Spoils(hexes, bridges, spoils.penalties)


class Wrecker:
    """Good for one fire phase."""

    def __init__(self, view: State, outlook: Outlook, leaves: Callable[[Unit], bool]) -> None:
        self._outlook = outlook
        self._ground, self._spoils = view.ground, targets(view, outlook)
        busy = self._spoils.hexes or self._spoils.bridges
        self._gunners = [u.id for u in view.fielded[view.side] if u.armed and not leaves(u)] if busy else []
        # Those yet to be asked: before fire at units, and after it.
        self._queues = {False: self._gunners[::-1], True: self._gunners[::-1]}

    def next_shot(self, view: State, spare: bool) -> Demolish | None:
        """Unless the guns are `spare`, only a shot that wins more than firing at an enemy would."""
        queue = self._queues[spare]
        if queue and view.ground is not self._ground:
            self._ground, self._spoils = view.ground, targets(view, self._outlook)
        while queue:
            unit = view.units.get(queue[-1])
            if unit and unit.at is not None and (shot := self._best(view, unit, unit.at, spare)):
                return shot
            queue.pop()
        return None

    def _best(self, view: State, unit: Unit, at: Place, spare: bool) -> Demolish | None:
        for weapon, count in sorted(fire.ready(view, unit), key=lambda each: each[0].attack):
            if weapon.antipersonnel:
                continue
            options = sorted(self._options(view, unit, at, weapon, count), key=lambda each: -each[0])
            if not options:
                continue
            least = _MISSILE_PRICE if weapon.missile else 0
            if not spare:
                least = max(least, self._at_enemies(view, unit, weapon, count))
            for gain, shots, site in options:
                if gain > least and _is_legal(view, action := Demolish(shots, *site)):
                    return action
        return None

    def _options(
        self, view: State, unit: Unit, at: Place, weapon: Weapon, count: int
    ) -> Iterator[tuple[float, tuple[Shot, ...], Site]]:
        """Each with the unit's own share of what it should win."""
        one, reach = (Shot(unit.id, weapon.id),), weapon.range
        for there, worth in self._within(at, reach):
            if there == at and worth.cut > 0 and view.ground.has_road(at):
                yield worth.cut, one, Site(at, "road")
            if not _has_friends(view, there):
                shots, total, share = self._team(view, unit, weapon, count, (there,), CONSTANTS.hex_defense)
                if odds := column(total, CONSTANTS.hex_defense):
                    # A D is half way to an X.
                    lesser = max(worth.damaged, (worth.damaged + worth.destroyed) / 3)
                    yield share * (odds.x * worth.destroyed + odds.d * lesser), shots, Site(there, "hex")
        for span, points in self._spoils.bridges.items():
            if DISTANCE[span.at - at] > reach + 1 or (span.across is None and _has_friends(view, span.at)):
                continue
            site = Site(span.at, "bridge", span.across)
            if at in span.places:
                yield points, one, site
            elif any(DISTANCE[each - at] <= reach for each in span.places):
                river = span.across is None
                against = CONSTANTS.river_bridge_defense if river else CONSTANTS.stream_bridge_defense
                shots, total, share = self._team(view, unit, weapon, count, span.places, against)
                if odds := column(total, against):
                    yield share * odds.x * points, shots, site

    def _within(self, at: Place, reach: int) -> list[tuple[Place, Yield]]:
        """In the order of the spoils, which settles ties."""
        hexes = self._spoils.hexes
        near = hexes.keys() & within(at, reach)
        return [(there, hexes[there]) for there in filter(near.__contains__, hexes)] if near else []

    def _team(
        self, view: State, unit: Unit, weapon: Weapon, count: int, places: tuple[Place, ...], against: int
    ) -> tuple[tuple[Shot, ...], float, float]:
        """Enough guns for odds of 1-2 if there are so many, their strength, and the unit's share of it."""
        count = min(count, ceil(against / 2 / weapon.attack))
        shots, own = [Shot(unit.id, weapon.id, count)], weapon.attack * count
        total = own
        for other in (view.units.get(each) for each in self._gunners) if 2 * total < against else ():
            if other is None or other is unit or (at := other.at) is None:
                continue
            for gun in other.kind.weapons.values():
                bears = any(DISTANCE[each - at] <= gun.range for each in places)
                guns = min(other.unfired(gun), ceil((against / 2 - total) / gun.attack)) if bears else 0
                if guns and not (gun.antipersonnel or gun.missile or fire.why_silent(view, other)):
                    shots.append(Shot(other.id, gun.id, guns))
                    total += gun.attack * guns
                if 2 * total >= against:
                    return tuple(shots), total, own / total
        return tuple(shots), total, own / total

    def _at_enemies(self, view: State, unit: Unit, weapon: Weapon, count: int) -> float:
        """Roughly what the weapon would win by firing at a unit."""
        best, guns = 0.0, count if unit.kind.role == "infantry" else 1
        for enemy in fire.targets(view, unit, weapon):
            strength, role = fire.strength(weapon, enemy) * guns, enemy.kind.role
            if role == "ogre":
                gain = strength / 2
            elif role == "building":
                gain = self._outlook.worth(view, enemy) * min(1, 2 * strength / max(enemy.structure, 1))
            elif role == "unknown":
                gain = 1
            else:
                chance = min(1, _KILL * strength / max(fire.defense(view, enemy), 0.5))
                gain = self._outlook.worth(view, enemy) * enemy.count * chance
            best = max(best, gain)
        return best


def _has_friends(view: State, at: Place) -> bool:
    return at in view.stacks and any(unit.side == view.side for unit in view.stacks[at])


def _is_legal(view: State, action: Demolish) -> bool:
    try:
        demolition.forecast(view, action)
    except IllegalAction:
        return False
    return True
