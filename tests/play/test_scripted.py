"""A scenario's own rules in the play-test screen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from hexwright.model import library
from hexwright.model.scenario import Variant
from hexwright.rulesets.ogre import OGRE
from hexwright.widgets.play.seats import Choices, SeatsDialog
from tests.play.table import ENTER, fight, group
from tests.window.user import choose


def trigger(*effects, **fields):
    return [{"id": "t", "name": "Sirens", "effects": effects, **fields}]


def test_a_marker_is_picked_up_and_goes_with_its_carrier(sit):
    case = {"id": "case", "name": "The <b>case", "at": "main:0102", "carriers": {}}
    table = sit(fight("heavy_tank 0102", "heavy_tank 0408", markers=[case]))
    table.do("carry:case", "0104")
    (shown,) = table.screen.shown.objectives
    assert (shown.summary, shown.colour) == ("The <b>case (carried by Red)", "#aa0000")
    assert table.screen.view.hexmap.frame.label(shown.at) == "0104"
    table.do("drop:case")
    assert "Red holds The <b>case in 0104." in table.log


def test_dormant_units_are_picked_on_the_map_and_rolled_for(sit):
    trucks = group("blue", "truck 0108", "truck 0208", "truck 0308", dormant=True)
    alarm = trigger({"kind": "roll_to_release", "side": "blue", "picks": 2}, moment="turn_end")
    table = sit(fight("heavy_tank 0101", trucks, triggers=alarm), dice=(1, 4))
    table.do("E", "0308", "0208", "0108")
    assert table.refusal == "Pick no more than 2 (this scenario)."
    table.do(ENTER)
    assert [table.markers(label) for label in ("0108", "0208", "0308")] == [["DORMANT"], ["DORMANT"], [""]]
    assert "Truck in 0308 rolled 1 and was alerted." in table.log


def test_an_announcement_is_shown_beside_the_map(sit):
    table = sit(
        fight("gev 0101", "gev 0408", triggers=trigger({"kind": "announce", "text": "Dawn <i>breaks"}))
    )
    assert table.words(table.screen.records.roll) == ["Sirens", "Dawn <i>breaks"]


def test_both_sides_agree_to_stop_and_the_result_says_what_was_not_simulated(sit):
    prose = [{"id": "fog", "name": "Fog", "text": "Nobody sees far."}]
    table = sit(fight("heavy_tank 0101", "heavy_tank 0408", victory={"consent": 1}, special_rules=prose))
    assert table.button("offer_end") is None
    table.do("E", "E", "offer_end")
    assert table.prompt == "Red offers to end the game. The result would be “Draw”."
    table.do("agree")
    assert table.prompt == "No side wins after 2 turns. Not simulated: “Fog”."
    assert "Not simulated" in table.log
    table.do(Qt.Key.Key_F2)
    assert table.words(table.screen.findChild(QWidget, "score"))[0] == "The result: Draw"


def test_only_the_clock_of_the_person_who_must_act_runs_and_it_can_lose_the_game(sit, qtbot):
    base = fight("heavy_tank 0101", "heavy_tank 0408")
    table = sit(base.changed(sides=[side.changed(clock=600) for side in base.sides]))
    clocks = table.screen.records.clocks
    clocks.left["red"] = 0.01
    qtbot.waitUntil(lambda: table.screen.match.status.result is not None)
    assert table.words(clocks) == ["Red's clock", "0:00", "Blue's clock", "10:00"]
    assert table.screen.outcome.accessibleName() == "Blue wins after 1 turn: Win on time"


def test_the_set_up_is_chosen_with_the_seats(qtbot):
    small = Variant(id="small", name="Small", changes=[{"at": ["parameters", "armor", "value"], "to": 5}])
    stacks = Variant(
        id="stacks", name="Stacks", extra=True, changes=[{"at": ["options", "stacking"], "to": 5}]
    )
    dialog = SeatsDialog(None, library.scenario("basic").changed(variants=(small, stacks)), OGRE, Choices())
    qtbot.addWidget(dialog)
    dialog.show()
    choose(dialog.findChild(QComboBox, "setup"), "Small")
    qtbot.keyClick(dialog.findChild(QCheckBox, "variant:stacks"), Qt.Key.Key_Space)
    assert dialog.findChild(QSpinBox, "parameter:armor").value() == 5
    assert dialog.seating().variants == ("small", "stacks")
