"""A tile layer's cells, from any of Tiled's encodings."""

from __future__ import annotations

import base64
import sys
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.errors import FileError
from ...model.limits import MAX_FILE_BYTES, MAX_HEXES
from ...model.parsing import SIZE_LIMIT
from .records import Chunk, Layer, Map

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# A row for each cell that has a tile: x, y, and the tile's number with its flags.
Cells = NDArray[np.int64]

TOO_MANY = f"it has more hexes than the limit of {MAX_HEXES:,}"
_CELL_BYTES = 4
_BLOCK = 2**20
# With this, zlib takes its own header and gzip's alike.
_EITHER_HEADER = zlib.MAX_WBITS | 32


class _Unusable(Exception):
    pass


class Decoder:
    """It holds all of a map's layers together to the limit on a file's size."""

    def __init__(self, path: Path, record: Map) -> None:
        self._path, self._map = path, record
        self._room = MAX_FILE_BYTES

    def cells(self, layer: Layer) -> Cells:
        place, found = f"layer {layer.name!r}", [np.empty((0, 3), np.int64)]
        if layer.chunks is not None:
            parts = [(chunk, f"{place}, chunk at {chunk.x},{chunk.y}") for chunk in layer.chunks]
        elif self._map.infinite and not str(layer.data or "").strip():
            parts = []
        else:
            size = {"width": layer.width or self._map.width, "height": layer.height or self._map.height}
            parts = [(layer.model_copy(update=size), place)]
        tiles = 0
        for chunk, where in parts:
            try:
                numbers = self._numbers(chunk, layer)
                tiles += int(np.count_nonzero(numbers))
                if tiles > MAX_HEXES:
                    raise _Unusable(TOO_MANY)
            except _Unusable as cause:
                raise FileError(self._path, str(cause), where) from cause
            filled = np.flatnonzero(numbers)
            ys, xs = np.divmod(filled, chunk.width)
            found.append(np.column_stack((xs + chunk.x, ys + chunk.y, numbers[filled])))
        return np.concatenate(found)

    def _numbers(self, chunk: Chunk, layer: Layer) -> NDArray[np.uint32]:
        count, shape = chunk.width * chunk.height, f"{chunk.width:,} by {chunk.height:,}"
        self._room -= count * _CELL_BYTES
        if self._room < 0:
            raise _Unusable(f"with its {shape} cells, the map unpacks to more than {SIZE_LIMIT}")
        if layer.encoding not in ("", "csv", "base64"):
            raise _Unusable(f"the encoding {layer.encoding!r} is not one of Tiled's: csv or base64")
        if isinstance(chunk.data, str) and layer.encoding == "base64":
            data = _unpacked(chunk.data, layer.compression, count * _CELL_BYTES)
            numbers = np.frombuffer(data, "<u4", len(data) // _CELL_BYTES)
            too_long = len(data) > count * _CELL_BYTES
        else:
            numbers = _listed(chunk.data)
            too_long = len(numbers) > count
        if too_long:
            raise _Unusable(f"it has more than the {count:,} cells of a layer {shape}")
        if len(numbers) < count:
            raise _Unusable(f"it is truncated: it has {len(numbers):,} cells, and {shape} needs {count:,}")
        return numbers


def _listed(data: Any) -> NDArray[np.uint32]:
    if isinstance(data, str):
        text = data.strip().removesuffix(",")
        count, blocks = (text.count(",") + 1 if text else 0), _split(text)
    elif isinstance(data, list | None):
        count, blocks = len(data or ()), iter([data or []])
    else:
        raise _Unusable("its data should be a list of tile numbers")
    numbers, tiles = np.zeros(count, np.uint32), 0
    for index, given in enumerate(chain.from_iterable(blocks)):
        if given not in (0, "0"):
            text = str(given).strip().removesuffix(".0")
            if not (text.isascii() and text.isdigit() and len(text) <= 10 and int(text) < 2**32):
                raise _Unusable(f"cell {index + 1:,} should be a tile's number, not {text[:40]!r}")
            numbers[index] = number = int(text)
            if number and (tiles := tiles + 1) > MAX_HEXES:
                raise _Unusable(TOO_MANY)
    return numbers


def _split(text: str) -> Iterator[list[str]]:
    """A block at a time, as millions of small strings would fill the memory."""
    start = 0
    while text and start <= len(text):
        end = found if (found := text.find(",", start + _BLOCK)) >= 0 else len(text)
        yield text[start:end].split(",")
        start = end + 1


def _unpacked(text: str, compression: str, size: int) -> bytes:
    """Never more than a byte over `size`."""
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise _Unusable("it is truncated or damaged: its data is not valid base64") from error
    if not compression:
        return data
    if compression not in ("zlib", "gzip", "zstd"):
        raise _Unusable(f"the compression {compression!r} is not one of Tiled's: zlib, gzip or zstd")
    unpacker = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(_EITHER_HEADER)
    try:
        data = unpacker.decompress(data, size + 1)
    except (zlib.error, zstd.ZstdError) as error:
        raise _Unusable(f"its {compression} data is damaged") from error
    if len(data) <= size and not unpacker.eof:
        raise _Unusable(f"it is truncated: its {compression} data stops short")
    return data
