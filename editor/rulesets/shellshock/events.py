"""What happens in a game of Shellshock."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Literal

from ...engine.kit.events import Change
from ...engine.ledger import Flag
from ...engine.places import Place
from .actions import Move, Step, Turrets
from .state import AFTERMATH, Duty, State

Dsp = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class TurnBegan(Change):
    type: ClassVar[str] = "turn"

    def follow(self, state: State) -> None:
        state.turn, state.order, state.share, state.owed = self.turn, (), 0, 0
        for unit in state.fielded():
            unit.speed = unit.was = 0 if unit.halted or unit.immobile else unit.speed
            unit.chit, unit.ramming, unit.moved, unit.halted = None, None, False, False
            unit.stayed, unit.kreigs_used, unit.duties = False, 0, ()


@dataclass(frozen=True, slots=True)
class Began(Change):
    """A phase, or a side's part in one."""

    type: ClassVar[str] = "phase"
    phase: str
    side: str

    def follow(self, state: State) -> None:
        state.phase, state.side = self.phase, self.side
        for unit in state.fielded() if self.phase == AFTERMATH else ():
            unit.felt = unit.hits


@dataclass(frozen=True, slots=True)
class Deployed(Change):
    type: ClassVar[str] = "deploy"
    unit: int
    at: Place
    facing: int
    speed: int
    turrets: Turrets = ()

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.at, unit.fate, unit.entered, unit.facing = self.at, "on_map", self.turn, self.facing
        unit.speed = unit.was = self.speed
        unit.turrets = {**unit.turrets, **dict(self.turrets)}


@dataclass(frozen=True, slots=True)
class Ordered(Change):
    """The order in which the sides pick chits, or else that of their own chits."""

    type: ClassVar[str] = "order"
    sides: tuple[str, ...]

    def follow(self, state: State) -> None:
        state.order = self.sides


@dataclass(frozen=True, slots=True)
class Drew(Change):
    type: ClassVar[str] = "draw"
    side: str
    chit: int

    def follow(self, state: State) -> None:
        state.side, state.drawn = self.side, self.chit


@dataclass(frozen=True, slots=True)
class Assigned(Change):
    type: ClassVar[str] = "assign"
    unit: int
    chit: int

    def follow(self, state: State) -> None:
        state.units[self.unit].chit, state.drawn = self.chit, None


@dataclass(frozen=True, slots=True)
class Shared(Change):
    """With a chit for each side: this one is to move at least so many."""

    type: ClassVar[str] = "share"
    side: str
    share: int
    owed: int

    def follow(self, state: State) -> None:
        state.side, state.share, state.owed = self.side, self.share, self.owed


@dataclass(frozen=True, slots=True)
class Announced(Change):
    type: ClassVar[str] = "announce"
    unit: int
    speed: int
    # It has the red chit, and moves in the middle of an enemy's move.
    interrupts: bool

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.speed, unit.points, state.plot = self.speed, abs(self.speed), None


@dataclass(frozen=True, slots=True)
class Plotted(Change):
    """The rest of a move, held while the red chit's owner, `side`, decides. It is secret."""

    type: ClassVar[str] = "plot"
    unit: int
    side: str
    steps: tuple[Step, ...]
    turrets: Turrets
    ram: int | None

    def follow(self, state: State) -> None:
        state.side = self.side
        state.plot = Move(self.unit, state.units[self.unit].speed, self.steps, self.turrets, self.ram)


@dataclass(frozen=True, slots=True)
class Moved(Change):
    """All of a move, or a part of one."""

    type: ClassVar[str] = "move"
    unit: int
    start: Place
    path: tuple[Place, ...]
    facing: int
    straight: int
    points: int

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.at, unit.facing = (self.start, *self.path)[-1], self.facing
        unit.straight, unit.points = self.straight, self.points
        unit.visited |= state.setting.script.watched.intersection((self.start, *self.path))


@dataclass(frozen=True, slots=True)
class Stopped(Change):
    """A move is over."""

    type: ClassVar[str] = "stop"
    unit: int
    turrets: Turrets
    halted: bool
    ram: int | None

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.turrets = {**unit.turrets, **dict(self.turrets)}
        unit.stayed = unit.points == abs(unit.speed)
        unit.points, unit.moved, unit.halted, unit.ramming = None, True, self.halted, self.ram
        state.side, state.plot, state.owed = unit.side, None, max(state.owed - 1, 0)


@dataclass(frozen=True, slots=True)
class Escaped(Change):
    type: ClassVar[str] = "exit"
    unit: int
    at: Place
    exit: str

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.fate, unit.fate_turn, unit.exit = "escaped", self.turn, self.exit


@dataclass(frozen=True, slots=True)
class Held(Change):
    """A side has a hex to itself, or an objective marker is set out."""

    type: ClassVar[str] = "hold"
    at: Place
    side: str | None
    marker: str | None

    def follow(self, state: State) -> None:
        ledger = state.ledger
        if self.marker:
            state.ledger = ledger._replace(flags={**ledger.flags, self.marker: Flag(self.at, self.side)})
        elif self.side:
            state.ledger = ledger._replace(held={**ledger.held, self.at: self.side})


@dataclass(frozen=True, slots=True)
class Lull(Change):
    """The side has vehicles, but no shot to take."""

    type: ClassVar[str] = "lull"
    side: str


@dataclass(frozen=True, slots=True)
class Fired(Change):
    """A volley or, with no shots, a ram. `needs` has the total that each weapon, or the ram, needs."""

    type: ClassVar[str] = "fire"
    unit: int
    gunner: str
    target: int
    start: Place
    at: Place
    shots: tuple[tuple[str, str | None], ...]
    spotter: tuple[int, str] | None
    needs: tuple[int, ...]
    # The hit dice, with each reroll of a ten, and the spreadfire dice.
    dice: tuple[int, ...]
    spread: tuple[int, ...]
    hits: tuple[bool, ...]
    luck: Literal["choke", "lucky", "instant_death"] | None

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        weapons = [unit.vehicle.weapons[letter] for letter, _ in self.shots]
        unit.kreigs_used += sum(each.kreigs for each in weapons)
        spent = [held for _, held in self.shots]
        unit.rounds = {held: left - spent.count(held) for held, left in unit.rounds.items()}
        unit.duties += tuple(Duty(self.gunner, each.section, self.target) for each in weapons[:1])
        if self.spotter:
            state.units[self.spotter[0]].duties += (Duty(self.spotter[1], None, self.target),)
        state.ledger = state.ledger._replace(fought=self.turn)


@dataclass(frozen=True, slots=True)
class Struck(Change):
    """A blow on one of the unit's six sides. `internal` is what the damage, the shock and the penetration
    each sent inside."""

    type: ClassVar[str] = "strike"
    unit: int
    by: str
    at: Place
    band: Literal["high", "mid", "low", "ram"]
    dsp: Dsp
    hexside: int
    armor: str
    armor_lost: int
    internal: Dsp

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.armor = {**unit.armor, self.armor: unit.armor[self.armor] - self.armor_lost}
        if any(self.internal) and not unit.doomed:
            unit.hurt_by = self.by


@dataclass(frozen=True, slots=True)
class Crossed(Change):
    """Rows of the Internal Location Chart, and the items that take a hit."""

    type: ClassVar[str] = "internal"
    unit: int
    roll: int
    rows: tuple[int, ...]
    letters: tuple[str, ...]
    # Those of them for which it is the last.
    destroyed: tuple[str, ...] = ()

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.crossed |= set(self.rows)
        unit.hits = {**unit.hits, **{letter: unit.hits.get(letter, 0) + 1 for letter in self.letters}}


@dataclass(frozen=True, slots=True)
class Ignited(Change):
    """The roll for fuel or ammunition that has been hit. Each total includes its bonus."""

    type: ClassVar[str] = "ignite"
    unit: int
    letter: str
    attacker: int
    defender: int


@dataclass(frozen=True, slots=True)
class Doomed(Change):
    """It is destroyed, but may still fire in this turn."""

    type: ClassVar[str] = "doom"
    unit: int
    by: str
    at: Place
    cause: Literal["internal", "explosion", "instant_death"]

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.doomed, unit.hurt_by = True, self.by


@dataclass(frozen=True, slots=True)
class Destroyed(Change):
    """With no side to thank, every enemy scores its ECV."""

    type: ClassVar[str] = "destroy"
    unit: int
    at: Place
    by: str | None
    cause: Literal["killed", "crewless", "helpless", "drowned", "lost"]

    def follow(self, state: State) -> None:
        unit = state.units[self.unit]
        unit.fate, unit.fate_turn, unit.lost_to = "destroyed", self.turn, self.by
        unit.wreck, unit.speed = self.cause not in ("drowned", "lost"), 0
        for side in state.setting.sides:
            if side != unit.side and self.by in (None, side):
                state.score(side, unit.sheet.ecv, self.unit)


EVENTS = (
    TurnBegan, Began, Deployed, Ordered, Drew, Assigned, Shared, Announced, Plotted, Moved, Stopped, Escaped,
    Held, Lull, Fired, Struck, Crossed, Ignited, Doomed, Destroyed,
)  # fmt: skip
