"""Setting a flyer's altitude in the window."""

from arena import fighter
from terrain import course

FLYER = fighter(traits=["Flight"])


def test_shift_up_while_dragging_sets_the_altitude_at_the_end(gm):
    gm.open(course(FLYER)).hold("ann", (0, -4)).key("Shift+Up").key("Shift+Up").release()
    assert (gm["ann"].hex, gm["ann"].altitude) == ((0, -4), 2)
    assert "2 yards up" in gm.dock


def test_the_keys_and_the_dock_move_it_straight_up_and_down(gm):
    assert gm.open(course(FLYER)).key("Shift+Up").key("Shift+Up")["ann"].altitude == 2
    assert gm.key("Shift+Down")["ann"].altitude == 1
    assert gm.press("land")["ann"].altitude == 0
