"""What the forms say in plain English about what is in them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import groupby

from PySide6.QtWidgets import QWidget

from ...engine import ladder
from ...engine.card import Words, capital, sentence
from ...engine.card.english import joined, quoted, span
from ...engine.endings import Ending, endings
from ...engine.survey import Survey
from ...model import expressions as e
from .form import Form

# Of gaps, or of one level's overlaps.
_MOST_LISTED = 4


def reads_as(form: Form, say: Callable[[Words], str]) -> QWidget:
    """A sentence that keeps up with typing."""
    return form.live(lambda: sentence(say(Words(form.survey))))


def _some(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], f"And {more} more."] if more > 1 else lines


class LadderReading:
    """The victory levels: what each takes, what it loses to an earlier one, and what none takes."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.words = Words(survey)
        self.levels = survey.scenario.victory.levels
        self.scale = ladder.scale(survey)
        self.bands = ladder.bands(survey)
        tests = [
            ladder.threshold(survey, fact) for each in self.levels for fact in ladder.facts_of(each.when)
        ]
        self.by_points = bool(self.bands) and all(test and test.number == self.scale for test in tests)

    @cached_property
    def cases(self) -> list[tuple[str, ladder.Band | Ending]] | None:
        """Each way for the game to end, with its words. None if there are too many."""
        if self.by_points:
            return [(self.band(each), each) for each in self.bands]
        found = endings(self.survey)
        return None if found is None else [(self.ending(each), each) for each in found]

    def ending(self, ending: Ending) -> str:
        return joined(map(self.words.condition, ending.facts)) or "whatever happens"

    def band(self, band: ladder.Band) -> str:
        assert self.scale is not None
        side, low, high = self.words.side(self.scale.side), band.low, band.high
        if low is None and high is None:
            return "whatever the score"
        if isinstance(self.scale, e.Points):
            return f"{side} scores {_range(low, high)}"
        rivals = [each for each in ladder.playing(self.survey) if each != self.scale.side]
        rival = self.words.side(rivals[0]) if len(rivals) == 1 else "another side"
        if high is not None and high <= 0 and (low is None or low < 0):
            side, rival, low, high = rival, side, -high, None if low is None else -low
        if low is None:
            return f"{side} leads by {high} or less, or trails"
        if low == high == 0:
            return "the scores are level"
        if low >= 0:
            return f"{side} leads by {_range(low, high)}"
        ahead = f"{side} leads" if high is None else f"{side} leads by up to {high}"
        return f"{ahead}, or {rival} by up to {-low}"

    def takes(self, index: int) -> str:
        if self.by_points:
            runs = [
                list(run) for level, run in groupby(self.bands, lambda band: band.level) if level == index
            ]
            won = [self.band(run[0]._replace(low=run[-1].low)) for run in runs]
            return sentence(joined(won, "or")) if won else ""
        when = self.levels[index].when
        return "If no level above holds." if when == e.ALWAYS else sentence(self.words.condition(when))

    def is_hidden(self, index: int) -> bool:
        return self.cases is not None and all(case.level != index for _, case in self.cases)

    def trouble(self, index: int) -> str:
        """Why the level is not the result in some or all of the cases that it claims."""
        lost = [
            (words, quoted(self.levels[case.level].name))
            for words, case in self.cases or ()
            if case.level is not None and index in case.overlaps
        ]
        if not self.is_hidden(index):
            return "\n".join(_some([f"Overlap: {first} comes first if {words}." for words, first in lost]))
        if lost:
            above = joined(dict.fromkeys(first for _, first in lost), "or")
            return f"Never the result: {above} always comes first. Move it up, or change it."
        return "Never the result: it cannot hold when the game ends, or a level above always comes first."

    def gaps(self) -> list[str]:
        return _some([f"• {capital(words)}." for words, case in self.cases or () if case.level is None])

    def result(self, case: ladder.Band | Ending) -> str:
        draw = self.survey.scenario.victory.draw
        return f"{draw} (no level)" if case.level is None else self.levels[case.level].name


def _range(low: int | None, high: int | None) -> str:
    return f"{high} or less" if low is None else f"{low} or more" if high is None else span(low, high)
