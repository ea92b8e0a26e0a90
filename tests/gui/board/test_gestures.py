import gc

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QPushButton

from fake_board import changed, fight, figure, setup
from passado.combat.gm.setup import Paint
from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Terrain
from passado.model.figure import Posture
from passado.model.route import Gait
from passado_gui.board.host import STOCK_MIME
from passado_gui.board.tools.brushes import GroundBrush

HOME, FOE, SOUTH = Hex(0, 0), Hex(2, -1), Hex(0, 3)
ANN, BOB = figure("Ann", HOME), figure("Bob", FOE, "Red", facing=4)
DUEL = fight(ANN, BOB)
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
RIGHT = Qt.MouseButton.RightButton


def test_clicks_name_the_figure_or_the_hex(table):
    board = table(DUEL)
    board.click(FOE)
    board.click(SOUTH)
    assert board.calls == [("click_figure", "Bob"), ("click_hex", SOUTH)]


def test_a_shaky_click_is_still_a_click(table):
    board = table(DUEL)
    board.drag(HOME, board.point(HOME) + QPoint(2, 2))
    assert board.calls == [("click_figure", "Ann")]


def test_a_lit_hex_takes_the_click_from_whoever_stands_there(table):
    board = table(DUEL)
    board.view.light([FOE], None)
    board.click(FOE)
    board.view.light([], None)
    board.click(FOE)
    assert board.calls == [("click_hex", FOE), ("click_figure", "Bob")]


def test_the_living_are_clicked_before_the_dead(table):
    corpse = figure("Cy", FOE, effects=["dead"], posture=Posture.PRONE, sprawl=Hex(3, -1))
    board = table(fight(ANN, corpse, BOB))
    board.click(FOE)
    board.click(Hex(3, -1))
    assert board.calls == [("click_figure", "Bob"), ("click_figure", "Cy")]


def test_each_figure_in_close_combat_can_be_clicked(table):
    board = table(setup(ANN, figure("Bob", HOME, "Red", facing=3)))
    board.click(board.point(HOME) + QPoint(0, 15))
    board.click(board.point(HOME) - QPoint(0, 15))
    assert board.calls == [("click_figure", "Ann"), ("click_figure", "Bob")]


def test_a_right_click_asks_for_the_figures_menu(table, qtbot):
    board = table(DUEL)
    with qtbot.waitSignal(board.view.figure_menu_requested) as asked:
        board.click(FOE, button=RIGHT)
    assert asked.args == ["Bob", board.view.viewport().mapToGlobal(board.point(FOE))]
    assert board.calls == []


def test_dragging_the_mover_explains_the_route_and_then_moves(table):
    board = table(DUEL)
    board.hold(HOME, SOUTH)
    assert board.view.hud.callout.text.startswith("3 of 5 points\nforward 3\nCan still strike")
    ghost = board.scene.ghosts["Ann"].figure
    assert (ghost.hex, ghost.facing, board.calls) == (SOUTH, 3, [])
    board.release(SOUTH)
    assert board.calls == [("move", [SOUTH], Gait.CHEAPEST, None, None)]
    assert not board.scene.ghosts
    assert board.view.hud.callout.isHidden()


def test_a_refused_route_says_why_and_is_still_the_hosts_to_refuse(table):
    board, far = table(DUEL), Hex(-6, 3)
    board.hold(HOME, far)
    assert "Too far" in board.view.hud.callout.text
    board.release(far)
    assert board.calls == [("move", [far], Gait.CHEAPEST, None, None)]


def test_a_route_is_asked_for_once_a_hex(table):
    board = table(DUEL)
    board.drag(HOME, SOUTH, *(board.point(SOUTH) + QPoint(n, n) for n in range(5)))
    assert board.host.routes == [([SOUTH], Gait.CHEAPEST, None)]


def test_keys_change_the_gait_and_facing_of_a_drag(table):
    board = table(DUEL)
    board.hold(HOME, SOUTH)
    assert board.view.switch_gait()
    assert board.scene.ghosts["Ann"].figure.facing == 0
    assert board.view.turn_ghost(-1)
    board.release(SOUTH)
    assert board.calls == [("move", [SOUTH], Gait.BACKING, 5, None)]


def test_waypoints_come_from_a_key_or_the_right_button(table):
    board = table(DUEL)
    board.hold(HOME, Hex(-1, 1))
    assert board.view.add_waypoint()
    assert board.view.add_waypoint()
    board.move(Hex(-1, 2))
    board.click(Hex(-1, 2), button=RIGHT)
    board.release(SOUTH)
    assert board.calls == [("move", [Hex(-1, 1), Hex(-1, 2), SOUTH], Gait.CHEAPEST, None, None)]


def test_the_keys_mean_nothing_without_a_drag(table):
    view = table(DUEL).view
    answers = [view.turn_ghost(1), view.switch_gait(), view.add_waypoint(), view.cancel_drag()]
    assert answers == [False] * 4


def test_a_drag_can_be_canceled_or_taken_back_home(table):
    board = table(DUEL)
    board.hold(HOME, SOUTH)
    assert board.view.cancel_drag()
    board.release(SOUTH)
    board.drag(HOME, SOUTH, HOME)
    assert board.calls == []


def test_a_drag_ends_if_the_fight_changes_under_it(table):
    board = table(DUEL)
    board.hold(HOME, SOUTH)
    board.show(fight(BOB))
    board.release(SOUTH)
    assert (board.calls, board.scene.ghosts) == ([], {})


def test_the_handle_turns_a_figure(table):
    board = table(DUEL)
    knob = board.point(HOME) + (board.point(Hex(0, -1)) - board.point(HOME)) * 0.67
    board.drag(knob, Hex(-2, 2))
    assert board.calls == [("face", "Ann", 4)]


def test_the_handle_leaves_the_foe_ahead_clickable(table):
    board = table(changed(DUEL, "Bob", hex=Hex(0, -1)))
    board.click(board.point(HOME) + (board.point(Hex(0, -1)) - board.point(HOME)) * 0.67)
    assert board.calls == [("click_figure", "Bob")]


def test_in_setup_a_drag_carries_the_whole_selection(table):
    board = table(setup(ANN, BOB, figure("Cy", Hex(-2, 0))))
    board.view.set_selection(["Ann", "Bob"])
    board.drag(HOME, Hex(0, 2))
    board.drag(Hex(-2, 0), Hex(-2, 1))
    assert board.calls == [
        ("reposition", {"Ann": Hex(0, 2), "Bob": Hex(2, 1)}),
        ("reposition", {"Cy": Hex(-2, 1)}),
    ]


def test_a_figure_can_be_carried_by_its_legs(table):
    board = table(setup(figure("Ann", HOME, posture=Posture.PRONE, sprawl=Hex(0, 1))))
    board.drag(Hex(0, 1), Hex(2, 1))
    assert board.calls == [("reposition", {"Ann": Hex(2, 0)})]


@pytest.mark.parametrize(
    ("label", "call"),
    [("Reposition", ("reposition", {"Bob": SOUTH})), ("Act now", ("act_now", "Bob", SOUTH))],
)
def test_dragging_another_figure_offers_a_choice(table, label, call):
    board = table(DUEL)
    board.drag(FOE, SOUTH)
    assert board.calls == []
    gc.collect()
    next(b for b in board.view.findChildren(QPushButton) if b.text() == label).click()
    assert board.calls == [call]
    assert (board.view.hud.offer, board.scene.ghosts) == (None, {})


def test_the_offer_can_be_waved_away(table):
    board = table(DUEL)
    board.drag(FOE, SOUTH)
    assert board.view.cancel_drag()
    assert (board.view.hud.offer, board.scene.ghosts, board.calls) == (None, {}, [])


@pytest.mark.parametrize(("who", "start"), [("Ann", HOME), ("Bob", FOE)])
def test_ctrl_always_repositions(table, who, start):
    board = table(DUEL)
    board.drag(start, SOUTH, keys=CTRL)
    assert board.calls == [("reposition", {who: SOUTH})]


def test_shift_selects_several(table):
    board = table(setup(ANN, BOB, figure("Cy", SOUTH)))
    board.drag(Hex(-1, -1), Hex(3, 0), keys=SHIFT)
    board.view.set_selection(["Ann", "Bob"])
    board.click(SOUTH, SHIFT)
    board.click(HOME, SHIFT)
    assert [ids for _, ids in board.calls] == [["Ann", "Bob"], ["Ann", "Bob", "Cy"], ["Bob"]]


def test_a_quick_stroke_is_one_unbroken_paint_and_shows_at_once(table):
    board = table(setup())
    bare = board.color(Hex(0, 1))
    board.view.set_brush(GroundBrush(Terrain.WALL))
    board.hold(HOME, SOUTH)
    assert board.color(Hex(0, 1)).lightness() < bare.lightness() / 1.5
    board.release(SOUTH)
    assert board.calls == [
        ("edit", Paint(hexes=[Hex(0, r) for r in range(4)], terrain=Terrain.WALL))
    ]
    # This host never accepts it.
    assert board.color(Hex(0, 1)) == bare


def test_a_stroke_stops_at_the_edge_of_the_map(table):
    board = table(setup(battlefield=Battlefield(columns=3, rows=3)))
    board.view.set_brush(GroundBrush(Terrain.MUD))
    board.drag(HOME, SOUTH)
    board.click(SOUTH)
    assert board.calls == [("edit", Paint(hexes=[HOME, Hex(0, 1)], terrain=Terrain.MUD))]


# The constructor that replaces it is missing from older versions of Qt.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")


def drop(board, data, at):
    how = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data)
    held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    entered = QDragEnterEvent(board.point(at), *how, *held)
    QApplication.sendEvent(board.view.viewport(), entered)
    if entered.isAccepted():
        assert board.scene.spot.isVisible()
        QApplication.sendEvent(board.view.viewport(), QDropEvent(board.point(at), *how, *held))
    assert not board.scene.spot.isVisible()


def links(*urls):
    data = QMimeData()
    data.setUrls(list(urls))
    return data


def test_stock_fighters_and_files_can_be_dropped(table, tmp_path):
    board, stock, sheet = table(setup()), QMimeData(), tmp_path / "Zoë #1.gcs"
    stock.setData(STOCK_MIME, "épéiste".encode())
    drop(board, stock, SOUTH)
    drop(board, links(QUrl.fromLocalFile(sheet)), FOE)
    drop(board, links(QUrl("about:blank")), FOE)
    assert board.calls == [("drop_stock", "épéiste", SOUTH), ("drop_files", [sheet], FOE)]


def test_the_past_can_only_be_looked_at(table, qtbot, tmp_path):
    board = table(DUEL)
    board.view.set_brush(GroundBrush(Terrain.WALL))
    board.view.set_read_only("Round 1")
    before = board.point(HOME)
    with qtbot.assertNotEmitted(board.view.figure_menu_requested):
        board.click(FOE, button=RIGHT)
    board.click(FOE)
    drop(board, links(QUrl.fromLocalFile(tmp_path)), FOE)
    board.drag(before, before + QPoint(40, 30))
    assert (board.calls, board.point(HOME)) == ([], before + QPoint(40, 30))
    assert board.view.hud.banner.text == "Round 1"

    board.view.set_read_only(None)
    board.click(SOUTH)
    assert board.calls == [("edit", Paint(hexes=[SOUTH], terrain=Terrain.WALL))]
    assert board.view.hud.banner.isHidden()


@pytest.mark.parametrize(
    "way", [[(0, 3), (0, 1)], [(0, -3), (1, -1)], [(3, 0), (-2, 1)], [(-1, 4), (2, 0)]]
)
def test_the_callout_keeps_off_the_path(table, way):
    board, (waypoint, goal) = table(fight(ANN)), (Hex(*at) for at in way)
    board.hold(HOME, waypoint)
    board.view.add_waypoint()
    board.move(goal)
    strides = board.host.route([waypoint, goal], Gait.CHEAPEST, None).strides
    card = board.view.hud.callout.geometry().adjusted(-10, -10, 10, 10)
    assert not any(card.contains(board.point(at)) for at in (HOME, *(s.hex for s in strides)))
    assert board.view.rect().contains(card)
    board.release(goal)
    assert board.calls == [("move", [waypoint, goal], Gait.CHEAPEST, None, None)]
