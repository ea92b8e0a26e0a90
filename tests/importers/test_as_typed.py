"""The same fighter, however its text was cased, laid out or saved."""

from importlib.resources import files

import pytest

from arena import duel, fighter
from passado import read_sheets
from passado.editions.third.conversion import convert
from passado.importers.mook import read_mook
from passado.importers.statblock import read_statblock

STOCK = files("passado_assets") / "stock"
KEEPER = """Toll-Keeper
ST 13; DX 12; IQ 9; HT 11. Damage 1d/2d-1.
Boat Hook (14): 2d+1 impaling or 1d+2 crushing
Flask (12): 2d cr ex. Acc 0, Range 13/26, Shots T.
Traits: Combat Re-
flexes; Enhanced Parry (Broadsword), and Fit.
Skills: Wrestling (A) DX+1; Boating/TL3 (Unpowered)-12; Two-
Handed Sword-13; Tactics-11.
Equipment: Broadsword and Small Shield.
Move 4.
"""


def read(tmp_path, text, name="figures.csv"):
    (path := tmp_path / name).write_text(text, "utf-8")
    return read_sheets(path)


@pytest.mark.parametrize("recased", [str.upper, str.lower])
def test_letter_case_changes_nothing(recased):
    for text in (KEEPER, *(each.read_text("utf-8") for each in STOCK.iterdir())):
        typed, other = read_statblock(text), read_statblock(recased(text))
        assert other.sheet.model_dump_json().lower() == typed.sheet.model_dump_json().lower()
        assert other.sheet.skills == typed.sheet.skills
        assert len(other.warnings) == len(typed.warnings)
    hook = read_statblock(recased(KEEPER)).sheet.weapon("boat-hook")
    assert [str(mode.damage) for mode in hook.modes] == ["2d+1 imp", "1d+2 cr"]


def test_height_weight_and_arrows_draw_no_warning():
    text = "Orc\nST 13; DX 11; IQ 9; HT 12.\n6’1”; 200 lbs.\nEquipment: Boots; 20 arrows (2 lbs)."
    imported = read_statblock(text)
    assert not imported.warnings
    assert (imported.sheet.load, imported.sheet.notes) == (
        3 + 2,
        "6'1\", 200 lbs",
    )


def test_a_table_has_a_ranged_weapons_columns(tmp_path):
    (gunner,) = read(
        tmp_path,
        "Name,ST,DX,IQ,HT,Weapon,Skill,Damage,Acc,Range,RoF,Shots,Bulk,Rcl\n"
        'Gunner,10,12,10,10,Blaster,13,3D(2) BURN,5,"300/1,000",3.00,17+1(3),(2),2\n',
    )
    shot = gunner.sheet.weapons[0].modes[0].missile
    assert not gunner.warnings
    assert (shot.accuracy, shot.range, shot.rate) == (5, "300/1000", 3)
    assert (shot.shots, shot.reload, shot.bulk, shot.recoil) == (18, 3, -2, 2)


@pytest.mark.parametrize("second", ["Weapon 2;Skill 2", "weapon2;Weapon 2 Skill", "Weapon;Skill"])
def test_a_table_has_a_second_weapon_current_hp_and_a_hand(tmp_path, second):
    (ann,) = read(
        tmp_path,
        f"Name;ST;DX;IQ;HT;Current HP;Weapon;Skill;{second};Hand\n"
        "Ann;11;12;10;11;4;Rapier;14;Short Bow;13;Left\n",
    )
    arms = [(weapon.id, weapon.modes[0].skill) for weapon in ann.sheet.weapons[:2]]
    assert arms == [("rapier", 14), ("short-bow", 13)]
    assert (ann.injury, ann.sheet.left_handed, len(ann.warnings)) == (7, True, 1)
    assert ann.for_existing_figure().warnings[0].endswith("4 of 11 HP; the figure keeps its own.")


def test_the_second_weapon_may_come_first(tmp_path):
    (ann,) = read(tmp_path, "Name,ST,Skill 2,Weapon 2,Skill,Weapon\nAnn,11,13,Dagger,14,Rapier\n")
    arms = [(weapon.id, weapon.modes[0].skill) for weapon in ann.sheet.weapons[:2]]
    assert arms == [("rapier", 14), ("dagger", 13)]


def test_a_mook_shoots_by_the_same_columns():
    mook = read_mook("Archer: skill 12, 1d+2 imp, HP 11, Range 150/200, Acc 2, Shots 1(2)")
    shot = mook.sheet.weapons[0].modes[0].missile
    assert (shot.range, shot.accuracy, shot.reload, mook.warnings) == ("150/200", 2, 2, ())


def test_a_file_of_mooks(tmp_path):
    text = "Bandit: skill 12, 1d+2 cut, Dodge 9, HP 14\n\nPike: skill 11, Reach 2, 1d imp\n"
    bandit, pike = (each.sheet for each in read(tmp_path, text, "mooks.txt"))
    assert (bandit.name, bandit.dodge, bandit.hp) == ("Bandit", 9, 14)
    assert pike.weapons[0].modes[0].reach == (1, 2)


@pytest.mark.parametrize(("name", "hp"), [("drake", 28), ("warhorse", 24), ("ogre", 24)])
def test_beasts_and_big_things_keep_their_hit_points_in_third_edition(name, hp):
    sheet = read_statblock((STOCK / f"{name}.txt").read_text("utf-8")).sheet
    assert convert(sheet)[0].hp == hp
    assert duel(fighter(st=15, ht=11), sheet, yards=3, edition=3)["ann"].hp == 11
