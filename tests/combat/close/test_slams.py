"""Slams, shoves and attacks on weapons."""

import pytest

from arena import duel, fighter
from passado import Attack, Refused
from passado.views.attack_card import attack_card

BRUTE = fighter(st=14, dx=12)
PLAIN = fighter()
SWORD = fighter("Broadsword", skill=14)
RAPIER = fighter("Rapier", skill=16, dx=12)

both_editions = pytest.mark.parametrize("edition", [3, 4])


def slam(ann=BRUTE, bob=PLAIN, yards=5, edition=4, technique="slam", **answers):
    arena = duel(ann, bob, yards=yards, edition=edition)
    return arena.attack("bob", technique=technique, maneuver="move-and-attack", **answers)


def dice(arena):
    return [roll.dice for roll in arena.rolls("damage")]


class TestSlam:
    @both_editions
    def test_the_rule_sheets_example(self, edition):
        arena = slam(
            fighter(st=14, ht=14, dx=12), edition=edition, attack=10, defense="none", damage=(4, 2)
        )
        assert (arena.targets("attack"), dice(arena)) == ([12], ["1d-1", "1d-2"])
        assert (arena["bob"].sheet.hp - arena["bob"].hp, arena["bob"].posture) == (4, "prone")
        assert (arena["ann"].sheet.hp - arena["ann"].hp, arena["ann"].posture) == (2, "standing")
        assert arena.question is None

    @pytest.mark.parametrize(
        ("damage", "asking", "posture"),
        [
            ((3, 2), "balance", "standing"),
            ((0, 0), "balance", "standing"),
            ((2, 3), None, "standing"),
            ((1, 2), None, "prone"),
        ],
    )
    def test_who_falls(self, damage, asking, posture):
        arena = slam(attack=10, defense="none", damage=damage)
        assert (arena.asking, arena["ann"].posture, arena["bob"].posture) == (
            asking,
            posture,
            "standing",
        )

    def test_a_foe_met_head_on_adds_its_own_speed(self):
        arena = duel(BRUTE, PLAIN, yards=8).end().move((0, -4)).end()
        card = attack_card(
            arena.game, Attack(foe="bob", technique="slam", maneuver="move-and-attack")
        )
        assert card.hints[0].startswith("Speed 4 + 4 head-on: deals 1d cr, and takes 1d-1 cr.")

    @pytest.mark.parametrize(("yards", "ends"), [(2, (0, -4)), (4, (0, -5)), (5, (0, -5))])
    def test_past_a_dodge_it_runs_on_as_far_as_its_move_allows(self, yards, ends):
        arena = slam(yards=yards, attack=10, defense=("dodge", 6))
        assert arena["ann"].hex == ends

    def test_it_weighs_st_pounds_against_a_parry(self):
        arena = slam(fighter(st=21), SWORD, attack=10)
        assert "21 lb is too heavy" in arena.question.option("parry:broadsword").reason

    def test_it_cannot_start_inside_the_hex(self):
        with pytest.raises(Refused, match="run-up"):
            duel(BRUTE, PLAIN).move((0, -1)).turn_of("ann").attack("bob", technique="slam")

    def test_a_flying_tackle_reaches_farther_and_ends_on_the_ground(self):
        arena = slam(yards=6, technique="flying-tackle", attack=10, defense=("dodge", 6))
        assert (arena.targets("attack"), arena["ann"].posture) == ([12 + 4], "prone")

    def test_a_shield_adds_its_bonus_and_takes_the_return(self):
        ann = fighter("Medium Shield", skill=13, st=14)
        arena = slam(ann, technique="shield-rush", attack=10, defense="none", damage=(4, 2))
        assert (arena.targets("attack"), dice(arena)[0], arena["ann"].hp) == ([13], "1d+1", 14)
        assert "Ann’s medium shield takes no harm." in arena.story


class TestShove:
    def test_thrust_doubled_is_knockback_and_no_more(self):
        arena = duel(BRUTE, PLAIN)
        arena.attack("bob", technique="shove", attack=10, defense="none", damage=4, balance=9)
        assert (dice(arena), arena["bob"].hex, arena["bob"].hp) == (["1d"], (0, -2), 10)

    @both_editions
    def test_one_hand_is_at_minus_1_a_die(self, edition):
        arena = duel(BRUTE, PLAIN, edition=edition)
        arena.attack("bob", technique="shove", mode=1, attack=10, defense="none", damage=3)
        assert dice(arena) == ["1d-1"]
        assert "Bob does not budge." in arena.story


class TestAtWeapons:
    @pytest.mark.parametrize(
        ("weapon", "penalty"),
        [("Dagger", -5), ("9mm Pistol", -5), ("Broadsword", -4), ("Rapier", -3), ("Shotgun", -3)],
    )
    def test_the_penalty_goes_by_size(self, weapon, penalty):
        bob = fighter(weapon, st=12)
        assert duel(SWORD, bob).attack("bob", technique="break-weapon").target == 14 + penalty
        assert duel(SWORD, bob).attack("bob", technique="disarm").target == 14 + penalty - 2
        assert duel(RAPIER, bob).attack("bob", technique="disarm").target == 16 + penalty

    def test_only_that_weapon_parries_and_the_shield_is_no_help(self):
        bob = fighter("Broadsword", "Medium Shield", skill=14)
        arena = duel(RAPIER, bob).attack("bob", technique="disarm", attack=9)
        assert arena.scores == {
            "parry:broadsword": 10,
            "parry:broadsword+retreat": 11,
            "dodge": 8,
            "dodge+retreat": 11,
        }

    @both_editions
    @pytest.mark.parametrize(("roll", "unready"), [(11, None), (12, 1), (14, 1), (15, 0)])
    def test_a_disarm_is_a_contest_of_skill(self, edition, roll, unready):
        arena = duel(fighter("Broadsword", skill=16), SWORD, edition=edition)
        arena.attack("bob", technique="disarm", attack=9, defense="none", wrestle=roll, resist=10)
        grip = arena["bob"].grip("broadsword")
        assert (grip and grip.unready) == unready
        assert [d.hex.distance(arena["bob"].hex) for d in arena.state.dropped] == [1] * (
            grip is None
        )

    def test_strength_and_two_hands_help_the_owner(self):
        arena = duel(RAPIER, fighter("Greatsword", skill=12, st=14))
        assert (
            arena.attack("bob", technique="disarm", attack=9, defense="none", wrestle=9).target
            == 12 + 4 + 2
        )

    def test_a_critical_failure_disarms_the_attacker(self):
        arena = duel(RAPIER, SWORD)
        arena.attack("bob", technique="disarm", attack=9, defense="none", wrestle=18, resist=10)
        assert not arena["ann"].grips and arena["bob"].grips

    def test_damage_adds_up_until_the_weapon_breaks(self):
        arena = duel(fighter("Broadsword", skill=16, st=14), SWORD)
        blow = {"technique": "break-weapon", "attack": 9, "defense": "none", "damage": 10}
        # 3 lb of steel has DR 6 and 12 HP, and each cut takes (10 − 6) × 1.5.
        assert arena.attack("bob", **blow)["bob"].conditions == ["broadsword at 6 of 12 HP"]
        arena.turn_of("ann").attack("bob", **blow)
        assert (arena["bob"].grips, arena["bob"].conditions, arena.state.dropped) == ((), [], ())

    def grabbed(self):
        arena = duel(BRUTE, fighter("Large Knife", skill=14))
        return arena.attack("bob", technique="grab-weapon", attack=8, defense="none")

    def test_a_grabbed_weapon_cannot_be_used(self):
        arena = self.grabbed().end()
        assert arena.targets("attack") == [12 - 4]
        with pytest.raises(Refused, match="has hold of the large knife"):
            arena.attack("ann", weapon="large-knife")

    @pytest.mark.parametrize(
        ("rolls", "holder", "grabbed"),
        [((14, 11), "ann", False), ((9, 9), "bob", True), ((15, 10), "bob", False)],
    )
    def test_and_goes_to_the_winner_of_a_regular_contest(self, rolls, holder, grabbed):
        arena = self.grabbed().turn_of("ann")
        arena.attack("bob", technique="wrest", wrestle=rolls[0], resist=rolls[1])
        assert [key for key in ("ann", "bob") if arena[key].grips] == [holder]
        assert arena["bob"].has("grappled") == grabbed
