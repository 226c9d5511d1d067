"""The rule sheet has no numbers, so a rule goes by its heading."""

from __future__ import annotations

from ...engine.kit.play import SET_UP, WINNING

FIRST, TURN, PLACES, THROWING, OFF_TABLE = "first", "turn", "places", "throwing", "off-table"
MANEUVER, SHOOTING, RANGE, DAMAGE, PINNED = "maneuver", "shooting", "range", "damage", "pinned"
CALL, COMMAND, JUMP, IMMUNITY = "call", "command", "jump", "immunity"
OGRE, POST = "ogre", "command-post"

HEADINGS = {
    SET_UP: "Building an Army",
    WINNING: "Winning",
    FIRST: "Who Goes First",
    TURN: "On Every Turn",
    PLACES: "In Play, In Reserve, and In Hand",
    THROWING: "Throwing a Die",
    OFF_TABLE: "Dice Off the Table",
    MANEUVER: "Maneuvering a Die",
    SHOOTING: "Shooting",
    RANGE: "Shooting Range",
    DAMAGE: "Hit, Block, and Damage",
    PINNED: "Pinned Dice",
    CALL: "Call",
    COMMAND: "Command",
    JUMP: "Jump",
    IMMUNITY: "Color Immunity",
    OGRE: "Special Rules for the Ogre",
    POST: "The Command Post",
}
