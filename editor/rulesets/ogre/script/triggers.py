"""Playing a scenario's triggers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ....engine.game import IllegalAction
from ....engine.ledger import Firing
from ....model import triggers as t
from ....model.expressions import Number, Roll, Selector
from .. import setup
from ..actions import Alert
from ..agenda import Alerting
from ..play import Play
from ..state import State
from ..unit import Unit
from . import harm, markers, reshaping
from .events import RULE, Alerted, Announced, Awarded, RuleChanged, Thrown, Triggered

# However large the designer's number turns out to be.
_MOST_ADDED = 500


def prepare(play: Play) -> None:
    """Before anything else in a game."""
    state = play.state
    rolls = tuple(_throw(play, roll) for roll in state.setting.referee.questions.opening_rolls)
    state.ledger = state.ledger._replace(rolls=rolls)
    markers.set_out(play)


def fire(play: Play, moment: t.Moment) -> None:
    """Plays each trigger that is due, in the scenario's order. One may leave a decision on the agenda."""
    state = play.state
    cues = state.setting.script.cues.get(moment)
    if not cues or state.result:
        return
    state.thrower = partial(_throw, play)
    for cue in cues:
        if not state.ledger.ended and cue.is_due(state, state.mover):
            name, ledger = cue.trigger.id, state.ledger
            firing = Firing(ledger.fired.get(name, (0,))[0] + 1, (state.turn, state.mover))
            state.ledger = ledger._replace(fired={**ledger.fired, name: firing})
            play.events.append(Triggered(state.turn, RULE, name))
            play.eventful = True
            for effect in cue.trigger.effects:
                _take_effect(play, effect)
    state.thrower = None


def alerts(state: State) -> list[Alert]:
    """A few ways to use every pick: on the first units, on the last, or on none."""
    task = state.decision
    assert isinstance(task, Alerting)
    return [Alert(task.units[: task.picks]), Alert(task.units[-task.picks :]), Alert(())]


def alert(play: Play, action: Alert) -> None:
    state, task = play.state, play.state.decision
    if not isinstance(task, Alerting):
        raise IllegalAction("There are no units to roll for now", RULE)
    if len(set(action.units)) < len(action.units) or not set(task.units).issuperset(action.units):
        raise IllegalAction("Pick among the units that are still dormant, each once", RULE)
    if len(action.units) > task.picks:
        raise IllegalAction(f"Pick no more than {task.picks}", RULE)
    state.settle()
    _roll_for(play, [state.units[each] for each in action.units], task.needs)


def _throw(play: Play, roll: Roll) -> int:
    rolls = tuple(play.dice.roll(roll.faces) for _ in range(roll.dice))
    play.events.append(Thrown(play.state.turn, RULE, rolls, sum(rolls) + roll.plus))
    return sum(rolls) + roll.plus


def _take_effect(play: Play, effect: t.Effect) -> None:
    state = play.state
    whole: Callable[[Number], int] = partial(state.setting.script.whole, position=state)
    match effect:
        case t.Reveal():
            for unit in _chosen(state, effect.units):
                if unit.at is not None:
                    play.reveal(unit)
        case t.Release():
            for unit in _dormant(state, effect.units):
                unit.dormant = False
                play.events.append(Alerted(state.turn, RULE, unit.id, None, True))
        case t.RollToRelease():
            own = [unit for unit in _dormant(state, effect.units) if unit.side == effect.side]
            if len(own) <= (picks := whole(effect.picks)):
                _roll_for(play, own, effect.needs)
            elif picks > 0:
                state.agenda += (Alerting(effect.side, tuple(unit.id for unit in own), picks, effect.needs),)
        case t.ChangeMap():
            reshaping.change(play, effect)
        case t.ChangeRule():
            options = {**state.ledger.options, effect.option: effect.value}
            state.ledger, state.setting = state.ledger._replace(options=options), state.setting.under(options)
            play.events.append(RuleChanged(state.turn, RULE, effect.option, effect.value))
        case t.AddPoints(side=side):
            points, awarded = whole(effect.points), state.ledger.awarded
            state.ledger = state.ledger._replace(awarded={**awarded, side: awarded.get(side, 0) + points})
            play.events.append(Awarded(state.turn, RULE, side, points))
        case t.AddUnits():
            _add(play, effect, whole(effect.count))
        case t.HarmUnits():
            found = [unit for unit in _chosen(state, effect.units) if unit.at is not None]
            for unit in _drawn(play, found, None if effect.most is None else whole(effect.most)):
                harm.inflict(play, unit, effect, 0 if effect.how == "disable" else whole(effect.amount))
        case t.RemoveUnits():
            found = _chosen(state, effect.units)
            for unit in _drawn(play, found, None if effect.most is None else whole(effect.most)):
                harm.recall(play, unit, effect.fate)
        case t.Announce():
            play.events.append(Announced(state.turn, RULE, effect.text))
        case t.EndGame():
            state.ledger = state.ledger._replace(ended=True)


def _chosen(state: State, selector: Selector) -> list[Unit]:
    passes = state.setting.script.filters[selector]
    return [unit for unit in state.units.values() if unit.fate in ("waiting", "on_map") and passes(unit)]


def _dormant(state: State, selector: Selector) -> list[Unit]:
    neutral = {side.id for side in state.setting.scenario.sides if side.neutral}
    return [unit for unit in _chosen(state, selector) if unit.dormant and unit.side not in neutral]


def _drawn(play: Play, units: list[Unit], most: int | None) -> Sequence[Unit]:
    if most is None or len(units) <= most:
        return units
    return [units.pop(play.dice.roll(len(units)) - 1) for _ in range(most)]


def _roll_for(play: Play, units: Sequence[Unit], needs: int) -> None:
    for unit in units:
        roll = play.dice.roll()
        unit.dormant = unit.dormant and roll > needs
        play.events.append(Alerted(play.state.turn, RULE, unit.id, roll, roll <= needs))


def _add(play: Play, effect: t.AddUnits, count: int) -> None:
    """One that finds no free hex in the zone does not come."""
    state = play.state
    kind = state.setting.kinds[effect.type]
    most = kind.figures.squads
    for taken in range(0, min(count, _MOST_ADDED), most):
        unit, at = setup.sample(state, effect.group, kind, min(most, count - taken)), None
        if effect.zone is not None:
            free = [
                place
                for place in state.setting.areas[effect.zone].ordered
                if reshaping.bears(state, unit, place) and state.has_room(unit, place)
                if all(other.side == unit.side for other in state.stack(place))
            ]
            if not free:
                return
            at = free[play.dice.roll(len(free)) - 1] if len(free) > 1 else free[0]
        setup.enlist(play, unit, at, RULE)
