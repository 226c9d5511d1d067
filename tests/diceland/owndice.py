"""Dice whose figures are the tests' own, so that tuning the stock ones changes nothing here."""

from hexwright.model import library
from hexwright.model.designs import UnitDesign
from hexwright.model.diceland.dice import Die

# By place: the side number, and the corner that turns up the next lower one.
NUMBERS = (1, 2, 4, 3, 8, 7, 5, 6)
REDS = (None, 0, 0, 1, 0, 1, 2, 0)


def die(faces=(), **fields):
    """`faces` gives changes by place."""
    plain = [
        {"number": number, "arrows": [{"strength": 3}], **({} if red is None else {"block": 5, "red": [red]})}
        for number, red in zip(NUMBERS, REDS, strict=True)
    ]
    changed = [{**face, **dict(faces).get(place, {})} for place, face in enumerate(plain)]
    return Die(**{"points": 5, "family": "tank", "faces": changed, **fields})


def system(colour="yellow", **fields):
    return {"id": "gun", "name": "Gun", "colour": colour, "block": 4, "circles": 2, **fields}


def having(blueprint, like="light_tank", name="Raider", scenario="diceland-armies"):
    design = UnitDesign(id="raider", name=name, like=like, blueprint=blueprint)
    return library.scenario(scenario).changed(unit_types=(design,), variants=())
