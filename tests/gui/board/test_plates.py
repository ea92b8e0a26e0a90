"""No plate is covered, or covers another plate or a face."""

from itertools import combinations

import pytest

from fake_board import changed, figure, setup
from passado.geometry import Hex
from passado.model.figure import Posture
from passado_gui.board import grid
from passado_gui.board.items import FigureItem

BACK_TO_BACK = figure("Ann", Hex(0, 0)), figure("Bob", Hex(0, 1), "Red").but(facing=3)
HEAP = (
    figure("Cowboy", Hex(0, 0)).but(posture=Posture.PRONE, sprawl=Hex(0, 1)),
    figure("Spider", Hex(0, 0), "Red", effects=["stunned"]),
    figure("Viper", Hex(0, 1), "Red"),
    figure("Fencer", Hex(-1, 1), effects=["dead"]).but(posture=Posture.PRONE, facing=5),
    figure("Mage", Hex(-1, 0), effects=["stunned"]),
)
RANKS = tuple(
    figure(f"Orc {10 * q + r}", Hex(q, r), effects=["stunned"]).but(facing=3 * (r % 2))
    for q in range(3)
    for r in range(4)
)


def plates(board):
    """Each plate's bounds, less the margin for its outline."""
    items = board.scene.figures.items()
    return {key: grid.grown(item.plate.sceneBoundingRect(), -2) for key, item in items}


@pytest.mark.parametrize("zoom", [1.1, 0.7])
@pytest.mark.parametrize("figures", [BACK_TO_BACK, HEAP, RANKS])
def test_plates_stay_by_their_figures_and_clear_of_each_other(table, qtbot, figures, zoom):
    board = table(setup(*figures))
    with qtbot.waitSignal(board.view.zoomed):
        board.view.zoom(zoom / board.view.magnification)
    shown, items = plates(board), board.scene.figures
    assert not [(a, b) for a, b in combinations(shown, 2) if shown[a].intersects(shown[b])]
    for key, plate in shown.items():
        assert not plate.isEmpty() and grid.length(plate.center() - items[key].pos()) < grid.YARD
        assert not any(plate.contains(it.pos()) for it in items.values() if not it.figure.out)


def test_a_plate_returns_to_its_place_when_its_neighbor_leaves(table):
    ann, bob = BACK_TO_BACK
    apart = setup(ann, bob.but(hex=Hex(4, 1)))
    board = table(apart)
    before = plates(board)
    board.show(changed(apart, bob.id, hex=bob.hex), animate=False)
    assert not plates(board)[ann.id].intersects(plates(board)[bob.id])
    board.show(apart, animate=False)
    assert plates(board) == before


def test_a_removed_figure_takes_its_plate_along(table):
    board = table(setup(*BACK_TO_BACK))
    plate = board.scene.figures[BACK_TO_BACK[1].id].plate
    board.show(setup(BACK_TO_BACK[0]))
    assert plate not in board.scene.items()


def test_no_figure_lies_over_a_plate(table):
    board = table(setup(*HEAP))
    top = max(item.zValue() for item in board.scene.items() if isinstance(item, FigureItem))
    assert all(item.plate.zValue() > top for item in board.scene.figures.values())
