"""The commands and their arguments."""

from __future__ import annotations

from importlib import metadata
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from .. import api
from ..balance import DEFAULT_GAMES as BALANCE_GAMES
from ..balance.games import prepare
from ..checks.trials import DEFAULT_GAMES
from ..checks.validate import problems
from ..engine.replay import difference
from ..formats.tiled import MAP_SUFFIXES
from ..maps.generator import Recipe
from ..maps.generator import generate as generate_board
from ..model import files, personal
from ..model.errors import FileError, InputError
from ..model.names import typed_path
from ..model.overlay import Overlay
from ..model.problems import ScenarioError, has_errors
from ..model.replay import Replay
from ..model.scenario import Scenario
from ..rulesets import RULESETS, ruleset
from . import exporting
from .balancing import Order, carry_out
from .console import progress, say, say_json
from .desktop import obstacle
from .findings import problem_fields, show_problems, show_verdict, write_replays
from .games import bot_fields, game_fields, show_bots, show_game, show_unsimulated
from .inspection import map_fields, overlay_fields, show_document, show_overlay
from .listing import library_fields, show_library
from .making import copied, on_boards, require_no_work, write_new, write_replay

EDIT = "edit"
HAS_ERRORS = 1

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    subcommand_metavar="[TARGET] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)

_TARGET_HELP = "A scenario, board or overlay: a file, or an id from `hexwright list`."
Target = Annotated[str, typer.Argument(metavar="TARGET", help=_TARGET_HELP)]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Force = Annotated[bool, typer.Option("--force", help="Replace OUT if it already holds other work.")]
Log = Annotated[bool, typer.Option("--log", help="Print the game's log, turn by turn.")]
Variants = Annotated[
    list[str] | None, typer.Option("--variant", metavar="V", help="Apply a variant. May be repeated.")
]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        metavar="SIDE=NAME",
        help="A side's bot, with any settings: classic:tread=2,damage=0.5. See `hexwright bots`.",
    ),
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Set a parameter. May be repeated.")
]


def _version(wanted: bool) -> None:
    if wanted:
        say(f"hexwright {metadata.version('hexwright')}")
        raise typer.Exit


@app.callback()
def hexwright(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """A map and scenario editor for hex wargames.

    With no command, opens the editor, on TARGET if one is given: a file, or an id from `hexwright list`.

    Exit status: 0 fine, 1 the scenario has errors, 2 unusable input or arguments.
    """


@app.command(EDIT, hidden=True)
def edit(
    target: Annotated[str | None, typer.Argument(metavar="[TARGET]", help=_TARGET_HELP)] = None,
    variant: Variants = None,
    settings: Settings = None,
) -> None:
    """Open the editor, a saved game or a replay."""
    opened: Path | str | Scenario | None = None
    if target is not None and files.holds(typed_path(target), Replay):
        if variant or settings:
            raise InputError("--variant and --set need a scenario. A replay is shown as it was played.")
        files.read(opened := typed_path(target), Replay)
    elif target is not None and Path(target).suffix.lower() in MAP_SUFFIXES and not (variant or settings):
        # The window offers to import it.
        opened = api.locate(target)
    elif target is not None:
        document = _load(target, variant, settings)
        # A set-up is not what its file holds, so it opens as an unsaved copy.
        opened = document if isinstance(document, Scenario) and (variant or settings) else api.locate(target)
    elif variant or settings:
        raise InputError("--variant and --set need a scenario, as in: hexwright TARGET --set NAME=VALUE")
    if reason := obstacle():
        raise InputError(reason)
    # Only now: no other command may need Qt.
    from ..widgets.app import run

    raise typer.Exit(run(opened))


@app.command("list")
def list_library(json: Json = False) -> None:
    """List the library's scenarios and boards, and your own boards."""
    (say_json if json else show_library)(library_fields())
    for fault in personal.faults():
        say(f"Skipped {fault}", stderr=True)


@app.command()
def new(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The file to make, such as mine.hwscenario.")],
    boards: Annotated[
        str | None,
        typer.Option(metavar="GRID", help='Such as "s1,g2/g1,s2": commas across, slashes down, - for a gap.'),
    ] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="ID", help="Start from a copy of this scenario or board.")
    ] = None,
    variant: Variants = None,
    settings: Settings = None,
    force: Force = False,
) -> None:
    """Start a scenario, on some boards or as a copy."""
    if source is not None and boards is None:
        write_new(copied(_load(source, variant, settings), out), out, force)
    elif boards is None or source is not None:
        raise InputError('Give either --boards, as in --boards "s1,g2/g1,s2", or --from, as in --from basic.')
    elif variant or settings:
        raise InputError("--variant and --set need a scenario, as in: --from basic --set NAME=VALUE")
    else:
        write_new(on_boards(boards, out), out, force)


@app.command()
def generate(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The file to make, such as mine.hwboard.")],
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same country.")] = 1,
    forest: Annotated[int, typer.Option(metavar="N", min=0, max=100, help="How much forest.")] = 50,
    towns: Annotated[int, typer.Option(metavar="N", min=0, max=100, help="How much town.")] = 50,
    water: Annotated[int, typer.Option(metavar="N", min=0, max=100, help="How much water and swamp.")] = 50,
    damage: Annotated[int, typer.Option(metavar="N", min=0, max=100, help="How much battle damage.")] = 0,
    force: Force = False,
) -> None:
    """Make a geomorphic board from a seed."""
    write_new(generate_board(Recipe(seed, forest / 100, towns / 100, water / 100, damage / 100)), out, force)


@app.command()
def export(
    target: Target,
    out: exporting.Out,
    poster: exporting.Poster = False,
    counters: exporting.Counters = False,
    kind: exporting.Kind = None,
    side: exporting.Side = None,
    paper: exporting.Paper = None,
    ink_saving: exporting.InkSaving = False,
    parts: exporting.Parts = None,
    layers: exporting.Layers = None,
    hexes: exporting.Hexes = None,
    pixels: exporting.Pixels = None,
    hex_size: exporting.HexSize = None,
    overlap: exporting.Overlap = None,
    counter_size: exporting.CounterSize = None,
    no_backs: exporting.NoBacks = False,
    variant: Variants = None,
    settings: Settings = None,
    force: Force = False,
) -> None:
    """Write a PDF, an image, a document, a VASSAL module or a Tiled map."""
    options = {
        **{"side": side, "paper": paper, "parts": parts, "layers": layers, "hexes": hexes, "pixels": pixels},
        **{"hex_size": hex_size, "overlap": overlap, "counter_size": counter_size},
        **{"ink_saving": ink_saving or None, "backs": False if no_backs else None},
    }
    kind = exporting.one_kind(kind, poster=poster, counters=counters)
    exporting.export_file(_load(target, variant, settings), out, kind, options, force)


@app.command("import")
def import_tiled(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A hex map from Tiled: TMX or TMJ.")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The scenario to make, or a .hwboard.")],
    tiles: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="TILE=TERRAIN",
            help="What a tile is, by its number, its name or TILESET:ID; - is off the map. May be repeated.",
        ),
    ] = None,
    game: Annotated[
        str | None, typer.Option("--ruleset", metavar="ID", help="The game whose terrain to use.")
    ] = None,
    force: Force = False,
) -> None:
    """Make a scenario or a board from a Tiled map."""
    # Only now, so that other commands start sooner.
    from .importing import import_map

    import_map(typed_path(source), out, tiles or (), game, force)


@app.command()
def inspect(target: Target, variant: Variants = None, settings: Settings = None, json: Json = False) -> None:
    """Describe a scenario, board or overlay; with --json, every hex."""
    document = _load(target, variant, settings)
    if json:
        say_json(overlay_fields(document) if isinstance(document, Overlay) else map_fields(document))
    elif isinstance(document, Overlay):
        show_overlay(document)
    else:
        show_document(document, map_fields(document))


@app.command()
def validate(
    target: Target,
    games: Annotated[
        int, typer.Option(metavar="N", min=0, help="Trial games for the bots to play.")
    ] = DEFAULT_GAMES,
    replays: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each trial game that went wrong in this folder.")
    ] = None,
    variant: Variants = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Check a scenario, board or overlay for problems."""
    document = _load(target, variant, settings)
    if replays and replays.exists() and not replays.is_dir():
        raise FileError(replays, "this is a file, and --replays takes a folder")
    played = 0
    with progress("Trial games", games) as advance:

        def count() -> None:
            nonlocal played
            played += 1
            advance()

        found = api.validate(document, games, count)
    saved = write_replays(found, replays) if replays else [None] * len(found)
    unsimulated = document.special_rules if isinstance(document, Scenario) and played else ()
    if json:
        fields = problem_fields(document, found)
        for entry, path in zip(fields["problems"], saved, strict=True):
            entry["replay"] = path and str(path)
        say_json({**fields, "games": played, "not_simulated": [rule.name for rule in unsimulated]})
    else:
        show_problems(found)
        show_verdict(api.title_of(document), found, played)
        show_unsimulated(unsimulated)
        for path in filter(None, saved):
            say(f"Saved the replay as {path}.")
        if not replays and any(problem.replay for problem in found):
            say("Add --replays DIR to save the games that went wrong.")
    if has_errors(found):
        raise typer.Exit(HAS_ERRORS)


@app.command()
def play(
    target: Target,
    bot: Bots = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same game.")] = 1,
    save: Annotated[Path | None, typer.Option(metavar="REPLAY", help="Save the game to this file.")] = None,
    log: Log = False,
    variant: Variants = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Have bots play one game."""
    document = _load(target, variant, settings)
    if save:
        require_no_work(save)
    try:
        game = api.play(document, _pairs("--bot", "SIDE=NAME", bot), seed)
    except ScenarioError as refusal:
        _refuse(document, refusal, json)
    if save:
        write_replay(game, save)
        say(f"Saved the replay as {save}.", stderr=True)
    _show(game, json, log)


@app.command()
def balance(
    target: Target,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=1_000_000, help="Games, for each value or version.")
    ] = BALANCE_GAMES,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=256, help="Worker processes; one a core unless given."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same games.")] = 1,
    bot: Bots = None,
    sweep: Annotated[
        str | None, typer.Option(metavar="NAME=A..B[:STEP]", help="Play each value of a parameter or budget.")
    ] = None,
    solve: Annotated[
        str | None, typer.Option(metavar="NAME[=A..B]", help="Search for the value nearest to even.")
    ] = None,
    fit: Annotated[bool, typer.Option("--fit", help="Fit the victory thresholds to the margins.")] = False,
    compare: Annotated[
        str | None, typer.Option(metavar="OTHER", help="Play another version on the same seeds.")
    ] = None,
    compare_variant: Annotated[
        list[str] | None, typer.Option(metavar="V", help="A variant for the other version only.")
    ] = None,
    compare_set: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A parameter for the other version only.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="OUT.pdf", help="Write a report, with charts.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="OUT.csv", help="Write a row for each game.")] = None,
    replays: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save typical, extreme and crashed games in this folder."),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Save the scenario as --solve or --fit would have it.")
    ] = None,
    force: Force = False,
    variant: Variants = None,
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Have bots play many games, and say how fair the scenario is."""
    versions = [(_load(target, variant, settings), " ".join(settings or ()))]
    if compare or compare_variant or compare_set:
        values = [*(settings or ()), *(compare_set or ())]
        other = _load(compare or target, [*(variant or ()), *(compare_variant or ())], values)
        versions.append((other, " ".join(f"{name}={value}" for name, value in _values(values).items())))
    bots, every = _pairs("--bot", "SIDE=NAME", bot), []
    for document, label in versions:
        try:
            every.append(prepare(api.playable(document), bots, seed, label))
        except ScenarioError as refusal:
            _refuse(document, refusal, json)
    order = Order(every, games, jobs, sweep, solve, fit, report, csv, replays, save, force, json)
    raise typer.Exit(carry_out(order))


@app.command()
def bots(json: Json = False) -> None:
    """List the bots, with their settings."""
    (say_json if json else show_bots)(bot_fields(RULESETS.values()))


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay or a saved game.")],
    log: Log = False,
    json: Json = False,
) -> None:
    """Show a recorded game."""
    game = files.read(typed_path(file), Replay)
    _show(game, json, log)
    if has_errors(problems(game.scenario)):
        change: str | None = "its scenario now has errors"
    else:
        change = difference(game, ruleset(game.scenario.ruleset))
    if change:
        say(
            f"Note: shown as recorded. Today's rules would play this game differently: {change}.", stderr=True
        )


def _refuse(document: api.Document, refusal: ScenarioError, json: bool) -> NoReturn:
    show_problems(refusal.problems, stderr=True)
    say("The scenario has errors, so it cannot be played.", stderr=True)
    if json:
        say_json(problem_fields(document, refusal.problems))
    raise typer.Exit(HAS_ERRORS) from refusal


def _show(game: Replay, json: bool, log: bool) -> None:
    if json:
        say_json(game_fields(game))
    else:
        show_game(game, log)


def _load(target: str, variants: list[str] | None, settings: list[str] | None) -> api.Document:
    return api.load(target, variants or (), _values(settings))


def _values(settings: list[str] | None) -> dict[str, int]:
    values = {}
    for name, value in _pairs("--set", "NAME=VALUE", settings).items():
        try:
            values[name] = int(value)
        except ValueError:
            raise InputError(f"--set {name} takes a whole number, not {value!r}.") from None
    return values


def _pairs(option: str, form: str, given: list[str] | None) -> dict[str, str]:
    pairs = {}
    for words in given or ():
        name, equals, value = words.partition("=")
        if not equals:
            raise InputError(f"{option} takes {form}, not {words!r}.")
        pairs[name.strip()] = value.strip()
    return pairs
