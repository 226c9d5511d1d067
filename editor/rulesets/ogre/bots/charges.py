"""What the standard bot expects of a ram or an overrun."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ....engine.places import Place
from .. import fire
from ..kinds import COLUMN_NAMED, CONSTANTS, TREADS, column
from ..ramming import Impact
from ..state import State
from ..unit import Unit
from .outlook import Outlook

# Rule 7.112: at 1-1 two rolls in three destroy. Some strength is always lost to the rounding of odds.
_KILL_RATE = 0.55
# The same against a part of an Ogre, which ignores a D.
_PART_RATE = 0.3
_ROUNDS = 3
# Fire alone would have won some of what an overrun wins.
_STORM_SHARE = 0.75
# A unit throws itself away only for this many times its worth, since it could have fought on.
_SACRIFICE = 2.5
# What is left of a unit that a ram disables, with the rammer's guns still to fire.
_CRIPPLED = 0.6


class Band(NamedTuple):
    """Units in an overrun, taken together."""

    # The attack strength of its guns, and of its antipersonnel weapons.
    guns: float = 0
    antipersonnel: float = 0
    # The attack strength that should destroy it, and how much of that is infantry.
    bulk: float = 0
    soft: float = 0
    worth: float = 0

    def joined(self, other: Band) -> Band:
        return Band(*[mine + theirs for mine, theirs in zip(self, other, strict=True)])

    def harm(self, other: Band) -> float:
        """The share of the other that one round of its fire destroys."""
        return (self.guns + min(self.antipersonnel, other.soft)) / other.bulk if other.bulk else 1


def band(view: State, outlook: Outlook, unit: Unit, defending: bool) -> Band:
    role, guns, antipersonnel = unit.kind.role, 0.0, 0.0
    for weapon in () if unit.dormant or unit.berth == "cargo" else unit.kind.arms.values():
        # Rule 8.02.
        quick = weapon.antipersonnel or role in ("infantry", "ogre", "building")
        strength = weapon.attack * unit.usable(weapon) * (CONSTANTS.overrun_multiple if quick else 1)
        if weapon.antipersonnel:
            antipersonnel += strength
        elif defending or not weapon.missile:
            guns += strength / 2 if unit.disabled else strength
    if role == "ogre":
        parts = [(each, unit.weapons[each.id]) for each in unit.kind.weapons.values()]
        bulk = sum([each.defense * count for each, count in parts]) / _PART_RATE
        worth = sum([outlook.part_worth(view, unit, each.id) * count for each, count in parts])
        if not bulk:
            bulk, worth = unit.treads / _PART_RATE, unit.treads * outlook.part_worth(view, unit, TREADS)
        return Band(guns, antipersonnel, bulk, 0, worth)
    if role == "building":
        bulk = unit.structure * view.ground.cover[unit.at or 0].building / CONSTANTS.building_damage / 2
    elif not defending or unit.at is None:
        bulk = max(unit.defense, 0.5) * unit.count / _KILL_RATE
    else:
        cover = view.ground.cover[unit.at]
        shelter = cover.infantry if role == "infantry" else cover.others
        bulk = max(unit.defense * shelter, 0.5) * unit.count / _KILL_RATE
    return Band(
        guns, antipersonnel, bulk, bulk * (role == "infantry"), outlook.worth(view, unit) * unit.count
    )


def garrison(view: State, outlook: Outlook, at: Place) -> Band | None:
    """The enemies in a hex; None if there is no telling what they are, or no reason to fight them."""
    total = Band()
    for enemy in view.stack(at):
        if enemy.side != view.side:
            if enemy.hidden or enemy.submerged or not outlook.is_foe(view, enemy):
                return None
            total = total.joined(band(view, outlook, enemy, True))
    return total if total.worth else None


def storm(attackers: Band, defenders: Band, keenness: float, fear: float) -> float:
    """What an overrun should win, less what it should cost. The defenders fire first (8.04)."""
    ours = theirs = 1.0
    dealt, taken = attackers.harm(defenders), defenders.harm(attackers)
    # Rule 11.042 allows two shots at a building; what has no guns is otherwise doomed.
    for _ in range(_ROUNDS if taken else CONSTANTS.building_shots):
        ours = max(0.0, ours - taken * theirs)
        theirs = max(0.0, theirs - dealt * ours)
        if not (ours and theirs):
            break
    return (1 - theirs) * defenders.worth * _STORM_SHARE * keenness - (1 - ours) * attackers.worth * fear


def party(bands: Sequence[Band], defenders: Band, keenness: float, fear: float) -> tuple[float, int]:
    """The best overrun by the first so many of these: its gain, and how many. Each must earn its place."""
    total, best = Band(), (0.0, 0)
    for count, each in enumerate(bands, 1):
        total = total.joined(each)
        if (gain := storm(total, defenders, keenness, fear) - count * each.worth / 20) > best[0]:
            best = gain, count
    return best


def ram_gain(view: State, outlook: Outlook, unit: Unit, target: Unit, blow: Impact, fear: float) -> float:
    """What a ram should win, less what it costs the rammer."""
    loss, role = blow.loss + 3.5 * blow.dice, target.kind.role
    if role == "ogre":
        gain = min(loss, target.treads) * outlook.part_worth(view, target, TREADS)
    elif role == "building":
        gain = outlook.worth(view, target) * min(1, loss / max(target.structure, 1))
    elif role == "infantry":
        gain = outlook.worth(view, target)
    elif blow.strength or blow.odds:
        odds = COLUMN_NAMED[blow.odds] if blow.odds else column(blow.strength, fire.defense(view, target))
        gain = outlook.gain(view, target, 1, odds) if odds else 0
    else:
        gain = outlook.worth(view, target) * (blow.kill_chance + (1 - blow.kill_chance) * _CRIPPLED)
    gain *= outlook.temper.aggression
    if blow.fatal:
        return gain - _SACRIFICE * outlook.worth(view, unit)
    if unit.kind.role == "ogre":
        return gain - fear * blow.own_treads * outlook.part_worth(view, unit, TREADS)
    return gain - outlook.worth(view, unit) * blow.own_treads / unit.treads
