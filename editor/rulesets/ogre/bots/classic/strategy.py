"""The 1986 Ogre's long-range targets: some of the howitzers, the command post, and then the way out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .....engine.places import DISTANCE, Place, hex_of, place_of
from .....hexes import Hex
from ... import entry, fire, ramming
from ...state import State
from ...terrain import Footing, Going, footing
from ...unit import Unit
from ..atlas import UNREACHABLE, Field
from ..outlook import Outlook
from .marks import is_howitzer

# Every order of every choice of this many howitzers, those nearest its way, is tried.
_HOWITZERS = 5
# How many of the nearest enemies are tried for one that can be reached.
_TRIES = 4
# A moving target farther than this is steered for roughly, so that a huge map is not surveyed every turn.
_FAR = 30
_ROUGHLY = 8
_REMEMBERED_MARCHES = 8192


class Target(NamedTuple):
    # Distances to it, round the terrain.
    field: Field
    # None for a zone or an exit.
    unit: Unit | None = None
    exits: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return (
            self.unit.alias if self.unit else "the way out" if self.exits else "the ground that it must hold"
        )


def starts(view: State, ogre: Unit) -> list[Footing]:
    """Where it stands, or where it may enter."""
    if ogre.at is not None:
        return [footing(ogre.at, ogre.wet)]
    steps = view.goings[ogre.type].steps[entry.gate(view, ogre)]
    return [footing(step.to, step.wet) for step in steps.values()]


class Strategist:
    """Good for one look at a position. `shot` is the cost of a howitzer's shot, in turns."""

    def __init__(self, view: State, outlook: Outlook, ogre: Unit, shot: float) -> None:
        self._view, self._outlook, self._ogre, self._shot = view, outlook, ogre, shot
        self._going = outlook.going(view, ogre)
        self._starts = starts(view, ogre)

    def targets(self) -> list[Target]:
        """In the order in which it means to take them; none if it has nowhere to go."""
        view, outlook, ogre = self._view, self._outlook, self._ogre
        if not self._starts:
            return []
        objectives = outlook.objectives(view, ogre.side)
        if post := self._nearest(objectives):
            others = self._nearest([each for each in objectives if each is not post.unit])
            after = others or self._way_out(wanted=False)
            return [*self._howitzers_before(post), post, *([after] if after else [])]
        # The manual has only the case above. Otherwise the scenario says where to go.
        zone = outlook.own.zone(ogre)
        if zone and self._is_open(field := outlook.atlas.into(self._going, zone, False)):
            return [Target(field)]
        fates = {
            u.fate for u in view.units.values() if u.side != ogre.side and outlook.own.is_objective(view, u)
        }
        way_out = None if "waiting" in fates else self._way_out(wanted=not fates)
        foes = [each for each in view.enemies(ogre.side) if outlook.is_foe(view, each)]
        found = way_out or self._nearest(foes)
        if not (found or any(view.expects_help(side) for side in view.order if side != ogre.side)):
            found = self._way_out(wanted=False)
        return [found] if found else []

    def _is_open(self, field: Field) -> bool:
        return any(field.cost(start) < UNREACHABLE for start in self._starts)

    def _way_out(self, wanted: bool) -> Target | None:
        """By an exit that the scenario rewards or, unless only those are `wanted`, by any."""
        ogre = self._ogre
        gateways = self._outlook.own.exits(ogre)
        if not (gateways or wanted):
            gateways = [
                each for each in self._view.setting.gateways.values() if each.admits(ogre) and not each.lost
            ]
        fields = [self._outlook.atlas.into(self._going, each.area, True) for each in gateways]
        field = min(fields, key=lambda each: each.cost(self._starts[0]), default=None)
        if field is None or not self._is_open(field):
            return None
        return Target(field, None, tuple(each.id for each in gateways))

    def _nearest(self, enemies: Sequence[Unit]) -> Target | None:
        here = self._starts[len(self._starts) // 2] // 2
        prey = [each for each in enemies if self._ranges(each)]
        prey.sort(key=lambda each: DISTANCE[_place(each) - here])
        return next(filter(None, map(self._target, prey[:_TRIES])), None)

    def _ranges(self, enemy: Unit) -> list[int]:
        """The distances from which it can harm an enemy, the least first."""
        ogre = self._ogre
        guns = [gun for gun in ogre.kind.weapons.values() if ogre.usable(gun) and fire.strength(gun, enemy)]
        rams = not enemy.submerged and (enemy.hidden or ramming.impact(ogre, enemy))
        return [0] * bool(rams) + sorted(gun.range for gun in guns)

    def _target(self, enemy: Unit) -> Target | None:
        at, ranges = _place(enemy), self._ranges(enemy)
        if enemy.kind.move and DISTANCE[at - self._starts[0] // 2] > _FAR:
            q, r = hex_of(at)
            at, ranges = place_of(Hex(q - q % _ROUGHLY, r - r % _ROUGHLY)), [_ROUGHLY]
        fields = (self._outlook.atlas.near(self._going, at, reach) for reach in ranges)
        return next((Target(field, enemy) for field in fields if self._is_open(field)), None)

    def _howitzers_before(self, post: Target) -> tuple[Target, ...]:
        """The order that reaches the post soonest, with each howitzer's shot counted as lost time."""
        view, ogre, going = self._view, self._ogre, self._going
        assert post.unit is not None
        guns = [
            (each, _place(each), max(weapon.range for weapon in each.kind.weapons.values()))
            for each in view.enemies(ogre.side)
            if is_howitzer(each) and each is not post.unit and self._outlook.is_foe(view, each)
        ]
        if not guns or ogre.immobile:
            return ()
        start, end = min(self._starts, key=post.field.cost), _place(post.unit)
        guns.sort(key=lambda gun: DISTANCE[gun[1] - start // 2] + DISTANCE[gun[1] - end] - gun[2])
        options = [target for gun in guns[:_HOWITZERS] if (target := self._target(gun[0]))]
        weapons = [
            each for each in ogre.kind.weapons.values() if ogre.usable(each) and not each.antipersonnel
        ]
        close = max((each.range for each in weapons if not each.missile), default=0)
        far = max((each.range for each in weapons), default=0)
        missiles = sum(ogre.usable(each) for each in weapons if each.missile == "external")
        missiles += ogre.internal_missiles if any(each.missile == "rack" for each in weapons) else 0
        speed, best, least = ogre.speed, tuple[Target, ...](), float("inf")

        def extend(
            order: tuple[Target, ...], here: Footing, cost: float, live: list[tuple[Unit, Place, int]]
        ) -> None:
            nonlocal best, least
            reach = far if len(order) < missiles else close
            for target in (post, *(each for each in options if each not in order)):
                assert target.unit is not None
                halts = _march(going, target.field, here, speed, _place(target.unit), reach)
                left = [gun for gun in live if gun[0] is not target.unit]
                shots = sum([DISTANCE[at // 2 - gun] <= far for at in halts[:-1] for _, gun, far in live])
                if target is not post:
                    shots += sum([DISTANCE[halts[-1] // 2 - gun] <= far for _, gun, far in left])
                total = cost + len(halts) + self._shot * shots
                if target is post and total < least:
                    best, least = order, total
                elif target is not post and total + 1 < least:
                    extend((*order, target), halts[-1], total, left)

        extend((), start, 0, guns)
        return best


def _place(unit: Unit) -> Place:
    assert unit.at is not None
    return unit.at


@lru_cache(_REMEMBERED_MARCHES)
def _march(
    going: Going, field: Field, here: Footing, speed: int, goal: Place, reach: int
) -> tuple[Footing, ...]:
    """Where each turn ends on the direct way to within reach of a place. It takes at least one."""
    halts, spent = [], 0
    while DISTANCE[here // 2 - goal] > reach:
        onward = [(field.cost(footing(step.to, step.wet)), step) for step in going.steps[here].values()]
        cost, step = min(onward, key=lambda each: each[0], default=(UNREACHABLE, None))
        if step is None or cost >= field.cost(here):
            break
        if spent and spent + step.cost > speed:
            halts.append(here)
            spent = 0
        here, spent = footing(step.to, step.wet), speed if step.stop else spent + step.cost
    return (*halts, here)
