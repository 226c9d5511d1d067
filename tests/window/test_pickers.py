from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QToolButton,
    QWidget,
)

from hexwright.edits.paths import replaced, value_at
from hexwright.model import expressions as e
from hexwright.model import library
from hexwright.model import zones as z
from hexwright.model.base import Record
from hexwright.model.reinforcements import Table
from hexwright.model.triggers import Trigger
from hexwright.model.victory import Marker
from hexwright.widgets.document import Document
from hexwright.widgets.forms.conditions import condition_editor
from hexwright.widgets.forms.form import Form
from hexwright.widgets.forms.layout import column
from hexwright.widgets.forms.pickers import BY_KIND, units_picker
from hexwright.widgets.toolbox import Toolbox
from hexwright.widgets.workspace import Workspace
from tests.window.user import CTRL, choose, click, fill_in, press_button, settle

WHEN = ("victory", "levels", 0, "when")
FIRST = "victory.levels.0.when.conditions.0"
STOCKED = library.scenario("basic").changed(
    tables=(Table(id="help", name="Help", side="defender", tags=("late",)),),
    triggers=(Trigger(id="alarm", name="Alarm"),),
    markers=(Marker(id="tapes", name="Tapes"),),
    variants=(),
)

one_of = st.sampled_from
SIDES = one_of(["attacker", "defender"])
STATES = one_of(get_args(e.UnitState))
QUANTIFIERS = one_of(["all", "any", "none"])
SMALL = st.integers(-9, 99)
ZONES = one_of(
    [
        z.Everywhere(),
        z.Named(zone="north"),
        z.Combined(by="union", zones=(z.Edge(edge="west"), z.Named(zone="north"))),
        z.Band(of="rows", first=3, last=5),
    ]
)


def some(kind, required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional).map(lambda fields: kind(**fields))


def selectors(depth=2):
    return some(
        e.Selector,
        side=SIDES,
        group=one_of(["garrison", "help"]),
        unit=st.just("cp"),
        tag=st.just("late"),
        types=st.lists(one_of(["gev", "howitzer", "infantry"]), unique=True),
        classes=st.lists(one_of(["ogre", "tank"]), unique=True),
        state=STATES,
        exit=st.just("river"),
        zone=ZONES,
        reached=ZONES,
        by=SIDES,
        smallest=st.integers(0, 12),
        largest=st.integers(0, 12),
        unless=st.lists(selectors(depth - 1), max_size=1) if depth else st.just(()),
    )


NUMBERS = st.recursive(
    st.one_of(
        SMALL,
        one_of([0.125, -1_000_000, e.Turn(), e.QuietTurns(), e.TimesFired(trigger="alarm")]),
        st.just(e.ParameterValue(parameter="armor")),
        st.builds(e.Points, side=SIDES),
        st.builds(e.Lead, side=SIDES),
        st.builds(e.Total, measure=one_of(["count", "attack"]), units=selectors(0)),
        some(
            e.Features, {"what": st.just("town")}, state=one_of(["intact", "damaged"]), zone=ZONES, by=SIDES
        ),
        st.builds(e.HeldHexes, side=SIDES, zone=ZONES, lasting=st.booleans()),
        some(
            e.Markers, state=one_of(["carried", "escaped"]), side=SIDES, marker=st.just("tapes"), zone=ZONES
        ),
        some(e.Roll, dice=st.integers(1, 20), faces=st.integers(2, 100), plus=SMALL),
    ),
    lambda inner: (
        some(e.Arithmetic, {"terms": st.lists(inner, min_size=1, max_size=2)}, by=st.just("least"))
        | st.builds(
            e.Steps,
            of=inner,
            steps=st.lists(st.builds(e.Step, up_to=SMALL, value=SMALL), max_size=2),
            beyond=SMALL,
        )
    ),
    max_leaves=3,
)
COMPARISONS = st.builds(e.Compare, left=NUMBERS, test=one_of(["<", "=", ">="]), right=NUMBERS)
FATES = some(
    e.UnitsAre,
    {"quantifier": QUANTIFIERS, "units": selectors(), "state": STATES},
    exit=st.just("river"),
    zone=ZONES,
)
CONDITIONS = st.recursive(
    COMPARISONS | FATES | some(e.TrackOpen, {"exit": st.just("river")}, units=selectors(0)),
    lambda inner: st.builds(e.Logic, of=QUANTIFIERS, conditions=st.lists(inner, max_size=2)),
    max_leaves=3,
)


@pytest.fixture(scope="module")
def toolbox(qapp):
    workspace = Workspace(qapp)
    return Toolbox(workspace)


def shown(toolbox, condition, depth):
    """What each control says. Choosing again what a drop-down shows must change nothing."""
    document = Document(replaced(STOCKED, WHEN, condition))
    page = condition_editor(Form(document, toolbox), WHEN, None, "Always.", depth)
    while folded := [
        each
        for each in page.findChildren(QToolButton)
        if each.objectName().endswith(".edit") and each.isVisibleTo(page)
    ]:
        folded[0].click()
    readers = {QComboBox: "currentText", QDoubleSpinBox: "value", QCheckBox: "isChecked"}
    said = [
        (box.objectName(), getattr(box, read)())
        for kind, read in readers.items()
        for box in page.findChildren(kind)
    ]
    for box in page.findChildren(QComboBox):
        box.activated.emit(box.currentIndex())
    assert document.history.count() == 0 and value_at(document.committed, WHEN) == condition
    assert not [text for _, text in said if text == "" or "Missing" in str(text) or "removed" in str(text)]
    return said


def settings_in(value, path=()):
    """Each field that is not at its default, with that default."""
    if isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from settings_in(each, (*path, index))
    elif isinstance(value, Record):
        for name, field in type(value).model_fields.items():
            if not field.is_required() and getattr(value, name) != field.default:
                yield (*path, name), field.default
            yield from settings_in(getattr(value, name), (*path, name))


@given(CONDITIONS, st.data())
def test_any_condition_is_shown_whole_and_unchanged(toolbox, condition, data):
    roomy = shown(toolbox, condition, -99)
    if fields := list(settings_in(condition)):
        path, default = data.draw(one_of(fields))
        assert shown(toolbox, replaced(condition, path, default), -99) != roomy


@settings(max_examples=20)
@given(COMPARISONS | FATES)
def test_any_number_or_selector_is_unchanged_where_room_is_short(toolbox, condition):
    assert shown(toolbox, condition, 1)


def test_only_the_filters_asked_for_are_offered(toolbox):
    document = Document(STOCKED)
    page = column(*units_picker(Form(document, toolbox), ("exits", 0, "units"), BY_KIND))
    kind, more = page.findChildren(QComboBox)
    assert kind.currentText() == "Ogres"
    assert [more.itemText(row) for row in range(1, more.count())] == [
        "Or another class",
        "Of one type",
        "Of a size or larger",
        "Of a size or smaller",
        "Except some",
    ]


@pytest.fixture
def level(basic):
    """Its one condition is that all the defender's units are destroyed."""
    basic.outline("Complete Ogre victory")
    return basic


def first(user):
    return user.scenario.victory.levels[0].when.conditions[0]


def naming(name):
    def answer(dialog):
        fill_in(dialog.findChild(QLineEdit), name)
        press_button(dialog, "OK" if name else "Cancel")

    return answer


def test_the_rare_filters(level):
    units = f"{FIRST}.units"
    choose(level.field(f"{units}.kind"), "Heavy Tank")
    choose(level.field(f"{units}.more"), "Or another type")
    choose(level.field(f"{units}.kind.1"), "Howitzer")
    for words in ("Of a size or larger", "Destroyed by a side", "That have reached a zone", "Except some"):
        choose(level.field(f"{units}.more"), words)
    choose(level.field(f"{units}.reached"), "The south edge")
    choose(level.field(f"{units}.unless.0.kind"), "Any type")
    choose(level.field(f"{units}.unless.0.more"), "In a state, such as destroyed")
    choose(level.field(f"{units}.unless.0.state"), "captured")
    click(level.field(f"{units}.smallest.remove"))
    assert first(level).units == e.Selector(
        side="defender",
        types=("heavy_tank", "howitzer"),
        by="attacker",
        reached=z.Edge(edge="south"),
        unless=(e.Selector(state="captured"),),
    )


def test_both_sides_of_a_comparison_and_a_new_parameter(level):
    choose(level.field(f"{FIRST}.kind"), "Points, strength or turn")
    choose(level.field(f"{FIRST}.left.source"), "Arithmetic")
    choose(level.field(f"{FIRST}.left.terms.1.source"), "A roll of the dice")
    fill_in(level.field(f"{FIRST}.left.terms.1.dice"), 2)
    fill_in(level.field(f"{FIRST}.right"), 21)
    with level.answering(naming("")):
        choose(level.field(f"{FIRST}.right.source"), "Make this a parameter…")
    assert level.field(f"{FIRST}.right.source").currentText() == "Fixed"
    with level.answering(naming("Margin")):
        choose(level.field(f"{FIRST}.right.source"), "Make this a parameter…")
    assert first(level).left == e.Arithmetic(terms=(e.Lead(side="attacker"), e.Roll(dice=2)))
    assert (first(level).right, level.scenario.parameters[-1].value) == (
        e.ParameterValue(parameter="margin"),
        21,
    )
    level.keys("Ctrl+Z")
    assert (first(level).right, level.scenario.parameters[-1].id == "margin") == (21, False)


def test_a_new_zone_or_another_shape(level):
    choose(level.field(f"{FIRST}.state"), "on the map")
    with level.answering(naming("Depot")):
        choose(level.field(f"{FIRST}.zone"), "New zone…")
    level.drag("0505")
    assert first(level).zone == z.Named(zone="depot")
    assert level.document.zones.named("depot") == {level.hex("0505")}
    choose(level.field(f"{FIRST}.zone"), "Another shape")
    click(level.field(f"{FIRST}.zone.open"))
    window = QApplication.activeModalWidget()
    fill_in(window.findChild(QWidget, f"{FIRST}.zone.last"), 4)
    press_button(window, "Close")
    assert first(level).zone == z.Band(of="rows", first=1, last=4)


def test_a_deep_set_of_conditions_opens_in_a_window_that_undoes(level):
    destroyed = first(level)
    choose(level.field(f"{FIRST}.kind"), "A set of conditions")
    choose(level.field(f"{FIRST}.conditions.0.kind"), "A set of conditions")
    click(level.field(f"{FIRST}.conditions.0.open"))
    window, inner = QApplication.activeModalWidget(), f"{FIRST}.conditions.0"
    window.activateWindow()
    level.qtbot.waitUntil(window.isActiveWindow)
    click(window.findChild(QWidget, f"{inner}.conditions.add"))
    choose(window.findChild(QWidget, f"{inner}.conditions.1.kind"), "A train's track is open")
    assert first(level).conditions[0].conditions == (destroyed, e.TrackOpen(exit="river"))
    # The third would undo the set itself, from under the window.
    for _ in range(3):
        window.activateWindow()
        level.qtbot.waitUntil(window.isActiveWindow)
        QTest.keyClick(window, Qt.Key.Key_Z, CTRL)
        settle()
    press_button(window, "Close")
    assert first(level).conditions == (e.Logic(of="any", conditions=(destroyed,)),)


def test_a_long_list_is_sentences_until_one_is_edited(user):
    user.click_tile(user.window.start.library, "last-train-out")
    user.outline("Victory")
    assert not user.editor.properties.page.findChild(QWidget, "victory.ends.0.kind")
    count = len(user.scenario.victory.ends)
    click(user.field("victory.ends.0.edit"))
    click(user.field("victory.ends.0.remove"))
    assert len(user.scenario.victory.ends) == count - 1
