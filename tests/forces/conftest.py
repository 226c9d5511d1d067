import pytest

from tests.window.conftest import blank, launch, user  # noqa: F401


@pytest.fixture
def force(blank):  # noqa: F811
    """A user who is looking at the attacker's empty force."""
    blank.outline("Main force")
    return blank
