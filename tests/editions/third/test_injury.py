"""Hit locations, wounds and fatigue. Bob has HT 12, and so 12 HP."""

import pytest

from arena import fighter
from passado import Hex, Refused
from passado.catalog import edition
from passado.combat.gm.overrides import SetPoints
from passado.combat.sequence.turns import EndFight
from passado.model.figure import Posture
from passado.options.dash import Dash
from third_arena import block, duel, hurt, struck

BOB = fighter("Broadsword", ht=12, dx=12)
EXPERT = fighter("Thrusting Broadsword", skill=20)


def wounded(*blow, bob=BOB, **answers):
    return hurt(duel(EXPERT, bob), *blow, **answers)


def ails(fight):
    return {c for c in fight["bob"].conditions if not c.startswith("shock")}


@pytest.mark.parametrize(
    ("location", "penalty", "with_shield"),
    [
        ("brain", -7, -7),
        ("head", -5, -5),
        ("eye", -9, -9),
        ("left-arm", -2, -4),
        ("left-hand", -4, -8),
        ("right-arm", -2, -2),
        ("right-hand", -4, -4),
        ("torso", 0, 0),
        ("leg", -2, -2),
        ("foot", -4, -4),
        ("vitals", -3, -3),
    ],
)
def test_penalties_to_hit(location, penalty, with_shield):
    foes = BOB, fighter("Broadsword", "Buckler")
    targets = [duel(EXPERT, foe).attack("bob", location=location).target for foe in foes]
    assert targets == [20 + penalty, 20 + with_shield]


def test_there_is_no_neck_or_groin():
    with pytest.raises(Refused, match="no hit location 'neck'"):
        duel(EXPERT, BOB).attack("bob", location="neck")


ROLLED = (
    "brain, brain, head, left arm, hand, right arm, torso, torso, torso, left leg, right leg, "
    "right leg, foot, foot, vitals, vitals"
)


@pytest.mark.parametrize(("total", "name"), list(enumerate(ROLLED.split(", "), 3)))
def test_a_random_location_is_rolled_before_the_defense(total, name):
    fight = struck(BOB, location="random").answer(location=total)
    assert fight.asking == "defense"
    assert fight.question.detail.endswith(name)


def test_a_random_blow_from_behind_can_still_hit_the_head():
    assert (
        "falls on the head" in struck(BOB, side="back", location="random").answer(location=5).story
    )


@pytest.mark.parametrize(
    ("location", "mode", "grazes"),
    [
        ("brain", 0, True),
        ("head", 0, True),
        ("head", 1, False),
        ("vitals", 1, True),
        ("vitals", 0, False),
        ("eye", 1, False),
        ("arm", 0, False),
    ],
)
def test_a_miss_by_1(location, mode, grazes):
    fight = duel(fighter("Thrusting Broadsword", skill=15), BOB)
    fight.attack("bob", location=location, mode=mode)
    assert (fight.answer(attack=fight.target + 1).asking == "defense") == grazes


def test_an_eye_slit_is_minus_10_takes_a_point_and_has_no_armor():
    plate = block("ST 20; HT 12. Equipment: Plate.")
    with pytest.raises(Refused, match="eye slit"):
        duel(EXPERT, plate).attack("bob", weapon="thrusting-broadsword", mode=0, location="eye")
    fight = struck(plate, by=EXPERT, mode=1, location="eye", defense="none", damage=1)
    assert (fight.targets("attack"), fight["bob"].hp) == ([10], 12 - 4)


@pytest.mark.parametrize(
    ("basic", "kind", "location", "injury"),
    [
        (5, "cr", "torso", 5),
        (5, "cut", "torso", 7),
        (5, "imp", "torso", 10),
        (5, "pi", "torso", 5),
        (5, "pi+", "torso", 7),
        (3, "cr", "brain", 4),
        (5, "cut", "brain", 12),
        (3, "cut", "head", 4),
        (3, "imp", "eye", 12),
        (3, "cr", "eye", 3),
        (3, "imp", "vitals", 9),
        (3, "pi", "vitals", 9),
        (3, "cr", "vitals", 3),
        (3, "cut", "vitals", 4),
        (3, "imp", "arm", 3),
        (3, "pi+", "leg", 3),
        (3, "cut", "leg", 4),
        (9, "cr", "arm", 6),
        (9, "cr", "foot", 4),
        (9, "imp", "torso", 12),
        (9, "cut", "torso", 13),
        (20, "imp", "vitals", 36),
        (20, "imp", "head", 36),
        (20, "imp", "brain", 72),
    ],
)
def test_injury(basic, kind, location, injury):
    assert wounded(basic, kind, location)["bob"].hp == 12 - injury


def test_armor_stops_damage_with_no_blunt_trauma_and_mail_is_weak_to_points():
    mailed = fighter("Chainmail", ht=12, st=20)
    assert [wounded(4, kind, bob=mailed)["bob"].hp for kind in ("cr", "cut", "imp")] == [12, 12, 8]


def test_a_cut_does_at_least_1_and_a_crushing_blow_may_do_none():
    for weapon, hp in [("Shortsword", 11), ("Light Club", 12)]:
        fight = struck(BOB, by=fighter(weapon, skill=20, st=6), defense="none", damage=-1)
        assert fight["bob"].hp == hp


@pytest.mark.parametrize(("location", "most"), [("arm", 6), ("leg", 6), ("hand", 4), ("foot", 4)])
def test_only_one_blow_of_over_its_share_cripples_a_limb_and_that_always_stuns(location, most):
    assert ails(wounded(most, "cr", location)) == set()
    fight = wounded(most + 1, "cr", location)
    assert (ails(fight), fight.asking) == ({f"right {location} crippled", "stunned"}, None)
    bob, legs = fight["bob"], location in ("leg", "foot")
    assert (bob.posture.lying, bool(bob.grips)) == (legs, legs)


def test_a_limb_takes_no_more_than_its_share_over_all_blows_until_it_heals():
    fight = hurt(wounded(4, "cr", "arm"), 4, "cr", "arm")
    assert (fight["bob"].hp, ails(fight)) == (6, set())
    assert hurt(fight, 1, "cr", "left-arm")["bob"].hp == 5
    assert hurt(fight.do(SetPoints(figure="bob", hp=12)), 4, "cr", "arm")["bob"].hp == 8


def test_over_2_damage_blinds_an_eye():
    assert "eye blinded" not in ails(wounded(2, "cr", "eye"))
    assert "eye blinded" in ails(wounded(3, "cr", "eye"))


def test_the_brain_stuns_over_a_third_and_knocks_out_over_half():
    bob = fighter(ht=16)
    assert ails(wounded(3, "cr", "brain", bob=bob, knockout=10)) == set()
    assert ails(wounded(4, "cr", "brain", bob=bob, knockout=10)) == {"stunned"}
    assert ails(wounded(5, "cr", "brain", bob=bob)) == {"unconscious"}


@pytest.mark.parametrize(
    ("basic", "kind", "location", "rolls"),
    [
        (2, "cr", "head", True),
        (1, "cr", "head", False),
        (4, "cut", "brain", True),
        (3, "cut", "brain", False),
        (2, "cr", "vitals", True),
        (3, "imp", "vitals", False),
        (3, "cr", "torso", False),
    ],
)
def test_a_blow_to_the_head_or_vitals_that_equals_dr_may_knock_out(basic, kind, location, rolls):
    fight = wounded(basic, kind, location, bob=fighter("Leather Armor", ht=12))
    assert fight.asking == ("knockout" if rolls else None)
    if rolls:
        assert (fight.target, ails(fight.answer(knockout=13))) == (12, {"unconscious"})


@pytest.mark.parametrize(("roll", "posture"), [(12, Posture.STANDING), (13, Posture.PRONE)])
def test_a_wound_of_over_half_always_stuns_and_may_fell(roll, posture):
    assert wounded(6, "cr").asking is None
    fight = wounded(7, "cr", knockdown=roll)
    assert (ails(fight), fight["bob"].posture) == ({"stunned"}, posture)
    assert fight["bob"].grips


def test_stun_is_shaken_off_at_the_start_of_a_turn_which_is_then_played():
    fight = wounded(7, "cr", knockdown=10).end(recover=13)
    assert (fight.state.round, fight.state.actor.id) == (2, "ann")
    assert fight.end(recover=12).attack("ann").target == 12


def test_shock_adds_up_with_no_cap_for_one_turn_and_spares_defenses():
    fight = hurt(wounded(4, "cr"), 3, "cr").attack("bob", attack=10)
    assert fight.scores["parry:broadsword"] == 6
    assert fight.answer(defense=("dodge", 5)).end().attack("ann").target == 12 - 7
    assert fight.answer(attack=10).turn_of("bob").attack("ann").target == 12


def test_high_pain_threshold_feels_no_shock():
    assert not wounded(4, "cr", bob=fighter(traits=["High Pain Threshold"]))["bob"].conditions


@pytest.mark.parametrize(
    ("basic", "kind", "hexes"),
    [(7, "cr", 0), (8, "cr", 1), (16, "cut", 2), (8, "pi", 1), (16, "imp", 0)],
)
def test_knockback_is_a_hex_for_each_8_before_dr(basic, kind, hexes):
    ann = block(f"ST 10; DX 10.\nStick (14): {basic} {kind}. Reach 1.")
    fight = struck(block("ST 30; DX 12. Traits: DR 20."), by=ann, defense="none", damage=basic)
    assert fight["bob"].hex == Hex(0, -1 - hexes)
    if hexes:
        assert (fight.target, fight.answer(balance=13)["bob"].posture) == (12, Posture.PRONE)


@pytest.mark.parametrize(("hp", "move", "dodge"), [(4, 7, 8), (3, 3, 4)])
def test_reeling_at_3_hp(hp, move, dodge):
    quick = fighter(dx=16, ht=12, traits=["Combat Reflexes"])
    bob = duel(EXPERT, quick).do(SetPoints(figure="bob", hp=hp))["bob"]
    assert (edition(3).unhindered_move(bob), edition(3).dodge(bob)) == (move, dodge)


@pytest.mark.plays("strong-will", "weak-will")
def test_at_0_hp_each_turn_starts_with_a_roll_that_will_changes():
    fight = duel(EXPERT, fighter(ht=12, traits={"Strong Will": 2}))
    fight.do(SetPoints(figure="bob", hp=-30)).end(faint=14).end().end(faint=15)
    assert (fight.targets("faint"), ails(fight)) == ([14, 14], {"unconscious"})
    fight = duel(EXPERT, fighter(ht=12, traits={"Weak Will": 1}))
    assert fight.do(SetPoints(figure="bob", hp=0)).end().target == 11


def test_death_is_rolled_for_at_minus_ht_and_every_5_below():
    fight = duel(EXPERT, fighter()).do(SetPoints(figure="bob", hp=-5))
    assert hurt(fight, 4, "cr").asking is None
    hurt(fight, 11, "tox", death=(10, 10, 10), knockdown=10)
    assert hurt(fight, 4, "cr").asking is None
    assert ails(hurt(fight, 1, "cr", death=11)) == {"dead"}


def test_death_is_certain_at_five_times_ht():
    fight = hurt(duel(EXPERT, fighter()).do(SetPoints(figure="bob", hp=-49)), 1, "cr")
    assert (ails(fight), fight.rolls("death")) == ({"dead"}, [])


@pytest.mark.parametrize(
    ("lost", "fp", "move", "state"),
    [(6, 4, 6, set()), (7, 3, 3, set()), (9, 1, 3, {"collapsed"}), (14, 0, 3, {"unconscious"})],
)
def test_fatigue(lost, fp, move, state):
    fight = wounded(lost, "fat")
    bob = fight["bob"]
    assert (bob.fp, bob.hp, edition(3).unhindered_move(bob), ails(fight)) == (fp, 12, move, state)
    assert edition(3).strength(bob) == fp


def test_extra_effort_spends_fatigue():
    assert duel(fighter(st=13), BOB, "dash").do(Dash())["ann"].fp == 12


def test_a_fight_of_over_10_seconds_costs_fatigue_by_load():
    fight = duel(fighter(extra_load=50), BOB)
    for _ in range(10):
        fight.turn_of("ann")
    fight.do(EndFight())
    assert (fight["ann"].fp, fight["bob"].fp) == (7, 9)
