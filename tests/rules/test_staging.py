"""Set-up beyond plain buying and placing: terms, packages, terrain counters, constraints, steps and bids."""

from fractions import Fraction

import pytest

from hexwright.engine.game import IllegalAction
from hexwright.engine.match import Match
from hexwright.model.forces import Deployed
from hexwright.rulesets.ogre import OGRE, setup
from hexwright.rulesets.ogre import actions as a
from hexwright.rulesets.ogre.staging import counters, deployments, packages, placement, steps
from tests.rules.chaos import random_scenario
from tests.rules.table import Table, scenario, table, way

STACKS = {"stacking": 5}
BOTS = pytest.mark.parametrize("bot", ["random", "standard"])


def hexes(*labels):
    return {"kind": "hexes", "hexes": [f"main:{label}" for label in labels]}


def group(name="force", side="red", units=(), **fields):
    listed = [each if isinstance(each, dict) else {"type": each} for each in units]
    listed = [{"id": f"{name}{number}", **each} for number, each in enumerate(listed, 1)]
    return {"id": name, "name": name.title(), "side": side, "units": listed, **fields}


def budget(amount, currency="armor", **fields):
    return {"id": "money", "currency": currency, "amount": amount, **fields}


def forming(*groups, **fields):
    """Each side has a tank in a corner, besides these groups."""
    return table(["heavy_tank 0101"], ["heavy_tank 0912"], groups=groups, **fields)


def buy(t, kind, label=None, count=1, force="force"):
    return a.Buy(force, "money", kind, count, label and t.place(label))


def put(t, origin, label):
    return a.Deploy(t[origin].id, t.place(label))


def legal(t, origin):
    return sorted(map(t.state.ground.label, setup.placements(t.state, t[origin])))


def types(view, force="force"):
    return sorted((unit.type, unit.count) for unit in view.units.values() if unit.group == force)


def set_up_by(bot, played, seed=1):
    match = Match(OGRE, played, seed)
    bots = {side.id: match.bot(side.id, bot) for side in played.sides}
    while match.status.turn == 0 and (side := match.status.side):
        match.apply(bots[side].decide(match.view(side)))
    return match.state


def test_a_cap_counts_the_scenarios_own_purchases_and_a_sale_frees_it():
    given = {"type": "gev", "budget": "money", "at": "main:0505"}
    t = forming(group(units=[given], budgets=[budget(9, caps={"gev": 2})]))
    bought = t.do(buy(t, "gev", "0303"))[0].unit
    assert "no more than 2" in t.refuses(buy(t, "gev", "0304"), "scenario")
    assert [(each.most, each.left) for each in setup.offers(t.state) if each.kind.id == "gev"] == [(0, 0)]
    t.do(a.Sell(bought))
    t.do(buy(t, "gev", "0304"))


def test_a_budgets_own_price_holds_for_buying_selling_and_the_scenarios_purchases():
    given = {"type": "gev", "budget": "money", "at": "main:0505"}
    t = forming(group(units=[given], budgets=[budget(4, prices={"gev": "3/2", "truck": "1/4"})]))
    bought = t.do(buy(t, "gev", "0303"))[0].unit
    t.do(buy(t, "truck", "0304"))
    assert setup.budget_left(t.state, "force", "money") == Fraction(3, 4)
    t.do(a.Sell(bought))
    assert setup.budget_left(t.state, "force", "money") == Fraction(9, 4)


CARRIERS = budget(2, cargo={"gev_pc": {"type": "infantry", "count": 3}})


def test_free_cargo_enters_mounted():
    t = forming(group(budgets=[CARRIERS], zone=hexes("0501"), arrival={}), options=STACKS)
    carrier, squads = (event.unit for event in t.do(buy(t, "gev_pc")) if event.type == "muster")
    assert setup.budget_left(t.state, "force", "money") == 1
    t.end()
    t.do(a.Move(carrier, t.path("0501 0502")))
    rider = t.state.units[squads]
    assert (rider.count, rider.carrier, rider.at) == (3, carrier, t.place("0502"))


def test_free_cargo_goes_with_its_carrier_however_it_was_rearranged():
    t = forming(group(budgets=[CARRIERS]), options=STACKS)
    carrier, squads = (event.unit for event in t.do(buy(t, "gev_pc", "0303")) if event.type == "muster")
    t.do(a.Dismount(squads))
    t.do(a.Deploy(t.do(a.Split(squads, 1))[0].new, t.place("0606")))
    assert "came free" in t.refuses(a.Sell(squads), "scenario")
    t.do(a.Sell(carrier))
    assert types(t.state) == [] and setup.budget_left(t.state, "force", "money") == 2


def test_free_cargo_counts_against_a_limit_and_without_stacking_needs_its_own_hex():
    limit = {"zone": hexes("0303"), "measure": "attack", "most": 2}
    t = forming(group(budgets=[CARRIERS], limits=[limit]), options=STACKS)
    t.refuses(buy(t, "gev_pc", "0303"), "1.00")
    t = forming(group(budgets=[CARRIERS]))
    t.do(buy(t, "gev_pc", "0303"))
    assert [(unit.type, unit.count) for unit in setup.unplaced(t.state)] == [("infantry", 3)]


def either(**fields):
    choice = {"id": "guns", "name": "Guns", "packages": [{"id": n, "name": n} for n in ("tower", "cash")]}
    tower = {"type": "howitzer", "package": "tower", "at": "main:0505"}
    fields = {"units": [tower, "gev"], "budgets": [budget(2, package="cash")], **fields}
    return group(choices=[choice], **fields)


def test_exactly_one_package_is_taken_and_changing_it_gives_back_all_that_it_brought():
    t = forming(either())
    t.do(put(t, "force2", "0505"))
    assert "“Guns” has yet to be chosen" in t.refuses(a.EndPhase(), "GS")
    t.refuses(buy(t, "heavy_tank", "0303"), "scenario")
    t.do(a.Take("force", "guns", "cash"))
    t.do(buy(t, "heavy_tank", "0303"))
    t.do(a.Take("force", "guns", "tower"))
    assert types(t.state) == [("gev", 1), ("howitzer", 1)]
    # The package's own hex was taken, so the player has that unit back to place.
    assert (t.where("force1"), setup.unplaced(t.state)) == ("0505", [t["force2"]])
    t.do(a.Take("force", "guns", "cash"))
    assert types(t.state) == [("gev", 1)] and setup.budget_left(t.state, "force", "money") == 2
    assert [taken for _, _, taken in packages.choices(t.state)] == ["cash"]


def test_an_earlier_side_may_not_take_the_hex_of_a_package():
    t = forming(either(), group("foe", "blue", ["gev"]))
    assert "kept for a unit" in t.refuses(put(t, "foe1", "0505"), "scenario")


def test_a_package_that_overdraws_a_budget_makes_the_player_sell():
    units = [{"type": "gev", "package": "tower", "budget": "money", "at": "main:0505"}]
    t = forming(either(units=units, budgets=[budget(1)]))
    bought = t.do(buy(t, "gev", "0303"))[0].unit
    t.do(a.Take("force", "guns", "tower"))
    assert "must sell" in t.refuses(a.EndPhase(), "GS")
    t.do(a.Sell(bought))
    t.end()
    assert t.state.turn == 1


def lay(t, label, force="force"):
    return a.Lay(force, "holes", t.place(label))


def holes(count=2, damage="crater", **fields):
    return group(terrain=[{"id": "holes", "count": count, "damage": damage}], **fields)


def test_terrain_counters_go_on_empty_land_and_can_be_taken_back():
    t = forming(holes(1, units=["gev"]), terrain=("..~......",) * 12)
    assert "empty hex" in t.refuses(lay(t, "0101"), "scenario")
    assert "on land" in t.refuses(lay(t, "0303"), "scenario")
    t.do(lay(t, "0505"))
    t.refuses(lay(t, "0506"), "scenario")
    t.refuses(put(t, "force1", "0505"), "2.012")
    t.do(a.Clear(t.place("0505")))
    t.do(put(t, "force1", "0505"))
    t.do(lay(t, "0102"))
    t.end()
    t.refuses(t.move("red1", "0102"), "2.012")
    t.refuses(a.Clear(t.place("0102")), "scenario")


def test_laid_damage_scores_nothing_even_when_it_is_hit_again():
    razed = {"id": "towns", "side": "blue", "per": {"kind": "features", "what": "town"}, "points": 8}
    raze = {"id": "raze", "name": "Raze", "effects": [{"kind": "map", "zone": hexes("0505", "0506")}]}
    raze["effects"][0]["damage"] = "crater"
    t = forming(
        holes(damage="rubble"), terrain=("....#....",) * 12, victory={"scoring": [razed]}, triggers=[raze]
    )
    t.do(lay(t, "0505"))
    assert t.game.setting.referee.score(t.state)["blue"] == 0
    t.end()
    assert t.game.setting.referee.score(t.state)["blue"] == 8


def test_craters_must_leave_room_for_later_units_and_a_way_in():
    later = group("foe", "blue", ["gev", "gev"], zone=hexes("0505", "0506", "0507"))
    coming = group("column", "blue", ["gev"], zone=hexes("0901"), arrival={})
    t = forming(holes(5), later, coming, setup=[{"side": "red"}])
    t.do(lay(t, "0505"))
    assert "no room" in t.refuses(lay(t, "0506"), "scenario")
    assert "needs that hex" in t.refuses(lay(t, "0901"), "scenario")
    barred = set(t.game.setting.forces["force"].area.ordered) - set(counters.sites(t.state, "force", "holes"))
    assert barred == set(t.path("0101 0912 0505 0506 0507 0901"))


@pytest.mark.parametrize(("also", "expected"), [(False, ["0707"]), (True, ["0303", "0707"])])
def test_a_units_own_zone_replaces_or_widens_the_groups(also, expected):
    own = {"kind": "zone", "units": {"types": ["howitzer"]}, "zone": hexes("0707"), "also": also}
    t = forming(group(units=["howitzer", "gev"], zone=hexes("0303"), constraints=[own]))
    assert (legal(t, "force1"), legal(t, "force2")) == (expected, ["0303"])


def test_spacing_is_met_at_exactly_the_distance():
    apart = {"kind": "spacing", "units": {"classes": ["command_post"]}, "distance": 4}
    t = forming(group(units=["command_post", "mobile_cp", "gev"], constraints=[apart]))
    t.do(put(t, "force1", "0503"))
    assert "at least 4 hexes from the unit in 0503" in t.refuses(put(t, "force2", "0506"), "scenario")
    t.do(put(t, "force2", "0507"))
    t.do(put(t, "force3", "0504"))
    # It is no obstacle to itself.
    t.do(put(t, "force2", "0508"))


def test_one_counter_a_hex_lets_squads_join_it_but_not_split_off():
    t = forming(group(budgets=[budget(9, "infantry")], constraints=[{"kind": "per_hex"}]), options=STACKS)
    unit = t.do(buy(t, "infantry", "0303", 2))[0].unit
    t.refuses(buy(t, "infantry", "0303", 2), "scenario")
    t.do(buy(t, "infantry", "0303"))
    new = t.do(a.Split(unit, 1))[0].new
    assert "0303 may start with no more than 1 counter" in t.refuses(a.EndPhase(), "scenario")
    t.do(a.Deploy(new, t.place("0304")))
    t.end()
    assert t.state.turn == 1


def test_ending_set_up_names_the_uncovered_hexes_but_not_those_that_an_enemy_holds():
    cover = {"kind": "cover", "units": {"types": ["truck"]}, "zone": hexes("0303", "0404", "0912")}
    t = forming(group(units=["truck", "truck", "gev"], constraints=[cover]))
    for origin, label in (("force1", "0303"), ("force2", "0505"), ("force3", "0404")):
        t.do(put(t, origin, label))
    assert steps.unmet(t.state) == ["Force has yet to cover 0404"]
    assert placement.uncovered(t.state) == [t.place("0404")]
    t.do(a.Deploy(t["force3"].id))
    t.do(put(t, "force2", "0404"))
    t.do(put(t, "force3", "0505"))
    t.end()
    assert t.state.turn == 1


def test_what_the_scenario_has_fixed_never_holds_up_set_up():
    posts = [{"type": "command_post", "at": f"main:050{row}"} for row in (1, 2)]
    t = forming(group(units=[*posts, "gev"], constraints=[{"kind": "spacing", "distance": 3}]))
    t.do(put(t, "force3", "0505"))
    assert steps.unmet(t.state) == []


def test_a_side_may_set_up_in_several_steps():
    groups = group("van", units=["gev"]), group("rear", units=["gev"]), group("foe", "blue", ["gev"])
    t = forming(*groups, setup=[{"side": "red", "groups": ["van"]}, {"side": "blue"}])
    t.refuses(put(t, "rear1", "0404"), "scenario")
    t.do(put(t, "van1", "0303"))
    t.end()
    t.do(put(t, "foe1", "0808"))
    t.end()
    assert (t.state.side, setup.unplaced(t.state)) == ("red", [t["rear1"]])
    t.refuses(put(t, "van1", "0404"), "scenario")


def test_a_step_may_not_end_having_taken_the_room_that_a_later_one_needs():
    first = group(units=["gev"], zone=hexes("0505", "0506"))
    t = forming(
        first, group("rear", units=["gev"], zone=hexes("0505")), setup=[{"side": "red", "groups": ["force"]}]
    )
    t.do(put(t, "force1", "0505"))
    assert "no room for the units that are set up after it" in t.refuses(a.EndPhase(), "scenario")
    t.do(put(t, "force1", "0506"))
    t.end()
    assert legal(t, "rear1") == ["0505"]


def blind(**fields):
    red = holes(budgets=[budget(2)], zone=hexes("0505", "0506", "0509"))
    blue = group("foe", "blue", ["gev"], zone=hexes("0505", "0506", "0507"))
    return forming(red, blue, setup=[{"side": side, "blind": True} for side in ("red", "blue")], **fields)


def test_a_blind_step_shows_nothing_until_set_up_is_over():
    t = blind()
    events = t.do(buy(t, "heavy_tank", "0509")) + t.do(lay(t, "0506"))
    assert t.game.shown(t.state, "blue", events) == [] and t.game.shown(t.state, "red", events) == events
    t.end()
    view = t.game.view(t.state, "blue")
    assert (types(view), view.spent, view.ground.terrain[t.place("0506")]) == ([], {}, "clear")
    t.do(put(t, "foe1", "0505"))
    assert t.game.view(t.state, "red").units[t["foe1"].id].at is None
    events = t.end()
    told = [
        (e.at, e.damage)
        for e in t.game.shown(t.state, "blue", events)
        if e.type == "unveil" and e.side == "red"
    ]
    assert {(t.place("0506"), "crater"), (t.place("0509"), None)} <= set(told)
    assert types(t.game.view(t.state, "blue")) == [("heavy_tank", 1)]


@pytest.mark.parametrize(("roll", "red", "blue"), [(1, "0505", "0506"), (2, "0506", "0505")])
def test_a_die_says_who_keeps_a_hex_in_which_blind_set_ups_meet(roll, red, blue):
    t = blind()
    bought = t.do(buy(t, "heavy_tank", "0505"))[0].unit
    t.end()
    t.do(put(t, "foe1", "0505"))
    t.end(roll)
    assert (t.state.units[bought].at, t.where("foe1")) == (t.place(red), blue)


def test_a_crater_laid_blind_gives_way_to_a_unit():
    t = blind()
    t.do(lay(t, "0506"))
    t.end()
    t.do(put(t, "foe1", "0506"))
    t.end()
    assert (t.where("foe1"), t.state.ground.terrain[t.place("0506")]) == ("0506", "clear")


def test_the_toss_picks_who_moves_first_and_the_others_follow_in_order():
    t = forming(group(budgets=[budget(1)]), green=["gev 0505"], toss=True)
    t.end(2)
    movers = []
    while t.state.turn == 1:
        movers += [t.state.side] * (t.state.phase == "move")
        t.end()
    assert (movers, t.state.side) == (["blue", "green", "red"], "blue")


def auction(wins="lowest"):
    size = {"id": "size", "name": "Size", "value": 10, "lowest": 2, "highest": 20}
    force = group(budgets=[budget({"kind": "parameter", "parameter": "size"})])
    bid = {"parameter": "size", "side": "red", "wins": wins}
    return scenario(
        ["gev 0101"],
        ["strongpoint 0912"],
        groups=[force],
        parameters=[size],
        bid=bid,
        victory={"last_turn": 1},
    )


@pytest.mark.parametrize(
    ("wins", "second", "rolls", "seat", "size"),
    [("lowest", 7, (), "blue", 7), ("highest", 7, (), "red", 9), ("lowest", 9, (2,), "blue", 9)],
)
def test_the_best_bid_sets_the_parameter_and_takes_the_side(wins, second, rolls, seat, size):
    t = Table(auction(wins))
    t.refuses(buy(t, "gev", "0303"), "scenario")
    assert "from 2 to 20" in t.refuses(a.Bid(1), "scenario")
    events = t.do(a.Bid(9))
    assert t.game.view(t.state, "blue").bids == {} and t.game.shown(t.state, "blue", events)[0].value is None
    t.do(a.Bid(second), *rolls)
    status = t.game.status(t.state)
    assert (status.side, status.seat, setup.budget_left(t.state, "force", "money")) == ("red", seat, size)


def test_each_bot_plays_the_side_that_its_seat_has_won():
    match = Match(OGRE, auction(), 1)
    match.apply(a.Bid(9))
    match.apply(a.Bid(3))
    asked, make = [], match.bot
    match.bot = lambda side, name: asked.append((side, name)) or make(side, name)
    match.play_out({"blue": "random"})
    assert asked[2:] == [("red", "random"), ("blue", "standard")]
    assert match.by_side({"blue": "random"}) == {"red": "random"}


@BOTS
def test_bots_pack_spaced_units_as_tightly_as_can_be(bot):
    # Only both ends and the middle of a column of 11 are 5 apart.
    column = hexes(*(f"05{row:02}" for row in range(1, 12)))
    apart = {"kind": "spacing", "units": {"classes": ["command_post"]}, "distance": 5}
    force = group(units=["gev"] * 8 + ["command_post"] * 3, zone=column, constraints=[apart])
    state = set_up_by(bot, scenario([], ["gev 0912"], groups=[force]))
    posts = [state.ground.label(unit.at) for unit in state.fielded["red"] if unit.type == "command_post"]
    assert sorted(posts) == ["0501", "0506", "0511"]


@BOTS
def test_bots_split_and_buy_to_cover_hexes(bot):
    labels = ["0202", "0203", "0204", "0303"]
    force = group(
        units=[{"type": "infantry", "count": 3}],
        budgets=[budget(1)],
        constraints=[{"kind": "cover", "zone": hexes(*labels)}],
    )
    state = set_up_by(bot, scenario([], ["gev 0912"], ("..~......",) * 12, groups=[force]))
    assert {state.ground.label(unit.at) for unit in state.fielded["red"]} >= set(labels)


@BOTS
def test_bots_combine_squads_take_a_package_that_fits_and_leave_room_for_a_later_step(bot):
    choice = {"id": "c", "name": "C", "packages": [{"id": n, "name": n} for n in ("many", "few")]}
    units = [{"type": "gev", "count": 9, "package": "many"}, *[{"type": "infantry", "package": "few"}] * 3]
    first = group(units=units, choices=[choice], zone=hexes("0202"), constraints=[{"kind": "per_hex"}])
    greedy = group("rich", budgets=[budget(9)], zone=hexes("0505", "0506", "0507"))
    last = group("foe", "blue", ["gev", "gev"], zone=hexes("0505", "0506"))
    state = set_up_by(bot, scenario(groups=[first, greedy, last], setup=[{"side": "red"}]))
    assert (types(state), len(state.fielded["blue"])) == ([("infantry", 3)], 2)


def planned():
    units = [{"type": "howitzer", "package": "tower"}, {"type": "infantry", "count": 5}]
    return forming(either(units=units, budgets=[CARRIERS], terrain=[{"id": "holes"}]), options=STACKS)


def layout(state):
    units = sorted(
        (u.group, u.type, u.count, u.at or 0, u.budget or "", bool(u.berth)) for u in state.units.values()
    )
    return units, state.packages, state.scars


def test_a_captured_deployment_sets_up_the_same_position_over_whatever_was_there():
    t = planned()
    t.do(a.Take("force", "guns", "tower"))
    t.do(a.Split(t["force2"].id, 2))
    for unit, label in zip(setup.unplaced(t.state), ("0202", "0303", "0404", "0505"), strict=True):
        t.do(a.Deploy(unit.id, t.place(label)))
    t.do(buy(t, "gev_pc", "0606"))
    t.do(lay(t, "0707"))
    t.end()
    plan = deployments.capture(t.state, "red", "The plan")
    again = planned()
    again.do(a.Take("force", "guns", "cash"))
    again.do(buy(again, "howitzer", "0707"))
    again.do(lay(again, "0202"))
    for action in deployments.actions(again.state, plan):
        again.do(action)
    assert layout(again.state) == layout(t.state) and steps.unmet(again.state) == []


@pytest.mark.parametrize(
    ("piece", "reason"),
    [
        ({"type": "superheavy", "budget": "money", "at": "main:0912"}, "in 0912: An enemy unit is already"),
        ({"type": "gev", "budget": "gone"}, "no such budget"),
        ({"type": "gev", "unit": "gone", "at": "main:0303"}, "no such unit"),
        ({"type": "zeppelin"}, "type of unit"),
        ({"type": "gev", "budget": "money", "at": "main:4040"}, "not on the map"),
        ({"type": "gev", "group": "blue"}, "force that its side does not have"),
    ],
)
def test_a_deployment_that_no_longer_fits_says_why(piece, reason):
    t = planned()
    plan = deployments.capture(t.state, "red", "Old").changed(
        pieces=(Deployed(**{"group": "force", **piece}),)
    )
    with pytest.raises(IllegalAction, match=f"“Old” does not fit.*{reason}"):
        deployments.actions(t.state, plan)
    assert reason in deployments.misfit(t.game.setting, plan)


def test_a_deployment_loads_a_train():
    halves = [{"type": "train", "stats": {"capacity": 4}}, "gev", "gev"]
    played = scenario(
        [], ["gev 0912"], board={"links": way("rail", "0101", "0102")}, groups=[group(units=halves)]
    )
    t, again = Table(played), Table(played)
    t.do(put(t, "force1", "0101"))
    for origin in ("force2", "force3"):
        t.do(a.Mount(t[origin].id, t["force1"].id))
    for action in deployments.actions(again.state, deployments.capture(t.state, "red", "Freight")):
        again.do(action)
    assert len(again["force1"].riders) == 2


@pytest.mark.parametrize("seed", range(25))
def test_any_first_step_can_be_captured_and_followed(seed):
    played = random_scenario(seed).changed(bid=None)
    match, again = Match(OGRE, played, seed), Match(OGRE, played, seed)
    side = match.status.side
    bot = match.bot(side, "random")
    while not isinstance(action := bot.decide(match.view(side)), a.EndPhase):
        if not isinstance(action, a.ArmTrain):
            match.apply(action)
    for action in deployments.actions(again.view(side), deployments.capture(match.state, side, "Plan")):
        again.apply(action)

    def strength(state):
        return {
            at: sorted(u.type for u in stack for _ in range(u.count)) for at, stack in state.stacks.items()
        }

    assert (strength(again.state), again.state.scars) == (strength(match.state), match.state.scars)
