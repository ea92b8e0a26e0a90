"""A condition of the GM's own."""

import pytest

from arena import duel, fighter
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Hurt
from passado.dice import Dice
from passado.model.sheet import Damage


def given(**fields):
    arena = duel(fighter("Broadsword", st=11), fighter(hp=30))
    return arena.do(Afflict(figure="ann", condition="spellbound", **fields))


def test_it_can_add_dr():
    assert given(dr=3).do(Hurt(figure="ann", dice=Dice(0, 5), type="cr"))["ann"].hp == 11 - 2


@pytest.mark.parametrize(("fields", "dice"), [({"st": 3}, "2d+1"), ({"damage": -2}, "1d")])
def test_it_can_change_a_broadswords_1d_plus_2(fields, dice):
    arena = given(**fields).attack("bob", attack=10, defense=("dodge", 15))
    assert str(arena.question.dice) == dice


@pytest.mark.parametrize(("harm", "hp"), [(Dice(0, 2), 7), (Damage(dice=Dice(0, 2), type="cr"), 9)])
def test_it_can_do_damage_each_second_and_plain_injury_ignores_dr(harm, hp):
    assert given(harm=harm, dr=1).turn_of("ann").turn_of("ann")["ann"].hp == hp


@pytest.mark.parametrize("who", ["ann", "bob"])
def test_harm_for_two_seconds_comes_twice_whoever_has_acted(who):
    arena = duel(fighter(hp=10), fighter(hp=10))
    arena.do(Afflict(figure=who, condition="rot", harm=Dice(0, 1), seconds=2))
    for _ in range(4):
        arena.turn_of("ann")
    assert arena[who].hp == 8
