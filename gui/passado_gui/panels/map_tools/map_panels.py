"""The panels of the tools that edit the map."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QFrame,
    QGridLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSlider,
    QWidget,
)

from passado.combat.gm.edit_map import Layer
from passado.model.battlefield import PITCH_DARK, Terrain
from passado.model.walls import WallKind
from passado.wording import capitalized, number, signed
from passado_gui.board.paint.token import terrain_swatch, wall_swatch
from passado_gui.board.tools.brushes import FILL, Brush, GroundBrush, WallBrush, WallShape
from passado_gui.widgets.basic import button, label, plain_tip
from passado_gui.widgets.eliding import Button, RadioButton
from passado_gui.widgets.parts import column, control, one_line, segments, text

T = TypeVar("T")
B = TypeVar("B", bound=QAbstractButton)

_EFFECTS = {
    Terrain.OPEN: "Wipes out other terrain.",
    Terrain.FLAGSTONES: "Good ground.",
    Terrain.GRASS: "Good ground.",
    Terrain.ROUGH: "Slow, and bad footing.",
    Terrain.MUD: "Slow, and bad footing.",
    Terrain.SAND: "Slow, and bad footing.",
    Terrain.SNOW: "Slow, and bad footing.",
    Terrain.ICE: "Slow, and bad footing.",
    Terrain.STAIRS: "Slow. They climb up to 6 ft a hex.",
    Terrain.BANISTER: "Stairs with a rail, which can be slid down. Give them heights.",
    Terrain.ROPE: "Hangs 8 yards. It can be swung on, or climbed beside a ledge.",
    Terrain.CHANDELIER: "Hangs 4 yards, overhead. It can be swung on.",
    Terrain.LADDER: "Paint it at the foot of a ledge, which is then climbed with no roll.",
    Terrain.SHALLOWS: "Slow, and bad footing.",
    Terrain.DEEP_WATER: "It must be swum, or jumped.",
    Terrain.PIT: "9 ft deep. It can be jumped, or fallen into.",
    Terrain.WALL: "Stops feet, blows and sight.",
    Terrain.ROCK: "Stops feet, blows and sight.",
    Terrain.PILLAR: "Tall cover.",
    Terrain.TREE: "Tall, narrow cover.",
    Terrain.BARREL: "Cover, 3 ft high.",
    Terrain.CRATE: "Cover, 3 ft high.",
    Terrain.TABLE: "Cover, 2½ ft high.",
    Terrain.BOULDER: "Cover, 4 ft high.",
}


class Panel(QFrame):
    """The settings of one map tool, under a title."""

    changed = Signal()

    def __init__(self, title: str, brush: Brush | None = None) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._title, self._brush = title, brush

    def hold(self, *parts: QWidget | QLayout | None) -> "Panel":
        self.setLayout(inside := column(label(self._title, "heading"), *parts))
        inside.setContentsMargins(6, 10, 8, 8)
        return self

    @property
    def brush(self) -> Brush | None:
        return self._brush


def hint(words: str) -> QLabel:
    return text(words, "muted", 11)


class Picker(QButtonGroup, Generic[T]):
    """A group of exclusive buttons, each of which stands for a value."""

    def __init__(self, panel: Panel, name: str) -> None:
        super().__init__(panel)
        self._name = name
        self._values: dict[QAbstractButton, T] = {}
        self.buttonClicked.connect(panel.changed)

    def add(self, value: T, words: str, picture: QPixmap | None = None) -> QPushButton:
        made = button(words, "tile") if picture else Button(words)
        if picture:
            made.setIcon(QIcon(picture))
            made.setIconSize(picture.deviceIndependentSize().toSize())
        else:
            made.setProperty("role", "segment")
        return self._join(made, value, words)

    def add_radio(self, value: T, words: str) -> RadioButton:
        made = RadioButton(words)
        made.setProperty("role", "switch")
        return self._join(made, value, words)

    def _join(self, made: B, value: T, words: str) -> B:
        made.setObjectName(f"{self._name}:{value}")
        made.setAccessibleName(words)
        made.setCheckable(True)
        made.setChecked(not self._values)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.addButton(made)
        self._values[made] = value
        return made

    def pills(self, words: Mapping[T, str], across: int) -> QFrame:
        return segments([self.add(value, name) for value, name in words.items()], across)

    @property
    def value(self) -> T:
        return next(value for each, value in self._values.items() if each.isChecked())


def _grid(buttons: list[QPushButton], across: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(3)
    for count, each in enumerate(buttons):
        grid.addWidget(each, *divmod(count, across))
    return grid


class TerrainPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Terrain")
        self._swatches: dict[QObject, Terrain] = {}
        self._paints, self._sizes = (
            Picker[Terrain | Layer](self, "paint"),
            Picker[int](self, "size"),
        )
        swatches = [self._swatch(terrain) for terrain in Terrain]
        swatches[list(Terrain).index(Terrain.WALL)].setChecked(True)
        self._name, self._description = one_line("", "", 12, bold=True), hint("")
        self._description.setMinimumHeight(30)
        self._height, self._dark = (
            self._paints.add_radio("elevation", ""),
            self._paints.add_radio("darkness", ""),
        )
        self._feet = self._slider("Height", -15, 30, 3, self._height)
        self._level = self._slider("Darkness", 0, PITCH_DARK, 5, self._dark)
        sizes = self._sizes.pills({1: "1", 3: "3", 5: "5", FILL: "Fill"}, 4)
        self.hold(
            hint("Brush size, in hexes"),
            sizes,
            _grid(swatches, 4),
            column(self._name, self._description, spacing=0),
            column(self._height, self._feet, self._dark, self._level, spacing=3),
            None,
            hint("Right-drag pans."),
        )
        self.changed.connect(self._update_labels)
        self._update_labels()

    def _swatch(self, terrain: Terrain) -> QPushButton:
        picture = terrain_swatch(terrain, 30, self.devicePixelRatio())
        made = self._paints.add(terrain, capitalized(terrain), picture)
        made.setText("")
        made.setFixedSize(QSize(38, 36))
        made.setProperty("role", "swatch")
        made.setToolTip(plain_tip(f"{capitalized(terrain)}\n{_EFFECTS[terrain]}"))
        self._swatches[made] = terrain
        made.installEventFilter(self)
        return made

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter:
            self._describe(self._swatches[watched])
        elif event.type() == QEvent.Type.Leave:
            self._describe(self._paints.value)
        return False

    def _slider(
        self, name: str, least: int, most: int, value: int, pick: QAbstractButton
    ) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(least, most)
        slider.setValue(value)
        slider.setObjectName(name.lower())
        slider.setAccessibleName(name)
        slider.setPageStep(1)
        slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        slider.valueChanged.connect(pick.click)
        pick.setAccessibleName(f"Paint {name.lower()}")
        return slider

    def _update_labels(self) -> None:
        feet, level, paint = self._feet.value(), self._level.value(), self._paints.value
        self._height.setText(f"Height {signed(feet)} ft" if feet else "Ground level")
        self._dark.setText(f"Darkness {number(-level)}" if level else "Full light")
        self._describe(paint)

    def _describe(self, paint: Terrain | Layer) -> None:
        self._name.setText("Height" if paint == "elevation" else capitalized(paint))
        if isinstance(paint, Terrain):
            self._description.setText(_EFFECTS[paint])
        elif paint == "elevation":
            self._description.setText("A change of over 3 ft is a ledge, except on stairs.")
        else:
            self._description.setText("The penalty to attack someone who is there.")

    @property
    def brush(self) -> Brush:
        paint, size = self._paints.value, self._sizes.value
        if isinstance(paint, Terrain):
            return GroundBrush(paint, size=size)
        return GroundBrush(
            (self._feet if paint == "elevation" else self._level).value(), paint, size
        )


class WallPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Walls")
        self._kinds = Picker[WallKind | None](self, "wall")
        self._shapes = Picker[WallShape](self, "shape")
        kinds = [
            self._kinds.add(
                kind,
                f" {capitalized(kind or 'eraser')}",
                wall_swatch(kind, self.devicePixelRatio()),
            )
            for kind in (*WallKind, None)
        ]
        for kind in kinds:
            kind.setStyleSheet("padding: 4px 6px;")
        self.hold(
            self._shapes.pills(
                {"line": "Line", "room": "Room", "hexes": "Hex edges", "free": "Freehand"}, 2
            ),
            _grid(kinds, 1),
            hint("Drag to draw; Shift stops snapping. Click a wall to set a door or window in it."),
            hint(
                "A cut hex counts on the side with its dot. The shaded scrap is no place to stand."
            ),
            None,
        )

    @property
    def brush(self) -> Brush:
        return WallBrush(self._kinds.value, self._shapes.value)


class PicturePanel(Panel):
    import_requested = Signal()
    squares_requested = Signal()

    def __init__(self) -> None:
        super().__init__("Picture")
        self._ways = Picker[Brush](self, "scale")
        self.hold(
            hint("Drop a PNG, JPEG, WebP or Universal VTT file on the map."),
            control("import-map", "Map file…", self.import_requested.emit, ""),
            label("Scale", "heading"),
            self._ways.add_radio("length", "A known length"),
            hint("Drag along something whose size you know."),
            self._ways.add_radio("hexes", "Printed hexes"),
            hint("Drag from the center of one hex to that of another in the same straight row."),
            control("squares", "Feet to a square…", self.squares_requested.emit),
            None,
        )

    @property
    def brush(self) -> Brush:
        return self._ways.value
