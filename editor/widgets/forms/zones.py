"""The forms for a zone, an exit, an objective marker and a ruin."""

from __future__ import annotations

from typing import get_args

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from ...edits import items
from ...edits.paths import Path, appended
from ...edits.ruins import harm_of
from ...edits.timeline import add_marker
from ...edits.zones import lose_at_other_edges, loses_all
from ...engine.ruleset import Ruleset
from ...engine.survey import Survey
from ...maps.assemble import assemble
from ...maps.ruins import BRIDGE
from ...model import zones as z
from ...model.base import fresh_id
from ...model.expressions import Selector
from ...model.layout import Ruin
from ...model.overlay import Damage
from ...model.problems import Where, counted
from ...model.scenario import Scenario
from .conditions import condition_editor
from .controls import Choice, including
from .form import Form
from .hexfields import hex_field, hexes_field, pick_hex
from .layout import column, heading, indented, note, row, table
from .part import PartForm
from .pickers import reference, units_picker, zone_picker
from .shapes import shape_editor

DAMAGE_WORDS: dict[Damage, str] = dict(
    zip(get_args(Damage), ("cut", "damaged", "rubble", "craters", "a fallen bridge"), strict=True)
)


def zone_form(form: Form, path: Path) -> QWidget:
    zone: z.NamedZone = form.get(path)

    def size() -> str:
        hexes = form.document.zones.named(zone.id)
        return f"It has {counted(len(hexes), 'hex', 'hexes')}. While painting, hold Ctrl to take hexes out."

    def wipe() -> None:
        form.set(path, form.get(path).changed(plus=(), minus=()), "zone")

    def painted() -> QWidget:
        return column(
            "Added to the shape",
            hexes_field(form, (*path, "plus"), "Added hexes"),
            "Taken out of it",
            hexes_field(form, (*path, "minus"), "Hexes taken out"),
        )

    return column(
        table(
            ("Name", row(form.text((*path, "name"), "Name"), form.colour((*path, "colour"), "Zone colour")))
        ),
        heading("Shape"),
        shape_editor(form, (*path, "shape"), "Only what is painted"),
        heading("Painting"),
        row(
            form.button((*path, "paint"), "Paint", "brush", lambda: form.toolbox.use("zones", zone.id)),
            form.button((*path, "wipe"), "Clear the painting", "eraser", wipe)
            if zone.plus or zone.minus
            else None,
        ),
        form.live(size),
        form.fold((*path, "painted"), painted, "The painted hexes, as lists"),
    )


def exit_form(form: Form, path: Path) -> QWidget:
    lost = (*path, "lost")

    def ways_off() -> int:
        document = form.document
        return sum(map(document.hexmap.frame.is_edge, document.zones.hexes(form.get(path).zone)))

    def lose(on: bool) -> None:
        form.document.commit("Change the other edges", lose_at_other_edges(form.scenario, on))

    others = form.check(
        (*path, "others"),
        "Any other edge loses the unit",
        any(map(loses_all, form.scenario.exits)),
        lose,
        "Units may then leave anywhere else too, but count as destroyed (rule 5.12). "
        "Otherwise they cannot leave there at all.",
    )
    return column(
        table(("Name", form.text((*path, "name"), "Name"))),
        heading("Where units leave"),
        zone_picker(form, (*path, "zone"), "Exit zone"),
        form.live(
            lambda: (
                f"{counted(ways_off(), 'hex', 'hexes')} on the edge. Leaving costs one movement point."
                if ways_off()
                else "None of these hexes is on the edge of the map, so nobody can leave."
            ),
            lambda: "muted" if ways_off() else "error",
        ),
        form.check(
            lost,
            "Units that leave here are lost",
            form.get(lost),
            lambda on: form.set(lost, on, "exit"),
            "They count as destroyed by the enemy, not as escaped (rule 5.12).",
        ),
        None if form.get(lost) else others,
        heading("Who may leave"),
        *units_picker(form, (*path, "units")),
        heading("When it is open"),
        condition_editor(form, (*path, "gate"), None, "Always."),
    )


def marker_form(form: Form, path: Path) -> QWidget:
    at, carriers = (*path, "at"), (*path, "carriers")
    carried = form.get(carriers) is not None
    whole = column(
        table(
            ("Name", form.text((*path, "name"), "Name")),
            ("Hex", hex_field(form, at, "Marker's hex")),
            ("Held by", reference(form, (*path, "held_by"), "First holder", form.scenario.sides, "Nobody")),
        ),
        note("A side takes it by having its hex to itself as a movement phase ends. Score it under Victory."),
        form.check(
            (*path, "carried"),
            "Units can carry it",
            carried,
            lambda on: form.set(carriers, Selector() if on else None, "marker"),
            "It falls where its carrier is lost, and escapes with it.",
        )
        if form.plays("Marker.carriers")
        else None,
        indented(*units_picker(form, carriers)) if carried else None,
    )
    if form.get(at) is None and not form.recall(at):
        form.remember(at, True)
        # Later, since choosing the marker has yet to end any picking before it.
        QTimer.singleShot(0, whole, lambda: pick_hex(form, at, "Marker's hex"))
    return whole


def _ruinable(rules: Ruleset) -> list[tuple[str, str]]:
    terms = (*rules.terrains, *rules.links)
    return [*((term.id, f"{term.name.lower()} hexes") for term in terms), (BRIDGE, "bridges")]


def ruin_form(form: Form, path: Path) -> QWidget:
    ruin: Ruin = form.get(path)
    links = [term.id for term in form.rules.links]

    def retarget(what: str) -> None:
        damage = "cut" if what in links else "rubble"
        form.set(path, form.get(path).changed(what=what, damage=damage), "ruin")

    def extent() -> int:
        harm = harm_of(form.document.hexmap, form.get(path))
        return len(harm.damage) + len(harm.bridges_out)

    kinds: list[Choice] = [*_ruinable(form.rules)]
    what = form.pick(
        (*path, "what"), "What is ruined", including(kinds, ruin.what, "(removed)"), ruin.what, retarget
    )
    damages: list[Choice] = [each for each in DAMAGE_WORDS.items() if each[0] != "bridge_out"]
    offered = including(damages, ruin.damage, DAMAGE_WORDS[ruin.damage])
    noun = ("bridge", "bridges") if ruin.what == BRIDGE else ("hex", "hexes")
    return column(
        row("All", what, "are out")
        if ruin.what == BRIDGE
        else row("All", what, "are", form.choice((*path, "damage"), "Damage", offered, snug=True)),
        heading("Where"),
        shape_editor(form, (*path, "zone")),
        heading("Except"),
        hexes_field(form, (*path, "spared"), "Spared hexes"),
        form.live(
            lambda: (
                f"It ruins {counted(extent(), *noun)} before play begins. The eraser spares one, too."
                if extent()
                else "There is nothing of the kind there."
            ),
            lambda: "muted" if extent() else "error",
        ),
    )


def _add_ruin(scenario: Scenario, rules: Ruleset) -> tuple[Scenario, Where]:
    """Of the first thing that the rules let fire destroy and no ruin has yet; then of the bridges."""
    hexmap, done = assemble(scenario.map), {ruin.what for ruin in scenario.map.ruins}
    grounds = [term.id for term in rules.sites if term.id in hexmap.terrain.values()]
    what = next((each for each in grounds[:1] if each not in done), BRIDGE)
    ruin = Ruin(id=fresh_id("ruin", scenario.map.ruins), what=what)
    return appended(scenario, ("map", "ruins"), ruin), Where(part="ruin", id=ruin.id)


def _ruin_text(survey: Survey, ruin: Ruin) -> str:
    what = dict(_ruinable(survey.rules)).get(ruin.what, "hexes")
    return f"{what.capitalize()}: {'out' if ruin.what == BRIDGE else DAMAGE_WORDS[ruin.damage]}"


PARTS = (
    PartForm(
        "zone", "Zone", zone_form, "select-marker", "Add a zone", lambda old, rules: items.add_zone(old)
    ),
    PartForm("exit", "Exit", exit_form, "exit-run", "Add an exit", lambda old, rules: items.add_exit(old)),
    PartForm(
        "marker",
        "Objective marker",
        marker_form,
        "flag-variant-outline",
        "Add an objective marker",
        lambda old, rules: add_marker(old),
    ),
    PartForm("ruin", "Ruins", ruin_form, "home-off-outline", "Add ruins", _add_ruin, _ruin_text),
)
