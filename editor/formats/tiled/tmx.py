"""Between Tiled's XML and the fields of its JSON, so that the rest of the package knows only those."""

from __future__ import annotations

import re
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, indent, tostring
from xml.parsers import expat

from ...model.errors import FileError
from ...model.limits import MAX_BRACKETS, MAX_VALUES

Fields = dict[str, Any]

_DEEPEST = 64
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CUT_SHORT = (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)


def printable(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return _NOT_XML.sub("", text)


def from_xml(data: bytes, name: object) -> Fields:
    root = _tree(data, name)
    return {**_fields(root), "type": root.tag}


def _tree(data: bytes, name: object) -> Element:
    """Old files name a DTD on the web. Expat fetches nothing, and no entity may be declared."""
    if data.count(b"<") > MAX_BRACKETS:
        raise FileError(name, f"it has more elements than the limit of {MAX_BRACKETS:,}")
    if data.count(b"=") > MAX_VALUES // 2:
        raise FileError(name, f"it has more attributes than the limit of {MAX_VALUES // 2:,}")
    parser, builder, depth = expat.ParserCreate(), TreeBuilder(), 0

    def refuse(cause: str) -> NoReturn:
        raise FileError(name, cause, f"line {parser.CurrentLineNumber}")

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > _DEEPEST:
            refuse("it is nested too deeply")
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = lambda *_: refuse("it declares an XML entity, which Tiled's files never do")
    # One default would be copied into every element.
    parser.AttlistDeclHandler = lambda *_: refuse("it declares XML attributes, which Tiled's files never do")
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        fault = expat.errors.messages[error.code]
        fault = "the file is cut short" if fault in _CUT_SHORT else fault
        if data[parser.ErrorByteIndex : parser.ErrorByteIndex + 1] > b"\x7f":
            fault = "this is not UTF-8 text; save it as UTF-8"
        place = f"line {error.lineno}, column {error.offset + 1}"
        raise FileError(name, f"not valid XML ({fault})", place) from error
    except (LookupError, ValueError) as error:
        raise FileError(name, "its text is in an encoding that cannot be read; save it as UTF-8") from error
    return builder.close()


def _fields(element: Element) -> Fields:
    fields: Fields = dict(element.attrib)
    lists: dict[str, list[Fields]] = {}
    for child in element:
        if child.tag in _LAYERS:
            lists.setdefault("layers", []).append({**_fields(child), "type": _LAYERS[child.tag]})
        elif child.tag in ("tileset", "tile", "object"):
            lists.setdefault(f"{child.tag}s", []).append(_fields(child))
        elif child.tag == "properties":
            fields["properties"] = {each.get("name", ""): each.get("value", each.text) for each in child}
        elif child.tag == "image":
            fields |= {
                "image": child.get("source", ""),
                "imagewidth": child.get("width", 0),
                "imageheight": child.get("height", 0),
                "imagedata": child.findtext("data", ""),
                "transparentcolor": child.get("trans", ""),
            }
        elif child.tag == "data":
            encoding = child.get("encoding", "")
            fields |= {"encoding": encoding, "compression": child.get("compression", "")}
            if chunks := child.findall("chunk"):
                fields["chunks"] = [{**each.attrib, "data": _cells(each, encoding)} for each in chunks]
            else:
                fields["data"] = _cells(child, encoding)
        elif child.tag == "text":
            fields["text"] = {"text": child.text or ""}
        elif child.tag in ("polygon", "polyline"):
            fields[child.tag] = child.get("points", "")
    return fields | lists


def _cells(element: Element, encoding: str) -> str:
    return (element.text or "") if encoding else ",".join(t.get("gid", "0") for t in element.findall("tile"))


def to_xml(fields: Fields) -> bytes:
    """It knows only the fields that our own export has."""
    root = _element(None, "map", fields, "type")
    for tileset in fields["tilesets"]:
        element = _element(root, "tileset", tileset, "image", "imagewidth", "imageheight")
        _element(element, "tileoffset", tileset["tileoffset"])
        size = {"width": tileset["imagewidth"], "height": tileset["imageheight"]}
        _element(element, "image", {"source": tileset["image"], **size})
        for tile in tileset["tiles"]:
            _element(element, "tile", tile)
    for layer in fields["layers"]:
        if layer["type"] == "tilelayer":
            element = _element(root, "layer", layer, "type", "x", "y", "data", "encoding", "compression")
            coding = {key: layer[key] for key in ("encoding", "compression") if key in layer}
            _element(element, "data", coding).text = _data_text(layer["data"], layer["width"])
        else:
            element = _element(root, "objectgroup", layer, "type", "x", "y")
            for each in layer["objects"]:
                text = each["text"]
                _element(_element(element, "object", each), "text", text, "text").text = text["text"]
    indent(root, " ")
    written: bytes = tostring(root, "UTF-8", xml_declaration=True)
    return written + b"\n"


def _data_text(data: str | list[int], width: int) -> str:
    if isinstance(data, str):
        return data
    rows = (",".join(map(str, data[start : start + width])) for start in range(0, len(data), width))
    return "\n" + ",\n".join(rows) + "\n"


def _element(parent: Element | None, tag: str, fields: Fields, *omitted: str) -> Element:
    attributes = {
        key: str(int(value) if isinstance(value, bool) else value)
        for key, value in fields.items()
        if key not in omitted and not isinstance(value, list | dict)
    }
    element = Element(tag, attributes) if parent is None else SubElement(parent, tag, attributes)
    if fields.get("properties"):
        properties = SubElement(element, "properties")
        for each in fields["properties"]:
            _element(properties, "property", each, "type")
    return element
