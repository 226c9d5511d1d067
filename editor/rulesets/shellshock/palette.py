"""What the editor offers a Shellshock scenario."""

from __future__ import annotations

from ...engine.ruleset import Option, Term

OPEN, ROUGH, TREES, LEVEL_1, LEVEL_2 = "clear", "rough", "trees", "level_1", "level_2"
SHALLOW, DEEP, PAVEMENT, BUILDING = "shallow_water", "deep_water", "pavement", "building"
ROAD, ECV = "road", "ecv"

TERRAINS = (
    Term(OPEN, "Open", "Open ground, at level 0."),
    Term(ROUGH, "Rough", "Broken ground that slows wheels and treads."),
    Term(TREES, "Trees", "They slow most vehicles, and block sight from level 0."),
    Term(LEVEL_1, "Level 1", "A low hill. It blocks sight between units at level 0."),
    Term(LEVEL_2, "Level 2", "A high hill. It blocks sight between units below it."),
    Term(SHALLOW, "Shallow water", "It slows vehicles, and destroys one whose sealing has been hit."),
    Term(DEEP, "Deep water", "Off a road, it destroys a vehicle that has neither pontoons nor sealing."),
    Term(PAVEMENT, "Pavement", "Vehicles may travel on it at road speed."),
    Term(BUILDING, "Buildings", "They stop vehicles, and block sight from level 0."),
)
LINKS = (Term(ROAD, "Road", "A step along a road is a step on pavement, whatever the road crosses."),)
ROAD_COSTS = {
    PAVEMENT: 0.5,
    OPEN: 1.0,
    ROUGH: 2.0,
    TREES: 3.0,
    LEVEL_1: 3.0,
    LEVEL_2: 5.0,
    SHALLOW: 6.0,
    DEEP: 12.0,
}
CLASSES = (
    Term("walker", "Walkers"),
    Term("tracked", "Tracked vehicles"),
    Term("wheeled", "Wheeled vehicles"),
    Term("hover", "Hovercraft"),
    Term("amphibious", "Amphibious vehicles"),
    Term("support", "Fire support"),
)
CURRENCIES = (Term(ECV, "ECV", "Estimated Combat Value, from the corner of the record sheet."),)
MEASURES = (
    Term("count", "Number of units", "Each vehicle counts as one."),
    Term(ECV, "ECV", "Estimated Combat Value. The enemy scores it for destroying the vehicle."),
)
OPTIONS = (
    Option(
        "start",
        "Starting speed",
        "For vehicles that the scenario gives no speed of their own.",
        "still",
        (("still", "From a standstill"), ("full", "At full speed"), ("choice", "As each owner chooses")),
    ),
    Option(
        "initiative",
        "Initiative",
        "With a chit for each side, the sides take turns to move at least that share of their vehicles.",
        "units",
        (
            ("units", "A chit for each vehicle"),
            ("halves", "In halves"),
            ("thirds", "In thirds"),
            ("fourths", "In fourths"),
        ),
    ),
    Option(
        "damage",
        "Damage",
        "Which of a weapon's High, Mid and Low d/s/p a hit does.",
        "coin",
        (
            ("coin", "A coin picks High or Low"),
            ("mid", "Always Mid"),
            ("high", "Always High"),
            ("three", "A die picks High, Mid or Low"),
            ("ranged", "By range: High to 11, Mid to 23"),
        ),
    ),
    Option("choke", "Choke rolls", "A natural 2, 3 or 4 on the hit dice always misses.", False),
    Option("lucky", "Lucky shots", "Two tens on the hit dice double the d/s/p.", False),
    Option("instant_death", "Instant death", "Four tens on the hit dice destroy the target.", False),
    Option(
        "trees", "Nestling in trees", "A vehicle in trees sees, and is seen, only through its front.", False
    ),
    Option(
        "tree_cover",
        "Tree cover",
        "A vehicle sees through one hex of trees within 3 hexes of it, to a target within 24.",
        False,
    ),
    Option(
        "hull_down",
        "Hull down and motionless targets",
        "A vehicle that stands still all turn has half its defense values, unless it is in trees or beside "
        "trees, buildings or higher ground.",
        False,
    ),
    Option(
        "point_blank",
        "Point blank",
        "An adjacent target has half its defense values, except against missiles.",
        False,
    ),
)
