"""Fright checks."""

import pytest

from arena import SOUTH, Arena, duel, fighter
from passado.combat.status.fright import FrightCheck


def frightened(modifier=0, edition=4, **scores):
    arena = duel(fighter(), fighter(**scores), edition=edition)
    return arena.do(FrightCheck(figures=("bob",), modifier=modifier, in_battle=False))


def test_combat_reflexes_gives_2_before_the_fight():
    arena = Arena().add("Ann", fighter(traits=["Combat Reflexes"]), (0, 0))
    assert arena.do(FrightCheck(figures=("ann",))).target == 12


def test_will_11_in_battle_against_minus_2_is_capped_at_13_and_stunned_1d_seconds():
    arena = duel(fighter(), fighter(will=11, traits=["Combat Reflexes"]))
    arena.do(FrightCheck(figures=("bob",), modifier=-2))
    assert (arena.question.target.uncapped, arena.target) == (16, 13)
    arena.answer(fright=15, fright_table=10).rig("fright-amount", 2)
    assert arena.end().end().asking is None
    assert arena.end().target == 13
    assert arena.answer(recover=13)["bob"].has("stunned") is False


@pytest.mark.plays("fearlessness", "fearfulness")
@pytest.mark.parametrize(("trait", "will"), [("Fearlessness", 12), ("Fearfulness", 8)])
def test_traits_that_change_the_roll(trait, will):
    assert frightened(traits={trait: 2}).target == will


@pytest.mark.plays("unfazeable")
def test_the_unfazeable_never_roll():
    arena = frightened(traits=["Unfazeable"])
    assert (arena.asking, "Bob is not frightened." in arena.story) == (None, True)


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(
    ("total", "conditions"),
    [(5, ["stunned"]), (12, ["retching"]), (13, []), (17, ["unconscious"]), (21, ["panicking"])],
)
def test_the_table(total, conditions, edition):
    margin = 1 if total < 19 else 5
    arena = frightened(edition=edition).answer(fright=10 + margin, fright_table=total)
    assert arena["bob"].conditions == conditions


def test_a_faint_ends_by_itself():
    arena = frightened().answer(fright=11, fright_table=17).rig("fright-amount", 1)
    for _ in range(59):
        arena.end()
    assert arena["bob"].out
    assert not arena.end()["bob"].out


def test_14_also_costs_1d_fp():
    assert frightened().answer(fright=11, fright_table=14).rig("fright-amount", 4)["bob"].fp == 6


@pytest.mark.plays("terror")
def test_terror_calls_for_one_check_from_each_foe_in_sight():
    arena = Arena().add("Ann", fighter(), (0, 0))
    arena.add("Ghost", fighter(traits={"Terror (Will-3)": 1}), (0, -5), SOUTH, side="Red").start()
    arena.end(fright=7).turn_of("ann").turn_of("ghost")
    assert arena.targets("fright") == [7]


@pytest.mark.parametrize(("eyes", "looks"), [(["Blindness"], []), ([], ["Invisibility"])])
def test_terror_that_is_not_seen_frightens_nobody(eyes, looks):
    arena = Arena().add("Ann", fighter(traits=eyes), (0, 0))
    arena.add("Ghost", fighter(traits=["Terror", *looks]), (0, -12), SOUTH, side="Red").start()
    assert arena.turn_of("ghost").turn_of("ann").turn_of("ghost").targets("fright") == []
