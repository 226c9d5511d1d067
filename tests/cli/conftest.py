import json
from typing import NamedTuple

import pytest

from hexwright.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def hexwright(capsys, tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    for forcing in ("FORCE_COLOR", "TTY_COMPATIBLE", "HEXWRIGHT_DEBUG"):
        monkeypatch.delenv(forcing, raising=False)

    def run(words):
        with pytest.raises(SystemExit) as stop:
            main(words.split())
        return Run(stop.value.code, *capsys.readouterr())

    return run
