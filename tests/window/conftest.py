import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QApplication

from hexwright.widgets.bookshelf import Bookshelf
from hexwright.widgets.window import MainWindow
from tests.window.chunks import share_chunks
from tests.window.user import NEVER_MS, User, settle


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch, request):
    """Starts the program, with settings of its own, as often as a test likes.

    Its work in the background costs more than most tests do. So unless the test is marked `background_work`,
    the validator waits for `User.problems` and the library's covers get no maps.
    """
    if not request.node.get_closest_marker("background_work"):
        monkeypatch.setattr(Bookshelf, "_drawing", lambda shelf: iter(()))
        monkeypatch.setattr("hexwright.widgets.validation._PAUSE_MS", NEVER_MS)
    share_chunks(monkeypatch)
    monkeypatch.setenv("HEXWRIGHT_HOME", str(tmp_path / "home"))
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    windows = []

    def start(first=lambda user: None):
        window = MainWindow()
        window.setUpdatesEnabled(not request.node.get_closest_marker("unpainted"))
        windows.append(window)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1366, 740)
        user = User(qtbot, window)
        first(user)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        settle()
        return user

    yield start
    for window in windows:
        if window.playing:
            window.playing.shut_down()
            window.playing = None
        for canvas in window.editor.canvases:
            canvas.document.history.setClean()
        window.close()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def user(launch, request):
    """A test that begins with a document has it from the start, as when the command names a file."""
    if "blank" in request.fixturenames:
        return launch(lambda user: user.blank_scenario(10, 8))
    if "basic" in request.fixturenames:
        return launch(lambda user: user.window.filing.open("basic"))
    return launch()


@pytest.fixture
def blank(user):
    """A user with a new scenario of 10 by 8 clear hexes."""
    return user


@pytest.fixture
def basic(user, request):
    assert "blank" not in request.fixturenames
    return user
