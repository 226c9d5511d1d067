"""Diceland on the play-test screen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....engine.display import (
    SKIP,
    THREAT,
    Button,
    Gauge,
    Motion,
    Pick,
    Preview,
    Roll,
    Screen,
    Section,
    Trail,
)
from ....engine.game import Event
from ....engine.kit import muster
from ....engine.kit.play import SET_UP
from ....engine.kit.presenter import DONE, Hand, KitPresenter
from ....model.expressions import Compare, Points
from ....model.problems import figure
from .. import events as e
from .. import opening
from ..game import DicelandGame
from ..rulebook import HEADINGS
from ..state import CHOICE, OPENING, PLAY, State
from . import pieces, story
from .acting import Acting, flags
from .starting import Choosing, Placing, Turning

_PHASES = {CHOICE: "Who goes first", OPENING: "The first die", PLAY: "Throw or activate"}
_FOLLOWING = {"landed": "After the throw", "commanded": "Command", "shot": "Shoot and Move"}
_LACKS = frozenset((SKIP, THREAT))


class DicelandPresenter(KitPresenter[State]):
    def __init__(self, game: DicelandGame) -> None:
        super().__init__(game, HEADINGS)
        self._moment: object = None
        self._hand: Hand[State] = Turning()
        self._habits: dict[str, str] = {}
        ends = (each for each in game.setting.scenario.victory.ends if isinstance(each, Compare))
        goals = {each.right for each in ends if isinstance(each.left, Points) and each.test == ">="}
        goal = goals.pop() if len(goals) == 1 else 0
        self._goal = goal if isinstance(goal, int) else 0

    def screen(self, view: State, acting: bool) -> Screen:
        shown = Screen(
            _FOLLOWING[view.active.cause] if view.active else _PHASES.get(view.phase, "Set-up"),
            "",
            tuple(pieces.token(view, each) for each in view.fielded()),
            sections=tuple(pieces.off_table(view)),
            sheets=pieces.sheets(view),
            points=view.setting.referee.score(view),
            gauges=pieces.armor(view),
            tags=flags(view, view.flags),
            lacks=_LACKS,
            goal=self._goal,
        )
        if not acting or view.result:
            return shown
        return self._hand_for(view).screen(view, self._set_up(view, shown) if view.step else shown)

    def pick(self, view: State, pick: Pick) -> Any | None:
        return self.purchase(pick.button or "") or self._hand_for(view).pick(view, pick)

    def preview(self, view: State, pick: Pick) -> Preview | None:
        preview = self._hand_for(view).preview(view, pick)
        if preview is None and (unit := pieces.under(view, pick.token)):
            return Preview("", portrait=pieces.portrait(view, unit))
        return preview

    def cancel(self) -> None:
        self._moment = None

    def gauges(self, view: State) -> list[Gauge]:
        """Such as "28 of 30+2"."""
        found = []
        for (force, purse), gauge in zip(muster.purses(view), super().gauges(view), strict=True):
            types = muster.bought(view, force, purse)
            extra = view.setting.bonus(types)
            plus = f"+{figure(extra)}" if extra else "+X" * bool(view.setting.options["plus_x"] and not types)
            spent = figure(muster.cost(purse, types))
            found.append(replace(gauge, text=f"{spent} of {figure(purse.amount(view))}{plus}"))
        return found

    def opens(self, event: Event) -> str | None:
        return event.side if isinstance(event, e.Began) else super().opens(event)

    def describe(self, view: State, event: Event) -> str | None:
        return story.describe(view, event) or super().describe(view, event)

    def routine(self, event: Event) -> str:
        return "placings" if isinstance(event, e.Lay) and event.cause == "placed" else super().routine(event)

    def rolls(self, view: State, events: Sequence[Event]) -> list[Roll]:
        return story.rolls(view, events)

    def motions(self, view: State, events: Sequence[Event]) -> Sequence[Motion]:
        return list(story.motions(view, events))

    def trail(self, event: Event) -> Trail | None:
        return story.trail(event)

    def _hand_for(self, view: State) -> Hand[State]:
        moment = view.phase, view.staged, view.round, view.active, view.flags, view.throws, view.commanders
        if moment != self._moment:
            self._moment = moment
            if view.phase == PLAY:
                self._hand = Acting(view, self._habits)
            else:
                self._hand = (
                    Placing(view) if view.phase == OPENING else Turning() if view.step else Choosing()
                )
        return self._hand

    def _set_up(self, view: State, shown: Screen) -> Screen:
        dice = view.setting.dice

        def in_full(button: Button) -> Button:
            die = dice.get(button.id.rpartition("/")[2])
            return replace(button, help=f"{button.help}\n{pieces.all_sides(die)}") if die else button

        shop = self.shop(view, lambda unit, colour: pieces.counter(view, unit.type, view.side))
        sections: list[Section] = [replace(each, buttons=tuple(map(in_full, each.buttons))) for each in shop]
        if bought := [each for each in reversed(view.units.values()) if muster.can_sell(view, each.id)]:
            title = "Bought: click one to give it back"
            sections.append(pieces.tray(view, title, bought, lambda unit: f"sell/{unit.id}"))
        bonus = " X is the value of your cheapest die." * bool(view.setting.options["plus_x"])
        lacking = opening.lacks_army(view)
        why = ("Buy at least one die first", SET_UP) if lacking else None
        return replace(
            shown,
            prompt=f"Click dice to buy your army.{bonus}" if shop else "",
            sections=tuple(sections),
            gauges=tuple(self.gauges(view)),
            assist=Button("assist", "Buy for me", "A bot spends what is left.")
            if muster.offers(view)
            else None,
            advance=Button(DONE, "Finish set-up", "You cannot change it afterwards.", not lacking, why=why),
        )
