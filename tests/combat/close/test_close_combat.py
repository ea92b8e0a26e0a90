"""Sharing a hex."""

import pytest

from arena import NORTH, SOUTH, Arena, duel, fighter
from passado import Attack, Refused
from passado.combat.gm.conditions import Relieve
from passado.combat.gm.overrides import SetPosture
from passado.combat.gm.setup import Face, Reposition
from passado.model.route import Gait
from passado.views.attack_card import attack_card
from passado.views.moving import Moves

FISTS = fighter(dx=12)
KNIFE = fighter("Large Knife", skill=14)
SWORD = fighter("Broadsword", skill=14)
SHIELD = fighter("Broadsword", "Medium Shield", skill=14, dx=12)
BOB = (0, -1)

both_editions = pytest.mark.parametrize("edition", [3, 4])


def closed(ann=FISTS, bob=SWORD, **rules):
    """Ann has come into Bob's hex from the south, and it is her next turn."""
    return duel(ann, bob, **rules).move(BOB).turn_of("ann")


def reason(arena, option):
    return arena.question.option(option).reason


def test_a_punch_steps_into_the_hex():
    arena = duel(FISTS, SWORD).attack("bob", attack=14)
    assert arena["ann"].hex == BOB
    assert arena["ann"].conditions == arena["bob"].conditions == ["close combat"]
    assert "Ann steps into close combat with Bob." in arena.story
    assert "Ann punches at Bob" in arena.story


def test_a_move_may_end_in_a_foes_hex_but_not_in_a_friends():
    arena = duel(FISTS, SWORD, yards=3).add("Cy", SWORD, (1, 0))
    moves = Moves(arena.game)
    assert (0, -3) in moves.bands[-1].hexes and (1, 0) not in moves.bands[-1].hexes
    assert "Close combat with Bob" in moves.route([arena["bob"].hex], Gait.CHEAPEST, None).remarks
    with pytest.raises(Refused, match="Cy is in the way"):
        arena.move((1, 0))
    assert arena.move((0, -3)).question is None
    assert "Ann moves 3 hexes into close combat with Bob." in arena.story


def test_every_defense_is_open_against_the_blow_that_enters():
    arena = duel(FISTS, SHIELD).attack("bob", attack=10)
    assert {"parry:broadsword", "block:medium-shield", "dodge"} <= arena.scores.keys()


@both_editions
def test_afterward_there_is_no_block_and_no_long_parry(edition):
    arena = closed(bob=SHIELD, edition=edition).attack("bob", attack=10)
    assert reason(arena, "block:medium-shield") == "no block in close combat"
    assert "too long" in reason(arena, "parry:broadsword")
    assert "dodge" in arena.scores


def test_a_knife_or_a_hand_still_parries():
    arena = closed(bob=KNIFE).attack("bob", attack=10)
    assert {"parry:large-knife", "parry:punch"} <= arena.scores.keys()


def test_a_shield_keeps_its_bonus_but_hampers_after_the_first_turn():
    arena = duel(SHIELD, FISTS).attack(
        "bob", weapon="kick", approach=False, attack=9, defense=("dodge", 5)
    )
    assert arena.targets("attack") == [12 - 2]
    arena = closed(SHIELD, FISTS).attack("bob", weapon="kick")
    assert arena.target == 12 - 2 - 2
    assert closed(bob=SHIELD).attack("bob", attack=10).scores["dodge"] == 8 + 2


def test_a_sword_cannot_strike_in_the_hex_so_its_wielder_steps_out():
    arena = duel(FISTS, SWORD).move(BOB).end()
    with pytest.raises(Refused, match="too close"):
        arena.attack("ann", weapon="broadsword", approach=False)
    arena.attack("ann")
    assert arena["bob"].hex in [(0, -2), (1, -2), (-1, -1)]
    assert (arena.target, arena["ann"].conditions) == (14, [])


def test_nor_can_it_reach_anyone_outside():
    arena = duel(FISTS, SWORD).add("Cy", SWORD, (1, -1)).move(BOB).turn_of("bob")
    with pytest.raises(Refused):
        arena.attack("cy", weapon="broadsword", approach=False)


def test_a_retreat_goes_through_ones_own_half():
    arena = closed().attack("bob", attack=10)
    assert set(arena.question.option("dodge+retreat").hexes) == {(0, -2), (1, -2), (-1, -1)}
    arena.answer(defense=("dodge+retreat", 8))
    assert (arena["bob"].hex, arena["bob"].conditions) == ((0, -2), [])


def test_leaving_by_the_far_half_takes_an_evasion():
    assert closed().move((1, -1)).question is None
    arena = closed().maneuver("attack").move((0, -2), bar_the_way="bar", evade=8, obstruct=9)
    assert (arena.targets("evade"), arena["ann"].hex) == ([12 - 5], BOB)
    arena = closed().maneuver("attack").move((0, -2), bar_the_way="bar", evade=5, obstruct=10)
    assert (arena["ann"].hex, arena["ann"].conditions) == ((0, -2), [])


def test_one_who_comes_in_from_behind_is_behind_until_the_foe_turns():
    arena = duel(FISTS, FISTS).do(Face(figure="bob", facing=NORTH))
    arena.attack("bob", attack=10, damage=0)
    assert "struck from behind" in arena.story
    arena.end().attack("ann")
    assert (arena["bob"].facing, arena.target) == (SOUTH, 12)


def melee(cy):
    arena = Arena().add("Ann", FISTS, (0, 0)).add("Cy", cy, (1, -1), facing=5)
    return arena.add("Bob", SWORD, BOB, SOUTH, side="Red").start().move(BOB).end()


def test_a_blow_into_a_close_combat_is_at_minus_2_and_may_hit_the_other():
    arena = melee(SWORD)
    assert "A miss or a dodge may hit Ann." in attack_card(arena.game, Attack(foe="bob")).hints
    arena.attack("bob", attack=13)
    arena.answer(stray=9, location=10, defense="none", damage=2)
    assert (arena.targets("attack"), arena.targets("stray")) == ([12], [9])
    assert (arena["ann"].hp, arena["bob"].hp) == (10 - 3, 10)


def test_a_parried_blow_goes_no_farther_and_a_missed_shot_may():
    assert melee(SWORD).attack("bob", attack=8, defense=("parry:punch", 5)).question is None
    arena = melee(fighter("Crossbow", skill=14)).attack("bob", attack=13)
    assert (arena.targets("attack"), arena.question.title) == ([12], "Does the stray shot hit Ann?")


def test_a_gun_takes_its_bulk_and_a_bow_cannot_shoot():
    assert closed(fighter("9mm Pistol", skill=14)).attack("bob").target == 14 - 2
    with pytest.raises(Refused, match="only a gun"):
        closed(fighter("Longbow", st=12)).attack("bob", weapon="longbow")


def test_a_foe_on_ones_legs_is_in_close_combat_until_they_are_drawn_away():
    arena = duel(FISTS, FISTS, yards=2).do(Face(figure="bob", facing=NORTH))
    arena.do(SetPosture(figure="bob", posture="prone")).move(BOB)
    assert arena["bob"].conditions == ["close combat"]
    assert arena.do(Relieve(figure="bob", label="close combat"))["ann"].conditions == []


def test_the_gm_parts_them_by_ending_the_condition():
    arena = closed().do(Relieve(figure="ann", label="close combat"))
    assert arena["ann"].hex != arena["bob"].hex
    assert arena["ann"].conditions == arena["bob"].conditions == []


def test_a_close_combat_can_be_repositioned_whole():
    arena = closed().do(Reposition(places={"ann": (4, 0), "bob": (4, 0)}))
    assert [(arena[who].hex, arena[who].conditions) for who in ("ann", "bob")] == [
        ((4, 0), ["close combat"])
    ] * 2
