"""The card's account of a game that begins in the middle of a turn."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.base import find
from ...model.resumption import Resumption
from .blocks import Block, bullets, paragraph
from .english import joined, possessive, quoted, sentence
from .words import Words


def resumption_blocks(words: Words) -> list[Block]:
    resumption = words.scenario.resumption
    if resumption is None:
        return []
    return [*paragraph(map(sentence, _moment(words, resumption))), *bullets(details(words, resumption))]


def details(words: Words, resumption: Resumption) -> Iterator[str]:
    """A sentence for each unit that the reader may know of, and for each marker and holding."""
    survey, sandbox = words.survey, words.rules.sandbox
    units = {unit.id: (group, unit) for group, unit in words.scenario.units()}
    names = {key: survey.unit_name(*each) for key, each in units.items() if not words.is_secret(*each)}
    for key, name in names.items():
        carrier = units.get(resumption.riders.get(key, ""))
        facts = [f"aboard the {survey.type_name(carrier[1])}"] if carrier else []
        states = resumption.states.get(key, {}).items()
        facts += [words.lowered(it) for each in states if sandbox and (it := sandbox.state_words(*each))]
        if facts:
            yield sentence(f"{name}: {'; '.join(facts)}")
    for marker, key in resumption.carried.items():
        if key in names and find(words.scenario.markers, marker):
            yield sentence(f"{names[key]} carries {words.named(words.scenario.markers, marker, 'marker')}")
    for trigger in words.scenario.triggers:
        if trigger.id in resumption.fired:
            yield sentence(f"{quoted(trigger.name)} has already happened in this turn")
    for side, spots in resumption.held.items():
        yield sentence(f"{words.side(side)} was the last to hold {words.hexes(spots)}")


def _moment(words: Words, resumption: Resumption) -> Iterator[str]:
    sides = [side.id for side in words.scenario.sides if not side.neutral]
    phases = words.rules.sandbox.phases if words.rules.sandbox else ()
    if resumption.side in sides:
        phase = words.term(phases, resumption.phase or next((each.id for each in phases), None), "phase")
        player = f", with {resumption.player} to act" * bool(resumption.player)
        yield f"play begins in {possessive(words.side(resumption.side))} {phase} phase of turn 1{player}"
        if done := [words.side(side) for side in sides[: sides.index(resumption.side)]]:
            yield f"{joined(done)} {'have' if done[1:] else 'has'} already played in that turn"
        yield "whatever happens as that side's turn opens has been done"
    if resumption.last_combat > 0:
        yield "there has been combat in this turn"
    elif resumption.last_combat:
        yield f"{words.amount(-resumption.last_combat, 'whole turn')} passed without combat before turn 1"
