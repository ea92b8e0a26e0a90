"""Doors, and dragging a figure off the map."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from arena import SOUTH, Arena, fighter
from passado.combat.gm.edit_map import Build, Resize
from passado.combat.gm.setup import RemoveFigure
from passado.combat.sequence.turns import EndFight
from passado.conditions.elsewhere import ELSEWHERE
from passado.examples import example
from passado.model.walls import Wall
from passado_gui.board import grid


def scene():
    arena = Arena().do(Resize(columns=9, rows=9))
    arena.do(Build(walls=[Wall(a=(0.9, -0.6), b=(0.9, 0.6), kind="door")]))
    return arena.add("Ann", fighter(), (0, 0)).add("Bob", fighter(), (0, 3), SOUTH, "Red").start()


def click_door(gm, button=Qt.MouseButton.LeftButton, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.mouseClick(
        gm.board.viewport(), button, modifier, gm.board.mapFromScene(grid.point((0.9, 0)))
    )
    gm.settle()
    return gm.state.battlefield.walls[1]


def test_a_click_on_a_door_beside_the_acting_figure_is_its_ready(gm):
    assert click_door(gm.open(scene())).open
    assert gm.state.turn.maneuver == "ready"


def test_with_ctrl_the_gm_opens_it_freely(gm):
    assert click_door(gm.open(scene()), modifier=Qt.KeyboardModifier.ControlModifier).open
    assert gm.state.turn.maneuver is None


def test_its_menu_locks_it(gm):
    click_door(gm.open(scene()), Qt.MouseButton.RightButton)
    assert gm.pick("Locked").state.battlefield.walls[1].fastening == "locked"


def test_a_figure_dragged_off_the_map_has_fled_and_can_be_brought_back(gm):
    gm.open(scene()).board.fit_map()
    gm.drag("ann", (0, -5))
    assert (gm["ann"].fled, list(gm.table.strip.chips)) == (True, ["bob"])
    assert not gm.menu("Figure", "Bring back", "Ann")["ann"].fled


def test_the_next_fight_brings_the_next_room_into_view(gm):
    gm.open(example("dungeon"))
    for foe in [f for f in gm.state.figures.values() if f.npc and not f.has(ELSEWHERE)]:
        assert gm.window.controller.do(RemoveFigure(figure=foe.id))
    gm.window.controller.do(EndFight())
    gm.board.pan(QPoint(1, 0))
    gm.press("main")
    fighting = [figure for figure in gm.state.figures.values() if not figure.out]
    assert gm.state.phase == "fighting" and any(figure.npc for figure in fighting)
    assert all(gm.board.rect().contains(gm.board.point_of(figure.hex)) for figure in fighting)
