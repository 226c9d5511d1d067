import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from hexwright.cli.desktop import obstacle

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Containers often forbid cached bytecode, and then each process that a test starts compiles Hexwright again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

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
    # Importing makes many objects and little garbage.
    gc.set_threshold(200_000, 20, 20)


def pytest_collection_finish() -> None:
    # The collector would otherwise walk every module and test case again and again.
    gc.freeze()
    gc.set_threshold(100_000, 50, 50)
