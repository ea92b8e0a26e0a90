"""The roster's panel: the party, the GM's own fighters, and the stock ones."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QColor, QDrag, QFont, QIcon, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QMenu, QSpinBox

from passado.combat.gm.add_from_roster import Recruit
from passado.model.figure import SIDES
from passado.stock import stock_fighters
from passado.storage.roster import Member
from passado.views.eliding import elided
from passado.views.squads import PLAYER_CHARACTER, REAL_DICE
from passado_gui.board.host import STOCK_MIME
from passado_gui.board.paint.icons import figure_pixmap
from passado_gui.panels.map_tools.map_panels import Panel
from passado_gui.roster.model import OWN, PARTY, RosterModel
from passado_gui.widgets.basic import plain_tip
from passado_gui.widgets.parts import Field, control, row, text
from passado_gui.widgets.popups import add_action
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import theme
from passado_gui.widgets.typing_keys import Choices

_KEY = Qt.ItemDataRole.UserRole
_TOKEN = 26
_LONGEST_NOTES = 300
_MOST_AT_ONCE = 50
_COUNT = re.compile(r"([0-9]{1,2})[x×]?")


class RosterList(QListWidget):
    chosen = Signal(str)
    delete_requested = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Fighters")
        self.setProperty("role", "panel")
        self.setIconSize(QSize(_TOKEN, _TOKEN))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setDragEnabled(True)
        self.itemDoubleClicked.connect(self.add_current)

    @property
    def key(self) -> str:
        return (self.currentItem().data(_KEY) or "") if self.currentRow() >= 0 else ""

    def add_group(self, title: str, recruits: dict[str, Recruit], side: str) -> None:
        if recruits:
            heading = QListWidgetItem(title, self)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(text_font(11, QFont.Weight.DemiBold))
            heading.setForeground(QColor(theme().muted))
        for key, recruit in recruits.items():
            sheet, ratio = recruit.sheet, self.devicePixelRatio()
            token = figure_pixmap(sheet, side, _TOKEN, ratio)
            icon = QIcon(token)
            icon.addPixmap(token, QIcon.Mode.Selected)
            item = QListWidgetItem(icon, "\n".join([sheet.name, *recruit.wounds[:1]]), self)
            item.setData(_KEY, key)
            scores = f"HP {sheet.hp}, Move {sheet.move}, Dodge {sheet.dodge}"
            lines = [
                sheet.name,
                elided(sheet.notes, _LONGEST_NOTES),
                _arms(recruit),
                scores,
                *recruit.wounds,
            ]
            item.setToolTip(plain_tip("\n".join(filter(None, lines))))

    def add_current(self) -> None:
        if self.key:
            self.chosen.emit(self.key)

    def startDrag(self, actions: Qt.DropAction) -> None:
        data = QMimeData()
        data.setData(STOCK_MIME, self.key.encode())
        drag = QDrag(self)
        drag.setMimeData(data)
        drag.setPixmap(self.currentItem().icon().pixmap(self.iconSize()))
        drag.exec(Qt.DropAction.CopyAction)

    def event(self, event: QEvent) -> bool:
        # Otherwise Delete would take the selected figure off the map.
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Delete:
            if event.type() == QEvent.Type.KeyPress and self.key.startswith(OWN):
                self.delete_requested.emit(self.key.removeprefix(OWN))
            event.accept()
            return True
        return super().event(event)


def _arms(recruit: Recruit) -> str:
    return ", ".join(weapon.name for weapon in recruit.sheet.weapons if not weapon.natural)


class RosterPanel(Panel):
    side_changed = Signal(object)
    import_requested = Signal()

    def __init__(self, roster_model: RosterModel) -> None:
        super().__init__("Roster")
        self._roster_model = roster_model
        self.fighters = RosterList()
        self.search = Field("Search the roster", "Search, or “6 orc”")
        self.search.setObjectName("roster-search")
        self.search.setClearButtonEnabled(True)
        self.search.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.search.on_enter = self._add_found
        self.sides = Choices()
        self.sides.setAccessibleName("Side for new figures")
        self.sides.setToolTip(plain_tip("The side that new figures join, or Passado’s guess"))
        self.sides.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sides.addItem("Side: automatic", None)
        for side in SIDES:
            self.sides.addItem(side, side)
        self.count = QSpinBox(prefix="× ", minimum=1, maximum=_MOST_AT_ONCE)
        self.count.setObjectName("roster-count")
        self.count.setAccessibleName("How many to add")
        self.count.setToolTip(plain_tip("How many to add at once"))
        self.message = text("", "bad", 12)
        self._party = control("add-party", "", lambda: self.fighters.chosen.emit(PARTY), "")
        self._back = control("bring-back", "Bring back ▾", self._offer_removed)
        new = control("new-fighter", "New…", lambda: roster_model.edit_requested.emit(None))
        importing = control("import", "Import…", self.import_requested.emit)
        importing.setAccessibleName("Add character files")
        below = row(new, importing)
        hidden = QCheckBox("Hidden")
        hidden.setAccessibleName("Arrive hidden")
        hidden.setToolTip(
            plain_tip("Figures arrive hidden: from here, from a file, as copies or brought back")
        )
        hidden.setObjectName("arrive-hidden")
        hidden.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        hidden.toggled.connect(roster_model.hide_arrivals)
        listing = self._party, self.message, self.fighters, self._back
        self.hold(self.search, self.sides, row(self.count, hidden), *listing, below)
        roster_model.brought.connect(self._reset_count)
        self.count.valueChanged.connect(lambda count: setattr(roster_model, "count", count))
        roster_model.changed.connect(self._fill)
        self.search.textChanged.connect(self._fill)
        self.sides.currentIndexChanged.connect(self._change_side)
        self.fighters.customContextMenuRequested.connect(self._offer)
        self.fighters.delete_requested.connect(roster_model.delete)

    def showEvent(self, event: QShowEvent) -> None:
        self._roster_model.reload()
        super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._fill()
        super().changeEvent(event)

    def _add_found(self) -> None:
        """Adds the fighter that the search found, and clears the search for the next name."""
        if self.fighters.key:
            self.fighters.add_current()
            self.search.clear()

    def _reset_count(self) -> None:
        """Resets the count to 1, so that the next fighter is not multiplied too."""
        if self.count.value() > 1:
            self.count.setValue(1)
            self.search.clear()

    def _change_side(self) -> None:
        self._fill()
        self.side_changed.emit(self.sides.currentData())

    def _fill(self) -> None:
        if not self.isVisible():
            return
        roster, fighters = self._roster_model.roster, self.fighters
        words = self.search.text().casefold().split()
        if words and (count := _COUNT.fullmatch(words[0])):
            self.count.setValue(int(count[1]))
            words = [word.removesuffix("s") for word in words[1:]]
        groups: dict[str, dict[str, Recruit]] = {
            "The party": {OWN + m.name: m for m in roster.party},
            "Your own": {OWN + m.name: m for m in roster.members if not m.in_party},
            "Stock": {key: Recruit(sheet=sheet) for key, sheet in stock_fighters().items()},
        }
        fighters.clear()
        for title, recruits in groups.items():
            found = {
                key: recruit
                for key, recruit in recruits.items()
                if all(word in f"{recruit.name} {_arms(recruit)}".casefold() for word in words)
            }
            fighters.add_group(title, found, self.sides.currentData() or "")
        if words:
            fighters.setCurrentRow(1)
        message = self._roster_model.read_error or ("" if fighters.count() else "Nobody matches.")
        self.message.setText(message)
        self.message.setVisible(bool(message))
        self._party.setText(f"Add the party ({len(roster.party)})")
        self._party.setAccessibleName("Add the party")
        self._party.setVisible(bool(roster.party))
        self._back.setVisible(bool(roster.removed))

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _offer(self, at: QPoint) -> None:
        roster_model, key = self._roster_model, self.fighters.key
        if not key:
            return
        menu, (recruit,) = self._menu(), roster_model.recruits(key)
        add_action(menu, "Add to the map", self.fighters.add_current)
        edit = partial(roster_model.edit_requested.emit, key)
        add_action(menu, "Edit…" if isinstance(recruit, Member) else "Edit a copy…", edit)
        if isinstance(recruit, Member):

            def set_to(**changes: object) -> None:
                roster_model.change(
                    lambda roster: roster.with_member_changed(recruit.name, **changes)
                )

            party, rolls = recruit.in_party, recruit.player_rolls
            add_action(menu, "In the party", partial(set_to, in_party=not party), party)
            player = recruit.player
            add_action(
                menu, PLAYER_CHARACTER, partial(set_to, player=not player), player
            ).setEnabled(not party)
            add_action(menu, REAL_DICE, partial(set_to, player_rolls=not rolls), rolls)
            if not recruit.is_fresh:
                fresh = partial(roster_model.keep, recruit.refreshed())
                add_action(menu, "Heal its wounds, and restock", fresh)
            menu.addSeparator()
            add_action(menu, "Delete", partial(roster_model.delete, recruit.name))
        menu.popup(self.fighters.viewport().mapToGlobal(at))

    def _offer_removed(self) -> None:
        menu = self._menu()
        for member in self._roster_model.roster.removed:
            add_action(
                menu, ", ".join([member.name, *member.wounds]), partial(self._restore, member)
            )
        menu.popup(self._back.mapToGlobal(QPoint(0, self._back.height())))

    def _restore(self, member: Member) -> None:
        self._roster_model.change(lambda roster: roster.with_restored(member))
