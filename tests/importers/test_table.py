import pytest

from blocks import attacks
from passado.errors import BadFile
from passado.importers.sheets import read_sheet, read_sheets

TABLE = """\
Name,Count,Side,ST,DX,IQ,HT,Speed,DR,Weapon,Skill,Damage,Shield,Traits
Inês,1,Blue,12,12,10,11,5.75,4/2*,Broadsword,14,,Medium,"Combat Reflexes, Fit"
Bandit,2,,11,11,9,10,,1,Boat Hook,12,1d+2 imp,,
"""
EUROPEAN = TABLE.replace(",", ";").replace("; Fit", ", Fit").replace("5.75", "5,75")


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "band.csv").write_bytes(text.encode(encoding))
        return read_sheets(tmp_path / "band.csv")

    return read


def test_a_figure_to_a_row(read):
    ines, bandit, twin = read(TABLE)
    assert (ines.sheet.name, ines.side, bandit.side, twin) == ("Inês", "Blue", None, bandit)
    assert ines.sheet.traits == {"Combat Reflexes": 1, "Fit": 1}
    sword, shield, *_ = ines.sheet.weapons
    assert (sword.modes[0].skill, sword.modes[0].parry, shield.shield_bonus) == (14, 11, 2)
    assert (ines.sheet.armor[0].dr, ines.sheet.armor[0].dr_against) == (4, {"cr": 2})
    hook = bandit.sheet.weapon("boat-hook").modes[0]
    assert (hook.skill, str(hook.damage), bandit.sheet.basic_speed) == (12, "1d+2 imp", 5.25)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("sep=;\n" + EUROPEAN.replace("\n", "\r\n"), "cp1252"),
        (EUROPEAN.replace(";", "\t"), "utf-16"),
        ("The band,,\n,,\n" + TABLE + ",,,\nTotal,3\n", "utf-8-sig"),
        (TABLE.replace("5.75", "5.75E+00") + TABLE.partition("\n")[0], "utf-8"),
        (TABLE.replace(",12,", ", 12.00 ,").replace("ST,", "strength,"), "utf-8"),
        ("".join(f",{line},,\n" for line in TABLE.splitlines()), "utf-8"),
    ],
)
def test_as_spreadsheets_save_it(read, text, encoding):
    assert [each.sheet for each in read(text, encoding)] == [each.sheet for each in read(TABLE)]


def test_attack_lines_skill_columns_and_unknown_columns(read):
    (wolf,) = read("Name,ST,Spear,Attacks,Loot\nWolf,10,13,Bite (14): 1d-2 cut. Reach C.,a bone")
    assert (wolf.sheet.skills, wolf.sheet.weapon("bite").modes[0].skill) == ({"Spear": 13}, 14)
    assert "Loot: a bone" in wolf.sheet.notes
    assert "Loot" in wolf.warnings[0]


def test_a_stat_block_in_columns_is_no_table(read):
    (toad,) = read("Toad\nST:\t13\tHP:\t14\tSpeed:\t5\nDX:\t12\tWill:\t10\tMove:\t5")
    assert (toad.sheet.name, toad.sheet.hp) == ("Toad", 14)
    (ghoul,) = read("Ghoul\nST 13; DX 12.\nNotes: drains ST, DX, IQ, HT, and more.")
    assert ghoul.sheet.st == 13


@pytest.mark.parametrize(
    ("cause", "text"),
    [
        ("row 2: DR is “2-Apr”", TABLE.replace("4/2*", "2-Apr")),
        ("row 2: it has more cells", TABLE.replace('"', "")),
        ("row 2: a quotation mark", TABLE.replace('Fit"', "Fit")),
        ("row 3: the count is 900", TABLE.replace("Bandit,2", "Bandit,900")),
        ("no figure", "Name,ST,DX\n"),
        ("no row of three or more headings", "Date,Sum\n1,2\n"),
        ("more than 500 figures", "Name,ST,DX\n" + "A,1,2\n" * 501),
    ],
    ids=range(7),
)
def test_refusals(read, cause, text):
    with pytest.raises(BadFile, match=cause):
        read(text)


def test_where_one_figure_is_needed(read, tmp_path):
    read(TABLE)
    with pytest.raises(BadFile, match="roster of 3 figures; one figure is needed"):
        read_sheet(tmp_path / "band.csv")


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Reach", "2-Jan"),
        ("Reach", "1/2/2024"),
        ("Reach", "01.02.2024"),
        ("Reach", "45293"),
        ("DR", "45323"),
        ("DR", "4/2/24"),
        ("DR", "04/02"),
        ("HP", "12-Aug"),
        ("HP", "45516"),
        ("Range", "Oct-15"),
        ("Range", "2024-10-15 00:00:00"),
        ("HT", "Dec 14"),
    ],
)
def test_a_cell_that_was_made_a_date_is_refused_by_name(read, heading, cell):
    with pytest.raises(BadFile, match=f"row 2: {heading} is “{cell}”, which a spreadsheet"):
        read(f"Name,ST,Weapon,Skill,Damage,{heading}\nAnn,12,Gaff,12,1d cut,{cell}\n")


@pytest.mark.parametrize(
    ("headings", "cells", "modes"),
    [
        ("Weapon,Skill,Damage", "Sword,14,sw+1 cut", ["14 1d+3 cut 1"]),
        ("Weapon,Skill,Damage,Damage Type", "Sword,14,thr+2,imp", ["14 1d+1 imp 1"]),
        ("Attack,To Hit,Dmg", "Sword,14,2d cut", ["14 2d cut 1"]),
        ("Weapon,Damage", "Sword (14),2d cut", ["14 2d cut 1"]),
        ("Weapon,Skill", "Sword (2d cut),14", ["14 2d cut 1", "14 1d cr 1"]),
        ("Weapon,Skill,Reach", "Sword,14,2", ["14 1d+3 cut 2", "14 1d cr 2"]),
        ("Weapon,Sword", "Sword,14", ["14 1d+3 cut 1", "14 1d cr 1"]),
        ("Weapon,Skill", "Sword,Sword 14", ["14 1d+3 cut 1", "14 1d cr 1"]),
        ("Attack,Damage", "Sword 14,2d cut", ["14 2d cut 1"]),
        ("Weapon,Skill,Damage,Shield", "Sword,DX+4,2d cut,No", ["14 2d cut 1"]),
        ("Melee", '"Sword-14, 2d cut"', ["14 2d cut 1"]),
        ("Attack 1", "Sword-14: 2d cut", ["14 2d cut 1"]),
    ],
)
def test_a_weapon_in_other_columns(read, headings, cells, modes):
    (ann,) = read(f"Name,ST,DX,IQ,HT,{headings}\nAnn,12,10,10,10,{cells}\n")
    assert (attacks(ann.sheet), ann.warnings) == ({"Broadsword": modes}, ())


def test_cells_take_what_a_stat_block_does(read):
    ann, cat = read('Name,HT,HP,PD,DR\nAnn,10,8/12,,"4 (torso), 2 (limbs)"\nCat,14/18,,1,2\n')
    assert (ann.sheet.hp, ann.injury, [each.dr for each in ann.sheet.armor]) == (12, 4, [4, 2])
    assert (cat.sheet.edition, cat.sheet.hp, cat.sheet.armor[0].pd) == (3, 18, 1)


def test_columns_for_full_hit_points_a_shields_bonus_and_a_second_parry(read):
    (ann,) = read("Name,HP,Max HP,DB,Weapon,Weapon 2,Parry 2\nAnn,8,12,3,Axe,Dagger,11\n")
    sheet = ann.sheet
    assert (sheet.hp, ann.injury, sheet.weapon("large-shield").shield_bonus) == (12, 4, 3)
    assert sheet.weapon("dagger").modes[0].parry == 11


def test_a_second_table_has_headings_of_its_own(read):
    ann, bob = read("Name,ST,DX\nAnn,12,11\n\nName,DX,ST\nBob,13,9\n")
    assert (ann.sheet.st, bob.sheet.st) == (12, 9)


@pytest.mark.parametrize("corner", ["Name", ""])
def test_figures_may_stand_side_by_side(read, corner):
    figures = read(f"{corner},Ann,Bob\nST,12,9\nDX,11,13\nWeapon,Axe,\nSkill,14,\n")
    assert [(each.sheet.name, each.sheet.dx) for each in figures] == [("Ann", 11), ("Bob", 13)]
    assert attacks(figures[0].sheet) == {"Axe": ["14 1d+4 cut 1"]}


def test_a_side_is_the_same_in_any_letter_case(read):
    figures = read("Name,Side,ST\nAnn,red,10\nBob,RED.,10\nCid,,10\n")
    assert [each.side for each in figures] == ["Red", "Red", None]
