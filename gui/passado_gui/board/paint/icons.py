"""Small pictures of figures, for lists and menus."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPixmap

from passado.model.figure import Figure, Posture
from passado.model.sheet import Sheet
from passado.views.looks import look_of, starting_look
from passado_gui.board.paint.drawings import cloth, drawing_for, paint_drawing, tint
from passado_gui.board.paint.pens import blank, painting, rounded_rect
from passado_gui.board.paint.token import has_picture, token_pixmap
from passado_gui.widgets.theme import side_color

_PERSON = QRectF(-32, -42, 64, 64)
"""The part of a person's drawing that holds the body and most of any weapon."""
_CREATURE = QRectF(-54, -54, 108, 108)


def figure_pixmap(sheet: Sheet, side: str, size: int, device_pixel_ratio: float = 1) -> QPixmap:
    """Returns a sheet's portrait, or its drawing as it starts a fight."""
    look, pixels = starting_look(sheet), round(size * device_pixel_ratio)
    if has_picture(sheet.portrait):
        return token_pixmap(look, side, sheet.portrait, size, device_pixel_ratio)
    tile, image = _PERSON if look.person else _CREATURE, blank(pixels, pixels)
    with painting(image) as painter:
        painter.scale(scale := pixels / tile.width(), scale)
        painter.translate(-tile.topLeft())
        rounded_rect(painter, tile, tile.width() / 5, tint(side_color(side)))
        paint_drawing(painter, drawing_for(look, cloth(side_color(side))))
    image.setDevicePixelRatio(device_pixel_ratio)
    return QPixmap.fromImage(image)


def figure_token(figure: Figure, size: int, device_pixel_ratio: float = 1) -> QPixmap:
    """Returns a figure as the map shows it, but standing and facing north."""
    look = look_of(figure)._replace(posture=Posture.STANDING)
    return token_pixmap(look, figure.side, figure.sheet.portrait, size, device_pixel_ratio)
