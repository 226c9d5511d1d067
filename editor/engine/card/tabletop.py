"""The card's account of an open table."""

from __future__ import annotations

from ...model.problems import counted, figure
from ...model.tabletop import Obstacle, Tabletop, ThrowingLine
from .blocks import Block, Paragraph, bullets
from .english import joined, possessive, quoted, sentence
from .names import Names

_POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def tabletop_blocks(names: Names, table: Tabletop) -> list[Block]:
    lines = [*(_line(names, each) for each in table.lines), *map(_obstacle, table.obstacles)]
    return [Paragraph(f"The table is {_size(table)}."), *bullets(map(sentence, lines))]


def position(x: float, y: float) -> str:
    ways = ((y, "south" if y > 0 else "north"), (x, "east" if x > 0 else "west"))
    steps = joined(f"{_inches(abs(far))} {way}" for far, way in ways if far)
    return f"{steps} of the middle" if steps else "in the middle"


def _inches(length: float) -> str:
    return counted(length, "inch", "inches")


def _size(thing: Tabletop | Obstacle) -> str:
    if thing.shape == "round":
        return f"round, {_inches(thing.width)} across"
    return f"{figure(thing.width)} by {_inches(thing.depth)}"


def _line(names: Names, line: ThrowingLine) -> str:
    point, rest = divmod(line.bearing, 45)
    where = f"on a bearing of {figure(line.bearing)}°" if rest else f"to the {_POINTS[int(point)]}"
    back = f"{_inches(line.setback)} back from the table" if line.setback else "at the table's edge"
    return f"{possessive(names.side(line.side))} throwing line is {where}, {back}"


def _obstacle(each: Obstacle) -> str:
    turned = f", turned {figure(each.heading)}° clockwise" * bool(each.heading and each.shape != "round")
    return f"{quoted(each.name)} ({_size(each)}) stands {position(each.x, each.y)}{turned}"
