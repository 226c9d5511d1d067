"""Recording a game, and reading a recording back, with today's rules for as long as they agree with it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from ..model.base import EMPTY
from ..model.errors import InputError
from ..model.replay import Line, Outcome, RecordedAction, RecordedEvent, RecordedStep, Replay
from .dice import RecordedDice
from .game import Event, Game, IllegalAction, Status
from .history import History
from .lines import Step
from .match import Match
from .ruleset import Ruleset

# What rules and presenters raise when a file hands them something that no game could have produced.
SENSELESS = (
    ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError, StopIteration, TypeError,
    ValueError,
)  # fmt: skip


class BadRecording(InputError):
    """Neither the rules nor the events make sense of it."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.place, self.cause = place, cause


def record(match: Match, bots: Mapping[str, str] = EMPTY) -> Replay:
    """The game so far. `bots` names the bot of each side that had one."""
    lines, game = (match if isinstance(match, History) else _gone_through(match)).lines, match.game
    written = []
    for index, steps in enumerate(lines.all):
        parent, after = lines.fork(index)
        own = tuple(_written(game, step) for step in steps[after + 1 :])
        written.append(Line(parent=parent, after=after, steps=own))
    return Replay(
        seed=match.seed,
        scenario=match.scenario,
        bots=bots,
        result=_outcome(lines.steps[-1].status),
        opening=_written(game, lines.steps[0]),
        lines=tuple(written),
        line=lines.index,
    )


def difference(replay: Replay, rules: Ruleset) -> str | None:
    """Where today's rules first part from the line in play, if they do. Its scenario must have no errors."""
    return Reading(replay, rules).difference


class Reading:
    """A recording as a `History`, at the end of the line in play.

    Where today's rules part from a line, it is cut short or, with `retell`, goes on from its events alone,
    which may raise BadRecording. Without `playable`, the rules are not tried at all.
    """

    def __init__(self, replay: Replay, rules: Ruleset, retell: bool = False, playable: bool = True) -> None:
        self._rules, self._retell = rules, retell
        self._game = rules.game(replay.scenario)
        self._presenter = rules.presenter(self._game)
        # Why the rules could not play a step, by line.
        self._partings: dict[int, str] = {} if playable else {0: "its scenario now has errors"}
        opening = self._open(replay.opening)
        self.match = History(rules, replay.scenario, replay.seed, self._game, opening)
        if opening:
            self._read_lines(replay)
        self.difference = self._partings.get(replay.line if opening else 0)
        if self.difference is None and _outcome(self.match.status) != replay.result:
            self.difference = "the result differs"
        # Today's rules play every line to its end.
        self.is_whole = not (self._partings or self.difference)

    def _open(self, recorded: RecordedStep) -> Step | None:
        if not self._partings:
            dice = RecordedDice(recorded.dice)
            try:
                state, events = self._game.start(dice)
                step = self._agreed(recorded, None, None, state, events, dice)
            except (ValueError, _Parted) as refusal:
                self._partings[0] = f"during set-up, {refusal}"
            else:
                step.snapshot = state
                return step
        if not self._retell:
            return None
        assert self._rules.chronicler is not None
        state = self._rules.chronicler(self._game).blank()
        step = self._retold(recorded, state, "opening")
        step.snapshot = state
        return step

    def _read_lines(self, replay: Replay) -> None:
        match, lines = self.match, self.match.lines
        # Each line's place among those that are kept, and how much of it is.
        kept: list[tuple[int, int]] = []
        for index, line in enumerate(replay.lines):
            place, length = kept[line.parent] if index else (0, 0)
            match.seek(line.after, place)
            if index and (line.after > length or lines.latest.retold):
                self._partings[index] = self._partings[line.parent]
            for number, recorded in enumerate(line.steps):
                step = None if index in self._partings else self._played(recorded, index)
                if step is None and not self._retell:
                    break
                match.add(step or self._retold(recorded, match.state, f"lines[{index}].steps[{number}]"))
            kept.append((lines.index, lines.position))
        place, length = kept[replay.line]
        match.seek(length, place)
        match.reseed(None)

    def _played(self, recorded: RecordedStep, line: int) -> Step | None:
        assert recorded.action is not None
        match, dice = self.match, RecordedDice(recorded.dice)
        side, turn = match.status.side, match.status.turn
        try:
            action = self._game.read_action(recorded.action.model_dump(mode="json"))
            events = self._game.apply(match.state, action, dice)
            return self._agreed(recorded, action, side, match.state, events, dice)
        except _Parted as parting:
            cause = str(parting)
        # A file may hold any action at all, and the rules check only those that a player could make.
        except (IllegalAction, *SENSELESS) as refusal:
            cause = f"a recorded action is refused: {refusal}"
        self._partings[line] = f"{f'on turn {turn}' if turn else 'during set-up'}, {cause}"
        # The action may have been half done.
        match.seek(match.lines.position)
        return None

    def _agreed(
        self,
        recorded: RecordedStep,
        action: Any,
        side: str | None,
        state: Any,
        events: Sequence[Event],
        dice: RecordedDice,
    ) -> Step:
        if len(dice.faces) != len(recorded.dice):
            raise _Parted("the dice differ")
        if list(map(self._game.write, events)) != list(map(_facts, recorded.events)):
            raise _Parted("the events differ")
        return _step(recorded, action, side, events, self._game.status(state), tuple(dice.faces))

    def _retold(self, recorded: RecordedStep, state: Any, place: str) -> Step:
        if self._rules.chronicler is None:
            raise BadRecording(place, "these rules cannot show a game that they would play otherwise")
        chronicler, events = self._rules.chronicler(self._game), []
        side = self._game.status(state).side
        for number, each in enumerate(recorded.events):
            try:
                events.append(event := chronicler.read_event(_facts(each)))
                chronicler.follow(state, event)
            except ValueError as fault:
                raise BadRecording(f"{place}.events[{number}]", str(fault)) from fault
            except SENSELESS as fault:
                cause = f"this {each.type!r} event cannot happen here"
                raise BadRecording(f"{place}.events[{number}]", cause) from fault
        for number, event in enumerate(events):
            try:
                self._presenter.describe(state, event)
                self._presenter.trail(event)
            except SENSELESS as fault:
                cause = f"this {event.type!r} event names something that is not in the game"
                raise BadRecording(f"{place}.events[{number}]", cause) from fault
        step = _step(recorded, None, side, events, self._game.status(state), ())
        step.retold = True
        return step


class _Parted(Exception):
    pass


def _step(
    recorded: RecordedStep,
    action: Any,
    side: str | None,
    events: Sequence[Event],
    status: Status,
    faces: tuple[int, ...],
) -> Step:
    log = tuple(event.log for event in recorded.events)
    marks = recorded.entered, recorded.seed, recorded.clock
    return Step(action, side, status, events, log, recorded.dice, faces, *marks)


def _gone_through(match: Match) -> History:
    """A log line is worded from the position in which its event happened, so the game is played again."""
    again = History(match.ruleset, match.scenario, match.seed, match.game)
    rolls, used = match.dice.rolls, len(again.lines.latest.rolls)
    for action in match.actions:
        # They pass as entered only so that they are the very dice that were rolled.
        again.apply(action, rolls[used:])
        used, again.lines.latest.entered = used + len(again.lines.latest.rolls), 0
    return again


def _written(game: Game[Any, Any, Any], step: Step) -> RecordedStep:
    events = zip(step.events, step.log, strict=True)
    return RecordedStep(
        action=None if step.action is None else RecordedAction(**game.write(step.action)),
        seed=step.seed,
        dice=step.rolls,
        entered=step.entered,
        edited=step.edited,
        clock=None if step.clock is None else max(0, round(step.clock, 1)),
        events=tuple(RecordedEvent(**game.write(event), log=log) for event, log in events),
    )


def _facts(event: RecordedEvent) -> dict[str, Any]:
    return {"type": event.type, "turn": event.turn, "rule": event.rule, **(event.model_extra or {})}


def _outcome(status: Status) -> Outcome:
    if status.result is None:
        return Outcome(finished=False, winner=None, level=None, turns=status.turn)
    return Outcome(**asdict(status.result))
