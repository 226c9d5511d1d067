"""Tells what has happened: in the log, on the dice, and with traces on the map."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from ...engine.display import Spot
from ...engine.game import Event, Result
from ...model.base import find
from ...model.forces import Side
from ...model.problems import listed
from ...model.scenario import Scenario
from .conductor import Conductor
from .marks import Marks
from .records import Records

NEUTRAL = "#5b6069"


def turn_name(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up"


def verdict(scenario: Scenario, result: Result) -> tuple[str, str, str]:
    """A result as a line about who won and when, a title, and the winner's colour."""
    turns = f"{result.turns} turn{'' if result.turns == 1 else 's'}"
    if not result.finished:
        return f"Stopped after {turns}, with no winner", "Unfinished game", NEUTRAL
    winner = find(scenario.sides, result.winner or "")
    if winner is None:
        return f"No side wins after {turns}", result.level or scenario.victory.draw, NEUTRAL
    return f"{winner.name} wins after {turns}", result.level or "Victory", winner.colour


def not_simulated(scenario: Scenario) -> str:
    """The warning that goes with a result; nothing if every rule was played."""
    names = [f"“{rule.name}”" for rule in scenario.special_rules]
    return f"Not simulated: {listed(names)}." if names else ""


class Narrator:
    def __init__(self, conductor: Conductor, records: Records, marks: Marks) -> None:
        self._conductor, self._records, self._marks = conductor, records, marks
        self._colour = NEUTRAL
        # A bot's moves stay traced until the next side does something; of a person's, only the last does.
        self._by_person = False
        self._stale = False
        # Where the latest move ended. One that goes on from there is part of it.
        self._last: Spot | None = None

    def tell(self, events: Sequence[Event]) -> list[Spot]:
        """Returns the spots where there is something to see."""
        presenter, view = self._conductor.presenter, self._conductor.common_view()
        scenario = self._conductor.match.scenario
        rolls = presenter.rolls(view, events)
        seen: list[Spot] = []
        called: set[Spot | None] = set()
        for event in events:
            if side := find(scenario.sides, presenter.opens(event) or ""):
                self._open(event, side)
            line, trail = presenter.describe(view, event), presenter.trail(event)
            roll = next((each for each in rolls if each.event is event), None)
            if line:
                self._write(event, line, bool(roll and roll.hit))
            if (trail or roll) and not seen:
                self._marks.clear_shot()
            if trail:
                if self._stale or (self._by_person and not seen and trail[1][0] != self._last):
                    self._marks.clear_traces()
                    self._stale = False
                self._marks.trace(trail, self._colour)
                self._last = trail[1][-1] if trail[0] == "move" else None
                seen += trail[1]
            # Of several rolls in one place, such as an attack and its spillover, the first is the one aimed.
            if roll and roll.at not in called:
                called.add(roll.at)
                self._records.roll.present(roll, line or "")
                self._marks.call_out(roll)
                seen += [roll.at] if roll.at else []
        self._close()
        return seen

    def retell(self, events: Sequence[Event]) -> None:
        """The whole game so far, once the position has been replaced. The last move or shot is traced."""
        presenter, view = self._conductor.presenter, self._conductor.common_view()
        scenario, trail = self._conductor.match.scenario, None
        self.clear()
        with self._records.log.in_one_go():
            for number, event in enumerate(events):
                if side := find(scenario.sides, presenter.opens(event) or ""):
                    self._open(event, side)
                    trail = None
                trail = presenter.trail(event) or trail
                if line := presenter.describe(view, event):
                    self._write(event, line, self._is_hit(view, events, number))
            self._close()
        if trail:
            self._marks.trace(trail, self._colour)

    def _is_hit(self, view: object, events: Sequence[Event], number: int) -> bool:
        """The harm that a blow does follows it at once, before any other blow."""
        presenter, event = self._conductor.presenter, events[number]
        if presenter.routine(event):
            return False
        sequel = takewhile(lambda each: presenter.trail(each) is None, events[number + 1 : number + 3])
        rolls = presenter.rolls(view, (event, *sequel))
        return any(roll.hit and roll.event is event for roll in rolls) and presenter.trail(event) is not None

    def _open(self, event: Event, side: Side) -> None:
        stage = self._conductor.presenter.stage(event)
        self._records.log.write("heading", f"{turn_name(event.turn)}: {side.name}", stage, side.colour)
        self._colour, self._stale = side.colour, True
        self._by_person = side.id not in self._conductor.bot_names

    def _write(self, event: Event, line: str, hit: bool) -> None:
        presenter = self._conductor.presenter
        rule = event.rule and f"[{presenter.cite(event.rule).removeprefix('rule ')}]"
        self._records.log.write("strong" if hit else "line", line, rule, run=presenter.routine(event))

    def _close(self) -> None:
        scenario = self._conductor.match.scenario
        if result := self._conductor.match.status.result:
            summary, title, colour = verdict(scenario, result)
            self._records.log.write("heading", title, colour=colour)
            self._records.log.write("line", f"{summary}.", not_simulated(scenario))

    def clear(self) -> None:
        self._records.log.wipe()
        match = self._conductor.match
        self._records.log.write("line", match.scenario.title, f"Seed {match.seed}")
        self._records.roll.hide()
        self._marks.clear_shot()
        self._marks.clear_traces()
