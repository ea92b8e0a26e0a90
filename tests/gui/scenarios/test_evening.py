"""From the end of one fight to the start of the next, in the window."""

from arena import SOUTH, fighter
from ended import ended
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import Retag
from passado.combat.sequence.joining import HoldBack
from passado.evening.moving_on import LeaveMap
from passado.model.walls import Wall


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
    assert (gm["bob"].conditions, gm.fight.log[-1].kind) == (["not in fight"], "action")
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


def test_enter_starts_no_fight_without_a_foe(gm):
    arena = ended().do(Afflict(figure="bob", condition="dead"))
    assert gm.open(arena).key("Return").state.phase == "over"
    assert gm.open(arena.do(LeaveMap(side="Blue"))).key("Return").state.phase == "setup"
    assert gm.told[-2:] == ["No foe is in view. To start anyway, click the button."] * 2
    assert gm.press("main").state.phase == "fighting"


def test_only_the_button_calls_in_a_foe_from_behind_a_wall(gm):
    arena = ended().do(Afflict(figure="bob", condition="dead"))
    arena.add("Di", fighter(), (0, -8), SOUTH, "Red", player=False).do(HoldBack(figures=("di",)))
    arena.do(Build(walls=(Wall(a=(-60, -5.2), b=(60, -5.2)),)))
    assert gm.open(arena).key("Return").state.phase == "over"
    assert gm.press("main").state.phase == "fighting"
