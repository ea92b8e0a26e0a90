import pytest

from arena import SOUTH, Arena, duel, fighter
from monsters import melee, monster, trait, victim, with_traits
from passado import Attack
from passado.tactics.turn import suggest

DRAGON = monster(
    "Bite (14): 2d cut. Reach C, 1.",
    "Breath (14): 2d burn, cone 10 yards wide. Range 10. Costs 2 FP. 5 second recharge.",
    "Traits: Quadruped.",
)


def attack_of(arena):
    return next((c for c in suggest(arena.game).commands if isinstance(c, Attack)), None)


def among(*foes, friend=None):
    arena = Arena().add("Ann", DRAGON, (0, 0))
    for number, at in enumerate(foes):
        arena.add(f"Foe{number}", fighter(hp=14), at, SOUTH, side="Red")
    return (arena.add("Pal", fighter(), friend) if friend else arena).start()


CROWD = (1, 0), (-1, -3), (1, -4), (0, -6)


def test_a_venomous_bite_is_chosen_over_a_stronger_claw():
    viper = monster(
        "Claw (14): 1d+1 cut. Reach 1.", "Bite (14): 1d cut + follow-up 2d tox. Reach 1."
    )
    assert attack_of(duel(viper, fighter(hp=20))).weapon == "bite"


def test_a_dragon_bites_one_and_breathes_on_several():
    assert attack_of(among((0, -1))).weapon == "bite"
    assert attack_of(among(*CROWD)).weapon == "breath"


def test_it_does_not_breathe_on_a_friend():
    arena = among(*CROWD, friend=(0, -1))
    assert attack_of(arena).weapon == "bite"


def test_it_waits_for_its_recharge():
    arena = among(*CROWD)
    arena.do(attack_of(arena), attack=9)
    while arena.question:
        arena.fight.roll(2)
    again = attack_of(arena.turn_of("ann"))
    assert again is None or again.weapon == "bite"


@pytest.mark.parametrize(
    "line", ["Touch (14): HT-2 or be paralyzed. Reach 1.", "Web (14): Binding ST 14. Range 10."]
)
def test_an_affliction_or_a_binding_beats_a_feeble_blow(line):
    arena = duel(monster(line), fighter(hp=14))
    assert attack_of(arena).weapon == line.split()[0].lower()


def test_a_constrictor_grapples_and_then_squeezes():
    arena = duel(monster("Traits: Constriction Attack; Vermiform."), fighter())
    assert attack_of(arena).technique == "grapple"
    arena.do(attack_of(arena), attack=9, defense="none").turn_of("ann")
    assert attack_of(arena).technique == "constrict"


def test_a_bite_that_holds_worries():
    dog = with_traits(trait("Teeth", line=melee("1d cut", "Bite", "Counts as a grapple")))
    arena = duel(dog, victim()).attack("bob", weapon="teeth", attack=9, defense="none", damage=2)
    assert attack_of(arena.turn_of("ann")).technique == "worry"
