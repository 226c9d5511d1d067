"""The standard edge, and what is said of a board that departs from it."""

import pytest

from hexwright.hexes import Cell
from hexwright.maps.assemble import assemble, layout_of
from hexwright.maps.standard import edge_faults, has_standard_shape, standard_board
from hexwright.model import library
from hexwright.model.board import blank_board
from hexwright.model.errors import InputError
from hexwright.model.layout import Edits
from tests.boards.survey import ROAD_GATES, Survey, at, hexes

BLANK = standard_board("mine", "My board")


def faults(**edits):
    layout = layout_of(BLANK)
    placement = layout.placements[0].model_copy(update={"edits": Edits.model_validate(edits)})
    return edge_faults(assemble(layout.model_copy(update={"placements": (placement,)})))


def test_a_new_board_is_clear_but_for_the_standard_edge():
    survey = Survey(BLANK)
    assert (BLANK.id, BLANK.name, BLANK.size, BLANK.geomorphic) == ("mine", "My board", 518, True)
    assert survey.of("water") == set(hexes("1301 1323 0112 2312"))
    assert survey.of("swamp") == set(hexes("0105 2305"))
    assert len(survey.of("clear")) == 512
    on_edge = set(filter(survey.map.frame.is_edge, survey.terrain))
    assert survey.carrying("road") & on_edge == set(hexes(ROAD_GATES))
    assert survey.carrying("rail") & on_edge == set(hexes("0108 2308"))
    assert faults() == []


@pytest.mark.parametrize(
    ("edits", "label", "words"),
    [
        ({"terrain": {"0110": "forest"}}, "0110", "should be clear, not forest"),
        ({"terrain": {"0622": "town"}}, "0622", "should be clear, not town"),
        ({"terrain": {"1323": "clear"}}, "1323", "should be water, not clear"),
        ({"terrain": {"2305": "water"}}, "2305", "should be swamp, not water"),
        ({"hexsides": {"0110-0111": "stream"}}, "0110", "no stream on a hexside that it shares"),
        ({"hexsides": {"0600-0601": "ridge"}}, "0601", "no ridge on a hexside that it shares"),
        ({"links": {"0401-0402": []}}, "0401", "a road leading inward"),
        ({"links": {"2207-2308": ["road"], "2308-2408": ["rail"]}}, "2308", "a rail leading inward"),
        ({"links": {"1822-1823": []}}, "1822", "a road that leaves the board to the south"),
        ({"links": {"0600-0601": ["road"]}}, "0601", "no road at the edge"),
        ({"links": {"0110-0210": ["road"]}}, "0110", "no road at the edge"),
        ({"links": {"0400-0401": ["rail", "road"]}}, "0401", "no rail at the edge"),
        ({"links": {"0003-0104": ["road"]}}, "0104", "leave only to the south-west"),
    ],
)
def test_a_departure_is_named_at_its_hex(edits, label, words):
    found = faults(**edits)
    assert {place for place, _ in found} == {at(label)}
    assert any(sentence.startswith(f"Hex {label} ") and words in sentence for _, sentence in found)


def test_what_lies_inside_the_edge_is_free():
    assert not faults(
        terrain={"0210": "forest", "0302": "water", "0522": "town"},
        hexsides={"0110-0210": "stream", "0501-0601": "ridge"},
        links={"0104-0204": ["road"], "0601-0602": ["road"]},
    )


def test_only_a_board_of_the_standard_shape_has_the_standard_edge():
    assert has_standard_shape(BLANK)
    assert not BLANK.has(Cell(2, 23))
    for board in (blank_board(23, 23), library.board("ogre")):
        assert not has_standard_shape(board)
        with pytest.raises(InputError, match="23 by 23"):
            edge_faults(assemble(layout_of(board)))
