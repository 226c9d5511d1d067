"""What the standard bot does for a scenario's sake, on tiny positions."""

import pytest

from hexwright.engine.match import Match
from hexwright.engine.places import DISTANCE, place_of
from hexwright.model import library
from hexwright.rulesets.ogre import OGRE, decisions
from hexwright.rulesets.ogre.actions import Demolish, Dismount, EndPhase, Fly, Launch, Mount
from tests.rules.table import down, listed, scenario, way

OPEN = ("." * 9,) * 16
SOUTH = {"id": "south", "name": "South", "zone": {"kind": "edge", "edge": "south"}}
NORTH = {"id": "north", "name": "North", "zone": {"kind": "edge", "edge": "north"}}
GEV_RULES = {"stacking": 5, "contact": "overrun", "terrain_damage": True, "bridge_damage": True}
POST = "command_post 0916"
TOWN = ("." * 9,) * 7 + ("....#....",) + ("." * 9,) * 8


def hexes(*labels):
    return {"kind": "hexes", "hexes": [f"main:{label}" for label in labels]}


def force(side, units, **fields):
    listing = [listed(f"{side}-own", number, unit) for number, unit in enumerate(units, 1)]
    return {"id": f"{side}-own", "name": "Own", "side": side, "units": listing, **fields}


def pays(points, side="red", **counted):
    return {"id": f"pays-{side}", "side": side, "points": points, **counted}


class Game:
    """Standard plays the `sides`; any other ends its phases at once."""

    def __init__(self, played, sides=("red",), seed=0):
        self.match = Match(OGRE, played, seed)
        self.bots = {side: self.match.bot(side, "standard") for side in sides}
        self.actions, self.trail = [], {}

    def until(self, turn):
        match = self.match
        while not match.state.result and match.state.turn <= turn:
            side = match.status.side
            view = match.view(side)
            if side in self.bots:
                self.actions.append(action := self.bots[side].decide(view))
            else:
                action = decisions.inert(view) if view.decision else EndPhase()
            match.apply(action)
            for unit in match.state.units.values():
                if unit.at is not None:
                    self.trail.setdefault(unit.origin, set()).add(self.label(unit.at))
        return self

    def __getitem__(self, origin):
        return next(unit for unit in self.match.state.units.values() if unit.origin == origin)

    def label(self, at):
        return self.match.state.ground.label(at)

    def place(self, label):
        return place_of(self.match.state.map.frame.find(label))

    def made(self, kind):
        return [action for action in self.actions if isinstance(action, kind)]

    def points(self, side="red"):
        return self.match.state.setting.referee.points(self.match.state, side)


def test_raiders_go_to_a_town_that_scores_and_destroy_it():
    town = pays(8, per={"kind": "features", "what": "town"})
    played = scenario(["gev 0101", "gev 0201"], [POST], TOWN, options=GEV_RULES, victory={"scoring": [town]})
    assert Game(played).until(8).points() == 8


def test_it_does_not_shell_a_town_that_scores_for_the_enemy():
    town = pays(8, "blue", per={"kind": "features", "what": "town"})
    played = scenario(["gev 0507"], [POST], TOWN, options=GEV_RULES, victory={"scoring": [town]})
    assert not Game(played).until(4).made(Demolish)


def test_it_spares_an_enemy_whose_loss_is_penalised():
    fine = pays(-20, units={"unit": "blue1", "state": "destroyed"})
    played = scenario(["heavy_tank 0505"], ["command_post 0506", POST], OPEN, victory={"scoring": [fine]})
    game = Game(played).until(8)
    assert (game["blue1"].fate, game["blue2"].fate) == ("on_map", "destroyed")


def test_it_cuts_the_track_ahead_of_a_train_that_it_is_paid_to_stop():
    train = {"unit": "train 0101", "stats": {"departs": 3}}
    played = scenario(
        ["gev 0612"],
        [train],
        OPEN,
        board={"links": way("rail", *down(1, 17))},
        options=GEV_RULES,
        exits=[SOUTH],
        victory={"scoring": [pays(20, units={"side": "blue", "state": "destroyed"})]},
    )
    game = Game(played).until(2)
    assert {game.label(each.at)[:2] for each in game.made(Demolish)} == {"01"}
    assert not game.match.state.rail_exits(game["blue1"].at)


def test_units_spread_out_to_hold_every_hex_that_scores():
    held = pays(5, per={"kind": "held", "side": "red", "zone": hexes("0108", "0508", "0908")})
    played = scenario(
        ["heavy_tank 0401", "heavy_tank 0501", "heavy_tank 0601"], [POST], OPEN, victory={"scoring": [held]}
    )
    assert Game(played).until(5).points() == 15


def test_a_marker_is_fetched_and_carried_off_the_map():
    marker = {"id": "plans", "name": "Plans", "at": "main:0508", "carriers": {}}
    away = pays(10, per={"kind": "markers", "state": "escaped", "side": "red"})
    played = scenario(
        ["heavy_tank 0501"], [POST], OPEN, markers=[marker], exits=[NORTH], victory={"scoring": [away]}
    )
    assert Game(played).until(8).points() == 10


def test_it_goes_where_a_trigger_awards_points():
    there = {
        "kind": "units",
        "quantifier": "any",
        "units": {"side": "red"},
        "state": "on_map",
        "zone": hexes("0108"),
    }
    trigger = {
        "id": "t",
        "name": "T",
        "when": there,
        "effects": [{"kind": "points", "side": "red", "points": 7}],
    }
    assert Game(scenario(["heavy_tank 0901"], [POST], OPEN, triggers=[trigger])).until(6).points() == 7


def test_it_leaves_its_objective_to_be_out_before_the_gate_shuts():
    gate = {"kind": "compare", "left": {"kind": "turn"}, "test": "<=", "right": 3}
    scoring = [
        pays(50, units={"side": "red", "state": "escaped"}),
        {**pays(10, units={"unit": "blue1", "state": "destroyed"}), "id": "post"},
    ]
    played = scenario(
        ["heavy_tank 0504"], [POST], OPEN, exits=[{**NORTH, "gate": gate}], victory={"scoring": scoring}
    )
    assert Game(played).until(4)["red1"].fate == "escaped"


@pytest.mark.parametrize(("tanks", "fate"), [(5, "escaped"), (1, "on_map")])
def test_it_withdraws_only_when_staying_would_lose_points(tanks, fate):
    enemy = [f"heavy_tank 0{column}16" for column in range(1, tanks + 1)]
    played = scenario(["heavy_tank 0501"], enemy, OPEN, exits=[NORTH], victory={"standard_points": True})
    assert Game(played).until(3)["red1"].fate == fate


def test_infantry_ride_to_a_far_zone_and_get_off_there():
    held = pays(5, units={"classes": ["infantry"], "side": "red", "zone": hexes("0114")})
    played = scenario(
        ["infantry 0101 3", "gev_pc 0101"], [POST], OPEN, options=GEV_RULES, victory={"scoring": [held]}
    )
    game = Game(played).until(5)
    assert len(game.made(Mount)) == len(game.made(Dismount)) == 1
    # On foot it would take seven turns.
    assert game.points() == 15


def missile_game(red, blue):
    battery = force("red", ["cruise_missile"], zone={"kind": "edge", "edge": "north"})
    return Game(scenario(red, blue, ("." * 15,) * 16, groups=[battery])).until(1)


def test_a_cruise_missile_is_steered_round_the_guns_to_the_richest_target():
    trucks = ["truck 0815", "truck 0816", "truck 0716", "truck 0916"]
    game = missile_game(["command_post 0101"], [*trucks, "missile_tank 0805"])
    (strike,) = game.made(Launch)[0].strikes
    assert DISTANCE[strike.at - game.place("0816")] <= 2
    assert min(DISTANCE[at - game.place("0805")] for at in game.made(Fly)[0].path) > 4


def test_no_cruise_missile_is_fired_where_it_would_cost_friends_more():
    ring = [f"howitzer {label}" for label in ("0814", "0715", "0915", "0716", "0916")]
    assert not missile_game(ring, [{"unit": "command_post 0815", "stats": {"defense": 99}}]).made(Launch)


def ordered(units, orders, blue, **fields):
    return Game(scenario([], blue, OPEN, groups=[force("red", units, orders=orders)], **fields))


def test_a_charge_passes_a_nearer_enemy_by_for_its_target():
    blue = ["command_post 0101", POST]
    game = ordered(["heavy_tank 0505"], {"kind": "charge", "target": {"unit": "blue2"}}, blue).until(4)
    assert (game["blue1"].fate, game["blue2"].fate) == ("on_map", "destroyed")


def test_a_force_told_to_hold_a_zone_goes_there_and_is_not_drawn_out():
    orders = {"kind": "hold", "zone": hexes("0505", "0506")}
    game = ordered(["heavy_tank 0502"], orders, ["command_post 0510"]).until(6)
    assert game.trail["red-own1"] - {"0502"} <= {"0505", "0506"}
    assert game.label(game["red-own1"].at) in ("0505", "0506")


def test_hit_and_run_ends_each_turn_farther_off_than_a_charge():
    def distance(kind):
        tank = {"unit": "heavy_tank 0510", "stats": {"defense": 4}}
        game = ordered(["gev 0505"], {"kind": kind}, [tank, "heavy_tank 0511"]).until(1)
        return DISTANCE[game["red-own1"].at - game.place("0510")]

    assert distance("charge") <= 2 < distance("hit_and_run")


def test_a_force_told_to_escape_takes_the_named_exit_though_another_is_nearer():
    game = ordered(["gev 0102"], {"kind": "escape", "exit": "south"}, [POST], exits=[NORTH, SOUTH]).until(4)
    assert game["red-own1"].exit == "south"


def test_units_from_a_dice_table_obey_its_orders():
    table = {
        "id": "reserves",
        "name": "Reserves",
        "side": "red",
        "last_turn": 1,
        "units": [{"up_to": 6, "units": [{"type": "gev"}]}],
        "entries": [{"up_to": 6, "zone": hexes("0101")}],
        "orders": {"kind": "escape", "exit": "south"},
    }
    state = Game(scenario([], [POST], OPEN, tables=[table], exits=[SOUTH])).until(5).match.state
    assert [unit.exit for unit in state.units.values() if unit.side == "red"] == ["south"]


def test_it_buys_hovercraft_to_catch_a_train_and_keeps_its_guards_off_their_own_track():
    casey = library.scenario("casey-joneski")
    state = Game(casey, [side.id for side in casey.sides]).until(0).match.state
    raiders = state.waiting("attacker")
    assert len(raiders) == 15 and all(unit.kind.second_move for unit in raiders)
    guards = [unit for unit in state.fielded["defender"] if not unit.fixed]
    assert len(guards) > 20 and not any(state.ground.rails(unit.at) for unit in guards)
