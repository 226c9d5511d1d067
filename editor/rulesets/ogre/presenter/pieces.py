"""Units as counters, and the words that every phase shares."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ....engine.display import Button, Counter, Pick, Token
from ....engine.places import Place, hex_of, place_of
from ....hexes import Hex
from ....maps.frame import Frame
from ....model.base import find
from ....model.forces import Side
from ..actions import Action
from ..agenda import Interception, Steering
from ..kinds import GUN, INTERNAL_MISSILES, STRUCTURE, TREADS, UNKNOWN, UNKNOWN_BUILDING
from ..palette import face
from ..state import Phase, State
from ..unit import Unit

END_PHASE, CONFIRM, PASS = "end_phase", "confirm", "pass"
# The id of a cruise missile's token.
MISSILE = "missile"
PHASE_NAMES: Mapping[Phase, str] = {
    "setup": "Set-up",
    "move": "Movement",
    "fire": "Fire",
    "second_move": "GEV second move",
}
_PARTS = {TREADS: "Treads", STRUCTURE: "Structure points", INTERNAL_MISSILES: "Internal missiles"}


class Order(NamedTuple):
    button: Button
    action: Action


def declining(label: str, hint: str) -> Button:
    """It has a key of its own, or one press too many would end the next phase."""
    return Button(PASS, label, hint, key="H")


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(str(unit.id) for unit in units)


def boxed(view: State, pick: Pick) -> list[Unit]:
    """The acting player's units among those that were picked together."""
    return [unit for unit in view.fielded[view.side] if str(unit.id) in pick.tokens and view.commands(unit)]


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def times(count: int, name: str) -> str:
    return name if count == 1 else f"{count} × {name}"


def roll_call(units: Sequence[Unit]) -> str:
    """Such as "Heavy Tank, GEV, 3 squads"."""
    names = [unit.name for unit in units if unit.kind.role != "infantry"]
    squads = sum(unit.count for unit in units if unit.kind.role == "infantry")
    alike = [times(names.count(name), name) for name in dict.fromkeys(names)]
    return ", ".join(alike + [counted(squads, "squad")] * bool(squads))


def speed_name(pace: int) -> str:
    return f"M{pace}/{pace + 1}"


def line(*places: Place | None) -> tuple[Hex, ...]:
    return tuple(hex_of(at) for at in places if at is not None)


def known(view: State, unit_id: int) -> Unit:
    """An event may name a counter that the view no longer holds, or never showed."""
    return view.units.get(unit_id) or Unit.fresh(unit_id, UNKNOWN, "", "")


def side_of(view: State, side_id: str) -> Side:
    side = find(view.setting.scenario.sides, side_id)
    assert side is not None
    return side


def part_name(unit: Unit, part: str) -> str:
    return _PARTS.get(part) or (unit.kind.arms[part].name if part in unit.kind.arms else part)


def where(view: State, unit: Unit) -> str:
    """Such as "Heavy Tank in 0512"."""
    return unit.name if unit.at is None else f"{unit.name} in {view.ground.label(unit.at)}"


def pointed_at(view: State, pick: Pick) -> list[Unit]:
    """The units in the hex that was clicked, the one under the pointer first."""
    stack = view.stack(None if pick.hex is None else place_of(pick.hex))
    return sorted(stack, key=lambda unit: str(unit.id) != pick.token)


def counter(view: State, unit: Unit) -> Counter:
    train = unit.kind.role == "train"
    figures = face(
        unit.kind,
        count=unit.count,
        defense=unit.defense,
        structure=unit.structure,
        move=unit.pace if train else unit.speed,
        guns=unit.weapons.get(GUN) if train or unit.partial else None,
    )
    return Counter(
        "train_rear" if train and not unit.leads else unit.kind.like,
        unit.kind.figures.short,
        figures,
        side_of(view, unit.side).colour,
        unit.count,
        disabled=unit.disabled is not None,
        marker=next((word for word in _conditions(view, unit) if word != "hidden"), "").upper(),
    )


def tokens(
    view: State, selected: Collection[int] = (), ready: Collection[int] = (), acted: Collection[int] = ()
) -> tuple[Token, ...]:
    shown = []
    for unit in view.units.values():
        if unit.at is not None:
            front = counter(view, unit)
            summary = _summary(view, unit, front)
            shown.append(
                Token(
                    str(unit.id),
                    front,
                    hex_of(unit.at),
                    summary,
                    unit.id in selected,
                    unit.id in ready,
                    unit.id in acted,
                    "hidden" in _conditions(view, unit),
                )
            )
    if (
        isinstance(view.decision, Steering | Interception)
        and (missile := view.decision.missile).at is not None
    ):
        side = side_of(view, missile.side)
        front = Counter("cruise_missile", "MISSILE", (), side.colour)
        shown.append(Token(MISSILE, front, hex_of(missile.at), f"Cruise missile ({side.name})"))
    return tuple(shown)


def unit_button(
    view: State,
    unit: Unit,
    note: str,
    hint: str,
    checked: bool | None,
    enabled: bool = True,
    verb: str = "unit",
    why: tuple[str, str] | None = None,
) -> Button:
    return Button(f"{verb}:{unit.id}", unit.name, hint, enabled, checked, counter(view, unit), note, why=why)


def _conditions(view: State, unit: Unit) -> list[str]:
    """The first goes on the counter. Being hidden is only a badge, so that the face can still be read."""
    kind, bridged = unit.kind, unit.at is not None and unit.wet and not view.ground.open_water[unit.at]
    mine, faceless = kind.role == "mine", kind in (UNKNOWN, UNKNOWN_BUILDING)
    holding = {
        "stuck": unit.stuck,
        "dormant": unit.dormant and not side_of(view, unit.side).neutral,
        "riding": unit.carrier is not None,
        "under bridge": bridged,
        "submerged": unit.submerged,
        "on road" if mine else "on track": unit.on_track
        and unit.at is not None
        and view.ground.has_road(unit.at),
        "damaged": bool(kind.figures.laser) and not unit.armed,
        "hidden": unit.hidden and not faceless,
    }
    return [word for word, holds in holding.items() if holds]


def _summary(view: State, unit: Unit, front: Counter) -> str:
    notes = [
        side_of(view, unit.side).name,
        " ".join(front.figures),
        counted(unit.count, "squad") if unit.kind.role == "infantry" else "",
        counted(unit.treads, "tread") if unit.kind.role == "ogre" else "",
        "disabled" if unit.disabled else "",
        *_conditions(view, unit),
        f"carrying {roll_call(view.aboard(unit))}" if unit.riders else "",
    ]
    return f"{unit.name} ({', '.join(filter(None, notes))})"


@lru_cache(maxsize=16)
def _edge_of(frame: Frame, places: frozenset[Place]) -> frozenset[Hex]:
    return frozenset(filter(frame.is_edge, map(hex_of, places)))


def exits(view: State) -> list[tuple[str, frozenset[Hex]]]:
    """Rule 5.12: only the hexes on the map's edge lead off it. Exits with the same hexes share a mark."""
    names: dict[frozenset[Hex], list[str]] = {}
    for way in view.setting.gateways.values():
        if edge := _edge_of(view.map.frame, way.area.places):
            name = way.name if "exit" in way.name.lower() else f"Exit: {way.name}"
            names.setdefault(edge, []).append(name if way.is_open(view) else f"{name} (closed)")
    return [("\n".join(lines), edge) for edge, lines in names.items()]
