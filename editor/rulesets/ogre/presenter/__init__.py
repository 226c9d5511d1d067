"""Turns an Ogre position into tokens, sheets and prompts, and clicks into actions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from ....engine.display import (
    EVERYONE,
    NEXT,
    PREVIOUS,
    SKIP,
    Batch,
    Button,
    Motion,
    Pick,
    Preview,
    Roll,
    Screen,
)
from ....engine.game import Event
from ....engine.places import place_of
from ....engine.sandbox import TESTER
from ....hexes import Hex
from ....model.forces import Deployment
from .. import agenda, decisions, setup
from ..actions import Action, EndPhase, SetSpeed, TimeOut
from ..events import PhaseBegan
from ..game import OgreGame
from ..script.events import RULE
from ..staging import deployments, steps
from ..state import State
from ..unit import DECOYS
from . import motions, obstacles, scripted, story, threat, verdicts
from .answering import Answering
from .cued import Parleying, Rousing
from .deploying import Deploying
from .fighting import FirePhase, Melee
from .flying import Intercepting, Piloting
from .moving import Moving
from .orders import chosen, section, speeds
from .pieces import END_PHASE, PHASE_NAMES, exits, ids, tokens
from .preparing import Haggling
from .rota import Rota
from .sheets import sheets, survivors


class _Question(NamedTuple):
    heading: str
    switch: Button


_QUESTIONS: Mapping[type, _Question] = {
    agenda.FireRound: _Question(
        "Overrun", Button("overrun", "Firing in an overrun", "Both when you attack and when you defend.")
    ),
    agenda.Dismounting: _Question(
        "Dismounting", Button("dismount", "Dismounting before an overrun", "Whether riders fight on foot.")
    ),
    agenda.Grouping: _Question(
        "Grouping squads",
        Button("group", "Grouping squads under fire", "In threes, except those told to defend alone."),
    ),
    agenda.Overstack: _Question(
        "Too many units",
        Button("overstack", "Giving up excess units", "When a hex is over the stacking limit."),
    ),
    agenda.Steering: _Question(
        "Missile flight", Button("steer", "Steering cruise missiles", "They fly straight to their targets.")
    ),
    agenda.Interception: _Question(
        "Interception", Button("intercept", "Firing at cruise missiles", "In the enemy's fire phase.")
    ),
    agenda.LaserDefense: _Question(
        "Laser defense", Button("lasers", "Firing lasers at Ogre missiles", "In the enemy's fire phase.")
    ),
    agenda.Alerting: _Question(
        "Alert", Button("alert", "Picking dormant units to roll for", "As many as the scenario allows.")
    ),
    agenda.Bidding: _Question("Bidding", Button("bid", "Bidding for a side", "The designer's own figure.")),
    agenda.Parley: _Question(
        "Offer to stop", Button("parley", "Answering an offer to stop", "Agrees unless you would lose.")
    ),
}


class _Hand(Protocol):
    """What the player has selected, for one phase or one decision."""

    def screen(self, view: State) -> Screen: ...

    def pick(self, view: State, pick: Pick) -> Action | Batch | None: ...

    def preview(self, view: State, pick: Pick) -> Preview | None: ...


@runtime_checkable
class _Chooser(Protocol):
    """A hand that goes through units one by one, and may take several at once."""

    def take(self, view: State, unit: int | None) -> None: ...

    def gather(self, view: State, pick: Pick) -> None: ...


class OgrePresenter:
    questions = tuple(each.switch for each in _QUESTIONS.values())

    def __init__(self, game: OgreGame) -> None:
        self._game = game
        self._moment: object = None
        self._hand: _Hand = Deploying()
        # The part last aimed at on each Ogre, kept from turn to turn.
        self._aims: dict[int, str] = {}
        self._phase: object = None
        self._rota = Rota()

    def question(self, view: State) -> str | None:
        return _QUESTIONS[type(view.decision)].switch.id if view.decision else None

    def automatic(self, view: State) -> Action:
        answer = decisions.automatic(view)
        assert answer is not None
        return answer

    def screen(self, view: State, acting: bool) -> Screen:
        shown = self._hand_for(view).screen(view) if acting else Screen("", "", tokens(view))
        shown = self._rota.applied(shown) if acting else shown
        if view.result:
            shown = replace(shown, gauges=survivors(view))
        throttles = (
            [each for title, orders in speeds(view) for each in section(title, orders)] if acting else []
        )
        truce = section("Ending the game", scripted.truce(view)) if acting else ()
        aimed = [place_of(at) for at, kind in shown.highlights.items() if kind == "aim"]
        return replace(
            shown,
            heading=_heading(view),
            sections=(*shown.sections, *throttles, *truce),
            areas=(*shown.areas, *exits(view)),
            objectives=tuple(scripted.objectives(view)),
            # A train that is yet to start may still be given its speed.
            idle=shown.idle and not (throttles and view.phase == "move"),
            sheets=sheets(view, aimed),
            points=view.setting.referee.score(view),
            map=view.map,
            player=view.player or "" if view.side == view.mover else "",
            secret=_has_secrets(view),
        )

    def pick(self, view: State, pick: Pick) -> Action | Batch | None:
        if pick.button == END_PHASE:
            return EndPhase()
        if offer := chosen(scripted.truce(view), pick.button or ""):
            return offer
        action = chosen([each for _, orders in speeds(view) for each in orders], pick.button or "")
        if isinstance(action, SetSpeed):
            return None if action.speed == view.units[action.unit].next_pace else action
        if pick.hex is not None and pick.hex not in view.map:
            raise obstacles.off_the_map(view)
        hand = self._hand_for(view)
        if pick.button in (NEXT, PREVIOUS, SKIP):
            self._go_round(view, hand, pick.button)
        elif pick.tokens or pick.button == EVERYONE:
            if isinstance(hand, _Chooser):
                hand.gather(view, pick if pick.tokens else Pick(tokens=ids(view.fielded[view.side])))
        else:
            return hand.pick(view, pick)
        return None

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return None if pick.button else self._hand_for(view).preview(view, pick)

    def cancel(self) -> None:
        self._moment = None

    def ends_phase(self, action: Action) -> bool:
        return isinstance(action, EndPhase)

    def deployment(self, view: State, name: str) -> Deployment:
        return deployments.capture(view, view.side, name)

    def time_out(self, side: str) -> Action:
        return TimeOut(side)

    def cite(self, rule: str) -> str:
        return {setup.RULE: "General Setup", RULE: "this scenario", TESTER: "tester's controls"}.get(
            rule, f"rule {rule}"
        )

    def opens(self, event: Event) -> str | None:
        return event.side if isinstance(event, PhaseBegan) and event.phase in ("setup", "move") else None

    def stage(self, event: Event) -> str:
        return ""

    def rolls(self, view: State, events: Sequence[Event]) -> list[Roll]:
        played = [event for event in events if event.rule != TESTER]
        return [*scripted.news(view, played), *verdicts.rolls(view, played)]

    def describe(self, view: State, event: Event) -> str | None:
        return story.describe(view, event)

    def trail(self, event: Event) -> tuple[Literal["move", "fire"], tuple[Hex, ...]] | None:
        return story.trail(event)

    def routine(self, event: Event) -> str:
        return "" if event.rule == TESTER else motions.routine(event)

    def motions(self, view: State, events: Sequence[Event]) -> Sequence[Motion]:
        return list(motions.motions(view, events))

    def threat(self, view: State, side: str) -> Mapping[Hex, int]:
        return threat.threat(view, side)

    def _go_round(self, view: State, hand: _Hand, button: str) -> None:
        if isinstance(hand, _Chooser):
            shown = hand.screen(view)
            if button == SKIP:
                self._rota.skip(shown.in_hand)
            hand.take(view, self._rota.step(shown, button != PREVIOUS))

    def _hand_for(self, view: State) -> _Hand:
        moment = (
            view.turn,
            view.side,
            view.phase,
            view.player,
            _heading(view),
            view.melee and view.melee.at,
            view.step and view.step.number,
        )
        # Skips outlast a dropped selection, and an overrun in mid-phase.
        if (phase := (view.turn, view.mover, view.phase, view.player)) != self._phase:
            self._phase, self._rota = phase, Rota()
        if moment != self._moment:
            self._moment, self._hand = moment, self._fresh_hand(view)
        return self._hand

    def _fresh_hand(self, view: State) -> _Hand:
        match view.decision:
            case agenda.FireRound():
                return Melee(self._aims)
            case agenda.Steering():
                return Piloting()
            case agenda.Interception() | agenda.LaserDefense():
                return Intercepting()
            case agenda.Alerting():
                return Rousing()
            case agenda.Bidding():
                return Haggling()
            case agenda.Parley():
                return Parleying()
            case None if view.phase == "setup":
                return Deploying()
            case None:
                return FirePhase(self._aims) if view.phase == "fire" else Moving(self._game)
        return Answering()


def _has_secrets(view: State) -> bool:
    """Those that it is about to buy count too."""
    if steps.has_secrets(view, view.side):
        return True
    if view.setting.secrets and view.phase == "setup":
        camouflaged = view.setting.camouflage and any(force.camouflaged for force in view.setting_up())
        if camouflaged or any(offer.kind.role in DECOYS for offer in setup.offers(view)):
            return True
    return any(
        unit.hidden and unit.side == view.side and unit.fate in ("waiting", "on_map")
        for unit in view.units.values()
    )


def _heading(view: State) -> str:
    if view.decision is None:
        return PHASE_NAMES[view.phase]
    return _QUESTIONS[type(view.decision)].heading + (f", round {view.melee.number}" if view.melee else "")
