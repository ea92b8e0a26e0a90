"""Suggested turns, by keys."""

import pytest

from arena import NORTH, SOUTH, Arena, fighter
from passado.combat.gm.overrides import SetPoints
from passado.examples import example
from passado.views.dock import summary

SWORD = fighter("Broadsword", skill=16)


def met(yards, **ann):
    arena = Arena().add("Ann", SWORD, (0, 0), NORTH, **{"player_rolls": False, **ann})
    return arena.add("Bob", SWORD, (0, -yards), SOUTH, "Red", player_rolls=False).start()


def offer(gm):
    gm.table.suggestions.idle_worker.finish()
    bar = gm.table.suggestions.view.bar
    return bar.summary.text() if bar.isVisible() else None


def test_a_round_of_big_battle_takes_at_most_three_inputs_an_npc(gm):
    gm.open(example("big-battle"))
    npcs = sum(figure.npc for figure in gm.state.figures.values())
    assert npcs == 15
    # By the third round most of them are trading blows.
    for second in (1, 2, 3):
        spent = 0
        while gm.state.round == second:
            before, npc = gm.inputs, gm.state.actor.npc
            gm.key("Return" if gm.asking else "S" if npc else "Shift+Space")
            spent += (gm.inputs - before) * npc
            assert spent <= 3 * npcs
    assert len([note for note in gm.fight.log if note.roll and "attack#" in note.roll.id]) > npcs


def test_nothing_is_done_until_the_gm_accepts_and_then_the_turn_is_whole(gm):
    before = gm.open(met(12)).state
    assert "Bob" in offer(gm) and gm.state is before
    assert gm.key("S")["ann"].hex.distance(gm["bob"].hex) < 12


@pytest.mark.parametrize("ending", ["Space", "S"])
def test_a_suggested_turn_waits_to_be_ended_and_a_stray_space_costs_nothing(gm, ending):
    assert gm.open(met(12)).key("S").state.actor.id == "ann"
    state = gm.key(ending).state
    assert state.actor.id == "bob" and gm.key("Space", "Space").state is state
    assert gm.told[-1] == "Bob has not acted yet. Shift+Space passes the turn."
    assert gm.widget("main").text() == "Pass the turn   Shift+Space"
    assert "Bob does nothing." in gm.key("Shift+Space").story


@pytest.mark.parametrize(
    ("key", "label"), [("A", "End turn without attacking"), ("Q", "End turn without acting")]
)
def test_space_spares_a_figure_that_has_only_chosen_to_attack_or_turned(gm, key, label):
    before = gm.open(met(12)).state
    state = gm.key(key).state
    assert state is not before and gm.key("Space").state is state
    assert gm.widget("main").text() == f"{label}   Shift+Space"
    assert gm.key("Shift+Space").state.actor.id == "bob"


def test_the_dock_counts_all_out_defense_in_the_dodge(gm):
    def dodge():
        scores = summary(gm.window.controller.game, gm["ann"]).scores
        return next(int(score.value) for score in scores if score.name == "Dodge")

    gm.open(met(12))
    resting = dodge()
    gm.press("maneuver:all-out-defense", "+2 Dodge")
    assert dodge() == resting + 2


def test_the_turn_goes_on_after_the_defense_unless_it_is_undone(gm):
    gm.open(met(1)).key("S")
    assert gm.asking == "defense"
    assert gm.key("Return", "Space").state.actor.id == "bob"
    gm.key(*["Ctrl+Z"] * 4).click("bob").key("Return", "Return")
    assert gm.state.actor.id == "ann"


def test_a_player_s_figure_gets_one_only_when_asked(gm):
    before = gm.open(met(12, player_rolls=True)).state
    assert offer(gm) is None
    assert offer(gm.key("S")) and gm.state is before
    assert gm.key("S", "Space").state.actor.id == "bob"


def test_the_turn_ends_for_one_who_passes_out_on_the_way(gm):
    frail = fighter("Broadsword", skill=16, ht=3, hp=10)
    arena = Arena().add("Ann", frail, (0, 0), NORTH, player_rolls=False)
    arena.add("Bob", SWORD, (0, -12), SOUTH, "Red", player_rolls=False).add("Cy", SWORD, (3, 0))
    gm.open(arena.do(SetPoints(figure="ann", hp=-5)).start()).key("S", "Space")
    assert (gm["ann"].out, gm.state.actor.id, gm.told) == (True, "bob", [])


def test_they_can_be_switched_off(gm):
    assert offer(gm.open(met(12)).key("Shift+S")) is None


def test_the_first_bar_has_room_for_its_words_and_keeps_clear_of_the_figure(gm):
    offer(gm.open(met(1, player_rolls=True)).key("S"))
    bar, board = gm.table.suggestions.view.bar, gm.table.board
    assert bar.height() >= bar.summary.height() + bar.reason.height() > 20
    board.pan(bar.geometry().center() - board.point_of(gm["ann"].hex))
    assert not bar.geometry().contains(board.point_of(gm["ann"].hex))
    assert board.rect().contains(bar.geometry())


def test_the_bar_leaves_the_whole_horse_in_view_in_the_getaway(gm):
    assert offer(gm.open(example("getaway")).key("Shift+Space"))
    bar, board = gm.table.suggestions.view.bar, gm.table.board
    hexes = [at for figure in gm.state.figures.values() for at in figure.hexes]
    assert not [at for at in hexes if bar.geometry().contains(board.point_of(at))]


def test_two_suggested_blows_share_one_card_and_no_message(gm):
    arena = Arena().add("Ann", SWORD, (0, 0), NORTH, player_rolls=False)
    arena.add("Bob", fighter(hp=200), (0, -1), NORTH, "Red", player_rolls=False).start()
    gm.open(arena.maneuver("all-out-attack:double")).key("S")
    assert gm.story.count("Bob is hit") == 2 and gm.told == []
    assert gm.beside("Bob: injury from 2 wounds") == str(200 - gm["bob"].hp)
