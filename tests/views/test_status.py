"""A figure's conditions are in one order of weight."""

from arena import duel, fighter
from passado.combat.gm.conditions import Afflict, GiveCondition
from passado.combat.gm.overrides import Equip, SetPosture
from passado.player_view.public_figure import public_copy
from passado.views.dock import summary
from passado.views.status import condition_badge, status_words


def test_a_stun_comes_before_posture_and_shock():
    arena = duel(fighter("Broadsword", skill=14, st=13), fighter())
    arena.attack("bob", attack=10, defense="none", damage=5, knockdown=12)
    assert status_words(arena["bob"]) == ["stunned", "prone", "shock −4"]
    conditions = summary(arena.game, arena["bob"]).conditions
    assert conditions == ("stunned", "prone", "reeling", "shock −4")


def test_the_order_is_not_that_in_which_they_came():
    arena = duel(fighter(), fighter()).do(Afflict(figure="bob", condition="cursed"))
    arena.do(SetPosture(figure="bob", posture="kneeling"))
    arena.do(GiveCondition(figure="bob", option="stunned"))
    assert status_words(arena["bob"]) == ["stunned", "kneeling", "cursed"]
    assert status_words(arena.do(Afflict(figure="bob", condition="dead"))["bob"])[0] == "dead"


def test_a_weapon_that_is_not_in_hand_is_mentioned_only_in_the_dock():
    arena = duel(fighter("Longbow"), fighter(), yards=8).attack("bob", attack=16)
    assert status_words(arena["ann"]) == ["longbow empty"]
    ann = arena.do(Equip(figure="ann", weapon="longbow", place="ground"))["ann"]
    assert status_words(ann) == status_words(public_copy(ann, 4)) == []
    assert condition_badge(ann) is None
    assert summary(arena.game, ann).conditions == ("longbow empty",)
