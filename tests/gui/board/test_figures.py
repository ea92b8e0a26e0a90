"""The figures' drawings and plates."""

import pytest
from PySide6.QtCore import QRectF

from fake_board import figure
from passado.geometry import Hex
from passado.model.drawings import CREATURES, HELD, PEOPLE
from passado.model.figure import Grip, Posture
from passado.model.sheet import Weapon
from passado.views.status import condition_badge
from passado_gui.board.paint.figures import extent, paint_figure
from passado_gui.board.paint.pens import blank, painting

pytestmark = pytest.mark.usefixtures("qapp")
ANN = figure("Ann", Hex(0, 0))
BODIES = [*PEOPLE, *CREATURES]


def drawn(body="person", held="empty", hexes=1, size=0, **fields):
    weapons = (Weapon(id=held, name=""),)
    sheet = ANN.sheet.but(drawing=body, weapons=weapons, hexes=hexes, size=size)
    return ANN.but(sheet=sheet, grips=(Grip(weapon=held),), **fields)


def picture(one, area=None, zoom=0.5, erase=None):
    area = area or QRectF(-60, -60, 120, 120)
    image = blank(round(area.width() * zoom), round(area.height() * zoom))
    with painting(image) as painter:
        painter.scale(zoom, zoom)
        painter.translate(-area.topLeft())
        paint_figure(painter, one, 60 * one.facing, acting=True)
        if erase:
            painter.setCompositionMode(painter.CompositionMode.CompositionMode_Clear)
            painter.fillRect(erase.adjusted(-2, -2, 2, 2), "black")
    return bytes(image.constBits())


def test_every_body_and_weapon_has_its_own_drawing():
    figures = [drawn(body) for body in BODIES] + [drawn(held=key) for key in HELD - {"empty"}]
    assert len({picture(one) for one in figures}) == len(figures)


@pytest.mark.parametrize("facing", [0, 1, 3])
def test_nothing_is_drawn_outside_a_figures_extent(facing):
    shapes = [{"hexes": hexes} for hexes in (1, 3, 7)] + [{"size": 2}]
    figures = [drawn(body, "polearm", **shape) for body in BODIES for shape in shapes]
    figures += [drawn(held=held, size=size) for held in HELD for size in (-3, 0, 2)]
    figures += [drawn(posture=posture, altitude=120) for posture in Posture]
    for one in (each.but(facing=facing) for each in figures):
        within = extent(one)
        outside = picture(one, within.adjusted(-40, -40, 40, 40), erase=within)
        assert not any(outside), (one.sheet.drawing, one.sheet.hexes, one.sheet.size, one.grips)


def test_the_one_badge_is_the_weightiest_condition():
    assert condition_badge(figure("Ann", Hex(0, 0), effects=["shock", "stunned"])) == "stunned"
    assert condition_badge(figure("Ann", Hex(0, 0), effects=["stunned", "dead"])) == "dead"
