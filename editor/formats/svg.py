"""A picture as SVG: shapes, with the user's words as text."""

from __future__ import annotations

import re
from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from PySide6.QtCore import QBuffer, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgGenerator

from ..art.words import Words
from ..model.errors import InputError
from .images import image_size
from .paper import Progress, unwatched
from .picture import Picture

MAKER = "Made with Hexwright"
# In squares of the picture's unit. Every tree is a shape, so a larger file would be too much for its readers.
_LARGEST = 5_000
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WORTH_SHARING = 60


def require_svg(picture: Picture) -> None:
    area = picture.bounds.width() * picture.bounds.height() / picture.unit**2
    if area > _LARGEST:
        raise InputError(
            f"This map is too large for SVG, which takes about {_LARGEST:,} times one {picture.unit_name}. "
            "Export part of it, or a PNG."
        )


def svg(picture: Picture, pixels: int, title: str, progress: Progress = unwatched) -> bytes:
    require_svg(picture)
    size, scale, corner = image_size(picture, pixels), pixels / picture.unit, -picture.bounds.topLeft()
    progress(0, 3)
    buffer = QBuffer()
    # The default, SVG Tiny, cannot clip.
    writer = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    writer.setOutputDevice(buffer)
    writer.setViewBox(QRectF(QPointF(), size))
    with QPainter(writer) as painter:
        painter.scale(scale, scale)
        painter.translate(corner)
        picture.paint(painter, words=False)
    progress(1, 3)
    drawn = fromstring(_NOT_XML.sub("", bytes(buffer.data().data()).decode()))
    _tidy(drawn)
    progress(2, 3)
    width, height = str(size.width()), str(size.height())
    names = {"xmlns": _SVG, "xmlns:xlink": _XLINK, "version": "1.1"}
    root = Element("svg", names, width=width, height=height, viewBox=f"0 0 {width} {height}")
    SubElement(root, "desc").text = MAKER
    SubElement(root, "title").text = title
    root.append(_shared(drawn))
    root.extend(each for each in drawn if each.tag not in ("title", "desc"))
    placing = f"scale({scale:.7f}) translate({corner.x():.3f} {corner.y():.3f})"
    text = SubElement(root, "g", {"text-anchor": "middle"}, id="words", transform=placing)
    for words in picture.words:
        text.extend(_text(words))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_NOT_XML.sub("", tostring(root, "unicode"))}\n'.encode()


def _tidy(parent: Element) -> None:
    """Qt opens a group at each change of state, used or not, and clips each afresh. Like ones become one."""
    kept: list[Element] = []
    for child in parent:
        _tidy(child)
        child.tag, child.tail = child.tag.rpartition("}")[2], "\n"
        if child.get("vector-effect") == "none":
            del child.attrib["vector-effect"]
        if child.tag != "g":
            kept.append(child)
        elif len(child):
            child.text = None
            if child.find(".//text") is None:
                child.attrib = {name: value for name, value in child.items() if not name.startswith("font-")}
            if kept and kept[-1].tag == "g" and kept[-1].attrib == child.attrib:
                kept[-1].extend(child)
            else:
                kept.append(child)
    parent[:] = kept


def _shared(drawn: Element) -> Element:
    """Each shape that recurs, such as a tree, is defined once."""
    shapes: dict[tuple[tuple[str, str], ...], list[Element]] = defaultdict(list)
    for path in drawn.iterfind(".//g/path"):
        if len(path.get("d", "")) > _WORTH_SHARING:
            shapes[tuple(path.items())].append(path)
    definitions = Element("defs")
    for shape, uses in shapes.items():
        if len(uses) > 1:
            name = f"s{len(definitions)}"
            SubElement(definitions, "path", dict(shape), id=name).tail = "\n"
            for use in uses:
                use.tag, use.attrib = "use", {"xlink:href": f"#{name}"}
    return definitions


def _text(words: Words) -> list[Element]:
    """Centred, and its own halo, so that it looks right in whichever font the reader has."""
    face = words.face
    setting = {
        "transform": f"translate({words.x:.2f} {words.y:.2f}) scale({words.scale:g})",
        "font-family": ", ".join(f"'{each}'" if " " in each else each for each in face.families),
        "font-size": str(face.pixels),
        "font-weight": "bold" if face.bold else "normal",
        "font-style": "italic" if face.italic else "normal",
    }
    inks = [_ink("fill", words.ink)]
    if words.halo:
        line = {"fill": "none", "stroke-width": f"{words.halo_width:g}", "stroke-linejoin": "round"}
        inks.insert(0, _ink("stroke", words.halo) | line)
    lines = [Element("text", setting | ink) for ink in inks]
    for each in lines:
        each.text, each.tail = words.text, "\n"
    return lines


def _ink(use: str, colour: str) -> dict[str, str]:
    ink = QColor(colour)
    return {use: ink.name(), f"{use}-opacity": f"{ink.alphaF():.3g}"}
