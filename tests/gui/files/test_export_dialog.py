"""Choosing an export's format and audience."""

import pytest
from PySide6.QtWidgets import QRadioButton

from gm import GM
from npc_fights import npcs
from passado.combat.gm.overrides import Remark, Retag
from passado_gui.files.export import FORMATS
from passado_gui.files.export_dialog import ExportDialog


@pytest.fixture
def exporting(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(gm.window.files, "ask_where", lambda _, name, kinds: tmp_path / name)
    return gm


def chosen(gm):
    buttons = gm.window.findChild(ExportDialog).findChildren(QRadioButton)
    return {button.text() for button in buttons if button.isChecked()}


@pytest.mark.parametrize("suffix", FORMATS)
def test_each_format_is_offered(exporting, tmp_path, suffix):
    exporting.open(npcs()).click("bob").type(15).key("Ctrl+E")
    exporting.press(f"format:{suffix}").press("export-go")
    (written,) = tmp_path.glob(f"*{suffix}")
    gist = {".pdf": b"%PDF", ".png": b"PNG"}.get(suffix, b"Broadsword 14, rolls 15")
    assert gist in written.read_bytes()


@pytest.mark.parametrize("players", [False, True])
def test_only_the_gm_gets_the_secrets(exporting, tmp_path, players):
    fight = npcs().do(Retag(figure="ann", player=True)).do(Remark(text="!Bob is a spy"))
    exporting.open(fight).key("Ctrl+E").press(f"players:{players}").press("format:.md")
    exporting.press("export-go")
    (written,) = tmp_path.glob("*.md")
    assert ("spy" in written.read_text("utf-8")) is not players


def test_the_last_choice_is_offered_again_after_a_restart(exporting, qtbot):
    exporting.open(npcs().do(Retag(figure="ann", player=True))).key("Ctrl+E")
    assert chosen(exporting) == {"The GM", "PDF"}
    exporting.press("players:True").press("format:.csv").press("export-go").window.close()
    assert chosen(GM(qtbot).open(npcs()).key("Ctrl+E")) == {"The players", "Spreadsheet (CSV)"}


def test_cancelling_writes_nothing(exporting, tmp_path):
    exporting.open(npcs()).key("Ctrl+E").window.findChild(ExportDialog).reject()
    assert not list(tmp_path.glob("*.pdf"))


def test_with_no_player_character_the_dialog_asks_whose_view_the_players_get(exporting, tmp_path):
    exporting.open(npcs()).key("Ctrl+E").press("format:.md").press("players:True")
    assert not exporting.widget("export-go").isEnabled()
    sides = exporting.widget("export-side")
    sides.setCurrentIndex(sides.findData("Red"))
    exporting.press("export-go")
    assert exporting.state.viewpoint == "Red"
    assert [path.name for path in tmp_path.glob("*.md")] == ["Fight log (players).md"]
