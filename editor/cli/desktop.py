"""Whether Qt can start here, and the fix when it cannot.

Qt aborts the process when it lacks a library or a display, so a process of its own tries first.
"""

from __future__ import annotations

import ctypes
import os
import shutil
import subprocess
import sys

# What Qt loads from a Linux system: each library's package for apt, and for dnf.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libX11.so.6": ("libx11-6", "libX11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libzstd.so.1": ("libzstd1", "libzstd"),
}
_X11 = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
_WAYLAND = {
    "libwayland-client.so.0": ("libwayland-client0", "libwayland-client"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor"),
}

# It leaves before Qt can abort, which would dump core and may open a crash reporter.
_TRIAL = """
import os, sys
from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

def report(kind, context, message):
    if kind == QtMsgType.QtFatalMsg:
        os._exit(1)
    print(message, file=sys.stderr, flush=True)

qInstallMessageHandler(report)
QApplication([])
os._exit(0)
"""
_PATIENCE_SECONDS = 60

_GET_A_DISPLAY = (
    "Run it from a desktop session, or connect with `ssh -X`. For a virtual display, install the xvfb "
    "package and run `xvfb-run hexwright`.\nThe other commands need no display: see `hexwright --help`."
)


def obstacle() -> str | None:
    """Why the window cannot open, with the fix; None when it can."""
    if sys.platform != "linux":
        return None
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    x11, wayland = os.environ.get("DISPLAY"), os.environ.get("WAYLAND_DISPLAY")
    if not (platform or x11 or wayland):
        lacking = _lacking(_ALWAYS | _X11)
        no_display = f"There is no display to open the editor on. {_GET_A_DISPLAY}"
        return f"{no_display}\n{lacking}" if lacking else no_display
    complaint = _try_qt()
    if complaint is None:
        return None
    needed = dict(_ALWAYS)
    if "xcb" in platform or (x11 and not platform):
        needed |= _X11
    if "wayland" in platform or (wayland and not platform):
        needed |= _WAYLAND
    if lacking := _lacking(needed):
        return lacking
    if "could not connect to display" in complaint or "wl_display" in complaint:
        display = x11 or wayland
        cause = f"The display {display} does not answer." if display else "There is no display."
        return f"{cause} {_GET_A_DISPLAY}"
    fix = (
        f"QT_QPA_PLATFORM is set to {platform!r}; unset it and try again."
        if platform
        else "Reinstall Qt with `pip install --force-reinstall PySide6-Essentials`."
    )
    return f"Qt cannot start: {complaint}\n{fix}"


def _try_qt() -> str | None:
    """None if Qt starts; otherwise what it said."""
    try:
        trial = subprocess.run(
            [sys.executable, "-P", "-c", _TRIAL],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return "could not connect to display"
    if trial.returncode == 0:
        return None
    lines = trial.stderr.strip().splitlines() or ["it gave no reason"]
    return lines[-1] if "Traceback" in trial.stderr else "\n".join(lines)


def _lacking(needed: dict[str, tuple[str, str]]) -> str | None:
    missing = {name: packages for name, packages in needed.items() if not _loads(name)}
    if not missing:
        return None
    apt, dnf = (" ".join(dict.fromkeys(names)) for names in zip(*missing.values(), strict=True))
    commands = {"apt-get": f"sudo apt-get install {apt}", "dnf": f"sudo dnf install {dnf}"}
    usable = [command for tool, command in commands.items() if shutil.which(tool)] or commands.values()
    heading = f"Qt needs system libraries that are missing here: {', '.join(missing)}. Install them with:"
    return "\n    ".join([heading, *usable])


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
