"""The rail of tools beside the map, and the roster and terrain panels that it opens."""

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
from passado.model.battlefield import Terrain
from passado.model.figure import SIDES
from passado_gui.board.host import STOCK_MIME
from passado_gui.board.token import terrain_swatch, token_pixmap
from passado_gui.docks.parts import column, control, row, text
from passado_gui.theme import theme
from passado_gui.widgets import frame, label, plain_tip

TOOLS = ("play", "roster", "terrain")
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

    def __init__(self) -> None:
        super().__init__()
        self.tool = "play"
        self.roster, self.terrains = Roster(), _List("Terrain")
        self.terrains.currentRowChanged.connect(self._announce_brush)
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
        self._add_panel("Roster", "Drag onto the map.", self.sides, self.roster, importing)
        self._add_panel("Terrain", "Paint on the map. Right-drag pans.", self.terrains)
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

    def _add_panel(self, title: str, hint: str, *parts: QWidget) -> None:
        panel = frame("panel")
        panel.setLayout(inside := column(label(title, "heading"), text(hint, "muted", 11), *parts))
        inside.setContentsMargins(6, 10, 8, 8)
        self._panels.addWidget(panel)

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
        if tool == "terrain" and not self.terrains.count():
            for terrain in Terrain:
                swatch = terrain_swatch(terrain, 26, self.devicePixelRatio())
                self.terrains.add(terrain.value, terrain.capitalize(), swatch)
            self.terrains.setCurrentRow(list(Terrain).index(Terrain.WALL))
        self._panels.setVisible(tool != "play")
        self._panels.setCurrentIndex(max(0, TOOLS.index(tool) - 1))
        self._announce_brush()

    def _announce_brush(self) -> None:
        painting = self.tool == "terrain" and self.terrains.currentRow() >= 0
        self.brush_changed.emit(list(Terrain)[self.terrains.currentRow()] if painting else None)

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
