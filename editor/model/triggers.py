"""Triggers: at a moment of the turn, if a condition holds, something happens."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from .base import Id, Record
from .expressions import ALWAYS, Condition, Number, Selector
from .overlay import Damage
from .zones import Zone

OptionValue = bool | int | str
# The first four are in a side's turn; `after_movement` follows its first movement phase. `round_end` is when
# every side has played, and `any_time` is after each move or attack.
Moment = Literal["turn_start", "after_movement", "after_fire", "turn_end", "round_end", "any_time"]


class Reveal(Record):
    kind: Literal["reveal"] = "reveal"
    units: Selector = Selector()


class Release(Record):
    """Dormant units become free to enter, move and fire."""

    kind: Literal["release"] = "release"
    units: Selector = Selector()


class RollToRelease(Record):
    """The side picks up to so many of these dormant units, and rolls a die for each."""

    kind: Literal["roll_to_release"] = "roll_to_release"
    side: Id
    units: Selector = Selector()
    picks: Number = 1
    # The highest roll that releases one.
    needs: int = Field(default=1, ge=1, le=6)


class ChangeMap(Record):
    """Each hex of the zone takes the terrain or the damage. With neither, its damage is repaired."""

    kind: Literal["map"] = "map"
    zone: Zone
    terrain: Id | None = None
    damage: Damage | None = None


class ChangeRule(Record):
    kind: Literal["rule"] = "rule"
    option: Id
    value: OptionValue


class AddPoints(Record):
    kind: Literal["points"] = "points"
    side: Id
    points: Number


class AddUnits(Record):
    """They join the group, and wait to enter at its zone; or they appear at once in free hexes of `zone`."""

    kind: Literal["add"] = "add"
    group: Id
    type: Id
    count: Number = 1
    zone: Zone | None = None


class HarmUnits(Record):
    """Those on the map are disabled, suffer an attack of strength `amount`, or lose so much of a `part`."""

    kind: Literal["harm"] = "harm"
    units: Selector = Selector()
    # If there are more, dice pick so many.
    most: Number | None = None
    how: Literal["disable", "attack", "part"] = "disable"
    part: Id | None = None
    amount: Number = 1


class RemoveUnits(Record):
    """On the map or waiting. The enemy scores the destroyed and the captured as usual."""

    kind: Literal["remove"] = "remove"
    units: Selector = Selector()
    most: Number | None = None
    fate: Literal["destroyed", "captured", "escaped"] = "destroyed"


class Announce(Record):
    kind: Literal["announce"] = "announce"
    text: str = ""


class EndGame(Record):
    kind: Literal["end"] = "end"


Effect = Annotated[
    Reveal
    | Release
    | RollToRelease
    | ChangeMap
    | ChangeRule
    | AddPoints
    | AddUnits
    | HarmUnits
    | RemoveUnits
    | Announce
    | EndGame,
    Field(discriminator="kind"),
]


class Trigger(Record):
    id: Id
    name: str
    moment: Moment = "turn_start"
    # In whose turn; None for anyone's.
    side: Id | None = None
    first_turn: Number = 1
    last_turn: Number | None = None
    when: Condition = ALWAYS
    # Otherwise it fires once in a game. One that fires at any time repeats at most once in a side's turn.
    repeats: bool = False
    effects: tuple[Effect, ...] = ()
