"""The standard bot, in positions where the right choice can be worked out from the rules."""

from random import Random

import pytest

from hexwright.engine.kit.actions import Done
from hexwright.engine.match import Match
from hexwright.engine.places import DISTANCE
from hexwright.model import library
from hexwright.model.variants import configure
from hexwright.rulesets.shellshock import SHELLSHOCK, movement, sight
from hexwright.rulesets.shellshock import actions as a
from hexwright.rulesets.shellshock.bots.atlas import Atlas, Sightlines
from hexwright.rulesets.shellshock.bots.odds import Odds, stations
from hexwright.rulesets.shellshock.bots.reach import endings
from hexwright.rulesets.shellshock.bots.standard import StandardBot
from hexwright.rulesets.shellshock.ground import in_arc, side_towards
from tests.contract.shellshock import random_scenario
from tests.shellshock.range import (
    LINK,
    NE,
    N,
    Range,
    S,
    at,
    defense,
    duel,
    item,
    punch,
    rounds,
    scenario,
    spot,
    tank,
    walker,
    weapon,
    zone,
)

GUN = weapon("L", "10/5/8")
HARMLESS = weapon("L", "0/0/0")
# It neither moves nor hurts.
BUNKER = tank(HARMLESS, speeds=[{"turn": 0, "kreigs": 0}], road_speeds=[])


def choice(field):
    state = field.ready().state
    return StandardBot(field.game, state.side, Random(1)).decide(field.game.view(state, state.side))


def moved_last(red, blue, **fields):
    """Blue draws chit 1 and stands still, and then the bot moves Red."""
    field = Range([red], [blue], chits=[2, 1], **fields).move("blue1")
    return field.do(choice(field), rolls=[1, 1] * (choice(field).ram is not None))


def played(red, blue, victory, bots=(), **fields):
    match = Match(SHELLSHOCK, scenario(red, blue, victory={"standard_points": False, **victory}, **fields), 1)
    return match.play_out(dict(bots)), match


def red_wins_if(left, least, **more):
    when = {"kind": "compare", "left": left, "test": ">=", "right": least}
    levels = [
        {"id": "red", "name": "Red", "winner": "red", "when": when},
        {"id": "blue", "name": "Blue", "winner": "blue"},
    ]
    return {"last_turn": 6, "levels": levels, **more}


def test_a_volley_is_worth_its_chance_of_a_kill():
    # It needs 15 - 3 = 12. Of 100 throws, 28 reach that with no ten, and all 19 that have one do.
    field = duel(walker(weapon("L", "0/0/30")))
    red, blue = field["red1"], field["blue1"]
    salvo = Odds().best(field.state, red.vehicle, stations(red)[0], red.kreigs, blue, 0, 5)
    assert salvo.harm == pytest.approx(0.28 + 0.19, abs=1e-4)


@pytest.mark.parametrize(("proof", "held"), [({"shock": 30}, "M"), ({"penetration": [30] * 6}, "P")])
def test_it_loads_the_round_that_gets_through(proof, held):
    bins = [rounds("M", 20, punch=punch("0/0/15")), rounds("P", 20, punch=punch("0/15/0"))]
    assert choice(duel(walker(weapon(bins=bins)), walker(**proof))).shots == (("L", held),)


@pytest.mark.parametrize(("value", "sweeps"), [(4, False), (24, True)])
def test_it_sweeps_only_at_a_target_that_is_hard_to_hit(value, sweeps):
    field = duel(walker(weapon("L", "0/0/14", spreadfire=True)), walker(defense=defense(ballistic=value)))
    assert bool(choice(field).spread) == sweeps


def test_it_fires_the_strongest_weapons_that_it_has_the_kreigs_for():
    guns = [weapon("L", "0/0/6", kreigs=6), weapon("N", "0/0/5", kreigs=4), weapon("P", "0/0/5", kreigs=5)]
    assert sorted(choice(duel(walker(*guns))).shots) == [("N", None), ("P", None)]


def test_it_picks_the_dearer_target_and_then_wastes_nothing_on_a_doomed_one():
    killer = walker(weapon("L", "0/0/30"))
    enemies = [at(walker(), "N6 NW", S), at(walker(ecv=900), "N6 NE", S)]
    field = Range([at(killer), at(killer, "NE")], enemies, chits=[2]).settle()
    field = field if field.state.side == "red" else field.do(Done())
    assert (first := choice(field)).target == field["blue2"].id
    assert choice(field.do(first, [9, 9, 1])).target == field["blue1"].id


def test_it_lobs_over_a_hill_for_a_spotter():
    gun, scout = walker(weapon("L", "0/0/30", indirect=True), fitted=LINK), walker(HARMLESS, fitted=LINK)
    field = Range(
        [at(gun), at(scout, "N10 NE", N)], [at(BUNKER, "N14", N)], terrain={"N2": "level_2"}
    ).settle()
    assert choice(field).spotter == (field["red2"].id, "gunner")


def test_moving_last_it_leaves_the_enemys_arc_and_takes_it_in_the_rear():
    field = moved_last(at(walker(GUN), "NE2"), at(tank(GUN), "N3", S))
    red, blue = field["red1"], field["blue1"]
    assert side_towards(blue.place, blue.facing, red.place) == 3
    assert in_arc(red.place, red.bearing("turret"), blue.place)


def test_under_a_gun_it_turns_its_front_to_it():
    pivot = tank(HARMLESS, acceleration=0)
    field = moved_last(at(pivot, "", S), at(tank(GUN), "N9", S))
    assert field["red1"].facing == N


def test_it_rams_when_that_is_its_best_weapon():
    heavy = tank(HARMLESS, fitted=[item("K", "ram_plate")], ecv=3000)
    field = Range([at(heavy, speed=8)], [at({**BUNKER, "ecv": 3000}, "N4", NE)], chits=[2, 1]).move("blue1")
    move = choice(field)
    assert (move.ram, move.speed) == (field["blue1"].id, 13)


def test_it_does_not_drive_into_deep_water():
    river = {f"N3 {way}": "deep_water" for way in ("", "NE", "NE2", "NW", "NW2", "NE3", "NW3", "NE4", "NW4")}
    _, match = played([at(tank(GUN), speed=9)], [at(BUNKER, "N26")], {"last_turn": 4}, terrain=river)
    assert match.state.units[1].fate == "on_map"


FAR = zone("N20", "N21", "N20 NE")
OBJECTIVES = {
    "marker": ({"kind": "markers", "side": "red"}, 2),
    "stay": ({"kind": "held", "side": "red", "zone": FAR}, 1),
    "keep": ({"kind": "held", "side": "red", "zone": FAR, "lasting": True}, 3),
    "reach": ({"kind": "total", "units": {"side": "red", "reached": FAR}}, 1),
    "escape": ({"kind": "total", "units": {"side": "red", "state": "escaped"}}, 1),
}


@pytest.mark.parametrize("aim", OBJECTIVES)
def test_it_plays_for_the_victory_conditions_and_not_for_the_enemy(aim):
    result, match = played(
        [at(walker(HARMLESS, ecv=3000))],
        [at(BUNKER, "S3")],
        red_wins_if(*OBJECTIVES[aim]),
        markers=[{"id": f"m{far}", "name": "Flag", "at": spot(f"N{far}")} for far in (12, 22)],
        exits=[{"id": "out", "name": "Out", "zone": {"kind": "edge", "edge": "north"}}],
    )
    assert result.winner == "red"
    assert (match.state.units[1].fate == "escaped") == (aim == "escape")


def test_it_hunts_the_vehicle_on_which_the_result_hangs():
    victory = red_wins_if({"kind": "total", "units": {"unit": "blue2", "state": "destroyed"}}, 1)
    enemies = [at(walker(ecv=150), "N6 NW", S), at(walker(), "N6 NE", S)]
    field = Range([at(walker(GUN, ecv=500))], enemies, victory={"standard_points": False, **victory}).settle()
    assert choice(field).target == field["blue2"].id


def test_it_buys_within_its_budget_its_caps_and_its_room():
    budget = {"id": "ecv", "currency": "ecv", "amount": 50_000, "caps": {"skimmer": 0}, "deny": ["blue1"]}
    force = {"budgets": [budget], "zone": zone("", "N", "NE")}
    _, match = played([], [at(BUNKER, "N26")], {"last_turn": 1}, force=force)
    bought = [unit.type for unit in match.state.units.values() if unit.side == "red"]
    assert len(bought) == 3 and "skimmer" not in bought


@pytest.mark.parametrize("seed", range(4))
def test_its_quick_sight_lines_and_moves_are_the_rules_own(seed):
    match, random = Match(SHELLSHOCK, random_scenario(seed), seed), Random(seed)
    bots = {side: match.bot(side, "random") for side in ("red", "blue")}
    while not (movers := movement.movers(view := match.state)):
        match.apply(bots[view.side].decide(view))
    atlas, places, unit = Atlas(view.setting.ground), list(view.setting.ground.terrain), movers[0]
    lines = Sightlines(view, atlas, sight.screens(view))
    for start, end in (random.sample(places, 2) for _ in range(200)):
        assert lines.is_clear(start, end) == (sight.blocker(view, start, end) is None)
    found = [each for some in endings(view, unit, atlas.roads(unit)).values() for each in some]
    assert max(DISTANCE[each.at - unit.place] for each in found) > 0
    for ending in random.sample(found, min(len(found), 60)):
        movement.check(view, a.Move(unit.id, ending.speed, ending.steps))


def test_it_beats_the_random_bot_from_either_seat_under_every_optional_rule():
    title = library.scenario("shellshock-duel")
    duel_of_walkers = configure(title, [each.id for each in title.variants])
    game = SHELLSHOCK.game(duel_of_walkers)
    seats = [("red", "blue"), ("blue", "red")] * 3
    winners = [
        Match(SHELLSHOCK, duel_of_walkers, seed, game).play_out({other: "random"}).winner == side
        for seed, (side, other) in enumerate(seats)
    ]
    assert sum(winners) >= 5
