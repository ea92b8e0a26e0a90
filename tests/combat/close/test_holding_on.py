import pytest

from arena import duel, fighter
from monsters import monster, trait, victim, with_traits
from passado.combat.body.holds import holds_on
from passado.errors import Refused

HIT = {"attack": 9, "defense": "none"}
SISSA = fighter(st=16, traits=["Constriction Attack"])


@pytest.mark.plays("constriction")
@pytest.mark.parametrize("edition", [3, 4])
def test_example_8_constriction(edition):
    arena = duel(SISSA, fighter(st=10, ht=12), edition=edition)
    arena.attack("bob", technique="grapple", **HIT).turn_of("ann")
    arena.attack("bob", technique="constrict", wrestle=11, resist=10)
    assert arena["bob"].sheet.hp - arena["bob"].hp == 3


@pytest.mark.parametrize(("ann", "size"), [(SISSA, 1), (fighter(st=16), 0)])
def test_it_takes_the_trait_and_a_foe_no_bigger(ann, size):
    arena = duel(ann, fighter(size=size)).attack("bob", technique="grapple", **HIT).turn_of("ann")
    with pytest.raises(Refused):
        arena.attack("bob", technique="constrict")


def bitten(more="", edition=4):
    biter = monster(f"Bite (14): 1d cr. Reach C. Counts as a grapple. {more}", "Equipment: Spear.")
    arena = duel(biter, victim(), edition=edition)
    return arena.attack("bob", weapon="bite", location="right-leg", **HIT, damage=2)


@pytest.mark.parametrize("edition", [3, 4])
def test_a_bite_takes_hold_with_no_hand_and_then_worries(edition):
    arena = bitten(edition=edition).turn_of("ann")
    assert [hold.name for hold in holds_on(arena["bob"])] == ["right leg"]
    arena.attack("bob", technique="worry", damage=3)
    assert arena["bob"].sheet.hp - arena["bob"].hp == 5
    assert arena.story.count("is hit in the right leg") == 2


def test_it_may_worry_for_free_until_the_victim_breaks_loose():
    arena = bitten("Roll damage each turn as a free action.").end().end(damage=3).end()
    arena.attack("ann", technique="break-free", wrestle=10, resist=10).end()
    assert (arena["bob"].hp, arena.asking) == (35, None)


def test_a_vampire_feeds_only_on_one_who_is_held_and_goes_on_by_itself():
    vampire = monster("Traits: Vampiric Bite 3; Sharp Teeth.", "Skills: Brawling-14.")
    arena = duel(vampire, victim()).attack("bob", weapon="bite", **HIT, damage=1)
    assert arena["bob"].hp == 39
    arena.turn_of("ann").attack("bob", technique="grapple", **HIT).turn_of("ann")
    arena.attack("bob", weapon="bite", **HIT, damage=1)
    assert arena["bob"].hp == 35
    assert arena.turn_of("ann")["bob"].hp == 32


def test_a_leech_heals_by_a_third_of_what_it_drains():
    arena = duel(victim(st=10), with_traits(trait("Leech", level=2)))
    arena.attack("bob", weapon="kick", attack=7, defense="none", damage=3).end()
    arena.attack("ann", weapon="leech", attack=8, defense="none")
    assert (arena["ann"].hp, arena["bob"].hp) == (38, 9)
    arena.turn_of("bob")
    assert (arena["ann"].hp, arena["bob"].hp) == (36, 10)
