"""A game of Shellshock as it stands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...engine.forces import Gateway
from ...engine.kit import state as kit
from ...engine.places import Place
from ...engine.script import Script
from ...model.base import EMPTY
from ...model.scenario import Scenario
from ...model.shellshock.sheet import Crewman, Equipment, Pace, Purpose, RecordSheet
from .actions import Move
from .ground import Ground
from .kinds import ARMOR_SIDES, Vehicle, armor_part, kinds
from .palette import OPTIONS

ENTRY, INITIATIVE, MOVEMENT, COMBAT, AFTERMATH = "entry", "initiative", "movement", "combat", "aftermath"
RED = 0
# Further than any turn number, for a vehicle that has not turned since the game began.
LONG_RUN = 999


class Duty(NamedTuple):
    """What a crew member has done in this turn: fired a section at the target or, with None, spotted it."""

    gunner: str
    section: str | None
    target: int


@dataclass(slots=True, kw_only=True)
class Unit(kit.Unit):
    vehicle: Vehicle
    # What is left: by side, and by the letter of each bin.
    armor: Mapping[str, int]
    rounds: Mapping[str, int]
    # By letter, the hits taken; and those that had been taken when the combat phase began. Fire is
    # simultaneous, so it is these that stop an item from working.
    hits: Mapping[str, int] = EMPTY
    felt: Mapping[str, int] = EMPTY
    # Of the Internal Location Chart, from 1.
    crossed: frozenset[int] = frozenset()
    # The turn in which it came on to the map; 0 is set-up.
    entered: int = 0
    facing: int = 0
    turrets: Mapping[str, int] = EMPTY
    # As announced in this turn, or else as the last turn left it; and as this turn found it.
    speed: int = 0
    was: int = 0
    # It came up against something, so it ends the turn at a standstill.
    halted: bool = False
    # Its move is over, and took it nowhere.
    stayed: bool = False
    # The hexes that it has gone since it last turned.
    straight: int = LONG_RUN
    chit: int | None = None
    # The movement points left, between announcing its speed and ending its move.
    points: int | None = None
    moved: bool = False
    ramming: int | None = None
    kreigs_used: int = 0
    duties: tuple[Duty, ...] = ()
    # The side that last went internal; and whether it will be a wreck once everyone has fired.
    hurt_by: str | None = None
    doomed: bool = False
    wreck: bool = False

    @property
    def sheet(self) -> RecordSheet:
        return self.vehicle.sheet

    @property
    def place(self) -> Place:
        """Of a vehicle on the map."""
        assert self.at is not None
        return self.at

    @property
    def pace(self) -> Pace:
        return self.vehicle.paces[abs(self.speed)]

    @property
    def headway(self) -> int:
        """Its speed as the fighting finds it: none if it halted or went nowhere, unless to ram."""
        return 0 if (self.halted or self.stayed) and self.ramming is None else abs(self.speed)

    def works(self, letter: str) -> bool:
        return self.felt.get(letter, 0) < self.vehicle.sturdiness[letter]

    def working(self, purpose: Purpose) -> list[Equipment]:
        return [each for each in self.vehicle.fitted(purpose) if self.works(each.letter)]

    def has_lost(self, purpose: Purpose) -> bool:
        """It was built with some, and none works."""
        return bool(self.vehicle.fitted(purpose)) and not self.working(purpose)

    @property
    def crew(self) -> list[Crewman]:
        return [each for each in self.sheet.crew if self.works(each.letter)]

    @property
    def pilot(self) -> Crewman | None:
        return next((each for each in self.crew if each.piloting is not None), None)

    @property
    def has_power(self) -> bool:
        return not (self.has_lost("engine") or self.has_lost("fuel"))

    @property
    def can_turn(self) -> bool:
        return self.has_power and self.pilot is not None and not self.has_lost("drive")

    @property
    def immobile(self) -> bool:
        """With one drive destroyed, it may still turn on the spot."""
        drives = self.vehicle.fitted("drive")
        return not (self.can_turn and self.vehicle.top_speed and len(self.working("drive")) == len(drives))

    def is_locked(self, section: str) -> bool:
        return any(
            each.serves == section and not self.works(each.letter) for each in self.vehicle.fitted("turret")
        )

    def bearing(self, section: str) -> int:
        """The hexside that a section faces, clockwise from north."""
        return (self.facing + self.turrets.get(section, 0)) % 6

    @property
    def kreigs(self) -> int:
        """Those still to be had in this turn."""
        engine = self.pace.kreigs if self.has_power else 0
        return engine + sum(each.bonus for each in self.working("power")) - self.kreigs_used


class Setting(kit.Setting[Unit]):
    def __init__(self, scenario: Scenario) -> None:
        made = kinds(scenario.unit_types)
        super().__init__(scenario, made.types, OPTIONS)
        self.vehicles = made.vehicles
        self.ground = Ground(self.map)
        ask = self.referee.questions
        self.gateways = [Gateway(each, ask, self.areas) for each in self.scenario.exits]
        self.script = Script(self.scenario, ask, self.areas)

    def unit(self, **basics: Any) -> Unit:
        vehicle, listed = self.vehicles[basics["kind"].id], self.listed.get(basics["origin"])
        lost = listed.damage if listed else {}
        return Unit(
            vehicle=vehicle,
            armor={
                side: getattr(vehicle.sheet.armor, side) - lost.get(armor_part(side), 0)
                for side in ARMOR_SIDES
            },
            rounds={letter: each.rounds for letter, each in vehicle.bins.items()},
            turrets=listed.turrets if listed else EMPTY,
            **basics,
        )


@dataclass(slots=True)
class State(kit.State[Setting, Unit]):
    # The sides in the order in which they pick chits or, with a chit for each side, in that of the chits.
    order: tuple[str, ...] = ()
    # The chit that the side has drawn, and has yet to give to a vehicle.
    drawn: int | None = None
    # With a chit for each side: which time round it is, from 0, and how many more the side must move.
    share: int = 0
    owed: int = 0
    # The rest of a move that the red chit may yet interrupt. Only its owner sees more than its speed.
    plot: Move | None = None

    def standing(self) -> dict[Place, Unit]:
        """Vehicles and wrecks, by place. No two share one."""
        return {each.place: each for each in self.units.values() if each.fate == "on_map" or each.wreck}
