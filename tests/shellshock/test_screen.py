"""Shellshock on the play-test screen, by clicks and keys. The figures are the rulebook's."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from hexwright.engine.display import Pick
from hexwright.engine.match import Match
from hexwright.engine.places import hex_of
from hexwright.rulesets.shellshock import SHELLSHOCK
from hexwright.rulesets.shellshock import actions as a
from hexwright.rulesets.shellshock.driving import Drive
from hexwright.rulesets.shellshock.presenter.plot import Plot
from hexwright.widgets.play.choices import buttons_of
from hexwright.widgets.play.screen import PlayScreen
from hexwright.widgets.play.seats import Seating
from hexwright.widgets.replay.viewer import open_replay
from tests.contract.shellshock import random_scenario
from tests.play import driver
from tests.play.table import Table
from tests.shellshock.range import (
    LINK,
    NE,
    SE,
    N,
    Range,
    S,
    at,
    cell,
    place,
    rounds,
    scenario,
    steps,
    tank,
    walker,
    weapon,
    zone,
)  # fmt: skip
from tests.window.chunks import share_chunks

FAR = at(tank(), "N26", S)


class Seat(Table):
    def keys(self, names):
        for name in names.split():
            chord = QKeySequence(name)[0]
            driver.press(self.qtbot, self.screen, chord.key(), chord.keyboardModifiers())

    def click(self, path, held=Qt.KeyboardModifier.NoModifier):
        driver.click_hex(self.qtbot, self.screen, hex_of(place(path)), held=held)

    def point(self, path):
        return self.hover(cell(path).label())

    def mark(self, path):
        return self.screen.marks.highlights.get(hex_of(place(path)))

    def roll(self, *dice):
        self.screen.match.dice.rolls = list(dice)

    @property
    def last(self):
        return self.screen.match.actions[-1]

    @property
    def made(self):
        return [each for each in self.screen.match.actions if isinstance(each, a.Move)]


class _Dice:
    """Ones, once its rolls are used up."""

    rolls = ()

    def roll(self, faces=6):
        return self.rolls.pop(0) if self.rolls else 1


@pytest.fixture
def sit(qtbot, monkeypatch):
    """The sides take the chits in turn from 1, Red first in a tie; the last vehicle has the red one."""
    monkeypatch.setattr(PlayScreen, "_speed", "Instant")
    monkeypatch.setattr("hexwright.engine.history.SeededDice", lambda *seed: _Dice())
    share_chunks(monkeypatch)
    screens = []

    def open_screen(red, blue=(FAR,), bots=None, **fields):
        screens.append(
            screen := PlayScreen(scenario(red, blue, **fields), SHELLSHOCK, Seating(bots or {}, 1, {}))
        )
        qtbot.addWidget(screen)
        screen.resize(1366, 690)
        screen.show()
        qtbot.waitExposed(screen)
        return Seat(qtbot, screen, ())

    yield open_screen
    for screen in screens:
        screen.shut_down()


def test_vehicles_are_bought_placed_and_turned(sit):
    force = {"zone": zone("", "N", "NE"), "budgets": [{"id": "ecv", "currency": "ecv", "amount": 3000}]}
    seat = sit([], force=force, options={"start": "choice"})
    seat.keys("E E")
    assert seat.refusal == "Buy at least one vehicle first (Game Set Up)."
    seat.do("buy/red/ecv/strider")
    assert seat.gauges == {"Army": "2,890 of 3,000 spent"}
    assert not seat.button("buy/red/ecv/whippet").isEnabled()
    seat.click("S")
    assert "outside the zone" in seat.refusal
    seat.click("")
    seat.keys("D T T S S S Shift+S")
    seat.click("N")
    unit = seat.screen.match.state.units[2]
    assert (unit.at, unit.facing, unit.bearing("turret"), unit.speed) == (place("N"), NE, S, 2)
    seat.keys("Del")
    assert seat.gauges == {"Army": "0 of 3,000 spent"}


def test_chits_are_given_out_and_the_red_one_interrupts(sit):
    seat = sit([at(walker(), "N5", S), at(walker(), "SW")], [at(tank(), "N9", S)])
    # Blue has fewer, and so has drawn chit 1.
    assert seat.prompt.startswith("You have drawn chit 2")
    seat.click("SW")
    seat.keys("W W W Return")
    assert seat.heading.endswith("Red: The red chit")
    seat.keys("W")
    assert seat.titles(cell("N8").label())
    seat.keys("M W W Return")
    assert "red1 interrupts with the red chit, and announces speed 2" in seat.log
    assert seat.prompt.startswith("blue1 was interrupted")
    seat.keys("Return")
    assert (seat.made[-1].speed, seat.made[-1].steps) == (3, steps("FF"))


def test_a_move_is_plotted_by_keys_within_the_turn_number(sit):
    seat = sit([at(tank(), speed=9)])
    seat.do("speed/9")
    seat.keys("W D W")
    assert seat.gauges == {"Movement: 2 spent": "7 left", "May turn (every 4 hexes)": "in 3 hexes"}
    seat.keys("A")
    assert seat.refusal == "At speed 9 it must go 4 hexes straight before each turn (Turning)."
    seat.keys("Return")
    assert seat.refusal.startswith("It must travel at its speed, and has 7 movement left")
    seat.keys("Backspace Ctrl+Z W W W W W W W W T Return")
    assert seat.made == [a.Move(1, 9, steps("F" * 9), (("turret", NE),))]


def test_a_click_plots_the_slowest_move_and_another_replaces_it(sit):
    seat = sit([at(tank())], terrain={"N": "rough", "NE": "deep_water", "SE": "building"})
    assert [seat.mark(each) for each in ("N6", "N7", "NE", "SE")] == ["move", None, "risky", None]
    assert seat.point("N3")[:2] == ["Speed 4: costs 4, 0 left", "Facing north"]
    seat.keys("Return")
    seat.click("N7")
    assert seat.refusal == "From speed 0, that is out of reach in this turn (Speed)."
    seat.click("NW2")
    seat.click("N3")
    assert seat.selected == [cell("N3").label()]
    assert not seat.screen.match.actions
    seat.click("N3 NE2", driver.SHIFT)
    seat.keys("Return")
    assert seat.made[0].steps == steps("FFFRFF")


def test_a_click_reverses_only_at_a_declared_speed(sit):
    seat = sit([at(tank())])
    seat.click("S3")
    assert "reverse" not in seat.screen.shown.confirm.label
    seat.keys("Esc")
    seat.keys("Shift+S Shift+S")
    assert seat.point("S")[0] == "Speed 2 in reverse: costs 2, 0 left"


def test_it_leaves_the_map_in_reverse(sit):
    seat = sit([at(tank(), "S3")], exits=[{"id": "out", "name": "Out", "zone": zone("S4")}])
    seat.do("speed/-4")
    assert seat.mark("S4") == "exit"
    seat.keys("W O Return Return")
    assert (seat.made[0].speed, seat.made[0].steps) == (-4, steps("BB"))
    assert "red1 leaves the map: Out" in seat.log


def test_a_ram_shows_what_it_does_to_both(sit):
    seat = sit([at(walker(), "N4", SE)], [at(walker())])
    assert seat.mark("") is None
    seat.keys("H")
    seat.click("N4")
    # At speed 7, 1.04/1.04/0.56 is 7/7/3. Physical 11 on 2d10: of 100 pairs, 45 fall short.
    card = seat.words(seat.screen.orders.odds)
    assert card[0] == "55%"
    seat.roll(9, 9)
    seat.keys("Return")
    assert (seat.made[-1].speed, seat.made[-1].ram) == (7, 1)
    assert "red1 takes the ram's 7/7/3 on its front right" in seat.log


def test_the_chance_is_worked_out_before_the_roll_and_the_sheet_keeps_up(sit):
    guns = weapon("L", "19/8/7", bins=[rounds("M"), rounds("N")]), weapon("S", against="energy", kreigs=10)
    seat = sit([at(walker(*guns))], [at(walker(), "N13", S)])
    seat.keys("H H")
    assert (seat.mark("N5"), seat.mark("NE2"), seat.mark("N14")) == ("danger", None, None)
    seat.click("N13")
    shown = seat.screen.shown.odds
    assert shown.working[0].startswith("Ballistic 15 +1 range −3 skill = roll 13+")
    assert shown.working[1] == "High 19/8/7 or Low 19/8/7 against armor 25, shock 4, pen 5"
    seat.keys("3")
    assert seat.refusal == "That needs 10 kreigs, and red1 is 1 short (Kreigs)."
    seat.keys("2")
    seat.roll(10, 1, 2, 1, 7)
    seat.keys("Return")
    assert seat.last.shots == (("L", "N"),)
    assert "rolls 10+1+2 = 13. Gun L (Bin N) needs 13 and hits [Combat, step 2]" in seat.log
    assert "19 armor lost, 6 internal (4 shock and 2 penetration) [Combat, step 3]" in seat.log
    assert seat.screen.records.roll.verdict.text() == "Hit: 4 internal lines"
    seat.point("N13")
    seat.keys("R")
    for sheets in (seat.screen.records.sheets, seat.screen.records.folder.large):
        (sheet,) = sheets.sheets
        assert sheets.isVisible()
        assert (sheet.title, sheet.marks.armor[0], sheet.marks.crossed) == ("blue1", 6, {7, 8, 9, 10})


def test_optional_rules_show_in_the_working_and_spreadfire_adds_dice(sit):
    options = {"hull_down": True, "point_blank": True, "choke": True}
    seat = sit([at(walker(weapon("L", "4/2/1", spreadfire=True)))], [at(walker(), "N", S)], options=options)
    assert "motionless in the open" in [each.text for each in seat.screen.shown.tags]
    seat.keys("H H T")
    # Only the 6 pairs in 100 that choke can miss.
    assert (
        seat.screen.shown.odds.working[0]
        == "Ballistic 15 ÷2 motionless ÷2 point blank −3 skill = roll 1+: 94%"
    )
    seat.do("spread/1")
    assert seat.screen.shown.odds.working[1].startswith("High 3/1/0")
    seat.keys("Return")
    assert seat.last.spread == 1
    assert "A choke roll" in seat.log


def test_a_hidden_target_says_what_hides_it_and_takes_a_spotter(sit):
    gun, eyes = walker(weapon(indirect=True), fitted=LINK), walker(fitted=LINK)
    blue = [at(walker(), "N12", S), at(walker(), "N5", S)]
    seat = sit(
        [at(gun), at(eyes, "N12 NE2", N)], blue, terrain={"N2": "trees"}, options={"initiative": "halves"}
    )
    seat.keys("E")
    assert seat.refusal == "You must move at least 1 more (Optional Rules)."
    seat.keys("H H H H")
    seat.click("N5")
    assert seat.refusal.startswith(f"Hidden by trees at {cell('N2').label()}")
    seat.click("N12")
    assert seat.screen.shown.odds.working[0].startswith("Indirect 19 +1 range −3 skill = roll 17+")
    seat.keys("Return")
    assert seat.last.spotter == (2, "gunner")


def test_two_grenades_are_fired_by_themselves(sit):
    seat = sit([at(walker(weapon(grenade=True)))], [at(walker(), "N3", S)])
    seat.keys("H H T 1 Return")
    assert seat.last.shots == (("L", None), ("L", None))


def test_a_game_against_a_bot_is_rewound_and_shown_as_a_replay(sit):
    seat = sit(
        [at(walker(weapon("L", "60/0/0")))],
        [at(tank(), "N3", S)],
        bots={"blue": "random"},
        victory={"last_turn": 1},
    )
    assert seat.button("hint") is None and seat.button("threat") is None and seat.button("skip") is None
    seat.keys("W Return")
    for key in ("Return", "E"):
        seat.wait()
        seat.keys(key)
    seat.wait()
    assert seat.screen.match.status.result
    end = seat.where()
    seat.keys("Home")
    assert seat.where() == sorted(cell(each).label() for each in ("", "N3"))
    seat.keys("End")
    viewer = open_replay(seat.screen, seat.screen.extras["record"].replay(), at_end=True)
    seat.qtbot.addWidget(viewer)
    assert sorted(viewer.view.hexmap.frame.label(each.at) for each in viewer.view.tokens) == end
    assert "red1 announces speed 1" in viewer.log.toPlainText()


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_offered_can_be_done(seed):
    """Random clicks, in random battles with random optional rules."""
    random, match = Random(seed), Match(SHELLSHOCK, random_scenario(seed), seed)
    presenter = SHELLSHOCK.presenter(match.game)
    for _ in range(250):
        if match.status.result:
            break
        view = match.view(match.status.side)
        shown = presenter.screen(view, True)
        buttons = [each for each in (*buttons_of(shown.sections), shown.confirm, shown.advance) if each]
        keys = [each.key for each in (*buttons, *shown.keys) if each.key]
        assert shown.prompt and len(set(keys)) == len(keys) and all(it.enabled or it.why for it in buttons)
        tokens, open_ = {each.at: each.id for each in shown.tokens}, [it for it in buttons if it.enabled]
        picks = [Pick(button=each.id) for each in (*open_, *open_[-2:] * 6)]
        picks += [Pick(button=each.button) for each in shown.tags if each.button]
        marked = [at for at, kind in shown.highlights.items() if kind != "danger"]
        picks += [Pick(at, tokens.get(at)) for at in random.choices(marked, k=12 * bool(marked))]
        presenter.preview(view, pick := random.choice(picks))
        if (action := presenter.pick(view, pick)) is not None:
            match.apply(action)
    assert any(isinstance(each, a.Move) for each in match.actions)


@pytest.mark.parametrize("speed", [-4, 1, 4, 6])
def test_every_hex_and_facing_that_the_rules_allow_is_offered(speed):
    terrain = {"N2": "building", "NE": "level_2", "S": "level_2", "NW2": "deep_water"}
    field = Range([at(walker(free_facings=2))], terrain=terrain).ready()
    drive, plot = Drive(field.state, field["red1"], speed), Plot(field.state, field["red1"])
    plot.declare(speed)
    offered = {(end, facing) for end in plot.reach().places for facing in plot.reach().facings(end)}
    assert offered == {(each.at, each.facing) for each in drive.courses() if drive.may_stop(each)}
