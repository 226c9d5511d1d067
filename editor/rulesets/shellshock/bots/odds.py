"""What a volley is expected to do, as a share of its target's worth, and the best one to fire."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ....model.shellshock.sheet import BODY
from .. import combat, damage, gunnery, rolls, sight
from ..events import Dsp
from ..gunnery import FOOT, MOST_SPREAD, Load
from ..kinds import Vehicle
from ..state import State, Unit

Shots = tuple[tuple[str, str | None], ...]
# Of a vehicle's worth: a line of its chart, the most that lines come to, and all of a side's armor.
_LINE, _MAIMED, _STRIPPED = 0.11, 0.85, 0.45
# A section with more ways to load than this has its strongest weapons tried first, and the rest added.
_MOST_LOADINGS = 256
_REMEMBERED = 50_000


class Station(NamedTuple):
    """A gunner, and the section that it is to fire."""

    gunner: str
    section: str
    skill: int
    shots: Shots
    # Those that it could lob for a spotter.
    lobs: Shots


class Salvo(NamedTuple):
    harm: float = 0
    shots: Shots = ()
    spread: int = 0
    kreigs: int = 0


def stations(unit: Unit) -> list[Station]:
    """Gunners take the turrets, the best first. The pilot takes one that is left over, or else the body."""
    found: list[Station] = []
    pilot = unit.pilot
    for gunner in sorted(unit.crew, key=lambda each: (each is pilot, -gunnery.skill(unit, each))):
        free = sorted(gunnery.sections(unit, gunner), key=lambda each: each == BODY)
        for section in (each for each in free if all(other.section != each for other in found)):
            if loads := gunnery.loads(unit, section):
                lobs = tuple(each.shot for each in loads if each.lobs and gunnery.is_linked(unit, gunner))
                shots = tuple(each.shot for each in loads)
                found.append(Station(gunner.id, section, gunnery.skill(unit, gunner), shots, lobs))
                break
    return found


def blow(target: Unit, dsp: Dsp, hexside: int) -> float:
    lines = damage.lines(target.sheet, sum(damage.inside(target, dsp, hexside)))
    if lines is None:
        return 1
    armor = target.armor[damage.ARMOR_AT[hexside]]
    inside = min(lines * _LINE, _MAIMED)
    return inside + (1 - inside) * _STRIPPED * min(dsp[0], armor) / (armor + target.sheet.rip or 1)


class Odds:
    """For one scenario, whose options it remembers answers under."""

    def __init__(self) -> None:
        self._known: dict[object, Salvo] = {}

    def best(
        self,
        view: State,
        vehicle: Vehicle,
        station: Station,
        kreigs: int,
        target: Unit,
        hexside: int,
        away: int,
        lobbed: bool = False,
    ) -> Salvo:
        shots = station.lobs if lobbed else station.shots
        loadings = _loadings(vehicle, shots, kreigs, away >= FOOT)
        key = (
            loadings, station.skill, target.vehicle, target.armor[damage.ARMOR_AT[hexside]], hexside,
            away // FOOT, away == 1, lobbed, sight.is_sitting(view, target),
        )  # fmt: skip
        if (found := self._known.get(key)) is None:
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            salvoes = _salvoes(view, loadings, station.skill, target, hexside, away, lobbed)
            found = self._known[key] = max(salvoes, key=lambda each: round(each.harm, 6), default=Salvo())
        return found


class _Loadings:
    """The volleys worth trying: those to which no weapon could be added, and likewise of those that sweep."""

    def __init__(self, vehicle: Vehicle, loads: Sequence[Load], kreigs: int) -> None:
        self.hit_dice = vehicle.sheet.hit_dice
        self.aimed = _fullest(loads, kreigs)
        self.swept = _fullest([each for each in loads if each.weapon.spreadfire], kreigs)


@lru_cache(maxsize=4096)
def _loadings(vehicle: Vehicle, shots: Shots, kreigs: int, is_far: bool) -> _Loadings:
    loads = (Load(vehicle.weapons[letter], vehicle.bins[held] if held else None) for letter, held in shots)
    return _Loadings(vehicle, [each for each in loads if is_far or each.weapon.against != "indirect"], kreigs)


def _fullest(loads: Sequence[Load], kreigs: int) -> list[tuple[Load, ...]]:
    def fits(volley: Sequence[Load]) -> bool:
        weapons = [each.weapon for each in volley]
        grenades = sum(each.grenade for each in weapons)
        return (
            len({each.letter for each in weapons}) == len(weapons)
            and grenades <= (2 if grenades == len(weapons) else 1)
            and sum(each.kreigs for each in weapons) <= kreigs
        )

    strongest = sorted(loads, key=lambda each: -sum(damage.total([each.punch.mid])))
    choices: dict[str, list[Load | None]] = {}
    for load in strongest:
        choices.setdefault(load.weapon.letter, [None]).append(load)
    tried, ways = [], 1
    for each in choices.values():
        ways *= len(each)
        tried += [each] * (ways <= _MOST_LOADINGS)
    found: dict[frozenset[object], tuple[Load, ...]] = {}
    for picked in product(*tried):
        if fits(volley := [each for each in picked if each]):
            for load in strongest:
                volley += [load] * fits([*volley, load])
            found.setdefault(frozenset(each.shot for each in volley), tuple(volley))
    return [each for each in found.values() if each]


def _salvoes(
    view: State, loadings: _Loadings, skill: int, target: Unit, hexside: int, away: int, lobbed: bool
) -> Iterator[Salvo]:
    choke, faces = bool(view.setting.options["choke"]), combat.bands(view, away)
    bands = dict.fromkeys(faces)

    def salvo(volley: tuple[Load, ...], spread: int) -> Salvo:
        """One roll serves every weapon, so those that hit are always the easiest ones."""
        kinds = ("indirect" if lobbed else each.weapon.against for each in volley)
        needs = [gunnery.defense(view, target, kind, hexside, away) - skill for kind in kinds]
        harm = beyond = 0.0
        for need in sorted(set(needs), reverse=True):
            chance = rolls.chance(loadings.hit_dice, need, spread, choke)
            landed = [load.punch for load, own in zip(volley, needs, strict=True) if own <= need]
            for band in bands:
                dsp = damage.total([getattr(each, band) for each in landed], spread)
                harm += (chance - beyond) * blow(target, dsp, hexside) * faces.count(band) / len(faces)
            beyond = chance
        kreigs = sum(each.weapon.kreigs for each in volley)
        return Salvo(harm, tuple(each.shot for each in volley), spread, kreigs)

    yield from (salvo(each, 0) for each in loadings.aimed)
    for volley in loadings.swept:
        last = 0.0
        for spread in range(1, MOST_SPREAD + 1):
            yield (swept := salvo(volley, spread))
            if swept.harm <= last:
                break
            last = swept.harm
