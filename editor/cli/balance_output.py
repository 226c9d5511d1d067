"""What `hexwright balance` prints."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict

from ..balance import figures
from ..balance.comparing import Comparison
from ..balance.figures import give_or_take, percent
from ..balance.findings import crashes, findings
from ..balance.provenance import provenance
from ..balance.summary import Fields, interval, summary
from ..balance.sweeps import Sweep
from ..balance.tally import Tally
from ..balance.thresholds import Fit
from .console import say, say_table, text

Study = Tally | Sweep | Comparison


def fields(study: Study, tallies: Sequence[Tally], fit: Fit | None) -> Fields:
    if isinstance(study, Tally):
        return asdict(summary(study)) | ({"thresholds": [row._asdict() for row in fit.rows]} if fit else {})
    sides = study.series.sides if isinstance(study, Sweep) else study.before.wins
    totals: Fields = {
        name: sum(getattr(each, name) for each in tallies)
        for name in ("games", "draws", "unfinished", "crashed")
    }
    totals |= {"wins": {side: sum(each.wins[side] for each in tallies) for side in sides}}
    totals |= {"verdict": study.verdict()}
    if isinstance(study, Sweep):
        return totals | {
            "points": [{"value": value, **asdict(summary(tally))} for value, tally in study.points],
            "skipped": [{"value": value, "reason": why} for value, why in sorted(study.skipped.items())],
            "even_at": study.even_at,
        }
    differences = [
        {"name": name, "before": before, "after": after, "change": interval(change), "real": each.real}
        for each in study.differences()
        for name, before, after, change, _ in [each]
    ]
    versions = {"before": asdict(summary(study.before)), "after": asdict(summary(study.after))}
    return totals | versions | {"differences": differences}


def show(study: Study) -> None:
    if isinstance(study, Tally):
        _show_tally(study)
    elif isinstance(study, Sweep):
        _show_sweep(study)
    else:
        _show_comparison(study)


def show_fit(fit: Fit) -> None:
    say()
    rows = (
        (row.name, row.before, f"{row.share_before:.0%}", row.after, f"{row.share_after:.0%}")
        for row in fit.rows
    )
    say_table(rows, ("Level", "Now", "Games", "Fitted", "Games"))
    say(fit.summary)


def _show_tally(tally: Tally) -> None:
    verdict, *others = findings(tally)
    say(text(verdict.text, "bold"))
    if tally.played:
        for heading, bars in (("Result", figures.outcomes(tally)), ("Level", figures.levels(tally))):
            say()
            rows = ((bar.label, f"{bar.count:,}", percent(bar.share)) for bar in bars)
            say_table(rows, (heading, "Games", "Share (95% interval)"))
        say()
        _show_means(tally)
        _show_units(tally)
    if others:
        say()
        say_table(
            (text("Warning", "yellow") if each.warning else text("Note", "dim"), each.text) for each in others
        )
    say()
    say(provenance(tally.series, tally.games))


def _show_means(tally: Tally) -> None:
    if margin := figures.margin(tally):
        say(f"{figures.margin_name(tally)}: {give_or_take(margin, signed=True)}")
    if length := figures.length(tally):
        say(f"Turns: {give_or_take(length)}")
    if first := figures.first_player(tally):
        say(f"The side that wins the toss takes {percent(first)} of the wins.")


def _show_units(tally: Tally) -> None:
    names = {side.id: side.name for side in tally.series.scenario.sides}
    rows = [
        (
            names[row.side],
            row.name,
            f"{row.cost:.3g}" if row.cost < 100 else f"{row.cost:.0f}",
            *(f"{each:.1f}" for each in (row.fielded, row.lost, row.kills, row.harm)),
            "" if row.payback is None else f"{row.payback:.2f}",
        )
        for row in figures.units(tally)
    ]
    if rows:
        say()
        say_table(rows, ("A game", "Unit", "Cost", "Had", "Lost", "Kills", "Harm", "Harm/cost"))


def _show_sweep(sweep: Sweep) -> None:
    say(text(sweep.verdict(), "bold"))
    say()
    rows = []
    for value, tally in sweep.points:
        *wins, draws, unfinished = figures.outcomes(tally)
        shares = (percent(bar.share) for bar in wins)
        rows.append((str(value), f"{tally.games:,}", *shares, f"{draws.count:,}", f"{unfinished.count:,}"))
    say_table(rows, (sweep.dial.id, "Games", *sweep.series.sides.values(), "Draws", "Unfinished"))
    for value, why in sorted(sweep.skipped.items()):
        say(text("Skipped", "yellow"), f" {value}: {why}")
    for point in sweep.points:
        _show_crashes(point.tally, f"At {point.value}")
    say()
    say(provenance(sweep.series, sweep.games))


def _show_comparison(both: Comparison) -> None:
    say(text(both.verdict(), "bold"))
    say()
    rows = ((each.name, *each.shown(), "real" if each.real else "noise") for each in both.differences())
    say_table(rows, ("", "Before", "After", "Change (95% interval)", ""))
    for name, tally in (("Before", both.before), ("After", both.after)):
        say()
        say(f"{name}: {provenance(tally.series, tally.games)}")
        _show_crashes(tally, name)


def _show_crashes(tally: Tally, name: str) -> None:
    for each in crashes(tally):
        say(text(name, "yellow"), f": {each.text}")
