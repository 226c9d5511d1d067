"""The weights with which the standard bot can be made to play otherwise."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Temper:
    """All but `noise` multiply the bot's own judgement."""

    # The worth of the shots, rams and overruns that a hex offers.
    aggression: float = 1.0
    # Fear of the enemy's fire.
    caution: float = 1.0
    # The pull of a unit's goal.
    haste: float = 1.0
    # The worth of an enemy Ogre's treads, and of its weapons.
    treads: float = 1.0
    weapons: float = 1.0
    # Reluctance to spend an Ogre's missiles.
    thrift: float = 1.0
    # The most, in victory points, that a whim adds to a hex.
    noise: float = 0.05


EVEN_TEMPER = Temper()
