"""A bot that takes legal actions of every kind at random: the yardstick, and the rules' stress test."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from random import Random

from ....engine.places import Place
from .. import fire, movement, ramming, setup, squads
from ..actions import (
    Action,
    Attack,
    Buy,
    Combine,
    Deploy,
    EndPhase,
    Leave,
    Move,
    Ram,
    Sell,
    Shot,
    Split,
    StandApart,
)
from ..game import OgreGame
from ..kinds import TREADS, column
from ..state import State, Unit
from .placing import place_all

# How often it takes an action that is open to it.
_SECOND_THOUGHTS = 0.04
_REGROUP = 0.1
_COMBINE = 0.5
_MOVE = 0.85
_MOVE_AGAIN = 0.2
_RAM = 0.5
_FATAL_RAM = 0.05
_LEAVE = 0.05
_JOIN_FIRE = 0.3


class RandomBot:
    def __init__(self, game: OgreGame, side: str, random: Random) -> None:
        self._random = random
        self._plan: deque[Action] = deque()
        self._phase: tuple[int, str] | None = None
        # The units that have yet to be considered in this phase.
        self._agenda: list[int] = []

    def decide(self, view: State) -> Action:
        if view.phase == "setup":
            return self._set_up(view)
        if view.passing is not None:
            unit = view.units[view.passing]
            return Move(unit.id, self._random.choice(list(movement.moves(view, unit).values())).path)
        if self._phase != (view.turn, view.phase):
            self._phase = view.turn, view.phase
            self._agenda = [unit.id for unit in (*view.fielded[view.side], *view.waiting(view.side))]
            self._random.shuffle(self._agenda)
        while self._agenda:
            unit_id = self._agenda.pop()
            if unit_id in view.units:
                act = self._fire if view.phase == "fire" else self._move
                if action := act(view, view.units[unit_id]):
                    return action
        return EndPhase()

    def _chance(self, chance: float) -> bool:
        return self._random.random() < chance

    def _set_up(self, view: State) -> Action:
        if not self._plan:
            self._plan.extend(place_all(view, lambda unit: self._shuffled(view, unit)))
        if self._plan:
            return self._plan.popleft()
        own = [unit for unit in view.fielded[view.side] if not unit.fixed]
        if own and self._chance(_SECOND_THOUGHTS):
            unit = self._random.choice(own)
            return Sell(unit.id) if unit.budget else Deploy(unit.id, self._hex_for(view, unit))
        offers = [offer for offer in setup.offers(view) if offer.most]
        self._random.shuffle(offers)
        for offer in offers:
            count = self._random.randint(1, offer.most)
            if view.setting.forces[offer.group].arrives:
                return Buy(offer.group, offer.budget, offer.kind.id, count)
            at = self._hex_for(view, setup.sample(view, offer.group, offer.kind, count))
            if at is not None:
                return Buy(offer.group, offer.budget, offer.kind.id, count, at)
        return EndPhase()

    def _shuffled(self, view: State, unit: Unit) -> Sequence[Place]:
        """The zone from a random hex on, after a few picks from all over it. Shuffling it all is slow."""
        zone = view.setting.forces[unit.group].area.ordered
        if not zone:
            return zone
        cut = self._random.randrange(len(zone))
        return (*self._random.choices(zone, k=20), *zone[cut:], *zone[:cut])

    def _hex_for(self, view: State, unit: Unit) -> Place | None:
        return next(setup.placements(view, unit, self._shuffled(view, unit)), None)

    def _move(self, view: State, unit: Unit) -> Action | None:
        if not movement.can_move(view, unit):
            return None
        if unit.kind.role == "infantry" and (action := self._regroup(view, unit)):
            self._agenda.append(unit.id)
            return action
        if self._chance(_MOVE_AGAIN):
            self._agenda.append(unit.id)
        if self._chance(_LEAVE) and (ways := movement.ways_out(view, unit)):
            way = self._random.choice(ways)
            return Leave(unit.id, way.route.path, way.exit)
        if self._chance(_RAM if unit.kind.role == "ogre" else _FATAL_RAM) and (
            charges := ramming.charges(view, unit)
        ):
            charge = self._random.choice(charges)
            return Ram(unit.id, charge.route.path, charge.target.id)
        if self._chance(_MOVE) and (routes := list(movement.moves(view, unit).values())):
            return Move(unit.id, self._random.choice(routes).path)
        return None

    def _regroup(self, view: State, unit: Unit) -> Action | None:
        for other in view.stack(unit.at):
            if squads.can_combine(view, unit, other) and self._chance(_COMBINE):
                return Combine(unit.id, other.id)
        options: list[Action] = [Split(unit.id, count) for count in range(1, unit.count)]
        if view.setting.stacking > 1:
            options.append(StandApart(unit.id, not unit.apart))
        return self._random.choice(options) if options and self._chance(_REGROUP) else None

    def _fire(self, view: State, unit: Unit) -> Action | None:
        aims = [
            (weapon, count, target)
            for weapon, count in fire.ready(view, unit)
            for target in fire.targets(view, unit, weapon)
        ]
        self._random.shuffle(aims)
        for weapon, most, target in aims:
            part = self._random.choice(fire.parts(target)) if target.kind.role == "ogre" else None
            count = 1 if part == TREADS and unit.kind.role == "ogre" else self._random.randint(1, most)
            shots, total = [Shot(unit.id, weapon.id, count)], fire.strength(weapon, target) * count
            for friend in view.fielded[view.side] if part != TREADS and self._chance(_JOIN_FIRE) else ():
                for other, spare in fire.ready(view, friend) if friend is not unit else ():
                    if self._chance(0.5) and any(e is target for e in fire.targets(view, friend, other)):
                        shots.append(Shot(friend.id, other.id, spare))
                        total += fire.strength(other, target) * spare
            sure = part == TREADS or target.kind.role == "building"
            if sure or column(total, fire.defense(view, target, part)):
                self._agenda.append(unit.id)
                return Attack(tuple(shots), target.id, part)
        return None
