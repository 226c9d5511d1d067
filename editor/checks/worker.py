"""The validator as a process of its own, so that it never delays the window.

Each line in is `{"id", "scenario"}`. Each line out is `{"id", "done", "games", "problems"}`: one after the
static checks, another if checking the variants adds to them, and last the one that is `done`, after any trial
games. Only the newest request is answered. A request with `"is_board": true` is for a board under edit, which
has no trial games. The process ends when its input closes.
"""

from __future__ import annotations

import _thread
import json
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from ..model.problems import Problem, has_errors
from ..model.scenario import Scenario
from .trials import DEFAULT_GAMES, trial_problems
from .validate import errors_first, internal_error, problems, variant_problems, workbench_problems


class _Superseded(BaseException):
    """A newer request has come, or the input has closed."""


class _Inbox:
    """Holds only the newest line."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self._changed = threading.Condition()
        self._newest: bytes | None = None
        self._closed = False
        self._interruptible = False
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._read, args=(lines,), daemon=True).start()

    def _read(self, lines: Iterable[bytes]) -> None:
        with suppress(OSError):
            for line in filter(bytes.strip, lines):
                with self._changed:
                    self._newest = line
                    self._changed.notify()
                _thread.interrupt_main()
        with self._changed:
            self._closed = True
            self._changed.notify()

    def take(self) -> bytes | None:
        """Waits for a line; None once the input has closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._closed)
            line, self._newest = self._newest, None
            return line

    @contextmanager
    def until_superseded(self) -> Iterator[None]:
        """For work with no pause in which to call `give_way`: on a huge map the checks take seconds."""
        try:
            self._interruptible = True
            self._interrupt()
            yield
        finally:
            self._interruptible = False

    def _interrupt(self, *_: object) -> None:
        if self._interruptible and self._newest:
            self._interruptible = False
            raise _Superseded

    def give_way(self) -> None:
        if self._newest or self._closed:
            raise _Superseded


def serve(requests: Iterable[bytes], replies: BinaryIO) -> None:
    inbox = _Inbox(requests)
    while line := inbox.take():
        with suppress(_Superseded):
            _answer(line, inbox, replies)


def _answer(line: bytes, inbox: _Inbox, replies: BinaryIO) -> None:
    request_id: Any = None

    def reply(found: list[Problem], done: bool, games: int = 0) -> None:
        listed = [problem.model_dump(mode="json", exclude_defaults=True) for problem in found]
        fields = {"id": request_id, "done": done, "games": games, "problems": listed}
        replies.write(json.dumps(fields).encode("ascii") + b"\n")
        replies.flush()

    try:
        request = json.loads(line)
        request_id = request["id"]
        fields = {key: value for key, value in request["scenario"].items() if key != "$schema"}
        scenario = Scenario.model_validate(fields)
    except (ValueError, LookupError, TypeError, AttributeError) as failure:
        reply([internal_error("read the scenario for checking", failure)], done=True)
        return
    is_board = request.get("is_board") is True
    with inbox.until_superseded():
        found = (workbench_problems if is_board else problems)(scenario)
    is_playable = not (is_board or has_errors(found))
    reply(found, done=not (is_playable or scenario.variants))
    if scenario.variants:
        with inbox.until_superseded():
            more = variant_problems(scenario, found)
        found = errors_first(found + more)
        if more or not is_playable:
            reply(found, done=not is_playable)
    if is_playable:
        inbox.give_way()
        played: list[None] = []
        found += trial_problems(scenario, DEFAULT_GAMES, inbox.give_way, lambda: played.append(None))
        reply(errors_first(found), done=True, games=len(played))


def _lower_priority() -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            import ctypes

            this_process, below_normal = ctypes.c_void_p(-1), 0x4000
            ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
        else:
            os.nice(10)


def main() -> None:
    _lower_priority()
    # A reader of its own: Python aborts at exit if a thread is still blocked on sys.stdin.
    requests = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    with suppress(BrokenPipeError, KeyboardInterrupt):
        serve(requests, sys.stdout.buffer)


if __name__ == "__main__":
    main()
