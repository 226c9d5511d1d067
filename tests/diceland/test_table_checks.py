"""What the validator says of a table."""

import pytest

from hexwright.checks.validate import problems
from hexwright.model.patches import patched
from tests.diceland.felt import POST, at, die, ogre, scenario

RED, BLUE = {"id": "red", "side": "red"}, {"id": "blue", "side": "blue", "bearing": 0}
BOOK = {"id": "book", "name": "Book"}
THREE = [{"id": name, "name": name, "colour": "#808080"} for name in ("red", "blue", "green")]


def game(red=None, blue=None, **fields):
    return scenario(red or [die()], blue or [die()], **fields)


def ending(**condition):
    usual = game([POST, die()])
    return usual.changed(
        victory=usual.victory.changed(ends=[{"kind": "units", "state": "destroyed", **condition}])
    )


CASES = [
    ("no-throwing-line", "error", game(table={"lines": [RED]}), True),
    ("spare-line", "warning", game(table={"lines": [RED, BLUE, BLUE | {"id": "more"}]}), True),
    ("spare-line", "warning", game(table={"lines": [RED, BLUE, {"id": "more", "side": "gone"}]}), True),
    ("no-dice", "error", game([POST]), False),
    ("off-table", "error", game([at(die(), 0, 29.5)]), True),
    ("off-table", "error", game([at(POST, 31, 0), die()]), True),
    ("off-table", "warning", game(table={"obstacles": [BOOK | {"x": 33}]}), True),
    ("not-flat", "error", game([at(die(), 2.5, 0)], table={"obstacles": [BOOK]}), True),
    ("not-flat", "error", game([at(die())], [at(die(), 1.9, 0)]), True),
    ("not-flat", "warning", game([POST, die()], table={"obstacles": [BOOK | {"y": 27}]}), False),
    ("count-too-high", "error", game([at(die(), count=2)]), True),
    ("covered-post", "warning", game([POST, POST, die()]), False),
    ("covered-post", "warning", game([POST, die()], [at(ogre(), 0, 26), die()]), False),
    ("no-room", "error", game(table={"obstacles": [BOOK | {"width": 57, "depth": 57}]}), False),
    ("no-block", "error", game([die(block=None)]), False),
    ("never-holds", "warning", game(blue=[at(ogre())], goal=51), False),
    ("dice-return", "warning", ending(quantifier="all", units={"side": "red"}), False),
    ("no-such-units", "warning", ending(quantifier="any", units={"classes": ["ogre"]}), False),
]


@pytest.mark.parametrize(("code", "severity", "faulty", "has_fix"), CASES, ids=[each[0] for each in CASES])
def test_a_fault_is_reported_alone_and_its_fix_cures_it(code, severity, faulty, has_fix):
    found = problems(faulty)
    # An equal copy meets the caches that the first has filled.
    assert problems(faulty.model_copy(deep=True)) == found
    assert {(each.code, each.severity) for each in found} == {(code, severity)}
    if has_fix:
        assert problems(patched(faulty, found[0].fix.changes)) == []


def test_it_is_a_game_for_two():
    assert "too-many-sides" in [each.code for each in problems(game(sides=THREE))]


@pytest.mark.parametrize(
    "sound",
    [
        game([at(die(), 0, 28), POST], [at(die(), 2.1, 28)]),
        game([at(ogre(), 0, 26), POST], [at(ogre())]),
        game([POST], budget=1),
        ending(quantifier="any", units={"side": "red"}),
    ],
    ids=["dice on a post", "an Ogre on its own post", "any one die fits 1+X", "a post can be destroyed"],
)
def test_what_the_rules_allow_is_not_reported(sound):
    assert problems(sound) == []
