"""Setting a flyer's altitude in the window."""

from arena import fighter
from stable import horse, paddock
from terrain import course

FLYER = fighter(traits=["Flight"])


def test_shift_up_while_dragging_sets_the_altitude_at_the_end(gm):
    gm.open(course(FLYER)).hold("ann", (0, -4)).key("Shift+Up").key("Shift+Up").release()
    assert (gm["ann"].hex, gm["ann"].altitude) == ((0, -4), 2)
    assert "2 yd up" in gm.dock


def test_the_keys_and_the_dock_move_it_straight_up_and_down(gm):
    assert gm.open(course(FLYER)).key("Shift+Up").key("Shift+Up")["ann"].altitude == 2
    assert gm.key("Shift+Down")["ann"].altitude == 1
    assert gm.press("land")["ann"].altitude == 0


def test_a_rider_of_a_flying_mount_has_a_button_for_each_action(gm):
    gm.open(paddock(mount=horse(traits="Flight (Winged)")))
    assert gm.widget("dismount").isEnabled()
    assert gm.press("fly-up").key("Shift+Up")["horse"].altitude == 2
