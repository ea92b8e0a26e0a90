"""The side that a newcomer is taken to be on."""

import pytest

from arena import Arena, fighter
from passado import Hex
from passado.combat.mustering import Muster, Recruit


def come(name, at=None, count=1, *, hidden=False, player=False):
    """With no hex, it was picked from the roster and not dragged."""
    recruits = (Recruit(sheet=fighter().but(name=name), player=player),) * count
    return Muster(recruits=recruits, hex=Hex(*at or (0, 0)), apart=at is None, hidden=hidden)


KNIGHT, HERO = come("Knight", (-6, 2)), come("Knight", (-6, 2), player=True)
FRIENDS = come("Knight", (-6, 2), 2), come("Duelist", (-6, 4)), come("Archer", (-8, 4))


@pytest.mark.parametrize(
    ("arrivals", "sides"),
    [
        ((*FRIENDS, come("Orc", count=6)), "Blue Blue Blue Red"),
        ((*FRIENDS, come("Orc", (4, 0), 6), come("Ogre", (9, 0))), "Blue Blue Blue Red Red"),
        ((KNIGHT, come("Orc", (-6, -1))), "Blue Red"),
        ((KNIGHT, come("Orc", (-6, 1))), "Blue Red"),
        ((come("Knight"), come("Orc"), come("Wolf", count=2)), "Blue Red Red"),
        ((KNIGHT, come("Orc", (4, 0)), come("Orc", (-6, 3))), "Blue Red Red"),
        ((HERO, come("Orc", (9, 0)), FRIENDS[1], come("Knight", (-2, 2))), "Blue Red Blue Red"),
        ((HERO, come("Orc", (4, 0)), come("Monk", (4, 1), player=True)), "Blue Red Blue"),
        ((KNIGHT, come("Spy", (9, 0), hidden=True), come("Orc", (-6, -2))), "Blue Red Red"),
        ((come("Knight", (0, 0), hidden=True), KNIGHT), "Red Blue"),
    ],
)
def test_the_guess_is_what_a_gm_would_expect(arrivals, sides):
    arena = Arena()
    assert [[*arena.do(each).state.figures.values()][-1].side for each in arrivals] == sides.split()


def test_whoever_comes_at_a_player_in_mid_fight_is_a_foe():
    assert Arena().do(HERO).start().do(come("Orc", (-6, 3)))["orc"].side == "Red"
