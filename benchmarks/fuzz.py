"""Damaged files, each of which must open or be refused with a message: never a traceback, and never a hang.

python -m benchmarks.fuzz [--inputs N] [--seed N] [--reader NAME]... [--every N]

One in `--every` of the inputs that open is also saved, read again and validated; a replay is also shown.
A fault is printed with its reader and number, which `tests.reading.fuzzing.mutated` turns back into the file.
"""

import argparse
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from tests.reading.fuzzing import READERS, outcome

_HANG_SECONDS = 10


class Hang(BaseException):
    pass


def _hang(*_):
    raise Hang


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="The number of the first input.")
    parser.add_argument("--reader", action="append", choices=READERS)
    parser.add_argument("--every", type=int, default=4)
    asked = parser.parse_args()
    readers, counts, faults, slowest = asked.reader or READERS, Counter(), Counter(), 0.0
    # Processor time, so that a busy machine is not taken for a hang. Windows has no such timer.
    signal.signal(signal.SIGPROF, _hang)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(asked.seed, asked.seed + asked.inputs):
            reader = readers[number % len(readers)]
            thorough, began = number // len(readers) % asked.every == 0, time.process_time()
            signal.setitimer(signal.ITIMER_PROF, _HANG_SECONDS)
            try:
                result = outcome(reader, number, Path(folder), thorough)
            except (Exception, Hang) as failure:
                result, frame = "fault", traceback.extract_tb(failure.__traceback__)[-1]
                kind = f"{type(failure).__name__} at {Path(frame.filename).name}:{frame.lineno}"
                faults[kind] += 1
                if faults[kind] <= 3:
                    print(f"{reader} {number}: {kind}: {ascii(str(failure))[:300]}", flush=True)
            signal.setitimer(signal.ITIMER_PROF, 0)
            slowest = max(slowest, time.process_time() - began)
            counts[reader, result] += 1
            counts[reader, "used"] += thorough and result == "opened"
    print(f"{'reader':12}{'refused':>9}{'opened':>9}{'used':>9}{'faults':>9}")
    for reader in readers:
        print(
            f"{reader:12}", *(f"{counts[reader, each]:8}" for each in ("refused", "opened", "used", "fault"))
        )
    print(
        f"{asked.inputs:,} inputs in {time.process_time():.0f} s; the slowest took {slowest:.2f} s.",
        dict(faults),
    )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
