"""Recovers the readable steps of a damaged fight file, without changing the file."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from pydantic import BaseModel

from passado.engine.history import ORIGIN, History, Step
from passado.model.events import Event, Note
from passado.model.picture import Image
from passado.model.state import State
from passado.records import record
from passado.storage import schema
from passado.storage.access import check_header, damaged
from passado.storage.reading import all_figures_exist

_Model = TypeVar("_Model", bound=BaseModel)

_LONGEST_GAP = 5000
"""Unreadable steps in a row, after which the file is taken to have ended."""
_LOST = "A step is missing here: the file was damaged."


@record
class Salvage:
    history: History
    whole: int
    lost: int
    """How many steps are known to be missing. A file that was cut short may have had more."""


def salvage(path: Path) -> Salvage:
    """Returns the readable steps of a damaged fight, with a note at each gap.

    Events record results, so the steps after a lost one still apply.
    """
    header = check_header(path)
    try:
        with TemporaryDirectory() as folder, closing(_opened(path, header, Path(folder))) as copy:
            held = [Image.of(data) for (data,) in _rows(copy, "CAST(data AS BLOB) FROM pictures")]
            meta = dict(_rows(copy, "key, value FROM meta"))
            origins = [
                _read(State, text) for (text,) in _rows(copy, "CAST(state AS BLOB) FROM origin")
            ]
            steps = dict(_steps(copy))
            del held
    except (OSError, sqlite3.Error) as error:
        raise damaged(path, "none of it can be read") from error
    origin = next((s for s in origins if s and all_figures_exist(s)), None)
    if origin is None and not steps:
        raise damaged(path, "none of it can be read")
    history = _joined(origin or State(title=str(meta.get("title", path.stem))[:80]), steps)
    head = meta.get("head")
    if isinstance(head, int) and head in history.steps:
        history.head = history.tip = head
    known = max(max(steps, default=0), head if isinstance(head, int) else 0)
    return Salvage(history, len(steps), known - len(steps))


def _opened(path: Path, header: bytes, folder: Path) -> sqlite3.Connection:
    copy = folder / "fight"
    shutil.copyfile(path, copy)
    if schema.journal_of(path).is_file():
        shutil.copyfile(schema.journal_of(path), schema.journal_of(copy))
    # SQLite passes over a last page that is not whole, and with it the steps in its first part.
    with copy.open("ab") as file:
        file.write(bytes(-file.tell() % max(512, int.from_bytes(header[16:18], "big"))))
    database = schema.connect(copy, "rw")
    # With this set, SQLite reads a file that is shorter than its header says.
    database.execute("PRAGMA writable_schema = ON")
    for older in range(max(1, int.from_bytes(header[60:64], "big")), schema.FORMAT):
        with suppress(sqlite3.Error, UnicodeDecodeError):
            schema.MIGRATIONS[older](database)
    return database


def _rows(database: sqlite3.Connection, query: str, *values: object) -> list[Any]:
    rows = []
    with suppress(sqlite3.Error, UnicodeDecodeError, MemoryError):
        for row in database.execute(f"SELECT {query}", values):
            if None not in row:
                rows.append(row)
    return rows


def _steps(database: sqlite3.Connection) -> Iterator[tuple[int, Step]]:
    """Yields each readable step. They are fetched singly, since a scan stops at a bad page."""
    last = ORIGIN
    for number in count(1):
        if number - last > _LONGEST_GAP:
            return
        for (text,) in _rows(database, "CAST(step AS BLOB) FROM steps WHERE id = ?", number)[:1]:
            step = _read(Step, text)
            if step and step.id == number and ORIGIN <= step.parent < number:
                last = number
                yield number, step


def _read(model: type[_Model], text: bytes) -> _Model | None:
    """Parses a stored model, without its map's picture if that is lost. Returns None on failure."""
    with suppress(ValueError):
        return model.model_validate_json(text)
    with suppress(ValueError, RecursionError):
        bare = json.loads(
            text, object_hook=lambda o: o | {"picture": None} if "picture" in o else o
        )
        return model.model_validate_json(json.dumps(bare))
    return None


def _joined(origin: State, steps: dict[int, Step]) -> History:
    history, states = History(origin), {ORIGIN: origin}
    for number in range(1, max(steps, default=0) + 1):
        note = Note(kind="gm", text=_LOST, secret=True)
        events_of_gap = () if number > 1 and number - 1 not in steps else (note,)
        step = steps.get(number) or Step(
            id=number, parent=number - 1, label=_LOST, input={}, events=events_of_gap
        )
        events, states[number] = _applied(step.events, states[step.parent])
        history.add(step.but(events=events))
    return history


def _applied(events: tuple[Event, ...], state: State) -> tuple[tuple[Event, ...], State]:
    """Returns the events that can be applied and the resulting state.

    Those that name a figure who joined in a lost step are left out.
    """
    kept = []
    for event in events:
        if event.type == "ordered":
            event = event.but(order=tuple(key for key in event.order if key in state.figures))
        with suppress(KeyError):
            after = event.apply(state)
            if all_figures_exist(after):
                kept.append(event)
                state = after
    return tuple(kept), state
