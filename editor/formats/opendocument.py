"""What Qt's writer leaves out of an OpenDocument text."""

from __future__ import annotations

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QTextBlock, QTextDocument, QTextDocumentWriter

# By a block's heading level. Word processors know these names, and list such headings in their contents.
_NAMES = {1: "Title", 2: "Heading 1"}
_SPACES = {"office": "office", "style": "style", "fo": "xsl-fo-compatible"}
_LISTED = '<manifest:file-entry manifest:media-type="text/xml" manifest:full-path="styles.xml"/>\n'
_POINTS = 72 / 96


def written(document: QTextDocument) -> bytes:
    """Its title and headings, which have heading levels 1 and 2, get named styles."""
    buffer, out = QBuffer(), BytesIO()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if not QTextDocumentWriter(buffer, QByteArray(b"odf")).write(document):
        raise OSError("the document could not be written")
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    headings = {each.blockFormatIndex(): each for each in blocks if each.blockFormat().headingLevel()}
    with ZipFile(BytesIO(bytes(buffer.data().data()))) as source, ZipFile(out, "w") as target:
        for entry in source.infolist():
            data = source.read(entry)
            if entry.filename == "content.xml":
                data = _content(data.decode(), headings).encode()
            elif entry.filename == "META-INF/manifest.xml":
                data = data.replace(b"</manifest:manifest>", _LISTED.encode() + b"</manifest:manifest>")
            target.writestr(entry, data)
        target.writestr(ZipInfo("styles.xml"), _styles(headings), ZIP_DEFLATED)
    return out.getvalue()


def _content(text: str, headings: dict[int, QTextBlock]) -> str:
    """Qt leaves no room after a bullet, sizes only Latin letters, and writes headings as paragraphs."""
    styles, mark, body = text.partition("<office:body>")
    styles = styles.replace('text:bullet-char="●"', 'text:bullet-char="•"')
    styles = re.sub(r'(?:fo|text):space-before="[^"]*"', 'text:min-label-width="5mm"', styles)
    for index, block in headings.items():
        is_title = block.blockFormat().headingLevel() == 1
        tag, level = ("text:p", "") if is_title else ("text:h", ' text:outline-level="1"')
        body = re.sub(
            rf'<text:p text:style-name="p{index}"><text:span [^>]*>(.*?)</text:span></text:p>',
            rf'<{tag} text:style-name="{_id(block)}"{level}>\1</{tag}>',
            body,
        )
    return _with_asian(styles) + mark + body


def _styles(headings: dict[int, QTextBlock]) -> str:
    spaces = (
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in _SPACES.items()
    )
    styles = {_id(block): _style(block) for block in headings.values()}
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<office:document-styles {" ".join(spaces)} office:version="1.2">'
        f"<office:styles>{_with_asian(''.join(styles.values()))}</office:styles></office:document-styles>"
    )


def _style(block: QTextBlock) -> str:
    shape, face = block.blockFormat(), block.charFormat()
    level = ' style:default-outline-level="1"' * (shape.headingLevel() > 1)
    return (
        f'<style:style style:name="{_id(block)}" style:display-name="{_NAMES[shape.headingLevel()]}"'
        f' style:family="paragraph"{level}><style:paragraph-properties fo:keep-with-next="always"'
        f' fo:margin-top="{shape.topMargin() * _POINTS}pt"'
        f' fo:margin-bottom="{shape.bottomMargin() * _POINTS}pt"/>'
        f'<style:text-properties fo:font-family="{face.font().family()}" fo:font-weight="bold"'
        f' fo:font-size="{face.fontPointSize():g}pt" fo:color="{face.foreground().color().name()}"/>'
        "</style:style>"
    )


def _id(block: QTextBlock) -> str:
    return _NAMES[block.blockFormat().headingLevel()].replace(" ", "_20_")


def _with_asian(styles: str) -> str:
    return re.sub(r'fo:(font-size|font-weight)=("[^"]*")', r"\g<0> style:\1-asian=\2", styles)
