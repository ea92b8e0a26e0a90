"""Showing who could strike a figure where it is being dragged."""

from itertools import combinations

import pytest
from PySide6.QtTest import QTest

from arena import NORTH, SOUTH, Arena, fighter
from npc_fights import gang
from passado import Hex
from passado.examples import example
from passado_gui.screens.threats import odds_tags

SWORD = fighter("Broadsword", skill=14)


def test_a_drag_shows_who_could_strike_there_until_it_ends(gm):
    gm.open(gang()).hold("ann", (0, 1))
    gm.table.threats.idle_worker.finish()
    QTest.qWait(1)
    assert {"Could strike there next turn", "Bob", "Cy", "Di"} <= set(gm.dock)
    assert "Cy" not in gm.release().dock


@pytest.mark.parametrize("foe", [(0, 3), (2, 1), (-2, 3)])
def test_the_callout_keeps_off_those_who_could_strike(gm, foe):
    arena = Arena().add("Ann", SWORD, (0, -1), SOUTH).add("Bob", SWORD, foe, NORTH, "Red")
    gm.open(arena.start()).hold("ann", (0, 1))
    gm.table.threats.idle_worker.finish()
    card = gm.board.hud.callout.geometry().adjusted(-10, -10, 10, 10)
    assert gm.board.hud.callout.isVisible()
    assert not any(card.contains(gm.board.point_of(Hex(*at))) for at in (foe, (0, 0), (0, 1)))
    gm.release()


def test_the_odds_of_foes_who_stand_together_do_not_overlap():
    bravos = [f for f in example("getaway").state.figures.values() if f.id.startswith("bravo")]
    assert not any(one.intersects(other) for one, other in combinations(odds_tags(bravos), 2))
