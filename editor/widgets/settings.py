"""What Hexwright remembers between runs."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from ..model.personal import home

_MOST_RECENT = 8


class Settings:
    """A missing or mangled value reads as its default."""

    def __init__(self) -> None:
        self._store = QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self._store.value(key)
        return value if isinstance(value, str) else default

    def flag(self, key: str, default: bool) -> bool:
        return self.text(key, "yes" if default else "no") == "yes"

    def blob(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def set(self, key: str, value: str | bool | QByteArray) -> None:
        self._store.setValue(key, ("yes" if value else "no") if isinstance(value, bool) else value)
        self._store.sync()

    def recent_files(self) -> list[Path]:
        return [Path(line) for line in self.text("recent").split("\n") if line]

    def remember_file(self, path: Path) -> None:
        self.set(
            "recent", "\n".join(map(str, list(dict.fromkeys([path, *self.recent_files()]))[:_MOST_RECENT]))
        )

    def forget_file(self, path: Path) -> None:
        self.set("recent", "\n".join(str(other) for other in self.recent_files() if other != path))
