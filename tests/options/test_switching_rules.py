"""The order of the optional rules, and switching one off in play."""

from arena import duel, fighter
from passado.catalog import RULES, SetRules
from several_blows import DUAL, FLURRY, RAPID, two_swords

SWORD = fighter("Broadsword", skill=14)
GUARD = fighter("Broadsword", "Medium Shield", skill=14)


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
