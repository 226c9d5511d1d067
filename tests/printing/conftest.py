import pytest


@pytest.fixture(autouse=True)
def _fonts(qapp):
    pass
