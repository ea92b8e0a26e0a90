"""Berserk and Battle Rage."""

import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.base.edition import EDITION
from passado.combat.gm.conditions import GiveCondition
from passado.combat.gm.overrides import Hurt, SetPoints
from passado.dice import Dice
from passado.model.figure import Morale
from passado.tactics.morale import why_leave
from passado.tactics.turn import suggest


def hrolf(traits=("Berserk",)):
    return fighter("Broadsword", skill=14, hp=14, ht=12, traits=traits)


def hurt(arena, injury, **answers):
    return arena.do(Hurt(figure="ann", dice=Dice(0, injury)), **answers)


def raging(foe=None, **rules):
    arena = duel(hrolf(), foe or fighter("Broadsword"), **rules)
    return arena.do(GiveCondition(figure="ann", option="berserk"))


@pytest.mark.plays("berserk")
def test_over_a_quarter_of_hp_in_one_second_forces_a_roll():
    arena = hurt(duel(hrolf(), fighter()), 3)
    assert arena.asking is None
    assert hurt(arena.turn_of("ann"), 3).asking is None
    assert hurt(arena, 1).target == 12
    assert arena.answer(self_control=13)["ann"].conditions == ["berserk"]


@pytest.mark.parametrize(
    "traits", [{"Berserk": 9}, ["Berserk (Self-control 9)"], ["Berserk (9 or less)"]]
)
def test_the_self_control_number(traits):
    assert hurt(duel(hrolf(traits), fighter()), 4).target == 9


@pytest.mark.plays("battle-rage")
@pytest.mark.parametrize("trait", ["Battle Rage", "Berserk (Battle Rage)"])
def test_battle_rage_is_rolled_once_as_the_fight_begins(trait):
    arena = duel(hrolf([trait]), fighter()).answer(self_control=12)
    assert arena.turn_of("ann").asking is None
    assert duel(hrolf([trait]), fighter()).answer(self_control=13)["ann"].has("berserk")


@pytest.mark.parametrize("edition", [3, 4])
def test_a_berserker_attacks_all_out(edition):
    arena = raging(edition=edition)
    with pytest.raises(Refused, match="berserk"):
        arena.attack("bob", maneuver="attack")
    assert suggest(arena.game).commands[-1].maneuver.startswith("all-out-attack")


def test_no_shock_stun_or_slowing():
    arena = hurt(raging(), 11, knockdown=13)
    assert arena["ann"].conditions == ["berserk"]
    assert EDITION.of(arena.game).move(arena.game, arena["ann"]) == 5


def test_it_stays_conscious_at_4_more():
    arena = raging().do(SetPoints(figure="ann", hp=-15, fp=12)).turn_of("ann")
    assert arena.attack("bob", maneuver="all-out-attack:strong").target == 15


def test_when_the_rage_ends_the_wounds_tell():
    arena = raging(fighter(hp=1)).do(SetPoints(figure="ann", hp=-15, fp=12))
    arena.attack("bob", maneuver="all-out-attack:strong", attack=10, defense="none", damage=9)
    arena.answer(self_control=12)
    assert (arena.target, arena["ann"].has("berserk")) == (11, False)
    arena.fight.roll(11)
    assert arena.answer(death=13)["ann"].has("dead")


def test_a_berserker_never_flees():
    arena = raging()
    timid = arena["ann"].but(hp=1, tag=arena["ann"].tag.but(morale=Morale.TIMID))
    assert why_leave(arena.state, timid) is None
    assert why_leave(arena.state, timid.but(effects=())) == "it is hurt"
