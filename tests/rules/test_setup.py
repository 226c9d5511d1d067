from fractions import Fraction

import pytest

from hexwright.model import library
from hexwright.rulesets.ogre import OGRE, setup
from hexwright.rulesets.ogre.actions import Buy, Deploy, EndPhase, Sell
from hexwright.rulesets.ogre.kinds import KINDS
from tests.rules.table import Table, table


@pytest.fixture
def basic():
    return Table(library.scenario("basic"))


def buy(t, kind, label, count=1):
    return Buy("garrison", KINDS[kind].role, kind, count, t.place(label))


def test_prices_in_armor_units_and_victory_points():
    kinds = ("superheavy", "howitzer", "gev_pc", "light_gev", "light_tank")
    assert [OGRE.catalogue[kind].costs["armor"] for kind in kinds] == [2, 2, 1, 0.5, 0.5]
    assert [KINDS[kind].figures.points for kind in (*kinds, "marines", "infantry")] == [12, 12, 6, 3, 3, 4, 2]


def test_the_defender_sets_up_first_and_may_leave_budget_unspent(basic):
    assert (basic.state.turn, basic.state.side) == (0, "defender")
    assert "Command Post" in basic.refuses(EndPhase(), "GS")
    basic.do(Deploy(basic["cp"].id, basic.place("0820")))
    basic.end()
    assert (basic.state.turn, basic.state.side, basic.state.phase) == (1, "attacker", "move")
    basic.refuses(buy(basic, "gev", "0101"), "GS")


def test_twenty_infantry_buy_ten_marines(basic):
    for column in range(1, 11):
        basic.do(buy(basic, "marines", f"{column:02}01"))
    assert "0 left" in basic.refuses(buy(basic, "infantry", "1101"), "GS")


def test_a_purchase_can_be_moved_picked_up_and_sold(basic):
    (bought,) = basic.do(buy(basic, "light_tank", "0101"))
    assert setup.budget_left(basic.state, "garrison", "armor") == Fraction(23, 2)
    basic.do(Deploy(bought.unit, basic.place("0201")))
    basic.do(Deploy(bought.unit))
    assert len(setup.unplaced(basic.state)) == 2
    basic.do(Sell(bought.unit))
    assert setup.budget_left(basic.state, "garrison", "armor") == 12
    basic.refuses(Sell(basic["cp"].id), "GS")


def test_squads_bought_into_a_hex_share_a_counter(basic):
    for _ in range(3):
        basic.do(buy(basic, "infantry", "0101"))
    assert [unit.count for unit in basic.state.stack(basic.place("0101"))] == [3]
    basic.refuses(buy(basic, "infantry", "0101"), "5.021")


def test_zones_craters_and_the_central_limit(basic):
    basic.refuses(buy(basic, "gev", "0117"), "GS")
    basic.refuses(buy(basic, "gev", "0303"), "2.012")
    basic.refuses(Buy("garrison", "armor", "ogre_mk1"), "GS")
    for column in range(1, 6):
        (last,) = basic.do(buy(basic, "heavy_tank", f"{column:02}16"))
    assert "Central area is limited to 20" in basic.refuses(buy(basic, "infantry", "0108"), "1.00")
    basic.do(Deploy(last.unit, basic.place("0108")))
    basic.do(buy(basic, "infantry", "0107"))
    rows = {
        basic.game.setting.ground.label(at)[2:]
        for at in setup.placements(basic.state, setup.sample(basic.state, "garrison", KINDS["gev"]))
    }
    assert max(rows) == "07"


@pytest.mark.parametrize(
    "kind", ["ogre_mk1", "superheavy", "gev", "marines", "infantry", "heavy_tank", "admin"]
)
def test_who_may_start_in_water(kind):
    t = table([kind], ["admin 0102"], ("~", "."))
    assert bool(list(setup.placements(t.state, t["red1"]))) == (
        kind not in ("infantry", "heavy_tank", "admin")
    )


def test_what_the_scenario_bought_and_placed_is_paid_for_and_stays():
    given = {"id": "given", "type": "howitzer", "budget": "armor", "at": "main:0101"}
    budgets = [{"id": "armor", "currency": "armor", "amount": 3, "deny": ["gev"]}]
    t = table(
        [],
        ["admin 0909"],
        groups=[{"id": "g", "name": "G", "side": "red", "units": [given], "budgets": budgets}],
    )
    affordable = {offer.kind.id for offer in setup.offers(t.state) if offer.most}
    assert affordable == {"heavy_tank", "missile_tank", "light_tank", "light_gev", "gev_pc"}
    t.refuses(Deploy(t["given"].id, t.place("0102")), "GS")
    t.refuses(Sell(t["given"].id), "GS")


def test_set_up_order():
    assert table(["gev"], ["gev"]).state.side == "blue"
    assert table(["gev"], ["gev"], setup=[{"side": "red"}]).state.side == "red"


def test_a_group_that_arrives_buys_its_units_off_the_map():
    budgets = [{"id": "points", "currency": "points", "amount": 8}]
    t = table(
        [],
        ["admin 0909"],
        groups=[{"id": "g", "name": "G", "side": "red", "arrival": {}, "budgets": budgets}],
    )
    t.refuses(Buy("g", "points", "gev", 1, t.place("0101")), "GS")
    t.do(Buy("g", "points", "gev"))
    t.do(Buy("g", "points", "infantry"))
    t.end()
    assert [unit.type for unit in t.state.waiting("red")] == ["gev", "infantry"]
