"""A scenario's triggers and objectives, compiled."""

from __future__ import annotations

from collections.abc import Mapping

from ..model.expressions import HeldHexes, Number, Selector
from ..model.scenario import Scenario
from ..model.triggers import Moment, Trigger
from ..model.walk import records
from ..model.zones import Zone
from .places import Area, Lazy, Place
from .questions import Filter, Questions
from .roster import Position


class Cue:
    """A trigger, and when it is due."""

    def __init__(self, trigger: Trigger, ask: Questions) -> None:
        self.trigger = trigger
        self._first = ask.number(trigger.first_turn)
        self._last = None if trigger.last_turn is None else ask.number(trigger.last_turn)
        self._holds = ask.condition(trigger.when)

    def is_due(self, position: Position, mover: str) -> bool:
        trigger, turn = self.trigger, position.turn
        fired = position.ledger.fired.get(trigger.id)
        return (
            (trigger.side in (None, mover) or trigger.moment == "round_end")
            and not (fired and (not trigger.repeats or fired.last == (turn, mover)))
            and self._first(position, turn) <= turn
            and (self._last is None or turn <= self._last(position, turn))
            and self._holds(position, turn)
        )


class Script:
    def __init__(self, scenario: Scenario, ask: Questions, areas: Mapping[Zone, Area]) -> None:
        self._ask = ask
        self.cues: dict[Moment, list[Cue]] = {}
        for trigger in scenario.triggers:
            self.cues.setdefault(trigger.moment, []).append(Cue(trigger, ask))
        self.filters: Lazy[Selector, Filter] = Lazy(ask.selector)
        self.carriers = {each.id: ask.selector(each.carriers) for each in scenario.markers if each.carriers}
        asked = list(records((scenario.victory, scenario.exits, scenario.triggers, scenario.markers)))

        def places(zones: list[Zone]) -> frozenset[Place]:
            return frozenset().union(*(areas[zone].places for zone in zones))

        # Where the game must remember who has passed, and who was there last.
        self.watched = places([each.reached for each in asked if isinstance(each, Selector) and each.reached])
        self.contested = places([each.zone for each in asked if isinstance(each, HeldHexes) and each.lasting])

    def whole(self, number: Number, position: Position) -> int:
        """The value of an effect's number."""
        return round(self._ask.number(number)(position, position.turn))
