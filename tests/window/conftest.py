import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QApplication

from hexwright.widgets.window import MainWindow
from tests.window.user import User


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch):
    """Starts the program, with settings of its own, as often as a test likes."""
    monkeypatch.setenv("HEXWRIGHT_HOME", str(tmp_path / "home"))
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    windows = []

    def start():
        window = MainWindow()
        windows.append(window)
        window.showNormal()
        window.resize(1366, 740)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return User(qtbot, window)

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
def user(launch):
    return launch()


@pytest.fixture
def blank(user):
    """A user with a new scenario of 10 by 8 clear hexes."""
    user.new_scenario(10, 8)
    return user


@pytest.fixture
def basic(user):
    user.click_tile(user.window.start.library, "basic")
    return user
