"""The bot that plays to win. It puts a worth in points on each action, and takes the best."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from ....engine.kit import muster
from ....engine.kit.actions import Done
from ....model.diceland.dice import FACES
from .. import actions as a
from .. import geometry, opening, shooting, sight, tipping, turns
from ..game import DicelandGame
from ..kinds import TREADS
from ..sight import Weapon
from ..state import CHOICE, OPENING, State, Unit
from .aiming import Aim
from .army import Buyer
from .outlook import Outlook
from .worth import Worth, goal

Valued = tuple[float, Any]
_WIN = 1000
# A missile is kept for a target that is worth more than this.
_MISSILE = 1.5
# Passing a whole turn is the last resort: an army that waits never scores.
_IDLING = -100
# What a throw gains for each turn in which nobody has scored.
_IMPATIENCE = 0.4
_HEADINGS = range(0, 360, 60)


class StandardBot:
    def __init__(self, game: DicelandGame, side: str, random: Random) -> None:
        self._side, self._random = side, random
        self._buyer: tuple[int, Buyer] | None = None
        self._plans: tuple[Worth, float] | None = None
        # The two scores together, and the turn since which they have stood.
        self._scored = 0, 0

    def decide(self, view: State) -> Any:
        if view.step:
            return self._set_up(view)
        if view.phase == CHOICE:
            # Whoever places the first die only offers a target.
            is_bare = bool(opening.openers(view, self._side))
            return a.ChooseFirst(view.setting.opponent(self._side) if is_bare else self._side)
        if self._plans is None:
            self._plans = Worth(view), goal(view, self._side)
        worth, target = self._plans
        outlook = Outlook(view, worth)
        if view.phase == OPENING:
            return _open(outlook)
        turn = _Turn(outlook, target - view.standard_points(self._side), self._random)
        options = ((value + self._urge(view, action), action) for value, action in turn.options())
        return _best(options)[1]

    def _urge(self, view: State, action: Any) -> float:
        """A die that is dented and climbs back, turn after turn, gets nowhere: more dice must come."""
        score = sum(view.scored.values())
        if score != self._scored[0] or view.turn < self._scored[1]:
            self._scored = score, view.turn
        return _IMPATIENCE * (view.turn - self._scored[1]) * (isinstance(action, a.Throw) and not view.active)

    def _set_up(self, view: State) -> Any:
        if offers := muster.offers(view):
            if self._buyer is None or self._buyer[0] != view.staged:
                self._buyer = view.staged, Buyer(view, self._random)
            return self._buyer[1].choose(view, offers)
        outlook = Outlook(view, Worth(view))
        for ogre in opening.turnable(view):
            lies = (geometry.lying(ogre.place.centre, each, face) for face in FACES for each in _HEADINGS)
            ranked = sorted(lies, key=lambda lie: -outlook.standing(ogre, lie))
            best = next((lie for lie in ranked if not opening.misfit(view, ogre, lie)), ogre.place)
            if outlook.standing(ogre, best) > outlook.standing(ogre, ogre.place) + 1:
                return a.Orient(ogre.id, best.face, best.heading)
        return Done()


def _open(outlook: Outlook) -> a.Place:
    """The die that gives least away, on its hardest side."""
    view = outlook.view
    ways = ((unit, face) for unit in opening.openers(view, view.side) for face in FACES)
    unit, face = min(ways, key=lambda way: (outlook.from_hand(*way), -_number(*way)))
    return a.Place(unit.id, face, view.setting.table.stances[view.side].forward)


def _number(unit: Unit, face: int) -> int:
    return unit.die.faces[face].number if unit.die else 0


def _best(options: Iterable[Valued]) -> Valued:
    return max(options, key=lambda each: each[0], default=(0, None))


class _Turn:
    """One decision in play. `needed` is how many more points would win."""

    def __init__(self, outlook: Outlook, needed: float, random: Random) -> None:
        self._outlook, self._view, self._worth = outlook, outlook.view, outlook.worth
        self._needed, self._aim = needed, Aim(outlook, random)
        self._known: dict[int, list[Valued]] = {}

    def options(self) -> Iterator[Valued]:
        view = self._view
        if turns.can_pass(view):
            yield 0 if view.active else _IDLING, a.Pass()
        if not view.active and (hand := view.hand(view.side)):
            yield self._aim.throw(hand, None)
        for unit in turns.actors(view):
            yield from self._of(unit)
            yield from self._commands(unit)

    def _of(self, unit: Unit) -> list[Valued]:
        if unit.id not in self._known:
            self._known[unit.id] = list(self._deeds(unit))
        return self._known[unit.id]

    def _deeds(self, unit: Unit) -> Iterator[Valued]:
        if unit.die is None:
            return
        here = self._outlook.standing(unit, unit.place)
        moves = list(self._maneuvers(unit, here))
        yield from moves
        if turns.only_moves(self._view):
            return
        then = max(_best(moves)[0], 0) if unit.face.effect == "shoot_and_move" else 0
        yield from ((value + then, shot) for value, shot in self._shots(unit))
        if dice := turns.calls(self._view, unit):
            value, throw = self._aim.throw(dice, unit)
            yield value - here * (throw.unit == unit.id), throw

    def _maneuvers(self, unit: Unit, here: float) -> Iterator[Valued]:
        for way in tipping.tips(self._view, unit):
            yield (
                self._outlook.standing(unit, way.lie) - here + self._crushing(unit, way),
                a.Maneuver(unit.id, way.corner),
            )

    def _crushing(self, ogre: Unit, way: tipping.Tip) -> float:
        """To this side, whoever's Ogre it is."""
        value = 0.0
        for victim in way.crushed:
            value += self._kill(victim) if victim.side != self._view.side else -self._worth.prize(victim)
            wear = self._worth.treads(ogre, 1) if victim.die and ogre.left[TREADS] else 0
            value += -wear if ogre.side == self._view.side else wear
        return value

    def _kill(self, enemy: Unit) -> float:
        if enemy.points >= self._needed:
            return _WIN
        return self._worth.prize(enemy) + (self._outlook.menace(enemy, enemy.place) if enemy.die else 0)

    def _shots(self, unit: Unit) -> Iterator[Valued]:
        for weapon in self._worth.weapons(unit, unit.place.face):
            spent = _MISSILE if weapon.system and weapon.system.expended else 0
            hits = [(*self._hit(weapon, each), each) for each in sight.targets(self._view, unit, weapon)]
            if weapon.range == "all" and hits:
                system = next((each for _, each, _ in hits if each), None)
                hits = [(sum(value for value, _, _ in hits), system, hits[0][2])]
            for value, system, target in hits:
                yield value - spent, a.Shoot(unit.id, weapon.colour, target.id, system)

    def _hit(self, weapon: Weapon, target: Unit) -> tuple[float, str | None]:
        """And the system to aim at."""
        blow, worth = shooting.blow(self._view, weapon, target), self._worth
        if blow.outcome in ("kill", "pinned"):
            return self._kill(target), None
        value = worth.hit(weapon, target, target.place.face)
        if blow.tip is None or not target.is_ogre:
            return value, None
        if self._volley(target) >= target.face.number:
            value += worth.prize(target)
        system = max(worth.scratches(weapon.strength, target), key=lambda each: each[0])[1]
        return value + self._crushing(target, blow.tip), system

    def _volley(self, ogre: Unit) -> int:
        """The hits that this one and the dice with Command Flags could land on it."""
        return 1 + self._shooters([self._view.units[each] for each in self._view.flags], ogre)

    def _shooters(self, allies: list[Unit], ogre: Unit) -> int:
        lie, radius, immune = ogre.place, geometry.radius(ogre.edge), ogre.face.immune
        return sum(
            any(
                gun.weapon.colour != immune and gun.reach(lie.x, lie.y, radius) is not None
                for gun in self._outlook.guns(each, each.place)
            )
            for each in allies
        )

    def _commands(self, unit: Unit) -> Iterator[Valued]:
        if turns.only_moves(self._view):
            return
        for command in turns.commands(self._view, unit):
            reached = sight.listeners(self._view, unit)[1]
            allies = [each for each in reached if command.target in (None, each.id)]
            values = sorted((max(_best(self._of(each))[0], 0) for each in allies), reverse=True)
            # Two may want the same target.
            value = values[0] + 0.7 * sum(values[1:]) + 0.01
            for ogre in (each.unit for each in self._outlook.enemies if each.unit.is_ogre):
                if self._shooters(allies, ogre) >= ogre.face.number:
                    value += self._worth.prize(ogre)
            yield value, command
