import pytest

from hexwright.widgets.lab.running import Runner
from hexwright.widgets.tracing import jobs
from tests.lab.hands import open_lab, ridge
from tests.window.conftest import launch, user

__all__ = ["launch", "user"]


@pytest.fixture(autouse=True)
def _no_progress_dialogs(monkeypatch):
    """Whether one shows would depend on the computer's speed."""
    monkeypatch.setattr(jobs, "MOMENT_SECONDS", 60)


@pytest.fixture
def lab(user, monkeypatch):
    """The lab of a tiny scenario, which plays on a thread of this process."""
    monkeypatch.setattr(Runner, "jobs", 0)
    return open_lab(user, ridge())
