import shutil
import subprocess
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.engine.card import Grid, Words
from hexwright.engine.display import Sheet, SheetRow
from hexwright.engine.survey import Survey
from hexwright.formats.book import book_pages
from hexwright.formats.book.aids import set_records, set_reference
from hexwright.formats.book.flow import Flow, Strip, paint_all, stacked
from hexwright.formats.book.lines import Style
from hexwright.formats.book.tables import table
from hexwright.formats.paper import PAPERS, pdf, picture
from hexwright.model.errors import InputError
from hexwright.model.layout import NO_BOARDS, Layout, PlacedOverlay, Placement
from hexwright.model.scenario import SpecialRule
from hexwright.model.tabletop import Lie, Obstacle, Tabletop
from hexwright.model.zones import Everywhere, NamedZone
from hexwright.rulesets.ogre import OGRE
from tests.book.booklet import AWKWARD, SIDES, force, painted, scenario, text_of, unit

pytestmark = pytest.mark.usefixtures("qapp")
OGRE_ALONE = force("red", unit("ogre_mk3"))


@pytest.mark.parametrize("paper", [*PAPERS.values(), None])
def test_long_text_is_all_printed_once_and_in_order(paper):
    story = [f"w{number}" for number in range(1500)]
    pages = book_pages(
        scenario(briefing=" ".join(story), notes="y" * 300), ["card"], paper=paper, ink_saving=True
    )
    text = text_of(pages)
    assert [word for word in text.split() if word[0] == "w" and word[1:].isdigit()] == story
    assert "y" * 300 in text.replace(" ", "")
    if paper:
        assert all(page.size == paper.size() for page in pages)
        assert f"{len(pages)} of {len(pages)}" in text
    else:
        assert len(pages) == 1


def test_a_part_with_nothing_to_show_has_no_page():
    assert [page.name for page in book_pages(scenario(OGRE_ALONE))] == [
        "Scenario card", "Record sheets", "Reference sheet",
    ]  # fmt: skip
    assert book_pages(scenario(force("red", unit("gev"))), ["records"]) == []


def test_an_unknown_side_is_refused():
    with pytest.raises(InputError, match=r"no side 'green'\. It has 'red' and 'blue'"):
        book_pages(scenario(), side="green")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler's pdftotext is not installed")
def test_names_stay_text_in_a_vector_pdf():
    named = scenario(
        force("red", unit("ogre_mk3", name=f"U{AWKWARD}")),
        title=f"T{AWKWARD}",
        author=f"A{AWKWARD}",
        sides=[SIDES[0].changed(name=f"S{AWKWARD}")],
        zones=[NamedZone(id="z", name=f"Z{AWKWARD}", colour="#008080", shape=Everywhere())],
        special_rules=[SpecialRule(id="r", name="Fog", text=f"R{AWKWARD}")],
    )
    data = pdf(book_pages(named), named.title)
    read = subprocess.run(["pdftotext", "-raw", "-", "-"], input=data, capture_output=True, check=True).stdout
    card, records, reference, _ = "".join(
        unicodedata.normalize("NFKC", read.decode()).replace("\f", "¶").split()
    ).split("¶")
    for page, letters in ((card, "TASZRU"), (records, "TSU"), (reference, "T")):
        assert [each for each in letters if each + AWKWARD.replace(" ", "") not in page] == []
    assert b"/Subtype /Image" not in data


def guarded(*units):
    return scenario(force("red", unit("gev")), force("blue", *units, camouflaged=True))


def test_a_sides_copy_is_the_same_whatever_the_enemy_hides():
    one = guarded(unit("ogre_mk5", "0101", name="Surprise"), unit("mine", "0202"))
    other = guarded(unit("strongpoint", "0303"))

    def pictures(shown, side):
        return [picture(page, 50) for page in book_pages(shown, side=side, ink_saving=True)]

    assert pictures(one, "red") == pictures(other, "red")
    assert pictures(one, "blue")[0] != pictures(other, "blue")[0]
    own = text_of(book_pages(one, side="blue", ink_saving=True))
    assert all(each in own for each in ("Surprise", "1 Mine in 0202", "The copy for Blue"))
    assert "referee's copy" in text_of(book_pages(one, ["records"]))


def test_ink_saving_pages_are_nearly_white():
    def ink(page):
        image = picture(page, 12)
        shades = [image.pixelColor(x, y).lightnessF() for x in range(image.width()) for y in range(40)]
        return 1 - sum(shades) / len(shades)

    colour, saving = (book_pages(scenario(OGRE_ALONE), ink_saving=each) for each in (False, True))
    assert all(ink(thrifty) < 0.75 * ink(rich) for rich, thrifty in zip(colour, saving, strict=True))


def test_the_diagram_says_where_boards_and_overlays_go():
    layout = Layout(
        placements=[Placement(id="a", board="g1", half="north", turned=True)],
        overlays=[PlacedOverlay(id="hole", overlay="crater", at="a:0304", turns=1)],
    )
    last = book_pages(scenario(map=layout), ["card"], ink_saving=True)[-1]
    text = text_of([last])
    assert "G1 north half, turned round 1" in text
    assert "1 Crater 0304 Turned 60°" in text


def test_an_open_table_is_described_without_boards():
    table = Tabletop(obstacles=[Obstacle(id="mug", name="Mug", shape="round", x=-3, y=6)])
    placed = force("red", unit("gev", lie=Lie(x=0, y=-1)))
    text = text_of(book_pages(scenario(placed, map=NO_BOARDS, tabletop=table), ["card"]))
    assert "The table is 36 by 48 inches." in text
    assert "stands 6 inches south and 3 inches west of the middle" in text
    assert "1 GEV (1 inch north of the middle)" in text
    assert "Board" not in text


def test_another_games_long_record_sheet_is_continued():
    rows = tuple(SheetRow(f"Part {number}", "", 4, 4) for number in range(70))
    rules = replace(OGRE, reference=None, sheet=lambda unit, colour: Sheet(unit.id, "Tank", "", colour, rows))
    words, flow = Words(Survey(scenario(force("red", unit("gev"))), rules)), Flow(1800, 2600)
    assert not set_reference(flow, words, Style())
    assert set_records(flow, words, Style())
    runs = [
        run for page in flow.pages for run in painted(lambda painter, page=page: paint_all(painter, page))
    ]
    assert [text for text, _ in runs if text.startswith("Part")] == [row.name for row in rows]
    assert "Tank, continued" in [text for text, _ in runs]
    assert max(box.bottom() for _, box in runs) < 2600


def test_a_table_too_wide_is_cut_into_tables_that_share_its_first_column():
    grid = Grid(("Part", *(f"Design{number}" for number in range(20))), (("Treads", *map(str, range(20))),))
    runs = painted(lambda painter: paint_all(painter, stacked(table(grid, 900, Style()))))
    texts = [text for text, _ in runs]
    assert texts.count("Treads") > 1
    assert [text for text in texts if text.startswith("Design")] == list(grid.headings[1:])
    assert max(box.right() for _, box in runs) < 900


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(1, 1500), st.integers(0, 60), st.booleans()), max_size=25), st.booleans()
)
def test_strips_keep_their_order_and_never_overlap_or_leave_the_page(sizes, wide):
    order = []
    strips = [
        Strip(height, lambda painter, index=index: order.append(index), gap, keep)
        for index, (height, gap, keep) in enumerate(sizes)
    ]
    flow = Flow(1800, 1000)
    flow.pour(strips[:3], wide)
    flow.pour(strips[3:])
    for page in flow.pages:
        painted(lambda painter, page=page: paint_all(painter, page))
        ends = {}
        for x, y, strip in page:
            assert ends.get(x, 0) <= y
            ends[x] = y + strip.height
            assert ends[x] <= 1000
    assert order == list(range(len(sizes)))
