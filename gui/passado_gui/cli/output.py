"""Printing for people and for scripts. No text is ever read as markup."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from passado.errors import BadFile
from passado.importers.imported import one_line

_LONGEST_LINE = 2000


@dataclass(frozen=True)
class Answer:
    """A command's output, as JSON data and as text."""

    data: object
    paragraphs: Sequence[RenderableType]

    def print(self, as_json: bool) -> None:
        if as_json:
            write(json.dumps(self.data, ensure_ascii=False, indent=2) + "\n")
            return
        write("\n".join(filter(None, map(_rendered, self.paragraphs))))


def _rendered(paragraph: RenderableType) -> str:
    screen, text = Console(), io.StringIO()
    styled = screen.is_terminal and not screen.legacy_windows
    Console(file=text, force_terminal=styled, markup=False, emoji=False).print(paragraph)
    return "".join(f"{row.rstrip()}\n" for row in text.getvalue().splitlines())


def line(text: object, style: str = "") -> Text:
    return Text(one_line(str(text), _LONGEST_LINE), style)


def table(rows: Iterable[Sequence[object]], headings: Sequence[str] = ()) -> Table:
    """Returns a table whose first column, in bold, names each row."""
    cells = [[line(cell) for cell in row] for row in rows]
    grid = Table(box=None, pad_edge=False, show_header=bool(headings and cells), header_style="dim")
    for column, heading in enumerate(headings or [""] * max(map(len, cells), default=0)):
        grid.add_column(heading, style="" if column else "bold", overflow="fold")
    for row in cells:
        grid.add_row(*row)
    return grid


@contextmanager
def progress(words: str, total: int) -> Iterator[Callable[[int], None]]:
    """Shows a temporary progress bar if standard error is a terminal, and yields its updater."""
    screen = Console(stderr=True)
    if not screen.is_terminal:
        yield lambda done: None
        return
    from rich.progress import Progress

    with Progress(console=screen, transient=True) as bar:
        task = bar.add_task(words, total=total)
        yield lambda done: bar.update(task, completed=done)


def write(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # What is left in the buffer would fail again, and noisily, as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader such as `head` closes the pipe once it has all that it wants.
        if not isinstance(error, BrokenPipeError):
            raise BadFile(f"The output cannot be written: {error.strerror}") from error


def print_error(message: str) -> None:
    print(f"passado: {one_line(message, _LONGEST_LINE)}", file=sys.stderr, flush=True)
