"""What one vehicle stands to gain and lose, in ECV, by ending its move here or there."""

from __future__ import annotations

from copy import copy
from typing import NamedTuple

from ....engine.places import AROUND, DISTANCE, Lazy, Place
from ....model.shellshock.sheet import BODY
from .. import combat, damage, rolls, sight
from ..actions import Turrets
from ..ground import in_arc, side_towards
from ..gunnery import FOOT
from ..palette import DEEP, TREES
from ..state import State, Unit
from .aims import Aims
from .atlas import Atlas, Sightlines
from .errands import errand, quarries, quiet_turns
from .odds import Odds, blow, stations
from .reach import Ending

# An enemy that has yet to move gets its shot this often: from where it is in sight, and from where it is not.
_AIMS, _EMERGES = 0.9, 0.55
# It stays in a gun's arc at most this often; less as it is nearer and faster.
_STAYS = 0.8
# The weight of its own danger against the enemy's. It falls with each turn in which nobody fires.
_CAUTION, _IMPATIENCE = 0.8, 0.75
# What a second gunner adds by spotting, of the harm done.
_SPOTTING = 0.5
# It heeds so many of the nearest enemies, within this range.
_MOST_FOES, _HORIZON = 8, 4 * FOOT
# By the offset to another place: the hexside that faces it.
_BEARING: Lazy[int, int] = Lazy(lambda offset: side_towards(0, 0, offset))


class _Foe:
    def __init__(self, view: State, unit: Unit, worth: float) -> None:
        self.is_settled = unit.moved or unit.immobile
        self.unit, self.worth, self.stations = copy(unit), worth, stations(unit)
        self.at, self.facing = unit.place, unit.facing
        # One that has yet to move is not taken for a sitting target.
        self.unit.speed = unit.speed if self.is_settled else unit.speed or 1
        self.reach = (
            0 if self.is_settled else min(abs(unit.was) + unit.sheet.acceleration, unit.vehicle.top_speed)
        )
        self.is_under = self.is_settled and sight.is_submerged(view, unit)
        self.nestles = self.is_settled and _nestles(view, self.at)
        self.lobs = any(each.lobs for each in self.stations)
        # The share of its fire that friends do not draw; whether one spots it; and what one could lob.
        self.share, self.is_spotted, self.invited = 1.0, False, 0.0


class _Contact(NamedTuple):
    foe: _Foe
    away: int
    # The foe's side that is turned this way.
    hexside: int
    sees: bool
    is_seen: bool


def _nestles(view: State, at: Place) -> bool:
    return bool(view.setting.options["trees"]) and view.setting.ground.terrain[at] == TREES


class Outlook:
    def __init__(self, view: State, unit: Unit, at: Place, aims: Aims, atlas: Atlas, odds: Odds) -> None:
        self._view, self._unit, self._odds, self._stations = view, unit, odds, stations(unit)
        self.errand = errand(view, unit, at, aims, atlas)
        self._worth = aims.worth.get(unit.id, unit.sheet.ecv)
        self._caution = _CAUTION * _IMPATIENCE ** max(quiet_turns(view) - 1, 0)
        self._moving = copy(unit)
        self._moving.at, self._moving.speed = at, min(unit.vehicle.top_speed, 1)
        self._spare = self._moving.kreigs - self._moving.pace.kreigs * unit.has_power
        self._sinks = not unit.working("pontoons")
        nearest = sorted(view.enemies(unit.side), key=lambda each: DISTANCE[each.place - at])[:_MOST_FOES]
        nearest = [each for each in nearest if DISTANCE[each.place - at] <= _HORIZON]
        self._foes = [_Foe(view, each, aims.worth.get(each.id, each.sheet.ecv)) for each in nearest]
        self._quarries = quarries(view, unit.side)
        still = [there for there, each in view.standing().items() if each.wreck or each.moved]
        self._lines = Sightlines(view, atlas, sight.screens(view).intersection(still) - {unit.at})
        self._dealt: dict[tuple[object, ...], tuple[float, int]] = {}
        self._taken: dict[tuple[object, ...], float] = {}
        self._contacts: Lazy[Place, list[_Contact]] = Lazy(self._meet)
        for foe in self._foes:
            self._consult_friends(foe)

    def glance(self, at: Place) -> float:
        """Roughly, and hopefully: with its front to every enemy, and its best gun on the best target."""
        gain = risk = 0.0
        kreigs = self._kreigs(DISTANCE[at - self._moving.place])
        for contact in self._contacts[at]:
            risk += self._danger(contact, at, 0, self._moving)
            if self._stations:
                gain = max(gain, self._prospect(contact, 0, kreigs)[0])
        return gain - self._caution * self._worth * min(risk, 1) + self._progress(at)

    def judge(self, ending: Ending) -> tuple[float, Turrets]:
        """With the turret facings that make the most of it."""
        at, facing, unit = ending.at, ending.facing, self._unit
        contacts, target = self._contacts[at], self._moving
        if _nestles(self._view, at):
            contacts = [
                each._replace(sees=False, is_seen=False) if side_towards(at, facing, each.foe.at) else each
                for each in contacts
            ]
        if not unit.was and at == unit.at:
            target = unit
        risk = sum(self._danger(each, at, side_towards(at, facing, each.foe.at), target) for each in contacts)
        gain, turrets = self._fire(at, facing, self._kreigs(ending.speed), contacts)
        gain += max((each.foe.invited for each in contacts if each.sees), default=0)
        danger = self._caution * self._worth * min(risk, 1 + risk / 10)
        return gain - danger + self._progress(at) + self._poise(ending), turrets

    def ram(self, ending: Ending, target: Unit) -> float:
        view, unit = self._view, self._unit
        meeting = combat.ram_from(view, unit, ending.at, ending.facing, ending.speed, target)
        dealt = blow(target, damage.total([unit.sheet.ram], times=meeting.speed), meeting.hexside)
        taken = blow(unit, damage.total([target.sheet.ram], times=meeting.speed), meeting.own_hexside)
        worth = next((each.worth for each in self._foes if each.unit.id == target.id), target.sheet.ecv)
        chance = rolls.chance(unit.sheet.hit_dice, meeting.need, 0, bool(view.setting.options["choke"]))
        return chance * (dealt * worth - taken * self._worth * (not unit.working("ram_plate")))

    def _kreigs(self, speed: int) -> int:
        paces = self._unit.vehicle.paces
        return self._spare + paces[min(abs(speed), len(paces) - 1)].kreigs * self._unit.has_power

    def _progress(self, at: Place) -> float:
        errand = self.errand
        is_there = errand.prize is not None and errand.prize.kind != "exit" and not errand.field[at]
        return errand.reward * is_there - errand.cost(at)

    def _poise(self, ending: Ending) -> float:
        """For next turn's sake: facing the way that it wants to go, at a speed from which it can."""
        errand, sheet, at = self.errand, self._unit.sheet, ending.at
        speed, left = 0 if ending.halts else ending.speed, max(errand.field[at] - errand.near, 0)
        ahead = min(max(errand.field[at] - errand.field[at + AROUND[ending.facing]], -1), 1) if left else 0
        soonest = min(max(speed, 0) + sheet.acceleration, self._unit.vehicle.top_speed, left) * (speed >= 0)
        overshoot = max(speed - sheet.deceleration - left * (ahead > 0), 0)
        nearest = min(self._quarries, key=lambda each: DISTANCE[each - at], default=at)
        faces_them = nearest != at and _BEARING[nearest - at] == ending.facing
        return abs(errand.pull) * (
            1.5 * ahead + 0.4 * soonest * (ahead > 0) - 0.5 * overshoot + 0.3 * faces_them
        )

    def _meet(self, at: Place) -> list[_Contact]:
        ground, lines, found = self._view.setting.ground, self._lines, []
        is_under = self._sinks and ground.terrain[at] == DEEP and at not in ground.paved
        for foe in () if is_under else self._foes:
            if at != foe.at and not foe.is_under:
                hexside = (_BEARING[at - foe.at] - foe.facing) % 6
                is_open = not (foe.nestles and hexside)
                sees = is_open and lines.is_clear(at, foe.at)
                is_seen = is_open and (lines.is_clear(foe.at, at) if lines.peeps else sees)
                found.append(_Contact(foe, DISTANCE[at - foe.at], hexside, sees, is_seen))
        return found

    def _consult_friends(self, foe: _Foe) -> None:
        view, rivals = self._view, 0
        for friend in (each for each in view.fielded(self._unit.side) if each.id != self._unit.id):
            away = DISTANCE[friend.place - foe.at]
            if self._lines.is_clear(friend.place, foe.at):
                foe.is_spotted |= bool(friend.working("sensors"))
                rivals += 1
            elif away >= FOOT and foe.is_settled:
                for station in (each for each in stations(friend) if each.lobs):
                    salvo = self._odds.best(
                        view, friend.vehicle, station, friend.kreigs, foe.unit, 0, away, True
                    )
                    foe.invited = max(foe.invited, _SPOTTING * salvo.harm * foe.worth)
        foe.share, foe.invited = 1 / (1 + rivals / 2), 0 if foe.is_spotted else foe.invited

    def _prospect(self, contact: _Contact, station: int, kreigs: int) -> tuple[float, int]:
        """What a station that faces the foe may expect to destroy, and the kreigs that it would use."""
        foe, away, hexside, sees, _ = contact
        lobbed = not sees and foe.is_spotted and away >= FOOT and bool(self._stations[station].lobs)
        if foe.is_settled and not (sees or lobbed):
            return 0, 0
        hexside *= foe.is_settled
        key = foe, station, kreigs, hexside, away // FOOT, away == 1, lobbed
        if (known := self._dealt.get(key)) is None:
            salvo = self._odds.best(
                self._view,
                self._unit.vehicle,
                self._stations[station],
                kreigs,
                foe.unit,
                hexside,
                away,
                lobbed,
            )
            known = self._dealt[key] = salvo.harm * foe.worth, salvo.kreigs
        if foe.is_settled:
            return known
        return known[0] * _STAYS * away / (away + foe.reach) * (1 if sees or lobbed else 0.4), known[1]

    def _fire(self, at: Place, facing: int, kreigs: int, contacts: list[_Contact]) -> tuple[float, Turrets]:
        unit, gain, turrets = self._unit, 0.0, []
        for number, station in enumerate(self._stations):
            section = station.section
            swings = section != BODY and not unit.is_locked(section)
            fixed = facing + unit.turrets.get(section, 0)
            prospects = [
                (*self._prospect(each, number, kreigs), each.foe.at)
                for each in contacts
                if swings or in_arc(at, fixed, each.foe.at)
            ]
            best, used, aim = max(prospects, default=(0, 0, at))
            gain, kreigs = gain + best, kreigs - used
            aim = aim if best else min(self._quarries, key=lambda each: DISTANCE[each - at], default=at)
            if swings and aim != at:
                turrets.append((section, side_towards(at, facing, aim)))
        return gain, tuple(turrets)

    def _danger(self, contact: _Contact, at: Place, hexside: int, target: Unit) -> float:
        """The share of its worth that the foe may expect to destroy, on this side of it."""
        foe, away, _, _, is_seen = contact
        lobbed = not is_seen and foe.lobs and away >= FOOT
        if not foe.is_settled:
            # The nearer it is, the likelier that it gets round to the next side.
            flanks = min(foe.reach / (away + 4), 0.8)
            worse = hexside if hexside == 3 else hexside + (1 if hexside < 3 else -1)
            harm = (1 - flanks) * self._suffered(foe, None, hexside, away, False, self._moving)
            harm += flanks * self._suffered(foe, None, worse, away, False, target)
            return harm * foe.share * (_AIMS if is_seen else _EMERGES * min(1, (foe.reach + 2) / away))
        if not (is_seen or lobbed):
            return 0
        arcs = tuple(in_arc(foe.at, foe.unit.bearing(each.section), at) for each in foe.stations)
        return self._suffered(foe, arcs, hexside, away, lobbed, target) * foe.share / (1 + lobbed)

    def _suffered(
        self, foe: _Foe, arcs: tuple[bool, ...] | None, hexside: int, away: int, lobbed: bool, target: Unit
    ) -> float:
        key = foe, arcs, hexside, away // FOOT, away == 1, lobbed, target is self._moving
        if (known := self._taken.get(key)) is None:
            known, kreigs = 0.0, foe.unit.kreigs
            for number, station in enumerate(foe.stations):
                if arcs is None or arcs[number]:
                    salvo = self._odds.best(
                        self._view, foe.unit.vehicle, station, kreigs, target, hexside, away, lobbed
                    )
                    known, kreigs = known + salvo.harm, kreigs - salvo.kreigs
            self._taken[key] = known
        return known
