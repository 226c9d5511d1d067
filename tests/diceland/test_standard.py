"""The standard bot, the templates, and what the lab is told."""

from random import Random

import pytest

from hexwright.checks.validate import problems
from hexwright.engine.deeds import Harmed, Went
from hexwright.engine.match import Match
from hexwright.engine.places import hex_of
from hexwright.hexes import Hex
from hexwright.model import library
from hexwright.model.errors import InputError
from hexwright.model.tabletop import Tabletop
from hexwright.rulesets.diceland import DICELAND
from hexwright.rulesets.diceland import actions as a
from hexwright.rulesets.diceland.bots.standard import StandardBot
from tests.diceland.felt import POST, Felt, at, die, ogre


def choice(felt):
    return StandardBot(felt.game, felt.state.side, Random(1)).decide(felt.state)


def test_it_shoots_the_pinned_die_that_it_could_not_otherwise_kill():
    felt = Felt([at(die(1, reach="long"))], [at(die(), 0, -9), at(die(), 9, -28.5)])
    assert choice(felt).target == felt["blue2"].id


def test_it_commands_when_that_fires_more_dice():
    felt = Felt([at(die(9), -9, 0), at(die(9), 9, 0), POST], [at(die(), -9, -9), at(die(), 9, -9)])
    assert choice(felt) == a.Command(felt["red3"].id)


def test_it_calls_or_jumps_when_it_has_no_shot():
    def landed(effect):
        felt = Felt([die(9, effect=effect, green=[]), die(9)], [at(die(1), 0, 15)]).throw("red1")
        action = choice(felt)
        return felt.state.units[action.unit].origin, felt.state.units[action.caller].origin

    assert (landed("call"), landed("jump")) == (("red2", "red1"), ("red1", "red1"))


def test_it_aims_at_a_battery_that_it_can_wreck_and_otherwise_at_the_treads():
    def system(attack):
        felt = Felt(
            [at(die(attack, 9, points=9), 0, 15)], [at(ogre(), damage={"main": 1, "ap": 2, "missiles": 2})]
        )
        return choice(felt).system

    assert (system(9), system(8)) == ("main", None)


def test_its_ogre_clears_a_crowd_with_the_antipersonnel_and_then_climbs():
    crowd = [at(die(block=2), x, -15) for x in (-9, 0, 9)]
    felt = Felt([at(ogre(), side=2)], crowd)
    assert choice(felt).colour == "purple"
    felt.do(choice(felt))
    assert felt.do(choice(felt)).side_up("red1") == 7


def test_it_goes_for_a_command_post_on_which_the_game_turns():
    fallen = {"kind": "units", "quantifier": "all", "units": {"unit": "blue1"}, "state": "destroyed"}
    victory = {"ends": [fallen], "levels": [{"id": "red", "name": "Red", "winner": "red", "when": fallen}]}

    def target(**fields):
        felt = Felt([at(die(20, reach="long"))], [POST, at(die(), 0, -9)], **fields)
        return felt.state.units[choice(felt).target].origin

    assert (target(), target(victory=victory)) == ("blue2", "blue1")


def test_it_beats_random_with_armies_that_vary():
    armies = set()
    for seed, side in enumerate(("red", "blue") * 2):
        match = Match(DICELAND, library.scenario("diceland-armies"), seed)
        assert match.play_out({"red": "random", "blue": "random", side: "standard"}).winner == side
        army = [unit for unit in match.state.units.values() if unit.side == side]
        assert sum(unit.points for unit in army) > 30
        armies.add(frozenset(unit.type for unit in army))
    assert len(armies) > 2


@pytest.mark.parametrize("template", DICELAND.templates, ids=lambda each: each.id)
def test_a_template_fits_any_fair_table(template):
    for table in (Tabletop(), Tabletop(shape="round", width=26), Tabletop(width=96, depth=30)):
        assert problems(template.scenario("New", "diceland", table)) == []


@pytest.mark.parametrize("template", ["mark-iii", "ogres"])
def test_a_template_refuses_a_table_too_small_for_its_ogre(template):
    chosen = next(each for each in DICELAND.templates if each.id == template)
    with pytest.raises(InputError, match="no room"):
        chosen.scenario("New", "diceland", Tabletop(width=12, depth=12))


def test_the_lab_is_told_where_dice_went_and_who_harmed_them():
    felt = Felt([at(die(4, reach="all"))], [at(die(block=4), 0, -7), at(die(), 0, -14)])
    events = [*felt.events, *felt.shoot("red1", "blue1").events]
    deeds = list(DICELAND.recorder.deeds(felt.state, events))
    harm = [
        (each.who.origin, hex_of(each.at), each.by[0][0].origin, each.lost)
        for each in deeds
        if isinstance(each, Harmed)
    ]
    # A hex of the lab's maps is about 3½ inches high.
    assert harm == [("blue1", Hex(0, -2), "red1", 1), ("blue2", Hex(0, -4), "red1", 0)]
    assert [each.turn for each in deeds if isinstance(each, Went)] == [0, 0, 0, 1]
    ground = set(DICELAND.recorder.ground(felt.state.setting.scenario))
    assert Hex(0, -8) in ground and Hex(0, -9) not in ground
