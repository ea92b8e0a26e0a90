import pytest

from arena import duel
from monsters import monster, shot, trait, victim, with_traits
from passado.errors import Refused

HIT = {"attack": 4 + 3, "defense": "none"}


def afflicter(*modifiers, level=1):
    return with_traits(trait("Affliction", *modifiers, level=level, line=shot("aff", level=15)))


def test_example_9_an_affliction_stuns():
    arena = duel(afflicter(level=3), victim(dr=2, ht=12), yards=2)
    arena.attack("bob", weapon="affliction", **HIT, resist_effect=13)
    assert arena.targets("resist-effect") == [12]
    assert "stunned" in arena["bob"].conditions
    arena.end()
    assert (arena.asking, arena.target) == ("recover", 10)


def test_it_is_easier_to_resist_past_half_range():
    arena = duel(afflicter(), victim(), yards=10).attack("bob", weapon="affliction", **HIT)
    assert arena.target == 13


def test_example_10_a_side_effect():
    zap = with_traits(trait("Zap", "Side Effect: Paralysis", line=shot("2d cor")))
    arena = duel(zap, victim(ht=11), yards=2).attack("bob", weapon="zap", **HIT, damage=7)
    assert (arena.asking, arena.target) == ("resist-effect", 8)
    arena.answer(resist_effect=9)
    assert arena["bob"].effect("paralysis").ends.turn == 9 * 60


@pytest.mark.parametrize("edition", [3, 4])
def test_a_condition_lasts_the_margin_in_minutes(edition):
    arena = duel(afflicter("Nauseated"), victim(), yards=2, edition=edition)
    arena.attack("bob", weapon="affliction", **HIT, resist_effect=13)
    assert arena["bob"].effect("nauseated").ends.turn == 180
    assert "stunned" not in arena["bob"].conditions


def test_a_malediction_is_a_contest_of_will_with_no_defense_and_no_dr():
    gaze = monster("Gaze (Resisted by HT): Malediction 1, stuns.", scores="ST 10; IQ 15; HT 10")
    arena = duel(gaze, victim(dr=5, ht=12), yards=3).attack("bob", weapon="gaze")
    assert arena.target == 12
    arena.answer(attack=9)
    assert (arena.asking, arena.target) == ("resist-effect", 12 - 3)
    assert "stunned" in arena.answer(resist_effect=10)["bob"].conditions


def test_a_malediction_takes_the_whole_turn_and_its_damage_passes_dr():
    curse = with_traits(trait("Toxic Attack 2d", ("Malediction", 2)))
    arena = duel(curse, victim(dr=5), yards=5)
    with pytest.raises(Refused, match="concentration"):
        arena.attack("bob", weapon="toxic-attack-2d", maneuver="move-and-attack")
    arena.attack("bob", weapon="toxic-attack-2d", attack=8, damage=4)
    assert (arena.targets("attack"), arena["bob"].hp) == ([8], 36)
