import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPushButton

from arena import duel, fighter
from gm import fill_form
from passado import Hex
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import SetPoints
from passado.combat.gm.setup import AddFigure
from passado.stock import stock_fighters
from passado.storage import data_folder
from passado.storage.roster import read_roster
from passado_gui.roster.editor import SheetEditor
from passado_gui.widgets.form import FormCard


def set_up(gm, *stock):
    gm.key("Ctrl+N")
    for place, name in enumerate(stock):
        add = AddFigure(sheet=stock_fighters()[name], hex=Hex(place, 0), side="Blue")
        gm.window.controller.do(add)
    gm.settle()


def editor(gm):
    (dialog,) = (each for each in gm.window.findChildren(SheetEditor) if each.isVisible())
    dialog.activateWindow()
    assert QTest.qWaitForWindowActive(dialog)
    return dialog


def fill(gm, name, words):
    field = gm.widget(name)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, words)
    gm.settle()


def listed(gm):
    fighters = gm.table.tools.roster
    return [fighters.item(row).text() for row in range(fighters.count())]


def right_click(gm, words, *entries):
    fighters = gm.table.tools.roster
    at = fighters.visualItemRect(fighters.item(listed(gm).index(words))).center()
    QTest.mouseClick(fighters.viewport(), Qt.MouseButton.RightButton, pos=at)
    menu = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, fighters.mapToGlobal(at))
    QApplication.sendEvent(fighters.viewport(), menu)
    gm.pick(*entries)


def test_a_fighter_is_made_by_keyboard_and_kept(gm, tmp_path, monkeypatch):
    set_up(gm)
    gm.press("new-fighter")
    dialog = editor(gm)
    assert dialog.width() <= 1280
    assert dialog.height() <= 680
    for words in ("Anne", 11, 13, 10, 12):
        gm.type(words)
    fill(gm, "armory", "rapier")
    # On the offscreen display, the armory's list takes the keyboard from its window.
    editor(gm)
    gm.key("Return").type(15)
    assert [gm.widget(f"shown:{key}").text() for key in ("dodge", "parry")] == ["9", "10"]
    fill(gm, "hp", "0")
    gm.press("sheet:Keep in the roster")
    assert "HP is 0" in dialog.message.text()
    fill(gm, "hp", "14")
    gm.press("own-armor")
    QTest.keyClicks(QApplication.focusWidget(), "Bone Mail")
    gm.key("Tab").type(3)
    QImage(600, 400, QImage.Format.Format_RGB32).save(picture := str(tmp_path / "anne.png"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (picture, ""))
    gm.press("picture", "Portrait from a file…").press("sheet:Keep in the roster")
    sheet = read_roster().find("Anne").sheet
    assert (sheet.hp, sheet.skills, sheet.armor[0].dr) == (14, {"Rapier": 15}, 3)
    assert sheet.portrait.startswith("iVBOR")
    assert [item.name for item in read_roster().gear] == ["Bone Mail"]
    assert listed(gm)[:2] == ["Your own", "Anne"]


def test_survivors_carry_their_wounds_into_the_next_fight(gm):
    set_up(gm, "knight", "bravo", "thug")
    gm.window.controller.do(SetPoints(figure="knight", hp=9))
    gm.window.controller.do(Afflict(figure="knight", condition="crippled", location="left-arm"))
    gm.window.controller.do(Afflict(figure="thug", condition="dead"))
    gm.override("knight", "Keep in the roster", "The Blue side")
    gm.key("Ctrl+N").press("add-party")
    assert {key: figure.hp for key, figure in gm.state.figures.items()} == {
        "bravo": 11,
        "knight": 9,
    }
    assert gm["knight"].side == gm["bravo"].side
    assert gm["knight"].conditions == ["left arm crippled"]
    assert [grip.hand for grip in gm["knight"].grips] == ["main"]
    assert not gm.key("Ctrl+Z").state.figures


def test_search_delete_and_bring_back(gm):
    set_up(gm, "ogre")
    gm.override("ogre", "Keep in the roster", "Unhurt")
    fill(gm, "roster-search", "MAUL")
    assert listed(gm) == ["Your own", "Ogre", "Stock", "Ogre"]
    assert len(gm.key("Return").state.figures) == 2
    fill(gm, "roster-search", "MAUL")
    right_click(gm, "Ogre", "Delete")
    assert listed(gm) == ["Stock", "Ogre"]
    gm.press("bring-back", "Ogre")
    assert read_roster().find("Ogre").sheet == stock_fighters()["ogre"]


def test_a_damaged_roster_is_reported_and_the_editor_stays_open(gm):
    data_folder().mkdir(parents=True, exist_ok=True)
    (path := data_folder() / "roster.json").write_text("{")
    set_up(gm)
    assert any("is damaged" in each.text() for each in gm.table.tools.findChildren(QLabel))
    right_click(gm, "Archer", "Edit a copy")
    dialog = editor(gm)
    gm.press("sheet:Keep in the roster")
    assert "is damaged" in dialog.message.text()
    assert path.read_text() == "{"


def test_a_figure_is_edited_or_dropped_on_and_keeps_its_wounds_and_place(gm, tmp_path):
    set_up(gm, "bravo")
    gm.window.controller.do(SetPoints(figure="bravo", hp=7))
    gm.override("bravo", "Edit the sheet")
    editor(gm)
    fill(gm, "st", "13")
    gm.press("sheet:Apply").focus_window()
    assert (gm["bravo"].hp, gm["bravo"].sheet.hp, gm["bravo"].hex) == (9, 13, Hex(0, 0))
    (path := tmp_path / "new.txt").write_text("Bravo\nST 15; DX 12; IQ 10; HT 10.\nEquipment: Axe.")
    (figure,) = gm.drop(path, "bravo").state.figures.values()
    assert (figure.hp, figure.hex, figure.grips[0].weapon) == (11, Hex(0, 0), "axe")
    assert len(gm.drop(path, (2, 2)).state.figures) == 2


def test_a_pasted_stat_block_is_previewed_and_added(gm):
    set_up(gm)
    QApplication.clipboard().setText("Troll\nST 20; DX 11; HT 12.\nEquipment: Maul; Bridge.")
    gm.key("Ctrl+V")
    shown = [each.text() for each in editor(gm).preview.findChildren(QLabel)]
    assert {"Troll", "Maul", "IQ is not given; 10 is used."} <= set(shown)
    gm.key("Ctrl+Return")
    assert gm["troll"].hp == 20
    assert "“Bridge” is not in the armory" in " ".join(gm["troll"].sheet.import_notes)


def paste_and_press(gm, text, button):
    set_up(gm)
    QApplication.clipboard().setText(text)
    gm.key("Ctrl+V")
    editor(gm)
    gm.press(f"sheet:{button}")


@pytest.mark.parametrize("text", ["Bo\nST 10; DX 10; HP 8/12.", "Bo: skill 12, 1d cut, HP 8/12"])
def test_a_pasted_fighter_arrives_as_far_down_as_its_text_says(gm, text):
    paste_and_press(gm, text, "Add to the map")
    assert (gm["bo"].hp, gm["bo"].sheet.hp) == (8, 12)


def test_a_pasted_fighter_is_kept_in_the_roster_with_its_wounds(gm):
    paste_and_press(gm, "Bo\nST 10; DX 10; HP 8/12.", "Keep in the roster")
    kept = read_roster().find("Bo")
    assert (kept.sheet.hp, kept.injury) == (12, 4)


def test_a_mook_pasted_into_any_field_is_read_whole(gm):
    set_up(gm)
    QApplication.clipboard().setText("Bandit: skill 12, 1d+2 cut, Dodge 7, HP 11")
    gm.press("new-fighter")
    editor(gm)
    gm.key("Ctrl+V", "Ctrl+End")
    QTest.keyClicks(gm.widget("stat-block"), ", DR 3")
    gm.press("sheet:Add to the map")
    assert gm["bandit"].sheet.armor[0].dr == 3
    assert (gm["bandit"].hp, gm["bandit"].sheet.dodge) == (11, 7)


def test_a_gun_of_ones_own_fits_the_editor(gm):
    gm.open(duel(fighter(), fighter())).table.host.roster_model.edit_requested.emit(None)
    gm.settle()
    editor = next(w for w in QApplication.topLevelWidgets() if isinstance(w, SheetEditor))
    size = editor.size()
    editor.findChild(QPushButton, "own-weapon").click()
    gm.settle()
    card = editor.findChild(FormCard)
    fill_form(
        card, Name="Colt", Damage="2d pi", Range="120/1,300", Acc="2", Shots="6(3i)", Bulk="-2"
    )
    assert editor.size() == size
    card.submit()
    shot = editor.builder.draft.sheet().weapon("colt").modes[0].missile
    assert (shot.max_range, shot.accuracy, shot.shots, shot.reload) == (1300, 2, 6, 3)
    assert (shot.bulk, shot.reloads_singly) == (-2, True)
    kept = read_roster().gear
    editor.findChild(QPushButton, "own-weapon").click()
    gm.settle()
    card = editor.findChild(FormCard)
    fill_form(card, Name="colt", Damage="1d cr")
    card.submit()
    assert read_roster().gear == kept
    assert any("already have gear called Colt" in each.text() for each in card.findChildren(QLabel))
    editor.close()
