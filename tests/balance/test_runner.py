import os
import sys
from itertools import count

import pytest

from hexwright.balance.games import Series
from hexwright.balance.intervals import mean, share
from hexwright.balance.runner import run
from tests.balance import observers
from tests.balance.made_up import DUEL


def by_index(series, games, jobs):
    return sorted(run(series, range(games), jobs), key=lambda played: played.index)


def test_the_number_of_workers_changes_no_game_and_the_seed_does():
    alone = by_index(Series(DUEL), 12, 0)
    assert by_index(Series(DUEL), 12, 2) == alone
    assert all(played.result.finished for played in alone)
    assert by_index(Series(DUEL, seed=2), 12, 0) != alone


@pytest.mark.parametrize(
    ("observer", "fault"),
    [(observers.die_in_game_1, "status 7"), (observers.fail_in_game_1, "ZeroDivisionError")],
)
def test_a_dead_worker_or_a_crash_loses_only_its_own_game(observer, fault):
    games = by_index(Series(DUEL, observe=observer), 4, 1)
    assert [played.result is not None for played in games] == [True, False, True, True]
    assert fault in games[1].fault


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 would end the process")
def test_cancelling_keeps_what_is_done_and_leaves_no_process():
    done = []
    for played in run(Series(DUEL, observe=observers.process), count(), 2, lambda: len(done) == 5):
        done.append(played.observed)
    assert len(done) == 5
    for process in set(done):
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)


def test_intervals_match_worked_figures():
    # Wilson: (p + z²/2n ± z sqrt(p(1-p)/n + z²/4n²)) / (1 + z²/n).
    assert share(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert share(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    # Student's t is 12.706 for one degree of freedom, and 2.262 for nine.
    assert mean([1, 3]) == pytest.approx((2, -10.706, 14.706), abs=1e-3)
    assert mean([0, 6] * 5) == pytest.approx((3, 0.738, 5.262), abs=1e-3)
