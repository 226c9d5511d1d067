"""Random gestures in the real window, which must raise nothing.

python -m benchmarks.monkey [--gestures N] [--seed N]

It needs no display, writes only in a temporary folder, and neither prints nor opens other programs.
"""

import argparse
import faulthandler
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler

from hexwright.widgets.app import application
from tests.window.monkey.run import Monkey

_HANG_SECONDS = 300


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gestures", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    faulthandler.enable()
    app, began, told = application(), time.monotonic(), set()

    warnings = Counter()
    qInstallMessageHandler(lambda kind, place, text: warnings.update([text] * ("plugin" not in text)))

    def tell(monkey):
        for kind in monkey.faults.keys() - told:
            told.add(kind)
            print(monkey.faults[kind], flush=True)

    def watch(monkey):
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
        tell(monkey)
        if monkey.made % 500 == 0:
            print(f"{monkey.made} gestures, {time.monotonic() - began:.0f} s", file=sys.stderr, flush=True)

    with tempfile.TemporaryDirectory() as folder:
        monkey = Monkey(Path(folder).resolve(), asked.seed, watch=watch).run(asked.gestures)
    tell(monkey)
    for heading, counts in (monkey.reached | {"warnings from Qt": warnings}).items():
        met = ", ".join(f"{name} {count}" for name, count in sorted(counts.items()) if count)
        missed = ", ".join(name for name, count in counts.items() if not count)
        print(
            f"\n{heading[0].upper()}{heading[1:]} ({len(+counts)}): {met}"
            + f"\nNever: {missed}" * bool(missed)
        )
    seconds = time.monotonic() - began
    print(
        f"\nSeed {asked.seed}: {monkey.made} gestures in {seconds:.0f} s, {len(monkey.faults)} kinds of fault"
    )
    app.quit()
    return bool(monkey.faults)


if __name__ == "__main__":
    sys.exit(main())
