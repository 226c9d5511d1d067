import pytest

from tests.cli.conftest import hexwright as command  # noqa: F401


@pytest.fixture(autouse=True)
def _fonts(qapp):
    pass
