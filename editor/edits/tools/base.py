"""What a tool is given, and what it shows under the pointer."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from typing import Protocol

from ...hexes import Hex, Hexside
from ...hexes.geometry import Point, hex_at
from ...maps.hexmap import HexMap
from ...model.forces import Unit
from ...model.problems import Where
from ...model.scenario import Scenario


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


@dataclass(frozen=True, slots=True)
class Ghost:
    """What a click would touch, and what it would put there."""

    hexes: tuple[Hex, ...] = ()
    hexsides: tuple[Hexside, ...] = ()
    links: tuple[Hexside, ...] = ()
    # A terrain, feature or link kind.
    paint: str | None = None
    zone: str | None = None
    # A unit and its group.
    unit: tuple[Unit, str] | None = None
    erasing: bool = False


class Bench(Protocol):
    """The open document, as a tool sees it."""

    @property
    def scenario(self) -> Scenario:
        """With the draft, if there is one."""

    @property
    def hexmap(self) -> HexMap: ...

    def draft(self, scenario: Scenario) -> None:
        """Shows work in progress, which is not yet an undo step."""

    def commit(self, label: str, scenario: Scenario) -> None:
        """Makes one undo step, or none if nothing changed."""

    def select(self, where: Where) -> None: ...


# Runs on the press, is sent each later position, and is sent None on release.
Gesture = Generator[None, Pointer | None, None]


class Tool(Protocol):
    def ghost(self, bench: Bench, pointer: Pointer) -> Ghost: ...

    def gesture(self, bench: Bench, pointer: Pointer) -> Gesture: ...
