"""Random small scenarios: any terrain, force, options and special rules, with two or three sides."""

from __future__ import annotations

from itertools import pairwise
from random import Random
from typing import Any

from hexwright.hexes import Cell
from hexwright.model.scenario import Scenario
from hexwright.rulesets.ogre import OGRE
from tests.rules.table import scenario
from tests.rules.vocabulary import embellished

# A train needs rails and a missile an origin, so they come in groups of their own.
_KINDS = [kind for kind in OGRE.catalogue if kind not in ("train", "cruise_missile")]
_CARGO = ("infantry", "heavy_tank", "gev", "truck", "missile_crawler")
_CARRIERS = ("heavy_tank", "superheavy", "gev_pc", "gev_pc", "truck", "hovertruck")
_FAVOURED = {"infantry": 5, "marines": 2, "superheavy": 2, "missile_crawler": 2, "mine": 2, "dummy": 2}
_WEIGHTS = [_FAVOURED.get(kind, 0.3 if "ogre" in OGRE.catalogue[kind].classes else 1) for kind in _KINDS]


def _border(one: Cell, other: Cell) -> str:
    return "-".join(sorted((one.label(), other.label())))


class _Board:
    """Side n sets up in rows 2n+1 and 2n+2. A railroad, if any, runs down the last column but one."""

    def __init__(self, random: Random, sides: int) -> None:
        self.columns, self.rows = random.randint(5, 7), 2 * sides + random.randint(1, 3)
        symbols = [
            random.choices(".O#T%~x:", (12, 1, 3, 2, 2, 2, 1, 1), k=self.columns) for _ in range(self.rows)
        ]
        self.hexsides: dict[str, str] = {}
        self.links: dict[str, list[str]] = {}
        for _ in range(self.columns * self.rows // 4):
            self._scribble(random)
        if random.random() < 0.5:
            symbols[random.randrange(self.rows)][2:] = "~" * (self.columns - 2)
        self.track = [Cell(self.columns - 1, row) for row in range(1, self.rows + 1)]
        road = [Cell(3, row) for row in range(1, self.rows + 1)]
        for kind, cells in (("rail", self.track), ("road", road)):
            for one, other in pairwise(cells):
                self.links[_border(one, other)] = [kind]
                self.hexsides.pop(_border(one, other), None)
            self.hexsides[_border(*random.choice(list(pairwise(cells))))] = "stream"
            for cell in cells:
                row = symbols[cell.row - 1]
                row[cell.column - 1] = row[cell.column - 1].replace("O", ".")
        if random.random() < 0.5:
            self.links[_border(self.track[-1], Cell(self.columns - 1, self.rows + 1))] = ["rail"]
        # Every side has somewhere to stand.
        for row in symbols:
            row[0] = random.choice("..#T")
        self.terrain = ["".join(row) for row in symbols]

    def _scribble(self, random: Random) -> None:
        cell = Cell(random.randint(2, self.columns - 1), random.randint(2, self.rows - 1))
        for step in range(random.randint(1, 4)):
            other = Cell.of(cell.to_hex("even").neighbour(random.randrange(6)), "even")
            if not (1 <= other.column <= self.columns and 1 <= other.row <= self.rows):
                return
            border, cell = _border(cell, other), other
            if step:
                self.links[border] = [random.choice(("road", "rail"))]
            else:
                self.hexsides[border] = random.choice(("ridge", "stream"))


def _band(first: int, last: int) -> dict[str, Any]:
    return {"kind": "band", "of": "rows", "first": first, "last": last}


def _group(side: str, name: str, units: list[dict[str, Any]], **fields: Any) -> dict[str, Any]:
    listed = [{"id": f"{side}-{name}{number}", **unit} for number, unit in enumerate(units)]
    return {"id": f"{side}-{name}", "name": name, "side": side, "units": listed, **fields}


def _unit(random: Random, kind: str) -> dict[str, Any]:
    if kind in ("infantry", "marines"):
        return {"type": kind, "count": random.randint(1, 3)}
    if kind in ("command_post", "mobile_cp"):
        return {"type": kind, "stats": {"defense": random.randint(0, 3)}}
    return {"type": kind, "stats": {"on_road": random.randint(0, 1)} if kind == "mine" else {}}


def _groups(
    random: Random, board: _Board, side: str, number: int, players: tuple[str, ...], stacking: int
) -> list[Any]:
    home = _band(2 * number + 1, 2 * number + 2)
    edge = {"kind": "edge", "edge": random.choice(("north", "south"))}
    currency, amount = random.choice((("armor", 2), ("armor", 4), ("infantry", 5), ("points", 12)))
    groups = []
    for name, size in (("force", random.randint(1, 3)), ("reserve", random.choice((0, 0, 1, 2)))):
        units = [_unit(random, kind) for kind in random.choices(_KINDS, _WEIGHTS, k=size)]
        fields: dict[str, Any] = {"zone": home, "player": random.choice(players or ("",))}
        if random.random() < 0.2:
            fields |= {"zone": edge, "arrival": {"turn": random.randint(1, 2)}}
        if random.random() < 0.3:
            fields |= {"camouflaged": True, "uncovered": random.choice((None, None, 2))}
        if name == "force":
            fields["budgets"] = [{"id": "budget", "currency": currency, "amount": amount}]
        groups.append(_group(side, name, units, **fields))
    if random.random() < 0.15:
        groups.append(
            _group(side, "missiles", [{"type": "cruise_missile"}] * random.randint(1, 2), zone=edge)
        )
    if random.random() < 0.25:
        cells = board.track[2 * number : 2 * number + 2][:: random.choice((1, -1))][
            : random.choice((1, 2, 2))
        ]
        guns = random.choice((0, 0, 1))
        stats = {"guns": guns, "speed": random.choice((0, 0, 2)), "track": random.randint(1, 2)}
        stats["capacity"] = 0 if guns else random.choice((0, 4))
        halves = [{"type": "train", "stats": stats, "at": f"main:{cell.label()}"} for cell in cells]
        cargo = [_unit(random, kind) for kind in random.sample(_CARGO, 2 * bool(stats["capacity"]))]
        if random.random() < 0.25:
            entry = {"zone": {"kind": "edge", "edge": "south"}, "arrival": {"turn": 1}}
            groups.append(
                _group(side, "train", [*({**half, "at": None} for half in halves), *cargo], **entry)
            )
        else:
            groups.append(_group(side, "train", [*halves, *cargo], zone=home))
    if stacking > 1 and random.random() < 0.3:
        at = f"main:{Cell(1, 2 * number + 1).label()}"
        party = [{"type": random.choice(_CARRIERS), "at": at}, {**_unit(random, "infantry"), "at": at}]
        groups.append(_group(side, "riders", party, zone=home, camouflaged=random.random() < 0.2))
    return groups


def random_scenario(seed: int, plain: bool = False) -> Scenario:
    """A `plain` one has only the rulebook's rules."""
    random = Random(seed)
    sides = ["red", "blue", "green"][: random.choice((2, 2, 2, 3))]
    board = _Board(random, len(sides))
    players = {side: ("First", "Second") if random.random() < 0.15 else () for side in sides}
    options: dict[str, Any] = {}
    for option in OGRE.options:
        usual = isinstance(option.default, bool)
        options[option.id] = random.random() < 0.6 if usual else random.choice(option.choices)[0]
    damage = {f"02{row:02}": random.choice(("cut", "rubble", "bridge_out")) for row in (3, 4)}
    ahead = {"kind": "compare", "left": {"kind": "lead", "side": "red"}, "test": ">", "right": 0}
    escapes = {"id": "out", "side": "red", "units": {"side": "red", "exit": "out"}, "points": 4}
    played = scenario(
        terrain=board.terrain,
        green=[] if "green" in sides else None,
        board={"hexsides": board.hexsides, "links": board.links},
        edits={"damage": damage},
        groups=[
            group
            for number, side in enumerate(sides)
            for group in _groups(random, board, side, number, players[side], options["stacking"])
        ],
        exits=[
            {"id": "out", "name": "Out", "zone": {"kind": "edge", "edge": random.choice(("west", "south"))}},
            {"id": "off", "name": "Off", "zone": {"kind": "edge", "edge": "north"}, "lost": True},
        ],
        options=options,
        victory={
            "standard_points": random.random() < 0.5,
            "scoring": [escapes][: seed % 2],
            "levels": [{"id": "red", "name": "Red", "winner": "red", "when": ahead}],
            "turn_cap": random.randint(3, 6),
        },
    )
    played = played.changed(sides=tuple(side.changed(players=players[side.id]) for side in played.sides))
    return played if plain else embellished(played, random, board.columns, board.rows)
