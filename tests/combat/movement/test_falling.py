"""Falling, swimming, and knockback into things or over an edge."""

import pytest

from arena import duel, fighter
from passado.catalog import edition
from passado.combat.gm.edit_map import SetElevation
from passado.combat.gm.setup import Paint
from passado.model.sheet import Armor, Part
from terrain import band, course, route


@pytest.mark.parametrize(
    ("hp", "yards", "hard", "dice"),
    [(12, 7, True, "3d"), (12, 2, True, "2d"), (12, 7, False, "1d"), (10, 3, True, "2d")],
)
def test_the_dice_of_a_fall(hp, yards, hard, dice):
    assert str(edition(4).fall_dice(hp, yards, hard=hard)) == dice


@pytest.mark.parametrize(("yards", "dice"), [(2, "2d-8"), (4, "4d-12"), (5, "5d-10")])
def test_third_edition_rolls_for_each_yard(yards, dice):
    assert str(edition(3).fall_dice(10, yards, hard=True)) == dice


def jumped(sheet, yards, **rolls):
    return course(sheet, feet={-3 * yards: band(-1, -2)}).move((0, -1), **rolls)


@pytest.mark.parametrize(("roll", "dice"), [(12, "2d"), (13, "3d")])
def test_acrobatics_takes_5_yards_off_a_jump_down_of_7(roll, dice):
    dessa = fighter(hp=12, skills={"Acrobatics": 12})
    assert jumped(dessa, 7, land=roll).rolls("fall")[0].dice == dice


def test_plate_stops_a_fall_but_for_blunt_trauma():
    edric = fighter().but(armor=(Armor(name="Plate", covers=tuple(Part), dr=7),))
    assert jumped(edric, 3, land=15).rig("fall", 6)["ann"].hp == 9


@pytest.mark.plays("catfall")
def test_catfall_lands_5_yards_unhurt_with_no_roll():
    ann = jumped(fighter(traits=["Catfall"]), 5)["ann"]
    assert (ann.hex, ann.hp, ann.posture) == ((0, -1), 10, "standing")


def clubbed(*edits, bob=None, **rolls):
    """A blow of 16 knocks ST 10 back 2 yards."""
    arena = duel(fighter("Light Club", st=22), bob or fighter().but(armor=(PADDING,)))
    for edit in edits:
        edit(arena) if callable(edit) else arena.do(edit)
    return arena.attack("bob", attack=9, defense="none", damage=16, **rolls)


PADDING = Armor(name="Plate", covers=tuple(Part), dr=30)


def test_2_yards_into_a_wall_is_1d_minus_2():
    assert clubbed(Paint(hexes=[(0, -3)], terrain="wall")).rolls("collision")[0].dice == "1d-2"


def test_into_another_figure_both_are_hit_and_roll_to_stay_up():
    arena = clubbed(lambda a: a.add("Cy", fighter(), (0, -3), side="Red"), balance=(12, 5))
    assert [roll.dice for roll in arena.rolls("collision")] == ["1d-3", "1d-3"]
    assert (arena["cy"].posture, arena["bob"].posture) == ("prone", "standing")


@pytest.mark.parametrize(("roll", "at"), [(10, (0, -2)), (11, (0, -3))])
def test_dx_catches_the_edge_or_it_goes_over(roll, at):
    bob = clubbed(SetElevation(hexes=band(-3, -4), feet=-30), catch_edge=roll)["bob"]
    assert (bob.hex, bob.posture) == (at, "prone")


def test_swimming_12_under_a_light_load_pushed_in_rolls_at_10():
    cato = fighter(skills={"Swimming": 12}).but(encumbrance=1, armor=(PADDING,))
    assert clubbed(Paint(hexes=band(-3, -4), terrain="deep water"), bob=cato).target == 10


def test_a_failed_swimming_roll_costs_1_fp_and_comes_again_in_5_seconds():
    arena = course(deep_water=band(-1, -2, -3)).move((0, -1), swim=10)
    for _ in range(9):
        arena.end()
    assert (arena["ann"].fp, arena.asking, arena.targets("swim")) == (9, None, [9])
    assert arena.end(swim=5)["ann"].conditions == []


@pytest.mark.plays("amphibious")
def test_the_amphibious_swim_at_full_move_with_no_roll():
    water = band(-1, -2, -3, -4, -5)
    assert route(course(deep_water=water), (0, -2)).refusal
    arena = course(fighter(traits=["Amphibious"]), deep_water=water).move((0, -5))
    assert (arena["ann"].hex, arena.asking) == ((0, -5), None)
