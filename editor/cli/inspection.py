"""What `hexwright inspect` prints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..engine.card import Bullets, Card, Grid, Paragraph, card
from ..engine.survey import Survey
from ..hexes import Hexside
from ..maps.assemble import assemble, layout_of
from ..maps.hexmap import HexMap
from ..model.board import Board
from ..model.overlay import Overlay
from ..model.problems import counted
from ..model.scenario import Scenario
from ..rulesets import ruleset
from .console import say, say_table, text

_TOWARD = ("north", "north-east", "south-east", "south", "south-west", "north-west")
_WIDEST = 40


def map_fields(document: Scenario | Board) -> dict[str, Any]:
    hexmap = assemble(layout_of(document) if isinstance(document, Board) else document.map)
    frame = hexmap.frame
    hexsides, edge_hexsides = _sides(hexmap, hexmap.all_features(), "feature")
    links, edge_links = _sides(hexmap, hexmap.all_links(), "kind")
    return {
        "hexes": [
            {"label": frame.label(at), "aliases": frame.aliases(at), "terrain": terrain}
            for at, terrain in sorted(hexmap.terrain.items())
        ],
        "hexsides": hexsides,
        "links": links,
        "edge_hexsides": edge_hexsides,
        "edge_links": edge_links,
        "bridges": [
            {
                "kind": bridge.kind,
                "hexes": [frame.label(at) for at in bridge.hexes if at in hexmap],
                "carries": list(bridge.carries),
                "out": bridge.out,
            }
            for bridge in hexmap.bridges()
        ],
        "damage": [{"label": frame.label(at), "kind": kind} for at, kind in sorted(hexmap.damage.items())],
    }


def _sides(
    hexmap: HexMap, marks: Iterable[tuple[Hexside, str]], key: str
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Those between two hexes, and those on the map's edge, where the far hex has no label."""
    inner: list[dict[str, Any]] = []
    outer: list[dict[str, Any]] = []
    for side, name in marks:
        inside = [at for at in side if at in hexmap]
        labels = [hexmap.frame.label(at) for at in inside]
        if len(inside) == 2:
            inner.append({"between": labels, key: name})
        else:
            toward = _TOWARD[inside[0].direction_to(side.across(inside[0]))]
            outer.append({"label": labels[0], "toward": toward, key: name})
    return inner, outer


def show_document(document: Scenario | Board, fields: dict[str, Any]) -> None:
    rows = [
        ("Hexes", f"{len(fields['hexes']):,}"),
        ("Terrain", _tally(each["terrain"] for each in fields["hexes"])),
        ("Hexsides", _tally(each["feature"] for each in fields["hexsides"] + fields["edge_hexsides"])),
        ("Links", _tally(each["kind"] for each in fields["links"] + fields["edge_links"])),
        ("Bridges", _tally(each["kind"] for each in fields["bridges"])),
        ("Damage", _tally(each["kind"] for each in fields["damage"])),
    ]
    if isinstance(document, Board):
        say(text(document.name, "bold"))
        say_table([[document.description]] if document.description else [])
        say()
    else:
        rules = ruleset(document.ruleset)
        _show_card(card(Survey(document, rules)))
        say()
        say(text("For the command line", "bold"))
        rows[:0] = [
            ("Rules", rules.name),
            ("Sides", ", ".join(side.id for side in document.sides)),
            ("Parameters", ", ".join(f"{each.id}={each.value}" for each in document.parameters)),
            ("Variants", ", ".join(each.id for each in document.variants)),
            ("Boards", _boards(document)),
        ]
    say_table((text(name, "dim"), words) for name, words in rows if words)


def _show_card(shown: Card) -> None:
    say(text(shown.title, "bold"), f", by {shown.author}" if shown.author else "")
    for section in shown.sections:
        say()
        say(text(section.heading, "bold"))
        for block in section.blocks:
            match block:
                case Paragraph():
                    say_table([[block.text]])
                case Bullets():
                    say_table(("-", item) for item in block.items)
                case Grid() if len(block.headings) > 2 and max(len(row[0]) for row in block.rows) > _WIDEST:
                    # Only the last column wraps.
                    say_table(
                        ((*row[1:], row[0]) for row in block.rows), (*block.headings[1:], block.headings[0])
                    )
                case Grid():
                    say_table(block.rows, block.headings)


def overlay_fields(overlay: Overlay) -> dict[str, Any]:
    return {"id": overlay.id, "faces": [face.model_dump(mode="json") for face in overlay.faces]}


def show_overlay(overlay: Overlay) -> None:
    say(text(overlay.id, "bold"), f": an overlay with {counted(len(overlay.faces), 'face')}.")
    rows = []
    for face in overlay.faces:
        patch = face.patch
        marks = [*patch.terrain.values(), *filter(None, patch.hexsides.values()), *patch.damage.values()]
        marks += (kind for kinds in patch.links.values() for kind in kinds)
        marks += ["bridge_out"] * len(patch.bridges_out) + ["label"] * len(patch.labels)
        rows.append((text(face.name, "dim"), _tally(marks) or "nothing drawn"))
    say_table(rows)


def _boards(scenario: Scenario) -> str:
    """Row by row, as `hexwright new --boards` takes them."""
    frame, placements = assemble(scenario.map).frame, scenario.map.placements
    if len(placements) <= 1:
        return ""
    names = {
        (each.column, each.row): frame.code(each.id)
        + (" turned" if each.turned else "")
        + (f" ({each.half} half)" if each.half else "")
        for each in placements
    }
    columns, rows = (range(min(steps), max(steps) + 1) for steps in zip(*names, strict=True))
    return " / ".join(", ".join(names.get((column, row), "-") for column in columns) for row in rows)


def _tally(names: Iterable[str]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in Counter(names).most_common())
