"""Tiny Diceland tables on a real play-test screen, and a person's hands to play them with."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from hexwright.engine.kit.actions import Buy, Done
from hexwright.hexes.geometry import Point
from hexwright.maps.table import INCH, toward
from hexwright.model.scenario import Scenario
from hexwright.rulesets.diceland import actions as a
from tests.play import driver
from tests.play.driver import LEFT, hold_still
from tests.window.user import move_pointer

# By place on the die. Place 4 is Side 8, and its red dot leads to Side 7.
NUMBERS, REDS = (1, 2, 4, 3, 8, 7, 5, 6), ((), (0,), (0,), (1,), (0,), (1,), (2,), (0,))


def design(name, like="light_tank", arrows=({"strength": 3},), die=None, **face):
    """A die whose faces are all alike: Block 5, and a green dot in every corner."""
    green = [{"corner": corner} for corner in range(3)]
    faces = [
        {"number": number, "block": 5 if red else None, "red": red, "green": green, "arrows": arrows, **face}
        for number, red in zip(NUMBERS, REDS, strict=True)
    ]
    blueprint = {"kind": "die", "points": 4, "family": "tank", "faces": faces, **(die or {})}
    return {"id": name.lower(), "name": name, "like": like, "blueprint": blueprint}


_CARD = {
    "systems": [
        {"id": "main", "name": "Main Battery", "colour": "red", "block": 3, "circles": 1},
        {
            "id": "missiles",
            "name": "Missiles",
            "colour": "yellow",
            "block": 9,
            "circles": 2,
            "expended": True,
        },
    ],
    "treads": [10],
}
DESIGNS = [
    design("Tank"),
    design("Gun", arrows=[{"strength": 9, "range": "long"}], die={"points": 7}),
    design("Caller", effect="call", calls="tank", die={"family": "infantry"}),
    design("Jumper", effect="jump"),
    design(
        "Giant",
        "ogre_mk3",
        [{"colour": "red", "strength": 4}, {"corner": 1, "strength": 14, "range": "long"}],
        {"points": 50, "family": "ogre", "edge": 5, "card": _CARD},
        effect="shoot_and_move",
        block=20,
    ),
]


def table(south, north, budget=0, **options):
    """South goes first. A unit is "type" in hand, or "type x y heading" on its Side 8."""

    def group(side, text):
        units = []
        for number, each in enumerate(filter(None, text.split(", "))):
            kind, *lie = each.split()
            lie = dict(zip(("x", "y", "heading"), map(float, lie), strict=False), face=4) if lie else None
            units.append({"id": f"{side}-{number}", "type": kind, "lie": lie})
        budgets = [{"id": "points", "currency": "points", "amount": budget}] * (budget and not units)
        return {"id": side, "name": side.title(), "side": side, "units": units, "budgets": budgets}

    ends = [
        {"kind": "compare", "left": {"kind": "points", "side": side}, "test": ">=", "right": 50}
        for side in ("south", "north")
    ]
    return Scenario.model_validate(
        {
            "title": "Table",
            "ruleset": "diceland",
            "sides": [
                {"id": "south", "name": "South", "colour": "#2660a8"},
                {"id": "north", "name": "North", "colour": "#b8322a"},
            ],
            "tabletop": {"lines": [{"id": "s", "side": "south"}, {"id": "n", "side": "north", "bearing": 0}]},
            "unit_types": DESIGNS,
            "groups": [group("south", south), group("north", north)],
            "options": {"first": "order", "orient": False, **options},
            "victory": {"ends": ends},
        }
    )


class Hands:
    """Places are in inches."""

    def __init__(self, qtbot, screen):
        self.qtbot, self.screen, self.view = qtbot, screen, screen.view
        QApplication.processEvents()
        # The camera would otherwise settle in the middle of a gesture.
        screen.refresh()

    @property
    def state(self):
        return self.screen.match.state

    @property
    def last(self):
        return self.screen.match.actions[-1]

    @property
    def refusal(self):
        return self.screen.orders.refusal.text()

    @property
    def tags(self):
        return [tag.text for tag in self.screen.marks.sketch.tags]

    def pixel(self, x, y):
        return self.view.mapFromScene(QPointF(x * INCH, y * INCH))

    def click(self, x, y):
        self.qtbot.mouseClick(self.view.viewport(), LEFT, pos=self.pixel(x, y))

    def hover(self, x, y):
        hold_still(self.qtbot, self.screen)
        move_pointer(self.view.viewport(), self.pixel(x, y))
        QApplication.processEvents()

    def pull(self, start, end):
        self.qtbot.mousePress(self.view.viewport(), LEFT, pos=self.pixel(*start))
        self.qtbot.mouseMove(self.view.viewport(), self.pixel(*end))

    def let_go(self, end):
        self.qtbot.mouseRelease(self.view.viewport(), LEFT, pos=self.pixel(*end))

    def drag(self, start, end):
        self.pull(start, end)
        self.let_go(end)

    def tag(self, button):
        x, y = next(tag.at for tag in self.screen.marks.sketch.tags if tag.button == button)
        return x / INCH, y / INCH

    def button(self, name):
        driver.click_button(self.qtbot, self.screen, name)

    def keys(self, names):
        for name in names.split():
            driver.press(self.qtbot, self.screen, getattr(Qt.Key, f"Key_{name}"))

    def perform(self, action):
        """As near to a bot's action as a person comes."""
        unit = self.state.units.get(getattr(action, "caller", None) or getattr(action, "unit", 0))
        if unit and unit.lie and self.state.turn:
            self.click(*unit.lie.centre)
        match action:
            case Buy():
                self.button(f"buy/{action.group}/{action.budget}/{action.kind}")
            case Done() | a.Pass():
                self.keys("E")
            case a.ChooseFirst():
                self.button(f"first/{action.side}")
            case a.Orient():
                self.button(f"side/{action.face}")
            case a.Place():
                self.keys("Return")
            case a.Throw():
                kind = self.state.units[action.unit].type
                like = [each.id for each in self.state.hand(self.state.side) if each.type == kind]
                die = action.unit if action.unit == action.caller else like[0]
                self.button(f"{'call' if action.caller else 'hand'}/{die}")
                aim = Point(action.x, action.y)
                self.drag(aim, toward(action.bearing, max(1.5 * action.force, 1.5), aim))
            case a.Maneuver():
                self.click(*self.tag(f"tip/{action.corner}"))
            case a.Shoot():
                for name in (f"weapon/{action.colour}", f"system/{action.system}"):
                    if driver.find_button(self.screen, name):
                        self.button(name)
                if driver.find_button(self.screen, f"shoot/{action.target}"):
                    self.button(f"shoot/{action.target}")
                else:
                    self.click(*self.tag(f"shoot/{action.target}"))
            case a.Command():
                self.button("command")
