"""Units as counters and record sheets, and the words that every phase shares."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from ....engine.display import Button, Counter, Gauge, Pick, Sheet, SheetRow, Token
from ....engine.places import Place, hex_of, place_of
from ....model.base import find
from ....model.forces import Side
from .. import squads
from ..actions import Action, Combine, Split, StandApart
from ..kinds import INTERNAL_MISSILES, STRUCTURE, TREADS
from ..palette import face
from ..state import Phase, State, Unit

END_PHASE, CONFIRM = "end_phase", "confirm"
PHASE_NAMES: Mapping[Phase, str] = {
    "setup": "Set-up",
    "move": "Movement",
    "fire": "Fire",
    "second_move": "GEV second move",
}
_PARTS = {TREADS: "Treads", STRUCTURE: "Structure points", INTERNAL_MISSILES: "Internal missiles"}
_FATES = {"waiting": "yet to enter", "escaped": "escaped", "destroyed": "destroyed", "captured": "captured"}


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def side_of(view: State, side_id: str) -> Side:
    side = find(view.setting.scenario.sides, side_id)
    assert side is not None
    return side


def part_name(unit: Unit, part: str) -> str:
    return _PARTS.get(part) or unit.kind.weapons[part].name


def where(view: State, unit: Unit) -> str:
    """Such as "Heavy Tank in 0512"."""
    return unit.name if unit.at is None else f"{unit.name} in {view.setting.ground.label(unit.at)}"


def pointed_at(view: State, pick: Pick) -> list[Unit]:
    """The units in the hex that was clicked, the one under the pointer first."""
    stack = view.stack(None if pick.hex is None else place_of(pick.hex))
    return sorted(stack, key=lambda unit: str(unit.id) != pick.token)


def counter(view: State, unit: Unit) -> Counter:
    figures = face(
        unit.kind, count=unit.count, defense=unit.defense, structure=unit.structure, move=unit.speed
    )
    return Counter(
        unit.type,
        unit.kind.figures.short,
        figures,
        side_of(view, unit.side).colour,
        unit.count,
        disabled=unit.disabled is not None,
        marker="STUCK" if unit.stuck else "",
    )


def tokens(view: State, selected: Collection[int] = (), ready: Collection[int] = ()) -> tuple[Token, ...]:
    shown = []
    for unit in view.units.values():
        if unit.at is not None:
            front = counter(view, unit)
            summary = _summary(view, unit, front)
            shown.append(
                Token(str(unit.id), front, hex_of(unit.at), summary, unit.id in selected, unit.id in ready)
            )
    return tuple(shown)


def sheets(view: State, aimed: Collection[Place]) -> tuple[Sheet, ...]:
    """An Ogre that is aimed at comes first, and those off the map last."""
    ogres = [unit for unit in view.units.values() if unit.kind.role == "ogre"]
    ogres.sort(key=lambda ogre: (ogre.at not in aimed, ogre.at is None))
    return tuple(_sheet(view, ogre) for ogre in ogres)


def survivors(view: State) -> tuple[Gauge, ...]:
    """What each side has left at the end, counting each squad."""
    gauges = []
    for side in view.setting.scenario.sides:
        force = [unit for unit in view.roster() if unit.side == side.id]
        whole = sum(unit.count for unit in force)
        left = sum(unit.count for unit in force if unit.fate not in ("destroyed", "captured"))
        gauges.append(Gauge(f"{side.name}: survivors", f"{left} of {whole}", left / max(whole, 1)))
    return tuple(gauges)


def unit_button(view: State, unit: Unit, note: str, hint: str, checked: bool, enabled: bool = True) -> Button:
    return Button(f"unit:{unit.id}", unit.name, hint, enabled, checked, counter(view, unit), note)


def regroupings(view: State, unit: Unit) -> list[tuple[Button, Action]]:
    """The ways in which an infantry counter can split or combine, each with its button."""
    if unit.kind.role != "infantry" or view.phase not in ("setup", "move") or view.passing is not None:
        return []
    found: list[tuple[Button, Action]] = []
    for count in range(1, unit.count):
        hint = "They become a counter of their own, which is then selected."
        found.append(
            (Button(f"split:{count}", f"Split off {counted(count, 'squad')}", hint), Split(unit.id, count))
        )
    for other in view.stack(unit.at):
        if squads.can_combine(view, unit, other):
            name, hint = f"Join with {counted(other.count, 'squad')}", "The two counters become one."
            found.append((Button(f"combine:{other.id}", name, hint), Combine(unit.id, other.id)))
    if view.setting.stacking > 1:
        hint = "The counter defends alone, instead of grouping with other squads in its hex."
        button = Button("stand_apart", "Defend alone", hint, checked=unit.apart)
        found.append((button, StandApart(unit.id, not unit.apart)))
    return found


def _summary(view: State, unit: Unit, front: Counter) -> str:
    notes = [
        side_of(view, unit.side).name,
        " ".join(front.figures),
        counted(unit.count, "squad") if unit.kind.role == "infantry" else "",
        counted(unit.treads, "tread") if unit.kind.role == "ogre" else "",
        "disabled" if unit.disabled else "",
        "stuck" if unit.stuck else "",
        "submerged" if unit.submerged else "",
    ]
    return f"{unit.name} ({', '.join(filter(None, notes))})"


def _sheet(view: State, ogre: Unit) -> Sheet:
    kind, side = ogre.kind, side_of(view, ogre.side)
    firing = view.phase == "fire" and view.side == ogre.side
    rows = [
        SheetRow(
            weapon.name,
            f"{weapon.attack}/{weapon.range}  D{weapon.defense}",
            weapon.count,
            ogre.weapons[weapon.id],
            ogre.fired.get(weapon.id, 0) if firing else 0,
        )
        for weapon in kind.weapons.values()
    ]
    if missiles := kind.figures.internal_missiles:
        rows.append(SheetRow(_PARTS[INTERNAL_MISSILES], "", missiles, ogre.internal_missiles))
    bands = tuple(f"M{move}" for move in range(1, kind.move + 1))
    rows.append(SheetRow(_PARTS[TREADS], f"Move {ogre.speed}", kind.figures.treads, ogre.treads, bands=bands))
    state = _FATES[ogre.fate] if ogre.at is None else f"in {view.setting.ground.label(ogre.at)}"
    return Sheet(str(ogre.id), ogre.name, f"{side.name}, {state}", side.colour, tuple(rows))
