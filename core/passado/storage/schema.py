"""The tables of a fight file, and the way up from an older format."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from passado.files import APPLICATION_ID

FORMAT = 1

MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""For each older format, what turns it into the next. It is only ever handed a copy."""

PICTURES = "CREATE TABLE IF NOT EXISTS pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL)"
"""Steps name a picture by its digest, so each is kept once."""

_PATIENCE = 2
"""Seconds to wait while another process reads or commits."""


def connect(path: Path, mode: Literal["ro", "rw"]) -> sqlite3.Connection:
    """Neither mode makes a file that is not there. Transactions are the caller's to begin."""
    uri = f"{path.as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=_PATIENCE)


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
    """A copy in memory, brought up to today's format one version at a time."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    database.backup(copy)
    for older in range(version, FORMAT):
        MIGRATIONS[older](copy)
    return copy
