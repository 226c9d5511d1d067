import pytest

from tests.cli.conftest import hexwright  # noqa: F401
from tests.window.conftest import launch, user  # noqa: F401


@pytest.fixture
def saved(tmp_path):
    def save(text, name="map.tmx"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save
