import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from passado.errors import BadFile
from passado.importers.statblock import read_statblock
from passado.model.sheet import Part, Sheet

CHARACTER = """Captain Orsolya
ST 12 [20]; DX 13 [60]; IQ 11 [20]; HT 11 [10].
Damage 1d-1/1d+2; BL 29 lbs.; HP 13 [2]; Will 12 [5]; Per 11 [0]; FP 11 [0].
Basic Speed 6.25 [5]; Basic Move 6 [0]; Dodge 10; Parry 11 (Broadsword); Block 11.
Advantages: Combat Reflexes [15]; Hard to Kill 2 [4].
Disadvantages: Bad Temper (12) [-10].
Skills: Broadsword (A) DX+2 [8]-15; Shield (Shield)-15; Guns/TL4 (Pistol)-13.
Equipment: Thrusting Broadsword; Medium Shield; Leather Armor.
"""
MONSTER = """Bog Lurker
ST: 17   HP: 20    Speed: 5.50
DX: 11   Will: 10  Move: 4 (Water 6)
IQ: 6    Per: 12
HT: 12   FP: 12    SM: +1
Dodge: 8   Parry: 9U   DR: 3 (torso only)
Iron Gaff (13): 3d-1 cutting or 1d+3 impaling. Reach 1, 2*.
Bite (12): 1d+1 large piercing. Reach C. Move 10 when it lunges.
Thrown Skull (11): 1d crushing. Acc 1, Range 17/34.
Traits: High Pain Threshold; Injury Tolerance (Unliving); Night Vision 5.
Skills: Polearm-13; Brawling-12.
Class: Undead.
"""
ANIMAL = """Ridge Cat
ST 11; DX 13; IQ 4; HT 11.
Will 11; Per 12; Speed 6; Dodge 10; Move 10.
SM 0; 150 lbs.
Traits: Combat Reflexes; DR 1; Quadruped; Sharp Claws; Teeth (Sharp).
Skills: Brawling-15; Stealth-13.
"""
SCORES = "Someone\nST 12; DX 12; IQ 10; HT 12.\n"


def sheet_of(text):
    return read_statblock(text).sheet


def dr(sheet, part):
    return sum(armor.dr for armor in sheet.armor if part in armor.covers)


def test_the_character_layout():
    imported = read_statblock(CHARACTER)
    sheet = imported.sheet
    assert imported.warnings == ()
    assert (sheet.name, sheet.hp, sheet.will, sheet.dodge) == ("Captain Orsolya", 13, 12, 10)
    assert sheet.traits == {"Combat Reflexes": 1, "Hard to Kill": 2, "Bad Temper (12)": 1}
    assert sheet.skills == {"Broadsword": 15, "Shield (Shield)": 15, "Guns (Pistol)": 13}
    swing = sheet.weapons[0].modes[0]
    assert (swing.skill, str(swing.damage), swing.parry) == (15, "1d+3 cut", 11)
    assert (sheet.weapon("medium-shield").block, dr(sheet, Part.VITALS)) == (11, 2)


def test_the_monster_layout():
    sheet = sheet_of(MONSTER)
    assert (sheet.hp, sheet.basic_speed, sheet.move, sheet.size) == (20, 5.5, 4, 1)
    assert (sheet.body, dr(sheet, Part.TORSO), dr(sheet, Part.ARM)) == ("unliving", 3, 0)
    ids = [weapon.id for weapon in sheet.weapons]
    assert ids == ["iron-gaff", "thrown-skull", "bite", "punch", "kick"]
    swing, thrust = sheet.weapon("iron-gaff").modes
    assert (str(swing.damage), str(thrust.damage)) == ("3d-1 cut", "1d+3 imp")
    assert (swing.swung, thrust.swung, swing.reach, swing.regrips) == (True, False, (1, 2), True)
    assert (swing.skill_name, swing.parry, swing.unbalanced) == ("Polearm", 9, True)
    (throw,) = sheet.weapon("thrown-skull").modes
    assert (throw.melee, throw.missile.range, throw.missile.accuracy, throw.parry) == (
        False,
        "17/34",
        1,
        None,
    )
    bite = sheet.weapon("bite")
    assert (bite.natural, str(bite.modes[0].damage)) == (Part.FACE, "1d+1 pi+")
    assert "when it lunges" in sheet.notes


def test_the_animal_layout():
    imported = read_statblock(ANIMAL)
    sheet = imported.sheet
    assert imported.warnings == ()
    assert (sheet.hp, sheet.fp, sheet.move, sheet.basic_move) == (11, 11, 10, 10)
    assert (dr(sheet, Part.LEG), dr(sheet, Part.EYE)) == (1, 0)
    attacks = [(each.id, each.modes[0].skill, str(each.modes[0].damage)) for each in sheet.weapons]
    assert attacks == [("bite", 15, "1d-1 cut"), ("claws", 15, "1d-1 cut")]


@pytest.mark.parametrize("block", [CHARACTER, MONSTER, ANIMAL], ids=["person", "monster", "beast"])
def test_wrapping_at_any_width_changes_nothing(block):
    name, _, rest = block.partition("\n")
    for width in range(12, 100):
        wrapped = textwrap.fill(rest, width, break_long_words=False)
        assert sheet_of(f"{name}\n{wrapped}") == sheet_of(block), width


PASTES = {
    "one line": lambda text: text.replace("\n", " "),
    "dashes": lambda text: text.replace("-", "–"),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "ligatures": lambda text: text.replace("fl", "ﬂ"),
    "hyphenated": lambda text: text.replace("Thresh", "Thresh-\n").replace("Refl", "Re-\nfl"),
    "markdown": lambda text: "## " + text.replace("Skills:", "**Skills:**"),
    "double spaced": lambda text: "\n" + text.replace("\n", " \n\n"),
    "commas": lambda text: text.replace(";", ","),
    "no stops": lambda text: text.replace(".\nSkills", "\nSkills").replace(".\nEq", "\nEq"),
    "decimal comma": lambda text: text.replace("6.25", "6,25").replace("5.50", "5,5"),
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("block", [CHARACTER, MONSTER, ANIMAL], ids=["person", "monster", "beast"])
def test_a_rough_paste_reads_as_the_clean_text(block, paste):
    assert sheet_of(PASTES[paste](block)) == sheet_of(block)


@pytest.mark.parametrize(
    "text",
    [
        "Bo\nst 11, dx 13, iq 10, ht 10\nskills: rapier 16, knife 12\nequipment: rapier, dagger",
        "Name: Bo\nST=11 DX=13\nSkills:\n- Knife: 12\n- Rapier: 16\nWeapons:\n- Rapier\n- Dagger",
        "Bo\nST 11\nDX 13\nSkills\nKnife-12\nRapier-16\nEquipment\nRapier\nDagger",
        "Bo\nEquipment: Rapier, and Dagger.\nSkills: Rapier DX+3.\nST 11; DX 13.",
        "Bo: ST11 DX13. Skills: Rapier-16. Gear: a rapier and a dagger.",
    ],
)
def test_as_people_type_it(text):
    sheet = sheet_of(text)
    assert (sheet.name, sheet.st, sheet.weapons[0].modes[0].skill) == ("Bo", 11, 16)
    assert [weapon.id for weapon in sheet.weapons[:2]] == ["rapier", "dagger"]


@pytest.mark.parametrize("name", ["Will Scarlet", "<b>Bob", "=1+1", "D’Arcy – the 2nd", "Guard 2"])
def test_a_name_stays_as_typed(name):
    assert sheet_of(f"{name}\nST 12; DX 12; IQ 10; HT 12; Per 11.").name == name


def test_printed_defenses_that_include_the_shield_do_not_count_it_twice():
    with_shield = CHARACTER.replace("Dodge 10; Parry 11", "Dodge 12; Parry 13")
    imported = read_statblock(with_shield.replace("Block 11", "Block 13"))
    assert imported.sheet == sheet_of(CHARACTER)
    assert len(imported.warnings) == 3


def test_a_printed_defense_otherwise_wins():
    sheet = sheet_of(SCORES + "Dodge 12; Parry N/A.")
    assert (sheet.dodge, sheet.weapon("punch").modes[0].parry) == (12, None)


def test_an_attack_line_replaces_the_same_weapon_and_keeps_its_marks():
    sheet = sheet_of(SCORES + "Rapier (16): 1d+2 imp.\nEquipment: Rapier.")
    rapier, *_ = sheet.weapons
    (mode,) = rapier.modes
    assert (len(sheet.weapons), rapier.weight, str(mode.damage)) == (3, 2.75, "1d+2 imp")
    assert (mode.skill, mode.parry, mode.fencing, mode.reach) == (16, 11, True, (1, 2))


@pytest.mark.parametrize(
    ("text", "torso", "skull"),
    [
        ("DR 0 +8", 8, 8),
        ("DR 2 (except head)", 2, 0),
        ("DR 3.\nEquipment: Leather Armor.", 3, 1),
        ("Traits: Damage Resistance 3.\nEquipment: Leather Armor.", 5, 3),
    ],
)
def test_dr(text, torso, skull):
    sheet = sheet_of(SCORES + text)
    assert (dr(sheet, Part.TORSO), dr(sheet, Part.SKULL)) == (torso, skull)


def test_split_flexible_dr():
    (mail,) = sheet_of(SCORES + "DR 4/2*").armor
    assert (mail.dr, mail.dr_against, mail.flexible) == (4, {"cr": 2}, True)


def test_a_trait_for_one_skill_helps_only_that_skill():
    sheet = sheet_of(SCORES + "Traits: Enhanced Parry 2 (Knife).\nGear: Dagger; Shortsword.")
    assert [weapon.modes[0].parry for weapon in sheet.weapons[:2]] == [8, 6]
    assert "Enhanced Parry" not in sheet.traits


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Equipment: Vorpal Spoon.", "Vorpal Spoon"),
        ("Skills: Rapier.", "Rapier"),
        ("Luck 9.", "Luck 9"),
        ("HP 14; HP 15.", "HP 15"),
        ("Damage 2d/3d.", "2d/3d"),
        ("Gaze (12): paralysis.", "paralysis"),
        ("Bite (12): 1d cut + follow-up mummy rot.", "follow-up"),
    ],
)
def test_nothing_is_dropped_silently(text, words):
    (warning,) = read_statblock(SCORES + text).warnings
    assert words in warning


@pytest.mark.parametrize(
    ("text", "cause"),
    [(SCORES * 2, "2 stat blocks"), (SCORES + "HP -3", "HP is -3"), ("ST 9999; DX 9", "ST is")],
)
def test_refusals(text, cause):
    with pytest.raises(BadFile, match=cause):
        read_statblock(text)


WORDS = sorted({word for block in (CHARACTER, MONSTER, ANIMAL) for word in block.split(" ")})


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=40))
def test_any_jumble_gives_a_sheet_that_can_be_saved_or_a_refusal(words):
    try:
        sheet = sheet_of(SCORES + " ".join(words))
    except BadFile:
        return
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
