"""Bids, packages, terrain counters, secret turns, suggestions and reinforcements, by clicks."""

from tests.play.table import ENTER, SOUTH, fight, group

ARMOR = {"id": "armor", "currency": "armor", "amount": 1}


def test_a_package_is_taken_and_changed(sit):
    red = group("red", "gev 0101", "howitzer 0201")
    red["choices"] = [{"id": "c", "name": "Support", "packages": [{"id": p, "name": p} for p in "ab"]}]
    red["units"] = [unit | {"package": package} for unit, package in zip(red["units"], "ab", strict=True)]
    table = sit(fight(red, "heavy_tank 0408"))
    assert table.prompt == "“Support” has yet to be chosen."
    table.do("take:red:a")
    assert (table.titles("0101"), table.titles("0201")) == (["GEV"], [])
    table.do("take:red:b")
    assert (table.titles("0101"), table.titles("0201")) == ([], ["HWZ"])


def test_a_forces_ground_is_outlined_until_a_unit_is_in_hand(sit):
    table = sit(fight(group("red", budgets=[ARMOR], zone=SOUTH), "heavy_tank 0101"))
    assert [(name, len(hexes)) for name, hexes in table.screen.shown.areas] == [("Red force sets up here", 4)]
    table.do("buy:red:armor:gev")
    assert (table.screen.shown.areas, len(table.marked("place"))) == ((), 4)


def test_craters_are_laid_and_taken_back(sit):
    table = sit(fight(group("red", "gev 0101", terrain=[{"id": "holes", "count": 2}]), "heavy_tank 0408"))
    table.do("lay:red:holes", "0203", "0204", "0203")
    assert (table.damage("0203"), table.damage("0204")) == (None, "crater")
    table.do("0101")
    assert table.refusal == "A terrain counter is laid in an empty hex (this scenario)."


def test_a_secret_turn_is_chosen_behind_the_curtain_and_stays_out_of_the_log(sit):
    relief = group("blue", "heavy_tank", zone=SOUTH, arrival={"turn": 2, "latest": 4})
    table = sit(fight("heavy_tank 0101", relief))
    assert table.button("turn:blue:3") is None
    table.do("V", "turn:blue:3", "E")
    assert "Blue force will arrive on a secret turn." in table.log
    assert table.screen.match.state.schedule == {"blue": 3}


def test_the_low_bidder_takes_the_side_from_the_bot(sit):
    size = [{"id": "size", "name": "Size", "value": 3}]
    blue = group("blue", budgets=[ARMOR | {"amount": {"kind": "parameter", "parameter": "size"}}])
    scenario = fight("ogre_mk1 0101", blue, parameters=size, bid={"parameter": "size", "side": "blue"})
    table = sit(scenario, bots={"blue": "standard"})
    table.do("step:-1", ENTER)
    table.wait()
    assert table.screen.conductor.bot_names == {"red": "standard"}
    assert (table.heading, table.gauges) == ("Blue: Set-up", {"Armor units": "2 of 2 left"})


def test_a_suggested_deployment_replaces_what_was_bought(sit):
    piece = {"group": "red", "type": "missile_tank", "budget": "armor", "at": "main:0302"}
    plans = [{"id": "p", "name": "Plan", "side": "red", "pieces": [piece]}]
    table = sit(fight(group("red", budgets=[ARMOR]), "heavy_tank 0408", deployments=plans))
    table.do("buy:red:armor:gev", "0101", "plan:p")
    assert (table.titles("0101"), table.titles("0302")) == ([], ["MSL"])


def test_a_rolled_unit_enters_where_the_dice_say_or_is_sent_back(sit):
    entry = {"up_to": 6, "zone": {"kind": "hexes", "hexes": ["main:0401"]}}
    rows = [{"up_to": 6, "units": [{"type": "light_tank", "count": 2}]}]
    tables = [{"id": "t", "name": "Reserves", "side": "red", "units": rows, "entries": [entry]}]
    table = sit(fight("howitzer 0101", "heavy_tank 0408", tables=tables))
    first, second = (unit.id for unit in table.screen.match.state.waiting("red"))
    table.do(f"unit:{first}", "decline", "0402")
    assert "Reserves: roll" in table.log and "Light Tank was sent back." in table.log
    assert "Light Tank entered at 0401 and moved to 0402." in table.log
    assert [token.id for token in table.tokens("0402")] == [str(second)]
