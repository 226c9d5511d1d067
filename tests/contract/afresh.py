"""Playing recordings again in a new process."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from hexwright.engine import replay
from hexwright.model.replay import Replay
from hexwright.rulesets import ruleset


def replayed_afresh(recordings: Iterable[Replay]) -> list[str]:
    """How these games differ when played again in a new process, whose strings hash otherwise."""
    printed = subprocess.check_output(
        [sys.executable, "-m", __name__],
        input="\n".join(each.model_dump_json() for each in recordings),
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        encoding="utf-8",
    )
    return printed.splitlines()


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        recording = Replay.model_validate_json(line)
        print(recording.seed, replay.difference(recording, ruleset(recording.scenario.ruleset)) or "same")
