"""Each trait and condition reaches every roll that it should, and no other."""

import pytest

from arena import duel, fighter
from passado.combat.gm.called_rolls import CalledRoll, CallForRoll
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Hurt
from passado.dice import Dice
from passado.engine.questions import Choice

SKILLS = dict.fromkeys(("Acrobatics", "Fireball", "Running", "Observation"), 12)
CALLED = ("ST", "DX", "IQ", "HT", "Will", "Per", "Broadsword", *SKILLS)


def pair(*traits, edition=4):
    sheet = fighter("Broadsword", skills=SKILLS, traits=traits)
    return duel(sheet, fighter("Broadsword"), "acrobatic-dodge", edition=edition)


def called(arena):
    """The modifier that each of Ann's called rolls has, for those that have one."""
    found = {}
    for name in CALLED:
        target = arena.do(CallForRoll(effort=CalledRoll(figure="ann", skill=name))).question.target
        found[name] = target.value - target.base
        arena.answer(called=10)
    return {name: modifier for name, modifier in found.items() if modifier}


def acrobatic_dodge(arena):
    arena.end().attack("ann", attack=9)
    arena.fight.choose(Choice(option="dodge", extras=("acrobatic-dodge",)))
    return arena


@pytest.mark.parametrize("edition", [3, 4])
def test_fitness_helps_every_roll_against_ht_but_no_skill(edition):
    arena = pair("Very Fit", edition=edition)
    assert called(arena) == {"HT": 2}
    assert arena.do(Hurt(figure="ann", dice=Dice(0, 6))).target == 12
    arena.answer(knockdown=13)
    while not arena.asking:
        arena.end()
    assert arena.asking == "recover"
    assert arena.target == 12


def test_shock_hinders_dx_iq_and_their_skills():
    arena = pair().do(Afflict(figure="ann", condition="shock", attack=-4)).turn_of("ann")
    hindered = "DX", "IQ", "Per", "Broadsword", "Acrobatics", "Fireball", "Observation"
    assert called(arena) == dict.fromkeys(hindered, -4)
    assert arena.attack("bob").target == 12 - 4


def test_a_condition_of_the_gms_reaches_an_acrobatic_dodge_but_not_the_dodge_itself():
    arena = pair().do(Afflict(figure="ann", condition="dizzy", rolls=-3))
    assert called(arena) == dict.fromkeys(CALLED, -3)
    assert acrobatic_dodge(arena).target == 12 - 3
    assert arena.answer(acrobatics=5).target == 8 + 2


def test_being_grappled_hinders_dx_and_its_skills_alone():
    arena = pair().end().attack("ann", technique="grapple", attack=9)
    arena.fight.choose("dodge", 16)
    assert called(arena) == dict.fromkeys(("DX", "Broadsword", "Acrobatics"), -4)


@pytest.mark.parametrize("trait", ["Hard to Kill", "High Pain Threshold", "Combat Reflexes"])
def test_a_bonus_for_one_purpose_reaches_no_called_roll(trait):
    assert called(pair(trait)) == {}


def test_low_pain_threshold_doubles_shock_in_third_edition_too():
    arena = pair("Low Pain Threshold", edition=3).do(Hurt(figure="ann", dice=Dice(0, 2)))
    assert "shock −4" in arena["ann"].conditions


@pytest.mark.plays("easy-to-kill")
def test_easy_to_kill_lowers_a_death_check():
    arena = duel(fighter(), fighter(traits={"Easy to Kill": 2}))
    assert arena.do(Hurt(figure="bob", dice=Dice(0, 20))).target == 8
