"""The skills, traits and equipment of a stat block."""

import pytest

from blocks import attacks, dr, read, told
from passado.editions.third.conversion import convert
from passado.model.sheet import Part


@pytest.mark.parametrize(
    ("skill", "weapon"),
    [
        ("Axe-15", "Axe"),
        ("Mace 15", "Mace"),
        ("Axe or Mace-15", "Mace"),
        ("Short Sword-15", "Shortsword"),
        ("Dagger-15", "Dagger"),
        ("Sword-15", "Shortsword"),
        ("Sword-15", "Rapier"),
        ("Melee Weapon (Broadsword)-15", "Broadsword"),
        ("Sabre-15", "Saber"),
        ("2H Sword-15", "Greatsword"),
        ("Two Handed Sword: 15", "Greatsword"),
        ("Halberd (15)", "Halberd"),
        ("Flail-15", "Morningstar"),
        ("Longbow-15", "Longbow"),
        ("Archery-15", "Longbow"),
        ("Pistol-15", "9mm Pistol"),
        ("Guns/TL8 (Pistol)-15", "9mm Pistol"),
        ("Axe/Mace, Broadsword, or Spear-15", "Broadsword"),
        ("Broadsword (DX+5)-15", "Broadsword"),
        ("Broadsword (DX/A) 15", "Broadsword"),
        ("Broadsword @15", "Broadsword"),
        ("Broadsword15", "Broadsword"),
        ("Stealth-9 and Broadsword-15", "Broadsword"),
    ],
)
def test_a_skill_under_any_of_its_names(skill, weapon):
    imported = read(f"Skills: {skill}. Equipment: {weapon}.", "ST 14; DX 10; IQ 10; HT 10.")
    assert (imported.sheet.weapons[0].modes[0].skill, imported.warnings) == (15, ())


def test_the_flail_of_the_armory_takes_a_skill_of_its_name():
    sheet = read("Skills: Flail-15. Equipment: Flail.", "ST 14; DX 10").sheet
    assert sheet.weapons[0].modes[0].skill == 15


@pytest.mark.parametrize("between", [" and ", ", and ", " & ", "\n", " / ", ",", ". "])
def test_between_skills(between):
    skills = read(f"Skills: Broadsword-15{between}Shield-14").sheet.skills
    assert skills == {"Broadsword": 15, "Shield": 14}


def test_a_weapon_at_its_default_is_told():
    assert "default, 5" in told(read("Skills: Braodswrd-15. Equipment: Broadsword."))


def test_the_shield_spell_is_no_shield_skill():
    sheet = read("Skills: Shield-12. Spells: Shield-18. Equipment: Small Shield.").sheet
    assert sheet.weapon("small-shield").block == 12 // 2 + 3


def test_a_score_within_a_list_is_a_score():
    sheet = read("Skills: Stealth-12, Dodge 11, HP 14").sheet
    assert (sheet.skills, sheet.dodge, sheet.hp) == ({"Stealth": 12}, 11, 14)


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Enhanced Defenses (Dodge)", {"Enhanced Dodge": 1}),
        ("Enhanced Defenses 2 (Parry, Rapier)", {"Enhanced Parry (Rapier)": 2}),
        ("Enhanced Defense: Block", {"Enhanced Block": 1}),
        ("Hard to Kill (2)", {"Hard to Kill": 2}),
        ("Hard to Kill +2", {"Hard to Kill": 2}),
        ("Hard to Kill level 2", {"Hard to Kill": 2}),
        ("Combat Reflexes and Fit", {"Combat Reflexes": 1, "Fit": 1}),
        ("Combat Reflexes\nLuck", {"Combat Reflexes": 1, "Luck": 1}),
        ("Luck; Fit, Combat Reflexes", {"Luck": 1, "Fit": 1, "Combat Reflexes": 1}),
        ("Combat Reflex, HPT", {"Combat Reflexes": 1, "High Pain Threshold": 1}),
        ("No Combat Reflexes", {"No Combat Reflexes": 1}),
        ("Very Unfit", {"Very Unfit": 1}),
    ],
)
def test_traits(text, traits):
    assert read(f"Traits: {text}").sheet.traits == traits


@pytest.mark.parametrize("bow", ["Crossbow (ST 14)", "ST 14 Crossbow", "Crossbow, ST 14"])
def test_a_crossbow_has_its_own_strength_in_both_editions(bow):
    imported = read(f"Skills: Crossbow-14. Equipment: {bow}.")
    assert imported.warnings == ()
    for sheet in (imported.sheet, convert(imported.sheet)[0]):
        assert attacks(sheet) == {"Crossbow": ["14 1d+4 imp 280/350"]}


@pytest.mark.parametrize(
    ("entry", "modes"),
    [
        ("Broadsword (1d+5 cut)", ["12 1d+5 cut 1", "12 1d-1 cr 1"]),
        ("Broadsword: 1d+5 cut, 1d imp", ["12 1d+5 cut 1", "12 1d imp 1"]),
        ("Broadsword, sw+3 cut", ["12 1d+3 cut 1", "12 1d-1 cr 1"]),
        ("Broadsword [1d+5 cut]", ["12 1d+5 cut 1", "12 1d-1 cr 1"]),
        ("Broadsword (15)", ["15 1d+1 cut 1", "15 1d-1 cr 1"]),
        ("Broadsword (15): 2d cut", ["15 2d cut 1", "15 1d-1 cr 1"]),
        ("Broadsword (reach 1, 2)", ["12 1d+1 cut 1,2", "12 1d-1 cr 1,2"]),
        ("Broadsword (fine)", ["12 1d+2 cut 1", "12 1d-1 cr 1"]),
        ("Fine Broadsword. $2,000, 3 lbs.", ["12 1d+2 cut 1", "12 1d-1 cr 1"]),
    ],
)
def test_what_is_said_of_a_weapon(entry, modes):
    imported = read(f"Skills: Broadsword-12.\nEquipment: {entry}; Boots.")
    assert (attacks(imported.sheet), imported.warnings) == ({"Broadsword": modes}, ())
    assert imported.sheet.load == 3 + 3


def test_details_are_about_their_own_weapon_alone():
    first, second, *_ = read("Equipment: Fine Rapier; Rapier (2d imp).").sheet.weapons
    assert [str(each.modes[0].damage) for each in (first, second)] == ["1d imp", "2d imp"]


def test_what_is_said_of_armor_and_shields():
    imported = read("Skills: Shield-12. Equipment: Leather Armor (DR 3), Medium Shield (DB 3).")
    sheet = imported.sheet
    assert (dr(sheet, Part.TORSO), sheet.weapons[0].shield_bonus, imported.warnings) == (3, 3, ())
    assert dr(convert(sheet)[0], Part.TORSO) == 3


def test_what_the_armory_lacks_is_made_from_its_details():
    sheet = read(
        "Equipment: Bone Vest (DR 3, 9 lbs); Horned Helmet (DR 4); Door (DB 3); Gaff (12) 2d imp."
    ).sheet
    assert [dr(sheet, part) for part in (Part.TORSO, Part.SKULL, Part.ARM)] == [3, 4, 0]
    assert (attacks(sheet)["Gaff"], sheet.weapon("door").shield_bonus) == (["12 2d imp 1"], 3)


@pytest.mark.parametrize(
    ("entry", "pounds"),
    [
        ("Pack (1,200 lbs)", 1200),
        ("3 Sacks (15 lbs each)", 45),
        ("Sacks x3 (15 lbs. ea.)", 45),
        ("Three sacks, 15 pounds each", 45),
        ("3 Sacks (15 lbs)", 15),
        ("Sack (15 lbs) x3", 45),
        ("Pack (20 lbs) and 2 sacks (10 lbs each)", 40),
        ("a dozen torches (1 lb each)", 12),
        ("1,000 coins (0.02 lb each)", 20),
        ("Dagger; DR 3 Leather Armor", 10.25),
        ("Pack. Load: 45 lbs.", 45),
        ("Backpack. Holds 40 lbs. $60, 3 lbs.", 3),
        ("Pack (25 kg)", 50),
        ("Pack (2,5 kg)", 5),
        ("20-lb. pack", 20),
        ("20 lbs. of rope", 20),
        ("Purse (8 oz)", 0.5),
        ("Purse (1 1/2 lbs)", 1.5),
        ("Statue (1 ton)", 2000),
        ("20 arrows (0.1 lb each)", 2),
        ("Daggers (4)", 1),
        ("40 Daggers", 10),
        ("Mail Hauberk (30 lbs)", 30),
        ("Shield, Large", 25),
        ("Dagger\nLarge Shield", 25.25),
        ("Sword Belt (1 lb)", 1),
    ],
)
def test_weights_and_counts(entry, pounds):
    assert read(f"Equipment: {entry}").sheet.load == pounds


def test_a_line_of_equipment_needs_no_label():
    sheet = read("Fine Spear. $120, 4 lbs.").sheet
    assert (sheet.weapon("spear").quality, sheet.load) == ("fine", 4)


def test_a_suit_of_third_edition_is_worn_once_in_either():
    sheet = read("DR 5.\nEquipment: Half Plate.").sheet
    assert [dr(each, Part.LEG) for each in (sheet, convert(sheet)[0])] == [5, 5]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Equipment: Broadsword (balanced)", "balanced"),
        ("Equipment: Broadsword +1", "+1"),
        ("Equipment: Rusty Axe", "Rusty Axe"),
        ("Equipment: Leather Armor (spiked)", "“spiked” was not used; DR is 2"),
        ("Equipment: Small Shield (DR 6, HP 30)", "HP 30"),
        ("Skills: Rapier-14 (16 when sober)", "“16 when sober” was not used; the skill is 14"),
        ("Skills: Axe-14; Mace-12", "14 is used"),
        ("Traits: Combat Reflexes (only at night)", "only at night"),
    ],
)
def test_what_cannot_be_used_is_told(text, words):
    assert words in told(read(text))


@pytest.mark.parametrize(
    "typed",
    [
        "Axe, no shield",
        "Axe without a shield",
        "Axe but no shield, helm or cloak",
        "no shield or helmet, just an axe",
        "lost his knife; Axe",
        "Axe; Bow (lost); Mail Hauberk, not worn",
        "Axe, doesn't carry a bow",
    ],
)
def test_what_is_said_to_be_absent_is_not_carried(typed):
    imported = read(f"Equipment: {typed}")
    assert (list(attacks(imported.sheet)), imported.sheet.armor) == (["Axe"], ())
    assert "adds nothing to what is carried" in told(imported)


def test_traits_with_no_separator():
    sheet = read("Traits: Berserk Combat Reflexes Hard to Kill 2 High Pain Threshold").sheet
    levels = {"Berserk": 1, "Combat Reflexes": 1, "Hard to Kill": 2, "High Pain Threshold": 1}
    assert (sheet.traits, sheet.dodge) == (levels, 9)


def test_a_negated_trait_does_nothing():
    sheet = read("Traits: no Combat Reflexes; Injury Tolerance (not Unliving)").sheet
    assert (sheet.dodge, sheet.body) == (8, "living")


def test_unlabeled_armor_with_its_dr():
    assert [armor.dr for armor in read("Robes (DR 1)").sheet.armor] == [1]


def test_a_weapon_skill_with_no_weapon_is_noted():
    assert "no weapon is listed" in told(read("Skills: Knife-11"))
