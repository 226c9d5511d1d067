"""Record sheets as pictures, and what else a printed scenario has."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF

from hexwright.art.canvas import blank_image, painting
from hexwright.art.sheets import draw_sheet, sheet_height
from hexwright.edits.paths import replaced
from hexwright.engine.card.components import equipment, known_units
from hexwright.engine.card.copies import reading
from hexwright.engine.survey import Survey
from hexwright.formats import countermix, picture_marks
from hexwright.formats.book import book_pages
from hexwright.model import library
from hexwright.model.designs import UnitDesign
from hexwright.model.forces import Unit
from hexwright.rulesets.shellshock import SHELLSHOCK, faces, sheetedits
from hexwright.rulesets.shellshock.kinds import kinds
from tests.shellshock import range as range_
from tests.shellshock.test_sheet_checks import TANK

pytestmark = pytest.mark.usefixtures("qapp")


def duel(**changes):
    return library.scenario("shellshock-duel").changed(variants=(), **changes)


def written(sheet, width):
    """Each text, with where it is."""
    found, rect = [], QRectF(0, 0, width, sheet_height(sheet, width))

    def write(painter, text, box, *_):
        found.append((text, painter.transform().mapRect(box)))

    with painting(blank_image(8, 8)) as painter:
        draw_sheet(painter, rect, sheet, write)
    assert [text for text, box in found if not rect.contains(box)] == []
    return [text for text, _ in found]


def fresh(record=TANK, **fields):
    made = kinds((UnitDesign(id="own", name="Own", like="mastiff", blueprint=record),))
    return faces.sheet(made, Unit(id="a", type="own", **fields), "#2f5fa8")


def test_both_forms_show_every_item_and_what_is_left():
    sheet = fresh(damage={"front_armor": 7})
    assert sheet.marks.armor == (29, 22, 14, 22)
    sheet = replace(sheet, marks=replace(sheet.marks, rounds=(("P", 17),), speed=-3, stamp="DESTROYED"))
    whole, compact = written(sheet, 700), written(sheet, 260)
    shared = {"29", "DESTROYED", *(item.letter for _, item in sheetedits.items(TANK))}
    # In the compact form, a weapon's only bin is just a count of rounds on its line.
    assert (shared - set(whole), shared - set(compact)) == (set(), {"M"})
    assert {"3,150", "13/3/2", "3 rev.", "RIP"} <= set(whole)
    assert {"17", "Reverse 3 of 10", "10/2/1"} <= set(compact)


def test_the_largest_and_the_barest_sheets_stay_on_their_paper():
    large = sheetedits.with_speeds(replaced(TANK, ("armor", "front"), 999), 60, 60)
    large = large.changed(weapons=TANK.weapons * 8, locations=(tuple("ABCDEFGH"),) * 20)
    bare = TANK.changed(weapons=(), crew=(), equipment=(), defense={}, lines=(), locations=((),) * 20)
    for record in (large, bare):
        for width in (200, 700):
            assert str(record.armor.front) in written(fresh(record), width)
    design = UnitDesign(id="mastiff", name="Mastiff", like="mastiff", blueprint=large)
    assert len(book_pages(duel(unit_types=(design,)), ["records"])) == 2


def test_the_reference_sheet_and_the_components_follow_the_options():
    def said(**options):
        words = reading(duel(options=options), SHELLSHOCK, None)
        return f"{SHELLSHOCK.reference.charts(words, known_units(words))} {equipment(words)}"

    usual, varied = said(), said(damage="three", choke=True, initiative="halves")
    for phrase in ("Toss one coin", "a coin", "red chit", "d10', '97'"):
        assert phrase in usual and phrase not in varied
    # Of the 100 throws of two d10s, 3 total less than 4, and 6 choke.
    for phrase in ("Low on 1 or 2", "Choke rolls", "at least half", "one for each side", "d10', '94'"):
        assert phrase in varied and phrase not in usual


def test_printed_counters_come_with_chits_and_printed_maps_show_facings():
    survey = Survey(duel(), SHELLSHOCK)
    assert [mark for mark, _ in countermix.chits(survey)] == ["R", "1"]
    facings = [piece.counter.facing for piece in picture_marks.pieces(survey, None)]
    assert facings == [unit.facing or 0 for _, unit in survey.scenario.units()] and len(facings) == 2


def test_a_live_sheet_has_the_marks_of_the_rules_worked_example():
    """19/8/7 on the front leaves 6 armor and crosses four lines; from a roll of 7, they are 7 to 10."""
    gun = range_.weapon("L", "19/8/7", bins=[range_.rounds("M", 5)])
    game = range_.duel(range_.walker(gun)).fire(*range_.SURE, range_.HEADS, 7, letters="LM")
    shooter, target = (faces.live_sheet(game[name], name, "#2f5fa8").marks for name in ("red1", "blue1"))
    assert (target.armor, target.crossed, target.stamp) == ((6, 18, 12, 18), {7, 8, 9, 10}, "")
    assert dict(target.hits) == dict.fromkeys(set().union(*game["blue1"].sheet.locations[6:10]), 1)
    assert dict(shooter.rounds)["M"] == 4
