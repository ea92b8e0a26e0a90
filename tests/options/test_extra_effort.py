"""The options that cost FP."""

import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.gm.overrides import Equip, SetPoints
from passado.combat.gm.setup import Reposition
from passado.dice import Dice
from passado.engine.questions import Choice
from passado.options.dash import Dash
from passado.options.rapid_recovery import Recover
from several_blows import FLURRY, MIGHTY, RAPID, blow, spent, two_swords

SWORD = fighter("Broadsword", skill=14)
DOUBLE = "all-out-attack:double"


class TestExtraEffort:
    def test_flurry_is_paid_blow_by_blow(self):
        arena = blow(blow(two_swords(RAPID, FLURRY), "bob", RAPID, FLURRY), "bob")
        assert (spent(arena), arena["ann"].fp) == ([17, 14], 9)
        with pytest.raises(Refused):
            blow(two_swords(RAPID, FLURRY), "bob", FLURRY)

    def test_mighty_blows_is_paid_first_and_keeps_defenses(self):
        arena = duel(SWORD, SWORD, MIGHTY).attack("bob", options={MIGHTY: 1})
        assert arena["ann"].fp == 9
        assert arena.answer(attack=9, defense="none").question.dice == Dice(1, 3)
        assert arena.answer(damage=4, knockdown=9).end().attack("ann", attack=9).asking == "defense"

    def test_mighty_blows_never_adds_to_strong_and_the_books_allow_only_attack(self):
        with pytest.raises(Refused, match="already strong"):
            blow(two_swords(MIGHTY), "bob", MIGHTY, maneuver="all-out-attack:strong")
        assert blow(two_swords(MIGHTY), "bob", MIGHTY, maneuver=DOUBLE)["ann"].fp == 9
        with pytest.raises(Refused, match="Attack maneuver"):
            blow(two_swords(rules="Fourth edition"), "bob", MIGHTY, maneuver=DOUBLE)

    @pytest.mark.parametrize(("first", "second"), [(FLURRY, MIGHTY), (MIGHTY, FLURRY)])
    def test_flurry_and_mighty_blows_cannot_share_a_turn(self, first, second):
        arena = two_swords(RAPID, FLURRY, MIGHTY)
        with pytest.raises(Refused, match="not in one turn"):
            blow(arena, "bob", RAPID, first, second)
        with pytest.raises(Refused, match="not in one turn"):
            blow(blow(arena, "bob", RAPID, first), "bob", second)
        assert blow(arena.turn_of("ann"), "bob", RAPID, second)["ann"].fp == 8

    def test_feverish_defense_is_for_one_roll_and_adds_to_all_out_defense(self):
        arena = duel(SWORD, SWORD, "feverish-defense").maneuver("all-out-defense:dodge").end()
        feverish = Choice(option="dodge", extras=["feverish-defense"])
        blow(arena.attack("ann", maneuver=DOUBLE, attack=9, defense=(feverish, 9)), "ann")
        assert (arena.targets("defense"), arena["ann"].fp) == ([12, 10], 9)

    def test_fumbling_a_roll_that_was_paid_for_costs_1_hp(self):
        arena = duel(SWORD, SWORD, MIGHTY).attack("bob", options={MIGHTY: 1}, attack=18, fumble=7)
        assert arena["ann"].hp == 9

    def test_nothing_is_bought_at_0_fp(self):
        arena = duel(SWORD, SWORD, MIGHTY, "dash").do(SetPoints(figure="ann", fp=0))
        for deed in (lambda: blow(arena, "bob", MIGHTY), lambda: arena.do(Dash())):
            with pytest.raises(Refused, match="no FP"):
                deed()

    def test_rapid_recovery_saves_a_ready_once_a_turn(self):
        arena = duel(fighter("Maul", st=13), SWORD, "rapid-recovery", yards=2)
        arena.attack("bob", attack=15).do(Recover(figure="ann"))
        assert (arena["ann"].conditions, arena["ann"].fp) == ([], 9)
        with pytest.raises(Refused, match="once a turn"):
            arena.do(Recover(figure="ann"))

    def test_rapid_recovery_lets_an_axe_parry_even_as_the_blow_comes(self):
        arena = duel(fighter("Axe", st=11), SWORD, "rapid-recovery").attack("bob", attack=15).end()
        assert "parry:axe" in arena.attack("ann", attack=9).do(Recover(figure="ann")).scores

    def test_rapid_recovery_is_not_for_balanced_weapons(self):
        arena = duel(SWORD, SWORD, "rapid-recovery")
        arena.do(Equip(figure="ann", weapon="broadsword", place="unready"))
        with pytest.raises(Refused):
            arena.do(Recover(figure="ann"))


class TestOverstrain:
    """Fumbling a roll that was bought with FP costs 1 HP, and fumbling another does not."""

    def fight(self):
        sword = fighter("Broadsword", hp=20)
        return duel(sword, sword, "feverish-defense", "mighty-blows")

    @pytest.mark.parametrize(("extras", "hp"), [((), 20), (("feverish-defense",), 19)])
    def test_only_the_feverish_one_of_two_defenses(self, extras, hp):
        arena = self.fight().end().maneuver("all-out-defense:double").end().attack("bob", attack=9)
        other = () if extras else ("feverish-defense",)
        arena.answer(defense=(Choice(option="parry:broadsword", extras=other), 15))
        arena.answer(defense=(Choice(option="dodge", extras=extras), 18))
        assert arena["bob"].hp == hp

    def test_not_the_blow_after_one_that_was_abandoned(self):
        arena = self.fight()
        arena.attack("bob", maneuver="all-out-attack:double", options={"mighty-blows": 1})
        arena.do(Reposition(places={"bob": (0, -5)})).do(Reposition(places={"bob": (0, -1)}))
        assert arena.attack("bob", attack=18, fumble=7)["ann"].hp == 20
