"""A shot, and what it does to a die, an Ogre or a Command Post."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...engine.game import IllegalAction
from ...engine.kit.play import Play
from ...model.base import find
from . import rulebook as r
from . import sight, tipping
from .actions import Shoot
from .events import Lay, Scratched, Shot
from .kinds import ARMOR, TREADS
from .sight import Weapon
from .state import State, Unit
from .tipping import Tip

# What treads take off an Attack.
TREAD_BLOCK = 2
_RULES = {"immune": r.IMMUNITY, "kill": r.DAMAGE, "pinned": r.PINNED, "damage": r.DAMAGE, "armor": r.POST}


class Blow(NamedTuple):
    """What a hit would do. It is certain."""

    outcome: Literal["immune", "kill", "pinned", "damage", "armor"]
    # Where damage takes it.
    tip: Tip | None = None
    # What is scratched off its card.
    part: str | None = None
    lost: int = 0


def aim(view: State, unit: Unit, action: Shoot) -> tuple[Weapon, list[Unit]]:
    """The weapon, and all that it would hit, in order. Raises IllegalAction."""
    weapon = next((each for each in sight.weapons(unit) if each.colour == action.colour), None)
    if weapon is None:
        raise IllegalAction(f"{unit.name} has no such Weapon working on this side", r.SHOOTING)
    target, legal = view.units.get(action.target), sight.targets(view, unit, weapon)
    if target is None or target.lie is None or target.side == unit.side:
        raise IllegalAction("Only an enemy in play can be shot", r.SHOOTING)
    if not sight.sees(unit.place, unit.edge, weapon.corners, target):
        raise IllegalAction(f"{target.name} is behind the Weapon's baseline", r.SHOOTING)
    if all(each is not target for each in legal):
        why = "A short-range Weapon" if weapon.range == "short" else f"{target.name} has Dodge, so a Weapon"
        raise IllegalAction(f"{why} can hit only the closest enemy that it sees, {legal[0].name}", r.RANGE)
    hit = legal if weapon.range == "all" else [target]
    if action.system is not None and not any(each.is_ogre and action.system in each.left for each in hit):
        raise IllegalAction("The target has no such system", r.OGRE)
    return weapon, hit


def blow(view: State, weapon: Weapon, target: Unit, system: str | None = None) -> Blow:
    strength = weapon.strength
    if target.die is None:
        return Blow("armor", part=ARMOR, lost=min(strength, target.left[ARMOR]))
    face, card = target.face, target.die.card
    if face.immune == weapon.colour:
        return Blow("immune")
    # An Ogre's own Block never kills it: only its Side 1 or another Ogre does.
    if face.number == 1 or not face.red or (card is None and strength >= (face.block or 0)):
        return Blow("kill")
    ways = [tipping.tip(view, target, corner) for corner in face.red]
    way = next((each for each in ways if not each.blocked), None)
    if card is None:
        return Blow("damage", way) if way else Blow("pinned")
    if way is None and any(each.by_ogre for each in ways):
        return Blow("pinned")
    # Against the edge or an obstacle, an Ogre is turned to its next side on the same footprint.
    way = way or Tip(ways[0].corner, target.place._replace(face=ways[0].lie.face))
    if aimed := find(card.systems, system):
        return Blow("damage", way, aimed.id, min(int(strength >= aimed.block), target.left[aimed.id]))
    return Blow("damage", way, TREADS, min(max(strength - TREAD_BLOCK, 0), target.left[TREADS]))


def fire(play: Play[State], unit: Unit, weapon: Weapon, targets: list[Unit], system: str | None) -> None:
    muzzle = unit.place.centre
    if weapon.system and weapon.system.expended:
        play.emit(Scratched, r.OGRE, unit.id, weapon.system.id, 1, "fired")
    for target in targets:
        # An Ogre that was hit before it may have rolled onto it.
        if target.lie is None:
            continue
        hit = blow(play.state, weapon, target, system)
        line = muzzle, target.place.centre
        play.emit(
            Shot, _RULES[hit.outcome], unit.id, target.id, weapon.colour, weapon.strength, hit.outcome, line
        )
        _suffer(play, unit, target, hit)
        if play.judge():
            return


def _suffer(play: Play[State], unit: Unit, target: Unit, hit: Blow) -> None:
    rule = _RULES[hit.outcome]
    if hit.part and hit.lost:
        play.emit(Scratched, r.OGRE if target.die else rule, target.id, hit.part, hit.lost, "hit")
    if hit.tip and hit.tip.lie.centre == target.place.centre:
        play.emit(Lay, r.PINNED, target.id, hit.tip.lie, "damage")
    elif hit.tip:
        tipping.roll_over(play, target, hit.tip, "damage")
    elif hit.outcome in ("kill", "pinned") or (hit.outcome == "armor" and not target.left[ARMOR]):
        tipping.remove(play, target, "killed", unit, rule)
