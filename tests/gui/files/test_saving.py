"""Play goes on, with nothing lost, when a fight's file cannot be written."""

import resource
import signal
from contextlib import contextmanager

from npc_fights import even_npcs, npcs
from passado import Fight
from passado.storage import schema


def test_a_fight_whose_file_is_deleted_is_saved_elsewhere(gm):
    gm.open(npcs()).key("Shift+Space").fight.path.unlink()
    gm.key("Shift+Space")
    assert Fight.read(gm.fight.path).state.round == 2


def saved(gm):
    return Fight.read(gm.fight.path).state == gm.state


@contextmanager
def full_disk():
    """The system itself refuses every write to a file."""
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_a_full_disk_is_told_once_and_saving_catches_up(gm):
    path = gm.open(even_npcs()).key("Shift+Space").fight.path
    with full_disk():
        gm.key("Shift+Space", "Shift+Space")
    assert len(gm.told) == 1 and "disk is full" in gm.told[0]
    assert "not saved" in gm.window.status.text()
    assert saved(gm.key("Shift+Space")) and (gm.state.round, gm.fight.path) == (3, path)
    assert "not saved" not in gm.window.status.text()


def test_a_read_only_fight_goes_on_in_a_copy(gm, tmp_path, monkeypatch):
    even_npcs().fight.save_as(path := tmp_path / "theirs.passado")
    connect = schema.connect
    # What SQLite falls back on for a protected file. Permissions would not stop root.
    monkeypatch.setattr(schema, "connect", lambda p, mode: connect(p, "ro" if p == path else mode))
    gm.window.files.open(path)
    assert saved(gm.key("Shift+Space")) and gm.fight.path != path
    assert "read-only" in gm.told[-1] and gm.fight.path.name in gm.told[-1]


def test_a_moved_fight_goes_on_in_a_copy(gm, tmp_path):
    gm.open(even_npcs()).key("Shift+Space").fight.path.rename(tmp_path / "elsewhere.passado")
    assert saved(gm.key("Shift+Space")) and "moved or deleted" in gm.told[-1]
