"""Plays series of games in worker processes, or in any executor."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, Self

from .games import Played, Series, play

# How soon a cancellation is noticed.
_PATIENCE = 0.05
# Games that may be under way or waiting to be counted, for each worker. One long game then idles nobody.
_AHEAD = 16
# Nothing says how many workers another's executor has.
_ASSUMED_WORKERS = 32


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Job(NamedTuple):
    series: Series
    number: int


class Workers:
    """With no `jobs` it uses every core, and with 0 this process. Once it is closed, no worker is left."""

    def __init__(
        self, jobs: int | None = None, cancelled: Callable[[], bool] = bool, executor: Executor | None = None
    ) -> None:
        self.cancelled = cancelled
        self._executor = executor
        self._inline = jobs == 0 and executor is None
        self._ahead = _AHEAD * (jobs or (_ASSUMED_WORKERS if executor else cores()))
        self._crew = _Crew(cores() if executor else jobs or cores())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._crew.dismiss()

    def play(self, jobs: Iterable[Job]) -> Generator[Played, None, None]:
        """In the order given, so that what is counted when it is cancelled does not favour short games."""
        jobs = iter(jobs)
        if self._inline:
            while not self.cancelled() and (job := next(jobs, None)):
                yield replace(play(*job), series=job.series)
            return
        pending: deque[tuple[Job, Future[Played]]] = deque()
        try:
            while not self.cancelled():
                pending.extend((job, self._submit(job)) for job in islice(jobs, self._ahead - len(pending)))
                if not pending:
                    return
                job, future = pending[0]
                try:
                    played = future.result(_PATIENCE)
                except Exception as failure:
                    if isinstance(failure, TimeoutError) and not _has_failed(future):
                        continue
                    if self._executor is None:
                        raise
                    pending[0] = job, self._take_over(job, failure)
                else:
                    pending.popleft()
                    yield replace(played, series=job.series)
        finally:
            for _, future in pending:
                future.cancel()

    def _submit(self, job: Job) -> Future[Played]:
        if self._executor is None:
            return self._crew.submit(job)
        try:
            return self._executor.submit(play, *job)
        except RuntimeError as failure:
            return self._take_over(job, failure)

    def _take_over(self, job: Job, failure: Exception) -> Future[Played]:
        """A process pool fails every job when one worker dies."""
        cause = f"{type(failure).__name__}: {failure}"
        warnings.warn(f"The executor failed ({cause}). Its lost games are played here.", stacklevel=1)
        return self._crew.submit(job)


def _has_failed(future: Future[Played]) -> bool:
    return future.done() and future.exception() is not None


def run(
    series: Series, indexes: Iterable[int], jobs: int | None = None, cancelled: Callable[[], bool] = bool
) -> Generator[Played, None, None]:
    """Some games of one series, with workers of their own."""
    with Workers(jobs, cancelled) as workers:
        yield from workers.play(Job(series, index) for index in indexes)


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl+C must not reach it, or its game would count as crashed.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        # The two series that it remembers, the later last. A comparison alternates between them.
        self._known: list[Series] = []

    def play(self, job: Job) -> Played:
        orders, replies = self.process.stdin, self.process.stdout
        assert orders and replies
        if not self._known:
            pickle.dump(sys.path, orders)
        if not any(each is job.series for each in self._known):
            self._known = [*self._known[-1:], job.series]
            pickle.dump(job.series, orders)
        pickle.dump((-1 if self._known[-1] is job.series else -2, job.number), orders)
        orders.flush()
        played: Played = pickle.load(replies)
        return played

    def end(self) -> int:
        self.process.kill()
        with suppress(OSError), self.process:
            pass
        return self.process.wait()


class _Crew:
    """A thread attends to each worker, which has one game at a time, so a death costs only that game."""

    def __init__(self, size: int) -> None:
        self._threads = ThreadPoolExecutor(size, "balance")
        self._lock = threading.Lock()
        # By thread.
        self._workers: dict[int, _Worker] = {}
        self._dismissed = False

    def submit(self, job: Job) -> Future[Played]:
        return self._threads.submit(self._attend, job)

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            for worker in self._workers.values():
                worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._workers:
            self._workers.popitem()[1].end()

    def _attend(self, job: Job) -> Played:
        thread = threading.get_ident()
        try:
            with self._lock:
                if self._dismissed:
                    return Played(job.number, None, fault="It was cancelled")
                worker = self._workers[thread] = self._workers.get(thread) or _Worker()
            return worker.play(job)
        except (OSError, EOFError, pickle.UnpicklingError) as failure:
            with self._lock:
                dead = self._workers.pop(thread, None)
            cause = f"ended with the status {dead.end()}" if dead else f"failed: {failure}"
            return Played(job.number, None, fault=f"The process that played it {cause}")
