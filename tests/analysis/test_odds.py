"""The odds that come from walking the rules, against icepool's on formulas written afresh."""

from fractions import Fraction

import icepool
import pytest

from arena import duel, fighter
from passado import Attack
from passado.analysis.odds import attack_odds, feint_odds
from passado.combat.attack import AttackPlanner
from passado.options.concentrated_defense import SetGuard

THREE_DICE = 3 @ icepool.d6


def makes(roll, score):
    return roll <= 4 or (roll <= score and roll < 17)


def critical(roll, score):
    return roll <= 4 or (roll == 5 and score >= 15) or (roll == 6 and score >= 16)


def fumbles(roll, score):
    return roll == 18 or (roll == 17 and score < 16) or roll >= score + 10


def chance(event, dice):
    return Fraction(icepool.map(event, *[THREE_DICE] * dice).probability(True))


def strike(arena, foe="bob", **attack):
    return AttackPlanner(arena.game, Attack(foe=foe, **attack)).best().strike


@pytest.mark.parametrize("skill", [3, 10, 15, 16, 22])
@pytest.mark.parametrize("dodge", [4, 9, 18])
def test_a_plain_attack(skill, dodge):
    arena = duel(fighter("Broadsword", skill=skill), fighter().but(dodge=dodge))
    odds = attack_odds(arena.game, strike(arena), lambda question: "dodge")
    lands = chance(lambda a, d: critical(a, skill) or (makes(a, skill) and not makes(d, dodge)), 2)
    assert (odds.lands, odds.misses) == (lands, chance(lambda a: not makes(a, skill), 1))
    assert odds.lands + odds.defended + odds.misses == 1


def test_a_miss_by_1_lands_against_another_guard():
    arena = duel(fighter("Rapier", skill=14), fighter("Broadsword"), "concentrated-defense")
    arena.do(SetGuard(figure="bob", area="vitals", bonus=4))
    lands = chance(
        lambda a, d: critical(a, 11) or (a <= 12 and not makes(d, 13 if a <= 11 else 7)), 2
    )
    assert attack_odds(arena.game, strike(arena, location="vitals")).lands == lands


def test_two_defenses():
    arena = duel(fighter("Broadsword"), fighter("Broadsword"))
    arena.maneuver("all-out-defense:double").end()
    lands = chance(lambda a, p, d: critical(a, 12) or (a <= 12 and p > 9 and d > 8), 3)
    assert attack_odds(arena.game, strike(arena, "ann")).lands == lands


def test_a_sweep():
    arena = duel(fighter("Rapier", skill=14), fighter("Broadsword"), "sweeping-counter-parry")
    arena.maneuver("all-out-defense:sweep").end()

    def lands(attack, sweep):
        beaten = fumbles(sweep, 14) or (12 - attack > 14 - sweep and not critical(sweep, 14))
        return critical(attack, 12) or (attack <= 12 and beaten)

    assert attack_odds(arena.game, strike(arena, "ann")).lands == chance(lands, 2)


def test_a_feint():
    arena = duel(fighter("Broadsword", skill=15), fighter("Broadsword", skill=12))
    lands = chance(lambda mine, his: 15 - mine > max(0, 12 - his), 2)
    assert feint_odds(arena.game, strike(arena, maneuver="feint")).lands == lands
