from collections import Counter

import pytest

from hexwright.engine.game import CannotSetUp
from hexwright.engine.match import Match
from hexwright.engine.places import DISTANCE
from hexwright.model import library
from hexwright.rulesets.ogre import OGRE, movement, setup
from tests.rules.table import scenario

OPEN = ("." * 9,) * 16
SOUTH = {"id": "out", "name": "South", "zone": {"kind": "edge", "edge": "south"}}


def rows(first, last):
    return {"kind": "band", "of": "rows", "first": first, "last": last}


def red_wins_if(state, units, **narrowed):
    when = {"kind": "units", "quantifier": "all", "units": units, "state": state, **narrowed}
    levels = [
        {"id": "red", "name": "Red", "winner": "red", "when": when},
        {"id": "blue", "name": "Blue", "winner": "blue"},
    ]
    return {"ends": [when], "levels": levels, "turn_cap": 40}


def played(game, seed=0, **bots):
    match = Match(OGRE, game, seed)
    match.play_out(bots)
    return match


def set_up(game, bot="standard"):
    match = Match(OGRE, game, 0)
    bots = {side.id: match.bot(side.id, bot) for side in game.sides}
    while match.status.turn == 0:
        match.apply(bots[match.status.side].decide(match.view(match.status.side)))
    return match.state


@pytest.mark.parametrize(("side", "other"), [("attacker", "defender"), ("defender", "attacker")])
def test_it_beats_the_random_bot_from_either_side_of_the_basic_scenario(side, other):
    basic = library.scenario("basic")
    game = OGRE.game(basic)
    winners = [Match(OGRE, basic, seed, game).play_out({other: "random"}).winner for seed in range(6)]
    assert winners.count(side) >= 5


def test_it_spends_its_budgets_on_a_mix_and_keeps_the_command_post_back():
    state = set_up(library.scenario("basic"))
    assert [setup.budget_left(state, "garrison", budget) for budget in ("armor", "infantry")] == [0, 0]
    assert len({unit.type for unit in state.fielded["defender"] if unit.kind.role == "armor"}) >= 2
    post = next(unit for unit in state.fielded["defender"] if unit.origin == "cp")
    assert state.setting.ground.label(post.at)[2:] <= "03"


def test_an_ogre_destroys_its_objective_and_then_leaves():
    basic = library.scenario("basic")
    weak = basic.changed(parameters=tuple(each.changed(value=3) for each in basic.parameters))
    assert played(weak).state.result.level in ("Ogre victory", "Complete Ogre victory")


def test_it_goes_round_a_lake_to_a_building():
    lake = (*OPEN[:6], "~~~~~~~~.", "~~~~~~~~.", *OPEN[8:])
    game = scenario(
        ["heavy_tank 0101"], ["admin 0116"], lake, victory=red_wins_if("destroyed", {"unit": "blue1"})
    )
    assert played(game).state.result.winner == "red"


def test_it_runs_for_an_exit_or_a_zone_when_that_wins():
    game = scenario(
        ["gev 0101"], ["admin 0901"], OPEN, exits=[SOUTH], victory=red_wins_if("escaped", {"side": "red"})
    )
    result = played(game).state.result
    assert (result.winner, result.turns) == ("red", 3)
    victory = red_wins_if("on_map", {"side": "red"}, zone=rows(15, 16))
    assert (
        played(scenario(["infantry 0101"], ["admin 0901"], OPEN, victory=victory)).state.result.winner
        == "red"
    )


def test_a_gev_strikes_and_withdraws():
    match = Match(OGRE, scenario(["gev 0501"], ["infantry 0507", "admin 0116"], OPEN), 0)
    bot = match.bot("red")
    while match.status.side == "red":
        match.apply(bot.decide(match.view("red")))
    deeds = [event for event in match.events if event.type in ("move", "attack")]
    assert [event.type for event in deeds] == ["move", "attack", "move"]
    label = match.state.setting.ground.label
    assert label(deeds[-1].path[-1])[2:] < label(deeds[0].path[-1])[2:]


@pytest.mark.parametrize("stacking", [1, 5])
def test_a_much_stronger_force_takes_a_guarded_building(stacking):
    def force(side, zone, armor):
        budgets = [
            {"id": name, "currency": name, "amount": n} for name, n in (("armor", armor), ("infantry", 6))
        ]
        return {"id": f"{side}-force", "name": "Force", "side": side, "zone": zone, "budgets": budgets}

    terrain = (*OPEN[:5], "..TT..%..", ".TT..##..", *OPEN[7:])
    groups = [force("red", rows(14, 16), 8), force("blue", rows(1, 7), 3)]
    victory = red_wins_if("destroyed", {"unit": "blue1"})
    game = scenario(
        [], ["admin 0502"], terrain, groups=groups, victory=victory, options={"stacking": stacking}
    )
    results = Counter(played(game, seed).state.result.level for seed in range(10))
    assert results["Red"] + results["Blue"] == 10
    assert results["Red"] > results["Blue"]


def group(name, zone, *units, **fields):
    listed = [{"id": f"{name}{n}", "type": kind, "count": count} for n, (kind, count) in enumerate(units)]
    return {"id": name, "name": name, "side": "red", "zone": zone, "units": listed, **fields}


@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.parametrize(
    ("terrain", "groups"),
    [
        ("~..", [group("a", rows(1, 2), ("gev", 1), ("heavy_tank", 1))]),
        ("....", [group("a", rows(1, 2), ("gev", 1)), group("b", rows(2, 3), ("gev", 1), ("gev", 1))]),
        ("...", [group("a", rows(1, 2), *[("infantry", 2)] * 3)]),
        (
            "....",
            [
                group(
                    "a",
                    rows(1, 3),
                    ("heavy_tank", 1),
                    ("gev", 1),
                    ("gev", 1),
                    limits=[{"zone": rows(2, 3), "measure": "attack", "most": 4}],
                )
            ],
        ),
    ],
)
def test_bots_find_the_only_set_up_that_fits(bot, terrain, groups):
    state = set_up(scenario([], [f"admin 01{len(terrain):02}"], tuple(terrain), groups=groups), bot)
    assert state.waiting("red") == []


@pytest.mark.parametrize("bot", ["random", "standard"])
def test_bots_say_which_group_cannot_be_set_up(bot):
    crowd = group("crowd", rows(1, 2), *[("gev", 1)] * 19)
    with pytest.raises(CannotSetUp, match="GEV") as refusal:
        set_up(scenario([], ["admin 0116"], OPEN, groups=[crowd]), bot)
    assert refusal.value.group == "crowd"


def first_turn(game, seed=0):
    """Red's deeds, with any decisions on both sides."""
    match = Match(OGRE, game, seed)
    bots = {side.id: match.bot(side.id) for side in game.sides}
    while (side := match.status.side) and match.state.mover == "red":
        match.apply(bots[side].decide(match.view(side)))
    return match


def deeds(match):
    return [action.type for action in match.actions]


def test_a_gev_never_ends_its_second_move_where_the_ogre_could_ram_it_if_it_can_get_clear():
    screen = ["command_post 0516", *(f"gev 0{column}08" for column in range(2, 9))]
    raid = scenario(["ogre_mk2 0501"], screen, OPEN, victory=red_wins_if("destroyed", {"unit": "blue1"}))
    game, withdrawals = OGRE.game(raid), 0
    for seed in range(4):
        match = Match(OGRE, raid, seed, game)
        state, bots = match.state, {side.id: match.bot(side.id) for side in raid.sides}
        while side := match.status.side:
            action = bots[side].decide(state)
            if state.phase == "second_move" and action.type == "move":
                (ogre,) = state.fielded["red"]
                hexes = movement.moves(state, state.units[action.unit])
                if any(DISTANCE[at - ogre.at] > ogre.speed for at in hexes):
                    withdrawals += 1
                    assert DISTANCE[action.path[-1] - ogre.at] > ogre.speed
            match.apply(action)
    assert withdrawals > 10


@pytest.mark.parametrize(("attacker", "overruns"), [("ogre_mk3", True), ("light_tank", False)])
def test_an_ogre_overruns_a_gun_that_would_kill_a_light_tank(attacker, overruns):
    game = scenario([f"{attacker} 0501"], ["howitzer 0503"], OPEN, options={"contact": "overrun"})
    assert ("overrun" in deeds(first_turn(game))) == overruns


def test_it_fires_at_a_hidden_unit_to_see_what_it_is():
    hidden = group("hidden", rows(1, 16), side="blue", camouflaged=True)
    hidden["units"] = [{"id": "tank", "type": "heavy_tank", "at": "main:0505"}]
    match = first_turn(scenario(["howitzer 0501"], ["admin 0116"], OPEN, groups=[hidden]))
    assert "reveal" in [event.type for event in match.events]


def test_it_drives_round_its_own_mine():
    game = scenario(["heavy_tank 0501", "mine 0504"], ["admin 0516"], OPEN)
    for seed in range(5):
        events = [event.type for event in first_turn(game, seed).events]
        assert "move" in events and "mine" not in events
