"""Which skill an empty hand parries with."""

import pytest

from arena import duel, fighter
from passado.combat.attacks.defense_modifiers import present_defenses
from passado.combat.base.maneuver import DefenseKind

PARRY, RETREATING = "parry:punch", "parry:punch+retreat"


def parries(attacker, defender):
    return duel(attacker, defender).attack("bob", attack=10).scores


def kicked(defender):
    return duel(fighter(dx=14), defender).attack("bob", weapon="kick", attack=10).scores


@pytest.mark.parametrize("skill", ["Wrestling", "Sumo Wrestling"])
def test_a_wrestler_parries_with_both_hands_or_else_with_dx(skill):
    assert kicked(fighter(skills={skill: 16}))[PARRY] == 16 // 2 + 3
    assert kicked(fighter("Dagger", skills={skill: 16}))[PARRY] == 10 // 2 + 3


def test_a_wrestler_whose_sheet_has_only_a_punchs_parry_still_wrestles():
    imported = fighter().but(skills={"Wrestling": 16})
    assert kicked(imported)[PARRY] == 11


def test_wrestling_is_no_help_against_a_swing_nor_in_retreat():
    scores = parries(fighter("Broadsword"), fighter(skills={"Wrestling": 16}))
    assert (scores[PARRY], scores[RETREATING]) == (11 - 3, 11 - 3 + 1)


def test_under_a_load_karate_or_dx_is_used_as_suits_the_blow():
    # 45 lb is medium for ST 10, so Karate parries at 9 - 2, and DX at 8.
    laden = fighter(skills={"Karate": 12}, extra_load=45)
    swung, unarmed = parries(fighter("Broadsword"), laden), kicked(laden)
    assert (swung[PARRY], swung[RETREATING]) == (7, 7 + 3)
    assert (unarmed[PARRY], unarmed[RETREATING]) == (8, 7 + 3)


@pytest.mark.parametrize(("skill", "parries"), [("Boxing", [11, 11, 7]), ("Wrestling", [11, 7, 3])])
def test_each_hand_has_its_own_count_of_parries_unless_it_takes_both(skill, parries):
    arena = duel(fighter().but(extra_attacks=2), fighter(skills={skill: 16}, hp=50))
    for _ in parries:
        arena.attack("bob", weapon="punch", attack=9, defense=("parry:punch", 12), damage=1)
    assert arena.targets("defense") == parries


@pytest.mark.parametrize(("gear", "parry"), [((), 11), (("Small Shield",), 9)])
def test_the_dock_shows_the_parry_that_the_free_hands_allow(gear, parry):
    """Wrestling 16 needs both hands. With one, it is DX 10 and the shield's +1."""
    arena = duel(fighter(), fighter(*gear, skills={"Wrestling": 16}))
    assert present_defenses(arena.game, arena["bob"])[DefenseKind.PARRY][1].value == parry
