"""Installs Hexwright into .venv beside this file, when it needs to, and runs it.

    python run.py [ARGUMENTS]           the `hexwright` command; with no arguments, the editor
    python run.py --test [ARGUMENTS]    the tests, with no display; the arguments are pytest's

It keeps to the syntax of Python 3.6, so that an old Python can say that it is too old.
"""

import hashlib
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What was installed, and from which pyproject.toml.
STAMP = VENV / "hexwright-installed"


def fail(message):
    print(message, file=sys.stderr)
    sys.exit(2)


def succeeds(*command):
    """Its output goes to stderr, so that stdout is the `hexwright` command's alone."""
    try:
        return subprocess.call([str(word) for word in command], stdout=sys.stderr) == 0
    except OSError:
        return False


def create_venv():
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        fail(
            "This Python lacks its venv module. On Debian or Ubuntu, install it with:\n"
            f"    sudo apt-get install python3.{sys.version_info[1]}-venv"
        )
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        fail(f"Could not create {VENV}. Check that you may write to {ROOT}, and that the disk has room.")


def install(testing):
    source = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    plain = hashlib.sha256(source).hexdigest()
    with_tests = plain + " test"
    installed = STAMP.read_text() if STAMP.is_file() and PYTHON.exists() else ""
    if installed == with_tests or (installed == plain and not testing):
        return
    print(f"Installing Hexwright into {VENV}. The first time takes a minute or two.", file=sys.stderr)
    if not (PYTHON.exists() and (PYTHON.parent / ("pip.exe" if os.name == "nt" else "pip")).exists()):
        create_venv()
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, "--editable", f"{ROOT}[test]" if testing else ROOT):
        fail(
            "The installation failed; pip's reason is above. Check your network connection and run this "
            f"again. To start afresh, delete {VENV}."
        )
    STAMP.write_text(with_tests if testing else plain)


def main(arguments):
    if sys.version_info < OLDEST:
        fail(
            f"Hexwright needs Python {OLDEST[0]}.{OLDEST[1]} or later, and this is "
            f"{sys.version_info[0]}.{sys.version_info[1]}. Get a newer one from python.org or your package "
            "manager, and run this again with it."
        )
    testing = arguments[:1] == ["--test"]
    install(testing)
    if testing:
        offscreen = dict(os.environ, QT_QPA_PLATFORM="offscreen")
        pytest = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
        return subprocess.call([*pytest, *arguments[1:]], cwd=ROOT, env=offscreen)
    return subprocess.call([str(PYTHON), "-P", "-m", "hexwright", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
