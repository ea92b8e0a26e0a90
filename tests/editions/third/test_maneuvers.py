"""Maneuvers, movement and readiness."""

import pytest

from arena import fighter
from passado import Hex, Refused
from passado.catalog import RULES
from passado.combat.base.maneuver import maneuvers
from passado.combat.gm.overrides import Equip, SetPosture
from passado.combat.gm.setup import Paint
from passado.combat.maneuvers.fast_draw import FastDraw
from passado.combat.maneuvers.posture import Shift
from passado.combat.maneuvers.ready import Drop
from passado.model.battlefield import Terrain
from passado.model.figure import Posture
from passado.options.rapid_recovery import Recover
from third_arena import duel, hurt, struck

SWORD = fighter("Broadsword", skill=14)


def unready(fight, figure="ann"):
    return fight[figure].grips[0].unready


def test_the_maneuvers_have_the_editions_names():
    assert list(dict.fromkeys(m.name for m in maneuvers(duel(SWORD, SWORD).game))) == [
        "Move",
        "Step and Attack",
        "Wild Swing",
        "All-Out Attack",
        "All-Out Defense",
        "Step and Feint",
        "Step and Ready",
        "Step and Wait",
        "Change Position",
        "Aim",
        "Step and Concentrate",
        "Do Nothing",
    ]


def test_no_optional_rule_offers_a_maneuver_twice():
    everything = [rule.id for rule in RULES.values() if 3 in rule.editions]
    ids = [maneuver.id for maneuver in maneuvers(duel(SWORD, SWORD, *everything).game)]
    assert len(ids) == len(set(ids))


def test_a_step_is_one_hex_however_fast_the_fighter():
    with pytest.raises(Refused, match="out of reach"):
        duel(fighter("Broadsword", basic_move=12), SWORD, yards=3).attack("bob", maneuver="attack")


@pytest.mark.parametrize(("skill", "target"), [(12, 7), (14, 9), (20, 9)])
def test_a_wild_swing_on_a_move(skill, target):
    fight = duel(fighter("Broadsword", skill=skill), SWORD, yards=5)
    fight.attack("bob", maneuver="move-and-attack", location="vitals", attack=6)
    assert (fight.targets("attack"), fight.asking) == ([target], "location")


def test_a_wild_swing_keeps_the_parry_and_the_retreat():
    fight = duel(SWORD, SWORD, yards=5).attack("bob", maneuver="move-and-attack", attack=12).end()
    assert fight.attack("ann", attack=10).scores["parry:broadsword+retreat"] == 10


@pytest.mark.parametrize(("move", "hexes"), [(3, 2), (5, 2), (7, 3), (8, 4)])
def test_an_all_out_attack_goes_2_hexes_or_half_move_rounded_down(move, hexes):
    ann, charge = fighter("Broadsword", basic_move=move), {"maneuver": "all-out-attack:determined"}
    assert duel(ann, SWORD, yards=hexes + 1).attack("bob", **charge).target == 12 + 4
    with pytest.raises(Refused, match="out of reach"):
        duel(ann, SWORD, yards=hexes + 2).attack("bob", **charge)


@pytest.mark.parametrize(("rules", "dice"), [((), "3d+3"), (("murps-all-out-attack",), "3d+4")])
def test_a_strong_attack_is_a_flat_2_unless_murps_says_otherwise(rules, dice):
    strong = {"by": fighter("Broadsword", st=18), "maneuver": "all-out-attack:strong"}
    assert str(struck(SWORD, *rules, defense="none", **strong).question.dice) == dice


def test_two_attacks_need_a_weapon_that_stays_ready():
    fight = duel(fighter("Axe", st=12), SWORD)
    fight.attack("bob", maneuver="all-out-attack:double", attack=15)
    with pytest.raises(Refused, match="axe is not ready"):
        fight.attack("bob", weapon="axe")


def test_a_feint_leaves_an_axe_ready_and_dx_may_resist_it():
    fight = duel(fighter("Axe", skill=14, st=12), fighter("Broadsword", skill=12, dx=14))
    fight.attack("bob", maneuver="feint", feint=9, resist_feint=12)
    assert (fight.targets("resist-feint"), unready(fight)) == ([14], 0)
    assert fight.turn_of("ann").attack("bob", attack=10).scores["parry:broadsword"] == 6 - 3


def test_step_and_wait_strikes_a_foe_in_mid_move():
    fight = duel(SWORD, SWORD, yards=5).move(Hex(0, -1))
    fight.maneuver("wait", wait_trigger="reach", wait_maneuver="attack").end().move(Hex(1, -1))
    assert (fight.state.actor.id, fight["bob"].hex.distance(fight["ann"].hex)) == ("ann", 1)
    assert fight.attack("bob").target == 14


@pytest.mark.parametrize(
    ("terrain", "forward", "back"),
    [(Terrain.STAIRS, 2, 4), (Terrain.SHALLOWS, 2, 4), (Terrain.ROUGH, 2, 3)],
)
def test_the_cost_of_ground(terrain, forward, back):
    for to, cost in [(Hex(0, -1), forward), (Hex(0, 1), back)]:
        fight = duel(SWORD, SWORD, yards=9).do(Paint(hexes=[to], terrain=terrain)).move(to)
        assert fight.state.turn.path[0].cost == cost


def test_a_sprint_is_one_hex_more_at_any_move():
    fight = duel(fighter(basic_move=10), SWORD, yards=9).move(Hex(0, 5)).turn_of("ann")
    with pytest.raises(Refused):
        fight.move(Hex(-12, 17))
    assert fight.move(Hex(-11, 16))["ann"].hex == Hex(-11, 16)


def test_lying_to_standing_takes_two_turns_and_the_second_may_attack():
    fight = duel(SWORD, SWORD).do(SetPosture(figure="ann", posture=Posture.PRONE))
    fight.maneuver("change-posture", "kneeling").turn_of("ann")
    assert fight.do(Shift(posture=Posture.STANDING)).attack("bob").target == 14


def test_a_full_helm_and_a_large_shield_hinder_an_attack():
    assert duel(fighter("Broadsword", "Barrel Helm"), SWORD).attack("bob").target == 11
    assert duel(fighter("Broadsword", "Large Shield"), SWORD).attack("bob").target == 10


@pytest.mark.parametrize(
    ("carried", "st", "mode", "turns"),
    [
        (["Broadsword"], 10, 0, 0),
        (["Bastard Sword", "Buckler"], 11, 0, 1),
        (["Bastard Sword", "Buckler"], 11, 1, 0),
        (["Bastard Sword"], 11, 0, 0),
        (["Axe"], 16, 0, 1),
        (["Axe"], 17, 0, 0),
        (["Great Axe"], 13, 0, 1),
        (["Halberd"], 13, 0, 2),
        (["Halberd"], 13, 2, 1),
        (["Halberd"], 18, 0, 1),
        (["Halberd"], 23, 0, 0),
    ],
)
def test_ready_turns_after_attacking(carried, st, mode, turns):
    fight = duel(fighter(*carried, st=st), SWORD, yards=2)
    weapon = fight["ann"].grips[0].weapon
    assert unready(fight.attack("bob", weapon=weapon, mode=mode, attack=15)) == turns


@pytest.mark.parametrize(
    ("carried", "st", "turns"),
    [
        (["Mace"], 12, 1),
        (["Mace"], 17, 0),
        (["Bastard Sword", "Buckler"], 11, 1),
        (["Halberd"], 13, 0),
        (["Broadsword"], 10, 0),
    ],
)
def test_ready_turns_after_parrying_which_the_card_warns_of(carried, st, turns):
    fight = struck(fighter(*carried, st=st))
    parry = f"parry:{fight['bob'].grips[0].weapon}"
    assert bool(fight.question.option(parry).cost) == bool(turns)
    assert unready(fight.answer(defense=(parry, 5)), "bob") == turns


def test_of_equal_defenses_the_one_that_costs_nothing_is_preselected():
    assert struck(fighter("Axe", "Small Shield", st=12)).question.default == "block:small-shield"


def test_an_axe_parries_again_as_soon_as_it_is_readied_or_recovered():
    fight = duel(fighter("Axe", st=12), SWORD, "rapid-recovery").attack("bob", attack=15)
    assert "parry:axe" not in fight.end().attack("ann", attack=10).scores
    assert fight.do(Recover(figure="ann")).scores["parry:axe"] == 6
    fight.answer(defense=("parry:axe", 5)).end().maneuver("ready", "ready:axe").end()
    assert "parry:axe" in fight.attack("ann", attack=10).scores


def test_a_stun_or_a_fall_unreadies_only_an_unbalanced_weapon():
    for weapon, turns in [("Axe", 1), ("Broadsword", 0)]:
        bob = fighter(weapon, st=12)
        assert unready(hurt(duel(SWORD, bob), 6, "cr", knockdown=10), "bob") == turns
        assert unready(struck(bob, defense=("dodge", 17)), "bob") == turns


def test_sheathing_takes_two_turns_and_drawing_one():
    fight = duel(SWORD, SWORD).maneuver("ready", "sheathe:broadsword")
    assert unready(fight) == 1
    assert not fight.turn_of("ann").maneuver("ready", "sheathe:broadsword")["ann"].grips
    assert unready(fight.turn_of("ann").maneuver("ready", "draw:broadsword")) == 0


def test_picking_up_takes_two_turns():
    fight = duel(SWORD, SWORD).do(Drop(weapon="broadsword")).do(Shift(posture=Posture.CROUCHING))
    assert unready(fight.maneuver("ready", "pick-up:broadsword")) == 1


def test_a_shield_takes_its_pd_in_turns_to_put_on_and_gives_none_until_then():
    fight = duel(fighter("Medium Shield"), SWORD)
    fight.do(Equip(figure="ann", weapon="medium-shield", place="away"))
    for task, dodge in [("draw", 5), ("ready", 5), ("ready", 8)]:
        fight.maneuver("ready", f"{task}:medium-shield").end().attack("ann", attack=10)
        assert fight.scores["dodge"] == dodge
        fight.answer(defense=("dodge", 5)).end()


@pytest.mark.parametrize(("roll", "maneuver"), [(13, None), (14, "ready")])
def test_a_fast_draw_is_free_unless_it_fails(roll, maneuver):
    ann = fighter("Broadsword", skills={"Fast-Draw (Sword)": 12}, traits=["Combat Reflexes"])
    fight = duel(ann, SWORD).do(Equip(figure="ann", weapon="broadsword", place="away"))
    fight.do(FastDraw(weapon="broadsword"), fast_draw=roll)
    assert (unready(fight), fight.state.turn.maneuver) == (0, maneuver)


def test_a_fast_draw_needs_the_skill_for_that_weapon():
    fight = duel(fighter("Broadsword", "Dagger", skills={"Fast-Draw (Sword)": 12}), SWORD)
    with pytest.raises(Refused, match="no such weapon to fast-draw"):
        fight.do(FastDraw(weapon="dagger"))


def test_a_missed_kick_may_fall():
    fight = duel(fighter(), SWORD).attack("bob", weapon="kick", attack=9, balance=11)
    assert fight["ann"].posture is Posture.PRONE


def test_a_halberds_point_sticks_until_a_st_roll_frees_it():
    fight = duel(fighter("Halberd", st=13), fighter(ht=30), yards=3)
    fight.attack("bob", weapon="halberd", mode=1, attack=10, defense="none", damage=5)
    assert "halberd stuck" in fight["ann"].conditions
    fight.turn_of("ann").maneuver("ready", "free:halberd", pull_free=13)
    assert "halberd stuck" not in fight["ann"].conditions
