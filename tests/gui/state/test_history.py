"""Undo, amending an attack, recovering a branch and looking at the past."""

from gm import rolls
from npc_fights import even_npcs, npcs
from passado import Hex
from passado.views.branches import branches


def test_undo_takes_back_a_blow_and_redo_restores_it(gm):
    gm.open(npcs()).click("bob").type(10).type(16)
    wounded = gm.state
    assert wounded["bob"].hp < 12
    gm.key("Ctrl+Z")
    assert (gm["bob"].hp, gm.asking) == (12, "defense")
    gm.key("Ctrl+Y")
    assert gm.state == wounded


def test_an_attack_is_amended_with_the_same_dice(gm):
    gm.open(npcs(1, "deceptive-attack")).click("bob").type(9).key("Backspace")
    gm.press("deceptive-attack").key("Return")
    assert (rolls(gm)[0].total, rolls(gm)[0].target.value) == (9, 10)
    assert gm.defenses["Parry with broadsword"] == 7


def test_amending_keeps_the_typed_defense_and_can_be_called_off(gm):
    gm.open(npcs(1, "deceptive-attack")).click("bob").type(9).type(14)
    wounded = gm.state
    assert gm.key("Backspace", "Esc").state == wounded
    gm.key("Backspace").press("deceptive-attack").key("Return", "Return")
    assert [roll.total for roll in rolls(gm)[:2]] == [9, 14]
    assert "The GM amends the attack" in gm.story


def test_a_roll_is_retyped_from_the_log(gm):
    gm.open(npcs()).click("bob").type(15)
    step = gm.fight.history.steps[gm.fight.history.head]
    gm.table.log.menu_requested.emit(step.id, step.notes[0], gm.window.pos())
    gm.pick("Type the dice").type(9)
    assert gm.asking == "defense"
    assert "The GM sets the dice" in gm.story


def test_a_log_line_shows_the_past_read_only(gm):
    gm.open(npcs(yards=4))
    then = gm.fight.history.head
    gm.drag("ann", (0, -2)).table.log.line_clicked.emit(then)
    assert gm.window.controller.state["ann"].hex == Hex(0, 0)
    assert "Esc returns" in gm.board.hud.banner.text
    gm.key("Space", "Esc")
    assert gm.window.controller.state["ann"].hex == Hex(0, -2)
    assert gm.asking is None


def test_undone_attacks_are_told_apart_by_how_they_ended(gm):
    gm.open(even_npcs()).click("bob").type(15).key("Ctrl+R").click("bob").type(9).type(6)
    parried, missed = (each.words for each in branches(gm.key("Ctrl+R").fight.history))
    assert "→ Bob retreats and parries" in parried and "→ rolled 15" in missed


def test_what_was_undone_and_played_over_comes_back_from_the_menu(gm):
    lost = gm.open(even_npcs()).click("bob").type(16).state
    other = gm.key("Ctrl+Z", "Shift+Space").state
    assert gm.menu("Edit", "Recover", "Round 1: Ann swings").state == lost
    assert gm.menu("Edit", "Recover", "Round 1: Ann does nothing").state == other
