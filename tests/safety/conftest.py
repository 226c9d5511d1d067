import pytest

from hexwright.widgets.play import seats
from hexwright.widgets.play.screen import PlayScreen
from tests.window.conftest import basic, blank, launch, user  # noqa: F401


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(PlayScreen, "_speed", "Instant")
    monkeypatch.setattr(seats, "_last", seats.Choices())
    monkeypatch.setattr("hexwright.widgets.safety.watching._LOOK_MS", 10)
    monkeypatch.setattr("hexwright.widgets.safety.autosave._TICK_MS", 10)
