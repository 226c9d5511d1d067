"""The record-sheet editor, by clicks and keys."""

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from hexwright.edits.paths import replaced
from hexwright.model.problems import Where
from hexwright.widgets.access import Access
from hexwright.widgets.docks.properties import Properties
from hexwright.widgets.document import Document
from hexwright.widgets.forms.popout import PopOut
from hexwright.widgets.toolbox import Toolbox
from hexwright.widgets.workspace import Workspace
from tests.shellshock.test_sheet_checks import TANK, having
from tests.window import audit
from tests.window.user import LEFT, NONE, choose, click, click_action, click_item, fill_in, settle

SOUND = ["The sheet is sound."]


class Designer:
    def __init__(self, qtbot, blueprint):
        Access.install()
        self.document, self.holder = Document(having(blueprint)), QObject()
        self.workspace = Workspace(self.holder)
        self.dock = Properties(self.workspace, Toolbox(self.workspace))
        self.workspace.switch(self.document)
        self.document.select(Where(part="unit_type", id="badger"))
        self.dock.show()
        click(self.dock.page.findChild(QWidget, "sheet.edit"))
        self.dialog = self.dock.findChild(PopOut)
        self.dialog.resize(1346, 700)
        self.dialog.activateWindow()
        qtbot.waitUntil(self.dialog.isActiveWindow)

    def __getitem__(self, name):
        return self.dialog.area.widget().findChild(QWidget, f"sheet.{name}")

    @property
    def record(self):
        return self.document.committed.unit_types[0].blueprint

    def keys(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))
        settle()

    def page(self, index):
        bar = self["tabs"].tabBar()
        QTest.mouseClick(bar, LEFT, NONE, bar.tabRect(index).center())
        settle()

    def from_menu(self, name, text):
        menu = self[name].menu()
        (action,) = (each for each in menu.actions() if each.text().startswith(text))
        QTimer.singleShot(0, lambda: click_action(menu, action))
        click(self[name])

    def problems(self):
        return [self["problems"].item(row).text() for row in range(self["problems"].count())]


@pytest.fixture
def designer(qtbot):
    made = []
    yield lambda blueprint: made.append(Designer(qtbot, blueprint)) or made[0]
    made[0].dialog.reject()
    made[0].dock.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_a_vehicle_is_built_from_a_stock_one_and_undone(designer):
    designer = designer(None)
    # On the way to 12, the 1 must not cut the table short.
    fill_in(designer["speeds"], 12)
    designer.keys("Tab", "Tab", "Tab", "Tab", "1")
    record = designer.record
    assert (len(record.speeds), len(record.road_speeds)) == (13, 3)
    assert [each.turn for each in record.speeds[:11]] == [0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3]
    preview = designer["preview"]
    QTest.mouseClick(preview, LEFT, NONE, preview.place("defense").center().toPoint())
    settle()
    fill_in(designer["armor.rear"], 20)
    assert preview.sheet.marks.armor == (36, 22, 20, 22)
    designer.page(3)
    click(designer["sections"])
    assert designer.problems() == ["Turret 2 has no weapons."]
    designer.page(2)
    designer.from_menu("weapons", "10mm Railgun")
    fill_in(designer["weapons.3.bins.0.rounds"], 9)
    choose(designer["weapons.3.against"], "Missile")
    gun = designer.record.weapons[3]
    assert (gun.section, gun.against, gun.bins[0].rounds) == ("turret-2", "missile", 9)
    assert designer.problems() == SOUND
    designer["weapons.3.kreigs"].setFocus()
    designer.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (len(designer.record.weapons), designer["tabs"].currentIndex()) == (3, 2)
    designer.from_menu("start", "Whippet")
    assert (designer.record, designer["ecv"].value()) == (None, designer["preview"].sheet.record.ecv)
    assert designer["preview"].sheet.silhouette == "whippet"


def test_a_problem_leads_to_its_field_and_its_fix(designer):
    designer = designer(replaced(TANK, ("weapons", 2, "kreigs"), 9))
    click_item(designer["problems"], designer["problems"].item(0))
    assert QApplication.focusWidget() is designer["weapons.2.kreigs"]
    click(designer["fix"])
    assert (designer.record.equipment[-1].purpose, designer.record.equipment[-1].bonus) == ("power", 3)
    designer.page(5)
    fill_in(designer["locations.17"], "b, 7C")
    assert designer.record.locations[17] == ("b", "C")
    assert designer.problems() == ["Row 18 of the location chart has b, which is nothing's letter."]
    click(designer["fix"])
    assert (designer["locations.17"].text(), designer.problems()) == ("B C", SOUND)
    designer.page(4)
    fill_in(designer["equipment.0.letter"], "zz")
    designer.keys("Return")
    assert designer.record.locations[17] == ("zz", "C") and designer.dialog.isVisible()
    click(designer["equipment.1.remove"])
    assert designer.record.locations[17] == ("zz",)


def test_every_page_fits_is_explained_and_can_be_reached_by_keyboard(designer):
    designer = designer(None)
    for index in range(designer["tabs"].count()):
        designer.page(index)
        assert not (faults := audit.faults(designer.dialog)), "\n".join(faults)
        assert not designer["tabs"].currentWidget().horizontalScrollBar().maximum()


@pytest.mark.parametrize(("page", "field", "text"), [(0, "speeds", 4), (3, "crew.2.letter", "Z")])
def test_undo_drops_what_is_half_typed(designer, page, field, text):
    designer = designer(None)
    designer.page(3)
    click(designer["crew"])
    designer.page(page)
    fill_in(designer[field], text)
    designer.keys("Ctrl+Z")
    assert designer.record is None and designer.document.history.canRedo()
