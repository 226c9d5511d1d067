"""Every control has a name and a tooltip, Tab reaches it in reading order, and each window fits a laptop."""

import importlib
import pkgutil
from random import Random

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QScreen
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QVBoxLayout

from hexwright import widgets
from hexwright.edits.items import remove_item
from hexwright.engine.throws import Throw
from hexwright.model import library
from hexwright.model.problems import Where
from hexwright.model.replay import Note
from hexwright.rulesets import ruleset
from hexwright.widgets.document import Document
from hexwright.widgets.finding.screenkeys import PLAY, SCREEN_KEYS
from hexwright.widgets.forms.form import Form
from hexwright.widgets.forms.parts import PARTS
from hexwright.widgets.forms.popout import PopOut
from hexwright.widgets.play.record import resuming
from hexwright.widgets.play.screen import PlayScreen
from hexwright.widgets.play.seatbox import SettingsDialog, profile
from hexwright.widgets.play.seating import Seating
from hexwright.widgets.play.tester.dice import DiceDialog
from hexwright.widgets.play.tester.notes import NoteDialog
from hexwright.widgets.replay.opening import read
from hexwright.widgets.replay.viewer import open_replay
from hexwright.widgets.safety.faultdialog import FaultDialog
from hexwright.widgets.safety.recovering import _Offer
from hexwright.widgets.timeline.window import TimelineWindow
from hexwright.widgets.tracing.aligning import AlignDialog
from tests.library.everything import EVERYTHING
from tests.tiled.maps import tmx
from tests.window import audit
from tests.window.monkey.pen import begun, by_game, penned
from tests.window.tour import Tour


def edit(tour, scenario):
    window, document = tour.window, Document(scenario)
    window.edit(document)
    tour.look(window.editor.docks["palette"])
    tour.forms()
    tour.add_one_of_each()
    for _, unit in list(scenario.units())[:1]:
        tour.form(document, Where(part="unit", id=unit.id))
    document.history.setIndex(0)


def play(tour, scenario):
    window = tour.window
    window.sit(PlayScreen(scenario, ruleset(scenario.ruleset), Seating(bots={}, seed=1)))
    tour.look(window)
    listed = {key for place, keys in SCREEN_KEYS.items() if place.startswith(PLAY) for key in keys}
    assert window.playing.keys._bound.keys() <= listed, "Help must list every key of the play-test"
    tour.commands(window.playing)
    assert window.leave_play()
    tour.open(lambda: open_replay(window, begun(scenario)))


def rare_dialogs(tour, folder):
    """Those that only a particular file, selection or position leads to."""
    window, basic = tour.window, library.scenario("basic")
    window.edit(document := Document(EVERYTHING))
    frame, replay = document.hexmap.frame, begun(basic)
    document.select_hexes([min(frame)])
    (folder / "map.tmx").write_text(tmx())
    ogre, form = ruleset("ogre"), Form(document, window.toolbox)
    bot = next(name for name in ogre.bots if profile(ogre, name).settings)
    for run in (
        window.commands["select.overlay"].trigger,
        lambda: window.filing.open(folder / "map.tmx"),
        lambda: document.commit("Remove", remove_item(EVERYTHING, Where(part="zone", id="zq-hill"))),
        lambda: TimelineWindow.show_for(document),
        lambda: PopOut(window, form, "Title", lambda form: form.text(("title",), "Title")).open(),
        lambda: AlignDialog(window, frame, QImage(40, 30, QImage.Format.Format_RGB32), None).open(),
        lambda: SettingsDialog(window, bot, profile(ogre, bot), {}).open(),
        lambda: NoteDialog(window, Note(turn=1, text=""), frame, 1, "Red").open(),
        lambda: DiceDialog(window, None, Throw(6), "Red").open(),
        lambda: resuming._Joining(window, replay, read(replay).match).open(),
        lambda: _Offer(window, []).open(),
        lambda: FaultDialog(window, "About").open(),
    ):
        window.commands.refresh()
        tour.open(run)


def our_dialogs():
    for module in pkgutil.walk_packages(widgets.__path__, "hexwright.widgets."):
        for each in vars(importlib.import_module(module.name)).values():
            if isinstance(each, type) and issubclass(each, QDialog) and each.__module__ == module.name:
                yield each


def test_every_control_is_explained_and_within_reach(user, tmp_path, monkeypatch):
    window, raised = user.window, []
    window.setUpdatesEnabled(False)
    # Nothing here looks at a picture.
    monkeypatch.setattr("hexwright.widgets.export.preview.Preview.want", lambda *_: None)
    laptop = QRect(0, 0, 1366, 728)
    monkeypatch.setattr(QScreen, "availableGeometry", lambda screen: laptop)
    monkeypatch.setattr(QScreen, "availableSize", lambda screen: laptop.size())
    with penned(tmp_path, Random(1), raised.append):
        tour = Tour(window)
        tour.look(window)
        edit(tour, EVERYTHING)
        for name, dock in window.editor.docks.items():
            window.editor.reveal(name)
            tour.audit(dock)
        for names in by_game().values():
            scenario = library.scenario(names[0])
            if scenario.ruleset == EVERYTHING.ruleset:
                window.edit(Document(scenario))
            else:
                edit(tour, scenario)
            tour.audit(window)
            tour.commands(window, "help.manual", "help.about")
            tour.open(window.commands["lab.open"].trigger)
            tour.look(window)
            play(tour, scenario)
        rare_dialogs(tour, tmp_path)
        tour.end()
    assert not raised
    assert not tour.faults, "\n".join(sorted(tour.faults))
    assert tour.parts >= PARTS.keys()
    missed = sorted(each.__name__ for each in set(our_dialogs()) - tour.dialogs)
    assert not missed, "add these to `rare_dialogs`"


def test_the_audit_finds_each_kind_of_fault(qtbot):
    dialog = QDialog()
    qtbot.addWidget(dialog)
    column = QVBoxLayout(dialog)
    parrot, aloof, nameless = QPushButton("Go"), QPushButton("Stop"), QLineEdit()
    parrot.setToolTip("Go.")
    aloof.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    nameless.setMinimumHeight(800)
    for each in (parrot, aloof, nameless):
        column.addWidget(each)
    dialog.show()
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)
    found = "\n".join(audit.faults(dialog))
    for kind in ("no name", "no tooltip", "only repeats", "Tab does not reach", "QDialog needs"):
        assert kind in found
