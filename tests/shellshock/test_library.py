"""Shellshock's boards, templates and records for the lab."""

from collections import Counter

import pytest

from hexwright.checks.validate import board_problems, problems
from hexwright.engine.deeds import Harmed, Went
from hexwright.engine.match import Match
from hexwright.maps.assemble import layout_of
from hexwright.model import files, library, personal
from hexwright.model.board import blank_board
from hexwright.model.errors import InputError
from hexwright.rulesets import RULESETS, game_for
from hexwright.rulesets.shellshock import SHELLSHOCK
from hexwright.rulesets.shellshock.record import deeds
from hexwright.widgets.boards.arrangedialog import ArrangeDialog
from hexwright.widgets.boards.shelf import offers
from hexwright.widgets.boards.standins import StandInsDialog
from hexwright.widgets.settings import Settings
from tests.assembly.conftest import own_home as own_home
from tests.shellshock.range import SURE, Range, S, at, place, walker, weapon

BOARDS = ["cinder-depot", "tinkers-ford"]


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_is_canonical_and_sound_and_has_every_terrain_and_roads(name):
    board = library.board(name)
    assert files.dumps(board) == library.data("boards", name).decode()
    assert (game_for(board), board_problems(board)) == ("shellshock", [])
    assert {terrain for _, terrain in board.cells()} == {each.id for each in SHELLSHOCK.terrains}
    assert board.links


def test_each_game_is_offered_only_the_boards_that_suit_it(qtbot):
    personal.keep(blank_board(4, 4).changed(id="plain"))
    # The size of the Ogre map, but of another game's terrain.
    island = library.board("ogre")
    personal.keep(island.changed(id="hilly", legend=dict.fromkeys(island.legend, "level_1"), hexsides={}))
    assert {name: [each.board.id for each in offers(rules)] for name, rules in RULESETS.items()} == {
        "ogre": ["g1", "g2", "s1", "s2", "ogre", "plain"],
        "diceland": [],
        "shellshock": [*BOARDS, "hilly", "plain"],
    }
    qtbot.addWidget(stand_ins := StandInsDialog(None, Settings()))
    assert stand_ins.choices["ogre"].count() == 1 and not set(BOARDS) & set(stand_ins.choices)
    qtbot.addWidget(arranging := ArrangeDialog(None, library.scenario("shellshock-duel")))
    assert [each.board.id for each in arranging.browser.offers] == [*BOARDS, "hilly", "plain"]
    assert not (arranging.fill.isVisibleTo(arranging) or arranging.generate.isVisibleTo(arranging))


@pytest.mark.parametrize("template", SHELLSHOCK.templates, ids=lambda each: each.id)
def test_a_template_is_sound_on_any_map_and_two_bots_finish_it(template):
    for board in (*map(library.board, BOARDS), blank_board(8, 8)):
        scenario = template.scenario("Test", "shellshock", layout_of(board))
        assert [problem.message for problem in problems(scenario)] == []
    assert Match(SHELLSHOCK, scenario, 1).play_out({}).finished


def test_a_template_says_when_a_map_has_nowhere_for_its_objective():
    lake = blank_board(8, 8).changed(legend={".": "deep_water"})
    with pytest.raises(InputError, match="no open ground"):
        SHELLSHOCK.templates[0].scenario("Test", "shellshock", layout_of(lake))


def test_the_lab_shares_a_kill_by_internal_damage():
    # Against a front of 5, the first sends 1 point inside and the second 14, which kills.
    field = Range(
        [at(walker(weapon("L", "0/0/6"))), at(walker(weapon("L", "0/0/19")), "NE")],
        [at(walker(), "N6", S), at(walker(), "N26")],
    )
    events, apply = list(field.events), field.game.apply
    field.game.apply = lambda *given: (events.extend(told := apply(*given)), told)[1]
    field.settle().fire(*SURE, 1).fire(*SURE, 1, name="red2").next_turn()
    found = list(deeds(field.state, events))
    (kill,) = [each for each in found if isinstance(each, Harmed) and each.lost]
    assert (kill.who.origin, kill.at) == ("blue1", place("N6"))
    assert [(who.origin, share) for who, share in kill.by] == [("red1", 1), ("red2", 14)]
    assert Counter(each.turn for each in found if isinstance(each, Went)) == {0: 4}
