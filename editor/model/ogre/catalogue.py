"""Every figure that the Ogre rules play by: units, record sheets, terrain and the combat table."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from .. import library
from ..base import EMPTY, Frozen, Id, Record, require_unique
from ..files import loads
from ..forces import Price

Effect = Literal["NE", "D", "X"]
Hazard = Literal["disable", "stuck"]
# `first`: only as the first step of a movement phase.
Crossing = Literal["free", "first", "barred"]
# A `missile` is an off-board cruise missile. `unknown` is how a camouflaged unit looks to its enemies.
Role = Literal[
    "armor", "infantry", "ogre", "transport", "command_post", "building", "train", "missile", "mine", "dummy",
    "unknown",
]  # fmt: skip
# A column of the Combat Results Table, such as `2-1`, or `X` for destruction without a roll.
Odds = Annotated[str, StringConstraints(pattern=r"^(X|\d-\d)$")]


class Column(Record):
    """A column of the Combat Results Table: odds of `attack` to `defense`, and the result of each roll."""

    attack: int = Field(ge=1)
    defense: int = Field(ge=1)
    results: tuple[Effect, ...] = Field(min_length=6, max_length=6)


class Weapon(Record):
    """A line of an Ogre's record sheet."""

    id: Id
    name: str
    attack: int
    range: int
    defense: int
    # What the enemy scores for destroying one.
    points: int
    antipersonnel: bool = False
    # A `single` missile is its own launcher; a `rack` draws on the missiles inside the Ogre.
    missile: Literal["single", "rack"] | None = None
    # Rule 10.032: the roll of two dice that it needs to hit a missile; 0 if it cannot try.
    intercepts: int = 0


class Entry(Record):
    """What it takes to enter a terrain."""

    cost: int = Field(ge=1)
    stop: bool = False
    hazard: Hazard | None = None


class Mobility(Record):
    """A movement class. It may not enter a terrain that it does not list."""

    name: str
    rule: str
    terrain: Frozen[Id, Entry]
    ridge: Crossing = "barred"
    stream: Crossing = "free"
    # The links that it treats as roads.
    roads: tuple[Id, ...] = ("road",)
    road_bonus: bool = True
    # How it takes to water: a swimmer cannot fire there, and a marine can.
    water: Literal["swims", "marine", "hovers", "submerges"] | None = None


class Cover(Record):
    """What a terrain multiplies defense by."""

    infantry: int = 1
    command_post: int = 1
    others: int = 1
    # The defense of a unit whose printed defense is 0.
    unarmored: int = 0
    # Damage to a building is divided by this.
    building: int = 1
    # The lowest roll that can harm treads.
    tread_roll: int = 1
    # Rule 10.04: the hexes that it adds to the distance from a blast.
    blast: int = 0
    blast_infantry: int = 0
    # Rule 12.02: it stops a laser.
    raised: bool = False
    # Rule 13.01: fire can turn it to rubble.
    burns: bool = False


class Ramming(Record):
    # Treads that an Ogre loses by ramming this unit.
    costs_ogre: int = 0
    # Treads that an Ogre loses when this unit rams it: a flat figure, or dice.
    harms_ogre: int = 0
    ogre_dice: int = 0
    building_dice: int = 0
    # The strength of its attack when it crashes into an armor unit.
    crash: int = 0
    # Rule 9.05: the attack that a train suffers when this unit hits it.
    train: Odds | None = None


class UnitFigures(Record):
    id: Id
    name: str
    short: str
    help: str
    role: Role
    classes: tuple[Id, ...] = ()
    # The strength of each of its guns.
    attack: int = 0
    range: int = 0
    guns: int = 1
    # Rule 7.144: it can hit a submerged target.
    plunging: bool = False
    # Rule 10.032: the roll of two dice that each gun needs to hit a missile.
    intercepts: int = 0
    laser: Literal["turret", "tower"] | None = None
    # Rule 5.111: the squads that it carries, and whether they ride inside.
    carries: int = 0
    enclosed: bool = False
    # The type that it becomes on firing its cruise missile.
    unloaded: Id | None = None
    # How many it has of each record sheet weapon.
    weapons: Frozen[Id, int] = EMPTY
    internal_missiles: int = 0
    treads: int = 0
    defense: int = 0
    structure: int = 0
    move: int = 0
    second_move: int = 0
    mobility: Id | None = None
    size: int = 0
    # Squads in a full counter.
    squads: int = 1
    costs: Frozen[Id, Price] = EMPTY
    # By option, the prices that hold while it is on.
    optional_costs: Frozen[Id, Frozen[Id, Price]] = EMPTY
    # For destroying it; for an Ogre, for capturing it.
    points: int = 0
    ramming: Ramming = Ramming()


class Constants(Record):
    # The highest roll on which terrain disables a unit, sticks it, or keeps it disabled.
    hazard_roll: int
    # The lowest roll on which an Ogre's ram destroys a mobile armor unit.
    ram_kill_roll: int
    rams_a_turn: int
    # Treads lost by ramming a larger Ogre or a building, and any other Ogre.
    ram_larger_treads: int
    ram_smaller_treads: int
    # Structure points lost for each point of attack strength.
    building_damage: int
    hardest_command_post: int
    tread_points: int
    missile_points: int
    capture_multiple: int
    # Rules 8.02, 8.051 and 11.042.
    overrun_multiple: int
    command_post_attack: int
    disarmed_rounds: int
    building_shots: int
    # Rule 9.02: the lesser distance of each speed, slowest first.
    train_speeds: tuple[int, ...]
    train_guns: int
    # What each component of an Ogre suffers when it rams a train, and what cargo suffers in a wreck.
    train_ram_odds: Odds
    wreck_odds: Odds
    cruise_missile_points: int
    fratricide_range: int
    # Rule 10.032: each of these distances that a missile has exceeded adds 1 to the roll.
    tracking: tuple[int, ...]
    premature_roll: int
    # Rule 10.04: the treads or structure points at stake in each roll.
    blast_share: int
    identification_range: int
    # A laser with no more structure points than this cannot fire.
    laser_damaged: int
    hex_defense: int
    stream_bridge_defense: int
    river_bridge_defense: int
    # Rule 13.021: what a fall from a bridge does to an Ogre's treads and to its other components.
    fall_dice: int
    fall_odds: Odds
    # The lowest roll that sets off a mine that is not on a road.
    mine_roll: int
    mine_roll_ogre: int
    # Rule 13.07: by the roll, `gun`, `treads` (all), `destroyed`, or the dice of treads that are lost.
    partial_damage: tuple[Literal["gun", "treads", "destroyed"] | int, ...]


class BlastTable(Record):
    """Rule 10.04: what each kind of target suffers, by its distance from the explosion."""

    fragile: tuple[Odds, ...]
    # By defense, from 1; the last row serves for any that is higher.
    armor: tuple[tuple[Odds, ...], ...]
    infantry: tuple[Odds, ...]
    terrain: tuple[Odds, ...]
    road: tuple[Odds, ...]
    ogre: tuple[Odds, ...]
    # Each row is for buildings of at least so many structure points, the strongest first.
    buildings: tuple[tuple[int, tuple[Odds, ...]], ...]


class Catalogue(Record):
    format: Literal["hexwright-catalogue"] = "hexwright-catalogue"
    version: Literal[1] = 1
    # From the worst odds to the best.
    combat: tuple[Column, ...] = Field(min_length=1)
    constants: Constants
    blast: BlastTable
    weapons: tuple[Weapon, ...]
    mobility: Frozen[Id, Mobility]
    cover: Frozen[Id, Cover]
    units: tuple[UnitFigures, ...]

    @model_validator(mode="after")
    def _references_are_sound(self) -> Self:
        require_unique("units", self.units)
        require_unique("weapons", self.weapons)
        for unit in self.units:
            if unit.mobility not in self.mobility and (unit.move or unit.mobility):
                raise ValueError(f"{unit.id!r} needs a movement class that the catalogue lists")
            for weapon in sorted(set(unit.weapons) - {weapon.id for weapon in self.weapons}):
                raise ValueError(f"{unit.id!r} has the weapon {weapon!r}, which the catalogue does not list")
        return self


@cache
def catalogue() -> Catalogue:
    return loads(library.data("units", "ogre"), Catalogue, name="library catalogue ogre")
