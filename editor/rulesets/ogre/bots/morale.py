"""When the standard bot has had enough: withdrawing, and offering or accepting an end."""

from __future__ import annotations

from ....engine.game import Result
from ..script import ending
from ..state import State
from ..unit import Unit
from .outlook import RESTLESS, Outlook

# The enemy's strength over its own at which it stops fighting: with nothing else to win, and while there is.
_HOPELESS = 3.0
_HOPELESS_RAIDING = 5.0
# The same, at which it takes a win that it already has.
_OUTGUNNED = 1.3
# Points that it expects to lose on the way out, as a share of what its units are worth.
_TOLL = 0.2
# More points than any ladder asks for.
_PLENTY = 100_000
# Against reserves that never stop, it leaves once this share of the turn cap has gone.
_STAY = 0.4
# With no enemy left, it ends the game after this many turns of getting nowhere.
_IDLE = 2


def strength(unit: Unit) -> float:
    """In victory points, of what is still able to fight."""
    kind = unit.kind
    if kind.role == "ogre":
        whole = sum([each.points * each.count for each in kind.weapons.values()]) + kind.figures.treads
        left = sum([each.points * unit.weapons[each.id] for each in kind.weapons.values()]) + unit.treads
        return unit.points * left / whole
    if kind.role == "unknown":
        return 4
    return (unit.points or 6) * unit.count if kind.weapons else 0


def odds_against(view: State, side: str) -> float:
    totals = {True: 0.0, False: 0.0}
    for unit in view.units.values():
        if unit.fate in ("on_map", "waiting") and unit.side not in view.setting.neutral:
            totals[unit.side == side] += strength(unit)
    return totals[False] / max(totals[True], 1)


def withdraws(view: State, outlook: Outlook, has_work: bool) -> bool:
    """Staying would only lose points. It `has_work` while something besides combat is left to score."""
    setting, side = view.setting, outlook.side
    if not (setting.scenario.victory.standard_points and setting.gateways) or view.turn < 2:
        return False
    odds = odds_against(view, side)
    endless = any(
        draft.table.last_turn is None and draft.has_rolls_after(view, view.turn)
        for rival in view.order
        if rival != side
        for draft in setting.drafts[rival]
    )
    if _is_reinforced(view, side):
        return False
    if odds > (_HOPELESS_RAIDING if has_work else _HOPELESS):
        return True
    late = view.turn > _STAY * setting.scenario.victory.turn_cap
    if endless and (late or not has_work) and setting.referee.last_turn(view) is None:
        return True
    if not endless and (has_work or odds <= _OUTGUNNED):
        return False
    ways = [each for each in setting.gateways.values() if not each.lost]
    price = sum(
        outlook.worth(view, unit)
        * unit.count
        * (_TOLL if not unit.immobile and any(way.admits(unit) for way in ways) else 1)
        for unit in view.fielded[side]
    )
    left = _outcome(view, side, -round(price))
    return left.winner == side and (not has_work or left == _outcome(view, side, _PLENTY))


def offers_end(view: State, outlook: Outlook) -> bool:
    if view.phase != "move" or not ending.can_offer(view):
        return False
    if not ending.is_alone(view):
        return accepts_end(view, outlook)
    side, pace = outlook.side, outlook.pace
    held = any(
        unit.at is None or unit.dormant or view.turn < max(unit.car.departs, force.moves_from(view))
        for unit in (*view.fielded[side], *view.waiting(side))
        for force in [view.setting.forces[unit.group]]
    )
    return view.turn - max(pace.last_harm, pace.last_progress) >= (2 * RESTLESS if held else _IDLE)


def accepts_end(view: State, outlook: Outlook) -> bool:
    """It plays on while it is the stronger and has a better result to hope for, unless nothing is moving."""
    side, quiet = outlook.side, outlook.pace.quiet(view)
    if quiet > 2 * RESTLESS:
        return True
    now, odds = _outcome(view, side, 0), odds_against(view, side)
    if now.winner == side:
        return quiet > RESTLESS or odds > 1 or now == _outcome(view, side, _PLENTY)
    if now.winner is None:
        return quiet > RESTLESS or odds > _OUTGUNNED
    return odds > _HOPELESS


def _is_reinforced(view: State, side: str) -> bool:
    return any(draft.has_rolls_after(view, view.turn) for draft in view.setting.drafts[side])


def _outcome(view: State, side: str, points: int) -> Result:
    """How the game would end if the side had so many more points. It has no score."""
    supposed, awarded = view.twin(), view.ledger.awarded
    supposed.ledger = view.ledger._replace(awarded={**awarded, side: awarded.get(side, 0) + points})
    result = view.setting.referee.outcome(supposed)
    return Result(True, result.winner, result.level, 0, {})
