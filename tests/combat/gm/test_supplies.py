"""The GM's heal and hurt, with dice."""

import pytest

from arena import duel, fighter
from passado.combat.gm.overrides import SetPoints
from passado.views import typed


def wounded():
    return duel(fighter(hp=30), fighter()).do(SetPoints(figure="ann", hp=11, fp=2))


@pytest.mark.parametrize("words", ["3d", "+3d", " 3D6 "])
def test_heal_takes_dice(words):
    arena = wounded()
    arena.do(typed.set_points(arena["ann"], words, "+1")).rig("gm-heal", 12)
    assert (arena["ann"].hp, arena["ann"].fp) == (23, 3)


def test_dice_of_fp_stop_at_the_full_score():
    arena = wounded()
    arena.do(typed.set_points(arena["ann"], "", "2d")).rig("gm-heal", 12)
    assert (arena["ann"].hp, arena["ann"].fp) == (11, 10)


def test_hurt_and_a_minus_in_heal_take_dice():
    arena = wounded()
    for command in (typed.hurt("ann", "3d", "torso"), typed.set_points(arena["ann"], "-3d", "")):
        arena = wounded().do(command).rig("gm-damage", 7)
        assert arena["ann"].hp == 4
