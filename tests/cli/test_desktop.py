"""Opening the editor. Qt really is started here, against a missing display or an unloadable library."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from hexwright import save
from hexwright.model import library

DESKTOP = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks displays and libraries")


def start(*words, **variables):
    environment = {name: value for name, value in os.environ.items() if name not in DESKTOP} | variables
    return subprocess.run([sys.executable, "-m", *words], env=environment, capture_output=True, text=True)


def without(library_name, folder):
    """An empty file ahead of the real library makes the loader refuse it."""
    (folder / library_name).touch()
    return {"LD_LIBRARY_PATH": str(folder)}


@linux
def test_no_display_names_the_ways_to_get_one(hexwright, monkeypatch):
    for name in DESKTOP:
        monkeypatch.delenv(name, raising=False)
    run = hexwright("basic")
    assert run.status == 2
    assert "There is no display" in run.err
    assert "ssh -X" in run.err


@linux
def test_a_dead_display_is_a_message_and_not_an_abort(hexwright, monkeypatch, tmp_path):
    for name in DESKTOP:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISPLAY", str(tmp_path / "dead"))
    run = hexwright("")
    assert run.status == 2
    # A machine that only runs the tests may lack X11's libraries, which is said first.
    assert "dead does not answer" in run.err or "libraries that are missing" in run.err


@linux
def test_a_missing_x11_library_names_its_package(tmp_path):
    run = start("hexwright", DISPLAY=str(tmp_path / "dead"), **without("libxcb-cursor.so.0", tmp_path))
    assert run.returncode == 2
    assert "libxcb-cursor0" in run.stderr or "xcb-util-cursor" in run.stderr


@linux
def test_the_tests_name_a_missing_package_too(tmp_path):
    run = start("pytest", "--collect-only", __file__, **without("libEGL.so.1", tmp_path))
    assert run.returncode == pytest.ExitCode.USAGE_ERROR
    assert "install libegl1" in run.stderr or "install libglvnd-egl" in run.stderr
    assert "Traceback" not in run.stdout + run.stderr


@linux
def test_a_wrong_platform_is_a_message_and_not_an_abort(hexwright, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "amiga")
    run = hexwright("")
    assert run.status == 2
    assert "QT_QPA_PLATFORM is set to 'amiga'" in run.err


def test_the_window_is_given_the_target(hexwright, monkeypatch):
    opened = []
    monkeypatch.setattr("hexwright.cli.commands.obstacle", lambda: None)
    monkeypatch.setattr("hexwright.widgets.app.run", lambda target: opened.append(target) or 0)
    save(library.board("ogre"), "mine.hwboard")
    for words in ("", "basic", "mine.hwboard", "basic --set armor=3"):
        assert hexwright(words).status == 0
    assert opened[:3] == [None, "basic", Path("mine.hwboard")]
    assert opened[3].parameters[0].value == 3
