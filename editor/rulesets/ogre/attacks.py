"""Section 7: rolling an attack, with its riders and its spillover."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ...engine.game import IllegalAction
from ...engine.places import Place
from ...model.ogre.catalogue import Effect
from . import fire
from .actions import Attack, Shot
from .events import Attacked, Bombarded, Wasted
from .fire import Firer
from .kinds import TREADS, column
from .missiles import interception
from .optional import camouflage, damage
from .play import Play
from .squads import team
from .unit import Unit

# Rules 7.111 and 7.112.
_SPILLED: dict[Effect, Effect] = {"X": "D", "D": "NE", "NE": "NE"}
_POINT_BLANK: dict[Effect, Effect] = {"X": "X", "D": "X", "NE": "NE"}


def attack(play: Play, action: Attack) -> None:
    state = play.state
    expected = fire.forecast(state, action)
    target = state.units[action.target]
    at = target.at
    assert at is not None
    if state.setting.secrets:
        unknown = target.hidden
        camouflage.open_fire(play, action.shots, at)
        # Rule 7.13: an Ogre that comes to light cannot be hit until the firer has named a part.
        if unknown and target.kind.role == "ogre":
            return
    if state.setting.lasers and interception.challenge(play, action, at):
        return
    if state.setting.secrets:
        resolve(play, action, at)
    else:
        _resolve(play, action, expected)


def resolve(play: Play, action: Attack, at: Place) -> None:
    """An attack that was legal when declared. Its target may prove false, or its missiles be shot down."""
    try:
        expected = fire.forecast(play.state, action)
    except IllegalAction:
        waste(play, action.shots, at)
    else:
        _resolve(play, action, expected)


def waste(play: Play, shots: tuple[Shot, ...], at: Place) -> None:
    state = play.state
    if firers := [each for each in fire.listed(state, shots) if each[0].at is not None]:
        play.events.append(Wasted(state.turn, "7.10", shots, origins(firers), at))
        spend(play, firers, state.rival(state.side))


def origins(firers: Sequence[Firer]) -> tuple[Place, ...]:
    if len(firers) == 1 and (at := firers[0][0].at) is not None:
        return (at,)
    return tuple({unit.at: None for unit, _, _ in firers if unit.at is not None})


def spend(play: Play, firers: Sequence[Firer], by: str) -> None:
    state = play.state
    for unit, weapon, count in firers:
        if weapon.missile != "single":
            unit.fired = {**unit.fired, weapon.id: unit.fired.get(weapon.id, 0) + count}
        if weapon.missile:
            play.expend(unit, weapon, count, by)
        if unit.side != state.mover and unit.kind.role == "building":
            unit.distracted = True


def strike(play: Play, target: Unit, attack_strength: int, rule: str) -> None:
    """Rule 6.072: an attack that no weapon makes."""
    state = play.state
    for group, result in _roll(play, fire.combination(state, target), lambda _: attack_strength, rule):
        play.suffer(group, result, state.side, rule)


def spill(play: Play, firers: Sequence[Firer], at: Place, spared: Sequence[Unit], enemy: str) -> None:
    """Rule 7.12. Antipersonnel and laser fire do not spill, and Ogres and buildings suffer none."""
    state = play.state
    guns = fire.spilling(firers)
    done = {unit.team for unit in spared} | {unit.team for unit, _, _ in firers}
    for other in state.stack(at) if guns else ():
        if other.team in done or other.at is None or other.berth == "cargo":
            continue
        if other.kind.role not in ("ogre", "building", "dummy"):
            targets = [each for each in fire.combination(state, other) if each.team not in done]
            done.update(each.team for each in targets)
            by = enemy if other.side == state.side else state.side
            rolled = _roll(play, targets, lambda each: fire.total(state, guns, each) / 2, "7.12", spilt=True)
            for group, result in rolled:
                play.suffer(group, _SPILLED[result], by, "7.111")


def _resolve(play: Play, action: Attack, expected: fire.Forecast) -> None:
    state = play.state
    target, melee = state.units[action.target], state.melee if state.agenda else None
    at = target.at
    assert at is not None
    firers, targets = fire.listed(state, action.shots), fire.combination(state, target)
    # Rule 9.07: cargo suffers only the wreck of its train.
    spared = [*targets, *state.aboard(target)] if target.riders else targets
    if expected.column is None:
        rule = "11.042" if melee else "11.041"
        play.events.append(
            Bombarded(state.turn, rule, action.shots, origins(firers), target.id, at, expected.strength)
        )
        play.lose_structure(target, expected.loss, state.side, rule)
    else:
        _shoot(play, action, expected, firers, targets)
    if melee:
        strikes = dict(melee.strikes)
        for unit, weapon, count in firers if target.kind.role == "building" else ():
            key = unit.id, weapon.id, target.id
            strikes[key] = strikes.get(key, 0) + count
        state.settle(replace(melee, quiet=0, strikes=strikes))
    else:
        if state.setting.stacking > 1:
            spill(play, firers, at, spared, target.side)
        if state.setting.terrain_damage or state.setting.bridge_damage:
            damage.collateral(play, firers, at)
    spend(play, firers, target.side)
    for unit, weapon, _ in firers:
        if weapon.antipersonnel:
            unit.swept += tuple(each.team for each in targets)


def _shoot(
    play: Play, action: Attack, expected: fire.Forecast, firers: Sequence[Firer], targets: Sequence[Unit]
) -> None:
    state = play.state
    target, part = state.units[action.target], action.part
    at = target.at
    assert at is not None and expected.column is not None
    rule = "7.10" if part is None else "7.132" if part == TREADS else "7.131"
    roll = play.dice.roll()
    result = expected.column.results[roll - 1]
    odds = expected.strength, expected.defense, expected.column.name
    play.events.append(
        Attacked(state.turn, rule, action.shots, origins(firers), target.id, at, part, *odds, roll, result)
    )
    if part is None:
        hits = [(team(state, target), result)]
        if len(targets) > 1 or targets[0] is not target:
            hits += _roll_together(play, target, targets, firers, roll)
        for group, effect in hits:
            if state.melee:
                play.suffer(group, _POINT_BLANK[effect], state.side, "7.112")
            else:
                play.suffer(group, effect, state.side, "7.11")
    elif result == "X" and part != TREADS:
        play.lose_weapon(target, target.kind.weapons[part], state.side, rule)
    elif result == "X" and roll >= fire.cover(state, target).tread_roll:
        play.lose_treads(target, expected.loss, state.side, rule)


def _roll_together(
    play: Play, target: Unit, targets: Sequence[Unit], firers: Sequence[Firer], roll: int
) -> list[tuple[list[Unit], Effect]]:
    """Rule 5.112: the roll at the target, read for the rest of a vehicle and its riders."""
    others = [each for each in targets if each.team != target.team]
    return _roll(play, others, partial(fire.total, play.state, firers), "5.112", roll=roll)


def _roll(
    play: Play,
    targets: Sequence[Unit],
    strength: Callable[[Unit], float],
    rule: str,
    *,
    roll: int | None = None,
    spilt: bool = False,
) -> list[tuple[list[Unit], Effect]]:
    """Rule 5.112: one roll, read at the odds of each target."""
    state = play.state
    hits = []
    for target in targets:
        assert target.at is not None
        # Rule 3.03: against spillover an unarmored unit has a defense of 1.
        total, against = strength(target), max(int(spilt), fire.defense(state, target))
        if odds := column(total, against):
            roll = roll or play.dice.roll()
            result = odds.results[roll - 1]
            figures = total, against, odds.name, roll, result
            play.events.append(
                Attacked(state.turn, rule, (), (), target.id, target.at, None, *figures, spilt)
            )
            hits.append((team(state, target), result))
    return hits
