"""The charts, and the report that shares them."""

import shutil
import subprocess
from collections import Counter

import pytest
from PySide6.QtGui import QColor

import hexwright
from hexwright.art.charts.bars import Bar, Bars
from hexwright.art.charts.drawing import DARK, LIGHT, drawn, ticks
from hexwright.art.charts.heat import RAMP, Heat, rate
from hexwright.art.charts.results import hues, result_figures
from hexwright.balance.comparing import Comparison
from hexwright.balance.games import prepare
from hexwright.balance.intervals import Estimate
from hexwright.balance.runner import Workers
from hexwright.balance.sweeps import Sweep
from hexwright.balance.tally import Tally
from hexwright.formats.paper import MARGIN, inside, picture
from hexwright.formats.report import report_pages, report_pdf
from hexwright.hexes import Hex
from tests.lab.hands import ridge

pytestmark = pytest.mark.usefixtures("qapp")
TITLE = "<b>Ridge</b> & 100%"


@pytest.fixture(scope="module")
def measured():
    series = prepare(ridge(title=TITLE, toss=True))
    tally, sweep = Tally(series), Sweep(series, "tanks")
    comparison = Comparison(prepare(ridge(1)), series)
    with Workers(0) as workers:
        for games in (tally.run(workers, 8), sweep.run(workers, [1, 2], 2), comparison.run(workers, 2)):
            list(games)
    return tally, sweep, comparison


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the file")
def test_the_report_holds_every_part_as_text_and_marks_what_is_stale(measured):
    data = report_pdf(*measured, stale=[measured[1]])
    read = subprocess.run(["pdftotext", "-layout", "-", "-"], input=data, capture_output=True, check=True)
    pages = [" ".join(page.split()) for page in read.stdout.decode().split("\f")[:-1]]
    assert all(TITLE in page and "measures bots, not people" in page for page in pages)
    text = " ".join(pages)
    for part in ("Victory levels", "The toss", "Where they die: Blue", "Sweep: Red tanks", "Two versions"):
        assert part in text
    assert text.count("has been changed since") == 1
    assert text.index("Sweep: Red") < text.index("has been changed since") < text.index("Two versions")


def test_nothing_is_printed_in_the_margins(measured):
    for page in report_pages(*measured, paper="letter"):
        image, room = picture(page, 25.4), inside(page.size, MARGIN)
        inked = {
            (x, y)
            for x in range(0, image.width(), 2)
            for y in range(image.height())
            if ~image.pixel(x, y) & 255
        }
        assert inked and all(room.contains(10 * x, 10 * y) for x, y in inked)


def test_a_report_of_no_games_is_one_page(measured):
    assert len(report_pages(Tally(measured[0].series))) == 1


@pytest.mark.parametrize("width", [300, 900])
def test_what_can_be_clicked_lies_within_its_figure(measured, width):
    for figure in result_figures(measured[0]):
        drawing = drawn(figure, width, DARK)
        for spot in drawing.spots:
            assert -1 <= spot.box.left() < spot.box.right() <= width + 1
            assert 0 <= spot.box.top() < spot.box.bottom() <= drawing.height


def test_units_that_come_back_have_no_share_lost():
    def table(scenario, lost):
        tally = Tally(prepare(scenario))
        with Workers(0) as workers:
            list(tally.run(workers, 1))
        entry = next(each for each in tally.units if each.column == "fielded")
        tally.units = Counter({entry: 2, entry._replace(column="lost"): lost})
        return drawn(next(each for each in result_figures(tally) if each.id == "units"), 900, LIGHT).words

    assert {"Share lost", "50%"} <= set(table(ridge(), 1))
    armies = hexwright.load("diceland-armies")
    dice = table(armies.changed(victory=armies.victory.changed(turn_cap=1)), 5)
    assert {"Times each is lost", "2.5"} <= set(dice) and not any("%" in each for each in dice)


def test_a_long_name_takes_two_lines_before_it_is_cut():
    bar = Bar("Decisive victory for the Paneuropean Federation", Estimate(0.5, 0.4, 0.6), 0, "50%", "")
    first, second, _ = drawn(Bars((bar,)), 360, LIGHT).words
    assert f"{first} {second}" == bar.name


def test_colours_do_not_depend_on_telling_red_from_green():
    greys = [0.2126 * c.redF() + 0.7152 * c.greenF() + 0.0722 * c.blueF() for c in map(QColor, RAMP)]
    assert greys == sorted(greys, reverse=True)
    hue = hues(ridge())
    assert LIGHT[hue["blue"]].name() == "#0072b2" and LIGHT[hue["red"]].name() == "#d55e00"


def test_scales():
    assert ticks(-12, 31, 5) == [-10, 0, 10, 20, 30]
    assert ticks(1.5, 3.5, 20, whole=True) == [2, 3]
    assert [rate(value) for value in (0, 0.00042, 1.26, 1234)] == ["0", "0.00042", "1.3", "1,234"]
    heat = Heat("visits", {Hex(0, 0): 16, Hex(1, 0): 4})
    assert [heat.step(value) for value in (0.1, 4, 16)] == [0, 4, 7]
