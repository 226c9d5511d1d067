"""Turns an Ogre position into tokens, sheets and prompts, and clicks into actions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from ....engine.display import Pick, Preview, Roll, Screen
from ....engine.game import Event
from ....engine.places import place_of
from ....hexes import Hex
from .. import setup
from ..actions import Action, EndPhase
from ..events import PhaseBegan
from ..game import OgreGame
from ..state import State
from . import story
from .deploying import Deploying
from .firing import Firing
from .moving import Moving
from .pieces import END_PHASE, PHASE_NAMES, sheets, survivors, tokens


class OgrePresenter:
    def __init__(self, game: OgreGame) -> None:
        self._game = game
        self._moment: tuple[int, str, str] | None = None
        self._hand: Deploying | Moving | Firing = Deploying()
        # The part last aimed at on each Ogre, kept from turn to turn.
        self._aims: dict[int, str] = {}

    def screen(self, view: State, acting: bool) -> Screen:
        shown = (
            self._hand_for(view).screen(view) if acting else Screen(PHASE_NAMES[view.phase], "", tokens(view))
        )
        if view.result:
            shown = replace(shown, gauges=survivors(view))
        aimed = [place_of(at) for at, kind in shown.highlights.items() if kind == "aim"]
        return replace(shown, sheets=sheets(view, aimed), points=view.setting.referee.score(view))

    def pick(self, view: State, pick: Pick) -> Action | None:
        return EndPhase() if pick.button == END_PHASE else self._hand_for(view).pick(view, pick)

    def preview(self, view: State, pick: Pick) -> Preview | None:
        return self._hand_for(view).preview(view, pick)

    def cancel(self) -> None:
        self._moment = None

    def ends_phase(self, action: Action) -> bool:
        return isinstance(action, EndPhase)

    def cite(self, rule: str) -> str:
        return "General Setup" if rule == setup.RULE else f"rule {rule}"

    def opens(self, event: Event) -> str | None:
        return event.side if isinstance(event, PhaseBegan) and event.phase in ("setup", "move") else None

    def rolls(self, view: State, events: Sequence[Event]) -> list[Roll]:
        return story.rolls(view, events)

    def describe(self, view: State, event: Event) -> str | None:
        return story.describe(view, event)

    def trail(self, event: Event) -> tuple[Literal["move", "fire"], tuple[Hex, ...]] | None:
        return story.trail(event)

    def _hand_for(self, view: State) -> Deploying | Moving | Firing:
        """What the player has selected. It lasts for one phase."""
        if (moment := (view.turn, view.side, view.phase)) != self._moment:
            self._moment = moment
            if view.phase == "setup":
                self._hand = Deploying()
            elif view.phase == "fire":
                self._hand = Firing(self._aims)
            else:
                self._hand = Moving(self._game)
        return self._hand
