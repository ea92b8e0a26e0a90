"""Read-only access to a fight file's tables. It imports no models, so the first screen is quick."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from passado.errors import DamagedFile, FileBusy
from passado.files import HEADER_SIZE, SQLITE_MAGIC, bad_file, is_fight_header, real_path
from passado.storage import schema

_CUT_SHORT = "it has been cut short"


class CorruptData(Exception):
    """An error that says what is wrong with a fight file. The caller adds the file's name."""


def damaged(path: Path, cause: str) -> DamagedFile:
    return DamagedFile(str(bad_file(path, f"is damaged: {cause}")))


def read_meta(path: Path) -> dict[str, object]:
    with consistent_view(path, schema.BRIEF_WAIT) as (database, _):
        return dict(database.execute("SELECT key, value FROM meta"))


def check_header(path: Path) -> bytes:
    """Returns a fight file's first bytes. Raises `BadFile` for any other file."""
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
def consistent_view(path: Path, wait: float) -> Iterator[tuple[sqlite3.Connection, int]]:
    """Yields a consistent read-only view of a file in the current format, and its own format.

    It waits up to `wait` seconds for another program's lock.
    """
    header = check_header(path)
    try:
        with ExitStack() as stack:
            database = _last_committed(real_path(path), stack, wait)
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > schema.FORMAT:
                newer = f"it is in format {version}, and this one reads up to {schema.FORMAT}"
                raise bad_file(path, f"was saved by a newer Passado: {newer}")
            if version < 1:
                raise CorruptData("it has no format number")
            if version < schema.FORMAT:
                database = stack.enter_context(closing(schema.migrated(database, version)))
            yield database, version
    except CorruptData as damage:
        raise damaged(path, str(damage)) from damage
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            cause = "cannot be read: another program is writing to it"
            raise bad_file(path, cause, FileBusy) from error
        cause = _CUT_SHORT if _is_short(path, header) else str(error)[:80]
        raise damaged(path, cause) from error
    except OSError as error:
        raise bad_file(path, f"cannot be read: {str(error.strerror).lower()}") from error


def _last_committed(path: Path, stack: ExitStack, wait: float) -> sqlite3.Connection:
    try:
        database = stack.enter_context(closing(schema.connect(path, "ro")))
        schema.wait_for_locks(database, wait)
        return _begin(database, path)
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
        raise CorruptData(_CUT_SHORT)
    return database


def _is_short(path: Path, header: bytes) -> bool:
    page_size, pages = int.from_bytes(header[16:18], "big"), int.from_bytes(header[28:32], "big")
    return path.is_file() and path.stat().st_size < pages * page_size
