"""A count in a figure's name."""

import pytest

from passado import read_sheet, read_sheets
from passado.errors import BadFile
from passado.importers.statblock import read_statblock

FORMS = ("{}\nST 9; DX 9", "Name,ST,DX\n{},9,9", "{}: skill 9, 1d cut")


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Goblins (x4)", ["Goblin"] * 4),
        ("3 Orcs", ["Orc"] * 3),
        ("Orc x3", ["Orc"] * 3),
        ("2x Cyclops", ["Cyclops"] * 2),
        ("Two Dire Wolves", ["Dire Wolf"] * 2),
        ("Spearmen (2)", ["Spearman"] * 2),
        ("Zombies ×2", ["Zombie"] * 2),
        ("Guard (2)", ["Guard (2)"]),
        ("Guard 2", ["Guard 2"]),
        ("Rex 2", ["Rex 2"]),
    ],
)
def test_a_count_makes_that_many(tmp_path, form, typed, names):
    (path := tmp_path / "foes.txt").write_text(form.format(typed), "utf-8")
    assert [each.sheet.name for each in read_sheets(path)] == names
    assert read_sheet(path).sheet.name == names[0]


def test_the_editor_makes_one_and_says_so():
    assert "not 3" in read_statblock("Orc x3\nST 9; DX 9").warnings[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Orc x501\nST 9; DX 9", "the count is 501"),
        ("Name,Count,ST\n3 Orcs,2,9", "the name counts 3 figures, but Count is 2"),
        ("Name,ST,DX\nOrc x300,9,9\nElf x300,9,9", "more than 500 figures"),
    ],
)
def test_refusals(tmp_path, text, cause):
    (path := tmp_path / "foes.txt").write_text(text)
    with pytest.raises(BadFile, match=cause):
        read_sheets(path)
