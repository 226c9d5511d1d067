"""The order of set-up, and what must be done before a step can end."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.forces import Force
from .. import arrivals, riders, setup
from ..actions import Take
from ..agenda import Bidding, Staging
from ..play import Play
from ..script.events import RULE
from ..state import State
from . import bidding, blind, counters, fitting, packages, placement
from .events import Tossed
from .veil import known

# With blind steps, each step numbers its units from a multiple of this, so that ids do not tell how many
# units an earlier step bought.
_IDS = 1000


def prepare(play: Play) -> None:
    state = play.state
    setup.muster(play)
    for side in state.setting.sides:
        if side in state.setting.neutral:
            _set_out(play, side)
    state.side = state.mover = next(iter(state.order), "")
    if state.setting.blind:
        state.untouched = tuple(u.copy() for u in state.units.values() if u.group in state.setting.blind)
    bidders = state.order if bidding.parameter(state) else ()
    state.push(*map(Bidding, bidders), Staging(state.side))


def advance(play: Play) -> bool:
    """Goes on to the next step that has anything to do, and says whether there is one."""
    state = play.state
    for step in state.setting.steps[state.step.number + 1 if state.step else 0 :]:
        state.step = step
        state.side = state.mover = step.side
        if state.setting.blind:
            state.next_id = (state.next_id // _IDS + 1) * _IDS
        if has_work(state):
            return True
    state.step = None
    return False


def conclude(play: Play) -> None:
    state = play.state
    if state.setting.blind:
        blind.unveil(play)
    if state.setting.scenario.toss and len(state.order) > 1:
        roll = play.dice.roll(len(state.order))
        state.order = (*state.order[roll - 1 :], *state.order[: roll - 1])
        play.events.append(Tossed(state.turn, RULE, state.order[0], roll))


def has_work(state: State) -> bool:
    """The acting side has something to place, buy or decide."""
    return bool(
        unmet(state)
        or any(offer.most for offer in setup.offers(state))
        or any(stock.left for stock in counters.stocks(state))
        or _can_load(state)
    )


def has_secrets(state: State, side: str) -> bool:
    """Other players should not see the side's view: it shows a bid, a blind set-up or a secret turn."""
    setting = state.setting
    if isinstance(state.decision, Bidding):
        return True
    own = [force for force in setting.forces.values() if force.side == side]
    if state.phase == "setup" and any(force.id in setting.blind for force in own):
        return True
    return any(len(force.turns(state)) > 1 and force.id not in state.disclosed for force in own)


def unmet(state: State) -> list[str]:
    """Everything that keeps the acting side from ending this step."""
    return [reason for reason, _ in refusals(state)]


def refusals(state: State) -> Iterator[tuple[str, str]]:
    yield from shortcomings(state)
    for force, _, chosen in arrivals.appointments(state):
        if chosen is None:
            yield f"The turn on which {force.name} arrives has yet to be chosen", RULE


def shortcomings(state: State) -> Iterator[tuple[str, str]]:
    """What is amiss with the units."""
    state = known(state)
    for _, choice, taken in packages.choices(state):
        if taken is None:
            yield f"“{choice.name}” has yet to be chosen", setup.RULE
    if loose := setup.unplaced(state):
        others = f", with {len(loose) - 1} more" if loose[1:] else ""
        yield f"{loose[0].name} has yet to be placed{others}", setup.RULE
    for force in state.setting_up():
        yield from ((reason, setup.RULE) for reason in _overspending(state, force))
        yield from ((reason, RULE) for reason in placement.breaches(state, force))
    if fitting.crowds_out(state):
        yield "This set-up leaves no room for the units that are set up after it", RULE


def _overspending(state: State, force: Force) -> Iterator[str]:
    """A package's own units can overdraw a budget that the player has already spent."""
    for purse in force.purses.values() if force.choices else ():
        bought = {u.type: u.name for u in state.units.values() if (u.group, u.budget) == (force.id, purse.id)}
        if bought and setup.budget_left(state, force.id, purse.id) < 0:
            yield f"{force.name} has spent more than its budget, and must sell something"
        for type_id, name in bought.items():
            if (setup.cap_left(state, force, purse, type_id) or 0) < 0:
                yield f"{force.name} may buy no more than {purse.caps[type_id]} of {name}, and must sell one"


def _can_load(state: State) -> bool:
    """Cargo that the scenario has placed with a train can board it only during set-up (9.07)."""
    resumption = state.setting.scenario.resumption
    if resumption and resumption.side:
        return False
    return state.setting.trains and any(
        state.units[mount.carrier].kind.role == "train"
        for unit in state.fielded[state.side]
        for mount in riders.mounts(state, unit)
    )


def _set_out(play: Play, side: str) -> None:
    """A neutral side has no player: it has its first packages, and dice place what has no hex."""
    state = play.state
    state.side = side
    for force, choice, _ in packages.choices(state):
        packages.take(play, Take(force.id, choice.id, choice.packages[0].id))
    for unit in setup.unplaced(state):
        if hexes := list(placement.placements(state, unit)):
            setup.shift(play, unit, hexes[play.dice.roll(len(hexes)) - 1 if hexes[1:] else 0], RULE)
