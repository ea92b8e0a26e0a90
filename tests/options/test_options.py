"""The smaller optional rules, alone and together."""

import pytest

from arena import NORTH, SOUTH, Arena, duel, fighter
from passado import Refused
from passado.catalog import RULES, SetRules
from passado.combat.base.maneuver import maneuvers
from passado.combat.gm.overrides import Afflict, Equip, SetPoints
from passado.combat.gm.setup import Face, Reposition
from passado.combat.gm.turn_order import ActNow
from passado.dice import Dice
from passado.engine.questions import Choice
from passado.options.dash import Dash
from passado.options.rapid_recovery import Recover

SWORD = fighter("Broadsword", skill=14)
MASTER = fighter("Broadsword", "Shortsword", skill=20)
GUARD = fighter("Broadsword", "Medium Shield", skill=14)
DOUBLE = "all-out-attack:double"
RAPID, DUAL, FLURRY, MIGHTY = (
    "rapid-strike",
    "dual-weapon-attack",
    "flurry-of-blows",
    "mighty-blows",
)


def variants(arena, name):
    return [maneuver.variant for maneuver in maneuvers(arena.game) if maneuver.name == name]


class TestShieldAsCover:
    @pytest.mark.parametrize(("facing", "skill"), [(SOUTH, 12), (SOUTH + 2, 12), (SOUTH - 2, 14)])
    def test_it_hinders_blows_from_the_front_and_the_shield_side(self, facing, skill):
        arena = duel(SWORD, GUARD, "shield-as-cover").do(Face(figure="bob", facing=facing))
        assert arena.attack("bob").target == skill

    def test_it_adds_to_no_defense(self):
        scores = duel(SWORD, GUARD, "shield-as-cover").attack("bob", attack=9).scores
        assert (scores["dodge"], scores["block:medium-shield"]) == (8, 10)

    def test_it_stays_for_the_stunned_and_comes_before_the_cap_and_criticals(self):
        arena = duel(SWORD, GUARD, "shield-as-cover", yards=3)
        arena.do(Afflict(figure="bob", condition="stunned"))
        assert arena.attack("bob", maneuver="move-and-attack").target == 8
        arena = duel(fighter("Broadsword", skill=16), GUARD, "shield-as-cover")
        assert arena.attack("bob", attack=6).asking == "defense"

    def test_a_feint_ignores_it(self):
        assert duel(SWORD, GUARD, "shield-as-cover").attack("bob", maneuver="feint").target == 14


def test_one_defense_at_2_more_is_picked_blow_by_blow_and_gets_no_second_roll():
    arena = duel(SWORD, SWORD, "single-defense-bonus").maneuver("all-out-defense:single").end()
    arena.attack("ann", maneuver=DOUBLE, attack=9, defense=("dodge", 11), damage=2)
    arena.attack("ann", attack=9, defense=("parry:broadsword+retreat", 9))
    assert arena.targets("defense") == [10, 13]
    assert "Double" in variants(arena, "All-Out Defense")


@pytest.mark.parametrize(
    ("foe", "score"),
    [
        (fighter("Broadsword", dx=14), 12),
        (fighter("Broadsword", "Small Shield", skills={"Shield": 15}), 15),
        (fighter(dx=14), 14),
    ],
    ids=["no DX for the armed", "no bonus for a shield", "DX for the unarmed"],
)
def test_resisting_a_trained_feint(foe, score):
    arena = duel(SWORD, foe, "trained-feint").attack("bob", maneuver="feint", feint=10)
    assert (arena.targets("feint"), arena.target) == ([18], score)


class TestMurpsManeuvers:
    def test_all_out_attack_has_three_options_and_half_move_any_way(self):
        arena = duel(SWORD, SWORD, "murps-all-out-attack")
        assert variants(arena, "All-Out Attack") == ["Determined", "Double", "Strong"]
        arena.attack("bob", maneuver="all-out-attack:determined", attack=17).move((2, 0))
        assert arena["ann"].hex == (2, 0)
        with pytest.raises(Refused):
            arena.move((3, 0))

    def test_all_out_defense_has_half_move_with_any_defense_and_no_double(self):
        arena = duel(SWORD, SWORD, "murps-all-out-defense", yards=4)
        assert variants(arena, "All-Out Defense") == ["+2 Dodge", "+2 Parry", "+2 Block"]
        arena.maneuver("all-out-defense:parry").move((0, -3)).end().attack("ann", attack=9)
        assert (arena.scores["parry:broadsword"], arena.scores["dodge"]) == (12, 8)

    def test_move_and_attack_keeps_defenses_and_so_needs_no_asking(self):
        arena = duel(SWORD, SWORD, "murps-move-and-attack", yards=6).attack("bob", attack=10).end()
        assert arena.targets("attack") == [9]
        assert "parry:broadsword+retreat" in arena.attack("ann", attack=9).scores


def test_a_deceptive_attack_has_one_level_and_no_floor():
    arena = duel(fighter("Broadsword", skill=11), SWORD, "deceptive-attack")
    with pytest.raises(Refused):
        arena.attack("bob", options={"deceptive-attack": 2})
    arena.attack("bob", options={"deceptive-attack": 1}, attack=7)
    assert (arena.targets("attack"), arena.scores["dodge"]) == ([7], 6)


def two_swords(*options, **rules):
    arena = duel(MASTER, SWORD, *options, **rules).add("Cy", SWORD, (1, -1), 4, "Red")
    return arena.do(Equip(figure="ann", weapon="shortsword", place="off"))


def blow(arena, foe, *options, level=1, **attack):
    chosen = dict.fromkeys(options, 1) | ({DUAL: level} if DUAL in options else {})
    return arena.attack(foe, options=chosen, attack=8, defense=("dodge", 6), **attack)


def spent(arena):
    with pytest.raises(Refused, match="no attack left"):
        arena.attack("bob")
    return arena.targets("attack")


class TestSeveralBlows:
    @pytest.mark.parametrize(("off_hand", "second"), [(False, 16), (True, 12)])
    def test_two_weapons_at_one_foe(self, off_hand, second):
        arena = blow(two_swords(DUAL, settings={f"{DUAL}.off-hand": off_hand}), "bob", DUAL)
        for foe, weapon in [("cy", "shortsword"), ("bob", "broadsword"), ("bob", "kick")]:
            with pytest.raises(Refused):
                arena.attack(foe, weapon=weapon)
        assert (spent(blow(arena, "bob")), arena.targets("defense")) == ([16, second], [7, 7])

    def test_two_weapons_at_two_foes(self):
        arena = blow(two_swords(DUAL), "bob", DUAL, level=2)
        with pytest.raises(Refused, match="another foe"):
            arena.attack("bob")
        assert blow(arena, "cy").targets("defense") == [8, 8]

    def test_one_weapon_is_not_two(self):
        with pytest.raises(Refused):
            blow(duel(SWORD, SWORD, DUAL), "bob", DUAL)

    @pytest.mark.parametrize(
        ("maneuver", "skill"), [("attack", 14), ("all-out-attack:determined", 18)]
    )
    def test_a_rapid_strike_at_two_foes(self, maneuver, skill):
        arena = blow(two_swords(RAPID), "bob", RAPID, maneuver=maneuver)
        assert spent(blow(arena, "cy")) == [skill, skill]

    def test_strong_goes_with_both_halves(self):
        arena = blow(two_swords(RAPID), "bob", RAPID, maneuver="all-out-attack:strong")
        assert arena.attack("bob", attack=9, defense="none").question.dice == Dice(1, 3)

    def test_a_master_halves_the_penalty(self):
        arena = duel(fighter("Broadsword", traits=["Weapon Master"]), SWORD, RAPID)
        assert arena.attack("bob", options={RAPID: 1}).target == 9

    def test_not_on_the_run_or_with_a_weapon_that_needs_readying(self):
        with pytest.raises(Refused, match="it takes Attack"):
            blow(two_swords(RAPID), "bob", RAPID, maneuver="move-and-attack")
        with pytest.raises(Refused, match="unready"):
            blow(duel(fighter("Maul", st=13, skill=20), SWORD, RAPID, yards=2), "bob", RAPID)

    def test_only_one_blow_of_a_double_splits_and_the_other_keeps_its_foe(self):
        arena = blow(blow(two_swords(RAPID), "bob", RAPID, maneuver=DOUBLE), "cy")
        with pytest.raises(Refused, match="aimed at Bob"):
            blow(arena, "cy")
        with pytest.raises(Refused, match="only one"):
            blow(arena, "bob", RAPID)
        assert spent(blow(arena, "bob")) == [14, 14, 20]

    def test_the_first_of_two_weapons_can_strike_rapidly(self):
        arena = blow(two_swords(RAPID, DUAL), "bob", RAPID, DUAL)
        with pytest.raises(Refused):
            blow(arena, "bob", weapon="shortsword")
        assert spent(blow(blow(arena, "bob"), "bob")) == [10, 10, 16]
        assert arena.story.count("with the shortsword") == 1

    def test_so_can_the_second(self):
        arena = blow(blow(two_swords(RAPID, DUAL), "bob", DUAL), "bob", RAPID)
        assert spent(blow(arena, "bob")) == [16, 10, 10]
        assert arena.story.count("with the shortsword") == 2

    def test_half_a_rapid_strike_cannot_become_two_weapons(self):
        with pytest.raises(Refused, match="first blow"):
            blow(blow(two_swords(RAPID, DUAL), "bob", RAPID), "bob", DUAL)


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


class TestDash:
    def runner(self):
        return duel(SWORD, SWORD, "dash", "murps-all-out-defense", yards=14)

    @pytest.mark.parametrize(
        ("maneuver", "hexes"),
        [("move", 8), ("move-and-attack", 8), ("all-out-defense:parry", 4), ("attack", 2)],
    )
    def test_how_far_it_goes(self, maneuver, hexes):
        arena = self.runner().maneuver(maneuver).do(Dash())
        with pytest.raises(Refused):
            arena.move((0, -1 - hexes))
        assert (arena.move((0, -hexes))["ann"].hex, arena["ann"].fp) == ((0, -hexes), 9)

    @pytest.mark.parametrize(("answer", "at", "fp"), [("dash", (0, -7), 9), ("stay", (0, 0), 10)])
    def test_a_long_drag_asks_before_spending(self, answer, at, fp):
        ann = self.runner().move((0, -7), farther=answer)["ann"]
        assert (ann.hex, ann.fp) == (at, fp)

    def test_the_offer_is_withdrawn_if_the_fp_go_meanwhile(self):
        arena = self.runner().move((0, -7)).do(SetPoints(figure="ann", fp=0))
        assert (arena.question, arena["ann"].hex) == (None, (0, 0))

    def test_it_adds_to_a_sprint(self):
        arena = self.runner().move((0, -3)).turn_of("ann").do(Dash())
        assert arena.move((0, -12))["ann"].hex == (0, -12)

    def test_when_it_is_refused(self):
        for arena in (
            self.runner().do(Dash()),
            self.runner().maneuver("do-nothing"),
            self.runner().do(Afflict(figure="ann", condition="stunned")),
            duel(SWORD, SWORD),
        ):
            with pytest.raises(Refused, match="No Dash"):
                arena.do(Dash())


class TestAcrobaticDodge:
    @pytest.mark.parametrize(("roll", "dodge"), [(13, 13), (14, 9)])
    def test_it_adds_to_a_retreat_once_a_turn(self, roll, dodge):
        arena = duel(SWORD, fighter(skills={"Acrobatics": 13}), "acrobatic-dodge")
        tumble = Choice(option="dodge+retreat", extras=["acrobatic-dodge"])
        arena.attack("bob", maneuver=DOUBLE, attack=9, defense=(tumble, 7), acrobatics=roll)
        assert arena.targets("defense") == [dodge]
        assert arena.attack("bob", attack=9).scores["dodge"] == 11
        assert arena.question.extras[0].reason == "once a turn"

    def test_it_takes_the_skill(self):
        assert duel(SWORD, SWORD, "acrobatic-dodge").attack("bob", attack=9).question.extras == ()


class TestSacrificialDodge:
    OFFER = "sacrificial-dodge:cy"

    def attacked(self, at=(1, -2), facing=SOUTH, roll=9):
        arena = Arena("sacrificial-dodge").add("Ann", SWORD, (0, 0))
        arena.add("Bob", SWORD, (0, -1), SOUTH, "Red").add("Cy", GUARD, at, facing, "Red").start()
        return arena.attack("bob", maneuver=DOUBLE, location="leg", attack=roll)

    def test_the_friend_steps_in_and_is_hit_in_the_same_place(self):
        arena = self.attacked().answer(defense=(self.OFFER, 8), damage=2)
        assert arena.targets("defense") == [8]
        assert (arena["cy"].hex, arena["cy"].hp, arena["bob"].hp) == ((1, -1), 7, 10)
        assert "Cy is hit in the right leg" in arena.story

    def test_it_takes_the_place_of_the_friend_s_retreat(self):
        arena = self.attacked().answer(defense=(self.OFFER, 8), damage=2).add("Di", SWORD, (1, 0))
        arena.do(ActNow(figure="di")).attack("cy", attack=9)
        assert "sacrificial" in arena.question.option("retreat").reason

    def test_after_a_failure_the_victim_defends_and_the_friend_has_had_its_chance(self):
        arena = self.attacked().answer(defense=(self.OFFER, 9, "dodge", 8))
        assert arena["cy"].hex == (1, -2)
        assert self.OFFER not in arena.attack("bob", attack=9).scores

    def test_not_from_afar_or_unseen_or_against_a_critical_hit(self):
        assert self.OFFER not in self.attacked(at=(0, -3)).scores
        assert self.OFFER not in self.attacked(facing=NORTH).scores
        assert self.attacked(roll=3).asking == "critical"


def test_the_order_of_the_rules_changes_no_number():
    def scores(*options):
        arena = two_swords(*options)
        chosen = dict.fromkeys([RAPID, DUAL, FLURRY, "deceptive-attack"], 1)
        return arena.attack("bob", options=chosen, attack=7).targets("attack"), arena.scores[
            "dodge"
        ]

    everything = [rule.id for rule in RULES.values() if 4 in rule.editions]
    assert scores(*everything) == scores(*reversed(everything)) == ([20 - 3 - 4 - 4], 8 - 1 - 2)


def test_a_rule_switched_off_in_mid_attack_stops_counting():
    arena = duel(SWORD, GUARD, "shield-as-cover").attack("bob")
    assert arena.target == 12
    assert arena.do(SetRules(rules=arena.state.rules.but(options=()))).target == 14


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
