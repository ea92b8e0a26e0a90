"""A fight is never left, or lost, unsaved."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from arena import duel, fighter
from passado import Fight
from passado.combat.gm.setup import Retitle
from passado.storage import recent_fights

SWORD = fighter("Broadsword")
BUTTONS = QMessageBox.StandardButton
WAYS_OUT = {
    "quit": lambda window: window.close(),
    "new": lambda window: window.files.new(),
    "first screen": lambda window: window.show_first_screen(),
}


def activate(window):
    QApplication.sendEvent(window, QEvent(QEvent.Type.WindowActivate))


def played(gm):
    return gm.open(duel(SWORD, SWORD)).key("Shift+Space").fight


def answer(gm, button):
    gm.window.findChild(QMessageBox).button(button).click()
    gm.settle()


@pytest.mark.parametrize("leave", [*WAYS_OUT.values(), activate])
def test_a_deleted_fight_is_saved_afresh_with_no_step_taken(gm, leave):
    fight = played(gm)
    fight.path.unlink()
    leave(gm.window)
    assert Fight.read(recent_fights()[0].path).state == fight.state


def test_a_fight_deleted_after_it_was_left_stays_deleted(gm):
    path = played(gm).path
    gm.window.show_first_screen()
    path.unlink()
    activate(gm.window)
    assert gm.window.close() and not recent_fights()


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_fight_that_can_be_saved_nowhere_is_not_left_unasked(gm, tmp_path, monkeypatch, way):
    fight, window = played(gm), gm.window
    fight.path.unlink()
    (tmp_path / "a file").touch()
    monkeypatch.setenv("PASSADO_HOME", str(tmp_path / "a file" / "data"))

    def stayed():
        return window.isVisible() and window.playing and gm.fight is fight

    WAYS_OUT[way](window)
    answer(gm, BUTTONS.Cancel)
    assert stayed() and "not saved" in window.status.text()
    WAYS_OUT[way](window)
    if way == "new":
        answer(gm, BUTTONS.Discard)
    else:
        monkeypatch.setattr(window.files, "ask_where", lambda *_: tmp_path / "kept.passado")
        answer(gm, BUTTONS.Save)
        assert Fight.read(tmp_path / "kept.passado").state == fight.state
    assert not stayed()


def test_a_file_follows_the_title_unless_the_gm_named_it(gm, tmp_path):
    controller, old = gm.window.controller, played(gm).path
    controller.do(Retitle(title="The ford"))
    assert [each.path.name for each in recent_fights()] == ["The ford.passado"]
    assert not old.exists() and Fight.read(gm.fight.path).state == gm.state
    controller.save_as(mine := tmp_path / "The ford.passado")
    controller.do(Retitle(title="The bridge"))
    assert gm.fight.path == mine
