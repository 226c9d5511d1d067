"""The forms for a side, a force and a unit."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from itertools import count, islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from ...edits import items
from ...edits.items import add_group, add_zone
from ...edits.paths import Path, appended, replaced
from ...edits.units import new_unit, transfer_unit
from ...engine.ruleset import Stat
from ...engine.survey import Survey
from ...model.base import find, fresh_id
from ...model.forces import Arrival, Budget, Group, Limit, Side, Unit
from ...model.problems import Where, figure
from ...model.scenario import Scenario
from ...model.zones import Edge, Everywhere, Named
from .. import faces
from ..describe import name_of
from ..labels import ElidedLabel
from .controls import Choice, TickList
from .form import Form
from .layout import card, column, heading, note, row, table
from .part import PartForm
from .pickers import amount, side_choices, term_choices, type_choices, units_picker, zone_picker

_ICON = 30


def side_form(form: Form, path: Path) -> QWidget:
    side: Side = form.get(path)

    def add() -> None:
        scenario, where = add_group(form.scenario, side.id)
        form.document.commit("Add a force", scenario)
        form.document.select(where)

    def add_player() -> None:
        players = form.get(path).players
        names = (name for number in count(1) if (name := f"Player {number}") not in players)
        # One player is no different from none, so the first click makes two.
        form.set((*path, "players"), (*players, *islice(names, 1 if players else 2)), "players")

    return column(
        table(
            (
                "Name",
                row(form.text((*path, "name"), "Name"), form.colour((*path, "colour"), "Counter colour")),
            )
        ),
        note(f"Sides move in the order of the Scenario list. On the command line this one is “{side.id}”."),
        heading("Players"),
        *[_player(form, path, index) for index in range(len(side.players))]
        or [note("A side may be shared by several players, who move their own forces one after another.")],
        row(form.button((*path, "players", "add"), "Add a player", "plus", add_player)),
        heading("Forces"),
        note("A force is a set of units and budgets that sets up, or enters, in one place."),
        row(form.button((*path, "add-force"), "Add a force", "plus", add)),
    )


def _player(form: Form, path: Path, index: int) -> QWidget:
    def renamed(new: str) -> Scenario:
        """The player's forces follow the name. With none, the player goes and they pass to the first."""
        side: Side = form.get(path)
        old = side.players[index]
        players = (*side.players[:index], *[new] * bool(new), *side.players[index + 1 :])
        groups = [
            group.changed(player=new) if (group.side, group.player) == (side.id, old) else group
            for group in form.scenario.groups
        ]
        return replaced(form.scenario, (*path, "players"), players).changed(groups=groups)

    def rename(name: str) -> None:
        if name.strip() and name not in form.get(path).players:
            form.type((), renamed(name), "player")

    def remove() -> None:
        form.document.commit("Remove player", renamed(""))

    box = QLineEdit(form.get(path).players[index])
    box.textEdited.connect(rename)
    here = (*path, "players", index)
    return row(
        form.named(box, here, "Player's name"), form.tool((*here, "remove"), "Remove player", "close", remove)
    )


def _commander(form: Form, path: Path) -> tuple[str, QWidget] | None:
    group: Group = form.get(path)
    side = find(form.scenario.sides, group.side)
    players = side.players if side else ()
    if len(players) < 2 and not group.player:
        return None
    choices: list[Choice] = [("", "The first player"), *((name, name) for name in players)]
    return "Player", form.choice((*path, "player"), "Player", choices)


def _camouflage(form: Form, path: Path) -> QWidget:
    group: Group = form.get(path)

    def hide(on: bool) -> None:
        form.set(path, form.get(path).changed(camouflaged=on, uncovered=None), "camouflage")

    def limit(on: bool) -> None:
        form.set((*path, "uncovered"), 1 if on else None, "camouflage")

    hint = "The enemy sees where its units are, but not what they are, until they move, fire or are attacked."
    box = form.check((*path, "camouflaged"), "Camouflaged", group.camouflaged, hide, hint)
    if not group.camouflaged:
        return box
    timed = group.uncovered is not None
    hint = "Its units are shown once the enemy has moved in that turn."
    return column(
        box,
        form.check((*path, "timed"), "Only until a set turn", timed, limit, hint),
        row("until turn", amount(form, (*path, "uncovered"), "Turn of uncovering", 1)) if timed else None,
    )


def group_form(form: Form, path: Path) -> QWidget:
    group: Group = form.get(path)
    budgets = [_budget(form, (*path, "budgets", index)) for index in range(len(group.budgets))]
    limits = [_limit(form, (*path, "limits", index)) for index in range(len(group.limits))]
    units = [_unit_row(form, (*path, "units", index)) for index in range(len(group.units))]
    return column(
        table(
            ("Name", form.text((*path, "name"), "Name")),
            ("Side", form.choice((*path, "side"), "Side", side_choices(form))),
            _commander(form, path),
        ),
        heading("Where it starts"),
        _start(form, path),
        _camouflage(form, path),
        heading("Budgets"),
        *budgets or [note("With a budget, the player chooses units at set-up.")],
        row(form.adder((*path, "budgets"), "a budget", lambda: _new_budget(form, form.get(path)))),
        heading("Fixed units"),
        *units or [note("Place units on the map, or add ones for the player to place.")],
        row(
            form.button((*path, "place"), "Place on the map", "tank", lambda: form.toolbox.use("units")),
            _unit_adder(form, path),
        ),
        heading("Set-up limits"),
        *limits or [note("A limit caps how much of the force may set up in one zone.")],
        row(form.adder((*path, "limits"), "a limit", lambda: _new_limit(form))),
    )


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
    painted = isinstance(group.zone, Named)
    return column(
        form.pick((*path, "arrival"), "How it starts", how, group.arrival is not None, set_entering),
        row("from turn", amount(form, (*path, "arrival", "turn"), "Turn of entry", 1))
        if group.arrival
        else None,
        zone_picker(form, (*path, "zone"), "Entry zone" if group.arrival else "Set-up zone"),
        row(
            form.button(
                (*path, "paint"), "Paint this zone" if painted else "Paint a new zone", "brush", paint
            )
        ),
    )


def _new_budget(form: Form, group: Group) -> Budget:
    currency = min(
        form.rules.currencies, key=lambda term: sum(old.currency == term.id for old in group.budgets)
    )
    return Budget(id=fresh_id(currency.id, group.budgets), currency=currency.id, amount=6)


def _new_limit(form: Form) -> Limit:
    zone = Named(zone=form.scenario.zones[0].id) if form.scenario.zones else Everywhere()
    return Limit(zone=zone, measure=form.rules.measures[0].id, most=10)


def _budget(form: Form, path: Path) -> QWidget:
    def spent() -> Fraction:
        budget, group = form.get(path), form.get(path[:-2])
        catalogue = form.rules.catalogue_for(form.scenario)
        kinds = [(catalogue.get(u.type), u.count) for u in group.units if u.budget == budget.id]
        return sum(((kind.price(budget) or 0) * squads for kind, squads in kinds if kind), Fraction())

    def left() -> float:
        return (Survey(form.scenario, form.rules).value(form.get(path).amount) or 0) - float(spent())

    def account() -> str:
        if not spent():
            return "The player may spend all of it."
        rest = f"{figure(left())} left for the player" if left() >= 0 else f"{figure(-left())} over budget"
        return f"Fixed units cost {figure(spent())}: {rest}."

    currency = form.choice(
        (*path, "currency"), "What the budget is counted in", term_choices(form.rules.currencies)
    )
    return card(
        row(currency, _allowed(form, path), form.remover(path, "budget")),
        amount(form, (*path, "amount"), "Budget", 0, decimals=1),
        form.live(account, lambda: "muted" if left() >= 0 else "error"),
    )


def _allowed(form: Form, path: Path) -> QWidget:
    budget: Budget = form.get(path)
    catalogue = form.rules.catalogue_for(form.scenario)
    priced = [kind for kind in catalogue.values() if budget.currency in kind.costs]
    allowed = {kind.id for kind in priced if kind.price(budget) is not None}

    def store(ticked: set[str]) -> None:
        barred = [kind.id for kind in priced if kind.id not in ticked]
        form.set(path, form.get(path).changed(allow=(), deny=barred), "allowed types")

    names = {kind.id: f"{kind.name} ({figure(kind.costs[budget.currency])})" for kind in priced}
    button = QPushButton(
        "All types" if len(allowed) == len(priced) else f"{len(allowed)} of {len(priced)} types"
    )
    button.setMenu(TickList(button, names, allowed, store))
    return form.named(button, (*path, "types"), "The types that this budget may buy")


def _limit(form: Form, path: Path) -> QWidget:
    measure = form.choice((*path, "measure"), "What is limited", term_choices(form.rules.measures))
    return card(
        row(measure, form.remover(path, "limit")),
        row("of", units_picker(form, (*path, "units"))[-1]),
        row("in", zone_picker(form, (*path, "zone"), "Zone")),
        row("is at most", amount(form, (*path, "most"), "Limit", 0)),
    )


def _unit_adder(form: Form, path: Path) -> QWidget:
    def add(type_id: str) -> None:
        unit = new_unit(
            form.scenario, Unit(id=type_id, type=type_id, count=form.rules.catalogue[type_id].most)
        )
        form.document.commit("Add a unit", appended(form.scenario, (*path, "units"), unit))

    choices: list[Choice] = [(None, "Add unplaced…"), *type_choices(form)]
    what = "Add a unit that the player places at set-up, or that enters with the force"
    return form.pick((*path, "units", "add"), what, choices, None, add)


def _picture(form: Form, group: Group, unit: Unit, size: int) -> QWidget:
    picture = QLabel()
    counter = faces.face(form.rules, unit, faces.colour_of(form.scenario, group))
    picture.setPixmap(faces.counter_icon(counter, size * 3).pixmap(size, size))
    picture.setAlignment(Qt.AlignmentFlag.AlignTop)
    return picture


def _place(form: Form, unit: Unit) -> str:
    frame = form.document.hexmap.frame
    if unit.at is None:
        return "unplaced"
    return "off the map" if (at := frame.hex(unit.at)) is None else f"in {frame.label(at)}"


def _unit_row(form: Form, path: Path) -> QWidget:
    unit: Unit = form.get(path)
    edit = partial(form.document.select, Where(part="unit", id=unit.id))
    return row(
        _picture(form, form.get(path[:-2]), unit, _ICON),
        ElidedLabel(
            f"{faces.unit_name(form.rules, unit)}, {_place(form, unit)}{', bought' if unit.budget else ''}"
        ),
        form.tool((*path, "edit"), "Edit this unit", "pencil-outline", edit),
        form.remover(path, "unit"),
    )


def _stat(form: Form, path: Path, stat: Stat) -> QWidget:
    here, value = (*path, "stats", stat.id), form.get(path).stats.get(stat.id, stat.default)
    if (stat.lowest, stat.highest) != (0, 1):
        return form.number(here, stat.name, stat.lowest, stat.highest, value=value)
    box = form.check(here, "", bool(value), lambda on: form.set(here, int(on), stat.name))
    return form.named(box, here, stat.name)


def unit_form(form: Form, path: Path) -> QWidget:
    unit: Unit = form.get(path)
    group: Group = form.get(path[:-2])
    kind = form.rules.catalogue.get(unit.type)

    def retype(type_id: str) -> None:
        now, new = form.get(path), form.rules.catalogue[type_id]
        stats = {name: value for name, value in now.stats.items() if find(new.stats, name)}
        form.set(path, now.changed(type=type_id, count=min(now.count, new.most), stats=stats), "type")

    def transfer(group_id: str) -> None:
        form.document.commit("Change force", transfer_unit(form.scenario, form.get(path), group_id))

    groups: list[Choice] = [(each.id, faces.group_name(form.scenario, each)) for each in form.scenario.groups]
    payers: list[Choice] = [(None, "Nothing: it is free")]
    payers += [(budget.id, name_of(form.rules.currencies, budget.currency)) for budget in group.budgets]
    squads: list[Choice] = [(size, str(size)) for size in range(1, (kind.most if kind else 1) + 1)]
    stats = [(stat.name, _stat(form, path, stat)) for stat in (kind.stats if kind else ())]
    lift = partial(form.set, (*path, "at"), None, "place")
    return column(
        row(_picture(form, group, unit, 72), note(kind.help if kind else "These rules have no such unit.")),
        table(
            ("Type", form.pick((*path, "type"), "Type", type_choices(form), unit.type, retype)),
            ("Name", form.text((*path, "name"), "Name", "Optional")),
            ("Force", form.pick((*path, "force"), "Force", groups, group.id, transfer)),
            ("Paid from", form.choice((*path, "budget"), "Budget that pays for it", payers)),
            ("Squads", form.choice((*path, "count"), "Squads", squads, snug=True))
            if len(squads) > 1
            else None,
            *stats,
        ),
        heading("Place"),
        note(
            f"It starts {_place(form, unit)}. Drag it with the Select tool."
            if unit.at
            else "The player places it."
        ),
        row(form.button((*path, "lift"), "Let the player place it", "arrow-up-box", lift))
        if unit.at
        else None,
    )


PARTS = (
    PartForm("side", "Side", side_form, "flag-outline", "Add a side", lambda old, rules: items.add_side(old)),
    PartForm("group", "Force", group_form, "account-group"),
    PartForm("unit", "Unit", unit_form, "tank"),
)
