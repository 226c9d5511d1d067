"""Results that no game was played for."""

from hexwright.balance.games import Played, Series
from hexwright.balance.tally import Tally
from hexwright.engine.game import Result
from tests.rules.table import scenario

DUEL = scenario(
    ["heavy_tank 0101", "gev 0301"],
    ["heavy_tank 0106", "missile_tank 0306"],
    victory={"standard_points": True},
)


def result(winner, level=None, turns=5, lead=None):
    points = {} if lead is None else {"red": 100 + lead, "blue": 100}
    return Result(True, winner, level, turns, points)


def tally_of(results, played=DUEL, record=None):
    tally = Tally(Series(played))
    for index, each in enumerate(results):
        tally.add(Played(index, each, fault="" if each else "Boom", record=record))
    return tally


class Oracle:
    """Stands in for the workers. `answer` takes the scenario and the game's index."""

    def __init__(self, answer, cancelled=bool):
        self.answer, self.cancelled = answer, cancelled

    def play(self, jobs):
        for series, index in jobs:
            if not self.cancelled():
                yield Played(index, self.answer(series.scenario, index), series=series)
