"""Reading a fight file without changing it, and saying what is wrong with one."""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from passado.engine.history import ORIGIN, History, Step
from passado.errors import DamagedFile
from passado.files import HEADER_SIZE, SQLITE_MAGIC, bad_file, is_fight_header, real_path
from passado.model.picture import Image
from passado.model.state import State
from passado.storage import schema

_Model = TypeVar("_Model", bound=BaseModel)

_CUT_SHORT = "it has been cut short"


class _Damage(Exception):
    """What is wrong with a fight file, for a caller who knows the file's name."""


@dataclass(frozen=True)
class Contents:
    history: History
    format: int
    writer: object
    """The mark of whoever saved it last."""


def damaged(path: Path, cause: str) -> DamagedFile:
    return DamagedFile(str(bad_file(path, f"is damaged: {cause}")))


def read_history(path: Path | str) -> History:
    """The fight in a file, which may be open elsewhere. It takes no lock and writes nothing."""
    return read_contents(Path(path)).history


def read_contents(path: Path) -> Contents:
    with _reading(path) as (database, version):
        meta = dict(database.execute("SELECT key, value FROM meta"))
        origins = database.execute("SELECT CAST(state AS BLOB) FROM origin").fetchall()
        rows = database.execute("SELECT id, CAST(step AS BLOB) FROM steps ORDER BY id").fetchall()
        pictures = _pictures(database)
        # Parsing is the slow part, and a window that is saving must not wait for it.
        database.rollback()
        # Held until the steps that name them have been read.
        images = {digest: Image.of(data or b"") for digest, data in pictures}
        if any(image.digest != digest for digest, image in images.items()):
            raise _Damage("its map’s picture is not as it was saved")
        if len(origins) != 1:
            raise _Damage("its starting position is missing")
        origin = _parse(State, origins[0][0], "its starting position")
        steps = [_parse_step(number, text) for number, text in rows]
        _check_folding(origin, steps)
        head, tip = meta.get("head"), meta.get("tip")
        if not (isinstance(head, int) and isinstance(tip, int)):
            raise _Damage("it does not say which step the fight stands at")
        if lost := {head, tip} - {ORIGIN, *(step.id for step in steps)}:
            raise _Damage(f"step {min(lost)} is missing")
        return Contents(History(origin, steps, head, tip), version, meta.get("writer"))


def _pictures(database: sqlite3.Connection) -> list[tuple[str, bytes | None]]:
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'pictures'").fetchone():
        return []
    return database.execute("SELECT digest, CAST(data AS BLOB) FROM pictures").fetchall()


def read_meta(path: Path) -> dict[str, object]:
    with _reading(path) as (database, _):
        return dict(database.execute("SELECT key, value FROM meta"))


def check_header(path: Path) -> bytes:
    """The first bytes of a fight file. SQLite is kept away from any other kind."""
    try:
        if path.is_dir():
            raise bad_file(path, "is a folder, not a fight")
        if not path.is_file():
            raise bad_file(path, "is not an ordinary file" if path.exists() else "does not exist")
        with path.open("rb") as file:
            header = file.read(HEADER_SIZE)
    except OSError as error:
        raise bad_file(path, f"cannot be read: {str(error.strerror).lower()}") from error
    if not header:
        raise bad_file(path, "is empty")
    if not header.startswith(SQLITE_MAGIC):
        raise bad_file(path, "is not a Passado fight")
    if len(header) < HEADER_SIZE:
        raise bad_file(path, f"is damaged: {_CUT_SHORT}")
    if not is_fight_header(header):
        raise bad_file(path, "is another program's database, not a Passado fight")
    return header


@contextmanager
def _reading(path: Path) -> Iterator[tuple[sqlite3.Connection, int]]:
    """One steady view of a file's tables in today's format, with the format that it is in."""
    header = check_header(path)
    try:
        with ExitStack() as stack:
            database = _last_committed(real_path(path), stack)
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > schema.FORMAT:
                newer = f"it is in format {version}, and this one reads up to {schema.FORMAT}"
                raise bad_file(path, f"was saved by a newer Passado: {newer}")
            if version < 1:
                raise _Damage("it has no format number")
            if version < schema.FORMAT:
                database = stack.enter_context(closing(schema.migrated(database, version)))
            yield database, version
    except _Damage as damage:
        raise damaged(path, str(damage)) from damage
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise bad_file(path, "cannot be read: another program is writing to it") from error
        cause = _CUT_SHORT if _is_short(path, header) else str(error)[:80]
        raise damaged(path, cause) from error
    except OSError as error:
        raise bad_file(path, f"cannot be read: {str(error.strerror).lower()}") from error


def _last_committed(path: Path, stack: ExitStack) -> sqlite3.Connection:
    try:
        return _begin(stack.enter_context(closing(schema.connect(path, "ro"))), path)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
    # A writer died in mid-save. Taking its half step back is a write, so do it to a copy.
    copy = Path(stack.enter_context(TemporaryDirectory())) / "fight"
    shutil.copyfile(schema.journal_of(path), schema.journal_of(copy))
    shutil.copyfile(path, copy)
    return _begin(stack.enter_context(closing(schema.connect(copy, "rw"))), copy)


def _begin(database: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    database.execute("BEGIN")
    [pages] = database.execute("PRAGMA page_count").fetchone()
    [page_size] = database.execute("PRAGMA page_size").fetchone()
    # SQLite would read the missing end of the last page as zeros.
    if path.stat().st_size < pages * page_size:
        raise _Damage(_CUT_SHORT)
    return database


def _is_short(path: Path, header: bytes) -> bool:
    page_size, pages = int.from_bytes(header[16:18], "big"), int.from_bytes(header[28:32], "big")
    return path.is_file() and path.stat().st_size < pages * page_size


def _parse(model: type[_Model], text: bytes | None, what: str) -> _Model:
    try:
        return model.model_validate_json(text or b"")
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "json_invalid":
            raise _Damage(f"{what} is not valid JSON") from error
        where = ".".join(map(str, fault["loc"]))[:60] or "its top"
        raise _Damage(f"{what} cannot be understood at {where}") from error


def _parse_step(number: int, text: bytes | None) -> Step:
    step = _parse(Step, text, f"step {number}")
    if step.id != number or number <= ORIGIN:
        raise _Damage(f"step {number} is out of place")
    return step


def _check_folding(origin: State, steps: list[Step]) -> None:
    """Folds every branch now, so that no later undo or redo can come upon damage."""
    waiting = Counter(step.parent for step in steps)
    states = {ORIGIN: origin}
    if not knows_everyone(origin):
        raise _Damage("its starting position names a figure that is not in the fight")
    for step in steps:
        if step.parent not in states:
            raise _Damage(f"step {step.id} follows step {step.parent}, which is missing")
        waiting[step.parent] -= 1
        before = states[step.parent] if waiting[step.parent] else states.pop(step.parent)
        try:
            after = step.apply(before)
        except KeyError:
            after = None
        if after is None or not knows_everyone(after):
            raise _Damage(f"step {step.id} names a figure that is not in the fight")
        if waiting[step.id]:
            states[step.id] = after


def knows_everyone(state: State) -> bool:
    named = {*state.order, *(turn.figure for turn in state.turns)}
    return not named.difference(state.figures, state.removed)
