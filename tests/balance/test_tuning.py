import pytest

from hexwright.balance import sweeps, thresholds
from hexwright.balance.comparing import Comparison
from hexwright.balance.dials import dials, turned
from hexwright.balance.games import Series
from hexwright.balance.intervals import paired_change
from hexwright.balance.sweeps import Sweep
from hexwright.engine import ladder
from hexwright.engine.survey import Survey
from hexwright.model import library
from hexwright.model.errors import InputError
from hexwright.rulesets import ruleset
from tests.balance.made_up import DUEL, Oracle, result, tally_of
from tests.rules.table import scenario

TUNED = scenario(
    ["heavy_tank 0101"],
    ["gev 0106"],
    parameters=[{"id": "armor", "name": "Armor", "value": 12, "highest": 60}],
)


def curve(even, slope):
    """Red wins half of every twenty games at `even`."""

    def answer(played, index):
        chance = 0.5 + slope * (played.parameters[0].value - even)
        return result("red" if (index * 7 % 20 + 0.5) / 20 < chance else "blue")

    return Oracle(answer)


@pytest.fixture
def unchecked(monkeypatch):
    monkeypatch.setattr(sweeps, "prepare", Series)


@pytest.mark.parametrize(("even", "slope"), [(12, 0.1), (15, -0.1), (3, 0.1), (41, 0.2), (0, -0.2)])
def test_the_search_finds_the_even_value_either_way_and_plays_it_in_full(unchecked, even, slope):
    sweep = Sweep(Series(TUNED), "armor")
    list(sweep.solve(curve(even, slope), 100))
    assert (sweep.even_at, dict(sweep.points)[even].games) == (even, 100)
    assert sweep.games < 700
    assert f"{even} is nearest to even" in sweep.verdict()


def test_the_search_admits_that_no_value_is_even(unchecked):
    sweep = Sweep(Series(TUNED), "armor")
    list(sweep.solve(curve(-8, 0.03), 100, 5, 20))
    assert sweep.even_at == 5
    assert "no value tried from 5 to 20 makes it even" in sweep.verdict()


def test_a_sweep_skips_a_value_with_errors_and_refuses_one_out_of_range():
    budget = {"id": "armor", "currency": "armor", "amount": 2}
    units = [{"id": "paid", "type": "gev", "budget": "armor"}]
    group = {"id": "extra", "name": "Extra", "side": "red", "budgets": [budget], "units": units}
    sweep = Sweep(Series(scenario([], ["gev 0106"], groups=[group])), "extra/armor")
    workers = Oracle(lambda played, index: result("red"))
    with pytest.raises(InputError, match="must be from 0"):
        next(sweep.run(workers, [-1, 2], 3))
    list(sweep.run(workers, [0, 1], 3))
    ((value, tally),) = sweep.points
    assert (value, tally.series.scenario.groups[-1].budgets[0].amount, list(sweep.skipped)) == (1, 1, [0])


def test_one_sides_budget_can_be_turned_apart_from_a_shared_parameter():
    assert [each.id for each in dials(library.scenario("basic"))] == ["armor", "infantry"]
    duel = library.scenario("duel")
    assert [each.id for each in dials(duel)] == ["armor", "red/armor", "blue/armor"]
    assert [each.value for each in dials(turned(duel, "red/armor", 30))] == [25, 30]


def compared(flipped):
    both = Comparison(Series(DUEL), Series(TUNED))

    def answer(played, index):
        return result("red" if index < 50 + flipped * (played is TUNED) else "blue")

    list(both.run(Oracle(answer), 100))
    return both


def test_a_comparison_goes_seed_by_seed():
    # The intervals of 50 and 60 wins in 100 overlap widely, but ten seeds all turned the same way.
    red = compared(10).differences()[0]
    assert (red.name, red.before, red.after, red.real) == ("Red wins", 0.5, 0.6, True)
    assert "is more than noise" in compared(10).verdict()
    assert "within noise" in compared(2).verdict()
    # 11/102 - 1/102 ± 1.96 sqrt((12/102 - (10/102)²) / 102).
    assert paired_change(10, 0, 100) == pytest.approx((0.1, 0.0343, 0.1618), abs=2e-4)


def test_versions_with_other_sides_are_refused():
    with pytest.raises(InputError, match="same sides"):
        Comparison(Series(DUEL), Series(library.scenario("basic")))


def level(name, winner, side, test, figure):
    when = {"kind": "compare", "left": {"kind": "lead", "side": side}, "test": test, "right": figure}
    return {"id": name, "name": name, "winner": winner, "when": when}


@pytest.mark.parametrize(
    "blue",
    [
        [level("rout", "blue", "blue", ">=", 40), level("loss", "blue", "blue", ">", 9)],
        [level("rout", "blue", "red", "<", -39), level("loss", "blue", "red", "<=", -10)],
    ],
)
def test_thresholds_are_fitted_however_they_are_written(blue):
    red = [level("triumph", "red", "red", ">=", 40), level("win", "red", "red", ">=", 10)]
    played = scenario(victory={"standard_points": True, "levels": red + blue})
    fit = thresholds.fit(tally_of([result("red", lead=lead) for lead in range(100)], played))
    bands = ladder.bands(Survey(fit.applied(played), ruleset("ogre")))
    assert [band[:3] for band in bands] == [
        (80, None, 0),
        (60, 79, 1),
        (40, 59, None),
        (20, 39, 3),
        (None, 19, 2),
    ]
    assert [row.share_after for row in fit.rows] == [0.2] * 5
    assert [row.share_before for row in fit.rows] == [0.6, 0.3, 0.1, 0, 0]


def test_thresholds_need_a_scale_of_points():
    with pytest.raises(InputError, match="one scale of victory points"):
        thresholds.ladder_of(library.scenario("basic"))
    levels = [level(side, side, side, ">=", 10) for side in ("red", "blue")]
    with pytest.raises(InputError, match="ends when a score is reached"):
        thresholds.ladder_of(scenario(victory={"levels": levels, "ends": [levels[0]["when"]]}))
