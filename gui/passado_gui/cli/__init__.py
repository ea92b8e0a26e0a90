"""The `passado` command. Whatever goes wrong is one line on standard error."""

import io
import multiprocessing
import re
import sys
from collections.abc import Sequence

from passado.errors import PassadoError

__all__ = ["main"]

_OWN_OPTIONS = ("--help", "-h", "--version")
_FAILED, _MISUSED = 1, 2
_PLAINER = {
    r"^Invalid value for '(.+?)': Input should be": r"\1 must be",
    r"a valid integer.*": "a whole number",
    r"a valid number.*": "a number",
    r"greater than or equal to": "at least",
    r"less than or equal to": "at most",
}
"""Patterns in the argument parser's messages, with plainer words to replace them."""


def main(arguments: Sequence[str] | None = None) -> int:
    # A rehearsal's workers start from this module, and need none of what is imported below.
    multiprocessing.freeze_support()
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        # Names must be printed unchanged, whatever the locale's encoding.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _command(words) if words else _first_screen()
    except PassadoError as error:
        from passado_gui.cli.output import print_error

        print_error(str(error))
        return _FAILED


def _first_screen() -> int:
    """Opens the window without importing the command parser, so that it starts sooner."""
    from passado_gui.cli.display import start_qt

    start_qt()
    from passado_gui.app.main import run

    return run(None)


def _command(words: list[str]) -> int:
    import typer

    from passado_gui.cli.commands import OPEN, app
    from passado_gui.cli.output import print_error

    commands = [command.name for command in app.registered_commands]
    if words[0] not in (*commands, *_OWN_OPTIONS):
        words.insert(0, OPEN)
    try:
        status: int | None = app(words, prog_name="passado", standalone_mode=False)
    except typer.TyperException as error:
        about = "passado" if words[0] in (OPEN, *_OWN_OPTIONS) else f"passado {words[0]}"
        message = error.format_message().rstrip(".")
        for theirs, ours in _PLAINER.items():
            message = re.sub(theirs, ours, message)
        print_error(f"{message} (see `{about} --help`)")
        return _MISUSED
    return status or 0
