"""Stacks, selections that move as one, and going round the units."""

from PySide6.QtCore import Qt

from tests.play.table import ENTER, ESC, SOUTH, fight, group, laid

LONG = ("....",) * 14
STACKING = {"stacking": 5}
GEV_RULES = {"stacking": 5, "contact": "overrun"}
NORTH = {"kind": "edge", "edge": "north"}
UP, DOWN, LEFT, RIGHT, SPACE = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Space,
)


def stacked(sit, **fields):
    return sit(
        fight(
            "heavy_tank 0101, missile_tank 0101, gev 0101", "howitzer 0414", LONG, options=STACKING, **fields
        )
    )


def chosen(table):
    return [token.counter.title for token in table.screen.view.tokens if token.selected]


def test_a_stack_fans_out_and_any_counter_can_be_taken(sit):
    table = stacked(sit)
    table.do("0101")
    assert all(table.button(f"fan:{unit}").width() > 48 for unit in (1, 2, 3))
    table.do("fan:2")
    assert chosen(table) == ["MSL"] and table.button("fan:2") is None
    table.do("0103")
    assert table.titles("0103") == ["MSL"]


def test_the_fan_folds_away_when_the_pointer_leaves_it(sit):
    table = stacked(sit)
    table.do("0101")
    table.hover("0109")
    assert table.button("fan:1") is None and len(chosen(table)) == 1


def test_a_stack_moves_as_one_and_the_slow_go_as_near_as_they_can(sit):
    table = stacked(sit)
    table.do("0101", "fan:all")
    assert table.hover("0105") == ["1 there, 2 as near as they can"]
    table.do("0105")
    assert [table.titles(at) for at in ("0103", "0104", "0105")] == [["MSL"], ["HVY"], ["GEV"]]


def test_a_box_and_shift_select_and_nobody_overstacks(sit):
    table = sit(fight("gev 0202, gev 0203, gev 0302, gev 0409", "howitzer 0414", LONG))
    table.drag("0101", "0404")
    assert table.selected == ["0202", "0203", "0302"]
    table.shift("0302", "0409")
    assert table.selected == ["0202", "0203", "0409"]
    table.do("0206")
    goal = table.tokens("0206")[0].at
    moved = [token for token in table.screen.view.tokens if token.id in ("1", "2", "4")]
    assert sorted(token.at.distance(goal) for token in moved) == [0, 1, 1] and table.titles("0302") == ["GEV"]


def test_a_counter_can_be_dragged_to_its_hex(sit):
    table = sit(fight("heavy_tank 0101, gev 0401", "howitzer 0414", LONG))
    table.drag("0101", "0103")
    assert table.titles("0103") == ["HVY"]


def test_a_selection_makes_for_the_way_round_a_lake(sit):
    rows = ("......", "~~~~~.", "~~~~~.", *("......",) * 11)
    table = sit(fight("heavy_tank 0101, heavy_tank 0101", "howitzer 0614", rows, options=STACKING))
    table.ctrl("a")
    table.do("0105")
    assert table.titles("0401") == ["HVY", "HVY"]


def test_a_failed_roll_stops_the_rest_and_leaves_them_selected(sit):
    tanks = ", ".join(["heavy_tank 0101"] * 3)
    table = sit(fight(tanks, "howitzer 0114", (".", "%", *(".",) * 12), options=STACKING), dice=[1])
    table.do("0101", "w")
    assert table.hover("0102") == ["3 there", "Terrain rolls for 3 units: 33% risk"]
    table.do("0102")
    assert table.markers("0102") == ["STUCK"] and table.selected == ["0101", "0101"]
    assert table.prompt.startswith("The others stopped short")


def test_a_mine_stops_the_column(sit):
    blue = group("blue", "mine 0102", "howitzer 0114")
    road = laid("road", "0101", "0102", "0103")
    table = sit(
        fight("gev 0101, gev 0101", blue, (".",) * 14, road, options=STACKING),
        {"blue": "standard"},
        dice=[6] * 9,
    )
    table.wait()
    table.ctrl("a")
    table.do("0103")
    assert "met a mine" in table.log and table.selected == ["0101"]


def test_twelve_like_units_are_one_button_and_enter_in_a_few_clicks(sit):
    red = group("red", *["gev"] * 12, zone=NORTH, arrival={})
    table = sit(fight(red, "howitzer 0414", LONG, options=STACKING))
    assert table.button("unit:1").button.label == "12 × GEV" and table.button("unit:2") is None
    table.do("lot:1:4", "0103", "0203")
    assert table.titles("0103") == table.titles("0203") == ["GEV"] * 4
    table.do(ESC, "b", "0403")
    assert table.titles("0403") == ["GEV"] * 4 and table.button("unit:9") is None


def test_a_selection_overruns_and_leaves_the_map_together(sit):
    exits = [{"id": "home", "name": "Home", "zone": SOUTH}]
    red = "gev 0112, gev 0112, heavy_tank 0401, heavy_tank 0301"
    table = sit(fight(red, "light_tank 0403", LONG, options=GEV_RULES, exits=exits))
    table.do("0112", "w", "o")
    assert table.log.count("GEV left the map") == 2
    table.ctrl("a")
    table.do("0403")
    assert table.screen.orders.odds.summary.text() == "2 × Heavy Tank against Light Tank."
    table.do(ENTER)
    assert table.heading.endswith("Blue: Overrun, round 1")


def test_keys_go_round_the_units_that_have_yet_to_move(sit):
    table = sit(fight("gev 0101, gev 0201, gev 0301, howitzer 0401", "howitzer 0414", LONG))
    seen = []
    for _ in range(4):
        table.do("n")
        seen += table.selected
    assert seen == ["0101", "0201", "0301", "0101"]
    table.shift("n")
    assert table.selected == ["0301"]
    table.do("k", "0102", "n")
    assert table.selected == table.where(lambda token: token.ready and not token.acted) == ["0201"]
    table.do("n")
    assert table.selected == ["0201"]


def test_the_next_unit_is_brought_into_view(sit):
    table = sit(fight("gev 0101, gev 0140", "howitzer 0420", ("....",) * 40))
    view = table.screen.view
    table.qtbot.waitUntil(lambda: view.zoom > 0.5)
    for label in ("0101", "0140"):
        table.do("n")
        assert view.viewport().rect().contains(view.position_of(table.tokens(label)[0].at))


def test_a_turn_is_played_by_keys_alone(sit):
    table = sit(
        fight("heavy_tank 0101, gev 0101", "light_tank 0306, light_tank 0114", LONG, options=STACKING),
        dice=[6],
    )
    table.do(DOWN, SPACE, "0", DOWN, DOWN, DOWN, ENTER)
    assert sorted(table.titles("0104")) == ["GEV", "HVY"]
    table.do("n", "e")
    assert table.heading.endswith("Red: GEV second move")
    table.do("n", RIGHT, RIGHT, SPACE, "e")
    assert table.titles("0304") == ["GEV"]
    table.do("n", UP, LEFT, RIGHT, ENTER, "e", UP, SPACE, ENTER)
    assert "GEV in 0304 destroyed." in table.log


def test_a_box_of_firers_leaves_out_those_that_cannot_reach(sit):
    table = sit(fight("heavy_tank 0202, gev 0302, gev 0206", "light_tank 0201, light_tank 0208", LONG))
    table.do("e")
    table.drag("0101", "0407")
    assert table.selected == ["0202", "0206", "0302"]
    table.do("0201")
    assert table.selected == ["0202", "0302"] and table.odds[0] == "3-1"


def test_shift_buys_in_bulk(sit):
    budgets = [{"id": "armor", "currency": "armor", "amount": 7}]
    red = group("red", zone=NORTH, arrival={}, budgets=budgets)
    blue = group("blue", zone=SOUTH, budgets=budgets)
    table = sit(fight(red, blue, LONG, options=STACKING))
    for _ in range(2):
        if "Red" in table.heading:
            assert "map" not in table.prompt and "enter during play" in table.prompt
            table.shift("buy:red:armor:gev")
            assert (
                table.button(f"unit:{table.screen.match.state.waiting('red')[0].id}").button.label
                == "7 × GEV"
            )
        else:
            table.do("buy:blue:armor:gev")
            table.shift("0114")
            assert table.titles("0114") == ["GEV"] * 5
        table.do("e")
    assert table.heading.endswith("Red: Movement")


def test_missiles_beyond_the_map_share_a_button_and_shift_aims_the_next(sit):
    red = group("red", "gev 0101", *["cruise_missile"] * 5, zone=NORTH)
    table = sit(fight(red, "howitzer 0430", ("....",) * 30))
    table.do("e", "c", ENTER)
    assert table.refusal.endswith("(rule 10.021).") and table.button("missile:3").button.note == "4 held back"
    table.do("0415")
    table.shift("0428")
    assert table.marked("aim") == ["0415", "0428"] and table.button("confirm").text().startswith("Launch 2")


def test_tab_leaves_the_map_for_the_buttons(sit, qtbot):
    table = stacked(sit)
    screen = table.screen
    screen.activateWindow()
    qtbot.waitUntil(screen.view.hasFocus)
    for _ in range(40):
        if screen.focusWidget() is table.button("end_phase"):
            break
        qtbot.keyClick(screen.focusWidget(), Qt.Key.Key_Tab)
    qtbot.keyClick(screen.focusWidget(), SPACE)
    assert table.heading.endswith("Red: GEV second move")
    assert screen.view.hasFocus()
