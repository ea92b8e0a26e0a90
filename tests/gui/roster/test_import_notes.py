"""The list of import notes."""

from PySide6.QtWidgets import QLabel

from arena import duel, fighter


def test_import_notes_are_a_list_that_can_be_had_again(gm, tmp_path):
    (path := tmp_path / "cy.txt").write_text("Cy\nST 10; DX 10.\nEquipment: Lute.")
    gm.open(duel(fighter(), fighter())).drop(path, (2, 0))
    for _ in range(2):
        lines = [each.text() for each in gm.table.dock.form.findChildren(QLabel)]
        assert "IQ is not given; 10 is used." in lines
        gm.press("form-apply").override("cy", "Import notes")
    assert "Reading cy.txt left 3 import notes." in gm.story and "click" not in gm.story
    assert "Lute" not in gm.story
