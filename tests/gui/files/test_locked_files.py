"""Another program's lock on a fight is waited out, and "saved" is shown only when true."""

import sqlite3
from contextlib import closing, contextmanager

from PySide6.QtWidgets import QMessageBox

from arena import duel, fighter
from passado import Fight

SWORD = fighter("Broadsword")


@contextmanager
def locked(path, begin="BEGIN"):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(begin)
        database.execute("SELECT * FROM meta").fetchall()
        yield


def played(gm):
    return gm.open(duel(SWORD, SWORD)).key("Shift+Space").fight.path


def test_play_goes_on_under_a_lock_and_the_same_file_catches_up(gm, qtbot):
    path = played(gm)
    with locked(path):
        gm.key("Shift+Space", "Shift+Space")
        assert gm.window.status.text().endswith("waiting to save")
    qtbot.waitUntil(lambda: gm.window.status.text().endswith("· saved"))
    assert gm.fight.path == path and Fight.read(path).state == gm.state
    assert not gm.told


def test_a_lock_that_does_not_pass_moves_play_to_a_copy(gm, monkeypatch):
    path = played(gm)
    monkeypatch.setattr("passado_gui.state.controller._LONGEST_LOCK", 0)
    with locked(path):
        gm.key("Shift+Space")
    assert gm.fight.path != path and "another program" in gm.told[-1]
    assert Fight.read(gm.fight.path).state == gm.state


def test_quitting_waits_for_the_lock_and_then_goes_on(gm, qtbot):
    path = played(gm)
    with locked(path):
        state = gm.key("Shift+Space").state
        assert not gm.window.close() and gm.window.findChild(QMessageBox)
    qtbot.waitUntil(lambda: not gm.window.isVisible())
    assert Fight.read(path).state == state


def test_a_locked_fight_opens_when_it_is_free(gm, qtbot, tmp_path):
    with duel(SWORD, SWORD).fight as fight:
        fight.save_as(path := tmp_path / "theirs.passado")
    with locked(path, "BEGIN EXCLUSIVE"):
        gm.window.files.open(path)
        assert "Waiting" in gm.told[-1]
    qtbot.waitUntil(lambda: gm.fight.path == path)


def test_save_as_writes_a_deleted_file_again(gm):
    (path := played(gm)).unlink()
    gm.window.controller.save_as(path)
    assert Fight.read(path).state == gm.state


def test_a_file_that_goes_while_the_window_is_idle_is_noticed(gm, qtbot, monkeypatch):
    monkeypatch.setattr("passado_gui.files.commands._CHECK_MS", 10)
    played(gm).unlink()
    qtbot.waitUntil(lambda: bool(gm.told))
    assert "moved or deleted" in gm.told[-1] and Fight.read(gm.fight.path).state == gm.state
