"""What the Scenario list shows: its sections, and the parts in each."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...edits.paths import collection, value_at
from ...edits.variants import touched
from ...engine.ruleset import Ruleset
from ...engine.survey import Survey
from ...maps.overlays import face_of
from ...model.base import find
from ...model.problems import Part, Where
from ...rulesets import ruleset
from ..document import Document
from ..forms.parts import PARTS

# By section, the parts that it lists and can add.
SECTIONS: dict[str, tuple[Part, ...]] = {
    "Briefing": ("special_rule",),
    "Sides and forces": ("side", "group", "deployment"),
    "Table": ("obstacle", "line"),
    "Zones and exits": ("zone", "exit", "marker"),
    "Timeline": ("timeline", "table", "trigger"),
    "Victory": ("level", "score"),
    "Rules": ("ruin", "terrain_rule", "terrain", "unit_type"),
    "Variants": ("variant",),
}
# The field that holds each part that some rule set does not play.
_FIELDS: dict[Part, str] = {
    "deployment": "Scenario.deployments", "zone": "Scenario.zones", "exit": "Scenario.exits",
    "marker": "Scenario.markers", "table": "Scenario.tables", "trigger": "Scenario.triggers",
    "ruin": "Layout.ruins", "terrain_rule": "Scenario.terrain_rules", "terrain": "Layout.terrains",
    "timeline": "Group.arrival", "obstacle": "Scenario.tabletop", "line": "Scenario.tabletop",
}  # fmt: skip


def is_played(rules: Ruleset, part: Part) -> bool:
    return _FIELDS.get(part) not in rules.omits


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    # An icon's name, or a colour.
    picture: str
    selects: Where | None = None
    children: tuple[Row, ...] = ()
    # What the variant in question does to it.
    mark: str = ""


def rows_of(document: Document) -> tuple[Row, ...]:
    scenario, marks = document.committed, _marks(document)
    survey = Survey(scenario, ruleset(scenario.ruleset))

    def plain(text: str, picture: str, where: Where | None, children: tuple[Row, ...] = ()) -> Row:
        return Row(text, picture, where, children, marks.get(where, "") if where else "")

    def row(part: Part, item: Any, children: tuple[Row, ...] = ()) -> Row:
        picture = getattr(item, "colour", PARTS[part].picture)
        text = PARTS[part].text(survey, item).strip() or "Unnamed"
        return plain(text, picture, Where(part=part, id=item.id), children)

    def forces(*sides: str) -> tuple[Row, ...]:
        return tuple(row("group", group) for group in scenario.groups if group.side in sides)

    def listed(*parts: Part) -> tuple[Row, ...]:
        # What the timeline itself adds is a force, and is listed under its side.
        shown = (part for part in parts if part in PARTS and part != "timeline")
        return tuple(row(part, item) for part in shown for item in value_at(scenario, collection(part)))

    def section(name: str, picture: str, part: Part | None) -> Row:
        return plain(name, picture, part and Where(part=part), listed(*SECTIONS[name]))

    overlays = tuple(
        plain(face_of(scenario.map, placed).name, "layers-outline", Where(part="overlay", id=placed.id))
        for placed in reversed(scenario.map.overlays)
    )
    laid = (Row("Overlays", "layers-triple-outline", children=overlays),) if overlays else ()
    if document.is_board:
        return (Row("Board", "map-outline", Where(part="scenario")), *laid)
    sides = [row("side", side, forces(side.id)) for side in scenario.sides]
    strays = forces(*(group.side for group in scenario.groups if not find(scenario.sides, group.side)))
    order = plain("Order of set-up", "order-numeric-ascending", Where(part="setup"))
    return (
        section("Briefing", "book-open-outline", "scenario"),
        plain("Sides and forces", "flag-outline", None, (*sides, *strays, order, *listed("deployment"))),
        *([section("Table", "table-furniture", "map")] if scenario.tabletop else []),
        *[section("Zones and exits", "select-marker", None)] * is_played(survey.rules, "zone"),
        *[section("Timeline", "timeline-clock-outline", "timeline")] * is_played(survey.rules, "timeline"),
        section("Victory", "trophy-outline", "victory"),
        section("Rules", "scale-balance", "rules"),
        section("Variants", "source-branch", "variant"),
        *laid,
    )


def _marks(document: Document) -> dict[Where, str]:
    """For the variants being edited; or else for the one that is selected."""
    where = document.selection
    ids = document.editing or ((where.id,) if where.part == "variant" else ())
    marks = touched(
        each for variant in document.base.variants if variant.id in ids for each in variant.changes
    )
    return marks | {Where(part="variant", id=each): "editing" for each in document.editing[-1:]}
