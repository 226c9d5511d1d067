"""The standard bot's choices, in a wargamer's words."""

from __future__ import annotations

from collections.abc import Iterator

from ....engine.advice import Advice
from ....engine.places import Place, hex_of
from .. import fire
from ..actions import Action, Attack, Leave, Move, Overrun, Ram
from ..kinds import TREADS
from ..state import State
from .heat import Grid
from .manoeuvre import Verdict
from .threats import GRAIN

# Hexes that are worse than the best by more than this, such as dead ends, are all shown alike.
_SPAN = 20.0


def of_order(view: State, grid: Grid, action: Action, verdict: Verdict, open_to: set[Place]) -> Advice:
    unit, mission, reach, appraisal, gain = verdict
    scores = {at: score for at, score in zip(reach.places, appraisal.scores, strict=True) if at in open_to}
    floor = max(min(scores.values(), default=0), max(scores.values(), default=0) - _SPAN)
    values = {hex_of(at): round(max(score - floor, 0), 1) for at, score in scores.items()}
    reasons = [f"{unit.name} {mission.why}."] if mission.why else []
    match action:
        case Leave():
            reasons.append(f"It can leave by {view.setting.gateways[action.exit].name} now.")
        case Ram():
            target = view.units[action.target].alias
            reasons.append(f"Ramming {target} should gain about {_points(gain)} more than it costs.")
        case Overrun():
            reasons.append(_overrun(gain))
        case Move():
            reasons += _move(view, grid, verdict, action.path[-1])
    return Advice(action, tuple(reasons), values)


def of_assault(action: Overrun, gain: float) -> Advice:
    together = ("Going in together, they can take the defenders' fire and still win.",)
    return Advice(action, (_overrun(gain), *(together if len(action.approaches) > 1 else ())))


def of_attack(view: State, attack: Attack, gain: float) -> Advice:
    target, expected = view.units[attack.target], fire.forecast(view, attack)
    if target.hidden:
        return Advice(attack, ("A weak shot will show what this unit is.",))
    mark = target.name
    if attack.part:
        part = "treads" if attack.part == TREADS else target.kind.weapons[attack.part].name.lower()
        mark = f"the {part} of {mark}"
    reasons = [f"Fire at {mark} gains most for the strength that it uses: about {_points(gain)}."]
    if expected.column:
        chances = [
            f"{chance:.0%} {outcome}" for outcome, chance in expected.chances if outcome != "no_effect"
        ]
        reasons.append(f"The odds are {expected.column.name}: {', '.join(chances)}.")
    if len(attack.shots) > 1:
        reasons.append("These guns combine to reach that column with the least strength wasted.")
    return Advice(attack, tuple(reasons))


def _move(view: State, grid: Grid, verdict: Verdict, to: Place) -> Iterator[str]:
    unit, mission, reach, appraisal, _ = verdict
    row, label = reach.places.index(to) if to in reach.places else 0, view.ground.label(to)
    if shot := appraisal.shots.get(to):
        yield f"From {label} its fire should gain about {_points(shot)}."
    if mission.field and unit.at is not None:
        nearer = mission.field.cost(reach.footings[0]) - mission.field.cost(reach.footings[row])
        if 0.5 < nearer < _SPAN:
            yield f"{label} is about {round(nearer)} MP nearer its goal."
    if reach.cover[row] > 1:
        yield f"The terrain there multiplies its defense by {reach.cover[row]}."
    hot = appraisal.heat[grid.slot[to]]
    if view.phase == "move" and unit.kind.second_move and hot:
        yield "It has a second move in which to withdraw."
    elif hot:
        yield f"It can expect about {max(round(hot / GRAIN), 1)} attack strength on it there."
    else:
        yield f"No enemy that it can see is likely to reach {label} with fire next turn."


def _overrun(gain: float) -> str:
    return f"The overrun should gain about {_points(gain)} more than it costs."


def _points(value: float) -> str:
    return f"{value:.1f} points"
