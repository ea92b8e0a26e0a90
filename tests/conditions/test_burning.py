"""Catching fire, and acid."""

import pytest

from arena import duel, fighter
from passado.combat.gm.conditions import GiveCondition
from passado.combat.gm.overrides import Hurt
from passado.dice import Dice
from passado.model.sheet import Armor, Part
from passado.tactics import suggest

HIDE = (Armor(name="Coat", covers=tuple(Part), dr=2),)


def burned(points, armor=(), **scores):
    tam = fighter("Broadsword", hp=30, **scores).but(armor=armor)
    return duel(tam, fighter()).do(Hurt(figure="ann", dice=Dice(0, points), type="burn"))


def test_4_burning_on_dr_2_does_2_and_lights_clothes_for_minus_2():
    arena = burned(4, HIDE, traits=["High Pain Threshold"])
    assert (arena["ann"].hp, arena["ann"].conditions) == (28, ["on fire"])
    assert arena.attack("bob").target == 10


@pytest.mark.parametrize(("points", "flames"), [(2, []), (3, ["on fire"]), (10, ["ablaze"])])
def test_how_much_catches(points, flames):
    assert burned(points, traits=["High Pain Threshold"])["ann"].conditions == flames


def test_a_beast_has_no_clothes_to_catch():
    assert burned(6, traits=["High Pain Threshold", "Quadruped"])["ann"].conditions == []


def test_it_burns_each_second():
    assert burned(3).turn_of("ann").rig("lasting-damage", 2)["ann"].hp == 30 - 3 - 2


def test_a_blaze_takes_three_readies_with_a_dx_roll_each():
    arena = burned(10, (Armor(name="Plate", covers=tuple(Part), dr=10),))
    for roll in (7, 8, 7):
        arena.maneuver("ready", "put-out", put_out=roll).turn_of("ann")
        assert arena["ann"].conditions == ["ablaze"]
    assert arena.maneuver("ready", "put-out", put_out=7)["ann"].conditions == []
    assert arena.targets("put-out") == [7] * 4


def test_a_suggested_turn_puts_it_out():
    assert suggest(burned(3).game).commands[0].choice == "put-out"


def test_acid_eats_for_as_long_as_a_figure_is_in_it():
    arena = duel(fighter(), fighter(hp=40)).turn_of("bob")
    arena.do(GiveCondition(figure="bob", option="in-acid", typed=("2",)))
    for _ in range(4):
        arena.turn_of("bob")
    assert arena.story.count("The acid eats at Bob") == 2


@pytest.mark.parametrize(("roll", "part"), [(10, "face"), (11, "eye")])
def test_acid_in_the_face_finds_the_eyes_on_a_failed_ht_roll(roll, part):
    arena = duel(fighter(), fighter(hp=40))
    arena.do(GiveCondition(figure="bob", option="acid-in-face"), acid=roll).rig("lasting-damage", 1)
    assert f"{part}, and loses" in arena.story


def test_shock_hinders_beating_out_the_flames():
    arena = burned(4, HIDE).do(GiveCondition(figure="ann", option="shock-3"))
    arena.turn_of("bob").turn_of("ann").maneuver("ready", "put-out", put_out=5)
    assert arena.targets("put-out") == [10 - 2 - 3]
