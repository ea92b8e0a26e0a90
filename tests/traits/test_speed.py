"""The traits that let a figure act more often, or sooner."""

import pytest

from arena import Arena, duel, fighter
from passado import Refused, StartFight
from passado.combat.sequence.surprise import Surprise


@pytest.mark.plays("altered-time-rate")
@pytest.mark.parametrize("edition", [3, 4])
def test_altered_time_rate_gives_a_second_maneuver(edition):
    arena = duel(fighter("Broadsword", traits=["Altered Time Rate"]), fighter(), edition=edition)
    for second in (1, 2):
        for _ in range(2):
            assert (arena.state.actor.id, arena.state.round) == ("ann", second)
            arena.attack("bob", attack=15).end()
        assert arena.state.actor.id == "bob"
        arena.end()


def test_the_last_maneuver_sets_the_defenses():
    arena = duel(fighter("Broadsword", traits=["Altered Time Rate"]), fighter("Broadsword"))
    arena.attack("bob", maneuver="all-out-attack:strong", attack=15).end().attack("bob", attack=15)
    assert arena.end().attack("ann", attack=10).scores["dodge"] == 8


@pytest.mark.plays("enhanced-time-sense")
def test_enhanced_time_sense_acts_first_and_includes_combat_reflexes():
    keen = fighter(traits=["Enhanced Time Sense", "Combat Reflexes"])
    arena = Arena().add("Bob", fighter(dx=18), (0, -2), side="Red").add("Ann", keen, (0, 0))
    assert (arena.do(StartFight()).state.actor.id, keen.dodge) == ("ann", 9)


@pytest.mark.plays("danger-sense")
@pytest.mark.parametrize(("roll", "conditions"), [(10, []), (11, ["surprised"])])
def test_danger_sense(roll, conditions):
    arena = duel(fighter(), fighter(traits=["Danger Sense"]))
    assert arena.do(Surprise(side="Red"), danger_sense=roll)["bob"].conditions == conditions


def after_one_blow(trait):
    sheet = fighter("Broadsword", traits=[trait], skills={"Brawling": 13}).but(extra_attacks=1)
    return duel(sheet, fighter()).attack("bob", attack=15)


@pytest.mark.plays("extra-attack")
@pytest.mark.parametrize(
    ("trait", "why"),
    [
        ("Extra Attack", "Without Multi-Strike"),
        ("Extra Attack (Multi-Strike; Single Skill: Brawling)", "only with Brawling"),
    ],
)
def test_an_extra_attack_may_need_another_weapon(trait, why):
    arena = after_one_blow(trait)
    with pytest.raises(Refused, match=why):
        arena.attack("bob", weapon="broadsword")
    assert arena.attack("bob", weapon="kick").target == 11


def test_multi_strike_uses_the_same_one():
    assert after_one_blow("Extra Attack (Multi-Strike)").attack("bob").target == 12


@pytest.mark.plays("reach-mastery")
def test_reach_mastery_changes_reach_freely():
    arena = duel(fighter("Halberd", st=13, traits=["Reach Mastery (Halberd)"]), fighter(), yards=3)
    arena.action("ann", "reach-mastery:halberd:2")
    assert (arena["ann"].grip("halberd").reach, arena.state.turn.maneuver) == (2, None)
    with pytest.raises(Refused, match="once a turn"):
        arena.action("ann", "reach-mastery:halberd:3")
