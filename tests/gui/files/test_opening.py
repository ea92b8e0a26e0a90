"""Opening a fight that is saved, damaged or open elsewhere."""

import pytest
from PySide6.QtWidgets import QMessageBox

from npc_fights import even_npcs, npcs
from passado import Fight
from passado_gui.cli import main


def test_reopening_returns_to_the_open_question(gm):
    gm.open(npcs()).click("bob").type(10)
    path, rows = gm.fight.path, gm.defenses
    gm.key("Ctrl+N").window.files.open(path)
    gm.settle()
    assert gm.defenses == rows != {}


@pytest.mark.parametrize("name", ["fake.passado", "fake.gcs"])
def test_a_file_that_is_not_what_it_claims_leaves_the_fight_alone(gm, tmp_path, name):
    (tmp_path / name).write_bytes(b"PK\x03\x04\0\0\0\0")
    before = gm.open(npcs()).state
    gm.drop(tmp_path / name, (2, 0))
    assert name in gm.told[-1]
    assert gm.state is before


def saved(gm):
    return Fight.read(gm.fight.path).state == gm.state


@pytest.mark.parametrize("answer", ["Open a copy", "Cancel"])
def test_a_fight_that_is_open_elsewhere_is_offered_as_a_copy_and_both_play_on(gm, tmp_path, answer):
    (other := even_npcs().end().end()).fight.save_as(path := tmp_path / "theirs.passado")
    gm.open(even_npcs()).window.files.open(path)
    box = gm.window.findChild(QMessageBox)
    assert "already open" in box.text()
    gm.press(next(button for button in box.buttons() if button.text() == answer)).focus_window()
    copied = answer == "Open a copy"
    assert (gm.state.round, gm.state.title.endswith("(copy)")) == (1 + copied, copied)
    assert saved(gm.key("Shift+Space")) and Fight.read(path).state == other.state
    assert other.end().fight.save_error is None


def test_a_double_click_on_a_fight_that_is_open_leads_to_that_offer(tmp_path, monkeypatch):
    shown = []
    (other := even_npcs()).fight.save_as(path := tmp_path / "theirs.passado")
    monkeypatch.setenv("PASSADO_DESKTOP", "1")
    monkeypatch.setattr("passado_gui.app.main.run", lambda *given: shown.append(given) or 0)
    assert main([str(path)]) == 0 and shown == [(None, "", other.fight.path)]


def test_a_damaged_fight_opens_as_far_as_it_is_whole(gm, tmp_path):
    arena = even_npcs()
    for _ in range(60):
        arena.end()
    arena.fight.save_as(path := tmp_path / "torn.passado")
    arena.fight.close()
    path.write_bytes(path.read_bytes()[:-6000])
    gm.window.files.open(path)
    assert "the damaged file is as it was" in gm.told[-1] and 20 < gm.state.round < 31
    assert saved(gm.key("Shift+Space"))


def test_from_the_desktop_a_file_that_will_not_open_is_told_in_the_window(tmp_path, monkeypatch):
    (path := tmp_path / "empty.passado").touch()
    shown = []
    monkeypatch.setenv("PASSADO_DESKTOP", "1")
    monkeypatch.setattr("passado_gui.app.main.run", lambda *given: shown.append(given) or 0)
    assert main([str(path)]) == 0
    assert shown == [(None, f"{path} is empty", None)]
