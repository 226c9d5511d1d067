"""The boards, overlays and scenarios that ship with Hexwright."""

from __future__ import annotations

from functools import cache
from importlib import resources

from .board import Board
from .errors import InputError, choices
from .files import loads
from .overlay import Overlay
from .scenario import Scenario


def ids(folder: str) -> list[str]:
    entries = resources.files("hexwright.library").joinpath(folder).iterdir()
    return sorted(entry.name.removesuffix(".json") for entry in entries if entry.name.endswith(".json"))


def data(folder: str, item_id: str) -> bytes:
    if item_id not in ids(folder):
        raise InputError(
            f"The library's {folder} do not include {item_id!r}. {choices(item_id, ids(folder))}"
        )
    return resources.files("hexwright.library").joinpath(folder).joinpath(f"{item_id}.json").read_bytes()


@cache
def board(board_id: str) -> Board:
    return loads(data("boards", board_id), Board, name=f"library board {board_id}")


@cache
def scenario(scenario_id: str) -> Scenario:
    return loads(data("scenarios", scenario_id), Scenario, name=f"library scenario {scenario_id}")


@cache
def overlay(overlay_id: str) -> Overlay:
    return loads(data("overlays", overlay_id), Overlay, name=f"library overlay {overlay_id}")
