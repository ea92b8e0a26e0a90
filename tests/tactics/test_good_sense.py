"""Turns that the sums alone would get wrong, and a GM would not."""

import pytest

from arena import NORTH, SOUTH, SOUTHEAST, SOUTHWEST, Arena, duel, fighter
from following import STOCK, attacks, follow, suggested, swordsman, tempered
from passado import ChooseManeuver, Hex
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import Equip, Retag, SetPoints, SetPosture
from passado.combat.gm.setup import Paint
from passado.geometry import Arc, arc_of
from passado.model.battlefield import Terrain
from passado.model.figure import Posture, Temperament
from passado.model.walls import Wall, WallKind
from passado.tactics import answer

SWEEP = "all-out-defense:sweep"
MUSKETEER = fighter("Flintlock Musket", "Shortsword", skill=14, skills={"Shortsword": 12})
FENCER = fighter("Rapier", skill=18, dx=14)


def test_against_a_sweep_it_keeps_its_whole_skill():
    arena = Arena("sweeping-counter-parry").add("Ann", FENCER, (0, 0))
    for name, at, facing in (("B", (0, -1), SOUTH), ("C", (1, -1), SOUTHWEST)):
        arena.add(name, fighter("Broadsword", skill=14, st=12), at, facing, side="Red")
    arena.start().maneuver(SWEEP).end().attack("ann", attack=12, sweep=12).end()
    # Made by 4, so only a 9 or less gets through. Any penalty to aim would cost more than it gains.
    assert suggested(arena.maneuver("attack")).summary == "Swing at Ann, 38% to land"


@pytest.mark.parametrize(("skill", "sweeps"), [(16, True), (17, False)])
def test_it_sweeps_only_those_whom_it_nearly_matches(skill, sweeps):
    # 18, less 4 for three foes.
    arena = Arena("sweeping-counter-parry").add("Ann", FENCER, (0, 0))
    for name, at, facing in (("B", (0, -1), SOUTH), ("C", (1, -1), 4), ("D", (-1, 0), SOUTHEAST)):
        arena.add(name, fighter("Smallsword", skill=skill), at, facing, side="Red")
    assert (ChooseManeuver(maneuver=SWEEP) in suggested(arena.start()).commands) == sweeps


@pytest.mark.parametrize(("armor", "neck"), [("Leather Armor", False), ("Steel Corselet", True)])
def test_a_long_shot_is_only_for_when_armor_leaves_nothing_else(armor, neck):
    hero = fighter("Broadsword", "Medium Shield", armor, skill=20, st=13)
    (attack,) = attacks(suggested(duel(STOCK["goblin"], hero).maneuver("attack")).commands)
    assert (attack.location == "neck") == neck


def against_three(temperament, sheet=None):
    arena = Arena().add("Ann", sheet or swordsman(16), (0, 0))
    for column, name in enumerate("BCD"):
        arena.add(name, swordsman(), (column, -7), SOUTH, side="Red")
    return tempered(arena.start(), temperament)


def test_the_few_let_the_many_come_unless_they_are_reckless():
    assert suggested(against_three(Temperament.STEADY)).hex == Hex(0, 0)
    assert suggested(against_three(Temperament.RECKLESS)).hex.r < 0
    assert suggested(against_three(Temperament.STEADY).end()).hex.r > -7


def test_a_flyer_does_not_wait_on_the_ground_for_the_many():
    arena = against_three(Temperament.STEADY, fighter("Broadsword", traits=["Flight"]))
    assert suggested(arena).commands[0].altitude > 0


def test_it_does_not_give_up_its_defenses_for_a_hopeless_running_blow():
    hero = fighter("Broadsword", "Medium Shield", skill=20)
    arena = duel(STOCK["ogre"], hero, yards=6)
    assert not attacks(follow(tempered(arena, Temperament.RECKLESS)))


def test_one_who_is_hidden_gets_behind_its_foe_before_it_strikes():
    arena = duel(swordsman(12), fighter("Broadsword", "Medium Shield", skill=16), yards=2)
    arena.do(Retag(figure="ann", hidden=True))
    while not attacks(suggested(arena).commands):
        assert arena.state.round < 5
        arena.do(*suggested(arena).commands[:1]).turn_of("ann")
    assert arc_of(Hex(0, -2), SOUTH, suggested(arena).hex) is Arc.BACK


def test_it_leaves_a_beaten_foe_while_another_fights_on():
    arena = Arena().add("Ann", swordsman(), (0, 0))
    arena.add("Bob", swordsman(), (0, -1), SOUTH, side="Red")
    arena.add("Cy", swordsman(), (5, -2), SOUTHWEST, side="Red").start()
    arena.do(SetPosture(figure="bob", posture=Posture.PRONE))
    assert suggested(arena).foe == "bob"
    assert suggested(arena.do(SetPoints(figure="bob", hp=0))).foe == "cy"


@pytest.mark.parametrize(("friend_at", "feints"), [((1, 6), True), ((1, -1), False)])
def test_it_does_not_feint_at_a_foe_whom_a_friend_may_drop_first(friend_at, feints):
    arena = Arena().add("Ann", swordsman(22), (0, 0)).add("Cy", swordsman(18), friend_at, NORTH)
    arena.add("Bob", fighter("Broadsword", "Medium Shield", skill=16), (0, -1), SOUTH, side="Red")
    arena.do(Paint(hexes=[Hex(-1, 0), Hex(1, 0)], terrain=Terrain.ROCK))
    (attack,) = attacks(suggested(tempered(arena.start(), Temperament.CAUTIOUS)).commands)
    assert (attack.maneuver == "feint") == feints


def musketeer_and_two(second_at):
    arena = Arena().add("Ann", MUSKETEER, (0, 10))
    arena.add("Bob", swordsman(), (0, -8), SOUTH, side="Red")
    return arena.add("Cy", swordsman(), second_at, SOUTH, side="Red").start()


def test_it_keeps_its_aim_though_another_foe_is_a_little_nearer():
    arena = musketeer_and_two((3, 3)).maneuver("aim", "bob").turn_of("ann")
    assert suggested(arena).foe == "bob"


def test_it_aims_afresh_when_its_mark_has_fallen():
    arena = musketeer_and_two((3, -9))
    for _ in range(3):
        arena.maneuver("aim", "bob").turn_of("ann")
    arena.do(Afflict(figure="bob", condition="unconscious"))
    assert suggested(arena).commands == (ChooseManeuver(maneuver="aim", choice="cy"),)


def test_it_keeps_a_loaded_gun_when_it_has_to_get_up_for_a_shot():
    arena = duel(MUSKETEER, swordsman(), yards=10)
    arena.do(Paint(hexes=[Hex(q, -2 - q // 2) for q in range(-2, 3)], terrain=Terrain.WALL))
    follow(arena.do(SetPosture(figure="ann", posture=Posture.KNEELING)))
    assert arena["ann"].posture is Posture.STANDING and not arena["ann"].lost


def test_it_fetches_its_bow_before_it_takes_cover():
    arena = tempered(duel(STOCK["archer"], STOCK["archer"], yards=12), Temperament.DISTANT)
    arena.do(Paint(hexes=[Hex(2, -2)], terrain=Terrain.CRATE))
    arena.do(Equip(figure="ann", weapon="longbow", place="ground"))
    assert suggested(arena).summary == "Crouch and pick up the longbow"


def test_one_who_is_hidden_does_strike_in_the_end_however_poor_its_chance():
    arena = duel(swordsman(7), swordsman(), yards=2).do(Retag(figure="ann", hidden=True))
    assert attacks(follow(arena, 3))


def test_it_blocks_what_might_break_its_sword():
    bob = fighter("Broadsword", "Medium Shield", skill=16, skills={"Shield": 14})
    for weapon, defense in (("Maul", "block"), ("Broadsword", "parry")):
        arena = duel(fighter(weapon, st=14), bob).attack("bob", attack=9)
        assert answer(arena.game, arena.question).option.startswith(defense)


def test_it_runs_to_cover_that_is_two_moves_off():
    arena = tempered(duel(STOCK["archer"], STOCK["archer"], yards=14), Temperament.CAUTIOUS)
    follow(arena.do(Paint(hexes=[Hex(8, -5)], terrain=Terrain.CRATE)), 2)
    assert arena["ann"].hex.distance(Hex(8, -5)) == 1


def test_armor_with_a_gap_is_no_reason_to_attack_all_out():
    knight = fighter("Broadsword", "Medium Shield", "Steel Corselet", skill=19, st=15)
    assert "All-Out" not in suggested(duel(knight, STOCK["duelist"])).summary


def test_it_does_not_feint_at_its_better():
    arena = duel(fighter(dx=10), fighter("Broadsword", "Medium Shield", skill=14))
    arena.do(Afflict(figure="ann", condition="crippled", location="right-leg"))
    assert "feint" not in [attack.maneuver for attack in attacks(follow(arena, 3))]


def test_a_knife_is_better_than_a_fist():
    arena = duel(fighter("Small Knife", skill=17, dx=14), swordsman(), yards=2, edition=3)
    arena.do(Equip(figure="ann", weapon="small-knife", place="away"))
    assert suggested(arena).summary == "Draw the small knife"


def test_it_picks_its_sword_up_in_its_good_hand():
    arena = duel(fighter("Broadsword", "Flintlock Pistol", st=12), swordsman(), yards=6)
    arena.do(Equip(figure="ann", weapon="broadsword", place="ground"))
    arena.do(Equip(figure="ann", weapon="flintlock-pistol", place="main"))
    arena.attack("bob", attack=13).turn_of("ann")
    follow(arena)
    assert arena["ann"].grip("broadsword").hand == "main"


def test_it_helps_a_friend_before_it_lets_out_a_wolf():
    arena = Arena().add("Ann", swordsman(), (0, 0)).add("Cy", swordsman(), (0, 11), SOUTH)
    arena.add("Bob", swordsman(), (0, 12), side="Red").add(
        "Wolf", STOCK["wolf"], (0, -3), side="Red"
    )
    a, b, c, d = ((x, -1.4) for x in (-40, -0.6, 0.6, 40))
    arena.do(Build(walls=[Wall(a=a, b=b), Wall(a=b, b=c, kind=WallKind.DOOR), Wall(a=c, b=d)]))
    assert suggested(arena.start()).foe == "bob"


def test_the_card_preselects_no_retreat_for_the_reckless():
    for temperament, retreats in ((Temperament.STEADY, True), (Temperament.RECKLESS, False)):
        arena = duel(swordsman(), swordsman()).do(Retag(figure="bob", player=False))
        question = tempered(arena, temperament, "bob").attack("bob", attack=9).question
        assert question.default.endswith("+retreat") == retreats


@pytest.mark.parametrize(("skeleton", "swaps"), [(False, False), (True, True)])
def test_it_trades_a_spear_for_a_mace_against_a_skeleton(skeleton, swaps):
    bones = fighter(hp=20, traits=["Vulnerability (Crushing x2)"]).but(body="unliving")
    arena = duel(fighter("Spear", "Mace", st=12), bones if skeleton else fighter(hp=20))
    arena.do(Equip(figure="ann", weapon="spear", place="main"))
    assert ("mace" in suggested(arena).summary) is swaps


def test_a_longer_reach_waits_for_a_charge_once_and_strikes_first():
    arena = duel(STOCK["halberdier"], swordsman(), yards=6)
    assert suggested(arena).summary == "Wait for Bob"
    arena.do(*suggested(arena).commands, wait_trigger="reach", wait_maneuver="attack").end()
    assert suggested(arena.move((0, -1))).foe == "bob" and arena.state.actor.id == "ann"
    assert "Wait" not in suggested(duel(swordsman(), swordsman(), yards=6)).summary
