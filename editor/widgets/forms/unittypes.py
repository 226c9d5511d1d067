"""The editor for a scenario's own unit types and Ogres."""

from __future__ import annotations

from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QGridLayout, QMessageBox, QWidget

from ...art.counters import counter_image
from ...edits.paths import Path
from ...engine.ruleset import Stat, Term, UnitType
from ...engine.survey import Survey
from ...model.base import find, fresh_id
from ...model.designs import UnitDesign
from ...model.diceland.dice import Die
from ...model.forces import Unit
from ...model.problems import Where
from .. import faces
from ..labels import label, message_box
from ..modes import mode_for
from ..play.sheets import Sheets
from .blueprints import EDITORS
from .choices import named_choices
from .controls import Choice, NumberBox, including
from .form import Form
from .layout import column, heading, note, row, table
from .overrides import figure_box, grid, overridden, preview

_COUNTER = 76
_NARROW = 47
_CHEAPEST, _DEAREST = 0.05, 9999


def type_form(form: Form, path: Path) -> QWidget:
    design: UnitDesign = form.get(path)
    stock = form.rules.stock.catalogue
    base = stock.get(design.like)
    bases = including(named_choices(stock.values()), design.like, "A type that does not exist")

    def rebase(like: str) -> None:
        if _may_discard(based_on.window(), form.get(path), stock[like]):
            _rebase(form, path, like)
        else:
            based_on.setCurrentIndex(shown)

    based_on = form.pick((*path, "like"), "Based on", bases, design.like, rebase)
    shown = based_on.currentIndex()
    short = form.text((*path, "short"), "Name on the counter", "Automatic")
    top = column(
        row(
            preview(form, path, "Its counter", _COUNTER, lambda pixels: _counter(form, path, pixels)),
            column(form.text((*path, "name"), "Name"), row("Counter", short)),
        ),
        table(("Based on", based_on)),
    )
    if base is None:
        return column(top, note("Choose a type to base it on."))
    groups: dict[str, list[Stat]] = {}
    for stat in base.figures:
        groups.setdefault(stat.group, []).append(stat)
    plain = groups.pop("", [])
    # A weapon's first figure is how many there are, under the id that its others begin with.
    weapons = {name: stats for name, stats in groups.items() if stats[-1].id.startswith(f"{stats[0].id}.")}
    rare = [(name, stats) for name, stats in groups.items() if name not in weapons]
    placer = form.button(
        (*path, "place"), "Place on the map", "map-marker-plus-outline", lambda: _take(form, path)
    )
    return column(
        top,
        _replacing(form, path, base),
        editor(form, path) if (editor := EDITORS.get(type(base.blueprint))) else None,
        heading("Figures") if plain else None,
        _figures(form, path, plain),
        _mobility(form, path, base),
        *((heading("Weapons"), _weapons(form, path, weapons)) if weapons else ()),
        _sheet(form, path),
        heading("Price"),
        grid(*(_price(form, path, base, currency) for currency in form.rules.currencies)),
        *(_folded(form, path, name, stats) for name, stats in rare),
        row(placer),
    )


def _sample(form: Form, path: Path) -> tuple[Unit, str]:
    design_id = form.get(path).id
    return Unit(id=design_id, type=design_id), faces.colour_of(form.scenario, form.toolbox.group)


def _counter(form: Form, path: Path, pixels: int) -> QImage:
    # The form's own rules are those from before the typing began.
    return counter_image(faces.face(form.document.rules, *_sample(form, path)), pixels)


def _sheet(form: Form, path: Path) -> QWidget | None:
    if form.rules.sheet(*_sample(form, path)) is None:
        return None
    sheets = Sheets()
    form.watch(lambda: sheets.present(tuple(filter(None, [form.document.rules.sheet(*_sample(form, path))]))))
    return form.named(sheets, (*path, "sheet"), "Its record sheet")


def _take(form: Form, path: Path) -> None:
    if kind := form.document.rules.catalogue.get(form.get(path).id):
        form.toolbox.use(mode_for(kind), kind.id, kind.most)


def _store(form: Form, path: Path, design: UnitDesign, what: str) -> None:
    form.set(path, design, what)
    form.document.select(Where(part="unit_type", id=form.get(path).id))


def _may_discard(parent: QWidget, design: UnitDesign, base: UnitType) -> bool:
    """A new base brings its own die or record sheet."""
    if design.blueprint is None:
        return True
    what = "die" if isinstance(design.blueprint, Die) else "record sheet"
    question = (
        f"“{design.name}” has a {what} of its own. Basing it on the {base.name} replaces that with "
        f"the {base.name}'s. Undo brings yours back."
    )
    box = message_box(parent, QMessageBox.Icon.Question, f"Replace your {what}?", question)
    replace = box.addButton(f"Replace my {what}", QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is replace


def _rebase(form: Form, path: Path, like: str) -> None:
    """It keeps those of its changes that make sense for the new base."""
    design: UnitDesign = form.get(path)
    stock = form.rules.stock.catalogue
    base = stock[like]
    figures = {
        stat.id: value
        for stat in base.figures
        if (value := design.figures.get(stat.id, stat.default)) != stat.default
        and stat.lowest <= value <= stat.highest
    }
    mobility = design.mobility if design.mobility in base.mobilities else None
    design = design.changed(like=like, figures=figures, mobility=mobility, blueprint=None)
    if design.id in stock and design.id != like:
        design = _as_new(form, design) if find(form.scenario.unit_types, like) else _in_place(form, design)
    _store(form, path, design, "base type")


def _in_place(form: Form, design: UnitDesign) -> UnitDesign:
    stock = form.rules.stock.catalogue
    unnamed = design.name.startswith("New type") or (
        design.id in stock and design.name == stock[design.id].name
    )
    return design.changed(id=design.like, name=stock[design.like].name if unnamed else design.name)


def _as_new(form: Form, design: UnitDesign) -> UnitDesign:
    stock = form.rules.stock.catalogue
    name = f"New {stock[design.like].name}" if design.name == stock[design.id].name else design.name
    return design.changed(id=fresh_id(name, (*stock.values(), *form.scenario.unit_types)), name=name)


def _replacing(form: Form, path: Path, base: UnitType) -> QWidget:
    design: UnitDesign = form.get(path)
    replaces = design.id in form.rules.stock.catalogue

    def toggled(on: bool) -> None:
        _store(form, path, (_in_place if on else _as_new)(form, form.get(path)), "what a type replaces")

    help = f"Every {base.name} in the scenario has these figures. Otherwise this is one more type."
    box = form.check((*path, "replaces"), "Replaces that type", replaces, toggled, help)
    obstacle = ""
    if not replaces and (other := find(form.scenario.unit_types, base.id)):
        obstacle = f"“{other.name}” already replaces it."
    elif not replaces and Survey(form.scenario, form.rules).uses("unit_type", design.id):
        obstacle = "The scenario already uses this as a type of its own."
    box.setEnabled(not obstacle)
    return column(box, note(obstacle) if obstacle else None)


def _box(form: Form, path: Path, stat: Stat) -> NumberBox:
    what = f"{stat.group}: {stat.name.lower()}" if stat.group else stat.name
    return figure_box(form, (*path, "figures", stat.id), what, stat.default, stat.lowest, stat.highest)


def _figures(form: Form, path: Path, stats: list[Stat]) -> QWidget:
    return grid(*((stat.name, _box(form, path, stat)) for stat in stats))


def _folded(form: Form, path: Path, title: str, stats: list[Stat]) -> QWidget:
    in_use = any(stat.id in form.get(path).figures for stat in stats)
    return form.fold((*path, title.lower()), lambda: _figures(form, path, stats), title, in_use)


def _mobility(form: Form, path: Path, base: UnitType) -> QWidget | None:
    if not base.mobilities:
        return None
    usual = find(form.rules.mobilities, base.mobility)
    choices: list[Choice] = [(None, usual.name if usual else "Usual class")]
    chosen = form.get(path).mobility
    choices += named_choices(
        each
        for each in form.rules.mobilities
        if each.id in base.mobilities and (each is not usual or each.id == chosen)
    )
    return table(("Moves as", form.choice((*path, "mobility"), "Movement class", choices)))


def _weapons(form: Form, path: Path, weapons: dict[str, list[Stat]]) -> QWidget:
    widget = QWidget()
    layout = QGridLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(2)
    for index, stat in enumerate(next(iter(weapons.values()))):
        title = label(stat.name, "muted")
        font = title.font()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        title.setFont(font)
        layout.addWidget(title, 0, index, Qt.AlignmentFlag.AlignLeft)
    for line, (name, stats) in enumerate(weapons.items()):
        layout.addWidget(label(name), 2 * line + 1, 0, 1, len(stats))
        boxes = [_box(form, path, stat) for stat in stats]
        for index, box in enumerate(boxes):
            box.setMinimumWidth(_NARROW)
            layout.addWidget(box, 2 * line + 2, index)

        def grey(boxes: list[NumberBox] = boxes) -> None:
            for box in boxes[1:]:
                box.setEnabled(boxes[0].number > 0)

        form.watch(grey)
    return widget


def _price(form: Form, path: Path, base: UnitType, currency: Term) -> tuple[QWidget, QWidget | None]:
    place = (*path, "prices", currency.id)
    price = form.rules.catalogue_for(form.scenario).get(form.get(path).id, base).costs.get(currency.id)
    if (design := form.get(path)).blueprint and form.rules.design:
        # Its own blueprint sets its usual price.
        base = form.rules.design((design.changed(prices={}),), ()).catalogue.get(design.id, base)
    listed = [
        costs[currency.id] for costs in (base.costs, *base.optional_costs.values()) if currency.id in costs
    ]
    # Only a price that no option changes can be left unsaid.
    stock = "" if base.optional_costs and listed else str(listed[0]) if listed else None
    what = f"Price in {currency.noun}"

    def toggled(on: bool) -> None:
        value = str(listed[0] if listed else 1) if on else None
        form.set(place[:-1], overridden(form, place, value, stock), what)

    help = f"Budgets of {currency.noun} may buy it"
    tick = form.check((*place, "on"), currency.name, price is not None, toggled, help)
    if price is None:
        return tick, None
    box = NumberBox(round(float(price), 2), _CHEAPEST, _DEAREST, decimals=2)
    box.valueChanged.connect(
        lambda: form.type(place[:-1], overridden(form, place, _exact(box.value()), stock), what)
    )
    return tick, form.named(box, place, what)


def _exact(price: float) -> str:
    """Whoever types 0.33 means a third."""
    thirds = Fraction(round(price * 3), 3)
    return str(thirds if abs(thirds - price) < 0.005 else Fraction(round(price * 100), 100))
