"""What a tally shows, in plain words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..engine.card.words import Words
from ..engine.survey import Survey
from ..model import expressions as e
from ..model.mentions import mentions
from ..model.problems import Part, Where, capital, counted
from ..model.scenario import Scenario
from ..model.walk import records
from ..model.zones import Zone
from . import figures
from .figures import percent
from .intervals import share
from .records import targets
from .tally import Tally

# Before this many games, "never" means little.
ENOUGH = 30
# A side is heavily favoured if it takes this share of the games that it and its rival win.
_LOPSIDED = 0.75
# Within this much of a half is even enough.
_CLOSE = 0.1
_USUALLY = 0.8
_MUCH_GROUND = 0.3
# What a type destroys for its cost, against the rest of its side: a bargain, or poor value below the inverse.
_BARGAIN = 2
# A type that takes less of its side's worth than this is too rare to judge.
_NOTABLE = 0.05


class Finding(NamedTuple):
    code: str
    text: str
    # The designer probably wants to change it.
    warning: bool = True
    where: Where | None = None
    # The index of a game that shows it.
    example: int | None = None


def verdict(tally: Tally) -> str:
    return _balance(tally).text


def findings(tally: Tally) -> list[Finding]:
    """The verdict, then the warnings, then the remarks."""
    found = [*crashes(tally), *_endings(tally), *_toss(tally)]
    if tally.played >= ENOUGH:
        survey = Survey(tally.series.scenario, tally.series.rules)
        found += _levels(tally)
        if tally.recorded:
            found += [
                *_objectives(tally, survey),
                *_latecomers(tally),
                *_ground(tally, survey),
                *_value(tally),
            ]
    return [_balance(tally), *sorted(found, key=lambda each: not each.warning)]


def _balance(tally: Tally) -> Finding:
    if not tally.played:
        return Finding("no-games", "Every game crashed." if tally.games else "No game has been played.")
    bars = sorted(figures.outcomes(tally)[:-2], key=lambda bar: -bar.count)
    best, worst = bars[0], bars[-1]
    if not best.count:
        return Finding("no-winner", f"Nobody won any of {counted(tally.played, 'game')}.")
    score = f"{best.label} wins {percent(best.share)}"
    if best is worst:
        return Finding("solitaire", f"{score} of games.", False, example=best.example)
    score += f" of games, and {worst.label} {percent(worst.share)}."
    edge = share(best.count, best.count + worst.count)
    if edge.low > 0.5:
        how = "heavily favours" if edge.value >= _LOPSIDED else "favours"
        return Finding("uneven", f"It {how} {best.label}. {score}", example=best.example)
    if edge.high <= 0.5 + _CLOSE:
        return Finding("even", f"It is about even. {score}", False)
    return Finding("undecided", f"It may be even; more games would tell. {score}", False)


def crashes(tally: Tally) -> Iterator[Finding]:
    told = set()
    for index, message in tally.faults:
        if message not in told:
            told.add(message)
            total = f" {tally.crashed:,} crashed in all, and no figure counts them." * (len(told) == 1)
            text = f"The game with seed {tally.series.seed_of(index)} crashed. {message.rstrip('.')}.{total}"
            yield Finding("crashed", text, example=index)


def _endings(tally: Tally) -> Iterator[Finding]:
    draws, unfinished = figures.outcomes(tally)[-2:]
    victory, where = tally.series.scenario.victory, Where(part="victory")
    if unfinished.count:
        cure = "A last turn" if victory.last_turn is None else "A higher turn cap"
        text = (
            f"{unfinished.count:,} of {counted(tally.played, 'game')} had not ended by turn "
            f"{victory.turn_cap}. Those are not draws. {cure} would give them a result."
        )
        yield Finding("unfinished", text, True, where, unfinished.example)
    if draws.share.low > 0.5:
        yield Finding("drawish", f"Most games are drawn: {percent(draws.share)}.", True, where, draws.example)


def _toss(tally: Tally) -> Iterator[Finding]:
    first, fair = figures.first_player(tally), 1 / max(1, len(tally.wins))
    if first and not first.low <= fair <= first.high:
        text = (
            f"Moving first is {'an advantage' if first.low > fair else 'a handicap'}: the side that wins the "
            f"toss takes {percent(first)} of the games that have a winner."
        )
        yield Finding("first-player", text, where=Where(part="setup"))


def _levels(tally: Tally) -> Iterator[Finding]:
    seen = {(outcome.winner, outcome.level) for outcome in tally.turns}
    for level in tally.series.scenario.victory.levels:
        if (level.winner, level.name) not in seen:
            seen.add((level.winner, level.name))
            text = f"The victory level “{level.name}” never occurred in {tally.played:,} games."
            yield Finding("level-never", text, where=Where(part="level", id=level.id))


def _objectives(tally: Tally, survey: Survey) -> Iterator[Finding]:
    scenario, words = survey.scenario, Words(survey)
    never, victory = f"in {tally.played:,} games", Where(part="victory")
    for target in targets(scenario):
        if ("target", target) not in tally.touched:
            subject, many = words.subject(target)
            text = f"{capital(subject)} {'were' if many else 'was'} never destroyed {never}."
            yield Finding("untouched", text, where=victory)
    # A penalty that nobody paid, or a way of retreat that nobody needed, is no fault.
    found: list[tuple[Part, str, str, bool]] = []
    for score in scenario.victory.scoring:
        pays = (survey.value(score.points) or 0) >= 0
        found.append(("score", score.id, f"This rule never scored {never}: {words.score(score)}", pays))
    for marker in scenario.markers:
        found.append(("marker", marker.id, f"The objective “{marker.name}” was never taken {never}.", True))
    wanted = {each.name for each in mentions(scenario.victory) if each.kind == "exit"}
    for way in scenario.exits:
        if not way.lost:
            found.append(
                ("exit", way.id, f"No unit left by the exit “{way.name}” {never}.", way.id in wanted)
            )
    for trigger in scenario.triggers:
        found.append(("trigger", trigger.id, f"The trigger “{trigger.name}” never fired {never}.", False))
    for part, name, text, matters in found:
        if (part, name) not in tally.touched:
            yield Finding("untouched", text, matters, Where(part=part, id=name))
    visited = figures.heat(tally, "visits")
    for zone in dict.fromkeys(_goals(scenario)):
        hexes = survey.zones.hexes(zone)
        if hexes and hexes.isdisjoint(visited):
            text = f"No unit entered {survey.zone_name(zone, 'a zone')} {never}, though victory turns on it."
            yield Finding("untouched", text, where=survey.where("victory", None, hexes))


def _goals(scenario: Scenario) -> Iterator[Zone]:
    """The zones that the victory conditions want units in."""
    for each in records(scenario.victory):
        if isinstance(each, e.HeldHexes | e.UnitsAre | e.Selector) and each.zone:
            yield each.zone
        if isinstance(each, e.Selector) and each.reached:
            yield each.reached


def _latecomers(tally: Tally) -> Iterator[Finding]:
    scenario, sides = tally.series.scenario, tally.series.sides
    forces: list[tuple[Part, str, str, str]] = [
        ("group", each.id, each.side, each.name) for each in scenario.groups if each.arrival
    ]
    forces += (("table", each.id, each.side, each.name) for each in scenario.tables)
    for part, force, side, title in forces:
        name, where = f"{sides.get(side, side)}'s “{title}”", Where(part=part, id=force)
        came, late = tally.arrivals.get(force, Counter()).total(), tally.late.get(force)
        absent = tally.played - came
        if absent + (late.counts.total() if late else 0) < _USUALLY * tally.played:
            continue
        if late is None or absent > late.counts.total():
            text = f"{name} never came on to the map in {absent:,} of {tally.played:,} games."
            yield Finding("never-arrives", text, where=where)
        else:
            turn = late.median()
            text = (
                f"{name} arrives about turn {turn}, after the game is decided: in {late.counts.total():,} of "
                f"{tally.played:,} games the side that was ahead by then stayed ahead to the end."
            )
            yield Finding("arrives-late", text, True, where, late.examples[turn])


def _ground(tally: Tally, survey: Survey) -> Iterator[Finding]:
    idle, whole = figures.unused(tally), len(figures.ground(tally))
    if idle and len(idle) >= _MUCH_GROUND * whole:
        if survey.scenario.tabletop:
            yield Finding("unused-ground", f"No unit went on {len(idle) / whole:.0%} of the table.", False)
        else:
            text = f"No unit entered {len(idle) / whole:.0%} of the map: {len(idle):,} of {whole:,} hexes."
            yield Finding("unused-ground", text, False, survey.where("map", None, idle))


def _value(tally: Tally) -> Iterator[Finding]:
    rows = figures.units(tally)
    for side, name in tally.series.sides.items():
        # What harms nothing, such as a building, is not there to fight.
        army = [row for row in rows if row.side == side and row.spent and row.harm]
        spent, harm = sum(row.spent for row in army), sum(row.harm for row in army)
        for row in army:
            if not _NOTABLE * spent <= row.spent <= spent / 2:
                continue
            own, rest = row.harm / row.spent, (harm - row.harm) / (spent - row.spent)
            if max(own, rest) >= _BARGAIN * min(own, rest):
                text = (
                    f"{name}'s {row.name} does {'much' if own > rest else 'little'} for its cost: it "
                    f"destroys {own:.2f} points for each of its own, and the rest of the side {rest:.2f}."
                )
                yield Finding("value", text, False, Where(part="side", id=side))
