"""Tables of broken scenarios, each beside its mended twin, and short ways to write their parts."""

import pytest

from hexwright.checks.validate import problems
from hexwright.model.patches import patched
from tests.checks.skirmish import only_problem, place, skirmish, won_by

NORTH, SOUTH = {"kind": "edge", "edge": "north"}, {"kind": "edge", "edge": "south"}
ALWAYS, TURN = {"kind": "logic"}, {"kind": "turn"}
LEAD = {"kind": "lead", "side": "red"}
ANNOUNCE = {"kind": "announce", "text": "Hello"}


def twins(*rows):
    """A row is: how to build it, a wrong value, a right one, the problem in short, words from its message,
    and the label of its fix, if it has one."""
    return pytest.mark.parametrize("row", rows, ids=[row[3].split()[1] for row in rows])


def check_twins(build, wrong, right, problem, words, fix=None):
    assert problems(build(right)) == []
    broken = build(wrong)
    found = only_problem(broken)
    assert f"{found.severity} {found.code} {place(found)}" == problem
    assert words in found.message
    assert (found.fix and found.fix.label) == fix
    if fix:
        assert problems(patched(broken, found.fix.changes)) == []


def compare(left, test, right):
    return {"kind": "compare", "left": left, "test": test, "right": right}


def trigger(*effects, **fields):
    return {"id": "t", "name": "Alarm", "effects": effects or [ANNOUNCE], **fields}


def triggered(*effects, **fields):
    return skirmish(triggers=[trigger(*effects, **fields)])


def table(*types, **fields):
    rows = [{"up_to": n, "units": [{"type": each}]} for n, each in enumerate(types or ["gev"], 1)]
    entries = [{"up_to": 6, "zone": NORTH}]
    return {"id": "help", "name": "Help", "side": "red", "units": rows, "entries": entries, **fields}


def ending(**fields):
    return {**won_by(compare(LEAD, ">", 0)), **fields}


def score(**fields):
    return ending(scoring=[{"id": "s", "side": "red", "points": 5, **fields}])


def either(*names):
    return [{"id": "kit", "name": "Kit", "packages": [{"id": name, "name": name.title()} for name in names]}]
