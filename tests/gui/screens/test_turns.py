"""Playing and ending a turn, and how many inputs that takes."""

from PySide6.QtWidgets import QAbstractButton

from arena import SOUTH, Arena, fighter
from gm import rolls
from npc_fights import even_npcs, npcs
from passado import Hex
from passado.combat.gm.conditions import Afflict


def test_an_ordinary_attack_is_three_inputs(gm):
    gm.open(npcs()).click("bob").key("Return")
    assert gm.asking == "defense"
    gm.key("Return")
    assert gm.inputs == 3
    assert gm.asking is None
    assert [roll.id for roll in rolls(gm)][:2] == ["attack#1", "defense#1"]


def test_it_is_two_when_the_defender_defends_itself(gm):
    gm.open(npcs(defends_itself=True)).click("bob").key("Return")
    assert (gm.inputs, gm.asking) == (2, None)
    assert "defense#1" in [roll.id for roll in rolls(gm)]


def test_space_does_nothing_while_a_question_is_open(gm):
    gm.open(npcs()).click("bob").type(10).key("Space")
    assert (gm.asking, gm.state.actor.id) == ("defense", "ann")


def test_a_turn_by_keyboard_alone(gm):
    gm.open(npcs(yards=2)).key("Up", "T").type(10).key("Down", "Down").type(3).key("Space")
    assert gm["ann"].hex == Hex(0, -1)
    assert "Bob parries brilliantly" in gm.story
    assert gm.state.actor.id == "bob"


def test_dice_typed_before_a_wait_interrupts_still_stand(gm):
    arena = Arena().add("Cy", fighter("Broadsword"), (3, 0), player_rolls=False)
    arena.add("Ann", fighter(), (0, 0)).add("Bob", fighter("Broadsword"), (0, -1), SOUTH, "Red")
    gm.open(arena.start()).key("W").press("option:ally:ann").key(
        "Return", "Shift+Space", "Shift+Space"
    )
    gm.click("ann").type(16)
    assert "Interrupting Bob’s turn." in gm.dock
    assert [roll.total for roll in rolls(gm.key("Shift+Space"))] == [16]
    assert any("misses" in words for words in gm.dock)
    assert [note.public_working for note in gm.fight.log if note.text == "Cy waits."] == [""]


def test_esc_backs_out_of_a_wait(gm):
    before = gm.open(npcs()).state
    assert gm.key("W", "Return", "Esc").state == before


def test_space_does_not_throw_away_a_previewed_attack(gm):
    assert gm.open(npcs()).click("bob").key("Space").state.actor.id == "ann"


def test_dragging_another_figure_offers_to_act_now(gm):
    gm.open(npcs(yards=3)).drag("bob", (0, -2))
    act_now = next(b for b in gm.board.hud.offer.findChildren(QAbstractButton) if "Act" in b.text())
    gm.press(act_now)
    assert (gm.state.actor.id, gm["bob"].hex) == ("bob", Hex(0, -2))
    gm.key("Space", "Return")
    assert gm.state.actor.id == "ann"


def test_enter_ends_a_fight_that_one_side_has_won(gm):
    gm.open(npcs()).override("bob", "Conditions", "Dead")
    assert gm.widget("main").accessibleName() == "End the fight"
    assert gm.key("Return").state.phase == "over"


def test_a_second_space_ends_a_turn_that_could_have_been_defended(gm):
    gm.open(even_npcs()).drag("ann", (0, 1)).key("Space")
    assert gm.asking == "end-turn"
    assert gm.key("Space").state.actor.id == "bob"


def test_a_figure_that_is_put_out_on_its_own_turn_is_offered_no_maneuvers(gm):
    gm.open(npcs()).window.controller.do(Afflict(figure="ann", condition="unconscious"))
    gm.settle()
    assert gm.state.actor.id == "ann" and not gm.table.dock.maneuvers.isVisible()
    assert "Ann is out of the fight." in gm.dock
