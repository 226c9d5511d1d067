import os
import struct
import zlib

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from hexwright.edits.tracing.alignment import Alignment
from hexwright.hexes import Hex
from hexwright.hexes.geometry import Point
from hexwright.model.errors import FileError
from hexwright.widgets.tracing import pictures
from hexwright.widgets.tracing.pictures import read_picture, straighten


def red_left(path, width=120, height=60):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    for x in range(width // 2):
        for y in range(height):
            image.setPixelColor(x, y, QColor("red"))
    image.save(str(path))
    return path.read_bytes()


@pytest.mark.parametrize(("kept", "size"), [(10_000, (60, 120)), (1_800, (30, 60))])
def test_a_phones_rotation_is_honoured_and_a_big_picture_is_scaled(qapp, tmp_path, monkeypatch, kept, size):
    monkeypatch.setattr(pictures, "KEPT_PIXELS", kept)
    path = tmp_path / "phone.jpg"
    data = red_left(path)
    # Orientation 6: turn it clockwise to view it.
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    path.write_bytes(data[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + data[2:])
    image = read_picture(path)
    assert image.size().toTuple() == size
    assert image.pixelColor(20, 5).red() > 200 > image.pixelColor(5, size[1] - 5).red()


def test_a_huge_picture_is_refused_from_its_header(qapp, tmp_path):
    path = tmp_path / "huge.png"
    data = red_left(path)
    header = b"IHDR" + struct.pack(">II", 20_000, 12_501) + data[24:29]
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(FileError, match=r"huge\.png.*20,000 × 12,501.*250 megapixels"):
        read_picture(path)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such file"),
        (os.mkdir, "not a file"),
        (lambda path: path.write_text(""), "not a picture"),
        (lambda path: path.write_text("a shopping list"), "not a picture"),
        (lambda path: path.write_bytes(red_left(path)[:-60]), "damaged"),
        (lambda path: red_left(path, 8, 8), "too small"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(qapp, tmp_path, make, cause):
    make(tmp_path / "scan.png")
    with pytest.raises(FileError, match=rf"scan\.png: .*{cause}"):
        read_picture(tmp_path / "scan.png")


def test_a_picture_of_a_far_corner_of_a_huge_map_is_straightened(qapp, tmp_path):
    red_left(tmp_path / "scan.png")
    hexes = Hex(900, 450), Hex(904, 448), Hex(904, 452), Hex(900, 454)
    points = Point(0.2, 0.1), Point(0.8, 0.1), Point(0.9, 0.9), Point(0.1, 0.9)
    area, (image, *_) = straighten(
        read_picture(tmp_path / "scan.png"), Alignment(hexes, points), QRectF(0, 0, 70_000, 70_000)
    )
    assert area.center().x() == pytest.approx(902 * 60, abs=5)
    left, right = (image.pixelColor(image.width() * n // 3, image.height() // 2) for n in (1, 2))
    assert (left.name(), right.name()) == ("#ff0000", "#0000ff")
