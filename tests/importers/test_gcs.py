import base64
import json

import pytest

from gcs_files import attack, body, bonuses, character, item, shield, sword, warned
from passado.errors import BadFile
from passado.importers.sheets import read_sheet
from passado.model.sheet import Part


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "fighter.gcs"
        path.write_text(json.dumps(data, ensure_ascii=False), "utf-8")
        return read_sheet(path)

    return read


def test_who_she_is(read):
    sheet = read(character()).sheet
    assert (sheet.name, sheet.left_handed, sheet.male) == ("Inês Brandão", True, False)
    assert (sheet.st, sheet.per, sheet.move, sheet.dodge) == (12, 11, 6, 9)
    assert [weapon.id for weapon in sheet.weapons] == ["punch", "kick"]
    assert read(character(profile={})).sheet.name == "fighter"


@pytest.mark.parametrize("folded", [0, 2])
def test_a_shield_counts_exactly_once_in_either_style(read, folded):
    mention = [{"type": "conditional_modifier", "situation": "to Dodge and Parry", "amount": 2}]
    gear = [shield(11 + folded, bonuses(2) if folded else mention), sword(11 + folded)]
    reflexes = {"name": "Combat Reflexes", "features": bonuses(1)}
    sheet = read(character(10 + folded, equipment=gear, traits=[reflexes])).sheet
    blade, board = sheet.weapons[:2]
    assert (sheet.dodge, blade.modes[0].parry) == (10, 11)
    assert (board.shield_bonus, board.block + board.shield_bonus) == (2, 13)


def test_a_charm_that_helps_every_defense_is_no_shield(read):
    sheet = read(character(10, equipment=[item("Ring", features=bonuses(1))])).sheet
    assert sheet.dodge == 10
    assert not any(weapon.is_shield for weapon in sheet.weapons)


def test_an_implausible_block_is_worked_out_from_the_skill(read):
    imported = read(character(equipment=[shield(20, bonuses(2))]))
    assert imported.sheet.weapon("medium-shield").block == 10
    assert warned(imported, "Block 20")


@pytest.mark.parametrize(
    ("weight", "move", "dodge"), [("29 lb", 6, 9), ("15 kg", 4, 8), ("1,000 lb", 1, 5)]
)
def test_the_load_includes_what_is_not_equipped(read, weight, move, dodge):
    sack = item("Sack", equipped=False, calc={"extended_weight": weight})
    sheet = read(character(equipment=[sack], other_equipment=[item("Anvil", 500)])).sheet
    assert (sheet.move, sheet.dodge) == (move, dodge)


def test_lists_halved_by_wounds_and_weariness_are_restored(read):
    data = character(equipment=[item("Sack", 20)])
    for pool in data["attributes"][6:8]:
        pool["calc"]["current"] = 3
    data["calc"] |= {"move": [2, 1, 1, 1, 1], "dodge": [3, 2, 1, 1, 1], "dodge_bonus": 1}
    data["calc"]["basic_lift"] = "7.2 lb"
    imported = read(data)
    sheet = imported.sheet
    assert (sheet.hp, sheet.basic_lift, sheet.move, sheet.dodge) == (12, 29, 6, 10)
    assert warned(imported, "3 of 12 HP")


def test_armor_keeps_its_name_and_kind_and_leaves_the_skull_its_own(read):
    features = [
        {"type": "dr_bonus", "locations": ["skull", "neck"], "amount": 4},
        {
            "type": "dr_bonus",
            "locations": ["skull", "neck"],
            "amount": -2,
            "specialization": "crushing",
        },
    ]
    coif = item("Mail Coif", local_notes="Flexible", features=features)
    settings = body(skull={"all": 6, "crushing": -2}, neck={"all": 4, "crushing": -2})
    (armor,) = read(character(equipment=[coif], settings=settings)).sheet.armor
    assert (armor.name, armor.covers) == ("Mail Coif", (Part.SKULL, Part.NECK))
    assert (armor.dr, armor.dr_against, armor.flexible) == (4, {"cr": 2}, True)


@pytest.mark.parametrize("stored", [8, "0 +8", {"all": 8}])
def test_the_stored_dr_is_believed_in_every_form(read, stored):
    (armor,) = read(character(settings=body(torso=stored))).sheet.armor
    assert (armor.covers, armor.dr) == ((Part.TORSO,), 8)


def test_dr_against_what_the_rules_lack_is_reported(read):
    assert warned(read(character(settings=body(torso={"all": 1, "arrows": 5}))), "arrows")


def test_a_body_without_a_torso_has_its_dr_all_over(read):
    settings = {"body_type": {"locations": [{"id": "ooze", "calc": {"dr": {"all": 3}}}]}}
    (armor,) = read(character(settings=settings)).sheet.armor
    assert (armor.dr, set(armor.covers)) == (3, set(Part))


def test_what_is_out_of_use_is_left_out_and_named(read):
    chest = item("Chest", equipped=False, children=[sword()])
    form = {"name": "Bear Form", "disabled": True, "children": [{"name": "Combat Reflexes"}]}
    imported = read(character(equipment=[chest], traits=[form]))
    assert [weapon.id for weapon in imported.sheet.weapons] == ["punch", "kick"]
    assert "Combat Reflexes" not in imported.sheet.traits
    assert warned(imported, "Broadsword")


def test_the_best_melee_weapon_comes_first(read):
    bow = item("Bow", weapons=[attack("Bow", 18, "3d imp", id="W1", range="150/200")])
    knife = item("Knife", quantity=5, weapons=[attack("Knife", 15, "1d-2 cut", "9")])
    sheet = read(character(equipment=[shield(12, bonuses(2)), bow, knife, sword()])).sheet
    ids = [weapon.id for weapon in sheet.weapons]
    assert ids == ["broadsword", "knife", "knife-2", "bow", "medium-shield", "punch", "kick"]
    assert not sheet.weapon("bow").modes[0].melee


def test_the_marks_on_an_attack(read):
    usage = attack("Polearm", 13, "2d+1(2) imp", "9U", reach="1-3*", strength="13‡")
    halberd = item("Halberd", 12, weapons=[usage], modifiers=[{"name": "Very Fine Quality"}])
    weapon = read(character(equipment=[halberd])).sheet.weapons[0]
    (mode,) = weapon.modes
    assert (weapon.weight, weapon.quality, mode.skill_name) == (12, "very fine", "Polearm")
    assert (str(mode.damage), mode.reach, mode.min_st) == ("2d+1(2) imp", (1, 2, 3), 13)
    assert all((mode.regrips, mode.unbalanced, mode.unwieldy, mode.two_handed, mode.sticks))


def test_damage_that_cannot_be_rolled_keeps_its_words(read):
    imported = read(character(equipment=[item("Wand", weapons=[attack("Wand", 12, "see text")])]))
    (mode,) = imported.sheet.weapon("wand").modes
    assert (mode.damage, mode.damage_text) == (None, "see text")
    assert warned(imported, "see text")


def test_an_attack_without_stored_scores_is_worked_out(read):
    usage = attack("Broadsword", 0, "", calc=None) | {"parry": "0"}
    imported = read(character(equipment=[item("Sword", weapons=[usage])]))
    (mode,) = imported.sheet.weapon("sword").modes
    assert (mode.skill, str(mode.damage), mode.parry) == (14, "1d+3 cut", 10)
    assert warned(imported, "no stored scores")


def test_natural_attacks_are_split_by_limb_in_any_language(read):
    usages = [attack("Brawling", 12, "1d cr", usage=name) for name in ("Biss", "Schlag", "Tritt")]
    sheet = read(character(traits=[{"name": "Natürliche Angriffe", "weapons": usages}])).sheet
    parts = [(weapon.id, weapon.natural) for weapon in sheet.weapons]
    assert parts == [("punch", Part.HAND), ("kick", Part.FOOT), ("bite", Part.FACE)]


def test_traits_are_spelled_as_the_rules_read_them(read):
    traits = [
        {"name": "hard to kill", "levels": "2"},
        {"name": "Hard to Kill", "levels": 1},
        {"name": "Weapon Master (@Class@)", "replacements": {"Class": "Swords"}},
        {"name": "Injury Tolerance", "modifiers": [{"name": "Homogenous"}]},
        {"name": "No Peripheral Vision"},
    ]
    sheet = read(character(traits=traits)).sheet
    assert (sheet.traits["Hard to Kill"], sheet.body) == (3, "homogenous")
    assert "Weapon Master (Swords)" in sheet.traits
    assert "Peripheral Vision" not in sheet.traits


@pytest.mark.parametrize("version", [2, 3])
def test_the_older_names_for_things(read, version):
    blade = sword() | {"type": "equipment", "weight": "20 lb", "quantity": 2, "calc": None}
    blade["weapons"][0]["type"] = "melee_weapon"
    pack = {"type": "equipment_container", "equipped": True, "children": [blade]}
    data = character(
        version=version,
        calc=None,
        equipment=[pack],
        advantages=[{"type": "advantage", "name": "Combat Reflexes", "features": bonuses(1)}],
        settings={"hit_locations": body(torso=3)["body_type"]},
    )
    sheet = read(data).sheet
    assert (sheet.encumbrance, sheet.move, sheet.dodge) == (1, 4, 9)
    assert (sheet.weapons[0].id, sheet.armor[0].dr) == ("broadsword", 3)


def test_a_portrait_is_kept_only_if_it_is_a_picture(read):
    picture = base64.b64encode(b"\x89PNG\r\n\x1a\n").decode()
    assert read(character(profile={"portrait": picture})).sheet.portrait == picture
    assert warned(read(character(profile={"portrait": "not base64!"})), "portrait")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 1}, "current GCS"),
        ({"version": 9}, "versions 2 to 5"),
        ({"profile": None}, "template or library"),
        ({"attributes": [{"attr_id": "st"}]}, "no calculated scores"),
        ({"equipment": 5}, "damaged at equipment"),
        ({"attributes": [{"attr_id": "st", "calc": {"value": float("nan")}}]}, "attributes.0"),
        ({"attributes": [{"attr_id": "st", "calc": {"value": 5000}}]}, "ST is 5000"),
        ({"equipment": [sword()] * 301}, "301 attacks"),
    ],
)
def test_refusals(read, change, cause):
    with pytest.raises(BadFile, match=cause):
        read(character(**change))
