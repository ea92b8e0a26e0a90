"""When a file, a disk or a rule lets the GM down, play goes on with nothing lost."""

import resource
import signal
from contextlib import contextmanager

import pytest
from PySide6.QtWidgets import QMessageBox, QPushButton

from arena import NORTH, SOUTH, Arena, fighter
from passado import Fight
from passado.storage import schema
from passado_gui.cli import main

SWORD = fighter("Broadsword", skill=14)


def npcs():
    arena = Arena().add("Ann", SWORD, (0, 0), NORTH, player_rolls=False)
    return arena.add("Bob", SWORD, (0, -1), SOUTH, "Red", player_rolls=False).start()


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
    path = gm.open(npcs()).key("Space").fight.path
    with full_disk():
        gm.key("Space", "Space")
    assert len(gm.told) == 1 and "disk is full" in gm.told[0]
    assert "not saved" in gm.window.status.text()
    assert saved(gm.key("Space")) and (gm.state.round, gm.fight.path) == (3, path)
    assert "not saved" not in gm.window.status.text()


def test_a_read_only_fight_goes_on_in_a_copy(gm, tmp_path, monkeypatch):
    npcs().fight.save_as(path := tmp_path / "theirs.passado")
    connect = schema.connect
    # What SQLite falls back on for a protected file. Permissions would not stop root.
    monkeypatch.setattr(schema, "connect", lambda p, mode: connect(p, "ro" if p == path else mode))
    gm.window.files.open(path)
    assert saved(gm.key("Space")) and gm.fight.path != path
    assert "read-only" in gm.told[-1] and gm.fight.path.name in gm.told[-1]


def test_a_moved_fight_goes_on_in_a_copy(gm, tmp_path):
    gm.open(npcs()).key("Space").fight.path.rename(tmp_path / "elsewhere.passado")
    assert saved(gm.key("Space")) and "moved or deleted" in gm.told[-1]


@pytest.mark.parametrize("answer", ["Open a copy", "Cancel"])
def test_a_fight_that_is_open_elsewhere_is_offered_as_a_copy_and_both_play_on(gm, tmp_path, answer):
    (other := npcs().end().end()).fight.save_as(path := tmp_path / "theirs.passado")
    gm.open(npcs()).window.files.open(path)
    box = gm.window.findChild(QMessageBox)
    assert "already open" in box.text()
    gm.press(next(button for button in box.buttons() if button.text() == answer)).focus_window()
    copied = answer == "Open a copy"
    assert (gm.state.round, gm.state.title.endswith("(copy)")) == (1 + copied, copied)
    assert saved(gm.key("Space")) and Fight.read(path).state == other.state
    assert other.end().fight.save_error is None


def test_a_double_click_on_a_fight_that_is_open_leads_to_that_offer(tmp_path, monkeypatch):
    shown = []
    (other := npcs()).fight.save_as(path := tmp_path / "theirs.passado")
    monkeypatch.setenv("PASSADO_DESKTOP", "1")
    monkeypatch.setattr("passado_gui.app.main.run", lambda *given: shown.append(given) or 0)
    assert main([str(path)]) == 0 and shown == [(None, "", other.fight.path)]


def test_a_damaged_fight_opens_as_far_as_it_is_whole(gm, tmp_path):
    arena = npcs()
    for _ in range(60):
        arena.end()
    arena.fight.save_as(path := tmp_path / "torn.passado")
    arena.fight.close()
    path.write_bytes(path.read_bytes()[:-6000])
    gm.window.files.open(path)
    assert "the damaged file is as it was" in gm.told[-1] and 20 < gm.state.round < 31
    assert saved(gm.key("Space"))


def test_what_was_undone_and_played_over_comes_back_from_the_menu(gm):
    lost = gm.open(npcs()).click("bob").type(16).state
    other = gm.key("Ctrl+Z", "Space").state
    assert gm.menu("Edit", "Recover", "Round 1: Ann swings").state == lost
    assert gm.menu("Edit", "Recover", "Round 1: Ann does nothing").state == other


def test_a_rule_that_raises_is_rolled_back_and_the_fight_goes_on(gm, monkeypatch, data_folder):
    gm.open(npcs()).click("bob").type(9)
    before = gm.state
    with monkeypatch.context() as patch:
        patch.setattr("passado.combat.attacks.resolve_ranged.aftermath", lambda *_: 1 / 0)
        gm.type(16)
    assert gm.state == before and gm.asking == "defense"
    assert "not taken" in gm.told[-1]
    assert "ZeroDivisionError" in (data_folder / "faults.log").read_text()
    (data_folder / "faults.log").unlink()
    assert gm.type(16)["bob"].hp < 10 and saved(gm)


def test_a_second_space_ends_a_turn_that_could_have_been_defended(gm):
    gm.open(npcs()).drag("ann", (0, 1)).key("Space")
    assert gm.asking == "end-turn"
    assert gm.key("Space").state.actor.id == "bob"


def test_a_drag_during_a_question_moves_nobody_unasked(gm):
    before = gm.open(npcs()).click("bob").type(9).state
    assert gm.drag("bob", (1, -1)).state is before
    (offered,) = gm.board.hud.offer.findChildren(QPushButton)
    assert (gm.press(offered)["bob"].hex, gm.asking) == ((1, -1), "defense")


def test_from_the_desktop_a_file_that_will_not_open_is_told_in_the_window(tmp_path, monkeypatch):
    (path := tmp_path / "empty.passado").touch()
    shown = []
    monkeypatch.setenv("PASSADO_DESKTOP", "1")
    monkeypatch.setattr("passado_gui.app.main.run", lambda *given: shown.append(given) or 0)
    assert main([str(path)]) == 0
    assert shown == [(None, f"{path} is empty", None)]
