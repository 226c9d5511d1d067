"""Which of an enemy Ogre's parts the standard bot shoots at, and when it spends its own Ogre's missiles."""

from __future__ import annotations

from ....engine.places import DISTANCE, Place
from .. import fire
from ..kinds import TREADS
from ..state import State
from ..unit import Unit
from .outlook import Outlook

# The turns of fire for which a weapon's usual worth allows.
_USUAL_TURNS = 8.5
_MOST_TURNS = 1.0
# In treads: what it is worth to make an Ogre come one hex nearer before it can fire on its objective.
_HEX_WORTH = 0.5
# What a missile must be expected to win before it is spent: the last one is kept for the objective.
_MISSILE_PRICE = 0.5
_LAST_MISSILE_PRICE = 80.0


def part_worths(view: State, outlook: Outlook, ogre: Unit, at: Place) -> dict[str, float]:
    """One that is racing for its objective has less time to use its guns, and more need of their range."""
    worths = {part: outlook.part_worth(view, ogre, part) for part in fire.parts(ogre)}
    wards = [(DISTANCE[u.at - at], u.id, u) for u in outlook.wards(view, ogre.side) if u.at is not None]
    if not wards or ogre.immobile:
        return worths
    distance, _, ward = min(wards)
    weapons = [each for each in ogre.kind.weapons.values() if each.id in worths]
    for weapon in weapons:
        if not weapon.missile:
            worths[weapon.id] *= min(distance / ogre.speed / _USUAL_TURNS, _MOST_TURNS)
    deadly = sorted((w for w in weapons if fire.strength(w, ward) and ogre.usable(w)), key=lambda w: -w.range)
    if deadly and not ward.structure:
        longest, rest = deadly[0], deadly[1].range if deadly[1:] else 0
        gained = (longest.range - rest) * _HEX_WORTH * ogre.kind.move / ogre.speed / ogre.weapons[longest.id]
        worths[longest.id] += gained * outlook.part_worth(view, ogre, TREADS) * outlook.temper.weapons
    return worths


def missile_price(view: State, outlook: Outlook, ogre: Unit, target: Unit) -> float:
    if outlook.own.is_objective(view, target) or ogre.immobile:
        return 0
    last = ogre.weapons.get("missile", 0) + ogre.internal_missiles == 1
    saved = last and outlook.wards(view, view.side)
    return outlook.temper.thrift * (
        _LAST_MISSILE_PRICE if saved else _MISSILE_PRICE * (target.kind.role != "ogre")
    )
