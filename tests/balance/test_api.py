import inspect
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace

import pytest

import hexwright
from tests.balance.made_up import DUEL


def measured(**how):
    return replace(hexwright.balance(DUEL, 6, {"blue": "random"}, 5, **how), seconds=0)


def test_any_executor_gives_the_same_figures():
    with ThreadPoolExecutor(3) as pool:
        assert measured(executor=pool) == measured(jobs=0)
    assert "executor" in inspect.signature(hexwright.balance).parameters


class Failing(Executor):
    def submit(self, play, series, index):
        future = Future()
        if index == 2:
            future.set_exception(BrokenProcessPool("a worker died"))
        else:
            future.set_result(play(series, index))
        return future


def test_a_game_that_an_executor_loses_is_played_anyway():
    with pytest.warns(UserWarning, match="a worker died"):
        assert measured(executor=Failing()) == measured(jobs=0)
