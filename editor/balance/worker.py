"""A process that plays games. It reads pickled series and indexes, and ends when its input closes."""

from __future__ import annotations

import gc
import pickle
import sys
from contextlib import suppress

from .games import Series, play


def main() -> None:
    orders, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        sys.path[:] = pickle.load(orders)
        known: list[Series] = []
        # Games make little cyclic garbage, and walking their caches took up to a quarter of the time.
        gc.freeze()
        gc.set_threshold(100_000, 50, 100)
        while True:
            order = pickle.load(orders)
            if isinstance(order, Series):
                known = [*known[-1:], order]
                continue
            which, index = order
            pickle.dump(play(known[which], index), replies)
            replies.flush()


if __name__ == "__main__":
    main()
