"""The `hexwright` command: it picks the command, and turns every failure into a message."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Sequence

from .. import api
from ..model import library, personal
from ..model.errors import InputError, choices
from .commands import EDIT, app
from .console import prepare_streams, say, text

UNUSABLE = 2
_OWN_OPTIONS = ("--help", "-h", "--version")


def main(arguments: Sequence[str] | None = None) -> None:
    prepare_streams()
    try:
        app(_with_command(sys.argv[1:] if arguments is None else arguments), prog_name="hexwright")
    except InputError as refusal:
        _fail(str(refusal))
    except Exception as failure:
        if os.environ.get("HEXWRIGHT_DEBUG"):
            traceback.print_exc()
        _fail(
            f"Hexwright failed ({type(failure).__name__}: {failure}). The fault is Hexwright's; please "
            "report it, with what this command prints when HEXWRIGHT_DEBUG=1 is set."
        )


def _fail(message: str) -> None:
    say(text("Error: ", "bold red"), message, stderr=True)
    sys.exit(UNUSABLE)


def _with_command(arguments: Sequence[str]) -> list[str]:
    """Anything that does not start with a command is for the editor."""
    commands = [each.name or each.callback.__name__ for each in app.registered_commands if each.callback]
    first = arguments[0] if arguments else "-"
    if first in (*commands, *_OWN_OPTIONS):
        return list(arguments)
    if first.strip().lower() in (*commands, *_OWN_OPTIONS) and not os.path.isfile(first):  # noqa: PTH113
        return [first.strip().lower(), *arguments[1:]]
    if not first.startswith("-"):
        try:
            api.locate(first)
        except InputError:
            known = {*commands, *library.ids("scenarios"), *library.ids("boards")} - {EDIT}
            known.update(board.id for board in personal.boards())
            hint = choices(first, known)
            raise InputError(f"There is no command, file or library item {first!r}. {hint}") from None
    return [EDIT, *arguments]
