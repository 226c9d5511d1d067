"""Tiny positions with loaded dice.

A hex is the way to it from a fixed one, such as "N3 NE", and "" is that one. The vehicles are made for the
tests from the figures that the rules print, so that no answer depends on the stock sheets.
"""

from __future__ import annotations

from functools import cache
from itertools import pairwise

import pytest

from hexwright.engine.game import IllegalAction
from hexwright.engine.kit.actions import Done
from hexwright.engine.places import AROUND, hex_of, place_of
from hexwright.hexes import Cell
from hexwright.model.places import Border
from hexwright.model.scenario import Scenario
from hexwright.rulesets.shellshock import actions as a
from hexwright.rulesets.shellshock import driving, gunnery, initiative, movement, sight
from hexwright.rulesets.shellshock.game import ShellshockGame
from tests.maps.sketch import sketch

SIDES = ("red", "blue")
N, NE, SE, S, SW, NW = range(6)
HEADS, TAILS = 1, 2
# The map reaches 26 hexes to the north, and 4 each other way.
_ROWS, _HOME = ("." * 9,) * 31, place_of(Cell(5, 27).to_hex("even"))
_WAYS = dict(zip(("N", "NE", "SE", "S", "SW", "NW"), AROUND, strict=True))
_STEPS = dict(zip("FEDBZQLR", (*a.DIRECTIONS, "left", "right"), strict=True))


def place(path):
    legs = ((leg.rstrip("0123456789"), leg.lstrip("NESW")) for leg in path.split())
    return _HOME + sum(_WAYS[way] * int(hexes or 1) for way, hexes in legs)


def cell(path):
    return Cell.of(hex_of(place(path)), "even")


def spot(path):
    return f"main:{cell(path).label()}"


def zone(*paths):
    return {"kind": "hexes", "hexes": [spot(path) for path in paths]}


def steps(letters):
    """F is forward, B back, and L and R turn. Q, E, Z and D step ahead left and right, and back likewise."""
    return tuple(_STEPS[letter] for letter in letters)


def dsp(text):
    return dict(zip(("damage", "shock", "penetration"), map(float, text.split("/")), strict=True))


def punch(high, mid=None, low=None):
    return {"high": dsp(high), "mid": dsp(mid or high), "low": dsp(low or high)}


def weapon(letter="L", *bands, against="ballistic", section="turret", **more):
    figures = {"against": against, "section": section, "punch": punch(*bands or ["1/0/0"])}
    return {"letter": letter, "name": f"Gun {letter}", **figures, **more}


def rounds(letter="M", count=5, **more):
    return {"letter": letter, "name": f"Bin {letter}", "rounds": count, **more}


def item(letter, purpose="other", **more):
    return {"letter": letter, "name": f"Item {letter}", "purpose": purpose, **more}


def _paces(turns, kreigs):
    return [{"turn": int(turn), "kreigs": int(power)} for turn, power in zip(turns, kreigs, strict=True)]


def _terrain(*costs):
    return dict(zip(("clear", "rough", "trees", "level_1", "level_2", "shallow_water"), costs, strict=True))


def defense(**values):
    printed = {"ballistic": 15, "energy": 9, "missile": 11, "indirect": 19, "small_arms": 22} | values
    pairs = {name: each if isinstance(each, tuple) else (each, each) for name, each in printed.items()}
    return {name: {"ends": ends, "sides": sides} for name, (ends, sides) in pairs.items()}


# The printed Internal Location Chart, from row 1.
CHART = "H U,O T,K S,J R,J Q,J D,I D,I D,G P,F N,F M,E M,E L,E L,B bb,B aa Z,B aa Y,B C X,B C W,A C V"
PILOT = {"id": "pilot", "letter": "A", "name": "Pilot", "piloting": 3, "gunnery": 3}
GUNNER = {"id": "gunner", "letter": "O", "name": "Gunner", "gunnery": 3}
LINK = [item("F", "sensors"), item("H", "computer", serves="gunner")]


def walker(*weapons, fitted=(), **changes):
    """With the Bison's figures. A letter of the chart that is given no use is an item that does nothing."""
    weapons, crew = weapons or [weapon()], changes.pop("crew", [PILOT, GUNNER])
    named = [*weapons, *(each for gun in weapons for each in gun.get("bins", ())), *fitted, *crew]
    usual = [
        item("B", "engine", hits=2),
        item("J", "turret", serves="turret"),
        item("aa", "drive"),
        item("bb", "drive"),
        *map(item, CHART.replace(",", " ").split()),
    ]
    taken = {each["letter"] for each in named}
    return {
        "kind": "sheet",
        "ecv": 100,
        "speeds": _paces("00112233344555", "98877665443322"),
        "road_speeds": _paces("566", "100"),
        "acceleration": 7,
        "deceleration": 8,
        "movement": [1, 2, 4, 2, 4, 2],
        "free_facings": 1,
        "terrain": _terrain(1, 1, 1, 1, 2, 1),
        "defense": defense(),
        "physical": 11,
        "armor": {"front": 25, "right": 18, "rear": 12, "left": 18},
        "shock": 4,
        "penetration": [5, 4, 3, 2, 3, 4],
        "ram": dsp("1.04/1.04/0.56"),
        "msrp": 3,
        "sections": [{"id": "turret", "name": "Turret"}],
        "weapons": weapons,
        "equipment": [
            *fitted,
            *{it["letter"]: it for it in usual[::-1] if it["letter"] not in taken}.values(),
        ],
        "crew": crew,
        "locations": [row.split() for row in CHART.split(",")],
        **changes,
    }


def tank(*weapons, **changes):
    """It moves as the Mason does."""
    mason = {"movement": [1, 0, 0, 2, 0, 0], "free_facings": 0, "terrain": _terrain(1, 2, 4, 2, 3, 3)}
    return walker(*weapons, **mason | changes)


def at(sheet, path="", facing=N, *, speed=None, turret=None, **fields):
    stats, turrets = {} if speed is None else {"speed": speed}, {} if turret is None else {"turret": turret}
    return sheet, {"at": spot(path), "facing": facing, "stats": stats, "turrets": turrets, **fields}


@cache
def _layout(terrain, road):
    links = {Border.between(cell(one), cell(other)): ("road",) for one, other in pairwise(road)}
    return sketch(*_ROWS, edits={"terrain": {cell(path): name for path, name in terrain}, "links": links})


def leads(side):
    return {"kind": "compare", "left": {"kind": "lead", "side": side}, "test": ">", "right": 0}


def scenario(red, blue, *, terrain=None, road=(), force=None, options=None, green=(), **fields):
    """A unit is a sheet or a stock type, which its owner places, or one that is `at` a hex. They are known
    as `red1`, `red2` and so on. `force` changes Red's."""
    designs, groups = [], []
    armies = {side: units for side, units in (("red", red), ("blue", blue), ("green", green)) if units}
    for side in dict.fromkeys((*SIDES, *armies)):
        listed = []
        for number, each in enumerate(armies.get(side, ()), 1):
            (sheet, more), name = each if isinstance(each, tuple) else (each, {}), f"{side}{number}"
            if not isinstance(sheet, str):
                designs.append({"id": name, "name": name, "like": "strider", "blueprint": sheet})
            listed.append({"id": name, "type": sheet if isinstance(sheet, str) else name, **more})
        changes = force if force and side == "red" else {}
        groups.append({"id": side, "name": "Army", "side": side, "units": listed, **changes})
    whole = {
        "title": "Test",
        "ruleset": "shellshock",
        "sides": [{"id": it["id"], "name": it["id"].title(), "colour": "#808080"} for it in groups],
        "options": options or {},
        "map": _layout(tuple((terrain or {}).items()), tuple(road)),
        "unit_types": designs,
        "groups": groups,
        "victory": {"levels": [{"id": it, "name": it, "winner": it, "when": leads(it)} for it in SIDES]},
    }
    return Scenario.model_validate(whole | fields)


class Loaded:
    """Once its rolls are used up it draws only chits, and always the lowest."""

    def __init__(self, rolls, state=None):
        self.rolls, self.faces, self._state = list(rolls), [], state

    def roll(self, faces=6):
        if not self.rolls and (self._state is None or self._state.phase == "initiative"):
            return 1
        assert 1 <= self.rolls[0] <= faces
        self.faces.append(faces)
        return self.rolls.pop(0)


class Range:
    """Unless `chits` are rolled, the sides take the chits in turn from 1, Red first in a tie, so that the
    last vehicle has the red one. With no enemy given, one stands far to the north."""

    def __init__(self, red, blue=None, *, chits=(), **fields):
        self.game = ShellshockGame(scenario(red, blue or [at(tank(), "N26")], **fields))
        self.state, self.events = self.game.start(Loaded(chits))

    def __getitem__(self, name):
        return next(unit for unit in self.state.units.values() if unit.origin == name)

    def names(self, units):
        return [unit.origin for unit in units]

    def told(self, kind):
        """The last action's events of a type."""
        return [each for each in self.events if each.type == kind]

    def do(self, action, rolls=()):
        self.dice = Loaded(rolls, self.state)
        self.events = self.game.apply(self.state, action, self.dice)
        assert not self.dice.rolls
        return self

    def refuses(self, words, deed, *args, **kwargs):
        self.ready()
        before = self.state.copy()
        with pytest.raises(IllegalAction, match=words):
            getattr(self, deed)(*args, **kwargs)
        assert self.state == before
        return self

    def ready(self):
        """Gives out the chits."""
        while self.state.drawn is not None:
            self.do(a.Assign(initiative.chitless(self.state, self.state.side)[0].id))
        return self

    def plot(self, name, speed=0, letters="", *, turret=None, ram=None, rolls=()):
        turrets = () if turret is None else (("turret", turret),)
        return self.ready().do(
            a.Move(self[name].id, speed, steps(letters), turrets, ram and self[ram].id), rolls
        )

    def move(self, *args, **kwargs):
        """The red chit lets it pass."""
        self.plot(*args, **kwargs)
        return self.do(a.Wait()) if self.state.plot else self

    def settle(self):
        """Every vehicle that has yet to move in this turn stands still."""
        turn = self.ready().state.turn
        while self.state.turn == turn and movement.movers(self.state):
            self.move(movement.due(self.state).origin)
        return self

    def next_turn(self):
        turn = self.state.turn
        self.settle()
        while self.state.turn == turn and not self.state.result:
            self.do(Done())
        return self

    def order(self, letters="L", name="red1", target="blue1", gunner="gunner", spread=0, spotter=None):
        """Each weapon is a letter, and is followed by that of its bin, as in "LM N"."""
        shots = tuple((each[0], each[1:] or None) for each in letters.split())
        link = spotter and (self[spotter].id, "gunner")
        return a.Fire(self[name].id, gunner, self[target].id, shots, spread, link)

    def fire(self, *rolls, **order):
        """The hit dice, any spreadfire dice, the coin, the d20 and then the rolls for explosions."""
        return self.do(self.order(**order), rolls)

    def needs(self, **order):
        return gunnery.volley(self.state, self.order(**order)).needs

    def speeds(self, name="red1"):
        return driving.speeds(self.state, self[name])

    def sees(self, name="red1", target="blue1"):
        return sight.why_unseen(self.state, self[name], self[target]) is None


def duel(red=None, blue=None, away=5, facing=S, **fields):
    """It is Red's turn to fire due north, at a target that faces it."""
    return Range([at(red or walker())], [at(blue or walker(), f"N{away}", facing)], **fields).settle()


# Hit dice that reach any defense up to 21.
SURE = (9, 9)
