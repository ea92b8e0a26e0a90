"""Attacks with symptoms, extra time, a circumstance, a charge, or a blast on death."""

import pytest

from arena import duel
from monsters import monster, shot, trait, victim, with_traits
from passado import Refused
from passado.armory.attack_reader.modes import with_words
from passado.combat.gm.overrides import Hurt, SetPoints
from passado.dice import Dice

HIT = {"attack": 10, "defense": "none"}


def zapper(*modifiers, damage="2d tox"):
    return with_traits(trait("Zap", *modifiers, line=shot(damage, level=15)))


def test_a_symptom_sets_in_past_its_share_of_hp_and_passes_with_healing():
    arena = duel(zapper("Symptoms: 1/3 HP, Blindness"), victim(hp=12), yards=2)
    arena.attack("bob", weapon="zap", **HIT, damage=4)
    assert "blindness" not in arena["bob"].conditions
    arena.turn_of("ann").attack("bob", weapon="zap", **HIT, damage=2)
    assert arena["bob"].has("blindness")
    arena.do(SetPoints(figure="bob", hp=8)).turn_of("ann")
    assert not arena["bob"].has("blindness")


def test_extra_time_is_ready_maneuvers_before_each_use():
    arena = duel(zapper("Takes Extra Time 2"), victim(hp=30), yards=2)
    for left in ("2 Readies", "1 Ready"):
        with pytest.raises(Refused, match=f"takes {left} first"):
            arena.attack("bob", weapon="zap")
        arena.maneuver("ready", "prepare:zap").turn_of("ann")
    assert arena.attack("bob", weapon="zap", **HIT, damage=3)["bob"].hp == 27
    with pytest.raises(Refused, match="takes 2 Readies"):
        arena.turn_of("ann").attack("bob", weapon="zap")


@pytest.mark.parametrize(("answer", "hp"), [("yes", 7), ("no", 10)])
def test_the_gm_is_asked_whether_it_works_on_a_victim(answer, hp):
    arena = duel(zapper("Accessibility: Only on sapient beings"), victim(hp=10), yards=2)
    arena.attack("bob", weapon="zap", **HIT, susceptible=answer)
    assert (arena.answer(damage=3) if arena.question else arena)["bob"].hp == hp


def test_an_attack_that_needs_a_circumstance_can_be_switched_off():
    arena = duel(zapper("Environmental: In water"), victim(), yards=2).action("ann", "switch")
    with pytest.raises(Refused, match=r"switched off \(in water\)"):
        arena.attack("bob", weapon="zap")


def test_what_seeps_through_armor_waits_a_second_for_each_point():
    slime = monster("Spit (14): 2d tox. Range 10. Penetrates armor in DR seconds.")
    arena = duel(slime, victim(dr=2, hp=30), yards=2).attack("bob", weapon="spit", **HIT)
    assert arena.turn_of("ann")["bob"].hp == 30
    assert arena.turn_of("ann")["bob"].hp <= 28


def test_a_death_blast_goes_off_when_its_owner_dies_and_not_before():
    bomb = monster("Burst (10): 3d burn explosion on death. Reach C.")
    arena = duel(bomb, victim(hp=30))
    with pytest.raises(Refused, match="only when its owner dies"):
        arena.attack("bob", weapon="burst")
    arena.do(Hurt(figure="ann", dice=Dice(0, 200)))
    while arena.question:
        arena.fight.roll(18)
    assert "Ann explodes." in arena.story and arena["bob"].hp < 30


@pytest.mark.parametrize(("yards", "dice"), [(1, "2d"), (6, "2d+2")])
def test_a_horn_does_more_after_a_run_and_takes_no_penalty_for_it(yards, dice):
    bull = monster("Horn (14): 2d imp. Reach 1.")
    horn = bull.weapon("horn")
    gore = with_words(horn.modes[0].but(note="2d+2 impaling at Move 5-9."))
    bull = bull.but(weapons=(horn.but(modes=(gore,)),))
    arena = (
        duel(bull, victim(), yards=yards).maneuver("move-and-attack").attack("bob", weapon="horn")
    )
    assert arena.target == 14
    assert str(arena.answer(**HIT).question.dice) == dice
