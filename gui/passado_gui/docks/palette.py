"""The rail of tools beside the map, and the panels that it opens."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QDrag, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
    QToolButton,
    QWidget,
)

import passado_assets
from passado.importers.stock import stock_fighters
from passado.model.figure import SIDES
from passado_gui.board.host import STOCK_MIME
from passado_gui.board.token import token_pixmap
from passado_gui.docks.area_panel import AreaPanel
from passado_gui.docks.map_panels import Panel, PicturePanel, TerrainPanel, WallPanel, hint
from passado_gui.docks.parts import column, control, row
from passado_gui.theme import theme
from passado_gui.widgets import frame, plain_tip

TOOLS = ("play", "roster", "terrain", "walls", "labels", "ruler", "area", "picture")
_ICONS = Path(passado_assets.__file__).parent / "art" / "tools"
_ID = Qt.ItemDataRole.UserRole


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


class _List(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "panel")
        self.setIconSize(QSize(26, 26))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def add(self, item_id: str, words: str, picture: QPixmap, tip: str = "") -> None:
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)
        item = QListWidgetItem(icon, words, self)
        item.setData(_ID, item_id)
        item.setToolTip(plain_tip(tip))


class Roster(_List):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__("Stock fighters")
        self.setDragEnabled(True)
        self.itemDoubleClicked.connect(self.add_current)

    def fill(self, side: str | None) -> None:
        self.clear()
        for stock_id, sheet in stock_fighters().items():
            token = token_pixmap(
                sheet.name, side or "", sheet.portrait, 26, self.devicePixelRatio()
            )
            arms = ", ".join(weapon.name for weapon in sheet.weapons if not weapon.natural)
            scores = f"HP {sheet.hp}, Move {sheet.move}, Dodge {sheet.dodge}"
            self.add(
                stock_id, sheet.name, token, "\n".join(filter(None, [sheet.notes, arms, scores]))
            )

    def add_current(self) -> None:
        if self.currentRow() >= 0:
            self.chosen.emit(self.currentItem().data(_ID))

    def startDrag(self, actions: Qt.DropAction) -> None:
        item, data = self.currentItem(), QMimeData()
        data.setData(STOCK_MIME, item.data(_ID).encode())
        drag = QDrag(self)
        drag.setMimeData(data)
        drag.setPixmap(item.icon().pixmap(self.iconSize()))
        drag.exec(Qt.DropAction.CopyAction)


class Palette(QWidget):
    brush_changed = Signal(object)
    side_changed = Signal(object)
    import_requested = Signal()
    map_requested = Signal()
    squares_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tool = "play"
        self.roster = Roster()
        self._made: dict[str, Panel] = {}
        self.sides = QComboBox()
        self.sides.setAccessibleName("Side for new figures")
        self.sides.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sides.addItem("Guess the side", None)
        for side in SIDES:
            self.sides.addItem(f"{side} side", side)
        self.sides.currentIndexChanged.connect(self._change_side)
        self._panels = QStackedWidget()
        self._panels.setFixedWidth(176)
        importing = control("import", "Character file…", self.import_requested.emit, "")
        roster = Panel("Roster").hold(
            hint("Drag onto the map."), self.sides, self.roster, importing
        )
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
        """On first use, since swatches take a moment to draw."""
        if tool == "labels":
            words = "Click the map to write on it. Click a label to change it or take it away."
            return Panel("Labels", "label").hold(hint(words), None)
        if tool == "area":
            return AreaPanel()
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
        if tool == "roster" and not self.roster.count():
            self.roster.fill(self.sides.currentData())
        if tool not in (*self._made, "play", "ruler"):
            self._add_panel(tool, self._make_panel(tool))
        self._panels.setVisible(tool in self._made)
        if tool in self._made:
            self._panels.setCurrentWidget(self._made[tool])
        self._announce_brush()

    @property
    def editing(self) -> bool:
        return self.tool not in ("play", "roster")

    def _announce_brush(self) -> None:
        panel = self._made.get(self.tool)
        self.brush_changed.emit(panel.brush if panel else "ruler" if self.editing else None)

    def _change_side(self) -> None:
        self.roster.fill(self.sides.currentData())
        self.side_changed.emit(self.sides.currentData())

    def _paint_icons(self) -> None:
        for tool, button in self.buttons.items():
            button.setIcon(_icon(tool, self.devicePixelRatio()))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._paint_icons()
        super().changeEvent(event)
