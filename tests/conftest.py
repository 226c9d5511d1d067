import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from hexwright.cli.desktop import obstacle

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_configure() -> None:
    # Before pytest-qt imports Qt, so that a missing library gets its fix named rather than a crash.
    if reason := obstacle():
        raise pytest.UsageError(reason)


def pytest_collection_finish() -> None:
    # The collector would otherwise walk every module and test case again and again.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
