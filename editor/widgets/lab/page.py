"""The balance lab for one document."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from ...art.charts.bars import Note, Notes
from ...art.charts.drawing import Spot
from ...art.charts.figure import Figure
from ...art.charts.results import result_figures
from ...art.charts.studies import comparison_figures, fit_figure, sweep_figures
from ...balance import figures, thresholds
from ...balance.dials import turned
from ...balance.games import Series, replay
from ...balance.provenance import caveats
from ...balance.sweeps import Sweep
from ...model.errors import InputError
from ...model.problems import counted
from ...model.scenario import Scenario
from .. import theme
from ..document import Document
from ..labels import warn
from ..replay.viewer import open_replay
from ..tracing.jobs import wait_for
from . import welcome
from .bench import Bench, Request
from .frame import LabFrame
from .running import Basis, Study
from .saving import save_report, save_rows
from .tuning import Offer

_STALE = "Stale: the scenario has changed since these games were played."


class LabPage(LabFrame):
    left = Signal()
    # Carries a Where and the set-up's variants, to be shown in the editor.
    located = Signal(object, object)
    told = Signal(str)

    def __init__(self, document: Document, folder: Callable[[], Path]) -> None:
        super().__init__(document)
        self.document, self._folder = document, folder
        self.bench = Bench(self)
        self._offer: Offer | None = None
        # The place in the history of the offer that was taken.
        self._applied: int | None = None
        self._fitted: Figure | None = None
        # What to do when the run in hand has played all its games.
        self._then: Callable[[], None] | None = None
        # What plays each tab's games again.
        self._tune: Callable[[], None] = self.balance
        self._span: tuple[int, int] | None = None
        self._starter: QWidget = self.run
        tuning = self.tuning
        for signal, slot in (
            (self.back.clicked, self.left),
            (self.run.clicked, self.play),
            (self.again.clicked, self._play_again),
            (self.cancel.clicked, self.bench.cancel),
            (QShortcut(QKeySequence("Esc"), self).activated, self.bench.cancel),
            (self.report.clicked, self._save_report),
            (self.table.clicked, self._save_rows),
            (tuning.sweep.clicked, self.sweep),
            (tuning.balance.clicked, self.balance),
            (tuning.apply.clicked, self._apply),
            (tuning.undo.clicked, document.history.undo),
            (tuning.watch.clicked, self._watch_value),
            (tuning.box.currentIndexChanged, self._present_controls),
            (self.versions.compare.clicked, self.compare),
            (self.results.chosen, self._choose),
            (tuning.figures.chosen, self._choose),
            (self.versions.figures.chosen, self._choose),
            (self.tabs.currentChanged, self._present),
            (self.choices.changed, self._follow_choices),
            (self.bench.advanced, self._present),
            (self.bench.ended, self._end),
            (document.history.indexChanged, self._follow),
            (document.retitled, self._follow),
        ):
            signal.connect(slot)

    @property
    def request(self) -> Request:
        return Request(self.choices.basis, self.choices.bots, self.choices.seed.value())

    def play(self) -> None:
        if self.bench.is_running:
            return
        games = self.choices.games
        games.interpretText()
        if self.bench.played(self.request) == games.value():
            games.setValue(2 * games.value())
        if self._fitted:
            # It was fitted to the games that these replace.
            self._begin_tuning(self.balance, None)
        if self.tabs.currentWidget() is not self.heat:
            self.tabs.setCurrentWidget(self.results)
        self.bench.play(self.request, games.value())

    def sweep(self) -> None:
        if dial := self.tuning.dial:
            self._begin_tuning(self.sweep, self.tuning.span)
            self.bench.sweep_over(self.request, dial.id, self.tuning.values, self.tuning.games.value())

    def balance(self) -> None:
        self._begin_tuning(self.balance, None)
        if dial := self.tuning.dial:
            self.bench.solve(self.request, dial.id, self.tuning.span, self.tuning.games.value())
        elif self.bench.played(self.request) >= self.choices.games.value():
            self._fit()
            self._present()
            if self.tuning.apply.isVisible():
                self.tuning.apply.setFocus()
        else:
            try:
                thresholds.ladder_of(self.choices.scenario)
            except InputError as error:
                self._fitted = _unfitted(error)
                self._present()
                return
            self._then = self._fit
            self.bench.play(self.request, self.choices.games.value())

    def compare(self) -> None:
        try:
            other = self.versions.ask(self.choices.basis.variants, self._folder())
        except InputError as error:
            warn(self, "Cannot compare", str(error))
            return
        if other:
            self.bench.compare(self.request, *other, self.choices.games.value())

    def _play_again(self) -> None:
        tab = self.tabs.currentWidget()
        (self._tune if tab is self.tuning else self.compare if tab is self.versions else self.play)()

    def _begin_tuning(self, again: Callable[[], None], span: tuple[int, int] | None) -> None:
        self._tune, self._span = again, span
        self._offer = self._applied = self._fitted = None

    def _end(self, fault: str) -> None:
        bench, then, self._then = self.bench, self._then, None
        if fault:
            self._present()
            warn(self, "The games cannot be played", fault)
        elif then and bench.done:
            then()
        elif bench.latest and isinstance(sweep := bench.latest.shown, Sweep):
            self._offer_value(sweep.even_at)

    def _offer_value(self, value: int | None) -> None:
        study = self.bench.sweep
        if value is None or study is None or study.shown is None:
            return
        dial = study.shown.dial
        lead = "Nearest to even: " if value == study.shown.even_at else ""
        text, edit = f"{lead}{dial.name} at {value:,}, as written.", None
        if value != dial.value:
            text = f"{lead}{dial.name} at {value:,}, in place of {dial.value:,}."
            edit = partial(_turn, dial.id, value)
        self._offer = Offer(study.basis, text, f"Set {dial.name} to {value:,}", edit, value)
        self._applied = None

    def _fit(self) -> None:
        study, tally = self.bench.games, self.bench.tally
        assert study is not None and tally is not None
        try:
            fit = thresholds.fit(tally)
        except InputError as error:
            self._fitted = _unfitted(error)
            return
        self._fitted = fit_figure(fit, tally)
        if any(row.before != row.after for row in fit.rows):
            text = "Give the victory levels the fitted thresholds."
            self._offer = Offer(study.basis, text, "Fit the victory levels", fit.applied)

    def _apply(self) -> None:
        """The edit goes into the set-up that was measured."""
        offer, document = self._offer, self.document
        assert offer is not None and offer.edit is not None
        before = document.base
        try:
            document.edit_variants(offer.basis.variants)
            document.commit(offer.label, offer.edit(document.committed))
        except InputError as error:
            warn(self, "The change was not made", str(error))
        if document.base is not before:
            self._applied = document.history.index()
            self._present()
            self.tuning.undo.setFocus()

    def _choose(self, spot: Spot, figure: str) -> None:
        study, series = self._study, None
        if study is None or study.shown is None:
            return
        if spot.value is not None:
            self._offer_value(spot.value)
            self._present()
        elif spot.game is not None:
            if self.tabs.currentWidget() is self.versions:
                series = (study.shown.before if figure == "before" else study.shown.after).series
            self._watch(series or study.shown.series, spot.game, spot.says, figure == "faults")
        elif spot.where:
            self.located.emit(spot.where, study.basis.variants)

    def _watch_value(self) -> None:
        sweep, offer = self.bench.sweep.shown if self.bench.sweep else None, self._offer
        for point in sweep.points if sweep and offer else ():
            if offer and point.value == offer.value and (examples := figures.examples(point.tally)):
                self._watch(point.tally.series, examples[0].index, f"{examples[0].label} at {point.value:,}.")

    def _watch(self, series: Series, index: int, note: str, at_end: bool = False) -> None:
        try:
            played = wait_for(
                self, "Playing that game again…", lambda progress: replay(series, index, lambda: progress(0))
            )
        except InputError as error:
            warn(self, "Cannot show the replay", str(error))
            return
        if played:
            open_replay(self, played, f"From the balance lab. {note}", at_end)

    def _save_report(self) -> None:
        if path := save_report(self, self.bench, self._fitted, self.document.base, self._folder()):
            self.told.emit(f"Saved {path}")

    def _save_rows(self) -> None:
        if self._study and (path := save_rows(self, self._study.rows, self.document.base, self._folder())):
            self.told.emit(f"Saved {path}")

    @property
    def _study(self) -> Study[Any] | None:
        """The one behind the tab on show."""
        tab, bench = self.tabs.currentWidget(), self.bench
        if tab is self.tuning and not (self._fitted or self._then):
            return bench.sweep
        return bench.comparison if tab is self.versions else bench.games

    def _follow(self) -> None:
        """Nothing is done for an edit while the lab is out of sight."""
        if self.isVisible():
            self.choices.follow()

    def _follow_choices(self) -> None:
        scenario = self.choices.scenario
        self.title.setText(scenario.title)
        self.caveats.setText("\n\n".join(caveats(Series(scenario))))
        self.tuning.follow(scenario)
        self._present()

    def _present(self) -> None:
        if not self.isVisible():
            return
        bench, tab, study = self.bench, self.tabs.currentWidget(), self._study
        shown = study.shown if study else None
        is_busy = bench.is_running and study is bench.latest
        if tab is self.results:
            self.results.show_figures((shown and result_figures(shown)) or welcome.results(is_busy))
        elif tab is self.heat:
            self.heat.show_tally(shown, self.choices.scenario)
        elif tab is self.tuning:
            found = (
                [self._fitted]
                if self._fitted
                else shown and not self._then and sweep_figures(shown, self._span, self._is_applied)
            )
            self.tuning.figures.show_figures(found or welcome.tuning(is_busy))
        else:
            basis = self.choices.basis
            self.versions.follow(basis, bench.previous(basis), self.document.path)
            found = shown and comparison_figures(shown)
            self.versions.figures.show_figures(found or welcome.versions(is_busy))
        # A sweep has measured the value that was applied, so it still holds.
        holds = study is bench.sweep and self._is_applied
        caution = self._caution(study.basis) if study and shown and not holds else ""
        self.stale.say(caution, "alert", theme.colours().warning)
        self._present_offer()
        self._present_controls()

    def _caution(self, basis: Basis) -> str:
        if basis.is_stale(self.document.base):
            return _STALE
        if basis.variants != self.choices.basis.variants:
            return f"These games are of another set-up: {basis.scenario().title}."
        return ""

    @property
    def _is_applied(self) -> bool:
        """Taking the offer was the last edit."""
        offer, document = self._offer, self.document
        is_last = self._applied == document.history.index()
        return offer is not None and is_last and offer.basis.is_stale(document.base)

    def _present_offer(self) -> None:
        offer, tuning, good = self._offer, self.tuning, theme.colours().good
        is_stale = offer is not None and offer.basis.is_stale(self.document.base)
        is_applied = self._is_applied
        if offer and is_applied:
            tuning.offer.say(f"Done: {offer.label}.", "check-circle", good)
        else:
            tuning.offer.say(offer.text if offer else "", "scale-balance", good)
        tuning.watch.setVisible(bool(offer and offer.value is not None))
        tuning.apply.setVisible(bool(offer and offer.edit) and not is_applied)
        tuning.apply.setEnabled(not is_stale)
        tuning.undo.setVisible(is_applied)

    def _present_controls(self) -> None:
        bench, study, games = self.bench, self._study, self.choices.games.value()
        is_running, played = bench.is_running, bench.played(self.request)
        more = games - played if 0 < played < games else games
        offer = f"Play {counted(more, 'more game' if 0 < played <= games else 'game')}"
        self.run.setText("Playing…" if is_running else offer)
        # The keyboard goes to Cancel while the games run, and then back, or on to Apply.
        focused = self.focusWidget()
        for part in (self.progress, self.cancel):
            part.setVisible(is_running)
        if is_running and focused in self._starters:
            self._starter = focused
            self.cancel.setFocus()
        for each in self._starters:
            each.setEnabled(
                not is_running and (each is not self.tuning.sweep or self.tuning.dial is not None)
            )
        if not is_running and focused is self.cancel:
            wanted = (self.tuning.apply, self._starter, self.run)
            next(each for each in wanted if each.isVisible() and each.isEnabled()).setFocus()
        self.progress.setRange(0, 1000 if bench.done else 0)
        self.progress.setValue(1000 * bench.done // max(bench.planned, bench.done, 1))
        self.pace.setText(bench.pace)
        studies = (bench.games, bench.sweep, bench.comparison)
        self.report.setEnabled(
            not is_running and any(each and each.shown and each.shown.games for each in studies)
        )
        self.table.setEnabled(not is_running and bool(study and study.shown and study.shown.games))

    @property
    def _starters(self) -> tuple[QPushButton, ...]:
        return self.run, self.again, self.tuning.sweep, self.tuning.balance, self.versions.compare

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.draw_icons()
            self._present()


def _turn(dial: str, value: int, scenario: Scenario) -> Scenario:
    return turned(scenario, dial, value)


def _unfitted(error: InputError) -> Figure:
    return Figure("fit", "The levels cannot be fitted", Notes((Note(str(error), "caution"),)), wide=True)
