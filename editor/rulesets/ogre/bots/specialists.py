"""What the standard bot does besides ordinary movement and fire. Each call gives one action, or None."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from ....engine.places import DISTANCE
from .. import arrivals, decisions
from ..actions import Action, Agree, Alert, Bid, BlockTrack, OfferEnd, Pass
from ..agenda import Alerting, Bidding, Interception, Parley, Steering
from ..kinds import SLOT
from ..staging import bidding
from ..state import State
from ..train import running, yard
from ..unit import Unit
from . import carrying, holding, morale, salvo
from .deploying import Quartermaster
from .outlook import Outlook
from .railway import Engineer, quarries
from .wrecking import Wrecker

# The most by which a bid undercuts the designer's value, as a share of it.
_DARING = 0.2
# Units wait off the map for their own missiles for no more turns than this.
_BOMBARDMENT = 10

_Duty = tuple[Callable[[State], Action | None], str]


class Specialists:
    def __init__(self, view: State, outlook: Outlook, random: Random, leaves: Callable[[Unit], bool]) -> None:
        self._outlook, self._random, self._leaves = outlook, random, leaves
        self._side = outlook.side
        self._quartermaster: tuple[object, Quartermaster] | None = None
        self._phase: object = None
        # What is left to do in this phase before ordinary movement, the next last.
        self._duties: list[_Duty] = []
        self._wrecker: Wrecker | None = None
        self._bombards = False
        # The reason for the latest action.
        self.why = ""

    def answer(self, view: State) -> Action:
        match view.decision:
            case Bidding():
                self.why = "The designer's value is taken to be fair, and this dares a little beyond it."
                return self._bid(view)
            case Parley():
                agrees = morale.accepts_end(view, self._outlook)
                self.why = f"Playing on {'would not' if agrees else 'may yet'} improve the result."
                return Agree() if agrees else Pass()
            case Steering(missile=missile):
                self.why = "This route passes the fewest guns."
                return salvo.steer(view, missile)
            case Interception(missile=missile):
                self.why = "Guns lose nothing by firing; an Ogre's missiles and a tower's shot wait for need."
                return salvo.intercept(view, self._outlook, missile)
            case Alerting() as task:
                self.why = "These are worth the most, and are nearest the enemy."
                return self._alert(view, task)
        self.why = "This is the usual answer."
        return decisions.automatic(view)

    def set_up(self, view: State) -> Action:
        step = view.player, view.step
        if self._quartermaster is None or self._quartermaster[0] != step:
            self._quartermaster = step, Quartermaster(view, self._outlook, self._random)
        self.why = "The force is bought and placed for the job that the scenario gives it."
        return self._quartermaster[1].decide(view)

    def before_moves(self, view: State) -> Action | None:
        if self._phase != (view.turn, view.phase, view.player):
            self._begin(view)
        while self._duties:
            duty, why = self._duties[-1]
            if action := duty(view):
                self.why = why
                return action
            self._duties.pop()
        return self._pick_up(view) if view.ledger.flags else None

    def after_moves(self, view: State) -> Action | None:
        if view.setting.trains and (action := self._late_train(view) or self._block(view)):
            return action
        if view.phase == "move" and (action := self._alight(view)):
            self.why = "The riders have come as far as they safely can."
            return action
        self.why = "Playing on would not improve the result."
        return OfferEnd() if morale.offers_end(view, self._outlook) else None

    def before_fire(self, view: State) -> Action | None:
        return self._wreck(view, spare=False)

    def after_fire(self, view: State) -> Action | None:
        if action := self._wreck(view, spare=True):
            return action
        self.why = "The blast should win more than the missile costs."
        return salvo.salvo(view, self._outlook, self._leaves)

    def reserves(self, view: State, unit: Unit) -> bool:
        """Ordinary movement is to leave this unit alone in this phase."""
        return self._bombards and unit.at is None and view.setting.forces[unit.group].may_wait

    def _begin(self, view: State) -> None:
        setting, outlook = view.setting, self._outlook
        self._phase = view.turn, view.phase, view.player
        self._duties, self._wrecker = [], None
        if view.phase == "fire":
            if outlook.own.minds_terrain or setting.trains:
                self._wrecker = Wrecker(view, outlook, self._leaves)
        elif view.phase == "move":
            self._bombards = self._is_bombarding(view)
            if setting.trains:
                self._duties.append((self._run_trains, "The train runs as fast as it can still stop."))
            if setting.room > SLOT:
                self._duties.append((self._board, "The infantry have far to go, and no enemy is near."))
            self._duties.append((self._alight, "The riders have come as far as they safely can."))

    def _wreck(self, view: State, spare: bool) -> Action | None:
        if self._phase != (view.turn, view.phase, view.player):
            self._begin(view)
        action = self._wrecker.next_shot(view, spare) if self._wrecker else None
        if action:
            self.why = "Destroying this wins more than any other shot that these guns have."
            self._outlook.pace.last_harm = view.turn
        return action

    def _is_bombarding(self, view: State) -> bool:
        """Off-board missiles are still softening the enemy up, and there is no hurry."""
        if view.fielded[self._side] or view.turn > _BOMBARDMENT:
            return False
        if view.setting.referee.last_turn(view) is not None:
            return False
        missiles = [u for u in view.units.values() if u.kind.role == "missile" and u.side == self._side]
        return (
            any(unit.fate == "waiting" for unit in missiles)
            and (view.turn == 1 or any(unit.fate_turn == view.turn - 1 for unit in missiles))
            and not any(self._outlook.own.is_perishable(view, each) for each in view.enemies(self._side))
        )

    def _bid(self, view: State) -> Bid:
        terms, usual, values = view.setting.scenario.bid, bidding.usual(view).value, bidding.choices(view)
        assert terms is not None
        dare = self._random.randint(0, round(abs(usual) * _DARING))
        return Bid(min(max(usual + (-dare if terms.wins == "lowest" else dare), values[0]), values[-1]))

    def _alert(self, view: State, task: Alerting) -> Alert:
        enemies = [each.at for each in view.enemies(self._side) if each.at is not None]

        def urgency(unit_id: int) -> float:
            unit = view.units[unit_id]
            away = [DISTANCE[at - unit.at] for at in enemies] if unit.at is not None else []
            return self._outlook.worth(view, unit) / (min(away, default=0) + 10)

        return Alert(tuple(sorted(task.units, key=urgency, reverse=True)[: task.picks]))

    def _run_trains(self, view: State) -> Action | None:
        for unit in view.units.values():
            leads = unit.kind.role == "train" and unit.leads and unit.fate_turn is None
            if leads and view.commands(unit) and (action := Engineer(view, unit, self._outlook.own).order()):
                self._outlook.pace.last_progress = view.turn
                return action
        return None

    def _late_train(self, view: State) -> Action | None:
        self.why = "The train must enter now."
        due = (unit for unit in arrivals.due(view) if unit.kind.role == "train")
        return next((running.runs(view, unit)[0].action for unit in due), None)

    def _block(self, view: State) -> BlockTrack | None:
        """Where track cannot be cut, standing on it will do (9.06)."""
        self.why = "This stops the train."
        for quarry in () if view.setting.terrain_damage else quarries(view, self._outlook):
            for unit in (unit for at in quarry.track for unit in view.stack(at)):
                if not self._leaves(unit) and BlockTrack(unit.id) in yard.orders(view, unit):
                    return BlockTrack(unit.id)
        return None

    def _pick_up(self, view: State) -> Action | None:
        self.why = "The marker scores only if it is carried off."
        return holding.pick_up(view, self._outlook.own, self._leaves)

    def _board(self, view: State) -> Action | None:
        return carrying.board(view, self._outlook, self._leaves)

    def _alight(self, view: State) -> Action | None:
        return carrying.alight(view, self._outlook, self._leaves)
