"""The shortcuts that make play quick give what the plain rules give."""

from __future__ import annotations

from heapq import heappop, heappush
from random import Random

import pytest

from hexwright.engine.memo import Memo
from hexwright.engine.places import AROUND, Place, place_of
from hexwright.rulesets.ogre import routes
from hexwright.rulesets.ogre.land import Land, Scars
from hexwright.rulesets.ogre.routes import Route
from hexwright.rulesets.ogre.setting import Setting
from hexwright.rulesets.ogre.terrain import Going, footing
from tests.rules.chaos import random_scenario

TYPES = ("heavy_tank", "gev", "infantry", "truck", "superheavy")
TABLES = ("terrain", "design", "cover", "open_water", "ways_off", "fragile")


def scarred(scars: Scars, setting: Setting, places: list[Place], random: Random) -> Scars:
    at, kind = random.choice(places), random.random()
    streams = [span for span in setting.ground.spans.values() if span.across is not None]
    if kind < 0.2 and streams:
        span = random.choice(streams)
        return scars.adding(span.at, "bridge_out", span.across)
    if kind < 0.3:
        return scars.remade(frozenset(random.sample(places, 6)), random.choice((None, "water", "forest")))
    return scars.adding(at, random.choice(("damaged", "cut", "rubble", "crater", "bridge_out")), None)


def afresh(setting: Setting, scars: Scars) -> Land:
    wading = bool(setting.scenario.options["superheavy_in_water"])
    land = Land(scars.on(setting.map), setting._entrances, wading, setting.kinds, setting._local_rules)
    for going in land.goings.values():
        # So it works out every step in full.
        going._surveyor.uniform = False
    return land


def plain_search(going: Going, start: Route, allowance: int, barred: frozenset[int]) -> dict[Place, Route]:
    """Tries every path."""
    best: dict[Place, Route] = {}
    pending = [start]
    while pending:
        route = heappop(pending)
        if route.path and route.footing != start.footing:
            best.setdefault(route.path[-1], route)
        for step in going.steps[route.footing].values():
            longer = routes.extended(route, step, allowance)
            if longer and longer.footing not in barred and longer.footing != start.footing:
                heappush(pending, longer)
    return best


@pytest.mark.parametrize("seed", range(5))
def test_a_scarred_map_is_the_one_that_would_be_made_afresh(seed: int) -> None:
    random, setting, scars = Random(seed), Setting(random_scenario(seed, plain=seed % 2 == 0)), Scars()
    places = sorted(map(place_of, setting.map.terrain))
    origins: list[int | str] = [footing(at, wet) for at in places for wet in (False, True)]
    origins.append(setting.gate(places[:6]))
    for _ in range(10):
        before, scars = scars, scarred(scars, setting, places, random)
        land, fresh = setting.land(scars, before), afresh(setting, scars)
        assert land.ground.spans == fresh.ground.spans
        for name in TABLES:
            kept, made = getattr(land.ground, name), getattr(fresh.ground, name)
            assert [kept[at] for at in places] == [made[at] for at in places], name
        for type_id in TYPES:
            going, other = land.goings[type_id], fresh.goings[type_id]
            assert [going.ways[each] for each in origins] == [other.ways[each] for each in origins]
            for at in places[::4]:
                start, nothing = Route(0, 0, False, (), footing(at, False)), frozenset[int]()
                remembered = setting.spread(going, start, 1, nothing, nothing)
                assert remembered == routes.spread(other, start, 1, nothing, nothing)


@pytest.mark.parametrize("seed", range(5))
def test_the_search_finds_the_safest_and_cheapest_of_all_paths(seed: int) -> None:
    random, setting = Random(seed), Setting(random_scenario(seed))
    places = sorted(map(place_of, setting.map.terrain))
    reached = 0
    for type_id in TYPES * 4:
        at, spent = random.choice(places), random.choice((0, 0, 1))
        start = Route(0, spent, random.random() < 0.3, (), footing(at, False))
        barred = frozenset(footing(at + offset, False) for offset in random.sample(AROUND, 2))
        found = routes.spread(setting.goings[type_id], start, 3, barred, frozenset()).best
        expected = plain_search(setting.goings[type_id], start, 3, barred)
        assert {to: each[:3] for to, each in found.items()} == {to: each[:3] for to, each in expected.items()}
        reached += len(found)
    assert reached


def test_a_memo_forgets_what_is_not_read_and_keeps_what_is() -> None:
    memo: Memo[int, str] = Memo(10)
    for key in range(100):
        memo.keep(key, str(key), weight=2)
        assert memo[0] == "0"
    assert (memo[1], memo[80], memo[99]) == (None, None, "99")
