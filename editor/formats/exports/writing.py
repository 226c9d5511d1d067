"""Putting an export on the disk. It replaces an earlier export, but no other work unless it is told to."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from ...model import files
from ...model.board import Board
from ...model.errors import FileError
from ...model.overlay import Overlay
from ...model.replay import Replay
from ...model.scenario import Scenario
from ..images import png_chunk
from ..svg import MAKER

_MAKER = MAKER.encode()
_PNG_MARK = png_chunk(b"tEXt", b"Software\0Hexwright")
_PNG_HEADER, _HEAD = 33, 4096
_PDF_MARKS = (b"/Creator (Hexwright)", b"/Creator (\xfe\xff" + "Hexwright".encode("utf-16-be"))


class Occupied(FileError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "it already holds other work. Choose another name, or force its replacement")
        self.path = path


def require_room(path: Path) -> None:
    """What no force overcomes. It is quick, so ask before the work as well."""
    try:
        if not path.parent.is_dir():
            raise FileError(path, f"cannot be saved: there is no folder {path.parent}")
        if path.exists() and not path.is_file():
            raise FileError(path, "cannot be saved: it is a folder or a device, not a file")
        if path.exists() and not path.stat().st_mode & 0o222:
            raise FileError(path, "cannot be saved: it is read-only")
    except OSError as error:
        raise FileError(path, f"cannot be saved: {error.strerror or error}") from error
    for kind in (Scenario, Board, Overlay, Replay):
        if files.holds(path, kind):
            raise FileError(path, f"this is a Hexwright {files.noun(kind)}. Choose another name")


def write_files(made: Mapping[Path, bytes], replaceable: Collection[Path] = ()) -> None:
    """Each is whole or untouched, and none is written if one is refused."""
    marked = {path: _marked(data) for path, data in made.items()}
    for path, data in marked.items():
        require_room(path)
        if path not in replaceable and _holds_other_work(path, data):
            raise Occupied(path)
    for path, data in marked.items():
        files.write_bytes(data, path)


def _marked(data: bytes) -> bytes:
    """With a mark for `_holds_other_work`, in a place that other programs do not keep when they save."""
    if data.startswith(b"\x89PNG"):
        return data[:_PNG_HEADER] + _PNG_MARK + data[_PNG_HEADER:]
    if data.startswith(b"PK\x03\x04"):
        buffer = BytesIO(data)
        with ZipFile(buffer, "a") as archive:
            archive.comment = _MAKER
        return buffer.getvalue()
    return data


def _holds_other_work(path: Path, data: bytes) -> bool:
    try:
        old = path.read_bytes()
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    head = old[:_HEAD]
    is_export = (
        head.startswith(_PNG_MARK, _PNG_HEADER)
        or old.endswith(_MAKER)
        # An annotated PDF keeps its beginning, and gains another end.
        or (old.count(b"\n%%EOF") == 1 and any(mark in head for mark in _PDF_MARKS))
        or b'"><desc>' + _MAKER in head
        # Tiled signs what it saves.
        or (b'"hexagonal"' in head and b'"ruleset"' in old and b"tiledversion" not in old)
    )
    return not (is_export or old in (b"", data))
