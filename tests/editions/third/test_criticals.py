"""Every row of the hit, head and miss tables."""

import pytest

from arena import fighter
from passado.model.figure import Posture
from third_arena import duel, struck

# He feels no shock, so that his conditions are just what the table gave him.
BOB = fighter("Broadsword", "Leather Armor", ht=30, traits=["High Pain Threshold"])
CLUB, SWORD = fighter("Light Club", skill=20), fighter("Broadsword", skill=20)


def critical(total, location, by=CLUB):
    """What a critical hit of 3 basic damage does through DR 2: the injury, and the conditions."""
    fight = struck(BOB, by=by, location=location, attack=3, critical=total)
    while fight.asking:
        fight.fight.roll(3 if fight.asking == "damage" else 5)
    bob = fight["bob"]
    return 30 - bob.hp, {*bob.conditions, *(["disarmed"] * (not bob.grips and not bob.out))}


def rows(table):
    return [(total, *row) for totals, *row in table for total in totals]


NUMB, CRIPPLED = {"right leg numbed", "stunned"}, {"right leg crippled", "stunned"}


@pytest.mark.parametrize(
    ("total", "torso", "leg"),
    rows(
        [
            ((3, 18), (1, {"unconscious"}), (7, set())),
            ((4, 13), (3, set()), (3, set())),
            ((5, 17), (7, set()), (7, set())),
            ((6, 16), (4, set()), (4, set())),
            ((7,), (1, {"stunned"}), (1, {"stunned"})),
            ((8, 12), (1, set()), (1, NUMB)),
            ((9, 10, 11), (1, set()), (1, set())),
            ((14,), (1, set()), (1, CRIPPLED)),
            ((15,), (1, {"disarmed"}), (1, {"disarmed"})),
        ]
    ),
)
def test_the_hit_table(total, torso, leg):
    assert (critical(total, "torso"), critical(total, "leg")) == (torso, leg)


def test_a_numbed_limb_comes_back_after_six_turns():
    fight = struck(BOB, by=CLUB, location="left-arm", attack=3, critical=8, damage=3)
    fight.end(recover=10)
    for _ in range(5):
        fight.turn_of("bob")
    assert fight["bob"].conditions == ["left arm numbed"]
    assert fight.end()["bob"].conditions == []


@pytest.mark.parametrize(
    ("total", "injury", "conditions"),
    rows(
        [
            ((3,), 0, {"dead"}),
            ((4, 5), 1, {"unconscious"}),
            ((6,), 1, {"blinded", "stunned"}),
            ((7,), 1, {"blind in one eye", "stunned"}),
            ((8,), 1, {"dazed"}),
            ((9, 10, 11), 1, set()),
            ((12, 13), 1, {"deafened"}),
            ((14,), 1, {"disarmed"}),
            ((15, 16, 17, 18), 1, {"stunned"}),
        ]
    ),
)
def test_the_head_table(total, injury, conditions):
    assert critical(total, "head") == (injury, conditions)


def test_an_edge_only_scars_on_12_and_13():
    assert [critical(total, "brain", SWORD) for total in (12, 13)] == [
        (1, {"scarred"}),
        (2, {"scarred"}),
    ]


@pytest.mark.parametrize(("total", "penalty"), [(6, -10), (7, -2)])
def test_lost_eyes_lower_skill(total, penalty):
    bob = fighter("Broadsword", skill=16, traits=["High Pain Threshold"])
    fight = struck(bob, by=CLUB, location="head", attack=3, critical=total, damage=2, knockout=5)
    assert fight.end(recover=5).attack("ann").target == 16 + penalty


def fumbled(*totals, carried=("Broadsword",), **attack):
    ann = fighter(*carried, st=12, ht=20, traits=["High Pain Threshold"])
    return duel(ann, BOB).attack("bob", attack=18, fumble=totals, **attack)


def outcome(fight):
    ann = fight["ann"]
    facts = {"broken": ann.lost and not fight.state.dropped, "fallen": ann.posture is Posture.PRONE}
    facts |= {"flung" if d.hex != ann.hex else "dropped": True for d in fight.state.dropped}
    return {*ann.conditions, *(fact for fact, so in facts.items() if so)}


@pytest.mark.parametrize(
    ("total", "result"),
    rows(
        [
            ((3, 4, 17, 18), {"broken"}),
            ((7, 13), {"off balance"}),
            ((8, 12), {"unready"}),
            ((9, 10, 11), {"dropped"}),
            ((14,), {"flung"}),
            ((15,), {"right arm strained"}),
            ((16,), {"fallen"}),
        ]
    ),
)
def test_the_miss_table(total, result):
    assert outcome(fumbled(total)) == result


@pytest.mark.parametrize(("total", "injury"), [(5, 6), (6, 3)])
def test_hitting_ones_own_limb(total, injury):
    assert fumbled(total, damage=4)["ann"].hp == 20 - injury


def test_a_point_rerolls_hitting_oneself_and_is_never_flung():
    assert outcome(fumbled(5, 14, carried=["Smallsword"])) == {"dropped"}


@pytest.mark.parametrize("weapon", ["Light Club", "Fine Broadsword"])
def test_a_solid_or_fine_weapon_breaks_only_on_a_second_such_roll(weapon):
    assert outcome(fumbled(3, 10, carried=[weapon])) == {"dropped"}
    assert outcome(fumbled(3, 17, carried=[weapon])) == {"broken"}


def test_a_cheap_weapon_breaks_when_dropped_and_a_twisted_axe_needs_two_readies():
    assert outcome(fumbled(10, carried=["Cheap Broadsword"])) == {"broken"}
    assert fumbled(8, carried=["Axe"])["ann"].grips[0].unready == 2


@pytest.mark.parametrize("total", [3, 8, 10, 14])
def test_unarmed_the_weapons_results_hurt_the_hand(total):
    fight = fumbled(total, carried=[])
    assert str(fight.question.dice) == "1d-3"
    assert "Ann is hit in the right hand, and loses 2 HP" in fight.answer(damage=2).story
