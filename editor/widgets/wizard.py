"""The parts of New that start a scenario from a template: the choice of one, its sides, and a preview."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QPixmap
from PySide6.QtWidgets import QColorDialog, QLabel, QLineEdit, QToolButton, QVBoxLayout, QWidget

from ..art.canvas import blank_image, painting
from ..art.counters import draw_counter
from ..edits.items import add_group
from ..engine.ruleset import Ruleset
from ..engine.survey import Survey
from ..engine.templates import Template
from ..maps.assemble import assemble
from ..model.base import find
from ..model.forces import Group, Unit
from ..model.layout import Layout
from ..model.problems import counted, figure, listed
from ..model.scenario import Scenario
from ..model.zones import Everywhere
from ..rulesets import as_usual, ruleset
from . import faces
from .docks.tiles import Tile, Tiles
from .forms.layout import row
from .labels import label
from .mapview.chunks import rect_of
from .mapview.shapes import pen, region, tint
from .theme import colour_chip, colours, icon
from .thumbnails import Picture, picture, scenario_thumbnail

_COVER = QSize(104, 48)
_COVER_GAP = 16
_PREVIEW = QSize(280, 250)
# Pictures are drawn at this many times their size, for dense screens.
_DENSE = 2
_EXIT = "#16a34a"


def _with_forces(scenario: Scenario) -> Scenario:
    """Each side has an empty force, so that units can be placed at once."""
    for side in scenario.sides:
        scenario, _ = add_group(scenario, side.id)
    return as_usual(scenario).changed(victory=ruleset(scenario.ruleset).usual_victory(scenario.sides))


EMPTY = Template(
    "empty",
    "Empty",
    "Just the map or table, and two sides. You add the forces and the rest.",
    (("Attacker", "#b8322a"), ("Defender", "#2660a8")),
    _with_forces,
)


class TemplateTiles(Tiles):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__("Template", _COVER, gap=_COVER_GAP)
        self.setWrapping(False)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(_COVER.height() + self.fontMetrics().lineSpacing() + 16)
        self.offer(rules)

    def offer(self, rules: Ruleset) -> None:
        self._templates = (EMPTY, *rules.templates)
        self.fill([Tile(each.id, _cover(rules, each), each.name, each.help) for each in self._templates])
        for item in map(self.item, range(self.count())):
            wanted = self.fontMetrics().horizontalAdvance(item.text()) + _COVER_GAP
            item.setSizeHint(item.sizeHint().expandedTo(QSize(wanted, 0)))
        self.doItemsLayout()
        self.setCurrentRow(0)

    @property
    def template(self) -> Template:
        return self._templates[self.currentRow()]


def _cover(rules: Ruleset, template: Template) -> QImage:
    """A typical counter of each side's."""
    image, side = blank_image(_COVER.width() * _DENSE, _COVER.height() * _DENSE), _COVER.height()
    with painting(image) as painter:
        painter.scale(_DENSE, _DENSE)
        left = (_COVER.width() - len(template.cover) * (side + 4) + 4) / 2
        for index, (type_id, (_, colour)) in enumerate(zip(template.cover, template.sides, strict=False)):
            counter = rules.counter(
                Unit(id=type_id, type=type_id, count=rules.catalogue[type_id].most), colour
            )
            draw_counter(painter, QRectF(left + index * (side + 4), 0, side, side), counter)
        if not template.cover:
            icon("hexagon-outline", colours().muted).paint(painter, 0, 0, _COVER.width(), side)
    return image


class Preview(QWidget):
    """The sides' names and colours, and the scenario that would be made."""

    sides_changed = Signal()

    def __init__(self, most_sides: int) -> None:
        super().__init__()
        self.setFixedWidth(_PREVIEW.width())
        self.picture = QLabel()
        self.picture.setAccessibleName("Preview")
        self.picture.setFixedSize(_PREVIEW)
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.summary = label(wrap=True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.summary.setMinimumHeight(self.fontMetrics().lineSpacing() * 9)
        self.names = [QLineEdit() for _ in range(most_sides)]
        self.chips = [QToolButton() for _ in range(most_sides)]
        self._template = EMPTY
        # By side, a colour that the user has picked.
        self._colours: dict[int, str] = {}
        self._rows = [row(name, chip) for name, chip in zip(self.names, self.chips, strict=True)]
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (label("Sides", "heading"), *self._rows, label("Preview", "heading"), self.picture):
            layout.addWidget(widget)
        layout.addWidget(self.summary, 1)
        for index, (name, chip) in enumerate(zip(self.names, self.chips, strict=True)):
            name.setAccessibleName(f"Name of side {index + 1}")
            name.setMaxLength(40)
            name.setToolTip("What the card and the log call this side")
            name.textEdited.connect(self.sides_changed)
            chip.setAccessibleName(f"Colour of side {index + 1}")
            chip.setToolTip("Counter colour")
            chip.clicked.connect(partial(self._pick_colour, index))

    def sides(self, template: Template) -> list[tuple[str, str]]:
        return [
            (self.names[index].text(), self._colours.get(index, colour))
            for index, (_, colour) in enumerate(template.sides)
        ]

    def show_template(self, template: Template) -> None:
        self._template = template
        for index, line in enumerate(self._rows):
            line.setHidden(index >= len(template.sides))
        for index, (_, colour) in enumerate(self.sides(template)):
            self.names[index].setPlaceholderText(template.sides[index][0])
            self.chips[index].setIcon(colour_chip(colour))

    def show_words(self, image: QImage, words: str, role: str = "muted") -> None:
        pixmap = QPixmap.fromImage(image).scaled(
            _PREVIEW * _DENSE, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        pixmap.setDevicePixelRatio(_DENSE)
        self.picture.setPixmap(pixmap)
        self.summary.setText(words)
        self.summary.setProperty("role", role)
        self.summary.style().polish(self.summary)

    def show_scenario(self, survey: Survey, about: str) -> None:
        on_table = survey.scenario.tabletop is not None
        image = scenario_thumbnail(survey.scenario, _PREVIEW * _DENSE) if on_table else _sketch(survey)
        self.show_words(image, "\n".join([about, *_summary(survey)]), "")

    def _pick_colour(self, index: int, _checked: bool = False) -> None:
        chosen = QColorDialog.getColor(QColor(self.sides(self._template)[index][1]), self, "Counter colour")
        if chosen.isValid():
            self._colours[index] = chosen.name()
            self.sides_changed.emit()


@lru_cache(maxsize=8)
def _map_picture(layout: Layout) -> Picture:
    hexmap = assemble(layout)
    area = rect_of(hexmap.frame.box)
    return picture(hexmap, _DENSE * min(_PREVIEW.width() / area.width(), _PREVIEW.height() / area.height()))


def _sketch(survey: Survey) -> QImage:
    """The map, with where each force starts and the exits."""
    scenario, (base, area) = survey.scenario, _map_picture(survey.scenario.map)
    image, scale = base.copy(), base.width() / area.width()
    with painting(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-area.topLeft())
        for way_out in scenario.exits:
            painter.fillPath(region(survey.zones.hexes(way_out.zone)), QBrush(tint(_EXIT, 230)))
        for group in scenario.groups:
            if group.zone != Everywhere():
                shape, colour = region(survey.zones.hexes(group.zone)), faces.colour_of(scenario, group)
                painter.fillPath(shape, tint(colour, 200 if group.arrival else 95))
                painter.strokePath(shape, pen(colour, 3 / scale))
    return image


def _summary(survey: Survey) -> Iterator[str]:
    scenario = survey.scenario
    for side in scenario.sides:
        given = [
            words for group in scenario.groups if group.side == side.id for words in _given(survey, group)
        ]
        given += ["reinforcements" for table in scenario.tables if table.side == side.id]
        if given:
            yield f"{side.name}: {listed(given, len(given))}."
    if scenario.victory.last_turn is not None and (last := survey.value(scenario.victory.last_turn)):
        yield f"At most {counted(last, 'turn')}. You can change all of it later."


def _given(survey: Survey, group: Group) -> Iterator[str]:
    for budget in group.budgets:
        currency = find(survey.rules.currencies, budget.currency)
        yield f"{figure(survey.value(budget.amount) or 0)} {currency.noun if currency else budget.currency}"
    yield from (faces.unit_name(survey.rules, unit) for unit in group.units)
