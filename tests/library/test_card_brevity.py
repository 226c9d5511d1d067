"""What a card leaves out, or sums up."""

from hexwright.edits.items import new_scenario
from hexwright.edits.seams import join_seams
from hexwright.edits.terrain import set_terrain
from hexwright.edits.victory import lead_by
from hexwright.formats.text import markdown
from hexwright.maps.assemble import layout_of
from hexwright.model.board import blank_board
from hexwright.rulesets.ogre import OGRE
from tests.assembly.maps import frame_of, plan, scenario

BLANK = new_scenario("Blank", "ogre", layout_of(blank_board(4, 4)))


def test_points_are_explained_only_where_something_turns_on_them():
    assert BLANK.victory.standard_points and "## Victory points" not in markdown(BLANK)
    assert "## Victory points" in markdown(lead_by(BLANK, 20, None))


def test_a_map_of_its_own_is_printed_separately():
    assert "4 columns by 4 rows. The full map is printed separately" in markdown(BLANK)


def test_a_joined_seam_is_one_line_and_other_changes_keep_theirs():
    apart = scenario(plan("g2/s1").changed((0, 0), turned=True))
    joined = join_seams(apart, OGRE.road_costs)
    joined = set_terrain(joined, {frame_of(joined).find("S1-0702"): "rubble"})
    before, after = (set(markdown(each).splitlines()) for each in (apart, joined))
    rubble, seam = sorted(after - before, key=len)
    assert "0702 is rubble" in rubble and "joined up where board G2 meets board S1" in seam
