"""The GM's overrides, from a figure's menu."""

from PySide6.QtCore import Qt

from arena import Arena, fighter
from npc_fights import npcs
from passado import Hex


def test_the_docks_defenses_count_posture(gm):
    gm.open(npcs()).override("ann", "Posture", "Prone")
    assert gm.dock[gm.dock.index("Parry") - 1] == "7"


def test_the_gm_hurts_and_moves_a_figure_in_mid_attack(gm):
    gm.open(npcs()).click("bob").type(10)
    gm.override("bob", "Hurt").type("2 cut")
    assert (gm["bob"].hp, gm.asking) == (9, "defense")
    gm.drag("bob", (0, -3), Qt.KeyboardModifier.ControlModifier)
    assert gm.asking is None
    assert "comes to nothing" in gm.story


def test_a_form_says_what_is_wrong_and_stays_open(gm):
    gm.open(npcs()).key("H").type("lots")
    assert any("Write damage like" in words for words in gm.dock)


def test_cover_and_conditions_are_set_and_lifted(gm):
    gm.open(npcs()).override("ann", "Cover", "Partial").override("ann", "Conditions", "Stunned")
    assert {"partial cover", "stunned"} <= set(gm.dock)
    assert not gm.widget("maneuver:move").isEnabled()
    gm.override("ann", "Conditions", "Stunned")
    assert gm.widget("maneuver:move").isEnabled()


def test_the_gm_poisons_a_figure_by_a_form(gm):
    gm.open(npcs()).override("ann", "Conditions", "Poisoned").type("2")
    assert "poisoned" in gm.dock
    hp = gm["ann"].hp
    assert gm.key("Shift+Space").key("Shift+Space")["ann"].hp == hp - 2


def test_a_note_goes_into_the_log(gm):
    gm.open(npcs()).key("N").type("The bell tolls")
    assert (gm.fight.log[-1].kind, gm.fight.log[-1].text) == ("remark", "The bell tolls")
    assert gm.state.actor.id == "ann"


def test_a_removed_figure_comes_back_after_reopening(gm):
    gm.open(npcs()).override("bob", "Remove").key("Shift+Space")
    path = gm.fight.path
    gm.key("Ctrl+N").window.files.open(path)
    gm.window.menuBar().actions()[3].menu().popup(gm.window.pos())
    gm.pick("Bring back", "Bob")
    assert gm["bob"].hex == Hex(0, -1)


def test_the_gm_picks_what_is_in_each_hand(gm):
    arena = Arena().add("Ann", fighter("Broadsword", "Large Knife", "Halberd"), (0, 0))
    gm.open(arena).click("ann").press("off-hand", "Large Knife").press("main-hand", "Broadsword")
    assert {g.hand: g.weapon for g in gm["ann"].grips} == {
        "off": "large-knife",
        "main": "broadsword",
    }
    assert [grip.hand for grip in gm.press("main-hand", "Halberd")["ann"].grips] == ["both"]
