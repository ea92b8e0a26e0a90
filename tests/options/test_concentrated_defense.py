"""Concentrated defense: the guard, and noticing it."""

import pytest

from arena import NORTH, SOUTH, duel, fighter
from passado import Refused
from passado.combat.gm.setup import CopyFigure
from passado.options.concentrated_defense import AREAS, KeepGuard, SetGuard, guard_of, panel
from passado.options.sweeping_counter_parry import SWEEP

RAPIER = fighter("Rapier", skill=16)
SWORD = fighter("Broadsword", skill=14)


def guarded(area="torso", bonus=2, *options, ann=RAPIER, bob=SWORD):
    arena = duel(ann, bob, "concentrated-defense", *options)
    return arena.do(SetGuard(figure="bob", area=area, bonus=bonus))


def readings(arena):
    shown = panel(arena.game, arena["bob"])
    return shown.noticed_by, shown.misread_by


@pytest.mark.parametrize(
    ("area", "locations"),
    {
        "head": ["skull", "face", "eye", "neck"],
        "torso": ["torso", "vitals", "groin"],
        "arms": ["arm", "hand"],
        "legs": ["leg", "foot"],
    }.items(),
)
def test_the_four_areas(area, locations):
    for location in locations:
        assert guarded(area).attack("bob", location=location, attack=7).scores["dodge"] == 10


@pytest.mark.parametrize(("area", "bonus"), [("head", 6), ("vitals", 8), ("vitals", 3), ("ear", 1)])
def test_the_limits(area, bonus):
    with pytest.raises(Refused):
        guarded(area, bonus, bob=fighter("Broadsword", skill=20))


@pytest.mark.parametrize(("location", "parry", "dodge"), [("torso", 15, 12), ("leg", 5, 4)])
def test_a_lower_defense_pays_only_down_to_4_and_gains_as_much(location, parry, dodge):
    scores = guarded("torso", 5).attack("bob", location=location, attack=9).scores
    assert (scores["parry:broadsword"], scores["dodge"]) == (parry, dodge)
    assert scores["dodge+retreat"] == dodge + 3


@pytest.mark.parametrize(("options", "dodge"), [((), 5), (("shield-as-cover",), 4)])
def test_the_floor_counts_a_shield_only_while_it_adds_to_defenses(options, dodge):
    arena = guarded("head", 5, *options, bob=fighter("Medium Shield", skill=14))
    assert arena.attack("bob", attack=9).scores["dodge"] == dodge


def test_it_is_the_location_really_hit_that_counts():
    assert guarded("vitals", 4).attack("bob", location="vitals", attack=14).scores["dodge"] == 6
    arena = guarded("legs").attack("bob", location="random", attack=9).answer(location=13)
    assert arena.scores["dodge"] == 10


def test_it_cannot_change_under_an_attack():
    arena = guarded().attack("bob")
    with pytest.raises(Refused, match="too late"):
        arena.do(SetGuard(figure="bob", area="head", bonus=2))
    arena.do(SetGuard(figure="ann", area="head", bonus=2), attack=17)
    assert guard_of(arena.do(SetGuard(figure="bob"))["bob"]) is None


def test_it_does_not_touch_a_sweep():
    arena = guarded("torso", 2, "sweeping-counter-parry", bob=RAPIER).end().maneuver(SWEEP).end()
    assert arena.attack("bob", attack=9).target == 16


def test_the_players_are_told_nothing_of_it():
    arena = guarded().attack("bob", attack=9, defense=("dodge", 9))
    told = [n for n in arena.fight.log if not n.secret]
    assert "guard" not in " ".join(f"{n.text} {n.public_working or n.working}" for n in told)
    assert told[-1].public_working == "Dodge 8 as far as is known, rolls 9: made"


def test_the_players_cannot_tell_a_guard_from_none():
    even = guarded("torso", 0).attack("bob", attack=9, defense=("dodge", 8))
    wary = guarded("torso", 2).attack("bob", attack=9, defense=("dodge", 8))
    assert even.fight.log[-1].public_working == wary.fight.log[-1].public_working


def test_a_habit_goes_with_the_sheet():
    arena = guarded("head", 3).do(KeepGuard(figure="bob")).do(CopyFigure(figure="bob"))
    assert str(guard_of(arena["bob-2"])) == "head +3"


class TestNoticing:
    @pytest.mark.parametrize(
        ("ann", "area", "bonus", "target"),
        [
            (RAPIER, "vitals", 6, 22),
            (fighter("Broadsword", "Axe", st=11, skills={"Axe/Mace": 15}), "head", 1, 16),
            (fighter("Broadsword", "Small Shield", dx=14, skills={"Shield": 16}), "head", 1, 13),
        ],
        ids=["the whole bonus", "a weapon not in hand", "neither DX nor a shield"],
    )
    def test_it_rolls_the_best_weapon_skill_plus_the_bonus(self, ann, area, bonus, target):
        assert guarded(area, bonus, ann=ann).attack("bob").targets("notice") == [target]

    def test_it_is_rolled_before_each_attack_and_remembered_until_the_guard_changes(self):
        arena = guarded(ann=SWORD).attack("bob").rig("notice", 17, attack=15)
        assert readings(arena) == ((), ())
        arena.turn_of("ann").attack("bob").rig("notice", 16, attack=15).turn_of("ann")
        assert readings(arena) == (("Ann",), ())
        assert readings(arena.do(SetGuard(figure="bob", area="torso", bonus=3))) == ((), ())

    def test_a_fumble_reads_a_wrong_area(self):
        arena = guarded().attack("bob").rig("notice", 18)
        assert readings(arena) == ((), ("Ann",))
        assert any(f"to be guarding the {area}" in arena.story for area in set(AREAS) - {"torso"})

    def test_it_is_rolled_against_an_even_guard_too(self):
        assert guarded(bonus=0).attack("bob").state.rolls == {"notice": 1}

    def test_onlookers_roll_if_they_can_see_both(self):
        arena = guarded().add("Near", SWORD, (2, 2), NORTH).add("Away", SWORD, (0, 3), SOUTH)
        arena.add("Far", SWORD, (0, 12), NORTH).add("Friend", SWORD, (-2, 3), NORTH, "Red")
        arena.attack("bob").rig("onlooker", 16)
        assert arena.targets("onlooker") == [16]
        assert "Near" in readings(arena)[0]


def test_a_crowd_of_onlookers_gets_one_line():
    arena = duel(SWORD, SWORD, "concentrated-defense")
    for place in range(6):
        arena.add(f"Friend {place}", fighter("Rapier", skill=16), (place - 3, 4))
    arena.do(SetGuard(figure="bob", bonus=2)).attack("bob")
    assert arena.story.count("notic") == 2
    assert "of 6 onlookers notice that Bob is guarding the torso" in arena.story
    assert len(panel(arena.game, arena["bob"]).noticed_by) == 3
