"""The card's account of escape, points, the end of the game and who has won."""

from __future__ import annotations

from ...model import expressions as e
from ...model.problems import counted
from ...model.scenario import Scenario
from ...model.triggers import AddPoints
from ...model.victory import Exit, Victory
from ...model.walk import records
from ..reference import wording
from .blocks import Block, Grid, Paragraph, bullets, paragraph
from .english import capital, quoted, sentence
from .ladder import lead_bands
from .words import Words


def escape_blocks(words: Words) -> list[Block]:
    exits = words.scenario.exits
    if words.scenario.tabletop:
        return []
    if not exits:
        return [Paragraph("No unit may leave the map.")]
    return [*bullets(_exit(words, each) for each in exits), Paragraph("There is no other way off the map.")]


def _exit(words: Words, way_out: Exit) -> str:
    who = "any unit" if way_out.units == e.Selector() else words.units(way_out.units)
    gate = "" if way_out.gate == e.ALWAYS else f", but only if {words.condition(way_out.gate)}"
    lost = " Units that leave this way are lost to the enemy." * way_out.lost
    return sentence(f"{way_out.name}: {who} may leave from {words.edge_of(way_out.zone)}{gate}") + lost


def point_blocks(words: Words) -> list[Block]:
    victory = words.scenario.victory
    lines = [words.score(score) for score in victory.scoring]
    if not _points_matter(words.scenario):
        return []
    if victory.standard_points:
        lines.insert(0, wording(words).standard_points)
    elif lines:
        lines.insert(0, "Destroyed units score no standard points.")
    return bullets(lines)


def _points_matter(scenario: Scenario) -> bool:
    """Standard points are on unless switched off, so alone they do not show that the designer wants them."""
    victory = scenario.victory
    if victory.scoring:
        return True
    rules = (victory, scenario.triggers, scenario.exits, scenario.sides, scenario.tables)
    return any(isinstance(each, e.Points | e.Lead | AddPoints) for each in records(rules))


def end_blocks(words: Words) -> list[Block]:
    victory = words.scenario.victory
    surface = "table" if words.scenario.tabletop else "map"
    lines = [f"when only one side has units on the {surface} or still to come"]
    if victory.plays_on:
        lines = ["when no units are on the map or still to come; a side left alone plays on at will"]
    lines += (f"as soon as {words.condition(condition)}" for condition in victory.ends)
    if victory.last_turn is not None:
        lines.append(f"after {words.turn(victory.last_turn)}")
    if victory.consent is not None:
        lines.append(
            f"if the sides agree, after {words.amount(victory.consent, 'whole turn')} without combat"
        )
    if any(side.clock for side in words.scenario.sides):
        lines.append(f"when a side's clock runs out; it loses, and the result is {quoted(victory.timeout)}")
    cap = f"A game still going after {counted(victory.turn_cap, 'turn')} is stopped, unfinished."
    last = None if victory.last_turn is None else words.fixed(victory.last_turn)
    caps = [cap] if last is None or last > victory.turn_cap else []
    if len(lines) == 1:
        return paragraph([f"The game ends {lines[0]}.", *caps])
    return [Paragraph("The game ends:"), *bullets(map(sentence, lines)), *paragraph(caps)]


def level_blocks(words: Words) -> list[Block]:
    victory = words.scenario.victory
    if not victory.levels:
        return [
            Paragraph(f"Whatever happens, the result is {quoted(victory.draw)}."),
            *_rematch(words, victory),
        ]
    results = [
        (level.name, _winner(words, level.winner, level.degree if victory.rematch else None))
        for level in victory.levels
    ]
    default = (victory.draw, "Neither side")
    if ladder := lead_bands(words):
        rows = [(capital(band), *(default if index is None else results[index])) for band, index in ladder]
        return [Grid(("Victory points", "Result", "Winner"), tuple(rows)), *_rematch(words, victory)]
    rows = [
        ("Otherwise" if level.when == e.ALWAYS else capital(words.condition(level.when)), *result)
        for level, result in zip(victory.levels, results, strict=True)
    ]
    if victory.levels[-1].when != e.ALWAYS:
        rows.append(("Otherwise", *default))
    return [
        Paragraph("The first line that holds at the end is the result."),
        Grid(("If", "Result", "Winner"), tuple(rows)),
        *_rematch(words, victory),
    ]


def _winner(words: Words, side: str | None, degree: int | None) -> str:
    return "Neither side" if side is None else words.side(side) + (f", degree {degree}" if degree else "")


def _rematch(words: Words, victory: Victory) -> list[Block]:
    if victory.rematch is None:
        return []
    text = "For a match, swap sides and play again. The win of the higher degree takes it"
    if measure := victory.rematch.tie_break:
        what = "number" if measure == "count" else words.measure(measure)
        text += f"; between equal results, compare the {what} of the enemy units that each player destroyed"
    return [Paragraph(sentence(text))]
