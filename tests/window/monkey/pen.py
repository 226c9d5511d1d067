"""Keeps the monkey in one folder, away from printers and other programs, and collects what goes wrong."""

import logging
import sys
import threading
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from PySide6.QtCore import QObject, QStandardPaths, QUrl, Slot
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QFileDialog

import hexwright
from hexwright.checks import validate
from hexwright.engine.match import Match
from hexwright.engine.replay import record
from hexwright.model import files, library
from hexwright.rulesets import RULESETS, ruleset
from hexwright.widgets.export import printing
from hexwright.widgets.lab.running import Runner
from tests.tiled.maps import tmx

_SCHEMES = ("http", "https", "file", "mailto")
_ACTIONS_REPLAYED = 30


def stock(folder, scenarios):
    """Something of every kind to open, and a file that is nothing."""
    for name in scenarios:
        scenario = library.scenario(name)
        files.write(scenario, folder / f"{name}.hwscenario")
        files.write(begun(scenario), folder / f"{name}.hwreplay")
    files.write(library.board("ogre"), folder / "board.hwboard")
    files.write(library.overlay(library.ids("overlays")[0]), folder / "piece.hwoverlay")
    (folder / "map.tmx").write_text(tmx())
    (folder / "broken.hwscenario").write_text('{"format": ')
    scan = QImage(400, 300, QImage.Format.Format_RGB32)
    scan.fill(0x88AA66)
    scan.save(str(folder / "scan.png"))


def begun(scenario):
    match = Match(ruleset(scenario.ruleset), scenario, 1)
    bots = {side.id: "random" for side in scenario.sides if not side.neutral}

    def enough(*_):
        if len(match.actions) >= _ACTIONS_REPLAYED:
            raise InterruptedError

    with suppress(InterruptedError):
        match.play_out(bots, enough)
    return record(match, match.by_side(bots))


def by_game():
    """The library's scenarios."""
    games = {game: [] for game in RULESETS}
    for name in library.ids("scenarios"):
        games[hexwright.load(name).ruleset].append(name)
    return games


class _Outside(QObject):
    def __init__(self, asked):
        super().__init__()
        self._asked = asked

    @Slot(QUrl)
    def open(self, url):
        self._asked["links and folders"] += 1
        return True


class _Logged(logging.Handler):
    """The window goes on after a bot's fault, and only logs it."""

    def __init__(self, caught):
        super().__init__()
        self._caught = caught

    def emit(self, entry):
        if entry.exc_info:
            self._caught(entry.exc_info[1])


@contextmanager
def penned(folder, random, caught):
    """Yields a count of what was asked of the outside. `caught` gets every exception that nothing handles."""
    asked, work = Counter(), folder / "work"
    work.mkdir(parents=True, exist_ok=True)

    def to_open(filters):
        asked["files to open"] += 1
        there = sorted(path for path in work.iterdir() if path.is_file() and not path.name.startswith("."))
        suited = [path for path in there if f"*{path.suffix}" in filters]
        return random.choice(suited * 20 + there + [work / "gone.hwscenario"])

    def to_save(suffix):
        asked["files to save"] += 1
        stem = random.choice(["one", "two", "Raid 1.2", "ход 3", "gone/one"])
        return work / f"{stem}.{suffix}"

    def run_dialog(dialog):
        is_save = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        dialog.answer = (
            to_save(dialog.defaultSuffix()) if is_save else to_open(" ".join(dialog.nameFilters()))
        )
        return int(random.random() < 0.85)

    def open_name(parent=None, caption="", folder="", filters="", *_, **__):
        return (str(to_open(filters)) if random.random() < 0.9 else "", "")

    def no_printer(*_):
        asked["printers"] += 1

    def internal_error(doing, failure, report=validate.internal_error):
        caught(failure)
        return report(doing, failure)

    outside, handler, log = _Outside(asked), _Logged(caught), logging.getLogger("hexwright")
    level = log.level
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(work)
        patch.setenv("HEXWRIGHT_HOME", str(folder / "home"))
        patch.setattr(Path, "home", lambda: work)
        patch.setattr(QStandardPaths, "writableLocation", lambda _: str(work))
        # A real file dialog could lead anywhere, and can delete and rename.
        patch.setattr(QFileDialog, "exec", run_dialog)
        patch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(dialog.answer)])
        patch.setattr(QFileDialog, "getOpenFileName", open_name)
        patch.setattr(printing, "_choose_printer", no_printer)
        patch.setattr(QDesktopServices, "openUrl", outside.open)
        patch.setattr(Runner, "jobs", 1)
        patch.setattr(validate, "internal_error", internal_error)
        patch.setattr(sys, "excepthook", lambda kind, error, trace: caught(error))
        patch.setattr(sys, "unraisablehook", lambda details: caught(details.exc_value))
        patch.setattr(threading, "excepthook", lambda details: caught(details.exc_value))
        for scheme in _SCHEMES:
            QDesktopServices.setUrlHandler(scheme, outside, "open")
        log.addHandler(handler)
        log.setLevel(logging.DEBUG)
        try:
            yield asked
        finally:
            log.setLevel(level)
            log.removeHandler(handler)
            for scheme in _SCHEMES:
                QDesktopServices.unsetUrlHandler(scheme)
