"""From the end of one fight to the start of the next, in the window."""

from arena import SOUTH, fighter
from ended import ended
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Retag
from passado.combat.sequence.joining import HoldBack


def test_the_party_is_tended_rests_walks_on_and_fights_again_with_no_override(gm):
    gm.open(ended(hp=4, fp=2).fight)
    before = len(gm.fight.log)
    gm.press("treat:ann", "Bandage")
    gm.press("rest", "Until all FP are back")
    assert (gm["ann"].hp, gm["ann"].fp) == (5, gm["ann"].sheet.fp)
    gm.drag("ann", (0, -2))
    gm.key("Return")
    assert (gm["ann"].hex, gm.state.phase, gm.state.fight_seconds) == ((0, -2), "fighting", 1)
    assert "gm" not in {note.kind for note in gm.fight.log[before:]}


def test_a_foe_is_held_back_from_its_dock_with_no_override(gm):
    gm.open(ended().do(Retag(figure="bob", player=False))).inspect("bob").press("held-back")
    assert (gm["bob"].conditions, gm.fight.log[-1].kind) == (["not yet in the fight"], "action")
    assert gm.press("held-back")["bob"].conditions == []


def test_the_fallen_of_an_earlier_fight_leave_the_turn_order(gm):
    arena = ended().do(Retag(figure="bob", player=False))
    arena.do(Afflict(figure="bob", condition="dead"))
    gm.open(arena.add("Di", fighter(), (0, -5), SOUTH, "Red", player=False))
    assert "bob" in gm.table.strip.chips
    assert set(gm.key("Return").table.strip.chips) == {"ann", "cy", "di"}


def test_enter_ends_a_fight_in_which_nobody_is_left_to_act(gm):
    arena = ended(over=False).do(HoldBack(figures=("bob",)))
    for hero in ("cy", "ann"):
        arena.do(Afflict(figure=hero, condition="unconscious"))
    gm.open(arena.end().fight if arena.state.actor else arena.fight).key("Esc", "Return")
    assert gm.state.phase == "over"
