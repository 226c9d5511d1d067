"""One action being carried out: its dice, its events, and the harm that it does to units."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...engine.game import Dice, Event
from ...engine.ledger import Blame, Flag
from ...engine.places import Place
from ...engine.roster import Fate
from ...model.ogre.catalogue import Effect
from ...model.overlay import Damage
from .events import (
    Blasted,
    Captured,
    Damaged,
    DamageRolled,
    Destroyed,
    Disabled,
    Dismounted,
    Escaped,
    Moved,
    Reduced,
    Removed,
    Revealed,
    Scarred,
    Stranded,
)
from .kinds import COLUMN_NAMED, CONSTANTS, GUN, INTERNAL_MISSILES, STRUCTURE, TREADS, Weapon
from .land import Scars
from .script.events import RULE, MarkerMoved
from .state import State
from .unit import DECOYS, Cause, Unit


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
        if effect == "NE" or not group or group[0].at is None:
            return
        unit = group[0]
        if effect == "X" and unit.partial:
            self._cripple(unit, by)
        elif effect == "X":
            for each in group:
                self.destroy(each, by, rule)
        elif unit.kind.role == "train" or (unit.partial and unit.disabled):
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
        self.reveal(unit)
        unit.disabled = cause
        # Rule 7.11: it is out until a whole enemy turn has passed.
        unit.turns_down = int(unit.side != self.state.mover)
        self.events.append(Disabled(self.state.turn, rule, unit.id, cause))

    def reduce(self, unit: Unit, by: str, rule: str) -> None:
        if unit.count == 1:
            self.destroy(unit, by, rule)
            return
        self.reveal(unit)
        squad = unit.copy()
        squad.count, squad.at, squad.tolls = 1, None, {by: unit.points}
        squad.fate, squad.fate_turn, squad.lost_to = "destroyed", self.state.turn, by
        self.state.casualties += (squad,)
        unit.count -= 1
        unit.fired = {weapon: min(fired, unit.count) for weapon, fired in unit.fired.items()}
        self.eventful = True
        self.events.append(Reduced(self.state.turn, rule, unit.id, unit.count))

    def destroy(self, unit: Unit, by: str, rule: str, wreck: bool = True) -> None:
        """Its riders are left in the hex. A train leaves a `wreck`, unless it is lost off the map."""
        at = unit.at
        if at is None:
            return
        self.reveal(unit)
        self.events.append(Destroyed(self.state.turn, rule, unit.id, at, by))
        # An Ogre is scored part by part.
        if unit.kind.role != "ogre":
            unit.tolls = {**unit.tolls, by: unit.tolls.get(by, 0) + unit.points * unit.count}
        cargo, unit.lost_to = self.state.aboard(unit), by
        self.remove(unit, "destroyed")
        if wreck and unit.kind.role == "train":
            self._wreck(unit, at, cargo, by)

    def obliterate(self, unit: Unit, by: str, rule: str) -> None:
        """Destroys anything outright, with whatever it has left on its record sheet."""
        if unit.at is not None and unit.kind.role in DECOYS:
            self.reveal(unit)
            self._discard(unit, rule)
        elif unit.at is not None and unit.kind.role == "ogre":
            self.reveal(unit)
            for weapon in unit.kind.weapons.values():
                for _ in range(unit.weapons[weapon.id]):
                    self.lose_weapon(unit, weapon, by, rule)
            self.lose_treads(unit, unit.treads, by, rule)
        self.destroy(unit, by, rule)

    def capture(self, unit: Unit, by: str, rule: str) -> None:
        assert unit.at is not None
        self.reveal(unit)
        self.events.append(Captured(self.state.turn, rule, unit.id, unit.at, by))
        if unit.kind.role == "ogre":
            unit.tolls = {by: unit.points}
        else:
            worth = unit.points * unit.count * CONSTANTS.capture_multiple
            unit.tolls = {**unit.tolls, by: unit.tolls.get(by, 0) + worth}
        unit.lost_to = by
        self.remove(unit, "captured")

    def escape(self, unit: Unit, exit_id: str) -> None:
        """Rule 5.12. Its riders go with it."""
        self.reveal(unit)
        for each in (*self.state.aboard(unit), unit):
            assert each.at is not None
            self.events.append(Escaped(self.state.turn, "5.12", each.id, each.at, exit_id))
            each.exit = exit_id
            self.remove(each, "escaped")

    def remove(self, unit: Unit, fate: Fate) -> None:
        for name in self.burden(unit):
            gone = fate == "escaped"
            self.flag(name, Flag(None, unit.side, None, self.state.turn) if gone else Flag(unit.at))
        self._pass_through(unit, ())
        if unit.carrier is not None:
            self._detach(unit)
        for rider in self.state.aboard(unit):
            self.unseat(rider, "5.112")
        self.state.put(unit, None)
        unit.fate, unit.fate_turn = fate, self.state.turn
        self.eventful = True

    def shift(self, unit: Unit, path: tuple[Place, ...], wet: bool, rule: str) -> None:
        """Moves a unit and its riders along a path."""
        state, start = self.state, unit.at
        if unit.hidden:
            self.reveal(unit)
        if state.setting.script.watched:
            self._pass_through(unit, path)
        state.put(unit, path[-1], wet)
        unit.engaged = unit.on_track = False
        self.events.append(Moved(state.turn, rule, unit.id, start, path, wet))
        for rider in unit.riders:
            self.events.append(Moved(state.turn, "5.11", rider, start, path, unit.submerged))

    def unseat(self, unit: Unit, rule: str) -> None:
        assert unit.carrier is not None
        self.events.append(Dismounted(self.state.turn, rule, unit.id, unit.carrier))
        self._detach(unit)
        unit.wet = unit.at is not None and self.state.ground.open_water[unit.at]

    def uncouple(self, unit: Unit) -> None:
        """Each half keeps its heading."""
        if unit.mate is None:
            return
        state = self.state
        front, rear = (unit, state.units[unit.mate]) if unit.leads else (state.units[unit.mate], unit)
        tail = rear.car.behind
        if rear.at is not None and front.at is not None:
            front.car = replace(front.car, behind=rear.at)
            tail = next((at for at in state.ground.rails(rear.at) if at != front.at), None)
        front.car = replace(front.car, mate=None)
        rear.car = replace(rear.car, mate=None, leads=True, behind=tail)

    def reveal(self, unit: Unit) -> None:
        """Rules 11.06, 13.05 and 13.06. A vehicle's riders are revealed with it; a dummy is removed."""
        if not unit.hidden:
            return
        state, role = self.state, unit.kind.role
        unit.hidden = False
        rule = {"building": "11.06", "mine": "13.04", "dummy": "13.06"}.get(role, "13.05")
        figures = unit.type, unit.name, unit.count, unit.defense, unit.structure
        self.events.append(Revealed(state.turn, rule, unit.id, unit.at, *figures))
        if role == "dummy":
            self._discard(unit, rule)
        for other in (*unit.riders, unit.carrier, unit.mate):
            if other is not None:
                self.reveal(state.units[other])

    def burden(self, unit: Unit) -> list[str]:
        """The objective markers that it carries."""
        return [name for name, flag in self.state.ledger.flags.items() if flag.carrier == unit.id]

    def flag(self, name: str, flag: Flag) -> None:
        state = self.state
        state.ledger = state.ledger._replace(flags={**state.ledger.flags, name: flag})
        self.events.append(MarkerMoved(state.turn, RULE, name, flag.holder, flag.at, flag.carrier))
        self.eventful = True

    def resurvey(self, scars: Scars) -> None:
        state = self.state
        state.survey(scars)
        self.eventful = True
        for unit in state.units.values() if state.setting.trains else ():
            if unit.kind.role == "train" and unit.at is not None:
                unit.stranded = not state.rail_exits(unit.at)

    def scar(self, at: Place, damage: Damage, rule: str, across: Place | None = None, by: str = "") -> None:
        """The mover is to blame, unless another side is named or it is the scenario's doing."""
        state = self.state
        blame = Blame(state.turn, None if rule == RULE else by or state.mover)
        state.ledger = state.ledger._replace(blame={**state.ledger.blame, (at, across): blame})
        self.resurvey(state.scars.adding(at, damage, across))
        self.events.append(Scarred(state.turn, rule, at, damage, across))
        # Rule 13.021: the hex of a fallen bridge has one level.
        for unit in state.stack(at) if across is None else ():
            unit.wet = False

    def roll_at(self, unit: Unit | None, at: Place, part: str | None, odds: str, rule: str) -> Effect:
        """An attack at set odds. The caller applies the result."""
        roll = None if odds == "X" else self.dice.roll()
        result = "X" if roll is None else COLUMN_NAMED[odds].results[roll - 1]
        self.events.append(
            Blasted(self.state.turn, rule, unit.id if unit else None, at, part, odds, roll, result)
        )
        return result

    def batter(self, ogre: Unit, odds: str, by: str, rule: str) -> None:
        """Attacks each of an Ogre's weapons once."""
        for weapon in ogre.kind.weapons.values():
            for _ in range(ogre.weapons[weapon.id]):
                if ogre.at is not None and self.roll_at(ogre, ogre.at, weapon.id, odds, rule) == "X":
                    self.lose_weapon(ogre, weapon, by, rule)

    def lose_treads(self, unit: Unit, treads: int, by: str, rule: str) -> None:
        lost = min(treads, unit.treads)
        if not lost or unit.at is None:
            return
        unit.treads -= lost
        self.events.append(Damaged(self.state.turn, rule, unit.id, TREADS, lost, unit.treads))
        if unit.kind.role == "ogre":
            self.score(unit, lost * CONSTANTS.tread_points, by)
        elif not unit.treads and not unit.partial:
            self.disable(unit, "worn", rule)

    def lose_weapon(self, ogre: Unit, weapon: Weapon, by: str, rule: str) -> None:
        if ogre.at is None:
            return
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
        self.score(ogre, points, by)

    def expend(self, ogre: Unit, weapon: Weapon, count: int, by: str) -> None:
        """Rules 7.052 and 7.053: missiles fired are gone."""
        if weapon.missile == "rack":
            ogre.internal_missiles -= count
            part, left, rule = INTERNAL_MISSILES, ogre.internal_missiles, "7.053"
        else:
            part, left, rule = weapon.id, ogre.weapons[weapon.id] - count, "7.052"
            ogre.weapons = {**ogre.weapons, weapon.id: left}
        self.events.append(Damaged(self.state.turn, rule, ogre.id, part, count, left, expended=True))
        self.score(ogre, count * CONSTANTS.missile_points, by)

    def lose_structure(self, building: Unit, points: int, by: str, rule: str) -> None:
        lost = min(points, building.structure)
        building.structure -= lost
        self.events.append(Damaged(self.state.turn, rule, building.id, STRUCTURE, lost, building.structure))
        if not building.structure:
            self.destroy(building, by, "11.03")

    def score(self, ogre: Unit, points: int, by: str) -> None:
        ogre.tolls = {**ogre.tolls, by: ogre.tolls.get(by, 0) + points}
        self.eventful = True
        if ogre.at is not None and not ogre.treads and not any(map(ogre.usable, ogre.kind.weapons.values())):
            self.destroy(ogre, by, "7.133")

    def _pass_through(self, unit: Unit, path: Sequence[Place]) -> None:
        if watched := self.state.setting.script.watched:
            for each in (unit, *self.state.aboard(unit)):
                each.visited |= watched.intersection((unit.at, *path))

    def _discard(self, decoy: Unit, rule: str) -> None:
        if decoy.at is not None:
            self.events.append(Removed(self.state.turn, rule, decoy.id, decoy.at))
            self.remove(decoy, "destroyed")

    def _detach(self, rider: Unit) -> None:
        assert rider.carrier is not None
        carrier = self.state.units[rider.carrier]
        carrier.riders = tuple(each for each in carrier.riders if each != rider.id)
        rider.carrier = rider.berth = None

    def _cripple(self, unit: Unit, by: str) -> None:
        """Rule 13.07: an X result on a Superheavy."""
        turn, rule = self.state.turn, "13.07"
        roll = self.dice.roll()
        harm = CONSTANTS.partial_damage[roll - 1]
        treads = tuple(self.dice.roll() for _ in range(harm if isinstance(harm, int) else 0))
        self.events.append(DamageRolled(turn, rule, unit.id, (roll, *treads)))
        if harm == "destroyed" or (harm == "gun" and not unit.weapons[GUN]):
            self.destroy(unit, by, rule)
            return
        if harm == "gun":
            unit.weapons = {**unit.weapons, GUN: unit.weapons[GUN] - 1}
            self.events.append(Damaged(turn, rule, unit.id, GUN, 1, unit.weapons[GUN]))
        else:
            self.lose_treads(unit, sum(treads) or unit.treads, by, rule)
        self.disable(unit, "fire", rule)

    def _wreck(self, half: Unit, at: Place, cargo: Sequence[Unit], by: str) -> None:
        """Rules 9.03 and 9.07: rails are cut, cargo is thrown out, and the rear may follow the front."""
        state = self.state
        if state.ground.has_road(at):
            self.scar(at, "bridge_out" if (at, None) in state.ground.spans else "cut", "9.03", by=by)
        for unit in cargo:
            if unit.kind.role == "transport":
                self.destroy(unit, by, "9.07")
                continue
            self.suffer([unit], self.roll_at(unit, at, None, CONSTANTS.wreck_odds, "9.07"), by, "9.07")
            unit.stopped = True
            if unit.at is not None and unit.kind.role != "infantry":
                unit.stuck = True
                self.events.append(Stranded(state.turn, "9.07", unit.id))
        if half.mate is None:
            return
        other, follows = state.units[half.mate], half.leads and half.car.moving
        self.uncouple(half)
        if follows:
            if other.fate == "waiting":
                self.shift(other, (at,), False, "9.03")
            self.destroy(other, by, "9.03")
        elif other.at is not None and not half.leads:
            other.car = replace(other.car, behind=at)

    def _unlucky(self, group: Sequence[Unit]) -> Unit:
        """Rule 3.021: in a mixed group, a roll picks the squad that is lost."""
        if all(unit.kind is group[0].kind for unit in group):
            return group[-1]
        squads = [unit for unit in group for _ in range(unit.count)]
        return squads[self.dice.roll(len(squads)) - 1]
