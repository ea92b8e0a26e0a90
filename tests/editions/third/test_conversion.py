"""Derived numbers, the equipment tables, and converting a sheet either way."""

import pytest

from arena import Arena, fighter
from passado import Fight, Hex, Refused
from passado.catalog import PRESETS, SetRules, edition, plain_rules
from passado.combat.attacks.defense_modifiers import resting_defenses
from passado.combat.gm.overrides import SetPoints
from passado.combat.gm.setup import AddFigure, RemoveFigure, RestoreFigure
from passado.model.sheet import Part
from passado.options.concentrated_defense import KeepGuard, SetGuard
from passado.stock import stock_fighters
from third_arena import block, duel, third

SWORD = fighter("Broadsword", skill=14)


def defenses(sheet, number=3):
    fight = duel(sheet, fighter(), edition=number)
    return {
        kind: target.value for kind, target in resting_defenses(fight.game, fight["ann"]).items()
    }


def test_hit_points_come_from_ht_and_fatigue_from_st_with_what_was_bought():
    plain, bought = third(fighter(st=13, ht=11)), third(fighter(st=13, ht=11, hp=15, fp=10))
    assert (plain.hp, plain.fp) == (11, 13)
    assert (bought.hp, bought.fp) == (13, 12)


@pytest.mark.parametrize(
    ("pounds", "level"), [(20, 0), (21, 1), (40, 1), (41, 2), (60, 2), (61, 3), (120, 3), (121, 4)]
)
def test_each_level_of_load_takes_one_from_move_and_dodge(pounds, level):
    sheet = third(fighter(dx=13, ht=12, extra_load=pounds))
    assert (sheet.encumbrance, sheet.move, sheet.dodge) == (level, 6 - level, 6 - level)


def test_running_adds_to_move_but_not_to_dodge_and_move_is_at_least_1():
    runner = third(fighter(dx=11, ht=11, skills={"Running": 12}))
    assert (runner.move, runner.dodge) == (7, 5)
    assert third(fighter(dx=8, ht=8, extra_load=200)).move == 1


def test_turns_go_by_move_and_then_by_speed():
    fight = Arena(edition=3)
    fight.add("Laden", fighter(dx=15, ht=12, extra_load=50), (0, 0))
    fight.add("Slow", fighter(dx=10, ht=10), (2, 0))
    fight.add("Quick", fighter(dx=10, ht=12), (4, 0))
    assert fight.state.order == ("quick", "slow", "laden")


THRUST = "0 1d-5 1d-4 1d-3 1d-3 1d-2 1d-2 1d-1 1d-1 1d 1d 1d+1 1d+1 1d+2 1d+2 2d-1 2d-1"
SWING = "0 1d-5 1d-4 1d-3 1d-2 1d-1 1d 1d+1 1d+2 2d-1 2d 2d+1 2d+2 3d-1 3d 3d+1 3d+2"


def test_thrust_and_swing_from_st_4_to_20():
    swords = [third(fighter("Shortsword", st=st)).weapons[0] for st in range(4, 21)]
    assert " ".join(str(sword.modes[0].damage.dice) for sword in swords) == SWING
    assert " ".join(str(sword.modes[1].damage.dice) for sword in swords) == THRUST


# At ST 13, thrust is 1d and swing 2d-1.
@pytest.mark.parametrize(
    ("name", "pounds", "lines"),
    [
        ("Rapier", 1.5, ["1d+1 imp 12 0"]),
        ("Smallsword", 1, ["1d+1 imp 1 0"]),
        ("Saber", 2, ["2d-1 cut 1 7", "1d+1 imp 1 7"]),
        ("Dagger", 0.25, ["1d-1 imp 0 0"]),
        ("Large Knife", 1, ["2d-3 cut 01 0", "1d imp 0 0"]),
        ("Shortsword", 2, ["2d-1 cut 1 7", "1d imp 1 7"]),
        ("Broadsword", 3, ["2d cut 1 10", "1d+1 cr 1 10"]),
        ("Thrusting Broadsword", 3, ["2d cut 1 10", "1d+2 imp 1 10"]),
        ("Bastard Sword", 5, ["2d+1 cut 12 10", "1d+2 cr 2 10", "2d cut 12 11", "1d+1 cr 2 11"]),
        ("Greatsword", 7, ["2d+2 cut 12 12", "1d+2 cr 2 12"]),
        ("Thrusting Greatsword", 7, ["2d+2 cut 12 12", "1d+3 imp 2 12"]),
        ("Light Club", 3, ["2d cr 1 10"]),
        ("Axe", 4, ["2d+1 cut 1 12"]),
        ("Mace", 5, ["2d+2 cr 1 12"]),
        ("Morningstar", 6, ["2d+2 cr 1 12"]),
        ("Great Axe", 8, ["2d+2 cut 12* 13"]),
        ("Spear", 4, ["1d+3 imp 12* 9", "1d+2 imp 1 9"]),
        ("Quarterstaff", 4, ["2d+1 cr 12 6", "1d+2 cr 12 6"]),
        ("Halberd", 12, ["2d+4 cut 23* 13", "2d+3 imp 23* 13", "1d+3 imp 123* 13"]),
    ],
)
def test_the_weapon_table(name, pounds, lines):
    weapon = third(fighter(name, st=13)).weapons[0]
    assert weapon.weight == pounds
    assert lines == [
        f"{mode.damage} {''.join(map(str, mode.reach))}{'*' * mode.regrips} {mode.min_st}"
        for mode in weapon.modes
        if mode.melee
    ]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Short Bow", "1d-1 imp 1 120/180"),
        ("Regular Bow", "1d imp 2 180/240"),
        ("Longbow", "1d+1 imp 3 180/240"),
        ("Crossbow", "1d+3 imp 4 240/300"),
        ("Sling", "1d+2 cr 0 72/120"),
        ("Spear", "1d+2 imp 2 12/18"),
        ("Large Knife", "1d-1 imp 0 10/17"),
    ],
)
def test_the_missile_table_at_st_12(name, line):
    mode = third(fighter(name, st=12)).weapons[0].modes[-1]
    assert f"{mode.damage} {mode.missile.accuracy} {mode.missile.range}" == line


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("Rapier", ["1d+1"]),
        ("Smallsword", ["1d+1"]),
        ("Saber", ["3d+2", "1d+2"]),
        ("Dagger", ["1d"]),
        ("Large Knife", ["1d+2", "1d+2"]),
    ],
)
def test_light_blades_have_a_most_damage(name, most):
    modes = third(fighter(name, st=20)).weapons[0].modes
    assert [str(mode.damage.dice) for mode in modes if mode.melee] == most


@pytest.mark.parametrize(
    ("skills", "punch", "kick"),
    [({}, "1d-2", "1d"), ({"Brawling": 14}, "1d-1", "1d+1"), ({"Karate": 15}, "1d+1", "1d+3")],
)
def test_punches_and_kicks(skills, punch, kick):
    fist, foot = (w.modes[0] for w in third(fighter(st=13, skills=skills)).weapons)
    skill = max([10, *skills.values()])
    assert (str(fist.damage.dice), fist.reach, fist.skill) == (punch, (0, 1), skill)
    assert (str(foot.damage.dice), foot.reach, foot.skill) == (kick, (1,), skill - 2)


@pytest.mark.parametrize(
    ("name", "parry"),
    [("Broadsword", 7), ("Rapier", 10), ("Quarterstaff", 10), ("Large Knife", 6), ("Pick", 7)],
)
def test_parry_at_skill_15(name, parry):
    assert defenses(fighter(name, skill=15, st=12))["parry"] == parry


def test_each_point_of_st_too_few_is_minus_1():
    assert third(fighter("Axe", skill=14, st=10)).weapons[0].modes[0].skill == 12


def test_fencing_is_one_skill_that_a_light_load_does_not_hinder():
    sheet = third(block("ST 10; DX 12. Skills: Saber-16; Rapier-13.\nGear: Rapier; Pack (30 lbs)."))
    mode = sheet.weapons[0].modes[0]
    assert (sheet.skills, sheet.encumbrance) == ({"Fencing": 16}, 1)
    assert (mode.skill_name, mode.skill, mode.parry) == ("Fencing", 16, 10)


def test_a_saber_used_with_shortsword_skill_has_no_fencing_parry():
    mode = third(block("ST 10; DX 10. Skills: Shortsword-15. Gear: Saber.")).weapons[0].modes[0]
    assert (mode.skill_name, mode.skill, mode.parry) == ("Shortsword", 15, 7)


@pytest.mark.parametrize(
    ("shield", "parry"),
    [("Buckler", 12 + 1), ("Small Shield", 12 + 2), ("Medium Shield", 9 + 3), ("Large Shield", 12)],
)
def test_shields_and_what_they_do_to_a_fencer(shield, parry):
    assert defenses(fighter("Rapier", shield, skill=18))["parry"] == parry


def test_a_fencer_under_a_medium_load_parries_at_half_skill():
    assert defenses(fighter("Rapier", skill=18, extra_load=50))["parry"] == 9


@pytest.mark.parametrize(
    ("name", "pd", "dr", "pounds"),
    [
        ("Summer Clothes", 0, 0, 2),
        ("Winter Clothes", 0, 1, 5),
        ("Padded Cloth", 1, 1, 14),
        ("Light Leather", 1, 1, 10),
        ("Leather Armor", 2, 2, 20),
        ("Chainmail", 3, 4, 45),
        ("Mail Hauberk; Mail Sleeves; Mail Leggings; Mail Coif", 3, 4, 45),
        ("Scale; Boots", 3, 4, 50),
        ("Half Plate", 4, 5, 70),
        ("Plate", 4, 6, 90),
        ("Heavy Plate", 4, 7, 110),
    ],
)
def test_the_suits_of_armor(name, pd, dr, pounds):
    sheet = third(block(f"ST 12; DX 10. Equipment: {name}."))
    (suit,) = sheet.armor
    assert (suit.pd, suit.dr, sheet.load) == (pd, dr, pounds)
    assert set(Part) - set(suit.covers) == {Part.EYE}


def test_a_better_helmet_takes_the_place_of_that_part_of_a_suit():
    game = duel(fighter("Leather Armor", "Pot-Helm"), fighter()).game
    ann = game["ann"]
    assert edition(3).dr(game, ann, Part.SKULL) == 4 + 2
    assert (edition(3).protection_text(game, ann), edition(4).protection_text(game, ann)) == (
        "PD 2, DR 2",
        "DR 2",
    )


@pytest.mark.parametrize(
    ("text", "pd"),
    [
        *((f"DR {dr}", pd) for dr, pd in [(1, 1), (2, 2), (3, 2), (4, 3), (5, 4), (9, 4)]),
        ("DR 3 (Tough Skin)", 0),
        ("Traits: DR 3", 0),
    ],
)
def test_other_armor_gets_its_pd_from_its_dr(text, pd):
    assert third(block(f"ST 10; DX 10. {text}.")).armor[0].pd == pd


def test_the_weakness_of_mail_moves_to_impaling():
    sleeves = third(fighter("Mail Sleeves")).armor[0]
    assert (sleeves.dr_against, sleeves.pd_against) == ({"imp": 2}, {"imp": 1})


def test_one_swordsman_in_both_editions():
    scores = {"skill": 15, "traits": ["Combat Reflexes"]}
    armored = fighter("Broadsword", "Medium Shield", "Leather Armor", **scores)
    assert [defenses(armored, number)["parry"] for number in (4, 3)] == [13, 13]
    bare = fighter("Broadsword", **scores)
    assert [defenses(bare, number)["parry"] for number in (4, 3)] == [11, 8]


def test_conversion_says_what_changed_and_leaves_its_own_sheets_alone():
    sheet, changes = edition(3).adopt(fighter("Rapier", "Small Shield", skill=18, st=16, ht=12))
    assert changes == (
        "HP 16 → 12",
        "Fatigue 12 → 16",
        "Dodge 8 → 5",
        "Fencing 18",
        "rapier: 1d+2 imp → 1d+1 imp",
        "small shield: DB 1 → PD 2, Block 12 → 9",
    )
    assert edition(3).adopt(sheet) == (sheet, ())


def test_the_edition_changes_there_and_back_before_the_fight_and_nothing_is_lost(tmp_path):
    fight = Arena()
    for place, (name, sheet) in enumerate(stock_fighters().items()):
        fight.add(name, sheet.but(portrait="iVBOR"), (place % 9 - 4, place // 9))
    fight.do(SetPoints(figure="orc", hp=11)).do(RemoveFigure(figure="ogre"))
    before = fight.state

    fight.do(SetRules(rules=plain_rules(3)))
    assert (fight["orc"].hp, fight["orc"].sheet.hp, fight["ogre"].sheet.edition) == (10, 14, 3)
    moves = [fight[key].sheet.move for key in fight.state.order]
    assert moves == sorted(moves, reverse=True)
    fight.fight.save_as(tmp_path / "third.passado")
    fight.fight.close()

    fight.fight = Fight.read(tmp_path / "third.passado")
    assert fight.do(SetRules(rules=before.rules)).state == before
    assert fight.do(RestoreFigure(figure="ogre"))["ogre"].sheet.edition == 4


def test_a_habit_formed_in_third_edition_goes_back_to_fourth():
    fight = Arena("concentrated-defense", edition=3).add("Ann", fighter("Rapier"), (0, 0))
    fight.do(SetGuard(figure="ann", area="head", bonus=2)).do(KeepGuard(figure="ann"))
    fight.do(SetRules(rules=plain_rules(4)))
    assert [habit.data for habit in fight["ann"].sheet.habits] == [{"area": "head", "bonus": 2}]


def test_the_edition_is_fixed_once_the_fight_starts():
    with pytest.raises(Refused, match="once the fight has started"):
        duel(fighter(), fighter()).do(SetRules(rules=plain_rules(4)))


def test_a_sheet_written_for_third_edition_is_refused_by_fourth():
    with pytest.raises(Refused, match="cannot be converted to fourth edition"):
        Arena().add("Ann", third(fighter()).but(source=None), (0, 0))


def test_the_presets():
    assert PRESETS["Third edition"].options == ("acrobatic-dodge",)
    assert PRESETS["Roleplayer"].edition == 3
    assert set(PRESETS["Roleplayer"].options) == {
        "acrobatic-dodge",
        "shield-as-cover",
        "dodge-and-drop",
        "single-defense-bonus",
        "trained-feint",
        "sweeping-counter-parry",
        "concentrated-defense",
    }


def test_a_conversion_is_told_once():
    arena = Arena(edition=3)
    for _ in range(2):
        arena.do(AddFigure(sheet=SWORD, name="Orc", hex=Hex(0, 0)))
    first, second = (note.working for note in arena.fight.log if "joins" in note.text)
    assert first != second == "converted as Orc was"
