"""Exports a fight in the format that a file's name asks for. Only pictures load Qt."""

import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from passado import exporters
from passado.engine.history import History
from passado.exporters import Report
from passado.exporters.report import Described
from passado.files import bad_file
from passado.wording import listed

FORMATS = {
    ".md": "Markdown",
    ".html": "Web page",
    ".txt": "Plain text",
    ".csv": "Spreadsheet (CSV)",
    ".json": "JSON",
    ".pdf": "PDF",
    ".png": "Picture of the map",
}


def export_fight(
    history: History,
    path: Path | str,
    *,
    players: bool = False,
    rules: Mapping[str, Described] | None = None,
) -> None:
    """Writes the whole file, or raises `BadFile` and changes nothing. It needs no display."""
    path = Path(path)
    write = _WRITERS.get(path.suffix.lower())
    if write is None:
        endings = listed(list(FORMATS), "or")
        raise bad_file(path, f"names no format that Passado exports: end it in {endings}")
    report = exporters.build_report(history, rules or {}, players=players)
    exporters.write_export(path, write(report))


@cache
def _application() -> object:
    """Fonts need an application. The cache keeps alive one that is made here."""
    from PySide6.QtGui import QGuiApplication

    # Windows always has its own platform, and offscreen finds no fonts there.
    platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
    return QGuiApplication.instance() or QGuiApplication(["passado", *platform])


def _html(report: Report) -> str:
    from passado_gui.board.picture import map_jpeg

    _application()
    return exporters.to_html(report, lambda state: map_jpeg(state, 1120, 560))


def _pdf(report: Report) -> bytes:
    from passado_gui.board.picture import map_picture
    from passado_gui.pdf import to_pdf

    _application()
    return to_pdf(report, map_picture)


def _png(report: Report) -> bytes:
    from passado_gui.board.picture import map_png

    _application()
    return map_png(report.state, 1920, 1200)


_WRITERS: dict[str, Callable[[Report], str | bytes]] = {
    ".md": exporters.to_markdown,
    ".html": _html,
    ".txt": exporters.to_text,
    ".csv": exporters.to_csv,
    ".json": exporters.to_json,
    ".pdf": _pdf,
    ".png": _png,
}
