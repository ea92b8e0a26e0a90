"""In Python, a step is in the file or the caller is told."""

import errno
import fcntl
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from passado import BadFile, Fight, Refused, Remark
from passado.maps import read_map, save_map
from passado.storage import recent_fights, remember, schema


@pytest.fixture
def path(tmp_path):
    return tmp_path / "gate.passado"


@pytest.fixture
def fight(path):
    fight = Fight.new("Gate")
    fight.save_as(path)
    fight.do(Remark(text="One."))
    yield fight
    fight.release()


def remarks(path):
    return [note.text for note in Fight.read(path).log]


def locked(path, begin="BEGIN"):
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    database.execute(begin)
    database.execute("SELECT * FROM meta").fetchall()
    return database


def test_a_step_that_cannot_be_saved_raises_and_the_next_save_writes_it(fight, path):
    away = path.rename(path.with_name("away"))
    with pytest.raises(BadFile, match="moved or deleted"):
        fight.do(Remark(text="Two."))
    away.rename(path)
    fight.do(Remark(text="Three."))
    assert remarks(path) == ["One.", "Two.", "Three."]


def test_undo_and_redo_raise_too(fight, path):
    path.unlink()
    with pytest.raises(BadFile):
        fight.undo()
    assert not fight.log
    with pytest.raises(BadFile):
        fight.redo()
    assert len(fight.log) == 1


def test_close_tries_again_as_often_as_it_is_called(fight, path):
    away = path.rename(path.with_name("away"))
    with pytest.raises(BadFile):
        fight.do(Remark(text="Two."))
    with pytest.raises(BadFile, match="moved or deleted"):
        fight.close()
    away.rename(path)
    fight.close()
    assert remarks(path) == ["One.", "Two."]


def test_a_with_block_raises_if_the_file_has_gone_and_save_as_still_keeps_the_fight(fight, path):
    with pytest.raises(BadFile, match="moved or deleted"), fight:
        path.unlink()
    fight.save_as(other := path.with_name("other.passado"))
    assert remarks(other) == ["One."]


def test_close_catches_up_a_file_that_was_put_back_to_an_earlier_copy(fight, path):
    earlier = shutil.copy(path, path.with_name("earlier"))
    fight.do(Remark(text="Two."))
    shutil.copy(earlier, path)
    fight.close()
    assert remarks(path) == ["One.", "Two."]


@pytest.mark.parametrize("step", [lambda fight: fight.do(Remark(text="Two.")), Fight.undo])
def test_a_step_after_close_is_refused(fight, step):
    fight.close()
    with pytest.raises(Refused, match="closed"):
        step(fight)
    fight.close()
    assert len(fight.log) == 1


def test_save_as_writes_a_deleted_file_again(fight, path):
    path.unlink()
    fight.save_as(path)
    fight.do(Remark(text="Two."))
    assert remarks(path) == ["One.", "Two."]


def test_a_save_as_that_fails_leaves_later_steps_raising(fight, path):
    path.write_text("Someone's notes.")
    with pytest.raises(BadFile, match="replaced"):
        fight.save_as(path)
    with pytest.raises(BadFile, match="replaced"):
        fight.do(Remark(text="Two."))
    assert path.read_text() == "Someone's notes."
    fight.save_as(path, overwrite=True)
    assert remarks(path) == ["One.", "Two."]


def test_a_passing_lock_is_waited_out(fight, path):
    threading.Timer(0.2, locked(path).close).start()
    fight.do(Remark(text="Two."))
    assert remarks(path) == ["One.", "Two."]


def test_a_lasting_lock_is_called_a_lock(fight, path, monkeypatch):
    monkeypatch.setattr(schema, "LOCK_WAIT", 0)
    remember(path)
    with closing(locked(path, "BEGIN EXCLUSIVE")):
        fight.check_file()
        assert fight.save_error is None
        assert [each.path for each in recent_fights()] == [path]
        with pytest.raises(BadFile, match="another program is using it"):
            fight.do(Remark(text="Two."))
    fight.close()
    assert remarks(path) == ["One.", "Two."]


def test_a_deleted_lock_file_does_not_let_the_fight_be_opened_twice(fight, path):
    (lock := path.with_name(f".{path.name}.lock")).unlink()
    code = "import sys, passado; passado.Fight.open(sys.argv[1])"
    other = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert "already open" in other.stderr
    fight.do(Remark(text="Two."))
    assert lock.exists()


@pytest.mark.parametrize(
    ("name", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a b.passado"), "file:////nas/games/a%20b.passado"),
        (PureWindowsPath(r"C:\games\a#1.passado"), "file:///C:/games/a%231.passado"),
        (PurePosixPath("/games/ê?.passado"), "file:///games/%C3%AA%3F.passado"),
    ],
)
def test_no_path_becomes_a_uri_with_a_host(name, uri):
    assert schema.uri_of(name) == uri


def test_a_folder_that_can_neither_lock_nor_flush_works(path, monkeypatch):
    def failing(code):
        def call(*_):
            raise OSError(code, os.strerror(code))

        return call

    monkeypatch.setattr(fcntl, "flock", failing(errno.ENOLCK))
    monkeypatch.setattr(fcntl, "lockf", failing(errno.ENOLCK))
    monkeypatch.setattr(os, "fsync", failing(errno.EINVAL))
    with Fight.new() as fight:
        fight.save_as(path)
    # To SQLite, a file that cannot be locked looks like one that is always locked.
    with closing(locked(path, "BEGIN EXCLUSIVE")), Fight.open(path) as fight:
        fight.do(Remark(text="One."))
    assert remarks(path) == ["One."]


def test_a_saved_map_replaces_a_map_and_never_a_fight(fight, path):
    fight.close()
    field = fight.state.battlefield
    with pytest.raises(BadFile, match="is a fight file"):
        save_map(field, path)
    assert remarks(path) == ["One."]
    save_map(field, saved := path.with_suffix(".passadomap"))
    save_map(field.but(columns=7), saved)
    assert read_map(saved).battlefield.columns == 7
