"""Whose view `passado export --players` writes."""

from pathlib import Path

import pytest

from arena import Arena, fighter
from passado.combat.gm.edit_map import Build
from passado.model.walls import Wall


@pytest.fixture
def unmarked(shell):
    """A monster was added first, behind a wall, and nobody was marked as a player's."""
    arena = Arena().do(Build(walls=(Wall(a=(-40, -2.5), b=(40, -2.5)),)))
    arena.add("Ogre", fighter(), (0, -5), player=False)
    with arena.add("Ann", fighter(), (0, 0), side="Red", player=False).start().fight as fight:
        fight.save_as("a.passado")
    return "export", "a.passado", "log.md"


def test_it_is_refused_without_a_side(shell, unmarked):
    assert "--side" in shell.error(*unmarked, "--players")
    assert not Path("log.md").exists()


def test_a_side_gets_only_what_it_saw(shell, unmarked):
    shell.text(*unmarked, "--players", "--side", "red")
    log = Path("log.md").read_text("utf-8")
    assert "Ann" in log and "Ogre" not in log


def test_a_side_alone_does_not_write_the_gms_copy(shell, unmarked):
    assert "--players" in shell.error(*unmarked, "--side", "Red")
