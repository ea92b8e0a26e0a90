"""Extra, long and missing limbs, and what helps in a grapple."""

import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.body.holds import holds_on
from passado.conditions.grappled import free_hands
from wounds import body, injury


@pytest.mark.plays("one-arm", "one-hand")
@pytest.mark.parametrize(("trait", "held"), [("One Arm", 1), ("One Hand", 2)])
def test_a_shield_needs_an_arm_but_no_hand(trait, held):
    ann = duel(fighter("Broadsword", "Small Shield", traits=[trait]), fighter())["ann"]
    assert (len(ann.grips), free_hands(ann)) == (held, [])


@pytest.mark.plays("long-arms")
def test_long_arms_reach_farther():
    arena = duel(fighter("Broadsword", traits=["Long Arms (+2 SM)"]), fighter(), yards=2)
    assert arena.attack("bob", approach=False).asking == "attack"


@pytest.mark.plays("no-legs", "slithers")
@pytest.mark.parametrize("trait", ["No Legs (Slithers)", "Slithers"])
def test_a_blow_at_missing_legs_falls_on_the_torso(trait):
    assert injury(body(trait), "4 imp", "leg") == 8


@pytest.mark.parametrize("trait", ["No Legs (Slithers)", "Extra Legs (4; Cannot Kick)"])
def test_some_bodies_cannot_kick(trait):
    with pytest.raises(Refused, match="cannot kick"):
        duel(fighter(traits=[trait]), fighter()).attack("bob", weapon="kick")


def grappled(ann, bob, **answers):
    arena = duel(fighter(traits=ann), fighter(traits=bob))
    return arena.attack("bob", technique="grapple", attack=9, defense=("dodge", 16), **answers)


@pytest.mark.plays("flexibility", "double-jointed", "slippery", "extra-arms")
@pytest.mark.parametrize(
    ("traits", "target"),
    [
        (["Flexibility"], 13),
        (["Flexibility (Double-Jointed)"], 15),
        ({"Slippery": 4}, 14),
        ({"Extra Arms": 2}, 14),
    ],
)
def test_breaking_free(traits, target):
    arena = grappled([], traits).turn_of("bob")
    assert arena.attack("ann", technique="break-free").target == target


@pytest.mark.plays("good-grip")
def test_a_good_grip_is_hard_to_break():
    arena = grappled({"Good Grip": 2}, []).turn_of("bob")
    assert arena.attack("ann", technique="break-free", wrestle=10).target == 10 + 5 + 4


@pytest.mark.plays("spines", "short-spines", "long-spines")
@pytest.mark.parametrize("trait", ["Spines (Short)", "Short Spines", "Long Spines"])
def test_spines_stab_a_grappler_at_once_and_then_each_turn(trait):
    arena = grappled([], [trait], damage=1)
    assert arena["ann"].hp == 8
    arena.turn_of("bob").end()
    assert (arena.asking, arena.target) == ("spines", 10 - 4 - 4)


@pytest.mark.plays("born-biter")
@pytest.mark.parametrize(("traits", "holds"), [("Fangs", 0), ("Fangs; Born Biter 2", 1)])
def test_a_born_biter_holds_on(traits, holds):
    arena = duel(body(traits), fighter(hp=30))
    arena.attack("bob", weapon="bite", attack=9, defense=("dodge", 16), damage=2)
    assert len(holds_on(arena["bob"])) == holds


@pytest.mark.plays("stretching")
def test_arms_that_stretch_reach_farther():
    arena = duel(fighter(traits={"Stretching (Limited: Arms Only)": 3}), fighter(), yards=2)
    assert arena.attack("bob", weapon="punch")["ann"].hex == (0, 0)


def test_extra_arms_hold_weapons_as_off_hands():
    armed = fighter("Broadsword", "Mace", "Shortsword", "Knife", skill=14, traits={"Extra Arms": 1})
    arena = duel(armed, fighter())
    assert [grip.hand for grip in arena["ann"].grips] == ["main", "off", "extra"]
    assert arena.attack("bob", weapon="shortsword").target == 14 - 4
