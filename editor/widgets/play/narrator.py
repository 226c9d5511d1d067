"""Tells what has happened: in the log, on the dice, and with traces on the map."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.game import Event, Result
from ...hexes import Hex
from ...model.base import find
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
        self._last: Hex | None = None

    def tell(self, events: Sequence[Event]) -> list[Hex]:
        """Returns the hexes where there is something to see."""
        presenter, view = self._conductor.presenter, self._conductor.common_view()
        scenario, log = self._conductor.match.scenario, self._records.log
        rolls = presenter.rolls(view, events)
        seen: list[Hex] = []
        called: set[Hex | None] = set()
        for event in events:
            if side := find(scenario.sides, presenter.opens(event) or ""):
                log.write("heading", f"{turn_name(event.turn)}: {side.name}", colour=side.colour)
                self._colour, self._stale = side.colour, True
                self._by_person = side.id not in self._conductor.bot_names
            line, trail = presenter.describe(view, event), presenter.trail(event)
            roll = next((each for each in rolls if each.event is event), None)
            if line:
                rule = event.rule and f"[{presenter.cite(event.rule).removeprefix('rule ')}]"
                log.write("strong" if roll and roll.hit else "line", line, rule)
            if (trail or roll) and not seen:
                self._marks.clear_shot()
            if trail:
                if self._stale or (self._by_person and not seen and trail[1][0] != self._last):
                    self._marks.clear_traces()
                    self._stale = False
                self._marks.trace(trail, self._colour)
                self._last = trail[1][-1] if trail[0] == "move" else None
                seen += trail[1]
            # Of several rolls in one hex, such as an attack and its spillover, the first is the one aimed.
            if roll and roll.at not in called:
                called.add(roll.at)
                self._records.roll.present(roll, line or "")
                self._marks.call_out(roll)
                seen += [roll.at] if roll.at else []
        if result := self._conductor.match.status.result:
            summary, title, colour = verdict(scenario, result)
            log.write("heading", title, colour=colour)
            log.write("line", f"{summary}.", not_simulated(scenario))
        return seen

    def clear(self) -> None:
        self._records.log.wipe()
        self._records.roll.hide()
        self._marks.clear_shot()
        self._marks.clear_traces()
