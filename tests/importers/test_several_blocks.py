"""Several stat blocks in one file."""

from importlib.resources import files

import pytest

from passado import read_sheets
from passado.errors import BadFile
from passado.importers.statblock import read_statblock

STOCK = [each.read_text("utf-8") for each in (files("passado_assets") / "stock").iterdir()]


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "foes.txt").write_text(text, "utf-8")
        return [each.sheet for each in read_sheets(tmp_path / "foes.txt")]

    return read


@pytest.mark.parametrize("between", ["", "\n", "\n\n\n", "\n-----\n\n", "\n## "])
def test_each_reads_as_it_does_alone(read, between):
    assert read(between.join(STOCK)) == [read_statblock(text).sheet for text in STOCK]


@pytest.mark.parametrize(
    "text",
    [
        "Orc: ST 12, DX 11, IQ 9, HT 12.\nElf: ST 9, DX 13, IQ 11, HT 10.",
        "Orc: ST 12; DX 11. Skills: Axe-12. Elf: ST 9; DX 13. Skills: Bow-14.",
        "The ambush\n\nOrc\nST 12; DX 11.\n\nElf\nST 9; DX 13.",
        "Orc\nBig and mean\nST 12; DX 11.\n\nElf\nSmall and quick\nST 9; DX 13.",
        "Orc\n\nIt is big.\n\nST 12; DX 11.\n\nElf\n\nIt is small.\n\nST 9; DX 13.",
        "Orc\nTraits: Fit.\nST 12; DX 11.\n\nElf\nTraits: Luck.\nST 9; DX 13.",
        "Orc\nST 12\nDX 11\nEquipment\nAxe\nElf\nST 9\nDX 13",
        "Orc\nST: 12 HP: 14\nDX: 11 Will: 9\nElf\nST: 9 HP: 9\nDX: 13 Will: 12",
        "Orc\nST DX IQ HT\n12 11 9 12\nElf\nST DX IQ HT\n9 13 11 10",
    ],
)
def test_where_the_next_begins(read, text):
    assert [(s.name, s.st, s.dx) for s in read(text)] == [("Orc", 12, 11), ("Elf", 9, 13)]


@pytest.mark.parametrize(
    "line",
    [
        "Notes: The chief has ST 14, DX 12.",
        "Equipment: Crossbow (ST 14); Bow (ST 12).",
        "Bite (12): 1d cut. Roll HT-2 or lose ST 1 and DX 1.",
    ],
)
def test_attributes_that_are_only_mentioned_begin_no_block(read, line):
    assert [sheet.st for sheet in read(f"Orc\nST 12; DX 11; IQ 9; HT 12.\n{line}")] == [12]


def test_a_name_may_end_in_a_full_stop(read):
    assert [sheet.name for sheet in read("Al\nST 9; DX 9.\n\nBo Jr.\nST 8; DX 8.")] == [
        "Al",
        "Bo Jr.",
    ]


def test_a_refusal_names_the_block(read):
    with pytest.raises(BadFile, match="stat block 2, “Elf”: ST is 9999"):
        read("Orc\nST 12; DX 11.\n\nElf\nST 9999; DX 13.")


def test_a_mook_may_stand_among_them(read):
    orc, rat = read("Orc\nST 12; DX 11.\nBite: skill 9, 1d cut\nRat: skill 9, 1d-3 cut, HP 3\n")
    assert (orc.weapons[0].name, rat.name, rat.hp) == ("Bite", "Rat", 3)
