"""The scale of a screen is fixed when Qt starts, so each is tried in a process of its own."""

import json
import os
import subprocess
import sys

import pytest

SCRIPT = """
import json
from PySide6.QtCore import QPointF
from hexwright.edits.items import new_scenario
from hexwright.maps.assemble import layout_of
from hexwright.model.board import blank_board
from hexwright.widgets.app import application
from hexwright.widgets.document import Document
from hexwright.widgets.window import MainWindow
from tests.window.user import User, settle

app = application()
window = MainWindow()
window.edit(Document(new_scenario("Dense", "ogre", layout_of(blank_board(6, 5)))))
window.showNormal()
window.resize(1300, 700)
user = User(None, window)
settle()
user.canvas.set_zoom(1)
user.take("terrain", "water")
user.drag("0202")
user.take("units", "heavy_tank")
user.hover("0504")
while not user.canvas.is_sharp:
    settle()
image = user.canvas.viewport().grab().toImage()
ratio = image.devicePixelRatio()
lake, ghost = ((QPointF(user.point(label)) * ratio).toPoint() for label in ("0202", "0504"))
# The counter's top band is the side's red from edge to edge.
band = [image.pixelColor(x, ghost.y() - round(18 * ratio)) for x in range(image.width())]
red = [x for x, colour in enumerate(band) if colour.red() > colour.green() + 60]
print(json.dumps({
    "ratio": ratio,
    "painted": user.terrain("0202"),
    "blue": image.pixelColor(lake).blue() - image.pixelColor(lake).red(),
    "ghost": (red[-1] - red[0]) / ratio,
    "off_centre": ((red[-1] + red[0]) / 2 - ghost.x()) / ratio,
}))
window.validation.shut_down()
"""


@pytest.mark.parametrize("ratio", [1.5, 2])
def test_clicks_land_and_previews_keep_their_size(tmp_path, pytestconfig, ratio):
    screen = {"QT_SCALE_FACTOR": str(ratio), "QT_QPA_PLATFORM": "offscreen", "HEXWRIGHT_HOME": str(tmp_path)}
    ran = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        cwd=pytestconfig.rootpath,
        env=os.environ | screen,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ran.returncode == 0, ran.stderr
    seen = json.loads(ran.stdout)
    assert (seen["ratio"], seen["painted"]) == (ratio, "water")
    assert seen["blue"] > 60
    # A counter is 48 points across at 100%.
    assert 42 <= seen["ghost"] <= 49 and abs(seen["off_centre"]) < 2
