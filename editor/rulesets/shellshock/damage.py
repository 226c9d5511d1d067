"""What a hit does: armor, shock and penetration, and then the internal charts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from ...engine.kit.play import Play
from ...model.shellshock import sheet
from ...model.shellshock.sheet import ROWS, Bin, Equipment, RecordSheet
from . import rulebook as r
from .events import Crossed, Doomed, Dsp, Ignited, Struck
from .state import State, Unit

# By hexside from the front. Both flanks of a side have its armor.
ARMOR_AT = ("front", "right", "right", "rear", "left", "left")
_ADVANTAGE = 2


def total(punches: Iterable[sheet.Dsp], spread: int = 0, times: float = 1) -> Dsp:
    """Spreadfire weakens each weapon, but never below 0. Fractions of the sum are dropped."""
    figures = [(each.damage, each.shock, each.penetration) for each in punches]
    damage, shock, penetration = (
        int(round(sum(max(each[part] - spread, 0) for each in figures) * times, 6)) for part in range(3)
    )
    return damage, shock, penetration


def inside(target: Unit, dsp: Dsp, hexside: int) -> Dsp:
    """The internal damage that each of the three does."""
    guards = target.armor[ARMOR_AT[hexside]], target.sheet.shock, target.sheet.penetration[hexside]
    damage, shock, penetration = (max(blow - guard, 0) for blow, guard in zip(dsp, guards, strict=True))
    return damage, shock, penetration


def lines(record: RecordSheet, internal: int) -> int | None:
    """The Internal Amount chart. None is a kill."""
    return None if internal >= record.rip else sum(least <= internal for least in record.lines)


def rows_hit(target: Unit, roll: int, count: int) -> tuple[list[int], list[str]]:
    """The rows to cross off, going up from the roll and from 20 to 1; and the items that take a hit. An item
    takes one hit from a volley, however many of its rows that passes, and crossed rows count for this."""
    fresh: list[int] = []
    letters: dict[str, None] = {}
    for row in ((roll - 1 + step) % ROWS + 1 for step in range(ROWS)):
        if len(fresh) < count:
            fresh += [row] * (row not in target.crossed)
            letters |= dict.fromkeys(target.sheet.locations[row - 1])
    sturdiness = target.vehicle.sturdiness
    return fresh, [each for each in letters if target.hits.get(each, 0) < sturdiness.get(each, 0)]


def strike(
    play: Play[State],
    side: str,
    target: Unit,
    band: Literal["high", "mid", "low", "ram"],
    dsp: Dsp,
    hexside: int,
    incendiary: bool = False,
) -> None:
    internal, armor = inside(target, dsp, hexside), ARMOR_AT[hexside]
    lost = min(dsp[0], target.armor[armor])
    play.emit(Struck, r.DAMAGE, target.id, side, target.place, band, dsp, hexside, armor, lost, internal)
    count = lines(target.sheet, sum(internal))
    if target.doomed or count == 0:
        return
    if count is None:
        play.emit(Doomed, r.INTERNAL, target.id, side, target.place, "internal")
        return
    roll = play.dice.roll(ROWS)
    rows, letters = rows_hit(target, roll, count)
    ended = (each for each in letters if target.hits.get(each, 0) + 1 == target.vehicle.sturdiness[each])
    play.emit(Crossed, r.INTERNAL, target.id, roll, tuple(rows), tuple(letters), tuple(ended))
    if any(_explodes(play, target, letter, incendiary) for letter in letters):
        play.emit(Doomed, r.EFFECTS, target.id, side, target.place, "explosion")


def _explodes(play: Play[State], target: Unit, letter: str, incendiary: bool) -> bool:
    """The attacker rolls first. An empty bin cannot."""
    item = target.vehicle.items[letter]
    is_ammunition = isinstance(item, Bin) and target.rounds[letter] > 0
    if not (is_ammunition or (isinstance(item, Equipment) and item.purpose == "fuel")):
        return False
    guarded = bool(target.working("suppressor")) or (isinstance(item, Bin) and item.protected)
    attacker, defender = (play.dice.roll(10) + _ADVANTAGE * helped for helped in (incendiary, guarded))
    play.emit(Ignited, r.EFFECTS, target.id, letter, attacker, defender)
    return attacker > defender
