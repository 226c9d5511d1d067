"""Tiny positions with loaded dice. Red throws from the south and moves first; y grows to the south.

The dice are made for the tests, so that no answer depends on the stock faces.
"""

from __future__ import annotations

import pytest

from hexwright.engine.game import IllegalAction
from hexwright.model.diceland.dice import beyond
from hexwright.model.scenario import Scenario
from hexwright.rulesets.diceland import actions as a
from hexwright.rulesets.diceland.game import DicelandGame

# The side number of each face: each borders on the next.
NUMBERS = (1, 2, 4, 3, 8, 7, 5, 6)
SIDES = ("red", "blue")
# The roll that is no error at all, and those that never and always tumble a die that is struck hard.
TRUE, STANDS, TUMBLES = 50, 1, 99


def face_of(number):
    return NUMBERS.index(number)


def red_dot(number):
    return next(c for c in range(3) if NUMBERS[beyond(face_of(number), c)] == number - 1)


def die(strength=3, block=5, *, points=4, reach="short", corners=(0,), colour="yellow", **more):
    """All its faces are alike, but for their numbers and red dots."""
    whole = {name: more.pop(name) for name in ("family", "team", "edge", "card") if name in more}
    arrows = [{"corner": c, "range": reach, "colour": colour, "strength": strength} for c in corners]
    alike = {"arrows": arrows, "green": [{"corner": c} for c in range(3)], **more}
    faces = [
        {**alike, "number": n} | ({"block": block, "red": [red_dot(n)]} if n > 1 else {}) for n in NUMBERS
    ]
    return {"kind": "die", "points": points, "family": "tank", "faces": faces, **whole}


def ogre(**more):
    weapons = (
        ("main", "red", 0, "short", 10),
        ("missiles", "yellow", 2, "long", 12),
        ("ap", "purple", None, "all", 2),
    )
    blocks = {"main": 9, "missiles": 6, "ap": 2}
    systems = [
        {
            "id": name,
            "name": name,
            "colour": hue,
            "block": blocks[name],
            "circles": 2,
            "expended": name == "missiles",
        }
        for name, hue, *_ in weapons
    ]
    return die(
        **{
            "block": 20,
            "points": 50,
            "family": "ogre",
            "edge": 5,
            "card": {"systems": systems, "treads": [4, 4, 4]},
            "arrows": [
                {"corner": c, "range": r, "colour": hue, "strength": s} for _, hue, c, r, s in weapons
            ],
            "green": [{"corner": c, "line": c + 1} for c in range(3)],
            "immune": "purple",
            "effect": "shoot_and_move",
            **more,
        }
    )


def at(design, x=0, y=0, *, side=8, heading=0, **fields):
    """In play. On Side 8 the first corner, which points along the heading, has the arrow and the red dot."""
    return design, {"lie": {"x": x, "y": y, "heading": heading, "face": face_of(side)}, **fields}


POST = "command_post"


def scenario(red=(), blue=(), *, table=None, budget=None, goal=50, options=None, shelf=(), **fields):
    """A unit is a die, which is in the hand; or one that is `at` a place; or a stock type. They are known
    as `red1`, `red2` and so on, and the designs on the `shelf` as `shelf1`."""
    designs, groups = [], []

    def typed(design, name):
        if isinstance(design, str):
            return design
        like = "ogre_mk3" if "card" in design else "light_tank"
        designs.append({"id": name, "name": name, "like": like, "blueprint": design})
        return name

    for side, units in zip(SIDES, (red, blue), strict=True):
        listed = []
        for number, each in enumerate(units, 1):
            design, more = each if isinstance(each, tuple) else (each, {})
            listed.append({"id": f"{side}{number}", "type": typed(design, f"{side}{number}"), **more})
        budgets = (
            [{"id": "points", "currency": "points", "amount": budget}] if budget and side == "red" else []
        )
        groups.append({"id": side, "name": "Army", "side": side, "units": listed, "budgets": budgets})
    for number, design in enumerate(shelf, 1):
        typed(design, f"shelf{number}")
    lines = [{"id": "red", "side": "red"}, {"id": "blue", "side": "blue", "bearing": 0}]

    def has(kind, side, test, right):
        return {"kind": "compare", "left": {"kind": kind, "side": side}, "test": test, "right": right}

    victory = {
        "ends": [has("points", side, ">=", goal) for side in SIDES],
        "levels": [{"id": s, "name": s, "winner": s, "when": has("lead", s, ">", 0)} for s in SIDES],
    }
    whole = {
        "title": "Test",
        "ruleset": "diceland",
        "sides": [{"id": side, "name": side.title(), "colour": "#808080"} for side in SIDES],
        "options": {"first": "order", "orient": False} if options is None else options,
        "tabletop": {"width": 60, "depth": 60, "lines": lines, **(table or {})},
        "unit_types": designs,
        "groups": groups,
        "victory": victory,
    }
    return Scenario.model_validate(whole | fields)


class Loaded:
    def __init__(self, rolls):
        self.rolls = list(rolls)

    def roll(self, faces=6):
        assert 1 <= self.rolls[0] <= faces
        return self.rolls.pop(0)


class Felt:
    def __init__(self, red=(), blue=(), *, rolls=(), **fields):
        self.game = DicelandGame(scenario(red, blue, **fields))
        self.state, self.events = self.game.start(Loaded(rolls))

    def __getitem__(self, name):
        return next(unit for unit in self.state.units.values() if unit.origin == name)

    @property
    def score(self):
        return tuple(self.state.standard_points(side) for side in SIDES)

    @property
    def active(self):
        return self.state.active and self.state.units[self.state.active.unit].origin

    def names(self, units):
        return [unit.origin for unit in units]

    def side_up(self, name):
        return self[name].face.number

    def do(self, action, rolls=()):
        dice = Loaded(rolls)
        self.events = self.game.apply(self.state, action, dice)
        assert not dice.rolls
        return self

    def wait(self, turns=1):
        for _ in range(turns):
            self.do(a.Pass())
        return self

    def shoot(self, name, target, colour="yellow", system=None):
        return self.do(a.Shoot(self[name].id, colour, self[target].id, system))

    def tip(self, name, corner=0):
        return self.do(a.Maneuver(self[name].id, corner))

    def command(self, name, target=None):
        return self.do(a.Command(self[name].id, target and self[target].id))

    def throw(self, name, x=0, y=0, force=0, *, side=8, by=None, slant=0, errors=(TRUE,) * 4, then=()):
        """It lands pointing north."""
        bearing = (0 if self[name].side == "red" else 180) + slant
        action = a.Throw(self[name].id, x, y, bearing, force, by and self[by].id)
        return self.do(action, (*errors, face_of(side) + 1, 1, *then))

    def hit(self):
        """The targets of the last shot, in order."""
        return [self.state.units[each.target].origin for each in self.events if each.type == "shot"]

    def refuses(self, words, deed, *args, **kwargs):
        before = self.state.copy()
        with pytest.raises(IllegalAction, match=words):
            getattr(self, deed)(*args, **kwargs)
        assert self.state == before
        return self
