"""A scenario with one of everything, and runs of edits to it."""

from contextlib import suppress

from hypothesis import strategies as st

from hexwright.edits import items
from hexwright.edits.paths import collection, removed, replaced, value_at
from hexwright.edits.terrain import paint
from hexwright.hexes import Hex
from hexwright.model.base import fresh_id
from hexwright.model.forces import Unit
from hexwright.model.problems import Where
from hexwright.model.scenario import Scenario

CAMP = {"kind": "named", "zone": "camp"}
SIZE = {"kind": "parameter", "parameter": "size"}
TANK = {"id": "tank", "type": "heavy_tank", "at": "main:0303", "tags": ["key"]}
LOST = {"kind": "units", "quantifier": "all", "units": {"unit": "tank"}, "state": "destroyed"}
RICH = Scenario.model_validate(
    {
        "title": "Trial",
        "ruleset": "ogre",
        "map": {"placements": [{"id": "main", "board": "g1"}]},
        "parameters": [{"id": "size", "name": "Size", "value": 6}],
        "sides": [
            {"id": "red", "name": "Red", "colour": "#b8322a"},
            {"id": "blue", "name": "Blue", "colour": "#2660a8", "players": ["North", "South"]},
        ],
        "zones": [
            {"id": "camp", "name": "Camp", "shape": {"kind": "band", "of": "rows", "first": 1, "last": 6}}
        ],
        "groups": [
            {
                "id": "guard",
                "name": "Guard",
                "side": "blue",
                "player": "South",
                "zone": CAMP,
                "units": [TANK],
                "budgets": [{"id": "armor", "currency": "armor", "amount": SIZE}],
            },
            {
                "id": "raiders",
                "name": "Raiders",
                "side": "red",
                "zone": {"kind": "edge", "edge": "south"},
                "arrival": {},
                "units": [{"id": "gev", "type": "gev", "count": 3}],
            },
        ],
        "triggers": [
            {"id": "alarm", "name": "Alarm", "effects": [{"kind": "reveal", "units": {"tag": "key"}}]}
        ],
        "exits": [{"id": "home", "name": "Home", "zone": {"kind": "edge", "edge": "south"}}],
        "victory": {
            "levels": [
                {"id": "rout", "name": "Rout", "winner": "red", "when": LOST},
                {"id": "held", "name": "Held", "winner": "blue"},
            ]
        },
    }
)

_PARTS = ("group", "zone", "exit", "level", "trigger", "side")
_VALUES = (
    (("title",), ("Trial", "Other")),
    (("options",), ({}, {"stacking": 5}, {"stacking": 1, "terrain_damage": True})),
    (("bid",), (None, {"parameter": "size", "side": "red"}, {"parameter": "size", "side": "blue"})),
    (("setup",), ((), [{"side": "red", "blind": True}])),
    (("victory", "last_turn"), (None, 8, 2.5, SIZE)),
    (("groups", 0, "arrival"), (None, {}, {"turn": 3, "may_wait": False})),
    (("groups", 0, "zone"), (CAMP, {"kind": "everywhere"}, {"kind": "near", "zone": CAMP, "distance": 2})),
    (("groups", 0, "tags"), ((), ("a",), ("b", "a"))),
    (("groups", 0, "units", 0, "at"), (None, "main:0303", "main:0404")),
    (("groups", 0, "units", 0, "stats"), ({}, {"defense": 1})),
    (("groups", 0, "budgets", 0, "cargo"), ({}, {"gev": {"type": "infantry", "count": 2}})),
    (("groups", 1, "name"), ("Raiders", "Scouts")),
    (("zones", 0, "plus"), ((), ("main:0909",))),
    (("exits", 0, "units"), ({}, {"side": "red"})),
)
runs = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 41), st.integers(0, 11)), min_size=1, max_size=6)


def edited(scenario, run):
    for step in run:
        # An earlier step may have removed what this one is about.
        with suppress(IndexError, ZeroDivisionError):
            scenario = _edit(scenario, *step)
    return scenario


def _edit(scenario, kind, which, how):
    if kind < 3:
        path, values = _VALUES[which % len(_VALUES)]
        return replaced(scenario, path, values[how % len(values)])
    if kind == 3:
        return paint(scenario, [Hex(2, 2 + which % 3)], ("crater", "water", "clear")[how % 3])
    if kind == 4:
        return items.add_zone(scenario)[0]
    if kind < 7:
        path = ("groups", which % len(scenario.groups), "units")
        units = [unit for _, unit in scenario.units()]
        unit = Unit(id=fresh_id("gev", units), type="gev")
        if kind == 6:
            unit, scenario = scenario.groups[0].units[0], removed(scenario, ("groups", 0, "units", 0))
        return replaced(scenario, path, (*value_at(scenario, path), unit))
    part = _PARTS[which % len(_PARTS)]
    listed = value_at(scenario, collection(part))
    where = Where(part=part, id=listed[how % len(listed)].id)
    if kind == 7:
        return items.duplicate_item(scenario, where)[0]
    return items.remove_item(scenario, where) if kind == 8 else items.move_item(scenario, where, 1)
