"""Volleys and rams, rolled."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...engine.kit.play import Play
from ...engine.places import AROUND, Place
from . import damage, gunnery, rolls, sight
from . import rulebook as r
from .actions import Fire
from .events import Doomed, Fired
from .gunnery import FOOT
from .state import State, Unit

Band = Literal["high", "mid", "low"]
_BANDS: tuple[Band, ...] = ("high", "mid", "low")


class Ram(NamedTuple):
    need: int
    # The speed at which the two meet.
    speed: int
    # The side struck of the target, and of the rammer.
    hexside: int
    own_hexside: int


def bands(view: State, away: int) -> tuple[Band, ...]:
    """The d/s/p that each face of the coin or die gives."""
    by_option: dict[object, tuple[Band, ...]] = {
        "coin": ("high", "low"),
        "mid": ("mid",),
        "high": ("high",),
        "three": ("low", "low", "mid", "mid", "high", "high"),
        "ranged": (_BANDS[min(away // FOOT, 2)],),
    }
    return by_option[view.setting.options["damage"]]


def fire(play: Play[State], action: Fire) -> None:
    state = play.state
    volley = gunnery.volley(state, action)
    unit, target = volley.unit, volley.target
    roll = rolls.roll(play.dice, unit.sheet.hit_dice, action.spread, state.setting.options)
    hits = tuple(map(roll.reaches, volley.needs))
    rule = r.INDIRECT if action.spotter else r.SPREADFIRE if action.spread else r.TO_HIT
    play.emit(
        Fired, rule, unit.id, action.gunner, target.id, unit.place, target.place, action.shots,
        action.spotter, volley.needs, roll.dice, roll.spread, hits, roll.luck,
    )  # fmt: skip
    landed = [load for load, hit in zip(volley.loads, hits, strict=True) if hit]
    if not _is_fatal(play, roll, unit, target) and landed:
        faces = bands(state, volley.range)
        band = faces[play.dice.roll(len(faces)) - 1 if faces[1:] else 0]
        dsp = damage.total(
            (getattr(each.punch, band) for each in landed), action.spread, 1 + (roll.luck == "lucky")
        )
        damage.strike(
            play, unit.side, target, band, dsp, volley.hexside, any(each.is_incendiary for each in landed)
        )


def ram_from(view: State, unit: Unit, at: Place, facing: int, speed: int, target: Unit) -> Ram:
    """For a vehicle at this speed, beside its target."""
    way, pilot = AROUND.index(target.place - at), unit.pilot
    heading = (target.facing + 3 * (target.speed < 0) - way) % 6
    theirs = target.headway
    defense = target.sheet.physical
    for halved in (sight.is_sitting(view, target), view.setting.options["point_blank"]):
        defense = (defense + 1) // 2 if halved else defense
    edge = max((pilot.piloting or 0) - unit.sheet.msrp, 0) if pilot else 0
    closing = max(abs(speed) + {0: -theirs, 3: theirs}.get(heading, 0), 0)
    return Ram(defense - edge, closing, (way + 3 - target.facing) % 6, (way - facing) % 6)


def ram(play: Play[State], unit: Unit, target: Unit) -> None:
    state, pilot = play.state, unit.pilot
    assert pilot is not None
    blow = ram_from(state, unit, unit.place, unit.facing, unit.speed, target)
    roll = rolls.roll(play.dice, unit.sheet.hit_dice, 0, state.setting.options)
    hit = roll.reaches(blow.need)
    play.emit(
        Fired, r.RAMMING, unit.id, pilot.id, target.id, unit.place, target.place, (), None, (blow.need,),
        roll.dice, (), (hit,), roll.luck,
    )  # fmt: skip
    if not _is_fatal(play, roll, unit, target) and hit:
        dsp = damage.total([unit.sheet.ram], times=blow.speed * (1 + (roll.luck == "lucky")))
        damage.strike(play, unit.side, target, "ram", dsp, blow.hexside)
    if hit and not unit.working("ram_plate"):
        damage.strike(
            play,
            target.side,
            unit,
            "ram",
            damage.total([target.sheet.ram], times=blow.speed),
            blow.own_hexside,
        )


def _is_fatal(play: Play[State], roll: rolls.Roll, unit: Unit, target: Unit) -> bool:
    if roll.luck == "instant_death" and not target.doomed:
        play.emit(Doomed, r.VARIANTS, target.id, unit.side, target.place, "instant_death")
    return roll.luck == "instant_death"
