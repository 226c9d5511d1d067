"""How the standard bot uses cruise missiles: one a turn, where it should win more than it costs."""

from __future__ import annotations

from ....engine.places import DISTANCE, Place
from ..actions import Launch, Strike
from ..missiles import blast, flight
from ..state import State, Unit
from .outlook import Outlook

# Rule 10.06: what the enemy scores for a missile, less the chance of losing it unfired.
_PRICE = 10.0
# The share of a unit's worth that a blast takes, by distance. Friends count as if one hex nearer.
_HARM = (1.0, 0.8, 0.5, 0.3, 0.1)
# The same for an Ogre or a building.
_HARM_TO_THE_HARD = (1.0, 0.4)


def salvo(view: State, outlook: Outlook) -> Launch | None:
    for launcher in flight.launchers(view)[:1]:
        marks = dict.fromkeys(each.at for each in view.enemies(view.side))
        gains = [(_gain(view, outlook, at), at) for at in marks if at is not None and at != launcher.at]
        if gains and max(gains)[0] > _PRICE:
            return Launch((Strike(launcher.id, max(gains)[1]),))
    return None


def _gain(view: State, outlook: Outlook, ground_zero: Place) -> float:
    return sum(
        _harm(view, outlook, unit, distance)
        for at, stack in view.stacks.items()
        if (distance := DISTANCE[at - ground_zero]) <= blast.REACH
        for unit in stack
    )


def _harm(view: State, outlook: Outlook, unit: Unit, distance: int) -> float:
    """Positive for an enemy, and negative for a friend."""
    friend = unit.side == view.side
    shares = _HARM_TO_THE_HARD if unit.kind.role in ("ogre", "building") else _HARM
    distance = max(0, distance - friend)
    harm = outlook.worth(view, unit) * unit.count * (shares[distance] if distance < len(shares) else 0)
    return -harm if friend else harm
