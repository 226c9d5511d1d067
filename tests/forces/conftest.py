import pytest

from hexwright.edits.items import new_scenario
from hexwright.maps.assemble import layout_of
from hexwright.model.board import blank_board
from hexwright.widgets.document import Document
from tests.window.conftest import launch, user  # noqa: F401


@pytest.fixture(autouse=True)
def no_background_checks(monkeypatch):
    """No test here reads the Problems list, and its worker would cost more than they do."""
    monkeypatch.setattr("hexwright.widgets.validation._PAUSE_MS", 3_600_000)


@pytest.fixture
def blank(user):  # noqa: F811
    """A user with an empty scenario of 10 by 8 clear hexes."""
    user.window.edit(Document(new_scenario("Untitled", "ogre", layout_of(blank_board(10, 8)))))
    return user


@pytest.fixture
def force(blank):
    """A user who is looking at the attacker's empty force."""
    blank.outline("Main force")
    return blank
