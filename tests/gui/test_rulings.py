"""The forms for what Passado has no rule for, and for the GM's own things."""

from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from arena import duel, fighter
from passado_gui.roster.editor import SheetEditor
from passado_gui.widgets.form import FormCard


def fill(card, **values):
    for field in card.inputs:
        if field.accessibleName() in values:
            field.setText(values[field.accessibleName()])


def test_a_called_roll_takes_real_dice(gm):
    gm.open(duel(fighter(dx=12), fighter())).override("ann", "Roll", "A skill or attribute")
    fill(gm.table.dock.form, Dice="13")
    assert gm.widget("form-apply").text() == "Roll"
    assert "DX 12, rolls 13: missed by 1" in gm.press("form-apply").story


def test_surprise_asks_who_leads(gm):
    gm.open(duel(fighter(), fighter())).table.overrides.surprise()
    gm.settle()
    blue, red = gm.table.dock.form.inputs
    assert (blue.currentText(), red.currentText()) == ("Ann", "Bob")
    red.setCurrentText("No leader")
    assert "−2 no leader" in gm.press("form-apply").story


def test_import_notes_are_a_list_that_can_be_had_again(gm, tmp_path):
    (path := tmp_path / "cy.txt").write_text("Cy\nST 10; DX 10.\nEquipment: Lute.")
    gm.open(duel(fighter(), fighter())).drop(path, (2, 0))
    for _ in range(2):
        lines = [each.text() for each in gm.table.dock.form.findChildren(QLabel)]
        assert "IQ is not given; 10 is used." in lines
        gm.press("form-apply").override("cy", "Import notes")
    assert "Reading cy.txt left 3 notes" in gm.story
    assert "Lute" not in gm.story


def test_a_gun_of_ones_own_fits_the_editor(gm):
    gm.open(duel(fighter(), fighter())).table.host.keeper.edit_requested.emit(None)
    gm.settle()
    editor = next(w for w in QApplication.topLevelWidgets() if isinstance(w, SheetEditor))
    size = editor.size()
    editor.findChild(QPushButton, "own-weapon").click()
    gm.settle()
    card = editor.findChild(FormCard)
    fill(card, Name="Colt", Damage="2d pi", Range="120/1,300", Acc="2", Shots="6(3i)", Bulk="-2")
    assert editor.size() == size
    card.submit()
    shot = editor.builder.draft.sheet().weapon("colt").modes[0].missile
    assert (shot.max_range, shot.accuracy, shot.shots, shot.reload) == (1300, 2, 6, 3)
    assert (shot.bulk, shot.reloads_singly) == (-2, True)
    editor.close()
