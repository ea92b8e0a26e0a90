"""A result is headed by what matters most, and names everyone whom it befell."""

import pytest

from arena import NORTH, SOUTH, Arena, duel, fighter
from monsters import victim
from passado import Hex
from passado.combat.attacks.areas import LayArea
from passado.dice import Dice
from passado.model.sheet import Damage
from passado.views.result import latest_area, latest_attack

SWORD = fighter("Broadsword", skill=14, st=19)
"""Swings for 3d+2 cutting, which is half as much again on the torso or a limb."""


def headline(arena):
    return latest_attack(arena.fight.history).headline


@pytest.mark.parametrize(
    ("hp", "answers", "words"),
    [
        (30, {"damage": 6}, "Bob is hit in the torso, and loses 9 HP."),
        (10, {"damage": 6, "knockdown": 9}, "Bob takes a major wound."),
        (10, {"damage": 6, "knockdown": 12}, "Bob takes a major wound and is stunned."),
        (10, {"damage": 6, "knockdown": 16}, "Bob is knocked out."),
        (10, {"damage": 14, "death": 16}, "Bob is dead."),
        (
            10,
            {"location": "left-arm", "damage": 5, "knockdown": 12},
            "Bob has the left arm crippled and is stunned.",
        ),
    ],
)
def test_the_weightiest_thing_comes_first(hp, answers, words):
    arena = duel(SWORD, fighter(hp=hp)).attack("bob", attack=10, defense="none", **answers)
    assert headline(arena).text == words


def test_a_roll_to_stay_up_does_not_head_a_blow_that_takes_all_the_hp():
    arena = duel(fighter("Broadsword", skill=14, st=13), fighter(), edition=3)
    arena.attack("bob", attack=10, defense="none", damage=7, knockdown=5)
    assert "Bob stays up" in arena.story
    assert headline(arena).text == "Bob takes a major wound and is stunned."
    assert headline(arena).working == "HP 10 → 0"


def test_a_sweep_that_stuns_four_names_four():
    arena = Arena("sweeping-counter-parry").add("Ann", fighter("Rapier", skill=20), (0, 0), NORTH)
    for name, at in (("Bo", (0, -1)), ("Cy", (1, -1)), ("Di", (-1, 0)), ("Ed", (0, -2))):
        arena.add(name, fighter("Rapier"), at, SOUTH, "Red")
    arena.start().maneuver("all-out-defense:sweep").end().attack("ann", attack=10, sweep=3)
    assert headline(arena).text == "Bo, Cy, Di and Ed are stunned."


def test_a_blast_names_each_victim_once_under_what_befell_it():
    arena = Arena()
    for place, (name, hp) in enumerate({"Al": 40, "Bo": 10, "Cy": 10, "Di": 10, "Ed": 40}.items()):
        arena.add(name, fighter(hp=hp), (place, 0))
    blow = Damage(dice=Dice(0, 6), type="tox")
    arena.do(LayArea(at=Hex(2, 0), radius=4, damage=blow))
    rolls = {"bo": 12, "cy": 16, "di": 12}
    while arena.asking:
        arena.fight.roll(rolls[arena.question.figure])
    harm = latest_area(arena.fight.history).harm
    assert harm.text == "Cy is knocked out."
    assert harm.others == ("Bo and Di take major wounds and are stunned.", "Al and Ed are hurt.")


def double(bob, **first):
    arena = duel(SWORD, bob).maneuver("all-out-attack:double")
    return arena.attack("bob", attack=10, defense="none", **first)


def test_two_blows_are_headed_by_what_they_did_between_them():
    arena = double(fighter(hp=40), damage=6).attack("bob", attack=10, defense="none", damage=8)
    result = latest_attack(arena.fight.history)
    assert (result.headline.text, result.headline.working) == ("Bob loses 21 HP.", "HP 40 → 19")
    assert result.injuries == {"bob": [9, 12]}
    assert [each.summary.text for each in result.earlier] == [
        "Bob is hit in the torso, and loses 9 HP."
    ]


def test_a_second_blow_that_misses_does_not_hide_the_first():
    arena = double(fighter(hp=16), damage=6, knockdown=9).attack("bob", attack=16)
    assert headline(arena).text == "Bob takes a major wound."
    assert "misses" in latest_attack(arena.fight.history).rolls[0].text


def test_the_blows_of_other_turns_are_not_told_again():
    arena = double(fighter(hp=40), damage=6).turn_of("ann")
    result = latest_attack(arena.attack("bob", attack=16).fight.history)
    assert (result.earlier, result.injuries, result.harm) == ((), {}, None)


def test_one_who_is_only_knocked_over_is_named_and_a_harmless_bump_is_no_wound():
    arena = Arena().add("Ann", fighter("Mace", skill=14, st=19), (0, 0), NORTH)
    arena.add("Bob", fighter(hp=40), (0, -1), SOUTH, "Red")
    arena.add("Cy", victim(dr=9), (0, -2), SOUTH, "Red").start()
    arena.attack("bob", attack=10, defense="none", damage=9, balance=(14, 5))
    assert "Cy takes the collision" in arena.story
    assert headline(arena).others == ("Cy is left prone.",)
    assert "cy" not in latest_attack(arena.fight.history).injuries


@pytest.mark.parametrize(
    ("die", "words"),
    [(6, "Bob parries with the small knife."), (1, "Bob’s small knife breaks under the blow.")],
)
def test_a_weapon_at_risk_heads_a_parry_only_if_it_breaks(die, words):
    arena = duel(SWORD, fighter("Small Knife", skill=20))
    arena.attack("bob", attack=10, defense=("parry:small-knife", 8), breakage=die)
    assert headline(arena).text == words


def test_a_sweep_is_headed_by_what_it_did_to_the_attack():
    arena = duel(fighter("Rapier", skill=20), fighter("Rapier"), "sweeping-counter-parry")
    arena.maneuver("all-out-defense:sweep").end().attack("ann", attack=10, sweep=10)
    assert headline(arena).text == "Bob’s rapier is swept aside, and is unready."
    assert latest_attack(arena.fight.history).asides == []


def test_a_kicker_who_stays_up_has_still_missed():
    arena = duel(fighter(), fighter()).attack("bob", weapon="kick", attack=12, balance=8)
    assert headline(arena).text == "Ann kicks at Bob, and misses."


@pytest.mark.parametrize("answers", [{"riposte": 16}, {"riposte": 8, "damage": 2}])
def test_a_parry_that_does_not_hurt_the_limb_is_headed_as_a_parry(answers):
    arena = duel(victim(dr=9), fighter("Broadsword"))
    arena.attack("bob", attack=8, defense=("parry:broadsword", 8), **answers)
    assert headline(arena).text == "Bob parries with the broadsword."
