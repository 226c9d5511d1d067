"""What `hexwright list` prints."""

from __future__ import annotations

from typing import Any

from ..model import library, personal
from ..model.variants import setups
from .console import say, say_table, text


def library_fields() -> dict[str, Any]:
    shipped = library.ids("boards")
    boards = [*map(library.board, shipped), *personal.boards()]
    scenarios = {name: library.scenario(name) for name in library.ids("scenarios")}
    return {
        "boards": [
            {"id": board.id, "name": board.name, "hexes": board.size, "own": board.id not in shipped}
            for board in boards
        ],
        "scenarios": [
            {
                "id": name,
                "title": scenario.title,
                "ruleset": scenario.ruleset,
                "sides": [side.id for side in scenario.sides],
                "setups": setups(scenario),
                "parameters": {parameter.id: parameter.value for parameter in scenario.parameters},
            }
            for name, scenario in scenarios.items()
        ],
    }


def show_library(fields: dict[str, Any]) -> None:
    say(text("Scenarios", "bold"))
    say_table(
        (
            (
                text(each["id"], "cyan"),
                each["title"],
                each["ruleset"],
                ", ".join(each["sides"]),
                ", ".join(
                    [
                        *(f"{name}={value}" for name, value in each["parameters"].items()),
                        *dict.fromkeys(name for setup in each["setups"] for name in setup),
                    ]
                ),
            )
            for each in fields["scenarios"]
        ),
        ("id", "title", "rules", "sides", "parameters and variants"),
    )
    say()
    say(text("Boards", "bold"))
    say_table(
        (
            (
                text(each["id"], "cyan"),
                each["name"],
                f"{each['hexes']:,}",
                "yours" if each["own"] else "stand-in",
            )
            for each in fields["boards"]
        ),
        ("id", "name", "hexes", "whose"),
    )
