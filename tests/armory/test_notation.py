"""The shorthand that every reader of characters shares."""

import pytest

from passado.armory.notation import exploding, parse_damage, ranged
from passado.model.sheet import Mode


def missile(text):
    damage, rest = parse_damage(text)
    return exploding(Mode(skill=12, damage=damage, damage_text=rest, reach=()), text)


@pytest.mark.parametrize(
    ("text", "carrier"),
    [
        ("4d(2) pi++ + follow-up 2d [1d] cr ex", "4d(2) pi++"),
        ("4d(2) pi++ follow-up 2d cr ex [1d cut]", "4d(2) pi++"),
        ("3d pi, 1d-2 cr ex", "3d pi"),
        ("2d pi+1d cr ex", "2d pi"),
        ("1d imp with 2d [1d] cr ex", "1d imp"),
        ("6d(10) cr ex + linked 7d [3d] cr ex", "6d(10) cr ex"),
    ],
)
def test_a_follow_up_leaves_its_carrier_alone_and_keeps_its_text(text, carrier):
    mode = missile(text)
    assert (str(mode.damage), mode.damage_text) == (carrier, text)


@pytest.mark.parametrize("text", ["4d [2d] cr ex", "4d cr ex [2d cut]", "4d [2d] cr explosion"])
def test_a_grenade_says_no_more_than_is_rolled(text):
    mode = missile(text)
    assert (str(mode.damage), mode.damage_text) == ("4d [2d] cr ex", "")


@pytest.mark.parametrize(
    ("typed", "yards"),
    [
        ("150 yds/1,700 yds", "150/1700"),
        ("2/6 mi", "3520/10560"),
        ("30/90 ft", "10/30"),
        ("400 m/2.5 km", "400/2500"),
        ("x10/x15", "120/180"),
    ],
)
def test_a_range_is_brought_to_yards(typed, yards):
    assert ranged(missile("2d pi"), 12, yards=typed).missile.range == yards
