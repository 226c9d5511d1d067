"""Choosing the next volley."""

from __future__ import annotations

from ....engine.places import DISTANCE
from .. import gunnery
from ..actions import Fire
from ..ground import side_towards
from ..state import State
from .aims import Aims
from .odds import Odds, stations

# A round is fired for no less than this share of a vehicle, divided by the rounds that are left.
_THRIFT = 0.15


def best_volley(view: State, aims: Aims, odds: Odds) -> Fire | None:
    """The most harmful comes first, so that the rest are not spent on a vehicle that it destroys."""
    rated: list[tuple[float, Fire]] = []
    for unit in view.fielded(view.side):
        armed = {each.gunner: each for each in stations(unit)}
        openings = {
            (shot.gunner, shot.target, shot.spotter): None
            for shot in (gunnery.single_shots(view, unit) if armed else ())
            if shot.gunner in armed
            and unit.vehicle.weapons[shot.shots[0][0]].section == armed[shot.gunner].section
        }
        for gunner, number, spotter in openings:
            target = view.units[number]
            hexside, away = (
                side_towards(target.place, target.facing, unit.place),
                DISTANCE[target.place - unit.place],
            )
            salvo = odds.best(
                view, unit.vehicle, armed[gunner], unit.kreigs, target, hexside, away, bool(spotter)
            )
            scarcest = min((unit.rounds[held] for _, held in salvo.shots if held), default=0)
            is_sparing = 0 < scarcest <= aims.turns_left and not unit.doomed
            if salvo.harm > (_THRIFT / scarcest if is_sparing else 0) and not target.doomed:
                fire = Fire(unit.id, gunner, number, salvo.shots, salvo.spread, spotter)
                rated.append((salvo.harm * aims.worth.get(number, target.sheet.ecv), fire))

    def net(value: float, fire: Fire) -> float:
        """A spotter gives up its own shots at anything else."""
        forgone = (
            v for v, own in rated if (own.unit, own.gunner) == fire.spotter and own.target != fire.target
        )
        return value - max(forgone, default=0) if fire.spotter else value

    return max(rated, key=lambda each: net(*each))[1] if rated else None
