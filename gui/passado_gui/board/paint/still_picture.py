"""The map as a still picture, for exports and the first screen."""

from collections.abc import Iterator

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter

from passado.combat.body.steeds import is_steed
from passado.combat.sequence.joining import takes_part
from passado.combat.space.lighting import lit_map
from passado.model.battlefield import Terrain
from passado.model.state import State
from passado.views.initials import distinct_initials
from passado.views.lasting import shown_areas, shown_lights
from passado.views.ways_on import ways_on
from passado_gui.board import grid
from passado_gui.board.paint.chunks import overview
from passado_gui.board.paint.dropped import paint_dropped
from passado_gui.board.paint.figures import HIDDEN_OPACITY, paint_figure, places, stacking
from passado_gui.board.paint.lasting import area_drawing, light_drawing
from passado_gui.board.paint.pens import painting, saved_state
from passado_gui.board.paint.plate_layout import arrange, plate_scale, usual_spot
from passado_gui.board.paint.plates import paint_plate
from passado_gui.board.paint.terrain import terrain_image
from passado_gui.board.paint.textures import texture_steps

_BEYOND_THE_MAP = "#2b2a2a"
_LEAST_YARDS = 9
_CLOSEST_YARDS = 7
_SMOOTH = Qt.TransformationMode.SmoothTransformation
_LEAST_DETAILED = 0.1
"""The scale below which textures and props are left out.

They would take seconds to draw, and be too small to see.
"""


def frame(state: State) -> QRectF:
    """Returns the part of the scene where the fight is, with some ground around it."""
    hexes = [at for figure in state.figures.values() for at in figure.hexes]
    if not hexes and not state.battlefield.bare:
        return grid.field_rect(state.battlefield)
    fight = grid.bounds(hexes or [grid.hex_at(grid.field_rect(state.battlefield).center())])
    least = grid.square(fight.center(), _LEAST_YARDS * grid.YARD / 2)
    return grid.grown(fight, 1.5 * grid.YARD).united(least)


def close_frame(state: State, *, steeds: bool = True) -> QRectF:
    """Returns the least part of the scene that shows everyone who is in the fight.

    Without `steeds`, a horse that only waits for its rider may be left outside it. Between
    fights, it is the party and where it can go.
    """
    if onward := ways_on(state):
        return _with_least_room(grid.grown(grid.bounds(onward), grid.YARD / 2))
    present = [
        figure
        for figure in state.figures.values()
        if takes_part(figure) and (steeds or not is_steed(state, figure))
    ]
    if not present or state.phase == "setup":
        return frame(state)
    fight = grid.bounds(at for figure in present for at in figure.hexes)
    return _with_least_room(grid.grown(fight, 10))


def _with_least_room(rect: QRectF) -> QRectF:
    return rect.united(grid.square(rect.center(), _CLOSEST_YARDS * grid.YARD / 2))


def _scale_to_fit(rect: QRectF, width: int, height: int) -> float:
    return min(width / rect.width(), height / rect.height())


def prepare_picture(state: State, width: int, height: int) -> Iterator[None]:
    """Caches one texture of a `map_picture` at each step, so that the picture itself is quick."""
    terrains = {Terrain.OPEN, *state.battlefield.terrain.values()}
    return texture_steps(terrains, _scale_to_fit(frame(state), width, height))


def map_picture(state: State, width: int = 960, height: int = 600) -> QImage:
    """Returns an image of the fight, the same in every theme.

    It needs a QGuiApplication, for its fonts, but no display.
    """
    state = state.without_fled()
    if width < 1 or height < 1:
        raise ValueError(f"A picture cannot be {width} by {height} pixels.")
    fight = frame(state)
    scale = _scale_to_fit(fight, width, height)
    area = QRectF(0, 0, width / scale, height / scale)
    area.moveCenter(fight.center())
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(_BEYOND_THE_MAP))
    with painting(image) as painter:
        if scale >= _LEAST_DETAILED:
            painter.drawImage(0, 0, terrain_image(lit_map(state), area, scale))
        painter.scale(scale, scale)
        painter.translate(-area.topLeft())
        if scale < _LEAST_DETAILED:
            whole = grid.field_rect(state.battlefield)
            pixels = (whole.size() * scale).toSize()
            painter.drawImage(whole, overview(lit_map(state)).scaled(pixels, mode=_SMOOTH))
        if state.fog:
            # Loaded late, so that the first screen starts without numpy.
            from passado_gui.board.paint.fog import fog_drawing

            fog_drawing(state).paint(painter)
        for area_shown in shown_areas(state):
            area_drawing(area_shown).paint(painter)
        paint_dropped(painter, state)
        where, letters = places(state), distinct_initials(state)
        for figure in sorted(state.figures.values(), key=stacking):
            with saved_state(painter):
                point, size = where[figure.id]
                painter.translate(point)
                painter.scale(size, size)
                painter.setOpacity(HIDDEN_OPACITY if figure.tag.hidden else 1)
                acting = figure is state.actor
                paint_figure(painter, figure, 60 * figure.facing, acting=acting)
        if size := plate_scale(scale):
            usual = {k: usual_spot(f, letters[k], where[k], size) for k, f in state.figures.items()}
            for key, rect in arrange(usual).items():
                with saved_state(painter):
                    painter.setOpacity(HIDDEN_OPACITY if state[key].tag.hidden else 1)
                    paint_plate(painter, state[key], letters[key], rect)
        for light in shown_lights(state):
            light_drawing(light).paint(painter)
    return image


def map_png(state: State, width: int = 960, height: int = 600) -> bytes:
    # Loaded late, so that the first screen starts without the exporters.
    from passado.exporters.writing import MAKER

    image = map_picture(state, width, height)
    image.setText("Software", MAKER)
    return _encoded(image, b"png")


def map_jpeg(state: State, width: int = 960, height: int = 600) -> bytes:
    """Returns the map as a JPEG, which is far smaller than a PNG on a page of many pictures."""
    return _encoded(map_picture(state, width, height), b"jpeg", quality=85)


def _encoded(image: QImage, kind: bytes, quality: int = -1) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    writer.setQuality(quality)
    if not writer.write(image):
        raise OSError(f"The map could not be written as {kind.decode()}: {writer.errorString()}")
    return bytes(buffer.data().data())
