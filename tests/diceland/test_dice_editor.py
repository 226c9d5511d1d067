"""The dice editor, by clicks and keys."""

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPointF
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QSpinBox, QWidget

from hexwright.model.diceland.dice import Arrow, Dot
from hexwright.model.problems import Where
from hexwright.widgets.docks.properties import Properties
from hexwright.widgets.document import Document
from hexwright.widgets.forms.popout import PopOut
from hexwright.widgets.toolbox import Toolbox
from hexwright.widgets.workspace import Workspace
from tests.diceland.owndice import die, having
from tests.window.user import LEFT, NONE, RIGHT, choose, click, click_item, fill_in, press_button, settle


class Owner:
    def __init__(self, qtbot, blueprint):
        self.document, self.holder = Document(having(blueprint)), QObject()
        self.workspace = Workspace(self.holder)
        self.dock = Properties(self.workspace, Toolbox(self.workspace))
        self.workspace.switch(self.document)
        self.document.select(Where(part="unit_type", id="raider"))
        self.dock.resize(360, 700)
        self.dock.show()
        click(self.dock.page.findChild(QWidget, "die.edit"))
        self.dialog = self.dock.findChild(PopOut)
        self.dialog.resize(1220, 670)
        self.dialog.activateWindow()
        qtbot.waitUntil(self.dialog.isActiveWindow)

    def __getitem__(self, name):
        return self.dialog.area.widget().findChild(QWidget, f"die.{name}")

    @property
    def die(self):
        return self.document.committed.unit_types[0].blueprint

    def keys(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))
        settle()

    def face(self, place):
        QTest.mouseClick(self["net"], LEFT, NONE, self["net"].middle_of(place).toPoint())

    def problems(self):
        return [self["problems"].item(row).text() for row in range(self["problems"].count())]


@pytest.fixture
def owner(qtbot):
    made = []
    yield lambda blueprint: made.append(Owner(qtbot, blueprint)) or made[0]
    made[0].dialog.reject()
    made[0].dock.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_a_whole_die_is_typed_in_and_undone(owner):
    owner = owner(None)
    click(owner["clear"])
    assert len(owner.problems()) == 7
    owner.face(0)
    owner.keys(*"87654321")
    assert [face.number for face in owner.die.faces] == [8, 7, 5, 6, 1, 2, 4, 3]
    assert [face.red for face in owner.die.faces] == [(0,), (1,), (2,), (0,), (), (0,), (0,), (1,)]
    # Side 8: Block 12, a white shield, Dodge, and at corner A a long red arrow of 10 and a green dot.
    owner.keys("Return", "1", "2", "Tab", "Tab", "d", "Tab", "l", "Tab", "r", "Tab", "1", "0", "Tab", "Space")
    eight = owner.die.faces[0]
    assert (eight.block, eight.effect, eight.green) == (12, "dodge", (Dot(corner=0),))
    assert eight.arrows == (Arrow(corner=0, range="long", colour="red", strength=10),)
    owner.keys("Return", *(key for block in "234567" for key in ("Return", block)))
    assert [face.block for face in owner.die.faces] == [12, 7, 5, 6, None, 2, 4, 3]
    assert owner.problems() == ["The die is sound."]
    owner.keys("Ctrl+Z")
    assert owner.problems() == ["Side 7 needs a Block."]
    press_button(owner.dialog, "Redo")
    assert owner["block"].value() == 7
    click(owner["stock"])
    assert owner.die is None


def test_faces_are_clicked_and_a_problem_leads_to_its_face_and_fix(owner):
    owner = owner(die())
    owner.face(3)
    fill_in(owner["attack.1"], 6)
    assert [(each.corner, each.strength) for each in owner.die.faces[3].arrows] == [(0, 6), (1, 6)]
    assert owner["attack.0"].value() == 6
    choose(owner["add_arrow"], "B")
    choose(owner["range.4"], "All")
    assert owner.die.faces[3].arrows[2] == Arrow(corner=1, range="all", colour="red")
    fill_in(owner["attack.4"], "")
    owner.keys("Backspace", "9")
    assert owner.die.faces[3].arrows[2] == Arrow(corner=1, range="all", colour="red", strength=9)
    owner.keys("Backspace", "Tab")
    assert not owner["range.4"].isVisible()
    choose(owner["effect"], "Call Tank")
    # This face points up, with corner A at the top.
    top = owner["face"].transform().map(QPointF(0, -85)).toPoint()
    QTest.mouseClick(owner["face"], LEFT, NONE, top)
    owner.face(2)
    click(owner["copy"])
    click(owner["turn"])
    # This one's corners run the other way round: A, C, B.
    four = owner.die.faces[2]
    assert (four.calls, four.green, [each.corner for each in four.arrows]) == (
        "tank",
        (Dot(corner=2),),
        [2, 1],
    )
    sound = owner.die
    owner.face(3)
    before = owner["net"].grab().toImage()
    QTest.mouseClick(owner["face"], RIGHT, NONE, top)
    assert owner.problems() == ["Side 3 has a red dot that leads to Side 4, not to Side 2."]
    badge = (owner["net"].middle_of(3) + QPointF(20, 25)).toPoint()
    assert owner["net"].grab().toImage().pixel(badge) != before.pixel(badge)
    owner.face(6)
    click_item(owner["problems"], owner["problems"].item(0))
    assert owner["number"].currentText() == "3"
    click(owner["fix"])
    assert owner.die == sound


def test_it_becomes_an_ogre_of_another_class_with_a_tracking_card(owner):
    owner = owner(die())
    for name, text in (("points", 40), ("team", "<b>Us"), ("edge", 4), ("class", "Land Ship")):
        fill_in(owner[name], text)
    assert (owner.die.points, owner.die.team, owner.die.edge) == (40, "<b>Us", 4)
    assert (owner.die.family, owner.document.history.count()) == ("land_ship", 4)
    choose(owner["picture"], "Ogre Mark V")
    assert (owner.document.committed.unit_types[0].like, owner.die.points) == ("ogre_mk5", 40)
    choose(owner["picture"], "Howitzer")
    bar = owner["tabs"].tabBar()
    QTest.mouseClick(bar, LEFT, NONE, bar.tabRect(1).center())
    click(owner["card"])
    click(owner["add_system"])
    click(owner["add_line"])
    for name, text in (
        ("system.1.name", "Rack"),
        ("system.1.block", 7),
        ("system.1.circles", 3),
        ("treads.1", 5),
    ):
        fill_in(owner[name], text)
    click(owner["system.1.expended"])
    click(owner["system.0.remove"])
    choose(owner["system.0.colour"], "Yellow (Y)")
    (rack,) = owner.die.card.systems
    assert (rack.name, rack.colour, rack.block, rack.circles, rack.expended) == ("Rack", "yellow", 7, 3, True)
    assert (owner["system.0.name"].text(), owner.die.card.treads) == ("Rack", (8, 5))
    assert owner["card_picture"].isVisible() and "line 1 of treads" in owner.problems()[0]
    QTest.mouseClick(bar, LEFT, NONE, bar.tabRect(0).center())
    fill_in(owner["line.2"], 1)
    assert (owner.die.faces[0].green, owner.problems()) == ((Dot(corner=2, line=1),), ["The die is sound."])
    page = owner.dialog.area.widget()
    controls = [each for kind in (QAbstractButton, QComboBox, QSpinBox) for each in page.findChildren(kind)]
    assert [
        each for each in controls if each.isVisible() and not (each.toolTip() and each.accessibleName())
    ] == []
    assert (
        owner.dialog.area.horizontalScrollBar().maximum()
        == owner.dialog.area.verticalScrollBar().maximum()
        == 0
    )
