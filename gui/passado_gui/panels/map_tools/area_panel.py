"""The panel of the Area tool."""

from collections.abc import Mapping
from typing import Literal

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from passado.combat.attacks.areas import Shape
from passado.dice import Dice
from passado.errors import Refused
from passado.model.lasting import OBSCURING, TORCHLIGHT, AreaKind
from passado.model.sheet import DAMAGE_TYPES, Damage
from passado.wording import capitalized, counted
from passado_gui.board.tools.brushes import AreaBrush, LastingBrush
from passado_gui.panels.map_tools.map_panels import Panel, Picker, hint
from passado_gui.widgets.parts import Field, text
from passado_gui.widgets.typing_keys import Choices

_WIDEST = 15
_HOW: dict[Shape, str] = {
    "radius": "Click the middle. All within it take the whole damage.",
    "blast": "Click the middle. Damage is divided by three times the yards from it.",
    "cone": "Click where it starts, and then where it ends.",
}
_Lasts = AreaKind | Literal["light", "remove"]
_LASTING: dict[_Lasts, str] = {
    AreaKind.FIRE: "1d-3 burning to cross it, and 1d-1 for a whole turn in it.",
    AreaKind.SMOKE: "Hinders sight into it, out of it and through it.",
    AreaKind.FOG: "Hinders sight into it, out of it and through it.",
    AreaKind.DARKNESS: "No light lessens it. Dark Vision sees through it.",
    AreaKind.GREASE: "DX−2 to cross it, and −3 to melee and defenses.",
    "light": "Click to place it. It matters only where the map is dark.",
    "remove": "Click a light or a lasting area to take it away.",
}
_HINTS: dict[str, str] = dict([*_HOW.items(), *_LASTING.items()])
_TIMES = {"10 seconds": 10, "1 minute": 60, "10 minutes": 600, "Until removed": None} | {
    counted(seconds, "second"): seconds for seconds in (1, 2, 3, 5, 20, 30)
}
_LIGHTS = {f"Torchlight, −{TORCHLIGHT}": TORCHLIGHT, "Bright, no penalty": 0, "Dim, −6": 6}
_THICKNESS = {"Blocks sight": 10} | {f"−{level} to sight": level for level in range(9, 0, -1)}


def _choices(name: str, values: Mapping[str, int | None]) -> Choices:
    choices = Choices()
    choices.setAccessibleName(name)
    choices.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for words, value in values.items():
        choices.addItem(words, value)
    return choices


class AreaPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Area")
        self._shapes = Picker[Shape | _Lasts](self, "area")
        shapes = self._shapes.pills({shape: shape.title() for shape in _HOW}, 3)
        lasting = self._shapes.pills({what: what.title() for what in _LASTING}, 2)
        self._time = _choices("Lasts", _TIMES)
        self._thickness = _choices("Thickness", _THICKNESS)
        self._brightness = _choices("Brightness", _LIGHTS)
        for choices in (self._time, self._thickness, self._brightness):
            choices.currentIndexChanged.connect(self.changed)
        self._dice, self._fragments = (
            Field("Damage", "Damage"),
            Field("Fragments", "Fragments, as 2d"),
        )
        self._dice.setText("2d")
        self._type = Choices()
        self._type.setAccessibleName("Damage type")
        self._type.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for key, name in DAMAGE_TYPES.items():
            self._type.addItem(capitalized(name), key)
        self._type.setCurrentIndex(self._type.findData("burn"))
        self._kind = Choices()
        self._kind.setAccessibleName("Kind")
        self._kind.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._kind.currentIndexChanged.connect(self.changed)
        self._radius = QSlider(Qt.Orientation.Horizontal)
        self._radius.setAccessibleName("Radius")
        self._radius.setRange(1, _WIDEST)
        self._radius.setPageStep(1)
        self._radius.setValue(3)
        self._radius.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._size, self._fault, self._how = hint(""), text("", "bad", 11), hint("")
        for name, field in (("area-dice", self._dice), ("area-fragments", self._fragments)):
            field.setObjectName(name)
            field.on_enter = field.clearFocus
            field.textChanged.connect(self.changed)
        self._type.currentIndexChanged.connect(self.changed)
        self._radius.valueChanged.connect(self.changed)
        fields = self._dice, self._type, self._kind, self._fragments, self._fault
        self.hold(
            shapes,
            hint("Or something that lasts"),
            lasting,
            *fields,
            self._time,
            self._thickness,
            self._brightness,
            self._size,
            self._radius,
            self._how,
            None,
            hint("Esc goes back to play."),
        )
        self.changed.connect(self._update_labels)
        self._update_labels()

    def offer_kinds(self, labels: Mapping[str, str]) -> None:
        """Lists the kinds of damage to pick from, and keeps the pick if it is still among them."""
        if [self._kind.itemData(row) for row in range(self._kind.count())] == list(labels):
            return
        picked = self._kind.currentData()
        with QSignalBlocker(self._kind):
            self._kind.clear()
            for kind, words in labels.items():
                self._kind.addItem(words, kind)
        self._kind.setCurrentIndex(max(0, self._kind.findData(picked)))
        self.changed.emit()

    def _damage(self) -> Damage:
        blast, fragments = self._shapes.value == "blast", self._fragments.text().strip()
        return Damage(
            dice=Dice.parse(self._dice.text()),
            type=self._type.picked(),
            kinds=tuple(filter(None, [self._kind.currentData()])),
            explosive=blast,
            fragments=Dice.parse(fragments) if blast and fragments else None,
        )

    @property
    def brush(self) -> AreaBrush | LastingBrush:
        what = self._shapes.value
        if isinstance(what, AreaKind) or what == "light" or what == "remove":
            level = (self._brightness if what == "light" else self._thickness).currentData()
            return LastingBrush(what, self._radius.value(), self._time.currentData(), level)
        try:
            damage = self._damage()
        except Refused:
            damage = None
        return AreaBrush(what, self._radius.value(), damage)

    def _update_labels(self) -> None:
        shape, radius, fault = self._shapes.value, self._radius.value(), ""
        try:
            self._damage()
        except Refused as refusal:
            fault = f"{refusal}."
        self._fault.setText(fault)
        self._fault.setVisible(bool(fault) and shape in _HOW)
        for field in (self._dice, self._type, self._kind):
            field.setVisible(shape in _HOW)
        self._time.setVisible(isinstance(shape, AreaKind))
        self._thickness.setVisible(shape in OBSCURING)
        self._brightness.setVisible(shape == "light")
        self._size.setText(f"Radius {radius}: {counted(2 * radius - 1, 'hex', 'hexes')} across")
        if shape == "light":
            self._size.setText(f"Reaches {counted(radius, 'yard')}")
        for part in (self._size, self._radius):
            part.setVisible(shape not in ("blast", "cone", "remove"))
        self._fragments.setVisible(shape == "blast")
        self._how.setText(_HINTS[shape])
