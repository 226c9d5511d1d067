"""Shellshock on the play-test screen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ....engine.display import SKIP, THREAT, Button, Motion, Pick, Preview, Roll, Screen, Trail
from ....engine.game import Event
from ....engine.kit import muster
from ....engine.kit.actions import Buy
from ....engine.kit.events import Staged
from ....engine.kit.play import SET_UP, WINNING
from ....engine.kit.presenter import DONE, Hand, KitPresenter
from ....engine.kit.state import SETUP
from ....engine.places import hex_of
from ....hexes import Hex
from .. import deployment, faces, sequence
from .. import events as e
from ..game import ShellshockGame
from ..rulebook import HEADINGS
from ..state import AFTERMATH, COMBAT, ENTRY, INITIATIVE, MOVEMENT, State
from . import pieces, story
from .chits import CHIT, INTERRUPT, Assigning, Watching
from .deploying import Deploying
from .firing import Firing
from .moving import Intents, Moving

_PHASES = {
    SETUP: "Set-up",
    ENTRY: "Reinforcements",
    INITIATIVE: "Initiative",
    MOVEMENT: "Movement",
    COMBAT: "Combat",
    AFTERMATH: "Aftermath",
}
_LACKS = frozenset((SKIP, THREAT))


class ShellshockPresenter(KitPresenter[State]):
    def __init__(self, game: ShellshockGame) -> None:
        super().__init__(game, {**HEADINGS, WINNING: "The scenario"})
        self._has_chits = game.setting.options["initiative"] == "units"
        self.questions = (CHIT, INTERRUPT) if self._has_chits else ()
        self._moment: object = None
        self._intents: Intents = {}
        self._hand: Hand[State] = Deploying()

    def screen(self, view: State, acting: bool) -> Screen:
        setting = view.setting
        shown = Screen(
            _PHASES[view.phase],
            "",
            tuple(pieces.token(view, each) for each in view.standing().values()),
            sheets=tuple(
                faces.live_sheet(
                    each, str(each.id), setting.colours[each.side], setting.side_names[each.side]
                )
                for each in view.units.values()
            ),
            points=setting.referee.score(view),
            objectives=tuple(pieces.objectives(view)),
            areas=tuple(
                (each.name, frozenset(map(hex_of, each.area.places)))
                for each in setting.gateways
                if each.area.places
            ),
            tags=(*pieces.chits(view), *pieces.killed(view)),
            lacks=_LACKS,
            featured="",
        )
        if not acting or view.result:
            return shown
        return (
            self._placing(view, shown)
            if view.phase in (SETUP, ENTRY)
            else self._hand_for(view).screen(view, shown)
        )

    def pick(self, view: State, pick: Pick) -> Any | None:
        hand, action = self._hand_for(view), self.purchase(pick.button or "")
        if isinstance(action, Buy) and isinstance(hand, Deploying):
            hand.buy()
        return action or hand.pick(view, pick)

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return self._hand_for(view).preview(view, pick)

    def cancel(self) -> None:
        self._moment = None

    def question(self, view: State) -> str | None:
        return CHIT.id if view.drawn is not None else INTERRUPT.id if view.plot else None

    def opens(self, event: Event) -> str | None:
        match event:
            case e.Ordered(sides=(first, *_)):
                return first
            case e.Began() if event.phase in (ENTRY, COMBAT) or (event.phase == MOVEMENT and self._has_chits):
                return event.side
            case e.Shared():
                return event.side
            case Staged() if not self._has_choices(event.step):
                return None
        return super().opens(event)

    def stage(self, event: Event) -> str:
        match event:
            case e.Began():
                return _PHASES[event.phase]
            case e.Ordered() | e.Shared():
                return _PHASES[INITIATIVE if isinstance(event, e.Ordered) else MOVEMENT]
        return ""

    def describe(self, view: State, event: Event) -> str | None:
        return story.describe(view, event) or super().describe(view, event)

    def routine(self, event: Event) -> str:
        if isinstance(event, e.Assigned):
            return "chits"
        if isinstance(event, e.Moved):
            # The red chit may watch a move hex by hex.
            return "legs"
        is_setting_up = isinstance(event, e.Deployed) or super().routine(event)
        return "purchases and placings" if is_setting_up else ""

    def rolls(self, view: State, events: Sequence[Event]) -> list[Roll]:
        return story.rolls(view, events)

    def motions(self, view: State, events: Sequence[Event]) -> Sequence[Motion]:
        return list(story.motions(view, events))

    def trail(self, event: Event) -> Trail | None:
        return story.trail(event)

    def _has_choices(self, step: int) -> bool:
        """There may be something to buy, place or set in this step of set-up."""
        setting = self.game.setting
        groups = [each for each in setting.scenario.groups if each.id in setting.steps[step].groups]
        is_open = any(each.budgets or any(unit.at is None for unit in each.units) for each in groups)
        return is_open or bool(setting.options["start"] == "choice")

    def _hand_for(self, view: State) -> Hand[State]:
        moment: object = view.turn, view.phase, view.side, view.staged
        if view.phase not in (SETUP, ENTRY):
            doings = [(it.at, it.chit, it.points, it.moved, it.duties) for it in view.units.values()]
            moment = moment, doings, view.plot is None
        if moment != self._moment:
            self._moment, self._hand = moment, self._fresh_hand(view)
        return self._hand

    def _fresh_hand(self, view: State) -> Hand[State]:
        if view.phase == COMBAT:
            return Firing(view, self._hand.held if isinstance(self._hand, Firing) else None)
        if view.phase == MOVEMENT:
            return Watching(self._intents) if view.plot else Moving(view, self._intents)
        return Assigning(view) if view.phase == INITIATIVE else Deploying()

    def _placing(self, view: State, shown: Screen) -> Screen:
        shop, refusal = self.shop(view, partial(pieces.fresh_counter, view)), sequence.why_not_done(view)
        shown = self._hand_for(view).screen(view, replace(shown, sections=tuple(shop)))
        can_buy, is_entry = bool(muster.offers(view)), view.phase == ENTRY
        is_waiting = any(each.at is None for each in deployment.deployable(view))
        if can_buy and not view.is_present(view.side):
            refusal = "Buy at least one vehicle first", SET_UP
        help = "A bot spends what is left, and places the rest."
        return replace(
            shown,
            prompt=(
                "Click a vehicle to buy it, by ECV. " * (can_buy and not is_waiting) + shown.prompt
            ).strip(),
            gauges=tuple(self.gauges(view)),
            focus=(
                tuple(shown.highlights) or tuple(each.at for each in shown.tokens if isinstance(each.at, Hex))
            )
            * is_entry,
            sheets=(*shown.sheets, *pieces.for_sale(view, shop)),
            assist=Button("assist", "Place them for me" if is_entry else "Set up for me", help)
            if can_buy or is_waiting
            else None,
            advance=Button(
                DONE,
                "Finish placing" if is_entry else "Finish set-up",
                "You cannot change it afterwards.",
                not refusal,
                why=refusal,
            ),
        )
