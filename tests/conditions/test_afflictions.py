"""The standard afflictions."""

import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.gm.conditions import GiveCondition
from passado.combat.gm.overrides import Hurt
from passado.dice import Dice

PARRY = "parry:broadsword"


def afflicted(who, kind, lasts="", edition=4, **scores):
    sheets = (fighter("Broadsword", **scores) for _ in range(2))
    return duel(*sheets, edition=edition).do(GiveCondition(figure=who, option=kind, typed=(lasts,)))


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(
    ("kind", "trait", "skill"),
    [
        ("tipsy", "Fit", 11),
        ("drunk", "Fit", 10),
        ("euphoria", "Fit", 9),
        ("coughing", "Fit", 9),
        ("nauseated", "Fit", 10),
        ("retching", "Fit", 7),
        ("severe pain", "Fit", 8),
        ("severe pain", "High Pain Threshold", 10),
        ("moderate pain", "Low Pain Threshold", 8),
        ("agony", "High Pain Threshold", 9),
    ],
)
def test_the_penalty_to_attack(kind, trait, skill, edition):
    assert afflicted("ann", kind, edition=edition, traits=[trait]).attack("bob").target == skill


@pytest.mark.parametrize(("kind", "parry"), [("drunk", 9), ("nauseated", 8), ("daze", 5)])
def test_the_penalty_to_defend(kind, parry):
    assert afflicted("bob", kind).attack("bob", attack=10).scores[PARRY] == parry


def test_the_paralyzed_fall_have_no_defense_and_recover_in_time():
    arena = afflicted("bob", "paralysis", "2 seconds").attack("bob", attack=10)
    assert (arena["bob"].posture, arena.asking) == ("prone", "damage")
    arena.answer(damage=2).end()
    assert (arena.state.actor.id, "paralyzed" in arena["bob"].conditions) == ("ann", True)
    assert "Bob’s condition ends: paralyzed." in arena.end().story


def test_a_wound_wakes_a_sleeper_stunned():
    arena = afflicted("bob", "sleep").do(Hurt(figure="bob", dice=Dice(0, 1)))
    assert {"asleep", "stunned"} & {*arena["bob"].conditions} == {"stunned"}


def test_a_wound_ends_a_daze_on_the_next_turn():
    arena = afflicted("bob", "daze").do(Hurt(figure="bob", dice=Dice(0, 1)))
    assert "in a daze" in arena["bob"].conditions
    assert "in a daze" not in arena.end()["bob"].conditions


def test_choking_costs_1_fp_a_second():
    assert afflicted("bob", "choking").end().end().end()["bob"].fp == 7


def test_retching_costs_1_fp_at_the_end():
    arena = afflicted("bob", "retching", "2")
    assert [arena.turn_of("ann")["bob"].fp for _ in range(3)] == [9, 9, 9]


@pytest.mark.parametrize(("will", "skill"), [(10, 10), (11, 7)])
def test_a_will_roll_decides_what_hallucinations_cost(will, skill):
    assert afflicted("bob", "hallucinating").end(hallucinate=will).attack("ann").target == skill


def test_a_heart_attack_kills_in_a_third_of_ht_in_minutes():
    arena = afflicted("bob", "heart attack", ht=1)
    for _ in range(19):
        arena.end()
    assert (arena["bob"].fp, arena["bob"].out) == (-1, False)
    assert arena.end()["bob"].conditions[-1] == "dead"


def test_panic_bars_attacks():
    with pytest.raises(Refused, match="panicking"):
        afflicted("ann", "panic").attack("bob")
