"""Who gets which number."""

import pytest

from arena import Arena, fighter
from passado import Hex
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.overrides import Retag

ORC = fighter().but(name="Orc")


def bring(arena, count=1, *, hidden=False, player=False):
    recruits = (Recruit(sheet=ORC, player=player),) * count
    side = "Blue" if player else "Red"
    return arena.do(Muster(recruits=recruits, hex=Hex(0, 0), side=side, hidden=hidden))


def names(arena):
    """In the order in which they came."""
    return [figure.name for figure in arena.state.figures.values()]


@pytest.mark.parametrize("player", [False, True])
@pytest.mark.parametrize("hidden", [False, True])
def test_the_first_of_a_kind_keeps_its_name(player, hidden):
    assert names(bring(bring(Arena(), player=player), hidden=hidden)) == ["Orc", "Orc 2"]


def test_the_hidden_take_the_last_numbers():
    arena = bring(bring(Arena(), 2, hidden=True).start(), 3)
    assert names(arena)[2:] == ["Orc 1", "Orc 2", "Orc 3"]
    assert sorted(names(arena)[:2]) == ["Orc 4", "Orc 5"]
    story = arena.story[arena.story.index("Round 1") :]
    assert story.index("Orc 1 is now called Orc 3") < story.index("Orc 1 joins")


def test_one_that_has_gone_into_hiding_keeps_the_name_that_it_was_known_by():
    arena = bring(Arena()).add("Ann", fighter(), (3, 3)).start()
    arena.do(Retag(figure="orc", hidden=True))
    assert names(bring(arena))[::2] == ["Orc", "Orc 2"]


def test_a_players_figure_gets_its_own_name_in_the_setup():
    arena = bring(bring(bring(Arena()), hidden=True), player=True)
    assert names(arena) == ["Orc 2", "Orc 3", "Orc"]
