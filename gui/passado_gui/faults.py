"""Reports an unexpected exception: the GM is told, and the traceback is logged."""

import logging
import sys
import traceback
from collections.abc import Callable
from datetime import datetime
from functools import partial, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from PySide6.QtCore import QTimer

from passado.storage import data_folder

_P = ParamSpec("_P")
_T = TypeVar("_T")

_LARGEST_LOG = 1_000_000

_listeners: list[Callable[[str], None]] = []
_reported_while_painting: set[tuple[Path, str]] = set()


def _log_path() -> Path:
    return data_folder() / "faults.log"


def report(fault: BaseException) -> str:
    """Writes a fault to `faults.log`, and returns the words for the GM."""
    details = "".join(traceback.format_exception(fault))
    if sys.stderr:
        print(details, file=sys.stderr)
    words, path = f"Passado went wrong ({type(fault).__name__}).", _log_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        full = path.exists() and path.stat().st_size > _LARGEST_LOG
        with path.open("w" if full else "a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
    except OSError:
        return words
    return f"{words} The details are in {path}."


class _ToFaultsLog(logging.Handler):
    """Writes to `faults.log` the exceptions that the core catches and logs."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and (fault := record.exc_info[1]):
            report(fault)


logging.getLogger("passado").addHandler(_ToFaultsLog())


def catch_faults(say: Callable[[str], None]) -> None:
    """Reports exceptions raised outside a step, which Qt would only print, and tells the GM."""
    _listeners[:] = [say]
    sys.excepthook = lambda _, fault, __: say(f"{report(fault)} The fight is unharmed.")


def paints(method: Callable[_P, _T]) -> Callable[_P, _T | None]:
    """Wraps a method that Qt calls while painting, so that it reports an exception and returns.

    PySide leaves such an exception pending while Qt goes on calling Python, which can crash the
    process. Each fault is reported once, since it recurs with every frame.
    """

    @wraps(method)
    def guarded(*arguments: _P.args, **named: _P.kwargs) -> _T | None:
        try:
            return method(*arguments, **named)
        except Exception as fault:
            place = _log_path(), "".join(traceback.format_tb(fault.__traceback__))
            if place not in _reported_while_painting:
                _reported_while_painting.add(place)
                words = f"{report(fault)} Something is not drawn, but the fight is unharmed."
                for say in _listeners:
                    # A widget must not be shown from inside a paint.
                    QTimer.singleShot(0, partial(say, words))
            return None

    return guarded
