"""The public API and the command line. Things may be added here, and nothing changed or taken away."""

import inspect
import pickle
from dataclasses import fields
from pathlib import Path

import typer

import hexwright
from hexwright import api
from hexwright.balance.summary import Balance
from hexwright.cli.commands import app
from hexwright.model.problems import Problem

DOCS = Path(__file__).parents[2] / "docs"
SIGNATURES = {
    "load": "(target, variants=(), values=None)",
    "save": "(document, path)",
    "validate": "(target, games=3, played=None)",
    "play": "(target, bots=None, seed=1)",
    "balance": "(target, games=200, bots=None, seed=1, *, jobs=None, executor=None, played=None)",
    "export": "(target, path, kind=None, *, force=False, progress=None, **options)",
}
COMMANDS = {
    "edit": "target --variant --set",
    "list": "--json",
    "new": "out --boards --from --variant --set --force",
    "generate": "out --seed --forest --towns --water --damage --force",
    "export": """target out --poster --counters --kind --side --paper --ink-saving --parts --layers --hexes
        --pixels --hex-size --overlap --counter-size --no-backs --variant --set --force""",
    "import": "source out --map --ruleset --force",
    "inspect": "target --variant --set --json",
    "validate": "target --games --replays --variant --set --json",
    "play": "target --bot --seed --save --log --variant --set --json",
    "balance": """target --games --jobs --seed --bot --sweep --solve --fit --compare --compare-variant
        --compare-set --report --csv --replays --save --force --variant --set --json""",
    "bots": "--json",
    "replay": "file --log --json",
}


def test_the_functions_and_their_page():
    assert set(hexwright.__all__) == {"InputError", *SIGNATURES}
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    for name, promised in SIGNATURES.items():
        parameters = inspect.signature(getattr(hexwright, name)).parameters.values()
        assert (
            str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters])) == promised
        )
        assert f"`{name}{promised}`" in page


def test_what_they_return():
    assert Problem.model_fields.keys() >= {
        "severity",
        "code",
        "message",
        "where",
        "variants",
        "fix",
        "replay",
    }
    figures = """games wins draws unfinished crashed seconds win_rates levels margin turns first_player units
        findings examples bots seed provenance"""
    assert {each.name for each in fields(Balance)} >= set(figures.split())


def test_balance_is_the_function_though_a_package_has_its_name():
    from hexwright import balance

    assert Balance.__module__ == "hexwright.balance.summary"
    assert balance is hexwright.balance is api.balance is pickle.loads(pickle.dumps(balance))


def test_the_commands_and_their_pages():
    commands = typer.main.get_command(app).commands
    found = {
        name: [word for each in command.params for word in each.opts] for name, command in commands.items()
    }
    assert found == {name: words.split() for name, words in COMMANDS.items()}
    pages = "".join((DOCS / f"{name}.md").read_text(encoding="utf-8") for name in ("commands", "exporting"))
    assert [word for words in found.values() for word in words if word[0] == "-" and word not in pages] == []
