"""Hit locations, damage, injury and fatigue in fourth edition."""

import pytest

from arena import NORTH, duel, fighter
from passado import Refused, StartFight
from passado.combat.base.collisions import collision_dice
from passado.combat.gm.overrides import Hurt, SetPoints
from passado.combat.gm.setup import Face, Paint
from passado.combat.sequence.turns import EndFight
from passado.dice import Dice
from passado.editions.fourth import body

MASTER = fighter("Thrusting Broadsword", skill=20)
SWORD = fighter("Broadsword", skill=14)
GUARD = fighter("Broadsword", "Medium Shield", skill=14)
GIANT = fighter(hp=1000)


def blow(basic, kind=None, location="torso", **more):
    return Hurt(figure="bob", dice=Dice(0, basic), type=kind, location=location, **more)


def hurt(sheet, *arguments, **more):
    return duel(SWORD, sheet).do(blow(*arguments, **more))


def injury(arena):
    return arena["bob"].sheet.hp - arena["bob"].hp


class TestLocations:
    @pytest.mark.parametrize(
        ("location", "penalty"),
        {
            "eye": 9,
            "skull": 7,
            "face": 5,
            "neck": 5,
            "groin": 3,
            "vitals": 3,
            "torso": 0,
            "right-arm": 2,
            "left-arm": 4,
            "right-hand": 4,
            "left-hand": 8,
            "leg": 2,
            "foot": 4,
        }.items(),
    )
    def test_to_hit_a_figure_with_a_shield(self, location, penalty):
        assert duel(MASTER, GUARD).attack("bob", location=location).target == 20 - penalty

    @pytest.mark.parametrize(
        ("totals", "name"),
        {
            (3, 4): "skull",
            (5,): "face",
            (6, 7): "right leg",
            (8,): "right arm",
            (9, 10): "torso",
            (11,): "groin",
            (12,): "left arm",
            (13, 14): "left leg",
            (15,): "hand",
            (16,): "foot",
            (17, 18): "neck",
        }.items(),
    )
    def test_at_random(self, totals, name):
        for total in totals:
            arena = duel(SWORD, SWORD).attack("bob", location="random", attack=9)
            assert arena.answer(location=total).question.detail.endswith(name)

    def test_from_behind_the_face_is_the_skull_and_the_eyes_are_safe(self):
        arena = duel(MASTER, SWORD).do(Face(figure="bob", facing=NORTH))
        with pytest.raises(Refused):
            arena.attack("bob", location="eye")
        arena.attack("bob", location="random", attack=9).answer(location=5)
        assert "falls on the skull" in arena.story

    @pytest.mark.parametrize("location", ["eye", "vitals"])
    def test_only_a_point_can_be_aimed_at(self, location):
        with pytest.raises(Refused, match="impaling"):
            duel(fighter("Mace", st=12, skill=20), SWORD).attack("bob", location=location)

    @pytest.mark.parametrize(
        "location",
        ["eye", "skull", "face", "groin", "neck", "vitals", "arm", "hand", "leg", "foot"],
    )
    def test_a_miss_by_1(self, location):
        arena = duel(fighter("Rapier", skill=16), SWORD).attack("bob", location=location)
        arena.answer(attack=arena.target + 1)
        if location in ("arm", "hand", "leg", "foot"):
            assert arena.question is None
        else:
            assert arena.question.detail.endswith("torso")

    @pytest.mark.parametrize(
        ("location", "roll", "skill", "lost"),
        [("torso", 12, 12, 4), ("vitals", 10, 10, 6), ("vitals", 11, 10, 0)],
        ids=["torso", "vitals", "a miss by 1 finds no chink"],
    )
    def test_a_chink_halves_dr(self, location, roll, skill, lost):
        arena = duel(MASTER, fighter("Steel Corselet", hp=20))
        arena.attack("bob", location=location, options={"chinks": 1}, attack=roll)
        arena.answer(defense="none", damage=5)
        assert (arena.targets("attack"), injury(arena)) == ([skill], lost)


class TestDamage:
    @pytest.mark.parametrize(
        ("kind", "row"),
        {
            "living": [15, 30, 45, 60, 60, 45, 30],
            "unliving": [6, 10, 15, 30, 30, 45, 30],
            "homogenous": [3, 6, 10, 15, 15, 45, 30],
            "diffuse": [1, 1, 1, 1, 1, 2, 2],
        }.items(),
    )
    def test_wounding_by_type(self, kind, row):
        types = ["pi-", "pi", "pi+", "pi++", "imp", "cut", "cr"]
        assert [injury(hurt(GIANT.but(body=kind), 30, each)) for each in types] == row

    @pytest.mark.parametrize(
        ("location", "kind", "lost"),
        [
            ("eye", "imp", 40),
            ("skull", "cr", 32),
            ("skull", "tox", 10),
            ("face", "cor", 15),
            ("face", "cr", 10),
            ("neck", "cr", 15),
            ("neck", "cut", 20),
            ("neck", "imp", 20),
            ("vitals", "pi-", 30),
            ("vitals", "burn", 10),
            ("leg", "imp", 10),
            ("hand", "pi++", 10),
            ("arm", "cut", 15),
            ("foot", "pi-", 5),
        ],
    )
    def test_wounding_by_location(self, location, kind, lost):
        assert injury(hurt(GIANT, 10, kind, location)) == lost

    def test_the_unliving_have_vitals_and_the_homogenous_none(self):
        assert injury(hurt(GIANT.but(body="unliving"), 10, "pi", "vitals")) == 30
        arena = hurt(fighter().but(body="homogenous"), 6, "cr", "skull")
        assert (injury(arena), arena.target) == (6, 10)

    def test_whatever_gets_through_does_at_least_1(self):
        assert injury(hurt(fighter(), 1, "pi-")) == 1

    @pytest.mark.parametrize(("armor", "lost"), [(["Leather Armor"], 1), ([], 4)])
    def test_a_divisor_under_1(self, armor, lost):
        assert injury(hurt(fighter(*armor), 5, "cr", divisor=0.5)) == lost

    def test_mail_is_weaker_against_crushing(self):
        assert injury(hurt(fighter("Mail Hauberk"), 5, "cr")) == 3

    def test_a_breastplate_does_not_cover_the_back(self):
        arena = duel(SWORD, fighter("Steel Breastplate")).do(Face(figure="bob", facing=NORTH))
        assert injury(arena.attack("bob", attack=9, damage=2)) == 3

    def test_corrosion_eats_armor(self):
        arena = hurt(fighter("Steel Corselet", hp=30), 10, "cor").do(blow(10, "burn"))
        assert injury(arena) == 4 + 6

    def test_fatigue_damage_costs_fp(self):
        bob = hurt(fighter(), 3, "fat")["bob"]
        assert (bob.hp, bob.fp) == (10, 7)

    def test_a_fist_is_hurt_by_hard_armor(self):
        arena = duel(fighter(st=20, hp=20), fighter("Steel Corselet", st=20))
        arena.attack("bob", weapon="punch", attack=9, defense="none", damage=10)
        assert arena["ann"].hp == 20 - 2

    def test_a_pick_sticks_and_does_half_again_coming_out(self):
        arena = duel(fighter("Pick"), fighter(hp=20))
        arena.attack("bob", attack=9, defense="none", damage=4).turn_of("ann")
        with pytest.raises(Refused, match="stuck"):
            arena.move((0, 1))
        arena.maneuver("ready", "free:pick", pull_free=11).turn_of("ann")
        arena.maneuver("ready", "free:pick", pull_free=10)
        assert (injury(arena), arena["ann"].conditions) == (8 + 4, [])


class TestKnockback:
    def clubbed(self, damage, weapon="Light Club", armor=(), st=10, **scores):
        arena = duel(fighter(weapon, st=22), fighter(*armor, st=st, hp=100, **scores))
        return arena.attack("bob", attack=9, defense="none", damage=damage)

    @pytest.mark.parametrize(("damage", "yards"), [(7, 0), (8, 1), (24, 3)])
    def test_a_yard_for_each_st_less_2(self, damage, yards):
        assert self.clubbed(damage)["bob"].hex == (0, -1 - yards)

    def test_the_roll_to_stay_up_takes_the_best_skill(self):
        arena = self.clubbed(24, skills={"Judo": 14})
        assert arena.target == 14 - 2
        assert arena.answer(balance=13)["bob"].posture == "prone"

    @pytest.mark.parametrize(("damage", "yards"), [(7, 1), (8, 0)])
    def test_a_cut_does_it_only_when_stopped(self, damage, yards):
        arena = self.clubbed(damage, "Broadsword", ["Heavy Steel Corselet"], st=9)
        assert arena["bob"].hex == (0, -1 - yards)

    def test_a_wall_stops_it_and_is_a_collision(self):
        arena = duel(fighter("Light Club", st=22), fighter(hp=100))
        arena.do(Paint(hexes=[(0, -3)], terrain="wall"))
        arena.attack("bob", attack=9, defense="none", damage=24).rig("collision", 6)
        assert (arena["bob"].hex, injury(arena)) == ((0, -2), 24 + 6)
        assert arena.rolls("collision")[0].dice == "6d"

    def test_the_dice_of_a_collision(self):
        dice = [str(collision_dice(hp, 1)) for hp in (25, 50, 99, 149, 150)]
        assert dice == ["1d-3", "1d-2", "1d-1", "1d", "2d"]


class TestCrippling:
    @pytest.mark.parametrize(
        ("location", "basic", "lost", "state"),
        [
            ("arm", 6, 6, None),
            ("arm", 7, 7, "crippled"),
            ("leg", 13, 7, "crippled"),
            ("leg", 14, 7, "destroyed"),
            ("hand", 4, 4, None),
            ("foot", 9, 5, "crippled"),
            ("hand", 10, 5, "destroyed"),
        ],
    )
    def test_thresholds_at_12_hp(self, location, basic, lost, state):
        arena = hurt(fighter(hp=12), basic, "burn", location)
        assert injury(arena) == lost
        assert [e.data["how"] for e in arena["bob"].all("crippled")] == [state] * bool(state)
        assert (arena.asking == "knockdown") == bool(state)

    def test_a_weapon_hand_lets_go(self):
        assert hurt(GUARD, 4, "cr", "right-hand")["bob"].grip("broadsword") is None

    @pytest.mark.parametrize(("roll", "kept"), [(10, True), (11, False)])
    def test_a_two_handed_weapon_may_be_kept(self, roll, kept):
        arena = hurt(fighter("Spear"), 4, "cr", "left-hand").answer(grip=roll)
        assert bool(arena["bob"].grips) == kept

    @pytest.mark.parametrize(("part", "block", "dodge"), [("hand", 12, 10), ("arm", None, 9)])
    def test_the_shield_side(self, part, block, dodge):
        arena = hurt(GUARD, 6, "cr", f"left-{part}").answer(knockdown=9).attack("bob", attack=9)
        assert (arena.scores.get("block:medium-shield"), arena.scores["dodge"]) == (block, dodge)

    def test_a_leg_cannot_be_stood_on(self):
        arena = hurt(SWORD, 6, "cr", "leg").answer(knockdown=9).end()
        assert arena["bob"].posture == "prone"
        arena.maneuver("change-posture", "kneeling").turn_of("bob")
        with pytest.raises(Refused, match="crippled"):
            arena.maneuver("change-posture", "standing")

    @pytest.mark.parametrize(("roll", "how"), [(10, "until healed"), (11, "month"), (18, "good")])
    def test_how_long_it_lasts_is_rolled_after_the_fight(self, roll, how):
        arena = hurt(SWORD, 6, "cr", "arm").answer(knockdown=9).do(EndFight(), heal=roll)
        assert how in arena["bob"].conditions[0]


class TestShockAndKnockdown:
    @pytest.mark.parametrize(
        ("sheet", "blows", "shock"),
        [
            (fighter(), [blow(1), blow(2)], 3),
            (fighter(), [blow(3), blow(3)], 4),
            (fighter(hp=30), [blow(2), blow(2)], 1),
            (fighter(traits=["Low Pain Threshold"]), [blow(3)], 6),
            (fighter(), [blow(5, "cr", "groin")], 8),
            (fighter().but(male=False), [blow(3, "cr", "groin")], 3),
            (fighter(hp=19), [blow(9), blow(1, "cr", "groin")], 5),
        ],
    )
    def test_shock_is_for_all_injury_since_the_last_turn(self, sheet, blows, shock):
        arena = duel(SWORD, sheet)
        for each in blows:
            arena.do(each)
        assert arena["bob"].conditions == [f"shock −{shock}"]

    def test_shock_spares_defenses(self):
        assert hurt(SWORD, 4).attack("bob", attack=9).scores["parry:broadsword"] == 10

    def test_a_wound_on_one_s_own_turn_tells_on_the_next(self):
        arena = duel(SWORD, SWORD).end().do(blow(2)).attack("ann", attack=15).turn_of("bob")
        assert (arena.targets("attack"), arena.attack("ann").target) == ([14], 12)

    @pytest.mark.parametrize(
        ("wound", "traits", "target"),
        [
            (blow(5), [], None),
            (blow(6), [], 10),
            (blow(6), ["High Pain Threshold"], 13),
            (blow(6), ["Low Pain Threshold"], 6),
            (blow(1, "cr", "face"), [], 10),
            (blow(6, "cr", "face"), [], 5),
            (blow(4, "cr", "skull"), [], 0),
            (blow(2, "imp", "vitals"), [], 5),
            (blow(1, "cr", "groin"), [], None),
            (blow(6, "cr", "groin"), [], 5),
            (blow(4, "cr", "neck"), [], 10),
        ],
    )
    @pytest.mark.plays("low-pain-threshold", "high-pain-threshold")
    def test_when_knockdown_is_rolled_and_at_what(self, wound, traits, target):
        arena = duel(SWORD, fighter(traits=traits)).do(wound)
        assert (arena.question and arena.target) == target

    @pytest.mark.parametrize(("roll", "state"), [(14, "stunned"), (15, "unconscious")])
    def test_failing_by_5_knocks_out(self, roll, state):
        assert state in hurt(SWORD, 6).answer(knockdown=roll)["bob"].conditions


class TestTheEdgeOfDeath:
    def at(self, hp, fp=10, **scores):
        return duel(SWORD, fighter("Broadsword", **scores)).do(
            SetPoints(figure="bob", hp=hp, fp=fp)
        )

    @pytest.mark.parametrize(
        ("hp", "traits", "target"),
        [(0, {}, 10), (-9, {}, 10), (-10, {}, 9), (0, {"Hard to Subdue": 2, "Very Fit": 1}, 14)],
    )
    @pytest.mark.plays("hard-to-subdue", "very-fit")
    def test_acting_at_0_hp_takes_a_roll(self, hp, traits, target):
        arena = self.at(hp, traits=traits).end().attack("ann")
        assert (arena.asking, arena.target) == ("faint", target)
        assert arena.answer(faint=target + 1)["bob"].conditions == ["unconscious"]
        assert not arena.rolls("attack")

    def test_doing_nothing_takes_none_until_a_defense_is_tried(self):
        arena = self.at(0).end().end()
        assert arena.question is None
        assert arena.attack("bob", attack=9, defense="dodge", faint=11).asking == "damage"

    def test_it_is_one_roll_a_turn(self):
        arena = self.at(0).end().attack("ann", faint=10, attack=14).end()
        assert arena.attack("bob", attack=9, defense="dodge").asking == "defense"

    def test_all_out_defense_is_not_doing_nothing(self):
        assert self.at(0).end().maneuver("all-out-defense:parry").end().asking == "faint"
        assert self.at(10, 0).end().maneuver("all-out-defense:parry").end().asking == "collapse"

    @pytest.mark.parametrize(
        ("roll", "fate"), [(11, None), (13, "unconscious"), (15, "mortally wounded"), (16, "dead")]
    )
    @pytest.mark.plays("fit", "hard-to-kill")
    def test_a_death_check(self, roll, fate):
        arena = self.at(-9, traits={"Hard to Kill": 2, "Fit": 1}).do(blow(1), death=roll)
        assert arena.targets("death") == [13]
        assert arena["bob"].conditions == [fate or "shock −1"]

    def test_each_threshold_is_rolled_for_once(self):
        assert self.at(-10).do(blow(5)).question is None

    def test_at_5_times_hp_below_there_is_no_roll_and_at_10_no_body(self):
        arena = self.at(-49).do(blow(1))
        assert (arena["bob"].conditions, arena.rolls("death")) == (["dead"], [])
        assert "destroyed" not in arena.do(blow(49)).story
        assert "destroyed" in arena.do(blow(1)).story

    def test_the_fallen_take_no_turns(self):
        arena = self.at(-49).do(blow(1)).end()
        assert (arena.state.actor.id, arena.state.round) == ("ann", 2)

    @pytest.mark.parametrize(
        ("hp", "fp", "scores"), [(10, 4, (5, 8)), (10, 3, (3, 4)), (3, 3, (2, 2))]
    )
    def test_fatigue_halves_and_with_reeling_quarters(self, hp, fp, scores):
        bob = self.at(hp, fp)["bob"]
        assert (body.move(bob), body.dodge(bob)) == scores

    def test_halving_comes_before_encumbrance(self):
        bob = self.at(3, extra_load=30, basic_speed=6)["bob"]
        assert (body.move(bob), body.dodge(bob)) == (2, 4)

    def test_fatigue_halves_st_for_wielding_but_not_for_damage(self):
        arena = self.at(10, 3).end().attack("ann", attack=7, defense="none")
        assert (arena.targets("attack"), arena.question.dice) == ([12 - 5], Dice(1, 1))

    def test_below_0_fp_costs_hp_and_ends_in_unconsciousness(self):
        arena = self.at(10, 1).do(blow(3, "fat"))
        assert (arena["bob"].hp, arena["bob"].fp) == (8, -2)
        bob = arena.do(SetPoints(figure="bob", fp=-9)).do(blow(3, "fat"))["bob"]
        assert (bob.hp, bob.fp, bob.conditions) == (5, -10, ["unconscious"])

    def test_acting_at_0_fp_takes_will_and_a_collapse_lasts_until_fp_return(self):
        arena = self.at(10, 0, will=12).end().move((0, -2), collapse=13)
        assert (arena.targets("collapse"), arena["bob"].conditions) == ([12], ["collapsed"])
        assert not arena.do(SetPoints(figure="bob", fp=1))["bob"].out


@pytest.mark.parametrize(("seconds", "fp"), [(10, 10), (11, 8)])
def test_a_fight_of_over_10_seconds_is_tiring(seconds, fp):
    arena = duel(fighter(extra_load=30), SWORD)
    while arena.state.round < seconds:
        arena.end()
    assert arena.do(EndFight())["ann"].fp == fp


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize("location", ["right-arm", "left-leg", "right-hand"])
def test_a_part_is_announced_as_crippled_once(edition, location):
    arena = duel(SWORD, fighter(hp=20), edition=edition)
    for _ in range(2):
        arena.do(blow(11, "cr", location))
        while arena.question:
            arena.fight.roll(5)
    assert arena.story.count("is hit in") == 2
    assert arena.story.count(f"Bob’s {location.replace('-', ' ')} is crippled.") == 1


def test_a_crippled_limb_can_still_be_destroyed_but_only_once():
    arena = duel(SWORD, fighter(hp=20))
    for basic in (11, 22, 22, 11):
        arena.do(blow(basic, "cr", "right-arm"))
        while arena.question:
            arena.fight.roll(5)
    told = [note.text for note in arena.fight.log if note.text.startswith("Bob’s right arm")]
    assert told == ["Bob’s right arm is crippled.", "Bob’s right arm is destroyed."]


@pytest.mark.parametrize("edition", [3, 4])
def test_another_wound_does_not_undo_a_crippling_for_good(edition):
    arena = duel(SWORD, fighter(hp=20), edition=edition)
    for _ in range(2):
        arena.do(blow(11, "cr", "right-arm"))
        while arena.question:
            arena.fight.roll(5)
        arena.do(EndFight())
        if not arena.rolls("heal"):
            arena.answer(heal=18)
        assert "right arm crippled for good" in arena["bob"].conditions
        arena.do(StartFight())
