"""The side that a newcomer is taken to be on."""

import pytest

from arena import Arena, fighter
from passado import Hex
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import Retag
from passado.combat.gm.squads import Enlist
from passado.model.walls import Wall
from passado.views.party import shared_sight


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
        ((HERO, come("Orc", (9, 0)), FRIENDS[1], come("Knight", (-2, 2))), "Blue Red Red Red"),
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


def cast(sides):
    """Figures called a, b, c and so on, with the initials of their sides."""
    arena = Arena()
    for place, initial in enumerate(sides):
        side = {"B": "Blue", "R": "Red", "G": "Green"}[initial]
        arena.add("abcdefg"[place], fighter(), (place, 0), side=side, player_rolls=False)
    return arena


def sides_of(arena):
    return "".join(figure.side[0] for figure in arena.state.figures.values())


@pytest.mark.parametrize(
    ("before", "clicks", "after"),
    [
        ("BRBRRRR", "abc", "BBBRRRR"),
        ("BRBRRRR", "a b c", "BBBRRRR"),
        ("BRBRRRR", "b a c", "BBBRRRR"),
        ("BRB", "abc", "BBB"),
        ("BRB", "a b", "BBB"),
        ("BR", "ab", "BB"),
        ("BR", "a b", "BR"),
        ("BBBRB", "de", "BBBRR"),
        ("BBBRB", "d e", "BBBRR"),
        ("BBBBRR", "a e", "BBBBBR"),
    ],
)
def test_marking_players_gathers_the_party_away_from_its_foes(before, clicks, after):
    arena = cast(before)
    for marked in clicks.split():
        arena.do(Enlist(figures=tuple(marked)))
    assert sides_of(arena) == after
    assert ("The party is together" in arena.story) == (after != before)


def test_players_who_have_been_set_against_each_other_stay_so():
    arena = cast("BRBR").do(Enlist(figures=("a", "b"))).do(Retag(figure="b", side="Red"))
    assert sides_of(arena.do(Enlist(figures=("d",)))) == "BRBR"


def test_heroes_who_are_marked_as_each_arrives_end_up_together():
    arena = Arena()
    for place, name in enumerate("abc"):
        arena.do(come(name, (place, 0))).do(Enlist(figures=(name,)))
    assert sides_of(arena) == "BBB"


def test_nobody_changes_sides_once_the_fight_has_begun():
    arena = cast("BRB").start().do(Enlist(figures=("a", "b")))
    assert (sides_of(arena), arena["b"].npc) == ("BRB", False)


@pytest.mark.parametrize(
    ("sides", "players", "eyes"),
    [("BRR", "ab", ""), ("BRRR", "b", "c and d"), ("BBR", "a", ""), ("BRG", "ab", "")],
)
def test_the_gm_is_warned_of_likely_foes_in_the_party(sides, players, eyes):
    arena = cast(sides)
    for figure in players:
        arena.do(Retag(figure=figure, player=True))
    warning = f"The players see through the eyes of {eyes}, because b is on the Red side too."
    assert shared_sight(arena.state) == (warning if eyes else "")


@pytest.mark.parametrize("begun", [False, True])
def test_one_who_is_not_dragged_comes_clear_of_its_foes(begun):
    arena = Arena().do(come("Knight", (0, 0), 2, player=True))
    orc = (arena.start() if begun else arena).do(come("Orc"))["orc"]
    assert min(orc.hex.distance(foe.hex) for foe in arena.state.foes_of(orc)) >= 3


def test_the_two_of_a_duel_come_face_to_face():
    arena = Arena().do(come("Knight")).do(come("Orc"))
    assert arena["orc"].hex.distance(arena["knight"].hex) == 1


@pytest.mark.parametrize("half_width", [2.2, 9.2])
def test_a_squad_that_is_not_dragged_stays_inside_the_room(half_width):
    corners = [(-half_width, -2.2), (half_width, -2.2), (half_width, 2.2), (-half_width, 2.2)]
    walls = tuple(Wall(a=corners[n - 1], b=corners[n]) for n in range(4))
    arena = Arena().do(Build(walls=walls))
    for place in ((0, 0), (2, -1), (-2, 1)):
        arena.do(come("Knight", place, player=True))
    orcs = [f for f in arena.do(come("Orc", count=3)).state.figures.values() if f.npc]
    centers = [orc.hex.center for orc in orcs]
    assert [abs(x) < half_width and abs(y) < 2.2 for x, y in centers] == [True] * 3
