from hexwright.engine.display import Pick
from tests.play import driver
from tests.play.table import ENTER, ESC, SOUTH, fight, group

LANE = (".",) * 12
EXITS = [{"id": "home", "name": "Home", "zone": SOUTH}]


def test_a_unit_shows_its_moves_and_goes_where_it_is_sent(sit):
    table = sit(fight("heavy_tank 0101, missile_tank 0108", "howitzer 0112", LANE))
    assert table.tokens("0101")[0].ready and not table.tokens("0112")[0].ready
    assert table.marked("move") == []
    table.do("0101")
    assert table.marked("move") == ["0102", "0103", "0104"]
    table.do("0104")
    assert table.titles("0104") == ["HVY"] and not table.tokens("0104")[0].ready
    assert "Heavy Tank moved 0101 to 0104. [5.01]" in table.log


def test_hovering_previews_the_path_and_describes_the_hex(sit, qtbot):
    table = sit(fight("heavy_tank 0101", "howitzer 0112", (".", "#", *LANE[2:])))
    screen, said = table.screen, []
    screen.described.connect(said.append)
    plain = len(screen.view.scene().items())
    driver.hover_hex(qtbot, screen, "0103")
    assert len(screen.view.scene().items()) > plain
    preview = screen.conductor.presenter.preview(screen.match.state, Pick(driver.hex_named(screen, "0103")))
    assert (preview.text, len(preview.path)) == ("Costs 3, 0 left", 3)
    driver.hover_hex(qtbot, screen, "0112")
    assert "0112" in said[-1] and "Howitzer (Blue" in said[-1]


def test_an_illegal_move_says_why(sit):
    table = sit(fight("heavy_tank 0101, howitzer 0301", "howitzer 0408", ("....", "O...", *("....",) * 6)))
    before = table.screen.match.state.copy()
    table.do("0102")
    assert "crater" in table.refusal.lower()
    table.do("0107")
    assert (
        table.refusal
        == "Heavy Tank cannot reach 0107: it is 6 hexes away, with 3 movement points left (rule 5.01)."
    )
    table.do("0301")
    assert table.refusal == "Howitzer cannot move (rule 5.01)."
    assert table.screen.match.state == before and table.tokens("0101")[0].selected


def test_a_risky_move_is_marked_and_its_roll_is_shown(sit):
    table = sit(fight("heavy_tank 0101", "howitzer 0112", (".", "%", *LANE[2:])), dice=[2])
    assert "0102" in table.marked("risky")
    table.do("0102")
    assert table.tokens("0102")[0].counter.marker == "STUCK"
    assert table.screen.records.roll.dice.faces == (2,)
    assert table.words(table.screen.records.roll)[0] == "Stuck"


def test_the_only_waiting_unit_enters_with_one_click(sit):
    table = sit(fight(group("red", "ogre_mk3", zone=SOUTH, arrival={}), "howitzer 0101", LANE, exits=EXITS))
    assert table.marked("move") == ["0110", "0111", "0112"]
    table.do("0112")
    assert table.titles("0112") == ["Mk III"]


def test_one_of_several_waiting_units_is_chosen_first(sit):
    table = sit(fight(group("red", "gev", "heavy_tank", zone=SOUTH, arrival={}), "howitzer 0101", LANE))
    assert table.marked("move") == []
    table.do("unit:2", "0110")
    assert table.titles("0110") == ["HVY"]


def test_squads_split_move_apart_and_join_again(sit):
    table = sit(fight("infantry 0101 3", "howitzer 0112", LANE))
    table.do("split:1", "0102")
    assert (table.squads("0101"), table.squads("0102")) == ([2], [1])
    table.do("0101", "0102")
    driver.click_hex(table.qtbot, table.screen, "0102", token=1)
    table.do("combine:3")
    assert table.squads("0102") == [3]


def test_a_stacked_counter_can_defend_alone(sit):
    table = sit(fight("infantry 0101 2", "howitzer 0112", LANE, options={"stacking": 5}))
    table.do("stand_apart")
    assert table.screen.match.state.units[1].apart and table.button("stand_apart").isChecked()


def test_an_ogre_rams_and_rams_again(sit):
    table = sit(fight("ogre_mk3 0101", "heavy_tank 0102, howitzer 0112", LANE), dice=[3])
    assert table.marked("ram") == ["0102"]
    table.do("0102")
    assert table.words(table.screen.records.roll)[0] == "Disabled"
    assert table.sheet()["Treads"] == 43
    table.do("r")
    assert (table.titles("0102"), table.sheet()["Treads"]) == (["Mk III"], 41)


def test_an_ogre_reduces_infantry_and_reduces_it_again(sit):
    table = sit(fight("ogre_mk3 0101", "infantry 0102 3", LANE))
    table.do("0102", "ram:2")
    assert table.screen.match.state.units[2].count == 1


def test_a_suicidal_ram_waits_to_be_confirmed(sit):
    table = sit(fight("heavy_tank 0101, howitzer 0112", "ogre_mk3 0103", LANE))
    table.do("0103")
    assert "your unit is destroyed" in table.screen.orders.odds.summary.text()
    table.do(ESC, ENTER)
    assert table.titles("0101") == ["HVY"]
    table.do("0103", ENTER)
    assert (table.titles("0101"), table.titles("0103"), table.sheet()["Treads"]) == ([], ["Mk III"], 43)


def test_a_unit_that_cannot_ram_is_told_so(sit):
    table = sit(fight("heavy_tank 0102", "heavy_tank 0103", LANE))
    table.do("0103")
    assert table.refusal == "Heavy Tank cannot ram Heavy Tank (rule 6.073)."
    assert table.titles("0102") == ["HVY"]


def test_a_unit_leaves_the_map_once_that_is_confirmed(sit):
    table = sit(fight("heavy_tank 0110", "howitzer 0101", LANE, exits=EXITS))
    assert table.marked("exit") == ["0112"]
    table.do("0112")
    assert table.titles("0110") == ["HVY"]
    table.do(ENTER)
    assert table.screen.match.state.units[1].fate == "escaped"


def test_a_unit_may_stop_at_an_exit_and_leave_later(sit):
    table = sit(fight("heavy_tank 0110", "howitzer 0101", LANE, exits=EXITS))
    table.do("0112", "stop_there")
    assert table.titles("0112") == ["HVY"]
    table.do("exit:home")
    assert table.screen.match.state.units[1].fate == "escaped"


def test_people_take_turns_and_empty_phases_are_skipped(sit):
    table = sit(fight("gev 0101", "heavy_tank 0112", LANE))
    headings = []
    for _ in range(4):
        headings.append(table.heading)
        table.do("e")
    assert headings == [
        "Turn 1  ·  Red: Movement",
        "Turn 1  ·  Red: GEV second move",
        "Turn 1  ·  Blue: Movement",
        "Turn 2  ·  Red: Movement",
    ]
    assert "Turn 1: Blue" in table.log


def test_enter_ends_a_phase_only_when_nothing_is_left_to_do(sit):
    table = sit(fight("heavy_tank 0101", "heavy_tank 0112", LANE))
    table.do(ENTER, "0104")
    assert table.heading == "Turn 1  ·  Red: Movement"
    table.do(ENTER)
    assert table.heading == "Turn 1  ·  Blue: Movement"
