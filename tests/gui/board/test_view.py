import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QTextDocument, QWheelEvent
from PySide6.QtWidgets import QApplication

from arena import duel, fighter
from fake_board import changed, fight, figure, setup
from passado.combat.gm.lasting import LayLasting
from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Dropped, Terrain
from passado.model.turn import Stride
from passado_gui.board import grid
from passado_gui.board.items import HitFlash
from passado_gui.board.paint.terrain import terrain_image
from passado_gui.board.tooltips import hex_tip
from passado_gui.widgets import theme

HOME, FOE = Hex(0, 0), Hex(2, -1)
ANN, BOB = figure("Ann", HOME), figure("Bob", FOE, "Red")
DUEL = fight(ANN, BOB)


def wheel(board, point, angle, pixels=None):
    phase = Qt.ScrollPhase.ScrollUpdate if pixels else Qt.ScrollPhase.NoScrollPhase
    held = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    at = QPointF(point)
    event = QWheelEvent(at, at, pixels or QPoint(), QPoint(0, angle), *held, phase, False)
    QApplication.sendEvent(board.view.viewport(), event)


def test_the_wheel_zooms_about_the_pointer(table):
    board = table(DUEL)
    before, size = board.point(FOE), board.view.magnification
    wheel(board, before, 240)
    assert board.view.magnification > 1.3 * size
    assert (board.point(FOE) - before).manhattanLength() <= 2


def test_two_fingers_pan_and_arrow_keys_do_not(table, qtbot):
    board = table(DUEL)
    before = board.point(HOME)
    wheel(board, before, 80, QPoint(-25, 40))
    qtbot.keyClick(board.view, Qt.Key.Key_Down)
    assert board.point(HOME) == before + QPoint(-25, 40)


def test_fit_shows_everyone_on_a_large_map(table):
    corners = [Hex(-70, -35), Hex(70, 35)]
    field = Battlefield(columns=150, rows=150, terrain={HOME: Terrain.DEEP_WATER})
    board = table(setup(*(figure(str(at), at) for at in corners), battlefield=field))
    board.view.fit()
    assert all(board.view.viewport().rect().contains(board.point(at)) for at in corners)
    assert board.view.center_hex().distance(HOME) <= 1
    assert board.color(HOME).blue() > board.color(HOME).red()


def test_ensure_visible_pans_only_when_it_must(table):
    board, far = table(DUEL), Hex(18, 2)
    before = board.point(HOME)
    board.view.ensure_visible(FOE)
    assert board.point(HOME) == before
    board.view.ensure_visible(far)
    assert board.view.viewport().rect().contains(board.point(far))


def shows_exactly(board, field):
    """Whether the view matches the same ground drawn in one piece."""
    view = board.view
    seen = view.mapToScene(view.viewport().rect()).boundingRect()
    wanted, shown = terrain_image(field, seen, view.magnification), board.picture()
    points = [QPoint(x, y) for x in range(250, 650, 5) for y in range(200, 600, 5)]
    gaps = [abs(shown.pixelColor(p).lightness() - wanted.pixelColor(p).lightness()) for p in points]
    return sum(gap > 8 for gap in gaps) <= len(points) // 500


def test_the_ground_is_sharp_again_soon_after_a_zoom(table, qtbot):
    field = Battlefield(terrain=dict.fromkeys(HOME.within(1), Terrain.CRATE))
    board = table(setup(battlefield=field))
    board.view.zoom(2)
    assert not shows_exactly(board, field)
    qtbot.waitUntil(lambda: shows_exactly(board, field))


def test_changing_terrain_leaves_nothing_of_the_old_picture(table):
    walls = Battlefield(terrain=dict.fromkeys(HOME.within(1), Terrain.WALL))
    board = table(setup(battlefield=walls))
    assert shows_exactly(board, walls)
    board.show(setup())
    assert shows_exactly(board, Battlefield())


def test_darkness_and_the_ground_under_it_change_apart(table):
    walls, near = dict.fromkeys(HOME.within(1), Terrain.WALL), list(HOME.within(3))
    board = table(setup(battlefield=Battlefield(terrain=walls, darkness=dict.fromkeys(near, 8))))
    for field in (
        Battlefield(terrain=walls, darkness=dict.fromkeys(near[::2], 8)),
        Battlefield(darkness=dict.fromkeys(near[::2], 8)),
        Battlefield(terrain=walls),
        Battlefield(terrain=walls, darkness=dict.fromkeys(near, 3)),
    ):
        board.show(setup(battlefield=field))
        assert shows_exactly(board, field)


def test_a_map_seen_from_afar_follows_its_darkness(table):
    field = Battlefield(columns=150, rows=150)
    board = table(setup(battlefield=field))
    board.view.fit_map()
    lit = board.color(HOME).lightness()
    board.show(setup(battlefield=field.but(darkness=dict.fromkeys(HOME.within(5), 9))))
    assert board.color(HOME).lightness() < lit - 20


def test_the_backdrop_follows_the_theme(table, monkeypatch):
    board = table(setup(battlefield=Battlefield(columns=3, rows=3)))
    for colors in (theme.LIGHT, theme.DARK):
        monkeypatch.setattr(theme, "_current", colors)
        assert board.color(QPoint(2, 2)) == QColor(colors.backdrop)


def test_all_the_bands_are_fetched_and_named_only_for_a_drag(table):
    board = table(DUEL)
    board.view.set_selection(["Ann"])
    assert board.host.band_requests == 0
    assert board.view.hud.legend.isHidden()
    board.hold(HOME, Hex(0, 1), Hex(0, 2))
    assert board.host.band_requests == 1
    assert board.view.hud.legend.accessibleName() == "Step, Half move, Full move"
    board.show(setup(ANN))
    assert board.view.hud.legend.isHidden()


def test_marks_on_a_figure_go_with_it(table):
    board = table(DUEL)
    board.view.set_selection(["Bob"])
    board.view.set_attack("Ann", "Bob")
    marked = board.picture()
    board.show(fight(ANN))
    assert marked != board.picture() == table(fight(ANN)).picture()


def test_a_move_is_animated_along_its_path_without_holding_up_input(table, qtbot):
    board, way = table(DUEL), [Hex(-1, 1), Hex(-2, 2), Hex(-1, 2), Hex(0, 2)]
    path = tuple(Stride(kind="forward", hex=at, facing=0, cost=1) for at in way)
    item = board.scene.figures["Ann"]
    board.show(changed(DUEL, "Ann", hex=way[-1]).but(turns=(DUEL.turn.but(path=path),)))
    assert item.pos() == grid.center(HOME)
    board.click(way[-1])
    assert board.calls == [("click_figure", "Ann")]
    # A straight glide would never leave the middle column.
    item._motion.setCurrentTime(item._motion.duration() // 2)
    assert item.x() < -grid.COLUMN
    qtbot.waitUntil(lambda: item.pos() == grid.center(way[-1]))


@pytest.mark.parametrize(
    ("hp", "animate", "shown"), [(7, True, ["−3"]), (7, False, []), (12, True, [])]
)
def test_lost_hp_floats_up_and_goes(table, qtbot, hp, animate, shown):
    board = table(DUEL)

    def hits():
        return [item.text for item in board.scene.items() if isinstance(item, HitFlash)]

    board.show(changed(DUEL, "Bob", hp=hp), animate=animate)
    assert hits() == shown
    qtbot.waitUntil(lambda: not hits())


def test_a_long_notice_wraps_within_the_board(table):
    board = table(DUEL)
    board.view.say("<b>Bob cannot get there. " * 12)
    toast = board.view.hud.toast
    assert toast.isVisible()
    assert board.view.rect().contains(toast.geometry())


def test_tooltips_keep_names_as_text():
    state = setup(
        figure("<b>Bob & co", HOME, effects=["<i>dizzy"], hp=-2),
        battlefield=Battlefield(terrain={HOME: Terrain.MUD}),
        dropped=(Dropped(owner="<b>Bob & co", weapon="sword", hex=HOME),),
    )
    page = QTextDocument()
    page.setHtml(hex_tip(state, HOME))
    for words in ("HP −2 of 10", "<i>dizzy", "Broadsword, dropped by <b>Bob & co", "Mud"):
        assert words in page.toPlainText()
    assert page.toPlainText().startswith("<b>Bob & co")
    assert hex_tip(state, FOE) == ""


def test_an_area_leaves_no_trace_when_it_is_gone(table):
    plain = duel(fighter(), fighter()).state
    lit = duel(fighter(), fighter()).do(LayLasting(what="fire", at=(3, 0), radius=1)).state
    board = table(plain)
    before = board.color(Hex(3, 0))
    board.show(lit)
    assert board.color(Hex(3, 0)).red() > before.red()
    board.show(plain)
    assert board.color(Hex(3, 0)) == before
