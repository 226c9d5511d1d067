"""How the standard bot buys a force and sets it up."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from ....engine.places import DISTANCE, Place
from .. import setup
from ..actions import Action, Buy, EndPhase
from ..state import DECOYS, State, Unit
from .outlook import Outlook, middle, toward
from .placing import place_all

# Each type's share of a budget, in victory points. Other types are bought only when none of these can be.
_MIX = {"heavy_tank": 3.0, "missile_tank": 3.0, "gev": 4.0, "infantry": 5.0}
# A fixed gun earns its price only where the enemy has to come to it.
_GARRISON_MIX = {**_MIX, "howitzer": 1.5}
# How far ahead of what they guard the fixed guns and the rest set up.
_GUN_LINE = 3
_FRONT_LINE = 7
# In hexes: how far a unit goes out of its way for each doubling of its defense, and by whim.
_COVER = 1.5
_WHIM = 1.5


class Quartermaster:
    def __init__(self, outlook: Outlook, random: Random) -> None:
        self._outlook = outlook
        self._random = random
        self._plan: list[Action] = []
        self._orders: dict[tuple[str, str, Place | None], list[Place]] = {}

    def decide(self, view: State) -> Action:
        if not self._plan:
            self._plan = place_all(view, lambda unit: self._preferred(view, unit))[::-1]
        return self._plan.pop() if self._plan else self._purchase(view) or EndPhase()

    def _purchase(self, view: State) -> Buy | None:
        owned: dict[tuple[str, str], int] = {}
        for unit in view.units.values():
            owned[unit.group, unit.type] = owned.get((unit.group, unit.type), 0) + unit.count
        guarding = self._ward(view) is not None

        def need(offer: setup.Offer) -> tuple[bool, float]:
            kind = offer.kind
            mix = _GARRISON_MIX if guarding and not view.setting.forces[offer.group].arrives else _MIX
            spent = (owned.get((offer.group, kind.id), 0) + offer.most / 2) * kind.figures.points
            return kind.like not in mix, spent / mix.get(kind.like, 1.0 if kind.move else 0.1)

        for offer in sorted((offer for offer in setup.offers(view) if offer.most), key=need):
            if view.setting.forces[offer.group].arrives:
                if offer.kind.move:
                    return Buy(offer.group, offer.budget, offer.kind.id, offer.most)
                continue
            for count in range(offer.most, 0, -1):
                unit = setup.sample(view, offer.group, offer.kind, count)
                at = next(setup.placements(view, unit, self._preferred(view, unit)), None)
                if at is not None:
                    return Buy(offer.group, offer.budget, offer.kind.id, count, at)
        return None

    def _ward(self, view: State) -> Place | None:
        own = view.fielded[view.side]
        return next((u.at for u in own if not u.kind.weapons and self._outlook.is_ward(view, u)), None)

    def _preferred(self, view: State, unit: Unit) -> Sequence[Place]:
        ward = self._ward(view)
        key = unit.group, unit.type, ward
        if key not in self._orders:
            self._orders[key] = self._ranked(view, unit, ward)
        return self._orders[key]

    def _ranked(self, view: State, unit: Unit, ward: Place | None) -> list[Place]:
        ground, whim = view.ground, self._random.random
        zone = view.setting.forces[unit.group].area.ordered
        threats = self._outlook.enemy_places(view)
        if not zone or not threats:
            return list(zone)
        enemy, home = middle(threats), middle(list(zone[:: 1 + len(zone) // 200]))
        goal = self._outlook.destination(view, unit, home) if unit.kind.move else None
        going = view.goings.get(unit.type)
        if goal is None and not unit.kind.weapons and unit.kind.role not in DECOYS:
            # As far from the enemy as may be, and not in a corner that its guards cannot surround.
            anchor = middle(sorted(zone, key=lambda at: -DISTANCE[at - enemy])[: 1 + len(zone) // 5])
            return sorted(zone, key=lambda at: 0.8 * DISTANCE[at - anchor] - DISTANCE[at - enemy] + whim())
        if ward is not None:
            line = min(
                _GUN_LINE if unit.kind.weapons and not unit.kind.move else _FRONT_LINE,
                DISTANCE[ward - enemy] / 2,
            )
            anchor = toward(ward, enemy, line)
        else:
            anchor = enemy if goal is None else goal

        def badness(at: Place) -> float:
            cover = ground.cover[at].infantry if unit.kind.role == "infantry" else ground.cover[at].others
            awkward = ground.open_water[at] or (going and not going.steps[at * 2])
            return DISTANCE[at - anchor] - _COVER * (cover - 1) + 10 * bool(awkward) + _WHIM * whim()

        return sorted(zone, key=badness)
