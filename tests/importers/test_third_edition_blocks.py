"""Stat blocks that are written for third edition."""

import pytest

from arena import duel, fighter
from blocks import attacks, dr, read, told
from passado import catalog
from passado.importers.mook import read_mook
from passado.importers.statblock import read_statblock
from passado.model.sheet import Part
from passado.views import editor

BEAST = """Cave Cat
ST: 22-26  Move/Dodge: 10/7  Size: 2
DX: 13  PD/DR: 1/2  Weight: 400-600 lbs.
IQ: 4  Damage: 2d-2 cut  Habitat: M, Sub
HT: 14/18  Reach: C, 1
"""
SOLDIER = """Hrolf
ST 12, DX 12, IQ 10, HT 11.
Basic Speed 5.75, Move 4.
Dodge 5, Parry 8, Block 8.
Heavy leather armor (PD 2, DR 2).
Advantages: Combat Reflexes.
Skills: Broadsword-15; Shield-14.
Weapons: Broadsword: 1d+3 cut, 1d crush; Medium Shield (PD 3).
"""


def torso_pd(sheet):
    return max((armor.pd for armor in sheet.armor if Part.TORSO in armor.covers), default=0)


def test_a_bestiary_entry():
    imported = read_statblock(BEAST)
    sheet = imported.sheet
    assert (sheet.edition, sheet.st, sheet.ht, sheet.hp, sheet.fp) == (3, 24, 14, 18, 24)
    assert (sheet.move, sheet.dodge, sheet.hexes, sheet.size) == (10, 7, 2, 0)
    assert (torso_pd(sheet), dr(sheet, Part.LEG)) == (1, 2)
    assert attacks(sheet) == {"Natural Attack": ["13 2d-2 cut C,1"]}
    assert "third-edition" in told(imported)


@pytest.mark.parametrize("edition", [3, 4])
def test_hit_points_after_the_slash_hold_in_either_edition(edition):
    sheet = read("PD 1, DR 2", "ST 10; DX 10; IQ 10; HT 14/18.").sheet
    bob = duel(fighter(), sheet, edition=edition)["bob"]
    assert (bob.hp, bob.sheet.ht, dr(bob.sheet, Part.TORSO)) == (18, 14, 2)


def test_a_character_defends_with_the_printed_scores_and_pd():
    sheet = read_statblock(SOLDIER).sheet
    assert (sheet.hp, sheet.fp, sheet.move) == (11, 12, 4)
    scores = duel(fighter("Mace", st=12), sheet, edition=3).attack("bob", attack=10).scores
    assert (scores["dodge"], scores["parry:broadsword"]) == (5 + 2 + 3, 8 + 2 + 3)


def test_in_fourth_edition_the_low_defenses_are_worked_out_again():
    sheet = duel(fighter(), read_statblock(SOLDIER).sheet)["bob"].sheet
    assert (sheet.hp, sheet.weapon("broadsword").modes[0].parry) == (12, 15 // 2 + 3 + 1)


def test_a_dodge_that_equals_move_marks_third_edition():
    assert read("Speed 5, Move 5, Dodge 5").sheet.edition == 3
    assert read("Speed 5, Move 5, Dodge 8").sheet.edition == 4
    assert read("Speed 5, Move 8, Dodge 8").sheet.edition == 4


@pytest.mark.parametrize("block", [BEAST, SOLDIER], ids=["beast", "soldier"])
def test_the_editor_keeps_what_was_printed(block):
    def facts(sheet):
        return sheet.hp, sheet.move, sheet.dodge, torso_pd(sheet), attacks(sheet)

    assert facts(editor.from_text(block, 3)[0].sheet()) == facts(read_statblock(block).sheet)


@pytest.mark.parametrize("pasted", [False, True])
def test_what_was_printed_comes_back_after_a_fourth_edition_fight(pasted):
    block = "Cat\nST 10; DX 10; IQ 4; HT 14/18; Dodge 7; PD 1, DR 2."
    sheet = editor.from_text(block, 4)[0].sheet() if pasted else read_statblock(block).sheet
    sheet = sheet.but(import_notes=("A note.",))
    for number in (4, 3, 4, 3):
        sheet = catalog.edition(number).adopt(sheet)[0]
        assert (sheet.hp, sheet.import_notes) == (18, ("A note.",))
        assert sheet.dodge == {3: 7, 4: (10 + 14) // 4 + 3}[number]
    assert torso_pd(sheet) == 1


def test_a_mook_from_a_file_has_its_scores_in_third_edition_too():
    sheet = read_mook("Rat: skill 9, 1d cut, Dodge 9, HP 3").imported().sheet
    rat = duel(fighter(), sheet, edition=3)["bob"].sheet
    assert (rat.edition, rat.dodge, rat.hp) == (3, 9, 3)
