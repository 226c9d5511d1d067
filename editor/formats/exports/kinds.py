"""The table of exports. A new kind is a function that plans it, and a row."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from ...model.errors import InputError
from ...model.problems import counted
from ...model.scenario import Scenario
from .. import images, margins
from ..book import PARTS, book_pages
from ..book.maps import detail_at
from ..counters import counter_pages
from ..lengths import HEX_RANGE, INCH, both_ways, require_within
from ..nets import has_dice, net_pages
from ..options import Options
from ..paper import MM, PAPERS, Page, Paper, Progress, inside, pdf
from ..picture import BOARD, FINE, Picture
from ..poster import extent, poster_pages, thriftier
from ..surfaces import has_hexes, picture_of
from ..svg import require_svg, svg
from ..text import markdown, odt
from ..tiled.writing import tiled_files
from ..vassal import vmod
from .kind import Kind, Plan

_HEADING = 9 * MM
_A0 = Paper("a0", "A0", 841, 1189)


def _card(scenario: Scenario, options: Options) -> Plan:
    parts = PARTS if options.parts is None else options.parts
    paper = PAPERS.get(options.paper)
    pages = book_pages(scenario, parts, paper=paper, side=options.side, ink_saving=options.ink_saving)
    if not pages:
        raise InputError("There is nothing to print: this scenario has none of the chosen parts.")
    return _printed(scenario, options, pages)


def _map(scenario: Scenario, options: Options) -> Plan:
    picture = _picture(scenario, options)
    whole = picture.bounds
    size = PAPERS.get(options.paper, _A0).size(landscape=whole.width() > whole.height())
    room = inside(size).adjusted(0, _HEADING, 0, 0)
    scale = min(room.width() / whole.width(), room.height() / whole.height())

    def paint(painter: QPainter) -> None:
        heading = QRectF(inside(size).topLeft(), QSizeF(room.width(), _HEADING))
        margins.write_line(painter, heading, scenario.title, 14, bold=True)
        painter.translate(room.center() - whole.center() * scale)
        painter.scale(scale, scale)
        picture.paint(painter, detail=detail_at(scale))

    fact = f"Each {picture.unit_name} comes out at {both_ways(picture.unit * scale / MM)}."
    return _printed(scenario, options, [Page("Map", size, paint)], fact)


def _poster(scenario: Scenario, options: Options) -> Plan:
    pages = poster_pages(
        scenario,
        PAPERS.get(options.paper),
        options.hex_size,
        overlap_mm=options.overlap,
        layers=options.layers or (),
        side=options.side,
        ink_saving=options.ink_saving,
    )
    whole = f"The map is {extent(_picture(scenario, options), options.hex_size)}."
    fact = f"Hexes are {both_ways(options.hex_size)} across the flats. Print at 100%."
    paper = PAPERS.get(options.paper)
    if paper and (thrift := thriftier(scenario, paper, options.hex_size, options.overlap)):
        whole += f" With {both_ways(thrift[0])} hexes it would take {counted(thrift[1], 'sheet')}."
    return _printed(scenario, options, pages, fact, whole)


def _counters(scenario: Scenario, options: Options) -> Plan:
    pages = counter_pages(
        scenario,
        PAPERS.get(options.paper),
        options.hex_size,
        counter_mm=options.counter_size,
        backs=options.backs,
        side=options.side,
        ink_saving=options.ink_saving,
    )
    fact = "Print at 100%, on both sides, flipped on the long edge." if options.backs else "Print at 100%."
    return _printed(scenario, options, pages, fact, duplex=options.backs)


def _nets(scenario: Scenario, options: Options) -> Plan:
    pages = net_pages(scenario, PAPERS.get(options.paper), side=options.side, ink_saving=options.ink_saving)
    return _printed(scenario, options, pages, "Print at 100%, on one side of thin card.")


def _png(scenario: Scenario, options: Options) -> Plan:
    picture, pixels = _picture(scenario, options), options.pixels
    require_within("A hex", options.hex_size, HEX_RANGE)
    images.require_png(picture, pixels)
    printed = f"Prints at {pixels * INCH / options.hex_size:.0f} dpi, at {both_ways(options.hex_size)}"
    facts = [*_image_facts(picture, pixels), f"{printed} to the {picture.unit_name}."]
    return _one_file(partial(images.png, picture, pixels, options.hex_size), facts, picture)


def _svg(scenario: Scenario, options: Options) -> Plan:
    picture, pixels = _picture(scenario, options), options.pixels
    require_svg(picture)
    return _one_file(partial(svg, picture, pixels, scenario.title), _image_facts(picture, pixels), picture)


def _markdown(scenario: Scenario, options: Options) -> Plan:
    text = markdown(scenario, options.side)
    return Plan(lambda out, progress: {out: text.encode()}, ["The card's words, with no map."], text=text)


def _odt(scenario: Scenario, options: Options) -> Plan:
    facts = ["The file also has a picture of the map."]
    text = markdown(scenario, options.side)
    return Plan(lambda out, progress: {out: odt(scenario, options.side)}, facts, text=text, formatted=True)


def _vassal(scenario: Scenario, options: Options) -> Plan:
    def module(progress: Progress) -> bytes:
        return vmod(scenario, side=options.side, layers=options.layers or (), progress=progress)

    fact = "Made for VASSAL 3.5 or later, with the map, the counters, the dice and the scenario card."
    return _one_file(module, [fact], _picture(scenario, options))


def _tiled(scenario: Scenario, options: Options) -> Plan:
    fact = "Keep the tileset's picture, which is saved beside it. Units and zones are left out."
    return Plan(partial(tiled_files, scenario), [fact], [_preview(_picture(scenario, options))])


def _picture(scenario: Scenario, options: Options) -> Picture:
    return picture_of(scenario, options.layers or (), options)


def _printed(
    scenario: Scenario, options: Options, pages: Sequence[Page], *facts: str, duplex: bool = False
) -> Plan:
    paper, size = PAPERS.get(options.paper), pages[0].size / MM
    name = paper.name if paper else f"{size.width():.0f} by {size.height():.0f} mm"
    return Plan(
        lambda out, progress: {out: pdf(pages, scenario.title, progress)},
        [f"{counted(len(pages), 'page')}, {name}.", *facts],
        pages,
        duplex=duplex,
    )


def _one_file(make: Callable[[Progress], bytes], facts: Sequence[str], picture: Picture) -> Plan:
    return Plan(lambda out, progress: {out: make(progress)}, facts, [_preview(picture)])


def _preview(picture: Picture) -> Page:
    def paint(painter: QPainter) -> None:
        painter.translate(QPointF() - picture.bounds.topLeft())
        picture.paint(painter, detail=min(painter.transform().m11(), FINE))

    return Page("", picture.bounds.size(), paint)


def _image_facts(picture: Picture, pixels: int) -> list[str]:
    size = images.image_size(picture, pixels)
    area = f"{round(size.width() * size.height() / 1e6, 1) or 'under 0.1'} megapixels"
    return [
        f"{size.width():,} by {size.height():,} pixels ({area}).",
        *picture.grid_lines(pixels / picture.unit),
    ]


def _needs_sides(scenario: Scenario) -> str:
    return "" if scenario.sides else "this is a map alone, with no sides or forces"


def _needs_counters(scenario: Scenario) -> str:
    return "this game is played with paper dice" if has_dice(scenario) else _needs_sides(scenario)


def _needs_dice(scenario: Scenario) -> str:
    return _needs_sides(scenario) if has_dice(scenario) else "this game is not played with paper dice"


def _needs_hexes(scenario: Scenario) -> str:
    return "" if has_hexes(scenario) else "this scenario has no map of hexes"


def _always(scenario: Scenario) -> str:
    return ""


_PAPER = ("paper", "ink_saving", "side")
_IMAGE = ("pixels", "ink_saving", "side", "hexes", "layers")
_TILED_HELP, _TILED_LAYERS = "The map for the Tiled editor, with a tileset of this art", BOARD - {"numbers"}
# In the menu's order. Of those with one suffix, the first that suits is the usual one.
KINDS = {
    kind.id: kind
    for kind in (
        Kind(
            "card",
            "Scenario booklet",
            "The scenario card, its record sheets and a reference sheet",
            ".pdf",
            (*_PAPER, "parts"),
            _card,
            _needs_sides,
            has_numbers=True,
        ),
        Kind(
            "map",
            "Map on one page",
            "The map, as large as the paper allows",
            ".pdf",
            (*_PAPER, "hexes", "layers"),
            _map,
            _always,
        ),
        Kind(
            "poster",
            "Poster map",
            "The map at true scale, on sheets to join",
            ".pdf",
            (*_PAPER, "hex_size", "overlap", "layers"),
            _poster,
            _needs_hexes,
            BOARD,
        ),
        Kind(
            "counters",
            "Counter sheets",
            "Counters for the forces, and the overlays in use",
            ".pdf",
            (*_PAPER, "hex_size", "counter_size", "backs"),
            _counters,
            _needs_counters,
            has_numbers=True,
        ),
        Kind(
            "nets",
            "Paper dice",
            "The dice as nets to fold, with tracking cards and Command Posts",
            ".pdf",
            _PAPER,
            _nets,
            _needs_dice,
            has_numbers=True,
        ),
        Kind(
            "png",
            "PNG image",
            "The map as pixels, for a virtual tabletop or a web page",
            ".png",
            (*_IMAGE, "hex_size"),
            _png,
            _always,
        ),
        Kind(
            "svg",
            "SVG drawing",
            "The map as shapes, for a drawing program",
            ".svg",
            _IMAGE,
            _svg,
            _always,
        ),
        Kind(
            "md",
            "Markdown text",
            "The scenario card, for a forum",
            ".md",
            ("side",),
            _markdown,
            _needs_sides,
            has_numbers=True,
        ),
        Kind(
            "odt",
            "ODT document",
            "The scenario card, for a word processor",
            ".odt",
            ("side",),
            _odt,
            _needs_sides,
            has_numbers=True,
        ),
        Kind(
            "vmod",
            "VASSAL module",
            "The map and counters, to play online",
            ".vmod",
            ("side", "layers"),
            _vassal,
            _needs_hexes,
            has_numbers=True,
        ),
        Kind("tmx", "Tiled map, TMX", _TILED_HELP, ".tmx", (), _tiled, _needs_hexes, _TILED_LAYERS),
        Kind("tmj", "Tiled map, TMJ", _TILED_HELP, ".tmj", (), _tiled, _needs_hexes, _TILED_LAYERS),
    )
}


def suited(scenario: Scenario) -> list[Kind]:
    return [kind for kind in KINDS.values() if not kind.obstacle(scenario)]
