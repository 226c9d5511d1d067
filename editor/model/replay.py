"""A recorded game, finished or not. It holds its scenario and its events, so it shows the same game after a
rule changes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Protocol, Self

from pydantic import ConfigDict, Field, StrictInt, ValidationInfo, field_validator, model_validator

from .base import EMPTY, Frozen, Id, Record
from .errors import choices
from .scenario import Scenario
from .tabletop import Inches

Count = Annotated[StrictInt, Field(ge=0)]
Seconds = Annotated[float, Field(ge=0, le=86_400)]


class RecordedAction(Record):
    """Its other fields are the rule set's own."""

    model_config = ConfigDict(extra="allow")

    type: str


class RecordedEvent(Record):
    """Its other fields are the rule set's own."""

    model_config = ConfigDict(extra="allow")

    type: str
    turn: Count
    rule: str
    # Its line in the game's log, if it had one.
    log: str = ""


class RecordedStep(Record):
    """An action and what came of it. Only the game's opening has no action."""

    action: RecordedAction | None = None
    # The dice were seeded afresh just before it.
    seed: StrictInt | None = None
    dice: tuple[Annotated[StrictInt, Field(ge=1)], ...] = ()
    # So many of the dice, from the first, were entered by a person.
    entered: Count = 0
    # It is a tester's change to the position.
    edited: bool = False
    # What was left on the clock of the side that acted.
    clock: Seconds | None = None
    events: tuple[RecordedEvent, ...] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.entered > len(self.dice):
            raise ValueError(f"'entered' is {self.entered}, but the step has only {len(self.dice)} dice")
        return self


class Line(Record):
    """It begins as the earlier line `parent` does, for `after` actions, and goes on with its own steps."""

    parent: Count = 0
    after: Count = 0
    steps: tuple[RecordedStep, ...] = ()


class Outcome(Record):
    """A game stopped by the turn cap, or saved before its end, is not `finished`."""

    finished: bool
    winner: Id | None
    level: str | None
    turns: Count
    points: Frozen[Id, int] = EMPTY


class Note(Record):
    # Turn 0 is set-up.
    turn: Count
    # The moment, as so many actions along one of the `lines`. Without it, the start of the turn.
    position: Count | None = None
    line: Count = 0
    # A hex's label, or on an open table a point.
    at: str | None = None
    point: tuple[Inches, Inches] | None = None
    text: str
    # Only this side's player, and a referee, are shown it.
    side: Id | None = None


class Leg(Record):
    """One game of a match. Each player is named by the seat that they have in the second game."""

    finished: bool
    winner: Id | None
    level: str
    degree: int = Field(ge=0, le=9)
    # What each player has towards the tie-break.
    tallies: Frozen[Id, float] = EMPTY
    caveats: tuple[str, ...] = ()


class Sitting(Record):
    """What is needed to go on with a game that was saved at the play-test screen."""

    # In actions, if an earlier position was on show.
    position: Count | None = None
    # Its people play by sending the file.
    by_file: bool = False
    # By side.
    clocks: Frozen[Id, Seconds] = EMPTY
    # Other dice have been asked for, and nobody has acted since.
    new_seed: StrictInt | None = None
    # It is a game of a two-game match, and if the second, this is how the first ended.
    rematch: bool = False
    first: Leg | None = None


class Replay(Record):
    format: Literal["hexwright-replay"] = "hexwright-replay"
    version: Literal[1] = 1
    seed: StrictInt
    # With its variants applied and its parameters set.
    scenario: Scenario
    # By the side that each played at the end; a person played any other.
    bots: Frozen[Id, str] = EMPTY
    # At the end of the line in play.
    result: Outcome
    # A person was shown the secrets of another.
    refereed: bool = False
    notes: tuple[Note, ...] = ()
    opening: RecordedStep
    lines: tuple[Line, ...] = Field(min_length=1)
    # The index of the line in play.
    line: Count = 0
    sitting: Sitting | None = None

    @field_validator("bots", "result", "notes", "sitting")
    @classmethod
    def _check_sides(cls, value: object, info: ValidationInfo) -> object:
        if scenario := info.data.get("scenario"):
            sides = [side.id for side in scenario.sides if not side.neutral]
            for side in _sides_in(value):
                if side is not None and side not in sides:
                    raise ValueError(f"nobody plays a side {side!r} in this scenario. {choices(side, sides)}")
        return value

    @field_validator("lines")
    @classmethod
    def _check_lines(cls, lines: tuple[Line, ...]) -> tuple[Line, ...]:
        for index, line in enumerate(lines):
            parent = lines[line.parent] if line.parent < index else None
            if parent is None and (index or line.parent):
                raise ValueError(f"the 'parent' of lines[{index}] must be an earlier line")
            if line.after > (length := parent.after + len(parent.steps) if parent else 0):
                raise ValueError(f"lines[{index}] begins after action {line.after}, but there are {length}")
            for place, step in enumerate(line.steps):
                if step.action is None:
                    raise ValueError(f"lines[{index}].steps[{place}] has no 'action'")
        return lines

    @field_validator("line")
    @classmethod
    def _check_line(cls, line: int, info: ValidationInfo) -> int:
        if "lines" in info.data and line >= len(info.data["lines"]):
            raise ValueError(f"the lines are numbered from 0 to {len(info.data['lines']) - 1}, not {line}")
        return line

    @field_validator("sitting")
    @classmethod
    def _check_position(cls, sitting: Sitting | None, info: ValidationInfo) -> Sitting | None:
        if sitting and sitting.position and "lines" in info.data and "line" in info.data:
            line = info.data["lines"][info.data["line"]]
            if sitting.position > (length := line.after + len(line.steps)):
                raise ValueError(f"'position' is {sitting.position}, but the line has {length} actions")
        return sitting

    @property
    def steps(self) -> tuple[RecordedStep, ...]:
        """The opening, and then the line in play."""
        index, steps, wanted = self.line, list[RecordedStep](), None
        while True:
            line = self.lines[index]
            steps[:0] = line.steps if wanted is None else line.steps[: max(0, wanted - line.after)]
            if not index:
                return (self.opening, *steps)
            index, wanted = line.parent, line.after if wanted is None else min(wanted, line.after)

    @property
    def actions(self) -> tuple[RecordedAction, ...]:
        return tuple(step.action for step in self.steps if step.action)

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(roll for step in self.steps for roll in step.dice)

    @property
    def events(self) -> tuple[RecordedEvent, ...]:
        return tuple(event for step in self.steps for event in step.events)

    @property
    def caveats(self) -> tuple[str, ...]:
        return caveats(self.steps, len(self.lines), self.refereed)


class _Marked(Protocol):
    @property
    def entered(self) -> int: ...
    @property
    def edited(self) -> bool: ...
    @property
    def seed(self) -> int | None: ...


def caveats(steps: Sequence[_Marked], lines: int, refereed: bool) -> tuple[str, ...]:
    """Whatever sets a game apart from one played straight through, in sentences that go with its result."""

    def times(count: int) -> str:
        return {1: "once", 2: "twice"}.get(count, f"{count} times")

    entered, edits = sum(step.entered for step in steps), sum(step.edited for step in steps)
    seeds = sum(step.seed is not None for step in steps)
    said = {
        f"{entered} {'die was' if entered == 1 else 'dice were'} entered by hand.": entered,
        f"A tester changed the position {times(edits)}.": edits,
        f"The game was rewound, and has {lines} lines.": lines > 1,
        f"New dice were asked for {times(seeds)}.": seeds,
        "A player was shown the other's side of the game, as a referee is.": refereed,
    }
    return tuple(text for text, holds in said.items() if holds)


def _sides_in(value: object) -> Sequence[str | None]:
    match value:
        case Outcome():
            return [value.winner]
        case Sitting(first=Leg() as first):
            return [*value.clocks, first.winner, *first.tallies]
        case Sitting():
            return list(value.clocks)
        case tuple():
            return [note.side for note in value]
    return list(value) if isinstance(value, Mapping) else []
