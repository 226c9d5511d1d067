import math

import numpy as np
import pytest

from hexwright.formats.lengths import millimetres
from hexwright.formats.paper import PAPERS, pdf
from hexwright.formats.poster import poster_pages
from hexwright.model.errors import InputError
from hexwright.model.layout import NO_BOARDS, Edits, Layout, Placement
from hexwright.model.tabletop import Tabletop
from tests.printing.proofs import AWKWARD, greys, lines, needs_poppler, scenario, texts

A4 = PAPERS["a4"]


def grid_only(played, paper, hex_mm, **options):
    return poster_pages(played, paper, hex_mm, layers={"grid"}, ink_saving=True, **options)


@needs_poppler
@pytest.mark.parametrize(
    ("paper", "size", "mm"),
    [("a4", "32", 32), ("letter", "1.5in", 38.1), (None, '5/8"', 15.875)],
)
def test_a_hex_and_the_ruler_measure_true_in_the_pdf(paper, size, mm):
    [page] = greys(grid_only(scenario(3, 4), PAPERS.get(paper), millimetres(size)), 10)
    art = page[:-220]
    inked = np.flatnonzero(art.min(axis=0) < 200)
    flats = lines(art[:, (inked[0] + inked[-1]) // 2], 10)
    assert np.diff(flats) == pytest.approx([mm] * 4, abs=0.2)
    assert flats[-1] - flats[0] == pytest.approx(4 * mm, abs=0.2)
    # A quarter of the way down a hex, its slanting sides are a column's pitch apart.
    slants = lines(art[round((flats[1] + mm / 4) * 10)], 10)
    assert np.diff(slants) == pytest.approx([mm * math.sqrt(3) / 2] * 3, abs=0.2)
    footer = page[-200:]
    rule = (footer < 200).sum(axis=1).argmax()
    above, below = (lines(footer[row, -1200:], 10) for row in (rule - 17, rule + 17))
    assert np.diff(above) == pytest.approx([10] * 10, abs=0.2)
    assert below[-1] - below[0] == pytest.approx(101.6, abs=0.2)


def spread(ink):
    return np.any(
        [np.roll(ink, (down, across), (0, 1)) for down in (-1, 0, 1) for across in (-1, 0, 1)], axis=0
    )


@needs_poppler
@pytest.mark.parametrize("overlap", [0, 16])
def test_sheets_cut_at_their_ticks_and_glued_make_the_whole_map(overlap):
    played = scenario(10, 11)
    _, *pages = grid_only(played, A4, 34, overlap_mm=overlap)
    assert [page.name for page in pages] == ["Sheet 1", "Sheet 2", "Sheet 3", "Sheet 4"]
    sheets = [each[: -21 * 2] < 230 for each in greys(pages, 2)]
    a1, a2, b1, b2 = sheets
    # The ticks are in the top and left margins.
    [right], [left] = (np.flatnonzero(each[17])[:1] for each in (a1, a2))
    [bottom], [top] = (np.flatnonzero(each[:, 17])[:1] for each in (a1, b1))
    glued = np.block([[a1[:bottom, :right], a2[:bottom, left:]], [b1[top:, :right], b2[top:, left:]]])
    # Both sheets have a cross in the middle of their join.
    assert a1[284:286, right - 4 : right].any(0).all() and a2[284:286, left + 1 : left + 5].any(0).all()
    glued[bottom - 8 : bottom + 8] = glued[:, right - 8 : right + 8] = False
    [whole] = greys(grid_only(played, None, 34), 2)
    whole = whole[: -22 * 2] < 200
    y, x = (np.flatnonzero(glued.any(axis))[0] - np.flatnonzero(whole.any(axis))[0] for axis in (1, 0))
    wanted = np.zeros_like(glued)
    wanted[y : y + whole.shape[0], x : x + whole.shape[1]] = whole
    wanted[bottom - 9 : bottom + 9] = wanted[:, right - 9 : right + 9] = False
    assert wanted.sum() > 10_000
    assert not (wanted & ~spread(glued)).any()


@needs_poppler
def test_a_map_that_is_not_a_rectangle_has_every_hex_and_no_blank_sheet():
    board = scenario(7, 8).map.boards[0].changed(geomorphic=True)
    labels = {f"{column:02}{row:02}" for column in range(2, 7) for row in range(2, 8)}
    placements = tuple(
        Placement(
            id=name,
            board=board.id,
            column=column,
            row=row,
            edits=Edits(labels={at: name + at for at in labels}),
        )
        for name, column, row in (("a", 0, 0), ("b", 1, 0), ("c", 0, 1))
    )
    played = scenario(map=Layout(placements=placements, boards=(board,)))
    key, *sheets = texts(poster_pages(played, A4, 45, layers={"labels"}, ink_saving=True))
    names = [name + at for name in "abc" for at in labels]
    assert all(any(name in sheet for sheet in sheets) for name in names)
    assert f"{len(sheets)} sheets" in key
    full = played.map.changed(placements=(*placements, Placement(id="d", board=board.id, column=1, row=1)))
    assert len(sheets) < len(poster_pages(played.changed(map=full), A4, 45)) - 1


@needs_poppler
def test_names_stay_text_and_the_art_stays_vector():
    played = scenario(7, 10, title=AWKWARD)
    placement = played.map.placements[0].changed(
        edits=Edits(labels={"0402": AWKWARD}, terrain={"0101": "crater"})
    )
    pages = poster_pages(played.changed(map=played.map.changed(placements=(placement,))), A4, 26)
    key, *sheets = texts(pages)
    assert key.startswith(AWKWARD)
    assert max(sheet.count(AWKWARD) for sheet in sheets) == 2
    assert b"/Subtype /Image" not in pdf(pages, "")


def test_the_paper_is_turned_when_that_takes_fewer_sheets():
    [page] = poster_pages(scenario(9, 3), A4, 30)
    assert page.size == A4.size(landscape=True)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: poster_pages(scenario(), A4, 2), "A hex must be from 10 to 150 mm, not 2 mm"),
        (lambda: poster_pages(scenario(), A4, math.nan), "A hex must be"),
        (lambda: poster_pages(scenario(), A4, overlap_mm=200), "The overlap must be"),
        (lambda: poster_pages(scenario(2, 40), None, 150), "6.1 m long"),
        (lambda: poster_pages(scenario(32, 32), A4, 150), "the most is 400"),
        (lambda: poster_pages(scenario(map=NO_BOARDS, tabletop=Tabletop()), A4), "open table"),
        (lambda: millimetres("3 furlongs"), "not a length"),
        (lambda: millimetres("1/0in"), "not a length"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_the_cause(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()
