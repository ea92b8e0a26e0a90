"""Scopes, laser sights, bipods, a target's speed and pellets. Ann shoots north at Bob."""

import pytest

from arena import NORTH, SOUTHEAST, Arena, duel, fighter
from passado import Attack
from passado.combat.gm.overrides import SetPosture
from passado.importers.statblock import read_statblock
from passado.model.sheet import Armor, Part
from passado.views.attack_card import attack_card

MARK = fighter(hp=100)


def gunner(columns, st=10):
    block = f"Ann\nST {st}; DX 10.\nCarbine (14): 4d pi. Range 400/3000, Rcl 2, {columns}."
    return read_statblock(block).sheet


def skill(arena, **fields):
    return attack_card(arena.game, Attack(foe="bob", **fields)).target.value


def skills_by_aim(arena):
    return [skill(arena.maneuver("aim", "bob").turn_of("ann")) for _ in range(4)]


@pytest.mark.parametrize(
    ("columns", "scope"),
    [
        ("Acc 4+3", [1, 2, 3, 3]),
        ("Acc 4, fixed-power scope +3", [0, 0, 3, 3]),
        ("Acc 4, scope 4x", [1, 2, 2, 2]),
    ],
)
@pytest.mark.parametrize("edition", [3, 4])
def test_a_scope_adds_one_for_each_second_of_aim(columns, scope, edition):
    plain, scoped = (
        skills_by_aim(duel(gunner(each), MARK, yards=10, edition=edition))
        for each in ("Acc 4", columns)
    )
    assert [with_it - without for with_it, without in zip(scoped, plain, strict=True)] == scope


def test_sights_add_no_more_than_acc():
    arena = duel(gunner("Acc 2+3, laser sight"), MARK, yards=10)
    assert skills_by_aim(arena)[-1] == 14 - 4 + 2 + 2 + 2


@pytest.mark.parametrize(("options", "bonus"), [({}, 1), ({"laser-off": 1}, 0)])
def test_a_laser_sight_helps_the_shot_and_the_dodge(options, bonus):
    arena = duel(gunner("Acc 4, laser sight"), MARK, yards=10)
    arena.attack("bob", options=options, attack=9)
    assert (arena.targets("attack"), arena.scores["dodge"]) == ([10 + bonus], 8 + bonus)


def test_a_bipod_takes_a_third_off_the_st_of_one_who_lies_prone():
    arena = duel(fighter("Sniper Rifle", skill=14, st=7), MARK, yards=10)
    assert skill(arena) == 14 - 4 - (11 - 7)
    assert skill(arena.do(SetPosture(figure="ann", posture="prone"))) == 14 - 4 - (8 - 7)


@pytest.mark.parametrize(("yards", "penalty"), [(10, -4), (12, -7)])
def test_speed_above_10_adds_to_the_range(yards, penalty):
    arena = Arena().add("Bob", fighter(basic_move=12), (-yards, 0), SOUTHEAST, side="Red")
    arena.add("Ann", gunner("Acc 4"), (0, 10), NORTH).start().move((0, 0)).end()
    assert skill(arena) == 14 + penalty
    assert skill(arena.turn_of("ann")) == 14 - 4


@pytest.mark.parametrize("edition", [3, 4])
def test_within_a_tenth_of_half_range_pellets_strike_as_one(edition):
    """Nine pellets of 1d+1 make 4d+4, against four times the DR."""
    bob = MARK.but(armor=(Armor(name="Hide", covers=tuple(Part), dr=2, natural=True),))
    arena = duel(fighter("Shotgun", skill=16), bob, yards=4, edition=edition)
    arena.attack("bob", attack=8, defense=("dodge", 15))
    assert str(arena.question.dice) == "4d+4"
    assert arena.answer(damage=12)["bob"].sheet.hp - arena["bob"].hp == 12 - 4 * 2


def test_pellets_give_their_bonus_only_once_they_spread():
    shotgun = fighter("Shotgun", skill=16)
    assert [skill(duel(shotgun, MARK, yards=yards)) for yards in (4, 5)] == [16 - 2, 16 - 2 + 2]
