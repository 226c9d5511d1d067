"""Rules 13.01 and 13.02: firing at terrain, roads and bridges."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ....engine.game import IllegalAction
from ....engine.places import DISTANCE, WITHIN, Place
from .. import attacks, fire, lasers
from ..actions import Aim, Demolish
from ..events import Shelled
from ..fire import Forecast
from ..kinds import COLUMNS, CONSTANTS, Weapon, column
from ..missiles import interception
from ..play import Play
from ..state import State
from ..terrain import Span
from ..unit import Unit
from . import camouflage, damage


class Site(NamedTuple):
    """Something to fire at, as `Demolish(shots, *site)`."""

    at: Place
    aim: Aim
    across: Place | None = None


def sites(state: State, unit: Unit, weapon: Weapon) -> list[Site]:
    """What a weapon may fire at. It may need help to reach odds of 1-2."""
    setting = state.setting
    found: list[Site] = []
    if unit.at is None or weapon.antipersonnel or state.agenda:
        return found
    at, reach, fragile = unit.at, weapon.range, state.ground.fragile
    laser = unit.kind.figures.laser
    if setting.terrain_damage:
        if fragile[at] and state.ground.has_road(at):
            found.append(Site(at, "road"))
        near = [at + offset for offset in WITHIN[reach] if fragile[at + offset]]
        found += [Site(to, "hex") for to in near if not laser or lasers.sees(state, unit, to)]
    for span in state.ground.spans.values() if setting.bridge_damage else ():
        if DISTANCE[span.at - at] <= reach + 1 and _reaches(state, unit, weapon, span.places):
            found.append(Site(span.at, "bridge", span.across))
    return found


def forecast(state: State, action: Demolish) -> Forecast:
    """There is no column when there will be no roll. Raises IllegalAction if the attack may not be made."""
    span = _span(state, action)
    places, rule = span.places if span else (action.at,), _rule(action)
    firers = fire.loaded(state, action.shots)
    for unit, weapon, _ in firers:
        if weapon.antipersonnel:
            raise IllegalAction("Antipersonnel weapons cannot harm terrain, roads or bridges", "7.051")
        if not _reaches(state, unit, weapon, places):
            raise IllegalAction(f"That is beyond the range or the line of fire of {unit.name}", "7.02")
    total, against = sum(weapon.attack * count for _, weapon, count in firers), _defense(action)
    if action.aim != "hex" and any(unit.at in places for unit, _, _ in firers):
        return Forecast(total, against, None, (("destroyed", 1),))
    if action.aim == "road":
        raise IllegalAction("A road is cut without a roll only from inside its hex", rule)
    odds = column(total, against)
    if odds is None and action.aim == "hex":
        if firers[0][0].pecked != (action.at, state.turn - 1):
            return Forecast(total, against, None, (("no_effect", 1),))
        odds = COLUMNS[0]
    if odds is None:
        raise IllegalAction(f"{total:g} against {against} is less than 1-2, and can have no effect", "7.10")
    lesser: fire.Outcome = "no_effect"
    if span is None:
        intact = state.ground.cover[action.at].burns and not damage.is_damaged(state, action.at)
        lesser = "damaged" if intact else "destroyed"
    return Forecast(total, against, odds, fire.chances(("destroyed", odds.x), (lesser, odds.d)))


def demolish(play: Play, action: Demolish) -> None:
    state = play.state
    forecast(state, action)
    if state.setting.secrets:
        camouflage.open_fire(play, action.shots, action.at)
    if not (state.setting.lasers and interception.challenge(play, action, action.at)):
        resolve(play, action)


def resolve(play: Play, action: Demolish) -> None:
    state = play.state
    try:
        expected = forecast(state, action)
    except IllegalAction:
        # Lasers have shot down too many of its missiles.
        attacks.waste(play, action.shots, action.at)
        return
    firers, odds, enemy = fire.listed(state, action.shots), expected.column, state.rival(state.side)
    weak = action.aim == "hex" and column(expected.strength, _defense(action)) is None
    rule = "13.011" if weak else _rule(action)
    roll = play.dice.roll() if odds else None
    result = odds.results[roll - 1] if odds and roll else "NE" if weak else "X"
    if weak:
        firers[0][0].pecked = None if odds else (action.at, state.turn)
    where = action.shots, attacks.origins(firers), action.at, action.aim, action.across
    figures = expected.strength, _defense(action), odds.name if odds else None, roll, result
    play.events.append(Shelled(state.turn, rule, *where, *figures))
    span = _span(state, action)
    if action.aim == "hex" and state.setting.stacking > 1:
        attacks.spill(play, firers, action.at, (), enemy)
    attacks.spend(play, firers, enemy)
    if action.aim == "hex":
        damage.harm(play, action.at, result, rule)
    elif span is None:
        damage.cut(play, action.at, rule)
    elif result == "X":
        damage.fell(play, span, rule)


def _span(state: State, action: Demolish) -> Span | None:
    """The bridge under attack, if one is. Raises IllegalAction if there is nothing there to attack."""
    at, across, ground = action.at, action.across, state.ground
    if action.aim == "bridge":
        if not state.setting.bridge_damage:
            raise IllegalAction("Bridges cannot be destroyed in this scenario", "13.02")
        span = ground.spans.get((at, across)) or (None if across is None else ground.spans.get((across, at)))
        if span is None:
            raise IllegalAction("No bridge stands there", "13.02")
        return span
    if not state.setting.terrain_damage:
        raise IllegalAction("Terrain and roads cannot be destroyed in this scenario", "13.01")
    if not damage.can_harm(state, at) or (action.aim == "road" and not ground.has_road(at)):
        raise IllegalAction("There is nothing of the kind to destroy in that hex", "13.01")
    return None


def _rule(action: Demolish) -> str:
    if action.aim == "bridge":
        return "13.021" if action.across is None else "13.02"
    return "13.01" if action.aim == "hex" else "13.013"


def _defense(action: Demolish) -> int:
    if action.aim != "bridge":
        return CONSTANTS.hex_defense
    return CONSTANTS.river_bridge_defense if action.across is None else CONSTANTS.stream_bridge_defense


def _reaches(state: State, unit: Unit, weapon: Weapon, places: Iterable[Place]) -> bool:
    assert unit.at is not None
    laser = unit.kind.figures.laser
    for at in places:
        if DISTANCE[unit.at - at] <= weapon.range and (not laser or lasers.sees(state, unit, at)):
            return True
    return False
