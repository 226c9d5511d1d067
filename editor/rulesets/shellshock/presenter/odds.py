"""What a volley or a ram would do, with the working, before the dice are rolled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from ....engine.display import Odds
from ....model.problems import capital, counted, figure
from ....model.shellshock import sheet
from ....model.shellshock.sheet import DefenseType
from .. import combat, damage, gunnery, rolls, sight
from ..actions import Fire
from ..events import Dsp
from ..gunnery import FOOT, Volley
from ..state import State, Unit
from . import pieces
from .sights import percent

MISS, OUTSIDE, INSIDE, KILL = "Miss", "Hit, but nothing inside lost", "Internal lines", "Killed outright"


def dsp_words(dsp: Sequence[float] | sheet.Dsp) -> str:
    figures = (dsp.damage, dsp.shock, dsp.penetration) if isinstance(dsp, sheet.Dsp) else dsp
    return "/".join(map(figure, figures))


def dice_words(unit: Unit, spread: int = 0) -> str:
    """Such as "2d10+1d6"."""
    dice = Counter(unit.sheet.hit_dice)
    return "+".join(f"{count}d{faces}" for faces, count in (*dice.items(), (6, spread)) if count)


def of_volley(view: State, action: Fire) -> Odds:
    volley = gunnery.volley(view, action)
    target, bands = volley.target, combat.bands(view, volley.range)
    shares = dict.fromkeys((MISS, OUTSIDE, INSIDE, KILL), 0.0)
    for (total, luck), share in rolls.outcomes(
        volley.unit.sheet.hit_dice, action.spread, view.setting.options
    ).items():
        landed = [load for load, need in zip(volley.loads, volley.needs, strict=True) if total >= need]
        if luck == "instant_death":
            shares[KILL] += share
        elif luck == "choke" or not landed:
            shares[MISS] += share
        else:
            for band in bands:
                punches = (getattr(each.punch, band) for each in landed)
                dsp = damage.total(punches, action.spread, 1 + (luck == "lucky"))
                shares[_harm(target, dsp, volley.hexside)] += share / len(bands)
    totals = {
        band: damage.total((getattr(it.punch, band) for it in volley.loads), action.spread) for band in bands
    }
    blows = (f"{band.title()} {dsp_words(dsp)}" for band, dsp in totals.items())
    summary = f"{pieces.named(view, target)}, range {volley.range}, on its {pieces.SIDES[volley.hexside]}"
    working = (*_to_hit(view, action, volley), f"{' or '.join(blows)} {_guards(target, volley.hexside)}")
    return Odds(percent(max(volley.chances)), summary, _told(shares), working)


def of_ram(view: State, unit: Unit, target: Unit) -> Odds:
    """The rammer is as it would end its move."""
    blow = combat.ram_from(view, unit, unit.place, unit.facing, unit.speed, target)
    shares, hit = dict.fromkeys((MISS, OUTSIDE, INSIDE, KILL), 0.0), 0.0
    for (total, luck), share in rolls.outcomes(unit.sheet.hit_dice, 0, view.setting.options).items():
        lands = luck != "choke" and total >= blow.need
        dsp = damage.total([unit.sheet.ram], times=blow.speed * (1 + (luck == "lucky")))
        shares[KILL if luck == "instant_death" else _harm(target, dsp, blow.hexside) if lands else MISS] += (
            share
        )
        hit += share * lands
    dealt, taken = (damage.total([each.sheet.ram], times=blow.speed) for each in (unit, target))
    lines = damage.lines(unit.sheet, sum(damage.inside(unit, taken, blow.own_hexside)))
    fate = "is killed outright" if lines is None else f"loses {counted(lines, 'internal line')}"
    back = f"If it hits, yours takes {dsp_words(taken)} back, and {fate}"
    working = (
        f"Needs {blow.need} on {dice_words(unit)}",
        f"It takes {dsp_words(dealt)} {_guards(target, blow.hexside)}",
        "Your ram plate spares you" if unit.working("ram_plate") else back,
    )
    summary = (
        f"Ram {pieces.named(view, target)} on its {pieces.SIDES[blow.hexside]}, at a speed of {blow.speed}"
    )
    return Odds(percent(hit), summary, _told(shares), working)


def _told(shares: dict[str, float]) -> tuple[tuple[str, float], ...]:
    return tuple((name, share) for name, share in shares.items() if share >= 0.005)


def _harm(target: Unit, dsp: Dsp, hexside: int) -> str:
    count = damage.lines(target.sheet, sum(damage.inside(target, dsp, hexside)))
    return KILL if count is None else INSIDE if count else OUTSIDE


def _guards(target: Unit, hexside: int) -> str:
    guards = target.armor[damage.ARMOR_AT[hexside]], target.sheet.shock, target.sheet.penetration[hexside]
    return "against armor {}, shock {}, pen {}".format(*guards)


def _to_hit(view: State, action: Fire, volley: Volley) -> Iterator[str]:
    """A line for each defense value that the volley is fired against."""
    unit, target = volley.unit, volley.target
    gunner, is_unseen = unit.vehicle.crew[action.gunner], sight.why_unseen(view, unit, target)
    rows: dict[DefenseType, tuple[int, float]] = {
        "indirect" if is_unseen else load.weapon.against: (need, chance)
        for load, need, chance in zip(volley.loads, volley.needs, volley.chances, strict=True)
    }
    for against, (need, chance) in rows.items():
        values = target.sheet.defense.get(against)
        printed = 0 if values is None else values.sides if volley.hexside % 3 else values.ends
        is_close = view.setting.options["point_blank"] and volley.range == 1 and against != "missile"
        terms = (
            f"{capital(against.replace('_', ' '))} {printed}",
            "÷2 motionless" * sight.is_sitting(view, target),
            "÷2 point blank" * bool(is_close),
            f"+{volley.range // FOOT} range" * (volley.range >= FOOT),
            f"−{gunnery.skill(unit, gunner)} skill" * bool(gunnery.skill(unit, gunner)),
        )
        yield f"{' '.join(filter(None, terms))} = roll {need}+: {percent(chance)}"
