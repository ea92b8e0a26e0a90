"""Puts a figure's drawing together from the SVG files in `art/figures`.

Each file faces north. `currentColor` is the side's color. A person's file has a style sheet that
colors the arms and legs of the other layers, and a creature's view box is its outline.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files
from xml.etree import ElementTree

from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgRenderer

from passado.model.figure import Posture
from passado.views.looks import Look

_SPRAWLED_BOX = "-48 -48 96 144"


def paint_drawing(painter: QPainter, drawing: QSvgRenderer) -> None:
    """Draws a drawing at the origin, in its own units."""
    drawing.render(painter, drawing.viewBoxF())


@lru_cache(maxsize=96)
def drawing_for(look: Look, color: str, *, faded: bool = False) -> QSvgRenderer:
    """Returns a look's drawing in a side's color, nearly gray if it is `faded`."""
    root = _file(f"{'people' if look.person else 'creatures'}/{look.body}")
    if look.person:
        content = _person(look, *map(_markup, root))
    else:
        content = _markup(*root, *(_file("creatures/saddle") if look.saddled else ()))
    attributes = root.attrib | ({"viewBox": _SPRAWLED_BOX} if look.posture.sprawled else {})
    opening = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    svg = f"<svg {opening}>{content}</svg>".replace("currentColor", color)
    if faded:
        svg = re.sub(r"#[0-9a-f]{6}", lambda found: fade(QColor(found[0])).name(), svg)
    return QSvgRenderer(svg.encode())


def cloth(side: QColor) -> str:
    """Returns the color of a side's clothes, which is deeper than that of its bases."""
    return side.darker(128).name()


def tint(side: QColor) -> QColor:
    """Returns the pale color inside a side's bases, against which a dark outline shows."""
    return QColor.fromHslF(side.hslHueF(), side.hslSaturationF(), 0.8)


def fade(color: QColor) -> QColor:
    """Returns a color as it is on a figure that is out of the fight."""
    return QColor.fromHslF(color.hslHueF(), 0.3 * color.hslSaturationF(), 0.8 * color.lightnessF())


def _person(look: Look, style: str, torso: str, head: str) -> str:
    standing = look.posture is Posture.STANDING
    legs = "" if standing else _layer(f"postures/{look.posture.replace(' ', '-')}")
    if look.posture is Posture.FACE_UP:
        return f'{style}{legs}{head}<g transform="translate(0 1)">{_layer("postures/face")}</g>'
    right, left = (held and _layer(f"held/{held}") for held in (look.right, look.left))
    arms = f'{right}<g transform="scale(-1 1)">{left}</g>'
    if look.posture.sprawled:
        return f'{style}<g transform="translate(0 6)">{arms}</g>{legs}{head}'
    return style + legs + arms + torso + head


def _layer(name: str) -> str:
    return _markup(*_file(name))


def _markup(*elements: ElementTree.Element) -> str:
    return "".join(ElementTree.tostring(element, "unicode") for element in elements)


@cache
def _file(name: str) -> ElementTree.Element:
    text = files("passado_assets").joinpath("art", "figures", f"{name}.svg").read_text("utf-8")
    # Without its namespace, an element is written back with no prefix.
    return ElementTree.fromstring(text.replace(' xmlns="http://www.w3.org/2000/svg"', ""))
