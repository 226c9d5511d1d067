"""The form for a force."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from ....edits.items import add_zone
from ....edits.paths import Path, replaced
from ....model.base import find
from ....model.forces import Arrival, Group
from ....model.problems import capital, listed
from ....model.zones import Edge, Everywhere, Named
from ... import faces
from ..controls import Choice
from ..form import Form
from ..layout import column, heading, note, row, table
from ..orders import standing_orders
from ..pickers import amount, side_choices, zone_picker
from .budgets import budgets
from .choices import choices, terrain_counters
from .deployments import save_button
from .fields import flag, optional_turn, survey_of, tags_box
from .placement import placement_rules
from .roster import roster

_SECRET_TURNS = 4
_HOLDS = (("frozen", "Group.moves_from"), ("dormant", "Group.dormant"))


def group_form(form: Form, path: Path) -> QWidget:
    group: Group = form.get(path)
    held = group.moves_from is not None or group.dormant or bool(group.tags)
    more = [word for word, field in _HOLDS if form.plays(field)]
    return column(
        table(
            ("Name", form.text((*path, "name"), "Name")),
            ("Side", form.choice((*path, "side"), "Side", side_choices(form))),
            _commander(form, path),
        ),
        *((heading("Where it starts"), _start(form, path)) if form.plays("Group.zone") else ()),
        _camouflage(form, path) if form.plays("Group.camouflaged") else None,
        form.fold((*path, "more"), lambda: _more(form, path), capital(listed([*more, "tags"])), held),
        heading("Budgets"),
        budgets(form, path),
        heading("Units"),
        roster(form, path),
        save_button(form, path, group.side),
        *((heading("Either-or packages"), choices(form, path)) if form.plays("Group.choices") else ()),
        *((heading("Set-up rules"), placement_rules(form, path)) if form.plays("Group.limits") else ()),
        terrain_counters(form, path) if form.plays("Group.terrain") else None,
        standing_orders(form, path) if form.plays("Group.orders") else None,
    )


def _commander(form: Form, path: Path) -> tuple[str, QWidget] | None:
    group: Group = form.get(path)
    side = find(form.scenario.sides, group.side)
    players = side.players if side else ()
    if len(players) < 2 and not group.player:
        return None
    names: list[Choice] = [("", "The first player"), *((name, name) for name in players)]
    return "Player", form.choice((*path, "player"), "Player", names)


def _start(form: Form, path: Path) -> QWidget:
    group: Group = form.get(path)

    def set_entering(entering: bool) -> None:
        now: Group = form.get(path)
        zone = Edge(edge="south") if entering and now.zone == Everywhere() else now.zone
        form.set(path, now.changed(arrival=Arrival() if entering else None, zone=zone), "start")

    def paint() -> None:
        now: Group = form.get(path)
        zone_id = now.zone.zone if isinstance(now.zone, Named) else None
        if find(form.scenario.zones, zone_id) is None:
            side = find(form.scenario.sides, now.side)
            alone = side and sum(other.side == side.id for other in form.scenario.groups) == 1
            name = f"{side.name if side and alone else now.name} {'entry' if now.arrival else 'set-up'}"
            scenario, where = add_zone(form.scenario, name, faces.colour_of(form.scenario, now))
            zone_id = where.id
            form.document.commit("Add a zone", replaced(scenario, (*path, "zone"), Named(zone=zone_id or "")))
        form.toolbox.use("zones", zone_id)

    how: list[Choice] = [(False, "Sets up before play"), (True, "Enters during play")]
    painting = "Paint this zone" if isinstance(group.zone, Named) else "Paint a new zone"
    return column(
        form.pick((*path, "arrival"), "How it starts", how, group.arrival is not None, set_entering),
        zone_picker(form, (*path, "zone"), "Entry zone" if group.arrival else "Set-up zone"),
        row(form.button((*path, "paint"), painting, "brush", paint)),
        _arrival(form, (*path, "arrival")) if group.arrival else None,
    )


def _arrival(form: Form, path: Path) -> QWidget:
    secret = ("On a turn chosen in secret", "Its owner writes the turn down at set-up.", "up to turn")
    waiting: list[Choice] = [(True, "Units may wait off the map"), (False, "Units must enter at once")]
    blocked: list[Choice] = [("wait", "wait, or overrun"), ("nearest", "may use the nearest hex")]
    return column(
        row("from turn", amount(form, (*path, "turn"), "Turn of entry", 1)),
        optional_turn(
            form,
            (*path, "latest"),
            (*path, "secret"),
            secret,
            lambda: int(survey_of(form).value(form.get(path).turn) or 1) + _SECRET_TURNS,
        )
        if form.plays("Arrival.latest")
        else None,
        form.choice((*path, "may_wait"), "Whether it may wait", waiting),
        row("If blocked:", form.choice((*path, "blocked"), "What it does if enemies hold its entry", blocked))
        if form.plays("Arrival.blocked")
        else None,
    )


def _camouflage(form: Form, path: Path) -> QWidget:
    group: Group = form.get(path)

    def hide(on: bool) -> None:
        form.set(path, form.get(path).changed(camouflaged=on, uncovered=None), "camouflage")

    hint = "The enemy sees where its units are, but not what they are, until they move, fire or are attacked."
    box = form.check((*path, "camouflaged"), "Camouflaged", group.camouflaged, hide, hint)
    if not group.camouflaged:
        return box
    words = (
        "Only until a set turn",
        "Its units are shown once the enemy has moved in that turn.",
        "until turn",
    )
    return column(box, optional_turn(form, (*path, "uncovered"), (*path, "timed"), words, lambda: 1))


def _more(form: Form, path: Path) -> QWidget:
    frozen = ("Frozen at first", "Until then its units may fire, but not move.", "moves from turn")
    dormant = "Its units do not enter, move or fire until a trigger releases them. Add one under Timeline."
    return column(
        optional_turn(form, (*path, "moves_from"), (*path, "frozen"), frozen, lambda: 3)
        if form.plays("Group.moves_from")
        else None,
        flag(form, (*path, "dormant"), "Dormant until released", dormant)
        if form.plays("Group.dormant")
        else None,
        note(dormant) if form.get(path).dormant else None,
        table(("Tags", tags_box(form, (*path, "tags")))),
    )
