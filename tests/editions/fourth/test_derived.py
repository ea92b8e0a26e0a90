import pytest

from passado.editions.fourth import derived


@pytest.mark.parametrize(
    ("st", "thrust", "swing"),
    [
        (0, "1d-6", "1d-5"),
        (2, "1d-6", "1d-5"),
        (8, "1d-3", "1d-2"),
        (10, "1d-2", "1d"),
        (13, "1d", "2d-1"),
        (19, "2d-1", "3d+1"),
        (28, "3d-1", "5d+1"),
        (44, "4d+1", "7d-1"),
        (99, "10d+2", "12d+2"),
        (100, "11d", "13d"),
        (129, "13d", "15d"),
    ],
)
def test_basic_damage(st, thrust, swing):
    assert (str(derived.thrust(st)), str(derived.swing(st))) == (thrust, swing)


def test_basic_lift_is_rounded_only_from_ten_pounds():
    assert [derived.basic_lift(st) for st in (7, 8, 11, 13)] == [9.8, 13, 24, 34]


def test_a_load_on_the_limit_is_still_the_lighter_level():
    loads = (20, 20.5, 40, 41, 60, 61, 120, 121, 500)
    assert [derived.encumbrance(load, 20) for load in loads] == [0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_a_load_slows_but_never_stops():
    assert [derived.move(7, level) for level in range(5)] == [7, 5, 4, 2, 1]
    assert [derived.move(basic, 4) for basic in (0, 1, 4)] == [0, 1, 1]
    assert derived.dodge(1, 4, {}) == 1


def test_each_enhanced_defense_helps_only_its_own():
    traits = {"Combat Reflexes": 1, "Enhanced Dodge": 2, "Enhanced Parry (rapier)": 1}
    assert derived.dodge(5.75, 0, traits) == 11
    assert derived.parry(14, "Rapier", traits) == 12
    assert derived.parry(14, "Knife", traits) == 11
    assert derived.block(14, traits) == 11


@pytest.mark.parametrize(
    ("skill", "level"), [("Knife", 8), ("Shield", 8), ("Spear", 7), ("Bow", 7), ("Flail", 6)]
)
def test_the_untrained_default_to_dx(skill, level):
    assert derived.skill_level(skill, 12, {}) == level


def test_a_kindred_skill_is_the_better_default():
    assert derived.skill_level("Shortsword", 12, {"broadsword": 15}) == 13


@pytest.mark.parametrize(
    ("skill", "bonuses"),
    [
        ("Brawling", [0, 0, 0, 1]),
        ("Boxing", [0, 0, 1, 2]),
        ("Karate", [0, 1, 2, 2]),
        ("DX", [0, 0, 0, 0]),
    ],
)
def test_unarmed_bonuses_from_one_below_dx_to_two_above(skill, bonuses):
    assert [derived.unarmed_bonus(skill, level, 12) for level in range(11, 15)] == bonuses
