"""Resting after a fight."""

import pytest

from arena import fighter
from ended import ended
from passado import Refused
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import SetPoints
from passado.evening.rest import Rest, minutes_to_recover
from passado.importers.statblock import read_statblock


def rest(arena, minutes, **answers):
    return arena.do(Rest(side="Blue", minutes=minutes), **answers)


@pytest.mark.parametrize(("traits", "fp"), [([], 4), (["Fit"], 7), (["Very Unfit"], 3)])
def test_rest_gives_1_fp_in_ten_minutes(traits, fp):
    assert rest(ended(fighter(traits=traits), fp=2), 25)["ann"].fp == fp


def test_short_rests_add_up():
    arena = rest(ended(fp=2), 6)
    assert (arena["ann"].fp, minutes_to_recover(arena.game, [arena["ann"]])) == (2, 74)
    assert rest(arena, 4)["ann"].fp == 3


@pytest.mark.parametrize(("skill", "fp"), [(14, 3), (15, 4), (20, 7)])
def test_recover_energy_is_quicker_at_15_and_at_20(skill, fp):
    text = f"Mage\nST 10; DX 10; IQ 14; HT 10.\nSpells: Recover Energy-{skill}."
    assert rest(ended(read_statblock(text).sheet, fp=2), 10)["ann"].fp == fp


def test_one_above_0_hp_comes_round_after_15_minutes():
    arena = ended(hp=3).do(Afflict(figure="ann", condition="unconscious"))
    assert rest(arena, 14)["ann"].out
    assert not rest(arena, 1)["ann"].out


def test_one_at_0_hp_or_less_rolls_each_hour():
    arena = ended(hp=-2).do(Afflict(figure="ann", condition="unconscious"))
    rest(arena, 120, wake=(16, 8))
    assert (arena["ann"].out, len(arena.rolls("wake"))) == (False, 2)


def test_a_duration_runs_out_and_no_rounds_are_logged():
    arena = ended().do(Afflict(figure="ann", condition="cursed", seconds=300))
    assert "cursed" in rest(arena, 4)["ann"].conditions
    assert "cursed" not in rest(arena, 2)["ann"].conditions
    assert arena.story.count("Round") == 1


def test_a_troll_heals_and_a_long_rest_is_few_events():
    arena = ended(fighter(traits=["Regeneration (Very Fast)"])).do(SetPoints(figure="ann", hp=5))
    rest(arena, 480)
    assert arena["ann"].hp == arena["ann"].sheet.hp
    assert len(arena.fight.history.line()[-1].events) < 100


def test_there_is_no_rest_in_a_fight():
    with pytest.raises(Refused, match="End the fight first"):
        rest(ended(over=False), 10)
