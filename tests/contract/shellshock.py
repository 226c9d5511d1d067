"""The contract's terms for Shellshock, and random battles to try them on."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from typing import get_args

from hexwright.engine.kit.actions import Buy, Done, Sell, TimeOut
from hexwright.maps.assemble import layout_of
from hexwright.model.board import blank_board
from hexwright.model.scenario import Scenario
from hexwright.rulesets.shellshock import SHELLSHOCK
from hexwright.rulesets.shellshock import actions as a
from hexwright.rulesets.shellshock.bots.random import offered
from tests.contract.common import SIDES, by_lead
from tests.contract.terms import Terms


class Shellshock(Terms):
    offered = staticmethod(offered)

    def guess(self, state, random):
        unit, other = (random.choice([*state.units, 999]) for _ in range(2))
        number, at = random.randint(-3, 7), random.choice([*state.setting.ground.terrain, -1])
        steps = tuple(random.choices(get_args(a.Step), k=random.randint(0, 3)))
        shots = tuple(
            (random.choice("LNSU"), random.choice((None, "M", "P"))) for _ in range(random.randint(0, 2))
        )
        gunner = random.choice(("pilot", "gunner", "cook"))
        return random.choice(
            (
                a.Move(unit, number, steps, (("turret", number),)[:number], random.choice((None, other))),
                a.Fire(
                    unit,
                    gunner,
                    other,
                    shots,
                    random.choice((0, number)),
                    random.choice((None, (other, gunner))),
                ),
                a.Deploy(unit, at, number, random.choice((None, number))),
                a.Assign(unit),
                a.Wait(random.choice((None, number))),
                Buy(f"{state.side}-force", "ecv", random.choice([*SHELLSHOCK.catalogue, "bicycle"])),
                Sell(unit),
                Done(),
                TimeOut(state.side),
            )
        )

    def check_position(self, state):
        standing = [each for each in state.units.values() if each.fate == "on_map" or each.wreck]
        assert len({each.at for each in standing}) == len(standing), "two in a hex"
        chits = [each.chit for each in state.fielded() if each.chit is not None]
        assert len(set(chits)) == len(chits)
        for unit in standing:
            assert unit.at in state.setting.ground.terrain and unit.facing in range(6), unit.name
            assert min(*unit.armor.values(), *unit.rounds.values()) >= 0 and abs(unit.speed) < len(
                unit.vehicle.paces
            )
            assert all(hits <= unit.vehicle.sturdiness[letter] for letter, hits in unit.hits.items())
            assert unit.wreck or state.phase != "combat" or unit.kreigs >= 0, unit.name
            assert unit.wreck or state.phase == "combat" or not unit.doomed, unit.name

    def with_other_secrets(self, state, side, random):
        if state.plot is None or state.units[state.plot.unit].side == side:
            return state.copy()
        return replace(state.copy(), plot=replace(state.plot, steps=("left", *state.plot.steps), ram=999))


def _board(random):
    legend = dict(zip(".rt12sdpb", (term.id for term in SHELLSHOCK.terrains), strict=True))
    rows = ["".join(random.choices(list(legend), (18, *[1] * 8), k=8)) for _ in range(12)]
    links = {f"04{row:02}-04{row + 1:02}": ("road",) for row in range(1, 16)}
    return blank_board(8, 16).changed(
        legend=legend, terrain=["." * 8] * 2 + rows + ["." * 8] * 2, links=links
    )


def random_scenario(seed):
    random = Random(f"{seed}/battle")
    options = {
        each.id: random.choice([value for value, _ in each.choices] or (True, False))
        for each in SHELLSHOCK.options
        if random.random() < 0.5
    }
    layout, groups = layout_of(_board(random)), []
    board = layout.placements[0].id
    for side, edge, row in zip(SIDES, ("north", "south"), (7, 10), strict=True):
        name, kinds = side["id"], list(SHELLSHOCK.catalogue)
        fixed = {
            "id": f"{name}-1",
            "type": random.choice(kinds),
            "at": f"{board}:04{row:02}",
            "facing": 3 * (row < 8),
        }
        zone, budget = {"kind": "edge", "edge": edge}, {"id": "ecv", "currency": "ecv", "amount": 4000}
        groups.append(
            {
                "id": f"{name}-force",
                "name": "Force",
                "side": name,
                "zone": zone,
                "units": [fixed],
                "budgets": [budget],
            }
        )
        late = [{"id": f"{name}-2", "type": random.choice(kinds)}]
        arrival = {"turn": random.randint(1, 4), "may_wait": random.random() < 0.5}
        groups.append(
            {
                "id": f"{name}-late",
                "name": "Late",
                "side": name,
                "zone": zone,
                "units": late,
                "arrival": arrival,
            }
        )
    scoring = [{"id": "flag", "side": "red", "per": {"kind": "markers", "side": "red"}, "points": 500}]
    return Scenario(
        title=f"Battle {seed}",
        ruleset="shellshock",
        options=options,
        sides=SIDES,
        groups=groups,
        markers=[{"id": "flag", "name": "Flag", "at": f"{board}:0408"}],
        exits=[
            {
                "id": "out",
                "name": "Out",
                "zone": {"kind": "edge", "edge": "east"},
                "lost": random.random() < 0.3,
            }
        ],
        victory=by_lead(ends_at=6000, last_turn=6, scoring=scoring),
        map=layout,
    )
