"""Random small scenarios, and a digest of a game for comparing across processes."""

from __future__ import annotations

import hashlib
import json
from random import Random

from hexwright.engine.match import Match
from hexwright.hexes import Cell
from hexwright.model import library
from hexwright.model.scenario import Scenario
from hexwright.rulesets.ogre import OGRE
from tests.rules.table import scenario


def random_scenario(seed: int) -> Scenario:
    random = Random(seed)
    columns, rows = random.randint(4, 8), random.randint(6, 9)
    terrain = ["".join(random.choices(".O#T%~x:", (12, 1, 2, 2, 2, 4, 1, 1), k=columns)) for _ in range(rows)]
    hexsides, links = {}, {}
    for _ in range(columns * rows // 3):
        cell = Cell(random.randint(2, columns - 1), random.randint(2, rows - 1))
        for step in range(random.randint(1, 4)):
            other = Cell.of(cell.to_hex("even").neighbour(random.randrange(6)), "even")
            if not (1 <= other.column <= columns and 1 <= other.row <= rows):
                break
            border, cell = "-".join(sorted((cell.label(), other.label()))), other
            if step:
                links[border] = [random.choice(("road", "rail"))]
            else:
                hexsides[border] = random.choice(("ridge", "stream"))
    damage = {f"02{row:02}": random.choice(("cut", "rubble", "bridge_out")) for row in (3, 4)}
    sides = ["red", "blue", "green"][: random.choice((2, 2, 3))]
    groups = []
    for number, side in enumerate(sides):
        arrives = random.random() < 0.3
        kinds = random.choices(list(OGRE.catalogue), k=random.randint(1, 3))
        band = {"kind": "band", "of": "rows", "first": 2 * number + 1, "last": 2 * number + 2}
        currency, amount = random.choice((("armor", 3), ("infantry", 7), ("points", 20)))
        groups.append(
            {
                "id": f"{side}-force",
                "name": "Force",
                "side": side,
                "zone": {"kind": "edge", "edge": "south"} if arrives else band,
                "arrival": {"turn": random.randint(1, 2)} if arrives else None,
                "units": [{"id": f"{side}{n}", "type": kind} for n, kind in enumerate(kinds)],
                "budgets": [{"id": "budget", "currency": currency, "amount": amount}],
            }
        )
    ahead = {"kind": "compare", "left": {"kind": "lead", "side": "red"}, "test": ">", "right": 0}
    return scenario(
        terrain=terrain,
        green=[] if "green" in sides else None,
        board={"hexsides": hexsides, "links": links},
        edits={"damage": damage},
        groups=groups,
        exits=[{"id": "out", "name": "West", "zone": {"kind": "edge", "edge": "west"}}],
        options={
            "stacking": random.choice((1, 5)),
            "superheavy_in_water": random.random() < 0.5,
            "helpless_ogres_lost": random.random() < 0.5,
        },
        victory={
            "standard_points": random.random() < 0.5,
            "scoring": [{"id": "out", "side": "red", "units": {"side": "red", "exit": "out"}, "points": 4}][
                : seed % 2
            ],
            "levels": [{"id": "red", "name": "Red", "winner": "red", "when": ahead}],
            "turn_cap": 8,
        },
    )


def digest() -> str:
    """Of every event of a few games, with both bots."""
    written = []
    for played in (library.scenario("basic"), *map(random_scenario, range(4))):
        match = Match(OGRE, played, 5)
        match.play_out({played.sides[1].id: "random"})
        written += map(match.game.write, match.events)
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()
