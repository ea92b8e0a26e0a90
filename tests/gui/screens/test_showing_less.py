"""What the map shows at rest, and what comes only when it is wanted."""

import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

from arena import Arena, duel, fighter
from passado import Hex
from passado.conditions.elsewhere import ELSEWHERE
from passado.examples import example, example_states
from passado.maps import read_map
from passado.model.battlefield import Battlefield
from passado.model.walls import Wall
from passado_gui.board import grid
from passado_gui.board.paint.guides import Guides
from passado_gui.board.paint.terrain import terrain_image

SWORD, BOW, MACE = fighter("Broadsword"), fighter("Regular Bow"), fighter("Mace")
FLOOR = QColor("#406080")


def point_at(gm, where):
    QTest.mouseMove(gm.board.viewport(), QPoint(5, 5))
    QTest.mouseMove(gm.board.viewport(), gm.point(where))


@pytest.mark.parametrize(
    ("sheet", "yards", "band"), [(SWORD, 2, "step"), (SWORD, 3, "full"), (BOW, 9, "step")]
)
def test_the_band_at_rest_is_a_step_if_an_attack_can_follow(gm, sheet, yards, band):
    host = gm.open(duel(sheet, SWORD, yards=yards)).table.host
    assert host.main_band() == next(each for each in host.bands() if each.id == band)


def test_the_view_menu_shows_every_band_and_the_lines_of_fire(gm):
    gm.open(duel(BOW, SWORD, yards=5))
    QTest.mouseMove(gm.board.viewport(), QPoint(5, 5))
    assert gm.board.hud.legend.isHidden()
    assert not gm.board.lines_of_fire
    gm.menu("View", "Always show", "Every movement").menu("View", "Always show", "Lines of fire")
    assert gm.board.hud.legend.accessibleName() == "Step, Half move, Full move"
    assert len(gm.board.lines_of_fire) == 1


def test_a_shooter_gets_one_line_to_the_foe_that_is_pointed_at_or_attacked(gm):
    arena = Arena().add("Ann", BOW, (0, 0)).add("Bob", SWORD, (0, -4), side="Red")
    gm.open(arena.add("Cy", SWORD, (3, -4), side="Red").start())
    point_at(gm, "cy")
    assert [line.end for line in gm.board.lines_of_fire] == [(3, -4)]
    assert [line.end for line in gm.click("bob").board.lines_of_fire] == [(0, -4)]
    assert not gm.board.scene().attack.isVisible()


def test_a_throwable_mace_has_no_lines_of_fire(gm):
    gm.open(duel(MACE, SWORD, yards=5)).inspect("ann")
    point_at(gm, "ann")
    assert not gm.board.lines_of_fire


def test_the_dash_question_keeps_its_path_on_show(gm):
    gm.open(duel(SWORD, SWORD, "dash", yards=9)).drag("ann", (0, -7))
    mark = gm.board.scene().asked_path
    assert gm.asking == "farther"
    assert mark.boundingRect().contains(grid.center(Hex(0, -7)))
    gm.key("Return")
    assert not mark.isVisible()


def test_the_drags_tooltip_hides_no_foe(gm):
    gm.open(example("big-battle"))
    actor = gm.state.actor
    for across in (2, 3, 4):
        gm.hold(actor.id, (actor.hex.q + across, actor.hex.r - 1))
        card = gm.board.hud.callout.geometry().adjusted(-8, -8, 8, 8)
        assert not any(card.contains(gm.board.point_of(f.hex)) for f in gm.state.foes_of(actor))
        gm.key("Escape").release()


def test_every_example_opens_with_its_fighters_in_view(gm):
    for name, _ in example_states():
        gm.open(example(name))
        present = (f for f in gm.state.figures.values() if not f.has(ELSEWHERE) and f.id != "horse")
        assert all(gm.board.rect().contains(gm.board.point_of(f.hex)) for f in present), name


@pytest.fixture
def pictured(qapp, tmp_path):
    """A plain floor, with a red door painted across its middle."""
    image = QImage(800, 800, QImage.Format.Format_RGB32)
    image.fill(FLOOR)
    for x in range(800):
        for y in range(398, 402):
            image.setPixelColor(x, y, QColor("red"))
    image.save(str(path := tmp_path / "map.png"))
    return read_map(path).battlefield


def colors(field, area, guides=Guides.NONE):
    image = terrain_image(field, area, 1, guides)
    pixels = ((x, y) for x in range(image.width()) for y in range(image.height()))
    return {image.pixelColor(*at).name() for at in pixels}


def test_a_picture_has_hexes_only_when_they_are_wanted(pictured):
    area = QRectF(0, 64, 80, 80)
    assert colors(pictured, area) == {FLOOR.name()}
    assert colors(pictured, area, Guides.HEXES) != {FLOOR.name()}


def test_an_open_door_covers_the_one_that_is_painted_shut(pictured):
    y = pictured.picture.center[1]
    door = Wall(a=(-1, y), b=(1, y), kind="door", open=True)
    doorway = QRectF(-15, y * grid.YARD - 12, 30, 24)
    assert "#ff0000" in colors(pictured, doorway)
    assert "#ff0000" not in colors(pictured.but(walls={1: door}), doorway)


def test_heights_are_written_only_when_they_are_wanted(qapp):
    field, area = Battlefield(elevation={Hex(0, 0): 3}), QRectF(-30, 0, 60, 30)
    assert "#fbf8f0" in colors(field, area, Guides.HEIGHTS) - colors(field, area)
