"""Making, importing and fighting on a map, at the real window."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from arena import Arena, duel, fighter
from gm import LEFT, PLAIN
from map_files import RED, picture, uvtt
from passado import Fight, Hex
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import SetPosture
from passado.maps import save_map
from passado.model.battlefield import Battlefield
from passado.model.walls import Wall
from passado_gui.board import grid
from passado_gui.board.paint.still_picture import map_picture

pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")

SWORD, BOW = fighter("Broadsword"), fighter("Regular Bow")


def field(gm):
    return gm.state.battlefield


def click_at(gm, x, y):
    """In yards."""
    QTest.mouseClick(gm.board.viewport(), LEFT, PLAIN, gm.board.mapFromScene(grid.point((x, y))))
    gm.settle()


def drop(gm, qtbot, path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    gm.drop(path, (0, 0))
    assert gm.table.host.editor.loading or gm.told
    qtbot.waitUntil(lambda: not gm.table.host.editor.loading)
    gm.settle()


def across(y, kind, half=30):
    return Build(walls=[Wall(a=(-half, y), b=(half, y), kind=kind)])


def test_a_room_with_a_door_and_a_floor_takes_a_few_inputs(gm):
    gm.open(Fight.new()).key("Ctrl+4").press("shape:room").drag((-2, -1), (2, 1))
    assert len(field(gm).walls) == 4
    gm.press("wall:door")
    click_at(gm, 0, field(gm).walls[1].a[1])
    assert sorted(wall.kind for wall in field(gm).walls.values()) == ["door"] + ["wall"] * 5
    gm.key("Ctrl+3").press("size:0").press("paint:flagstones").click((0, 0))
    assert set(Hex(0, 0).within(1)) <= field(gm).terrain.keys() <= set(Hex(0, 0).within(4))
    assert gm.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z").state.battlefield == Battlefield()


def test_a_wide_stroke_of_height_or_darkness_is_one_step(gm):
    gm.open(Fight.new()).key("Ctrl+3").press("size:3").press("paint:elevation").drag((0, 0), (0, 2))
    assert field(gm).elevation == dict.fromkeys([*Hex(0, 0).within(1), *Hex(0, 2).within(1)], 3)
    gm.widget("darkness").setValue(7)
    gm.press("size:1").click((1, 1))
    assert (field(gm).darkness, len(gm.fight.history.line())) == ({(1, 1): 7}, 2)


def test_a_wall_can_follow_the_hexes_and_be_rubbed_out(gm):
    gm.open(Fight.new()).key("Ctrl+4").press("shape:hexes").drag((-3, 1), (3, -2))
    lengths = [grid.length(grid.point(w.a) - grid.point(w.b)) for w in field(gm).walls.values()]
    assert len(lengths) > 7
    assert lengths == pytest.approx([grid.RADIUS] * len(lengths), abs=0.1)
    gm.press("wall:None").drag((0, -2), (0, 2))
    assert len(field(gm).walls) == len(lengths) - 1


def test_a_label_is_written_changed_and_taken_away(gm):
    gm.open(Fight.new()).key("Ctrl+5").click((0, 0)).type("<b>Well")
    gm.click((0, 0)).type("Old well")
    assert [label.text for label in field(gm).labels.values()] == ["Old well"]
    gm.click((0, 0)).key("Delete", "Return")
    assert not field(gm).labels


def test_the_ruler_counts_yards(gm):
    gm.open(duel(BOW, SWORD, yards=10)).key("Ctrl+6").drag("ann", "bob")
    assert gm.board.hud.callout.text == "10 yards"


def test_resizing_checks_what_is_typed(gm):
    gm.open(Fight.new()).table.host.editor.resize()
    gm.settle()
    assert "Type a number from 1 to 300." in gm.type("wide").dock
    gm.key("Ctrl+A").type(61)
    assert (field(gm).columns, field(gm).rows) == (61, 31)


def test_a_closed_door_stops_keys_and_drags_until_it_is_clicked(gm):
    gm.open(Arena().add("Ann", SWORD, (0, 0)).start().do(across(-0.6, "door")))
    gm.key("Up").drag("ann", (0, -1))
    assert (gm["ann"].hex, gm.told) == ((0, 0), ["A closed door is in the way."] * 2)
    click_at(gm, 2, -0.6)
    assert gm.key("Up")["ann"].hex == (0, -1)
    assert not gm.key("Space").key("Shift+D").state.battlefield.walls[1].open


def test_hovering_or_selecting_a_shooter_names_each_foes_cover(gm):
    arena = duel(SWORD, BOW, yards=6).do(across(-0.7, "low wall"))
    gm.open(arena.do(SetPosture(figure="ann", posture="kneeling")))
    QTest.mouseMove(gm.board.viewport(), QPoint(5, 5))
    assert not gm.board.lines_of_fire
    QTest.mouseMove(gm.board.viewport(), gm.point("bob"))
    assert [line.words for line in gm.board.lines_of_fire] == ["kneeling · behind low wall"]
    QTest.mouseMove(gm.board.viewport(), QPoint(5, 5))
    assert not gm.board.lines_of_fire
    assert [line.cover for line in gm.inspect("bob").board.lines_of_fire] == ["partial"]


def test_a_crowd_is_all_marked_and_a_drag_tells_the_cover_it_would_find(gm, qtbot):
    arena = Arena().add("Ann", BOW, (0, 0))
    for n in range(-4, 5):
        arena.add(f"Archer{n + 4}", BOW, (n, -5 - n // 2), side="Red")
    gm.open(arena.start().do(across(-1.4, "low wall")))
    gm.inspect("ann")
    qtbot.waitUntil(lambda: len(gm.board.lines_of_fire) == 9)
    gm.hold("ann", (0, -1))
    assert "Partial cover from Archer4: low wall" in gm.board.hud.callout.text
    gm.release()


def test_a_dropped_uvtt_map_shows_on_the_board_and_in_exports(gm, qtbot, tmp_path):
    drop(gm.open(duel(SWORD, SWORD)), qtbot, tmp_path / "keep.dd2vtt", uvtt())
    assert gm.told == ["keep.dd2vtt: 2 walls, 1 door, at 5 feet a square."]
    on_board = gm.board.viewport().grab().toImage().pixelColor(gm.point((-5, 2)))
    exported = map_picture(gm.state, 400, 400).pixelColor(30, 200)
    for color in (on_board, exported):
        assert color.getRgb()[:3] == pytest.approx(RED, abs=45)
    gm.key("Ctrl+8").press("squares").type(10)
    assert field(gm).picture.box == pytest.approx((-20, -10, 20, 10))
    assert field(gm).walls[1].a == pytest.approx((0, -10))


def test_a_dropped_picture_is_scaled_by_a_known_length_or_its_hexes(gm, qtbot, tmp_path):
    drop(gm.open(Fight.new()), qtbot, tmp_path / "cave.webp", picture("WEBP"))
    assert gm.table.tools.tool == "picture"
    gm.drag((0, -2), (0, 3)).type(10)
    assert field(gm).picture.box == pytest.approx((-30, -15, 30, 15), rel=0.02)
    gm.press("scale:hexes").drag((-6, 3), (6, -3)).type(6)
    assert field(gm).picture.turned


def test_a_bad_file_is_named_and_a_saved_map_is_used_again(gm, qtbot, tmp_path):
    drop(gm.open(duel(SWORD, SWORD)), qtbot, tmp_path / "torn.dd2vtt", uvtt()[:-99])
    assert gm.told[0].endswith("torn.dd2vtt: it has been cut short")
    assert field(gm) == Battlefield()
    save_map(Battlefield(terrain={Hex(0, 0): "pit"}), tmp_path / "hole.passadomap")
    drop(gm, qtbot, tmp_path / "hole.passadomap")
    assert (field(gm).at(Hex(0, 0)), gm["ann"].hex.distance(Hex(0, 0))) == ("pit", 1)


def test_darkness_is_neither_brushed_nor_drawn_through_a_wall(gm):
    gm.open(Arena().do(Build(walls=(Wall(a=(-9, -0.75), b=(9, -0.75)),))).add("Ann", SWORD, (0, 3)))
    gm.key("Ctrl+3").press("paint:darkness").press("size:5")
    gm.board.frame(grid.square(grid.point((0, 0)), 3 * grid.YARD))
    # In the scrap that the wall cuts from the hex northeast of the middle.
    scrap = gm.board.mapFromScene(grid.point((0.87, -0.93)))
    before = gm.board.viewport().grab().toImage().pixelColor(scrap)
    gm.click((0, 0)).board.cancel_drag()
    gm.board.leaveEvent(None)
    assert Hex(1, -1) in field(gm).darkness
    assert min(at.center[1] for at in field(gm).darkness) > -0.75
    assert gm.board.viewport().grab().toImage().pixelColor(scrap) == before


def test_a_drag_at_the_edge_scrolls_the_map(gm, qtbot):
    gm.open(Arena().add("Ann", SWORD, (0, 0)))
    viewport, start = gm.board.viewport(), gm.point("ann")
    edge = QPoint(viewport.width() + 20, start.y())
    reached = grid.hex_at(gm.board.mapToScene(edge))
    QTest.mousePress(viewport, LEFT, PLAIN, start)
    QTest.mouseMove(viewport, edge)
    qtbot.waitUntil(lambda: gm.board.center_hex().q >= 2)
    QTest.mouseRelease(viewport, LEFT, PLAIN, edge)
    assert gm["ann"].hex.q > reached.q


def test_a_label_being_typed_is_marked_on_the_map(gm):
    gm.open(Arena()).key("Ctrl+5").click((2, 1))
    marker = gm.board.scene().pointer
    assert marker.isVisible()
    assert grid.hex_at(marker.boundingRect().center()) == Hex(2, 1)
    assert gm.type("Well") and not marker.isVisible()


def test_a_map_that_was_small_for_a_moment_is_fitted_again(gm):
    gm.open(duel(SWORD, SWORD))
    splitter, fitted = gm.table.splitter, gm.board.magnification
    sizes = splitter.sizes()
    splitter.setSizes([10, 900])
    gm.settle()
    gm.board.ensure_visible(Hex(0, 12))
    splitter.setSizes(sizes)
    gm.settle()
    assert gm.board.magnification == fitted
