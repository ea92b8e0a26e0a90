"""Selecting several figures and acting on them together."""

from arena import NORTH, SOUTH
from npc_fights import gang
from passado import Fight, Hex


def reds(gm):
    return [figure for figure in gm.state.figures.values() if figure.side == "Red"]


def test_six_of_a_kind_come_at_once_and_the_next_comes_alone(gm):
    gm.open(Fight.new()).press("roster-search").type("6 goblins")
    assert [f.name for f in gm.state.figures.values()] == [f"Goblin {n}" for n in range(1, 7)]
    assert "6 selected" in gm.dock
    gm.press("roster-search").type("ogre")
    assert len(gm.state.figures) == 7


def test_a_squad_is_moved_turned_hidden_hurt_and_skipped_together(gm):
    gm.open(gang()).inspect("cy").key("Ctrl+A", "Down")
    assert [f.hex for f in reds(gm)] == [Hex(0, -2), Hex(2, -4), Hex(-2, -2)]
    assert {f.facing for f in reds(gm.key("E"))} == {SOUTH + 1}
    assert all(f.tag.hidden for f in reds(gm.press("hidden")))
    assert {f.hp for f in reds(gm.press("hurt").type("2"))} == {8}
    assert {f.tag.drops for f in reds(gm.press("drops", "Out at 0"))} == {"at 0 HP"}
    gm.press("skip").key("Shift+Space")
    assert (gm.state.round, gm.state.actor.id) == (2, "ann")


def test_a_skipped_squad_stays_selected_for_the_next_key(gm):
    gm.open(gang()).inspect("cy").key("Ctrl+A", "K", "E", "Ctrl+H")
    assert {(f.facing, f.tag.hidden) for f in reds(gm)} == {(SOUTH + 1, True)}
    assert (gm["ann"].facing, gm["ann"].tag.hidden) == (NORTH, False)


def test_one_key_repeats_the_last_attack(gm):
    gm.open(gang()).click("bob").press("location", "Left leg").type(15)
    gm.key("Space", "K", "K", "K", "G")
    assert gm.story.count("Ann swings at Bob’s left leg") == 2
