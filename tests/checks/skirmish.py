"""A small sound scenario for the tests to break, written as its file would be."""

from hexwright.checks.validate import problems
from hexwright.model.scenario import Scenario
from tests.maps.sketch import sketch

FIELD = ("....",) * 6
SIDES = [
    {"id": "red", "name": "Red", "colour": "#aa0000"},
    {"id": "blue", "name": "Blue", "colour": "#0000aa"},
]


def unit(unit_type, at=None, **fields):
    return {"id": f"{unit_type}-{at}".lower(), "type": unit_type, "at": at and f"main:{at}", **fields}


def hexes(*labels):
    return {"kind": "hexes", "hexes": [f"main:{label}" for label in labels]}


def budget(amount, currency="armor", **fields):
    return {"id": currency, "currency": currency, "amount": amount, **fields}


def all_are(state, units, **fields):
    return {"kind": "units", "quantifier": "all", "units": units, "state": state, **fields}


def level(winner, when, name="Victory"):
    return {"id": f"{winner}-{name}".lower(), "name": name, "winner": winner, "when": when}


def won_by(when):
    return {"levels": [level("red", when)]}


def skirmish(*rows, red=None, blue=None, board=None, **fields):
    """A tank a side, in 0101 and 0106. `red` and `blue` change their groups, and `fields` the scenario."""
    groups = [
        {"id": "van", "name": "Van", "side": "red", "units": [unit("heavy_tank", "0101")], **(red or {})},
        {
            "id": "guard",
            "name": "Guard",
            "side": "blue",
            "units": [unit("heavy_tank", "0106")],
            **(blue or {}),
        },
    ]
    lead = {"kind": "compare", "left": {"kind": "lead", "side": "red"}, "test": ">", "right": 0}
    sound = {
        "title": "Skirmish",
        "ruleset": "ogre",
        "sides": SIDES,
        "groups": groups,
        "victory": won_by(lead),
    }
    return Scenario.model_validate({**sound, "map": sketch(*rows or FIELD, **board or {}), **fields})


def only_problem(scenario):
    found = problems(scenario)
    assert len(found) == 1, found
    return found[0]


def place(problem):
    where = problem.where
    return " ".join([where.part, *filter(None, [where.id]), *(spot.cell.label() for spot in where.hexes)])
