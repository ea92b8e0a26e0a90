"""A stat block's attacks, as books print them and as people type them."""

import pytest

from blocks import attacks, read, told
from passado.editions.third.conversion import convert

STRONG = "ST 12; DX 10; IQ 10; HT 10."
"""Thrust 1d-1, swing 1d+2."""


@pytest.mark.parametrize(
    ("text", "modes"),
    [
        ("Sword (14): sw+1 cut. Reach 1.", ["14 1d+3 cut 1"]),
        ("Sword (14): swing + 1 cutting", ["14 1d+3 cut 1"]),
        ("Sword (14): sw cut or thr+2 imp.", ["14 1d+2 cut 1", "14 1d+1 imp 1"]),
        ("Sword (14): Thr-1 imp", ["14 1d-2 imp 1"]),
        ("Sword (14): sw+1d(2) cut", ["14 2d+2(2) cut 1"]),
        ("Sword (14): sw+1/cut", ["14 1d+3 cut 1"]),
        ("Sword (14): 2d6+1+2 cut", ["14 2d+3 cut 1"]),
        ("Sword (14): cutting 2d", ["14 2d cut 1"]),
        ("Sword (14): 2d cut/1d+1 imp", ["14 2d cut 1", "14 1d+1 imp 1"]),
        ("Sword (14): 2d cut, 1d+1 imp, Reach 1, 2", ["14 2d cut 1,2", "14 1d+1 imp 1,2"]),
        ("Sword (14): Swing 2d cut; Thrust 1d imp.", ["14 2d cut 1", "14 1d imp 1"]),
        ("Sword (14): 2d cut (swing) or 1d imp (thrust).", ["14 2d cut 1", "14 1d imp 1"]),
        ("Sword (14): 2d cut, Reach 1, or 1d imp, Reach 2.", ["14 2d cut 1", "14 1d imp 2"]),
        ("Sword (14): Reach 2. Damage 2d cut.", ["14 2d cut 2"]),
        ("Sword (14): 2d cutting damage.", ["14 2d cut 1"]),
        ("Sword (14): Reach 1.", ["14 1d+3 cut 1", "14 1d cr 1"]),
        ("Sword (skill 14): 2d cut", ["14 2d cut 1"]),
        ("Sword (14) 2d cut", ["14 2d cut 1"]),
        ("Sword (14), 2d cut", ["14 2d cut 1"]),
        ("Sword (14) – 2d cut", ["14 2d cut 1"]),
        ("Sword-14: 2d cut", ["14 2d cut 1"]),
        ("Sword 14, 2d cut", ["14 2d cut 1"]),
        ("Sword: 14, 2d cut", ["14 2d cut 1"]),
        ("Sword: skill 14, 2d cut", ["14 2d cut 1"]),
        ("Sword: 2d cut, skill 14", ["14 2d cut 1"]),
        ("Sword: 2d cut.\nSkills: Broadsword-14.", ["14 2d cut 1"]),
        ("Attacks: Sword (14): 2d cut.", ["14 2d cut 1"]),
        ("Attacks:\n- Sword (14): 2d cut", ["14 2d cut 1"]),
        ("Sword, swung (14): 2d cut\nSword (thrust) (14): 1d imp", ["14 2d cut 1", "14 1d imp 1"]),
    ],
)
def test_one_sword_in_many_spellings(text, modes):
    imported = read(text, STRONG)
    assert (attacks(imported.sheet), imported.warnings) == ({"Broadsword": modes}, ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Shiv (12) 1d-2 cut reach c,1", {"Shiv": ["12 1d-2 cut C,1"]}),
        ("Gun (12): 2d pi. Range 150 yds/1,700 yds.", {"Gun": ["12 2d pi 150/1700"]}),
        ("Gun (12): 2d pi. Range 150/1.700.", {"Gun": ["12 2d pi 150/1700"]}),
        ("Gun (12): 2d pi. ½D 150, Max 1700.", {"Gun": ["12 2d pi 150/1700"]}),
        ("Pistol, .45 (12): 2d pi+. Range 30/90 ft.", {"Pistol, .45": ["12 2d pi+ 10/30"]}),
        ("AK-47 (12): 5d+1 pi, Range 500/3000", {"AK-47": ["12 5d+1 pi 500/3000"]}),
        ("Rock (12): 1d cr, Range x2/x4", {"Rock": ["12 1d cr 20/40"]}),
        ("Bite or Claw (15): 1d cut. Reach C.", {"Bite": ["15 1d cut C"], "Claw": ["15 1d cut C"]}),
        ("Traits: Sharp Claws.\nClaw (15): 2d cut.", {"Claw": ["15 2d cut C"]}),
        ("Traits: Fit; Laziness\nBite (12): 1d cut", {"Bite": ["12 1d cut C"]}),
        (
            "Bite (12): 1d cut, Reach C\nClaw (13): 2d cut",
            {"Bite": ["12 1d cut C"], "Claw": ["13 2d cut C"]},
        ),
        (
            "Attacks: Bite 1d cut; Claw 2d cut.\nSkills: Brawling-13.",
            {"Bite": ["13 1d cut C"], "Claw": ["13 2d cut C"]},
        ),
        ("Sting (12): 1 point of toxic damage.", {"Sting": ["12 1 tox C"]}),
        ("Dart (12): 1d imp. Reach 1. Range 5/9.", {"Dart": ["12 1d imp 1", "12 1d imp 5/9"]}),
        (
            "Dart (12): 1d imp, Reach 1, or thrown 1d+1 imp, Range 5/9.",
            {"Dart": ["12 1d imp 1", "12 1d+1 imp 5/9"]},
        ),
        ("Gaff (12): 1d imp, Reach 1, 3 lbs.", {"Gaff": ["12 1d imp 1"]}),
        ("Breath (12): Cone. 3d burning. Range 10.", {"Breath": ["12 3d burn 10"]}),
        ("Gaze (12): Stuns for 1d seconds. Costs 2 fatigue.", {"Gaze": ["12 None C"]}),
        ("Whip (12): 1d cr. Reach 6 ft.", {"Whip": ["12 1d cr 1,2"]}),
        ("Whip (12): 1d cr. Reach close or 1.", {"Whip": ["12 1d cr C,1"]}),
        ("Longbow (14): thr+2 imp. ST 14.", {"Longbow": ["14 1d+2 imp 210/280"]}),
        ("Longbow (14): thr+2 imp.\nGear: Longbow (ST 14).", {"Longbow": ["14 1d+2 imp 210/280"]}),
        (
            "Spear (13): thr+2 imp (one hand), thr+3 imp (two hands)",
            {"Spear": ["13 1d imp 1", "13 1d+1 imp 1,2"]},
        ),
        ("Axe (12): 1d8 cut", {"Axe": ["12 1d+2 cut 1"]}),
    ],
)
def test_other_attacks(text, expected):
    assert attacks(read(text).sheet) == expected


def test_an_attack_with_no_skill_is_apart_from_the_one_before():
    text = "Claw (14): 1d cutting.\nStare (Resisted by Will): Stuns the victim. Range 10."
    imported = read(text)
    assert attacks(imported.sheet) == {"Claw": ["14 1d cut C"], "Stare": ["10 None 10"]}
    assert "Resisted by Will" in told(imported)
    assert "Stuns the victim" in imported.sheet.weapon("stare").modes[0].damage_text


@pytest.mark.parametrize(
    "rider",
    [
        "; follow-up 2d toxic",
        " + follow-up 2d toxic (or 1d toxic with a HT-4 roll)",
        " plus 2d toxic",
        ", 2d toxic",
        " and 2d toxic",
        " with 2d toxic follow-up",
        ". Follow-up: 2d toxic",
        "; 2d toxic (follow-up)",
        " + linked 2d toxic",
        ".\nVenom (follow-up): 2d toxic",
        ".\nVenom: 2d toxic, HT to resist",
    ],
)
def test_a_follow_up_is_no_second_attack(rider):
    imported = read(f"Bite (14): 1d cutting{rider}. Reach C.")
    assert attacks(imported.sheet) == {"Bite": ["14 1d cut C"]}
    (mode,) = imported.sheet.weapon("bite").modes
    assert [str(effect.damage) for effect in mode.effects] == ["2d tox"]
    assert not (mode.damage_text or mode.reminder or imported.warnings)


def test_a_bullet_with_an_explosive_follow_up_is_no_bomb():
    imported = read("Slugger (12): 4d(2) pi++ + follow-up 2d [1d] cr ex. Range 100/500.")
    assert attacks(imported.sheet) == {"Slugger": ["12 4d(2) pi++ 100/500"]}
    assert "2d [1d] cr ex" in told(imported)


def test_an_attacks_own_parry_and_strength():
    imported = read("Maul (14): 3d cr. Reach 1, 2*. Parry 9U. ST 15†.")
    (mode,) = imported.sheet.weapon("maul").modes
    assert (mode.parry, mode.unbalanced, mode.min_st, imported.warnings) == (9, True, 15, ())


def test_printing_only_the_throw_leaves_a_carried_spear_its_thrust():
    sheet = read("Thrown Spear (13): 2d imp.\nSkills: Spear-12.\nEquipment: Spear.").sheet
    assert attacks(sheet) == {"Spear": ["12 1d+1 imp 1,2", "12 1d imp 1", "13 2d imp 10/15"]}


def test_damage_that_is_a_weapons_own_holds_in_third_edition():
    sword = convert(read("Broadsword (14): 1d+5 cut.").sheet)[0].weapon("broadsword")
    assert [str(mode.damage) for mode in sword.modes] == ["1d+5 cut", "1d-1 cr"]


@pytest.mark.parametrize(
    "line",
    [
        "Sword (DX+2): 1d+1 cut",
        "Sword (DX+2) 1d+1 cut",
        "Sword DX+2, 1d+1 cut",
        "Equipment: Sword (DX+2)",
    ],
)
def test_a_skill_relative_to_dx(line):
    assert attacks(read(line).sheet)["Broadsword"][0] == "12 1d+1 cut 1"


def test_another_damage_may_have_its_own_skill():
    imported = read("Bite (14): 1d cut or 1d imp at skill 10")
    assert (attacks(imported.sheet), told(imported)) == (
        {"Bite": ["14 1d cut C", "10 1d imp C"]},
        "",
    )


def test_a_second_skill_for_one_damage_is_noted():
    assert "skill 10" in told(read("Bite (14): 1d cut at skill 10"))


def test_two_attacks_on_a_line_and_a_gun_with_no_range():
    imported = read("Cutlass 13 (1d+1 cut), Pistol 12 (2d-1 pi+)")
    assert attacks(imported.sheet) == {"Cutlass": ["13 1d+1 cut 1"], "Pistol": ["12 2d-1 pi+"]}
    assert "Pistol has no range" in told(imported)
