"""One action being carried out: its dice, its events, and the harm that it does to units."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.game import Dice, Event
from ...engine.roster import Fate
from ...model.ogre.catalogue import Effect
from .events import Captured, Damaged, Destroyed, Disabled, Reduced
from .kinds import CONSTANTS, INTERNAL_MISSILES, STRUCTURE, TREADS, Weapon
from .state import Cause, State, Unit


class Play:
    """In each method, `by` is the enemy side that scores the loss."""

    __slots__ = ("dice", "eventful", "events", "state")

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[Event] = []
        # Something has happened that may end the game.
        self.eventful = False

    def suffer(self, group: Sequence[Unit], effect: Effect, by: str, rule: str) -> None:
        """Rule 7.11, on one unit or on the infantry counters that defend together."""
        unit = group[0]
        if effect == "X":
            for each in group:
                self.destroy(each, by, rule)
        elif effect == "NE":
            return
        elif unit.kind.role == "infantry":
            self.reduce(self._unlucky(group), by, rule)
        elif unit.kind.role == "command_post":
            # Rule 3.05: a D result only keeps a mobile CP from moving.
            if unit.kind.move:
                self.disable(unit, "fire", rule)
        elif unit.disabled:
            self.destroy(unit, by, rule)
        else:
            self.disable(unit, "fire", rule)

    def disable(self, unit: Unit, cause: Cause, rule: str) -> None:
        unit.disabled = cause
        # Rule 7.11: it is out until a whole enemy turn has passed.
        unit.turns_down = int(unit.side != self.state.side)
        self.events.append(Disabled(self.state.turn, rule, unit.id, cause))

    def reduce(self, unit: Unit, by: str, rule: str) -> None:
        if unit.count == 1:
            self.destroy(unit, by, rule)
            return
        squad = unit.copy()
        squad.count, squad.at, squad.tolls = 1, None, {by: unit.points}
        squad.fate, squad.fate_turn = "destroyed", self.state.turn
        self.state.casualties += (squad,)
        unit.count -= 1
        unit.fired = {weapon: min(fired, unit.count) for weapon, fired in unit.fired.items()}
        self.eventful = True
        self.events.append(Reduced(self.state.turn, rule, unit.id, unit.count))

    def destroy(self, unit: Unit, by: str, rule: str) -> None:
        assert unit.at is not None
        self.events.append(Destroyed(self.state.turn, rule, unit.id, unit.at, by))
        # An Ogre is scored part by part.
        if unit.kind.role != "ogre":
            unit.tolls = {by: unit.points * unit.count}
        self.remove(unit, "destroyed")

    def capture(self, unit: Unit, by: str, rule: str) -> None:
        assert unit.at is not None
        self.events.append(Captured(self.state.turn, rule, unit.id, unit.at, by))
        multiple = 1 if unit.kind.role == "ogre" else CONSTANTS.capture_multiple
        unit.tolls = {by: unit.points * unit.count * multiple}
        self.remove(unit, "captured")

    def remove(self, unit: Unit, fate: Fate) -> None:
        self.state.put(unit, None)
        unit.fate, unit.fate_turn = fate, self.state.turn
        self.eventful = True

    def lose_treads(self, unit: Unit, treads: int, by: str, rule: str) -> None:
        lost = min(treads, unit.treads)
        if not lost:
            return
        unit.treads -= lost
        self.events.append(Damaged(self.state.turn, rule, unit.id, TREADS, lost, unit.treads))
        if unit.kind.role == "ogre":
            self._score(unit, lost * CONSTANTS.tread_points, by)
        elif not unit.treads:
            self.disable(unit, "worn", rule)

    def lose_weapon(self, ogre: Unit, weapon: Weapon, by: str, rule: str) -> None:
        left = ogre.weapons[weapon.id] - 1
        ogre.weapons = {**ogre.weapons, weapon.id: left}
        self.events.append(Damaged(self.state.turn, rule, ogre.id, weapon.id, 1, left))
        points = weapon.points
        # Rule 3.042: a missile goes with its rack.
        if weapon.missile == "rack" and ogre.internal_missiles:
            ogre.internal_missiles -= 1
            points += CONSTANTS.missile_points
            self.events.append(
                Damaged(self.state.turn, "3.042", ogre.id, INTERNAL_MISSILES, 1, ogre.internal_missiles)
            )
        self._score(ogre, points, by)

    def expend(self, ogre: Unit, weapon: Weapon, count: int, by: str) -> None:
        """Rules 7.052 and 7.053: missiles fired are gone."""
        if weapon.missile == "rack":
            ogre.internal_missiles -= count
            part, left, rule = INTERNAL_MISSILES, ogre.internal_missiles, "7.053"
        else:
            part, left, rule = weapon.id, ogre.weapons[weapon.id] - count, "7.052"
            ogre.weapons = {**ogre.weapons, weapon.id: left}
        self.events.append(Damaged(self.state.turn, rule, ogre.id, part, count, left, expended=True))
        self._score(ogre, count * CONSTANTS.missile_points, by)

    def lose_structure(self, building: Unit, points: int, by: str, rule: str) -> None:
        lost = min(points, building.structure)
        building.structure -= lost
        self.events.append(Damaged(self.state.turn, rule, building.id, STRUCTURE, lost, building.structure))
        if not building.structure:
            self.destroy(building, by, "11.03")

    def _score(self, ogre: Unit, points: int, by: str) -> None:
        ogre.tolls = {**ogre.tolls, by: ogre.tolls.get(by, 0) + points}
        self.eventful = True
        if ogre.at is not None and not ogre.treads and not any(map(ogre.usable, ogre.kind.weapons.values())):
            self.destroy(ogre, by, "7.133")

    def _unlucky(self, group: Sequence[Unit]) -> Unit:
        """Rule 3.021: in a mixed group, a roll picks the squad that is lost."""
        if all(unit.kind is group[0].kind for unit in group):
            return group[-1]
        squads = [unit for unit in group for _ in range(unit.count)]
        return squads[self.dice.roll(len(squads)) - 1]
