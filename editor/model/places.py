"""How documents name hexes and hexsides."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from ..hexes import Cell, Hex, Hexside


class Spot(NamedTuple):
    """A hex anchored to a placed board, so that it follows the board. Written `main:0104`."""

    placement: str
    cell: Cell

    def __str__(self) -> str:
        return f"{self.placement}:{self.cell.label()}"

    @staticmethod
    def parse(text: str) -> Spot:
        placement, colon, label = text.rpartition(":")
        if not colon:
            raise ValueError(f"{text!r} should name a placed board and a hex, such as main:0104")
        return Spot(placement.strip(), Cell.parse(label))


class Border(NamedTuple):
    """The hexside between two cells of a board; one may lie just off it. Written `0104-0204`."""

    a: Cell
    b: Cell

    @staticmethod
    def between(a: Cell, b: Cell) -> Border:
        return Border(a, b) if a < b else Border(b, a)

    def __str__(self) -> str:
        return f"{self.a.label()}-{self.b.label()}"

    @staticmethod
    def parse(text: str) -> Border:
        a, dash, b = text.partition("-")
        if not dash:
            raise ValueError(f"{text!r} should name two adjacent hexes, such as 0104-0204")
        return Border.between(Cell.parse(a), Cell.parse(b))


_FURTHEST = 100_000


def _parse_offset(text: str) -> Hex:
    try:
        q, r = map(int, text.split(","))
    except ValueError:
        raise ValueError(f"{text!r} should be two steps from the middle hex, such as 1,-2") from None
    if max(abs(q), abs(r)) > _FURTHEST:
        raise ValueError(f"{text!r} is too far away")
    return Hex(q, r)


def _parse_offset_side(text: str) -> Hexside:
    a, slash, b = text.partition("/")
    if not slash or _parse_offset(a).distance(_parse_offset(b)) != 1:
        raise ValueError(f"{text!r} should name two adjacent hexes, such as 0,0/0,1")
    return Hexside.between(_parse_offset(a), _parse_offset(b))


def _offset(at: Hex) -> str:
    return f"{at.q},{at.r}"


def _offset_side(side: Hexside) -> str:
    return "/".join(map(_offset, side))


class _AsText:
    """Stores a value as a string, as a field and as a key alike."""

    def __init__(self, kind: type, parse: Callable[[str], Any], show: Callable[[Any], str], pattern: str):
        self._kind, self._parse, self._show, self._pattern = kind, parse, show, pattern

    def _read(self, value: object) -> Any:
        if isinstance(value, self._kind):
            return value
        if not isinstance(value, str):
            raise ValueError("a hex is written as text, in quotes")
        return self._parse(value)

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        write = core_schema.plain_serializer_function_ser_schema(lambda value: self._show(value))
        return core_schema.no_info_plain_validator_function(self._read, serialization=write)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Any:
        return {"type": "string", "pattern": self._pattern}


CellText = Annotated[Cell, _AsText(Cell, Cell.parse, Cell.label, r"^\d{3,8}$")]
SpotText = Annotated[Spot, _AsText(Spot, Spot.parse, str, r"^[^:]+:\d{3,8}$")]
BorderText = Annotated[Border, _AsText(Border, Border.parse, str, r"^\d{3,8}-\d{3,8}$")]
OffsetText = Annotated[Hex, _AsText(Hex, _parse_offset, _offset, r"^-?\d+,-?\d+$")]
OffsetSideText = Annotated[Hexside, _AsText(Hexside, _parse_offset_side, _offset_side, r"^[-\d,]+/[-\d,]+$")]
