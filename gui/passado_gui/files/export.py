"""Exports a fight, or its rules, in the format that a file name asks for.

Qt is loaded only for the formats that need it.
"""

import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

from passado import catalog, exporters
from passado.engine.history import History
from passado.exporters import Report, rulebook
from passado.files import bad_file
from passado.model.state import Rules
from passado.wording import listed

T = TypeVar("T")

FORMATS = {
    ".md": "Markdown",
    ".html": "Web page (HTML)",
    ".txt": "Plain text",
    ".csv": "Spreadsheet (CSV)",
    ".json": "JSON",
    ".pdf": "PDF",
    ".png": "Picture (PNG)",
}
RULES_FORMATS = {suffix: FORMATS[suffix] for suffix in (".pdf", ".html", ".md")}


def export_fight(
    history: History,
    path: Path | str,
    *,
    players: bool = False,
    side: str = "",
    fight: int | None = None,
    overwrite: bool = False,
) -> None:
    """Writes the whole file, or raises `BadFile` and changes nothing. It needs no display."""
    report = exporters.build_report(history, catalog.RULES, players=players, side=side, fight=fight)
    _export(report, Path(path), _WRITERS, overwrite)


def export_rules(rules: Rules, path: Path | str, *, overwrite: bool = False) -> None:
    """Writes the players' handout of the rules in force, in one of `RULES_FORMATS`."""
    _export(rules, Path(path), _RULES_WRITERS, overwrite)


def _export(
    subject: T, path: Path, writers: Mapping[str, Callable[[T], str | bytes]], overwrite: bool
) -> None:
    write = writers.get(path.suffix.lower())
    if write is None:
        endings = listed(list(writers), "or")
        raise bad_file(path, f"names no format that Passado exports: end it in {endings}")
    try:
        content = write(subject)
    except ImportError as error:
        raise bad_file(path, f"is drawn by Qt, which cannot be loaded: {error}") from error
    exporters.write_export(path, content, overwrite=overwrite)


@cache
def _application() -> object:
    """Returns a QGuiApplication, which fonts need. The cache keeps a new one alive."""
    from PySide6.QtGui import QGuiApplication

    # Windows always has its own platform, and offscreen finds no fonts there.
    platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
    return QGuiApplication.instance() or QGuiApplication(["passado", *platform])


def _html(report: Report) -> str:
    from passado_gui.board.paint.still_picture import map_jpeg

    _application()
    return exporters.to_html(report, lambda state: map_jpeg(state, 1120, 560))


def _pdf(report: Report) -> bytes:
    from passado_gui.board.paint.still_picture import map_picture
    from passado_gui.files.pdf import to_pdf

    _application()
    return to_pdf(report, map_picture)


def _png(report: Report) -> bytes:
    from passado_gui.board.paint.still_picture import map_png

    _application()
    return map_png(report.state, 1920, 1200)


def _handout(rules: Rules) -> bytes:
    from passado_gui.files.pdf import page_to_pdf

    _application()
    return page_to_pdf(rulebook.rules_in_force_html(rules))


_WRITERS: dict[str, Callable[[Report], str | bytes]] = {
    ".md": exporters.to_markdown,
    ".html": _html,
    ".txt": exporters.to_text,
    ".csv": exporters.to_csv,
    ".json": exporters.to_json,
    ".pdf": _pdf,
    ".png": _png,
}
_RULES_WRITERS: dict[str, Callable[[Rules], str | bytes]] = {
    ".pdf": _handout,
    ".html": rulebook.rules_in_force_html,
    ".md": rulebook.rules_in_force_markdown,
}
