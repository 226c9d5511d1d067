"""Kills a process in the middle of its saves: python tests/safety/killing.py KILLS [plain]

The savers are forked, so this runs in a process of its own, with no threads.
"""

import json
import os
import signal
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from hexwright.model import files, library, personal
from hexwright.model.tether import Tether


def plainly(document, path):
    """How not to save, to show that the check can fail."""
    data = files.encoded(document, path)
    with path.open("wb", buffering=0) as file:
        for start in range(0, len(data), 4096):
            file.write(data[start : start + 4096])
        os.fsync(file.fileno())


def kill_savers(folder, kills, is_plain=False):
    path, moments = folder / "work" / "mine.hwscenario", Random(1)
    path.parent.mkdir()
    os.environ["HEXWRIGHT_HOME"] = str(folder / "home")
    versions = [library.scenario("basic").changed(briefing=letter * 200_000) for letter in "ab"]
    texts = {id(each): files.encoded(each, path) for each in versions}
    whole = list(texts.values())
    # Laying the text out touches no file, and would otherwise be where most kills fell.
    files.encoded = lambda document, _: texts[id(document)]
    path.write_bytes(whole[0])
    counts = dict.fromkeys(("old", "new", "broken", "broken_backups", "left_a_draft", "most_drafts"), 0)

    def drafts():
        return list(path.parent.glob(".hexwright-*"))

    for _ in range(kills):
        hear, tell = os.pipe()
        before, saver = path.read_bytes(), os.fork()
        if not saver:
            try:
                save = plainly if is_plain else Tether(path).write
                turn = before == whole[0]
                start = time.perf_counter()
                save(versions[turn], path)
                os.write(tell, f"{time.perf_counter() - start}".encode())
                turn = not turn
                while True:
                    save(versions[turn], path)
                    turn = not turn
            finally:
                os._exit(1)
        os.close(tell)
        # Its first save shows how long one takes just now, so that the kills fall all through the next two.
        time.sleep(moments.uniform(0, 2) * float(os.read(hear, 64)))
        os.kill(saver, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(saver, 0)[1]), "the saver failed by itself"
        os.close(hear)
        after = path.read_bytes()
        counts["broken" if after not in whole else "new" if after == before else "old"] += 1
        counts["broken_backups"] += sum(each.path.read_bytes() not in whole for each in personal.backups())
        counts["left_a_draft"] += bool(drafts())
        counts["most_drafts"] = max(counts["most_drafts"], len(drafts()))
        if after not in whole:
            path.write_bytes(whole[0])
    file = Tether(path)
    for version in (*versions, *versions):
        file.write(version, path)
    return counts | {"drafts_after_saving": len(list(folder.rglob(".hexwright-*")))}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(kill_savers(Path(scratch), int(sys.argv[1]), "plain" in sys.argv[2:])))
