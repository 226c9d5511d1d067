"""Diceland on the play-test screen, by clicks, drags and keys."""

import pytest
import shapely
from PySide6.QtCore import Qt

from hexwright.maps.table import INCH
from hexwright.model import library
from hexwright.rulesets.diceland import DICELAND
from hexwright.rulesets.diceland import actions as a
from hexwright.widgets.play.screen import PlayScreen
from hexwright.widgets.play.seats import Seating
from hexwright.widgets.replay.viewer import open_replay
from tests.diceland.tabletop import Hands, table
from tests.play import driver


@pytest.fixture
def sit(qtbot, monkeypatch):
    monkeypatch.setattr(PlayScreen, "_speed", "Instant")
    screens = []

    def open_screen(scenario, bots=None):
        screens.append(screen := PlayScreen(scenario, DICELAND, Seating(bots or {}, 1, {})))
        qtbot.addWidget(screen)
        screen.resize(1366, 690)
        screen.show()
        qtbot.waitExposed(screen)
        return Hands(qtbot, screen)

    yield open_screen
    for screen in screens:
        screen.shut_down()


def sees(sketch, x, y):
    field = max(
        (shapely.Polygon(each.points) for each in sketch.shapes if each.kind == "area"), key=shapely.area
    )
    return field.contains(shapely.Point(x * INCH, y * INCH))


def test_an_army_is_bought_and_the_smaller_one_opens_the_game(sit):
    hands = sit(table("", "gun, gun, gun", budget=10, first="rules"))
    gauges = hands.screen.orders.gauges
    assert gauges.gauges[0].text == "0 of 10+X"
    hands.keys("E")
    assert hands.refusal == "Buy at least one die first (Building an Army)."
    for kind in ("gun", "gun", "tank"):
        if driver.find_button(hands.screen, name := f"buy/south/points/{kind}").isEnabled():
            hands.button(name)
    assert gauges.gauges[0].text == "14 of 10+7"
    hands.button("sell/5")
    hands.button("buy/south/points/tank")
    assert gauges.gauges[0].text == "11 of 10+4"
    hands.keys("E")
    hands.button("first/south")
    hands.button("hand/6")
    hands.button("side/2")
    hands.keys("D D Return")
    assert hands.last == a.Place(6, 2, 30)
    trays = [(each.title, each.buttons[0].note) for each in hands.screen.shown.sections if each.tray]
    assert trays == [("North: in hand", "×3"), ("South: in hand", "×1")]


def test_an_ogre_is_turned_by_dragging_round_it(sit):
    hands = sit(table("giant 0 0 0", "tank", orient=True))
    hands.drag((0, -10), (10, 0))
    hands.button("side/7")
    assert hands.state.units[1].lie == pytest.approx((0, 0, 90, 7), abs=1)


def test_a_drag_shows_the_throw_and_makes_it(sit):
    hands = sit(table("tank, gun", "tank 3 -3 0"))
    hands.click(0, 5)
    assert hands.refusal.endswith("(On Every Turn).")
    hands.button("hand/2")
    hands.pull((0, 0), (3.2, -3.2))
    assert hands.screen.marks.pointed.startswith("Force 3, 4")
    assert "right\nIn the way: North's Tank" in hands.screen.marks.pointed
    hands.keys("Escape")
    hands.let_go((3.2, -3.2))
    assert not hands.screen.match.actions
    hands.drag((-5, 6), (-5, 0))
    assert (hands.last.unit, hands.last.bearing, hands.last.force) == (2, 0, 4)
    assert (hands.last.x, hands.last.y) == pytest.approx((-5, 6), abs=0.1)
    assert "South throws Gun, with force 4" in hands.screen.records.log.toPlainText()


@pytest.mark.parametrize(("end", "bearing"), [((0, 3), 0), ((8, -1), 60), ((-8, -1), 300)])
def test_a_drag_backwards_or_sideways_still_throws_from_the_line(sit, end, bearing):
    hands = sit(table("tank", "tank 12 -12 0"))
    hands.drag((0, 0), end)
    assert hands.last.bearing == pytest.approx(bearing, abs=0.01)


def test_a_die_is_thrown_by_keys_alone(sit):
    hands = sit(table("tank, gun", "tank 0 -3 0"))
    hands.keys("N N Return")
    assert hands.refusal.startswith("Aim first")
    hands.keys("Up")
    x, y = (each / INCH for each in hands.screen.pointing.cursor_at)
    hands.keys("Left Down Down Space W W A Return")
    assert (hands.last.unit, hands.last.force) == (2, 3)
    assert (hands.last.x, hands.last.y, hands.last.bearing) == pytest.approx((x - 1, y + 2, 350), abs=0.01)


def test_a_selected_die_shows_its_sight_and_shoots_only_what_it_may(sit):
    hands = sit(table("tank 0 0 0, gun", "caller 0 -6 0, gun 6 -9 0, jumper 0 8 0"))
    hands.click(0, 0)
    assert sees(hands.screen.marks.sketch, 15, -1) and not sees(hands.screen.marks.sketch, 15, 1)
    assert hands.screen.orders.portrait.portrait.lines[0] == "Side 8, Block 5"
    assert hands.tags == ["To side 7", "7", "5", "1"]
    hands.click(0, 8)
    assert hands.refusal == "Jumper is behind the Weapon's baseline (Shooting)."
    hands.click(6, -9)
    assert hands.refusal.endswith("the closest enemy that it sees, Caller (Shooting Range).")
    hands.hover(0, -6)
    assert "Rolls Caller down to Side 7" in hands.screen.marks.pointed
    assert hands.screen.orders.portrait.portrait.title == "Caller"
    hands.click(0, -6)
    assert hands.last == a.Shoot(1, "yellow", 3)


def test_a_kill_scores_and_the_die_waits_in_reserve(sit):
    hands = sit(table("gun 0 0 0", "tank 0 -6 0, caller"))
    assert "Kill +4" in hands.tags
    hands.keys("Return")
    assert [each.text for each in hands.screen.records.points.gauges] == ["4 of 50", "0 of 50"]
    assert "Tank is killed: 4 points to South" in hands.screen.records.log.toPlainText()
    hands.qtbot.mouseClick(driver.find_button(hands.screen, "reserve/2"), driver.LEFT)
    assert hands.refusal.endswith("(In Play, In Reserve, and In Hand).")


def test_a_tip_is_foreseen_and_a_blocked_one_says_why(sit):
    hands = sit(table("tank 0 0 0", "gun 0 -2.5 0"))
    hands.keys("A")
    assert hands.refusal == "Tank is up against Gun (Maneuvering a Die)."
    hands.hover(*hands.tag("tip/1"))
    assert hands.screen.marks.pointed.startswith("Maneuver to Side 5")
    assert hands.screen.orders.portrait.portrait.lines[0] == "Side 5, Block 5"
    hands.drag((0, 0), hands.tag("tip/1"))
    assert hands.last == a.Maneuver(1, 1)


def test_an_ogre_chooses_its_weapon_then_crushes_and_is_hit_in_a_system(sit):
    hands = sit(table("giant 0 0 0", "tank 0 -5 0, gun -9 9 45, caller -12 3 0"))
    assert driver.find_button(hands.screen, "weapon/red").isChecked()
    hands.keys("2")
    hands.click(-12, 3)
    assert hands.last == a.Shoot(1, "yellow", 4)
    hands.click(-9, 9)
    assert hands.refusal == "Giant has shot, and may now only maneuver (Special Rules for the Ogre)."
    assert "7, crush" in hands.tags
    hands.keys("A")
    assert hands.state.scored == {"south": 8}
    earned = hands.screen.ruleset.scorer.standard_points(hands.state, "south")
    assert earned == [("Caller destroyed", 4), ("Tank destroyed", 4)]
    assert "Treads −7, side 6" in hands.tags
    hands.button("system/main")
    hands.click(*hands.state.units[1].lie.centre)
    rows = {row.name: row.left for row in hands.screen.records.sheets.sheets[0].rows}
    assert rows == {"Main Battery": 0, "Missiles": 1, "Treads, line 1": 9}


def test_a_command_is_followed_flag_by_flag_with_a_call_and_a_jump(sit):
    hands = sit(table("command_post, jumper -8 0 0, caller 8 10 0, tank", "gun 0 -15 0"))
    hands.click(*hands.state.units[1].lie.centre)
    assert hands.tags == ["Flag 1", "Flag 2"]
    hands.keys("Return")
    assert hands.screen.orders.prompt.text().startswith("Caller is Commanded")
    hands.click(-8, 0)
    assert hands.refusal == "It is for Caller to act (On Every Turn)."
    hands.keys("T")
    hands.drag((2, 6), (2, 4))
    assert (hands.last.unit, hands.last.caller) == (4, 3)
    hands.keys("E T")
    hands.drag((-8, 4), (-8, 2))
    assert (hands.last.unit, hands.last.caller) == (2, 2)


def test_a_third_pass_is_refused_and_idle_tools_are_absent(sit):
    hands = sit(table("tank 0 0 0", "gun 0 -9 0"))
    hands.keys("E E E X")
    assert len(hands.screen.match.actions) == 2 and "must act" in hands.refusal
    assert hands.screen.tools.threat is None
    assert not any(driver.find_button(hands.screen, each) for each in ("threat", "skip", "hint"))


def test_a_thrown_die_flies_in_before_its_sight_is_drawn(sit, qtbot):
    hands, now = sit(table("tank", "gun 12 -12 0")), [0.0]
    animator = hands.screen.animator
    animator.clock = lambda: now[0]
    driver.set_speed(qtbot, hands.screen, "Normal")
    hands.drag((0, 0), (0, -3))
    die, tip = hands.view.tokens.item("1"), hands.tag("tip/0")
    heights = []
    for now[0] in (0.1, 0.3):
        animator.draw()
        flying = [each for each in hands.view.scene().items() if type(each) is type(die) and each.opacity()]
        heights += [each.sceneBoundingRect().center().y() for each in flying if each.token.id == "1"]
    assert 24 * INCH > heights[0] > heights[1] > 0 and die.opacity() == 0
    hands.click(*tip)
    assert isinstance(hands.last, a.Throw)
    now[0] = 9
    animator.draw()
    assert die.opacity() == 1 and len(flying) == 2
    hands.click(*tip)
    assert hands.last == a.Maneuver(1, 0)


def test_a_whole_game_is_played_rewound_and_replayed(sit, qtbot):
    hands = sit(library.scenario("diceland-mark-iii"), {"ogre": "standard"})
    screen, match = hands.screen, hands.screen.match
    adviser = match.bot("defender", "standard")
    while not match.status.result:
        action, done = adviser.decide(match.view("defender")), len(match.actions)
        hands.perform(action)
        assert len(match.actions) > done, f"{action}: {hands.refusal}"
        driver.wait_for_person(qtbot, screen)
    assert match.status.result.finished
    ending = screen.shown.tokens
    hands.keys("PageUp")
    assert screen.conductor.reviewing and screen.shown.tokens != ending
    hands.keys("End")
    viewer = open_replay(screen, screen.extras["record"].replay())
    assert [token.counter.silhouette for token in viewer.view.tokens] == ["command_post", "ogre_mk3"]
    qtbot.keyClick(viewer.timeline.buttons["to_end"], Qt.Key.Key_Space)
    assert set(viewer.view.tokens) == set(ending)
    viewer.close()
