"""Chooses the monkey's gestures, and makes them from a timer, which goes on inside a dialog's own loop."""

import random as shared
import traceback
from collections import Counter, defaultdict, deque
from functools import partial
from random import Random

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt, QThread, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog, QDockWidget, QFileDialog, QProgressDialog

from hexwright.widgets.replay.viewer import ReplayViewer
from hexwright.widgets.tracing.aligning import AlignDialog
from hexwright.widgets.window import MainWindow
from tests.window.monkey.hands import Hands, controls, entries, is_there
from tests.window.monkey.pen import by_game, penned, stock

_MODES = ("editor", "play-test", "editor", "replay", "lab")
_MOST_TABS = 4
_TRAIL = 12


class Monkey:
    """The seed settles its choices. Bots and the validator keep their own time, so two runs may part."""

    def __init__(self, folder, seed, spell=120, watch=lambda monkey: None, modes=_MODES):
        """It is led to another game or mode every `spell` gestures. `watch` is called before each one."""
        self.seed, self.made = seed, 0
        self.random = Random(seed)
        self.hands = Hands(self.random)
        # Each kind of fault once, by the line that raised it.
        self.faults = {}
        self.reached = defaultdict(Counter)
        self.trail = deque(maxlen=_TRAIL)
        self._folder, self._spell, self._watch, self._modes = folder, spell, watch, modes
        self._library = by_game()
        self._samples = {game: self.random.choice(names) for game, names in self._library.items() if names}
        self._tour = deque()
        self._due = 0
        self._errands = deque()
        self._inputs = iter(())
        # The depth of the event loop at each input that has not yet returned.
        self._depths = []
        self._armed = 0

    def run(self, gestures):
        self._wanted, self._loop, self._is_over = gestures, QEventLoop(), False
        state = shared.getstate()
        shared.seed(self.seed)
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        with penned(self._folder, Random(self.seed), self._caught) as self.reached["mocked"]:
            stock(self._folder / "work", self._samples.values())
            window = self.window = MainWindow()
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.resize(1366, 740)
            window.show()
            for action in window.findChildren(QAction):
                if "." in action.objectName():
                    self.reached["commands"][action.objectName()] = 0
                    action.triggered.connect(partial(self._count_command, action.objectName()))
            # PySide drops calls while it holds an exception from a slot, and the next tick may be one.
            reviver = QTimer(interval=200)
            reviver.timeout.connect(self._arm)
            reviver.start()
            self._arm()
            self._loop.exec()
            reviver.stop()
            self._leave()
        shared.setstate(state)
        return self

    def _count_command(self, name, *_):
        self.reached["commands"][name] += 1

    def _caught(self, error):
        frames = traceback.extract_tb(error.__traceback__)
        kind = (type(error).__name__, frames[-1][:2] if frames else str(error))
        if kind not in self.faults:
            told = "".join(traceback.format_exception(error))
            self.faults[kind] = f"Seed {self.seed}, gesture {self.made}, after {list(self.trail)}:\n{told}"

    def _arm(self):
        self._armed += 1
        QTimer.singleShot(int(bool(self._depths)), partial(self._tick, self._armed))

    def _tick(self, number):
        try:
            if number == self._armed and not self._is_over:
                # First, since the input may not return until a later one has closed its dialog.
                self._arm()
                self._input()
        except Exception as error:
            self._caught(error)

    def _input(self):
        depth = QThread.currentThread().loopLevel()
        if self._depths and depth <= self._depths[-1]:
            return
        if self.made >= self._wanted and not self._depths and not self._front():
            self._is_over = True
            self._loop.quit()
            return
        self._depths.append(depth)
        try:
            if (step := next(self._inputs, None)) is None:
                self._inputs = self._gesture()
            else:
                step()
        finally:
            self._depths.pop()

    def _front(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget()

    def _gesture(self):
        if self.made >= self._wanted:
            front = self._front()
            return iter([getattr(front, "reject", front.close)] if front else [])
        self._watch(self)
        self.made += 1
        name, inputs = self._choose()
        self.trail.append(name)
        self.reached["gestures"][name.partition(":")[0]] += 1
        return inputs

    def _choose(self):
        window, hands = self.window, self.hands
        if popup := QApplication.activePopupWidget():
            return "pop-up", hands.in_popup(popup)
        if modal := QApplication.activeModalWidget():
            return self._in_dialog(modal)
        others = [
            each
            for each in window.findChildren(QDialog) + window.findChildren(QDockWidget)
            if each.isWindow() and each.isVisible()
        ]
        if dialog := next((each for each in reversed(others) if isinstance(each, QDialog)), None):
            return self._in_dialog(dialog)
        if self.made >= self._due:
            self._plan()
        if self._errands:
            self._activate(window)
            return self._errands.popleft()()
        if others and self.random.random() < 0.1:
            self._activate(dock := self.random.choice(others))
            return "floating panel", hands.work(dock)
        self._activate(window)
        return self._in_window()

    def _activate(self, top):
        # No window manager is here to do it.
        if QApplication.activeWindow() is not top:
            top.activateWindow()
            QApplication.processEvents()

    def _in_dialog(self, dialog):
        random, hands, name = self.random, self.hands, type(dialog).__name__
        assert not isinstance(dialog, QFileDialog), "a file dialog was not mocked"
        self._activate(dialog)
        if not hasattr(dialog, "patience"):
            self.reached["dialogs"][name] += 1
            few = len(controls(dialog)) < 5
            dialog.patience = random.choice([0, 0, 1, 2] if few or self._errands else [0, 2, 5, 10, 20])
            if isinstance(dialog, ReplayViewer):
                dialog.patience = self._spell // 3
        if isinstance(dialog, ReplayViewer):
            self.reached["screens"][f"{dialog.replay.scenario.ruleset} replay"] += 1
        dialog.patience -= 1
        if isinstance(dialog, QProgressDialog):
            return "wait", self._wait(dialog)
        if isinstance(dialog, AlignDialog) and dialog.patience == -1:
            return "align", hands.corners(dialog.view)
        if dialog.patience < -6:
            return f"close: {name}", iter([dialog.close])
        if dialog.patience < 0:
            agree = dialog.patience > -3 and (bool(self._errands) or random.random() < 0.8)
            return f"answer: {name}", hands.answer(dialog, agree)
        if random.random() < 0.15:
            return f"key: {name}", hands.key(dialog)
        return f"control: {name}", hands.work(dialog)

    def _wait(self, dialog):
        for _ in range(self.random.choice([0, 50, 150])):
            if is_there(dialog):
                yield partial(QThread.msleep, 10)
        if is_there(dialog):
            yield from self.hands.press(dialog, "Esc")

    def _in_window(self):
        window, hands, random = self.window, self.hands, self.random
        view, document, playing = window.map_view, window.workspace.document, window.playing
        page = window._page
        offers = [(6, "key", lambda: hands.key(window)), (2, "control", lambda: hands.work(window))]
        if view and view.isVisible():
            offers += [(2, "wheel", lambda: hands.wheel(view.viewport()))]
        if playing:
            screen = f"{playing.ruleset.id} play-test"
            shown = playing.shown
            spots = [*shown.highlights] or [each.at for each in shown.tokens if each.ready]
            offers += [
                (20, "map", lambda: hands.on_map(view, spots)),
                (10, "orders", lambda: hands.work(playing.orders)),
                (8, "control", lambda: hands.work(page)),
                (4, "key", lambda: hands.press(window, random.choice(["Return", "Ctrl+Return", "N", "V"]))),
                (2, "undo or redo", partial(self._undo, window)),
            ]
        elif window.is_editing:
            screen = f"{document.rules.id} editor"
            self.reached["tools"][window.toolbox.mode] += 1
            self.reached["forms"][document.selection.part] += 1
            offers += [
                (
                    14,
                    "map",
                    lambda: hands.on_map(view) if view.isVisible() else hands.work(window.editor.tabs),
                ),
                (14, "form", lambda: hands.work(window.editor.properties)),
                (5, "list", lambda: hands.work(window.editor.docks["scenario"])),
                (4, "panel", lambda: hands.work(random.choice(list(window.editor.docks.values())))),
                (3, "tool", lambda: hands.work(window.editor.tool_bar)),
                (3, "undo or redo", partial(self._undo, window)),
            ]
        else:
            screen = f"{document.rules.id} lab" if window.lab else "start"
            offers += [(25, "control", lambda: hands.work(page))]
        self.reached["screens"][screen] += 1
        if random.random() < (0.15 if window.is_editing else 0.03):
            return self._menu()
        ((_, name, gesture),) = random.choices(offers, [weight for weight, *_ in offers])
        return f"{name}: {screen}", gesture()

    def _undo(self, window):
        keys = self.random.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"])
        for _ in range(self.random.choice([1, 1, 2, 6])):
            yield from self.hands.press(window, keys)

    def _menu(self, command=None):
        """Commands that have run least are likeliest."""
        bar, runs = self.window.menuBar(), self.reached["commands"]
        ways = [way for way in entries(bar) if command in (None, way[-1].objectName())]
        if not ways:
            return "key", self.hands.key(self.window)
        (way,) = self.random.choices(ways, [1 / (1 + runs.get(way[-1].objectName(), 3)) for way in ways])
        return f"menu: {way[-1].objectName() or way[-1].text()}", self.hands.menu(bar, way)

    def _plan(self):
        """Left alone, it would seldom find its way into a game of each kind."""
        random, window = self.random, self.window
        if not self._tour:
            self._tour.extend(
                (game, mode)
                for game in random.sample([*self._samples], len(self._samples))
                for mode in self._modes
            )
        game, mode = self._tour.popleft()
        self._due = self.made + (self._spell if mode in ("editor", "play-test") else self._spell // 3)

        def opening(target):
            return lambda: (f"open: {target}", iter([partial(window.filing.open, target)]))

        def menu(*commands):
            return [partial(self._menu, command) for command in commands]

        self._errands.clear()
        self._errands += menu(*["play.leave"] * bool(window.playing))
        if mode == "replay":
            self._errands.append(opening(self._folder / "work" / f"{self._samples[game]}.hwreplay"))
            return
        self._errands.append(opening(random.choice(self._library[game])))
        if spare := max(len(window.editor.canvases) - _MOST_TABS, 0):
            self._errands += menu("tab.next", *["file.close"] * spare)
            self._errands.append(opening(random.choice(self._library[game])))
        wanted = {"play-test": ["play.test"], "lab": ["lab.open"]}.get(mode) or random.choice(
            [[], [], ["file.new"]]
        )
        self._errands += menu(*["view.reset"] * (random.random() < 0.5), *wanted)
        # While there is an errand left, dialogs are agreed to.
        self._errands.append(lambda: ("key", self.hands.press(window, "Shift")))

    def _leave(self):
        window = self.window
        for dialog in window.findChildren(QDialog):
            dialog.close()
        if window.playing:
            window.playing.shut_down()
            window.playing = None
        for canvas in window.editor.canvases:
            canvas.document.history.setClean()
        window.close()
        window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
