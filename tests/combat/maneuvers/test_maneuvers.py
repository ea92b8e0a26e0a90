"""Turn order, surprise, and what each of fourth edition's maneuvers allows."""

import pytest

from arena import NORTH, NORTHEAST, SOUTH, SOUTHEAST, Arena, duel, fighter
from passado import Refused, StartFight
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Equip, Hurt, SetPosture
from passado.combat.gm.setup import Face
from passado.combat.maneuvers.posture import Shift
from passado.combat.maneuvers.ready import Drop
from passado.combat.sequence.surprise import Surprise
from passado.dice import Dice
from passado.importers.statblock import read_statblock

SWORD = fighter("Broadsword", skill=14)
GUARD = fighter("Broadsword", "Small Shield", skill=14)


def test_a_dead_heat_is_drawn_once_and_stands():
    def orders(seed):
        arena = Arena(seed=seed).add("A", SWORD, (0, 0)).add("B", SWORD, (3, 0)).do(StartFight())
        return tuple(arena.end().state.actor.id for _ in range(4))

    assert {orders(seed) for seed in range(8)} == {tuple("abab"), tuple("baba")}


class TestSurprise:
    def test_total_surprise_freezes_and_then_allows_plain_iq_rolls(self):
        arena = duel(SWORD, fighter(iq=11)).do(Surprise(side="Red")).rig("freeze", 2)
        assert arena.attack("bob", attack=10).scores["dodge"] == 8 - 4
        arena.answer(defense="none", damage=2).end().end()
        assert (arena.state.round, arena.rolls("recover")) == (3, [])
        arena.end(recover=12).end(recover=11)
        assert arena.targets("recover") == [11, 11]
        assert arena.end()["bob"].conditions == []

    @pytest.mark.plays("combat-reflexes")
    def test_combat_reflexes_never_freezes(self):
        arena = duel(SWORD, fighter(traits=["Combat Reflexes"])).do(Surprise(side="Red"))
        assert arena.end().target == 10 + 6

    def test_the_losers_of_initiative_get_1_for_each_earlier_try(self):
        arena = duel(fighter(iq=11, traits=["Combat Reflexes"], skills={"Tactics": 20}), fighter())
        arena.do(Surprise()).rig("initiative", 1)
        assert [roll.dice for roll in arena.rolls("initiative")] == ["1d+5", "1d"]
        arena.end(recover=15).end(recover=15).end(recover=12)
        assert arena.targets("recover") == [10, 11, 12]

    def test_a_follower_s_reflexes_give_1_and_no_leader_costs_2(self):
        arena = (
            Arena().add("Ann", fighter(iq=12), (0, 0)).add("Dog", fighter(iq=4), (5, 0), 0, "Red")
        )
        arena.add("Cy", fighter(traits=["Combat Reflexes"]), (1, 0)).do(Surprise())
        assert [roll.dice for roll in arena.rolls("initiative")] == ["1d+2", "1d-2"]

    def test_a_tie_surprises_nobody(self):
        arena = duel(SWORD, SWORD).do(Surprise())
        arena.rig("initiative", arena.rolls("initiative")[0].total)
        assert arena["ann"].conditions == arena["bob"].conditions == []


class TestAttack:
    def test_the_step_comes_before_or_after_but_not_both(self):
        arena = duel(SWORD, SWORD, yards=2).attack("bob", attack=16)
        assert (arena["ann"].hex, arena.state.turn.maneuver) == ((0, -1), "attack")
        with pytest.raises(Refused):
            arena.move((0, 0))
        assert duel(SWORD, SWORD).attack("bob", attack=16).move((0, 1))["ann"].hex == (0, 1)

    def test_a_long_step_can_be_split(self):
        arena = duel(fighter("Broadsword", basic_move=11), SWORD, yards=2).attack("bob", attack=16)
        assert arena.move((0, 0))["ann"].hex == (0, 0)

    def test_there_is_only_one(self):
        with pytest.raises(Refused, match="no attack left"):
            duel(SWORD, SWORD).attack("bob", attack=16).attack("bob")

    def test_defenses_are_never_given_up_unasked(self):
        with pytest.raises(Refused, match="choose it"):
            duel(SWORD, SWORD, yards=3).attack("bob")


class TestAllOutAttack:
    def test_determined_gives_4_and_leaves_no_defense_for_one_turn(self):
        arena = duel(SWORD, SWORD).attack("bob", maneuver="all-out-attack:determined", attack=17)
        assert arena.targets("attack") == [18]
        assert arena.end().attack("ann", attack=10).asking == "damage"
        assert arena.answer(damage=2).end().end().attack("ann", attack=10).asking == "defense"

    @pytest.mark.parametrize(("st", "dice"), [(10, Dice(1, 3)), (18, Dice(3, 4))])
    def test_strong_gives_2_or_1_a_die(self, st, dice):
        arena = duel(fighter("Broadsword", st=st), SWORD)
        arena.attack("bob", maneuver="all-out-attack:strong", attack=10, defense="none")
        assert arena.question.dice == dice

    def test_double_is_at_one_foe_with_a_weapon_that_stays_ready(self):
        arena = duel(fighter("Maul", st=13), SWORD, yards=2).add("Cy", SWORD, (2, -2), side="Red")
        arena.attack("bob", maneuver="all-out-attack:double", attack=16)
        with pytest.raises(Refused, match="aimed at Bob"):
            arena.attack("cy")
        with pytest.raises(Refused, match="not ready"):
            arena.attack("bob", weapon="maul")

    def test_feint_and_attack_at_once(self):
        arena = duel(SWORD, SWORD)
        arena.attack("bob", maneuver="all-out-attack:feint", feint=10, resist_feint=14)
        assert arena.attack("bob", attack=10).scores["dodge"] == 8 - 4
        arena.answer(defense="none", damage=2).turn_of("ann")
        assert arena.attack("bob", attack=10).scores["dodge"] == 8

    @pytest.mark.parametrize(("move", "hexes"), [(5, 3), (2, 2), (8, 4)])
    def test_it_goes_half_move_or_two_hexes(self, move, hexes):
        arena = duel(fighter(basic_move=move), SWORD, yards=9).maneuver("all-out-attack:strong")
        with pytest.raises(Refused):
            arena.move((0, -1 - hexes))
        assert arena.move((0, -hexes))["ann"].hex == (0, -hexes)

    def test_it_goes_forward_only_and_before_the_blow(self):
        arena = duel(SWORD, SWORD, yards=3).maneuver("all-out-attack:strong")
        with pytest.raises(Refused):
            arena.move((0, 1))
        with pytest.raises(Refused):
            arena.move((0, -1), facing=NORTHEAST)
        with pytest.raises(Refused, match="before the action"):
            arena.attack("bob", attack=16).move((1, -3))

    def test_it_may_turn_on_the_spot_instead(self):
        arena = duel(SWORD, SWORD).do(Face(figure="ann", facing=SOUTH))
        assert arena.attack("bob", maneuver="all-out-attack:determined").target == 18


def test_move_and_attack_may_go_on_moving_and_loses_parry_and_retreat():
    arena = duel(GUARD, SWORD, yards=3).attack("bob", maneuver="move-and-attack", attack=12)
    arena.move((1, -3), facing=5).end().attack("ann", attack=10)
    assert set(arena.scores) == {"dodge", "block:small-shield"}


class TestAllOutDefense:
    def test_increased_adds_2_to_the_one_named(self):
        arena = duel(GUARD, SWORD).maneuver("all-out-defense:block").end().attack("ann", attack=10)
        plain = [arena.scores[key] for key in ("dodge", "parry:broadsword", "block:small-shield")]
        assert plain == [9, 11, 13]

    def test_only_increased_dodge_moves_half_and_then_faces_any_way(self):
        arena = duel(SWORD, SWORD, yards=9).maneuver("all-out-defense:parry")
        with pytest.raises(Refused):
            arena.move((0, -2))
        arena.maneuver("all-out-defense:dodge").move((0, -3), facing=SOUTH)
        assert arena["ann"].facing == SOUTH

    def test_double_tries_a_different_defense(self):
        arena = duel(SWORD, SWORD).maneuver("all-out-defense:double").end()
        arena.attack("ann", attack=10, defense=("parry:broadsword", 12))
        assert "parry:broadsword" not in arena.scores
        assert arena.answer(defense=("dodge", 12)).asking == "damage"

    def test_it_is_offered_after_a_short_move(self):
        arena = duel(SWORD, SWORD, yards=4).move((0, -3)).end(end_turn="all-out-defense:dodge")
        assert arena.attack("ann", attack=10).scores["dodge"] == 10


class TestFeint:
    def feinted(self):
        arena = Arena().add("Ann", SWORD, (0, 0)).add("Cy", SWORD, (1, -1), 4)
        arena.add("Bob", SWORD, (0, -1), SOUTH, "Red").start()
        return arena.attack("bob", maneuver="feint", feint=10, resist_feint=13)

    def test_it_covers_both_blows_of_the_next_turn_and_no_more(self):
        arena = self.feinted().turn_of("ann")
        for _ in range(2):
            arena.attack("bob", maneuver="all-out-attack:double", attack=9, defense=("dodge", 5))
        arena.turn_of("ann").attack("bob", attack=9, defense=("dodge", 5))
        assert arena.targets("defense") == [5, 5, 8]

    def test_allies_gain_nothing(self):
        assert self.feinted().end().attack("bob", attack=10).scores["dodge"] == 8

    def test_a_failure_asks_nothing_of_the_foe(self):
        assert duel(SWORD, SWORD).attack("bob", maneuver="feint", feint=15).question is None

    @pytest.mark.parametrize(
        ("foe", "score"),
        [
            (fighter("Broadsword", dx=13), 13),
            (fighter("Broadsword", "Small Shield", skills={"Shield": 15}), 15),
            (fighter(skills={"Karate": 14}), 14),
        ],
    )
    def test_the_foe_resists_with_the_best_it_has(self, foe, score):
        assert duel(SWORD, foe).attack("bob", maneuver="feint", feint=9).target == score

    def test_it_must_be_seen(self):
        with pytest.raises(Refused, match="cannot see"):
            duel(SWORD, SWORD).do(Face(figure="bob", facing=NORTH)).attack("bob", maneuver="feint")


class TestEvaluate:
    @pytest.mark.parametrize(("turns", "bonus"), [(1, 1), (3, 3), (4, 3)])
    def test_it_builds_up_to_3_and_is_spent_on_the_next_turn(self, turns, bonus):
        arena = duel(SWORD, SWORD)
        for _ in range(turns):
            arena.maneuver("evaluate", "bob").turn_of("ann")
        arena.attack("bob", attack=12, defense=("dodge", 8))
        arena.turn_of("ann").attack("bob", attack=16)
        assert arena.targets("attack") == [14 + bonus, 14]

    def test_the_foe_must_be_within_a_move_and_attack(self):
        duel(SWORD, SWORD, yards=6).maneuver("evaluate", "bob")
        with pytest.raises(Refused, match="near enough"):
            duel(SWORD, SWORD, yards=7).maneuver("evaluate", "bob")


class TestAimAndConcentrate:
    def test_aim_builds_and_is_lost_by_defending(self):
        arena = duel(fighter("Crossbow"), SWORD)
        for bonus in (4, 5, 6, 6):
            assert arena.maneuver("aim", "bob")["ann"].conditions == [f"aiming +{bonus}"]
            arena.turn_of("ann")
        arena.maneuver("aim", "bob").end().attack("ann", attack=10, defense=("dodge", 8))
        assert arena["ann"].conditions == []

    def test_injury_calls_for_will_to_keep_aiming(self):
        arena = duel(fighter("Crossbow", will=12), SWORD).maneuver("aim", "bob")
        assert arena.do(Hurt(figure="ann", dice=Dice(0, 1))).target == 12
        assert "aiming +4" not in arena.answer(will=13)["ann"].conditions

    def test_defending_calls_for_will_less_3_to_keep_concentrating(self):
        arena = duel(fighter(will=12), SWORD).maneuver("concentrate").end()
        assert arena.attack("ann", attack=10, defense=("dodge", 8)).target == 9
        arena.answer(will=10).end().maneuver("concentrate")
        assert arena["ann"].conditions == ["concentrating 1 s"]


class TestReady:
    def test_drawing_fills_the_free_hand_which_is_clumsy(self):
        arena = duel(fighter("Broadsword", "Shortsword", skill=14), SWORD)
        arena.maneuver("ready", "draw:shortsword").end().attack("ann", attack=10)
        assert (arena.scores["parry:broadsword"], arena.scores["parry:shortsword"]) == (10, 8)
        arena.answer(defense=("dodge", 8)).end()
        assert arena.attack("bob", weapon="shortsword").target == 10

    @pytest.mark.plays("ambidexterity")
    def test_ambidexterity_has_no_off_hand(self):
        arena = duel(fighter("Broadsword", "Shortsword", traits=["Ambidexterity"]), SWORD)
        arena.do(Equip(figure="ann", weapon="shortsword", place="off"))
        assert arena.attack("bob", weapon="shortsword").target == 12

    def test_picking_up_takes_a_low_posture(self):
        arena = duel(SWORD, SWORD).do(Drop(weapon="broadsword"))
        with pytest.raises(Refused, match="crouch or kneel"):
            arena.maneuver("ready", "pick-up:broadsword")
        arena.do(Shift(posture="kneeling")).maneuver("ready", "pick-up:broadsword")
        assert arena["ann"].grip("broadsword") and not arena.state.dropped

    def test_a_shield_takes_as_many_turns_as_its_bonus(self):
        arena = duel(fighter("Large Shield"), SWORD)
        arena.do(Equip(figure="ann", weapon="large-shield", place="away"))
        for choice in ("draw", "ready", "ready"):
            arena.maneuver("ready", f"{choice}:large-shield").end()
            arena.attack("ann", attack=10, defense=("dodge", 8)).end()
        assert arena.targets("defense") == [8, 8, 11]

    def test_a_starred_reach_takes_a_ready_to_change(self):
        arena = duel(fighter("Spear"), SWORD)
        with pytest.raises(Refused, match="out of reach"):
            arena.attack("bob", weapon="spear", approach=False)
        arena.maneuver("ready", "reach-1:spear").turn_of("ann")
        assert arena.attack("bob", weapon="spear", approach=False).target == 12

    @pytest.mark.parametrize(("st", "unready"), [(18, 1), (24, 0)])
    def test_the_strong_can_use_a_two_handed_weapon_in_one_hand(self, st, unready):
        arena = duel(fighter("Greatsword", st=st), SWORD).maneuver("ready", "grip:greatsword")
        grip = arena.turn_of("ann").attack("bob", attack=16)["ann"].grip("greatsword")
        assert (grip.hand, grip.unready) == ("main", unready)

    def test_the_weak_cannot(self):
        arena = duel(fighter("Greatsword", st=17), SWORD)
        with pytest.raises(Refused):
            arena.maneuver("ready", "grip:greatsword")
        with pytest.raises(Refused, match="both hands"):
            arena.do(Equip(figure="ann", weapon="greatsword", place="main"))
            arena.attack("bob", weapon="greatsword")

    @pytest.mark.parametrize(("st", "unready"), [(17, 1), (18, 0)])
    def test_a_great_axe_stays_ready_at_half_as_much_st_again(self, st, unready):
        arena = duel(fighter("Great Axe", st=st), SWORD, yards=2).attack("bob", attack=16)
        assert arena["ann"].grip("great-axe").unready == unready


class TestPosture:
    def test_lying_down_takes_one_turn_and_two_hexes_and_getting_up_takes_two_turns(self):
        arena = duel(SWORD, SWORD).maneuver("change-posture", "prone").turn_of("ann")
        assert arena["ann"].hexes == ((0, 0), (0, 1))
        with pytest.raises(Refused, match="first"):
            arena.maneuver("change-posture", "standing")
        arena.maneuver("change-posture", "kneeling:other-hex")
        assert arena["ann"].hexes == ((0, 1),)
        assert arena.turn_of("ann").maneuver("change-posture", "standing")["ann"].posture.upright

    def test_it_allows_no_movement(self):
        with pytest.raises(Refused):
            duel(SWORD, SWORD).move((0, 1)).maneuver("change-posture", "prone")

    def test_rising_from_the_knees_is_the_whole_of_a_step(self):
        arena = duel(SWORD, SWORD).do(SetPosture(figure="ann", posture="kneeling"))
        arena.do(Shift(posture="standing")).attack("bob", attack=16)
        assert arena.targets("attack") == [14]
        with pytest.raises(Refused):
            arena.move((0, 1))

    def test_crouching_is_free_after_a_step_but_not_after_a_run(self):
        duel(SWORD, SWORD, yards=5).move((0, -1)).do(Shift(posture="crouching"))
        with pytest.raises(Refused, match="more than a step"):
            duel(SWORD, SWORD, yards=5).move((0, -2)).do(Shift(posture="crouching"))

    @pytest.mark.parametrize(
        ("posture", "attack", "defense"),
        [
            ("crouching", -2, 0),
            ("kneeling", -2, -2),
            ("sitting", -2, -2),
            ("crawling", -4, -3),
            ("prone", -4, -3),
            ("face up", -4, -3),
        ],
    )
    def test_each_has_its_modifiers(self, posture, attack, defense):
        arena = duel(fighter("Long Knife", skill=14), SWORD)
        arena.do(SetPosture(figure="ann", posture=posture)).attack("bob", attack=13).end()
        assert arena.targets("attack") == [14 + attack]
        assert arena.attack("ann", attack=10).scores["dodge"] == 8 + defense

    def test_a_crawler_has_only_reach_c(self):
        arena = duel(SWORD, SWORD).do(SetPosture(figure="ann", posture="crawling"))
        with pytest.raises(Refused, match="out of reach"):
            arena.attack("bob", weapon="broadsword")


def test_a_stunned_figure_must_do_nothing_and_recovers_for_its_next_turn():
    arena = duel(fighter("Broadsword", ht=11), SWORD).do(Afflict(figure="ann", condition="stunned"))
    for deed in (lambda: arena.attack("bob"), lambda: arena.move(facing=SOUTHEAST)):
        with pytest.raises(Refused, match="stunned"):
            deed()
    arena.end(recover=12).attack("ann", attack=10)
    assert "dodge+retreat" not in arena.scores
    arena.answer(defense="none", damage=2).end(recover=11).attack("ann", attack=10)
    assert (arena.targets("recover"), arena.scores["dodge"]) == ([11, 11], 8 - 4)
    assert arena.answer(defense="none", damage=2).end().attack("bob").asking == "attack"


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(("maneuver", "times"), [("all-out-attack:feint", 1), ("feint", 0)])
def test_a_feint_that_gives_up_defenses_says_so(edition, maneuver, times):
    arena = duel(SWORD, SWORD, edition=edition).attack("bob", maneuver=maneuver, feint=15)
    if times:
        arena.attack("bob", attack=15)
    assert arena.story.count("Ann chooses") == arena.story.count("chooses All-Out Attack") == times


def test_one_with_no_parry_cannot_raise_it():
    wolf = read_statblock("Wolf\nST 10; DX 12; IQ 4; HT 12.\nTraits: Quadruped; Sharp Teeth.").sheet
    with pytest.raises(Refused, match="nothing to parry with"):
        duel(wolf, fighter()).maneuver("all-out-defense:parry")
    assert duel(fighter(), wolf).maneuver("all-out-defense:parry")["ann"].maneuver
