"""What `hexwright list` prints."""

from __future__ import annotations

from typing import Any

from ..model import library
from ..model.variants import setups
from .console import say, say_table, text


def library_fields() -> dict[str, Any]:
    boards = {name: library.board(name) for name in library.ids("boards")}
    scenarios = {name: library.scenario(name) for name in library.ids("scenarios")}
    return {
        "boards": [{"id": name, "name": board.name, "hexes": board.size} for name, board in boards.items()],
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
        ((text(each["id"], "cyan"), each["name"], f"{each['hexes']:,}") for each in fields["boards"]),
        ("id", "name", "hexes"),
    )
