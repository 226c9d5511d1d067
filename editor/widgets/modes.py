"""The tools on the tool bar. Their keys are Tiled's wherever it has the same tool."""

from __future__ import annotations

from dataclasses import dataclass

from ..engine.ruleset import Ruleset, UnitType

_BUILDING_CLASSES = ("building", "command_post")
_SELECTING = "Shift adds and Ctrl takes away."


@dataclass(frozen=True, slots=True)
class Mode:
    id: str
    name: str
    key: str
    icon: str
    # The layer that it works on, if only one.
    layer: str | None
    hint: str


MODES = {
    mode.id: mode
    for mode in (
        Mode(
            "select",
            "Select",
            "S",
            "cursor-default-outline",
            None,
            "Click a counter or overlay to edit it; drag to move it.",
        ),
        Mode(
            "terrain",
            "Terrain",
            "T",
            "brush",
            "terrain",
            "Drag to paint. Shift+click draws a line; Ctrl erases; right-click picks up.",
        ),
        Mode("line", "Line", "P", "vector-line", "terrain", "Drag a straight line of terrain."),
        Mode(
            "bucket",
            "Fill",
            "F",
            "format-color-fill",
            "terrain",
            "Click to fill connected terrain. Shift fills the selection.",
        ),
        Mode(
            "stamp",
            "Stamp",
            "B",
            "stamper",
            "terrain",
            "Click to stamp the copy. Z turns it; X and Y flip it.",
        ),
        Mode(
            "hexsides",
            "Ridges",
            "G",
            "vector-polyline",
            "hexsides",
            "Drag a ridge or stream along hexsides. Ctrl erases.",
        ),
        Mode(
            "links",
            "Roads",
            "O",
            "road-variant",
            "links",
            "Drag from hex to hex, or click both ends to find a route. Ctrl erases.",
        ),
        Mode(
            "labels", "Text", "A", "format-text", "labels", "Click a hex to name it. Drag a name to move it."
        ),
        Mode(
            "overlays",
            "Overlays",
            "V",
            "layers-plus",
            "overlays",
            "Click to lay it. Z turns it, X turns it over and Y mirrors it.",
        ),
        Mode(
            "eraser",
            "Eraser",
            "E",
            "eraser",
            None,
            "Erases the kind of thing that you press on. Shift erases everything.",
        ),
        Mode(
            "buildings",
            "Buildings",
            "I",
            "domain",
            "units",
            "Click to place a building for the chosen force.",
        ),
        Mode("units", "Units", "U", "tank", "units", "Click to place a unit for the chosen force."),
        Mode(
            "zones",
            "Zones",
            "N",
            "select-marker",
            "zones",
            "Drag to add hexes to the chosen zone. Ctrl takes them out.",
        ),
        Mode(
            "rectangle",
            "Box",
            "R",
            "select",
            "terrain",
            f"Drag to select, then drag the selection. {_SELECTING}",
        ),
        Mode("lasso", "Lasso", "L", "lasso", "terrain", f"Drag around hexes to select them. {_SELECTING}"),
        Mode("wand", "Wand", "W", "auto-fix", "terrain", f"Click to select connected terrain. {_SELECTING}"),
        Mode(
            "same",
            "Same",
            "S",
            "select-group",
            "terrain",
            f"Click to select all of one terrain. {_SELECTING}",
        ),
        Mode("ruler", "Ruler", "M", "ruler", None, "Drag to count the hexes from one to another."),
        Mode(
            "obstacles",
            "Obstacle",
            "C",
            "coffee-outline",
            None,
            "Drag out an obstacle. With Shift it is round.",
        ),
    )
}
# The tools of an open table, and how they work there.
TABLE_HINTS = {
    "select": "Drag a die, obstacle or throwing line. Shift+drag or Z turns it; X tips a die.",
    "units": "Click to start a die on the table; drag to turn it. A force's own dice start in hand.",
    "obstacles": MODES["obstacles"].hint,
    "eraser": "Click a die, an obstacle or a throwing line to remove it.",
    "ruler": "Drag to measure in inches.",
}
# These paint with the terrain that was last chosen.
PAINTERS = ("terrain", "line", "bucket")
SIZED = ("terrain", "line", "zones", "eraser")


def is_offered(mode: str, rules: Ruleset) -> bool:
    """The game has something for this tool to draw."""
    if rules.on_table or mode == "obstacles":
        return rules.on_table and mode in TABLE_HINTS
    if mode == "buildings":
        return any(mode_for(kind) == mode for kind in rules.catalogue.values())
    return {"hexsides": bool(rules.features), "overlays": "Layout.overlays" not in rules.omits}.get(
        mode, True
    )


def mode_for(kind: UnitType) -> str:
    return "buildings" if kind.classes[0] in _BUILDING_CLASSES else "units"
