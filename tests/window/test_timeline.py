"""The timeline, dice tables and triggers, by clicks, drags and keys."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from hexwright.edits.starts import STARTS
from hexwright.model import library
from hexwright.model import triggers as t
from hexwright.model import zones as z
from hexwright.model.expressions import ParameterValue, Selector, Step, Steps, Turn
from hexwright.model.forces import Arrival
from hexwright.model.problems import Where
from hexwright.model.scenario import Parameter
from hexwright.model.victory import Score, Victory
from hexwright.widgets.timeline.window import TimelineWindow
from tests.window.opening import open_on_g1
from tests.window.user import LEFT, NONE, choose, click, fill_in, settle

pytestmark = pytest.mark.unpainted


def scheduled(scenario):
    attack, defense = scenario.groups
    points = Steps(of=Turn(), steps=(Step(up_to=8, value=8), Step(up_to=10, value=5)), beyond=3)
    return scenario.changed(
        parameters=(Parameter(id="wake", name="Wake", value=3),),
        groups=(
            attack.changed(arrival=Arrival(turn=4, latest=8)),
            defense.changed(moves_from=ParameterValue(parameter="wake")),
        ),
        victory=Victory(scoring=(Score(id="out", side=attack.side, points=points),), last_turn=12),
    )


@pytest.fixture
def timeline(user, tmp_path):
    open_on_g1(user, tmp_path, scheduled).outline("Timeline")
    return user


@pytest.fixture
def g1(user, tmp_path):
    return open_on_g1(user, tmp_path)


def drag(chart, lane, *places, release=True):
    """A place of 4 is the line after turn 4, and 3.5 is the middle of that turn."""
    points = [QPoint(round(chart.line_x(each)), round(chart.track(lane).center().y())) for each in places]
    QTest.mousePress(chart, LEFT, NONE, points[0])
    for point in points[1:]:
        QTest.mouseMove(chart, point)
    if release:
        QTest.mouseRelease(chart, LEFT, NONE, points[-1])
    settle()


def window_of(user):
    arrival = user.scenario.groups[0].arrival
    return arrival.turn, arrival.latest


def test_lanes_are_dragged_whole_or_by_an_end(timeline):
    assert [lane.words for lane in timeline.field("timeline").lanes] == [
        "enters turns 4–8",
        "moves from turn 3",
        "points by turn",
        "turn 12",
    ]
    drag(timeline.field("timeline"), 0, 5.5, 6.5, 7.5)
    assert window_of(timeline) == (6, 10) and len(timeline.steps()) == 1
    drag(timeline.field("timeline"), 0, 10, 2)
    assert window_of(timeline) == (6, 6)
    drag(timeline.field("timeline"), 0, 5.5, -3)
    assert window_of(timeline) == (1, 1)
    drag(timeline.field("timeline"), 2, 8, 13)
    assert [step.up_to for step in timeline.scenario.victory.scoring[0].points.steps] == [9, 10]
    drag(timeline.field("timeline"), 3, 11.5, 13.5)
    assert timeline.scenario.victory.last_turn == 14
    before = timeline.scenario
    drag(timeline.field("timeline"), 1, 0.5, 4.5)
    drag(timeline.field("timeline"), 3, 13.5, 5.5, release=False)
    assert timeline.field("timeline").lanes[3].words == "turn 6"
    timeline.keys("Escape")
    QTest.mouseRelease(timeline.field("timeline"), LEFT)
    assert timeline.scenario is before
    drag(timeline.field("timeline"), 1, 0.5)
    assert timeline.document.selection == Where(part="group", id=before.groups[1].id)


def test_keys_move_a_lane_as_one_step(timeline):
    timeline.field("timeline").setFocus()
    timeline.keys("Right", "Right", "Shift+Right", "Ctrl+Left")
    assert window_of(timeline) == (5, 11)
    timeline.keys("Down", "Down", "Down", "Left", "Left")
    assert timeline.scenario.victory.last_turn == 10 and len(timeline.steps()) == 2
    timeline.keys("Ctrl+Z", "Ctrl+Z")
    assert window_of(timeline) == (4, 8)
    timeline.keys("Return")
    assert timeline.document.selection.part == "victory"


def test_the_larger_window_follows_the_forms_and_closes_with_its_map(timeline):
    click(timeline.field("timeline.window"))
    window = timeline.canvas.findChild(TimelineWindow)
    drag(window.chart, 0, 5.5, 4.5)
    assert window_of(timeline) == (3, 7)
    choose(timeline.field("timeline.side"), "Attacker")
    click(timeline.field("timeline.add.group"))
    added = timeline.scenario.groups[-1]
    assert (added.side, added.arrival.turn, timeline.document.selection.id) == ("attacker", 2, added.id)
    assert "Attacker: Reinforcements" in [lane.name for lane in window.chart.lanes]
    closed = []
    window.finished.connect(closed.append)
    timeline.new_scenario(5, 5)
    assert closed


def test_both_halves_of_the_last_train_are_rescheduled_together(user, tmp_path):
    open_on_g1(user, tmp_path, lambda _: library.scenario("last-train-out")).outline("Timeline")
    chart = user.field("timeline")
    drag(chart, [lane.words for lane in chart.lanes].index("moves from turn 9"), 7.5, 5.5)
    assert [unit.stats["departs"] for _, unit in user.scenario.units() if unit.type == "train"] == [7, 7]


def test_raids_table_from_nothing(g1):
    g1.outline("Timeline")
    click(g1.field("timeline.add.table"))
    for index, name in enumerate(("Heavy Tank", "Light Tank", "Missile Tank", "GEV", "GEV", "Infantry")):
        choose(g1.field(f"tables.0.units.{index}.units.0.type"), name)
    fill_in(g1.field("tables.0.units.1.units.0.count"), 2)
    fill_in(g1.field("tables.0.units.5.units.0.count"), 3)
    # Attack strengths of 4, 2 + 2, 3, 2, 2 and 3; nine units; 6 points a row.
    assert g1.field("tables.0.expected").text() == (
        "In an average turn: number of units 1.5, attack strength 3 and victory point value 6."
    )
    click(g1.field("tables.0.entries.pick"))
    gates = ["2315", "2304", "1801", "0401", "0104"]
    for gate in gates:
        g1.drag(gate)
    choose(g1.field("tables.0.entries.5.zone.kind"), "An edge")
    click(g1.field("tables.0.units.3.remove"))
    assert g1.field("tables.0.units.3.chance").text == "2/6 · 33.3%"
    made, shipped = g1.scenario.tables[0], library.scenario("raid").tables[0]
    assert made.units == shipped.units
    assert [each.zone for each in made.entries] == [
        *(z.Hexes(hexes=(f"main:{gate}",)) for gate in gates),
        z.Edge(edge="north"),
    ]
    faces = {area.faces: area.hexes for area in g1.canvas.areas.shown}
    assert faces[(2,)] == {g1.hex("2304")} and len(faces[(6,)]) == 23
    click(g1.field("tables.0.rolls.add"))
    assert (
        g1.scenario.tables[0].rolls == (1, 2)
        and "attack strength 4.5" in g1.field("tables.0.expected").text()
    )


def test_chances_keep_up_with_typing(g1):
    g1.outline("Add a dice table")
    choose(g1.field("tables.0.dice"), "two dice")
    fill_in(g1.field("tables.0.units.0.up_to"), 11)
    chances = [g1.field(f"tables.0.units.{index}.chance").text for index in range(6)]
    assert chances == ["35/36 · 97.2%", "never", "never", "never", "never", "1/36 · 2.8%"]
    click(g1.field("tables.0.entries.one"))
    assert [each.zone for each in g1.scenario.tables[0].entries] == [z.Edge(edge="north")]


def test_a_trigger_is_built_reordered_and_read(g1):
    g1.outline("Add a trigger")
    effects = "triggers.0.effects"
    choose(g1.field("triggers.0.moment"), "At the end of a side's turn")
    choose(g1.field("triggers.0.side"), "Attacker's turn")
    choose(g1.field(f"{effects}.add"), "Change a rule")
    rules = g1.field(f"{effects}.0.option")
    changeable = [option.name for option in g1.document.rules.options if option.changeable]
    assert [rules.itemText(row) for row in range(rules.count())] == changeable
    choose(rules, "Bridges can be destroyed")
    choose(g1.field(f"{effects}.add"), "Harm units")
    choose(g1.field(f"{effects}.1.how"), "lose a part")
    choose(g1.field(f"{effects}.1.part"), "Treads")
    fill_in(g1.field(f"{effects}.1.amount"), 15)
    click(g1.field(f"{effects}.1.up"))
    fill_in(g1.field("triggers.0.first_turn"), 7)
    assert g1.scenario.triggers[0].effects == (
        t.HarmUnits(units=Selector(), how="part", part="treads", amount=15),
        t.ChangeRule(option="bridge_damage", value=True),
    )
    words = g1.field("triggers.0.words").text()
    assert "turn 7" in words and "15" in words and "Attacker" in words


def test_every_effect_can_be_chosen_and_fits_the_dock(g1):
    g1.outline("Add a trigger")
    adder = g1.field("triggers.0.effects.add")
    names = [adder.itemText(row) for row in range(1, adder.count())]
    choose(adder, names[-1])
    kinds = set()
    for name in names:
        choose(g1.field("triggers.0.effects.0.kind"), name)
        kinds.add(type(g1.scenario.triggers[0].effects[0]))
        assert g1.editor.properties.page.minimumSizeHint().width() <= 300, name
    assert kinds == set(t.Effect.__origin__.__args__)


def test_each_start_makes_a_sound_trigger(g1):
    for index, start in enumerate(STARTS):
        g1.outline("Add a trigger")
        click(g1.field(f"triggers.{index}.start.{start.id}"))
        trigger = g1.scenario.triggers[index]
        assert trigger.name == start.name and trigger.effects
        assert g1.document.zones.named(g1.scenario.zones[index].id)
    river = g1.document.zones.hexes(z.Landmark(name="river-bridge"))
    assert g1.document.zones.hexes(g1.scenario.triggers[1].effects[0].zone) == river
    g1.outline(STARTS[0].name)
    choose(g1.field("triggers.0.effects.0.dormant"), "Defender: Main force")
    assert g1.scenario.groups[1].dormant


@pytest.mark.parametrize(
    "name", ["raid", "recon-in-force", "the-train", "ceasefire-collapse", "last-train-out"]
)
def test_the_librarys_parts_show_whole(user, tmp_path, name):
    scenario = library.scenario(name)
    open_on_g1(user, tmp_path, lambda _: scenario)
    parts = {"zone": scenario.zones, "table": scenario.tables, "trigger": scenario.triggers}
    for part, items in (parts | {"exit": scenario.exits, "ruin": scenario.map.ruins}).items():
        for item in items:
            user.document.select(Where(part=part, id=item.id))
            page = user.editor.properties.page
            shown = [box.currentText().lower() for box in page.findChildren(QComboBox)]
            assert shown and not [text for text in shown if "missing" in text or "removed" in text], item.id
            assert page.minimumSizeHint().width() <= 330, item.id
