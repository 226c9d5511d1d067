import pytest

from tests.play.table import ENTER, ESC, fight


@pytest.fixture
def firing(sit):
    """Opens a fight at Red's fire phase."""

    def open_fight(red, blue, dice=(), **fields):
        table = sit(fight(red, blue, **fields), dice=dice)
        if table.heading.endswith("Movement"):
            table.do("e")
        assert table.heading == "Turn 1  ·  Red: Fire"
        return table

    return open_fight


@pytest.mark.parametrize("clicks", [("0101", "0103"), ("0103", "0101")])
def test_the_odds_show_before_the_roll_whichever_is_clicked_first(firing, clicks):
    table = firing("heavy_tank 0101, gev 0201", "missile_tank 0103, gev 0202, howitzer 0408", dice=[4])
    assert (table.marked("target"), table.odds) == (["0103", "0202"], [])
    table.do(*clicks)
    assert table.marked("aim") == ["0103"]
    assert table.odds == ["2-1", "Destroyed", "50%", "Disabled", "33%", "No effect", "17%"]
    assert table.titles("0103") == ["MSL"] and not table.screen.records.roll.isVisible()
    table.do(ENTER)
    assert table.titles("0103") == []
    assert table.screen.records.roll.dice.faces == (4,)
    assert table.words(table.screen.records.roll)[0] == "Destroyed"
    assert "Heavy Tank against Missile Tank in 0103 at 2-1: roll 4, X. [7.10]" in table.log
    assert table.words(table.screen.records.points) == ["Red", "6 VP", "Blue", "0 VP"]


def test_units_join_and_leave_a_combined_attack(firing):
    table = firing("heavy_tank 0101, gev 0102, missile_tank 0201", "heavy_tank 0103")
    columns = []
    for step in ("0101", "0102", "0101", "a"):
        table.do(step)
        columns.append(table.odds[0])
    assert columns == ["1-1", "2-1", "1-2", "3-1"]
    table.do(ESC)
    assert table.odds == []


def test_a_target_out_of_range_is_refused_and_the_aim_stays(firing):
    table = firing("heavy_tank 0101, gev 0201", "missile_tank 0103, howitzer 0108")
    table.do("0101", "0108")
    assert table.refusal == "Howitzer is 7 hexes from Heavy Tank, whose range is 2 (rule 7.02)."
    assert table.marked("aim") == ["0103"] and table.odds[0] == "2-1"


def test_a_unit_fires_only_once(firing):
    table = firing("heavy_tank 0101, gev 0102", "heavy_tank 0103", dice=[1])
    table.do("0101", ENTER, "0101")
    assert "(rule 7.05)" in table.refusal and not table.tokens("0101")[0].ready


def test_hopeless_odds_are_explained_and_cannot_be_rolled(firing):
    table = firing("infantry 0102", "heavy_tank 0103")
    assert "less than 1-2" in table.screen.orders.odds.summary.text()
    done = len(table.screen.match.actions)
    table.do(ENTER)
    assert not table.button("confirm").isEnabled() and len(table.screen.match.actions) == done


def test_treads_are_attacked_by_one_unit_after_another(firing):
    table = firing("heavy_tank 0101, gev 0102", "ogre_mk3 0103", dice=[5, 6])
    assert table.odds == ["1-1", "Loses 4 treads", "33%", "No effect", "67%"]
    table.do(ENTER, ENTER)
    assert table.sheet()["Treads"] == 45 - 4 - 2


def test_the_aimed_part_is_kept_for_the_next_firer(firing):
    table = firing("heavy_tank 0101, missile_tank 0102, gev 0202", "ogre_mk3 0103", dice=[5, 3])
    table.do("part:secondary", "0101", ENTER, "0102")
    assert table.odds == ["1-1", "Secondary battery destroyed", "33%", "No effect", "67%"]
    table.do(ENTER)
    assert table.sheet()["Secondary battery"] == 3
    assert table.words(table.screen.records.roll)[0] == "No effect"


def test_aiming_at_treads_breaks_up_a_combined_attack(firing):
    table = firing("heavy_tank 0101, gev 0102", "ogre_mk3 0103")
    table.do("part:main", "all", "part:treads")
    assert table.odds[:2] == ["1-1", "Loses 4 treads"] and not table.button("all").isEnabled()


def test_an_ogre_starts_with_sensible_weapons_and_may_choose_others(firing):
    table = firing("ogre_mk3 0101", "gev 0103, infantry 0102, howitzer 0106", dice=[6])
    summary = table.screen.orders.odds.summary
    table.do("0102")
    assert table.odds[0] == "5-1" and "(5 × antipersonnel)" in summary.text()
    table.do("0106")
    assert "(missile)" in summary.text() and not table.button("weapon:1:main:1").isEnabled()
    table.do("0103")
    assert table.odds[0] == "3-1" and "(2 × secondary battery)" in summary.text()
    table.do("weapon:1:secondary:0", "weapon:1:main:1", "weapon:1:missile:1")
    assert table.odds[0] == "5-1"
    table.do(ENTER)
    rows = {row.name: (row.left, row.used) for row in table.screen.records.sheets.sheets[0].rows}
    assert (rows["Main battery"], rows["Secondary battery"], rows["Missile"]) == ((1, 1), (4, 0), (1, 0))


def test_weapons_may_be_chosen_before_the_target(firing):
    table = firing("ogre_mk3 0101", "gev 0103, howitzer 0106")
    table.do("weapon:1:secondary:1", "0106")
    assert "whose range is 2 (rule 7.02)" in table.refusal
    table.do("0103")
    assert table.odds[0] == "1-1"


@pytest.mark.parametrize(
    ("firer", "columns"),
    [("infantry 0102 3", ["3-1", "1-1", "2-1"]), ("superheavy 0102", ["5-1", "3-1", "3-1"])],
)
def test_squads_and_superheavy_guns_fire_separately(firing, firer, columns):
    table = firing(firer, "howitzer 0103", dice=[1, 1])
    whole = table.odds[0]
    table.do("weapon:1:gun:1")
    part = table.odds[0]
    table.do(ENTER)
    assert [whole, part, table.odds[0]] == columns


def test_a_building_is_always_hit(firing):
    table = firing("heavy_tank 0101", "admin 0102, gev 0408")
    assert table.odds == ["Hit", "Loses 8 structure points", "100%"]
    table.do(ENTER)
    assert table.words(table.screen.records.roll)[0] == "Loses 8 structure points"


def test_the_log_says_that_a_d_does_nothing_to_treads(firing):
    table = firing("heavy_tank 0101, gev 0102", "ogre_mk3 0103", dice=[4, 5])
    table.do(ENTER)
    assert "roll 4, D, which does nothing to treads." in table.log
    table.do(ENTER)
    assert table.words(table.screen.records.roll)[0] == "Loses 2 treads"
