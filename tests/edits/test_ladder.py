import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.engine.endings import endings
from hexwright.engine.ladder import Band, bands, scale
from hexwright.engine.survey import Survey
from hexwright.model import library
from hexwright.model.expressions import ALWAYS, Compare, Lead, Logic, Points, Selector, TimesFired, UnitsAre
from hexwright.model.victory import Level
from hexwright.rulesets import ruleset

BASIC = library.scenario("basic")
POST = Selector(unit="cp")
OGRE = Selector(side="attacker")


def survey(scenario):
    return Survey(scenario, ruleset(scenario.ruleset))


def ladder(*conditions, **victory):
    levels = tuple(Level(id=f"l{n}", name=f"L{n}", when=when) for n, when in enumerate(conditions))
    return survey(BASIC.changed(victory=BASIC.victory.changed(levels=levels, **victory)))


def lead(test, figure, side="attacker"):
    return Compare(left=Lead(side=side), test=test, right=figure)


def both(*conditions):
    return Logic(conditions=conditions)


def are(units, state, quantifier="all"):
    return UnitsAre(quantifier=quantifier, units=units, state=state)


@pytest.mark.parametrize(
    ("name", "ranges"),
    [
        ("raid", [(150, None), (110, 149), (80, 109), (30, 79), (None, 29)]),
        ("breakthrough", [(50, None), (21, 49), (0, 20), (-20, -1), (None, -21)]),
        (
            "ceasefire-collapse",
            [(40, None), (20, 39), (10, 19), (-9, 9), (-19, -10), (-39, -20), (None, -40)],
        ),
    ],
)
def test_the_bands_of_the_book(name, ranges):
    found = bands(survey(library.scenario(name)))
    assert [(band.low, band.high) for band in found] == ranges
    assert not any(band.overlaps or band.unless for band in found)


def test_a_gap_and_an_overlap():
    found = bands(ladder(lead(">=", 20), both(lead(">", 9), lead("<=", 25)), lead(">=", 1, "defender")))
    assert found == [
        Band(26, None, 0),
        Band(20, 25, 0, overlaps=(1,)),
        Band(10, 19, 1),
        Band(0, 9, None),
        Band(None, -1, 2),
    ]


def test_a_level_under_an_easier_one_never_wins():
    assert bands(ladder(lead(">=", 20), lead(">=", 40), ALWAYS)) == [
        Band(40, None, 0, overlaps=(1,)),
        Band(20, 39, 0),
        Band(None, 19, 2),
    ]


def test_comparing_the_two_scores_is_a_lead():
    more = Compare(left=Points(side="defender"), test=">", right=Points(side="attacker"))
    assert scale(ladder(more)) == Lead(side="attacker")
    assert bands(ladder(more)) == [Band(0, None, None), Band(None, -1, 0)]


def test_a_level_about_units_may_come_before_any_band():
    found = bands(ladder(are(POST, "destroyed"), lead(">=", 5)))
    assert found == [Band(5, None, 1, unless=(0,)), Band(None, 4, None, unless=(0,))]
    assert bands(survey(BASIC)) == []


TESTS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
LEADS = st.recursive(
    st.builds(
        lead,
        st.sampled_from(list(TESTS)),
        st.integers(-24, 24).map(lambda halves: halves / 2),
        st.sampled_from(["attacker", "defender"]),
    ),
    lambda inner: st.builds(
        Logic, of=st.sampled_from(["all", "any", "none"]), conditions=st.lists(inner, min_size=1, max_size=3)
    ),
    max_leaves=4,
)


def holds(condition, ahead):
    if isinstance(condition, Compare):
        return TESTS[condition.test](ahead if condition.left.side == "attacker" else -ahead, condition.right)
    count = sum(holds(each, ahead) for each in condition.conditions)
    return {"all": count == len(condition.conditions), "any": count > 0, "none": count == 0}[condition.of]


@given(st.lists(LEADS, min_size=1, max_size=4))
def test_each_lead_is_in_one_band_with_the_first_level_that_holds(conditions):
    found = bands(ladder(*conditions))
    for ahead in range(-20, 21):
        (band,) = [
            each
            for each in found
            if (each.low is None or each.low <= ahead) and (each.high is None or ahead <= each.high)
        ]
        assert band.level == next((n for n, each in enumerate(conditions) if holds(each, ahead)), None)


def test_the_basic_ladder_has_no_gap_and_a_clean_sweep_comes_first():
    found = endings(survey(BASIC))
    names = [level.name for level in BASIC.victory.levels]
    assert {each.level for each in found} == set(range(6))
    assert {(names[each.level], names[later]) for each in found for later in each.overlaps} == {
        ("Complete Ogre victory", "Ogre victory"),
        ("Complete Ogre victory", "Marginal Ogre victory"),
    }


def test_a_missing_row_is_a_gap():
    kept = [level.when for level in BASIC.victory.levels if level.name != "Marginal defense victory"]
    (gap,) = [each for each in endings(ladder(*kept)) if each.level is None]
    assert set(gap.facts) == {are(POST, "surviving"), are(OGRE, "escaped")}


def test_a_deadline_opens_a_gap_with_both_sides_still_fighting():
    rows = [level.when for level in BASIC.victory.levels]
    assert any(each.level is None for each in endings(ladder(*rows, last_turn=10)))


def test_what_cannot_happen_is_no_ending():
    everyone = are(Selector(side="defender"), "destroyed")
    found = endings(ladder(both(everyone, are(POST, "surviving")), are(POST, "escaped"), ALWAYS))
    assert {each.level for each in found} == {2}


def test_the_halves_of_a_train_have_fates_of_their_own():
    front, rear, whole = (Selector(classes=(each,)) for each in ("train_front", "train_rear", "train"))
    rows = (
        both(are(front, "escaped"), are(rear, "destroyed")),
        are(whole, "destroyed"),
        both(are(front, "destroyed"), are(rear, "destroyed")),
    )
    train = library.scenario("last-train-out")
    levels = ladder(*rows).scenario.victory.levels
    found = endings(survey(train.changed(victory=train.victory.changed(levels=levels))))
    assert {each.level for each in found} == {0, 1, None}


def test_too_many_facts_are_not_worked_out():
    facts = [Compare(left=TimesFired(trigger=f"t{n}"), test=">=", right=1) for n in range(12)]
    assert endings(ladder(*facts)) is None
