"""The dialog that asks what to export, and for whom, before the file's name is asked."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QDialog, QDialogButtonBox, QGridLayout, QLayout, QWidget

from passado.storage.last_used import last_used, remember_used
from passado_gui.files.export import FORMATS
from passado_gui.widgets.basic import label
from passado_gui.widgets.eliding import RadioButton
from passado_gui.widgets.parts import column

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
_NAME_WIDTH = 170


class ExportChoice(NamedTuple):
    suffix: str
    players: bool
    fight: int | None
    """The number of the one fight to export, or None for all of them."""


class ExportDialog(QDialog):
    def __init__(
        self, parent: QWidget, fights: int, then: Callable[[ExportChoice], object]
    ) -> None:
        """Builds the dialog for an evening of some fights. `then` gets what the GM chooses."""
        super().__init__(parent)
        self.setWindowTitle("Export the log")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setLayout(layout := column(spacing=8))
        self._layout, self._then, last = layout, then, last_used()
        layout.setContentsMargins(22, 18, 22, 16)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._players = self._ask("Who is it for?", "players", _AUDIENCES, last.export_for_players)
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
        go = buttons.addButton("Export…", QDialogButtonBox.ButtonRole.AcceptRole)
        go.setObjectName("export-go")
        go.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout.addWidget(buttons)
        self.accepted.connect(self._export)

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
        choice = ExportChoice(self._suffix(), self._players(), self._fight())
        remember_used(export_suffix=choice.suffix, export_for_players=choice.players)
        self._then(choice)
