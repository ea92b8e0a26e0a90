"""Whose eyes the players have."""

import pytest

from arena import SOUTH, Arena, fighter
from passado import AddFigure, Hex, Refused
from passado.catalog import RULES
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import Reposition
from passado.combat.sequence.party import ChooseViewpoint
from passado.exporters import build_report
from passado.model.walls import Wall
from passado.player_view.party_memory import PartyMemory

NPC = {"player_rolls": False}


def three_yards(begun=True):
    """Walls part Ann and an orc from a lurking ogre to the north, and from a scout to the south."""
    walls = tuple(Wall(a=(-40, y), b=(40, y)) for y in (-3.5, 3.5))
    arena = Arena().do(Build(walls=walls)).add("Ogre", fighter(), (0, -6), side="Red", **NPC)
    arena.add("Ann", fighter(), (0, 0)).add("Orc", fighter(), (0, -2), SOUTH, side="Red", **NPC)
    arena.add("Scout", fighter(), (0, 6), **NPC)
    return arena.start() if begun else arena


def view(arena):
    memory = PartyMemory()
    memory.follow(arena.fight.history)
    return memory.view


def test_allies_lend_their_eyes():
    assert {*view(three_yards()).met} == {"ann", "orc", "scout"}


def test_real_dice_for_a_villain_show_nothing():
    arena = three_yards().do(Retag(figure="orc", hidden=True))
    before = view(arena)
    for villain in ("orc", "ogre"):
        assert view(arena.do(Retag(figure=villain, player_rolls=True))) == before


def test_a_hero_whose_dice_passado_rolls_is_still_a_players():
    assert view(three_yards().do(Retag(figure="ann", player_rolls=False))).state["ann"].hp == 10


def test_a_script_can_add_a_villain_with_real_dice():
    add = AddFigure(sheet=fighter(), name="Imp", hex=Hex(2, -6), player=False, player_rolls=True)
    arena = three_yards().do(add)
    assert arena["imp"].tag.player_rolls and "imp" not in view(arena).met


@pytest.mark.parametrize("begun", [False, True])
def test_a_hero_who_changes_sides_brings_only_its_own_eyes(begun):
    arena = three_yards(begun).do(Retag(figure="ann", side="Red"))
    assert {*view(arena).state.figures} == {"ann", "orc"}
    arena.do(Retag(figure="ann", side="Blue"))
    assert {*view(arena).state.figures} == {"ann", "orc", "scout"}


def test_nor_do_foes_who_join_it_on_a_new_side_lend_theirs():
    arena = three_yards().do(Retag(figure="ann", side="Green"))
    assert "ogre" not in view(arena.do(Retag(figure="ogre", side="Green"))).met


def test_a_foe_that_is_handed_to_a_player_brings_only_its_own_eyes():
    assert "ogre" not in view(three_yards().do(Retag(figure="orc", player=True))).met


def test_what_a_figure_marked_by_mistake_saw_is_taken_back():
    arena = three_yards().do(Retag(figure="ogre", player=True))
    assert "ogre" in view(arena).met
    assert "ogre" not in view(arena.do(Retag(figure="ogre", player=False))).met


def test_with_no_players_figure_nothing_is_shown_until_the_gm_chooses_a_side():
    arena = three_yards().do(Retag(figure="ann", player=False))
    assert not view(arena).met and not view(arena).state.fog.known
    assert "ogre" in view(arena.do(ChooseViewpoint(side="red"))).met
    seen = view(arena.do(ChooseViewpoint(side="Blue")))
    assert {*seen.met} == {"ann", "orc", "scout"} and seen.state["ann"].npc


def test_an_export_with_no_players_figure_needs_a_side():
    history = three_yards().do(Retag(figure="ann", player=False)).fight.history
    with pytest.raises(Refused, match="--side Red or Blue"):
        build_report(history, RULES, players=True)
    with pytest.raises(Refused, match="no side 'Teal'"):
        build_report(history, RULES, players=True, side="Teal")
    report = build_report(history, RULES, players=True, side="blue")
    assert {(f.name, f.hp) for f in report.fighters} == {(n, None) for n in ("Ann", "Orc", "Scout")}


def test_a_side_does_not_overrule_the_players_figures():
    with pytest.raises(Refused, match="not theirs"):
        build_report(three_yards().fight.history, RULES, players=True, side="Red")


def test_a_hero_does_not_turn_toward_what_it_cannot_see_before_it_is_marked():
    arena = Arena().do(Build(walls=(Wall(a=(-40, 3.5), b=(40, 3.5)),)))
    arena.add("Ogre", fighter(), (0, 6), facing=None, **NPC)
    arena.add("Ann", fighter(), (0, 0), facing=None, side="Red", **NPC)
    assert arena.do(Reposition(places={"ogre": Hex(0, 7)}))["ann"].facing != SOUTH


@pytest.mark.parametrize("wall_first", [False, True])
def test_a_hero_stops_facing_a_foe_that_the_setup_puts_out_of_sight(wall_first):
    wall, away = (
        Build(walls=(Wall(a=(-40, 3.5), b=(40, 3.5)),)),
        Reposition(places={"ogre": Hex(0, 7)}),
    )
    arena = Arena().add("Ann", fighter(), (0, 0), facing=None)
    arena.add("Ogre", fighter(), (0, 2), facing=None, side="Red", **NPC).do(
        wall if wall_first else away
    )
    assert arena["ann"].facing == SOUTH
    assert arena.do(away if wall_first else wall)["ann"].facing != SOUTH
