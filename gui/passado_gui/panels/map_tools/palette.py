"""The rail of tools beside the map, and the panels that it opens."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QButtonGroup,
    QStackedWidget,
    QToolButton,
    QWidget,
)

import passado_assets
from passado_gui.panels.map_tools.area_panel import AreaPanel
from passado_gui.panels.map_tools.fog_panel import FogPanel
from passado_gui.panels.map_tools.map_panels import (
    Panel,
    PicturePanel,
    TerrainPanel,
    WallPanel,
    hint,
)
from passado_gui.panels.map_tools.roster_panel import RosterPanel
from passado_gui.roster.model import RosterModel
from passado_gui.widgets.basic import frame
from passado_gui.widgets.parts import column, row
from passado_gui.widgets.theme import theme

TOOLS = ("play", "roster", "terrain", "walls", "labels", "ruler", "area", "picture", "fog")
_ICONS = Path(passado_assets.__file__).parent / "art" / "tools"


def _icon(name: str, ratio: float) -> QIcon:
    icon = QIcon()
    drawing = (_ICONS / f"{name}.svg").read_text(encoding="utf-8")
    for state, color in ((QIcon.State.Off, theme().muted), (QIcon.State.On, theme().highlight)):
        pixmap = QPixmap(QSize(24, 24) * ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(drawing.replace("currentColor", color).encode())).render(
                painter
            )
        pixmap.setDevicePixelRatio(ratio)
        icon.addPixmap(pixmap, state=state)
    return icon


class Palette(QWidget):
    brush_changed = Signal(object)
    side_changed = Signal(object)
    import_requested = Signal()
    map_requested = Signal()
    squares_requested = Signal()
    veil_requested = Signal(object)
    players_requested = Signal()

    def __init__(self, roster_model: RosterModel) -> None:
        super().__init__()
        self.tool = "play"
        roster = RosterPanel(roster_model)
        roster.side_changed.connect(self.side_changed)
        roster.import_requested.connect(self.import_requested)
        self.roster, self._search = roster.fighters, roster.search
        self._made: dict[str, Panel] = {}
        self._panels = QStackedWidget()
        self._panels.setFixedWidth(176)
        self._add_panel("roster", roster)
        self.buttons = {tool: self._button(tool) for tool in TOOLS}
        group = QButtonGroup(self)
        for button in self.buttons.values():
            group.addButton(button)
        rail = frame("rail")
        rail.setFixedWidth(62)
        rail.setLayout(inside := column(*self.buttons.values(), None, spacing=2))
        inside.setContentsMargins(4, 6, 4, 6)
        self.setLayout(row(rail, self._panels, spacing=0))
        self._paint_icons()
        self.use("play")

    def _add_panel(self, tool: str, panel: Panel) -> None:
        self._made[tool] = panel
        self._panels.addWidget(panel)
        panel.changed.connect(self._announce_brush)

    def _make_panel(self, tool: str) -> Panel:
        """Builds a tool's panel. This waits for first use, since swatches take a moment to draw."""
        if tool == "labels":
            words = "Click the map to write on it. Click a label to change it or take it away."
            return Panel("Labels", "label").hold(hint(words), None)
        if tool == "area":
            return AreaPanel()
        if tool == "fog":
            fog = FogPanel()
            fog.veil_requested.connect(self.veil_requested)
            fog.window_requested.connect(self.players_requested)
            return fog
        if tool == "picture":
            panel = PicturePanel()
            panel.import_requested.connect(self.map_requested)
            panel.squares_requested.connect(self.squares_requested)
            return panel
        return TerrainPanel() if tool == "terrain" else WallPanel()

    def _button(self, tool: str) -> QToolButton:
        button = QToolButton()
        button.setText(tool.title())
        button.setCheckable(True)
        button.setFixedWidth(54)
        button.setIconSize(QSize(24, 24))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.clicked.connect(lambda: self.use("play" if self.tool == tool else tool))
        return button

    def use(self, tool: str) -> None:
        self.tool = tool
        self.buttons[tool].setChecked(True)
        if tool not in (*self._made, "play", "ruler"):
            self._add_panel(tool, self._make_panel(tool))
        self._panels.setVisible(tool in self._made)
        if tool in self._made:
            self._panels.setCurrentWidget(self._made[tool])
        self._announce_brush()

    def offer_kinds(self, labels: Mapping[str, str]) -> None:
        """Gives the Area tool the kinds of damage to list."""
        if isinstance(panel := self._made.get("area"), AreaPanel):
            panel.offer_kinds(labels)

    def use_by_key(self, tool: str) -> None:
        """Opens a tool. The roster's search gets the focus, so that a name can be typed at once."""
        self.use(tool)
        if tool == "roster":
            self._search.setFocus()
            self._search.selectAll()

    @property
    def editing(self) -> bool:
        return self.tool not in ("play", "roster")

    def _announce_brush(self) -> None:
        panel = self._made.get(self.tool)
        self.brush_changed.emit(panel.brush if panel else "ruler" if self.editing else None)

    def _paint_icons(self) -> None:
        for tool, button in self.buttons.items():
            button.setIcon(_icon(tool, self.devicePixelRatio()))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._paint_icons()
        super().changeEvent(event)
