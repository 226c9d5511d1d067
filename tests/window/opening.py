"""Starting a test from a scenario that is already part built."""

from hexwright.edits.items import new_scenario
from hexwright.maps.assemble import layout_of
from hexwright.model import files, library


def open_on_g1(user, folder, edit=lambda scenario: scenario):
    """Attacker and Defender, each with an empty force."""
    path = folder / "start.json"
    files.write(edit(new_scenario("Test", "ogre", layout_of(library.board("g1")))), path)
    user.load(path)
    return user


def tags(user):
    return [tag.text for tag in user.canvas.areas.tags]
