"""Reading a fight's history from its file, and saying what is wrong with one."""

import sqlite3
from collections import Counter
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from passado.engine.history import ORIGIN, History, Step
from passado.model.picture import Image
from passado.model.state import State
from passado.records import record
from passado.storage.access import CorruptData, consistent_view
from passado.storage.interning import Interner
from passado.storage.schema import LOCK_WAIT

_Model = TypeVar("_Model", bound=BaseModel)


@record
class Contents:
    history: History
    format: int
    writer: object
    """The random token of the `FightFile` that saved it last."""


def read_history(path: Path | str) -> History:
    """Returns the history in a fight file, which may be open elsewhere. It writes nothing."""
    return read_contents(Path(path), LOCK_WAIT).history


def read_contents(path: Path, wait: float) -> Contents:
    with consistent_view(path, wait) as (database, version):
        meta = dict(database.execute("SELECT key, value FROM meta"))
        origins = database.execute("SELECT CAST(state AS BLOB) FROM origin").fetchall()
        rows = list(database.execute("SELECT id, CAST(step AS BLOB) FROM steps ORDER BY id DESC"))
        pictures = _pictures(database)
        # Parsing is the slow part, and a window that is saving must not wait for it.
        database.rollback()
        # Held until the steps that name them have been read.
        images = {digest: Image.of(data or b"") for digest, data in pictures}
        if any(image.digest != digest for digest, image in images.items()):
            raise CorruptData("its map’s picture is not as it was saved")
        if len(origins) != 1:
            raise CorruptData("its starting position is missing")
        origin = _parse(State, origins[0][0], "its starting position")
        shared = Interner().interned
        # Each text is let go once it is parsed, or a long fight would be in memory twice.
        steps = [shared(_parse_step(*rows.pop())) for _ in range(len(rows))]
        _check_replay(origin, steps)
        head, tip = meta.get("head"), meta.get("tip")
        if not (isinstance(head, int) and isinstance(tip, int)):
            raise CorruptData("it does not say which step the fight stands at")
        if lost := {head, tip} - {ORIGIN, *(step.id for step in steps)}:
            raise CorruptData(f"step {min(lost)} is missing")
        return Contents(History(origin, steps, head, tip), version, meta.get("writer"))


def _pictures(database: sqlite3.Connection) -> list[tuple[str, bytes | None]]:
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'pictures'").fetchone():
        return []
    return database.execute("SELECT digest, CAST(data AS BLOB) FROM pictures").fetchall()


def _parse(model: type[_Model], text: bytes | None, what: str) -> _Model:
    try:
        return model.model_validate_json(text or b"")
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "json_invalid":
            raise CorruptData(f"{what} is not valid JSON") from error
        where = ".".join(map(str, fault["loc"]))[:60] or "its top"
        raise CorruptData(f"{what} cannot be understood at {where}") from error


def _parse_step(number: int, text: bytes | None) -> Step:
    step = _parse(Step, text, f"step {number}")
    if step.id != number or number <= ORIGIN:
        raise CorruptData(f"step {number} is out of place")
    return step


def _check_replay(origin: State, steps: list[Step]) -> None:
    """Replays every branch and raises `CorruptData` on a fault, before any undo meets it."""
    waiting = Counter(step.parent for step in steps)
    states = {ORIGIN: origin}
    if not all_figures_exist(origin):
        raise CorruptData("its starting position names a figure that is not in the fight")
    for step in steps:
        if step.parent not in states:
            raise CorruptData(f"step {step.id} follows step {step.parent}, which is missing")
        waiting[step.parent] -= 1
        before = states[step.parent] if waiting[step.parent] else states.pop(step.parent)
        try:
            after = step.apply(before)
        except KeyError:
            after = None
        if after is None or not all_figures_exist(after):
            raise CorruptData(f"step {step.id} names a figure that is not in the fight")
        if waiting[step.id]:
            states[step.id] = after


def all_figures_exist(state: State) -> bool:
    named = {*state.order, *(turn.figure for turn in state.turns)}
    return not named.difference(state.figures, state.removed)
