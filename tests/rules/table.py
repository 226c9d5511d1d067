"""Tiny positions with loaded dice. Boards are drawn as rows of symbols, and hexes go by their numbers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import pytest

from hexwright.engine.game import IllegalAction
from hexwright.engine.places import Place, place_of
from hexwright.model.scenario import Scenario
from hexwright.rulesets.ogre import fire, movement
from hexwright.rulesets.ogre.actions import Attack, EndPhase, Leave, Move, Ram, Shot
from hexwright.rulesets.ogre.game import OgreGame
from hexwright.rulesets.ogre.unit import Unit

SYMBOLS = dict(
    zip(".O#T%~x:", ["clear", "crater", "town", "forest", "swamp", "water", "rubble", "beach"], strict=True)
)
OPEN = ("." * 9,) * 12


def column(symbols: str) -> tuple[str, ...]:
    """A board whose first column is this terrain, from the north, beside a column of craters."""
    return tuple(symbol + "O" for symbol in symbols)


def way(kind: str, *labels: str) -> dict[str, list[str]]:
    return {f"{a}-{b}": [kind] for a, b in pairwise(labels)}


def down(first: int, last: int) -> list[str]:
    """Hexes of the first column."""
    return [f"01{row:02}" for row in range(first, last + 1)]


def listed(side: str, number: int, text: str | dict[str, Any]) -> dict[str, Any]:
    """A unit written as `type`, `type hex` or `type hex squads`. The first of red's is `red1`."""
    fields = dict(text) if isinstance(text, dict) else {"unit": text}
    kind, *rest = fields.pop("unit").split()
    at = f"main:{rest[0]}" if rest else None
    return {
        "id": f"{side}{number}",
        "type": kind,
        "at": at,
        "count": int(rest[1]) if rest[1:] else 1,
        **fields,
    }


def scenario(
    red: Iterable[Any] = (),
    blue: Iterable[Any] = (),
    terrain: Sequence[str] = OPEN,
    *,
    green: Iterable[Any] | None = None,
    board: dict[str, Any] | None = None,
    edits: dict[str, Any] | None = None,
    groups: Iterable[dict[str, Any]] = (),
    victory: dict[str, Any] | None = None,
    **fields: Any,
) -> Scenario:
    """Red moves first. Standard points, and with them capture, are off unless `victory` says otherwise."""
    sides = {"red": red, "blue": blue} | ({} if green is None else {"green": green})
    drawn = {"id": "test", "name": "Test", "low_columns": "even", "legend": SYMBOLS, "terrain": terrain}
    given = [
        {
            "id": side,
            "name": side,
            "side": side,
            "units": [listed(side, n, u) for n, u in enumerate(units, 1)],
        }
        for side, units in sides.items()
    ]
    return Scenario.model_validate(
        {
            "title": "Test",
            "ruleset": "ogre",
            "sides": [{"id": side, "name": side.title(), "colour": "#808080"} for side in sides],
            "groups": [*given, *groups],
            "victory": {"standard_points": False, **(victory or {})},
            "map": {
                "placements": [{"id": "main", "board": "test", "edits": edits or {}}],
                "boards": [drawn | (board or {})],
            },
            **fields,
        }
    )


class Loaded:
    def __init__(self, *rolls: int) -> None:
        self.rolls = list(rolls)

    def roll(self, faces: int = 6) -> int:
        assert self.rolls, "the rules rolled a die that the test did not expect"
        return self.rolls.pop(0)


class Table:
    """A game in progress. Each action must use exactly the rolls that it is given."""

    def __init__(self, played: Scenario) -> None:
        self.game = OgreGame(played)
        self.state, events = self.game.start(Loaded())
        self.events = list(events)

    def __getitem__(self, origin: str) -> Unit:
        return next(unit for unit in self.state.units.values() if unit.origin == origin)

    def place(self, label: str) -> Place:
        return place_of(self.game.setting.map.frame.find(label))

    def path(self, labels: str | Iterable[str]) -> tuple[Place, ...]:
        return tuple(map(self.place, labels.split() if isinstance(labels, str) else labels))

    def where(self, origin: str) -> str:
        return self.game.setting.ground.label(self[origin].at)

    def do(self, action: Any, *rolls: int) -> list[Any]:
        dice = Loaded(*rolls)
        events = list(self.game.apply(self.state, action, dice))
        assert not dice.rolls, "the rules rolled fewer dice than the test expected"
        self.events += events
        return events

    def refuses(self, action: Any, rule: str) -> str:
        before = self.state.copy()
        with pytest.raises(IllegalAction) as refusal:
            self.game.apply(self.state, action, Loaded())
        assert (refusal.value.rule, self.state) == (rule, before)
        return refusal.value.reason

    def move(self, origin: str, path: str | Iterable[str]) -> Move:
        return Move(self[origin].id, self.path(path))

    def ram(self, origin: str, path: str, target: str) -> Ram:
        return Ram(self[origin].id, self.path(path), self[target].id)

    def leave(self, origin: str, path: str | Iterable[str], exit_id: str = "out") -> Leave:
        return Leave(self[origin].id, self.path(path), exit_id)

    def attack(self, shots: str, target: str, part: str | None = None) -> Attack:
        """Shots are `unit`, `unit weapon` or `unit weapon count`, with commas between."""
        volley = []
        for origin, *rest in map(str.split, shots.split(",")):
            volley.append(Shot(self[origin].id, rest[0] if rest else "gun", int(rest[1]) if rest[1:] else 1))
        return Attack(tuple(volley), self[target].id, part)

    def odds(self, shots: str, target: str, part: str | None = None) -> str:
        return fire.forecast(self.state, self.attack(shots, target, part)).column.name

    def reach(self, origin: str) -> list[str]:
        return sorted(map(self.game.setting.ground.label, movement.moves(self.state, self[origin])))

    def end(self, *rolls: int) -> list[Any]:
        return self.do(EndPhase(), *rolls)

    def until(self, side: str, phase: str = "move") -> Table:
        """Ends phases until this one next begins, or the game is over."""
        self.end()
        while (self.state.side, self.state.phase) != (side, phase) and not self.state.result:
            self.do(self.game.automatic(self.state) or EndPhase())
        return self

    def wreck(self, origin: str, treads: int | None = None, **weapons: int) -> None:
        ogre = self[origin]
        ogre.treads = ogre.treads if treads is None else treads
        ogre.weapons = {**ogre.weapons, **weapons}


def table(*args: Any, **fields: Any) -> Table:
    return Table(scenario(*args, **fields))


def firing(*args: Any, **fields: Any) -> Table:
    """In red's first fire phase."""
    return table(*args, **fields).until("red", "fire")


def alone(unit: str, symbols: str, **fields: Any) -> Table:
    """One red unit at the top of a column of terrain, with an enemy out of the way."""
    rows = tuple(row + "." for row in column(symbols))
    return table([f"{unit} 0101"], ["admin 0301"], rows, **fields)
