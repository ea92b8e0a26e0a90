"""Bandaging and First Aid."""

import pytest

from arena import fighter
from ended import ended
from passado import Refused
from passado.combat.gm.conditions import Afflict
from passado.combat.sequence.turns import EndFight
from passado.evening.first_aid import Bandage, FirstAid, SetTechLevel

BANDAGE, FIRST_AID = Bandage(figure="cy", patient="ann"), FirstAid(figure="cy", patient="ann")


def test_a_bandage_is_1_hp_in_a_minute_and_works_once():
    arena = ended(hp=4).do(BANDAGE)
    assert (arena["ann"].hp, arena.state.round) == (5, 1 + 60)
    with pytest.raises(Refused, match="has had a bandage"):
        arena.do(BANDAGE)


@pytest.mark.parametrize(
    ("level", "dice", "minutes"),
    [(1, "1d-4", 30), (3, "1d-3", 30), (5, "1d-2", 20), (7, "1d-1", 20), (10, "1d+1", 10)],
)
def test_first_aid_goes_by_tech_level(level, dice, minutes):
    arena = ended(hp=1).do(SetTechLevel(level=level)).do(FIRST_AID, first_aid=10)
    assert str(arena.question.dice) == dice
    assert arena.answer(healing=2).state.round == 1 + 60 * minutes


@pytest.mark.parametrize(
    ("answers", "hp"),
    [
        ({"first_aid": 10, "healing": 2}, 6),
        ({"first_aid": 10, "healing": -2}, 5),
        ({"first_aid": 3}, 7),
        ({"first_aid": 14}, 5),
        ({"first_aid": 18}, 2),
    ],
)
def test_it_restores_at_least_1_and_the_most_on_a_critical_and_a_botch_costs_2(answers, hp):
    assert ended(hp=4).do(FIRST_AID, **answers)["ann"].hp == hp


def test_it_includes_the_bandage():
    assert ended(hp=4).do(BANDAGE).do(FIRST_AID, first_aid=10, healing=3)["ann"].hp == 7


def test_healing_is_doubled_at_20_hp_and_the_patient_rests_meanwhile():
    ann = ended(fighter(hp=20), hp=4, fp=2).do(FIRST_AID, first_aid=10, healing=3)["ann"]
    assert (ann.hp, ann.fp) == (10, 5)


@pytest.mark.parametrize(
    ("ht_roll", "hp", "crippled"), [(8, 9, False), (8, 8, True), (14, 9, True)]
)
def test_a_limb_that_is_crippled_until_healed_mends_at_full_hp(ht_roll, hp, crippled):
    arena = ended(over=False, hp=hp).do(Afflict(figure="ann", condition="crippled"))
    arena.do(EndFight(), heal=ht_roll).do(Bandage(figure="cy", patient="ann"))
    assert arena["ann"].has("crippled") is crippled


@pytest.mark.parametrize(("full", "gained"), [(11, 2), (24, 4)])
def test_a_5_on_the_die_at_tech_level_3_restores_2_or_4_at_24_hp(full, gained):
    arena = ended(fighter(hp=full), hp=4).do(FIRST_AID, first_aid=10, healing=5 - 3)
    assert arena["ann"].hp == 4 + gained
