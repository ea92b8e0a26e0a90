"""The tables of a fight file, and the upgrade from an older format."""

import os
import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Literal
from urllib.parse import quote

from passado.files import APPLICATION_ID, UNSUPPORTED
from passado.storage.migrations import separate_players_from_dice

FORMAT = 2

MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: separate_players_from_dice}
"""The function that upgrades each older format to the next. It is always given a copy."""

PICTURES = "CREATE TABLE IF NOT EXISTS pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL)"
"""Steps name a picture by its digest, so each is kept once."""

LOCK_WAIT = 10.0
"""Seconds to wait while another program has the file locked."""
BRIEF_WAIT = 0.02
"""Seconds that the window waits for a lock. It must not stall, and tries again later."""


def connect(path: Path, mode: Literal["ro", "rw"]) -> sqlite3.Connection:
    """Opens an existing file, and never creates one. The caller begins any transaction."""
    uri = f"{uri_of(path)}?mode={mode}{'' if _has_locks(path) else '&nolock=1'}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=LOCK_WAIT)


def wait_for_locks(database: sqlite3.Connection, seconds: float) -> None:
    database.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")


def uri_of(path: PurePath) -> str:
    """Returns a file's SQLite URI. SQLite allows no host, so a server's name goes in the path."""
    name = path.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}"


def _has_locks(path: Path) -> bool:
    """Returns whether a file can be locked. SQLite treats one that cannot as always busy."""
    if sys.platform != "win32":
        import fcntl

        try:
            with path.open("rb") as file:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB, 1)
        except OSError as error:
            return error.errno not in UNSUPPORTED
    return True


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def create_tables(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT}")
    database.execute("CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID")
    database.execute("CREATE TABLE origin (state TEXT NOT NULL)")
    database.execute("CREATE TABLE steps (id INTEGER PRIMARY KEY, step TEXT NOT NULL)")
    database.execute(PICTURES)


def migrated(database: sqlite3.Connection, version: int) -> sqlite3.Connection:
    """Returns an in-memory copy of a database, upgraded to the current format."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    database.backup(copy)
    for older in range(version, FORMAT):
        MIGRATIONS[older](copy)
    return copy
