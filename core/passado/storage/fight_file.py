"""A fight file that is open for play."""

import secrets
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Literal, Self

from passado.engine.history import ORIGIN, History, Step
from passado.errors import BadFile, FileBusy
from passado.files import FULL, READ_ONLY, bad_file, real_path, replacing, unwritable
from passado.model.events import MapReplaced, MapResized
from passado.model.picture import Picture
from passado.model.state import State
from passado.storage import schema
from passado.storage.access import check_header
from passado.storage.encoding import encodable, to_json
from passado.storage.reading import read_contents
from passado.wording import listed

_MOST_NAMES = 3

_GONE = "it has been moved or deleted"
_REPLACED = "it has been changed or replaced by something else"
_SAVE_FAULTS = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_NOTADB: _REPLACED,
}


class FightFile:
    """The one writer of a fight file. Get one from `create` or `open`.

    It connects afresh for each save, so it always writes to what is at `path` now, and a fault
    that has been put right is forgotten.
    """

    def __init__(self, path: Path) -> None:
        # Imported here, since filelock is slow to load and an example opens without it.
        from passado.storage.locking import FightLock

        self.path = real_path(path)
        self._lock = FightLock(self.path)
        self.wait = schema.LOCK_WAIT
        """Seconds to wait for another program's lock, before raising `FileBusy`."""
        self._writer_token = secrets.token_hex(8)
        self._format = schema.FORMAT
        self._as_opened: tuple[object, int] | None = None

    @classmethod
    def create(
        cls,
        path: Path | str,
        history: History,
        state: State | None = None,
        *,
        overwrite: bool = False,
    ) -> Self:
        """Writes a whole fight, or nothing. `state` is the state at its head, if it is at hand."""
        file = cls(Path(path))
        try:
            file.rewrite(history, state, overwrite=overwrite)
        except BaseException:
            file.close()
            raise
        return file

    @classmethod
    def open(cls, path: Path | str, wait: float = schema.LOCK_WAIT) -> tuple[Self, History]:
        """Opens a fight for play. One that is read-only opens too, and `save` then says so."""
        path = Path(path)
        check_header(path)
        file = cls(path)
        file.wait = wait
        try:
            file._lock.take()
            contents = read_contents(path, file.wait)
            file._as_opened = contents.writer, contents.history.next_id - 1
            file._roll_back_journal()
            file._format = contents.format
        except BaseException:
            file.close()
            raise
        return file, contents.history

    def save(self, history: History, state: State | None = None) -> None:
        """Appends the steps that the file lacks and moves its head and tip, all or nothing.

        After a `BadFile`, play can go on: the next save that succeeds catches up.
        """
        if self._format < schema.FORMAT:
            self._upgrade(history, state)
            return
        with self._connected("rw") as database:
            self._lock.take()
            # Exclusive, so that a reader's lock is met before any of the work is done.
            database.execute("BEGIN EXCLUSIVE")
            self._append(database, history, state, self._last_written(database))
            database.commit()

    def _upgrade(self, history: History, state: State | None) -> None:
        """Backs up a file of an older format, and writes the fight in today's."""
        with self._connected("rw") as database:
            # As any save would, it fails if the file is read-only, busy or no longer this fight.
            database.execute("BEGIN EXCLUSIVE")
            self._last_written(database)
        with replacing(Path(f"{self.path}.format-{self._format}.bak")) as backup:
            shutil.copyfile(self.path, backup)
        self.rewrite(history, state, overwrite=True)

    def rewrite(self, history: History, state: State | None, *, overwrite: bool) -> None:
        """Writes the whole fight afresh at `path`, or nothing."""
        try:
            # The lock would make a missing folder, and a mistyped name should make nothing.
            self.path.parent.stat()
            self._lock.take()
            if self.path.is_file() and not overwrite:
                raise bad_file(self.path, "already exists")
            self._write_whole(history, state)
            self._format = schema.FORMAT
        except OSError as error:
            raise unwritable(self.path, error) from error

    def holds(self, history: History) -> bool:
        """Returns whether the file has every step and the same head and tip. It writes nothing.

        It raises `BadFile` if the file has gone, or another writer has changed it.
        """
        with self._connected("ro") as database:
            last = self._last_written(database)
            meta = dict(database.execute("SELECT key, value FROM meta"))
        stored = last, meta.get("head"), meta.get("tip")
        return stored == (history.next_id - 1, history.head, history.tip)

    def close(self) -> None:
        """Releases the lock. A later `save` takes it again, if nobody else has written since."""
        self._lock.release()

    @contextmanager
    def _connected(self, mode: Literal["ro", "rw"]) -> Iterator[sqlite3.Connection]:
        """Yields a connection to the file, and turns every failure into a `BadFile`."""
        try:
            if not self.path.is_file():
                raise self._unsaved(_GONE)
            with closing(schema.connect(self.path, mode)) as database:
                schema.wait_for_locks(database, self.wait)
                yield database
        except sqlite3.Error as error:
            raise self._failed(error) from error
        except OSError as error:
            raise unwritable(self.path, error) from error

    def _roll_back_journal(self) -> None:
        """Makes SQLite roll back an interrupted save, which removes its journal file."""
        if schema.journal_of(self.path).exists():
            with suppress(BadFile), self._connected("rw") as database:
                database.execute("PRAGMA user_version")

    def _write_whole(self, history: History, state: State | None) -> None:
        with replacing(self.path) as draft:
            try:
                with closing(schema.connect(draft, "rw")) as database:
                    database.execute("PRAGMA journal_mode = MEMORY")
                    database.execute("BEGIN")
                    schema.create_tables(database)
                    database.execute("INSERT INTO origin VALUES (?)", [to_json(history.origin)])
                    _store_pictures(database, [history.origin.battlefield.picture])
                    self._append(database, history, state, ORIGIN)
                    database.commit()
            except sqlite3.Error as error:
                raise self._failed(error) from error
            # SQLite would play an earlier file's journal into the new one.
            self._roll_back_journal()
            schema.journal_of(self.path).unlink(missing_ok=True)

    def _last_written(self, database: sqlite3.Connection) -> int:
        """Returns the id of the file's last step, or raises `BadFile` if another has written."""
        try:
            writer, last = database.execute(
                "SELECT (SELECT value FROM meta WHERE key = 'writer'),"
                " (SELECT coalesce(max(id), 0) FROM steps)"
            ).fetchone()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise
            # It has other tables than a fight's.
            raise self._unsaved(_REPLACED) from error
        if writer != self._writer_token and (writer, last) != self._as_opened:
            raise self._unsaved(_REPLACED)
        return int(last)

    def _append(
        self, database: sqlite3.Connection, history: History, state: State | None, last: int
    ) -> None:
        new = list(takewhile(lambda step: step.id > last, reversed(history.steps.values())))
        rows = ((step.id, to_json(step)) for step in reversed(new))
        database.executemany("INSERT INTO steps VALUES (?, ?)", rows)
        _store_pictures(database, (picture for step in new for picture in _pictures(step)))
        state = state or history.state_at(history.head)
        meta = {
            "head": history.head,
            "tip": history.tip,
            "title": encodable(state.title),
            "summary": encodable(_summary(state)),
            "writer": self._writer_token,
        }
        database.executemany("REPLACE INTO meta VALUES (?, ?)", meta.items())

    def _failed(self, error: sqlite3.Error) -> BadFile:
        code = getattr(error, "sqlite_errorcode", 0)
        if code == sqlite3.SQLITE_READONLY_DBMOVED:
            return self._unsaved(_GONE)
        if code & 0xFF == sqlite3.SQLITE_BUSY:
            return bad_file(self.path, "cannot be written: another program is using it", FileBusy)
        return self._unsaved(_SAVE_FAULTS.get(code & 0xFF, str(error)))

    def _unsaved(self, cause: str) -> BadFile:
        return bad_file(self.path, f"cannot be written: {cause}")


def _summary(state: State) -> str:
    stage = {"setup": "Setting up", "fighting": "Round {}", "over": "Ended in round {}"}
    names = [figure.name for figure in state.figures.values()]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} others"]
    who = " ".join(listed(names).split()) or "no figures"
    return f"{stage[state.phase].format(state.fight_seconds)} · {who}"


def _pictures(step: Step) -> Iterator[Picture | None]:
    for event in step.events:
        if isinstance(event, MapResized | MapReplaced):
            yield (event if isinstance(event, MapResized) else event.battlefield).picture


def _store_pictures(database: sqlite3.Connection, pictures: Iterable[Picture | None]) -> None:
    for image in {picture.image for picture in pictures if picture}:
        database.execute(schema.PICTURES)
        kept = database.execute("SELECT 1 FROM pictures WHERE digest = ?", [image.digest])
        if not kept.fetchone():
            database.execute("INSERT INTO pictures VALUES (?, ?)", [image.digest, image.data])
