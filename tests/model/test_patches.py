"""Differences between scenarios, and what a bad one does."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.model import files, library
from hexwright.model.base import find
from hexwright.model.errors import InputError
from hexwright.model.patches import Change, difference, patched
from hexwright.model.scenario import Scenario, Variant
from hexwright.model.variants import applied, configure
from tests.model.edits import RICH, edited, runs

BASIC = library.scenario("basic")


def with_changes(*changes, scenario=RICH):
    """Through a file, as a designer's typing would come."""
    fields = json.loads(files.dumps(scenario)) | {"variants": [{"id": "v", "name": "V", "changes": changes}]}
    return files.loads(json.dumps(fields), Scenario)


def check_round_trip(before, after):
    changes = difference(before, after)
    assert patched(before, changes) == after
    saved = before.changed(variants=(Variant(id="v", name="V", changes=changes),))
    assert files.loads(files.dumps(saved), Scenario).variants[0].changes == changes


@settings(max_examples=60)
@given(runs, runs)
def test_a_difference_turns_one_scenario_into_the_other_also_from_a_file(one, other):
    check_round_trip(edited(RICH, one), edited(RICH, other))


def test_any_library_scenario_is_a_variant_of_the_next():
    scenarios = [library.scenario(name).changed(variants=()) for name in library.ids("scenarios")]
    for before, after in zip([RICH, *scenarios], [*scenarios, RICH], strict=True):
        check_round_trip(before, after)


def test_an_own_board_is_changed_like_anything_else():
    one, other = (library.board(name).changed(id="mine") for name in ("g1", "s1"))
    check_round_trip(*(RICH.changed(map=RICH.map.changed(boards=(each,))) for each in (one, other)))


def test_a_change_waits_for_a_later_variant_to_add_its_item():
    rename = Variant(id="a", name="A", changes=[{"at": ["zones", "new", "name"], "to": "Renamed"}])
    add = Variant(id="b", name="B", changes=[{"at": ["zones", "new"], "to": {"id": "new", "name": "New"}}])
    missed = []
    assert find(applied(BASIC, [rename, add], missed).zones, "new").name == "Renamed"
    assert missed == []
    assert (applied(BASIC, [rename], missed), missed) == (BASIC, list(rename.changes))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"at": ["tittle"], "to": "x"}, "tittle: there is no field 'tittle'"),
        ({"at": ["title"], "to": 5}, "title: input should be a valid string"),
        ({"at": ["title", "x"], "to": 5}, "title/x: 'title' has no parts"),
        ({"at": ["title"], "order": ["a"]}, "only a list of items with ids has an order"),
        ({"at": ["groups", "guard", "tags", "x"], "to": "x"}, "'tags' has no parts"),
        ({"at": ["groups", "guard", "zone"], "to": {"kind": "moon"}}, "groups/guard/zone: "),
        ({"at": ["zones", "new"], "to": {"id": "other", "name": "N"}}, "the item's id should be 'new'"),
        ({"at": ["zones", "new"], "to": {"id": "new"}}, "zones/new/name: field required"),
        ({"at": ["options", "stacking", "x"], "to": 1}, "an entry of a table is changed whole"),
        ({"at": ["variants", "v"], "remove": True}, "a variant cannot change 'variants'"),
        ({"at": ["ruleset"], "to": "chess"}, "a variant cannot change 'ruleset'"),
    ],
)
def test_a_malformed_change_names_its_variant_its_place_and_the_cause(change, message):
    with pytest.raises(InputError, match=f"The variant 'v' of Trial cannot be applied: .*{message}"):
        configure(with_changes(change), ["v"])


def test_a_change_nested_without_end_is_refused_as_the_file_is_read():
    with pytest.raises(InputError, match=r"variants\[0\].changes\[0\].to: this is nested too deeply"):
        with_changes({"at": ["title"], "to": json.loads("[" * 400 + "]" * 400)})


WORDS = (
    "groups guard units tank at zone kind map placements main edits terrain 0101 options victory levels tags "
    "bid budgets armor amount caps id zones camp shape"
)
STEPS = st.sampled_from(WORDS.split())
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | STEPS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(STEPS, inner, max_size=2),
    max_leaves=4,
)
STARTS = st.sampled_from(
    ["", "groups guard", "groups guard units tank", "groups guard budgets armor", "map placements main edits"]
)
CHANGES = st.builds(
    Change,
    at=st.builds(
        lambda start, rest: (*start.split(), *rest), STARTS, st.lists(STEPS, min_size=1, max_size=3)
    ),
    to=VALUES,
    remove=st.booleans(),
    order=st.lists(STEPS, max_size=1).map(tuple),
)


@settings(max_examples=200)
@given(st.lists(CHANGES, min_size=1, max_size=2))
def test_any_change_at_all_is_refused_in_words_or_gives_a_scenario_that_saves(changes):
    result = None
    with suppress(InputError):
        result = applied(RICH, [Variant(id="v", name="V", changes=changes)])
    assert result is None or files.loads(files.dumps(result), Scenario) == result
