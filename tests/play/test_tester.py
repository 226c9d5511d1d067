"""The tester's tools, by clicks and keys."""

import threading
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QListWidget, QWidget

from hexwright.engine.advice import Advice
from hexwright.engine.replay import difference, record
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.actions import EndPhase, Move, Ram
from tests.play import driver
from tests.play.table import ENTER, ESC, fight, group
from tests.window.user import User, choose, click, fill_in, press_button


def kit(t):
    return t.screen.extras["tester"]


def answering(t, *answers):
    window = t.screen
    window.editor = None
    return User(t.qtbot, window).answering(*answers)


def keys(*pressed):
    return lambda dialog: [QTest.keyClick(dialog, key) for key in pressed]


def with_bot(**methods):
    """The rules, with one more bot, named `mock`."""
    return replace(OGRE, bots={**OGRE.bots, "mock": lambda *_: type("Mock", (), methods)()})


def test_the_score_tab_accounts_for_every_point(sit):
    ahead = {"kind": "compare", "left": {"kind": "lead", "side": "red"}, "test": ">", "right": 12}
    bonus = {"id": "bonus", "side": "red", "units": {"types": ["gev"], "state": "destroyed"}, "points": 4}
    victory = {
        "scoring": [bonus],
        "levels": [{"id": "win", "name": "Red rout", "winner": "red", "when": ahead}],
    }
    gift = {"id": "gift", "name": "Head start", "effects": [{"kind": "points", "side": "red", "points": 3}]}
    t = sit(fight("heavy_tank 0101", "gev 0102, howitzer 0408", victory=victory, triggers=[gift]), dice=[6])
    t.do(Qt.Key.Key_F2)
    assert t.words(kit(t).score)[0] == "If the game ended now: Draw"
    t.do("e", "0101", "0102", ENTER)
    words = t.words(kit(t).score)
    assert words[0] == "If the game ended now: Red rout"
    assert words[2:10] == [
        "Red", "13 VP", "GEV destroyed", "6", "Red scores 4 points for each GEV that is destroyed.", "4",
        "Awarded by “Head start”", "3",
    ]  # fmt: skip


def test_the_score_gives_away_no_hidden_unit(sit):
    rule = {"id": "guns", "side": "blue", "units": {"types": ["howitzer"]}, "points": 7}
    hidden = group("blue", "howitzer 0408", camouflaged=True)
    played = fight("heavy_tank 0101", hidden, options={"camouflage": True}, victory={"scoring": [rule]})
    t = sit(played, {"blue": "standard"})
    t.do(Qt.Key.Key_F2)
    assert t.screen.match.state.setting.referee.score(t.screen.match.state)["blue"] == 7
    assert not {"7", "7 VP"} & set(t.words(kit(t).score))


def test_a_hint_is_shown_taken_and_dropped(sit):
    t = sit(fight("heavy_tank 0101, heavy_tank 0401", "infantry 0208 1"))
    hints = kit(t).sandbox.hints
    t.do("i")
    t.qtbot.waitUntil(lambda: hints.advice is not None)
    action = hints.advice.action
    assert isinstance(action, Move) and hints.deed.text().startswith("Move Heavy Tank in 0")
    assert hints.advice.reasons[0] in hints.reasons.text() and len(hints.sketch.paths) == 1
    t.do("take_hint")
    assert t.screen.match.actions[-1] == action and hints.isVisible()
    t.do("e")
    assert not hints.isVisible() and hints.advice is None


def test_one_who_follows_hints_is_given_the_next_after_the_bots_turn(sit):
    t = sit(fight("howitzer 0101", "heavy_tank 0414", rows=("....",) * 14), bots={"blue": "standard"})
    hints = kit(t).sandbox.hints
    t.wait()
    t.do("i")
    while t.screen.match.status.turn < 3 and not t.screen.match.status.result:
        t.qtbot.waitUntil(lambda: hints.advice is not None or t.screen.match.status.result is not None)
        t.do("z")
    assert len(t.screen.match.actions) > 4


def test_a_hint_thinks_on_another_thread_and_a_copy_and_can_be_cancelled(sit):
    go, seen = threading.Event(), []

    def advise(self, view):
        seen.append((threading.current_thread(), view))
        go.wait(10)
        return Advice(EndPhase(), ("<b>Because</b>",))

    t = sit(fight("heavy_tank 0101", "gev 0208"), rules=with_bot(advise=advise))
    hints = kit(t).sandbox.hints
    t.do("hint")
    choose(hints.adviser, "mock")
    t.qtbot.waitUntil(lambda: bool(seen))
    assert hints.deed.text() == "The mock bot is thinking…" and not t.button("take_hint").isEnabled()
    assert seen[0][0] is not threading.main_thread() and seen[0][1] is not t.screen.match.state
    t.do("drop_hint")
    go.set()
    t.qtbot.wait(30)
    assert hints.advice is None and not hints.isVisible()
    t.do("i")
    t.qtbot.waitUntil(lambda: hints.advice is not None)
    assert t.words(hints) == ["End this phase: Movement.", "<b>Because</b>"]


def test_a_bot_that_fails_gives_no_hint_and_spoils_nothing(sit):
    t = sit(fight("heavy_tank 0101", "gev 0208"), rules=with_bot(decide=lambda self, view: 1 / 0))
    t.do("i")
    choose(kit(t).sandbox.hints.adviser, "mock")
    t.qtbot.waitUntil(lambda: "stopped on a fault" in kit(t).sandbox.hints.deed.text())
    t.do("z")
    assert t.screen.match.actions == []


def test_the_classic_bot_shows_its_hex_values(sit):
    t = sit(fight("ogre_mk3 0201", "command_post 0208, heavy_tank 0306"))
    hints = kit(t).sandbox.hints
    t.do("i")
    choose(hints.adviser, "classic")
    t.qtbot.waitUntil(lambda: hints.advice is not None)
    assert hints.sketch.paths[0][-1] in hints.advice.values and len(hints.advice.values) > 5


def test_notes_are_pinned_edited_visited_and_deleted(sit):
    t = sit(fight("heavy_tank 0101", "heavy_tank 0408"))
    conductor, page = t.screen.conductor, kit(t).notes

    def write(text, place=None):
        def answer(dialog):
            fill_in(dialog.words, text)
            if place:
                fill_in(dialog.place, "9999")
                press_button(dialog, "Keep the note")
                assert "“9999” is not a hex" in dialog.fault.text()
                fill_in(dialog.place, place)
            press_button(dialog, "Keep the note")

        return answering(t, answer)

    with write("Too <b>open</b>"):
        t.do("q", "0203")
    assert page.list.pins == {driver.hex_named(t.screen, "0203"): "Note 1: Too <b>open</b>"}
    with write("Needs a ridge", "0304"):
        t.do("edit_note_1")
    assert [(note.turn, note.at, note.text) for note in conductor.notes] == [(1, "0304", "Needs a ridge")]
    while t.screen.match.status.turn < 2:
        t.do("e")
    assert page.list.pins == {}
    t.do("go_note_1")
    assert t.screen.match.status.turn == 1
    assert t.screen.pointing.cursor_at == driver.hex_named(t.screen, "0304")
    t.do("delete_note_1")
    assert conductor.notes == () and page.list.pins == {}


def test_a_private_note_is_kept_from_the_other_player(sit):
    t = sit(fight("heavy_tank 0101", "heavy_tank 0408"))
    with answering(t, lambda it: (fill_in(it.words, "Feint left"), press_button(it, "Keep the note"))):
        t.do("q", "0203")
    while t.screen.match.status.side == "red":
        t.do("e")
    assert kit(t).notes.list.pins == {} and "Feint left" not in t.words(kit(t).notes)


def test_dice_by_hand_say_what_they_are_for_and_cancel_changes_nothing(sit):
    t = sit(fight("heavy_tank 0101", "gev 0102, howitzer 0408"))
    t.ctrl("d")
    t.do("e", "0101", "0102")
    before = t.screen.match.state.copy()

    def look(dialog):
        assert dialog.purpose.text() == "Heavy Tank against GEV in 0102, at 2-1."
        faces = [dialog.findChild(QAbstractButton, f"face_{n}").text() for n in range(1, 7)]
        assert faces == ["1\nNE", "2\nD", "3\nD", "4\nX", "5\nX", "6\nX"]
        QTest.keyClick(dialog, ESC)

    with answering(t, look):
        t.do(ENTER)
    assert t.screen.match.state == before
    t.do(ESC, "0101", "0102")
    with answering(t, keys("2")):
        t.do(ENTER)
    assert "roll 2, D" in t.log and "by hand" in t.log.split("roll 2, D")[1]
    assert t.tokens("0102")[0].counter.disabled


def test_several_dice_are_asked_for_in_turn_and_one_can_be_taken_back(sit):
    t = sit(fight("ogre_mk3 0101", "ogre_mk3 0102"))
    t.ctrl("d")

    def enter(dialog):
        assert "rams" in dialog.purpose.text() and "Die 1 of 2" in dialog.progress.text()
        keys("1", Qt.Key.Key_Backspace, "6")(dialog)
        assert "Die 2 of 2. Entered so far: 6." in dialog.progress.text()
        click(dialog.findChild(QWidget, "face_5"))

    with answering(t, enter):
        t.perform(Ram(1, (t.at("0102"),), 2))
    assert t.screen.match.state.units[2].treads == 45 - 11


def test_a_bots_dice_are_asked_for_and_cancelling_pauses_it(sit):
    t = sit(fight("infantry 0101 1", "howitzer 0105"), {"blue": "standard"})
    conductor = t.screen.conductor
    t.ctrl("d")
    with answering(t, lambda dialog: ("bot" in dialog.progress.text()) and dialog.reject()):
        t.do("e")
        t.qtbot.waitUntil(lambda: conductor.paused)
    assert t.squads("0101") == [1]
    with answering(t, keys("6")):
        t.do(",")
        t.qtbot.waitUntil(lambda: t.screen.match.status.result is not None)


def test_units_are_added_moved_damaged_and_removed_by_clicks(sit):
    t = sit(fight("heavy_tank 0101", "ogre_mk3 0208, gev 0308, gev 0408"), {"blue": "standard"})
    tools = kit(t).sandbox.units
    t.ctrl("e")
    assert t.screen.conductor.paused
    t.do("0208")
    assert t.hover("0101") == ["An enemy unit is already there"]
    t.do("0101")
    assert t.refusal == "An enemy unit is already there (tester's controls)."
    t.do("0205", "tool_add")
    choose(tools.force, "Blue: Blue force")
    choose(tools.kind, "Infantry")
    fill_in(tools.squads, 2)
    t.do("0303", "tool_damage")
    with answering(t, lambda it: (fill_in(it.findChild(QWidget, "treads"), 20), press_button(it, "Apply"))):
        t.do("0205")
    t.do("tool_destroy", "0308", "tool_remove", "0408", "0404")
    assert t.refusal == "There is no unit in that hex."
    assert (t.where(), t.squads("0303"), t.sheet()["Treads"]) == (["0101", "0205", "0303"], [2], 20)
    assert t.screen.shown.points == {"red": 25 + 6, "blue": 0}
    assert t.log.count("Tester: ") == 5 and "treads from 45 to 20" in t.log
    t.do(ESC)
    assert not tools.isVisible() and not t.screen.conductor.paused
    assert difference(record(t.screen.match), OGRE) is None
    t.ctrl("z")
    assert t.titles("0408") == ["GEV"]


def test_a_stack_asks_which_unit_is_meant(sit):
    t = sit(fight("heavy_tank 0101, gev 0101", "gev 0408", options={"stacking": 5}))

    def pick_gev(dialog):
        listing = dialog.findChild(QListWidget)
        (item,) = listing.findItems("GEV", Qt.MatchFlag.MatchContains)
        QTest.mouseClick(listing.viewport(), driver.LEFT, pos=listing.visualItemRect(item).center())

    t.ctrl("e")
    with answering(t, pick_gev):
        t.do("0101")
    t.do("0303")
    assert t.titles("0303") == ["GEV"]
