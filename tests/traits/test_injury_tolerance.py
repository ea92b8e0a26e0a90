import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.body.body_types import anatomy
from passado.combat.body.hit_locations import random_table
from passado.tactics.attack_value import aim_locations
from passado.traits.status import trait_status
from wounds import body, injury, wound

SKELETON = (
    "Injury Tolerance (No Blood, No Brain, No Eyes, No Vitals, Unliving);"
    " Vulnerability (Crushing attacks x2)"
)


@pytest.mark.plays("injury-tolerance", "no-brain", "no-vitals", "no-head", "no-eyes", "no-neck")
@pytest.mark.plays("unliving", "homogenous", "diffuse", "damage-reduction", "machine")
@pytest.mark.parametrize(
    ("traits", "scores", "blow", "location", "expected"),
    [
        (SKELETON, "DR 2", "6 cr", "torso", 8),
        (SKELETON, "DR 2", "6 imp", "vitals", 4),
        (SKELETON, "DR 2", "6 cut", "neck", 8),
        ("Injury Tolerance (Damage Reduction 2)", "", "8 cr", "torso", 4),
        ("Damage Reduction 3", "DR 2", "9 cut", "torso", 4),
        ("Injury Tolerance (Damage Reduction /2; Limited, Fire)", "", "8 cr", "torso", 8),
        ("Injury Tolerance (Damage Reduction /2; Limited, Fire)", "", "8 burn", "torso", 4),
        ("Injury Tolerance (No Neck)", "", "10 cut", "neck", 15),
        ("No Neck", "", "10 cut", "neck", 15),
        ("No Brain", "", "4 cr", "skull", 4),
        ("No Brain", "", "4 cor", "skull", 6),
        ("No Brain", "", "4 imp", "vitals", 12),
        ("No Vitals", "", "4 imp", "vitals", 8),
        ("No Vitals", "", "4 cr", "skull", 8),
        ("No Eyes", "", "2 imp", "eye", 4),
        ("No Head", "", "4 cor", "skull", 4),
        ("Unliving", "", "6 pi", "torso", 2),
        ("Machine", "", "6 pi", "torso", 2),
        ("Machine", "", "6 tox", "torso", 0),
        ("Homogeneous", "", "10 pi", "vitals", 2),
        ("Diffuse", "", "10 cut", "torso", 2),
    ],
)
def test_injury(traits, scores, blow, location, expected):
    assert injury(body(traits, scores), blow, location) == expected


def test_in_third_edition():
    assert injury(body("No Brain"), "4 cr", "skull", edition=3) == 4
    assert injury(body("Damage Reduction 2"), "7 cr", edition=3) == 4


def test_each_step_is_in_the_working():
    sheet = body("Damage Reduction 3; Vulnerability (Cutting x2)", "DR 2")
    steps = "9 cutting − DR 2 = 7, × 2 vulnerable to cutting = 14, × 1.5 = 21, ÷ 3"
    assert wound(sheet, "9 cut").working.startswith(f"{steps} Damage Reduction = 7")


def test_a_blow_to_a_brainless_head_forces_a_roll_only_if_it_is_major():
    assert wound(body("No Brain"), "4 cr", "face").wound.knockdown is None
    assert wound(body("No Brain"), "11 cr", "skull").wound.knockdown == 10


def test_a_missing_part_is_neither_aimed_at_nor_hit_at_random():
    arena = duel(fighter("Broadsword"), body("No Head; No Neck"))
    with pytest.raises(Refused, match="Bob has no neck"):
        arena.attack("bob", location="neck")
    table = random_table(arena.game, arena["bob"])
    assert {location.name for total in (3, 5, 17) for location in table[total]} == {"torso"}


def test_a_diffuse_body_cannot_be_grappled():
    with pytest.raises(Refused, match="nothing to hold"):
        duel(fighter(), body("Diffuse")).attack("bob", technique="grapple")


@pytest.mark.plays("no-blood")
def test_a_bloodless_body_does_not_bleed():
    arena = duel(fighter(), body("No Blood"))
    assert not anatomy(arena.game, arena["bob"]).bleeds


def test_nobody_is_advised_to_stab_a_skeletons_vitals():
    arena = duel(fighter("Spear"), body(SKELETON))
    marks = aim_locations(arena.game, arena["ann"], arena["bob"])
    assert {mark.part for mark in marks} == {"neck", "arm", "leg"}


@pytest.mark.parametrize(
    ("trait", "status"),
    [
        ("Injury Tolerance (Diffuse; Infiltration)", "played"),
        ("Injury Tolerance (Unbreakable Bones)", "reminder"),
        ("Injury Tolerance", "reminder"),
    ],
)
def test_status(trait, status):
    assert trait_status(trait) == status
