import pytest

from hexwright.engine.game import IllegalAction
from hexwright.rulesets.ogre import movement
from hexwright.rulesets.ogre.actions import Combine, EndPhase, Split
from tests.rules.table import SYMBOLS, alone, down, table, way

MOVERS = ("infantry", "marines", "gev", "light_tank", "heavy_tank", "ogre_mk3", "superheavy", "truck")
# Cost, then s: must stop, d: may be disabled, k: may stick.
TERRAIN = {
    "clear": "1 1 1 1 1 1 1 4",
    "beach": "1 1 1 1 1 1 1 4",
    "forest": "1 1 2sd 2 1 1 1 no",
    "swamp": "1 1 2sd 2sd 2k 2k 2k no",
    "rubble": "1 1 2sd 2sd 2k 1 1 no",
    "town": "1 1 2s 2 2 2 2 2",
    "water": "2 1 1 no no 2 2 no",
    "crater": "no no no no no no no no",
}
HEXSIDES = {"ridge": "free free no no no free free no", "stream": "free free first first free free free no"}
SOUTH = [{"id": "out", "name": "South", "zone": {"kind": "edge", "edge": "south"}}]


def cells(rows):
    return [(name, *cell) for name, row in rows.items() for cell in zip(MOVERS, row.split(), strict=True)]


@pytest.mark.parametrize(("terrain", "unit", "cell"), cells(TERRAIN))
def test_each_class_in_each_terrain(terrain, unit, cell):
    symbol = next(symbol for symbol, name in SYMBOLS.items() if name == terrain)
    t = alone(unit, f".{symbol}.")
    if cell == "no":
        assert t.reach("red1") == []
        assert t.game.refusal(t.state, t.move("red1", "0102"))
        return
    t.do(t.move("red1", "0102"), *[2] * ("k" in cell))
    assert (t["red1"].spent, t["red1"].stopped) == (int(cell[0]), "s" in cell)
    t.end(*[2] * ("d" in cell))
    assert (t["red1"].stuck, bool(t["red1"].disabled)) == ("k" in cell, "d" in cell)


@pytest.mark.parametrize(("feature", "unit", "cell"), cells(HEXSIDES))
def test_each_class_at_each_hexside(feature, unit, cell):
    near = alone(unit, "...", board={"hexsides": {"0101-0102": feature}})
    far = alone(unit, ".##" if unit == "truck" else "...", board={"hexsides": {"0102-0103": feature}})
    assert ("0102" in near.reach("red1"), "0103" in far.reach("red1")) == (cell != "no", cell == "free")


@pytest.mark.parametrize(
    ("unit", "link", "hexes"),
    [
        ("heavy_tank", "road", 4),
        ("infantry", "road", 3),
        ("mobile_howitzer", "road", 2),
        ("truck", "road", 4),
        ("gev", "road", 5),
        ("gev", "rail", 5),
        ("infantry", "rail", 3),
        ("heavy_tank", "rail", 1),
    ],
)
def test_roads_cancel_terrain_and_give_a_bonus(unit, link, hexes):
    t = alone(unit, "#" * 8, board={"links": way(link, *down(1, 8))})
    assert t.reach("red1") == down(2, 1 + hexes)


def test_the_bonus_needs_the_road_from_first_to_last():
    assert alone("heavy_tank", "." * 6, board={"links": way("road", *down(1, 4))}).reach("red1") == down(2, 4)
    assert alone("heavy_tank", "." * 6, board={"links": way("road", *down(2, 6))}).reach("red1") == down(2, 4)


@pytest.mark.parametrize(("symbols", "links"), [("." * 12, way("road", *down(1, 12))), ("~" * 12, {})])
def test_a_gev_makes_nine_hexes_on_road_or_water(symbols, links):
    t = alone("gev", symbols, board={"links": links})
    t.do(t.move("red1", down(2, 6)))
    t.until("red", "second_move")
    t.refuses(t.move("red1", down(7, 11)), "5.01")
    t.do(t.move("red1", down(7, 10)))


def test_a_gev_takes_five_turns_over_five_forests():
    t = alone("gev", ".TTTTT")
    for row in down(2, 6):
        assert (t.state.phase, t.reach("red1")[-1]) == ("move", row)
        t.do(t.move("red1", row))
        t.end(3)
        t.end()
        assert t.state.side == "blue"
        t.until("red")
    assert t.state.turn == 6


def test_a_gev_pauses_at_the_shore_unless_there_is_a_beach():
    assert alone("gev", "..~~~").reach("red1") == ["0102"]
    assert alone("gev", "~~...").reach("red1") == ["0102"]
    assert alone("gev", ".:~~~~~").reach("red1") == down(2, 5)
    assert alone("gev", ".:~~~~~", board={"links": way("road", "0101", "0102")}).reach("red1") == down(2, 6)


def test_bridges():
    road, rail = way("road", *down(1, 6)), way("rail", *down(1, 6))
    assert alone("heavy_tank", ".~....", board={"links": road}).reach("red1") == down(2, 5)
    assert alone("heavy_tank", ".~....", board={"links": rail}).reach("red1") == down(2, 4)
    stream = {"links": road, "hexsides": {"0102-0103": "stream"}}
    assert alone("truck", "......", board=stream).reach("red1") == down(2, 5)
    assert alone("truck", "......", board=stream, edits={"bridges_out": ["0102-0103"]}).reach("red1") == [
        "0102"
    ]


def test_only_infantry_change_level_at_a_river_bridge():
    river = {"terrain": ("...", "~~~", "..."), "board": {"links": way("road", "0201", "0202", "0203")}}
    t = table(["gev 0201", "marines 0203", "light_gev 0102"], ["admin 0301"], **river)
    t.refuses(t.move("red1", "0202 0302"), "5.072")
    t.do(t.move("red2", "0202 0302"))
    t.do(t.move("red3", "0202"))
    assert t["red3"].wet
    t.refuses(t.move("red3", "0203"), "5.082")


def test_a_fallen_river_bridge_is_a_swamp_to_infantry_and_ogres_and_bars_the_rest():
    fallen = {"board": {"links": way("road", *down(1, 3))}, "edits": {"damage": {"0102": "bridge_out"}}}
    assert alone("gev", ".~.", **fallen).reach("red1") == []
    assert alone("infantry", ".~.", **fallen).reach("red1") == ["0102", "0103"]
    t = alone("ogre_mk3", ".~.", **fallen)
    t.do(t.move("red1", "0102 0103"), 1)
    assert (t.where("red1"), t["red1"].stuck) == ("0102", True)


def test_damage_cuts_the_road_and_changes_the_terrain():
    t = alone("gev", ".#..", board={"links": way("road", *down(1, 4))}, edits={"damage": {"0102": "rubble"}})
    assert t.reach("red1") == ["0102"]
    assert movement.moves(t.state, t["red1"])[t.place("0102")].risk == pytest.approx(1 / 3)


def test_superheavies_can_be_kept_out_of_water():
    assert alone("superheavy", ".~", options={"superheavy_in_water": False}).reach("red1") == []
    assert alone("ogre_mk1", ".~", options={"superheavy_in_water": False}).reach("red1") == ["0102"]


def test_minimum_move_is_one_hex_and_the_only_one():
    t = alone("mobile_howitzer", ".#.")
    t.do(t.move("red1", "0102"))
    t.refuses(t.move("red1", "0103"), "5.01")
    assert alone("missile_tank", "..#").reach("red1") == ["0102"]


def test_a_stuck_unit_never_moves_again_but_fires():
    t = table(["heavy_tank 0101"], ["howitzer 0104"], (".", "%", ".", "."))
    t.do(t.move("red1", "0102 0103"), 2)
    assert t.until("red", "fire").odds("red1", "blue1") == "4-1"
    t.until("red").refuses(t.move("red1", "0103"), "5.083")


def test_a_unit_disabled_by_terrain_rolls_each_turn_to_recover():
    t = alone("light_tank", ".%.")
    t.do(t.move("red1", "0102"))
    t.end(1)
    for roll, disabled in ((2, "terrain"), (3, None)):
        t.until("blue", "fire").end(roll)
        assert t["red1"].disabled == disabled


@pytest.mark.parametrize(("treads", "move"), [(60, 3), (41, 3), (40, 2), (21, 2), (20, 1), (1, 1), (0, 0)])
def test_a_mark_v_slows_with_its_treads(treads, move):
    t = alone("ogre_mk5", "." * 6)
    t.wreck("red1", treads)
    assert len(t.reach("red1")) == move


def test_a_friend_can_be_passed_hex_by_hex_but_not_joined():
    t = table(["heavy_tank 0101", "light_tank 0102", "light_tank 0104"], ["admin 0109"], (".",) * 9)
    assert t.reach("red1") == ["0103"]
    t.do(t.move("red1", "0102"))
    t.refuses(EndPhase(), "5.03")
    t.refuses(t.move("red2", "0103"), "5.03")
    t.do(t.move("red1", "0103"))
    t.refuses(t.move("red1", "0104"), "5.021")
    t.end()


def test_only_unarmed_enemies_can_be_passed_and_not_by_infantry():
    for mover, enemy, reach in [
        ("heavy_tank", "command_post", down(2, 4)),
        ("heavy_tank", "infantry", []),
        ("infantry", "command_post", []),
        ("infantry", "admin", down(2, 3)),
    ]:
        assert table([f"{mover} 0101"], [f"{enemy} 0102"], (".",) * 5).reach("red1") == reach


@pytest.mark.parametrize(
    ("there", "mover", "legal"),
    [(12, "infantry 0101 3", True), (12, "heavy_tank 0101", True), (13, "light_tank 0101", False)],
)
def test_a_stack_of_five_counts_squads_as_thirds(there, mover, legal):
    t = table([mover, f"infantry 0102 {there}"], ["admin 0101"], (".", "."), options={"stacking": 5})
    assert ("0102" in t.reach("red1")) == legal


def test_no_squad_gains_movement_by_splitting_or_combining():
    t = table(["infantry 0101 2", "infantry 0102 1"], ["admin 0109"], (".",) * 9)
    t.do(t.move("red1", "0102"))
    t.do(Combine(t["red2"].id, t["red1"].id))
    assert (t["red2"].count, t.reach("red2")) == (3, ["0101", "0103"])
    (divided,) = t.do(Split(t["red2"].id, 1))
    assert (t["red2"].count, t.state.units[divided.new].spent) == (2, 1)
    t.refuses(Split(t["red2"].id, 2), "5.023")


def test_a_click_is_refused_with_the_reason():
    t = alone("heavy_tank", "......", board={"hexsides": {"0101-0102": "ridge"}})
    with pytest.raises(IllegalAction, match="cannot cross a ridge"):
        movement.route_to(t.state, t["red1"], t.place("0102"))


def arriving(unit, symbols, turn=1, **fields):
    group = {"id": "late", "name": "Late", "side": "red", "zone": {"kind": "edge", "edge": "north"}}
    group |= {"arrival": {"turn": turn}, "units": [{"id": "late", "type": unit}]}
    terrain = (symbols[0] + "O", *(symbol + "O" for symbol in symbols[1:-1]), symbols[-1] + ".")
    return table([], [f"admin 02{len(symbols):02}"], terrain, groups=[group], **fields)


def test_entering_pays_for_the_first_hex_and_waits_for_its_turn():
    t = arriving("heavy_tank", "#.....", turn=2)
    t.refuses(t.move("late", "0101"), "5.01")
    assert t.until("red").reach("late") == ["0101", "0102"]
    t.refuses(t.move("late", "0102"), "5.01")


def test_a_mark_iv_crosses_22_hexes_and_leaves_on_turn_6_for_60_points():
    steps = {"kind": "steps", "of": {"kind": "turn"}, "steps": [{"up_to": 6, "value": 60}], "beyond": 45}
    scoring = [{"id": "out", "side": "red", "units": {"state": "escaped"}, "points": steps}]
    t = arriving("ogre_mk4", "." * 22, exits=SOUTH, victory={"scoring": scoring})
    for turn in range(5):
        assert movement.ways_out(t.state, t["late"]) == []
        t.do(t.move("late", down(4 * turn + 1, 4 * turn + 4)))
        t.until("red")
    t.do(t.leave("late", "0121 0122"))
    assert (t.state.result.turns, t.state.result.points["red"]) == (6, 60)


def test_leaving_costs_a_point_which_the_road_bonus_may_pay():
    t = alone("heavy_tank", "....", exits=SOUTH, board={"links": way("road", *down(1, 4))})
    t.refuses(t.leave("red1", down(2, 4)), "5.01")
    t.refuses(t.leave("red1", ""), "5.12")
    t = alone("heavy_tank", "....", exits=SOUTH, board={"links": way("road", *down(1, 5))})
    t.do(t.leave("red1", down(2, 4)))
    assert (t["red1"].fate, t["red1"].exit) == ("escaped", "out")


def test_an_exit_admits_only_its_units_and_only_while_its_gate_is_open():
    t = alone("heavy_tank", "..", exits=[SOUTH[0] | {"units": {"classes": ["ogre"]}}])
    t.refuses(t.leave("red1", "0102"), "5.12")
    gate = {"kind": "compare", "left": {"kind": "turn"}, "test": ">=", "right": 2}
    t = alone("heavy_tank", "..", exits=[SOUTH[0] | {"gate": gate}])
    t.refuses(t.leave("red1", "0102"), "5.12")
    t.until("red").do(t.leave("red1", "0102"))
