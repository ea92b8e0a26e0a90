"""Every row of fourth edition's four critical tables, and critical defenses."""

import pytest

from arena import NORTH, duel, fighter
from passado import Refused
from passado.combat.gm.setup import Face
from passado.dice import Dice
from passado.model.sheet import Armor, Part

CLUB = fighter("Light Club", skill=20, st=12)
SWORD = fighter("Broadsword", skill=14)
FISTS = fighter(dx=12, st=13, hp=20)


def critical(row, location="torso", dr=3, damage=6, by=CLUB, facing=3):
    """The club does 1d+3 crushing."""
    armor = (Armor(name="Armor", covers=tuple(Part), dr=dr),)
    arena = duel(by, fighter("Broadsword", hp=100, st=100).but(armor=armor))
    arena.do(Face(figure="bob", facing=facing))
    arena.attack("bob", location=location, attack=3, critical=row)
    return arena.answer(damage=damage) if arena.asking == "damage" else arena


def injury(arena):
    return 100 - arena["bob"].hp


class TestHits:
    @pytest.mark.parametrize(
        ("row", "lost"),
        list(zip(range(3, 19), [15, 5, 9, 6, 3, 3, 3, 3, 3, 3, 3, 3, 6, 9, 5, 15], strict=True)),
    )
    def test_a_roll_of_6_against_dr_3(self, row, lost):
        arena = critical(row)
        assert injury(arena) == lost
        assert (arena.asking == "knockdown") == (row in (7, 13, 14))
        assert (arena["bob"].grips == ()) == (row == 12)

    def test_a_blow_that_is_stopped_is_no_major_wound_but_still_disarms(self):
        assert critical(7, dr=9).question is None
        assert critical(12, dr=9)["bob"].grips == ()

    def test_a_numbing_blow_doubles_shock_and_lames_a_limb_for_a_while(self):
        arena = duel(CLUB, fighter("Broadsword", ht=13))
        arena.attack("bob", location="arm", attack=3, critical=8, damage=4)
        assert arena["bob"].conditions == ["right arm numbed", "shock −8"]
        assert arena["bob"].grips == ()
        assert arena.turn_of("ann").turn_of("ann")["bob"].conditions == ["right arm numbed"]
        assert arena.turn_of("ann")["bob"].conditions == []

    def test_a_modifier_cannot_push_the_roll_off_the_table(self):
        arena = duel(CLUB, SWORD).attack("bob", attack=3, critical=18)
        arena.fight.revise("critical#1", modifier=2)
        assert "triple damage" in arena.story


class TestHeadBlows:
    @pytest.mark.parametrize(
        ("row", "lost"),
        list(zip(range(3, 19), [9, 4, 4, 12, 12, 3, 3, 3, 3, 3, 3, 3, 6, 9, 4, 15], strict=True)),
    )
    def test_a_roll_of_6_against_dr_3_on_the_face(self, row, lost):
        arena = critical(row, "face")
        assert injury(arena) == lost
        assert ("hit in the eye" in arena.story) == (row in (6, 7))
        assert ("deafened" in arena["bob"].conditions) == (row in (12, 13))
        assert (arena["bob"].grips == ()) == (row == 14)
        if row in (4, 5):
            assert (arena.asking, arena.target) == ("knockdown", 10 - 5)

    def test_from_behind_an_eye_hit_is_as_4(self):
        arena = critical(6, "skull", facing=NORTH)
        assert (injury(arena), arena.target) == ((6 - 3) * 4, 10 - 10)

    def test_an_edge_scars(self):
        arena = critical(12, "face", by=fighter("Broadsword", skill=20))
        assert "scarred" in arena["bob"].conditions

    def test_on_8_the_victim_loses_one_turn(self):
        arena = critical(8, "face").end()
        with pytest.raises(Refused, match="dazed"):
            arena.attack("ann")
        assert arena.turn_of("bob").attack("ann").asking == "attack"


def fumbled(sheet, *rows, foe=SWORD, **attack):
    return duel(sheet, foe).attack("bob", attack=18, fumble=rows, **attack)


def fate(arena, figure="ann"):
    if arena[figure].grips:
        return "held"
    return "dropped" if arena.state.dropped else "broken"


class TestArmedMisses:
    @pytest.mark.parametrize(
        ("row", "result"),
        [*((row, "broken") for row in (3, 4, 17, 18)), *((row, "dropped") for row in (9, 10, 11))],
    )
    def test_the_weapon_is_lost(self, row, result):
        assert fate(fumbled(SWORD, row)) == result

    @pytest.mark.parametrize("weapon", ["Light Club", "fine Broadsword"])
    def test_a_stout_weapon_breaks_only_on_a_second_such_roll(self, weapon):
        assert fate(fumbled(fighter(weapon), 3, 17)) == "broken"
        assert fate(fumbled(fighter(weapon), 3, 7)) == "dropped"

    def test_a_cheap_weapon_breaks_when_dropped(self):
        assert fate(fumbled(fighter("cheap Broadsword"), 10)) == "broken"

    @pytest.mark.parametrize(("row", "lost"), [(5, 6), (6, 3)])
    def test_hitting_oneself(self, row, lost):
        arena = fumbled(fighter("Broadsword", hp=20), row, damage=4)
        assert arena["ann"].hp == 20 - lost
        assert any(f"t {limb}, and" in arena.story for limb in ("arm", "leg"))

    def test_a_point_rolls_again_once(self):
        assert fumbled(fighter("Rapier"), 5, 16)["ann"].posture == "prone"
        assert fumbled(fighter("Rapier"), 5, 6).asking == "damage"

    @pytest.mark.parametrize("row", [7, 13])
    def test_off_balance(self, row):
        arena = fumbled(SWORD, row)
        with pytest.raises(Refused, match="off balance"):
            arena.move((0, 1))
        assert arena.end().attack("ann", attack=9).scores["dodge"] == 6
        assert arena.answer(defense=("dodge", 6)).end()["ann"].conditions == []

    @pytest.mark.parametrize("row", [8, 12])
    def test_one_more_ready(self, row):
        assert fumbled(SWORD, row)["ann"].grips[0].unready == 1
        assert fumbled(fighter("Maul", st=13), row)["ann"].grips[0].unready == 2

    def test_a_swung_weapon_flies_and_a_thrust_one_drops(self):
        arena = fumbled(SWORD, 14, foe=fighter(dx=11))
        [flown] = arena.state.dropped
        assert flown.hex.q == 0 and 1 <= abs(flown.hex.r) <= 6
        assert fumbled(SWORD, 14, mode=1).state.dropped[0].hex == (0, 0)

    def test_whoever_is_where_it_lands_must_duck(self):
        arena = duel(SWORD, fighter(dx=11))
        for r in (*range(-6, -1), *range(1, 7)):
            arena.add("Cy", fighter(dx=11), (0, r))
        arena.attack("bob", attack=18, fumble=14, duck=12, damage=4)
        assert arena.targets("duck") == [11]
        assert min(figure.hp for figure in arena.state.figures.values()) == 10 - 3

    def test_a_strained_arm_keeps_its_weapon_but_cannot_use_it(self):
        arena = fumbled(SWORD, 15).turn_of("ann")
        assert fate(arena) == "held"
        with pytest.raises(Refused, match="crippled"):
            arena.attack("bob", weapon="broadsword")

    def test_falling(self):
        assert fumbled(SWORD, 16)["ann"].posture == "prone"


class TestUnarmedMisses:
    @pytest.mark.parametrize(
        ("rows", "condition"),
        [
            ((3, 18), "unconscious"),
            ((4, 17), "right arm strained"),
            ((9, 10, 11), "off balance"),
            ((13,), "guard down"),
        ],
    )
    def test_conditions(self, rows, condition):
        for row in rows:
            ann = fumbled(FISTS, row, weapon="punch")["ann"]
            assert ([c for c in ann.conditions if c != "close combat"], ann.hp) == (
                [condition],
                20 - (row in (4, 17)),
            )

    @pytest.mark.parametrize(("row", "lost"), [(5, 4), (6, 2), (16, 4)])
    def test_hitting_an_obstacle(self, row, lost):
        arena = fumbled(FISTS, row, weapon="punch")
        assert arena.question.dice == Dice(1)
        assert arena.answer(damage=4)["ann"].hp == 20 - lost
        assert "right hand" in arena.story

    def test_running_onto_a_point_takes_its_damage_at_one_s_own_st(self):
        arena = fumbled(FISTS, 5, foe=fighter("Rapier"), weapon="punch")
        assert arena.question.dice == Dice(1, 1)
        assert "impaling" in arena.answer(damage=2).story

    @pytest.mark.parametrize("row", [7, 14])
    def test_stumbling_past(self, row):
        ann = fumbled(FISTS, row, weapon="punch")["ann"]
        assert (ann.hex, ann.facing) == ((0, -2), NORTH)

    def test_falling(self):
        assert fumbled(FISTS, 8, weapon="punch")["ann"].posture == "prone"

    @pytest.mark.parametrize(("weapon", "target"), [("punch", 12), ("kick", 8)])
    def test_tripping(self, weapon, target):
        arena = fumbled(FISTS, 12, weapon=weapon, balance=target + 1)
        assert (arena.targets("balance"), arena["ann"].posture) == ([target], "prone")
        assert arena.question is None

    def test_a_lowered_guard_costs_2_and_doubles_evaluation(self):
        arena = duel(SWORD, FISTS).maneuver("evaluate", "bob").end()
        arena.attack("ann", weapon="punch", attack=18, fumble=13).end().attack("bob", attack=9)
        assert (arena.targets("attack")[-1], arena.scores["dodge"]) == (14 + 2, 8 - 2)

    def test_a_lowered_guard_doubles_a_feint_already_made(self):
        arena = duel(SWORD, FISTS).attack("bob", maneuver="feint", feint=12, resist_feint=12).end()
        arena.attack("ann", weapon="punch", attack=18, fumble=13).end().attack("bob", attack=9)
        assert arena.scores["dodge"] == 8 - 2 - 2 * 2

    def test_a_torn_muscle(self):
        arena = fumbled(FISTS, 15, weapon="punch", tear=1)
        assert arena["ann"].hp == 19
        assert arena.end().attack("ann", attack=9).scores["dodge"] == 8 - 1
        arena.answer(defense=("dodge", 7)).end().attack("bob", weapon="punch", attack=13)
        arena.turn_of("ann").attack("bob", weapon="punch", attack=13)
        assert arena.targets("attack")[-2:] == [12 - 3 - 1, 12 - 3]
        assert (
            arena.end()
            .attack("ann", attack=9)
            .question.option("parry:punch")
            .detail.count("− 2 torn muscle")
        )


class TestDefenses:
    def defended(self, *defense, **answers):
        arena = duel(SWORD, fighter("Broadsword", "Medium Shield", skill=14))
        return arena.attack("bob", attack=9, defense=defense, **answers)

    def test_a_critical_success_sends_the_attacker_to_the_table(self):
        assert fate(self.defended("dodge", 4, fumble=10)) == "dropped"

    def test_a_fumbled_dodge_falls(self):
        assert self.defended("dodge", 18, damage=2)["bob"].posture == "prone"

    def test_a_fumbled_block_unreadies_the_shield(self):
        bob = self.defended("block:medium-shield", 18, damage=2)["bob"]
        assert bob.grip("medium-shield").unready == 1

    def test_a_fumbled_parry_rolls_on_the_table_and_flings_nothing(self):
        arena = self.defended("parry:broadsword", 18, fumble=14, damage=2)
        assert [(each.owner, each.hex) for each in arena.state.dropped] == [("bob", (0, -1))]

    def test_a_bare_handed_parrier_who_stumbles_falls(self):
        arena = duel(SWORD, FISTS).attack("bob", attack=9, defense=("parry:punch", 18), fumble=7)
        assert (arena["bob"].hex, arena["bob"].posture) == ((0, -1), "prone")
