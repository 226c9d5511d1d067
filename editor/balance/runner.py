"""Plays a series of games in worker processes."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from queue import Empty, Queue

from .games import Played, Series, play

# How soon a cancellation is noticed.
_PATIENCE = 0.05


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(
    series: Series, indexes: Iterable[int], jobs: int | None = None, cancelled: Callable[[], bool] = bool
) -> Generator[Played, None, None]:
    """The games as they finish, in no set order. With no `jobs` it uses every core, and with 0 this process.

    Once it is cancelled or closed, no worker is left.
    """
    if jobs == 0:
        yield from (play(series, index) for index in indexes if not cancelled())
        return
    crew = _Crew(series, iter(indexes), jobs or cores())
    try:
        while crew.working and not cancelled():
            if played := crew.collect():
                yield played
    finally:
        crew.dismiss()


class _Crew:
    """A thread attends to each worker, which has one game at a time, so a death costs only that game."""

    def __init__(self, series: Series, indexes: Iterator[int], size: int) -> None:
        self._orders = pickle.dumps(sys.path) + pickle.dumps(series)
        self._indexes = indexes
        self._lock = threading.Lock()
        self._workers: set[subprocess.Popen[bytes]] = set()
        self._dismissed = False
        # None is a thread's last word.
        self._finished: Queue[Played | None] = Queue()
        self._threads = [threading.Thread(target=self._attend, daemon=True) for _ in range(size)]
        self.working = size
        for thread in self._threads:
            thread.start()

    def collect(self) -> Played | None:
        try:
            played = self._finished.get(timeout=_PATIENCE)
        except Empty:
            return None
        self.working -= played is None
        return played

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            for worker in self._workers:
                worker.kill()
        for thread in self._threads:
            thread.join()

    def _next(self) -> int | None:
        with self._lock:
            return None if self._dismissed else next(self._indexes, None)

    def _attend(self) -> None:
        worker: subprocess.Popen[bytes] | None = None
        try:
            while (index := self._next()) is not None:
                try:
                    orders = b"" if worker else self._orders
                    worker = worker or self._hire()
                    assert worker.stdin and worker.stdout
                    worker.stdin.write(orders + pickle.dumps(index))
                    worker.stdin.flush()
                    self._finished.put(pickle.load(worker.stdout))
                except (OSError, EOFError, pickle.UnpicklingError) as failure:
                    cause = (
                        f"ended with the status {self._release(worker)}" if worker else f"failed: {failure}"
                    )
                    self._finished.put(Played(index, None, fault=f"The process that played it {cause}"))
                    worker = None
        finally:
            if worker:
                self._release(worker)
            self._finished.put(None)

    def _hire(self) -> subprocess.Popen[bytes]:
        with self._lock:
            worker = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            self._workers.add(worker)
            if self._dismissed:
                worker.kill()
            return worker

    def _release(self, worker: subprocess.Popen[bytes]) -> int:
        with self._lock:
            self._workers.discard(worker)
        worker.kill()
        with suppress(OSError), worker:
            pass
        return worker.wait()
