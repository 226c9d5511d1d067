"""The contract's terms for Diceland, and random tables to try them on."""

from __future__ import annotations

from itertools import combinations
from random import Random

from hexwright.engine.kit.actions import Buy, Done, Sell, TimeOut
from hexwright.model.diceland.dice import Arrow
from hexwright.model.scenario import Scenario
from hexwright.rulesets.diceland import DICELAND, opening
from hexwright.rulesets.diceland import actions as a
from hexwright.rulesets.diceland.bots.random import offered
from tests.contract.common import SIDES, by_lead
from tests.contract.terms import Terms


class Diceland(Terms):
    def offered(self, view, random):
        turned = [
            a.Orient(each.id, random.randrange(8), each.place.heading) for each in opening.turnable(view)
        ]
        return [*offered(view, random), *turned]

    def guess(self, state, random):
        unit, other = (random.choice([*state.units, 999]) for _ in range(2))
        number, x, y = random.randint(-1, 11), random.uniform(-30, 30), random.choice((0, 9, float("nan")))
        return random.choice(
            (
                a.Throw(unit, x, y, random.randrange(360), number, random.choice((None, unit, other))),
                a.Maneuver(unit, number),
                a.Shoot(
                    unit, random.choice(("yellow", "purple", "red")), other, random.choice((None, "main"))
                ),
                a.Command(unit, random.choice((None, other))),
                a.Place(unit, number, y),
                a.Orient(unit, number, y),
                a.ChooseFirst(random.choice(("red", "nobody"))),
                a.Pass(),
                Buy(f"{state.side}-army", "points", random.choice(list(DICELAND.catalogue))),
                Sell(unit),
                Done(),
                TimeOut(state.side),
            )
        )

    def check_position(self, state):
        dice, table = state.dice(), state.setting.table
        for one, other in combinations(dice, 2):
            assert not one.outline.intersects(other.outline), (one.name, other.name, "overlap")
        for unit in dice:
            assert table.top.covers(unit.outline.centroid) and not table.obstacle_at(unit.outline), unit.name
        for unit in state.units.values():
            assert (unit.lie is not None) == (unit.fate == "on_map") and min(
                unit.left.values(), default=0
            ) >= 0
            assert unit.back is None or (unit.lie is None and state.round < unit.back <= state.round + 3)
        for number in (*state.flags, *(state.active[:1] if state.active else ())):
            assert state.result or (state.units[number].lie and state.units[number].side == state.side)


def _commander(random):
    """A G.E.V. that Commands from every other side, with one immune side."""
    die = DICELAND.catalogue["gev"].blueprint
    sight = Arrow(corner=0, range=random.choice(("short", "long", "all")), colour="dark_blue", strength=None)
    faces = [
        face.changed(effect="command", calls=None, arrows=(*face.arrows, sight))
        if face.number % 2
        else face.changed(immune=random.choice((None, "dark_blue", "yellow")))
        for face in die.faces
    ]
    return {
        "id": "chief",
        "name": "Chief",
        "like": "gev",
        "blueprint": die.changed(faces=faces, team="Other"),
    }


def random_scenario(seed):
    random = Random(f"{seed}/table")
    groups = []
    for side, y in zip(SIDES, (-4, 4), strict=True):
        units = [{"id": f"{side['id']}-post", "type": "command_post"}] * (random.random() < 0.6)
        if random.random() < 0.4:
            lie = random.choice(({"x": 0, "y": y, "face": 4}, {"x": 0, "y": y, "face": 5}, None))
            units.append(
                {"id": f"{side['id']}-ogre", "type": random.choice(("ogre_mk3", "ogre_mk5")), "lie": lie}
            )
        units.append({"id": f"{side['id']}-chief", "type": "chief", "count": random.randint(1, 2)})
        budget = {"id": "points", "currency": "points", "amount": random.choice((8, 20))}
        groups.append(
            {
                "id": f"{side['id']}-army",
                "name": "Army",
                "side": side["id"],
                "units": units,
                "budgets": [budget],
            }
        )
    mug = {
        "id": "mug",
        "name": "Mug",
        "shape": random.choice(("round", "rectangle")),
        "x": 7,
        "width": 3,
        "depth": 2,
    }
    lines = [
        {"id": side["id"], "side": side["id"], "bearing": bearing, "skill": random.randint(1, 5)}
        for side, bearing in zip(SIDES, (0, random.choice((180, 135))), strict=True)
    ]
    return Scenario(
        title=f"Table {seed}",
        ruleset="diceland",
        options={"first": random.choice(("rules", "rules", "order")), "plus_x": random.random() < 0.8},
        unit_types=[_commander(random)],
        sides=SIDES,
        groups=groups,
        victory=by_lead(ends_at=30, turn_cap=25),
        tabletop={
            "shape": random.choice(("round", "rectangle")),
            "width": random.choice((22, 36)),
            "depth": 24,
            "obstacles": [mug] * random.randint(0, 1),
            "lines": lines,
        },
    )
