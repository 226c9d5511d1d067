"""The most that a scenario's units, features and triggers can come to."""

from __future__ import annotations

from math import ceil, floor, inf

from ....engine.bounds import ANY_COUNT, ANYTHING, NOTHING, SHARES, Bounds, Share, Span, identity
from ....engine.places import hex_of
from ....engine.solving import can_hold
from ....model import expressions as e
from ....model.triggers import AddPoints, ChangeMap, ChangeRule, Trigger
from ....model.victory import Score
from ..kinds import CONSTANTS
from ..palette import BRIDGE_DAMAGE, TERRAIN_DAMAGE
from ..unit import Unit
from .opening import Opening

_BURNING = ("town", "forest")


class Prospects(Bounds):
    def __init__(self, opening: Opening) -> None:
        super().__init__(opening.survey)
        self._opening, self._scenario = opening, opening.survey.scenario
        self._points: dict[str, Span] = {}
        self._sites: dict[e.Features, int] = {}
        # Grown from nothing, so that triggers which only wait for each other stay out.
        self.live: dict[str, Trigger] = {}
        while fresh := [
            each for each in self._scenario.triggers if each.id not in self.live and self._can_fire(each)
        ]:
            self.live.update((each.id, each) for each in fresh)
            self._points.clear()

    def window(self, trigger: Trigger) -> Span:
        last = inf if trigger.last_turn is None else self.of(trigger.last_turn, blind=True).high
        return Span(max(1, self.of(trigger.first_turn, blind=True).low), min(last, self.last_turn))

    def units(self, selector: e.Selector) -> list[Unit]:
        """Those that could ever pass it."""
        found = filter(self._opening.who(selector), self._opening.units)
        if selector.state == "dormant":
            return [unit for unit in found if unit.dormant]
        return [unit for unit in found if selector.state != "stranded" or unit.kind.role == "train"]

    def sites(self, features: e.Features) -> int:
        """How many there are that could be in that state."""
        if features not in self._sites:
            opening, hexmap = self._opening, self._opening.setting.map
            zone = None if features.zone is None else opening.setting.areas[features.zone].places
            found = [site.places for site in opening.state.sites(features.what, "intact")]
            count = sum(zone is None or not zone.isdisjoint(places) for places in found)
            if features.what in _BURNING and features.state == "destroyed":
                hexes = hexmap.damage.keys() & (hexmap.damage if zone is None else map(hex_of, zone))
                worn = (at for at in hexes if hexmap.damage[at] == "damaged")
                count += sum(hexmap.like(hexmap.terrain[at]) == features.what for at in worn)
            self._sites[features] = count * (features.state != "damaged" or features.what in _BURNING)
        return self._sites[features]

    def lacking_option(self, features: e.Features) -> str | None:
        """The option without which nothing in the game can harm them."""
        scenario, is_bridge = self._scenario, features.what.endswith("bridge")
        wanted = BRIDGE_DAMAGE if is_bridge else TERRAIN_DAMAGE
        # Blasts harm anything; mines and wrecks cut roads and rails.
        agents = ("missile",) if features.what in _BURNING else ("missile", "mine", "train")
        if (
            features.state == "intact"
            or any(scenario.options.get(each.id) for each in (wanted, TERRAIN_DAMAGE))
            or any(isinstance(each, ChangeMap | ChangeRule) for each in self._opening.effects)
            or any(unit.kind.role in agents or unit.kind.figures.unloaded for unit in self._opening.units)
        ):
            return None
        return wanted.id

    def markers(self, markers: e.Markers) -> int:
        named = (each for each in self._scenario.markers if markers.marker in (None, each.id))
        return sum(markers.state == "held" or each.carriers is not None for each in named)

    def counted(self, number: e.Total | e.Features | e.HeldHexes | e.Markers | e.TimesFired) -> Span:
        match number:
            case e.Total(measure=measure):
                units = self.units(number.units)
                # Guns may be bought for a train.
                if measure != "count" and any(unit.kind.role == "train" for unit in units):
                    return ANY_COUNT
                ids = set(map(id, units))
                most = self._opening.most(lambda unit: unit.measure(measure) * (id(unit) in ids))
                return Span(0, most if most == inf else floor(most + 1e-9))
            case e.Features():
                return (
                    ANY_COUNT
                    if self._opening.is_remade
                    else Span(0, 0 if self.lacking_option(number) else self.sites(number))
                )
            case e.HeldHexes():
                return Span(0, len(self._opening.setting.areas[number.zone].places))
            case e.Markers():
                return Span(0, self.markers(number))
            case e.TimesFired():
                trigger = self.live.get(number.trigger)
                return Span(0, self._opening.firings(trigger) if trigger else 0)

    def shares(self, question: e.UnitsAre) -> tuple[Share, ...]:
        units = self.units(question.units)
        if not units:
            return ("nobody",)
        if not self.units(question.units.changed(state=question.state)):
            return "nobody", "none"
        is_sure = identity(question.units) == question.units and any(
            self._opening.source(each).certain for each in units
        )
        return SHARES[is_sure:]

    def points(self, side: str) -> Span:
        if side not in self._points:
            # What a scoring rule that asks for points will see.
            self._points[side] = ANYTHING
            whole, total = self.during(1, self.last_turn), NOTHING
            if self._scenario.victory.standard_points:
                total = Span(0, self._opening.most(lambda unit: _toll(unit) * (unit.side != side)))
            for score in self._scenario.victory.scoring:
                total = total.plus(whole._earnings(score)) if score.side == side else total
            for trigger in self.live.values():
                for effect in trigger.effects:
                    if isinstance(effect, AddPoints) and effect.side == side:
                        total = total.plus(
                            whole.of(effect.points).times(Span(0, self._opening.firings(trigger)))
                        )
            self._points[side] = Span(
                *(end if abs(end) == inf else fit(end) for end, fit in zip(total, (floor, ceil), strict=True))
            )
        return self._points[side]

    def _earnings(self, score: Score) -> Span:
        things = e.Total(units=score.units) if score.units else score.per
        times = self.counted(things) if things else Span(score.when == e.ALWAYS, 1)
        return self.of(score.points).times(times) if can_hold(score.when, self) else NOTHING

    def _can_fire(self, trigger: Trigger) -> bool:
        first, last = self.window(trigger)
        return first <= last and can_hold(trigger.when, self.during(first, last))


def _toll(unit: Unit) -> int:
    """The most standard points that it can yield: by capture or, for an Ogre, piece by piece."""
    pieces = unit.treads * CONSTANTS.tread_points + unit.internal_missiles * CONSTANTS.missile_points
    pieces += sum(weapon.points * unit.weapons[weapon.id] for weapon in unit.kind.weapons.values())
    if unit.kind.role == "ogre":
        return max(unit.points, pieces)
    return unit.points * unit.count * CONSTANTS.capture_multiple + pieces * unit.partial
