import gc

from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.engine.match import Match
from hexwright.engine.places import place_of
from hexwright.model import library
from hexwright.model.variants import configure
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.bots.atlas import Atlas
from hexwright.rulesets.ogre.bots.fields import UNREACHABLE, Field, Network, Numbering
from hexwright.rulesets.ogre.land import Scars
from hexwright.rulesets.ogre.setting import Setting
from hexwright.rulesets.ogre.state import State

FOOTINGS = st.integers(-5, 6)
STEPS = st.dictionaries(st.tuples(FOOTINGS, FOOTINGS), st.sampled_from([0.8, 1.0, 2.0, 13.0]), max_size=40)


def cheapest(steps, goals):
    """Bellman and Ford's way."""
    costs = dict.fromkeys(goals, 0.0)
    for _ in range(12):
        for (start, to), toll in steps.items():
            if to in costs:
                costs[start] = min(costs.get(start, UNREACHABLE), costs[to] + toll)
    return costs


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    STEPS,
    st.tuples(st.lists(FOOTINGS, max_size=3), st.lists(FOOTINGS, max_size=3)),
    st.lists(st.tuples(st.integers(0, 1), st.lists(FOOTINGS, max_size=4)), min_size=4, max_size=8),
)
def test_fields_that_share_a_map_give_the_least_cost_in_whatever_order_they_are_asked(
    steps, goals, questions
):
    numbering = Numbering()
    network = Network(
        numbering, lambda to: [(numbering.number(a), toll) for (a, b), toll in steps.items() if b == to]
    )
    fields = [Field(network, each) for each in goals]
    for which, footings in questions:
        expected = [cheapest(steps, goals[which]).get(each, UNREACHABLE) for each in footings]
        assert [fields[which].cost(each) for each in footings[:1]] == expected[:1]
        assert list(fields[which].costs(numbering.batch(footings))) == expected


def test_a_field_surveys_no_farther_than_it_is_asked_to():
    numbering, surveyed = Numbering(), []

    def along_a_line(to):
        surveyed.append(to)
        return [(numbering.number(to + 1), 1.0)]

    assert Field(Network(numbering, along_a_line), [0]).cost(3) == 3
    assert surveyed == [0, 1, 2]


def test_a_crater_lengthens_the_way_past_it_and_leaves_the_unscarred_field_alone():
    setting = Setting(configure(library.scenario("basic")))
    atlas, going = Atlas(setting), setting.goings["heavy_tank"]
    # Three hexes in a column, with a step from each to the next.
    start = next(
        at
        for at in sorted(map(place_of, setting.map.frame))
        if setting.ground.terrain[at] == "clear"
        if at + 1 in going.steps[at * 2] and at + 2 in going.steps[(at + 1) * 2]
    )
    before = atlas.near(going, start + 2, 0)
    assert before.cost(start * 2) == 2
    cratered = atlas.going(Scars().adding(start + 1, "crater", None), "heavy_tank")
    after = atlas.near(cratered, start + 2, 0)
    assert 3 <= after.cost(start * 2) < UNREACHABLE
    assert before.cost(start * 2) == 2


def test_a_finished_game_is_freed_without_the_collector():
    """A worker seldom collects, so a cycle would hold on to every game that it plays."""

    def states():
        return sum(isinstance(each, State) for each in gc.get_objects(0))

    scenario, was_on = configure(library.scenario("basic")), gc.isenabled()
    gc.disable()
    try:
        before = states()
        match = Match(OGRE, scenario, 1)
        match.play_out({})
        assert states() > before
        del match
        assert states() == before
    finally:
        if was_on:
            gc.enable()
