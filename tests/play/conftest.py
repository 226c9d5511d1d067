import pytest

from hexwright.rulesets.ogre import OGRE
from hexwright.widgets.play.screen import PlayScreen
from hexwright.widgets.play.seats import Seating
from tests.play.table import Table
from tests.window.chunks import share_chunks


@pytest.fixture
def sit(qtbot, monkeypatch):
    """Opens a play-test at the size that a laptop leaves for it. `dice` are the first rolls."""
    monkeypatch.setattr(PlayScreen, "_speed", "Instant")
    share_chunks(monkeypatch)
    screens = []

    def open_screen(scenario, bots=None, dice=(), seed=1, values=None, rules=OGRE):
        screen = PlayScreen(scenario, rules, Seating(bots or {}, seed, values or {}))
        screens.append(screen)
        qtbot.addWidget(screen)
        screen.resize(1366, 690)
        screen.show()
        qtbot.waitExposed(screen)
        return Table(qtbot, screen, dice)

    yield open_screen
    for screen in screens:
        screen.shut_down()
