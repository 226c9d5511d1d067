"""The library's set-ups as real games, at the start of turn 1, to be pushed into any ending."""

from __future__ import annotations

from collections import Counter
from functools import cache
from typing import Any

from hexwright.engine.dice import SeededDice
from hexwright.engine.match import Match
from hexwright.engine.places import Place, hex_of, place_of
from hexwright.model import library
from hexwright.model.scenario import Scenario
from hexwright.model.variants import configure, setups
from hexwright.rulesets.ogre import OGRE
from hexwright.rulesets.ogre.actions import EndPhase
from hexwright.rulesets.ogre.play import Play
from hexwright.rulesets.ogre.unit import Unit

TITLES = [name for name in library.ids("scenarios") if library.scenario(name).ruleset == OGRE.id]
# Each is a title's id and then its variants, with spaces between.
SETUPS = [" ".join([name, *variants]) for name in TITLES for variants in setups(library.scenario(name))]


def of(*titles: str) -> list[str]:
    return [setup for setup in SETUPS if setup.split()[0] in titles]


@cache
def scenario(setup: str) -> Scenario:
    name, *variants = setup.split()
    return configure(library.scenario(name), variants)


@cache
def _deployed(setup: str) -> Match:
    match = Match(OGRE, scenario(setup), 1)
    bots = {side.id: match.bot(side.id) for side in match.scenario.sides}
    while match.state.turn < 1:
        side = match.status.side
        match.apply(bots[side].decide(match.view(side)))
    return match


class Field:
    """The standard bots have bought and placed the forces."""

    def __init__(self, setup: str) -> None:
        match = _deployed(setup)
        self.scenario, self.game, self.state = match.scenario, match.game, match.state.copy()
        self.setting, self.dice = self.state.setting, SeededDice(1)
        self.referee, self.play = self.setting.referee, Play(self.state, self.dice)

    def place(self, label: str) -> Place:
        return place_of(self.setting.map.frame.find(label))

    def labels(self, places: Any) -> set[str]:
        return {self.setting.map.frame.label(hex_of(at)) for at in places}

    def zone(self, group: str) -> frozenset[Place]:
        return self.setting.forces[group].area.places

    def units(self, what: str) -> list[Unit]:
        """Those still in play of a side, a group, a type or one of the scenario's own units."""
        found = [
            unit
            for unit in self.state.units.values()
            if what in (unit.side, unit.group, unit.type, unit.origin) and unit.fate in ("waiting", "on_map")
        ]
        return sorted(found, key=lambda unit: unit.id)

    def forces(self, side: str) -> dict[str, float]:
        """What the side is given by type, and may spend by currency. What it must choose between is apart."""
        found: Counter[str] = Counter()
        given = {unit.id for _, unit in self.scenario.units() if not unit.package}
        for unit in self.units(side):
            found[unit.type] += unit.count * (unit.origin in given)
        for force in self.setting.forces.values():
            for purse in force.purses.values() if force.side == side else ():
                found[purse.currency[0].upper()] += purse.amount(self.state)
        return dict(+found)

    def _on_map(self, unit: Unit) -> Unit:
        if unit.at is None:
            self.state.put(unit, self.setting.forces[unit.group].area.ordered[0])
        return unit

    def _enemy(self, unit: Unit) -> str:
        return next(side for side in self.setting.sides if side != unit.side)

    def destroy(self, *units: Unit | str) -> Field:
        for unit in self._listed(units):
            self.play.destroy(self._on_map(unit), self._enemy(unit), "test", wreck=False)
        return self

    def capture(self, *units: Unit | str) -> Field:
        for unit in self._listed(units):
            self.play.capture(self._on_map(unit), self._enemy(unit), "test")
        return self

    def escape(self, way: str, *units: Unit | str) -> Field:
        for unit in self._listed(units):
            assert self.setting.gateways[way].admits(unit)
            self.play.escape(self._on_map(unit), way)
        return self

    def _listed(self, units: tuple[Unit | str, ...]) -> Any:
        for each in units:
            found = self.units(each) if isinstance(each, str) else [each]
            assert found, each
            yield from (unit for unit in found if unit.fate in ("waiting", "on_map"))

    def scar(self, damage: str, *labels: str, by: str = "attacker") -> Field:
        for label in labels:
            self.play.scar(self.place(label), damage, "13.01", by=by)
        return self

    def on_turn(self, turn: int) -> Field:
        self.state.turn = turn
        self.state.ledger = self.state.ledger._replace(fought=turn)
        return self

    def until(self, turn: int, side: str) -> Field:
        """Nobody does anything until this side's movement phase of this turn."""
        state = self.state
        while not state.result and (
            state.decision or (state.turn, state.mover, state.phase) != (turn, side, "move")
        ):
            self.do(self.game.automatic(state) or EndPhase())
        return self

    def do(self, action: Any) -> Any:
        return self.game.apply(self.state, action, self.dice)

    def ways_out(self, unit: Unit, labels: str) -> str:
        """Those of these hexes from which it may now leave."""
        gates = [
            gate for gate in self.setting.gateways.values() if gate.admits(unit) and gate.is_open(self.state)
        ]
        return " ".join(
            at for at in labels.split() if any(self.place(at) in gate.area.places for gate in gates)
        )

    def points(self, side: str = "attacker") -> int:
        return self.referee.points(self.state, side)

    def with_lead(self, side: str, lead: int) -> Field:
        self.state.ledger = self.state.ledger._replace(awarded={side: lead})
        return self

    @property
    def is_over(self) -> bool:
        return (self.state.result or self.referee.result_now(self.state)) is not None

    @property
    def verdict(self) -> tuple[str | None, str | None]:
        result = self.referee.outcome(self.state)
        return result.winner, result.level
