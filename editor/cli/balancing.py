"""What `hexwright balance` does."""

from __future__ import annotations

import re
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ..balance import figures, thresholds
from ..balance.comparing import Comparison
from ..balance.dials import turned
from ..balance.games import Played, Series, replay
from ..balance.rows import Rows
from ..balance.runner import Workers
from ..balance.sweeps import Sweep
from ..balance.tally import Tally
from ..model import files
from ..model.base import fresh_id
from ..model.errors import FileError, InputError
from ..model.names import typed
from ..model.problems import counted
from ..model.replay import Replay
from .balance_output import Study, fields, show, show_fit
from .console import progress, say, say_json
from .making import require_no_work, write_new, write_replay

ALL_CRASHED, INTERRUPTED = 1, 130
_RANGE = re.compile(r"(-?\d{1,9})\.\.(-?\d{1,9})(?::([1-9]\d{0,8}))?")
_MOST_VALUES = 200


@dataclass(frozen=True, slots=True)
class Order:
    # Two, for a comparison.
    versions: Sequence[Series]
    games: int
    jobs: int | None
    sweep: str | None
    solve: str | None
    fit: bool
    report: Path | None
    csv: Path | None
    replays: Path | None
    save: Path | None
    force: bool
    json: bool


def carry_out(order: Order) -> int:
    """Returns the exit status."""
    _check(order)
    began = time.perf_counter()
    with Rows() as rows, _interruptible() as interrupted:
        with Workers(order.jobs, interrupted) as workers:
            study, games, planned = _planned(order, workers)
            with progress("Games", order.games, planned) as advance:
                for played in games:
                    advance()
                    if order.csv:
                        rows.add(played)
        seconds, stopped = time.perf_counter() - began, interrupted()
        tallies = _tallies(study)
        if stopped:
            say(f"Stopped after {counted(sum(each.games for each in tallies), 'game')}.", stderr=True)
        # Whatever goes wrong from here on, the results are shown.
        fit, refusal = _fitted(study) if order.fit else (None, None)
        if order.json:
            say_json(fields(study, tallies, fit) | {"seconds": round(seconds, 3), "stopped": stopped})
        else:
            show(study)
            if fit:
                show_fit(fit)
        if order.csv:
            rows.save(order.csv)
            say(f"Saved the games as {order.csv}.", stderr=True)
    if order.report:
        _write_report(study, order.report)
    if order.replays:
        _write_replays(tallies, order.replays)
    if stopped:
        return INTERRUPTED
    if refusal:
        raise refusal
    if order.save:
        _save(order, study, fit)
    return 0 if any(each.played for each in tallies) else ALL_CRASHED


def _check(order: Order) -> None:
    """Before the games, which may take long."""
    asked = order.sweep is not None, order.solve is not None, order.fit, len(order.versions) > 1
    if sum(asked) > 1:
        raise InputError("Give only one of --sweep, --solve, --fit and --compare.")
    if order.save and not (order.solve or order.fit):
        raise InputError("--save needs --solve or --fit, which change the scenario.")
    for path, suffix in ((order.report, ".pdf"), (order.csv, ".csv"), (order.save, ".hwscenario")):
        if path and path.suffix.lower() != suffix:
            raise FileError(path, f"the name should end in {suffix}")
        if path and not path.absolute().parent.is_dir():
            raise FileError(path, "cannot be saved: there is no such folder")
    for path in filter(None, (order.report, order.csv)):
        require_no_work(path)
    if order.save and order.save.exists() and not order.force:
        raise FileError(order.save, "it already exists. Choose another name, or add --force to replace it")
    if order.replays and order.replays.exists() and not order.replays.is_dir():
        raise FileError(order.replays, "this is a file, and --replays takes a folder")
    if order.fit:
        thresholds.ladder_of(order.versions[0].scenario)
        thresholds.require_enough(order.games)


def _planned(order: Order, workers: Workers) -> tuple[Study, Iterator[Played], Callable[[], int]]:
    series, *others = order.versions
    if others:
        other = others[0]
        if (series.scenario.title, series.label) == (other.scenario.title, other.label):
            series, other = replace(series, label="before"), replace(other, label="after")
        both = Comparison(series, other)
        return both, both.run(workers, order.games), lambda: 2 * order.games
    if order.sweep is None and order.solve is None:
        tally = Tally(series)
        return tally, tally.run(workers, order.games), lambda: order.games
    name, equals, span = (part.strip() for part in (order.sweep or order.solve or "").partition("="))
    sweep, found = Sweep(series, name), _RANGE.fullmatch("".join(typed(span).replace("...", "..").split()))
    if order.solve is not None:
        if equals and (not found or found[3]):
            raise InputError(f"--solve takes NAME or NAME=A..B, such as {name}=8..16, not {order.solve!r}.")
        ends = (int(found[1]), int(found[2])) if found else ()
        return sweep, sweep.solve(workers, order.games, *ends), lambda: sweep.planned
    if not found:
        raise InputError(
            f"--sweep takes NAME=A..B or NAME=A..B:STEP, such as {name}=8..16, not {order.sweep!r}."
        )
    low, high = sorted((int(found[1]), int(found[2])))
    values = range(low, high + 1, int(found[3] or 1))
    if len(values) > _MOST_VALUES:
        raise InputError(f"A sweep has at most {_MOST_VALUES} values. Add a step, as in {name}=0..1000:50.")
    return sweep, sweep.run(workers, values, order.games), lambda: sweep.planned


@contextmanager
def _interruptible() -> Iterator[Callable[[], bool]]:
    """The first Ctrl+C stops the games and keeps their results; a second gives up."""
    asked = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield asked.is_set
        return

    def ask(*_: object) -> None:
        asked.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, ask)
    try:
        yield asked.is_set
    finally:
        signal.signal(signal.SIGINT, before)


def _tallies(study: Study) -> list[Tally]:
    if isinstance(study, Sweep):
        return [point.tally for point in study.points]
    return [study] if isinstance(study, Tally) else [study.before, study.after]


def _fitted(study: Study) -> tuple[thresholds.Fit | None, InputError | None]:
    assert isinstance(study, Tally)
    try:
        return thresholds.fit(study), None
    except InputError as refusal:
        return None, refusal


def _save(order: Order, study: Study, fit: thresholds.Fit | None) -> None:
    assert order.save is not None
    scenario = order.versions[0].scenario
    if fit:
        write_new(fit.applied(scenario), order.save, order.force)
    elif isinstance(study, Sweep) and study.even_at is not None:
        write_new(turned(scenario, study.dial.id, study.even_at), order.save, order.force)
    else:
        raise FileError(order.save, "not saved, because no value was found")


def _write_report(study: Study, path: Path) -> None:
    # Only now: nothing else here needs Qt.
    from ..formats.report import report_pdf

    pdf = report_pdf(
        tally=study if isinstance(study, Tally) else None,
        sweep=study if isinstance(study, Sweep) else None,
        comparison=study if isinstance(study, Comparison) else None,
    )
    files.write_bytes(pdf, path)
    say(f"Saved the report as {path}.", stderr=True)


def _write_replays(tallies: Sequence[Tally], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as failure:
        raise FileError(folder, f"this folder cannot be made: {failure.strerror}") from failure
    for number, tally in enumerate(tallies, 1):
        crashes = [("crashed", fault.index) for fault in tally.faults]
        examples = [each for each in figures.examples(tally) if ("crashed", each.index) not in crashes]
        version = f"{tally.series.label or number} " * (len(tallies) > 1)
        for label, index in (*examples, *crashes):
            name = fresh_id(version + label.replace("'s", ""), ())
            path = folder / f"{name}-{tally.series.seed_of(index)}{files.suffix(Replay)}"
            try:
                game = replay(tally.series, index)
            except InputError as refusal:
                say(str(refusal), stderr=True)
            else:
                write_replay(game, path)
    say(f"Saved the replays in {folder}.", stderr=True)
