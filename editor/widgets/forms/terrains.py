"""The editor for a scenario's own terrain."""

from __future__ import annotations

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from ...art.swatches import swatch
from ...edits.paths import Path
from ...engine.ruleset import Term, TerrainFigures
from ...model.base import find
from ...model.designs import TerrainDesign
from .choices import named_choices
from .controls import Choice, including
from .form import Form
from .layout import column, heading, note, row, table
from .overrides import OVERSAMPLE, figure_box, grid, overridden, preview

_SWATCH, _PATTERN, _ACROSS = 76, 40, 5
_DEAREST, _STRONGEST, _BEST_COVER = 99, 99, 9


def terrain_form(form: Form, path: Path) -> QWidget:
    design: TerrainDesign = form.get(path)
    stock = form.rules.stock
    like = find(stock.terrains, design.like)
    bases = including(named_choices(stock.terrains), design.like, "A terrain that does not exist")
    painter = form.button(
        (*path, "paint"),
        "Paint",
        "brush",
        lambda: form.toolbox.use("terrain", design.id),
        "Paint it on the map",
    )
    top = column(
        row(
            preview(form, path, "Its look", _SWATCH, lambda pixels: _picture(form, form.get(path), pixels)),
            column(
                form.text((*path, "name"), "Name"), row(form.colour((*path, "colour"), "Colour"), painter)
            ),
        ),
        _patterns(form, path),
        table(("Plays like", form.choice((*path, "like"), "Plays like", bases))),
    )
    if like is None:
        return column(top, note("Choose the terrain that it plays like."))
    figures = stock.terrain_figures[like.id]
    shelters = (
        (
            kind.name,
            figure_box(
                form,
                (*path, "defense", kind.id),
                f"Defense of {kind.name.lower()}",
                figures.defense[kind.id],
                1,
                _BEST_COVER,
            ),
        )
        for kind in stock.defense_kinds
    )
    return column(
        top,
        form.live(lambda: _summary(form, design.id)),
        heading("Who may enter, and the cost"),
        grid(*(_cost(form, path, figures, mobility) for mobility in stock.mobilities)),
        heading("Defense is multiplied by"),
        grid(*shelters),
        heading("When a unit enters"),
        *_entry(form, path, like),
    )


def _summary(form: Form, terrain_id: str) -> str:
    term = find(form.document.rules.terrains, terrain_id)
    return term.help if term else ""


def _picture(form: Form, design: TerrainDesign, pixels: int) -> QImage:
    frame = form.document.hexmap.frame
    return swatch(design.id, frame.ground(next(iter(frame))), pixels, design)


def _patterns(form: Form, path: Path) -> QWidget:
    design: TerrainDesign = form.get(path)
    widget = QWidget()
    layout = QGridLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(1)

    def choose(button: QToolButton, pattern: str) -> None:
        # A click on the one that is chosen changes nothing, and must leave it down.
        button.setChecked(True)
        form.set((*path, "pattern"), pattern, "pattern")

    for index, pattern in enumerate(form.rules.patterns):
        picture = _picture(form, design.changed(pattern=pattern.id), _PATTERN * OVERSAMPLE)
        button = QToolButton()
        button.setIcon(QIcon(QPixmap.fromImage(picture)))
        button.setIconSize(QSize(_PATTERN, _PATTERN))
        button.setFixedSize(_PATTERN + 6, _PATTERN + 4)
        button.setAutoRaise(True)
        button.setCheckable(True)
        button.setChecked(pattern.id == design.pattern)
        button.clicked.connect(lambda _=False, button=button, pattern=pattern: choose(button, pattern.id))
        layout.addWidget(
            form.named(button, (*path, "pattern", pattern.id), pattern.name), *divmod(index, _ACROSS)
        )
    return widget


def _cost(form: Form, path: Path, figures: TerrainFigures, mobility: Term) -> tuple[QWidget, QWidget | None]:
    place, stock = (*path, "costs", mobility.id), figures.costs[mobility.id]
    allowed = form.get(path).costs.get(mobility.id, stock) is not None
    what = f"Cost for {mobility.name}"

    def toggled(on: bool) -> None:
        form.set(place[:-1], overridden(form, place, (stock or 1) if on else None, stock), what)

    tick = form.check((*place, "on"), mobility.name, allowed, toggled, f"{mobility.name} may enter it")
    return tick, figure_box(form, place, what, stock, 1, _DEAREST) if allowed else None


def _entry(form: Form, path: Path, like: Term) -> list[QWidget]:
    design: TerrainDesign = form.get(path)
    choices: list[Choice] = [(None, f"As in {like.name.lower()}"), *named_choices(form.rules.entry_effects)]
    effect = find(form.rules.entry_effects, design.entry)
    lines = [form.choice((*path, "entry"), "Effect on entering", choices)]
    if design.entry in form.rules.attacking_effects:
        lines.append(
            grid(("Attack strength", form.number((*path, "strength"), "Attack strength", 1, _STRONGEST)))
        )
    if effect:
        lines.append(note(f"{effect.help} A unit on a road is spared."))
    return lines
