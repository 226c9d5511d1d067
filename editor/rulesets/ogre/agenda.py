"""What interrupts ordinary play. The first item of a state's agenda is dealt with first, by its `side`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ...engine.places import Place
from ...model.base import EMPTY
from .actions import Attack, Demolish


@dataclass(frozen=True, slots=True)
class Overstack:
    """Rule 8.06: the side gives up units until the hex is within the limit."""

    side: str
    at: Place


@dataclass(frozen=True, slots=True)
class Grouping:
    """Rule 7.121: the side says how its squads in a hex will defend."""

    side: str
    at: Place


@dataclass(frozen=True, slots=True)
class Dismounting:
    """Rule 8.061: the side's riders may get off before an overrun is fought."""

    side: str
    at: Place


@dataclass(frozen=True, slots=True)
class FireRound:
    """Rule 8.04: one side's fire in an overrun."""

    side: str
    at: Place
    attacker: str
    # In the order in which they fire.
    sides: tuple[str, ...]
    fighters: tuple[int, ...]
    # From 1, counting every side's rounds. It is 0 until the first begins.
    number: int = 0
    # Rounds in a row, this one included, in which nothing has fired.
    quiet: int = 0
    # Rule 8.052: the Ogres that have rammed.
    rammed: tuple[int, ...] = ()
    # Rule 8.051: the enemy rounds that each disarmed Ogre has faced.
    disarmed: Mapping[int, int] = EMPTY
    # Rule 11.042: shots taken, by unit, weapon and building.
    strikes: Mapping[tuple[int, str, int], int] = EMPTY

    @property
    def first(self) -> bool:
        """It is this side's first round."""
        return self.number <= len(self.sides)


@dataclass(frozen=True, slots=True)
class Missile:
    """A cruise missile that has been launched by `unit`."""

    unit: int
    side: str
    # None until an off-board missile enters.
    at: Place | None
    # None in an enemy's view.
    target: Place | None
    off_board: bool
    flown: int = 0
    # The hexes that it has been told to enter next.
    route: tuple[Place, ...] = ()
    # Shots taken at it, by unit and weapon.
    tried: Mapping[tuple[int, str], int] = EMPTY


@dataclass(frozen=True, slots=True)
class Steering:
    """Rule 10.02: the side chooses where its missile flies next."""

    side: str
    missile: Missile


@dataclass(frozen=True, slots=True)
class Interception:
    """Rule 10.031: the side may fire at a missile in the hex that it has just entered."""

    side: str
    missile: Missile


@dataclass(frozen=True, slots=True)
class LaserDefense:
    """Rule 12.05: the side's lasers may fire at each Ogre missile of an attack on `at`."""

    side: str
    attack: Attack | Demolish
    at: Place
    attacker: str
    # The unit and weapon of each missile still to be faced, the present one first.
    missiles: tuple[tuple[int, str], ...]
    # The lasers that have fired at the present one.
    tried: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Alerting:
    """The side picks which of these dormant units to roll for."""

    side: str
    units: tuple[int, ...]
    picks: int
    needs: int


@dataclass(frozen=True, slots=True)
class Parley:
    """The side agrees to end the game, or does not."""

    side: str


@dataclass(frozen=True, slots=True)
class Bidding:
    """Before set-up, the player who has this side for now makes a secret bid."""

    side: str


# The rest need no player.


@dataclass(frozen=True, slots=True)
class Staging:
    """Set-up is about to begin."""

    side: str


@dataclass(frozen=True, slots=True)
class Contact:
    """The side's units have entered an enemy's hex, and an overrun is about to begin."""

    side: str
    at: Place


@dataclass(frozen=True, slots=True)
class Volley:
    """An attack that has run the gauntlet of lasers."""

    side: str
    attack: Attack | Demolish
    at: Place


@dataclass(frozen=True, slots=True)
class Running:
    """What is left of a train's run."""

    side: str
    unit: int
    path: tuple[Place, ...]
    beyond: int


@dataclass(frozen=True, slots=True)
class Closing:
    """The side has ended its phase."""

    side: str


Decision = (
    Overstack
    | Grouping
    | Dismounting
    | FireRound
    | Steering
    | Interception
    | LaserDefense
    | Alerting
    | Parley
    | Bidding
)
Task = Decision | Contact | Volley | Running | Closing | Staging
