"""The view keeps in sight what the GM must act on."""

from PySide6.QtCore import QPoint

from arena import SOUTH, Arena, duel, fighter
from passado import Hex
from passado.combat.gm.edit_map import SwingDoor
from passado.combat.gm.setup import Reposition
from passado.combat.sequence.turns import EndFight
from passado.examples import example
from passado_gui.board import grid

BEYOND_THE_DOOR, TROLL = Hex(3, -1), Hex(7, -3)


def shows(gm, *hexes):
    drawn = (gm.board.mapFromScene(grid.hexagon(at)).boundingRect() for at in hexes)
    return all(map(gm.board.viewport().rect().contains, drawn))


def put_at_bottom(gm, at, pixels):
    """Pans until the center of a hex is so far above the view's lower edge."""
    gm.board.pan(QPoint(0, gm.board.viewport().height() - pixels - gm.board.point_of(at).y()))


def test_between_fights_the_view_shows_the_party_and_where_it_can_go(gm):
    gm.open(example("dungeon"))
    assert not shows(gm, BEYOND_THE_DOOR)
    gm.window.controller.do(EndFight())
    assert shows(gm, BEYOND_THE_DOOR, gm["tamsin"].hex) and not shows(gm, TROLL)
    gm.board.pan(QPoint(600, 0))
    assert shows(gm.key("Z"), BEYOND_THE_DOOR, gm["tamsin"].hex)
    gm.window.controller.do(SwingDoor(door=2))
    assert shows(gm.key("Z"), TROLL, gm["tamsin"].hex)


def test_all_of_a_long_figure_shows_on_its_turn(gm):
    arena = Arena().add("Ann", fighter(), (0, 0))
    arena.add("Wyrm", fighter().but(hexes=4), (0, 2), 0, "Red").start()
    gm.open(arena.turn_of("ann"))
    put_at_bottom(gm, Hex(0, 2), 20)
    gm.window.controller.end_turn()
    assert gm.state.actor.id == "wyrm" and shows(gm, *(Hex(0, r) for r in range(2, 6)))


def test_the_acting_figure_is_followed_when_it_leaves_the_view(gm):
    gm.open(duel(fighter(), fighter())).window.controller.do(Reposition(places={"ann": (0, 12)}))
    assert shows(gm, Hex(0, 12))


def test_the_hexes_of_a_retreat_show_even_at_the_edge_of_a_fitted_view(gm):
    arena = Arena().add("Ann", fighter("Broadsword", skill=14), (0, 0), SOUTH)
    arena.add("Bob", fighter(), (0, 1), 0, "Red").add("Cy", fighter(), (0, -7)).start()
    gm.open(arena.turn_of("ann"))
    assert not shows(gm, Hex(0, 2))
    gm.click("bob").type(10)
    lit = gm.board.scene().lit_hexes
    assert Hex(0, 2) in lit and shows(gm, *lit, Hex(0, 1))


def test_a_view_that_the_gm_has_panned_stays_while_nothing_moves(gm):
    gm.open(duel(fighter(), fighter())).board.pan(QPoint(0, 500))
    middle = gm.board.center_hex()
    assert gm.inspect("bob").board.center_hex() == middle


def test_another_fight_opens_over_a_selection_and_a_map_tool(gm):
    gm.open(example("getaway")).inspect("jean-luc")
    gm.window.fight_screen.tools.use("terrain")
    assert gm.open(example("two-shields")).state.actor.name == "Alphond"
