"""Objectives that cannot be reached, or not in time: targets out of range, and places with no way there.

Each is a warning, and an error when it leaves a side no level to win by.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ....engine.bounds import Bounds
from ....engine.solving import can_hold
from ....engine.survey import Item
from ....model.expressions import Condition, Logic, TrackOpen, Turn
from ....model.problems import Fix, Problem, error, warning
from ....model.triggers import Trigger
from ....model.victory import Exit, Level, Score
from ....model.walk import records
from .goals import Finding, Judge, Obstacle
from .opening import Opening
from .travel import Travel


def objective_problems(travel: Travel) -> Iterator[Problem]:
    opening = travel.opening
    survey, victory = opening.survey, opening.survey.scenario.victory
    findings = [(item, _finding(travel, item)) for item in survey.items()]
    impossible = {item.id for item, finding in findings if item.part == "level" and finding.impossible}
    hopeful = {level.winner for level in victory.levels if level.id not in impossible}
    hopeless = {level.id: level.winner for level in victory.levels if level.winner not in {*hopeful, None}}
    found: dict[Obstacle, Problem] = {}
    for item, finding in findings:
        loser = hopeless.get(item.id or "") if item.part == "level" else None
        for obstacle in finding.obstacles:
            if obstacle not in found or (loser and found[obstacle].severity == "warning"):
                cost = f" {survey.side_name(loser)} has no way to win." if loser else ""
                message = f"{item.name} counts on {obstacle.fault}.{cost} {obstacle.advice}."
                part, item_id = ("unit", obstacle.unit) if obstacle.unit else (item.part, item.id)
                where = opening.where(part, item_id, obstacle.places)
                fix = _more_turns(opening, item, obstacle) if travel.is_exact else None
                found[obstacle] = (error if loser else warning)(obstacle.code, message, where, fix)
    yield from found.values()
    told = {name for obstacle in found for name in obstacle.exits}
    for way_out in survey.scenario.exits:
        has_edge = any(map(survey.map.frame.is_edge, survey.zones.hexes(way_out.zone)))
        if has_edge and way_out.id not in told and not way_out.lost:
            yield from _exit(travel, way_out)


def _finding(travel: Travel, item: Item) -> Finding:
    bounds = travel.opening.bounds
    match item.content:
        case Level() as level:
            return Judge(travel, _last_turn_of(level.when, bounds, bounds.last_turn)).condition(level.when)
        case Trigger() as trigger:
            last = bounds.last_turn if trigger.last_turn is None else bounds.of(trigger.last_turn).high
            deadline = _last_turn_of(trigger.when, bounds, int(max(1, min(last, bounds.last_turn))))
            return Judge(travel, deadline).condition(trigger.when)
        case Score() as score:
            # A penalty is nothing to strive for.
            if bounds.of(score.points).high <= 0:
                return Finding()
            judge = Judge(
                travel, _last(bounds, bounds.last_turn, lambda then: then.of(score.points).high > 0)
            )
            earning = judge.goal(score.units, every=False) if score.units else judge.counting(score.per)
            return Finding(earning.obstacles + judge.condition(score.when).obstacles)
    if item.part == "victory":
        return Judge(travel, None).condition(Logic(of="any", conditions=bounds.survey.scenario.victory.ends))
    return Finding()


def _last_turn_of(condition: Condition, bounds: Bounds, latest: int) -> int | None:
    is_timed = any(isinstance(each, Turn) for each in records(condition))
    return _last(bounds, latest, lambda then: not is_timed or can_hold(condition, then))


def _last(bounds: Bounds, latest: int, counts: Callable[[Bounds], bool]) -> int | None:
    """The last turn on which something counts; None if only the turn cap limits it."""
    turn = next((turn for turn in range(latest, 0, -1) if counts(bounds.during(turn, turn))), None)
    victory = bounds.survey.scenario.victory
    return None if turn == victory.turn_cap and victory.last_turn is None else turn


def _more_turns(opening: Opening, item: Item, obstacle: Obstacle) -> Fix | None:
    """Where the length of the game is all that is in the way."""
    victory, turn = opening.survey.scenario.victory, obstacle.turn
    has_own = any(isinstance(each, Turn) for each in records(item.content)) or item.part == "trigger"
    if turn is None or has_own or not isinstance(victory.last_turn, int) or turn > victory.turn_cap:
        return None
    return opening.survey.mend.change(f"Play to turn {turn}", victory, last_turn=turn)


def _exit(travel: Travel, way_out: Exit) -> Iterator[Problem]:
    """An exit that no level or score counts on should still be of use to those that it admits."""
    opening = travel.opening
    admitted = [unit for unit in filter(opening.who(way_out.units), travel.units) if unit.kind.mobility]
    trains = [unit for unit in admitted if unit.kind.role == "train"]
    asked = (each for item in opening.survey.items() for each in records(item.content))
    is_railhead = any(isinstance(each, TrackOpen) and each.exit == way_out.id for each in asked)
    judge, others = Judge(travel, None), [unit for unit in admitted if unit.kind.role != "train"]
    # An exit for everybody need not suit a train that has another.
    if others and not is_railhead and not judge.leaving(trains, False, None).impossible:
        trains = []
    able = [unit for unit in others if not judge.leaving([unit], False, way_out.id).obstacles]
    classes, users = {(unit.side, unit.kind.mobility) for unit in able}, {unit.side for unit in able}
    # Nor need it suit a side that is wholly cut off from it, while another can use it.
    others = [unit for unit in others if unit.side in users or not able]
    for units in (trains, [unit for unit in others if (unit.side, unit.kind.mobility) not in classes]):
        for obstacle in judge.leaving(units, False, way_out.id).obstacles:
            lack = obstacle.fault.removeprefix(f"units leaving by the exit “{way_out.name}”")
            message = f"The exit “{way_out.name}” lets units leave{lack}. {obstacle.advice}."
            code = "no-track" if obstacle.code == "no-track" else "unreachable-exit"
            yield warning(code, message, opening.where("exit", way_out.id, obstacle.places))
