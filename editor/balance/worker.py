"""A process that plays games. It reads a pickled series and then indexes, and ends when its input closes."""

from __future__ import annotations

import gc
import pickle
import sys
from contextlib import suppress

from .games import play


def main() -> None:
    orders, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        sys.path[:] = pickle.load(orders)
        series = pickle.load(orders)
        # Games make little cyclic garbage, and walking their caches took up to a quarter of the time.
        gc.freeze()
        gc.set_threshold(100_000, 50, 100)
        while True:
            pickle.dump(play(series, pickle.load(orders)), replies)
            replies.flush()


if __name__ == "__main__":
    main()
