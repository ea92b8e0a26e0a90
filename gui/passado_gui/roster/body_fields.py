"""The editor's fields for what kind of body a fighter has."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox, QWidget

from passado.armory.drafting import Draft
from passado.model.sheet import MOST_EXTRA_ATTACKS, MOST_HEXES
from passado.views import editor
from passado_gui.widgets.basic import label

_NUMBERS = {
    "size": ("SM", -30, 30),
    "hexes": ("Hexes", 1, MOST_HEXES),
    "extra_attacks": ("Extra attacks", 0, MOST_EXTRA_ATTACKS),
}
_PICKS = {"plan": "Shape", "body": "Body", "left_handed": "Hand"}
_BODIES = ("living", "unliving", "homogenous", "diffuse")


class BodyFields(QWidget):
    stated = Signal(str, object)
    """Emitted with the name of a field of the sheet, and its new value."""

    def __init__(self) -> None:
        super().__init__()
        self._values: dict[str, dict[str, object]] = {}
        self._picks = {key: QComboBox() for key in _PICKS}
        self._numbers = {
            key: QSpinBox(minimum=least, maximum=most) for key, (_, least, most) in _NUMBERS.items()
        }
        names = _PICKS | {key: words for key, (words, _, _) in _NUMBERS.items()}
        fields: dict[str, QWidget] = {**self._picks, **self._numbers}
        self.setLayout(grid := QGridLayout())
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        for place, (key, field) in enumerate(fields.items()):
            field.setObjectName(key)
            field.setAccessibleName(names[key])
            field.setMinimumWidth(60)
            name = label(names[key], "muted")
            name.setStyleSheet("font-size: 11px;")
            grid.addWidget(name, place // 3 * 2, place % 3)
            grid.addWidget(field, place // 3 * 2 + 1, place % 3)
            grid.setColumnStretch(place % 3, 1)
        for key, box in self._picks.items():
            box.currentTextChanged.connect(partial(self._pick, key))
        for key, spinner in self._numbers.items():
            spinner.valueChanged.connect(partial(self.stated.emit, key))

    def load(self, draft: Draft) -> None:
        sheet = draft.opened.but(**draft.stated)
        self._values = {
            "plan": {**editor.shapes(draft)},
            "body": {body.capitalize(): body for body in _BODIES},
            "left_handed": {"Right": False, "Left": True},
        }
        for key, box in self._picks.items():
            with QSignalBlocker(box):
                box.clear()
                box.addItems(list(self._values[key]))
                box.setCurrentIndex(list(self._values[key].values()).index(getattr(sheet, key)))
        for key, spinner in self._numbers.items():
            with QSignalBlocker(spinner):
                spinner.setValue(getattr(sheet, key))

    def _pick(self, key: str, words: str) -> None:
        self.stated.emit(key, self._values[key][words])
