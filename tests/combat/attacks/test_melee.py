"""Reach, arcs, the modifiers of an attack, and the three defenses."""

import pytest

from arena import NORTH, NORTHEAST, SOUTH, SOUTHEAST, Arena, duel, fighter
from passado import Attack, Hex, Refused
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Equip, Retag, SetPosture
from passado.combat.gm.setup import Face, Paint, Reposition
from passado.dice import Dice
from passado.engine.questions import Choice
from passado.geometry import arc_of, in_melee_arc

SWORD = fighter("Broadsword", skill=14)
RAPIER = fighter("Rapier", skill=14)
GUARD = fighter("Broadsword", "Medium Shield", skill=14)
LEFT, RIGHT = SOUTH + 2, SOUTH - 2
"""Bob's facings that put Ann on that side of him."""


def struck(sheet, facing=SOUTH, by=SWORD, **attack):
    return duel(by, sheet).do(Face(figure="bob", facing=facing)).attack("bob", attack=9, **attack)


def in_place(arena):
    return {key.partition(":")[0]: v for key, v in reversed(arena.scores.items()) if "+" not in key}


class TestReach:
    @pytest.mark.parametrize(
        ("weapon", "mode", "yards"),
        [
            ("Broadsword", 0, [1]),
            ("Rapier", 0, [1, 2]),
            ("Greatsword", 1, [2]),
            ("Halberd", 0, [3]),
        ],
    )
    def test_a_weapon_works_only_at_its_reaches(self, weapon, mode, yards):
        def reaches(distance):
            arena = duel(fighter(weapon, st=13), SWORD, yards=distance)
            try:
                arena.attack("bob", weapon=weapon.lower(), mode=mode, approach=False)
            except Refused:
                return False
            return True

        assert [distance for distance in range(1, 5) if reaches(distance)] == yards

    def test_reach_c_spends_the_step_on_entering_the_hex(self):
        arena = duel(fighter("Dagger"), SWORD).attack("bob", attack=16)
        assert arena["ann"].hex == arena["bob"].hex
        with pytest.raises(Refused):
            arena.move((0, 1))
        with pytest.raises(Refused, match="out of reach"):
            duel(fighter("Dagger"), SWORD, yards=2).attack(
                "bob", maneuver="attack", weapon="dagger"
            )

    @pytest.mark.parametrize(("side", "skill"), [("Blue", 14), ("Red", 10)])
    def test_through_an_ally_is_free_and_past_a_foe_costs_4(self, side, skill):
        arena = duel(RAPIER, SWORD, yards=2).add("Cy", SWORD, (0, -1), side=side)
        assert arena.attack("bob").target == skill

    @pytest.mark.parametrize(("foes", "skill"), [([(0, -1)], 14), ([(0, -1), (1, -1)], 10)])
    def test_along_an_edge_it_takes_a_foe_on_each_side(self, foes, skill):
        arena = duel(RAPIER, SWORD).do(Reposition(places={"bob": (1, -2)}))
        for at in foes:
            arena.add("Cy", SWORD, at, side="Red")
        assert arena.attack("bob").target == skill

    def test_nothing_reaches_through_a_wall(self):
        arena = duel(RAPIER, SWORD, yards=2).do(Paint(hexes=[(0, -1)], terrain="wall"))
        with pytest.raises(Refused, match="out of reach"):
            arena.attack("bob", approach=False)

    def test_blows_go_into_a_narrower_front_than_they_are_seen_in(self):
        abreast = Hex(2, -1)
        assert arc_of(Hex(0, 0), NORTH, abreast) == "front"
        assert not in_melee_arc(Hex(0, 0), NORTH, abreast)
        assert [arc_of(Hex(0, 0), NORTH, Hex(*at)) for at in [(2, 0), (1, 1)]] == ["right", "back"]


class TestWildSwing:
    def wild(self, sheet, yards=1, **attack):
        arena = duel(sheet, SWORD, yards=yards).do(Face(figure="ann", facing=SOUTH))
        return arena.attack("bob", approach=False, **attack)

    @pytest.mark.parametrize(
        ("skill", "maneuver", "score"),
        [
            (12, "attack", 7),
            (18, "attack", 9),
            (12, "all-out-attack:determined", 7),
            (12, "move-and-attack", 7),
        ],
    )
    def test_it_is_at_5_off_and_at_most_9(self, skill, maneuver, score):
        assert self.wild(fighter("Broadsword", skill=skill), maneuver=maneuver).target == score

    def test_it_lands_at_random(self):
        assert self.wild(SWORD, location="neck", attack=9).asking == "location"

    def test_a_thrust_reaches_one_yard(self):
        with pytest.raises(Refused, match="one yard"):
            self.wild(RAPIER, yards=2, weapon="rapier")


@pytest.mark.parametrize(
    ("ann", "bob", "skill"),
    [
        (fighter("Broadsword", "Large Shield"), SWORD, 10),
        (fighter("Broadsword", st=8), SWORD, 10),
        (fighter("Broadsword"), fighter(size=1), 13),
        (fighter("Rapier", extra_load=30), SWORD, 11),
    ],
    ids=["large shield", "too weak", "size", "fencing under load"],
)
def test_other_modifiers(ann, bob, skill):
    assert duel(ann, bob).attack("bob").target == skill


def test_there_is_no_attack_or_feint_below_skill_3():
    arena = duel(fighter("Broadsword", skill=9), SWORD)
    with pytest.raises(Refused, match="under 3"):
        arena.attack("bob", location="skull")
    with pytest.raises(Refused, match="under 3"):
        arena.attack("bob", maneuver="feint", weapon="broadsword", modifier=-7)


def test_a_missed_kick_risks_a_fall():
    arena = duel(fighter(dx=12), SWORD).attack("bob", weapon="kick", attack=11, balance=13)
    assert arena.targets("attack") + arena.targets("balance") == [10, 12]
    assert arena["ann"].posture == "prone"


class TestArcs:
    def test_a_left_hander_s_sides_are_the_other_way_round(self):
        assert in_place(struck(GUARD.but(left_handed=True), RIGHT)) == {"dodge": 8, "block": 10}

    @pytest.mark.parametrize("side", [LEFT, RIGHT])
    def test_two_hands_parry_on_either_side(self, side):
        assert in_place(struck(fighter("Greatsword", st=12, skill=14), side))["parry"] == 8

    @pytest.mark.parametrize(
        ("trait", "facing", "scores"),
        [
            ("Peripheral Vision", RIGHT, {"dodge": 8, "parry": 10}),
            ("Peripheral Vision", LEFT, {"dodge": 10, "block": 12}),
            ("Peripheral Vision", NORTH, {"dodge": 6, "parry": 6}),
            ("360° Vision", NORTH, {"dodge": 8, "parry": 8}),
        ],
    )
    @pytest.mark.plays("peripheral-vision", "360-vision")
    def test_wider_vision(self, trait, facing, scores):
        assert in_place(struck(GUARD.but(traits={trait: 1}), facing)) == scores

    def test_running_round_to_the_back_counts_as_the_side_gone_round(self):
        arena = duel(SWORD, GUARD).move((1, -1), (1, -2), (0, -2))
        arena.attack("bob", maneuver="move-and-attack", attack=9)
        assert arc_of(arena["bob"].hex, SOUTH, arena["ann"].hex) == "back"
        assert in_place(arena) == {"dodge": 8, "block": 10}


def twice(sheet, defense, by=SWORD):
    arena = duel(by, sheet).attack("bob", maneuver="all-out-attack:double", attack=10)
    return arena.answer(defense=(defense, 7)).attack("bob", attack=10)


class TestDefenses:
    def test_dodges_are_unlimited_and_there_is_one_block_a_turn(self):
        assert twice(GUARD, "dodge").scores["dodge"] == 10
        arena = twice(GUARD, "block:medium-shield")
        assert "block:medium-shield" not in arena.scores
        arena.answer(defense=("dodge", 7)).turn_of("ann")
        assert "block:medium-shield" in arena.attack("bob", attack=10).scores

    @pytest.mark.parametrize(
        ("weapon", "traits", "penalty"),
        [
            ("Broadsword", [], 4),
            ("Rapier", [], 2),
            ("Broadsword", ["Trained by a Master"], 2),
            ("Rapier", ["Weapon Master"], 1),
        ],
    )
    @pytest.mark.plays("trained-by-a-master", "weapon-master")
    def test_a_second_parry(self, weapon, traits, penalty):
        parry = f"parry:{weapon.lower()}"
        assert twice(fighter(weapon, skill=14, traits=traits), parry).scores[parry] == 10 - penalty

    def test_an_unbalanced_weapon_cannot_parry_until_the_turn_after_it_attacks(self):
        arena = duel(fighter("Axe", st=11), SWORD).attack("bob", attack=15).end()
        assert "parry:axe" not in arena.attack("ann", attack=10).scores
        arena.answer(defense=("dodge", 7)).turn_of("bob")
        assert "parry:axe" in arena.attack("ann", attack=10).scores

    def test_an_unready_weapon_cannot_parry(self):
        arena = struck(SWORD).do(Equip(figure="bob", weapon="broadsword", place="unready"))
        assert "parry:broadsword" not in arena.scores

    @pytest.mark.parametrize(("weapon", "parries"), [("Shortsword", False), ("Quarterstaff", True)])
    def test_a_blow_heavier_than_basic_lift_takes_two_hands(self, weapon, parries):
        arena = struck(fighter(weapon, st=7), by=fighter("Maul", st=13))
        assert (f"parry:{weapon.lower()}" in arena.scores) == parries

    @pytest.mark.parametrize(
        ("quality", "breaks_on"), [("cheap", 5), ("good", 3), ("fine", 2), ("very fine", 1)]
    )
    def test_quality_changes_the_odds_of_breaking(self, quality, breaks_on):
        arena = struck(fighter(f"{quality} Rapier"), by=fighter("Maul", st=13))
        arena.answer(defense=("parry:rapier", 8), breakage=6)
        assert f"breaks on {breaks_on} or less" in arena.story

    def test_a_weapon_that_would_shatter_stops_nothing(self):
        assert "parry:dagger" not in struck(fighter("Dagger")).scores

    @pytest.mark.parametrize(
        ("skills", "mode", "parry"),
        [({}, 0, 5), ({}, 1, 8), ({"Brawling": 14}, 0, 7), ({"Karate": 14}, 0, 10)],
    )
    def test_bare_hands_against_a_weapon(self, skills, mode, parry):
        assert struck(fighter(skills=skills), mode=mode).scores["parry:punch"] == parry

    def test_a_failed_bare_handed_parry_offers_the_arm(self):
        arena = struck(fighter(), defense=("parry:punch", 12), arm_instead="arm", damage=2)
        assert "hit in the right arm" in arena.story

    @pytest.mark.parametrize(("skill", "score"), [("Brawling", 14), ("Karate", 10)])
    def test_a_blade_that_parries_a_fist_may_cut_the_arm(self, skill, score):
        arena = struck(SWORD, by=fighter(skills={skill: 12}), weapon="punch")
        arena.answer(defense=("parry:broadsword", 8), riposte=9)
        assert (arena.targets("riposte"), arena.question.dice) == ([score], Dice(1, 1))
        assert arena.answer(damage=2)["ann"].hp == 10 - 3

    def test_a_figure_that_defends_itself_takes_its_best(self):
        arena = Arena().add("Ann", SWORD, (0, 0))
        arena.add("Bob", RAPIER, (0, -1), SOUTH, "Red", defends_itself=True, player_rolls=False)
        assert arena.start().attack("bob", attack=10).targets("defense") == [13]

    def test_a_player_s_figure_is_not_preselected_to_retreat(self):
        assert struck(RAPIER).question.default == "parry:rapier"


class TestRetreat:
    @pytest.mark.parametrize(
        ("sheet", "defense", "bonus"),
        [
            (GUARD, "dodge", 3),
            (GUARD, "block:medium-shield", 1),
            (GUARD, "parry:broadsword", 1),
            (RAPIER, "parry:rapier", 3),
            (fighter(skills={"Boxing": 12}), "parry:punch", 3),
            (fighter(skills={"Brawling": 12}), "parry:punch", 1),
        ],
    )
    def test_the_bonus(self, sheet, defense, bonus):
        scores = struck(sheet).scores
        assert scores[f"{defense}+retreat"] - scores[defense] == bonus

    def test_it_goes_to_an_empty_hex_farther_off_and_turns_one_side_at_most(self):
        arena = struck(SWORD).add("Cy", SWORD, (0, -2), side="Red")
        assert set(arena.question.option("dodge+retreat").hexes) == {(1, -2), (-1, -1)}
        with pytest.raises(Refused, match="lit hexes"):
            arena.fight.choose(Choice(option="dodge+retreat", hexes=[(1, -1)]))
        arena.answer(defense=(Choice(option="dodge+retreat", hexes=[(1, -2)], turn=-3), 12))
        assert (arena["bob"].hex, arena["bob"].facing) == ((1, -2), SOUTHEAST)

    def test_a_wall_at_the_back_forbids_it(self):
        arena = struck(SWORD).do(Paint(hexes=[(0, -2), (1, -2), (-1, -1)], terrain="wall"))
        assert "a wall" in arena.question.option("retreat").reason

    @pytest.mark.parametrize(
        ("posture", "can"), [("kneeling", False), ("sitting", False), ("prone", True)]
    )
    def test_posture(self, posture, can):
        arena = struck(SWORD).do(SetPosture(figure="bob", posture=posture))
        assert ("dodge+retreat" in arena.scores) == can

    def test_not_when_stunned(self):
        arena = struck(SWORD).do(Afflict(figure="bob", condition="stunned"))
        assert "dodge+retreat" not in arena.scores

    def test_the_foe_may_follow_and_it_is_once_a_turn(self):
        arena = Arena().add("Ann", SWORD, (0, 0)).add("Cy", SWORD, (-1, -1), NORTHEAST)
        arena.add("Bob", SWORD, (0, -1), SOUTH, "Red").start()
        arena.attack("bob", attack=9, defense=("dodge+retreat", 9)).move((0, -1)).end()
        arena.attack("bob", attack=9)
        assert (arena.scores["dodge"], arena.question.option("retreat").reason) == (
            8,
            "one retreat a turn",
        )
        arena.answer(defense=("dodge", 7)).turn_of("ann").attack("bob", attack=9)
        assert (arena.scores["dodge"], arena.scores["dodge+retreat"]) == (8, 11)


def test_a_collision_is_not_told_as_a_second_blow():
    arena = Arena().add("Ann", fighter("Mace", st=14), (0, 0))
    arena.add("Bob", fighter(hp=30), (0, -1), SOUTH, "Red").add("Cy", SWORD, (0, -2), SOUTH, "Red")
    arena.start().turn_of("ann").do(Attack(foe="bob"), attack=9)
    arena.fight.choose("none")
    arena.answer(damage=12)
    assert arena.story.count("Bob is hit in") == arena.story.count("Bob takes the collision") == 1


def test_a_players_figure_is_not_set_to_retreat():
    arena = duel(SWORD, SWORD).do(Retag(figure="bob", player=True, player_rolls=False))
    assert arena.attack("bob", attack=9).question.default == "parry:broadsword"


def test_an_attack_ends_hiding():
    arena = Arena().add("Ann", SWORD, (0, 0)).add("Bob", SWORD, (0, -1), SOUTH, side="Red").start()
    assert not arena.do(Retag(figure="ann", hidden=True)).attack("bob")["ann"].tag.hidden
