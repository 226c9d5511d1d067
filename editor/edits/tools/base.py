"""What a tool is given, and what it shows under the pointer."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ...hexes import Hex, Hexside
from ...hexes.geometry import Point, hex_at, hexside_at
from ...hexes.pose import Move
from ...maps.hexmap import HexMap
from ...maps.zones import Zones
from ...model.problems import Where
from ...model.scenario import Scenario

# A preview of more hexes than this would not keep up with the pointer.
MOST_PREVIEWED = 600


@dataclass(frozen=True, slots=True)
class Pointer:
    point: Point
    # The counter under it.
    token: str | None = None
    shift: bool = False
    ctrl: bool = False
    alt: bool = False

    @property
    def hex(self) -> Hex:
        return hex_at(self.point)

    @property
    def hexside(self) -> Hexside:
        return hexside_at(self.point)


@dataclass(frozen=True, slots=True)
class Ghost:
    """What a click would touch, and what it would put there."""

    hexes: tuple[Hex, ...] = ()
    hexsides: tuple[Hexside, ...] = ()
    links: tuple[Hexside, ...] = ()
    # A terrain, feature or link kind.
    paint: str | None = None
    zone: str | None = None
    erasing: bool = False
    # The scenario as the click would leave it; its `hexes` are shown, with any counters that are new.
    after: Scenario | None = None
    # A rubber band or a tape measure.
    band: tuple[Point, ...] = ()
    # Words beside the pointer.
    note: str = ""


class Floating(NamedTuple):
    """A selection that is still being moved about, so that the ground it passes over is not lost."""

    before: Scenario
    hexes: frozenset[Hex]
    move: Move
    after: Scenario


@dataclass(slots=True)
class Memory:
    """What tools remember from one gesture to the next."""

    last_dab: Hex | None = None
    route_start: Hex | None = None
    measured: Ghost | None = None
    floating: Floating | None = None


class Bench(Protocol):
    """The open document, as a tool sees it."""

    memory: Memory

    @property
    def scenario(self) -> Scenario:
        """With the draft, if there is one."""

    @property
    def hexmap(self) -> HexMap: ...

    @property
    def zones(self) -> Zones: ...

    @property
    def selected(self) -> frozenset[Hex]: ...

    @property
    def guarded(self) -> frozenset[str]:
        """Layers that are hidden or locked. Drafts and commits leave them as they are."""

    @property
    def mirror(self) -> Move | None: ...

    def draft(self, scenario: Scenario) -> None:
        """Shows work in progress, which is not yet an undo step."""

    def commit(self, label: str, scenario: Scenario, selected: frozenset[Hex] | None = None) -> None:
        """Makes one undo step, or none if nothing changed. `selected` is where the selection has moved."""

    def select(self, where: Where) -> None: ...

    def select_hexes(self, hexes: Iterable[Hex]) -> None: ...

    def ask(self, question: str, answer: str) -> str | None:
        """None if the user cancels."""


# Runs on the press, is sent each later position, and is sent None on release. It may yield what to show.
Gesture = Generator[Ghost | None, Pointer | None, None]


class Tool(Protocol):
    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost: ...

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture: ...


def on_map(bench: Bench, hexes: Iterable[Hex]) -> tuple[Hex, ...]:
    hexmap = bench.hexmap
    return tuple(dict.fromkeys(at for at in hexes if at in hexmap))


def both_hexes(mirror: Move | None, hexes: Iterable[Hex]) -> list[Hex]:
    return [image for at in hexes for image in ((at, mirror.hex(at)) if mirror else (at,))]


def both_sides(mirror: Move | None, sides: Iterable[Hexside]) -> tuple[Hexside, ...]:
    return tuple(image for side in sides for image in ((side, mirror.hexside(side)) if mirror else (side,)))


def until_release(pointer: Pointer) -> Generator[None, Pointer | None, Pointer]:
    """Waits out the drag, and returns where it ended."""
    while moved := (yield):
        pointer = moved
    return pointer
