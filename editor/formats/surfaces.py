"""The picture of whatever a scenario is played on, for images and one-page maps."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ..art.mapart import MapStyle
from ..edits.hexlists import read_hexes
from ..hexes import Hex
from ..hexes.geometry import centre
from ..maps.assemble import assemble
from ..maps.frame import Frame
from ..model.errors import InputError
from ..model.scenario import Scenario
from .options import Options
from .picture import MapPicture, Picture
from .tablepicture import TablePicture


def has_hexes(scenario: Scenario) -> bool:
    return bool(scenario.map.placements)


def picture_of(scenario: Scenario, layers: Collection[str], options: Options) -> Picture:
    if scenario.tabletop:
        if options.hexes is not None:
            raise InputError("An open table has no hexes to choose among.")
        return TablePicture(scenario, layers, options.ink_saving)
    hexes = None
    if options.hexes is not None:
        frame = assemble(scenario.map).frame
        hexes = [at for name in options.hexes for at in _named(frame, name)]
    style = MapStyle(ink_saving=options.ink_saving)
    return MapPicture(scenario, layers, side=options.side, hexes=hexes, style=style)


def _named(frame: Frame, name: str) -> Iterator[Hex]:
    """Some hexes, or the rectangle between two: by printed column and row, if one board has both."""
    start, colon, end = name.partition(":")
    if not colon or frame.find(name) is not None:
        spots, faults = read_hexes(frame, name)
        return iter([_hex(frame, name.strip())] if faults or not spots else frame.hexes(spots))
    first, last = _hex(frame, start), _hex(frame, end)
    board = next((each for each in frame.holders(first) if each in frame.holders(last)), None)
    place = board.cell if board else centre
    (left, right), (top, bottom) = map(sorted, zip(place(first), place(last), strict=True))
    return (at for at in frame if left <= place(at)[0] <= right and top <= place(at)[1] <= bottom)


def _hex(frame: Frame, label: str) -> Hex:
    if (at := frame.find(label)) is None:
        raise InputError(f"The map has no hex {label!r}. Its labels are like {frame.label(min(frame))}.")
    return at
