"""Nobody's facing gives away a figure that the players cannot see."""

import pytest

from arena import NORTH, SOUTH, SOUTHEAST, Arena, fighter
from passado import Hex
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.edit_map import Build, SetDarkness
from passado.combat.gm.fog import Reveal
from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import AddFigure, Face
from passado.model.battlefield import Veil
from passado.model.walls import Wall

NEAR = Hex(0, 3)
SWORD = fighter("Broadsword", skill=14)


def bring(arena, name, at, side="Red", **more):
    recruits = (Recruit(sheet=fighter().but(name=name)),)
    return arena.do(Muster(recruits=recruits, hex=Hex(*at), side=side, **more))


def knight_and_orc():
    return bring(bring(Arena(), "Knight", (0, 0), "Blue"), "Orc", (8, 0))


def test_a_hidden_foe_is_not_faced_by_those_there_or_those_to_come():
    arena = bring(knight_and_orc(), "Assassin", NEAR, hidden=True)
    bring(arena, "Squire", (1, 0), "Blue")
    assert (arena["knight"].facing, arena["squire"].facing) == (SOUTHEAST, SOUTHEAST)


def test_a_foe_is_faced_only_until_it_is_hidden():
    arena = bring(knight_and_orc(), "Assassin", NEAR)
    assert arena["knight"].facing == SOUTH
    assert arena.do(Retag(figure="assassin", hidden=True))["knight"].facing == SOUTHEAST
    assert arena.do(Retag(figure="orc", hidden=True))["knight"].facing == NORTH


@pytest.mark.parametrize(
    "screen",
    [
        Build(walls=(Wall(a=(-1, 1.5), b=(1, 1.5)),)),
        SetDarkness(hexes=(NEAR,), level=10),
        Reveal(hexes=(NEAR,), veil=Veil.HIDDEN),
    ],
)
def test_the_party_does_not_face_a_foe_out_of_sight(screen):
    assert bring(knight_and_orc().do(screen), "Assassin", NEAR)["knight"].facing == SOUTHEAST


def test_its_foes_face_it_through_a_wall():
    arena = knight_and_orc().do(Build(walls=(Wall(a=(-1, -1.5), b=(1, -1.5)),)))
    arena.do(Retag(figure="knight", player=True))
    assert bring(arena, "Assassin", (0, -3))["assassin"].facing == SOUTH


def test_figures_face_their_foes_in_the_setup_unless_turned_by_hand():
    arena = Arena()
    for name, r, side in (("Ann", 0, "Blue"), ("Bea", 1, "Blue"), ("Cy", 3, "Red")):
        arena.do(AddFigure(sheet=SWORD, name=name, hex=Hex(0, r), side=side))
    assert arena["ann"].facing == arena["bea"].facing == SOUTH
    arena.do(Face(figure="bea", facing=1))
    arena.do(AddFigure(sheet=SWORD, name="Orc", hex=Hex(0, -2), side="Red"))
    assert [arena[key].facing for key in ("ann", "bea")] == [NORTH, 1]
    arena.do(Retag(figure="orc", side="Blue"))
    assert arena["ann"].facing == SOUTH and "Orc changes to the Blue side." in arena.story
