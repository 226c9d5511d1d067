import pytest

from tests.cli.conftest import hexwright
from tests.window.conftest import basic, blank, launch, user

__all__ = ["basic", "blank", "hexwright", "launch", "user"]


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXWRIGHT_HOME", str(tmp_path / "home"))
