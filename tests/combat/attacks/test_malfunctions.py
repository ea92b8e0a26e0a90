"""Malfunctions, and clearing them. Ann shoots north at Bob, 2 yards off."""

from fractions import Fraction

import pytest

from arena import duel, fighter
from passado import Attack, Refused
from passado.combat.body.ammunition import shots_left
from passado.combat.gm.overrides import SetPosture
from passado.combat.maneuvers.ready import Drop
from passado.importers.statblock import read_statblock
from passado.tactics.turn import suggest
from passado.views.attack_card import attack_card

MARK = fighter(hp=100)
FLINTLOCK = fighter("Flintlock Pistol", skill=15, iq=12)
RIFLE = fighter("Assault Rifle", skill=18, iq=12)


def malfunction(ann, table, attack=17, **rules):
    return duel(ann, MARK, yards=2, **rules).attack("bob", attack=attack, malfunction=table)


def left(arena):
    return shots_left(arena["ann"], arena["ann"].sheet.weapons[0])


def clearing(arena):
    task = f"clear:{arena['ann'].sheet.weapons[0].id}"
    for _ in range(3):
        arena.turn_of("ann").maneuver("ready", task)
    return arena


@pytest.mark.parametrize("edition", [3, 4])
def test_example_16_a_tl4_pistol_misfires_on_a_roll_that_would_have_hit(edition):
    arena = malfunction(FLINTLOCK, 7, attack=14, edition=edition)
    assert (arena.asking, arena["bob"].hp, left(arena)) == (None, 100, 1)
    assert "flintlock pistol misfired" in arena["ann"].conditions
    with pytest.raises(Refused, match="has misfired"):
        arena.turn_of("ann").attack("bob", weapon="flintlock-pistol")


def test_a_roll_under_the_number_is_a_plain_shot():
    assert duel(FLINTLOCK, MARK, yards=2).attack("bob", attack=13).asking == "defense"


def test_the_odds_count_only_the_jams_among_the_malfunctions():
    """Of 216 rolls, 181 are 13 or less and 25 are 14 or 15. A jam is 79 of 216."""
    odds = attack_card(duel(FLINTLOCK, MARK, yards=2).game, Attack(foe="bob")).odds
    assert odds.lands + odds.defended == Fraction(181, 216) + Fraction(25 * 79, 216 * 216)


def test_made_it_is_not_enough_where_the_roll_may_be_a_malfunction():
    arena = duel(FLINTLOCK, MARK, yards=2).attack("bob")
    with pytest.raises(Refused, match="type the total"):
        arena.answer(attack="made it")


def test_a_jam_fires_one_shot_of_a_burst_and_is_no_fumble():
    arena = duel(RIFLE, MARK, yards=2)
    arena.attack("bob", options={"rapid-fire": 5}, attack=18, malfunction=10)
    assert (arena.asking, left(arena)) == (None, 30)
    assert "assault rifle jammed" in arena["ann"].conditions


def test_a_revolver_fires_its_next_chamber():
    block = "Ann\nST 10; DX 10.\nRevolver (14): 2d pi. Range 120/1500, Shots 6(3i), Malf. 16."
    arena = malfunction(read_statblock(block).sheet, 7, attack=16)
    assert (arena["ann"].conditions, left(arena)) == ([], 5)


def test_only_an_early_gun_bursts():
    assert malfunction(RIFLE, 16).asking is None
    arena = malfunction(FLINTLOCK, 16).answer(damage=3)
    assert (arena["ann"].hp, "flintlock pistol broken" in arena["ann"].conditions) == (7, True)


@pytest.mark.parametrize(
    ("armoury", "table", "target"), [(0, 7, 20), (0, 10, 16), (19, 7, 21), (17, 10, 17)]
)
def test_clearing_takes_three_readies_and_a_roll(armoury, table, target):
    ann = RIFLE.but(skills=RIFLE.skills | ({"Armoury (Small Arms)": armoury} if armoury else {}))
    arena = clearing(malfunction(ann, table))
    assert arena.target == target
    assert arena.answer(clear=10)["ann"].conditions == []


def test_a_failure_starts_again_and_a_critical_failure_breaks_it():
    arena = clearing(malfunction(RIFLE, 10)).answer(clear=17)
    assert clearing(arena).answer(clear=18)["ann"].conditions == ["assault rifle broken"]


def test_the_fault_goes_with_the_gun():
    arena = duel(RIFLE, MARK).attack("bob", weapon="assault-rifle", attack=17, malfunction=10)
    arena.do(Drop(weapon="assault-rifle")).end().do(SetPosture(figure="bob", posture="kneeling"))
    arena.maneuver("ready", "pick-up:ann:assault-rifle")
    assert (arena["ann"].conditions, arena["bob"].conditions) == ([], ["assault rifle jammed"])


def test_a_suggested_turn_clears_it():
    arena = duel(RIFLE, MARK, yards=12).attack("bob", attack=17, malfunction=7).turn_of("ann")
    assert suggest(arena.game).commands[-1].choice == "clear:assault-rifle"
