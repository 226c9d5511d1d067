"""Parts of random scenarios."""

SIDES = [
    {"id": "red", "name": "Red", "colour": "#b8322a"},
    {"id": "blue", "name": "Blue", "colour": "#2660a8"},
]


def _at_least(kind, side, number):
    return {"kind": "compare", "left": {"kind": kind, "side": side}, "test": ">=", "right": number}


def by_lead(ends_at, **more):
    ids = [side["id"] for side in SIDES]
    levels = [
        {"id": each, "name": f"{each} wins", "winner": each, "when": _at_least("lead", each, 1)}
        for each in ids
    ]
    return {"ends": [_at_least("points", each, ends_at) for each in ids], "levels": levels, **more}
