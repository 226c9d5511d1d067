from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from hexwright.edits.dice import chance, rolls_of, spread, with_row, without_row
from hexwright.model.reinforcements import UnitRow

DICE = st.integers(1, 4)


def rows(*limits):
    return tuple(UnitRow(up_to=limit) for limit in limits)


def test_known_chances():
    assert [chance(each, 2) for each in rolls_of(rows(6, 7, 11, 12), 2)] == [
        Fraction(ways, 36) for ways in (15, 6, 14, 1)
    ]
    assert chance(range(10, 11), 3) == Fraction(27, 216)
    assert chance(range(14, 15), 4) == Fraction(146, 1296)


@given(st.lists(st.integers(-2, 30), min_size=1, max_size=8), DICE)
def test_each_total_gives_the_first_row_that_reaches_it(limits, dice):
    spans = rolls_of(rows(*limits), dice)
    for total in range(dice, 6 * dice + 1):
        wanted = next((n for n, limit in enumerate(limits) if total <= limit), len(limits) - 1)
        assert [n for n, span in enumerate(spans) if total in span] == [wanted]
    assert sum(chance(span, dice) for span in spans) == 1


@given(DICE, st.data())
def test_adding_and_removing_rows_leaves_none_without_a_roll(dice, data):
    count = data.draw(st.integers(1, 5 * dice))
    table = spread(rows(*[1] * count), dice)
    longer = with_row(table, dice, UnitRow(up_to=1))
    shorter = without_row(longer, dice, data.draw(st.integers(0, count)))
    assert [len(each) for each in (table, longer, shorter)] == [count, count + 1, count]
    assert all(all(rolls_of(each, dice)) for each in (table, longer, shorter))
