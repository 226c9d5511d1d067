"""The public Python API, which `hexwright` exports. Only `export` imports Qt."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from pathlib import Path

from .balance import DEFAULT_GAMES as BALANCE_GAMES
from .balance.games import prepare
from .balance.runner import Workers
from .balance.summary import Balance, summary
from .balance.tally import Tally
from .checks.trials import DEFAULT_GAMES, cannot_set_up, trial_problems
from .checks.validate import board_problems, errors_first, overlay_problems, problems, variant_problems
from .engine.bots import spelt
from .engine.game import CannotSetUp
from .engine.match import DEFAULT_BOT, Match
from .engine.replay import record
from .maps.assemble import assemble
from .model import files, library, personal
from .model.board import Board
from .model.errors import FileError, InputError, choices
from .model.names import meant, typed_path
from .model.overlay import Overlay
from .model.problems import Problem, ScenarioError, has_errors
from .model.replay import Replay
from .model.scenario import Scenario
from .model.variants import configure
from .rulesets import ruleset

Name = str | os.PathLike[str]
Document = Scenario | Board | Overlay
# A file, an id from `hexwright list`, or a document already in hand.
Target = Name | Document


def locate(target: Name) -> Path | str:
    """A Path for a file or a board of the user's, or a library id. A file hides an item of the same name."""
    path = typed_path(target)
    if not isinstance(target, str) or os.path.isfile(path):  # noqa: PTH113 - it never raises
        return path
    known = [*library.ids("scenarios"), *library.ids("boards")]
    if target in known:
        return target
    if own := personal.path_of(target, Board):
        return own
    if path.suffix or len(path.parts) > 1:
        return path
    known += (board.id for board in personal.boards())
    if (found := meant(target, known)) in known and found != target:
        return personal.path_of(found, Board) or found
    raise InputError(f"There is no file or library item {target!r}. {choices(target, known)}")


def load(target: Target, variants: Iterable[str] = (), values: Mapping[str, int] | None = None) -> Document:
    """Reads a file or a library item; for a scenario, applies the variants and sets the parameters."""
    document = target if isinstance(target, Document) else _read(locate(target))
    if isinstance(document, Scenario):
        return configure(document, variants, values)
    if list(variants) or values:
        raise InputError(f"{_what(document)}, and only a scenario has variants and parameters.")
    return document


def title_of(document: Document) -> str:
    if isinstance(document, Overlay):
        return " / ".join(face.name for face in document.faces)
    return document.name if isinstance(document, Board) else document.title


def _what(document: Board | Overlay) -> str:
    return f"{title_of(document)} is {'a board' if isinstance(document, Board) else 'an overlay'}"


def _read(found: Path | str) -> Document:
    if isinstance(found, str):
        return library.scenario(found) if found in library.ids("scenarios") else library.board(found)
    document = files.read(found, Scenario, Board, Overlay)
    if isinstance(document, Board | Overlay):
        return document
    assert isinstance(document, Scenario)
    try:
        ruleset(document.ruleset)
    except InputError as error:
        raise FileError(found, str(error), "ruleset") from error
    try:
        assemble(document.map)
    except InputError as error:
        raise FileError(found, str(error), "map") from error
    return document


def save(document: Document | Replay, path: Name) -> None:
    """Writes the file atomically."""
    files.write(document, Path(path))


def validate(
    target: Target, games: int = DEFAULT_GAMES, played: Callable[[], None] | None = None
) -> list[Problem]:
    """What is wrong, errors first, variants included. If the scenario as it stands has no error, bots play
    `games` trial games of it, and `played` is called after each."""
    document = load(target)
    if isinstance(document, Board):
        return board_problems(document)
    if isinstance(document, Overlay):
        return overlay_problems(document)
    found = problems(document)
    trials = [] if has_errors(found) else trial_problems(document, games, played=played)
    return errors_first(found + variant_problems(document, found) + trials)


def playable(document: Document) -> Scenario:
    if not isinstance(document, Scenario):
        known = ", ".join(library.ids("scenarios"))
        raise InputError(f"{_what(document)}, with no forces. Play a scenario, such as: {known}.")
    return document


def play(target: Target, bots: Mapping[str, str] | None = None, seed: int = 1) -> Replay:
    """Bots play one game; `bots` names them by side. Raises ScenarioError if the scenario has errors."""
    scenario = playable(load(target))
    found = problems(scenario)
    if has_errors(found):
        raise ScenarioError(scenario.title, found)
    names = {side.id: DEFAULT_BOT for side in scenario.sides if not side.neutral}
    names |= spelt(ruleset(scenario.ruleset), scenario, bots or {})
    try:
        match = Match(ruleset(scenario.ruleset), scenario, seed)
        match.play_out(names)
    except CannotSetUp as refusal:
        raise ScenarioError(scenario.title, [cannot_set_up(scenario, refusal), *found]) from refusal
    return record(match, match.by_side(names))


def balance(
    target: Target,
    games: int = BALANCE_GAMES,
    bots: Mapping[str, str] | None = None,
    seed: int = 1,
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    played: Callable[[], None] | None = None,
) -> Balance:
    """Bots play many games: in `jobs` worker processes, one a core unless given, or else in the executor.
    `played` is called after each. Raises ScenarioError if the scenario has errors."""
    if games < 1 or (jobs or 0) < 0:
        raise InputError(f"games must be at least 1, and jobs at least 0, not {games} and {jobs}.")
    tally = Tally(prepare(playable(load(target)), bots, seed))
    with Workers(jobs, executor=executor) as workers:
        for _ in tally.run(workers, games):
            if played:
                played()
    return summary(tally)


def export(
    target: Target,
    path: Name,
    kind: str | None = None,
    *,
    force: bool = False,
    progress: Callable[[int, int], None] | None = None,
    **options: object,
) -> list[Path]:
    """Writes what the path's ending, or `kind`, asks for, and returns the files written, that one last.
    `progress` is told how many parts are done, and of how many. It needs no display."""
    from .formats.exports import running

    return list(running.export(load(target), Path(path), kind, options, force, progress).paths)
