"""What a newcomer meets on the way from an empty map to a printed scenario."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser

from hexwright.balance.games import Series
from hexwright.balance.provenance import provenance, source
from hexwright.edits.items import new_scenario
from hexwright.edits.timeline import add_reinforcements
from hexwright.engine.card import card
from hexwright.engine.survey import Survey
from hexwright.maps.assemble import layout_of
from hexwright.model.board import blank_board
from hexwright.model.zones import Band, Edge, Everywhere
from hexwright.rulesets.ogre import OGRE
from hexwright.widgets import wizard
from tests.library.test_card import lines
from tests.window.user import click, settle

EMPTY = new_scenario("Ford", "ogre", layout_of(blank_board(10, 8)))


def widths(user):
    return [user.window.editor.docks[name].width() for name in ("palette", "properties")]


def test_panels_keep_their_widths_from_run_to_run_and_the_manual_keeps_its_page(launch, qtbot):
    first = launch(lambda user: user.blank_scenario(4, 4))
    editor = first.window.editor
    editor.resizeDocks([editor.docks["palette"]], [330], Qt.Orientation.Horizontal)
    settle()
    before = widths(first)
    first.window.close()
    later = launch()
    click(later.window.start.first_button)
    manual = later.window.findChild(QDialog, "manual")
    manual.close()
    # Qt forgets a restored layout that has not been shown within 150 ms.
    qtbot.wait(200)
    later.blank_scenario(4, 4)
    assert widths(later) == before
    later.window.commands["help.manual"].trigger()
    assert manual.isVisible() and manual.findChild(QTextBrowser).toPlainText().startswith("Your first")


def test_reinforcements_are_added_from_the_list_and_their_counters_show_how_many_there_are(blank):
    blank.outline("Defender")
    blank.outline("Add reinforcements")
    added = blank.scenario.groups[2]
    assert (added.side, added.arrival.turn, blank.document.selection.id) == ("defender", 2, added.id)
    for _ in range(2):
        click(blank.field("groups.2.palette.gev"))
    assert [blank.field(f"groups.2.palette.{each}").badge for each in ("gev", "howitzer")] == ["2", ""]


@pytest.mark.parametrize(
    ("zone", "edge"),
    [
        (Band(of="columns", first=7, last=10), "east"),
        (Band(of="columns", first=1, last=2), "west"),
        (Band(of="rows", first=6, last=8), "south"),
        (Everywhere(), "north"),
    ],
)
def test_reinforcements_come_from_behind_their_own_lines(zone, edge):
    scenario = EMPTY.changed(groups=(EMPTY.groups[0], EMPTY.groups[1].changed(zone=zone)))
    assert add_reinforcements(scenario, "defender")[0].groups[-1].zone == Edge(edge=edge)


@pytest.mark.parametrize(
    ("game", "ground", "options"),
    [
        ("ogre", "green", {"stacking": 5, "contact": "overrun"}),
        ("ogre", "wasteland", {}),
        ("shellshock", "green", {}),
    ],
)
def test_an_empty_scenario_has_the_rules_that_go_with_its_map(game, ground, options):
    assert dict(wizard.EMPTY.scenario("New", game, layout_of(blank_board(4, 4, ground))).options) == options


def test_a_map_drawn_on_blank_ground_is_the_scenarios_own_and_is_not_spelt_out():
    edits = {"terrain": {"0202": "forest", "0303": "town"}, "damage": {"0303": "rubble"}}
    drawn = EMPTY.changed(map=EMPTY.map.changed(placements=(EMPTY.map.placements[0].changed(edits=edits),)))
    told = " ".join(lines(card(Survey(drawn, OGRE), components=True)))
    assert "10 columns by 8 rows" in told and "0303 starts as rubble" in told and "0202" not in told
    for text in (told, source(Series(drawn), 1), provenance(Series(drawn), 1)):
        assert "blank" not in text.lower()


@pytest.mark.parametrize(
    ("columns", "rows", "words"),
    [
        (range(1, 4), range(1, 9), "columns 01 to 03"),
        (range(1, 11), [8], "row 08"),
        (range(1, 4), range(1, 8), "the 21 hexes marked on the map"),
        ([2], [3, 4], "hexes 0203 and 0204"),
    ],
)
def test_a_painted_zone_is_told_briefly_and_never_in_part(columns, rows, words):
    plus = [f"main:{column:02}{row:02}" for column in columns for row in rows]
    scenario = EMPTY.changed(zones=[{"id": "camp", "name": "Camp", "plus": plus}])
    assert f"“Camp” is {words}." in lines(card(Survey(scenario, OGRE)))
