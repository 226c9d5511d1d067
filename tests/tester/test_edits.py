"""A tester's edits, as engine actions."""

import json
from random import Random

import pytest

from hexwright.engine.game import IllegalAction
from hexwright.engine.match import Match
from hexwright.engine.replay import difference, record
from hexwright.model import library
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.actions import Mount
from hexwright.rulesets.ogre.tester import edits
from hexwright.rulesets.ogre.tester.actions import Add, Adjust, Remove, Shift
from tests.rules.chaos import random_scenario
from tests.rules.contract import in_play, rebuilt
from tests.rules.table import down, table, way

POINTS = {"standard_points": True}


def score(t):
    return t.game.setting.referee.score(t.state)


def test_an_added_unit_plays_at_once():
    t = table(["heavy_tank 0101"], ["heavy_tank 0108"])
    t.do(Add("red", "gev", 1, t.place("0104")))
    (gev,) = t.state.stack(t.place("0104"))
    assert (gev.side, gev.type, t.state.commands(gev)) == ("red", "gev", True)


def test_impossible_positions_are_refused():
    t = table(
        ["heavy_tank 0101", "infantry 0102 3"], ["heavy_tank 0104"], edits={"damage": {"0103": "crater"}}
    )
    tank = t["red1"].id
    assert "crater" in t.refuses(Shift(tank, t.place("0103")), "tester")
    assert "enemy" in t.refuses(Shift(tank, t.place("0104")), "tester")
    assert "off the map" in t.refuses(Shift(tank, 10**7), "tester")
    t.refuses(Shift(tank, t.place("0102")), "5.021")
    t.refuses(Add("red", "infantry", 4, t.place("0105")), "3.02")
    t.refuses(Add("red", "mine", 1, t.place("0105")), "tester")
    t.refuses(Add("nobody", "gev", 1, t.place("0105")), "tester")
    t.refuses(Adjust(tank, "missile", 0), "tester")
    t.refuses(Adjust(t["red2"].id, "squads", 4), "tester")
    t.refuses(Remove(99, True), "tester")


def test_the_enemy_scores_damage_and_gives_it_back_for_a_repair():
    t = table(["ogre_mk3 0101"], ["infantry 0108 3"], victory=POINTS)
    ogre, squads, before = t["red1"].id, t["blue1"].id, t.state.copy()
    # A tread is worth 1, a main battery 8 and a squad 2.
    t.do(Adjust(ogre, "treads", 15))
    t.do(Adjust(ogre, "main", 0))
    t.do(Adjust(squads, "squads", 1))
    assert (score(t), t["red1"].speed) == ({"red": 4, "blue": 38}, 1)
    for unit, part, value in ((ogre, "treads", 45), (ogre, "main", 1), (squads, "squads", 3)):
        t.do(Adjust(unit, part, value))
    assert t.state == before


def test_destroying_scores_and_removing_does_not():
    t = table(["heavy_tank 0101"], ["heavy_tank 0106", "heavy_tank 0107", "gev 0108"], victory=POINTS)
    t.do(Remove(t["blue1"].id, False))
    assert score(t)["red"] == 0
    t.do(Remove(t["blue2"].id, True))
    assert score(t)["red"] == 6
    t.do(Remove(t["blue3"].id, False))
    assert t.state.result


def test_riders_go_with_their_vehicle_and_a_train_with_its_other_half():
    t = table(
        ["heavy_tank 0201", "infantry 0201 1", "train 0102", "train 0101"],
        ["gev 0308"],
        board={"links": way("rail", *down(1, 8))},
        options={"stacking": 5},
    )
    t.do(Mount(t["red2"].id, t["red1"].id))
    t.do(Shift(t["red1"].id, t.place("0205")))
    t.do(Shift(t["red3"].id, t.place("0106")))
    assert [t.where(f"red{n}") for n in (2, 3, 4)] == ["0205", "0106", "0105"]
    t.refuses(Shift(t["red3"].id, t.place("0202")), "9.022")


def test_edits_wait_for_the_end_of_set_up():
    match = Match(OGRE, library.scenario("basic"), 1)
    with pytest.raises(IllegalAction, match="set-up is over"):
        match.apply(Remove(1, False))


def _any_edit(state, random):
    unit = random.choice(list(state.units.values()))
    at = random.choice(sorted(state.stacks) + [place + 1 for place in sorted(state.stacks)] * 3)
    dials = edits.dials(state, unit)
    dial = random.choice(dials) if dials else None
    return random.choice(
        (
            Add(random.choice(list(state.setting.forces)), random.choice(list(state.setting.kinds)), 1, at),
            Shift(unit.id, at),
            *[Adjust(unit.id, dial.id, random.randint(0, dial.most)) if dial else Shift(unit.id, at)] * 2,
            Remove(unit.id, random.random() < 0.5),
        )
    )


@pytest.mark.parametrize("seed", range(8))
def test_edited_games_go_on_are_told_by_their_events_and_replay(seed):
    match, random, made = Match(OGRE, random_scenario(seed), seed), Random(seed), []

    def meddle():
        state = match.state
        if state.stacks and random.random() < 0.4:
            before, edit = state.copy(), _any_edit(state, random)
            try:
                match.apply(edit)
                made.append(edit)
            except IllegalAction:
                assert state == before

    while match.status.result is None:
        side = match.status.side
        match.apply(
            match.bot(side, "random" if len(match.actions) % 2 else "standard").decide(match.view(side))
        )
        meddle()
    game = match.game
    assert rebuilt(match.events, game.setting.kinds) == in_play(match.state)
    assert [game.read_action(json.loads(json.dumps(game.write(each)))) for each in made] == made
    recording = record(match)
    assert difference(recording, OGRE) is None
    assert sum(event.type == "tester" for event in recording.events) == len(made)
