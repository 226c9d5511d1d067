"""A defense against an Ogre, as a player. `standard` plays whatever is not that."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Any

from .....engine.advice import Advice
from .....engine.places import DISTANCE
from ... import fire, movement
from ...actions import Action, Attack, Buy
from ...game import OgreGame
from ...kinds import TREADS
from ...state import State
from ...unit import Unit
from ..deputy import Order, Specialist
from . import volleys
from .conduct import Conduct, Manoeuvre, Purpose
from .doctrines import Doctrine
from .front import Front, Phase
from .muster import Muster

# A unit with another armed enemy this much nearer than any Ogre has that to deal with first.
_DISTRACTION = 3
_PURPOSES: dict[Purpose, str] = {
    "strike": "{unit} closes to fire on {ogre}, from as far off as it can.",
    "intercept": "{unit} moves to head off {ogre}.",
    "withdraw": "{unit} withdraws from the guns of {ogre}, and stays near its path to strike again.",
    "hold": "{unit} is part of the rear force, and waits across the path of {ogre}.",
    "ram": "Rams now are sure to keep {ogre} from its target next turn, so {unit} is given up.",
}
_PHASES: dict[Phase, str] = {
    "slow": "First phase: fire at the treads until the Ogre has lost a third of its speed.",
    "disarm": "Middle phase: fire at the weapons, those of longest range first.",
    "stop": "Final phase: fire at the treads, since even a disarmed Ogre can crush its target.",
}


class DefenseBot(Specialist):
    def __init__(
        self, doctrine: Doctrine, game: OgreGame, side: str, random: Random, **settings: Any
    ) -> None:
        super().__init__(game, side, random)
        self._doctrine = doctrine._replace(**settings)
        self._random = random
        scenario = game.setting.scenario
        self._under_orders = {each.id for each in scenario.groups if each.orders}
        self._under_orders |= {each.id for each in scenario.tables if each.orders}
        self._front: Front | None = None
        self._muster: Muster | None = None
        self._conduct: Conduct | None = None
        self._force: dict[int, None] = {}
        # Those of the force that have yet to move, the next one last.
        self._agenda: list[int] = []

    def leads(self, unit: Unit) -> bool:
        # Guns that it has not turned on an Ogre are the deputy's to fire.
        return self._conduct is not None and unit.id in self._force

    def begin_phase(self, view: State) -> None:
        front = self._front = self._front or Front(self.outlook(view), self._doctrine)
        self._muster, self._conduct, self._force, self._agenda = None, None, {}, []
        if not front.is_defending(view):
            return
        if view.phase == "setup":
            self._muster = Muster(view, front, self._doctrine, self._random)
            return
        ogres = [each.at for each in front.ogres(view) if each.at is not None and not each.submerged]
        others = [
            e.at for e in view.enemies(view.side) if e.at is not None and e.armed and e.kind.role != "ogre"
        ]
        ranked = []
        for unit in view.fielded[view.side] if ogres else ():
            if unit.at is not None and self._is_free(view, unit):
                distance = min([DISTANCE[unit.at - each] for each in ogres])
                if all(DISTANCE[unit.at - each] + _DISTRACTION >= distance for each in others):
                    ranked.append((distance, unit.id))
        # Those in front go first, and so make room for those behind.
        self._agenda = [unit_id for _, unit_id in sorted(ranked, reverse=True)]
        self._force = dict.fromkeys(self._agenda)
        if self._agenda and view.phase != "fire":
            self._conduct = Conduct(view, front, [view.units[each] for each in self._agenda])

    def _is_free(self, view: State, unit: Unit) -> bool:
        """It is a fighting unit, and the scenario has no other work for it."""
        aims = self.outlook(view).own
        fights = unit.kind.role in ("armor", "infantry") and unit.armed
        ordered = unit.group in self._under_orders
        return fights and not (ordered or unit.berth or unit.riders or aims.exits(unit) or aims.zone(unit))

    def order(self, view: State) -> Order | None:
        if self._muster:
            return self._set_up(view, self._muster)
        if view.phase == "fire":
            return self._fire(view)
        return self._move(view, self._conduct) if self._conduct else None

    def _set_up(self, view: State, muster: Muster) -> Order | None:
        action = muster.next_action(view)
        if action and self.game.refusal(view, action):
            muster.restart()
            action = muster.next_action(view)
        return Order(action, partial(self._explain_set_up, view, action)) if action else None

    def _move(self, view: State, conduct: Conduct) -> Order | None:
        if view.passing is not None:
            passing = view.units[view.passing]
            found = conduct.manoeuvre(view, passing, [passing]) if self.leads(passing) else None
            return Order(found.action, partial(_explain_move, passing, found)) if found else None
        while self._agenda:
            unit = view.units.get(self._agenda[-1])
            if unit and unit.at is not None and not unit.spent and movement.can_move(view, unit):
                force = (view.units[each] for each in self._agenda if each in view.units)
                if found := conduct.manoeuvre(view, unit, force):
                    return Order(found.action, partial(_explain_move, unit, found))
            self._agenda.pop()
        return None

    def _fire(self, view: State) -> Order | None:
        front = self._front
        assert front is not None
        force = [unit for unit in view.fielded[view.side] if unit.id in self._force]
        ogres = [each for each in front.ogres(view) if each.at is not None] if force else []
        # One that can still move is the greater danger, and the nearer to being stopped the better.
        for ogre in sorted(ogres, key=lambda each: (each.immobile, each.treads)):
            if guns := volleys.guns_on(view, force, ogre):
                phase = front.phase(view, ogre)
                attack = volleys.next_attack(view, guns, ogre, phase)
                if attack and fire.is_legal(view, attack):
                    return Order(attack, partial(_explain_attack, ogre, attack, phase))
        return None

    def _explain_set_up(self, view: State, action: Action) -> Advice:
        if not isinstance(action, Buy):
            return Advice(action, ("What cannot fight goes at the back, and the rest in lines before it.",))
        name = view.setting.kinds[action.kind].figures.name
        return Advice(action, (self._doctrine.help, f"Its lines are filled from the front. Next: {name}."))


def _explain_move(unit: Unit, found: Manoeuvre) -> Advice:
    return Advice(found.action, (_PURPOSES[found.purpose].format(unit=unit.name, ogre=found.ogre.name),))


def _explain_attack(ogre: Unit, attack: Attack, phase: Phase) -> Advice:
    reasons = [_PHASES[phase]]
    if ogre.immobile:
        reasons = [f"{ogre.name} cannot move, so what is left of it is shot away."]
    elif phase == "disarm" and attack.part == TREADS:
        reasons.append("These guns are too weak to harm a weapon, so they fire at the treads.")
    return Advice(attack, tuple(reasons))
