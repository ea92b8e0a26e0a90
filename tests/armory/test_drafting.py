from dataclasses import replace

import pytest

from passado.armory import build_sheet
from passado.armory.homemade import own_armor, own_weapon
from passado.catalog import edition
from passado.dice import Dice
from passado.errors import Refused
from passado.model.sheet import Damage, Mode, Weapon
from passado.stock import stock_fighters
from passado.views import editor

MOOK = "Bandit: skill 12, 1d+2 cut, Dodge 7, Parry 10, DR 2, HP 11"


def fencer(number=4):
    draft = editor.blank(number).with_fields(name="Anne", st=11, dx=13, ht=12)
    return editor.with_level(editor.with_gear(draft, "rapier"), "Rapier", 15)


def blade(sheet):
    mode = sheet.weapons[0].modes[0]
    return mode.skill, str(mode.damage), mode.parry


def test_scores_follow_attributes_and_skill_in_either_edition():
    fourth, third = fencer().sheet(), fencer(3).sheet()
    assert (fourth.hp, fourth.fp, fourth.basic_speed, fourth.dodge) == (11, 12, 6.25, 9)
    assert blade(fourth) == (15, "1d imp", 10)
    # HP is HT, Dodge is Move, and a fencer parries at two thirds of skill.
    assert (third.edition, third.hp, third.fp, third.dodge) == (3, 12, 11, 6)
    assert blade(third) == (15, "1d imp", 10)


def test_an_override_feeds_later_scores_and_holds_in_its_own_edition():
    draft = editor.with_score(editor.with_score(fencer(3), "basic_speed", "7,25"), "hp", "20")
    assert (draft.sheet().hp, draft.sheet().dodge) == (20, 7)
    fourth = replace(draft, edition=4).sheet()
    assert (fourth.hp, fourth.dodge) == (11, 10)
    assert editor.opened(draft.sheet(), 3).override("hp") == 20
    assert editor.with_score(draft, "hp", "").sheet().hp == 12


@pytest.mark.parametrize(("key", "typed"), [("hp", "0"), ("dodge", "x"), ("basic_speed", "900")])
def test_an_impossible_score_is_refused(key, typed):
    with pytest.raises(Refused, match="must be"):
        editor.with_score(fencer(), key, typed)


@pytest.mark.parametrize("number", [3, 4])
def test_opening_a_sheet_changes_nothing(number):
    for sheet in stock_fighters().values():
        played = edition(number).adopt(sheet)[0]
        assert editor.opened(played, number).sheet() == played


def test_an_imported_sheet_keeps_its_bonuses_and_what_has_no_field():
    cut = Damage(dice=Dice(1, 5), type="cut", divisor=2)
    mode = Mode(skill_name="Broadsword", skill=16, damage=cut, swung=True, parry=13)
    sheet = build_sheet("Hero", skills={"Broadsword": 14, "Odd; one, 2": 9}).but(
        weapons=(Weapon(id="sting", name="Sting", modes=(mode,)),), notes="Cursed", body="unliving"
    )
    draft = editor.opened(sheet, 4).with_fields(st=13)
    draft = editor.with_skills(draft, editor.skills_text(sheet.skills).replace("14", "16"))
    after = editor.with_traits(draft, "combat reflexes").sheet()
    # Swing goes from 1d to 2d-1; Parry gains 1 from skill and 1 from the reflexes.
    assert blade(after) == (18, "2d+4(2) cut", 15)
    assert (after.notes, after.body, after.skills["Odd; one, 2"]) == ("Cursed", "unliving", 9)


def test_taking_off_armor_lightens_the_load():
    draft = editor.opened(stock_fighters()["knight"], 4)
    while len(draft.gear) > 2:
        draft = editor.without_gear(draft, 2)
    sheet = draft.sheet()
    assert (sheet.armor, sheet.encumbrance, sheet.move, sheet.dodge) == ((), 0, 6, 10)


def test_the_gms_own_gear_is_used_like_the_armorys():
    own = [
        own_weapon("Falx", "Rapier", "SW + 2 cutting or thr imp", "1,2", "0U", "10", "4 lb"),
        own_armor("Bone Mail", "3*", "Torso", "30"),
    ]
    draft = editor.without_gear(fencer(), 0)
    sheet = editor.with_gear(editor.with_gear(draft, "falx", own), "bone", own).sheet()
    assert [str(mode.damage) for mode in sheet.weapons[0].modes] == ["1d+3 cut", "1d-1 imp"]
    assert (sheet.armor[0].dr, sheet.load, sheet.encumbrance) == (3, 34, 1)
    with pytest.raises(Refused, match="Write the damage"):
        own_weapon("Falx", "Rapier", "lots", "", "", "", "", "")
    with pytest.raises(Refused, match="Which one"):
        editor.with_gear(draft, "sleev")


@pytest.mark.parametrize("number", [3, 4])
def test_a_mook_has_the_scores_on_its_line(number):
    draft, warnings = editor.from_text(MOOK, number)
    sheet = draft.sheet()
    assert (sheet.name, sheet.hp, sheet.dodge, warnings) == ("Bandit", 11, 7, ())
    assert (blade(sheet), sheet.armor[0].dr, sheet.armor[0].pd) == ((12, "1d+2 cut", 10), 2, 0)


def test_a_mooks_skill_can_be_changed_later():
    draft = editor.opened(editor.from_text(MOOK, 4)[0].sheet(), 4)
    draft = editor.with_level(draft, editor.gear_row(draft, draft.gear[0]).skill, 14)
    assert blade(draft.sheet()) == (14, "1d+2 cut", 11)


def test_a_mook_says_what_was_guessed_or_is_missing():
    _, warnings = editor.from_text("Rat 2; Skill-9; dmg 1d−3; squeaks", 4)
    assert warnings == (
        "“squeaks” was not used; it has 1d-3 cr and skill 9.",
        "The damage has no type; crushing is used.",
    )
    with pytest.raises(Refused, match="needs a skill and damage"):
        editor.from_text("Bandit, HP 11", 4)
