from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.hexes import Cell, Hex, Hexside, line

hexes = st.builds(Hex, st.integers(-300, 300), st.integers(-300, 300))
cells = st.builds(Cell, st.integers(0, 1000), st.integers(0, 1000))
staggers = st.sampled_from(["even", "odd"])


def apart(a, b, low):
    return Cell.parse(a).to_hex(low).distance(Cell.parse(b).to_hex(low))


@given(hexes, hexes, hexes)
def test_distance_is_a_metric_that_moving_both_hexes_keeps(a, b, c):
    assert a.distance(b) == b.distance(a) == a.plus(c).distance(b.plus(c))
    assert (a.distance(b) == 0) == (a == b)
    assert a.distance(c) <= a.distance(b) + b.distance(c)


@given(hexes, st.integers(0, 5))
def test_neighbours_face_each_other_across_one_hexside(at, direction):
    other = at.neighbour(direction)
    assert at.direction_to(other) == direction
    assert other.neighbour(direction + 3) == at
    assert at.sides()[direction] == Hexside.between(other, at)
    assert at.sides()[direction].across(at) == other


@pytest.mark.parametrize(("radius", "size"), [(0, 1), (1, 7), (3, 37), (7, 169)])
def test_a_radius_holds_the_hexes_within_it(radius, size):
    centre = Hex(-4, 9)
    inside = set(centre.within(radius))
    assert len(inside) == size
    assert max(map(centre.distance, inside)) == radius


@given(hexes, hexes)
def test_a_line_is_a_shortest_chain_of_adjacent_hexes(a, b):
    chain = line(a, b)
    assert (chain[0], chain[-1], len(chain)) == (a, b, a.distance(b) + 1)
    assert all(one.distance(two) == 1 for one, two in pairwise(chain))


def test_the_diagonal_of_a_green_board_is_straight():
    chain = line(Cell(1, 4).to_hex("even"), Cell(23, 15).to_hex("even"))
    assert " ".join(Cell.of(at, "even").label() for at in chain) == (
        "0104 0204 0305 0405 0506 0606 0707 0807 0908 1008 1109 1209 1310 1410 1511 1611 1712 1812 1913 "
        "2013 2114 2214 2315"
    )


@pytest.mark.parametrize(
    ("a", "b", "even", "odd"), [("2220", "2321", 1, 2), ("2204", "2305", 1, 2), ("2013", "2315", 3, 4)]
)
def test_stagger_decides_adjacency(a, b, even, odd):
    assert (apart(a, b, "even"), apart(a, b, "odd")) == (even, odd)


@given(cells, staggers)
def test_a_cell_survives_both_conversions(cell, low):
    assert Cell.of(cell.to_hex(low), low) == cell
    assert Cell.parse(cell.label()) == Cell.parse(cell.label(3)) == cell


def test_labels_widen_beyond_99():
    assert [Cell(1, 4).label(), Cell(100, 4).label(), Cell(1, 4).label(3)] == ["0104", "100004", "001004"]


def test_a_label_may_have_lost_its_leading_zero():
    assert Cell.parse(" 104 ") == Cell(1, 4)


@pytest.mark.parametrize("label", ["", "12", "01O4", "-104", "０１０４", "1234567"])
def test_other_text_is_not_a_label(label):
    with pytest.raises(ValueError, match="not a hex number such as 0104"):
        Cell.parse(label)
