"""The panel of the tool that reveals and hides ground."""

from functools import partial

from PySide6.QtCore import Signal

from passado.model.battlefield import Veil
from passado_gui.board.tools.brushes import FILL, Brush, FogBrush
from passado_gui.panels.map_tools.map_panels import Panel, Picker, hint
from passado_gui.widgets.basic import label
from passado_gui.widgets.parts import control

WHOLE_MAP = {
    Veil.REVEALED: "Reveal everything",
    Veil.HIDDEN: "Hide everything",
    Veil.BY_SIGHT: "Show what they see",
}
_BRUSHES = {Veil.REVEALED: "Reveal", Veil.HIDDEN: "Hide", Veil.BY_SIGHT: "Auto"}
_EFFECTS = {
    Veil.REVEALED: "The players see it, and whoever is there and not hidden.",
    Veil.HIDDEN: "The players cannot see it, and forget it.",
    Veil.BY_SIGHT: "The players see it when their figures can, and remember it.",
}


class FogPanel(Panel):
    veil_requested = Signal(object)
    """Emitted with a `Veil` to apply to the whole map."""
    window_requested = Signal()

    def __init__(self) -> None:
        super().__init__("Fog")
        self._veils, self._sizes = Picker[Veil](self, "veil"), Picker[int](self, "fog-size")
        self._description = hint("")
        self._description.setMinimumHeight(44)
        self.hold(
            self._veils.pills(_BRUSHES, 3),
            hint("Brush size, in hexes"),
            self._sizes.pills({1: "1", 3: "3", 5: "5", FILL: "Room"}, 4),
            self._description,
            label("The whole map", "heading"),
            *(
                control(f"veil-all:{veil}", words, partial(self.veil_requested.emit, veil))
                for veil, words in WHOLE_MAP.items()
            ),
            None,
            control("player-window", "Player window", self.window_requested.emit, ""),
            hint("X pings the spot under the pointer."),
        )
        self._sizes.buttons()[1].setChecked(True)
        self.changed.connect(self._update_labels)
        self._update_labels()

    def _update_labels(self) -> None:
        self._description.setText(_EFFECTS[self._veils.value])

    @property
    def brush(self) -> Brush:
        return FogBrush(self._veils.value, self._sizes.value)
