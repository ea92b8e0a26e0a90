"""Close combat by mouse and keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from arena import SOUTH, Arena, fighter
from passado.views.status import condition_badge
from passado_gui.board import grid

WRESTLER = fighter(st=13, dx=14, skills={"Wrestling": 16})


def brawl(ann=WRESTLER, at=(0, -1)):
    arena = Arena().add("Ann", ann, (0, 0), player_rolls=False)
    return arena.add("Bob", fighter(), at, SOUTH, side="Red", player_rolls=False).start()


def click_token(gm, figure_id):
    point = gm.board.mapFromScene(gm.board.scene().point_of(figure_id))
    QTest.mouseClick(gm.board.viewport(), Qt.MouseButton.LeftButton, pos=point)
    gm.settle()


def test_a_punch_is_three_inputs(gm):
    arena = brawl()
    gm.open(arena).click("bob").type(10).key("Return")
    assert "Ann punches at Bob." in arena.story
    assert (gm.inputs, arena["ann"].hex, arena.question) == (3, (0, -1), None)


def test_a_drag_enters_the_hex_and_each_can_still_be_clicked(gm):
    arena = brawl(at=(0, -3))
    gm.open(arena).drag("ann", "bob")
    scene, controller = gm.board.scene(), gm.window.controller
    assert arena["ann"].hex == arena["bob"].hex
    assert grid.length(scene.point_of("ann") - scene.point_of("bob")) > 30
    click_token(gm, "ann")
    assert (list(controller.selection), controller.attack) == (["ann"], None)
    click_token(gm, "bob")
    assert controller.attack.foe == "bob"


def test_a_grapple_from_the_card_and_a_takedown_from_the_dock(gm):
    arena = brawl()
    gm.open(arena).click("bob").press("technique", "Grapple").press("location", "Neck").type(4)
    assert [condition_badge(arena[who]) for who in ("ann", "bob")] == ["grappling", "grappled"]
    gm.key("Shift+Space", "Shift+Space").press("takedown:bob")
    assert gm.window.controller.card.assumption == "Bob resists with ST 10"
    gm.type(3)
    assert arena["bob"].posture == "prone"
    gm.press("let-go:bob:neck")
    assert condition_badge(arena["bob"]) is None


def test_a_big_figure_is_attacked_by_a_click_on_its_body(gm):
    arena = brawl()
    arena.add("Horse", fighter().but(hexes=3), (2, 0), side="Red")
    gm.open(arena).click((2, 2))
    assert gm.window.controller.attack.foe == "horse"
