import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.engine.forces import setup_steps
from hexwright.model import library
from hexwright.model.base import find, fresh_id
from hexwright.model.errors import InputError
from hexwright.model.forces import SetupStep, Side
from hexwright.model.problems import counted, listed
from hexwright.model.scenario import Variant
from hexwright.model.variants import configure, setups

BASIC = library.scenario("basic")
HARDER = Variant(
    id="harder",
    name="Harder",
    changes=[
        {"at": ["parameters", "armor", "value"], "to": 8},
        {"at": ["options", "stacking"], "to": 5},
        {"at": ["victory", "levels", "ogre", "name"], "to": "Rout"},
        {"at": ["victory", "levels", "extra"], "to": {"id": "extra", "name": "Extra"}},
        {"at": ["exits", "river"], "remove": True},
    ],
)


def test_a_change_is_checked_and_shares_the_rest():
    renamed = BASIC.changed(title="Mine")
    assert (renamed.title, BASIC.title) == ("Mine", "Basic Scenario")
    assert renamed.map is BASIC.map
    assert renamed.groups is BASIC.groups
    with pytest.raises(ValueError, match="two sides have the id"):
        BASIC.changed(sides=BASIC.sides * 2)


def test_mappings_are_frozen_too():
    with pytest.raises(TypeError, match="frozen"):
        BASIC.changed(options={"stacking": 5}).options["stacking"] = 1


def test_a_scenario_can_go_to_another_process():
    copy = pickle.loads(pickle.dumps(BASIC))
    assert (copy, hash(copy)) == (BASIC, hash(BASIC))


@given(st.text())
def test_any_name_yields_fresh_legal_ids(name):
    sides = []
    for _ in range(3):
        sides.append(Side(id=fresh_id(name, sides), name=name, colour="#000000"))
    assert len({side.id for side in sides}) == 3


def test_the_last_side_to_move_sets_up_first_unless_told_otherwise():
    def order(scenario):
        return [step.side for step in setup_steps(scenario)]

    assert order(BASIC) == ["defender", "attacker"]
    assert order(BASIC.changed(setup=(SetupStep(side="attacker"),))) == ["attacker", "defender"]


def test_a_variant_replaces_adds_and_removes_by_id():
    scenario = BASIC.changed(variants=(HARDER,))
    harder = configure(scenario, ["harder"])
    names = [level.name for level in harder.victory.levels]
    assert (names[2], names[-1], len(names)) == ("Rout", "Extra", 7)
    assert harder.exits == ()
    assert harder.options == {**BASIC.options, "stacking": 5}
    assert find(harder.parameters, "armor").value == 8
    assert setups(scenario) == [[], ["harder"]]


def test_a_value_overrides_a_variant():
    configured = configure(BASIC.changed(variants=(HARDER,)), ["harder"], {"armor": 3})
    assert find(configured.parameters, "armor").value == 3


@pytest.mark.parametrize(
    ("variants", "values", "message"),
    [
        (["hardr"], {}, "no variant 'hardr'. Did you mean 'harder'"),
        ([], {"tanks": 1}, "no parameter 'tanks'. Choose from: armor, infantry"),
        ([], {"armor": 61}, "armor must be from 0 to 60, not 61"),
    ],
)
def test_a_wrong_set_up_is_refused(variants, values, message):
    with pytest.raises(InputError, match=message):
        configure(BASIC.changed(variants=(HARDER,)), variants, values)


def test_lists_and_counts_read_as_english():
    assert [listed(list("abcdefg"[:n])) for n in (1, 2, 5, 7)] == [
        "a",
        "a and b",
        "a, b, c, d and e",
        "a, b, c, d and 3 more",
    ]
    assert [counted(n, "unit") for n in (0, 1, 2.5, 1000)] == [
        "0 units",
        "1 unit",
        "2.5 units",
        "1,000 units",
    ]
