import pytest

from passado.armory import build_sheet, equipment_names, find_equipment
from passado.errors import Refused
from passado.model.sheet import Part, Sheet


def favorite(item, **scores):
    return build_sheet("A", equipment=[item], **scores).weapons[0].modes[0]


def test_worked_example_of_derived_scores():
    sheet = build_sheet(
        "A",
        st=13,
        dx=12,
        ht=11,
        traits=["Combat Reflexes"],
        skills={"Broadsword": 15, "Shield": 12},
        equipment=["Broadsword", "Medium Shield"],
        extra_load=70 - 18,
    )
    assert (sheet.basic_lift, sheet.basic_speed, sheet.encumbrance) == (34, 5.75, 2)
    assert (sheet.move, sheet.dodge) == (3, 7)
    assert sheet.weapon("broadsword").modes[0].parry == 11
    assert sheet.weapon("medium-shield").block == 10


def test_every_bonus_reaches_the_block():
    sheet = build_sheet(
        "A", traits=["Combat Reflexes"], skills={"Shield": 15}, equipment=["Medium Shield"]
    )
    shield = sheet.weapon("medium-shield")
    assert shield.block + shield.shield_bonus == 13


@pytest.mark.parametrize(
    ("item", "st", "damage"),
    [
        ("Broadsword", 13, "2d cut"),
        ("Maul", 17, "3d+3 cr"),
        ("Dagger", 8, "1d-4 imp"),
        ("Spear", 12, "1d+2 imp"),
        ("Mace", 12, "1d+5 cr"),
        ("Longbow", 12, "1d+1 imp"),
        ("Dagger", 30, "1d imp"),
        ("Fine Broadsword", 13, "2d+1 cut"),
        ("Fine Mace", 12, "1d+5 cr"),
        ("Flintlock Pistol", 20, "2d-1 pi+"),
    ],
)
def test_damage(item, st, damage):
    assert str(favorite(item, st=st).damage) == damage


def test_lack_of_strength_costs_skill_and_so_parry():
    mode = favorite("Mace", st=10, skills={"Axe/Mace": 14})
    assert (mode.skill, mode.parry, mode.unbalanced) == (12, 9, True)


def test_a_load_hinders_fencing_point_for_point():
    mode = favorite("Rapier", skills={"Rapier": 16}, extra_load=40)
    assert (mode.skill, mode.parry, mode.fencing, mode.reach) == (14, 9, True, (1, 2))


def test_the_marks_of_the_weapon_table():
    swing, spike, thrust = build_sheet("A", equipment=["Halberd"]).weapons[0].modes
    assert (swing.reach, swing.regrips, swing.unwieldy, swing.min_st) == ((2, 3), True, True, 13)
    assert (spike.sticks, swing.sticks, thrust.sticks) == (True, False, False)
    assert (thrust.reach, thrust.two_handed, thrust.unwieldy) == ((1, 2, 3), True, False)
    assert favorite("Morningstar").flail
    assert favorite("Quarterstaff", skills={"Staff": 14}).parry == 12


def test_a_missile_has_a_range_and_no_reach():
    mode = favorite("Longbow", st=12)
    assert (mode.melee, mode.missile.range, mode.missile.accuracy, mode.parry) == (
        False,
        "180/240",
        3,
        None,
    )


def test_a_shield_makes_the_one_handed_grip_the_favorite():
    spear = build_sheet("A", equipment=["Small Shield", "Spear"]).weapons[0]
    assert [mode.two_handed for mode in spear.modes if mode.melee] == [False, True]
    assert favorite("Spear").two_handed


def test_weapons_are_ordered_and_numbered():
    sheet = build_sheet("A", equipment=["Buckler", "Sling", "Rapier", "Rapier", "Mail"])
    ids = [weapon.id for weapon in sheet.weapons]
    assert ids == ["rapier", "rapier-2", "sling", "light-shield", "punch", "kick"]
    (mail,) = sheet.armor
    assert (mail.name, mail.dr, mail.dr_against, mail.flexible) == (
        "Mail Hauberk",
        4,
        {"cr": 2},
        True,
    )


@pytest.mark.parametrize(
    ("skills", "punch", "kick"),
    [
        ({}, ("DX", 12, "1d-3 cr", 9), (10, "1d-2 cr")),
        ({"Brawling": 14}, ("Brawling", 14, "1d-2 cr", 10), (12, "1d-1 cr")),
        ({"Boxing": 14}, ("Boxing", 14, "1d-1 cr", 10), (10, "1d-2 cr")),
        ({"Karate": 13}, ("Karate", 13, "1d-1 cr", 9), (11, "1d cr")),
        ({"Judo": 16}, ("DX", 12, "1d-3 cr", 11), (10, "1d-2 cr")),
    ],
)
def test_punch_and_kick(skills, punch, kick):
    fist, foot = (weapon.modes[0] for weapon in build_sheet("A", dx=12, skills=skills).weapons)
    assert (fist.skill_name, fist.skill, str(fist.damage), fist.parry) == punch
    assert (foot.skill, str(foot.damage)) == kick
    assert (fist.reach, foot.reach, foot.parry) == ((0,), (0, 1), None)


def test_boots_harden_a_kick():
    kick = build_sheet("A", equipment=["Boots"]).weapon("kick")
    assert str(kick.modes[0].damage) == "1d-1 cr"


def test_a_beast_bites_and_has_no_fists():
    (bite,) = build_sheet("Dog", traits=["Quadruped", "Sharp Teeth"]).weapons
    assert (bite.natural, str(bite.modes[0].damage)) == (Part.FACE, "1d-3 cut")


@pytest.mark.parametrize(
    ("typed", "name", "quality", "count"),
    [
        ("short sword", "Shortsword", "good", 1),
        ("Leather Armour", "Leather Armor", "good", 1),
        ("a very fine sabre", "Saber", "very fine", 1),
        ("Rapier (cheap)", "Rapier", "cheap", 1),
        ("2 Large Knives", "Large Knife", "good", 2),
        ("Dagger x3", "Dagger", "good", 3),
        ("Shield, Large", "Large Shield", "good", 1),
        ("Shield (Small)", "Small Shield", "good", 1),
        ("Medium Shield (DB 2)", "Medium Shield", "good", 1),
        ("9 mm pistol", "9mm Pistol", "good", 1),
    ],
)
def test_equipment_is_found_as_people_type_it(typed, name, quality, count):
    found = find_equipment(typed)
    assert (found.item.name, found.quality, found.count) == (name, quality, count)


def test_unknown_equipment_is_refused_by_name():
    with pytest.raises(Refused, match="Vorpal Spoon"):
        build_sheet("A", equipment=["Vorpal Spoon"])


@pytest.mark.parametrize("name", equipment_names())
def test_every_item_keeps_its_name_and_survives_saving(name):
    sheet = build_sheet("A", equipment=[name])
    assert name in [each.name for each in (*sheet.weapons, *sheet.armor)]
    assert all(
        mode.damage or mode.missile.shatters for weapon in sheet.weapons for mode in weapon.modes
    )
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
