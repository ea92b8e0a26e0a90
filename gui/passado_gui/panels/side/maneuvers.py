"""The maneuver menus, and the other things that a figure can do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QPushButton, QWidget

from passado.engine.command import Action
from passado.views.dock import ManeuverMenu, why_grayed
from passado_gui.faults import paints
from passado_gui.widgets.basic import label, no_mnemonic
from passado_gui.widgets.eliding import Button, set_tip
from passado_gui.widgets.parts import (
    Flow,
    action_control,
    as_widget,
    column,
    control,
    heading,
    one_line,
    reason_tip,
    row,
)
from passado_gui.widgets.popups import drop_down
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import theme

Take = Callable[[Action], object]

KEYS = {
    "move": "M",
    "attack": "A",
    "move-and-attack": "V",
    "all-out-attack": "O",
    "all-out-defense": "D",
    "feint": "F",
    "ready": "R",
    "wait": "W",
    "change-posture": "P",
    "aim": "I",
}
"""The key for each maneuver, by menu id. It works whether or not the maneuver has a button."""

_MOST_PILLS = 3


class _Tile(Button):
    """A maneuver's button, with its key."""

    def __init__(self) -> None:
        super().__init__()
        self._key = ""
        self.setProperty("role", "tile")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumWidth(60)
        self.setFixedHeight(26)

    def show_menu(self, menu_id: str, name: str, *, opens: bool, chosen: bool) -> None:
        self._key = KEYS.get(menu_id, "")
        self.reserved = 14 if self._key else 0
        self.setObjectName(f"maneuver:{menu_id}")
        self.setAccessibleName(name)
        self.setText(no_mnemonic(f"{name} ▾" if opens else name))
        # Ceasing to be checkable clears the mark without repainting, so it is cleared first.
        self.setChecked(chosen)
        self.setCheckable(chosen)
        self.setChecked(chosen)

    def nextCheckState(self) -> None:
        """Keeps the mark as it is on a click, since it follows the fight."""

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setFont(text_font(11, QFont.Weight.Medium))
            painter.setPen(QColor(theme().muted if self.isEnabled() else theme().faint))
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(self.rect().adjusted(0, 0, -7, 0), right, self._key)


def named_entries(menu: ManeuverMenu) -> list[Action]:
    """Returns a menu's entries, each labeled with the maneuver's name for use in a mixed list."""
    return [
        entry if entry.label == menu.name else replace(entry, label=f"{menu.name}: {entry.label}")
        for entry in menu.entries
    ]


def _refusal(menu: ManeuverMenu) -> str:
    return f"No {menu.name}: {menu.reason}." if menu.reason else ""


def _grayed_words(menus: list[ManeuverMenu]) -> str:
    """Returns why some maneuvers are grayed, and which, so that it is not read as barring all."""
    reason = why_grayed(menus)
    names = [menu.name for menu in menus if menu.reason == reason]
    if len(names) in (0, len(menus)):
        return reason
    return f"{'Gray ones' if names[1:] else names[0]}: {reason}"


class ManeuverGrid(QWidget):
    """A button for each likely maneuver, and one for all the rest. It is updated in place."""

    def __init__(self, take: Take) -> None:
        super().__init__()
        self._take = take
        self._front: list[ManeuverMenu] = []
        self._rest: list[ManeuverMenu] = []
        self._tiles: list[_Tile] = []
        self._why_grayed = one_line("", "muted", 11)
        self._why_grayed.setAlignment(Qt.AlignmentFlag.AlignRight)
        top = row(label("Maneuver", "heading"), self._why_grayed)
        top.setStretch(1, 1)
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        for side in (0, 1):
            self._grid.setColumnStretch(side, 1)
        self.setLayout(column(top, self._grid, spacing=5))

    def show_menus(self, front: list[ManeuverMenu], rest: list[ManeuverMenu]) -> None:
        self._front, self._rest = front, rest
        while (place := len(self._tiles)) <= len(front):
            self._tiles.append(tile := _Tile())
            tile.clicked.connect(partial(self._press, place))
            self._grid.addWidget(tile, *divmod(place, 2))
        for tile, menu in zip(self._tiles, front, strict=False):
            tile.show_menu(menu.id, menu.name, opens=menu.opens, chosen=menu.chosen)
            set_tip(tile, reason_tip(menu.summary, menu.reason))
            tile.setAccessibleDescription(_refusal(menu))
        more = self._tiles[len(front)]
        more.show_menu("more", "More", opens=True, chosen=any(menu.chosen for menu in rest))
        set_tip(more, "")
        more.setAccessibleDescription("")
        more.setEnabled(True)
        for place, tile in enumerate(self._tiles):
            tile.setVisible(place <= len(front))
        self._why_grayed.setText(_grayed_words(front))
        self.narrow(None)

    def narrow(self, left: frozenset[str] | None) -> None:
        """Disables the maneuvers not named in `left` while a path is dragged.

        None restores them.
        """
        for tile, menu in zip(self._tiles, self._front, strict=False):
            fits = left is None or (menu.maneuver or menu.name) in left
            tile.setEnabled(fits and menu.reason is None)

    def choose(self, menu_id: str) -> str:
        """Takes a maneuver or opens its menu, as its key does. Returns why it cannot, or ""."""
        menu = next((m for m in (*self._front, *self._rest) if m.id == menu_id), None)
        if menu is None or menu.reason:
            return _refusal(menu) if menu else ""
        # A menu opens under its button, which may only just have been shown.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if place := [n for n, each in enumerate(self._front) if each is menu]:
            self._tiles[place[0]].click()
        elif menu.entries[1:]:
            drop_down(self._tiles[len(self._front)], named_entries(menu), self._take)
        else:
            self._take(menu.entries[0])
        return ""

    def _press(self, place: int, _checked: bool = False) -> None:
        tile = self._tiles[place]
        if place == len(self._front):
            drop_down(tile, [e for menu in self._rest for e in named_entries(menu)], self._take)
        elif (menu := self._front[place]).opens and (menu.entries[1:] or not menu.why_not):
            drop_down(tile, menu.entries, self._take)
        else:
            self._take(menu.entries[0])


def action_pills(actions: list[Action], take: Take) -> QWidget:
    """Returns buttons for actions. Each group of switches gets a heading; the rest share a line."""
    layout, shared = column(spacing=5), []
    for group, grouped in groupby(actions, key=lambda action: action.group):
        members = list(grouped)
        if members[0].on is not None:
            if group:
                layout.addLayout(heading(group))
            layout.addLayout(Flow([action_control(action, take) for action in members]))
        elif not group or len(members) < _MOST_PILLS:
            shared += [action_control(action, take) for action in members]
        else:
            shared.append(_folded(group, members, take))
    if shared:
        layout.addLayout(Flow(shared))
    return as_widget(layout)


def _folded(group: str, members: list[Action], take: Take) -> QPushButton:
    entries = [replace(a, label=f"{a.label} · {a.cost}") if a.cost else a for a in members]
    pill = control(group, f"{group} ▾", lambda: drop_down(pill, entries, take))
    return pill
