"""Common triggers, ready made. Each brings a named zone, so that one edit moves all that happens there."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..hexes import Hex
from ..hexes.geometry import Point, centre
from ..maps.assemble import assemble
from ..model import triggers as t
from ..model import zones as z
from ..model.base import find, put
from ..model.expressions import Compare, HeldHexes, Logic, Selector, UnitsAre
from ..model.scenario import Scenario
from .items import add_zone
from .timeline import unused_name

# The scenario with any zone that the start needs, and the trigger's new fields.
_Made = tuple[Scenario, dict[str, Any]]


class Start(NamedTuple):
    id: str
    name: str
    help: str
    # It takes the side that the trigger serves, and that side's enemy.
    make: Callable[[Scenario, str, str], _Made]


def started(scenario: Scenario, trigger: t.Trigger, start: Start) -> Scenario:
    """It serves the side that moves last, which usually defends. A name of the designer's own is kept."""
    scenario, fields = start.make(scenario, scenario.sides[-1].id, scenario.sides[0].id)
    if trigger.name.rstrip("0123456789 ") in ("Trigger", ""):
        fields["name"] = unused_name(start.name, (each.name for each in scenario.triggers))
    return scenario.changed(triggers=put(scenario.triggers, trigger.changed(**fields)))


def _zoned(scenario: Scenario, name: str, around: Hex | None, radius: int) -> tuple[Scenario, z.Named]:
    hexes = z.Hexes(hexes=() if around is None else (assemble(scenario.map).frame.spot(around),))
    scenario, where = add_zone(scenario, unused_name(name, (zone.name for zone in scenario.zones)))
    zone = find(scenario.zones, where.id)
    assert zone is not None
    shaped = zone.changed(shape=z.Near(zone=hexes, distance=radius) if radius else hexes)
    return scenario.changed(zones=put(scenario.zones, shaped)), z.Named(zone=zone.id)


def _middle(scenario: Scenario) -> Hex:
    frame = assemble(scenario.map).frame
    middle = Point((frame.box.left + frame.box.right) / 2, (frame.box.top + frame.box.bottom) / 2)
    return min(frame, key=lambda at: (abs(centre(at).x - middle.x) + abs(centre(at).y - middle.y), at))


def _enters(side: str, zone: z.Zone) -> Logic:
    there = UnitsAre(quantifier="any", units=Selector(side=side), state="on_map", zone=zone)
    return Logic(conditions=(there,))


def _alarm(scenario: Scenario, side: str, enemy: str) -> _Made:
    scenario, zone = _zoned(scenario, "Alarm zone", _middle(scenario), 4)
    effects = (t.Release(units=Selector(side=side)), t.Announce(text="The alarm is raised."))
    return scenario, {"moment": "any_time", "when": _enters(enemy, zone), "effects": effects}


def _bridge(scenario: Scenario, side: str, enemy: str) -> _Made:
    bridges = [each for each in assemble(scenario.map).bridges() if each.kind == "river" and not each.out]
    scenario, zone = _zoned(scenario, "Bridge", bridges[0].hexes[0] if bridges else None, 0)
    when = _enters(enemy, z.Near(zone=zone, distance=2))
    effects = (t.ChangeMap(zone=zone, damage="bridge_out"),)
    return scenario, {"moment": "turn_start", "side": side, "when": when, "effects": effects}


def _holding(scenario: Scenario, side: str, enemy: str) -> _Made:
    scenario, zone = _zoned(scenario, "Key ground", _middle(scenario), 1)
    when = Logic(conditions=(Compare(left=HeldHexes(side=side, zone=zone), test=">=", right=1),))
    effects = (t.AddPoints(side=side, points=5),)
    return scenario, {"moment": "round_end", "when": when, "repeats": True, "effects": effects}


def _bombardment(scenario: Scenario, side: str, enemy: str) -> _Made:
    scenario, zone = _zoned(scenario, "Target area", _middle(scenario), 2)
    effects = (t.HarmUnits(units=Selector(side=enemy, zone=zone), most=2, how="attack", amount=3),)
    return scenario, {"moment": "turn_start", "side": side, "repeats": True, "effects": effects}


STARTS = (
    Start(
        "alarm", "Wake units on an alarm", "An enemy who enters a zone releases the dormant forces.", _alarm
    ),
    Start("bridge", "Blow a bridge", "A river bridge goes down when an enemy is within 2 hexes.", _bridge),
    Start(
        "holding", "Points for holding a zone", "5 points at the end of each turn that it is held.", _holding
    ),
    Start("bombardment", "Bombardment", "Each turn, two enemy units in a zone are attacked.", _bombardment),
)
