"""The dialog that asks what to export, and for whom, before the file's name is asked."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLayout,
    QWidget,
)

from passado.storage.last_used import last_used, remember_used
from passado_gui.files.export import FORMATS
from passado_gui.widgets.basic import label
from passado_gui.widgets.eliding import RadioButton
from passado_gui.widgets.parts import as_widget, column

T = TypeVar("T")

_USES = {
    ".pdf": "To print, with pictures of the map",
    ".html": "One file for a browser, with pictures of the map",
    ".md": "For a wiki or a notes app",
    ".txt": "To paste into a message",
    ".csv": "The log as a table, with its dice",
    ".json": "For other programs",
    ".png": "The map as it is now, with no log",
}
_AUDIENCES = {
    False: ("The GM", "Everything, with secrets and the NPCs’ numbers"),
    True: ("The players", "Only what the party saw"),
}
_WHOSE_VIEW = "No figure is a player’s. Whose view do they get?"
_NAME_WIDTH = 170


class ExportChoice(NamedTuple):
    suffix: str
    players: bool
    fight: int | None
    """The number of the one fight to export, or None for all of them."""
    side: str
    """The side whose view the players get, if the dialog had to ask."""


class ExportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        fights: int,
        sides: Mapping[str, str],
        then: Callable[[ExportChoice], object],
    ) -> None:
        """Builds the dialog for an evening of some fights. `then` gets what the GM chooses.

        With any `sides`, the players' copy waits until one of them is chosen as their view.
        """
        super().__init__(parent)
        self.setWindowTitle("Export the log")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setLayout(layout := column(spacing=8))
        self._layout, self._then, last = layout, then, last_used()
        layout.setContentsMargins(22, 18, 22, 16)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._players = self._ask("Who is it for?", "players", _AUDIENCES, last.export_for_players)
        self._side = QComboBox()
        self._side.setObjectName("export-side")
        self._side.setAccessibleName(_WHOSE_VIEW)
        self._side.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        for side, words in {"": "Choose a side…", **sides}.items():
            self._side.addItem(words, side)
        self._whose = as_widget(column(label(_WHOSE_VIEW, "heading"), self._side, spacing=8))
        layout.addWidget(self._whose)
        formats = {suffix: (FORMATS[suffix], use) for suffix, use in _USES.items()}
        self._suffix = self._ask("Format", "format", formats, last.export_suffix)
        self._fight: Callable[[], int | None] = lambda: None
        if fights > 1:
            spans = {
                fights: ("This fight", ""),
                None: ("The whole evening", f"All {fights} fights"),
            }
            self._fight = self._ask("How much?", "fight", spans, fights)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._go = go = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        go.setObjectName("export-go")
        go.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout.addWidget(buttons)
        self.accepted.connect(self._export)
        self._side.currentIndexChanged.connect(self._update_side)
        for group in self.findChildren(QButtonGroup):
            group.buttonClicked.connect(self._update_side)
        self._update_side()

    def _update_side(self) -> None:
        asked = self._players() and self._side.count() > 1
        self._whose.setVisible(asked)
        self._go.setEnabled(not asked or bool(self._side.currentData()))

    def _ask(
        self, title: str, name: str, options: Mapping[T, tuple[str, str]], usual: T
    ) -> Callable[[], T]:
        """Adds radio buttons, each with a remark, and returns a function that reads their value."""
        group, grid, values = QButtonGroup(self), QGridLayout(), list(options)
        grid.setColumnMinimumWidth(0, _NAME_WIDTH)
        grid.setColumnStretch(1, 1)
        grid.setContentsMargins(0, 0, 0, 8)
        for place, (value, (words, remark)) in enumerate(options.items()):
            group.addButton(button := RadioButton(words), place)
            button.setObjectName(f"{name}:{value}")
            button.setAccessibleDescription(remark)
            button.setChecked(place == 0 or value == usual)
            grid.addWidget(button, place, 0)
            grid.addWidget(label(remark, "muted"), place, 1)
        self._layout.addWidget(label(title, "heading"))
        self._layout.addLayout(grid)
        return lambda: values[group.checkedId()]

    def _export(self) -> None:
        side = self._side.currentData() if self._players() else ""
        choice = ExportChoice(self._suffix(), self._players(), self._fight(), side)
        remember_used(export_suffix=choice.suffix, export_for_players=choice.players)
        self._then(choice)
