"""What each field of a record sheet does, for its tooltip."""

from __future__ import annotations

import re

# By the end of the field's path, without its positions.
_HINTS = {
    "name": "As it is printed on the sheet.",
    "picture": "Its silhouette, and its class, such as tracked. The sheet stays as it is.",
    "purpose": "It decides what losing it does.",
    "letter": "Its place in the location chart, which follows a change. Type another item's to swap them.",
    "acceleration": "The most speed that it gains in a turn.",
    "deceleration": "The most speed that it loses in a turn.",
    "free_facings": "Hexsides that it may turn for nothing at the end of a move, up to 3.",
    "movement": "Movement points for a step this way, without turning. With 0 it cannot.",
    "speeds": "The movement points of its fastest move. The table follows when you leave the box.",
    "road_speeds": "Speeds above the top speed need a road or pavement all the way.",
    "turn": "The hexes to go straight before each change of facing.",
    "kreigs": "The power that the engine has left for weapons at this speed.",
    "ends": "What an attacker's hit dice must total.",
    "sides": "What an attacker's hit dice must total.",
    "physical": "What a rammer's hit dice must total, from any side.",
    "armor": "Damage wears it away, and then goes inside.",
    "shock": "A hit's shock above this goes inside.",
    "penetration": "A hit's penetration above this goes inside.",
    "weapons.kreigs": "The power that each shot takes.",
    "section": "A gunner fires the weapons of one section in a turn.",
    "against": "Which of the target's defense values it fires against (dVT).",
    "punch": "Damage wears armor away. Shock and penetration go inside if they exceed the target's figures.",
    "rounds": "Each shot uses one.",
    "bins.indirect": "Whether these rounds can be fired at a target that only a spotter sees.",
    "piloting": "Whatever it exceeds the MSRP by is added to a ram's roll. With none, they cannot drive.",
    "gunnery": "It is added to the hit dice. With none, they cannot fire.",
    "msrp": "The piloting that it takes to drive it.",
    "hit_dice": "They are rolled together. A d10 that shows 10 is rolled again, and added.",
    "ram": "It is multiplied by the speed at which the two vehicles meet.",
    "hits": "How many it takes to destroy it. A drive always takes two.",
    "serves": "The section that a ring turns, or the crew member whom a computer helps.",
    "bonus": "What a computer adds to the roll, or the kreigs that a power unit gives each turn.",
    "lines": "The least internal damage that crosses off so many.",
    "rip": "The least internal damage that destroys it outright.",
    "locations": "The letters of what this roll hits, with spaces between. Case matters.",
}


def hint(name: str) -> str:
    """For a control's name, such as `weapons.0.punch.high.shock`."""
    steps = re.findall("[a-z_]+", name)
    groups = [step for step in steps[:-1] if step in ("punch", "armor", "ram")]
    keys = (*groups, ".".join(steps[-2:]), *steps[-1:])
    return next((_HINTS[key] for key in keys if key in _HINTS), "")
