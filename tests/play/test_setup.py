from hexwright.model import library
from tests.play.table import ENTER, ESC, SOUTH, fight, group

TANK, INFANTRY = "buy:garrison:armor:heavy_tank", "buy:garrison:infantry:infantry"
CENTRAL = "Central area: attack strength"


def basic(sit, **values):
    """With the command post, which is in hand at the start, already placed."""
    table = sit(library.scenario("basic"), values=values)
    table.do("0801")
    return table


def test_the_palette_stays_armed_and_the_gauges_count_down(sit):
    table = basic(sit)
    assert table.heading == "Defender: Set-up"
    table.do(TANK, "0802", "0809")
    assert [table.titles(at) for at in ("0801", "0802", "0809")] == [["CP"], ["HVY"], ["HVY"]]
    assert table.gauges == {
        "Armor units": "10 of 12 left",
        "Infantry squads": "20 of 20 left",
        CENTRAL: "16 of 20 left",
    }
    assert max(at[2:] for at in table.marked("place")) == "16"
    assert "0802" not in table.marked("place")


def test_a_refused_placement_names_its_rule_and_changes_nothing(sit):
    table = basic(sit)
    table.do(TANK, "0108", "0109", "0110", "0111", "0112")
    before = table.screen.match.state.copy()
    table.do("0113")
    assert "limited to 20" in table.refusal and "(rule 1.00)" in table.refusal
    table.do("0820")
    assert "outside the set-up zone" in table.refusal
    assert table.screen.match.state == before
    table.do("0101")
    assert (table.titles("0101"), table.refusal) == (["HVY"], "")


def test_a_placed_unit_is_shifted_lifted_and_sold(sit):
    table = basic(sit)
    table.do(TANK, "0802", "0802", "0803")
    assert (table.titles("0802"), table.titles("0803")) == ([], ["HVY"])
    table.do("0803", "lift")
    assert table.titles("0803") == []
    table.do("end_phase")
    assert "Heavy Tank has yet to be placed" in table.refusal
    table.do("0805", "0805", "s")
    assert (table.titles("0805"), table.gauges["Armor units"]) == ([], "12 of 12 left")


def test_infantry_is_bought_by_the_squad_until_the_budget_is_spent(sit):
    table = basic(sit, infantry=6)
    table.do("squads:1", INFANTRY, "0802", "0802", "squads:3", "0803", "0805")
    assert [table.squads(at) for at in ("0802", "0803", "0805")] == [[2], [3], [1]]
    assert not table.button(INFANTRY).isEnabled()
    assert table.marked("place") == []


def test_escape_puts_the_unit_down(sit):
    table = basic(sit)
    table.do(TANK, ESC, "0802")
    assert table.titles("0802") == []


def test_set_up_for_me_finishes_the_job_and_waits_for_a_review(sit):
    table = basic(sit)
    table.do(TANK, "0101", "assist")
    table.wait()
    assert table.heading == "Defender: Set-up"
    assert (table.gauges["Armor units"], table.gauges["Infantry squads"]) == ("0 of 12 left", "0 of 20 left")
    assert table.titles("0101") == ["HVY"]
    table.do(ENTER)
    assert table.heading == "Turn 1  ·  Attacker: Movement"


def test_reinforcements_are_bought_without_a_hex(sit):
    budgets = [{"id": "armor", "currency": "armor", "amount": 2}]
    table = sit(fight(group("red", zone=SOUTH, arrival={}, budgets=budgets), "howitzer 0101"))
    table.do("buy:red:armor:gev", "buy:red:armor:heavy_tank", "unit:2", "sell")
    assert [unit.type for unit in table.screen.match.state.waiting("red")] == ["heavy_tank"]
    assert table.gauges == {"Armor units": "1 of 2 left"}


def test_the_general_setup_rules_are_cited_by_name(sit):
    table = sit(fight("gev, gev", "howitzer 0408"))
    table.do("0101", "end_phase")
    assert table.refusal == "GEV has yet to be placed (General Setup)."
    assert "GEV set up in 0101. [General Setup]" in table.log
