"""Missiles in fourth edition. Ann, at (0, 0), shoots north at Bob."""

from fractions import Fraction

import pytest
from icepool import d6

from arena import NORTH, SOUTH, Arena, duel, fighter
from passado import Attack, Hex, Refused
from passado.armory import build_sheet
from passado.armory.homemade import own_weapon
from passado.armory.items import Equipment
from passado.combat.attacks.ranged_modifiers import burst_bonus
from passado.combat.gm.edit_map import Build, SetDarkness, SetElevation
from passado.combat.gm.overrides import Equip, SetPosture
from passado.editions.fourth.missiles import range_modifier
from passado.engine.questions import Choice
from passado.model.sheet import Armor, Part
from passado.model.walls import Wall
from passado.options.concentrated_defense import SetGuard
from passado.views.attack_card import attack_card
from passado.views.fire import measured

ARCHER = fighter("Longbow", skill=14, st=12)
RIFLE = fighter("Assault Rifle", skill=14)
PISTOL = fighter("9mm Pistol", skill=14)
MARK = fighter(hp=100)
"""Dodge 8."""
GUARD = fighter("Broadsword", "Medium Shield", skill=12, hp=100)
"""Dodge 8, Parry 9 and Block 9, before DB 2."""
SWORD = fighter("Broadsword", skill=14)


def shoot(ann=PISTOL, bob=MARK, *options, yards=10, **rules):
    return duel(ann, bob, *options, yards=yards, **rules)


def card(arena, **fields):
    return attack_card(arena.game, Attack(foe="bob", **fields))


def skill(arena, **fields):
    shown = card(arena, **fields)
    assert shown.refusal is None
    return shown.target.value


def walled(arena, y, kind="low wall"):
    return arena.do(Build(walls=(Wall(a=(-3, y), b=(3, y), kind=kind),)))


def posed(arena, who, posture):
    return arena.do(SetPosture(figure=who, posture=posture))


def aimed(arena, turns=1):
    for _ in range(turns):
        arena.maneuver("aim", "bob").turn_of("ann")
    return arena


def in_dr(dr):
    return MARK.but(armor=(Armor(name="Hide", covers=tuple(Part), dr=dr),))


def far_apart(ann, yards):
    arena = Arena().add("Ann", ann, (0, 13), NORTH)
    return arena.add("Bob", in_dr(2), (0, 13 - yards), SOUTH, side="Red").start()


class TestWorkedExamples:
    def test_2_missing_by_10_is_no_fumble_with_a_bow(self):
        arena = shoot(ARCHER).attack("bob", modifier=-5, attack=15)
        assert (arena.targets("attack"), arena.asking) == ([5], None)
        assert shoot(ARCHER).attack("bob", attack=17).asking == "fumble"

    def test_22_an_armor_divisor(self):
        weapon, *rest = PISTOL.weapons
        mode = weapon.modes[0]
        damage = mode.damage.but(dice=mode.damage.dice.parse("3d"), divisor=2)
        ann = PISTOL.but(weapons=(weapon.but(modes=(mode.but(damage=damage),)), *rest))
        arena = shoot(ann, in_dr(7)).attack("bob", attack=9, defense="none", damage=11)
        assert arena["bob"].hp == 100 - 8

    def test_27_two_turns_of_aim_at_25_yards(self):
        arena = aimed(far_apart(ARCHER, 25), 2).attack("bob", attack=10, defense="none", damage=5)
        assert (arena.targets("attack"), arena["bob"].hp) == ([11], 100 - 6)

    def test_27_with_a_figure_in_the_way(self):
        arena = aimed(far_apart(ARCHER, 25), 2).add("Cy", MARK, (0, 5))
        assert arena.attack("bob", attack=10).targets("attack") == [7]
        assert "and misses" in arena.story

    def test_28_nine_shots(self):
        arena = shoot(RIFLE, MARK.but(dodge=9)).attack("bob", options={"rapid-fire": 8}, attack=7)
        assert "3 hits" in arena.question.detail
        arena.answer(defense=("dodge", 8), damage=10)
        assert (arena.targets("attack"), arena["bob"].hp, arena.asking) == ([12], 90, None)

    def test_a_shotgun_that_succeeds_by_7_scores_8_hits(self):
        arena = shoot(fighter("Shotgun", skill=14)).attack("bob", options={"rapid-fire": 1})
        assert arena.target == 14 - 4 + 4
        assert arena.answer(attack=7, defense="none", damage=(2,) * 8)["bob"].hp == 100 - 16
        assert arena.asking is None

    def test_the_ruler_and_the_card_agree_on_10_yards(self):
        arena = shoot()
        assert measured(arena.state, Hex(0, 0), Hex(0, -10))[0] == "10 yards"
        assert card(arena).target.arithmetic == "14 − 4 for 10 yards"


class TestSkill:
    def test_the_range_table(self):
        yards = [2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000]
        assert [range_modifier(y) for y in yards] == [-n for n in range(17)]
        assert [range_modifier(y + 1) for y in yards] == [-n for n in range(1, 18)]

    def test_the_bonus_for_shots(self):
        shots = (4, 5, 8, 9, 12, 13, 16, 17, 24, 25, 49, 50, 99, 100, 199, 200)
        assert [burst_bonus(n) for n in shots] == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8]

    @pytest.mark.parametrize(("turns", "bonus"), [(1, 2), (2, 3), (3, 4), (4, 4)])
    def test_aim(self, turns, bonus):
        assert skill(aimed(shoot(), turns)) == 10 + bonus

    def test_a_gun_is_braced_on_the_ground_or_a_wall_but_a_bow_never(self):
        assert skill(aimed(posed(shoot(), "ann", "prone"))) == 10 + 2 + 1
        assert skill(aimed(walled(shoot(), -0.5))) == 10 + 2 + 1
        assert skill(aimed(walled(shoot(ARCHER), -0.5))) == 10 + 3

    def test_aim_is_for_one_foe_and_one_shot(self):
        arena = aimed(shoot()).add("Cy", MARK, (3, -10), side="Red")
        assert attack_card(arena.game, Attack(foe="cy")).target.value == 10
        assert skill(arena.attack("bob", attack=16).turn_of("ann")) == 10

    def test_size(self):
        assert skill(shoot(bob=MARK.but(size=2))) == 12

    @pytest.mark.parametrize(
        ("posture", "location", "value"),
        [("kneeling", "torso", 8), ("kneeling", "face", 5), ("prone", "torso", 6)],
    )
    def test_a_low_target(self, posture, location, value):
        assert skill(posed(shoot(), "bob", posture), location=location) == value

    def test_a_lying_target_hides_its_legs_and_can_keep_its_head_down(self):
        arena = posed(shoot(), "bob", "prone")
        assert "lies flat" in card(arena, location="right-leg").refusal
        assert skill(arena, location="face") == 5
        assert "lies flat" in card(arena.turn_of("ann"), location="face").refusal

    def test_only_those_who_stand_are_in_the_way_and_a_giant_blocks(self):
        arena = shoot().add("Cy", MARK, (0, -4))
        assert (skill(arena), skill(posed(arena, "cy", "kneeling"))) == (6, 10)
        assert "behind Di" in card(arena.add("Di", MARK.but(size=2), (0, -6))).refusal

    def test_darkness(self):
        def dark(level):
            return shoot(fighter("9mm Pistol", skill=25)).do(
                SetDarkness(hexes=((0, -10),), level=level)
            )

        assert (skill(dark(3)), skill(dark(10))) == (18, 9)
        assert dark(10).attack("bob", attack=8).asking == "location"

    @pytest.mark.parametrize(("at", "feet", "value"), [((0, -10), 3, 9), ((0, 0), 18, 11)])
    def test_height(self, at, feet, value):
        assert skill(shoot().do(SetElevation(hexes=(at,), feet=feet))) == value

    @pytest.mark.parametrize(
        ("ann", "rule", "maneuver", "value"),
        [
            (PISTOL, (), "move-and-attack", 8),
            (RIFLE, (), "move-and-attack", 6),
            (RIFLE, (), "all-out-attack:determined", 11),
            (RIFLE, ("murps-all-out-attack",), "all-out-attack:determined", 11),
            (fighter("9mm Pistol", skill=20), ("murps-move-and-attack",), "move-and-attack", 9),
        ],
    )
    def test_maneuvers(self, ann, rule, maneuver, value):
        assert skill(shoot(ann, MARK, *rule), maneuver=maneuver) == value

    def test_aim_is_lost_on_the_move(self):
        assert skill(aimed(shoot()), maneuver="move-and-attack") == 8

    def test_what_is_for_melee_is_not_offered(self):
        shown = card(shoot(ARCHER, rules="Swashbuckling"))
        assert shown.options == ()
        fitting = [entry.id for entry in shown.fitting]
        assert fitting == ["attack", "move-and-attack", "all-out-attack:determined"]

    def test_the_shooter_turns_to_face(self):
        arena = shoot().move(facing=SOUTH).turn_of("ann").attack("bob")
        assert (arena["ann"].facing, arena.target) == (NORTH, 10)

    def test_the_odds_of_a_burst_are_exact(self):
        def lands(attack, dodge):
            if attack > 12 or attack <= 4:
                return attack <= 4
            return dodge > 8 or (dodge > 4 and 1 + (12 - attack) // 2 > 1 + 8 - dodge)

        chances = [(total, (3 @ d6).probability(total)) for total in range(3, 19)]
        expected = sum((p * q for a, p in chances for d, q in chances if lands(a, d)), Fraction())
        assert card(shoot(RIFLE), options={"rapid-fire": 8}).odds.lands == expected


class TestCover:
    def test_hidden_parts_cannot_be_aimed_at(self):
        arena = walled(shoot(), -9.5)
        assert (skill(arena), card(arena, location="left-leg").refusal) == (
            10,
            "It is behind the low wall.",
        )

    def test_a_hidden_torso_gives_way_to_the_easiest_part_that_shows(self):
        arena = posed(walled(shoot(), -9.5), "bob", "kneeling")
        assert "arm" in card(arena).choices[-1].label

    def test_a_random_shot_may_hit_the_cover(self):
        arena = walled(shoot(), -9.5)
        arena.attack("bob", location="random", attack=9).answer(location=6)
        assert ("The low wall stops it" in arena.story, arena.asking) == (True, None)

    def test_shooting_blind_through_a_door(self):
        arena = walled(shoot(fighter("Assault Rifle", skill=24)), -9.5, "door")
        assert card(arena).refusal == "Bob is hidden by the closed door."
        arena.attack("bob", options={"through-cover": 1}, attack=9).answer(location=10)
        assert (arena.targets("attack"), arena.scores["dodge"]) == ([10], 8 - 4)
        assert arena.answer(defense="none", damage=20)["bob"].hp == 100 - (20 - 2 - 29 // 4)

    def test_a_pop_up_attack(self):
        def behind_a_corner(ann):
            return shoot(ann).do(Build(walls=(Wall(a=(-3, -0.7), b=(0.5, -0.7)),)))

        arena = behind_a_corner(PISTOL)
        assert (card(arena).refusal, skill(arena, options={"pop-up": 1})) == (
            "Bob is hidden by the wall.",
            8,
        )
        assert arena.attack("bob", options={"pop-up": 1}, attack=16)["ann"].hex == (0, 0)
        with pytest.raises(Refused):
            arena.move((0, 1))
        assert "not with a bow" in card(behind_a_corner(ARCHER), options={"pop-up": 1}).refusal


class TestDefense:
    def test_an_arrow_is_dodged_or_blocked_behind_the_shield_with_no_retreat(self):
        assert shoot(ARCHER, GUARD).attack("bob", attack=9).scores == {
            "dodge": 10,
            "block:medium-shield": 11,
        }

    def test_a_bow_with_fixed_damage_is_still_no_firearm(self):
        assert not ARCHER.weapons[0].modes[0].but(muscle_powered=False).firearm

    def test_a_bullet_is_only_dodged_and_ignores_the_shield(self):
        assert shoot(PISTOL, GUARD).attack("bob", attack=9).scores == {"dodge": 8}

    @pytest.mark.parametrize(("weapon", "parry"), [("Javelin", 10), ("Large Knife", 9)])
    def test_a_thrown_weapon_can_be_parried(self, weapon, parry):
        arena = shoot(fighter(weapon, skill=14), GUARD, yards=5).attack("bob", attack=9)
        assert arena.scores["parry:broadsword"] == parry

    def test_a_gun_within_reach_can_be_parried(self):
        assert shoot(PISTOL, GUARD, yards=1).attack("bob", attack=9).scores["parry:broadsword"] == 9

    def test_shield_as_cover_hinders_arrows_but_not_bullets(self):
        assert [skill(shoot(ann, GUARD, "shield-as-cover")) for ann in (ARCHER, PISTOL)] == [8, 10]

    def test_a_critical_dodge_avoids_a_whole_burst_and_costs_the_shooter_nothing(self):
        arena = shoot(RIFLE, MARK.but(dodge=4)).attack("bob", options={"rapid-fire": 8}, attack=6)
        assert (arena.answer(defense=("dodge", 4)).asking, arena["bob"].hp) == (None, 100)

    def test_a_guard_is_noticed_only_by_a_shooter_who_aimed(self):
        def guarded():
            arena = shoot(PISTOL, MARK, "concentrated-defense")
            return arena.do(SetGuard(figure="bob", area="torso", bonus=2))

        snap = guarded().attack("bob", attack=9)
        assert (snap.rolls("notice"), snap.scores["dodge"]) == ([], 10)
        assert len(aimed(guarded()).attack("bob").rolls("notice")) == 1

    def test_a_friend_can_take_the_shot(self):
        arena = shoot(PISTOL, MARK, "sacrificial-dodge").add("Cy", MARK, (1, -10), SOUTH, "Red")
        arena.attack("bob", attack=9, defense=("sacrificial-dodge:cy", 8), damage=7)
        assert (arena["bob"].hp, arena["cy"].hp) == (100, 93)

    def test_dodge_and_drop_gains_cover_only_from_the_next_shot(self):
        arena = walled(shoot(PISTOL, MARK, "dodge-and-drop"), -9.5).attack("bob", attack=9)
        arena.answer(defense=(Choice(option="dodge", extras=("dodge-and-drop",)), 12), damage=7)
        assert (arena.targets("defense"), arena["bob"].hp, arena["bob"].posture) == (
            [11],
            93,
            "prone",
        )
        assert "hidden by the low wall" in card(arena.turn_of("ann")).refusal

    def test_fourth_edition_has_no_drop_in_melee(self):
        assert not duel(GUARD, MARK, "dodge-and-drop").attack("bob", attack=9).question.extras


class TestAfterTheRoll:
    def test_half_damage_and_the_maximum(self):
        def thrown(yards):
            return shoot(fighter("Throwing Axe", skill=16, st=11), yards=yards)

        assert thrown(10).attack("bob", attack=9, defense="none", damage=8)["bob"].hp == 100 - 12
        assert thrown(11).attack("bob", attack=9, defense="none", damage=9)["bob"].hp == 100 - 6
        assert (
            "beyond the range of 16" in card(far_apart(thrown(1)["ann"].sheet, 17), mode=1).refusal
        )

    def test_a_miss_tries_those_on_the_line_nearest_first(self):
        arena = shoot().add("Far", MARK, (0, -13), SOUTH).add("Near", MARK, (0, -2), SOUTH)
        arena.attack("bob", attack=12, stray=10)
        assert (arena.targets("stray"), arena.asking) == ([9], None)  # Far: 14 − 5 − 4 − 4
        hit = shoot().add("Near", MARK, (0, -2), SOUTH).attack("bob", attack=12, stray=9)
        assert hit.answer(location=10, defense=("dodge", 12), damage=5)["near"].hp == 95

    def test_a_dodged_shot_flies_on_and_a_blocked_one_does_not(self):
        def arena():
            return shoot(ARCHER, GUARD).add("Cy", MARK, (0, -12), SOUTH).attack("bob", attack=9)

        assert arena().answer(defense=("dodge", 8)).target == 14 - 5 - 4
        assert arena().answer(defense=("block:medium-shield", 8)).asking is None

    def test_a_bow_shoots_every_third_turn(self):
        arena = shoot(ARCHER).attack("bob", attack=16).turn_of("ann")
        assert (arena["ann"].conditions, card(arena).refusal) == (
            ["longbow empty"],
            "The longbow is not loaded.",
        )
        assert arena.maneuver("ready", "load:longbow")["ann"].conditions == ["loading longbow 1/2"]
        assert skill(arena.turn_of("ann").maneuver("ready", "load:longbow").turn_of("ann")) == 10

    def test_a_burst_is_limited_by_what_is_left(self):
        arena = shoot(RIFLE)
        for _ in range(2):
            arena.attack("bob", options={"rapid-fire": 11}, attack=16).turn_of("ann")
        assert card(arena).options[0].entries[-1].label == "7 shots  +1"

    def test_a_shotgun_loads_a_shell_at_a_time(self):
        arena = shoot(fighter("Shotgun", skill=14)).attack(
            "bob", options={"rapid-fire": 1}, attack=16
        )
        for _ in range(3):
            arena.turn_of("ann").maneuver("ready", "load:pump-shotgun")
        assert "has loaded the pump shotgun. 4 shots" in arena.story

    @pytest.mark.parametrize(
        ("rolls", "result"),
        [((16,), "off balance"), ((14,), "drops"), ((3, 10), "drops"), ((5, 7), "off balance")],
    )
    def test_a_fumbled_shot(self, rolls, result):
        gun = Equipment(own_weapon("Sure Pistol", "Guns (Pistol)", "2d pi", yards="150/900"))
        ann = build_sheet("Ann", skills={"Guns (Pistol)": 14}, equipment=[gun])
        assert result in shoot(ann).attack("bob", attack=18, fumble=rolls).story

    def test_a_thrown_weapon_lands_and_anyone_can_pick_it_up(self):
        bob = fighter(st=14, dx=12, hp=100)
        arena = shoot(fighter("Javelin", skill=14), bob, yards=5)
        arena.attack("bob", attack=9, defense="none", damage=2).end()
        assert ([d.hex for d in arena.state.dropped], arena["ann"].grips) == ([(0, -5)], ())
        with pytest.raises(Refused, match="crouch or kneel"):
            arena.maneuver("ready", "pick-up:ann:javelin")
        posed(arena, "bob", "kneeling").maneuver("ready", "pick-up:ann:javelin")
        throw = arena["bob"].sheet.weapon("javelin").modes[-1]
        assert (throw.skill, str(throw.damage), throw.missile.range) == (8, "1d+1 imp", "21/35")
        assert (arena.state.dropped, arena["bob"].grips[0].weapon) == ((), "javelin")

    def test_a_missed_throw_lands_past_its_mark(self):
        arena = shoot(fighter("Javelin", skill=14), yards=5).attack("bob", attack=15)
        assert arena.state.dropped[0].hex == (0, -8)

    def test_a_gun_is_picked_up_as_empty_as_it_was_dropped(self):
        arena = shoot(fighter("Flintlock Pistol"), yards=1).attack("bob", attack=13)
        posed(
            arena.do(Equip(figure="ann", weapon="flintlock-pistol", place="ground")),
            "bob",
            "kneeling",
        )
        arena.end().maneuver("ready", "pick-up:ann:flintlock-pistol")
        assert (arena["ann"].conditions, arena["bob"].conditions) == (
            [],
            ["flintlock pistol empty"],
        )


@pytest.mark.parametrize(
    ("trigger", "hexes", "penalty"),
    [
        ("hexes", [(0, -9)], 0),
        ("hexes", [(0, -9), (1, -9)], -1),
        ("hexes", [(0, -r) for r in range(2, 10)], -2),
        ("hexes", Hex(0, -8).within(1), -4),
        ("sight", [], -5),
    ],
)
def test_opportunity_fire(trigger, hexes, penalty):
    watch = Choice(option=trigger, hexes=tuple(hexes))
    arena = shoot().maneuver("wait", wait_trigger=watch, wait_maneuver="attack").end().move((0, -6))
    assert (arena.state.actor.id, arena["bob"].hex, skill(arena)) == ("ann", (0, -9), 10 + penalty)


class TestThirdEdition:
    """The longbow has SS 15 and Acc 3."""

    def third(self, skill=14, bob=MARK, *options, yards=10, weapon="Longbow"):
        return shoot(fighter(weapon, skill=skill, st=12), bob, *options, yards=yards, edition=3)

    @pytest.mark.parametrize(("yards", "modifier"), [(1, 2), (2, 0), (4, -2), (5, -3), (10, -4)])
    def test_range(self, yards, modifier):
        assert skill(self.third(20, yards=yards)) == 20 + modifier

    def test_a_snap_shot_under_ss_loses_4_more(self):
        assert (skill(self.third(19)), skill(self.third(18))) == (15, 10)

    def test_shield_as_cover_comes_before_the_ss_test(self):
        assert skill(self.third(21, GUARD, "shield-as-cover")) == 21 - 4 - 3 - 4

    @pytest.mark.parametrize(("turns", "bonus"), [(1, 3), (4, 6), (5, 6)])
    def test_aim(self, turns, bonus):
        assert skill(aimed(self.third(), turns)) == 10 + bonus

    def test_aim_at_a_walk_is_1_at_most_and_a_bow_cannot(self):
        assert skill(aimed(self.third(weapon="Crossbow", yards=12).move((0, -2)))) == 11
        with pytest.raises(Refused):
            aimed(self.third().move((0, -1)))

    def test_past_half_range_acc_is_lost(self):
        assert skill(aimed(self.third(weapon="Spear", yards=12))) == 14 - 5 + 2
        assert skill(aimed(self.third(weapon="Spear", yards=13))) == 14 - 5

    def test_cover_and_location_do_not_add(self):
        arena = aimed(walled(self.third(), -9.5))
        assert [skill(arena, location=at) for at in ("torso", "right-arm", "face")] == [10, 10, 8]
        assert skill(aimed(posed(self.third(), "bob", "prone"))) == 13 - 4

    @pytest.mark.parametrize(
        ("weapon", "hexes", "penalty"),
        [("Longbow", 2, -6), ("Crossbow", 3, -6), ("9mm Pistol", 3, -2)],
    )
    def test_shooting_on_the_move(self, weapon, hexes, penalty):
        arena = self.third(26, yards=10 + hexes, weapon=weapon).move((0, -hexes))
        assert skill(arena, maneuver="move-and-attack") == 22 + penalty

    def test_all_out_attack_is_for_melee(self):
        assert (
            "not for missiles" in card(self.third(), maneuver="all-out-attack:determined").refusal
        )

    def test_a_shields_pd_counts_against_bullets(self):
        arena = self.third(20, GUARD, weapon="9mm Pistol").attack("bob", attack=9)
        assert arena.scores == {"dodge": arena["bob"].sheet.dodge + 3, "none": 3}

    def test_loading_allows_only_a_dodge_which_spoils_it(self):
        arena = self.third(14, GUARD, yards=2).attack("bob", attack=16).turn_of("ann")
        arena.maneuver("ready", "load:longbow").end().attack("ann", attack=9, defense=("dodge", 5))
        assert arena["ann"].conditions == ["longbow empty"]


def test_a_thrown_weapon_is_said_to_land():
    arena = duel(fighter("Spear"), SWORD, yards=5).attack("bob", attack=15)
    assert " north of Bob." in arena.story.partition("The spear lands")[2]
