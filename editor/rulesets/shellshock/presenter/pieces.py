"""The vehicles as the screen shows them: counters, chits, facings and names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....engine.display import (
    NEXT,
    PREVIOUS,
    Button,
    Counter,
    Objective,
    Pick,
    Screen,
    Section,
    Sheet,
    Tag,
    Tally,
    Token,
)
from ....engine.faces import COMPASS
from ....engine.places import AROUND, Place, hex_of
from ....hexes.geometry import HEIGHT, Point, centre
from ....model.base import find
from ....model.forces import Unit as Listed
from ....model.shellshock.sheet import BODY
from .. import faces
from ..kinds import kinds
from ..state import RED, State, Unit

# Clockwise from north.
ARROWS = "↑↗↘↓↙↖"
SIDES = ("front", "front right", "rear right", "rear", "rear left", "front left")
INK, GREY, BLUE, CRIMSON, YELLOW, WHITE = "#17191c", "#4d525a", "#1479b8", "#c21f16", "#ffd83d", "#ffffff"
DIALS = (
    Button("pace/1", "Faster", key="S"),
    Button("pace/-1", "Slower", key="Shift+S"),
    Button("swing/1", "Turrets right", key="T"),
    Button("swing/-1", "Turrets left", key="Shift+T"),
)


def named(view: State, unit: Unit) -> str:
    """With its side, if another side has one of the same name."""
    twin = any(each.name == unit.name and each.side != unit.side for each in view.units.values())
    return f"{view.setting.side_names[unit.side]}'s {unit.name}" if twin else unit.name


def label(view: State, at: Place) -> str:
    return view.setting.map.frame.label(hex_of(at))


def section_name(unit: Unit, section: str) -> str:
    found = find(unit.sheet.sections, section)
    return found.name if found and section != BODY else "Body"


def speed_words(speed: int) -> str:
    return f"speed {abs(speed)}" + " in reverse" * (speed < 0)


def chit_name(chit: int) -> str:
    return "the red chit" if chit == RED else f"chit {chit}"


def fresh_counter(view: State, unit: Listed, colour: str) -> Counter:
    return faces.counter(kinds(view.setting.scenario.unit_types), unit, colour)


def for_sale(view: State, shop: Sequence[Section]) -> Iterator[Sheet]:
    """A fresh sheet for each button of the shop, known by that button's id."""
    made = kinds(view.setting.scenario.unit_types)
    for button in (button for tray in shop for button in tray.buttons):
        kind = button.id.rpartition("/")[2]
        if sheet := faces.sheet(made, Listed(id=kind, type=kind), GREY):
            yield replace(sheet, token=button.id, subtitle=f"For sale, at {button.note}")


def counter(view: State, unit: Unit) -> Counter:
    return fresh_counter(view, Listed(id=unit.type, type=unit.type), view.setting.colours[unit.side])


def token(view: State, unit: Unit) -> Token:
    """In play its figures are the front armor that is left, and its present speed."""
    face, name = counter(view, unit), f"{unit.name} ({view.setting.side_names[unit.side]})"
    if number := unit.name.removeprefix(unit.kind.name).strip() * unit.name.startswith(unit.kind.name):
        face = replace(face, title=f"{face.title} {number}") if number.isdigit() else face
    if unit.wreck:
        face = replace(face, figures=(), colour="#77736c", marker="WRECK")
        return Token(str(unit.id), face, hex_of(unit.place), f"The wreck of {name}")
    marker = "KILLED" if unit.doomed else "STOPPED" if unit.hits and unit.immobile else ""
    face = replace(
        face,
        figures=(f"A{unit.armor['front']}", f"{'R' if unit.speed < 0 else 'S'}{abs(unit.speed)}"),
        marker=marker or "DAMAGED" * bool(unit.crossed),
        facing=unit.facing,
        turrets=tuple(unit.bearing(each.id) for each in unit.sheet.sections),
    )
    facts = [f"facing {COMPASS[unit.facing]}", speed_words(unit.speed)]
    facts += [chit_name(unit.chit)] if unit.chit is not None else []
    return Token(str(unit.id), face, hex_of(unit.place), f"{name}: {', '.join(facts)}")


def offered(shown: Screen, ready: Sequence[Unit], held: Unit | None) -> Screen:
    """With these vehicles marked as able to act, and one selected."""
    ids, chosen = tuple(str(each.id) for each in ready), str(held.id) if held else ""
    return replace(
        shown,
        tokens=tuple(
            replace(each, ready=each.id in ids, selected=each.id == chosen) for each in shown.tokens
        ),
        to_act=ids,
        in_hand=(chosen,) if held else (),
        featured=chosen,
    )


def under(view: State, pick: Pick) -> Unit | None:
    return next((each for each in view.standing().values() if str(each.id) == pick.token), None)


def chosen(units: Sequence[Unit], held: Unit | None, pick: Pick) -> Unit | None:
    """The one of them that a click, a button of a tray, or going round selects."""
    if pick.button in (NEXT, PREVIOUS) and units:
        place = next((number for number, each in enumerate(units) if held and each.id == held.id), -1)
        return units[(place + (1 if pick.button == NEXT else -1)) % len(units)]
    ids = (pick.token, (pick.button or "").removeprefix("hold/"), *pick.tokens)
    return next((each for each in units if str(each.id) in ids), None)


def chits(view: State) -> Iterator[Tag]:
    """On the corner of each vehicle that has yet to move."""
    for unit in view.fielded():
        if unit.chit is not None and not unit.moved:
            x, y = centre(hex_of(unit.place))
            is_red = unit.chit == RED
            yield Tag(Point(x - 38, y - 34), "R" if is_red else str(unit.chit), CRIMSON if is_red else WHITE)


def killed(view: State) -> Iterator[Tag]:
    """Under each vehicle that will be a wreck once everyone has fired."""
    return (Tag(beneath(view, each.place), "killed", INK) for each in view.fielded() if each.doomed)


def beneath(view: State, at: Place) -> Point:
    """Or above, if that would cover another counter."""
    x, y = centre(hex_of(at))
    is_crowded = not view.standing().keys().isdisjoint(at + step for step in AROUND[2:5])
    return Point(x, y + HEIGHT * (-0.72 if is_crowded else 0.72))


def compass(name: str, stem: str, now: int, why: tuple[str, str] | None = None) -> Tally:
    """A button for each hexside, whose id is the stem, a slash and the hexside. `why` locks them all."""
    buttons = (
        Button(
            f"{stem}/{way}",
            arrow,
            f"{name.partition('  (')[0]}: {COMPASS[way]}",
            why is None,
            checked=way == now,
            why=why,
        )
        for way, arrow in enumerate(ARROWS)
    )
    return Tally(name, tuple(buttons))


def objectives(view: State) -> Iterator[Objective]:
    setting = view.setting
    for marker in setting.scenario.markers:
        flag = view.ledger.flags.get(marker.id)
        if flag and flag.at is not None:
            holder = setting.side_names.get(flag.holder or "", "nobody")
            colour = setting.colours.get(flag.holder or "")
            yield Objective(hex_of(flag.at), f"{marker.name} (held by {holder})", colour)
