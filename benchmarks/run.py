"""Measures Passado, prints Markdown tables, and exits with 1 if a ratio is over its limit.

python benchmarks/run.py [--cpu] [PART ...]
"""

import argparse
import os
import sys
from importlib import import_module
from tempfile import TemporaryDirectory
from time import monotonic

from measuring import Row
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from passado_gui.app.main import reduce_garbage_collection
from passado_gui.widgets.style import apply_theme
from passado_gui.widgets.theme import DARK

PARTS = ("launch", "odds", "board", "inputs", "files", "memory", "players", "battle")
"""The modules beside this one that can be run. Each has a `measure` that yields rows."""
_COLUMNS = ("Work", "Passado", "Baseline", "Ratio")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}; choose from {', '.join(PARTS)}")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qInstallMessageHandler(_print_qt_message)
    reduce_garbage_collection()
    apply_theme(QApplication([]), DARK)
    rows: list[Row] = []
    with TemporaryDirectory() as home:
        os.environ["PASSADO_HOME"] = home
        try:
            for part in parts:
                start = monotonic()
                rows += import_module(part).measure()
                print(f"Measured {part} in {monotonic() - start:.0f} s.", file=sys.stderr)
            rows += _in_frames(rows)
        finally:
            _print((*_COLUMNS, "Limit"), [row for row in rows if row.limit])
            _print(_COLUMNS, [row for row in rows if not row.limit])
    return int(any(row.over for row in rows))


def _in_frames(rows: list[Row]) -> list[Row]:
    """Returns the inputs and the longest idle slice against the bare pixmap's pan frame."""
    by_work = {row.work: row for row in rows}
    if not {"Pan frame", "Input to updated window"} <= by_work.keys():
        return []
    frame = by_work["Pan frame"].baseline
    longest = max(row.value for row in rows if "longest idle slice" in row.work.lower())
    return [
        Row("Input, in frames", by_work["Input to updated window"].value, frame, 25),
        Row("Magic: input, in frames", by_work["Magic: input to updated window"].value, frame, 25),
        Row("Longest idle slice of any kind, in frames", longest, frame, 35),
    ]


def _print(columns: tuple[str, ...], rows: list[Row]) -> None:
    if rows:
        for cells in (columns, ["---"] * len(columns), *(row.cells for row in rows)):
            print(f"| {' | '.join(cells[: len(columns)])} |")
        print()


def _print_qt_message(kind: object, context: object, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
