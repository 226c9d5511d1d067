"""A scenario in plain English, generated from its data so that it cannot disagree with the engine."""

from __future__ import annotations

from ..survey import Survey
from .armies import side_blocks
from .blocks import Block, Bullets, Card, Grid, Paragraph, Section, bullets, prose
from .components import component_blocks
from .english import capital, joined, quoted, sentence
from .ground import map_blocks, marker_lines
from .order import order_blocks, table_blocks
from .outcome import end_blocks, escape_blocks, level_blocks, point_blocks
from .resumed import resumption_blocks
from .special import rule_blocks
from .words import Words

__all__ = [
    "Block", "Bullets", "Card", "Grid", "Paragraph", "Section", "Words", "aims", "bullets", "capital",
    "card", "sentence",
]  # fmt: skip


SITUATION, COMPONENTS, MAP = "Situation", "Components", "Map"


def card(survey: Survey, side: str | None = None, components: bool = False) -> Card:
    """The whole scenario card; with `side`, that side's copy, which leaves out its enemies' secrets."""
    scenario, words = survey.scenario, Words(survey, side)
    sections = [
        (SITUATION, prose(scenario.briefing)),
        (COMPONENTS, component_blocks(words) if components else []),
        ("Table" if scenario.tabletop else MAP, map_blocks(words)),
        ("Set-up", order_blocks(words)),
        *((f"Forces: {words.side(each.id)}", side_blocks(words, each)) for each in scenario.sides),
        ("As play begins", resumption_blocks(words)),
        ("Reinforcements", [block for table in scenario.tables for block in table_blocks(words, table)]),
        ("Special rules", rule_blocks(words)),
        *_winning(words),
        ("Variants", _variants(words)),
        ("Adjustable numbers", _parameters(words)),
        ("Notes", prose(scenario.notes)),
    ]
    return Card(scenario.title, scenario.author, _filled(sections))


def aims(survey: Survey, side: str | None = None) -> Card:
    """The part of the card that says how the game is won."""
    words = Words(survey, side)
    return Card("How to win", "", _filled([("Markers", bullets(marker_lines(words))), *_winning(words)]))


def _winning(words: Words) -> list[tuple[str, list[Block]]]:
    return [
        ("Escape", escape_blocks(words)),
        ("Victory points", point_blocks(words)),
        ("End of the game", end_blocks(words)),
        ("Victory levels", level_blocks(words)),
    ]


def _filled(sections: list[tuple[str, list[Block]]]) -> tuple[Section, ...]:
    return tuple(Section(heading, tuple(blocks)) for heading, blocks in sections if blocks)


def _variants(words: Words) -> list[Block]:
    variants, lines = words.scenario.variants, []
    for variant in variants:
        needs = joined(words.named(variants, each, "variant") for each in variant.needs)
        notes = ["optional"] * variant.extra + [f"builds on {needs}"] * bool(needs)
        name = variant.name + (f" ({', '.join(notes)})" if notes else "")
        lines.append(sentence(f"{name}: {variant.help}" if variant.help else name))
    blocks = bullets(lines)
    for family in dict.fromkeys(variant.family for variant in variants if variant.family):
        kin = [variant for variant in variants if variant.family == family]
        rivals = [quoted(each.name) for each in kin if not any(other.id in each.needs for other in kin)]
        if len(rivals) > 1:
            blocks.append(Paragraph(f"Play no more than one of {joined(rivals)}."))
    return blocks


def _parameters(words: Words) -> list[Block]:
    rows = tuple(
        (each.name, f"{each.value:,}", f"{each.lowest:,} to {each.highest:,}")
        for each in words.scenario.parameters
    )
    return [Grid(("Number", "Now", "Range"), rows)] if rows else []
