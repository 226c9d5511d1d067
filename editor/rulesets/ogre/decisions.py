"""The decisions that interrupt play: their legal answers, and a sensible one for whoever wants it."""

from __future__ import annotations

from ...engine.game import IllegalAction
from ...engine.places import DISTANCE
from . import fire, overrun, riders, squads, stacking
from .actions import (
    Action,
    Agree,
    Alert,
    Attack,
    Bid,
    Dismount,
    Fly,
    GroupSquads,
    Intercept,
    Pass,
    Ram,
    Scrap,
    Shot,
)
from .agenda import (
    Alerting,
    Bidding,
    Dismounting,
    FireRound,
    Grouping,
    Interception,
    LaserDefense,
    Overstack,
    Parley,
    Steering,
)
from .kinds import TREADS
from .missiles import flight, interception
from .play import Play
from .script import ending, triggers
from .script.events import RULE
from .staging import bidding
from .state import State

# The kinds of action that answer each, and the reason and rule for refusing any other.
_ANSWERS: dict[type, tuple[tuple[type, ...], str, str]] = {
    Overstack: ((Scrap,), "An overstacked hex must first be brought within the limit", "8.06"),
    Grouping: ((GroupSquads,), "The squads under fire must first be grouped", "7.121"),
    Dismounting: ((Dismount, Pass), "Riders must first dismount, or stay aboard", "8.061"),
    FireRound: ((Attack, Ram, Pass), "The overrun must first be fought out", "8.01"),
    Steering: ((Fly,), "The cruise missile must first be flown to its target", "10.02"),
    Interception: ((Intercept, Pass), "First fire at the cruise missile, or let it pass", "10.031"),
    LaserDefense: ((Intercept, Pass), "First fire at the Ogre's missile, or let it pass", "12.05"),
    Alerting: ((Alert,), "First pick the units to roll for", RULE),
    Parley: ((Agree, Pass), "First answer the offer to end the game", RULE),
    Bidding: ((Bid,), "Each player bids before set-up begins", RULE),
}
# An Ogre spends its own missiles on a cruise missile only when it is this near.
_NEAR = 2
# What a D result is worth beside an X, and the points set on a target that the scenario has not priced.
_PARTLY = 0.5
_UNPRICED = 6


def require_answer(state: State, action: Action) -> None:
    kinds, reason, rule = _ANSWERS[type(state.agenda[0])]
    if not isinstance(action, kinds):
        raise IllegalAction(reason, rule)


def answers(state: State) -> list[Action]:
    """Legal answers to the decision at hand. Attacks are by one unit, or by every unit together."""
    match state.decision:
        case Overstack():
            return [*stacking.scraps(state)]
        case Grouping(at=at):
            return [*squads.groupings(state, at)]
        case Dismounting(at=at):
            return [*(Dismount(u.id) for u in state.stack(at) if riders.can_dismount(state, u)), Pass()]
        case FireRound():
            return [*_attacks(state), *overrun.rams(state), Pass()]
        case Steering():
            return [Fly(flight.course(state)), *(Fly((to,)) for to in flight.steps(state))]
        case Interception() | LaserDefense():
            return [*(each.action for each in interception.chances(state)), Pass()]
        case Alerting():
            return [*triggers.alerts(state)]
        case Parley():
            return [Agree(), Pass()]
        case Bidding():
            values = bidding.choices(state)
            return [*dict.fromkeys((bidding.usual(state), Bid(values[0]), Bid(values[-1])))]
    return []


def automatic(state: State) -> Action:
    """Raises IllegalAction if there is no decision to make."""
    match state.decision:
        case None:
            raise IllegalAction("There is no decision to make", "4.01")
        case Grouping(side=side, at=at):
            return squads.usual_grouping(state, side, at)
        case FireRound():
            return _best_attack(state) or _best_ram(state) or Pass()
        case Parley(side=side):
            return Agree() if ending.is_content(state, side) else Pass()
        case Interception(missile=missile):
            for each in interception.chances(state):
                unit = state.units[each.action.unit]
                assert unit.at is not None and missile.at is not None
                if (
                    not unit.kind.weapons[each.action.weapon].missile
                    or DISTANCE[unit.at - missile.at] <= _NEAR
                ):
                    return each.action
            return Pass()
    return answers(state)[0]


def inert(state: State) -> Action:
    """The answer of a neutral side, which does nothing that it can help."""
    return Pass() if Pass in _ANSWERS[type(state.agenda[0])][0] else automatic(state)


def let_pass(play: Play, action: Pass) -> None:
    match play.state.decision:
        case None:
            raise IllegalAction("There is no decision to pass on", "4.01")
        case FireRound():
            overrun.end_round(play)
        case Interception() | LaserDefense():
            interception.hold_fire(play)
        case Parley():
            ending.refuse(play, action)
        case _:
            play.state.settle()


def _attacks(state: State) -> list[Attack]:
    found: dict[Attack, None] = {}
    for salvo in fire.salvos(state):
        for shot in salvo.shots:
            for count in range(1, shot.count + 1):
                attack = Attack((Shot(shot.unit, shot.weapon, count),), salvo.target, salvo.part)
                if fire.is_legal(state, attack):
                    found[attack] = None
        found[salvo] = None
    return list(found)


def _best_attack(state: State) -> Attack | None:
    """The most harm for the strength spent, counting an enemy's guns as well as its points."""
    best, most = None, 0.0
    for attack in _attacks(state):
        target, expected = state.units[attack.target], fire.forecast(state, attack)
        if attack.part == TREADS:
            worth = float(expected.loss)
        elif attack.part:
            weapon = target.kind.weapons[attack.part]
            worth = weapon.points + 2 * weapon.attack
        else:
            worth = (target.points or _UNPRICED) + 2 * target.measure("attack")
        chance = sum(
            p * (1 if outcome == "destroyed" else _PARTLY)
            for outcome, p in expected.chances
            if outcome != "no_effect"
        )
        if (value := worth * chance / expected.strength) > most:
            best, most = attack, value
    return best


def _best_ram(state: State) -> Ram | None:
    """Only a ram that costs no treads."""
    free = [
        ram for ram in overrun.rams(state) if state.units[ram.target].kind.role not in ("ogre", "building")
    ]
    return max(free, key=lambda ram: state.units[ram.target].points, default=None)
