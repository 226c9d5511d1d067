"""Two of the book's scenarios, built from nothing through the forms alone."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from hexwright.checks.validate import problems
from hexwright.model import files, library
from hexwright.model.scenario import Scenario
from tests.window.meaning import game, meaning
from tests.window.user import User, choose, click, fill_in, press_button, settle


class Designer(User):
    """Each control is named from the part in hand, so `zone` may be `groups.0.zone`."""

    part = ""

    def field(self, name):
        name, dialog = f"{self.part}.{name}".strip("."), QApplication.activeModalWidget()
        widget = dialog.area.findChild(QWidget, name) if dialog else super().field(name)
        settle()
        assert widget.isVisible() and widget.isEnabled(), name
        return widget

    def go(self, row, part="", nth=0):
        self.outline(row, nth)
        self.part = part

    def click(self, *names):
        for name in names:
            click(self.field(name))

    def type(self, name, text):
        fill_in(self.field(name), text)

    def pick(self, name, text):
        choose(self.field(name), text)

    def untick(self, name, key):
        button = self.field(name)

        def answer():
            click(button.menu().boxes[key])
            QTest.keyClick(button.menu(), Qt.Key.Key_Escape)

        QTimer.singleShot(0, answer)
        click(button)

    def start(self, title):
        def answer(dialog):
            fill_in(dialog.title, title)
            self.click_tile(dialog.maps, "board g1")
            press_button(dialog, "Create")

        with self.answering(answer):
            self.keys("Ctrl+N")
        # Nothing here looks at the picture.
        self.window.setUpdatesEnabled(False)
        for number, (old, new) in enumerate((("Attacker", "Combine"), ("Defender", "Paneurope"))):
            self.go(old, f"sides.{number}")
            self.type("name", new)
        self.go("Rules", "options")
        self.pick("stacking", "Five units a hex")
        self.pick("contact", "Overrun combat")
        self.click("terrain_damage", "bridge_damage")

    def budgets(self, *amounts):
        """Armor units, and then infantry squads."""
        for number, amount in enumerate(amounts):
            self.click("budgets.add")
            self.type(f"budgets.{number}.amount", amount)

    def exit(self, name, *areas):
        self.go("Add an exit", f"exits.{len(self.scenario.exits)}")
        self.type("name", name)
        self.pick("zone", areas[0])
        for number, area in enumerate(areas[1:], 1):
            self.click("zone.add")
            self.pick(f"zone.{number}", area)

    def score(self, points, side="Combine"):
        self.go("Add a scoring rule", f"victory.scoring.{len(self.scenario.victory.scoring)}")
        self.pick("side", side)
        self.type("points", points)

    def bands(self, *leads):
        def answer(dialog):
            choose(dialog.findChild(QWidget, "preset.count"), f"{len(leads) + 1} bands")
            for number, lead in enumerate(leads):
                fill_in(dialog.findChild(QWidget, f"preset.least.{number}"), lead)
            press_button(dialog, "Add")

        self.go("Victory", "victory")
        with self.answering(answer):
            self.click("preset.bands")

    def saved(self, folder):
        self.save_as(path := folder / "built.hwscenario")
        return files.read(path, Scenario)


def check_equivalent(built, name):
    shipped = library.scenario(name).changed(variants=())
    ours, theirs = meaning(built), meaning(shipped)
    for part in theirs:
        assert ours[part] == theirs[part], part
    assert [each.code for each in problems(built)] == [each.code for each in problems(shipped)]
    (events, result), (wanted, their_result) = game(built, 3), game(shipped, 3)
    assert len(wanted) > 200 and events == wanted
    assert (result.winner, result.points) == (their_result.winner, their_result.points)


def test_raid(user, tmp_path):
    me = Designer(user.qtbot, user.window)
    me.start("Raid")

    me.go("Main force", "groups.0")
    me.pick("arrival", "Enters during play")
    me.pick("units.add", "GEV")
    me.type("units.0.count", 10)

    me.go("Main force", "groups.1", 1)
    me.type("name", "Garrison")
    me.budgets(4, 20)
    me.click("camouflaged", "timed")
    for kind in ("Command Post", "Mobile CP", "Dummy"):
        me.pick("units.add", kind)
    me.type("units.2.count", 2)
    me.pick("constraints.add", "Units keep apart")
    me.pick("constraints.0.units.kind", "Command posts")
    me.type("constraints.0.distance", 12)
    for number, (name, defense) in enumerate((("CP Alpha", 3), ("CP Beta", 1))):
        me.click(f"units.{number}.edit")
        me.type(f"units.{number}.name", name)
        me.type(f"units.{number}.stats.defense", defense)
        me.click(f"units.{number}.back")

    me.go("Add a dice table", "tables.0")
    for number, kind in enumerate(("Heavy Tank", "Light Tank", "Missile Tank", "GEV", "GEV", "Infantry")):
        me.pick(f"units.{number}.units.0.type", kind)
    me.type("units.1.units.0.count", 2)
    me.type("units.5.units.0.count", 3)
    me.click("entries.pick")
    for label in ("2315", "2304", "1801", "0401", "0104"):
        me.drag(label)
    me.keys("Esc")
    me.pick("entries.5.zone.kind", "An edge")

    me.exit("Home", "The south edge")
    me.pick("units.whose", "Combine")
    me.exit("Withdrawal", "The north edge", "The east edge", "The west edge")
    me.pick("units.whose", "Paneurope")
    me.pick("units.more", "Except some")
    me.pick("units.unless.0.kind", "Command posts")

    me.score(25)
    me.pick("units.whose", "CP Alpha of Garrison")
    me.score(15)
    me.pick("units.whose", "Any side")
    me.pick("units.kind", "Mobile CP")
    for points, what, state in (
        (3, "Town hexes", "damaged"),
        (8, "Town hexes", "destroyed"),
        (8, "River bridges", "destroyed"),
        (4, "Stream bridges", "destroyed"),
        (2, "Railroad hexes", "destroyed"),
    ):
        me.score(points)
        me.pick("for", "Each map feature")
        me.pick("per.what", what)
        me.pick("per.state", state)
    me.bands(150, 110, 80, 30)

    check_equivalent(me.saved(tmp_path), "raid")


def test_the_train(user, tmp_path):
    me = Designer(user.qtbot, user.window)
    me.start("The Train")

    me.go("Add a zone", "zones.0")
    me.type("name", "Across the river")
    me.pick("shape.kind", "A landmark of a board")
    me.pick("shape.name", "South east")
    me.go("Add a zone", "zones.1")
    me.type("name", "Escort's ground")
    me.pick("shape.kind", "The whole map")
    me.pick("shape.kind", "One area without others")
    me.pick("shape.zones.1.kind", "A named zone")
    me.pick("shape.zones.1.kind", "A buffer around an area")
    me.type("shape.zones.1.distance", 3)

    me.go("Main force", "groups.0")
    me.pick("zone", "Across the river")
    me.budgets(16, 12)
    me.go("Main force", "groups.1", 1)
    me.type("name", "Second wave")
    me.pick("side", "Combine")
    me.pick("zone", "Across the river")
    me.pick("arrival", "Enters during play")
    me.type("arrival.turn", 2)
    me.budgets(4)
    me.untick("budgets.0.types", "howitzer")
    me.go("Paneurope")
    me.go("Add a force", "groups.2")
    me.pick("zone", "Escort's ground")
    me.budgets(12, 20)
    me.go("Add a force", "groups.3")
    me.type("name", "Train")
    me.pick("arrival", "Enters during play")
    me.pick("zone", "The west edge")
    me.type("arrival.turn", 4)
    me.click("arrival.secret")
    me.pick("arrival.may_wait", "Units must enter at once")
    me.pick("units.add", "Train")
    me.go("Order of set-up", "setup")
    me.click("1.up")

    me.exit("Down the line", "The east edge")
    me.pick("units.kind", "Trains")
    me.exit("Withdrawal", "The north edge", "The west edge")
    me.pick("units.whose", "Paneurope")
    me.exit("Home", "Across the river", "The south edge")
    me.pick("units.whose", "Combine")

    def train(points, state, side="Combine"):
        me.score(points, side)
        me.pick("units.whose", "Any side")
        me.pick("units.kind", "Trains")
        me.pick("units.state", state)

    train(20, "destroyed")
    me.pick("units.more", "Except some")
    me.pick("units.unless.0.kind", "Any type")
    me.pick("units.unless.0.more", "In a state, such as destroyed")
    me.pick("units.unless.0.state", "captured")
    train(10, "stranded by cut track")
    train(10, "captured")
    train(5, "escaped")
    me.pick("units.exit", "Withdrawal")
    train(15, "escaped", "Paneurope")
    me.pick("units.exit", "Down the line")
    me.score(-12, "Paneurope")
    me.pick("for", "Each map feature")
    me.pick("per.what", "River bridges")
    me.pick("per.by", "Paneurope")

    for number, (side, lead, winner, degree) in enumerate(
        [
            (side, lead, side if degree else None, degree)
            for lead, degree in ((40, 2), (20, 1), (1, 0))
            for side in ("Combine", "Paneurope")
        ]
    ):
        me.go("Add a victory level", f"victory.levels.{number}")
        me.pick("winner", winner or "Nobody: a draw")
        if degree > 1:
            me.type("degree", degree)
        me.pick("when.conditions.0.kind", "Points, strength or turn")
        me.pick("when.conditions.0.left.source", f"{side}'s lead in points")
        me.type("when.conditions.0.right", lead)

    me.go("Victory", "victory")
    me.click("more", "plays_on", "ends.add", "ends.add")
    me.pick("ends.0.state", "destroyed or escaped")
    me.pick("ends.1.units.whose", "Combine")
    me.pick("ends.1.state", "destroyed or escaped")
    me.pick("ends.1.kind", "A set of conditions")
    me.pick("ends.1.of", "All")
    me.click("ends.1.conditions.add")
    me.part = "victory.ends.1.conditions.1"
    me.pick("kind", "A set of conditions")
    me.click("open")
    me.pick("of", "None")
    me.pick("conditions.0.quantifier", "Any")
    me.pick("conditions.0.units.whose", "Any side")
    me.pick("conditions.0.units.kind", "Trains")
    me.pick("conditions.0.state", "waiting to enter")
    me.click("conditions.add")
    me.pick("conditions.1.kind", "A train's track is open")
    press_button(QApplication.activeModalWidget(), "Close")

    check_equivalent(me.saved(tmp_path), "the-train")
