"""The maneuver menus, and the other things that a figure can do."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from passado.engine.command import Action
from passado.views.dock import ManeuverMenu, why_grayed
from passado_gui.widgets.parts import (
    Flow,
    Tile,
    action_control,
    as_widget,
    column,
    control,
    drop_down,
    heading,
    reason_tip,
)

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


def _blank_tile(name: str, words: str, key: str, *, opens: bool) -> Tile:
    tile = Tile(f"{words} ▾" if opens else words, key)
    tile.setObjectName(f"maneuver:{name}")
    tile.setAccessibleName(words)
    return tile


def _tile(menu: ManeuverMenu, take: Take) -> Tile:
    def act() -> None:
        if menu.opens and (menu.entries[1:] or not menu.why_not):
            drop_down(tile, menu.entries, take)
        else:
            take(menu.entries[0])

    tile = _blank_tile(menu.id, menu.name, KEYS.get(menu.id, ""), opens=menu.opens)
    tile.clicked.connect(act)
    return tile


def named_entries(menu: ManeuverMenu) -> list[Action]:
    """Returns a menu's entries, each labeled with the maneuver's name for use in a mixed list."""
    return [
        entry if entry.label == menu.name else replace(entry, label=f"{menu.name}: {entry.label}")
        for entry in menu.entries
    ]


def maneuver_grid(front: list[ManeuverMenu], rest: list[ManeuverMenu], take: Take) -> QWidget:
    """Returns a button for each of the `front` menus, and one for all the `rest`."""
    tiles = []
    for menu in front:
        tile = _tile(menu, take)
        tile.setEnabled(menu.reason is None)
        tile.setToolTip(reason_tip(menu.summary, menu.reason))
        tile.maneuver = menu.maneuver or menu.name
        tile.refusal = f"No {menu.name}: {menu.reason}." if menu.reason else ""
        tile.setAccessibleDescription(tile.refusal)
        _mark(tile, menu.chosen)
        tiles.append(tile)
    tiles.append(more := _blank_tile("more", "More", "", opens=True))
    more.clicked.connect(lambda: drop_down(more, [e for m in rest for e in named_entries(m)], take))
    _mark(tiles[-1], any(menu.chosen for menu in rest))
    grid = QGridLayout()
    grid.setSpacing(3)
    for place, tile in enumerate(tiles):
        grid.addWidget(tile, *divmod(place, 2))
    for side in (0, 1):
        grid.setColumnStretch(side, 1)
    common = why_grayed(front)
    return as_widget(column(heading("Maneuver", common and f"grayed: {common}"), grid, spacing=5))


def _mark(tile: QPushButton, chosen: bool) -> None:
    if chosen:
        tile.setCheckable(True)
        tile.setChecked(True)
        tile.toggled.connect(lambda: tile.setChecked(True))


def action_pills(actions: list[Action], take: Take) -> QWidget:
    """Returns buttons for actions. Each group of switches gets a heading; the rest share a line."""
    layout, shared = column(spacing=5), []
    for group, grouped in groupby(actions, key=lambda action: action.group):
        members = list(grouped)
        if members[0].on is not None:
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
