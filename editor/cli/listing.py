"""What `hexwright list` prints."""

from __future__ import annotations

from itertools import groupby
from operator import itemgetter
from typing import Any

from rich.text import Text

from ..model import library, personal
from ..model.contents import contents
from ..model.variants import setups
from .console import say, say_table, text


def library_fields() -> dict[str, Any]:
    shipped = library.ids("boards")
    boards = [*map(library.board, shipped), *personal.boards()]
    scenarios = [
        (each.id, shelf.name, library.scenario(each.id)) for shelf in contents() for each in shelf.titles
    ]
    return {
        "boards": [
            {"id": board.id, "name": board.name, "hexes": board.size, "own": board.id not in shipped}
            for board in boards
        ],
        "scenarios": [
            {
                "id": name,
                "title": scenario.title,
                "shelf": shelf,
                "ruleset": scenario.ruleset,
                "sides": [side.id for side in scenario.sides],
                "setups": setups(scenario),
                "extras": [variant.id for variant in scenario.variants if variant.extra],
                "parameters": {parameter.id: parameter.value for parameter in scenario.parameters},
            }
            for name, shelf, scenario in scenarios
        ],
    }


def _title_row(title: dict[str, Any]) -> tuple[Text | str, ...]:
    variants = dict.fromkeys(name for setup in title["setups"] for name in setup)
    names = [*variants, *(f"{name} (optional)" for name in title["extras"])]
    return text(title["id"], "cyan"), title["title"], str(len(title["setups"])), ", ".join(names)


def show_library(fields: dict[str, Any]) -> None:
    for shelf, titles in groupby(fields["scenarios"], itemgetter("shelf")):
        say(text(f"Scenarios: {shelf}", "bold"))
        say_table(map(_title_row, titles), ("id", "title", "set-ups", "variants"))
        say()
    say(text("hexwright inspect ID prints a scenario's card, with its sides and parameters.", "dim"))
    say()
    say(text("Boards", "bold"))
    say_table(
        (
            (
                text(each["id"], "cyan"),
                each["name"],
                f"{each['hexes']:,}",
                "yours" if each["own"] else "library",
            )
            for each in fields["boards"]
        ),
        ("id", "name", "hexes", "whose"),
    )
