"""Moving figures by drags and keys."""

from PySide6.QtWidgets import QPushButton

from arena import NORTH, SOUTH
from npc_fights import even_npcs, npcs
from passado import Hex


def test_a_drop_out_of_reach_snaps_back_and_says_why(gm):
    gm.open(npcs()).drag("ann", (0, 4))
    assert gm["ann"].hex == Hex(0, 0)
    assert "6 points" in gm.told[-1]


def test_one_key_switches_between_running_and_backing_off(gm):
    gm.open(npcs()).hold("ann", (0, 2)).key("B").release()
    assert (gm["ann"].hex, gm["ann"].facing) == (Hex(0, 2), NORTH)
    gm.key("Ctrl+Z").drag("ann", (0, 2))
    assert gm["ann"].facing == SOUTH


def test_a_drag_during_a_question_moves_nobody_unasked(gm):
    before = gm.open(even_npcs()).click("bob").type(9).state
    assert gm.drag("bob", (1, -1)).state is before
    (offered,) = gm.board.hud.offer.findChildren(QPushButton)
    assert (gm.press(offered)["bob"].hex, gm.asking) == ((1, -1), "defense")
