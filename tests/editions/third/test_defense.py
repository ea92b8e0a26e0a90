"""Passive defense, the active defenses and their limits, and dodge and drop."""

import pytest

from arena import Arena, fighter
from passado import Hex, Refused
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Equip, SetPosture
from passado.combat.gm.setup import Paint
from passado.engine.questions import Choice
from passado.model.battlefield import Terrain
from passado.model.figure import Posture
from third_arena import duel, struck

SWORD = fighter("Broadsword", skill=14)
# Dodge 5, Parry 7 and Block 7, with PD 2 from the armor and 3 from the shield.
SOLDIER = fighter("Broadsword", "Medium Shield", "Leather Armor", skill=14)
PARRY, BLOCK = "parry:broadsword", "block:medium-shield"
DOUBLE = "all-out-defense:double"


def in_place(fight):
    return {key: score for key, score in fight.scores.items() if "+" not in key}


def mobbed(bob, maneuver="do-nothing", *options):
    """Bob has taken his turn, and the first of five foes in his front arc is about to attack."""
    fight = Arena(*options, edition=3).add("Bob", bob, (0, 0))
    places = [((0, -1), 3), ((1, -1), 4), ((-1, 0), 2), ((1, -2), 3), ((-1, -1), 3)]
    for name, (at, facing) in zip("ABCDE", places, strict=True):
        fight.add(
            name, fighter("Smallsword" if name < "D" else "Rapier", skill=14), at, facing, "Red"
        )
    return fight.start().maneuver(maneuver).end()


@pytest.mark.parametrize(
    ("side", "scores"),
    [
        (None, {PARRY: 12, BLOCK: 12, "dodge": 10, "none": 5}),
        ("right", {PARRY: 7, "dodge": 5, "none": 2}),
        ("left", {BLOCK: 10, "dodge": 8, "none": 5}),
    ],
)
def test_defenses_by_the_side_struck(side, scores):
    assert in_place(struck(SOLDIER, side=side)) == scores


def test_only_a_two_handed_weapon_parries_to_the_shield_side():
    assert in_place(struck(SWORD, side="left")) == {"dodge": 3}
    staff = struck(fighter("Quarterstaff", skill=15), side="left")
    assert in_place(staff) == {"parry:quarterstaff": 8, "dodge": 3}


def test_a_blow_from_behind_meets_the_armors_pd_alone():
    fight = struck(SOLDIER, side="back")
    assert (fight.asking, fight.target) == ("passive-defense", 2)
    assert fight.answer(passive_defense=4).asking is None
    assert "glances off Bob’s armor" in fight.story
    assert not fight.rolls("fumble")


def test_pd_alone_cannot_be_fumbled_and_without_pd_there_is_no_roll():
    assert struck(SOLDIER, side="back", passive_defense=18).asking == "damage"
    assert struck(SWORD, side="back").asking == "damage"


def test_after_an_all_out_attack_there_is_pd_without_combat_reflexes():
    quick = fighter("Broadsword", "Medium Shield", "Leather Armor", traits=["Combat Reflexes"])
    fight = duel(quick, SWORD).attack("bob", maneuver="all-out-attack:strong", attack=15).end()
    assert fight.attack("ann", attack=10).target == 5


def test_the_unconscious_keep_their_pd():
    fight = duel(SWORD, SOLDIER).do(Afflict(figure="bob", condition="unconscious"))
    assert fight.attack("bob", attack=10).target == 5


def test_pd_is_no_second_chance_and_no_answer_to_a_critical():
    assert struck(SOLDIER, defense=(PARRY, 13)).asking == "damage"
    assert struck(SOLDIER, attack=3).asking == "critical"


def test_pd_is_that_of_the_location_and_of_the_damage_type():
    helmed, mailed = fighter("Pot-Helm"), fighter("Chainmail")
    assert struck(helmed).scores["dodge"] == 5
    assert struck(helmed, location="brain").scores["dodge"] == 5 + 3
    assert struck(mailed).scores["none"] == 3
    assert struck(mailed, by=fighter("Smallsword")).scores["none"] == 1


def test_penalties_stop_at_pd():
    fight = duel(SWORD, SOLDIER).do(Afflict(figure="bob", condition="stunned"))
    fight.do(SetPosture(figure="bob", posture=Posture.PRONE)).attack("bob", attack=10)
    assert fight.scores["dodge"] == 5


def test_a_slung_shield_guards_only_the_back_and_for_one_less():
    for facing, pd in [(0, 2 + 2), (3, 2)]:
        fight = (
            Arena(edition=3).add("Ann", SWORD, (0, 0)).add("Bob", SOLDIER, (0, -1), facing, "Red")
        )
        fight.do(Equip(figure="bob", weapon="medium-shield", place="away"))
        fight.start().attack("bob", attack=10)
        assert (fight.scores["none"] if facing else fight.target) == pd


def test_a_shield_on_a_crippled_arm_loses_2_and_cannot_block():
    fight = duel(SWORD, SOLDIER).do(
        Afflict(figure="bob", condition="crippled", location="left-arm")
    )
    assert in_place(fight.attack("bob", attack=10)) == {PARRY: 10, "dodge": 8, "none": 3}


def test_a_retreat_is_3_to_every_defense():
    scores = struck(SOLDIER).scores
    assert [scores[f"{key}+retreat"] for key in (PARRY, BLOCK, "dodge")] == [15, 15, 13]


@pytest.mark.parametrize(
    ("posture", "penalty"),
    [("crouching", 0), ("kneeling", -2), ("sitting", -2), ("crawling", -3), ("prone", -3)],
)
def test_position(posture, penalty):
    fight = duel(SWORD, SWORD).do(SetPosture(figure="bob", posture=posture))
    assert fight.attack("bob", attack=10).scores[PARRY] == 7 + penalty


def test_bad_footing_does_not_lower_a_defense():
    fight = duel(SWORD, SWORD).do(Paint(hexes=[Hex(0, 0), Hex(0, -1)], terrain=Terrain.MUD))
    assert fight.attack("bob", attack=10).scores[PARRY] == 7
    assert fight.targets("attack") == [12]


@pytest.mark.parametrize(
    ("carried", "defense", "maneuver", "uses"),
    [
        (["Broadsword"], PARRY, "do-nothing", 1),
        (["Broadsword"], PARRY, DOUBLE, 2),
        (["Broadsword"], PARRY, "all-out-defense:single", 2),
        (["Medium Shield"], BLOCK, "do-nothing", 1),
        (["Medium Shield"], BLOCK, DOUBLE, 2),
        (["Rapier"], "parry:rapier", "do-nothing", 2),
        (["Rapier"], "parry:rapier", DOUBLE, 5),
        (["Rapier", "Medium Shield"], "parry:rapier", "do-nothing", 1),
        ([], "parry:punch", "do-nothing", 2),
        ([], "parry:punch", DOUBLE, 4),
        ([], "dodge", "do-nothing", 5),
    ],
)
def test_uses_a_turn_against_five_foes(carried, defense, maneuver, uses):
    fight = mobbed(fighter(*carried, skill=14), maneuver, "single-defense-bonus")
    scores = []
    for _ in range(5):
        score = fight.attack("bob", attack=7).scores.get(defense)
        scores += [score] if score else []
        fight.answer(defense=(defense if score else "dodge", 5)).end()
    assert scores == [scores[0]] * uses
    assert fight.end().attack("bob", attack=7).scores[defense]


def test_all_out_defense_gives_a_second_and_different_defense_with_pd():
    fight = mobbed(SOLDIER, DOUBLE).attack("bob", attack=10, defense=(PARRY, 13))
    assert in_place(fight) == {BLOCK: 12, "dodge": 10}
    assert fight.answer(defense=(BLOCK, 13)).asking == "damage"


@pytest.mark.parametrize(
    ("skills", "against_fist", "against_thrust", "against_swing"),
    [
        ({}, 6, 6, 3),
        ({"Brawling": 15}, 10, 6, 3),
        ({"Karate": 15}, 10, 10, 10),
        ({"Judo": 12}, 8, 8, 8),
    ],
)
def test_bare_hands(skills, against_fist, against_thrust, against_swing):
    bob = fighter(dx=12, skills=skills)
    blows = struck(bob, by=fighter()), struck(bob, mode=1), struck(bob, mode=0)
    assert [b.scores["parry:punch"] for b in blows] == [against_fist, against_thrust, against_swing]


def test_brawling_parries_a_weapon_in_close_combat_and_karate_needs_a_light_load():
    assert (
        struck(fighter(skills={"Brawling": 15}), by=fighter("Dagger")).scores["parry:punch"] == 10
    )
    assert struck(fighter(skills={"Karate": 15}, extra_load=50), mode=1).scores["parry:punch"] == 5


def test_a_failed_bare_parry_offers_the_arm():
    fight = struck(fighter(), defense=("parry:punch", 10), arm_instead="arm", damage=2)
    assert "hit in the right arm" in fight.story


def test_flails():
    flail = fighter("Morningstar", st=12)
    assert in_place(struck(SOLDIER, by=flail)) == {PARRY: 8, BLOCK: 10, "dodge": 10, "none": 5}
    assert "parry:rapier" not in struck(fighter("Rapier"), by=flail).scores
    assert "parry:large-knife" not in struck(fighter("Large Knife"), by=flail).scores


@pytest.mark.parametrize(("quality", "breaks_on"), [("Cheap", 4), ("Good", 2), ("Fine", 1)])
def test_a_weapon_of_three_times_the_weight_may_break_the_parry_that_stops_it(quality, breaks_on):
    for die in (breaks_on, breaks_on + 1):
        bob = fighter(f"{quality} Smallsword")
        fight = struck(bob, defense=("parry:smallsword", 6), breakage=die)
        assert (fight["bob"].lost, fight["bob"].hp) == (("smallsword",) * (die == breaks_on), 10)


def test_a_very_fine_or_heavier_blade_does_not_break():
    assert not struck(fighter("Very Fine Smallsword"), defense=("parry:smallsword", 6)).asking
    assert not struck(fighter("Rapier"), defense=("parry:rapier", 6)).asking


@pytest.mark.parametrize(
    ("roll", "next_question"),
    [(4, ("fumble", "ann")), (5, None), (16, None), (17, ("fumble", "bob"))],
)
def test_only_3_4_17_and_18_are_critical_for_a_defense(roll, next_question):
    question = struck(fighter("Broadsword", skill=36), defense=(PARRY, roll)).question
    assert (question and (question.key, question.figure)) == next_question


def test_missing_a_defense_by_10_is_no_fumble():
    assert struck(SWORD, defense=("dodge", 16))["bob"].posture is Posture.STANDING


def test_a_botched_dodge_falls_and_a_botched_block_keeps_its_pd():
    assert struck(SWORD, defense=("dodge", 17))["bob"].posture is Posture.PRONE
    fight = struck(SOLDIER, defense=(BLOCK, 17), damage=2).turn_of("ann").attack("bob", attack=10)
    assert in_place(fight) == {PARRY: 12, "dodge": 10, "none": 5}


@pytest.mark.parametrize(("roll", "dodge"), [(12, 6), (13, 3)])
def test_an_acrobatic_dodge(roll, dodge):
    fight = struck(fighter(skills={"Acrobatics": 12}), "acrobatic-dodge")
    fight.answer(defense=Choice(option="dodge", extras=["acrobatic-dodge"]), acrobatics=roll)
    assert fight.target == dodge


DROP = Choice(option="dodge", extras=["dodge-and-drop"])


@pytest.mark.parametrize("roll", [13, 14])
def test_dodge_and_drop_is_3_better_and_ends_prone_even_when_it_fails(roll):
    fight = struck(SOLDIER, "dodge-and-drop", defense=(DROP, roll))
    assert fight.targets("defense") == [13]
    assert (fight["bob"].posture, fight["bob"].hex) == (Posture.PRONE, Hex(0, -1))
    assert fight.asking == (None if roll == 13 else "damage")


def test_a_drop_goes_with_no_retreat_and_no_other_defense():
    card = struck(SOLDIER, "dodge-and-drop").question.with_extras(DROP.extras)
    assert [option.id for option in card.options if not option.reason] == ["dodge", "none"]


def test_being_prone_counts_only_against_later_attacks():
    fight = mobbed(SOLDIER, DOUBLE, "dodge-and-drop").attack("bob", attack=10, defense=(DROP, 14))
    assert fight.scores == {PARRY: 12, BLOCK: 12}
    fight.answer(defense=(PARRY, 10)).end().attack("bob", attack=10)
    assert fight.scores["dodge"] == 10 - 3
    with pytest.raises(Refused, match="already on the ground"):
        fight.answer(defense=DROP)


def test_no_drop_while_stunned_or_after_a_retreat_from_that_foe():
    stunned = duel(SWORD, SOLDIER, "dodge-and-drop").do(Afflict(figure="bob", condition="stunned"))
    with pytest.raises(Refused, match="stunned"):
        stunned.attack("bob", attack=10, defense=DROP)
    twice = {"maneuver": "all-out-attack:double", "defense": ("dodge+retreat", 10)}
    with pytest.raises(Refused, match="never goes with a retreat"):
        struck(SOLDIER, "dodge-and-drop", **twice).attack("bob", attack=10, defense=DROP)
