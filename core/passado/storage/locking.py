"""Keeps a fight from being open for play in two places at once."""

import hashlib
import os
import tempfile
import weakref
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from passado.files import bad_file


class FightLock:
    """A pair of operating-system locks on a fight, which end with the process.

    The one beside the fight is seen by other computers. The one in the temporary folder holds if
    the first is deleted, or if the fight's folder has no locks.
    """

    def __init__(self, fight: Path) -> None:
        self._fight = fight
        places = [fight.with_name(f".{fight.name}.lock")]
        with suppress(FileNotFoundError):
            digest = hashlib.sha256(os.fsencode(os.path.normcase(fight))).hexdigest()
            places.insert(0, Path(tempfile.gettempdir(), f"passado-open-{digest[:24]}"))
        self._locks = [FileLock(place, thread_local=False) for place in places]
        weakref.finalize(self, _release, self._locks)

    def take(self) -> None:
        """Takes each lock that is not held, or whose file has been deleted since."""
        for lock in self._locks:
            if lock.is_locked and os.path.lexists(lock.lock_file):
                continue
            try:
                lock.release(force=True)
                lock.acquire(blocking=False)
            except Timeout:
                raise bad_file(self._fight, "is already open in a Passado window") from None
            except (OSError, NotImplementedError):
                # The folder is read-only or has no locks. The file's writer mark still guards it.
                continue

    def release(self) -> None:
        _release(self._locks)


def _release(locks: Iterable[BaseFileLock]) -> None:
    for lock in locks:
        if lock.is_locked:
            # Removed while still held, so that it can never be another window's lock.
            with suppress(OSError):
                Path(lock.lock_file).unlink()
            with suppress(OSError):
                lock.release(force=True)
