"""A position: every unit, and whose phase it is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from itertools import chain
from operator import attrgetter
from typing import Literal, NamedTuple, cast

from ...engine.forces import Force, Step
from ...engine.game import IllegalAction, Result
from ...engine.ledger import Ledger
from ...engine.places import Place
from ...engine.roster import Site
from ...maps.hexmap import HexMap
from ...model.base import EMPTY, FrozenDict
from ...model.expressions import Roll
from ...model.overlay import Damage
from .agenda import Decision, FireRound, Task
from .land import Scars
from .script import sites
from .setting import Setting
from .terrain import Going, Ground
from .unit import DECOYS, UNIT_FIELDS, Unit

Phase = Literal["setup", "move", "fire", "second_move"]
_UNSCARRED = Scars()
_BLANK = Ledger()


class TerrainCounter(NamedTuple):
    group: str
    counters: str
    at: Place
    damage: Damage


def scars_of(laid: Iterable[TerrainCounter]) -> Scars:
    return Scars(FrozenDict({each.at: each.damage for each in laid}))


def _without(units: list[Unit], unit: Unit) -> list[Unit]:
    return [each for each in units if each is not unit]


@dataclass(slots=True)
class State:
    setting: Setting = field(compare=False, repr=False)
    # Turn 0 is set-up.
    turn: int = 0
    # Whoever must act now, which in a decision may not be the `mover`, whose turn it is.
    side: str = ""
    phase: Phase = "setup"
    result: Result | None = None
    # Every counter by id, whatever its fate.
    units: dict[int, Unit] = field(default_factory=dict)
    # Squads lost from counters that fought on.
    casualties: tuple[Unit, ...] = ()
    next_id: int = 1
    # What players have spent, by group and budget, the scenario's own purchases included.
    spent: dict[tuple[str, str], Fraction] = field(default_factory=dict)
    # Rule 5.03: a unit that has paused in a full hex, and must move on before anything else happens.
    passing: int | None = None
    # The units on the map, by hex and by side.
    stacks: dict[Place, list[Unit]] = field(default_factory=dict)
    fielded: dict[str, list[Unit]] = field(default_factory=dict)
    mover: str = ""
    # Rule 4.03: the one of the mover's players whose phase it is; None if it is the whole side's.
    player: str | None = None
    agenda: tuple[Task, ...] = ()
    scars: Scars = _UNSCARRED
    # Of this turn: the hexes overrun (13.012), those where missiles exploded, and who has launched (10.021).
    contested: tuple[Place, ...] = ()
    blasts: tuple[Place, ...] = ()
    launched: tuple[str | None, ...] = ()
    ledger: Ledger = _BLANK
    # The sides that take turns, in order, and the seats that a bid has moved to other sides (see `Status`).
    order: tuple[str, ...] = ()
    seats: Mapping[str, str] = EMPTY
    # The bids so far, by seat.
    bids: Mapping[str, int] = EMPTY
    # Without a step, all the groups of a side may set up.
    step: Step | None = None
    # By group and choice.
    packages: Mapping[tuple[str, str], str] = EMPTY
    laid: tuple[TerrainCounter, ...] = ()
    # Until blind set-ups are shown: their groups' units as the scenario gave them.
    untouched: tuple[Unit, ...] | None = None
    # The secret turns of arrival by group, and the groups whose turn has come.
    schedule: Mapping[str, int] = EMPTY
    disclosed: tuple[str, ...] = ()
    # By side, the latest turn in which it has rolled on its tables.
    rolled: Mapping[str, int] = EMPTY
    # Throws dice for a trigger, while one is being played.
    thrower: Callable[[Roll], int] | None = field(default=None, compare=False, repr=False)
    # These follow from the scars.
    ground: Ground = field(init=False, compare=False, repr=False)
    goings: Mapping[str, Going] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.order = self.order or self.setting.playing
        self.survey(self.scars)

    def survey(self, scars: Scars) -> None:
        land = self.setting.land(scars, self.scars)
        self.scars, self.ground, self.goings = scars, land.ground, land.goings

    @property
    def map(self) -> HexMap:
        return self.ground.map

    @property
    def decision(self) -> Decision | None:
        """Between actions, whatever heads the agenda is waiting for a player."""
        return cast("Decision", self.agenda[0]) if self.agenda else None

    @property
    def melee(self) -> FireRound | None:
        return task if self.agenda and isinstance(task := self.agenda[0], FireRound) else None

    def push(self, *tasks: Task) -> None:
        self.agenda = (*tasks, *self.agenda)

    def settle(self, *sequels: Task) -> None:
        """Drops the first item of the agenda, and puts these in its place."""
        self.agenda = (*sequels, *self.agenda[1:])

    def twin(self) -> State:
        """Another state that shares everything with this one, for some of its fields to be replaced."""
        return State(*_STATE_FIELDS(self))

    def copy(self) -> State:
        other = self.twin()
        other.recast({unit_id: Unit(*UNIT_FIELDS(unit)) for unit_id, unit in self.units.items()})
        other.spent, other.thrower = dict(self.spent), None
        return other

    def recast(self, units: dict[int, Unit]) -> None:
        """These units take the places of those with the same ids."""
        self.units = units
        self.stacks = {at: [units[unit.id] for unit in stack] for at, stack in self.stacks.items()}
        self.fielded = {side: [units[unit.id] for unit in force] for side, force in self.fielded.items()}

    def roster(self) -> Iterable[Unit]:
        everything = chain(self.units.values(), self.casualties)
        if self.setting.secrets:
            return (unit for unit in everything if unit.kind.role not in DECOYS)
        return everything

    def mines(self) -> list[Unit]:
        """Those that are laid. They are in no stack, and not among the fielded units."""
        return [unit for unit in self.units.values() if unit.kind.role == "mine" and unit.at is not None]

    def aboard(self, carrier: Unit) -> list[Unit]:
        return [self.units[rider] for rider in carrier.riders]

    def rival(self, side: str) -> str:
        """Who scores a loss that no enemy caused: the mover, or else the next side still in the game."""
        sides = self.order
        after = sides.index(side) + 1 if side in sides else 0
        others = tuple(each for each in (*sides[after:], *sides[:after]) if each != side)
        return (
            self.mover if self.mover in others else next(filter(self.is_present, others), (*others, side)[0])
        )

    def stack(self, at: Place | None) -> Sequence[Unit]:
        return () if at is None else self.stacks.get(at, ())

    def waiting(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.fate == "waiting" and unit.side == side]

    def enemies(self, side: str) -> list[Unit]:
        """The units on the map that are not this side's."""
        found = []
        for other, force in self.fielded.items():
            if other != side:
                found += force
        return found

    def is_present(self, side: str) -> bool:
        for unit in self.fielded[side]:
            if unit.kind.role != "dummy":
                return True
        return self.expects_help(side)

    def expects_help(self, side: str) -> bool:
        """It has a unit waiting, or rolls to come. A unit that cannot move will never arrive."""
        for unit in self.waiting(side):
            # In an enemy's view, a hidden unit could be anything.
            if unit.kind.move or unit.kind.role == "unknown":
                return True
        done = max(self.rolled.get(side, 0), self.turn - 1)
        return any(draft.has_rolls_after(self, done) for draft in self.setting.drafts[side])

    def standard_points(self, side: str) -> int:
        neutral = self.setting.neutral
        if side in neutral:
            return 0
        return sum([u.tolls.get(side, 0) for u in self.roster() if u.tolls and u.side not in neutral])

    def sites(self, what: str, state: str) -> Iterable[Site]:
        start = self.setting.land(scars_of(self.laid)).ground if self.laid else self.setting.ground
        return sites.sites(start, self.ground, self.ledger.blame, what, state)

    def occupier(self, at: Place) -> str | None:
        there = {unit.side for unit in self.stack(at) if unit.kind.role != "dummy"}
        return there.pop() if len(there) == 1 else None

    def whereabouts(self, unit: int) -> Place | None:
        return self.units[unit].at

    def rail_exits(self, at: Place) -> frozenset[Place]:
        return sites.rail_exits(self.ground, at)

    def throw(self, roll: Roll) -> int:
        assert self.thrower is not None
        return self.thrower(roll)

    def has_room(self, unit: Unit, at: Place) -> bool:
        """Rule 5.02."""
        # This is asked very often, so `bulk` is written out.
        stack = self.stacks.get(at)
        if not stack or unit.berth == "cargo" or not (load := unit.kind.bulk * unit.count):
            return True
        if unit.riders:
            load = self.load(unit)
        for each in stack:
            if each is not unit and each.side == unit.side and each.carrier != unit.id:
                load += 0 if each.berth == "cargo" else each.kind.bulk * each.count
        return load <= self.setting.room

    def load(self, unit: Unit) -> int:
        """The room that it takes with its riders."""
        return unit.bulk + sum(each.bulk for each in self.aboard(unit)) if unit.riders else unit.bulk

    def commands(self, unit: Unit) -> bool:
        """It belongs to the side, and the player, that must act."""
        if self.step is not None and unit.group not in self.step.groups:
            return False
        return unit.side == self.side and (self.player in (None, unit.player) or bool(self.agenda))

    def is_setting_up(self, group: str) -> bool:
        return self.phase == "setup" and (self.step is None or group in self.step.groups)

    def has_taken(self, group: str, package: str | None) -> bool:
        return package is None or any(key[0] == group and it == package for key, it in self.packages.items())

    def setting_up(self) -> list[Force]:
        """The acting side's groups in this step of set-up."""
        forces = self.setting.forces.values()
        return [force for force in forces if force.side == self.side and self.is_setting_up(force.id)]

    def own(self, unit_id: int) -> Unit:
        """A unit of the side that is acting, waiting or on the map."""
        unit = self.units.get(unit_id)
        if unit is None or unit.fate not in ("waiting", "on_map"):
            raise IllegalAction("That unit is not in play", "4.01")
        if unit.side != self.side:
            raise IllegalAction(f"{unit.alias} belongs to another side", "4.01")
        if self.step is not None and unit.group not in self.step.groups:
            raise IllegalAction(f"{unit.name} is set up in another step", "scenario")
        if self.player is not None and not self.commands(unit):
            raise IllegalAction(f"{unit.name} belongs to {unit.player}", "4.03")
        return unit

    def enemy(self, unit_id: int) -> Unit:
        unit = self.units.get(unit_id)
        if unit is None or unit.at is None or unit.side == self.side or unit.kind.role == "mine":
            raise IllegalAction("The target must be an enemy unit on the map", "7.07")
        return unit

    def spend(self, group: str, budget: str, cost: Fraction | int) -> None:
        self.spent[group, budget] = self.spent.get((group, budget), Fraction()) + cost

    def enlist(self, unit: Unit) -> None:
        self.units[unit.id] = unit
        self.next_id = unit.id + 1

    def put(self, unit: Unit, at: Place | None, wet: bool = False) -> None:
        """Moves a counter with its riders, or lifts it off the map to wait."""
        if unit.kind.role != "mine":
            self._restack(unit, at)
        unit.at, unit.wet, unit.fate = at, wet, "waiting" if at is None else "on_map"
        for rider in unit.riders:
            self.put(self.units[rider], at, unit.submerged)

    def _restack(self, unit: Unit, at: Place | None) -> None:
        stacks = self.stacks
        if unit.at is not None:
            if len(stacks[unit.at]) > 1:
                stacks[unit.at] = _without(stacks[unit.at], unit)
            else:
                del stacks[unit.at]
            if at is None:
                self.fielded[unit.side] = _without(self.fielded[unit.side], unit)
        elif at is not None:
            self.fielded[unit.side] = [*self.fielded[unit.side], unit]
        if at is not None:
            stacks[at] = [*stacks[at], unit] if at in stacks else [unit]


_STATE_FIELDS = attrgetter(*(each.name for each in fields(State) if each.init))
